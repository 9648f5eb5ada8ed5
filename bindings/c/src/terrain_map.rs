//! The land over which vehicles are predicted.

use std::mem::MaybeUninit;

use zaroff::{RoadClass, TerrainMap};

use crate::ffi::{ZaroffStatus, choice, create, guard, invalid, items, mirror_in, need};
use crate::frame::ZaroffFrame;
use crate::level::ZaroffLevel;
use crate::vector::ZaroffVec3;

/// What a watcher of vehicles knows of the land: its roads, water, woods, slopes and buildings.
pub struct ZaroffTerrainMap(pub TerrainMap);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_terrain_map_free(terrain_map: Option<Box<ZaroffTerrainMap>>) {
    drop(terrain_map);
}

/// A kind of road.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffRoadClass {
    /// A motorway or trunk road.
    Motorway = 0,
    /// A road between large towns.
    Primary = 1,
    /// A road between towns.
    Secondary = 2,
    /// A road between villages.
    Tertiary = 3,
    /// A residential or unclassified street.
    Street = 4,
    /// A driveway, alley or parking aisle.
    Service = 5,
    /// A farm or forest track.
    Track = 6,
    /// A way for walkers, cyclists or riders.
    Path = 7,
}

mirror_in! {
    ZaroffRoadClass, RoadClass:
    Motorway, Primary, Secondary, Tertiary, Street, Service, Track, Path
}

/// The land of a street map, a height map or the built-in valley.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_terrain_map_of(
    level: Option<&ZaroffLevel>,
    out_map: Option<&mut MaybeUninit<Option<Box<ZaroffTerrainMap>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_map = need("out_map", out_map)?.write(None);
        let level = need("level", level)?;
        create(out_map, ZaroffTerrainMap(TerrainMap::of(&level.0)?))
    })
}

/// Open, level ground with nothing on it yet.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_terrain_map_blank(
    frame: Option<&ZaroffFrame>,
    out_map: Option<&mut MaybeUninit<Option<Box<ZaroffTerrainMap>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_map = need("out_map", out_map)?.write(None);
        let frame = need("frame", frame)?;
        create(out_map, ZaroffTerrainMap(TerrainMap::blank(frame.checked()?)?))
    })
}

/// Adds two-way roads, which join where they share a point. `points` has their middle lines one
/// after another, and `lengths` the number of points in each. Add them before making tracks and
/// predictors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_terrain_map_add_roads(
    map: Option<&mut ZaroffTerrainMap>,
    road_class: MaybeUninit<ZaroffRoadClass>,
    points: *const ZaroffVec3,
    points_count: usize,
    lengths: *const u32,
    lengths_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let map = need("map", map)?;
        let road_class = choice("road_class", road_class)?;
        // SAFETY: the caller promises `points_count` items.
        let points = unsafe { items("points", points, points_count) }?;
        // SAFETY: the caller promises `lengths_count` items.
        let lengths = unsafe { items("lengths", lengths, lengths_count) }?;
        let mut rest = points;
        let lines: Option<Vec<_>> =
            lengths.iter().map(|&length| rest.split_off(..length as usize)).collect();
        let lines = lines.filter(|_| rest.is_empty()).ok_or_else(|| {
            invalid(format!("the lengths do not add up to the {} points", points.len()))
        })?;
        map.0 = map.0.clone().with_roads(road_class, &lines)?;
        Ok(())
    })
}
