//! Cognitive maps: what one character has learnt of a level by looking at it.

mod explorer;
mod sketch;
mod space;
mod stored;
mod ways;

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use zaroff_core::{DoorId, Error, ErrorKind, Frame, Mapping, Point, Result, Shapes};
use zaroff_map::{Map, Walk, Wayfinder};

pub use explorer::Explorer;
pub use sketch::{Sketch, SketchExit, SketchSegment};
pub use space::{Clearing, Crossing, DoorAsSeen, Space, SpaceExit, SpaceId};
pub use stored::SpaceAccount;
pub use ways::{Flank, MapMove};

use crate::checks::{checked_time, same_frame};
use crate::scene::Glancer;
use crate::{DebugShape, Scene, Surface};

/// Metres from the feet up to the eye.
const EYE: f32 = 1.7;
/// The most square metres of ground that a map is filled with beforehand.
const MOST_KNOWN: f32 = 1e6;

/// One person's own map: the ground that they have seen, divided into spaces that are joined by exits.
///
/// It learns only from [`look`](Self::look), from where the feet are, and from what it is told.
/// A host that moves its own bodies asks [`explore`](Self::explore) or [`go_to`](Self::go_to) where
/// to step. An [`Explorer`] is a map with a body.
#[derive(Clone, Debug)]
pub struct CognitiveMap {
    state: State,
    mapping: Mapping,
    glancer: Glancer,
    finder: Wayfinder,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
struct State {
    map: Map,
    explorer: zaroff_map::Explorer,
    /// The goal that was last asked for, and the way there.
    errand: Option<(Vec3, Walk)>,
    /// The id of each door that it knows of, by slot.
    doors: BTreeMap<u32, DoorId>,
}

impl CognitiveMap {
    /// The full angle, in degrees, of the cone that holds all that a look shows.
    pub const FOV: f64 = 125.0;
    /// The metres that a look reaches.
    pub const RANGE: f64 = 30.0;

    /// A map that holds nothing, in the scene's units and axes.
    pub fn new(scene: &Scene) -> Self {
        Self::of(State::default(), scene.mapping)
    }

    fn of(state: State, mapping: Mapping) -> Self {
        Self { state, mapping, glancer: Glancer::default(), finder: Wayfinder::default() }
    }

    /// The map of somebody who has been everywhere on a surface that was baked for a person, and
    /// believes every door shut. A surface of more than a square kilometre is refused.
    pub fn knowing(surface: &Surface) -> Result<Self> {
        let ground = &surface.inner;
        let triangles = ground.polygon_ids().flat_map(|id| ground.triangles(id));
        let area: f32 = triangles.map(|[a, b, c]| 0.5 * (b - a).cross(c - a).length()).sum();
        if area > MOST_KNOWN {
            let message = format!("{area:.0} m² of ground is more than a map is filled with");
            return Err(
                Error::new(ErrorKind::TooLarge, message).with_remedy("bake a smaller region")
            );
        }
        let mut map = Map::knowing(ground);
        map.finish_dividing();
        let doors = map.doors().iter().filter_map(|d| Some((d.index, surface.door_id(d.index)?)));
        Ok(Self::of(State { doors: doors.collect(), map, ..State::default() }, surface.mapping))
    }

    /// The units and axes of every place that it is given or answers.
    pub fn frame(&self) -> Frame {
        self.mapping.frame()
    }

    /// Takes one level look, from the eyes of a person who stands at `feet` and faces `heading`, and
    /// updates the map. Four looks a second suit a walk. `time` dates what is seen of doors.
    pub fn look(
        &mut self,
        scene: &Scene,
        feet: impl Point,
        heading: impl Point,
        time: f64,
    ) -> Result<Sketch> {
        self.check_frame(scene.mapping, "the scene")?;
        let feet = self.mapping.place_in("the feet", feet)?;
        let heading = self.heading_in(heading)?;
        let inner = self.see(scene, feet, heading, checked_time(time)?);
        Ok(Sketch { inner, mapping: self.mapping })
    }

    fn see(&mut self, scene: &Scene, feet: Vec3, heading: Vec3, time: f64) -> zaroff_map::Sketch {
        let view = zaroff_map::view(feet + Vec3::Y * EYE, heading);
        let glance = self.glancer.look(&scene.inner, &view);
        for (slot, _) in glance.things.iter().filter_map(|thing| thing.door) {
            self.state.doors.extend(scene.inner.door_at(slot).map(|(id, _)| (slot, id)));
        }
        let sketch = self.state.map.see(glance, feet, time);
        self.state.map.divide();
        sketch
    }

    /// Notes where the feet are, and says whether they have just crossed an exit. The other calls
    /// that are given feet note them too, so make this one first.
    pub fn stand_at(&mut self, feet: impl Point) -> Result<Option<Crossing>> {
        Ok(self.state.map.tread(self.mapping.place_in("the feet", feet)?).map(Crossing::from))
    }

    /// Spaces, walls, furniture and exits, to draw.
    pub fn shapes(&self) -> Vec<DebugShape> {
        let mut shapes = Shapes::default();
        self.state.map.shapes(&mut shapes);
        DebugShape::all_of(shapes, &self.mapping)
    }

    fn heading_in(&self, heading: impl Point) -> Result<Vec3> {
        let heading = self.mapping.direction_in("the heading", heading)?;
        let upright =
            || Error::new(ErrorKind::InvalidArgument, "the heading is straight up or down");
        let level = Some(heading.xz()).filter(|level| level.length() > 1e-4).ok_or_else(upright)?;
        Ok(Vec3::new(level.x, 0.0, level.y).normalize())
    }

    fn check_frame(&self, other: Mapping, what: &str) -> Result<()> {
        same_frame(("the map", &self.mapping), (what, &other))
    }
}
