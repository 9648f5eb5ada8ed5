//! Making, stepping and saving the senses.

use std::mem::MaybeUninit;

use zaroff::{ObserverId, Senses, SensesSnapshot, TargetId};

use crate::ffi::{List, ZaroffStatus, create, guard, items, need, put, read_sized};
use crate::hearing::{ZaroffAcoustics, ZaroffSound};
use crate::jobs::{ZaroffJobs, jobs_or_serial};
use crate::observers::ZaroffObserverId;
use crate::scene::ZaroffScene;
use crate::targets::ZaroffTargetId;

/// Observers that notice targets over time, remember them, and hear. The host owns the characters:
/// it sets where each is, steps, and reads what each has made out.
pub struct ZaroffSenses(pub Senses);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_free(senses: Option<Box<ZaroffSenses>>) {
    drop(senses);
}

/// Senses for one scene, in full light, with nobody in them.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_new(
    scene: Option<&ZaroffScene>,
    out_senses: Option<&mut MaybeUninit<Option<Box<ZaroffSenses>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_senses = need("out_senses", out_senses)?.write(None);
        let scene = need("scene", scene)?;
        create(out_senses, ZaroffSenses(Senses::new(&scene.0)))
    })
}

/// Sets how sound carries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_set_acoustics(
    senses: Option<&mut ZaroffSenses>,
    acoustics: *const ZaroffAcoustics,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let acoustics = need("acoustics", unsafe { read_sized("acoustics", acoustics) }?)?;
        senses.0.set_acoustics(&acoustics.checked()?);
        Ok(())
    })
}

/// Makes a sound, which is heard in the next step.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_emit(
    senses: Option<&mut ZaroffSenses>,
    sound: Option<&ZaroffSound>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let sound = need("sound", sound)?;
        senses.target_or_none(sound.source)?;
        Ok(senses.0.emit(sound.into())?)
    })
}

/// Tells an observer where a target is now, as a radio call would, and raises its awareness to at
/// least `level`.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_alert(
    senses: Option<&mut ZaroffSenses>,
    observer: ZaroffObserverId,
    target: ZaroffTargetId,
    level: f64,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        Ok(senses.0.alert(ObserverId::from_bits(observer), TargetId::from_bits(target), level)?)
    })
}

/// Lets `seconds` pass, with everything where it now is.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_step(
    senses: Option<&mut ZaroffSenses>,
    scene: Option<&ZaroffScene>,
    seconds: f64,
    jobs_or_null: Option<&ZaroffJobs>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let scene = need("scene", scene)?;
        Ok(senses.0.step(&scene.0, seconds, jobs_or_serial(jobs_or_null))?)
    })
}

/// The seconds of all steps so far.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_time(
    senses: Option<&ZaroffSenses>,
    out_seconds: Option<&mut MaybeUninit<f64>>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let out_seconds = need("out_seconds", out_seconds)?;
        put(out_seconds, senses.0.time())
    })
}

/// A hash of every observer, target and awareness, which is the same on any machine.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_senses_hash(
    senses: Option<&ZaroffSenses>,
    out_hash: Option<&mut MaybeUninit<u64>>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        let out_hash = need("out_hash", out_hash)?;
        put(out_hash, senses.0.hash())
    })
}

/// Their state as bytes, from which they go on bit for bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_snapshot(
    senses: Option<&ZaroffSenses>,
    out_bytes: *mut u8,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_bytes = unsafe { List::new("out_bytes", out_bytes, capacity, out_count) }?;
        out_bytes.fill(senses.0.snapshot().to_bytes())
    })
}

/// Takes the state of a snapshot, ids included. A refusal changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_senses_restore(
    senses: Option<&mut ZaroffSenses>,
    bytes: *const u8,
    bytes_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let senses = need("senses", senses)?;
        // SAFETY: the caller promises `bytes_count` items.
        let bytes = unsafe { items("bytes", bytes, bytes_count) }?;
        Ok(senses.0.restore(&SensesSnapshot::from_bytes(bytes)?)?)
    })
}
