//! A unit, and the part of space that it looks into.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};
use zaroff_core::math::{is_within_reach, rotation, unit_circle};
use zaroff_core::{Aabb, Channel, InstanceId, View};
use zaroff_scene::Filter;

/// The widest field, in radians, that one viewport shows. A wider one takes the six faces of a cube.
const WIDEST_VIEWPORT: f32 = TAU / 3.0 + 1e-4;
/// The cosine of the turn, 4°, that counts as a step.
const LEAST_TURN: f32 = 0.997_564;

/// Lengths are metres and angles radians.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Unit {
    pub team: u8,
    pub feet: Vec3,
    pub up: Vec3,
    /// Without one it looks all round.
    pub facing: Option<Vec3>,
    pub eye_height: f32,
    /// Zero for a unit that sees nothing.
    pub range: f32,
    pub fov: f32,
    pub tilt: f32,
    /// It is seen when ground this far from its feet is.
    pub radius: f32,
    pub is_building: bool,
    /// The host's own, remembered with a building.
    pub tag: u64,
    /// Its own shape in the scene, which it sees through.
    pub instance: Option<InstanceId>,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Gaze {
    pub eye: Vec3,
    pub forward: Vec3,
    up: Vec3,
    pub range: f32,
    fov: f32,
    /// The cosine and sine of half the field.
    pub rim: Vec2,
    pub instance: Option<InstanceId>,
}

impl Unit {
    /// Whether one that was read from a file could have come through the API.
    pub(super) fn is_sound(&self) -> bool {
        self.up.is_normalized()
            && is_within_reach(self.feet)
            && is_within_reach(Vec3::new(self.eye_height, self.radius, self.range))
            && is_within_reach(Vec3::new(self.fov, self.tilt, 0.0))
            && self.facing.is_none_or(Vec3::is_normalized)
    }
}

impl Gaze {
    pub fn is_sound(&self) -> bool {
        [self.eye, self.forward, self.up, Vec3::splat(self.range)].into_iter().all(is_within_reach)
    }

    pub fn of(unit: &Unit) -> Self {
        let Unit { up, range, instance, .. } = *unit;
        let (forward, fov) = match unit.facing {
            Some(facing) if unit.fov < TAU => {
                let left = up.cross(facing).try_normalize();
                (left.map_or(facing, |left| rotation(left, unit.tilt) * facing), unit.fov)
            }
            _ => (up.any_orthonormal_vector(), TAU),
        };
        let (eye, rim) = (unit.feet + up * unit.eye_height, unit_circle(fov / 2.0));
        Self { eye, forward, up, range, fov, rim, instance }
    }

    pub fn filter(&self) -> Filter<'_> {
        Filter::from(Channel::Sight).ignoring(self.instance.as_slice())
    }

    pub fn is_all_round(&self) -> bool {
        self.fov >= TAU
    }

    /// Whether a look taken with this gaze still stands for `now`, if moves under `step` are let pass.
    pub fn stands_for(&self, now: &Self, step: f32) -> bool {
        self == now
            || (self.range, self.fov, self.instance) == (now.range, now.fov, now.instance)
                && self.eye.distance_squared(now.eye) < step * step
                && (self.is_all_round() || self.forward.dot(now.forward) > LEAST_TURN)
    }

    /// Whether an offset from the eye is within the cone.
    #[inline]
    pub fn faces(&self, offset: Vec3) -> bool {
        self.is_all_round() || offset.dot(self.forward) >= self.rim.x * offset.length()
    }

    /// False only if all of a box is out of range or outside the cone.
    #[inline]
    pub fn may_reach(&self, bounds: Aabb) -> bool {
        bounds.distance_squared(self.eye) < self.range * self.range
            && (self.fov > PI || {
                let offset = bounds.centre() - self.eye;
                let aside = offset.cross(self.forward).length();
                aside * self.rim.x - offset.dot(self.forward) * self.rim.y
                    <= bounds.size().length() / 2.0
            })
    }

    /// The cosine of the widest angle from `forward` at which a pixel of [`Self::views`] counts.
    pub fn pixel_limit(&self) -> Option<f32> {
        (self.fov > WIDEST_VIEWPORT && !self.is_all_round()).then_some(self.rim.x)
    }

    /// The viewports of the paper's method.
    pub fn views(&self, size: [u32; 2]) -> impl Iterator<Item = View> {
        let (count, slope) =
            if self.fov > WIDEST_VIEWPORT { (6, 1.0) } else { (1, self.rim.y / self.rim.x) };
        let ahead =
            View::new(self.eye, self.forward, self.up, Vec2::splat(slope), size, self.range);
        let View { right, up, forward, .. } = ahead;
        let faces = [
            [forward, right, up],
            [right, -forward, up],
            [-forward, -right, up],
            [-right, forward, up],
            [-up, right, forward],
            [up, right, -forward],
        ];
        let count = if self.range > 0.0 { count } else { 0 };
        let view = move |[forward, right, up]: [Vec3; 3]| View { forward, right, up, ..ahead };
        faces.into_iter().take(count).map(view)
    }
}
