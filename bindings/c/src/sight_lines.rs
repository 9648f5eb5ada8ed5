//! Segments through a scene, one at a time and in batches.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use zaroff::{DoorId, InstanceId, Query, Tracker};

use crate::blocks::{ZaroffBlocks, blocks_out};
use crate::ffi::{List, ZaroffStatus, create, guard, items, need, put, put_if_found, room};
use crate::query::{ZaroffQuery, channel_and_ignored};
use crate::scene::{ZaroffDoorId, ZaroffInstanceId, ZaroffScene};
use crate::vector::{ZaroffVec3, ZaroffVec3f, pairs};

fn ask<'a>(scene: &'a ZaroffScene, query: Option<&'a ZaroffQuery>) -> Query<'a, 'a> {
    let (channel, ignored) = channel_and_ignored(query);
    scene.0.query(channel).ignoring(ignored)
}

/// What is remembered of a list of segments from tick to tick. It saves time and never changes an
/// answer.
pub struct ZaroffTracker(Tracker);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_tracker_free(tracker: Option<Box<ZaroffTracker>>) {
    drop(tracker);
}

/// A tracker that remembers nothing yet.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_tracker_new(
    out_tracker: Option<&mut MaybeUninit<Option<Box<ZaroffTracker>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_tracker = need("out_tracker", out_tracker)?.write(None);
        create(out_tracker, ZaroffTracker(Tracker::default()))
    })
}

/// Where a segment is blocked, and by what.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ZaroffHit {
    /// The place.
    pub point: ZaroffVec3,
    /// The unit normal of the side that was hit.
    pub normal: ZaroffVec3,
    /// Metres from the segment's start.
    pub distance: f64,
    /// The triangle's number in its level.
    pub triangle: u64,
    /// The instance that was hit, if it was not the level itself.
    pub instance: ZaroffInstanceId,
    /// The door that was hit, if it was one.
    pub door: ZaroffDoorId,
    /// All that the material stops.
    pub blocks: ZaroffBlocks,
}

/// Whether nothing blocks the segment. A surface within 1 mm of either end does not block.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scene_is_clear(
    scene: Option<&ZaroffScene>,
    from: ZaroffVec3,
    to: ZaroffVec3,
    query_or_null: Option<&ZaroffQuery>,
    out_clear: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let scene = need("scene", scene)?;
        let out_clear = need("out_clear", out_clear)?;
        put(out_clear, ask(scene, query_or_null).is_clear(from, to)?)
    })
}

/// What blocks the segment nearest to `from`, if anything does.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scene_first_hit(
    scene: Option<&ZaroffScene>,
    from: ZaroffVec3,
    to: ZaroffVec3,
    query_or_null: Option<&ZaroffQuery>,
    out_hit: Option<&mut MaybeUninit<ZaroffHit>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let scene = need("scene", scene)?;
        let out_hit = need("out_hit", out_hit)?;
        let out_found = need("out_found", out_found)?;
        let hit = ask(scene, query_or_null).first_hit(from, to)?.map(|hit| ZaroffHit {
            point: hit.point().into(),
            normal: hit.normal().into(),
            distance: hit.distance(),
            triangle: hit.triangle(),
            instance: hit.instance().map_or(0, InstanceId::to_bits),
            door: hit.door().map_or(0, DoorId::to_bits),
            blocks: blocks_out(hit.blocks()),
        });
        put_if_found(out_hit, out_found, hit)
    })
}

/// The name of the object that blocks the segment nearest to `from`; empty if none does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_scene_first_hit_object(
    scene: Option<&ZaroffScene>,
    from: ZaroffVec3,
    to: ZaroffVec3,
    query_or_null: Option<&ZaroffQuery>,
    out_text: *mut c_char,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_text = unsafe { List::new("out_text", out_text, capacity, out_count) }?;
        out_text.fill_text(
            ask(scene, query_or_null).first_hit(from, to)?.map_or("", |hit| hit.object()),
        )
    })
}

/// Whether each of many segments is clear. `ends` has two places for each. From about a hundred on,
/// this is twice as fast as asking for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_scene_batch(
    scene: Option<&ZaroffScene>,
    ends: *const ZaroffVec3,
    ends_count: usize,
    query_or_null: Option<&ZaroffQuery>,
    out_clear: *mut bool,
    capacity: usize,
) -> ZaroffStatus {
    guard(|| {
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises `ends_count` items.
        let ends = unsafe { items("ends", ends, ends_count) }?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_clear = unsafe { room("out_clear", out_clear, capacity, ends.len() / 2) }?;
        Ok(ask(scene, query_or_null).batch(pairs(ends)?, out_clear)?)
    })
}

/// The same for ends in single precision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_scene_batch_f32(
    scene: Option<&ZaroffScene>,
    ends: *const ZaroffVec3f,
    ends_count: usize,
    query_or_null: Option<&ZaroffQuery>,
    out_clear: *mut bool,
    capacity: usize,
) -> ZaroffStatus {
    guard(|| {
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises `ends_count` items.
        let ends = unsafe { items("ends", ends, ends_count) }?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_clear = unsafe { room("out_clear", out_clear, capacity, ends.len() / 2) }?;
        Ok(ask(scene, query_or_null).batch(pairs(ends)?, out_clear)?)
    })
}

/// A batch that is asked again each tick, which is faster still where each segment has moved only a
/// little.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_scene_track(
    scene: Option<&ZaroffScene>,
    tracker: Option<&mut ZaroffTracker>,
    ends: *const ZaroffVec3,
    ends_count: usize,
    query_or_null: Option<&ZaroffQuery>,
    out_clear: *mut bool,
    capacity: usize,
) -> ZaroffStatus {
    guard(|| {
        let scene = need("scene", scene)?;
        let tracker = need("tracker", tracker)?;
        // SAFETY: the caller promises `ends_count` items.
        let ends = unsafe { items("ends", ends, ends_count) }?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_clear = unsafe { room("out_clear", out_clear, capacity, ends.len() / 2) }?;
        Ok(ask(scene, query_or_null).track(&mut tracker.0, pairs(ends)?, out_clear)?)
    })
}

/// The same for ends in single precision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_scene_track_f32(
    scene: Option<&ZaroffScene>,
    tracker: Option<&mut ZaroffTracker>,
    ends: *const ZaroffVec3f,
    ends_count: usize,
    query_or_null: Option<&ZaroffQuery>,
    out_clear: *mut bool,
    capacity: usize,
) -> ZaroffStatus {
    guard(|| {
        let scene = need("scene", scene)?;
        let tracker = need("tracker", tracker)?;
        // SAFETY: the caller promises `ends_count` items.
        let ends = unsafe { items("ends", ends, ends_count) }?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_clear = unsafe { room("out_clear", out_clear, capacity, ends.len() / 2) }?;
        Ok(ask(scene, query_or_null).track(&mut tracker.0, pairs(ends)?, out_clear)?)
    })
}

/// Whether the segment from `eye` to each of `ends` is clear. This is several times faster than
/// asking for each where the ends lie within a few metres of each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_scene_bundle(
    scene: Option<&ZaroffScene>,
    eye: ZaroffVec3,
    ends: *const ZaroffVec3,
    ends_count: usize,
    query_or_null: Option<&ZaroffQuery>,
    out_clear: *mut bool,
    capacity: usize,
) -> ZaroffStatus {
    guard(|| {
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises `ends_count` items.
        let ends = unsafe { items("ends", ends, ends_count) }?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_clear = unsafe { room("out_clear", out_clear, capacity, ends.len()) }?;
        Ok(ask(scene, query_or_null).bundle(eye, ends, out_clear)?)
    })
}

/// Whether nothing that blocks walking comes within `radius` metres of the segment from `a` to `b`.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_scene_capsule_fits(
    scene: Option<&ZaroffScene>,
    a: ZaroffVec3,
    b: ZaroffVec3,
    radius: f64,
    out_fits: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let scene = need("scene", scene)?;
        let out_fits = need("out_fits", out_fits)?;
        put(out_fits, scene.0.capsule_fits(a, b, radius)?)
    })
}
