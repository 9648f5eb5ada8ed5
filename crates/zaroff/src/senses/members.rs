//! Changing an observer or a target.

use zaroff_core::{InstanceId, Mapping, Point, Result, require};
use zaroff_senses::notice::{Target, TargetId, Watcher};

use super::body::pose_capsules;
use super::{Body, Eye, Perception, Pose};
use crate::checks::single;

/// An observer to change, from [`Senses::observer_mut`](crate::Senses::observer_mut).
#[derive(Debug)]
pub struct ObserverMut<'a> {
    pub(super) inner: &'a mut Watcher,
    pub(super) mapping: &'a Mapping,
}

impl ObserverMut<'_> {
    /// Moves and turns its eye, which is also its ear.
    #[inline]
    pub fn set_eye(&mut self, eye: impl Into<Eye>) -> Result<&mut Self> {
        self.inner.observer.eye = eye.into().checked(self.mapping)?;
        Ok(self)
    }

    /// Sets how good its senses are.
    pub fn set_perception(&mut self, perception: &Perception) -> &mut Self {
        self.inner.observer.perception = perception.inner.clone();
        self
    }

    /// Names its own body, which it neither sees nor hears.
    pub fn set_own_body(&mut self, target: Option<TargetId>) -> &mut Self {
        self.inner.observer.own = target;
        self
    }

    /// Sets the [groups](TargetMut::set_groups) that it looks and listens for: all, by default.
    pub fn set_interest(&mut self, groups: u32) -> &mut Self {
        self.inner.observer.interest = groups;
        self
    }

    /// Opens or shuts its eyes.
    pub fn set_looking(&mut self, looking: bool) -> &mut Self {
        self.inner.observer.looking = looking;
        self
    }

    /// Opens or stops its ears.
    pub fn set_listening(&mut self, listening: bool) -> &mut Self {
        self.inner.observer.listening = listening;
        self
    }

    /// Lets it see through these instances, such as the vehicle that it sits in.
    pub fn set_ignored(&mut self, instances: &[InstanceId]) -> &mut Self {
        instances.clone_into(&mut self.inner.observer.ignore);
        self
    }

    /// Sets where in each interval its looks fall, from 0 to 1. By default, observers are spread
    /// evenly by their ids.
    pub fn set_phase(&mut self, phase: f64) -> Result<&mut Self> {
        self.inner.observer.phase = Some(require::within("the phase", phase, 0.0..=1.0)?);
        Ok(self)
    }

    /// Drops its awareness and memory of a target, without an event.
    pub fn forget(&mut self, target: TargetId) -> &mut Self {
        self.inner.forget(target);
        self
    }
}

/// A target to change, from [`Senses::target_mut`](crate::Senses::target_mut).
#[derive(Debug)]
pub struct TargetMut<'a> {
    pub(super) inner: &'a mut Target,
    pub(super) mapping: &'a Mapping,
}

impl TargetMut<'_> {
    /// Moves it. Its speed and footsteps follow from how far it moves from pose to pose, which
    /// may be up to 0.25 s apart; over 100 m a second is a silent teleport.
    #[inline]
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<&mut Self> {
        self.inner.pose = pose.into().checked(self.mapping)?;
        Ok(self)
    }

    /// Gives it another body.
    pub fn set_body(&mut self, body: &Body) -> &mut Self {
        self.inner.body = body.inner.clone();
        self
    }

    /// Moves the capsules of its own copy of its body. See [`Body::pose_capsules`].
    pub fn pose_capsules<P: Point>(&mut self, ends: &[[P; 2]]) -> Result<&mut Self> {
        pose_capsules(&mut self.inner.body, self.mapping, ends)?;
        Ok(self)
    }

    /// Sets a number for whatever else can be seen of it, such as "armed" or "open". Observers
    /// remember the number that they last saw.
    pub fn set_tag(&mut self, tag: u64) -> &mut Self {
        self.inner.tag = tag;
        self
    }

    /// Sets a bit for each group that it is in: 1, by default.
    pub fn set_groups(&mut self, groups: u32) -> &mut Self {
        self.inner.groups = groups;
        self
    }

    /// Sets how it stands out: 1 by default, and less for camouflage.
    pub fn set_contrast(&mut self, contrast: f64) -> Result<&mut Self> {
        self.inner.contrast = single("the contrast", contrast, 0.0..=1000.0)?;
        Ok(self)
    }

    /// Sets the light on it from the host's own lighting, from 0 to 1, in place of lamps and sun.
    pub fn set_light(&mut self, light: Option<f64>) -> Result<&mut Self> {
        self.inner.light = light.map(|light| single("the light", light, 0.0..=1.0)).transpose()?;
        Ok(self)
    }

    /// Sets whether it hides other targets, which by default it does not.
    pub fn set_blocks_sight(&mut self, blocks: bool) -> &mut Self {
        self.inner.blocks_sight = blocks;
        self
    }

    /// Sets the decibels added to its footsteps, 0 by default, or with `None` silences them.
    pub fn set_footsteps(&mut self, decibels: Option<f64>) -> Result<&mut Self> {
        let checked = decibels.map(|decibels| single("the footsteps", decibels, -200.0..=200.0));
        self.inner.footsteps = checked.transpose()?;
        Ok(self)
    }
}
