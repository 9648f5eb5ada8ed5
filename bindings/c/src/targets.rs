//! The bodies that the senses see and hear.

use std::mem::MaybeUninit;

use zaroff::{TargetId, TargetMut};

use crate::body::{ZaroffBody, ZaroffPose};
use crate::ffi::{Outcome, ZaroffStatus, guard, items, need, one_each, put};
use crate::senses::ZaroffSenses;
use crate::vector::{ZaroffVec3, pairs};

/// Names a target.
pub type ZaroffTargetId = u64;

impl ZaroffSenses {
    fn target_mut(&mut self, id: ZaroffTargetId) -> Outcome<TargetMut<'_>> {
        Ok(self.0.target_mut(TargetId::from_bits(id))?)
    }

    /// Refuses a stale id where the senses themselves would take it for nobody.
    pub fn target_or_none(&mut self, id: ZaroffTargetId) -> Outcome<Option<TargetId>> {
        (id != 0).then(|| self.target_mut(id).map(|_| TargetId::from_bits(id))).transpose()
    }
}

/// Adds a body to be seen and heard.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_add_target(
    senses: Option<&mut ZaroffSenses>,
    body: Option<&ZaroffBody>,
    pose: Option<&ZaroffPose>,
    out_target: Option<&mut MaybeUninit<ZaroffTargetId>>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let body = need("body", body)?;
        let pose = need("pose", pose)?;
        let out_target = need("out_target", out_target)?;
        put(out_target, senses.0.add_target(&body.0, pose.checked()?)?.to_bits())
    })
}

/// Removes a target. Observers lose sight of it at their next look, and go on remembering it.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_remove_target(
    senses: Option<&mut ZaroffSenses>,
    target: ZaroffTargetId,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        Ok(senses.0.remove_target(TargetId::from_bits(target))?)
    })
}

/// Moves a target. Its speed and footsteps follow from how far it moves.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_pose(
    senses: Option<&mut ZaroffSenses>,
    target: ZaroffTargetId,
    pose: Option<&ZaroffPose>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let pose = need("pose", pose)?;
        senses.target_mut(target)?.set_pose(pose.checked()?)?;
        Ok(())
    })
}

/// Gives each of `targets` that one of `poses`. It stops at the first error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_set_poses(
    senses: Option<&mut ZaroffSenses>,
    targets: *const ZaroffTargetId,
    targets_count: usize,
    poses: *const ZaroffPose,
    poses_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises `targets_count` items.
        let targets = unsafe { items("targets", targets, targets_count) }?;
        // SAFETY: the caller promises `poses_count` items.
        let poses = unsafe { items("poses", poses, poses_count) }?;
        for (&target, pose) in one_each(("targets", targets), ("poses", poses))? {
            senses.target_mut(target)?.set_pose(pose.checked()?)?;
        }
        Ok(())
    })
}

/// Moves the capsules of a target's own copy of its body. `ends` has two offsets from the feet for
/// each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_pose_capsules(
    senses: Option<&mut ZaroffSenses>,
    target: ZaroffTargetId,
    ends: *const ZaroffVec3,
    ends_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises `ends_count` items.
        let ends = unsafe { items("ends", ends, ends_count) }?;
        senses.target_mut(target)?.pose_capsules(pairs(ends)?)?;
        Ok(())
    })
}

/// Sets a number for whatever else can be seen of a target. Observers remember the one that they
/// last saw.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_tag(
    senses: Option<&mut ZaroffSenses>,
    target: ZaroffTargetId,
    tag: u64,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.target_mut(target)?.set_tag(tag);
        Ok(())
    })
}

/// Sets a bit for each group that a target is in: 1, by default.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_groups(
    senses: Option<&mut ZaroffSenses>,
    target: ZaroffTargetId,
    groups: u32,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.target_mut(target)?.set_groups(groups);
        Ok(())
    })
}

/// Sets how a target stands out: 1 by default, and less for camouflage.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_contrast(
    senses: Option<&mut ZaroffSenses>,
    target: ZaroffTargetId,
    contrast: f64,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.target_mut(target)?.set_contrast(contrast)?;
        Ok(())
    })
}

/// Sets the light on a target from the host's own lighting, from 0 to 1. Unless `is_given`, lamps
/// and sun decide.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_light(
    senses: Option<&mut ZaroffSenses>,
    target: ZaroffTargetId,
    is_given: bool,
    light: f64,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.target_mut(target)?.set_light(is_given.then_some(light))?;
        Ok(())
    })
}

/// Sets whether a target hides other targets, which by default it does not.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_blocks_sight(
    senses: Option<&mut ZaroffSenses>,
    target: ZaroffTargetId,
    blocks: bool,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.target_mut(target)?.set_blocks_sight(blocks);
        Ok(())
    })
}

/// Sets whether a target's footsteps sound, as is the default, and the decibels added to them.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_set_footsteps(
    senses: Option<&mut ZaroffSenses>,
    target: ZaroffTargetId,
    audible: bool,
    decibels: f64,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        senses.target_mut(target)?.set_footsteps(audible.then_some(decibels))?;
        Ok(())
    })
}
