//! Setting up a world on a level.

use std::ffi::c_char;
use std::mem::{MaybeUninit, take};

use zaroff::{Knowledge, Scenario, ScenarioFile};

use crate::cover_query::ZaroffCoverMethod;
use crate::ffi::{Outcome, ZaroffStatus, choice, create, guard, mirror_in, need, text};
use crate::game_rules::ZaroffGameRules;
use crate::jobs::{ZaroffJobs, jobs_or_serial};
use crate::level::ZaroffLevel;
use crate::vector::ZaroffVec3;
use crate::world::ZaroffWorld;

/// What a character knows of the level at first.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffKnowledge {
    /// The ground and walls, but not where anyone is or how the doors stand.
    Level = 0,
    /// It maps what it sees, and finds its way on that map alone.
    Nothing = 1,
}

mirror_in!(ZaroffKnowledge, Knowledge: Level, Nothing);

/// How to set up a world on a level. Whatever is left out is chosen from the level and the seed.
pub struct ZaroffScenario(Scenario);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scenario_free(scenario: Option<Box<ZaroffScenario>>) {
    drop(scenario);
}

impl ZaroffScenario {
    fn change(&mut self, change: impl FnOnce(Scenario) -> Scenario) -> Outcome {
        self.0 = change(take(&mut self.0));
        Ok(())
    }
}

/// Traditional hide and seek, between one seeker and four hiders.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scenario_new(
    out_scenario: Option<&mut MaybeUninit<Option<Box<ZaroffScenario>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_scenario = need("out_scenario", out_scenario)?.write(None);
        create(out_scenario, ZaroffScenario(Scenario::default()))
    })
}

/// Reads a scenario file and the level that it names, and gives its seconds for one step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_scenario_load(
    path: *const c_char,
    out_level: Option<&mut MaybeUninit<Option<Box<ZaroffLevel>>>>,
    out_tick: Option<&mut MaybeUninit<f64>>,
    out_scenario: Option<&mut MaybeUninit<Option<Box<ZaroffScenario>>>>,
) -> ZaroffStatus {
    guard(|| {
        // First, so that the level is null even if it is the other pointer that is refused.
        let out_level = out_level.map(|out_level| out_level.write(None));
        let out_scenario = need("out_scenario", out_scenario)?.write(None);
        let out_level = need("out_level", out_level)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let path = unsafe { text("path", path) }?;
        let out_tick = need("out_tick", out_tick)?;
        let file = ScenarioFile::load(path)?;
        create(out_level, ZaroffLevel(file.load_level()?))?;
        out_tick.write(file.tick);
        create(out_scenario, ZaroffScenario(file.scenario))
    })
}

/// Sets the rules.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scenario_set_rules(
    scenario: Option<&mut ZaroffScenario>,
    rules: Option<&ZaroffGameRules>,
) -> ZaroffStatus {
    guard(|| {
        let scenario = need("scenario", scenario)?;
        let rules = need("rules", rules)?;
        scenario.change(|scenario| scenario.with_rules(rules.0.clone()))
    })
}

/// Sets where the seeker counts. The game is then played round that place.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scenario_set_home(
    scenario: Option<&mut ZaroffScenario>,
    place: ZaroffVec3,
) -> ZaroffStatus {
    guard(|| {
        let scenario = need("scenario", scenario)?;
        scenario.change(|scenario| scenario.with_home(place))
    })
}

/// Sets how many seek, up to 100.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scenario_set_seekers(
    scenario: Option<&mut ZaroffScenario>,
    count: usize,
) -> ZaroffStatus {
    guard(|| {
        let scenario = need("scenario", scenario)?;
        scenario.change(|scenario| scenario.with_seekers(count))
    })
}

/// Sets how many hide, up to 100.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scenario_set_hiders(
    scenario: Option<&mut ZaroffScenario>,
    count: usize,
) -> ZaroffStatus {
    guard(|| {
        let scenario = need("scenario", scenario)?;
        scenario.change(|scenario| scenario.with_hiders(count))
    })
}

/// Sets what seekers know at first: the level, by default.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scenario_set_knows(
    scenario: Option<&mut ZaroffScenario>,
    knows: MaybeUninit<ZaroffKnowledge>,
) -> ZaroffStatus {
    guard(|| {
        let scenario = need("scenario", scenario)?;
        let knows = choice("knows", knows)?;
        scenario.change(|scenario| scenario.with_knows(knows))
    })
}

/// Sets how hiding places are sought.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scenario_set_cover(
    scenario: Option<&mut ZaroffScenario>,
    method: MaybeUninit<ZaroffCoverMethod>,
) -> ZaroffStatus {
    guard(|| {
        let scenario = need("scenario", scenario)?;
        let method = choice("method", method)?;
        scenario.change(|scenario| scenario.with_cover(method))
    })
}

/// Builds the level's scene, bakes its ground, and puts everyone on it.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scenario_world(
    scenario: Option<&ZaroffScenario>,
    level: Option<&ZaroffLevel>,
    seed: u64,
    jobs_or_null: Option<&ZaroffJobs>,
    out_world: Option<&mut MaybeUninit<Option<Box<ZaroffWorld>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_world = need("out_world", out_world)?.write(None);
        let scenario = need("scenario", scenario)?;
        let level = need("level", level)?;
        create(out_world, scenario.0.world(&level.0, seed, jobs_or_serial(jobs_or_null))?.into())
    })
}
