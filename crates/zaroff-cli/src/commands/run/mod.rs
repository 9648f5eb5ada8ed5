//! `zaroff run`: characters play on a level.

mod audience;
pub mod games;
mod hiding;
mod line;
mod pilot;
mod save;
pub mod scout;
pub mod setup;
mod sketch;
mod squad;
pub mod story;
mod words;

use std::path::{Path, PathBuf};

use zaroff::Level;

use crate::output::Destination;
use crate::picture::PictureArgs;
use crate::trace::Trace;
use crate::viewer::HtmlArgs;
use crate::{Context, Result, flags};
use games::Game;
use setup::{Inputs, Plan, SetUpArgs};

/// Ticks in a second.
pub const RATE: u32 = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    set_up: SetUpArgs,
    /// What is played [default: hide-and-seek, or the game of --resume]
    #[arg(long, value_enum, ignore_case = true)]
    game: Option<Game>,
    /// How long the game lasts [default: 180 for hide and seek, 300 for a squad, else 60]
    #[arg(long, value_name = "S", value_parser = flags::within(0.0..=1e6))]
    seconds: Option<f64>,
    /// Write the state at the end, for --resume
    #[arg(long, value_name = "FILE")]
    save: Option<Destination>,
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    games: games::Args,
}

/// The seconds at a tick of the usual length.
fn time_at(tick: u32) -> f64 {
    f64::from(tick) / f64::from(RATE)
}

/// The files that can be made of any game.
#[derive(Debug, clap::Args)]
pub struct RecordArgs {
    /// Write every character's place at every tick
    #[arg(long, value_name = "FILE.csv")]
    trace: Option<Destination>,
    #[command(flatten)]
    html: HtmlArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

/// What every game is played with.
struct Stage<'a> {
    level: Level,
    /// The level's file, or its name if it is built in.
    path: PathBuf,
    seed: u64,
    seconds: f64,
    /// How many of the usual length that makes.
    ticks: u32,
    plan: Plan,
    /// For characters with senses. The game finishes it.
    trace: Option<Trace>,
    /// Where to write the state at the end.
    save: Option<&'a Path>,
    picture: &'a PictureArgs,
    html: &'a HtmlArgs,
    context: &'a Context,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let choice = args.set_up.choose(args.game)?;
    let game = choice.game;
    game.check(&args.games, &args.set_up)?;
    let inputs = args.set_up.read(choice, context)?;
    let seconds = args.seconds.unwrap_or(match game {
        Game::HideAndSeek => 180.0,
        Game::Squad => 300.0,
        _ => 60.0,
    });
    let stage = args.record.stage(inputs, seconds, context)?;
    game.play(&args.games, Stage { save: args.save.as_deref(), ..stage })
}

impl RecordArgs {
    /// Plays hide and seek as `zaroff run` does.
    pub fn replay(&self, inputs: Inputs, seconds: f64, context: &Context) -> Result<()> {
        hiding::play(&hiding::Args::default(), self.stage(inputs, seconds, context)?)
    }

    pub fn is_wanted(&self) -> bool {
        self.trace.is_some() || self.html.is_wanted() || self.picture.is_wanted()
    }

    fn stage<'a>(
        &'a self,
        inputs: Inputs,
        seconds: f64,
        context: &'a Context,
    ) -> Result<Stage<'a>> {
        let Inputs { level, path, plan } = inputs;
        Ok(Stage {
            level,
            path,
            seed: plan.seed,
            plan,
            seconds,
            ticks: (seconds * f64::from(RATE)).round() as u32,
            trace: self.trace.as_deref().map(Trace::of_characters).transpose()?,
            save: None,
            picture: &self.picture,
            html: &self.html,
            context,
        })
    }
}
