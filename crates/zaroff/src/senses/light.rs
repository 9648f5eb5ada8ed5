//! Light and smoke, as [`Senses`] meet them.

use zaroff_core::{Mapping, Point, Result, define_id};
use zaroff_senses::notice;

use super::many::gone;
use super::{Eye, Senses};
use crate::Scene;
use crate::checks::{same_frame, single};

/// Haze leaves 2% of contrast at its visibility, by Koschmieder's law: this is `-ln 0.02`.
const KOSCHMIEDER: f32 = 3.912;

define_id! {
    /// Names a lamp. Once that is removed, the id names nothing ever again.
    LampId
}

define_id! {
    /// Names a ball of haze. Once that is removed, the id names nothing ever again.
    HazeId
}

/// A light that casts shadows through the scene. Put it clear of its own fitting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    beam: Eye,
    range: f64,
    brightness: f64,
}

impl Lamp {
    /// Gives full light beside itself, fading to none at `range` metres.
    pub fn new(at: impl Point, range: f64) -> Self {
        Self { beam: Eye::at(at), range, brightness: 1.0 }
    }

    /// Sets the light beside it, where 1 is full.
    #[must_use]
    pub fn with_brightness(self, brightness: f64) -> Self {
        Self { brightness, ..self }
    }

    /// Makes it a spotlight, whose cone has a full angle of `degrees`.
    #[must_use]
    pub fn with_cone(self, direction: impl Point, degrees: f64) -> Self {
        Self { beam: self.beam.with_cone(direction, degrees), ..self }
    }

    fn checked(&self, mapping: &Mapping) -> Result<notice::Lamp> {
        mapping.place_in("the lamp's place", self.beam.at)?;
        let range = single("the lamp's range", self.range, 0.001..=1e9)?;
        let brightness = single("the brightness", self.brightness, 0.0..=1e6)?;
        Ok(notice::Lamp { beam: self.beam.checked(mapping)?.with_range(range), brightness })
    }
}

/// A ball of smoke or foliage, which dims what is seen through it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haze {
    centre: [f64; 3],
    radius: f64,
    visibility: f64,
}

impl Haze {
    /// `visibility` is the metres of it that leave 2% of a target's contrast.
    pub fn new(centre: impl Point, radius: f64, visibility: f64) -> Self {
        Self { centre: centre.xyz(), radius, visibility }
    }

    fn checked(&self, mapping: &Mapping) -> Result<notice::Haze> {
        Ok(notice::Haze {
            centre: mapping.place_in("the haze's centre", self.centre)?,
            radius: single("the haze's radius", self.radius, 0.0..=1e9)?,
            density: density(self.visibility)?,
        })
    }
}

fn density(visibility: f64) -> Result<f32> {
    Ok(KOSCHMIEDER / single("the visibility", visibility, 0.001..=f64::INFINITY)?)
}

/// The light on a target is the sum of the ambient light, the sun and the lamps that reach the part
/// of it that is seen, up to 1.
impl Senses {
    /// Sets the light that reaches everywhere, from 0 to 1. The default is 1, under which the sun and
    /// lamps add nothing and cost nothing.
    pub fn set_ambient(&mut self, light: f64) -> Result<()> {
        self.inner.conditions.ambient = single("the ambient light", light, 0.0..=1.0)?;
        Ok(())
    }

    /// Sets the direction toward the sun or moon, and its light from 0 to 1.
    pub fn set_sun(&mut self, toward: impl Point, light: f64) -> Result<()> {
        let sun = (
            self.mapping.direction_in("the sun", toward)?,
            single("the sun's light", light, 0.0..=1.0)?,
        );
        self.inner.conditions.sun = (light > 0.0).then_some(sun);
        Ok(())
    }

    /// Sets the metres of open air that leave 2% of a target's contrast. The default is infinite.
    pub fn set_visibility(&mut self, metres: f64) -> Result<()> {
        self.inner.conditions.mist = density(metres)?;
        Ok(())
    }

    /// Lights a lamp.
    pub fn add_lamp(&mut self, lamp: Lamp) -> Result<LampId> {
        Ok(LampId(self.inner.conditions.lamps.insert(lamp.checked(&self.mapping)?)))
    }

    /// Moves or changes a lamp.
    pub fn set_lamp(&mut self, id: LampId, lamp: Lamp) -> Result<()> {
        *self.inner.conditions.lamps.get_mut(id.0).ok_or_else(|| gone("lamp"))? =
            lamp.checked(&self.mapping)?;
        Ok(())
    }

    /// Puts a lamp out for good.
    pub fn remove_lamp(&mut self, id: LampId) -> Result<()> {
        self.inner.conditions.lamps.remove(id.0).map(drop).ok_or_else(|| gone("lamp"))
    }

    /// Adds smoke or foliage.
    pub fn add_haze(&mut self, haze: Haze) -> Result<HazeId> {
        Ok(HazeId(self.inner.conditions.hazes.insert(haze.checked(&self.mapping)?)))
    }

    /// Moves, grows or thins a ball of haze.
    pub fn set_haze(&mut self, id: HazeId, haze: Haze) -> Result<()> {
        *self.inner.conditions.hazes.get_mut(id.0).ok_or_else(|| gone("haze"))? =
            haze.checked(&self.mapping)?;
        Ok(())
    }

    /// Clears a ball of haze.
    pub fn remove_haze(&mut self, id: HazeId) -> Result<()> {
        self.inner.conditions.hazes.remove(id.0).map(drop).ok_or_else(|| gone("haze"))
    }

    /// The light at a place, from 0 to 1, as for a player's light meter.
    pub fn light_at(&self, scene: &Scene, place: impl Point) -> Result<f64> {
        same_frame(("the senses", &self.mapping), ("the scene", &scene.mapping))?;
        let place = self.mapping.place_in("the place", place)?;
        Ok(self.inner.conditions.light_at(&scene.inner, place, &mut 0).into())
    }
}
