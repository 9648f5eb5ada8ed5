//! How loud a sound is, and where it seems to come from.

use zaroff_core::{Mapping, Point, Result};
use zaroff_senses::hearing::{self, Air, Effort};
use zaroff_senses::notice::{self, TargetId};

use crate::Scene;
use crate::checks::single;

const DECIBELS: std::ops::RangeInclusive<f64> = 0.0..=300.0;

/// What a sound loses on its way, and what it must rise above. All levels and losses are decibels.
///
/// A loss is for each surface crossed, and a solid wall or door has two.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Acoustics {
    pub(crate) inner: hearing::Acoustics,
}

impl Acoustics {
    /// Sets the noise that a sound must exceed to be heard. The default is 30, a quiet room.
    pub fn with_background(mut self, decibels: f64) -> Result<Self> {
        self.inner.background = single("the background", decibels, DECIBELS)?;
        Ok(self)
    }

    /// Sets the losses in a surface of a wall, a door and glass: 15, 8 and 10 by default.
    pub fn with_losses(mut self, wall: f64, door: f64, glass: f64) -> Result<Self> {
        self.inner.wall = single("a wall's loss", wall, DECIBELS)?;
        self.inner.door = single("a door's loss", door, DECIBELS)?;
        self.inner.glass = single("glass's loss", glass, DECIBELS)?;
        Ok(self)
    }

    /// Sets the loss in a surface of the material, node or object of this name.
    pub fn with_loss_in(mut self, name: impl Into<String>, decibels: f64) -> Result<Self> {
        self.inner.named.push((name.into(), single("the loss", decibels, DECIBELS)?));
        Ok(self)
    }

    /// Sets the loss in turning a right angle, 6 by default. Other bends lose in proportion.
    pub fn with_corner_loss(mut self, decibels: f64) -> Result<Self> {
        self.inner.corner = single("a corner's loss", decibels, DECIBELS)?;
        Ok(self)
    }

    /// Sets the metres across the smallest cells of air, 0.5 by default. An opening half as wide again
    /// is always found.
    pub fn with_cell(mut self, metres: f64) -> Result<Self> {
        self.inner.cell = single("the cell", metres, 0.05..=100.0)?;
        Ok(self)
    }

    /// Sets the most cells that one sound is followed through to one ear, 20,000 by default. Past
    /// that it tries as many cells four times as wide, and takes the best way so far, which may be
    /// straight through the walls.
    #[must_use]
    pub fn with_budget(mut self, cells: u32) -> Self {
        self.inner.budget = cells;
        self
    }
}

/// A sound that is made at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    at: [f64; 3],
    loudness: f64,
    tag: u64,
    source: Option<TargetId>,
}

impl Sound {
    /// `loudness` is decibels at 1 m: about 46 for a footstep, 60 for talk and 140 for a shot.
    pub fn new(at: impl Point, loudness: f64) -> Self {
        Self { at: at.xyz(), loudness, tag: 0, source: None }
    }

    /// Sets a number of the host's own, such as the kind of sound, which listeners are given.
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Says whose it is, so that its maker, and those with no interest in it, do not hear it.
    #[must_use]
    pub fn with_source(self, target: TargetId) -> Self {
        Self { source: Some(target), ..self }
    }

    pub(super) fn checked(&self, mapping: &Mapping) -> Result<notice::Sound> {
        Ok(notice::Sound {
            at: mapping.place_in("the sound's place", self.at)?,
            loudness: single("the loudness", self.loudness, DECIBELS)?,
            tag: self.tag,
            source: self.source,
            is_footstep: false,
        })
    }
}

/// A sound as it reaches an ear.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrival {
    /// Decibels.
    pub level: f64,
    /// Whether that is above the background noise.
    pub heard: bool,
    /// The unit vector from the ear to where it seems to come from; up, if it is made at the ear.
    pub direction: [f64; 3],
    /// The last corner or doorway that it came round, unless it came straight.
    pub opening: Option<[f64; 3]>,
    /// Metres travelled.
    pub distance: f64,
    /// Decibels lost in walls, doors and glass.
    pub muffled: f64,
    /// Decibels lost round corners.
    pub bent: f64,
}

impl Arrival {
    pub(super) fn new(
        inner: &hearing::Arrival,
        level: f32,
        heard: bool,
        mapping: &Mapping,
    ) -> Self {
        Self {
            level: level.into(),
            heard,
            direction: mapping.direction_out(inner.direction),
            opening: inner.opening.map(|opening| mapping.place_out(opening)),
            distance: inner.length.into(),
            muffled: inner.through_surfaces.into(),
            bent: inner.round_corners.into(),
        }
    }
}

/// Follows sounds through one scene. It keeps the cells of air that they have needed, and mends them
/// as doors and instances move, so keep one for each thread.
#[derive(Clone, Debug, Default)]
pub struct Hearing {
    acoustics: hearing::Acoustics,
    air: Air,
    /// The mapping of the last sound's scene, if the sound arrived.
    arrived: Option<Mapping>,
}

impl Hearing {
    /// Hears by these acoustics.
    pub fn new(acoustics: &Acoustics) -> Self {
        Self { acoustics: acoustics.inner.clone(), ..Self::default() }
    }

    /// How a sound reaches an ear by the loudest way, unless it has fallen below 0 dB.
    pub fn hear(
        &mut self,
        scene: &Scene,
        sound: Sound,
        ear: impl Point,
    ) -> Result<Option<Arrival>> {
        let (sound, ear) =
            (sound.checked(&scene.mapping)?, scene.mapping.place_in("the ear", ear)?);
        let (ends, effort) = ([sound.at, ear], Effort::Best(self.acoustics.budget));
        let arrival = self.air.carry(&scene.inner, &self.acoustics, ends, sound.loudness, effort);
        self.arrived = arrival.map(|_| scene.mapping);
        Ok(arrival.map(|arrival| {
            let level = sound.loudness - arrival.loss;
            Arrival::new(&arrival, level, level > self.acoustics.background, &scene.mapping)
        }))
    }

    /// The way that the last sound took from its source to the ear; empty if it did not arrive.
    pub fn path(&self) -> impl Iterator<Item = [f64; 3]> {
        self.air.path().iter().rev().filter_map(|&place| Some(self.arrived?.place_out(place)))
    }
}

impl Scene {
    /// How a sound reaches an ear, unless it has fallen below 0 dB. For many, keep a [`Hearing`].
    ///
    /// ```
    /// use zaroff::{Frame, Scene, Sound};
    ///
    /// let scene = Scene::empty(Frame::default())?;
    /// let arrival = scene.hear(Sound::new([0.0, 1.5, 0.0], 60.0), [10.0, 1.5, 0.0])?.unwrap();
    /// assert_eq!((arrival.level.round(), arrival.heard), (40.0, true));
    /// # Ok::<(), zaroff::Error>(())
    /// ```
    pub fn hear(&self, sound: Sound, ear: impl Point) -> Result<Option<Arrival>> {
        Hearing::default().hear(self, sound, ear)
    }
}
