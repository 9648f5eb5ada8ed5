//! The files that a command writes, each of them whole or not at all.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use clap::parser::ValueSource;
pub use zaroff::OutputFile;
use zaroff::ScenarioFile;

use crate::{Failure, Result};

/// The value of a flag that names a file to write. Any other path in a flag is taken to be read.
#[derive(Clone, Debug)]
pub struct Destination(PathBuf);

impl From<OsString> for Destination {
    fn from(text: OsString) -> Self {
        Self(text.into())
    }
}

impl std::ops::Deref for Destination {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

/// Checks, before any work, that each [`Destination`] can be written and is no other file of the
/// command line.
pub fn check_destinations(line: &ArgMatches) -> Result<Destinations> {
    if let Some((_, command)) = line.subcommand() {
        return check_destinations(command);
    }
    let written = given::<Destination>(line);
    let mut taken: Vec<_> =
        given::<PathBuf>(line).into_iter().map(|(flag, path)| (flag, resolved(path))).collect();
    for &(flag, path) in written.iter().filter(|(_, path)| !is_stream(path)) {
        let file = resolved(path);
        // A game may be saved over the save that it went on from.
        if taken.iter().any(|other| other.1 == file && (flag, other.0) != ("save", "resume")) {
            return Err(would_write_over(flag, path));
        }
        check_writable(path)?;
        taken.push((flag, file));
    }
    Ok(Destinations(
        written.into_iter().map(|(flag, path)| (flag.into(), resolved(path))).collect(),
    ))
}

/// The files that a command will write, each with its flag.
#[derive(Debug, Default)]
pub struct Destinations(Vec<(String, PathBuf)>);

impl Destinations {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Refuses to write over a file that a scenario names.
    pub fn spare(&self, scenario: &ScenarioFile) -> Result<()> {
        scenario.inputs().try_for_each(|input| {
            let file = resolved(input);
            let clash = self.0.iter().find(|(_, path)| *path == file && !is_stream(path));
            clash.map_or(Ok(()), |(flag, _)| Err(would_write_over(flag, input)))
        })
    }
}

fn would_write_over(flag: &str, path: &Path) -> Failure {
    Failure::usage(format!(
        "--{flag} would write over {}, which this command also uses; give it another name",
        path.display()
    ))
}

/// The values of one type that the user gave, each with its flag.
fn given<T: Clone + Send + Sync + 'static>(line: &ArgMatches) -> Vec<(&str, &T)> {
    let mut found = Vec::new();
    for flag in line.ids().map(clap::Id::as_str) {
        if let Ok(Some(values)) = line.try_get_many::<T>(flag)
            && line.value_source(flag) == Some(ValueSource::CommandLine)
        {
            found.extend(values.map(|value| (flag, value)));
        }
    }
    found
}

fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

/// A device or a pipe, whose reader would take a trial opening for the whole file.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
}

/// The draft is not kept for later, since it would outlive a kill.
pub fn check_writable(path: &Path) -> Result<()> {
    if !is_stream(path) {
        drop(OutputFile::create(path)?);
    }
    Ok(())
}

/// Writes a file, leaving an older one as it was if that fails.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(OutputFile::write_whole(path, bytes)?)
}

pub fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    OutputFile::failure(path, cause).into()
}
