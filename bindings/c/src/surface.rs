//! Ground to walk on, with its doors and links.

use std::mem::MaybeUninit;

use zaroff::{DoorId, DoorState, Footing, Link, LinkId, Surface};

use crate::ffi::{List, ZaroffStatus, choice, create, guard, mirror_in, need, put, put_if_found};
use crate::level::ZaroffLevel;
use crate::path_options::ZaroffPathOptions;
use crate::scene::{ZaroffDoorId, ZaroffScene};
use crate::vector::ZaroffVec3;

/// The ground on which the feet of one size of body can be: joined polygons, each with its own up.
pub struct ZaroffSurface(pub Surface);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_free(surface: Option<Box<ZaroffSurface>>) {
    drop(surface);
}

/// Names a link of a surface.
pub type ZaroffLinkId = u64;

/// How a door stands to a walker.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffDoorState {
    /// Passed freely.
    Open = 0,
    /// Passed by opening it, which may have a cost.
    Shut = 1,
    /// Not passed.
    Locked = 2,
}

mirror_in!(ZaroffDoorState, DoorState: Open, Shut, Locked);

/// A place for feet.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffFooting {
    /// On the ground.
    pub at: ZaroffVec3,
    /// The unit vector that is up there.
    pub up: ZaroffVec3,
    /// The door whose doorway it is in, if any.
    pub door: ZaroffDoorId,
    /// Its area.
    pub area: u8,
}

impl From<Footing> for ZaroffFooting {
    fn from(footing: Footing) -> Self {
        Self {
            at: footing.at.into(),
            up: footing.up.into(),
            door: footing.door.map_or(0, DoorId::to_bits),
            area: footing.area,
        }
    }
}

/// A way between two places that is not walked: a ladder, a jump or a lift.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffLink {
    /// One end.
    pub from: ZaroffVec3,
    /// The other end.
    pub to: ZaroffVec3,
    /// The metres of walking that it costs on top of its length.
    pub toll: f64,
    /// The door that it passes through, if any.
    pub door: ZaroffDoorId,
    /// Its area, by which it can be priced or forbidden.
    pub area: u8,
    /// Whether it can be taken only from `from`.
    pub one_way: bool,
}

/// Takes every triangle as ground under the level's own up, as a navmesh from an engine is.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_from_navmesh(
    level: Option<&ZaroffLevel>,
    out_surface: Option<&mut MaybeUninit<Option<Box<ZaroffSurface>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_surface = need("out_surface", out_surface)?.write(None);
        let level = need("level", level)?;
        create(out_surface, ZaroffSurface(Surface::from_navmesh(&level.0)?))
    })
}

/// Takes every triangle as ground with its normal as up: an asteroid, a hull or a hive.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_from_mesh(
    level: Option<&ZaroffLevel>,
    out_surface: Option<&mut MaybeUninit<Option<Box<ZaroffSurface>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_surface = need("out_surface", out_surface)?.write(None);
        let level = need("level", level)?;
        create(out_surface, ZaroffSurface(Surface::from_mesh(&level.0)?))
    })
}

/// A copy for a body whose radius is `radius` metres more.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_shrunk(
    surface: Option<&ZaroffSurface>,
    radius: f64,
    out_surface: Option<&mut MaybeUninit<Option<Box<ZaroffSurface>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_surface = need("out_surface", out_surface)?.write(None);
        let surface = need("surface", surface)?;
        create(out_surface, ZaroffSurface(surface.0.shrunk(radius)?))
    })
}

/// Triangles that cover the ground, as three corners each, for drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_surface_triangles(
    surface: Option<&ZaroffSurface>,
    out_corners: *mut ZaroffVec3,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_corners = unsafe { List::new("out_corners", out_corners, capacity, out_count) }?;
        out_corners.fill(surface.0.triangles().flat_map(|(corners, _)| corners))
    })
}

/// The nearest place for feet, if there is one within the snapping distance.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_nearest(
    surface: Option<&ZaroffSurface>,
    point: ZaroffVec3,
    options_or_null: Option<&ZaroffPathOptions>,
    out_footing: Option<&mut MaybeUninit<ZaroffFooting>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        let out_footing = need("out_footing", out_footing)?;
        let out_found = need("out_found", out_found)?;
        put_if_found(
            out_footing,
            out_found,
            surface.query(options_or_null).nearest(point)?.map(Into::into),
        )
    })
}

/// Moves feet over the ground by `offset`, along any borders that they meet. Not found if `from` is
/// off the surface.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_slide(
    surface: Option<&ZaroffSurface>,
    from: ZaroffVec3,
    offset: ZaroffVec3,
    options_or_null: Option<&ZaroffPathOptions>,
    out_footing: Option<&mut MaybeUninit<ZaroffFooting>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        let out_footing = need("out_footing", out_footing)?;
        let out_found = need("out_found", out_found)?;
        let stride = surface.query(options_or_null).slide(from, offset)?;
        put_if_found(out_footing, out_found, stride.map(|stride| stride.footing.into()))
    })
}

/// Opens, shuts or locks a door.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_set_door(
    surface: Option<&mut ZaroffSurface>,
    door: ZaroffDoorId,
    state: MaybeUninit<ZaroffDoorState>,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        let state = choice("state", state)?;
        Ok(surface.0.set_door(DoorId::from_bits(door), state)?)
    })
}

/// Learns which of a scene's doors are at least half open. A locked door stays locked for as long
/// as it is shut.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_follow_doors(
    surface: Option<&mut ZaroffSurface>,
    scene: Option<&ZaroffScene>,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        let scene = need("scene", scene)?;
        surface.0.follow_doors(&scene.0);
        Ok(())
    })
}

/// Adds a link, whose ends must be within the snapping distance of the ground.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_add_link(
    surface: Option<&mut ZaroffSurface>,
    link: Option<&ZaroffLink>,
    out_id: Option<&mut MaybeUninit<ZaroffLinkId>>,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        let link = need("link", link)?;
        let out_id = need("out_id", out_id)?;
        let ends = if link.one_way {
            Link::one_way(link.from, link.to)
        } else {
            Link::between(link.from, link.to)
        };
        let mut whole = ends.with_toll(link.toll).with_area(link.area);
        if link.door != 0 {
            whole = whole.with_door(DoorId::from_bits(link.door));
        }
        put(out_id, surface.0.add_link(&whole)?.to_bits())
    })
}

/// Removes a link.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_remove_link(
    surface: Option<&mut ZaroffSurface>,
    id: ZaroffLinkId,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        Ok(surface.0.remove_link(LinkId::from_bits(id))?)
    })
}
