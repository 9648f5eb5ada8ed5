//! Predicting vehicles.

use zaroff_core::{Mapping, Point, Result, hash_of, require};
use zaroff_predict::{Forecaster, PredictionMethod, Trail};

use super::{Prediction, TerrainMap, Weights};
use crate::checks::same_frame;

/// What has been seen of one vehicle. It keeps a summary, so it does not grow.
#[derive(Clone, Debug)]
pub struct Track {
    trail: Trail,
    mapping: Mapping,
}

impl Track {
    /// A track on a map, with no fixes yet.
    pub fn new(map: &TerrainMap) -> Self {
        Self { trail: Trail::default(), mapping: map.mapping }
    }

    /// Adds a fix at a time in seconds. Fixes may be noisy and come at any rate. One at the same
    /// time as the last is ignored, and an earlier one is an error.
    pub fn observe(&mut self, time: f64, place: impl Point) -> Result<()> {
        let time = super::next_time(time, self.trail.last().map(|last| last.0))?;
        self.trail.observe(time, self.mapping.place_in("the fix", place)?);
        Ok(())
    }

    /// A hash of what it keeps. To keep its state in memory, clone it.
    pub fn hash(&self) -> u64 {
        hash_of(&self.trail)
    }
}

/// Says where vehicles will be. One serves any number of [`Track`]s, on any number of threads.
///
/// ```
/// use zaroff::{Frame, Predictor, RoadClass, TerrainMap, Track};
///
/// let corner = [[0.0, 0.0, 0.0], [100.0, 0.0, 0.0], [100.0, 0.0, 200.0]];
/// let map = TerrainMap::blank(Frame::default())?.with_roads(RoadClass::Street, &[corner])?;
/// let mut car = Track::new(&map);
/// for second in 0..=10 {
///     car.observe(second.into(), [8.0 * f64::from(second), 0.0, 0.0])?;
/// }
/// let [x, _, z] = Predictor::new(&map).predict(&car)?.unwrap().places[6];
/// assert!((x - 100.0).abs() < 3.0 && z > 15.0, "it has turned the corner");
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Predictor {
    pub(super) forecaster: Forecaster,
    pub(super) mapping: Mapping,
}

impl Predictor {
    /// Predicts by [`PredictionMethod::Best`].
    pub fn new(map: &TerrainMap) -> Self {
        let (country, network) = (map.country.clone(), Weights::shipped().0);
        let (method, tolerance) = (PredictionMethod::Best, Forecaster::TOLERANCE);
        Self {
            forecaster: Forecaster { country, network, method, tolerance },
            mapping: map.mapping,
        }
    }

    /// Sets the method.
    #[must_use]
    pub fn with_method(mut self, method: PredictionMethod) -> Self {
        self.forecaster.method = method;
        self
    }

    /// Sets the weights of [`PredictionMethod::Net`], in place of the shipped ones.
    #[must_use]
    pub fn with_weights(mut self, weights: &Weights) -> Self {
        self.forecaster.network = weights.0.clone();
        self
    }

    /// `best` and `linear` vouch for the seconds whose radius is within this many metres. It is 15
    /// unless set.
    pub fn with_tolerance(mut self, metres: f64) -> Result<Self> {
        self.forecaster.tolerance = require::positive("the tolerance", metres)? as f32;
        Ok(self)
    }

    /// The seven seconds after a track's last fix, if it has one.
    pub fn predict(&self, track: &Track) -> Result<Option<Prediction>> {
        same_frame(("the track", &track.mapping), ("the predictor's map", &self.mapping))?;
        let prediction = self.forecaster.predict(&track.trail);
        Ok(prediction.map(|prediction| Prediction::of(&prediction, self.mapping)))
    }
}
