//! Cognitive maps, for bodies that the host moves.

use std::mem::MaybeUninit;

use zaroff::{CognitiveMap, DoorId, MapMove};

use crate::ffi::{List, ZaroffStatus, create, guard, items, need, put, put_if_found};
use crate::scene::{ZaroffDoorId, ZaroffScene};
use crate::surface::ZaroffSurface;
use crate::vector::ZaroffVec3;

/// One person's own map: the ground that they have seen, divided into spaces that are joined by
/// exits.
pub struct ZaroffCognitiveMap(pub CognitiveMap);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_free(cognitive_map: Option<Box<ZaroffCognitiveMap>>) {
    drop(cognitive_map);
}

/// What a body should do now.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffMapMove {
    /// A place within 3 m to walk straight to, if `has_step`.
    pub step: ZaroffVec3,
    /// The level direction to turn the gaze to.
    pub look: ZaroffVec3,
    /// A door at hand to open, if any.
    pub open: ZaroffDoorId,
    /// Without a step, stand.
    pub has_step: bool,
}

impl From<MapMove> for ZaroffMapMove {
    fn from(next: MapMove) -> Self {
        Self {
            step: next.step.unwrap_or_default().into(),
            look: next.look.into(),
            open: next.open.map_or(0, DoorId::to_bits),
            has_step: next.step.is_some(),
        }
    }
}

/// A map that holds nothing, in the scene's units and axes.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_new(
    scene: Option<&ZaroffScene>,
    out_map: Option<&mut MaybeUninit<Option<Box<ZaroffCognitiveMap>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_map = need("out_map", out_map)?.write(None);
        let scene = need("scene", scene)?;
        create(out_map, ZaroffCognitiveMap(CognitiveMap::new(&scene.0)))
    })
}

/// The map of somebody who has been everywhere on a surface that was baked for a person.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_knowing(
    surface: Option<&ZaroffSurface>,
    out_map: Option<&mut MaybeUninit<Option<Box<ZaroffCognitiveMap>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_map = need("out_map", out_map)?.write(None);
        let surface = need("surface", surface)?;
        create(out_map, ZaroffCognitiveMap(CognitiveMap::knowing(&surface.0)?))
    })
}

/// Takes one level look from the eyes of a person at `feet`. Four a second suit a walk.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_look(
    map: Option<&mut ZaroffCognitiveMap>,
    scene: Option<&ZaroffScene>,
    feet: ZaroffVec3,
    heading: ZaroffVec3,
    time: f64,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        let scene = need("scene", scene)?;
        map.0.look(&scene.0, feet, heading, time)?;
        Ok(())
    })
}

/// Where to step and look, to learn more. Call it at each tick. Not found once nothing doubtful is
/// in reach.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_explore(
    map: Option<&mut ZaroffCognitiveMap>,
    feet: ZaroffVec3,
    time: f64,
    out_next: Option<&mut MaybeUninit<ZaroffMapMove>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        let out_next = need("out_next", out_next)?;
        let out_found = need("out_found", out_found)?;
        put_if_found(out_next, out_found, map.0.explore(feet, time)?.map(Into::into))
    })
}

/// Keeps exploring to what is within `radius` metres of a place.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_explore_within(
    map: Option<&mut ZaroffCognitiveMap>,
    centre: ZaroffVec3,
    radius: f64,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        Ok(map.0.explore_within(centre, radius)?)
    })
}

/// Where to step and look, to come to `goal` by what is known. Not found on arrival, or if no way
/// is known.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_go_to(
    map: Option<&mut ZaroffCognitiveMap>,
    goal: ZaroffVec3,
    feet: ZaroffVec3,
    time: f64,
    out_next: Option<&mut MaybeUninit<ZaroffMapMove>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        let out_next = need("out_next", out_next)?;
        let out_found = need("out_found", out_found)?;
        put_if_found(out_next, out_found, map.0.go_to(goal, feet, time)?.map(Into::into))
    })
}

/// The shortest way that is known between two places for feet; no points if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_cognitive_map_way(
    map: Option<&mut ZaroffCognitiveMap>,
    from: ZaroffVec3,
    to: ZaroffVec3,
    out_points: *mut ZaroffVec3,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_points = unsafe { List::new("out_points", out_points, capacity, out_count) }?;
        out_points.fill(map.0.way(from, to)?.unwrap_or_default())
    })
}

/// A hash of all that it knows and plans.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_hash(
    map: Option<&ZaroffCognitiveMap>,
    out_hash: Option<&mut MaybeUninit<u64>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        let out_hash = need("out_hash", out_hash)?;
        put(out_hash, map.0.hash())
    })
}

/// The map and its plans as bytes, from which it goes on bit for bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_cognitive_map_to_bytes(
    map: Option<&ZaroffCognitiveMap>,
    out_bytes: *mut u8,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_bytes = unsafe { List::new("out_bytes", out_bytes, capacity, out_count) }?;
        out_bytes.fill(map.0.to_bytes())
    })
}

/// Reads a map that was made in the units and axes of this scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_cognitive_map_from_bytes(
    bytes: *const u8,
    bytes_count: usize,
    scene: Option<&ZaroffScene>,
    out_map: Option<&mut MaybeUninit<Option<Box<ZaroffCognitiveMap>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_map = need("out_map", out_map)?.write(None);
        // SAFETY: the caller promises `bytes_count` items.
        let bytes = unsafe { items("bytes", bytes, bytes_count) }?;
        let scene = need("scene", scene)?;
        create(out_map, ZaroffCognitiveMap(CognitiveMap::from_bytes(bytes, &scene.0)?))
    })
}
