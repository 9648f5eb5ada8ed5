//! What each observer has made out.

use std::mem::MaybeUninit;

use zaroff::{Awareness, Notice, ObserverId, Stage, TargetId};

use crate::body::ZaroffPose;
use crate::ffi::{List, ZaroffStatus, guard, mirror_out, need, put_if_found};
use crate::hearing::ZaroffArrival;
use crate::observers::ZaroffObserverId;
use crate::senses::ZaroffSenses;
use crate::targets::ZaroffTargetId;
use crate::vector::ZaroffVec3;

/// How much an observer has made out of a target.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffStage {
    /// At most a glimpse.
    Unaware = 0,
    /// Something is there.
    Detected = 1,
    /// It is a person.
    Recognised = 2,
    /// It is that person.
    Identified = 3,
}

mirror_out!(ZaroffStage, Stage: Unaware, Detected, Recognised, Identified);

/// What became of an observer's awareness of a target.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffNotice {
    /// It came into sight, clearly enough for awareness to rise.
    Sighted = 0,
    /// Awareness rose to a stage.
    Rose = 1,
    /// It went out of sight.
    Lost = 2,
    /// Awareness fell to a stage.
    Fell = 3,
}

mirror_out!(ZaroffNotice, Notice: Sighted, Rose, Lost, Fell);

/// A change in one observer's awareness of one target.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffSenseEvent {
    /// When within the step, by the senses' time.
    pub time: f64,
    /// Whose awareness.
    pub observer: ZaroffObserverId,
    /// Of whom.
    pub target: ZaroffTargetId,
    /// What became of it.
    pub notice: ZaroffNotice,
    /// The stage that it rose or fell to; `Unaware` for the other notices.
    pub stage: ZaroffStage,
}

/// A target as it was at one look.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffSighting {
    /// When, by the senses' time.
    pub time: f64,
    /// Where it was and how it was held.
    pub pose: ZaroffPose,
    /// In the level's units each second.
    pub velocity: ZaroffVec3,
    /// A point of it that was in view.
    pub aim: ZaroffVec3,
    /// The share of it that showed.
    pub fraction: f64,
    /// A bit for each of its parts that showed, from the lowest.
    pub parts: u64,
    /// Its tag then.
    pub tag: u64,
}

/// One observer's awareness of one target.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffAwareness {
    /// Of whom. It may since have been removed, which the observer cannot know.
    pub target: ZaroffTargetId,
    /// From 0 to 1.
    pub level: f64,
    /// What was last seen of it. This does not change while it is out of sight.
    pub last_seen: ZaroffSighting,
    /// The highest threshold that the level has reached and not fallen from.
    pub stage: ZaroffStage,
    /// Whether the latest look found it.
    pub in_sight: bool,
}

impl From<Awareness> for ZaroffAwareness {
    fn from(awareness: Awareness) -> Self {
        let seen = awareness.last_seen;
        let last_seen = ZaroffSighting {
            time: seen.time,
            pose: seen.pose.into(),
            velocity: seen.velocity.into(),
            aim: seen.aim.into(),
            fraction: seen.fraction,
            parts: seen.parts,
            tag: seen.tag,
        };
        Self {
            target: awareness.target.to_bits(),
            level: awareness.level,
            last_seen,
            stage: awareness.stage.into(),
            in_sight: awareness.in_sight,
        }
    }
}

/// A sound that an observer heard.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffHeard {
    /// When, by the senses' time.
    pub time: f64,
    /// How loud, and from where.
    pub arrival: ZaroffArrival,
    /// The sound's tag; 0 for a footstep.
    pub tag: u64,
    /// Whose it was. An ear cannot tell that, so an honest character does not ask.
    pub source: ZaroffTargetId,
    /// Whether it was a target's footstep.
    pub is_footstep: bool,
}

/// What happened in the last step: by observer, then in order of time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_events(
    senses: Option<&ZaroffSenses>,
    out_events: *mut ZaroffSenseEvent,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_events = unsafe { List::new("out_events", out_events, capacity, out_count) }?;
        out_events.fill(senses.0.events().map(|event| ZaroffSenseEvent {
            time: event.time,
            observer: event.observer.to_bits(),
            target: event.target.to_bits(),
            notice: event.notice.into(),
            stage: match event.notice {
                Notice::Rose(stage) | Notice::Fell(stage) => stage.into(),
                _ => ZaroffStage::Unaware,
            },
        }))
    })
}

/// An observer's awareness of a target, unless it has never seen it or has forgotten it.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_awareness(
    senses: Option<&ZaroffSenses>,
    observer: ZaroffObserverId,
    target: ZaroffTargetId,
    out_awareness: Option<&mut MaybeUninit<ZaroffAwareness>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let out_awareness = need("out_awareness", out_awareness)?;
        let out_found = need("out_found", out_found)?;
        let awareness =
            senses.0.awareness(ObserverId::from_bits(observer), TargetId::from_bits(target))?;
        put_if_found(out_awareness, out_found, awareness.map(Into::into))
    })
}

/// An observer's awareness of every target that it remembers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_known(
    senses: Option<&ZaroffSenses>,
    observer: ZaroffObserverId,
    out_known: *mut ZaroffAwareness,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_known = unsafe { List::new("out_known", out_known, capacity, out_count) }?;
        out_known.fill(senses.0.known(ObserverId::from_bits(observer))?)
    })
}

/// What an observer heard in the last step, loudest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_heard(
    senses: Option<&ZaroffSenses>,
    observer: ZaroffObserverId,
    out_heard: *mut ZaroffHeard,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_heard = unsafe { List::new("out_heard", out_heard, capacity, out_count) }?;
        out_heard.fill(senses.0.heard(ObserverId::from_bits(observer))?.map(|heard| ZaroffHeard {
            time: heard.time,
            arrival: heard.arrival.into(),
            tag: heard.tag,
            source: heard.source.map_or(0, TargetId::to_bits),
            is_footstep: heard.is_footstep,
        }))
    })
}
