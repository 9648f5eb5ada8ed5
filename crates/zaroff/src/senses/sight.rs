//! How much of a body is seen.

use std::sync::Arc;

use zaroff_core::body::Shape;
use zaroff_core::{DoorId, InstanceId, Mapping};
use zaroff_senses::sight::{self, Scratch, Seen, bits_in};

use crate::Scene;

/// How much of a body an eye sees.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    seen: Seen,
    aim: Option<[f64; 3]>,
    names: Arc<[String]>,
    blockers: Vec<Blocker>,
    polygons: Vec<(u8, Vec<[f64; 3]>)>,
}

/// A triangle or another body that hides some of a body.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Blocker {
    /// The share of the body for which this is the nearest thing to the eye.
    pub share: f64,
    /// Its place in [`Look::among`](crate::Look::among)'s list, if it is a body.
    pub body: Option<usize>,
    /// Its number in its level, if it is a triangle.
    pub triangle: Option<u64>,
    /// The name of its node or object; empty if it has none.
    pub object: String,
    /// The name of its material; empty if it has none.
    pub material: String,
    /// The instance that it is part of.
    pub instance: Option<InstanceId>,
    /// The door that it is part of.
    pub door: Option<DoorId>,
}

impl Sight {
    #[inline]
    pub(super) fn new(seen: Seen, shape: &Shape, mapping: &Mapping) -> Self {
        let aim = seen.aim.map(|aim| mapping.place_out(aim));
        Self { seen, aim, names: shape.parts().clone(), blockers: Vec::new(), polygons: Vec::new() }
    }

    /// `index_of` turns the number of a body in the way into the caller's index for it.
    pub(super) fn explained(
        self,
        scene: &Scene,
        scratch: &Scratch,
        index_of: impl Fn(u32) -> Option<usize>,
    ) -> Self {
        let blockers = scratch.blockers().iter().map(|&(blocker, share)| match blocker {
            sight::Blocker::Body(number) => {
                Blocker { share: share.into(), body: index_of(number), ..Blocker::default() }
            }
            sight::Blocker::Triangle(source) => Blocker {
                share: share.into(),
                body: None,
                triangle: Some(source.triangle.into()),
                object: scene.object_of(source).to_owned(),
                material: scene.inner.material(source).name.clone(),
                instance: scene.inner.instance(source),
                door: scene.door_of(source),
            },
        });
        let polygons = scratch.polygons().map(|(corners, part)| {
            (part, corners.iter().map(|&corner| scene.mapping.place_out(corner)).collect())
        });
        Self { blockers: blockers.collect(), polygons: polygons.collect(), ..self }
    }

    /// Whether any of the body shows.
    #[inline]
    pub fn is_visible(&self) -> bool {
        self.aim.is_some()
    }

    /// From 0 to 1: the seen share of the solid angle that the body would fill unobstructed.
    #[inline]
    pub fn fraction(&self) -> f64 {
        self.seen.fraction.into()
    }

    /// The square metres that show, measured square to the line of sight.
    #[inline]
    pub fn area(&self) -> f64 {
        self.seen.area.into()
    }

    /// A point of the body that is in view, near the middle of what shows.
    #[inline]
    pub fn aim(&self) -> Option<[f64; 3]> {
        self.aim
    }

    /// The names of the parts of which something shows, in the body's order.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        bits_in(self.seen.parts).filter_map(|part| self.names.get(part)).map(String::as_str)
    }

    /// What hides the rest, the largest share first. Empty unless the look was
    /// [explained](crate::Look::explained).
    pub fn blockers(&self) -> &[Blocker] {
        &self.blockers
    }

    /// The convex polygons of the body that show, each after the name of its part. Empty unless the
    /// look was exact and [explained](crate::Look::explained).
    pub fn polygons(&self) -> impl Iterator<Item = (&str, &[[f64; 3]])> {
        self.polygons.iter().map(|(part, corners)| (&*self.names[usize::from(*part)], &corners[..]))
    }
}
