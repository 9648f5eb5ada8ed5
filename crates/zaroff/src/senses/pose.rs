//! Where a body stands, and how it is held.

use glam::Vec3;
use zaroff_core::body::{self, Posture};
use zaroff_core::{Mapping, Point, Result};

/// Where a [`Body`](crate::Body) is and how it is held. A plain place will do for one that stands as modelled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    feet: [f64; 3],
    facing: Option<[f64; 3]>,
    up: Option<[f64; 3]>,
    posture: Posture,
}

impl<P: Point> From<P> for Pose {
    #[inline]
    fn from(feet: P) -> Self {
        Self::at(feet)
    }
}

impl Pose {
    /// Standing with its feet here.
    #[inline]
    pub fn at(feet: impl Point) -> Self {
        Self { feet: feet.xyz(), facing: None, up: None, posture: Posture::Stand }
    }

    /// Turns its front toward a direction, of which only the part square to its up counts.
    #[inline]
    #[must_use]
    pub fn with_facing(self, direction: impl Point) -> Self {
        Self { facing: Some(direction.xyz()), ..self }
    }

    /// Sets its own up, as on a wall or an asteroid.
    #[inline]
    #[must_use]
    pub fn with_up(self, direction: impl Point) -> Self {
        Self { up: Some(direction.xyz()), ..self }
    }

    /// Sets how it is held.
    #[inline]
    #[must_use]
    pub fn with_posture(self, posture: Posture) -> Self {
        Self { posture, ..self }
    }

    /// Where its feet are.
    pub fn feet(&self) -> [f64; 3] {
        self.feet
    }

    /// Where it faces, if it was turned.
    pub fn facing(&self) -> Option<[f64; 3]> {
        self.facing
    }

    /// Its own up, if it has one.
    pub fn up(&self) -> Option<[f64; 3]> {
        self.up
    }

    /// How it is held.
    pub fn posture(&self) -> Posture {
        self.posture
    }

    #[inline]
    pub(crate) fn checked(&self, mapping: &Mapping) -> Result<body::Pose> {
        let direction = |name, given: Option<[f64; 3]>, default| {
            given.map_or(Ok(default), |direction| mapping.direction_in(name, direction))
        };
        Ok(body::Pose {
            feet: mapping.place_in("the feet", self.feet)?,
            facing: direction("the facing", self.facing, front(mapping))?,
            up: direction("the body's up", self.up, Vec3::Y)?,
            posture: self.posture,
        })
    }

    pub(crate) fn of(pose: &body::Pose, mapping: &Mapping) -> Self {
        Self::at(mapping.place_out(pose.feet))
            .with_facing(mapping.direction_out(pose.facing))
            .with_up(mapping.direction_out(pose.up))
            .with_posture(pose.posture)
    }
}

/// Where a body faces until it is turned.
pub(super) fn front(mapping: &Mapping) -> Vec3 {
    if mapping.mirrors() { Vec3::NEG_Z } else { Vec3::Z }
}
