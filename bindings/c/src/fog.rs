//! Fog of war: its options, its units and its steps.

use std::mem::MaybeUninit;

use zaroff::{
    Fog, FogEvent, FogEventKind, FogMethod, FogOptions, FogSnapshot, InstanceId, Unit, UnitId,
};

use crate::ffi::{
    List, Outcome, ZaroffStatus, choice, create, growable, guard, init_sized, items, mirror_in,
    mirror_out, need, one_each, put, read_sized,
};
use crate::jobs::{ZaroffJobs, jobs_or_serial};
use crate::scene::{ZaroffInstanceId, ZaroffScene};
use crate::vector::ZaroffVec3;

/// What teams of units see now, and what they have seen. It belongs to the scene that it was made
/// for.
pub struct ZaroffFog {
    pub inner: Fog,
    events: Vec<FogEvent>,
}

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_free(fog: Option<Box<ZaroffFog>>) {
    drop(fog);
}

/// Names a unit in a fog.
pub type ZaroffUnitId = u64;

/// Where visibility is kept.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffFogMethod {
    /// On the surface itself. It does not leak through walls or floors.
    Surface = 0,
    /// In the level's box, cut into voxels. It is much cheaper, but a voxel can hold both faces of
    /// a wall.
    Voxels = 1,
}

mirror_in!(ZaroffFogMethod, FogMethod: Surface, Voxels);

/// The method, its grain, and how long teams remember.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffFogOptions {
    /// The size of this struct in the caller's header, as `zaroff_fog_options_init` sets it.
    pub size: u32,
    /// On the surface, by default.
    pub method: MaybeUninit<ZaroffFogMethod>,
    /// How many voxels lie along x: 16 by default.
    pub voxels_x: u32,
    /// The same along y.
    pub voxels_y: u32,
    /// The same along z.
    pub voxels_z: u32,
    /// The pixels along each side of a unit's viewport, for voxels: 16 by default.
    pub viewport: u32,
    /// The metres along a cell on the surface: 0.5 by default.
    pub cell: f64,
    /// The seconds in which what goes out of sight dims to the grey level, or 0, the default, for
    /// at once.
    pub fade: f64,
    /// The level, up to 1, at which what is explored stays. The default, -1, means 0 with a fade
    /// and 0.5 without.
    pub grey: f64,
}

growable!(ZaroffFogOptions, first ended with grey);

impl Default for ZaroffFogOptions {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            method: MaybeUninit::new(ZaroffFogMethod::Surface),
            voxels_x: 16,
            voxels_y: 16,
            voxels_z: 16,
            viewport: 16,
            cell: 0.5,
            fade: 0.0,
            grey: -1.0,
        }
    }
}

/// Fills in the defaults. Give `sizeof` the struct as `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_options_init(
    out_fog_options: *mut ZaroffFogOptions,
    size: usize,
) -> ZaroffStatus {
    // SAFETY: the caller promises `size` bytes.
    guard(|| unsafe { init_sized("out_fog_options", out_fog_options, size) })
}

impl ZaroffFogOptions {
    pub fn checked(&self) -> Outcome<FogOptions> {
        let mut options = FogOptions::default()
            .with_method(choice("method", self.method)?)
            .with_voxels([self.voxels_x, self.voxels_y, self.voxels_z])
            .with_viewport([self.viewport; 2])
            .with_cell(self.cell);
        if self.fade != 0.0 {
            options = options.with_fade(self.fade);
        }
        if self.grey != -1.0 {
            options = options.with_grey(self.grey);
        }
        Ok(options)
    }
}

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

/// What a team can learn of another team's unit.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffFogEventKind {
    /// It came into sight.
    Appeared = 0,
    /// It went out of sight, or was removed while in sight.
    Vanished = 1,
    /// A building is no longer where the team remembered it.
    Gone = 2,
}

mirror_out!(ZaroffFogEventKind, FogEventKind: Appeared, Vanished, Gone);

/// What a team has just learned of another team's unit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffFogEvent {
    /// What it happened to.
    pub unit: ZaroffUnitId,
    /// What happened.
    pub kind: ZaroffFogEventKind,
    /// Who sees it happen.
    pub team: u8,
}

/// Fog in which nothing has been seen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_new(
    scene: Option<&ZaroffScene>,
    options_or_null: *const ZaroffFogOptions,
    out_fog: Option<&mut MaybeUninit<Option<Box<ZaroffFog>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_fog = need("out_fog", out_fog)?.write(None);
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let options = unsafe { read_sized("options", options_or_null) }?.unwrap_or_default();
        create(
            out_fog,
            ZaroffFog {
                inner: Fog::with_options(&scene.0, &options.checked()?)?,
                events: Vec::new(),
            },
        )
    })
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

/// Lets the team `receiver` see what the team `giver` sees from now on, or stops that.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_share_vision(
    fog: Option<&mut ZaroffFog>,
    giver: u8,
    receiver: u8,
    is_shared: bool,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        Ok(fog.inner.share_vision(giver, receiver, is_shared)?)
    })
}

/// Lets at most this many units of each team look in one step, or with 0, as at first, all of
/// them.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_set_budget(fog: Option<&mut ZaroffFog>, looks: usize) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        fog.inner.set_budget((looks != 0).then_some(looks));
        Ok(())
    })
}

/// Makes the cells between two corners now, as a level loads, and not when units first come near.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_prepare(
    fog: Option<&mut ZaroffFog>,
    scene: Option<&ZaroffScene>,
    low: ZaroffVec3,
    high: ZaroffVec3,
    jobs_or_null: Option<&ZaroffJobs>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        Ok(fog.inner.prepare(&scene.0, [low, high], jobs_or_serial(jobs_or_null))?)
    })
}

/// Lets `seconds` pass, and brings every team's map up to date.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_step(
    fog: Option<&mut ZaroffFog>,
    scene: Option<&ZaroffScene>,
    seconds: f64,
    jobs_or_null: Option<&ZaroffJobs>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        fog.inner.step(&scene.0, seconds, jobs_or_serial(jobs_or_null), &mut fog.events)?;
        Ok(())
    })
}

/// What teams learned in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_events(
    fog: Option<&ZaroffFog>,
    out_events: *mut ZaroffFogEvent,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_events = unsafe { List::new("out_events", out_events, capacity, out_count) }?;
        out_events.fill(fog.events.iter().map(|event| ZaroffFogEvent {
            unit: event.unit.to_bits(),
            kind: event.kind.into(),
            team: event.team,
        }))
    })
}

/// A hash of the units and of all that each team knows.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_fog_hash(
    fog: Option<&ZaroffFog>,
    out_hash: Option<&mut MaybeUninit<u64>>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        let out_hash = need("out_hash", out_hash)?;
        put(out_hash, fog.inner.hash())
    })
}

/// Its state as bytes, from which it goes on bit for bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_snapshot(
    fog: Option<&ZaroffFog>,
    scene: Option<&ZaroffScene>,
    out_bytes: *mut u8,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_bytes = unsafe { List::new("out_bytes", out_bytes, capacity, out_count) }?;
        out_bytes.fill(fog.inner.snapshot(&scene.0)?.to_bytes())
    })
}

/// Takes the state of a snapshot. First put the scene's doors and instances as they were then, and
/// afterwards make any fog vertices anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_fog_restore(
    fog: Option<&mut ZaroffFog>,
    bytes: *const u8,
    bytes_count: usize,
    scene: Option<&ZaroffScene>,
) -> ZaroffStatus {
    guard(|| {
        let fog = need("fog", fog)?;
        // SAFETY: the caller promises `bytes_count` items.
        let bytes = unsafe { items("bytes", bytes, bytes_count) }?;
        let scene = need("scene", scene)?;
        fog.inner.restore(&FogSnapshot::from_bytes(bytes)?, &scene.0)?;
        fog.events.clear();
        Ok(())
    })
}
