//! Whole worlds: making, stepping and saving one.

use std::mem::MaybeUninit;

use zaroff::{DoorId, Event, Snapshot, World};

use crate::ffi::{List, ZaroffStatus, create, guard, items, need, put};
use crate::game_rules::ZaroffGameRules;
use crate::jobs::{ZaroffJobs, jobs_or_serial};
use crate::scene::{ZaroffDoor, ZaroffDoorId, ZaroffScene};
use crate::surface::ZaroffSurface;
use crate::vector::ZaroffVec3;

/// Seekers and hiders on a level, each acting on nothing but what it has seen and heard.
pub struct ZaroffWorld {
    pub inner: World,
    pub events: Vec<Event>,
}

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_free(world: Option<Box<ZaroffWorld>>) {
    drop(world);
}

impl From<World> for ZaroffWorld {
    fn from(inner: World) -> Self {
        Self { inner, events: Vec::new() }
    }
}

/// A world with nobody in it, under the traditional rules. It takes copies of the scene, and of a
/// surface that was baked from that for a human.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_new(
    scene: Option<&ZaroffScene>,
    surface: Option<&ZaroffSurface>,
    seed: u64,
    out_world: Option<&mut MaybeUninit<Option<Box<ZaroffWorld>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_world = need("out_world", out_world)?.write(None);
        let scene = need("scene", scene)?;
        let surface = need("surface", surface)?;
        create(out_world, World::new(scene.0.clone(), surface.0.clone(), seed)?.into())
    })
}

/// Sets the rules, before anyone is added.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_set_rules(
    world: Option<&mut ZaroffWorld>,
    rules: Option<&ZaroffGameRules>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        let rules = need("rules", rules)?;
        Ok(world.inner.set_rules(&rules.0)?)
    })
}

/// Sets where the seeker counts and hiders are safe, before anyone is added.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_set_home(
    world: Option<&mut ZaroffWorld>,
    place: ZaroffVec3,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        Ok(world.inner.set_home(place)?)
    })
}

/// Lets from 0.001 to 1 second pass: everyone senses, then thinks, then acts.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_step(
    world: Option<&mut ZaroffWorld>,
    seconds: f64,
    jobs_or_null: Option<&ZaroffJobs>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        Ok(world.inner.step(seconds, jobs_or_serial(jobs_or_null), &mut world.events)?)
    })
}

/// The seconds of all steps so far.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_time(
    world: Option<&ZaroffWorld>,
    out_seconds: Option<&mut MaybeUninit<f64>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        let out_seconds = need("out_seconds", out_seconds)?;
        put(out_seconds, world.inner.time())
    })
}

/// The number of the round, from 1. It is 0 before the first step, and under rules with no rounds.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_round(
    world: Option<&ZaroffWorld>,
    out_round: Option<&mut MaybeUninit<u32>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        let out_round = need("out_round", out_round)?;
        put(out_round, world.inner.round())
    })
}

/// A copy of its scene as it is now, to ask questions of. It shares the triangles.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_scene(
    world: Option<&ZaroffWorld>,
    out_scene: Option<&mut MaybeUninit<Option<Box<ZaroffScene>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_scene = need("out_scene", out_scene)?.write(None);
        let world = need("world", world)?;
        create(out_scene, ZaroffScene(world.inner.scene().clone()))
    })
}

/// Every door, as the characters have left it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_world_doors(
    world: Option<&ZaroffWorld>,
    out_doors: *mut ZaroffDoor,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_doors = unsafe { List::new("out_doors", out_doors, capacity, out_count) }?;
        out_doors.fill(world.inner.scene().doors())
    })
}

/// Puts a door at `openness`, from 0, shut, to 1, wide open. Characters learn of it by looking.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_set_door(
    world: Option<&mut ZaroffWorld>,
    door: ZaroffDoorId,
    openness: f64,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        Ok(world.inner.set_door(DoorId::from_bits(door), openness)?)
    })
}

/// A hash of its whole state. Two runs of one version that have kept in step give the same one, on
/// any machine.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_hash(
    world: Option<&ZaroffWorld>,
    out_hash: Option<&mut MaybeUninit<u64>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        let out_hash = need("out_hash", out_hash)?;
        put(out_hash, world.inner.hash())
    })
}

/// Its state as bytes, without its level, from which it goes on bit for bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_world_snapshot(
    world: Option<&ZaroffWorld>,
    out_bytes: *mut u8,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_bytes = unsafe { List::new("out_bytes", out_bytes, capacity, out_count) }?;
        out_bytes.fill(world.inner.snapshot().to_bytes())
    })
}

/// Takes the state of a snapshot of the same level, ids included. A refusal changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_world_restore(
    world: Option<&mut ZaroffWorld>,
    bytes: *const u8,
    bytes_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        // SAFETY: the caller promises `bytes_count` items.
        let bytes = unsafe { items("bytes", bytes, bytes_count) }?;
        world.inner.restore(&Snapshot::from_bytes(bytes)?)?;
        world.events.clear();
        Ok(())
    })
}
