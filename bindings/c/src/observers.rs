//! The eyes and ears of the senses.

use std::mem::MaybeUninit;

use zaroff::{InstanceId, ObserverId, ObserverMut, Perception, TargetId};

use crate::body::ZaroffEye;
use crate::ffi::{
    Outcome, ZaroffStatus, choice, growable, guard, init_sized, items, need, one_each, put,
    read_sized,
};
use crate::scene::ZaroffInstanceId;
use crate::senses::ZaroffSenses;
use crate::sight::ZaroffSightModel;
use crate::targets::ZaroffTargetId;

/// Names an observer.
pub type ZaroffObserverId = u64;

/// How good an observer's senses are, and how fast it makes up its mind.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffPerception {
    /// The size of this struct in the caller's header, as `zaroff_perception_init` sets it.
    pub size: u32,
    /// The model of each look: rays, by default.
    pub model: MaybeUninit<ZaroffSightModel>,
    /// The model's samples, or 0, the default, for its usual number.
    pub samples: u32,
    /// The rays that one step may spend, or 0, the default, for enough for 64 looks.
    pub budget: u32,
    /// Seconds between looks at everything in view: 0.2 by default, and 0 for every step.
    pub interval: f64,
    /// Cycles in one degree. The default, 6, identifies a standing person at about 40 m.
    pub acuity: f64,
    /// The awareness lost in a second: 0.15 by default.
    pub decay: f64,
    /// Seconds out of sight before that begins: 2 by default.
    pub decay_after: f64,
    /// Seconds out of sight after which a target is forgotten: 300 by default.
    pub memory: f64,
    /// Decibels added to all that is heard: 0 by default.
    pub hearing: f64,
}

growable!(ZaroffPerception, first ended with hearing);

impl Default for ZaroffPerception {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            model: MaybeUninit::new(ZaroffSightModel::Rays),
            samples: 0,
            budget: 0,
            interval: 0.2,
            acuity: 6.0,
            decay: 0.15,
            decay_after: 2.0,
            memory: 300.0,
            hearing: 0.0,
        }
    }
}

/// Fills in the defaults. Give `sizeof` the struct as `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_perception_init(
    out_perception: *mut ZaroffPerception,
    size: usize,
) -> ZaroffStatus {
    // SAFETY: the caller promises `size` bytes.
    guard(|| unsafe { init_sized("out_perception", out_perception, size) })
}

impl ZaroffPerception {
    pub fn checked(&self) -> Outcome<Perception> {
        let perception = Perception::default()
            .with_model(choice("model", self.model)?.with_samples(self.samples))?
            .with_interval(self.interval)?
            .with_acuity(self.acuity)?
            .with_decay(self.decay, self.decay_after)?
            .with_memory(self.memory)?
            .with_hearing(self.hearing)?;
        Ok(if self.budget == 0 { perception } else { perception.with_budget(self.budget) })
    }
}

impl ZaroffSenses {
    fn observer_mut(&mut self, id: ZaroffObserverId) -> Outcome<ObserverMut<'_>> {
        Ok(self.0.observer_mut(ObserverId::from_bits(id))?)
    }
}

/// Adds an observer with the default perception. It hears from where its eye is.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_add_observer(
    senses: Option<&mut ZaroffSenses>,
    eye: Option<&ZaroffEye>,
    out_observer: Option<&mut MaybeUninit<ZaroffObserverId>>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let eye = need("eye", eye)?;
        let out_observer = need("out_observer", out_observer)?;
        put(out_observer, senses.0.add_observer(eye)?.to_bits())
    })
}

/// Removes an observer and all that it knew.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_remove_observer(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        Ok(senses.0.remove_observer(ObserverId::from_bits(observer))?)
    })
}

/// Moves and turns an observer's eye.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_eye(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
    eye: Option<&ZaroffEye>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let eye = need("eye", eye)?;
        senses.observer_mut(observer)?.set_eye(eye)?;
        Ok(())
    })
}

/// Gives each of `observers` that one of `eyes`. It stops at the first error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_set_eyes(
    senses: Option<&mut ZaroffSenses>,
    observers: *const ZaroffObserverId,
    observers_count: usize,
    eyes: *const ZaroffEye,
    eyes_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises `observers_count` items.
        let observers = unsafe { items("observers", observers, observers_count) }?;
        // SAFETY: the caller promises `eyes_count` items.
        let eyes = unsafe { items("eyes", eyes, eyes_count) }?;
        for (&observer, eye) in one_each(("observers", observers), ("eyes", eyes))? {
            senses.observer_mut(observer)?.set_eye(eye)?;
        }
        Ok(())
    })
}

/// Sets how good an observer's senses are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_set_perception(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
    perception: *const ZaroffPerception,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let perception = need("perception", unsafe { read_sized("perception", perception) }?)?;
        senses.observer_mut(observer)?.set_perception(&perception.checked()?);
        Ok(())
    })
}

/// Names an observer's own body, which it neither sees nor hears, or with 0 none.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_own_body(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
    target: ZaroffTargetId,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let target = senses.target_or_none(target)?;
        senses.observer_mut(observer)?.set_own_body(target);
        Ok(())
    })
}

/// Sets a bit for each group that an observer looks and listens for: all, by default.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_interest(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
    groups: u32,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.observer_mut(observer)?.set_interest(groups);
        Ok(())
    })
}

/// Opens or shuts an observer's eyes.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_looking(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
    looking: bool,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.observer_mut(observer)?.set_looking(looking);
        Ok(())
    })
}

/// Opens or stops an observer's ears.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_listening(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
    listening: bool,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.observer_mut(observer)?.set_listening(listening);
        Ok(())
    })
}

/// Lets an observer see through these instances, such as the vehicle that it sits in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_set_ignored(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
    instances: *const ZaroffInstanceId,
    instances_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises `instances_count` items.
        let instances = unsafe { items("instances", instances, instances_count) }?;
        let instances: Vec<_> = instances.iter().copied().map(InstanceId::from_bits).collect();
        senses.observer_mut(observer)?.set_ignored(&instances);
        Ok(())
    })
}

/// Drops an observer's awareness and memory of a target, without an event.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_forget(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
    target: ZaroffTargetId,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.observer_mut(observer)?.forget(TargetId::from_bits(target));
        Ok(())
    })
}
