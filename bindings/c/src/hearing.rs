//! Sound round corners and through walls.

use std::mem::MaybeUninit;

use zaroff::{Acoustics, Arrival, Hearing, Sound, TargetId};

use crate::ffi::{
    List, Outcome, ZaroffStatus, create, growable, guard, init_sized, need, put_if_found,
    read_sized,
};
use crate::scene::ZaroffScene;
use crate::targets::ZaroffTargetId;
use crate::vector::ZaroffVec3;

/// What a sound loses on its way, and what it must rise above, in decibels. A solid wall or door
/// has two surfaces.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffAcoustics {
    /// The size of this struct in the caller's header, as `zaroff_acoustics_init` sets it.
    pub size: u32,
    /// The most cells of air that one sound is followed through to one ear: 20,000 by default.
    pub budget: u32,
    /// The noise that a sound must exceed to be heard: 30 by default.
    pub background: f64,
    /// The loss in a surface of a wall: 15 by default.
    pub wall_loss: f64,
    /// The loss in a surface of a door: 8 by default.
    pub door_loss: f64,
    /// The loss in a surface of glass: 10 by default.
    pub glass_loss: f64,
    /// The loss in turning a right angle: 6 by default.
    pub corner_loss: f64,
    /// Metres across the smallest cells of air: 0.5 by default.
    pub cell: f64,
}

growable!(ZaroffAcoustics, first ended with cell);

impl Default for ZaroffAcoustics {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            budget: 20_000,
            background: 30.0,
            wall_loss: 15.0,
            door_loss: 8.0,
            glass_loss: 10.0,
            corner_loss: 6.0,
            cell: 0.5,
        }
    }
}

/// Fills in the defaults. Give `sizeof` the struct as `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_acoustics_init(
    out_acoustics: *mut ZaroffAcoustics,
    size: usize,
) -> ZaroffStatus {
    // SAFETY: the caller promises `size` bytes.
    guard(|| unsafe { init_sized("out_acoustics", out_acoustics, size) })
}

impl ZaroffAcoustics {
    pub fn checked(&self) -> Outcome<Acoustics> {
        Ok(Acoustics::default()
            .with_budget(self.budget)
            .with_background(self.background)?
            .with_losses(self.wall_loss, self.door_loss, self.glass_loss)?
            .with_corner_loss(self.corner_loss)?
            .with_cell(self.cell)?)
    }
}

/// A sound that is made at one place.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffSound {
    /// The place.
    pub at: ZaroffVec3,
    /// Decibels at 1 m: about 46 for a footstep, 60 for talk and 140 for a shot.
    pub loudness: f64,
    /// A number of the host's own, which listeners are given.
    pub tag: u64,
    /// Whose it is, if anyone's, so that its maker does not hear it.
    pub source: ZaroffTargetId,
}

impl From<&ZaroffSound> for Sound {
    fn from(given: &ZaroffSound) -> Self {
        let sound = Self::new(given.at, given.loudness).with_tag(given.tag);
        if given.source == 0 { sound } else { sound.with_source(TargetId::from_bits(given.source)) }
    }
}

/// A sound as it reaches an ear.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffArrival {
    /// Decibels.
    pub level: f64,
    /// The unit vector from the ear to where it seems to come from.
    pub direction: ZaroffVec3,
    /// The last corner or doorway that it came round, if `has_opening`.
    pub opening: ZaroffVec3,
    /// Metres travelled.
    pub distance: f64,
    /// Decibels lost in walls, doors and glass.
    pub muffled: f64,
    /// Decibels lost round corners.
    pub bent: f64,
    /// Whether it is above the background noise.
    pub heard: bool,
    /// False if it came straight.
    pub has_opening: bool,
}

impl From<Arrival> for ZaroffArrival {
    fn from(arrival: Arrival) -> Self {
        let Arrival { level, distance, muffled, bent, heard, direction, opening, .. } = arrival;
        Self {
            level,
            direction: direction.into(),
            opening: opening.unwrap_or_default().into(),
            distance,
            muffled,
            bent,
            heard,
            has_opening: opening.is_some(),
        }
    }
}

/// Follows sounds through one scene, and keeps the cells of air that they have needed.
pub struct ZaroffHearing(Hearing);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_hearing_free(hearing: Option<Box<ZaroffHearing>>) {
    drop(hearing);
}

/// Hears by these acoustics.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_hearing_new(
    acoustics_or_null: *const ZaroffAcoustics,
    out_hearing: Option<&mut MaybeUninit<Option<Box<ZaroffHearing>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_hearing = need("out_hearing", out_hearing)?.write(None);
        // SAFETY: the caller promises as many bytes as its `size` says.
        let acoustics = unsafe { read_sized("acoustics", acoustics_or_null) }?.unwrap_or_default();
        create(out_hearing, ZaroffHearing(Hearing::new(&acoustics.checked()?)))
    })
}

/// How a sound reaches an ear by the loudest way, unless it has fallen below 0 dB.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_hearing_hear(
    hearing: Option<&mut ZaroffHearing>,
    scene: Option<&ZaroffScene>,
    sound: Option<&ZaroffSound>,
    ear: ZaroffVec3,
    out_arrival: Option<&mut MaybeUninit<ZaroffArrival>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let hearing = need("hearing", hearing)?;
        let scene = need("scene", scene)?;
        let sound = need("sound", sound)?;
        let out_arrival = need("out_arrival", out_arrival)?;
        let out_found = need("out_found", out_found)?;
        put_if_found(
            out_arrival,
            out_found,
            hearing.0.hear(&scene.0, sound.into(), ear)?.map(Into::into),
        )
    })
}

/// The way that the last sound took from its source to the ear; empty if it did not arrive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_hearing_path(
    hearing: Option<&ZaroffHearing>,
    out_points: *mut ZaroffVec3,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let hearing = need("hearing", hearing)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_points = unsafe { List::new("out_points", out_points, capacity, out_count) }?;
        out_points.fill(hearing.0.path())
    })
}
