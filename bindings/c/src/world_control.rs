//! Playing a character from outside.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use zaroff::{CharacterId, Control, Steering};

use crate::body::ZaroffPosture;
use crate::ffi::{List, ZaroffStatus, choice, guard, mirror_both, need, nth, put};
use crate::vector::ZaroffVec3;
use crate::world::ZaroffWorld;
use crate::world_characters::ZaroffCharacterId;

/// Who makes a character's choices.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffControl {
    /// Its nets and planner.
    Mind = 0,
    /// The host, which steers it.
    Free = 1,
    /// Its nets, but where the planner has a choice it waits for the host to choose.
    Menu = 2,
}

mirror_both!(ZaroffControl, Control: Mind, Free, Menu);

/// What the host wants of an avatar's body. With all zeros it stands, and keeps its gaze.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffSteering {
    /// The direction to walk in, or zero.
    pub walk: ZaroffVec3,
    /// Metres a second, as far as the rules allow.
    pub speed: f64,
    /// The direction to turn the gaze to, or zero.
    pub look: ZaroffVec3,
    /// A low one is slower.
    pub posture: MaybeUninit<ZaroffPosture>,
}

/// Hands a character to the host, or back to its mind, at any moment of a game.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_set_control(
    world: Option<&mut ZaroffWorld>,
    id: ZaroffCharacterId,
    control: MaybeUninit<ZaroffControl>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        let control = choice("control", control)?;
        Ok(world.inner.set_control(CharacterId::from_bits(id), control)?)
    })
}

/// Says what a character under free control does, until this is next called. While the rules bind
/// it, it stands.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_steer(
    world: Option<&mut ZaroffWorld>,
    id: ZaroffCharacterId,
    steering: Option<&ZaroffSteering>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        let steering = need("steering", steering)?;
        let mut whole = Steering::default().with_posture(choice("posture", steering.posture)?);
        whole =
            steering.walk.unless_zero().map_or(whole, |walk| whole.with_walk(walk, steering.speed));
        whole = steering.look.unless_zero().map_or(whole, |look| whole.with_look(look));
        Ok(world.inner.steer(CharacterId::from_bits(id), &whole)?)
    })
}

/// How many choices a character under menu control is waiting on.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_choice_count(
    world: Option<&ZaroffWorld>,
    id: ZaroffCharacterId,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        let out_count = need("out_count", out_count)?;
        put(out_count, world.character(id)?.choices().len())
    })
}

/// One of those choices in words, by its index. The best is first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_world_choice(
    world: Option<&ZaroffWorld>,
    id: ZaroffCharacterId,
    index: usize,
    out_text: *mut c_char,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_text = unsafe { List::new("out_text", out_text, capacity, out_count) }?;
        out_text.fill_text(nth("choice", &world.character(id)?.choices(), index)?)
    })
}

/// Picks one of those choices, by its index.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_choose(
    world: Option<&mut ZaroffWorld>,
    id: ZaroffCharacterId,
    index: usize,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        Ok(world.inner.choose(CharacterId::from_bits(id), index)?)
    })
}
