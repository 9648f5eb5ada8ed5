//! Reading one team's fog, to decide by or to draw.

use std::mem::MaybeUninit;

use zaroff::{FogState, FogVertices, UnitId};

use crate::ffi::{List, ZaroffStatus, create, guard, items, mirror_out, need, put, room};
use crate::fog::ZaroffFog;
use crate::fog_units::ZaroffUnitId;
use crate::jobs::{ZaroffJobs, jobs_or_serial};
use crate::scene::ZaroffScene;
use crate::vector::{ZaroffVec3, ZaroffVec3f};

/// How well a team knows a place.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffFogState {
    /// Never seen, or faded away.
    Unknown = 0,
    /// Seen before, but not now.
    Explored = 1,
    /// In sight now.
    Visible = 2,
}

mirror_out!(ZaroffFogState, FogState: Unknown, Explored, Visible);

/// The fog at a place.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffFogSample {
    /// How brightly to draw it: 1 in sight, 0 when unknown, and the grey level between.
    pub level: f64,
    /// The seconds since it was seen; infinite if it never was.
    pub age: f64,
    /// Whether it is visible, explored or unknown.
    pub state: ZaroffFogState,
}

/// A building as a team last saw it. It may have changed, moved or been removed since.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffKnownBuilding {
    /// The id that it had.
    pub id: ZaroffUnitId,
    /// Where it stood.
    pub feet: ZaroffVec3,
    /// The way that it faced, or zero.
    pub facing: ZaroffVec3,
    /// Its tag then.
    pub tag: u64,
    /// The seconds since it was seen; 0 while it is in sight.
    pub age: f64,
    /// Whose it was.
    pub team: u8,
}

/// A team's fog at a place on the level's surface, or within a cell of it.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_at(
    fog: Option<&ZaroffFog>,
    scene: Option<&ZaroffScene>,
    team: u8,
    place: ZaroffVec3,
    out_sample: Option<&mut MaybeUninit<ZaroffFogSample>>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        let out_sample = need("out_sample", out_sample)?;
        let sample = fog.inner.team(&scene.0, team)?.at(place)?;
        put(
            out_sample,
            ZaroffFogSample {
                level: sample.level,
                age: sample.age.unwrap_or(f64::INFINITY),
                state: sample.state.into(),
            },
        )
    })
}

/// The level of a team's fog at each of many places, as for a minimap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_levels(
    fog: Option<&ZaroffFog>,
    scene: Option<&ZaroffScene>,
    team: u8,
    places: *const ZaroffVec3,
    places_count: usize,
    out_levels: *mut f32,
    capacity: usize,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises `places_count` items.
        let places = unsafe { items("places", places, places_count) }?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_levels = unsafe { room("out_levels", out_levels, capacity, places.len()) }?;
        let map = fog.inner.team(&scene.0, team)?;
        for (&place, level) in places.iter().zip(out_levels) {
            *level = map.at(place)?.level as f32;
        }
        Ok(())
    })
}

/// Whether a unit is the team's own, an ally's, or stands on ground that the team sees.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_sees(
    fog: Option<&ZaroffFog>,
    scene: Option<&ZaroffScene>,
    team: u8,
    unit: ZaroffUnitId,
    out_sees: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        let out_sees = need("out_sees", out_sees)?;
        put(out_sees, fog.inner.team(&scene.0, team)?.sees(UnitId::from_bits(unit))?)
    })
}

/// The units of other teams that a team sees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_seen_units(
    fog: Option<&ZaroffFog>,
    scene: Option<&ZaroffScene>,
    team: u8,
    out_units: *mut ZaroffUnitId,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_units = unsafe { List::new("out_units", out_units, capacity, out_count) }?;
        out_units.fill(fog.inner.team(&scene.0, team)?.seen_units().map(UnitId::to_bits))
    })
}

/// The buildings of other teams that a team sees or remembers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_buildings(
    fog: Option<&ZaroffFog>,
    scene: Option<&ZaroffScene>,
    team: u8,
    out_buildings: *mut ZaroffKnownBuilding,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_buildings =
            unsafe { List::new("out_buildings", out_buildings, capacity, out_count) }?;
        out_buildings.fill(fog.inner.team(&scene.0, team)?.buildings().map(|known| {
            ZaroffKnownBuilding {
                id: known.id.to_bits(),
                feet: known.feet.into(),
                facing: known.facing.unwrap_or_default().into(),
                tag: known.tag,
                age: known.age.unwrap_or_default(),
                team: known.team,
            }
        }))
    })
}

/// One team's fog as a byte for each vertex of a mesh that stays in place. The mesh should be about
/// as fine as the fog's cells.
pub struct ZaroffFogVertices {
    inner: FogVertices,
    count: usize,
}

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_vertices_free(fog_vertices: Option<Box<ZaroffFogVertices>>) {
    drop(fog_vertices);
}

/// Finds each vertex in the fog, on the side that its normal faces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_vertices_new(
    fog: Option<&mut ZaroffFog>,
    scene: Option<&ZaroffScene>,
    team: u8,
    places: *const ZaroffVec3f,
    places_count: usize,
    normals: *const ZaroffVec3f,
    normals_count: usize,
    jobs_or_null: Option<&ZaroffJobs>,
    out_vertices: Option<&mut MaybeUninit<Option<Box<ZaroffFogVertices>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_vertices = need("out_vertices", out_vertices)?.write(None);
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises `places_count` items.
        let places = unsafe { items("places", places, places_count) }?;
        // SAFETY: the caller promises `normals_count` items.
        let normals = unsafe { items("normals", normals, normals_count) }?;
        let inner = FogVertices::new(
            &mut fog.inner,
            &scene.0,
            team,
            [places, normals],
            jobs_or_serial(jobs_or_null),
        )?;
        create(out_vertices, ZaroffFogVertices { inner, count: places.len() })
    })
}

/// Catches up with the fog that it was made for, and gives a byte for each vertex: 255 in sight and
/// 0 unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_vertices_refresh(
    vertices: Option<&mut ZaroffFogVertices>,
    fog: Option<&ZaroffFog>,
    scene: Option<&ZaroffScene>,
    out_levels: *mut u8,
    capacity: usize,
) -> ZaroffStatus {
    guard(|| {
        let vertices = need("vertices", vertices)?;
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_levels = unsafe { room("out_levels", out_levels, capacity, vertices.count) }?;
        vertices.inner.refresh(&fog.inner, &scene.0)?;
        out_levels.copy_from_slice(vertices.inner.levels());
        Ok(())
    })
}
