//! Making, stepping and saving a crowd.

use std::mem::MaybeUninit;

use zaroff::{Crowd, CrowdOptions, CrowdSnapshot, CrowdStep};

use crate::ffi::{
    List, ZaroffStatus, create, growable, guard, init_sized, items, need, put, read_sized,
};
use crate::jobs::{ZaroffJobs, jobs_or_serial};
use crate::surface::ZaroffSurface;

/// Walkers who find their own ways over one surface and keep out of each other's.
pub struct ZaroffCrowd(pub Crowd);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_free(crowd: Option<Box<ZaroffCrowd>>) {
    drop(crowd);
}

/// What all walkers of a crowd share.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffCrowdOptions {
    /// The size of this struct in the caller's header, as `zaroff_crowd_options_init` sets it.
    pub size: u32,
    /// How many of its nearest neighbours a walker steers round, from 1 to 32: 8 by default.
    pub neighbours: u32,
    /// The most new goals that one step searches for, or 0, the default, for no limit.
    pub searches_per_step: u32,
    /// Whether walkers keep right and give way, as is the default.
    pub manners: bool,
    /// Whether a shut door stops a walker until the surface has it open. False by default.
    pub waiting_at_doors: bool,
    /// The metres by which paths are moved away from edges: 0.3 by default.
    pub margin: f64,
    /// The metres to each side of its path in which a walker may keep a lane: 1 by default.
    pub corridor: f64,
    /// The metres beyond which two bodies take no notice of each other: 3 by default.
    pub range: f64,
    /// The seconds ahead that a collision is avoided: 2 by default.
    pub horizon: f64,
}

growable!(ZaroffCrowdOptions, first ended with horizon);

impl Default for ZaroffCrowdOptions {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            neighbours: 8,
            searches_per_step: 0,
            manners: true,
            waiting_at_doors: false,
            margin: 0.3,
            corridor: 1.0,
            range: 3.0,
            horizon: 2.0,
        }
    }
}

/// Fills in the defaults. Give `sizeof` the struct as `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_crowd_options_init(
    out_crowd_options: *mut ZaroffCrowdOptions,
    size: usize,
) -> ZaroffStatus {
    // SAFETY: the caller promises `size` bytes.
    guard(|| unsafe { init_sized("out_crowd_options", out_crowd_options, size) })
}

impl From<ZaroffCrowdOptions> for CrowdOptions {
    fn from(given: ZaroffCrowdOptions) -> Self {
        let options = Self::default()
            .with_neighbours(given.neighbours as usize)
            .with_manners(given.manners)
            .with_waiting_at_doors(given.waiting_at_doors)
            .with_margin(given.margin)
            .with_corridor(given.corridor)
            .with_range(given.range)
            .with_horizon(given.horizon);
        match given.searches_per_step {
            0 => options,
            count => options.with_searches_per_step(count as usize),
        }
    }
}

/// A crowd with no walkers yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_crowd_new(
    options_or_null: *const ZaroffCrowdOptions,
    out_crowd: Option<&mut MaybeUninit<Option<Box<ZaroffCrowd>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_crowd = need("out_crowd", out_crowd)?.write(None);
        // SAFETY: the caller promises as many bytes as its `size` says.
        let options = unsafe { read_sized("options", options_or_null) }?.unwrap_or_default();
        create(out_crowd, ZaroffCrowd(Crowd::new(&options.into())?))
    })
}

/// Moves every walker on by `seconds`, from 0 to 60.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_step(
    crowd: Option<&mut ZaroffCrowd>,
    surface: Option<&ZaroffSurface>,
    seconds: f64,
    jobs_or_null: Option<&ZaroffJobs>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let surface = need("surface", surface)?;
        Ok(crowd.0.step(&surface.0, seconds, jobs_or_serial(jobs_or_null))?)
    })
}

/// Only chooses each walker's velocity. The caller moves the bodies, and puts the walkers where
/// they went.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_step_without_moving(
    crowd: Option<&mut ZaroffCrowd>,
    surface: Option<&ZaroffSurface>,
    seconds: f64,
    jobs_or_null: Option<&ZaroffJobs>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let surface = need("surface", surface)?;
        let step = CrowdStep::new(&surface.0, seconds).with_jobs(jobs_or_serial(jobs_or_null));
        Ok(crowd.0.step_with(step.without_moving())?)
    })
}

/// A hash of every walker's place, orders and path, which is the same on any machine.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_hash(
    crowd: Option<&ZaroffCrowd>,
    out_hash: Option<&mut MaybeUninit<u64>>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let out_hash = need("out_hash", out_hash)?;
        put(out_hash, crowd.0.hash())
    })
}

/// Its state as bytes, from which it goes on bit for bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_crowd_snapshot(
    crowd: Option<&ZaroffCrowd>,
    surface: Option<&ZaroffSurface>,
    out_bytes: *mut u8,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let surface = need("surface", surface)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_bytes = unsafe { List::new("out_bytes", out_bytes, capacity, out_count) }?;
        out_bytes.fill(crowd.0.snapshot(&[&surface.0])?.to_bytes())
    })
}

/// Takes the state of a snapshot, ids included. A refusal changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_crowd_restore(
    crowd: Option<&mut ZaroffCrowd>,
    bytes: *const u8,
    bytes_count: usize,
    surface: Option<&ZaroffSurface>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        // SAFETY: the caller promises `bytes_count` items.
        let bytes = unsafe { items("bytes", bytes, bytes_count) }?;
        let surface = need("surface", surface)?;
        Ok(crowd.0.restore(&CrowdSnapshot::from_bytes(bytes)?, &[&surface.0])?)
    })
}
