//! Questions about two places: one from flags, or many from a table.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zaroff::{Level, Table};

use crate::context::Answer;
use crate::places::{self, Place};
use crate::{Context, Failure, Result};

/// Questions answered between one printing and the next.
const BATCH: usize = 16_384;

/// The flags `--from` and `--to`, or `--pairs`.
#[derive(Debug, clap::Args)]
pub struct Questions {
    /// The first place, in the level's own units and axes, or geo:LAT,LON,HEIGHT on a map
    #[arg(long, value_name = "X,Y,Z", required_unless_present = "pairs")]
    from: Option<Place>,

    /// The second place
    #[arg(long, value_name = "X,Y,Z", required_unless_present = "pairs")]
    to: Option<Place>,

    /// Many questions: a table with the columns from_x,from_y,from_z,to_x,to_y,to_z
    #[arg(long, value_name = "FILE.csv", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
}

impl Questions {
    pub fn read(&self, level: &Level, context: &Context) -> Result<Pairs> {
        match (&self.pairs, self.from, self.to) {
            (Some(path), ..) => Pairs::read(path, level, context),
            (None, Some(from), Some(to)) => {
                let pair = Pair { from: from.on(level)?, to: to.on(level)? };
                Ok(Pairs { pairs: vec![pair], table: None })
            }
            _ => Err(Failure::usage("give --from and --to, or --pairs")),
        }
    }
}

/// Two places in the level's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub from: [f64; 3],
    pub to: [f64; 3],
}

/// A slice of [`Pair`]s that knows where each was written.
#[derive(Debug)]
pub struct Pairs {
    pairs: Vec<Pair>,
    table: Option<Table>,
}

impl std::ops::Deref for Pairs {
    type Target = [Pair];

    fn deref(&self) -> &[Pair] {
        &self.pairs
    }
}

/// Consecutive questions' answers and their text, up to the first that failed.
struct Share<A> {
    answers: Vec<A>,
    text: Vec<u8>,
    outcome: Result<()>,
}

impl Pairs {
    pub fn read(path: &Path, level: &Level, context: &Context) -> Result<Self> {
        let table = places::read_table(path, &["from_", "to_"], &[], context)?;
        let from = places::in_table(&table, "from_", level)?;
        let to = places::in_table(&table, "to_", level)?;
        let pairs = from.into_iter().zip(to).map(|(from, to)| Pair { from, to }).collect();
        Ok(Self { pairs, table: Some(table) })
    }

    /// Makes an error about a pair name the file and line that it came from.
    pub fn blame(&self, row: usize, error: zaroff::Error) -> zaroff::Error {
        match &self.table {
            Some(table) => table.blame(row, error),
            None => error,
        }
    }

    /// Both places of every pair, to frame a picture on.
    pub fn places(&self) -> impl Iterator<Item = [f64; 3]> {
        self.iter().flat_map(|pair| [pair.from, pair.to])
    }

    /// Answers on every thread, each with scratch space from `new_scratch`, prints the answers in
    /// the input's order, and returns them. The first failure ends it, after the answers before it.
    pub fn answer<S: Send, A: Answer + Send>(
        &self,
        context: &Context,
        new_scratch: impl Fn() -> S,
        answer: impl Fn(&mut S, Pair) -> zaroff::Result<A> + Sync,
    ) -> Result<Vec<A>> {
        if self.is_empty() {
            context.warn("the table has no rows under its header, so there is nothing to answer");
        }
        let workers = context.jobs().workers();
        let scratches: Vec<_> = (0..workers).map(|_| Mutex::new(new_scratch())).collect();
        let share_size = (self.len() / (16 * workers)).clamp(1, 256);
        let progress = context.progress("Answering", self.len() as u64);
        let mut answers = Vec::with_capacity(self.len());
        for start in (0..self.len()).step_by(BATCH) {
            let end = self.len().min(start + BATCH);
            let firsts = (start..end).step_by(share_size);
            let new_share = |_| Share { answers: Vec::new(), text: Vec::new(), outcome: Ok(()) };
            let mut shares: Vec<Share<A>> = firsts.clone().map(new_share).collect();
            context.share(firsts.zip(&mut shares), |worker, (first, share)| {
                let mut scratch = scratches[worker].lock().unwrap_or_else(PoisonError::into_inner);
                share.outcome = (first..end.min(first + share_size)).try_for_each(|row| {
                    self.record(context, row, answer(&mut scratch, self[row]), share)
                });
                progress.inc(share.answers.len() as u64);
            });
            for share in shares {
                progress.suspend(|| context.print_written(&share.text))?;
                share.outcome?;
                answers.extend(share.answers);
            }
        }
        Ok(answers)
    }

    fn record<A: Answer>(
        &self,
        context: &Context,
        row: usize,
        found: zaroff::Result<A>,
        share: &mut Share<A>,
    ) -> Result<()> {
        let answer = found.map_err(|error| self.blame(row, error))?;
        let line = self.table.as_ref().and_then(|table| table.line(row));
        if let Some(line) = line.filter(|_| !context.is_json()) {
            write!(share.text, "line {line}: ")?;
        }
        context.write(&mut share.text, &answer)?;
        share.answers.push(answer);
        Ok(())
    }
}
