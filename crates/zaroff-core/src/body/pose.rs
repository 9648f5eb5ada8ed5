//! Where a body stands and how it is held.

use glam::{Mat3, Vec3};

use crate::math::is_within_reach;

/// How a body is held.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Posture {
    /// Upright. A human is 1.8 m tall.
    #[default]
    Stand,
    /// Squatting. A human is 1.1 m tall.
    Crouch,
    /// Lying face down. A human is 0.4 m tall.
    Prone,
}

impl Posture {
    /// Every posture, tallest first.
    pub const ALL: &[Self] = &[Self::Stand, Self::Crouch, Self::Prone];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stand => "stand",
            Self::Crouch => "crouch",
            Self::Prone => "prone",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pose {
    pub feet: Vec3,
    /// Only the part that is square to `up` counts.
    pub facing: Vec3,
    /// A unit vector.
    pub up: Vec3,
    pub posture: Posture,
}

impl Pose {
    /// Standing, and not turned.
    pub fn at(feet: Vec3) -> Self {
        Self { feet, facing: Vec3::Z, up: Vec3::Y, posture: Posture::Stand }
    }

    /// Whether one that was read from a file could have come through the API.
    pub fn is_sound(&self) -> bool {
        is_within_reach(self.feet) && is_within_reach(self.facing) && self.up.is_normalized()
    }

    /// Where the body's own x (its left), y (up) and z (front) point.
    #[inline]
    pub fn axes(&self) -> Mat3 {
        let across = self.up.cross(self.facing);
        let left = if across.length_squared() > 1e-10 {
            across.normalize()
        } else {
            self.up.any_orthonormal_vector()
        };
        Mat3::from_cols(left, self.up, left.cross(self.up))
    }
}
