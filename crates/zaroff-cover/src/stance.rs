//! The upright prism that stands in for a body.

use arrayvec::ArrayVec;
use glam::{Mat3, Vec3};
use zaroff_core::body::Posture;
use zaroff_core::{Aabb, Channel};
use zaroff_surface::ring;

use crate::convex::{Convex, across, bearing};
use crate::lookout::Lookout;
use crate::question::Watcher;

/// Metres above the feet at which a body begins, so that the floor is no part of it.
pub(crate) const SOLE: f32 = 0.005;
/// Metres of height below which things are stepped over, and so take no room.
pub(crate) const STEP: f32 = 0.42;

/// How a body's outline depends on where it faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turning {
    /// Not at all: it fits in the cylinder within its box.
    Round,
    /// It may lie towards the threat, or across.
    Free,
    /// It keeps to this level unit vector.
    Fixed(Vec3),
}

/// A body in one posture, with its feet at the origin, facing along Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub posture: Posture,
    pub bounds: Aabb,
    pub eye: Vec3,
    pub turning: Turning,
}

/// A hull that has been turned. Its points are offsets from the feet.
#[derive(Clone, Debug)]
pub(crate) struct Stance {
    pub hull: Hull,
    pub facing: Vec3,
    /// The footprint and the height, with the margin that must be hidden too.
    pub outline: ArrayVec<Vec3, 8>,
    pub top: f32,
}

/// Which of the rays to a body arrive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Showing {
    /// One side alone, so a step in this direction may hide it.
    Side(Vec3),
    More,
}

impl Stance {
    pub fn new(hull: Hull, facing: Vec3, margin: f32) -> Self {
        let Aabb { min, max } = hull.bounds.grown(margin);
        let outline = if hull.turning == Turning::Round {
            let (far, near) = (max.x, max.x * (std::f32::consts::SQRT_2 - 1.0));
            let quarters = [Vec3::Z, Vec3::X, -Vec3::Z, -Vec3::X].into_iter();
            quarters.flat_map(|out| [-near, near].map(|by| out * far + across(out) * by)).collect()
        } else {
            let corners = [(min.x, min.z), (min.x, max.z), (max.x, max.z), (max.x, min.z)];
            corners.into_iter().map(|(x, z)| across(facing) * x + facing * z).collect()
        };
        Self { hull, facing, outline, top: max.y }
    }

    /// Every way to try holding a body, in the order of its hulls.
    pub fn all(hulls: &[Hull], towards: Vec3, margin: f32) -> impl Iterator<Item = Self> {
        hulls.iter().flat_map(move |&hull| {
            let facings = match hull.turning {
                Turning::Round => [Some(towards), None],
                Turning::Free => [Some(towards), Some(across(towards))],
                Turning::Fixed(facing) => [Some(facing), None],
            };
            facings.into_iter().flatten().map(move |facing| Self::new(hull, facing, margin))
        })
    }

    fn turned(&self, point: Vec3) -> Vec3 {
        across(self.facing) * point.x + Vec3::Y * point.y + self.facing * point.z
    }

    pub fn eye(&self) -> Vec3 {
        self.turned(self.hull.eye)
    }

    /// The top of the head, where the most telling ray goes.
    pub fn crown(&self) -> Vec3 {
        Vec3::Y * self.hull.bounds.max.y
    }

    /// Metres from the feet to the farthest corner of the outline.
    pub fn reach(&self) -> f32 {
        self.outline.iter().map(|corner| corner.length()).fold(0.0, f32::max)
    }

    /// Metres from the feet to the nearest side of the box.
    pub fn girth(&self) -> f32 {
        let Aabb { min, max } = self.hull.bounds;
        max.x.min(max.z).min(-min.x).min(-min.z).max(0.0)
    }

    /// The height above which the body needs room.
    pub fn clearance(&self) -> f32 {
        STEP.min(self.hull.bounds.max.y / 2.0)
    }

    /// The corner of the outline that lies farthest in a direction.
    pub fn extreme(&self, direction: Vec3) -> Vec3 {
        let farther = |a: Vec3, &b: &Vec3| if b.dot(direction) > a.dot(direction) { b } else { a };
        self.outline.iter().fold(self.outline[0], farther)
    }

    /// The faces that an eye at the origin could see; none if it is inside.
    pub fn faces_to_origin(&self, feet: Vec3) -> impl Iterator<Item = Convex> {
        prism(&self.outline, feet, [SOLE, self.top])
            .filter(|face| face.spread().dot(face.0[0]) < 0.0)
    }

    /// The first threat that rays show the body to, and what it sees.
    pub fn first_showing(
        &self,
        lookout: &Lookout,
        watchers: &[Watcher],
        feet: Vec3,
    ) -> Option<(u32, Showing)> {
        let seen = |watcher: &Watcher| {
            Some((watcher.threat, self.showing(lookout, watcher.eye, watcher.channel, feet)?))
        };
        watchers.iter().find_map(seen)
    }

    /// Casts rays to the edges of the body's silhouette.
    fn showing(
        &self,
        lookout: &Lookout,
        eye: Vec3,
        channel: Channel,
        feet: Vec3,
    ) -> Option<Showing> {
        const LEFT: u64 = 0b111;
        const RIGHT: u64 = LEFT << 3;
        let ahead = bearing(eye, feet);
        let [left, right, near, far] =
            [across(ahead), -across(ahead), -ahead, ahead].map(|way| feet + self.extreme(way));
        let [low, middle, top] = [10.0 * SOLE, self.top / 2.0, self.top].map(|y| Vec3::Y * y);
        let (left, right) =
            ([low, middle, top].map(|y| left + y), [low, middle, top].map(|y| right + y));
        let ends = [left[0], left[1], left[2], right[0], right[1], right[2], near + top, far + top];
        Some(match lookout.bundle(eye, &ends, channel) {
            0 => return None,
            seen if seen & RIGHT == 0 && seen & LEFT != 0 => Showing::Side(-across(ahead)),
            seen if seen & LEFT == 0 && seen & RIGHT != 0 => Showing::Side(across(ahead)),
            _ => Showing::More,
        })
    }

    /// The share of rays over the body's silhouette that arrive.
    pub fn share_seen(&self, lookout: &Lookout, eye: Vec3, channel: Channel, feet: Vec3) -> f32 {
        let side = across(bearing(eye, feet));
        let (left, right) = (feet + self.extreme(side), feet + self.extreme(-side));
        let ends: [Vec3; 16] = std::array::from_fn(|index| {
            let [column, row] = [index % 4, index / 4].map(|number| number as f32 / 3.0);
            left.lerp(right, column) + Vec3::Y * self.top * (0.05 + 0.95 * row)
        });
        lookout.bundle(eye, &ends, channel).count_ones() as f32 / ends.len() as f32
    }

    /// Whether the body has room and, if it lies, ground under both its ends.
    pub fn fits(&self, lookout: &Lookout, feet: Vec3) -> bool {
        let Aabb { min, max } = self.hull.bounds;
        let low = self.clearance();
        if self.hull.turning == Turning::Round {
            let radius = max.x.min((max.y - low) / 2.0);
            let [a, b] = [low + radius, max.y - radius].map(|y| feet + Vec3::Y * y);
            return lookout.capsule_fits(a, b, radius);
        }
        let solid = Aabb::new(min.with_y(low), max);
        let half = (solid.size() / 2.0).max(Vec3::splat(1e-3));
        let axes =
            Mat3::from_cols(across(self.facing) * half.x, Vec3::Y * half.y, self.facing * half.z);
        let rests = |z: f32| lookout.footing(feet + self.facing * z, low, STEP).is_some();
        lookout.box_fits(feet + self.turned(solid.centre()), axes)
            && (self.hull.turning != Turning::Free || rests(0.8 * min.z) && rests(0.8 * max.z))
    }
}

/// The faces of a prism between two heights over an outline, which runs anticlockwise from above.
/// Each is anticlockwise from outside, and the bottom comes last.
pub(crate) fn prism(outline: &[Vec3], at: Vec3, heights: [f32; 2]) -> impl Iterator<Item = Convex> {
    let [low, high] = heights.map(|y| at + Vec3::Y * y);
    let side = move |(a, b)| [a + low, b + low, b + high, a + high].into_iter().collect();
    let top = outline.iter().map(|&corner| corner + high).collect();
    let bottom = outline.iter().rev().map(|&corner| corner + low).collect();
    ring(outline).map(side).chain([top, bottom])
}
