//! Fog of war.

mod display;
mod map;
mod options;
mod stored;
#[cfg(test)]
mod tests;
mod unit;

use zaroff_core::{Jobs, Mapping, Point, Result, require};
use zaroff_senses::fog as inner;

use crate::Scene;
use crate::checks::same_frame;
pub use display::{FogTexture, FogVertices};
pub use map::{FogMap, FogSample, FogState};
pub use options::{FogMethod, FogOptions};
pub use stored::FogSnapshot;
use unit::check_team;
pub use unit::{FogEvent, FogEventKind, KnownBuilding, Unit, UnitId};

/// Fog of war on any surface: what teams of units see now, and what they have seen.
///
/// The host moves the units and calls [`Self::step`]. Only those look that have moved, or that can
/// see something change. A fog belongs to the scene that it was made for.
///
/// ```
/// use zaroff::{BuiltIn, Fog, FogEventKind, FogState, Scene, Serial, Unit};
///
/// let scene = Scene::new(&BuiltIn::Tower.generate(1))?;
/// let mut fog = Fog::new(&scene)?;
/// let scout = fog.add(Unit::new(0, [0.0, 0.0, -2.0]))?;
/// let enemy = fog.add(Unit::new(1, [2.0, 3.2, -4.0]))?; // a storey up
/// let mut events = Vec::new();
/// fog.step(&scene, 0.05, &Serial, &mut events)?;
/// assert!(!fog.team(&scene, 0)?.sees(enemy)?);
///
/// fog.place(scout, [0.0, 3.2, -2.0])?;
/// fog.step(&scene, 0.05, &Serial, &mut events)?;
/// assert!(events.iter().any(|event| (event.kind, event.unit) == (FogEventKind::Appeared, enemy)));
/// assert_eq!(fog.team(&scene, 0)?.at([2.0, 0.0, -4.0])?.state, FogState::Explored);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Debug)]
pub struct Fog {
    inner: inner::Fog,
    mapping: Mapping,
    viewport: [u32; 2],
}

impl Fog {
    /// Fog on the surface, in cells of half a metre, where what is explored stays grey.
    pub fn new(scene: &Scene) -> Result<Self> {
        Self::with_options(scene, &FogOptions::default())
    }

    /// Fog of another method, grain or memory.
    pub fn with_options(scene: &Scene, options: &FogOptions) -> Result<Self> {
        let inner = inner::Fog::new(&scene.inner, options.check(scene)?)?;
        Ok(Self { inner, mapping: scene.mapping, viewport: options.viewport })
    }

    fn own<'a>(&self, scene: &'a Scene) -> Result<&'a zaroff_scene::Scene> {
        same_frame(("the fog", &self.mapping), ("the scene", &scene.mapping)).map(|()| &scene.inner)
    }

    /// Adds a unit, which looks in the next step.
    pub fn add(&mut self, unit: Unit) -> Result<UnitId> {
        self.inner.add(unit.check(&self.mapping)?).map(UnitId)
    }

    /// Changes anything about a unit, even its team. It costs no look unless its view changes.
    pub fn set(&mut self, id: UnitId, unit: Unit) -> Result<()> {
        self.inner.set(id.0, unit.check(&self.mapping)?)
    }

    /// Moves a unit's feet, and changes nothing else.
    pub fn place(&mut self, id: UnitId, feet: impl Point) -> Result<()> {
        let feet = self.mapping.place_in("feet", feet)?;
        self.inner.set(id.0, inner::Unit { feet, ..*self.inner.unit(id.0)? })
    }

    /// Removes a unit. Teams that remember it as a building go on doing so until they see its place.
    pub fn remove(&mut self, id: UnitId) -> Result<()> {
        self.inner.remove(id.0)
    }

    /// Lets the `receiver` see what the `giver`'s units see from now on, or stops that. Allies share
    /// both ways. What is received is not passed on, and what was explored stays so.
    pub fn share_vision(&mut self, giver: u8, receiver: u8, is_shared: bool) -> Result<()> {
        self.inner.share(check_team(giver)?, check_team(receiver)?, is_shared);
        Ok(())
    }

    /// Has units take turns: in one step at most this many of each team look, those that have waited
    /// longest. The others keep their last look. There is no limit at first.
    pub fn set_budget(&mut self, looks: Option<usize>) {
        self.inner.set_budget(looks.map_or(u64::MAX, |looks| looks as u64));
    }

    /// Makes the surface method's cells between two corners now, as a level loads. Otherwise they are
    /// made as units come within range of them, which slows those steps.
    pub fn prepare<P: Point>(
        &mut self,
        scene: &Scene,
        corners: [P; 2],
        jobs: &dyn Jobs,
    ) -> Result<()> {
        self.inner.prepare(self.own(scene)?, options::box_in(scene, corners)?, jobs)
    }

    /// Lets `seconds` pass, brings every team's map up to date, and says how many units looked.
    ///
    /// `events` is cleared and refilled: first for removed units, then by unit and team, and last for
    /// buildings that are gone. It is an error if over 400,000 bricks of 8³ cells have come within
    /// range, which is some 6 km² of ground in cells of half a metre.
    pub fn step(
        &mut self,
        scene: &Scene,
        seconds: f64,
        jobs: &dyn Jobs,
        events: &mut Vec<FogEvent>,
    ) -> Result<usize> {
        let (scene, seconds) = (self.own(scene)?, require::within("seconds", seconds, 0.0..=1e18)?);
        events.clear();
        self.inner.update(scene, seconds, jobs, |event| events.push(FogEvent::new(event)))
    }

    /// What a team knows.
    pub fn team<'a>(&'a self, scene: &'a Scene, team: u8) -> Result<FogMap<'a>> {
        self.own(scene)?;
        Ok(FogMap { fog: self, scene, team: check_team(team)? })
    }

    /// The place that each pixel of a unit's viewport shows, in rows from the top left: what the voxel
    /// method marks. A field wider than 120° has six viewports: ahead, right, behind, left, down and up.
    pub fn viewport(&self, scene: &Scene, id: UnitId) -> Result<Vec<Option<[f64; 3]>>> {
        let mut pixels = Vec::new();
        self.inner.for_each_pixel(self.own(scene)?, id.0, self.viewport, |point| {
            pixels.push(point.map(|point| self.mapping.place_out(point)));
        })?;
        Ok(pixels)
    }

    /// How many units are waiting for their turn to look.
    pub fn waiting(&self) -> usize {
        self.inner.waiting()
    }

    /// Bytes held for cells, maps and units.
    pub fn memory(&self) -> usize {
        self.inner.memory()
    }
}
