//! How good an observer's eyes are, and how fast it makes up its mind.

use zaroff_core::body::MAX_RAYS;

use super::curve::Curve;
use crate::sight::{MAX_RESOLUTION, Model};

/// The default budget pays for this many looks by any model, and is never fewer rays than that.
const LOOKS: u32 = 64;
const FEWEST_RAYS: u32 = 1024;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Perception {
    pub model: Model,
    /// Seconds between looks at everything in view; zero for every step.
    pub interval: f64,
    /// Rays in one step, if not the default for the model. One look is always allowed.
    pub budget: Option<u32>,
    /// Cycles that are resolved in one degree, straight ahead in full light.
    pub acuity: f32,
    /// Johnson's criteria: the cycles across a target at which half of observers detect, recognise
    /// and identify it.
    pub criteria: [f32; 3],
    /// From cycles over a criterion to the chance of meeting it.
    pub chance: Curve,
    /// These scale the cycles: by light from 0 to 1, by the target's metres a second, and by degrees
    /// from the gaze.
    pub light: Curve,
    pub motion: Curve,
    pub periphery: Curve,
    /// From cycles to the awareness gained in a second, were the chance certain.
    pub rise: Curve,
    /// Awareness lost in a second.
    pub decay: f32,
    /// The awareness at which a target is detected, recognised and identified.
    pub thresholds: [f32; 3],
    /// Seconds out of sight before awareness decays, and before a target is forgotten.
    pub hold: f64,
    pub memory: f64,
    /// Decibels added to all that is heard.
    pub hearing: f32,
    /// The most cells of air through which one sound is followed, if fewer than the acoustics allow.
    pub sound_cells: u32,
    /// The same for a footstep, of which one from each walker is followed in each interval.
    pub footstep_cells: u32,
    pub footstep_interval: f64,
}

impl Default for Perception {
    fn default() -> Self {
        Self {
            model: Model::RAYS,
            interval: 0.2,
            budget: None,
            acuity: 6.0,
            criteria: [1.0, 4.0, 6.4],
            chance: transfer_function(),
            light: Curve::new([[0.0, 0.0], [0.05, 0.1], [0.3, 0.6], [1.0, 1.0]]),
            motion: Curve::new([[0.0, 1.0], [1.4, 1.5], [5.0, 2.0]]),
            periphery: Curve::new([[15.0, 1.0], [45.0, 0.4], [90.0, 0.15]]),
            rise: Curve::new([[1.0, 0.4], [6.4, 1.0], [50.0, 4.0]]),
            decay: 0.15,
            thresholds: [0.25, 0.6, 0.9],
            hold: 2.0,
            memory: 300.0,
            hearing: 0.0,
            sound_cells: u32::MAX,
            footstep_cells: 128,
            footstep_interval: 1.0,
        }
    }
}

/// The target transfer probability function that goes with Johnson's criteria.
fn transfer_function() -> Curve {
    let point = |step: u8| {
        let ratio = f32::from(step) / 10.0;
        let odds = libm::powf(ratio, 2.7 + 0.7 * ratio);
        [ratio, odds / (1.0 + odds)]
    };
    Curve::new((0..=30).map(point).chain([[4.0, 1.0]]).collect::<Vec<_>>())
}

impl Perception {
    pub(super) fn is_sound(&self) -> bool {
        let curves = [&self.chance, &self.light, &self.motion, &self.periphery, &self.rise];
        let [detected, recognised, identified] = self.thresholds;
        let is_model = match self.model {
            Model::Exact => true,
            Model::Raster(side) => (1..=MAX_RESOLUTION).contains(&side),
            Model::Rays(count) => (1..=MAX_RAYS).contains(&count),
        };
        is_model
            && curves.into_iter().all(Curve::is_sound)
            && [0.0, detected, recognised, identified].is_sorted_by(|a, b| a < b)
            && identified <= 1.0
            && self.decay >= 0.0
    }

    /// The chances to detect, recognise and identify.
    #[inline]
    pub fn chances(&self, cycles: f32) -> [f32; 3] {
        self.criteria.map(|criterion| self.chance.at(cycles / criterion))
    }

    /// The cycles across `area` square metres at `distance`, before any scaling.
    #[inline]
    pub fn cycles(&self, area: f32, distance: f32) -> f32 {
        self.acuity * (area.sqrt() / distance.max(0.1)).to_degrees()
    }

    /// The change in awareness each second on the way to each threshold. A poor chance makes one
    /// negative, so a far target is detected but never identified.
    #[inline]
    pub(super) fn rates(&self, cycles: f32, chances: [f32; 3]) -> [f32; 3] {
        let rise = self.rise.at(cycles);
        chances.map(|chance| chance * rise - (1.0 - chance) * self.decay)
    }

    /// The rays that one step may spend.
    #[inline]
    pub(super) fn rays_a_step(&self) -> u32 {
        self.budget.unwrap_or_else(|| (LOOKS * self.cost()).max(FEWEST_RAYS))
    }

    /// What one look counts as, in rays.
    #[inline]
    pub(super) fn cost(&self) -> u32 {
        match self.model {
            Model::Rays(count) => count as u32,
            Model::Raster(resolution) => (resolution * resolution).div_ceil(4),
            Model::Exact => 2000,
        }
    }
}
