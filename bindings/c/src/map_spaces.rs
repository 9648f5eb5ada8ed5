//! A cognitive map's spaces and exits, to read or to tell of.

use std::mem::MaybeUninit;

use zaroff::{Space, SpaceAccount, SpaceExit, SpaceId};

use crate::ffi::{List, ZaroffStatus, create, guard, need, not_found, put, put_if_found};
use crate::map::ZaroffCognitiveMap;
use crate::scene::ZaroffDoorId;
use crate::vector::ZaroffVec3;

/// All that one character can tell another of a space.
pub struct ZaroffSpaceAccount(SpaceAccount);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_space_account_free(space_account: Option<Box<ZaroffSpaceAccount>>) {
    drop(space_account);
}

/// Names a space of one map, for as long as it does not become part of another.
pub type ZaroffSpaceId = u64;

/// A room, corridor, street or square, as far as it is known.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffSpace {
    /// Square metres of floor.
    pub area: f64,
    /// What to ask for it by.
    pub id: ZaroffSpaceId,
    /// It has been seen into, or heard of, but not entered.
    pub is_residual: bool,
    /// Most of it is known only from somebody else.
    pub is_hearsay: bool,
}

impl From<Space<'_>> for ZaroffSpace {
    fn from(space: Space) -> Self {
        Self {
            area: space.area(),
            id: space.id().to_bits(),
            is_residual: space.is_residual(),
            is_hearsay: space.is_hearsay(),
        }
    }
}

/// A way out of a space.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffSpaceExit {
    /// One end, on the ground.
    pub a: ZaroffVec3,
    /// The other end.
    pub b: ZaroffVec3,
    /// The door in it, if any.
    pub door: ZaroffDoorId,
    /// The space that it leads out of.
    pub from: ZaroffSpaceId,
    /// The space that it leads to, if any of that has been seen.
    pub to: ZaroffSpaceId,
    /// It lies along the unseen, so a further look may change it or do away with it.
    pub doubtful: bool,
}

impl From<SpaceExit> for ZaroffSpaceExit {
    fn from(exit: SpaceExit) -> Self {
        Self {
            a: exit.span[0].into(),
            b: exit.span[1].into(),
            door: exit.door.map_or(0, |door| door.id.to_bits()),
            from: exit.from.to_bits(),
            to: exit.to.map_or(0, SpaceId::to_bits),
            doubtful: exit.doubtful,
        }
    }
}

/// Every space, the residual ones among them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_cognitive_map_spaces(
    map: Option<&ZaroffCognitiveMap>,
    out_spaces: *mut ZaroffSpace,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_spaces = unsafe { List::new("out_spaces", out_spaces, capacity, out_count) }?;
        out_spaces.fill(map.0.spaces())
    })
}

/// The space that a place on the floor is in, if it is known.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_space_at(
    map: Option<&ZaroffCognitiveMap>,
    place: ZaroffVec3,
    out_space: Option<&mut MaybeUninit<ZaroffSpace>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        let out_space = need("out_space", out_space)?;
        let out_found = need("out_found", out_found)?;
        put_if_found(out_space, out_found, map.0.space_at(place)?.map(Into::into))
    })
}

/// The ring round a space, which does not repeat its first place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_cognitive_map_outline(
    map: Option<&ZaroffCognitiveMap>,
    space: ZaroffSpaceId,
    out_points: *mut ZaroffVec3,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_points = unsafe { List::new("out_points", out_points, capacity, out_count) }?;
        let space = map
            .0
            .space(SpaceId::from_bits(space))
            .ok_or_else(|| not_found("the map has no such space"))?;
        out_points.fill(space.rings().into_iter().next().unwrap_or_default())
    })
}

/// Every exit, once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_cognitive_map_exits(
    map: Option<&ZaroffCognitiveMap>,
    out_exits: *mut ZaroffSpaceExit,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_exits = unsafe { List::new("out_exits", out_exits, capacity, out_count) }?;
        out_exits.fill(map.0.exits())
    })
}

/// An account of a space, for another map to hear.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_tell(
    map: Option<&ZaroffCognitiveMap>,
    space: ZaroffSpaceId,
    out_account: Option<&mut MaybeUninit<Option<Box<ZaroffSpaceAccount>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_account = need("out_account", out_account)?.write(None);
        let map = need("map", map)?;
        create(out_account, ZaroffSpaceAccount(map.0.tell(SpaceId::from_bits(space))?))
    })
}

/// Merges an account into this map, and gives this map's own id for the space, if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cognitive_map_hear(
    map: Option<&mut ZaroffCognitiveMap>,
    account: Option<&ZaroffSpaceAccount>,
    out_space: Option<&mut MaybeUninit<ZaroffSpaceId>>,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        let account = need("account", account)?;
        let out_space = need("out_space", out_space)?;
        put(out_space, map.0.hear(&account.0)?.map_or(0, SpaceId::to_bits))
    })
}
