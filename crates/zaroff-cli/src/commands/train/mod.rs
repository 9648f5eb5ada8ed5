//! `zaroff train`: make weights for the paper's network, or put them to the paper's trial.

mod trial;

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use zaroff::{TerrainMap, TrackFile, Training};

use crate::level_args::LevelFlags;
use crate::output::{Destination, write_file};
use crate::text::rounded;
use crate::{Context, Result};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where to write the weights
    #[arg(long, short, alias = "out", value_name = "FILE", required_unless_present = "trial")]
    output: Option<Destination>,
    /// The same seed gives the same weights, and 1 gives the shipped ones
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many valleys are driven in; 0 for your own drives alone [default: 20, or 5 in a trial]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1000))]
    valleys: Option<u16>,
    /// How many times the examples are gone through [default: 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    passes: Option<u32>,
    /// A recorded drive to learn from too, as `zaroff predict` reads it; may be repeated
    #[arg(long, value_names = ["MAP", "TRACK"], num_args = 2)]
    drive: Vec<PathBuf>,
    /// Train nothing, but repeat the paper's table of errors in valleys that were not trained on
    #[arg(long, conflicts_with_all = ["output", "seed", "passes", "drive"])]
    trial: bool,
    /// The weights for the trial [default: the shipped ones]
    #[arg(long, value_name = "FILE", conflicts_with = "output")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    flags: LevelFlags,
}

#[derive(Debug, Serialize)]
struct Answer {
    examples: usize,
    held_out: usize,
    accuracy: f64,
    straight_accuracy: f64,
    heading_error: f64,
    straight_error: f64,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Learnt from {} seconds of driving, and scored on {} others.",
            self.examples, self.held_out
        )?;
        let score = |right: f64, degrees: f64| {
            format!("{:.1}% of headings right, {degrees:.2}° off on average", 100.0 * right)
        };
        writeln!(f, "  the network:  {}", score(self.accuracy, self.heading_error))?;
        write!(f, "  straight on:  {}", score(self.straight_accuracy, self.straight_error))
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let Some(output) = &args.output else {
        return trial::run(args.weights.as_deref(), args.valleys.map_or(5, usize::from), context);
    };
    let training = args
        .valleys
        .map(usize::from)
        .into_iter()
        .try_fold(Training::new(args.seed), Training::with_valleys)?;
    let mut training = args.passes.into_iter().try_fold(training, Training::with_passes)?;
    for [map, track] in args.drive.as_chunks().0 {
        let level = args.flags.load(map, context)?;
        let drive = TrackFile::read(track, &level)?;
        for warning in drive.warnings() {
            context.warn(format_args!("{}: {warning}", track.display()));
        }
        training = training.with_track(&TerrainMap::of(&level)?, drive.fixes())?;
    }
    let trained = training.run(context.jobs(), &context.progress_by_share("Training"))?;
    write_file(output, &trained.weights.to_bytes())?;
    context.print(&Answer {
        examples: trained.examples,
        held_out: trained.held_out,
        accuracy: rounded(trained.accuracy, 1e4),
        straight_accuracy: rounded(trained.straight_accuracy, 1e4),
        heading_error: rounded(trained.heading_error, 1e3),
        straight_error: rounded(trained.straight_error, 1e3),
    })
}
