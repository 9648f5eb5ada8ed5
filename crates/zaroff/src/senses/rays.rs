//! Rays that are cast a few at a time, or by the host.

use zaroff_core::body::{self, Posture};
use zaroff_core::{Channel, Frame, Mapping, Result};
use zaroff_senses::sight::Rays;

use super::look::ray_count;
use super::{Body, Eye, Pose, Sight, mapping_near};
use crate::Scene;
use crate::checks::{invalid, same_frame};

/// The rays model taken apart, so that its rays can be spread over ticks or cast by an engine's own
/// ray caster. It needs no [`Scene`], and keeps the eye and the pose that it was made with.
///
/// ```
/// use zaroff::{Body, Frame, SightRays};
///
/// let (eye, feet) = ([0.0, 1.7, 0.0], [9.0, 0.0, 0.0]);
/// let mut rays = SightRays::new(Frame::default(), eye, &Body::human(), feet, 16)?;
/// for ray in rays.waiting().take(4) {
///     let clear = ray.to[1] > 1.6; // the engine's own answer, now or some ticks later
///     rays.report(ray.index, clear)?;
/// }
/// assert_eq!(rays.sight().parts().collect::<Vec<_>>(), ["head"]);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SightRays {
    inner: Rays,
    mapping: Mapping,
    body: body::Body,
    posture: Posture,
}

/// A segment to test. The target's own collider must not count as blocking it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightRay {
    /// What to report it by.
    pub index: usize,
    /// The eye.
    pub from: [f64; 3],
    /// A point of the body.
    pub to: [f64; 3],
}

impl SightRays {
    /// `count` rays, from 1 to 32. Give [`Scene::frame`] as the frame to use [`Self::cast`].
    pub fn new(
        frame: Frame,
        eye: impl Into<Eye>,
        body: &Body,
        pose: impl Into<Pose>,
        count: u32,
    ) -> Result<Self> {
        let (eye, pose) = (eye.into(), pose.into());
        let mapping = mapping_near(frame, eye.at)?;
        let inner =
            Rays::new(&eye.checked(&mapping)?, &body.figure(&mapping, &pose)?, ray_count(count)?);
        Ok(Self { inner, mapping, body: body.inner.clone(), posture: pose.posture() })
    }

    /// The rays that have no answer yet, the most telling first. One that ends outside the eye's
    /// cone or range needs none.
    pub fn waiting(&self) -> impl Iterator<Item = SightRay> + use<> {
        let (rays, mapping) = (self.inner, self.mapping);
        let from = mapping.place_out(rays.eye());
        rays.waiting().map(move |index| SightRay {
            index,
            from,
            to: mapping.place_out(rays.ends()[index]),
        })
    }

    /// Takes the answer for one ray, in any order. A second answer for it is ignored.
    pub fn report(&mut self, index: usize, clear: bool) -> Result<()> {
        let count = self.inner.ends().len();
        if index >= count {
            return Err(invalid(format!("ray {index} was reported, but there are only {count}")));
        }
        self.inner.report(index, clear);
        Ok(())
    }

    /// Casts at most `budget` of the waiting rays in a scene.
    pub fn cast(&mut self, scene: &Scene, budget: usize) -> Result<()> {
        same_frame(("the rays", &self.mapping), ("the scene", &scene.mapping))?;
        self.inner.cast(&scene.inner, Channel::Sight.into(), budget);
        Ok(())
    }

    /// Whether every ray has its answer.
    pub fn is_done(&self) -> bool {
        self.inner.waiting().next().is_none()
    }

    /// What the answers so far say. "Visible" is final; "hidden" is final once all are in.
    pub fn sight(&self) -> Sight {
        let shape = self.body.shape(self.posture);
        Sight::new(self.inner.seen(shape), shape, &self.mapping)
    }
}
