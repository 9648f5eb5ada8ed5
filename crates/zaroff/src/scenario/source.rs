//! A scenario and its level, from a TOML file.

use std::path::{Path, PathBuf};

use zaroff_core::Result;
use zaroff_formats::text::read_text;

use super::Scenario;
use super::reader::Reader;
use crate::{Level, LoadOptions};

const MOST_BYTES: u64 = 1 << 20;

/// What a scenario file says.
///
/// ```no_run
/// let file = zaroff::ScenarioFile::load("house.toml")?;
/// let mut world = file.scenario.world(&file.load_level()?, 1, &zaroff::Serial)?;
/// world.step(file.tick, &zaroff::Serial, &mut Vec::new())?;
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScenarioFile {
    /// The rules and the characters.
    pub scenario: Scenario,
    /// The level's path, or a built-in level's name such as `builtin:house`.
    pub level: PathBuf,
    /// How the level is to be read.
    pub options: LoadOptions,
    /// The seconds of one step.
    pub tick: f64,
    /// The net file that the rules were read from, if they are not built in.
    pub rules_file: Option<PathBuf>,
}

impl ScenarioFile {
    /// As a file that names this level and says no more.
    pub fn new(level: impl Into<PathBuf>) -> Self {
        let (scenario, options, rules_file) = Default::default();
        Self { scenario, level: level.into(), options, tick: 0.05, rules_file }
    }

    /// Every file that it names.
    #[doc(hidden)]
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.options.files().chain(&self.rules_file).chain([&self.level])
    }

    /// Reads a file whose name ends in `.toml`, and takes any other name for a level's.
    pub fn open(name: impl AsRef<Path>) -> Result<Self> {
        let name = name.as_ref();
        let is_scenario = name.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        if is_scenario { Self::load(name) } else { Ok(Self::new(name)) }
    }

    /// Reads a file of up to 1 MiB, and the net file that it names. Errors name the line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&read_text(path, MOST_BYTES)?, path)
    }

    /// Reads the text as if it were the file at `path`.
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Reader { text, path: Some(path) }.read().map_err(|error| error.in_file(path))
    }

    /// Reads the level that it names.
    pub fn load_level(&self) -> Result<Level> {
        Level::load_with(&self.level, &self.options)
    }
}
