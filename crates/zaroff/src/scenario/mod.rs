//! A game as a designer sets it up: a level, rules, and who stands where.

mod cast;
mod field;
#[cfg(feature = "formats")]
mod file;
#[cfg(feature = "formats")]
mod reader;
#[cfg(feature = "formats")]
mod setting;
#[cfg(feature = "formats")]
mod source;
#[cfg(feature = "formats")]
mod text;

use std::path::PathBuf;

use zaroff_core::{Error, Jobs, Point, Result, require};

use crate::bake::Bake;
use crate::{CoverMethod, GameRules, Knowledge, Level, Role, Scene, Surface, WalkerSize, World};
use field::Field;
#[cfg(feature = "formats")]
pub use source::ScenarioFile;

/// The most characters of one role that are added by number.
const MOST_COUNTED: usize = 100;

/// How to set up a [`World`] on a level. Whatever is left out is chosen from the level and the seed.
///
/// A [`ScenarioFile`](crate::ScenarioFile) reads one from TOML.
///
/// ```
/// use zaroff::{BuiltIn, GameRules, Scenario, Serial};
///
/// let scenario = Scenario::default().with_rules(GameRules::foot_race()).with_hiders(3);
/// let world = scenario.world(&BuiltIn::House.generate(1), 1, &Serial)?;
/// assert_eq!(world.characters().count(), 4);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Scenario {
    rules: Option<GameRules>,
    variables: Vec<Lined<(String, f64)>>,
    home: Option<Lined<Place>>,
    region: f64,
    seekers: Option<usize>,
    hiders: Option<usize>,
    knowledge: Option<Knowledge>,
    cover: CoverMethod,
    listed: Vec<Lined<Part>>,
    /// For errors.
    file: Option<PathBuf>,
}

/// A value, and the line of a file that it came from.
#[derive(Clone, Debug)]
struct Lined<T> {
    value: T,
    line: Option<u64>,
}

/// A place as it is given, before there is a level to put it on.
#[derive(Clone, Copy, Debug)]
enum Place {
    Local([f64; 3]),
    /// Latitude, longitude and metres above the ground.
    #[cfg(feature = "formats")]
    Geographic([f64; 3]),
}

impl Place {
    #[cfg_attr(not(feature = "formats"), allow(unused_variables, clippy::unnecessary_wraps))]
    fn on(self, level: &Level) -> Result<[f64; 3]> {
        match self {
            Self::Local(xyz) => Ok(xyz),
            #[cfg(feature = "formats")]
            Self::Geographic(numbers) => level.place_at(numbers),
        }
    }
}

/// A character, as far as a scenario describes it.
#[derive(Clone, Debug)]
struct Part {
    name: Option<String>,
    role: Role,
    at: Option<Place>,
    facing: Option<[f64; 3]>,
    posts: Option<Vec<Place>>,
    knowledge: Option<Knowledge>,
    cover: Option<CoverMethod>,
    stays: bool,
}

impl Part {
    fn new(role: Role) -> Self {
        let (name, at, facing, posts, knowledge, cover, stays) = Default::default();
        Self { name, role, at, facing, posts, knowledge, cover, stays }
    }
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            rules: None,
            variables: Vec::new(),
            home: None,
            region: 64.0,
            seekers: None,
            hiders: None,
            knowledge: None,
            cover: CoverMethod::Grid,
            listed: Vec::new(),
            file: None,
        }
    }
}

impl Scenario {
    /// Sets the rules, which are otherwise the traditional ones.
    pub fn with_rules(self, rules: GameRules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Sets where the seeker counts. The game is then played round that place.
    pub fn with_home(self, place: impl Point) -> Self {
        Self { home: Some(Lined { value: Place::Local(place.xyz()), line: None }), ..self }
    }

    /// Sets how many seek, up to 100, those listed in a file included. The default is 1, or 2 under
    /// rules with no home, and fewer in a small level.
    pub fn with_seekers(self, count: usize) -> Self {
        Self { seekers: Some(count), ..self }
    }

    /// Sets how many hide, in the same way. The default is 4, or fewer in a small level.
    pub fn with_hiders(self, count: usize) -> Self {
        Self { hiders: Some(count), ..self }
    }

    /// Sets what seekers know of the level, unless a file says otherwise of one. The default is all.
    pub fn with_knows(self, knowledge: Knowledge) -> Self {
        Self { knowledge: Some(knowledge), ..self }
    }

    /// Sets how hiding places are sought, unless a file says otherwise of a character.
    pub fn with_cover(self, cover: CoverMethod) -> Self {
        Self { cover, ..self }
    }

    /// The rules, if any were set.
    pub fn rules(&self) -> Option<&GameRules> {
        self.rules.as_ref()
    }

    /// Builds the level's scene, bakes the ground round the scenario's places or else round an
    /// [`Arena`](crate::Arena), and puts everyone on it.
    pub fn world(&self, level: &Level, seed: u64, jobs: &dyn Jobs) -> Result<World> {
        let scene = Scene::new(level)?;
        let bake = |options: &_| Surface::bake_with(&scene, &WalkerSize::default(), options, jobs);
        self.world_on(level, &scene, seed, &bake)
    }

    /// The same on a scene and ground that many worlds may share.
    pub(crate) fn world_on(
        &self,
        level: &Level,
        scene: &Scene,
        seed: u64,
        bake: Bake,
    ) -> Result<World> {
        for (what, count) in [("seekers", self.seekers), ("hiders", self.hiders)] {
            require::within(what, count.unwrap_or(0) as f64, 0.0..=MOST_COUNTED as f64)?;
        }
        let rules = self.rules_in_force()?;
        let field = Field::new(self, level, scene, seed, bake)?;
        let cast = cast::of(self, level, &field, rules.has_home())?;
        let mut world = World::new(scene.clone(), field.surface, seed)?;
        world.set_rules(&rules)?;
        world.set_home(field.home)?;
        for character in cast {
            world.add(&character.value).map_err(|error| self.blame(error, character.line))?;
        }
        Ok(world)
    }

    /// The rules, with the scenario's own values for their variables.
    pub(crate) fn rules_in_force(&self) -> Result<GameRules> {
        let rules = self.rules.clone().unwrap_or_else(GameRules::traditional);
        self.variables.iter().try_fold(rules, |rules, Lined { value: (name, value), line }| {
            rules.with_variable(name, *value).map_err(|error| self.blame(error, *line))
        })
    }

    /// Names the line of the file at which an error lies.
    fn blame(&self, error: Error, line: Option<u64>) -> Error {
        let error = line.into_iter().fold(error, Error::at_line);
        self.file.iter().fold(error, Error::in_file)
    }
}
