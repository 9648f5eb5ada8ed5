//! A viewpoint.

use zaroff_core::{Mapping, Point, Result, require};
use zaroff_senses::sight;

use crate::checks::single;

/// Where somebody looks from, with a field of view and a range. A plain place will do for an eye that
/// sees all round without limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub(super) at: [f64; 3],
    cone: Option<([f64; 3], f64)>,
    range: f64,
}

impl<P: Point> From<P> for Eye {
    #[inline]
    fn from(at: P) -> Self {
        Self::at(at)
    }
}

impl Eye {
    /// Sees all round, without limit.
    #[inline]
    pub fn at(place: impl Point) -> Self {
        Self { at: place.xyz(), cone: None, range: f64::INFINITY }
    }

    /// Sees only within the cone round `gaze` whose full angle is `fov` degrees, up to 360.
    #[inline]
    #[must_use]
    pub fn with_cone(self, gaze: impl Point, fov: f64) -> Self {
        Self { cone: Some((gaze.xyz(), fov)), ..self }
    }

    /// Sees no further than `metres`.
    #[inline]
    #[must_use]
    pub fn with_range(self, metres: f64) -> Self {
        Self { range: metres, ..self }
    }

    #[inline]
    pub(crate) fn checked(&self, mapping: &Mapping) -> Result<sight::Eye> {
        let mut eye = sight::Eye::from(mapping.place_in("the eye", self.at)?);
        if let Some((gaze, fov)) = self.cone {
            let fov = single("the field of view", fov, 0.001..=360.0)?;
            eye = eye.with_cone(mapping.direction_in("the gaze", gaze)?, fov.to_radians());
        }
        if self.range != f64::INFINITY {
            eye = eye.with_range(require::positive("the range", self.range)? as f32);
        }
        Ok(eye)
    }
}
