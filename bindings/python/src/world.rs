//! Whole characters at play.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use zaroff::{
    Character, CharacterId, CharacterState, Control, CoverMethod, DoorId, Knowledge, Role, Serial,
    Snapshot, Steering,
};

use crate::arrays::{Places, Xyz};
use crate::error::{Result, invalid};
use crate::event::event;
use crate::interrupt::Pulse;
use crate::level::Level;
use crate::record::{Record, each, record};
use crate::replay::{Recorder, record_step};
use crate::scenario::Scenario;
use crate::scene::Scene;
use crate::words::{self, Given, choose, word};

const CONTROLS: &[Control] = &[Control::Mind, Control::Free, Control::Menu];

/// How to make the world afresh, and the snapshot to restore in it.
type Pickled<'py> = (Record<'py>, (Py<Level>, u64), Bound<'py, PyBytes>);

/// Characters who play a game. Scenario.world makes one.
#[pyclass(module = "zaroff")]
pub struct World {
    pub inner: zaroff::World,
    /// What it was made from. A snapshot leaves out the level and its ground.
    pub scenario: Py<Scenario>,
    pub level: Py<Level>,
    pub seed: u64,
}

#[pymethods]
impl World {
    /// Lets from 0.001 to 1 second pass, and returns what happened.
    #[pyo3(signature = (seconds=0.05))]
    fn step<'py>(&mut self, py: Python<'py>, seconds: f64) -> Result<Vec<Record<'py>>> {
        let mut events = Vec::new();
        py.detach(|| self.inner.step(seconds, &Serial, &mut events))?;
        each(&events, |happened| event(py, happened))
    }

    /// Takes the number of steps of `tick` seconds that comes nearest to `seconds`, and returns what
    /// happened. Ctrl-C stops it between two steps.
    #[pyo3(signature = (seconds, *, tick=0.05, recorder=None))]
    fn run<'py>(
        &mut self,
        py: Python<'py>,
        seconds: f64,
        tick: f64,
        mut recorder: Option<PyRefMut<'py, Recorder>>,
    ) -> Result<Vec<Record<'py>>> {
        if !(seconds >= 0.0 && (0.001..=1.0).contains(&tick)) {
            return Err(invalid(format!(
                "seconds must be 0 or more and tick from 0.001 to 1, not {seconds} and {tick}"
            )));
        }
        let mut recorder = recorder.as_mut().map(|recorder| &mut recorder.0);
        let (mut all, mut events, mut pulse) = (Vec::new(), Vec::new(), Pulse::start());
        py.detach(|| {
            (0..(seconds / tick).round() as u64).try_for_each(|_| {
                self.inner.step(tick, &Serial, &mut events)?;
                if let Some(recorder) = &mut recorder {
                    record_step(recorder, &self.inner, &events)?;
                }
                all.append(&mut events);
                pulse.check()
            })
        })?;
        each(&all, |happened| event(py, happened))
    }

    /// The seconds of all steps so far.
    #[getter]
    fn time(&self) -> f64 {
        self.inner.time()
    }

    /// The number of the round, from 1; 0 before the first step, and under rules with no rounds.
    #[getter]
    fn round(&self) -> u32 {
        self.inner.round()
    }

    /// Where the seeker counts and hiders are safe.
    #[getter]
    fn home(&self) -> Option<Xyz> {
        self.inner.home().map(Xyz)
    }

    /// A copy of the scene, with its doors as the characters have left them.
    fn scene(&self) -> Scene {
        Scene(self.inner.scene().clone())
    }

    /// Puts a door at `openness`, from 0, shut, to 1. Characters learn of it by looking.
    fn set_door(&mut self, door: u64, openness: f64) -> Result<()> {
        Ok(self.inner.set_door(DoorId::from_bits(door), openness)?)
    }

    /// Adds a character with its feet `at` a place, and returns its id. `posts` are the places that
    /// it patrols. With `stay` it stands silent where it is put.
    #[pyo3(signature = (
        name, role, at, *, knows="level", facing=None, posts=None, cover="grid", stay=false,
    ))]
    fn add(
        &mut self,
        name: &str,
        role: &str,
        at: Xyz,
        knows: &str,
        facing: Option<Xyz>,
        posts: Option<Places>,
        cover: &str,
        stay: bool,
    ) -> Result<u64> {
        let character = Character::new(name, choose("role", role, Role::ALL)?, at)
            .with_knows(choose("knows", knows, Knowledge::ALL)?)
            .given(facing, Character::with_facing)
            .given(posts, |character, posts| character.with_posts(&posts.list))
            .with_cover(choose("cover", cover, CoverMethod::ALL)?)
            .with_stay(stay);
        Ok(self.inner.add(&character)?.to_bits())
    }

    /// Takes a character out of the world.
    fn remove(&mut self, id: u64) -> Result<()> {
        Ok(self.inner.remove(CharacterId::from_bits(id))?)
    }

    /// A character as it is now.
    fn character<'py>(&self, py: Python<'py>, id: u64) -> Result<Record<'py>> {
        character(py, self.state(id)?)
    }

    /// Every character as it is now.
    fn characters<'py>(&self, py: Python<'py>) -> Result<Vec<Record<'py>>> {
        each(self.inner.characters(), |state| character(py, state))
    }

    /// What a character is doing, and why, in words.
    fn why(&self, id: u64) -> Result<String> {
        Ok(self.state(id)?.why().to_string())
    }

    /// Hands a character to `steer` ("free"), to `choose` ("menu"), or back to its "mind".
    fn set_control(&mut self, id: u64, control: &str) -> Result<()> {
        let control = choose("control", control, CONTROLS)?;
        Ok(self.inner.set_control(CharacterId::from_bits(id), control)?)
    }

    /// Says what a free character does until the next call: the directions to `walk` and `look`,
    /// and its `speed` in metres a second, as far as the rules allow.
    #[pyo3(signature = (id, *, walk=None, speed=1.4, look=None, posture="stand"))]
    fn steer(
        &mut self,
        id: u64,
        walk: Option<Xyz>,
        speed: f64,
        look: Option<Xyz>,
        posture: &str,
    ) -> Result<()> {
        let steering = Steering::default()
            .given(walk, |steering, direction| steering.with_walk(direction, speed))
            .given(look, Steering::with_look)
            .with_posture(words::posture(posture)?);
        Ok(self.inner.steer(CharacterId::from_bits(id), &steering)?)
    }

    /// What a character under "menu" could do now, best first. It is empty unless it is waiting.
    fn choices(&self, id: u64) -> Result<Vec<String>> {
        Ok(self.state(id)?.choices())
    }

    /// Picks one of `choices` by its index.
    fn choose(&mut self, id: u64, index: usize) -> Result<()> {
        Ok(self.inner.choose(CharacterId::from_bits(id), index)?)
    }

    /// A hash of its state, which is the same from every language.
    fn hash(&self, py: Python<'_>) -> u64 {
        py.detach(|| self.inner.hash())
    }

    /// Its state as the bytes of a save, without the level.
    fn snapshot<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &py.detach(|| self.inner.snapshot().to_bytes()))
    }

    /// Takes the state of a snapshot of the same level. A refusal changes nothing.
    fn restore(&mut self, py: Python<'_>, snapshot: &[u8]) -> Result<()> {
        Ok(py.detach(|| self.inner.restore(&Snapshot::from_bytes(snapshot)?))?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Pickled<'py>> {
        let make = self.scenario.bind(py).getattr("world")?;
        Ok((make, (self.level.clone_ref(py), self.seed), self.snapshot(py)))
    }

    fn __setstate__(&mut self, py: Python<'_>, snapshot: &[u8]) -> Result<()> {
        self.restore(py, snapshot)
    }

    fn __repr__(&self) -> String {
        let (count, time) = (self.inner.characters().count(), self.inner.time());
        format!("<zaroff.World of {count} characters at {time:.2} s>")
    }
}

impl World {
    fn state(&self, id: u64) -> zaroff::Result<CharacterState<'_>> {
        self.inner.character(CharacterId::from_bits(id))
    }
}

fn character<'py>(py: Python<'py>, state: CharacterState) -> Result<Record<'py>> {
    let perceived = each(state.perceived(), |other| {
        record!(
            py,
            Perceived {
                id: other.id.to_bits(),
                feet: Xyz(other.feet),
                facing: Xyz(other.facing),
                posture: word(other.posture),
                awareness: other.awareness,
                in_sight: other.in_sight,
            }
        )
    })?;
    record!(
        py,
        CharacterState {
            id: state.id().to_bits(),
            name: state.name(),
            role: word(state.role()),
            feet: Xyz(state.feet()),
            facing: Xyz(state.facing()),
            posture: word(state.posture()),
            eye: Xyz(state.eye()),
            gaze: Xyz(state.gaze()),
            eyes_shut: state.eyes_shut(),
            control: word(state.control()),
            perceived: perceived,
        }
    )
}
