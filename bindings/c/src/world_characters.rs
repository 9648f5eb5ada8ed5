//! The characters of a world.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use zaroff::{Character, CharacterId, CharacterState, Role};

use crate::body::{ZaroffEye, ZaroffPosture};
use crate::cover_query::ZaroffCoverMethod;
use crate::ffi::{
    List, Outcome, ZaroffStatus, choice, growable, guard, init_sized, items, mirror_both, need,
    put, read_sized, text,
};
use crate::scenario::ZaroffKnowledge;
use crate::vector::ZaroffVec3;
use crate::world::ZaroffWorld;
use crate::world_control::ZaroffControl;

/// Names a character in a world.
pub type ZaroffCharacterId = u64;

/// The part that a character plays.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffRole {
    /// Looks for hiders. Under the stealth rules, it is a guard.
    Seeker = 0,
    /// Keeps out of the seekers' sight.
    Hider = 1,
}

mirror_both!(ZaroffRole, Role: Seeker, Hider);

/// Somebody to add to a world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffCharacter {
    /// The size of this struct in the caller's header, as `zaroff_character_init` sets it.
    pub size: u32,
    /// A hider, by default.
    pub role: MaybeUninit<ZaroffRole>,
    /// What it knows at first: the level, by default.
    pub knows: MaybeUninit<ZaroffKnowledge>,
    /// How it looks for hiding places: by the grid, by default.
    pub cover: MaybeUninit<ZaroffCoverMethod>,
    /// Whether it stands silent where it is put. False by default.
    pub stay: bool,
    /// Where its feet are.
    pub at: ZaroffVec3,
    /// The direction that it faces, or zero, the default, to draw one by lot.
    pub facing: ZaroffVec3,
}

growable!(ZaroffCharacter, first ended with facing.z);

impl Default for ZaroffCharacter {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            role: MaybeUninit::new(ZaroffRole::Hider),
            knows: MaybeUninit::new(ZaroffKnowledge::Level),
            cover: MaybeUninit::new(ZaroffCoverMethod::Grid),
            stay: false,
            at: ZaroffVec3::ZERO,
            facing: ZaroffVec3::ZERO,
        }
    }
}

/// Fills in the defaults. Give `sizeof` the struct as `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_character_init(
    out_character: *mut ZaroffCharacter,
    size: usize,
) -> ZaroffStatus {
    // SAFETY: the caller promises `size` bytes.
    guard(|| unsafe { init_sized("out_character", out_character, size) })
}

/// Where a character is and how it is held.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffCharacterState {
    /// What the world calls it.
    pub id: ZaroffCharacterId,
    /// Where it stands.
    pub feet: ZaroffVec3,
    /// The level unit vector that its body faces.
    pub facing: ZaroffVec3,
    /// Where it looks from, along what, and how wide and far it sees.
    pub eye: ZaroffEye,
    /// The part that it plays in this round.
    pub role: ZaroffRole,
    /// How it is held.
    pub posture: ZaroffPosture,
    /// Who makes its choices.
    pub control: ZaroffControl,
    /// Whether its eyes are shut, as they are while it counts.
    pub eyes_shut: bool,
}

impl From<CharacterState<'_>> for ZaroffCharacterState {
    fn from(state: CharacterState) -> Self {
        let eye = ZaroffEye {
            at: state.eye().into(),
            gaze: state.gaze().into(),
            fov: state.fov(),
            range: state.range(),
        };
        Self {
            id: state.id().to_bits(),
            feet: state.feet().into(),
            facing: state.facing().into(),
            eye,
            role: state.role().into(),
            posture: state.posture().into(),
            control: state.control().into(),
            eyes_shut: state.eyes_shut(),
        }
    }
}

/// Another character, as one has last seen them.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffPerceived {
    /// Who. They may have left the world since.
    pub id: ZaroffCharacterId,
    /// Where their feet were.
    pub feet: ZaroffVec3,
    /// The level unit vector that their body faced.
    pub facing: ZaroffVec3,
    /// From 0 to 1.
    pub awareness: f64,
    /// How they were held.
    pub posture: ZaroffPosture,
    /// Whether the latest look found them.
    pub in_sight: bool,
}

impl ZaroffWorld {
    pub fn character(&self, id: ZaroffCharacterId) -> Outcome<CharacterState<'_>> {
        Ok(self.inner.character(CharacterId::from_bits(id))?)
    }
}

/// Adds a character, whose name must be its own. `posts` are what it patrols between, and may be
/// none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_world_add(
    world: Option<&mut ZaroffWorld>,
    name: *const c_char,
    character: *const ZaroffCharacter,
    posts: *const ZaroffVec3,
    posts_count: usize,
    out_id: Option<&mut MaybeUninit<ZaroffCharacterId>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let name = unsafe { text("name", name) }?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let character = need("character", unsafe { read_sized("character", character) }?)?;
        // SAFETY: the caller promises `posts_count` items.
        let posts = unsafe { items("posts", posts, posts_count) }?;
        let out_id = need("out_id", out_id)?;
        let mut whole = Character::new(name, choice("role", character.role)?, character.at)
            .with_knows(choice("knows", character.knows)?)
            .with_cover(choice("cover", character.cover)?)
            .with_stay(character.stay)
            .with_posts(posts);
        if let Some(facing) = character.facing.unless_zero() {
            whole = whole.with_facing(facing);
        }
        put(out_id, world.inner.add(&whole)?.to_bits())
    })
}

/// Takes a character out of the world. The others find that out by looking.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_remove(
    world: Option<&mut ZaroffWorld>,
    id: ZaroffCharacterId,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        Ok(world.inner.remove(CharacterId::from_bits(id))?)
    })
}

/// One character.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_world_character(
    world: Option<&ZaroffWorld>,
    id: ZaroffCharacterId,
    out_state: Option<&mut MaybeUninit<ZaroffCharacterState>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        let out_state = need("out_state", out_state)?;
        put(out_state, world.character(id)?.into())
    })
}

/// Every character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_world_characters(
    world: Option<&ZaroffWorld>,
    out_states: *mut ZaroffCharacterState,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_states = unsafe { List::new("out_states", out_states, capacity, out_count) }?;
        out_states.fill(world.inner.characters())
    })
}

/// What people call a character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_world_name(
    world: Option<&ZaroffWorld>,
    id: ZaroffCharacterId,
    out_text: *mut c_char,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_text = unsafe { List::new("out_text", out_text, capacity, out_count) }?;
        out_text.fill_text(world.character(id)?.name())
    })
}

/// What a character is doing and on what grounds, as a few lines for people.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_world_why(
    world: Option<&ZaroffWorld>,
    id: ZaroffCharacterId,
    out_text: *mut c_char,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_text = unsafe { List::new("out_text", out_text, capacity, out_count) }?;
        out_text.fill_text(&world.character(id)?.why().to_string())
    })
}

/// Those whom a character has noticed and still remembers. Nothing here changes while they are
/// unseen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_world_perceived(
    world: Option<&ZaroffWorld>,
    id: ZaroffCharacterId,
    out_others: *mut ZaroffPerceived,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let world = need("world", world)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_others = unsafe { List::new("out_others", out_others, capacity, out_count) }?;
        out_others.fill(world.character(id)?.perceived().map(|other| ZaroffPerceived {
            id: other.id.to_bits(),
            feet: other.feet.into(),
            facing: other.facing.into(),
            awareness: other.awareness,
            posture: other.posture.into(),
            in_sight: other.in_sight,
        }))
    })
}
