//! `zaroff path`: the way between two places for feet.

use std::fmt;

use serde::Serialize;
use zaroff::{Level, Path, PathFinder, PathOptions, Surface, Way};

use crate::level_args::LevelArgs;
use crate::picture::{Colour, Picture, PictureArgs};
use crate::questions::{Pair, Questions};
use crate::walking::WalkingArgs;
use crate::{Context, Result, axes, flags, text};

/// The most points that are listed for people, and the most borders that are drawn.
const MOST_LISTED: usize = 40;
const MOST_BORDERS: usize = 50_000;
/// Metres above and below the paths within which borders are drawn.
const BORDER_MARGIN: f64 = 2.0;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    questions: Questions,
    /// Keep this many more metres from edges, where there is room
    #[arg(long, value_name = "M", default_value_t = 0.0, value_parser = flags::within(0.0..=100.0))]
    margin: f64,
    /// Widen the path into a corridor of up to this many metres to each side
    #[arg(long, value_name = "M", default_value_t = 0.0, value_parser = flags::within(0.0..=100.0))]
    corridor: f64,
    /// The weight of A*: a path may be this many times the shortest, and is found sooner
    /// [default: 1.08]
    #[arg(long, value_name = "W", value_parser = flags::within(1.0..=100.0))]
    weight: Option<f64>,
    /// With no way to the goal, give the way to the nearest place that can be reached
    #[arg(long)]
    approach: bool,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    walking: WalkingArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Debug, Default, Serialize)]
struct Answer {
    found: bool,
    length: Option<f64>,
    points: Vec<[f64; 3]>,
    /// Metres to the left and right of each point.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    widths: Vec<[f64; 2]>,
    /// The points from which a link leads to the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doors: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    off: Option<Off>,
}

#[derive(Debug, Serialize)]
struct Off {
    end: &'static str,
    distance: Option<f64>,
    nearest: Option<[f64; 3]>,
}

impl Answer {
    fn new(way: Way<&Path>, surface: &Surface, has_corridor: bool) -> Self {
        let along = |path: &Path, found| Self {
            found,
            length: Some(path.length()),
            points: path.points().to_vec(),
            widths: path.widths().filter(|_| has_corridor).collect(),
            links: path.links().map(|(point, _)| point).collect(),
            doors: path
                .doors()
                .iter()
                .filter_map(|&door| surface.door_name(door))
                .map(Into::into)
                .collect(),
            off: None,
        };
        match way {
            Way::Found(path) => along(path, true),
            Way::Unreachable { approach: Some(path), .. } => along(path, false),
            Way::Off(off) => {
                let distance = off.nearest.map(|_| off.distance);
                Self {
                    off: Some(Off { end: off.end.name(), distance, nearest: off.nearest }),
                    ..Self::default()
                }
            }
            _ => Self::default(),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.off, self.length.map(text::number)) {
            (Some(Off { end, distance: Some(distance), nearest: Some(nearest) }), _) => {
                let (distance, nearest) = (text::number(*distance), text::point(*nearest));
                write!(
                    f,
                    "no path: the {end} is {distance} m from the nearest ground, at {nearest}"
                )?;
            }
            (Some(_), _) => f.write_str("no path: the level has no ground for this walker")?,
            (None, None) => f.write_str("no path: nothing joins the two places")?,
            (None, Some(length)) if self.found => write!(f, "{length} m")?,
            (None, Some(length)) => write!(f, "no path; {length} m to the nearest place")?,
        }
        if !self.doors.is_empty() {
            write!(f, ", through {}", self.doors.join(", "))?;
        }
        for (index, &point) in self.points.iter().enumerate().take(MOST_LISTED) {
            write!(f, "\n  {}", text::point(point))?;
            if let Some(&[left, right]) = self.widths.get(index) {
                write!(f, "  ({} m left, {} m right)", text::number(left), text::number(right))?;
            }
            if self.links.contains(&index) {
                f.write_str("  then a link to")?;
            }
        }
        match self.points.len().saturating_sub(MOST_LISTED) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more points, which --json gives"),
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let level = args.level.load(context)?;
    let pairs = args.questions.read(&level, context)?;
    let surface =
        args.walking.surface_round(&level, &pairs.places().collect::<Vec<_>>(), context)?;
    let options = (args.weight.into_iter().fold(args.walking.options(), PathOptions::with_weight))
        .with_approach(args.approach)
        .with_straightening(args.walking.straightens())
        .with_margin(args.margin)
        .with_corridor(args.corridor);
    let answers = pairs.answer(context, PathFinder::default, |finder, pair| {
        let way = finder.find(surface.query(&options), pair.from, pair.to)?;
        Ok(Answer::new(way, &surface, args.corridor > 0.0))
    })?;
    let Some(mut picture) = args.picture.start(&level, title(&answers)) else { return Ok(()) };
    let mut heights = f64::MIN..=f64::MAX;
    let [.., up] = axes::order(level.frame());
    if args.walking.is_any_way_up() && !is_flat(&level) {
        picture.whole_level();
        picture.oblique();
    } else {
        let places =
            || pairs.places().chain(answers.iter().flat_map(|answer| answer.points.clone()));
        picture.focus(places());
        // The borders of storeys that are cut away would hang in the air.
        let (low, high) = places()
            .fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at[up]), high.max(at[up])));
        let margin = BORDER_MARGIN / level.frame().scale();
        heights = low - margin..=high + margin;
    }
    for border in
        surface.borders().filter(|[start, _]| heights.contains(&start[up])).take(MOST_BORDERS)
    {
        picture.thin_line(&border, Colour::TEAL);
        picture.key(Colour::TEAL, "edge of the ground");
    }
    for (&pair, answer) in pairs.iter().zip(&answers) {
        draw_corridor(&mut picture, &surface, answer)?;
        draw(&mut picture, pair, answer);
    }
    picture.save(context)
}

fn title(answers: &[Answer]) -> String {
    match answers {
        [Answer { found: true, length: Some(length), .. }] => format!("A path of {length:.1} m"),
        [_] => "No path".into(),
        _ => {
            let found = answers.iter().filter(|answer| answer.found).count();
            format!("{found} of {} paths found", answers.len())
        }
    }
}

fn is_flat(level: &Level) -> bool {
    level.bounds().is_some_and(|[min, max]| (0..3).any(|axis| min[axis] == max[axis]))
}

fn draw(picture: &mut Picture, pair: Pair, answer: &Answer) {
    let (colour, meaning) =
        if answer.found { (Colour::BLUE, "path") } else { (Colour::RED, "no path") };
    picture.key(colour, meaning);
    let mut first = 0;
    for &foot in &answer.links {
        picture.line(&answer.points[first..=foot], colour);
        picture.arrow(answer.points[foot], answer.points[foot + 1], Colour::PURPLE);
        picture.key(Colour::PURPLE, "link");
        first = foot + 1;
    }
    picture.line(&answer.points[first..], colour);
    if !answer.found {
        picture.dashed(&[*answer.points.last().unwrap_or(&pair.from), pair.to], colour);
    }
    for (at, colour, meaning) in
        [(pair.from, Colour::GREEN, "start"), (pair.to, Colour::ORANGE, "goal")]
    {
        picture.dot(at, colour);
        picture.key(colour, meaning);
    }
}

/// Draws a rung across the corridor at each point.
fn draw_corridor(picture: &mut Picture, surface: &Surface, answer: &Answer) -> Result<()> {
    let frame = surface.frame();
    let to_left = if frame.is_left_handed() { -1.0 } else { 1.0 } / frame.scale();
    let point = |index: usize| glam::DVec3::from(answer.points[index.min(answer.points.len() - 1)]);
    for (index, &[left, right]) in answer.widths.iter().enumerate() {
        let Some(footing) = surface.nearest(answer.points[index])? else { continue };
        let here = point(index);
        let ahead = (point(index + 1) - here).normalize_or_zero()
            + (here - point(index.saturating_sub(1))).normalize_or_zero();
        let across = glam::DVec3::from(footing.up).cross(ahead).normalize_or_zero() * to_left;
        picture.thin_line(
            &[(here + across * left).into(), (here - across * right).into()],
            Colour::YELLOW,
        );
        picture.key(Colour::YELLOW, "corridor");
    }
    Ok(())
}
