use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use zaroff::{Jobs, Threads};

use crate::Result;
use crate::output::Destinations;
use crate::text::printable;

/// What a command prints: its fields as JSON, or its `Display` text, without a last line end.
pub trait Answer: Serialize + Display {}

impl<T: Serialize + Display> Answer for T {}

/// What every command shares: threads, and the way to speak to the user.
#[derive(Debug)]
pub struct Context {
    json: bool,
    threads: Threads,
    destinations: Destinations,
}

impl Context {
    pub fn new(json: bool, threads: Option<usize>) -> Result<Self> {
        let all = || std::thread::available_parallelism().map_or(1, |count| count.get().min(1024));
        Ok(Self {
            json,
            threads: Threads::new(threads.unwrap_or_else(all))?,
            destinations: Destinations::default(),
        })
    }

    /// A command with files to write goes on when the reader of its output has had enough.
    pub fn with_files_to_write(self, destinations: Destinations) -> Self {
        Self { destinations, ..self }
    }

    pub fn destinations(&self) -> &Destinations {
        &self.destinations
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    pub fn jobs(&self) -> &dyn Jobs {
        &self.threads
    }

    /// Hands `items` out among the threads. `work` also gets its worker's number.
    pub fn share<T>(&self, items: impl Iterator<Item = T> + Send, work: impl Fn(usize, T) + Sync) {
        let items = Mutex::new(items);
        let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.threads.run(&|worker| std::iter::from_fn(next).for_each(|item| work(worker, item)));
    }

    pub fn print(&self, answer: &impl Answer) -> Result<()> {
        self.print_all([answer])
    }

    /// Prints many answers, much faster than one at a time.
    pub fn print_all(&self, answers: impl IntoIterator<Item: Answer>) -> Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        let written = answers.into_iter().try_for_each(|answer| self.write(&mut out, &answer));
        self.outcome(written.and_then(|()| out.flush()))
    }

    /// Prints answers that [`Self::write`] has written.
    pub fn print_written(&self, text: &[u8]) -> Result<()> {
        self.outcome(io::stdout().write_all(text))
    }

    fn outcome(&self, printed: io::Result<()>) -> Result<()> {
        match printed {
            Err(error)
                if !self.destinations.is_empty() && error.kind() == io::ErrorKind::BrokenPipe =>
            {
                Ok(())
            }
            printed => Ok(printed?),
        }
    }

    /// Writes an answer as it would be printed.
    pub fn write(&self, out: &mut impl Write, answer: &impl Answer) -> io::Result<()> {
        if self.json {
            serde_json::to_writer(&mut *out, answer)?;
            writeln!(out)
        } else {
            writeln!(out, "{}", printable(&answer.to_string()))
        }
    }

    pub fn warn(&self, warning: impl Display) {
        // A closed standard error is no reason to withhold the answer.
        _ = writeln!(io::stderr(), "warning: {}", printable(&warning.to_string()));
    }

    /// A bar of `steps`, which shows only on a terminal and vanishes when dropped.
    pub fn progress(&self, doing: &str, steps: u64) -> ProgressBar {
        shown(ProgressBar::new(steps), doing, "{msg} [{bar:30}] {percent}%, {eta} left")
    }

    /// A bar for work that tells what share of it is done. It vanishes when this is dropped.
    pub fn progress_by_share(&self, doing: &str) -> impl Fn(f64) + Send + Sync + use<> {
        const STEPS: u64 = 1000;
        let bar = self.progress(doing, STEPS);
        move |share| bar.set_position((share * STEPS as f64) as u64)
    }

    /// A spinner for work of unknown length.
    pub fn spinner(&self, doing: &str) -> ProgressBar {
        shown(ProgressBar::new_spinner(), doing, "{msg} {spinner} {elapsed}")
    }
}

fn shown(bar: ProgressBar, doing: &str, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are fixed");
    let bar = bar
        .with_style(style.progress_chars("=> "))
        .with_message(printable(doing).into_owned())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
