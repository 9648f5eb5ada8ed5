//! Where an unseen target will be, and where to look.

use pyo3::prelude::*;
use zaroff::{GazeFocus, PathOptions, PredictionMethod, RoadClass};

use crate::arrays::{Places, Xyz, shaped};
use crate::error::{Result, invalid};
use crate::interrupt::aside;
use crate::level::AnyLevel;
use crate::record::{Record, each, record};
use crate::surface::{Surface, lend};
use crate::words::{choose, word};

/// The roads, water, woods, slopes and buildings of a level; without one, open ground in metres
/// with y up. `roads` adds two-way streets by their middle lines, which join at shared points.
#[pyclass(module = "zaroff", frozen)]
pub struct TerrainMap(zaroff::TerrainMap);

#[pymethods]
impl TerrainMap {
    #[new]
    #[pyo3(signature = (level=None, *, roads=None))]
    fn new(py: Python<'_>, level: Option<AnyLevel>, roads: Option<Vec<Places>>) -> Result<Self> {
        let level = level.map(|level| level.level());
        let roads: Vec<_> = roads.into_iter().flatten().map(|road| road.list).collect();
        aside(py, Some(1), move |_| {
            let map = match level {
                Some(level) => zaroff::TerrainMap::of(&level)?,
                None => zaroff::TerrainMap::blank(zaroff::Frame::default())?,
            };
            if roads.is_empty() { Ok(map) } else { map.with_roads(RoadClass::Street, &roads) }
        })
        .map(Self)
    }
}

/// The fixes of one vehicle on a map.
#[pyclass(module = "zaroff")]
pub struct Track(zaroff::Track);

#[pymethods]
impl Track {
    #[new]
    fn new(map: &TerrainMap) -> Self {
        Self(zaroff::Track::new(&map.0))
    }

    /// Adds a fix at a time in seconds. Fixes may be noisy and come at any rate.
    fn observe(&mut self, time: f64, place: Xyz) -> Result<()> {
        Ok(self.0.observe(time, place)?)
    }
}

/// Predicts vehicles on a map. "best" and "linear" vouch for the seconds whose radius is within
/// `tolerance` metres.
#[pyclass(module = "zaroff", frozen)]
pub struct Predictor(zaroff::Predictor);

#[pymethods]
impl Predictor {
    #[new]
    #[pyo3(signature = (map, *, method="best", tolerance=15.0))]
    fn new(map: &TerrainMap, method: &str, tolerance: f64) -> Result<Self> {
        let method = choose("method", method, PredictionMethod::ALL)?;
        Ok(Self(zaroff::Predictor::new(&map.0).with_method(method).with_tolerance(tolerance)?))
    }

    /// The seven seconds after a track's last fix, if it has one.
    fn predict(&self, py: Python<'_>, track: &Track) -> Result<Option<Prediction>> {
        Ok(py.detach(|| self.0.predict(&track.0))?.map(Prediction))
    }
}

/// Predicts a person on a surface, who may be making for a `goal`.
#[pyclass(module = "zaroff")]
pub struct FootTrack {
    inner: zaroff::FootTrack,
    surface: Py<Surface>,
}

#[pymethods]
impl FootTrack {
    #[new]
    #[pyo3(signature = (surface, *, goal=None))]
    fn new(py: Python<'_>, surface: Py<Surface>, goal: Option<Xyz>) -> Result<Self> {
        let inner = zaroff::FootTrack::new(&lend(py, &surface)?.0);
        Ok(Self { inner: goal.into_iter().try_fold(inner, zaroff::FootTrack::with_goal)?, surface })
    }

    /// Adds a sighting at a time in seconds.
    fn observe(&mut self, time: f64, feet: Xyz) -> Result<()> {
        Ok(self.inner.observe(time, feet)?)
    }

    /// The seven seconds after the last sighting, if there is one.
    fn predict(&self, py: Python<'_>) -> Result<Option<Prediction>> {
        let surface = &lend(py, &self.surface)?.0;
        Ok(py.detach(|| self.inner.predict(surface, &PathOptions::default()))?.map(Prediction))
    }
}

/// The seven seconds after a target was last seen.
#[pyclass(module = "zaroff", frozen)]
pub struct Prediction(pub zaroff::Prediction);

#[pymethods]
impl Prediction {
    /// When it was last seen.
    #[getter]
    fn time(&self) -> f64 {
        self.0.time
    }

    /// Where to look after each second, with shape (7, 3).
    #[getter]
    fn places(&self) -> Places {
        Places::of(self.0.places)
    }

    /// Metres from each of those that hold the true place nine times in ten on roads.
    #[getter]
    fn radii<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        shaped(py, &[self.0.radii.len()], self.0.radii.into())
    }

    /// The seconds that the method vouches for.
    #[getter]
    fn valid_for(&self) -> f64 {
        self.0.valid_for
    }

    /// The ways that it may take, the likeliest first.
    #[getter]
    fn branches<'py>(&self, py: Python<'py>) -> Result<Vec<Record<'py>>> {
        each(&self.0.branches, |branch| {
            record!(
                py,
                PredictedBranch { chance: branch.chance, places: Places::of(branch.places) }
            )
        })
    }

    /// The place at a time on the sightings' clock.
    fn place_at(&self, time: f64) -> Result<Xyz> {
        Ok(Xyz(self.0.place_at(finite(time)?)))
    }

    /// The radius at a time, in metres.
    fn radius_at(&self, time: f64) -> Result<f64> {
        Ok(self.0.radius_at(finite(time)?))
    }

    /// Where a pursuer from `start` at `speed` metres a second should head to cut it off.
    fn intercept(&self, now: f64, start: Xyz, speed: f64) -> Result<Xyz> {
        Ok(Xyz(self.0.intercept(now, start, speed)?))
    }
}

/// A prediction itself would take NaN for the time of its last sighting.
fn finite(time: f64) -> Result<f64> {
    if time.is_finite() { Ok(time) } else { Err(invalid(format!("the time is {time}"))) }
}

/// Shares one gaze between targets, which you number.
#[pyclass(module = "zaroff")]
pub struct DividedAttention(zaroff::DividedAttention);

#[pymethods]
impl DividedAttention {
    #[new]
    fn new() -> Self {
        Self(zaroff::DividedAttention::default())
    }

    /// Takes a new prediction for a target. One of twice the importance gets twice the looks.
    fn expect(&mut self, target: u32, importance: f64, prediction: &Prediction) -> Result<()> {
        Ok(self.0.expect(target, importance, &prediction.0)?)
    }

    /// Stops attending to a target.
    fn forget(&mut self, target: u32) {
        self.0.forget(target);
    }

    /// Where an eye with a view of `fov` degrees should look now, if any target is in mind.
    fn choose<'py>(
        &mut self,
        py: Python<'py>,
        time: f64,
        eye: Xyz,
        gaze: Xyz,
        fov: f64,
    ) -> Result<Option<Record<'py>>> {
        self.0.choose(time, eye, gaze, fov)?.map(|focus| gaze_focus(py, focus)).transpose()
    }
}

pub fn gaze_focus(py: Python<'_>, focus: GazeFocus) -> Result<Record<'_>> {
    record!(
        py,
        GazeFocus {
            target: focus.target,
            at: Xyz(focus.at),
            urgency: focus.urgency,
            purpose: word(focus.purpose),
        }
    )
}
