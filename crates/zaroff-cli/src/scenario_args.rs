//! The flags that change a scenario.

use std::path::{Path, PathBuf};

use zaroff::{CoverMethod, GameRules, Knowledge, Scenario, ScenarioFile};

use crate::level_args::LevelFlags;
use crate::{Result, flags};

const HEADING: &str = "Hide and seek";

#[derive(Clone, Debug, clap::Args)]
pub struct ScenarioArgs {
    /// traditional, foot-race, stealth, or a net file [default: traditional]
    #[arg(long, value_name = "RULES", help_heading = HEADING)]
    rules: Option<PathBuf>,
    /// How many seek [default: 1, or 2 under stealth]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    seekers: Option<u8>,
    /// How many hide [default: 4, or fewer in a small level]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    hiders: Option<u8>,
    /// What seekers know of the level at first [default: level]
    #[arg(long, value_name = "WHAT", help_heading = HEADING)]
    #[arg(ignore_case = true, value_parser = flags::one_of(Knowledge::ALL, Knowledge::name))]
    knows: Option<Knowledge>,
    /// How hiders look for cover [default: grid]
    #[arg(long, value_name = "METHOD", help_heading = HEADING)]
    #[arg(ignore_case = true, value_parser = flags::one_of(CoverMethod::ALL, CoverMethod::name))]
    cover: Option<CoverMethod>,
    /// Set any key of a scenario, as in variables.count_to=5 or character.Ada.stay=true; may be repeated
    #[arg(long, value_name = "KEY=VALUE", help_heading = HEADING, value_parser = flags::named)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    flags: LevelFlags,
}

impl ScenarioArgs {
    /// Reads a scenario, or makes one of a level's name, and lays the flags over it.
    pub fn read(&self, named: &Path) -> Result<ScenarioFile> {
        let mut file = ScenarioFile::open(named)?;
        let mut scenario = file.scenario;
        if let Some(name) = &self.rules {
            scenario = scenario.with_rules(GameRules::open(name)?);
            file.rules_file = name.is_file().then(|| name.clone());
        }
        scenario = self.seekers.map(usize::from).into_iter().fold(scenario, Scenario::with_seekers);
        scenario = self.hiders.map(usize::from).into_iter().fold(scenario, Scenario::with_hiders);
        scenario = self.knows.into_iter().fold(scenario, Scenario::with_knows);
        file.scenario = self.cover.into_iter().fold(scenario, Scenario::with_cover);
        file.options = self.flags.over(file.options);
        self.set.iter().try_for_each(|(key, value)| file.set(key, value))?;
        Ok(file)
    }

    /// The first flag given that only hide and seek can use.
    pub fn given(&self) -> Option<&'static str> {
        flags::first_given([
            ("--rules", self.rules.is_some()),
            ("--seekers", self.seekers.is_some()),
            ("--hiders", self.hiders.is_some()),
            ("--knows", self.knows.is_some()),
            ("--cover", self.cover.is_some()),
            ("--set", !self.set.is_empty()),
        ])
    }
}
