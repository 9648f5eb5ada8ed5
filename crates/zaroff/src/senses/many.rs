//! Many observers and targets, stepped together.

use zaroff_core::{Error, ErrorKind, Jobs, Mapping, Result, require};
use zaroff_senses::notice::{self, Observer, ObserverId, Target, TargetId, Watcher};

use super::{
    Acoustics, Awareness, Body, Curve, Eye, Heard, ObserverMut, Perception, Pose, SenseEvent,
    Sound, TargetMut,
};
use crate::Scene;
use crate::checks::{same_frame, single};

/// Observers that notice targets over time, remember them, and hear.
///
/// The host owns the characters: it sets where each is, steps, and reads what each has made out.
/// While an observer's budget lasts, nothing that it has not perceived changes what it perceives.
///
/// ```
/// use zaroff::{Body, Eye, Frame, Notice, Scene, Senses, Serial, Stage};
///
/// let scene = Scene::empty(Frame::default())?;
/// let mut senses = Senses::new(&scene);
/// let guard = senses.add_observer(Eye::at([0.0, 1.7, 0.0]).with_cone([1.0, 0.0, 0.0], 120.0))?;
/// let thief = senses.add_target(&Body::human(), [12.0, 0.0, 1.0])?;
///
/// senses.step(&scene, 1.0, &Serial)?;
/// assert!(senses.events().any(|event| event.notice == Notice::Rose(Stage::Identified)));
/// assert_eq!(senses.awareness(guard, thief)?.unwrap().last_seen.pose.feet(), [12.0, 0.0, 1.0]);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Senses {
    pub(crate) inner: notice::Senses,
    pub(super) mapping: Mapping,
    usual: Perception,
}

#[cold]
pub(super) fn gone(kind: &str) -> Error {
    Error::new(
        ErrorKind::NotFound,
        format!("the {kind} was removed, or is not one of these senses'"),
    )
}

impl Senses {
    /// Senses for one scene, in full light, with nobody in them.
    pub fn new(scene: &Scene) -> Self {
        Self {
            inner: notice::Senses::default(),
            mapping: scene.mapping,
            usual: Perception::default(),
        }
    }

    /// Adds an observer with the default [`Perception`].
    pub fn add_observer(&mut self, eye: impl Into<Eye>) -> Result<ObserverId> {
        let eye = eye.into().checked(&self.mapping)?;
        Ok(self.inner.add_observer(Observer::new(eye, self.usual.inner.clone())))
    }

    /// Adds a body to be seen and heard.
    pub fn add_target(&mut self, body: &Body, pose: impl Into<Pose>) -> Result<TargetId> {
        Ok(self
            .inner
            .add_target(Target::new(body.inner.clone(), pose.into().checked(&self.mapping)?)))
    }

    /// An observer to move or change.
    #[inline]
    pub fn observer_mut(&mut self, id: ObserverId) -> Result<ObserverMut<'_>> {
        let inner = self.inner.watcher_mut(id).ok_or_else(|| gone("observer"))?;
        Ok(ObserverMut { inner, mapping: &self.mapping })
    }

    /// A target to move or change.
    #[inline]
    pub fn target_mut(&mut self, id: TargetId) -> Result<TargetMut<'_>> {
        let inner = self.inner.targets.get_mut(id.0).ok_or_else(|| gone("target"))?;
        Ok(TargetMut { inner, mapping: &self.mapping })
    }

    /// Removes an observer and all that it knew.
    pub fn remove_observer(&mut self, id: ObserverId) -> Result<()> {
        self.inner.remove_observer(id).map(drop).ok_or_else(|| gone("observer"))
    }

    /// Removes a target. Observers lose sight of it at their next look, and go on remembering it.
    pub fn remove_target(&mut self, id: TargetId) -> Result<()> {
        self.inner.targets.remove(id.0).map(drop).ok_or_else(|| gone("target"))
    }

    /// Sets how sound carries.
    pub fn set_acoustics(&mut self, acoustics: &Acoustics) {
        self.inner.acoustics = acoustics.inner.clone();
    }

    /// Replaces the curve from a target's metres a second to the decibels of its footsteps at 1 m. By
    /// default a walk is 46 and a run 60. A lower posture takes off 8.
    pub fn set_footsteps(&mut self, curve: Curve) {
        self.inner.footsteps = curve.inner;
    }

    /// Makes a sound, which is heard in the next step.
    pub fn emit(&mut self, sound: Sound) -> Result<()> {
        sound.checked(&self.mapping).map(|sound| self.inner.emit(sound))
    }

    /// Tells an observer where a target is now, as a radio call or a blow would, and raises its
    /// awareness to at least `level`. The next step reports the thresholds that this crosses.
    pub fn alert(&mut self, observer: ObserverId, target: TargetId, level: f64) -> Result<()> {
        self.watcher(observer)?;
        self.inner
            .alert(observer, target, single("the level", level, 0.0..=1.0)?)
            .ok_or_else(|| gone("target"))
    }

    /// Lets `seconds` pass, with everything where it now is.
    pub fn step(&mut self, scene: &Scene, seconds: f64, jobs: &dyn Jobs) -> Result<()> {
        same_frame(("the senses", &self.mapping), ("the scene", &scene.mapping))?;
        if require::within("seconds", seconds, 0.0..=1e6)? < 1e-9 {
            self.inner.pause();
        } else {
            self.inner.step(&scene.inner, seconds, jobs);
        }
        Ok(())
    }

    /// The seconds of all steps so far.
    pub fn time(&self) -> f64 {
        self.inner.time()
    }

    fn watcher(&self, id: ObserverId) -> Result<&Watcher> {
        self.inner.watcher(id).ok_or_else(|| gone("observer"))
    }

    /// What happened in the last step: by observer, then in order of time.
    pub fn events(&self) -> impl Iterator<Item = SenseEvent> {
        self.inner.watchers().flat_map(|(observer, watcher)| {
            watcher.events().iter().map(move |&notice::Event { time, target, notice, .. }| {
                SenseEvent { time, observer, target, notice }
            })
        })
    }

    /// An observer's awareness of a target, unless it has never seen it or has forgotten it.
    pub fn awareness(&self, observer: ObserverId, target: TargetId) -> Result<Option<Awareness>> {
        let contact = self.watcher(observer)?.contact(target);
        Ok(contact.map(|contact| Awareness::new(contact, self.time(), &self.mapping)))
    }

    /// Its awareness of every target that it remembers, in the order of their ids.
    pub fn known(&self, observer: ObserverId) -> Result<impl Iterator<Item = Awareness>> {
        let contacts = self.watcher(observer)?.contacts().iter();
        Ok(contacts.map(|contact| Awareness::new(contact, self.time(), &self.mapping)))
    }

    /// What it heard in the last step, loudest first.
    pub fn heard(&self, observer: ObserverId) -> Result<impl Iterator<Item = Heard>> {
        Ok(self.watcher(observer)?.heard().iter().map(|heard| Heard::new(heard, &self.mapping)))
    }

    /// How many pairs of an observer and a target the last step tested.
    pub fn looks(&self) -> usize {
        self.inner.watchers().map(|(_, watcher)| watcher.work().0).sum()
    }

    /// How many pairs are due but still waiting for their observers' budgets.
    pub fn backlog(&self) -> usize {
        self.inner.watchers().map(|(_, watcher)| watcher.work().1).sum()
    }
}
