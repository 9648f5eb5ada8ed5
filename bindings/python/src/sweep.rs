//! What `zaroff.Sweep` is built on. Rows cross between threads and machines as JSON.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use zaroff::{Error, ErrorKind, Event, Measure, Recorder, ScenarioFile, SweepRow};

use crate::error::{Result, invalid};
use crate::event::event;
use crate::interrupt::aside;
use crate::level::Level;
use crate::record::{Record, each};
use crate::replay::{record_step, replay, start};
use crate::scenario::Scenario;
use crate::world::World;

/// How long a run plays before Python may stop it.
const STINT: Duration = Duration::from_millis(50);

#[pyclass(module = "zaroff._native", frozen)]
pub struct SweepPlan(Arc<zaroff::Sweep>);

#[pymethods]
impl SweepPlan {
    /// A measure is its name, its words, and whether those only stand for a function in Python.
    #[new]
    fn new(
        path: PathBuf,
        settings: Vec<(String, String)>,
        seeds: Vec<u64>,
        values: Vec<(String, Vec<String>)>,
        seconds: f64,
        measures: Vec<(String, String, bool)>,
    ) -> Result<Self> {
        let mut file = ScenarioFile::open(path)?;
        settings.iter().try_for_each(|(key, value)| file.set(key, value))?;
        let mut sweep = zaroff::Sweep::new(file).with_seeds(seeds)?.with_seconds(seconds)?;
        for (key, values) in values {
            sweep = sweep.with_values(&key, values)?;
        }
        for (name, words, is_function) in measures {
            let measure = match is_function {
                true => Measure::new(&words, |_, _, _| None),
                false => Measure::parse(&words)?,
            };
            sweep = sweep.with_measure(&name, measure)?;
        }
        Ok(Self(Arc::new(sweep)))
    }

    fn run_count(&self) -> usize {
        self.0.run_count()
    }

    fn results(&self, py: Python<'_>, journal: Option<PathBuf>) -> Result<SweepTable> {
        let sweep = self.0.clone();
        aside(py, Some(1), move |_| journal.map_or_else(|| sweep.results(), |at| sweep.resume(at)))
            .map(SweepTable)
    }

    fn begin(&self, py: Python<'_>, run: usize, record: bool) -> Result<SweepRun> {
        py.detach(|| {
            let ((file, seed), inner) = (self.0.scenario(run)?, self.0.begin(run)?);
            let start = |world| start(inner.level(), world, &format!("Run {run}"));
            let recorder = inner.world().filter(|_| record).map(start).transpose()?;
            let state = Playing { inner, recorder, events: Vec::new(), file, seed };
            Ok(SweepRun(Mutex::new(Some(state))))
        })
    }
}

#[pyclass(module = "zaroff._native", frozen)]
pub struct SweepRun(Mutex<Option<Playing>>);

struct Playing {
    inner: zaroff::SweepRun,
    recorder: Option<Recorder>,
    events: Vec<Event>,
    file: ScenarioFile,
    seed: u64,
}

impl SweepRun {
    fn state(&self) -> MutexGuard<'_, Option<Playing>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> Result<Playing> {
        self.state().take().ok_or_else(|| invalid("the run is finished"))
    }
}

#[pymethods]
impl SweepRun {
    /// Plays for a moment, and says whether there is more.
    fn advance(&self, py: Python<'_>) -> Result<bool> {
        py.detach(|| {
            let (began, mut state) = (Instant::now(), self.state());
            let Some(Playing { inner, recorder, events, .. }) = &mut *state else {
                return Ok(false);
            };
            while began.elapsed() < STINT {
                let known = events.len();
                let Some(new) = inner.step() else { return Ok(false) };
                events.extend_from_slice(new);
                if let Some((recorder, world)) = recorder.as_mut().zip(inner.world()) {
                    record_step(recorder, world, &events[known..])?;
                }
            }
            Ok(true)
        })
    }

    /// The row, with the value that each function gives for the world and all its events.
    fn finish(&self, py: Python<'_>, functions: Vec<(String, Bound<'_, PyAny>)>) -> Result<String> {
        let Playing { mut inner, events, file, seed, .. } = self.take()?;
        let (mut row, level) = (inner.finish(), inner.level().clone());
        let is_wanted = row.error.is_none() && !functions.is_empty();
        if let Some(inner) = inner.into_world().filter(|_| is_wanted) {
            let scenario = Py::new(py, Scenario(file.scenario))?;
            let world =
                Py::new(py, World { inner, scenario, level: Py::new(py, Level(level))?, seed })?;
            let events = each(&events, |happened| event(py, happened))?;
            for (name, function) in functions {
                row.set_measure(name.trim(), function.call1((&world, &events))?.extract()?)?;
            }
        }
        Ok(serde_json::to_string(&row).map_err(unreadable)?)
    }

    fn replay<'py>(&self, py: Python<'py>) -> Result<Record<'py>> {
        let Playing { mut inner, recorder, .. } = self.take()?;
        let failure = || invalid(inner.finish().error.unwrap_or("it was not recorded".into()));
        replay(py, &recorder.ok_or_else(failure)?)
    }
}

#[pyclass(module = "zaroff._native")]
pub struct SweepTable(zaroff::SweepResults);

#[pymethods]
impl SweepTable {
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn missing(&self) -> Vec<usize> {
        self.0.missing().collect()
    }

    fn add(&mut self, py: Python<'_>, row: &str) -> Result<()> {
        let row: SweepRow = serde_json::from_str(row).map_err(unreadable)?;
        Ok(py.detach(|| self.0.add(&row))?)
    }

    fn close_journal(&mut self) {
        self.0.close_journal();
    }

    fn rows(&self) -> Result<String> {
        Ok(serde_json::to_string(&Vec::from_iter(self.0.rows())).map_err(unreadable)?)
    }

    fn summary(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.0.summary()).map_err(unreadable)?)
    }

    fn write_rows(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        Ok(py.detach(|| self.0.write_rows(path))?)
    }

    fn write_summary(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        Ok(py.detach(|| self.0.write_summary(path))?)
    }
}

fn unreadable(cause: serde_json::Error) -> Error {
    Error::new(ErrorKind::Malformed, format!("a row cannot be read: {cause}"))
        .with_remedy("give every machine the same version of zaroff")
}
