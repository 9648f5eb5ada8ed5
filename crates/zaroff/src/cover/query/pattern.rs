//! The places that the grid method tries.

use zaroff_core::{Result, require};
use zaroff_cover::Ring;

const MOST_SENSORS: f64 = 20_000.0;

/// The places that [`CoverMethod::Grid`](super::CoverMethod::Grid) tries: rings round the body, every other one staggered.
///
/// The default is five rings over the first 10 m, with sensors 1.5 m apart on the first and 3 m
/// apart on the last, and refinement. A longer range adds rings beyond them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SensorPattern {
    rings: u32,
    spacings: [f64; 2],
    pub(super) refines: bool,
}

impl Default for SensorPattern {
    fn default() -> Self {
        Self { rings: 5, spacings: [1.5, 3.0], refines: true }
    }
}

impl SensorPattern {
    /// Sets the number of rings, from 1 to 100.
    #[must_use]
    pub fn with_rings(self, rings: u32) -> Self {
        Self { rings, ..self }
    }

    /// Sets the metres between sensors on the first ring and on the last, each from 0.05 to 100. A
    /// pattern has at most 20,000 sensors.
    #[must_use]
    pub fn with_spacing(self, near: f64, far: f64) -> Self {
        Self { spacings: [near, far], ..self }
    }

    /// Says whether a sensor that shows on one side alone is also tried a step aside, a hidden one
    /// a step nearer, and whether a pattern twice as fine is tried when nothing is found. Without
    /// it, the method is the paper's.
    #[must_use]
    pub fn with_refinement(self, refines: bool) -> Self {
        Self { refines, ..self }
    }

    pub(super) fn check(&self, within: f32, rings: &mut Vec<Ring>) -> Result<()> {
        require::within("the number of rings", self.rings.into(), 1.0..=100.0)?;
        let [near, far] = self
            .spacings
            .map(|spacing| require::within("the sensors' spacing", spacing, 0.05..=100.0));
        rings.clear();
        rings.extend(Ring::pattern(self.rings, [near? as f32, far? as f32], within));
        let sensors = rings.iter().map(|ring| f64::from(ring.sensors)).sum();
        require::within("the number of sensors", sensors, 0.0..=MOST_SENSORS).map(drop)
    }
}
