//! `zaroff sweep`: a scenario over many seeds and values.

mod report;
mod values;

use std::path::{Path, PathBuf};

use zaroff::{Error, ErrorKind, Measure, Sweep, SweepResults};

use super::run::RecordArgs;
use super::run::setup::Inputs;
use crate::output::{Destination, check_writable};
use crate::scenario_args::ScenarioArgs;
use crate::{Context, Failure, Result, flags};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A scenario (.toml), or any level
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// The rows. Beside it go the summary, and a journal from which a stopped sweep goes on
    #[arg(short, long, value_name = "FILE.csv", default_value = "sweep.csv")]
    output: Destination,
    /// How many seeds each combination of values is played with
    #[arg(long, value_name = "N", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    seeds: u32,
    /// The first of them
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_seed: u64,
    /// A key and its values, as in hiders=1,2,4 or variables.count_to=4..20:4; may be repeated
    #[arg(long, value_name = "KEY=VALUES", value_parser = values::varied)]
    vary: Vec<(String, Vec<String>)>,
    /// A column of your own, as in 'doors=count(opened,seeker)'. The forms are count, first, last,
    /// time_in, walked and variable; may be repeated
    #[arg(long, value_name = "NAME=MEASURE", value_parser = measure)]
    measure: Vec<(String, Measure)>,
    /// When a run ends if its first round has not
    #[arg(long, value_name = "S", default_value_t = 400.0, value_parser = flags::within(0.0..=1e6))]
    seconds: f64,
    /// Play only the run of this number, as `zaroff run` would, and write no table
    #[arg(long, value_name = "RUN")]
    replay: Option<usize>,
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    set_up: ScenarioArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    if args.record.is_wanted() && args.replay.is_none() {
        return Err(Failure::usage(
            "--trace, --html and --png show one run; name it with --replay",
        ));
    }
    let last = args.first_seed.checked_add(u64::from(args.seeds) - 1);
    let last = last.ok_or_else(|| Failure::usage("--first-seed leaves no room for the seeds"))?;
    let scenario = args.set_up.read(&args.scenario)?;
    context.destinations().spare(&scenario)?;
    let mut sweep =
        Sweep::new(scenario).with_seeds(args.first_seed..=last)?.with_seconds(args.seconds)?;
    for (key, values) in args.vary {
        sweep = sweep.with_values(&key, values)?;
    }
    for (name, measure) in args.measure {
        sweep = sweep.with_measure(&name, measure)?;
    }
    match args.replay {
        Some(run) => replay(&sweep, run, &args.record, context),
        None => play(&sweep, &args.output, context),
    }
}

fn measure(text: &str) -> Result<(String, Measure), String> {
    let (name, form) = flags::named(text)?;
    Ok((name, Measure::parse(&form).map_err(|error| error.to_string())?))
}

fn play(sweep: &Sweep, output: &Path, context: &Context) -> Result<()> {
    if !output.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("csv")) {
        return Err(Failure::usage("the name after --output must end in .csv"));
    }
    check_writable(output)?;
    let spinner = context.spinner("Reading the levels");
    let mut results = sweep.resume(output.with_extension("journal"))?;
    drop(spinner);
    results.warnings().iter().for_each(|warning| context.warn(warning));

    let bar = context.progress("Playing", results.missing().count() as u64);
    sweep.play(&mut results, context.jobs(), &|_| bar.inc(1))?;
    drop(bar);

    results.write_rows(output)?;
    results.write_summary(output.with_extension("summary.csv"))?;
    report::print(&results.summary(), context)?;
    Ok(failures(&results).map_or(Ok(()), |error| Err(error.in_file(output)))?)
}

fn failures(results: &SweepResults) -> Option<Error> {
    let mut failed = results.rows().filter_map(|row| Some((row.run, row.error?)));
    let (run, cause) = failed.next()?;
    let count = 1 + failed.count();
    let message =
        format!("{count} of the runs could not be played, the first being run {run}: {cause}");
    Some(Error::new(ErrorKind::InvalidArgument, message))
}

fn replay(sweep: &Sweep, run: usize, record: &RecordArgs, context: &Context) -> Result<()> {
    let spinner = context.spinner("Finding where the run ends");
    let seconds = sweep.begin(run)?.finish().measure("seconds");
    drop(spinner);
    let (file, seed) = sweep.scenario(run)?;
    // A run that failed has no length, and is played until it fails again.
    record.replay(Inputs::new(file, seed, context)?, seconds.unwrap_or(1e6), context)
}
