//! Making, stepping and saving fog of war.

use std::mem::MaybeUninit;

use zaroff::{Fog, FogEvent, FogEventKind, FogMethod, FogOptions, FogSnapshot};

use crate::ffi::{
    List, Outcome, ZaroffStatus, choice, create, growable, guard, init_sized, items, mirror_in,
    mirror_out, need, put, read_sized,
};
use crate::fog_units::ZaroffUnitId;
use crate::jobs::{ZaroffJobs, jobs_or_serial};
use crate::scene::ZaroffScene;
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
