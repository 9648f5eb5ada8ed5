//! Many walkers at once.

use std::mem::MaybeUninit;

use zaroff::{Crowd, CrowdOptions, CrowdSnapshot, CrowdStep, WalkerId, WalkerState, WalkerStatus};

use crate::ffi::{
    List, ZaroffStatus, create, growable, guard, init_sized, items, mirror_out, need, put,
    read_sized,
};
use crate::jobs::{ZaroffJobs, jobs_or_serial};
use crate::paths::ZaroffPathOptions;
use crate::scene::ZaroffDoorId;
use crate::surface::{ZaroffLinkId, ZaroffSurface};
use crate::vector::ZaroffVec3;

/// Walkers who find their own ways over one surface and keep out of each other's.
pub struct ZaroffCrowd(Crowd);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_free(crowd: Option<Box<ZaroffCrowd>>) {
    drop(crowd);
}

/// Names a walker in a crowd.
pub type ZaroffWalkerId = u64;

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

/// What a walker is doing.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffWalkerStatus {
    /// It has no goal, and makes way for others.
    Idle = 0,
    /// It has a goal, and no path yet.
    Planning = 1,
    /// It is on its way.
    Walking = 2,
    /// It keeps to a velocity.
    Driven = 3,
    /// A door has stopped it.
    AtDoor = 4,
    /// It is crossing a link.
    OnLink = 5,
    /// It has reached its goal, or is as near as others allow.
    Arrived = 6,
    /// Nothing leads to its goal.
    NoWay = 7,
    /// The ground under it has gone.
    NoGround = 8,
}

mirror_out! {
    ZaroffWalkerStatus, WalkerStatus:
    Idle, Planning, Walking, Driven, AtDoor, OnLink, Arrived, NoWay, NoGround
}

/// Where a walker is and what it is doing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffWalkerState {
    /// Its name in the crowd.
    pub id: ZaroffWalkerId,
    /// Where its feet are.
    pub at: ZaroffVec3,
    /// The unit vector that is up for it.
    pub up: ZaroffVec3,
    /// The velocity that it chose in the last step, in the level's units a second.
    pub velocity: ZaroffVec3,
    /// Metres of its path still to go; 0 if it is on none.
    pub remaining: f64,
    /// Seconds since it last got further along its path.
    pub held_up: f64,
    /// The link that it is crossing, if any.
    pub link: ZaroffLinkId,
    /// What it is doing.
    pub status: ZaroffWalkerStatus,
}

impl From<WalkerState<'_>> for ZaroffWalkerState {
    fn from(walker: WalkerState) -> Self {
        let status = walker.status();
        Self {
            id: walker.id().to_bits(),
            at: walker.at().into(),
            up: walker.up().into(),
            velocity: walker.velocity().into(),
            remaining: walker.remaining().unwrap_or_default(),
            held_up: walker.held_up(),
            link: if let WalkerStatus::OnLink(link) = status { link.to_bits() } else { 0 },
            status: status.into(),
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

/// Adds an idle walker with its feet at the nearest ground. Its speed is 1.4 metres a second.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_add(
    crowd: Option<&mut ZaroffCrowd>,
    surface: Option<&ZaroffSurface>,
    at: ZaroffVec3,
    options_or_null: Option<&ZaroffPathOptions>,
    out_walker: Option<&mut MaybeUninit<ZaroffWalkerId>>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let surface = need("surface", surface)?;
        let out_walker = need("out_walker", out_walker)?;
        put(out_walker, crowd.0.add(surface.query(options_or_null), at)?.to_bits())
    })
}

/// Takes a walker out of the crowd.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_remove(
    crowd: Option<&mut ZaroffCrowd>,
    walker: ZaroffWalkerId,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        Ok(crowd.0.remove(WalkerId::from_bits(walker))?)
    })
}

/// Sets a walker's top speed in metres a second. At 0 it stands firm, which suits a player's body.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_set_speed(
    crowd: Option<&mut ZaroffCrowd>,
    walker: ZaroffWalkerId,
    speed: f64,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        Ok(crowd.0.set_speed(WalkerId::from_bits(walker), speed)?)
    })
}

/// Sets the metres that a walker's body takes up among the others.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_set_radius(
    crowd: Option<&mut ZaroffCrowd>,
    walker: ZaroffWalkerId,
    radius: f64,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        Ok(crowd.0.set_radius(WalkerId::from_bits(walker), radius)?)
    })
}

/// Sets the metres from its goal at which a walker has arrived: 0.05 by default.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_set_arrival(
    crowd: Option<&mut ZaroffCrowd>,
    walker: ZaroffWalkerId,
    distance: f64,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        Ok(crowd.0.set_arrival(WalkerId::from_bits(walker), distance)?)
    })
}

/// Gives a walker costs and beliefs. It keeps its path unless they bar it.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_set_path_options(
    crowd: Option<&mut ZaroffCrowd>,
    surface: Option<&ZaroffSurface>,
    walker: ZaroffWalkerId,
    options: Option<&ZaroffPathOptions>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let surface = need("surface", surface)?;
        let options = need("options", options)?;
        Ok(crowd.0.set_path_options(surface.query(Some(options)), WalkerId::from_bits(walker))?)
    })
}

/// Sends a walker to the ground nearest to `goal`. It finds its path in the next step.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_go_to(
    crowd: Option<&mut ZaroffCrowd>,
    surface: Option<&ZaroffSurface>,
    walker: ZaroffWalkerId,
    goal: ZaroffVec3,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let surface = need("surface", surface)?;
        Ok(crowd.0.go_to(&surface.0, WalkerId::from_bits(walker), goal)?)
    })
}

/// Sends many walkers to one goal, round which they settle. One search serves them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_crowd_go_together(
    crowd: Option<&mut ZaroffCrowd>,
    surface: Option<&ZaroffSurface>,
    walkers: *const ZaroffWalkerId,
    walkers_count: usize,
    goal: ZaroffVec3,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let surface = need("surface", surface)?;
        // SAFETY: the caller promises `walkers_count` items.
        let walkers = unsafe { items("walkers", walkers, walkers_count) }?;
        let walkers: Vec<_> = walkers.iter().copied().map(WalkerId::from_bits).collect();
        Ok(crowd.0.go_together(&surface.0, &walkers, goal)?)
    })
}

/// Has a walker keep as near to a velocity, in the level's units a second, as it can.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_drive(
    crowd: Option<&mut ZaroffCrowd>,
    walker: ZaroffWalkerId,
    velocity: ZaroffVec3,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        Ok(crowd.0.drive(WalkerId::from_bits(walker), velocity)?)
    })
}

/// Takes away a walker's goal.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_stop(
    crowd: Option<&mut ZaroffCrowd>,
    walker: ZaroffWalkerId,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        Ok(crowd.0.stop(WalkerId::from_bits(walker))?)
    })
}

/// Puts a walker on the ground where the caller has moved its body. It keeps its goal.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_put(
    crowd: Option<&mut ZaroffCrowd>,
    surface: Option<&ZaroffSurface>,
    walker: ZaroffWalkerId,
    at: ZaroffVec3,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let surface = need("surface", surface)?;
        Ok(crowd.0.put(&surface.0, WalkerId::from_bits(walker), at)?)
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

/// One walker.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_walker(
    crowd: Option<&ZaroffCrowd>,
    walker: ZaroffWalkerId,
    out_state: Option<&mut MaybeUninit<ZaroffWalkerState>>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let out_state = need("out_state", out_state)?;
        put(out_state, crowd.0.walker(WalkerId::from_bits(walker))?.into())
    })
}

/// Every walker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_crowd_walkers(
    crowd: Option<&ZaroffCrowd>,
    out_states: *mut ZaroffWalkerState,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_states = unsafe { List::new("out_states", out_states, capacity, out_count) }?;
        out_states.fill(crowd.0.walkers())
    })
}

/// The next door on a walker's path, if its doorway is within `reach` metres.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_crowd_door_ahead(
    crowd: Option<&ZaroffCrowd>,
    surface: Option<&ZaroffSurface>,
    walker: ZaroffWalkerId,
    reach: f64,
    out_door: Option<&mut MaybeUninit<ZaroffDoorId>>,
) -> ZaroffStatus {
    guard(|| {
        let crowd = need("crowd", crowd)?;
        let surface = need("surface", surface)?;
        let out_door = need("out_door", out_door)?;
        let ahead = crowd.0.door_ahead(&surface.0, WalkerId::from_bits(walker), reach)?;
        put(out_door, ahead.map_or(0, |ahead| ahead.door.to_bits()))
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
