//! The rows of a sweep so far, and the tables that they make.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use zaroff_core::{Error, ErrorKind, Result};

use super::journal::{Entry, Journal};
use super::{Estimate, Sweep, SweepRow, names, summary};
use crate::{OutputFile, Table};

/// The columns of either table that are neither a varied key nor a measure.
pub(super) const FIXED: [&str; 5] = ["run", "seed", "outcome", "hash", "error"];

/// The rows of a [`Sweep`] that are finished. They may come in any order, and from any machine.
#[derive(Debug)]
pub struct SweepResults {
    /// For each combination of values, a row with nothing measured.
    blanks: Vec<SweepRow>,
    seeds: Vec<u64>,
    /// By fingerprint and seed, so that runs which are the same game share one.
    done: BTreeMap<(u64, u64), Entry>,
    journal: Option<Journal>,
    warnings: Vec<String>,
}

impl SweepResults {
    pub(super) fn new(sweep: &Sweep) -> Result<Self> {
        let firsts = || (0..sweep.run_count()).step_by(sweep.seeds.len());
        names::check_subjects(sweep, firsts())?;
        names::check_characters(sweep, firsts())?;
        let (mut blanks, mut warnings) = (Vec::new(), BTreeSet::new());
        for run in firsts() {
            let (file, _) = sweep.scenario(run)?;
            blanks.push(SweepRow::blank(sweep, run, sweep.fingerprint(&file)?));
            let named = |warning| format!("{}: {warning}", file.level.display());
            warnings.extend(sweep.levels.get(&file)?.level.warnings().iter().map(named));
        }
        let (seeds, warnings) = (sweep.seeds.clone(), warnings.into_iter().collect());
        Ok(Self { blanks, seeds, done: BTreeMap::new(), journal: None, warnings })
    }

    pub(super) fn with_journal(mut self, path: &Path) -> Result<Self> {
        let keep = |entry: Entry| _ = self.done.insert(entry.key(), entry);
        self.journal = Some(Journal::open(path, keep)?);
        Ok(self)
    }

    /// Lets go of the journal, so that another sweep can use it. Dropping the results does so too.
    pub fn close_journal(&mut self) {
        self.journal = None;
    }

    /// What was missing, assumed or mended while the levels were read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn key(&self, run: usize) -> Option<(u64, u64)> {
        let seeds = self.seeds.len();
        Some((self.blanks.get(run / seeds)?.fingerprint, self.seeds[run % seeds]))
    }

    fn runs(&self) -> std::ops::Range<usize> {
        0..self.blanks.len() * self.seeds.len()
    }

    /// The numbers of the runs that have no row yet.
    pub fn missing(&self) -> impl Iterator<Item = usize> {
        self.runs().filter(|&run| self.key(run).is_some_and(|key| !self.done.contains_key(&key)))
    }

    /// Takes a row, and returns once the journal has it on the disk. A row that was played with
    /// another level, scenario or version of zaroff is refused, and a second of one run is ignored.
    pub fn add(&mut self, row: &SweepRow) -> Result<()> {
        let entry = Entry::of(row);
        if self.key(row.run) != Some(entry.key()) {
            let message = format!("the row of run {} is not of this sweep", row.run);
            return Err(Error::new(ErrorKind::InvalidArgument, message)
                .with_remedy("give every machine the same files and the same version of zaroff"));
        }
        if !self.done.contains_key(&entry.key()) {
            self.journal.iter_mut().try_for_each(|journal| journal.append(&entry))?;
            self.done.insert(entry.key(), entry);
        }
        Ok(())
    }

    /// One run's row, if it is finished.
    pub fn row(&self, run: usize) -> Option<SweepRow> {
        let entry = self.done.get(&self.key(run)?)?;
        Some(entry.over(SweepRow { run, ..self.blanks[run / self.seeds.len()].clone() }))
    }

    /// The finished rows, in the order of their runs.
    pub fn rows(&self) -> impl Iterator<Item = SweepRow> {
        self.runs().filter_map(|run| self.row(run))
    }

    /// For each combination of values that has rows, an estimate of each share and measure.
    pub fn summary(&self) -> Vec<Estimate> {
        let seeds = self.seeds.len();
        let rows =
            |first| (first..first + seeds).filter_map(|run| self.row(run)).collect::<Vec<_>>();
        let cases = self.runs().step_by(seeds).map(rows).filter(|rows| !rows.is_empty());
        cases.flat_map(|rows| summary::estimates(&rows)).collect()
    }

    /// Writes the rows as CSV, whole or not at all.
    pub fn write_rows(&self, path: impl AsRef<Path>) -> Result<()> {
        let [run, seed, outcome, hash, error] = FIXED;
        let measures = self.blanks[0].measures().map(|measure| measure.0);
        let header = [run, seed].into_iter().chain(self.keys()).chain([outcome]).chain(measures);
        let cells = |row: SweepRow| {
            let mut cells = vec![row.run.to_string(), row.seed.to_string()];
            cells.extend(row.values.iter().map(|value| value.1.clone()));
            cells.push(row.outcome.name().into());
            cells.extend(row.measures().map(|measure| number(measure.1)));
            cells.push(row.hash.map(|hash| format!("{hash:016x}")).unwrap_or_default());
            cells.push(row.error.unwrap_or_default());
            cells
        };
        write(path.as_ref(), header.chain([hash, error]), self.rows().map(cells))
    }

    /// Writes the summary as CSV, whole or not at all.
    pub fn write_summary(&self, path: impl AsRef<Path>) -> Result<()> {
        let cells = |Estimate { values, measure, count, mean, interval }| {
            let numbers = [mean, interval.map(|it| it[0]), interval.map(|it| it[1])].map(number);
            let start = values.into_iter().map(|value| value.1).chain([measure, count.to_string()]);
            start.chain(numbers).collect()
        };
        let header = self.keys().chain(["measure", "count", "mean", "low", "high"]);
        write(path.as_ref(), header, self.summary().into_iter().map(cells))
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.blanks[0].values.iter().map(|value| value.0.as_str())
    }
}

fn number(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn write<'a>(
    path: &Path,
    header: impl Iterator<Item = &'a str>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<()> {
    let mut writer = csv::Writer::from_writer(OutputFile::create(path)?);
    for row in std::iter::once(header.map(str::to_owned).collect()).chain(rows) {
        let written = writer.write_record(row.into_iter().map(Table::inert));
        written.map_err(|cause| OutputFile::failure(path, cause))?;
    }
    writer.into_inner().map_err(|cause| OutputFile::failure(path, cause))?.finish()
}
