//! The helicopter, and the pilot's head.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use zaroff_core::Mapping;
use zaroff_core::math::{angle_between, rotation, unit_circle};
use zaroff_predict::pilot::{AIRSPEED, Controls, FASTEST_CLIMB, SOUNDINGS};

use crate::{Result, Scene};

/// Radians a second.
const FASTEST_TURN: f32 = 0.3;
const FASTEST_GLANCE: f32 = 3.0;
/// Metres over and under the helicopter within which ground is sensed.
const SOUNDING_REACH: f32 = 5000.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Helicopter {
    pub eye: Vec3,
    pub heading: Vec2,
    pub gaze: Vec3,
}

impl Helicopter {
    pub fn fly(&mut self, controls: &Controls, seconds: f32) {
        let off = libm::atan2f(
            self.heading.perp_dot(controls.heading),
            self.heading.dot(controls.heading),
        );
        let most = FASTEST_TURN * seconds;
        self.heading = self.heading.rotate(unit_circle(off.clamp(-most, most))).normalize();
        let climb = controls.climb.clamp(-FASTEST_CLIMB, FASTEST_CLIMB);
        self.eye += (self.forward() * AIRSPEED + Vec3::Y * climb) * seconds;
        let wanted = (controls.look_at - self.eye).normalize_or(self.gaze);
        let axis = self.gaze.cross(wanted).normalize_or(self.gaze.any_orthonormal_vector());
        let angle = angle_between(self.gaze, wanted).min(FASTEST_GLANCE * seconds);
        self.gaze = (rotation(axis, angle) * self.gaze).normalize();
    }

    pub fn forward(&self) -> Vec3 {
        Vec3::new(self.heading.x, 0.0, self.heading.y)
    }

    /// The top of whatever is under each place ahead.
    pub fn sound(
        &self,
        scene: &Scene,
        mapping: &Mapping,
    ) -> Result<[Option<f32>; SOUNDINGS.len()]> {
        let mut heights = [None; SOUNDINGS.len()];
        for (height, ahead) in heights.iter_mut().zip(SOUNDINGS) {
            let place = self.eye + self.forward() * ahead;
            let [top, bottom] =
                [1.0, -1.0].map(|side| mapping.place_out(place + Vec3::Y * side * SOUNDING_REACH));
            *height = scene
                .first_hit(top, bottom)?
                .map(|hit| mapping.precise_in(hit.point().into()).y as f32);
        }
        Ok(heights)
    }
}
