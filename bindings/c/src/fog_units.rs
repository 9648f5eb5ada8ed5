//! The units that lift the fog.

use std::mem::MaybeUninit;

use zaroff::{InstanceId, Unit, UnitId};

use crate::ffi::{
    ZaroffStatus, growable, guard, init_sized, items, need, one_each, put, read_sized,
};
use crate::fog::ZaroffFog;
use crate::scene::ZaroffInstanceId;
use crate::vector::ZaroffVec3;

/// Names a unit in a fog.
pub type ZaroffUnitId = u64;

/// Something that lifts the fog for its team, and that other teams see or do not.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffUnit {
    /// The size of this struct in the caller's header, as `zaroff_unit_init` sets it.
    pub size: u32,
    /// From 0 to 63.
    pub team: u8,
    /// Whether other teams remember it as they last saw it. False by default.
    pub is_building: bool,
    /// Where it stands.
    pub feet: ZaroffVec3,
    /// The way from its feet to its head, or zero, the default, for the level's up.
    pub up: ZaroffVec3,
    /// The way that it looks, or zero, the default, for all round.
    pub facing: ZaroffVec3,
    /// Metres from its feet to its eye: 1.7 by default.
    pub eye_height: f64,
    /// The metres that it sees: 20 by default. At 0 it is blind.
    pub range: f64,
    /// The full angle that it sees when it has a facing: 90 degrees by default.
    pub fov: f64,
    /// The degrees by which it looks down from its facing: 10 by default.
    pub tilt: f64,
    /// It is also seen when ground this many metres from its feet is: 0 by default.
    pub radius: f64,
    /// Its own shape in the scene, if any, which it sees through.
    pub instance: ZaroffInstanceId,
    /// For a building, the host's own number for how it looks.
    pub tag: u64,
}

growable!(ZaroffUnit, first ended with tag);

impl Default for ZaroffUnit {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            team: 0,
            is_building: false,
            feet: ZaroffVec3::ZERO,
            up: ZaroffVec3::ZERO,
            facing: ZaroffVec3::ZERO,
            eye_height: 1.7,
            range: 20.0,
            fov: 90.0,
            tilt: 10.0,
            radius: 0.0,
            instance: 0,
            tag: 0,
        }
    }
}

/// Fills in the defaults. Give `sizeof` the struct as `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_unit_init(out_unit: *mut ZaroffUnit, size: usize) -> ZaroffStatus {
    // SAFETY: the caller promises `size` bytes.
    guard(|| unsafe { init_sized("out_unit", out_unit, size) })
}

impl From<ZaroffUnit> for Unit {
    fn from(given: ZaroffUnit) -> Self {
        let mut unit = Self::new(given.team, given.feet)
            .with_eye_height(given.eye_height)
            .with_range(given.range)
            .with_fov(given.fov)
            .with_tilt(given.tilt)
            .with_radius(given.radius);
        unit = given.up.unless_zero().map_or(unit, |up| unit.with_up(up));
        unit = given.facing.unless_zero().map_or(unit, |facing| unit.with_facing(facing));
        if given.instance != 0 {
            unit = unit.with_instance(InstanceId::from_bits(given.instance));
        }
        if given.is_building { unit.into_building(given.tag) } else { unit }
    }
}

/// Adds a unit, which looks in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_add(
    fog: Option<&mut ZaroffFog>,
    unit: *const ZaroffUnit,
    out_id: Option<&mut MaybeUninit<ZaroffUnitId>>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let unit = need("unit", unsafe { read_sized("unit", unit) }?)?;
        let out_id = need("out_id", out_id)?;
        put(out_id, fog.inner.add(unit.into())?.to_bits())
    })
}

/// Changes anything about a unit, even its team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_set(
    fog: Option<&mut ZaroffFog>,
    id: ZaroffUnitId,
    unit: *const ZaroffUnit,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let unit = need("unit", unsafe { read_sized("unit", unit) }?)?;
        Ok(fog.inner.set(UnitId::from_bits(id), unit.into())?)
    })
}

/// Moves a unit's feet, and changes nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_place(
    fog: Option<&mut ZaroffFog>,
    id: ZaroffUnitId,
    feet: ZaroffVec3,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        Ok(fog.inner.place(UnitId::from_bits(id), feet)?)
    })
}

/// Moves each of `ids` to that one of `feet`. It stops at the first error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_place_batch(
    fog: Option<&mut ZaroffFog>,
    ids: *const ZaroffUnitId,
    ids_count: usize,
    feet: *const ZaroffVec3,
    feet_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        // SAFETY: the caller promises `ids_count` items.
        let ids = unsafe { items("ids", ids, ids_count) }?;
        // SAFETY: the caller promises `feet_count` items.
        let feet = unsafe { items("feet", feet, feet_count) }?;
        for (&id, &feet) in one_each(("ids", ids), ("feet", feet))? {
            fog.inner.place(UnitId::from_bits(id), feet)?;
        }
        Ok(())
    })
}

/// Removes a unit.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_remove(fog: Option<&mut ZaroffFog>, id: ZaroffUnitId) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        Ok(fog.inner.remove(UnitId::from_bits(id))?)
    })
}
