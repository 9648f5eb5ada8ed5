//! How good an observer's senses are.

use std::sync::Arc;

use zaroff_core::{Result, require};
use zaroff_senses::notice;

use super::SightModel;
use crate::checks::{invalid, single};

/// A designer's curve: straight lines between points, and level beyond the first and the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub(super) inner: notice::Curve,
}

impl Curve {
    /// At least one `[input, output]`, with rising inputs and no negative output.
    pub fn new(points: &[[f64; 2]]) -> Result<Self> {
        let checked = points.iter().map(|&[input, output]| {
            Ok([
                single("a curve's input", input, -1e9..=1e9)?,
                single("a curve's output", output, 0.0..=1e6)?,
            ])
        });
        let checked = checked.collect::<Result<Vec<_>>>()?;
        if checked.is_empty() || !checked.is_sorted_by(|a, b| a[0] < b[0]) {
            return Err(invalid("a curve needs at least one point, and inputs that rise"));
        }
        Ok(Self { inner: notice::Curve::new(checked) })
    }

    /// Its output for an input.
    pub fn at(&self, input: f64) -> f64 {
        self.inner.at(input as f32).into()
    }
}

/// How good an observer's senses are, and how fast it makes up its mind. A clone shares it.
///
/// What shows of a target is measured in *cycles*: the pairs of lines that the eye could tell apart
/// across it. Light, contrast, motion, the angle from the gaze and haze each scale them. Johnson's
/// criteria turn cycles into chances, and the chances drive awareness.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Perception {
    pub(crate) inner: Arc<notice::Perception>,
}

impl Perception {
    fn with(mut self, change: impl FnOnce(&mut notice::Perception)) -> Self {
        change(Arc::make_mut(&mut self.inner));
        self
    }

    /// Sets the model of each look. The default is [`SightModel::RAYS`].
    pub fn with_model(self, model: SightModel) -> Result<Self> {
        model.checked().map(|model| self.with(|all| all.model = model))
    }

    /// Sets the seconds between looks at everything in view; 0 looks in every step. The default is 0.2.
    pub fn with_interval(self, seconds: f64) -> Result<Self> {
        let seconds = require::not_negative("the interval", seconds)?;
        Ok(self.with(|all| all.interval = if seconds < 1e-6 { 0.0 } else { seconds }))
    }

    /// Sets the rays that one step may spend: by default enough for 64 looks, and at least 1,024. The
    /// most urgent targets go first, and the rest wait. One look is always allowed. A raster counts a
    /// ray for four pixels, an exact look counts 2,000, and each lamp's shadow one.
    #[must_use]
    pub fn with_budget(self, rays: u32) -> Self {
        self.with(|all| all.budget = Some(rays))
    }

    /// Sets the cycles in one degree, straight ahead in full light. The default, 6, identifies a
    /// standing person at about 40 m.
    pub fn with_acuity(self, cycles: f64) -> Result<Self> {
        single("the acuity", cycles, 0.0..=1e6).map(|cycles| self.with(|all| all.acuity = cycles))
    }

    /// Sets the cycles for an even chance to detect, recognise and identify: 1, 4 and 6.4 by default.
    pub fn with_criteria(self, cycles: [f64; 3]) -> Result<Self> {
        rising("the criteria", cycles, 1e6).map(|cycles| self.with(|all| all.criteria = cycles))
    }

    /// Sets the awareness at which a target is detected, recognised and identified: 0.25, 0.6 and 0.9
    /// by default.
    pub fn with_thresholds(self, levels: [f64; 3]) -> Result<Self> {
        rising("the thresholds", levels, 1.0).map(|levels| self.with(|all| all.thresholds = levels))
    }

    /// Replaces the curve from cycles over a criterion to the chance, at most 1, of meeting it.
    pub fn with_chance(self, curve: Curve) -> Result<Self> {
        for &[_, chance] in curve.inner.points() {
            require::within("a chance", chance.into(), 0.0..=1.0)?;
        }
        Ok(self.with(|all| all.chance = curve.inner))
    }

    /// Replaces the curve from light, 0 to 1, to a factor on the cycles.
    #[must_use]
    pub fn with_light(self, curve: Curve) -> Self {
        self.with(|all| all.light = curve.inner)
    }

    /// Replaces the curve from a target's metres a second to a factor on the cycles.
    #[must_use]
    pub fn with_motion(self, curve: Curve) -> Self {
        self.with(|all| all.motion = curve.inner)
    }

    /// Replaces the curve from degrees off the gaze to a factor on the cycles.
    #[must_use]
    pub fn with_periphery(self, curve: Curve) -> Self {
        self.with(|all| all.periphery = curve.inner)
    }

    /// Replaces the curve from cycles to the awareness gained in a second, were the chance certain.
    #[must_use]
    pub fn with_rise(self, curve: Curve) -> Self {
        self.with(|all| all.rise = curve.inner)
    }

    /// Sets the awareness lost in a second, and the seconds out of sight before that begins: 0.15
    /// after 2 by default.
    pub fn with_decay(self, per_second: f64, after: f64) -> Result<Self> {
        let decay = (
            single("the decay", per_second, 0.0..=1e6)?,
            require::not_negative("the delay", after)?,
        );
        Ok(self.with(|all| (all.decay, all.hold) = decay))
    }

    /// Sets the seconds out of sight after which a target of no awareness is forgotten: 300 by
    /// default, and infinite for never.
    pub fn with_memory(self, seconds: f64) -> Result<Self> {
        let seconds = require::within("the memory", seconds, 0.0..=f64::INFINITY)?;
        Ok(self.with(|all| all.memory = seconds))
    }

    /// Adds decibels to all that is heard: above 0 for keen ears.
    pub fn with_hearing(self, decibels: f64) -> Result<Self> {
        single("the hearing", decibels, -200.0..=200.0)
            .map(|gain| self.with(|all| all.hearing = gain))
    }

    /// Sets the most cells of air through which any one sound is followed round corners to this ear,
    /// if that is to be fewer than [`Acoustics`](crate::Acoustics) allows. Footsteps have their own.
    #[must_use]
    pub fn with_sound_budget(self, cells: u32) -> Self {
        self.with(|all| all.sound_cells = cells)
    }

    /// Sets how footsteps are followed round corners: one of each walker's in every `interval` seconds,
    /// through at most so many `cells` of twice the usual size. The others come straight or not at
    /// all. The default is 128 cells and 1 second, and an interval of 0 follows every footstep.
    pub fn with_footstep_budget(self, cells: u32, interval: f64) -> Result<Self> {
        let budget = (cells, require::not_negative("the interval", interval)?);
        Ok(self.with(|all| (all.footstep_cells, all.footstep_interval) = budget))
    }

    /// The chances to detect, recognise and identify `area` square metres at `distance` metres, with
    /// the cycles scaled by `factor`. It suits a [`Sight::area`](crate::Sight::area).
    pub fn chances(&self, area: f64, distance: f64, factor: f64) -> Result<[f64; 3]> {
        let (area, distance) =
            (single("area", area, 0.0..=1e12)?, single("distance", distance, 0.0..=1e12)?);
        let cycles = self.inner.cycles(area, distance) * single("factor", factor, 0.0..=1e6)?;
        Ok(self.inner.chances(cycles).map(f64::from))
    }
}

fn rising(name: &str, values: [f64; 3], most: f64) -> Result<[f32; 3]> {
    let [a, b, c] = values.map(|value| value as f32);
    if 0.0 < a && a < b && b < c && f64::from(c) <= most {
        return Ok([a, b, c]);
    }
    Err(invalid(format!("{name} are {values:?}, but must rise from above 0 to at most {most}")))
}
