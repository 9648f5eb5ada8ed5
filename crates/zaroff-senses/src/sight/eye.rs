//! A viewpoint, with its field of view and range.

use glam::{Vec2, Vec3};
use zaroff_core::math::{is_within_reach, unit_circle};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Eye {
    pub at: Vec3,
    /// A unit vector.
    pub gaze: Vec3,
    /// The cosine and sine of half the field of view.
    pub half_fov: Vec2,
    /// Metres, or infinity.
    pub range: f32,
}

impl From<Vec3> for Eye {
    /// Sees all round, without limit.
    #[inline]
    fn from(at: Vec3) -> Self {
        Self { at, gaze: Vec3::Z, half_fov: Vec2::NEG_X, range: f32::INFINITY }
    }
}

impl Eye {
    /// `fov` is the full angle of the cone, in radians.
    #[must_use]
    pub fn with_cone(self, gaze: Vec3, fov: f32) -> Self {
        let all_round = fov >= std::f32::consts::TAU - 1e-5;
        Self {
            gaze,
            half_fov: if all_round { Vec2::NEG_X } else { unit_circle(fov / 2.0) },
            ..self
        }
    }

    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Whether one that was read from a file could have come through the API.
    pub(crate) fn is_sound(&self) -> bool {
        [self.at, self.gaze, self.half_fov.extend(0.0)].into_iter().all(is_within_reach)
            && self.range >= 0.0
    }

    #[inline]
    pub fn sees_all_round(&self) -> bool {
        self.half_fov == Vec2::NEG_X
    }

    /// Metres by which a point is within the cone and the range; negative outside. It changes no
    /// faster than the point moves, so it also settles whole balls.
    #[inline]
    pub fn leeway(&self, point: Vec3) -> f32 {
        let offset = point - self.at;
        let in_range = self.range - offset.length();
        if self.sees_all_round() {
            return in_range;
        }
        let (along, across) = (offset.dot(self.gaze), offset.cross(self.gaze).length());
        in_range.min(along * self.half_fov.y - across * self.half_fov.x)
    }

    #[inline]
    pub fn covers(&self, point: Vec3) -> bool {
        self.leeway(point) >= 0.0
    }
}
