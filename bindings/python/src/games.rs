//! Many episodes stepped in one call, behind `zaroff.learning`.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use zaroff::{Jobs, Role, Threads};

use crate::arrays::{Numbers, shape_text, shaped};
use crate::error::{Result, invalid};
use crate::game::{ACTION, Game, Setup, TICK};
use crate::interrupt::{Pulse, aside, pool};
use crate::level::AnyLevel;
use crate::observe::{CHANNELS, Camera, FAN, OTHER, OWN, Observations};
use crate::record::Record;
use crate::replay::replay;
use crate::scenario::Scenario;

const MOST_WORLDS: usize = 1 << 16;
/// A turn within one action must stay under half a circle.
const MOST_TICKS: f64 = 10.0;

struct Table {
    game: Game,
    seen: Observations,
}

/// Observations, rewards, terminations and truncations.
type Outcome<'py> = (Bound<'py, PyDict>, Record<'py>, Record<'py>, Record<'py>);

#[pyclass(module = "zaroff._native")]
pub struct Games {
    common: Common,
    count: usize,
    threads: Threads,
    /// Empty until a reset has succeeded.
    tables: Vec<Table>,
}

struct Common {
    setup: Setup,
    camera: Option<Camera>,
    /// Each player's role, and whether it learns. Arrays need them to be the same for every seed.
    cast: Vec<(Role, bool)>,
}

fn cast_of(game: &Game) -> Vec<(Role, bool)> {
    game.players.iter().map(|player| (player.role, player.learns)).collect()
}

impl Common {
    fn begin(&self, seed: u64) -> Result<Table> {
        let (game, mut seen) = (Game::begin(&self.setup, seed)?, Observations::default());
        if cast_of(&game) != self.cast {
            return Err(invalid(format!(
                "the arena of seed {seed} has room for another number of players; \
                 give the scenario its seekers and hiders"
            )));
        }
        seen.refill(&game, self.camera.as_ref())?;
        Ok(Table { game, seen })
    }

    fn step(&self, table: &mut Table, actions: &[[f64; ACTION]]) -> Result<()> {
        if table.game.is_over() {
            *table = self.begin(next_seed(table.game.seed))?;
        } else {
            table.game.step(&self.setup, actions)?;
            table.seen.refill(&table.game, self.camera.as_ref())?;
        }
        Ok(())
    }
}

/// SplitMix64, so that runs from neighbouring seeds do not go on to play each other's episodes.
fn next_seed(seed: u64) -> u64 {
    let mixed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// Hands items to whichever thread is free, since a new episode costs many steps. The answers keep
/// the items' order.
fn share_out<I: Iterator + Send, T: Send>(
    jobs: &dyn Jobs,
    items: I,
    work: impl Fn(I::Item) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let (queue, done) = (Mutex::new(items.enumerate()), Mutex::new(Vec::new()));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    jobs.run(&|_| {
        let mine: Vec<_> = std::iter::from_fn(next).map(|(at, item)| (at, work(item))).collect();
        done.lock().unwrap_or_else(PoisonError::into_inner).extend(mine);
    });
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_by_key(|&(at, _)| at);
    done.into_iter().map(|(_, answer)| answer).collect()
}

#[pymethods]
impl Games {
    #[new]
    #[pyo3(signature = (level, scenario, count, *, learners, resolution, interval, seconds, threads, record))]
    fn new(
        py: Python<'_>,
        level: AnyLevel,
        scenario: &Scenario,
        count: usize,
        learners: &str,
        resolution: Option<u32>,
        interval: f64,
        seconds: f64,
        threads: Option<usize>,
        record: bool,
    ) -> Result<Self> {
        let side = match learners {
            "seekers" => Some(Role::Seeker),
            "hiders" => Some(Role::Hider),
            "all" => None,
            _ => {
                return Err(invalid(format!(
                    "learners must be seekers, hiders or all, not {learners:?}"
                )));
            }
        };
        let ticks = (interval / TICK).round();
        if !(1.0..=MOST_TICKS).contains(&ticks) || (ticks * TICK - interval).abs() > 1e-6 {
            return Err(invalid(format!(
                "interval must be 0.05, 0.1 and so on to 0.5, not {interval}"
            )));
        }
        if seconds.is_nan() || seconds <= 0.0 {
            return Err(invalid(format!("seconds must be above 0, not {seconds}")));
        }
        if !(1..=MOST_WORLDS).contains(&count) {
            return Err(invalid(format!("worlds must be from 1 to {MOST_WORLDS}, not {count}")));
        }
        let (level, scenario) = (level.level(), scenario.0.clone());
        let setup = Setup { level, scenario, learners: side, ticks: ticks as u32, seconds, record };
        let camera = resolution.map(Camera::new).transpose()?;
        let (cast, setup) =
            aside(py, Some(1), move |_| Ok((cast_of(&Game::begin(&setup, 0)?), setup)))?;
        if !cast.iter().any(|&(_, learns)| learns) {
            return Err(invalid(format!("the scenario has nobody to learn as {learners:?}")));
        }
        let common = Common { setup, camera, cast };
        Ok(Self { common, count, threads: pool(threads)?, tables: Vec::new() })
    }

    /// The role of each learner.
    #[getter]
    fn roles(&self) -> Vec<&'static str> {
        self.common.cast.iter().filter(|(_, learns)| *learns).map(|(role, _)| role.name()).collect()
    }

    /// The shape of each part of one learner's observation.
    #[getter]
    fn shapes(&self) -> Vec<(&'static str, Vec<usize>)> {
        let own = ("own", vec![OWN]);
        match &self.common.camera {
            Some(camera) => vec![own, ("viewport", vec![camera.side, camera.side, CHANNELS])],
            None => vec![
                own,
                ("others", vec![self.common.cast.len() - 1, OTHER]),
                ("depths", FAN.into()),
            ],
        }
    }

    /// The seed of each world's episode. There are none before a reset.
    #[getter]
    fn seeds(&self) -> Vec<u64> {
        self.tables.iter().map(|table| table.game.seed).collect()
    }

    /// Begins world i with `seed` + i, or without a seed, with the one that follows its last.
    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<u64>) -> Result<Bound<'py, PyDict>> {
        let seeds: Vec<_> = match seed {
            Some(seed) => (0..self.count as u64).map(|index| seed.wrapping_add(index)).collect(),
            None => self.started()?.iter().map(|table| next_seed(table.game.seed)).collect(),
        };
        self.tables = py.detach(|| -> Result<_> {
            let (mut tables, mut pulse) = (Vec::new(), Pulse::start());
            for seeds in seeds.chunks(2 * self.threads.workers()) {
                tables.extend(share_out(&self.threads, seeds.iter(), |&seed| {
                    self.common.begin(seed)
                })?);
                pulse.check()?;
            }
            Ok(tables)
        })?;
        self.observations(py)
    }

    /// Steps every world. One whose episode ended in the last step begins the next instead.
    fn step<'py>(&mut self, py: Python<'py>, actions: Numbers<'py>) -> Result<Outcome<'py>> {
        let shape = [self.started()?.len(), self.roles().len(), ACTION];
        if actions.shape() != shape {
            let (wanted, given) = (shape_text(&shape), shape_text(actions.shape()));
            return Err(invalid(format!("actions must have shape {wanted}, not {given}")));
        }
        let actions = actions.to_vec::<f64>()?;
        if actions.iter().any(|value| value.is_nan()) {
            return Err(invalid("an action is NaN"));
        }
        py.detach(|| {
            let pairs = self.tables.iter_mut().zip(actions.as_chunks().0.chunks(shape[1]));
            share_out(&self.threads, pairs, |(table, actions)| self.common.step(table, actions))
        })?;
        let games = || self.tables.iter().map(|table| &table.game);
        let rewards = games().flat_map(|game| game.learners().map(|player| game.reward(player)));
        Ok((
            self.observations(py)?,
            shaped(py, &shape[..2], rewards.collect())?,
            shaped(py, &shape[..1], games().map(|game| game.winner.is_some()).collect())?,
            shaped(py, &shape[..1], games().map(|game| game.is_truncated).collect())?,
        ))
    }

    /// The first world's episode so far.
    fn replay<'py>(&self, py: Python<'py>) -> Result<Record<'py>> {
        let recorder = self.started()?[0].game.recorder.as_ref();
        replay(py, recorder.ok_or_else(|| invalid("nothing is recorded without record=True"))?)
    }
}

impl Games {
    fn started(&self) -> Result<&[Table]> {
        if self.tables.is_empty() { Err(invalid("call reset first")) } else { Ok(&self.tables) }
    }

    fn observations<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let (arrays, learners) = (PyDict::new(py), self.roles().len());
        for (name, shape) in self.shapes() {
            let parts = self.tables.iter().map(|Table { seen, .. }| match name {
                "own" => &seen.own[..],
                "others" => &seen.others,
                _ => &seen.view,
            });
            let shape = [&[self.count, learners], &shape[..]].concat();
            arrays.set_item(name, shaped(py, &shape, parts.collect::<Vec<_>>().concat())?)?;
        }
        Ok(arrays)
    }
}
