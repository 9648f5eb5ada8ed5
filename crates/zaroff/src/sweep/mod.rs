//! Experiments: one scenario, played over many seeds and values.

mod journal;
mod levels;
mod measure;
mod names;
mod results;
mod row;
mod run;
mod summary;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use xxhash_rust::xxh64::xxh64;
use zaroff_core::{Error, ErrorKind, Jobs, Result, require};

use crate::ScenarioFile;
use crate::checks::invalid;
use levels::Levels;
pub use measure::Measure;
pub use results::SweepResults;
pub use row::{SweepOutcome, SweepRow};
pub use run::SweepRun;
pub use summary::Estimate;

const MOST_RUNS: usize = 1_000_000;
const MOST_CASES: usize = 10_000;
const MOST_MEASURES: usize = 100;

/// A scenario to be played once for each seed and each combination of values.
///
/// Runs are numbered from 0, with the seed changing fastest and the first key slowest. Each ends with
/// its first round. All share one copy of the level, and a row depends on nothing but its own run.
///
/// ```
/// use zaroff::{ScenarioFile, Serial, Sweep};
///
/// let sweep = Sweep::new(ScenarioFile::new("builtin:house"))
///     .with_seeds(1..=2)?
///     .with_values("hiders", ["1", "3"])?
///     .with_seconds(2.0)?;
/// let mut results = sweep.results()?;
/// sweep.play(&mut results, &Serial, &|_| {})?;
/// assert_eq!(results.rows().count(), 4);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Debug)]
pub struct Sweep {
    file: ScenarioFile,
    seeds: Vec<u64>,
    varied: Vec<(String, Vec<String>)>,
    seconds: f64,
    measures: Vec<(String, Measure)>,
    levels: Levels,
}

impl Sweep {
    /// A sweep over the seeds from 1 to 20, of at most 400 seconds each.
    pub fn new(file: ScenarioFile) -> Self {
        let (varied, measures, levels) = Default::default();
        Self { file, seeds: (1..=20).collect(), varied, seconds: 400.0, measures, levels }
    }

    /// Sets the seeds, which must differ. A sweep has at most a million runs.
    pub fn with_seeds(self, seeds: impl IntoIterator<Item = u64>) -> Result<Self> {
        let seeds: Vec<_> = seeds.into_iter().take(MOST_RUNS + 1).collect();
        distinct("the seeds", &seeds)?;
        Self { seeds, ..self }.within_limits()
    }

    /// Adds a key to vary, as [`ScenarioFile::set`] takes it. There may be 10,000 combinations.
    pub fn with_values(
        mut self,
        key: &str,
        values: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Self> {
        let values = values.into_iter().take(MOST_CASES + 1);
        let values: Vec<String> = values.map(|value| value.into().trim().to_owned()).collect();
        distinct(&format!("the values of `{key}`"), &values)?;
        self.require_free(key.trim())?;
        self.varied.push((key.trim().to_owned(), values));
        self.within_limits()
    }

    /// Sets the seconds, up to a million, after which a run ends if its round has not.
    pub fn with_seconds(self, seconds: f64) -> Result<Self> {
        Ok(Self { seconds: require::within("seconds", seconds, 0.0..=1e6)?, ..self })
    }

    /// Adds one of up to 100 columns of your own.
    pub fn with_measure(mut self, name: &str, measure: Measure) -> Result<Self> {
        self.require_free(name.trim())?;
        self.measures.push((name.trim().to_owned(), measure));
        self.within_limits()
    }

    fn require_free(&self, name: &str) -> Result<()> {
        let own = self.varied.iter().map(|it| &*it.0).chain(self.measures.iter().map(|it| &*it.0));
        let mut taken = own.chain(results::FIXED).chain(run::MEASURES).chain(summary::SHARES);
        if name.is_empty() || name.len() > 200 || name.contains(char::is_control) {
            Err(invalid("a column's name must be from 1 to 200 bytes on one line"))
        } else if taken.any(|other| other.eq_ignore_ascii_case(name)) {
            Err(invalid(format!("the sweep already has a column `{name}`")))
        } else {
            Ok(())
        }
    }

    fn within_limits(self) -> Result<Self> {
        let limits = [
            ("combinations of values", self.case_count(), MOST_CASES),
            ("runs", self.case_count().saturating_mul(self.seeds.len()), MOST_RUNS),
            ("measures of your own", self.measures.len(), MOST_MEASURES),
        ];
        match limits.into_iter().find(|(_, count, most)| count > most) {
            Some((what, _, most)) => {
                Err(Error::new(ErrorKind::TooLarge, format!("a sweep has at most {most} {what}")))
            }
            None => Ok(self),
        }
    }

    /// How many runs there are.
    pub fn run_count(&self) -> usize {
        self.case_count() * self.seeds.len()
    }

    fn case_count(&self) -> usize {
        self.varied.iter().map(|(_, values)| values.len()).product()
    }

    /// The scenario of a run, with its values set, and its seed.
    pub fn scenario(&self, run: usize) -> Result<(ScenarioFile, u64)> {
        if run >= self.run_count() {
            let message = format!("there is no run {run}");
            return Err(Error::new(ErrorKind::NotFound, message)
                .with_remedy(format!("the runs are from 0 to {}", self.run_count() - 1)));
        }
        let mut file = self.file.clone();
        for (key, value) in self.values(run / self.seeds.len()) {
            file.set(&key, &value)?;
        }
        Ok((file, self.seeds[run % self.seeds.len()]))
    }

    /// Each key with its value in one combination.
    fn values(&self, case: usize) -> Vec<(String, String)> {
        let mut stride = self.case_count();
        let pick = |(key, values): &(String, Vec<String>)| {
            stride /= values.len();
            (key.clone(), values[case / stride % values.len()].clone())
        };
        self.varied.iter().map(pick).collect()
    }

    /// A hash of all but the seed that decides a row, by which a journal knows work that is done.
    fn fingerprint(&self, file: &ScenarioFile) -> Result<u64> {
        let (keys, rules) = (file.scenario.to_toml(), file.scenario.rules_in_force()?);
        let (version, level) = (env!("CARGO_PKG_VERSION"), self.levels.get(file)?.hash);
        let all = (version, keys, rules.text(), level, file.tick, self.seconds, &self.measures);
        Ok(xxh64(format!("{all:?}").as_bytes(), 0))
    }

    /// Checks every combination and reads every level, and gives results with no rows yet.
    pub fn results(&self) -> Result<SweepResults> {
        SweepResults::new(self)
    }

    /// The same, with each row kept in a journal file as it comes, and starting with those that the
    /// file already has. A row is used again only if its level, scenario, seed, length and measures
    /// and zaroff's version are all the same, so one journal can serve a sweep that grows or changes.
    pub fn resume(&self, journal: impl AsRef<Path>) -> Result<SweepResults> {
        self.results()?.with_journal(journal.as_ref())
    }

    /// Sets up one run, to be stepped and watched. This is how a row is replayed.
    pub fn begin(&self, run: usize) -> Result<SweepRun> {
        SweepRun::new(self, run)
    }

    /// Plays the runs that `results` lacks, one on each thread at a time, and tells `progress` of each.
    /// After an error, the rows that were finished are still in `results`.
    pub fn play(
        &self,
        results: &mut SweepResults,
        jobs: &dyn Jobs,
        progress: &(dyn Fn(&SweepRow) + Sync),
    ) -> Result<()> {
        let missing = results.missing().collect::<Vec<_>>().into_iter();
        let shared = Mutex::new((missing, results, Ok(())));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || lock().0.next();
        jobs.run(&|_| {
            for run in std::iter::from_fn(next) {
                let row = self.begin(run).map(|mut run| run.finish());
                let (waiting, results, outcome) = &mut *lock();
                if let Err(error) = row.and_then(|row| results.add(&row).map(|()| progress(&row))) {
                    (*waiting, *outcome) = (Default::default(), Err(error));
                }
            }
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).2
    }
}

fn distinct<T: Ord + std::fmt::Debug>(what: &str, items: &[T]) -> Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    match items.iter().find(|&item| !seen.insert(item)) {
        Some(twice) => Err(invalid(format!("{what} have {twice:?} twice"))),
        None if items.is_empty() => Err(invalid(format!("{what} are missing"))),
        None => Ok(()),
    }
}
