//! `zaroff map`: a character who knows nothing explores.

mod answer;
pub mod drawing;

use zaroff::{BakeOptions, CognitiveMap, Explorer, Posture, Scene, Surface, WalkerSize};

use crate::output::{Destination, write_file};
use crate::picture::{Colour, PictureArgs};
use crate::places::Place;
use crate::scene_args::SceneArgs;
use crate::trace::{Bearing, Trace};
use crate::walking::LockArgs;
use crate::{Context, Result, flags};
use answer::Answer;

/// Ticks in a second.
const RATE: f64 = 20.0;
/// Metres of ground that are baked round the walker as it goes.
const UNDERFOOT: f64 = 3.0;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where its feet start, in the level's own units and axes, or geo:LAT,LON,0 on a map
    #[arg(long, value_name = "X,Y,Z")]
    from: Place,
    /// Stop after this long [default: when nothing doubtful is in reach]
    #[arg(long, value_name = "S", value_parser = flags::within(0.0..=1e6))]
    seconds: Option<f64>,
    /// Leave alone what is more than this many metres from the start
    #[arg(long, value_name = "M", default_value_t = 150.0, value_parser = flags::within(1.0..=2000.0))]
    within: f64,
    /// Metres a second
    #[arg(long, value_name = "M/S", default_value_t = 1.4, value_parser = flags::within(0.1..=6.0))]
    speed: f64,
    /// Write its feet and gaze at every tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<Destination>,
    /// Write the map at the end, for `CognitiveMap::from_bytes`
    #[arg(long, value_name = "FILE")]
    save: Option<Destination>,
    #[command(flatten)]
    locks: LockArgs,
    /// Where storeys lie over each other, draw the one at this place's height [default: --from]
    #[arg(long, value_name = "X,Y,Z", requires = "png", help_heading = "Picture")]
    storey: Option<Place>,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let level = args.scene.level.load(context)?;
    let start = args.from.on(&level)?;
    let mut scene = args.scene.build(&level, context)?;
    let mut surface = ground(&scene, start, &args.locks, context)?;
    let mut explorer = Explorer::new(&surface, start)?.with_speed(args.speed)?;
    explorer.map_mut().explore_within(start, args.within)?;
    let mut trace = args.trace.as_deref().map(Trace::of_characters).transpose()?;

    let spinner = context.spinner("Exploring");
    let last_tick = args.seconds.map_or(u64::MAX, |seconds| (seconds * RATE).round() as u64);
    let mut tick = 0;
    let finished = loop {
        let feet = explorer.feet();
        if let Some(trace) = &mut trace {
            let bearing =
                Bearing { gaze: explorer.gaze(), fov: CognitiveMap::FOV, posture: Posture::Stand };
            trace.row(tick as f64 / RATE, "explorer", feet, Some(bearing))?;
        }

        if tick == last_tick {
            break false;
        }
        surface.bake_around(&scene, feet, UNDERFOOT, context.jobs())?;
        if !explorer.explore(&mut scene, &surface, 1.0 / RATE)? {
            break true;
        }
        tick += 1;
    };
    drop(spinner);
    trace.map(Trace::finish).transpose()?;

    if let Some(path) = &args.save {
        write_file(path, &explorer.map().to_bytes())?;
    }
    let answer = Answer::new(&explorer, &scene, tick as f64 / RATE, finished);
    if finished && answer.is_doubtful_beyond(start, args.within / level.frame().scale()) {
        context.warn(format_args!(
            "the ground goes on beyond {} m from the start; set that with --within",
            args.within
        ));
    }
    context.print(&answer)?;
    if let Some(mut picture) = args.picture.start(&level, answer.headline()) {
        drawing::draw(
            explorer.map(),
            args.storey.map_or(Ok(start), |at| at.on(&level))?,
            &mut picture,
        );

        picture.dot(explorer.feet(), Colour::BLUE);
        picture.key(Colour::BLUE, "explorer");
        picture.save(context)?;
    }
    Ok(())
}

/// The ground at the start. The rest is baked as it is come to, so a level may be of any size.
fn ground(scene: &Scene, start: [f64; 3], locks: &LockArgs, context: &Context) -> Result<Surface> {
    let options = BakeOptions::default().with_enclosed_ground(true).with_cell(0.1);
    let options = options.with_region_around(start, UNDERFOOT);
    let mut surface = Surface::bake_with(scene, &WalkerSize::default(), &options, context.jobs())?;
    locks.apply(scene, &mut surface)?;
    Ok(surface)
}
