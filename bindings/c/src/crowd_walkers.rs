//! A crowd's walkers: their orders, and how they stand.

use std::mem::MaybeUninit;

use zaroff::{WalkerId, WalkerState, WalkerStatus};

use crate::crowd::ZaroffCrowd;
use crate::ffi::{List, ZaroffStatus, guard, items, mirror_out, need, put};
use crate::path_options::ZaroffPathOptions;
use crate::scene::ZaroffDoorId;
use crate::surface::{ZaroffLinkId, ZaroffSurface};
use crate::vector::ZaroffVec3;

/// Names a walker in a crowd.
pub type ZaroffWalkerId = u64;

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
