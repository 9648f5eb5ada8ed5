//! From the command line, a scenario and a save to a world that is ready to play.

use std::path::{Path, PathBuf};

use zaroff::{Level, Scenario, ScenarioFile, World};

use super::games::Game;
use super::save::{Save, State};
use crate::scenario_args::ScenarioArgs;
use crate::{Context, Failure, Result, level_args};

#[derive(Clone, Debug, clap::Args)]
pub struct SetUpArgs {
    /// A scenario (.toml), a mesh, height map, street map, floor plan or baked level, or a built-in
    /// level such as builtin:house [default: one made from the seed]
    #[arg(value_name = "LEVEL")]
    level: Option<PathBuf>,
    /// The same seed gives the same game [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Go on from a save that was made on the same level or scenario
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["seekers", "hiders", "knows", "cover", "set"])]
    resume: Option<PathBuf>,
}

/// What is played, and from which save.
pub struct Choice {
    pub game: Game,
    save: Option<Save>,
}

/// All that was named on the command line, read.
#[derive(Debug)]
pub struct Inputs {
    pub level: Level,
    /// The level's file, or its name if it is built in.
    pub path: PathBuf,
    pub plan: Plan,
}

/// How a game begins. Only hide and seek heeds the scenario.
#[derive(Debug)]
pub struct Plan {
    pub seed: u64,
    /// The seconds of one step.
    pub tick: f64,
    /// The scenario and net files that were read.
    pub files: Vec<PathBuf>,
    scenario: Scenario,
    /// It is of the game that is played.
    pub(super) save: Option<Save>,
}

impl SetUpArgs {
    /// Reads the save, if there is one, which says what is played.
    pub fn choose(&self, asked: Option<Game>) -> Result<Choice> {
        let save = self.resume.as_deref().map(Save::load).transpose()?;
        let game = save.as_ref().map(|save| Game::of(&save.state)).or(asked);
        let game = game.unwrap_or(Game::HideAndSeek);
        if asked.is_some_and(|asked| asked != game) {
            return Err(Failure::usage(format!("the save is of --game {game}; leave out --game")));
        }
        Ok(Choice { game, save })
    }

    pub fn read(&self, Choice { game, save }: Choice, context: &Context) -> Result<Inputs> {
        let seed = save.as_ref().map(|save| save.seed).or(self.seed).unwrap_or(1);
        if self.seed.is_some_and(|given| given != seed) {
            return Err(Failure::usage(format!("the save has the seed {seed}; leave out --seed")));
        }
        let usual = || format!("builtin:{}:{seed}", game.usual_level()).into();
        let named = self.level.clone().unwrap_or_else(usual);
        let mut inputs = Inputs::new(self.scenario.read(&named)?, seed, context)?;
        inputs.plan.files.extend(is_scenario(&named).then_some(named));
        inputs.plan.save = save;
        Ok(inputs)
    }

    pub fn level(&self) -> Option<&Path> {
        self.level.as_deref()
    }

    /// The first thing given that only hide and seek can use.
    pub fn only_for_hiding(&self) -> Option<&'static str> {
        let scenario = self.level.as_deref().is_some_and(is_scenario).then_some("a scenario");
        scenario.or(self.scenario.given())
    }
}

impl Inputs {
    /// Reads the level that a scenario names.
    pub fn new(file: ScenarioFile, seed: u64, context: &Context) -> Result<Self> {
        context.destinations().spare(&file)?;
        let ScenarioFile { scenario, level: path, options, tick, rules_file, .. } = file;
        let level = level_args::load(&path, options, context)?;
        let files = rules_file.into_iter().collect();
        Ok(Self { level, path, plan: Plan { seed, tick, files, scenario, save: None } })
    }
}

impl Plan {
    /// `path` is the level's, for errors. A save is played on by any rules that were named, and
    /// otherwise by its own.
    pub fn world(&self, level: &Level, path: &Path, context: &Context) -> Result<World> {
        let _spinner = context.spinner("Finding somewhere to play");
        let mut world = self
            .scenario
            .world(level, self.seed, context.jobs())
            .map_err(|error| error.in_file(path))?;
        if let Some(Save { path: file, state: State::HideAndSeek(snapshot), .. }) = &self.save {
            let restored = match self.scenario.rules() {
                Some(_) => snapshot.with_rules(world.rules()).and_then(|own| world.restore(&own)),
                None => world.restore(snapshot),
            };
            restored.map_err(|error| error.in_file(file))?;
        }
        Ok(world)
    }
}

fn is_scenario(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("toml"))
}
