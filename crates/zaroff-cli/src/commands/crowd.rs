//! `zaroff crowd`: one walker for each row of a table, all at once.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use zaroff::{Crowd, CrowdOptions, ErrorKind, PathQuery, Surface, WalkerId, WalkerStatus};

use crate::level_args::LevelArgs;
use crate::output::Destination;
use crate::picture::{Colour, Picture, PictureArgs};
use crate::questions::Pairs;
use crate::trace::Trace;
use crate::walking::WalkingArgs;
use crate::{Context, Result, flags, text};

/// Seconds without getting any further after which a walker has stalled.
const STALL: f64 = 10.0;
/// Without `--seconds`, the run ends once nobody has got any further for this long.
const STANDSTILL: f64 = 120.0;
/// Metres from its goal at which a walker leaves.
const ARRIVAL: f64 = 0.25;
/// Seconds between the points of a trail in the picture, and the most trails drawn.
const TRAIL_SPACING: f64 = 0.2;
const MOST_TRAILS: usize = 2_000;
const MOST_WARNINGS: usize = 5;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The walkers: a table with the columns from_x,from_y,from_z,to_x,to_y,to_z
    #[arg(long, value_name = "FILE.csv")]
    pairs: PathBuf,
    /// Metres a second
    #[arg(long, value_name = "M/S", default_value_t = 1.4, value_parser = flags::within(0.01..=1e3))]
    speed: f64,
    /// Stop after this long [default: when all have arrived, or none gets any further]
    #[arg(long, value_name = "S", value_parser = flags::within(0.0..=1e6))]
    seconds: Option<f64>,
    /// Seconds in one tick
    #[arg(long, value_name = "S", default_value_t = 0.05, value_parser = flags::within(1e-3..=1.0))]
    tick: f64,
    /// Write every walker's feet at every tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<Destination>,
    /// Walkers stay where they arrive, and those with one goal settle round it
    #[arg(long)]
    stay: bool,
    /// Keep paths this many more metres from edges, where there is room
    #[arg(long, value_name = "M", default_value_t = 0.3, value_parser = flags::within(0.0..=100.0))]
    margin: f64,
    /// Let walkers keep to lanes up to this many metres to each side of their paths
    #[arg(long, value_name = "M", default_value_t = 1.0, value_parser = flags::within(0.0..=100.0))]
    corridor: f64,
    /// Steer by velocity obstacles alone: nobody keeps right or gives way
    #[arg(long)]
    no_manners: bool,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    walking: WalkingArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

/// Every walker is counted under exactly one of the four outcomes.
#[derive(Debug, Default, Serialize)]
struct Answer {
    agents: usize,
    arrived: usize,
    stalled: usize,
    /// Still getting further when the time ran out.
    walking: usize,
    /// An end is off the ground, or nothing joins the two.
    no_way: usize,
    seconds: f64,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { agents, arrived, stalled, walking, no_way, seconds } = *self;
        write!(f, "{arrived} of {agents} walkers arrived in {} s", text::number(seconds))?;
        let rest = [(stalled, "stalled"), (walking, "still walking"), (no_way, "with no way")];
        let mut rest = rest.into_iter().filter(|(count, _)| *count > 0);
        rest.try_for_each(|(count, outcome)| write!(f, "; {count} {outcome}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Arrived,
    Stalled,
    Walking,
    NoWay,
}

/// The walker of one row.
#[derive(Debug)]
struct Row {
    /// None once it has left, or if it had nowhere to stand.
    id: Option<WalkerId>,
    at: [f64; 3],
    outcome: Outcome,
    trail: Vec<[f64; 3]>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let level = args.level.load(context)?;
    let pairs = Pairs::read(&args.pairs, &level, context)?;
    let surface =
        args.walking.surface_round(&level, &pairs.places().collect::<Vec<_>>(), context)?;
    let options = CrowdOptions::default().with_margin(args.margin).with_corridor(args.corridor);
    let options =
        options.with_straightening(args.walking.straightens()).with_manners(!args.no_manners);
    let mut crowd = Crowd::new(&options)?;
    let mut rows = set_out(&mut crowd, &surface, &pairs, &args, context)?;
    let seconds = walk(&mut crowd, &surface, &mut rows, &args, context)?;

    let count = |outcome| rows.iter().filter(|row| row.outcome == outcome).count();
    let answer = Answer {
        agents: rows.len(),
        arrived: count(Outcome::Arrived),
        stalled: count(Outcome::Stalled),
        walking: count(Outcome::Walking),
        no_way: count(Outcome::NoWay),
        seconds,
    };
    context.print(&answer)?;
    let Some(mut picture) = args.picture.start(&level, answer.to_string()) else { return Ok(()) };
    if args.walking.is_any_way_up() {
        picture.whole_level();
        picture.oblique();
    } else {
        picture.focus(pairs.places().chain(rows.iter().flat_map(|row| row.trail.clone())));
    }
    draw(&mut picture, &rows, &pairs, args.walking.walker().radius());
    picture.save(context)
}

/// Adds the walkers and gives them their goals. A row with an end off the ground gets a warning.
fn set_out(
    crowd: &mut Crowd,
    surface: &Surface,
    pairs: &Pairs,
    args: &Args,
    context: &Context,
) -> Result<Vec<Row>> {
    if pairs.is_empty() {
        context.warn("the table has no rows under its header, so nobody walks");
    }
    let options = args.walking.options();
    let (mut rows, mut off) = (Vec::new(), Vec::new());
    let mut parties: BTreeMap<[u64; 3], Vec<WalkerId>> = BTreeMap::new();
    for (number, pair) in pairs.iter().enumerate() {
        let mut row = Row { id: None, at: pair.from, outcome: Outcome::NoWay, trail: Vec::new() };
        let sent = add(crowd, surface.query(&options), pair.from, args).and_then(|id| {
            row.id = Some(id);
            crowd.go_to(surface, id, pair.to).map(|()| id)
        });
        match sent.map_err(|error| pairs.blame(number, error)) {
            Ok(id) => parties.entry(pair.to.map(f64::to_bits)).or_default().push(id),
            Err(error) if error.kind() == ErrorKind::NowhereToStand => off.push(error),
            Err(error) => return Err(error.into()),
        }
        rows.push(row);
    }
    for (goal, ids) in parties.iter().filter(|party| party.1.len() > 1) {
        crowd.go_together(surface, ids, goal.map(f64::from_bits))?;
    }
    off.iter().take(MOST_WARNINGS).for_each(|error| context.warn(error));
    if off.len() > MOST_WARNINGS {
        context
            .warn(format!("{} more rows have an end off the surface", off.len() - MOST_WARNINGS));
    }
    Ok(rows)
}

fn add(crowd: &mut Crowd, on: PathQuery, at: [f64; 3], args: &Args) -> zaroff::Result<WalkerId> {
    let id = crowd.add(on, at)?;
    crowd.set_speed(id, args.speed)?;
    crowd.set_radius(id, args.walking.walker().radius())?;
    if !args.stay {
        crowd.set_arrival(id, ARRIVAL)?;
    }
    Ok(id)
}

/// Runs the crowd to the end, and returns the seconds that passed.
fn walk(
    crowd: &mut Crowd,
    surface: &Surface,
    rows: &mut [Row],
    args: &Args,
    context: &Context,
) -> Result<f64> {
    let mut trace = args.trace.as_deref().map(Trace::of_walkers).transpose()?;
    let last_tick = args.seconds.map_or(u64::MAX, |seconds| (seconds / args.tick).round() as u64);
    let trail_ticks = (TRAIL_SPACING / args.tick).ceil() as u64;
    // A slow walker needs this long to show that it is getting anywhere.
    let grace = 0.2 / args.speed;
    let progress = context.progress("Walking", rows.len() as u64);
    let mut tick = 0;
    loop {
        let time = text::rounded(tick as f64 * args.tick, 1e9);
        let mut least_held_up = f64::INFINITY;
        for (number, row) in rows.iter_mut().enumerate() {
            let Some(id) = row.id else { continue };
            let walker = crowd.walker(id)?;
            (row.at, row.outcome) =
                (walker.at(), outcome(walker.status(), walker.held_up() - grace));
            if let Some(trace) = &mut trace {
                trace.row(time, number, row.at, None)?;
            }
            if args.picture.is_wanted() && number < MOST_TRAILS && tick % trail_ticks == 0 {
                row.trail.push(row.at);
            }
            match row.outcome {
                Outcome::Walking | Outcome::Stalled => {
                    least_held_up = least_held_up.min(walker.held_up());
                }
                Outcome::Arrived if !args.stay => {
                    crowd.remove(id)?;
                    row.id = None;
                    progress.inc(1);
                }
                Outcome::Arrived | Outcome::NoWay => {}
            }
        }
        let standstill = args.seconds.map_or(STANDSTILL + grace, |_| f64::MAX);
        if tick == last_tick || least_held_up > standstill {
            trace.map(Trace::finish).transpose()?;
            return Ok(time);
        }
        crowd.step(surface, args.tick, context.jobs())?;
        tick += 1;
    }
}

fn outcome(status: WalkerStatus, held_up: f64) -> Outcome {
    match status {
        WalkerStatus::Arrived => Outcome::Arrived,
        WalkerStatus::Idle | WalkerStatus::NoWay | WalkerStatus::NoGround => Outcome::NoWay,
        _ if held_up > STALL => Outcome::Stalled,
        _ => Outcome::Walking,
    }
}

fn draw(picture: &mut Picture, rows: &[Row], pairs: &Pairs, radius: f64) {
    for (number, row) in rows.iter().enumerate().take(MOST_TRAILS) {
        picture.thin_line(&[&row.trail[..], &[row.at]].concat(), Colour::series(number));
    }
    for (row, pair) in rows.iter().zip(pairs.iter()) {
        let (colour, meaning) = match row.outcome {
            Outcome::Arrived => (Colour::GREEN, "arrived"),
            Outcome::Walking => (Colour::BLUE, "walking"),
            Outcome::Stalled => (Colour::RED, "stalled"),
            Outcome::NoWay => (Colour::PURPLE, "no way"),
        };
        picture.disc(row.at, radius, colour);
        picture.key(colour, meaning);
        if matches!(row.outcome, Outcome::Stalled | Outcome::NoWay) {
            picture.cross(pair.to, colour);
        }
    }
}
