//! Many walkers at once, who keep out of each other's way.

mod options;
mod orders;
mod state;
mod step;
mod stored;
#[cfg(test)]
mod tests;

pub use options::CrowdOptions;
pub use state::{DoorAhead, WalkerState, WalkerStatus};
pub use step::CrowdStep;
pub use stored::CrowdSnapshot;
pub(crate) use stored::SavedCrowd;
use zaroff_core::{Error, ErrorKind, Mapping, Point, Result, define_id, require};
use zaroff_surface::Place;
use zaroff_surface::crowd::Walker;

use crate::surface::{KeptOptions, MadeOn};
use crate::{OffSurface, PathEnd, PathQuery, Surface, WalkerSize};

/// The most surfaces that one crowd's walkers are on, and the most walkers.
const MOST_SURFACES: usize = 16;
const MOST_WALKERS: usize = 1 << 24;

define_id! {
    /// Names a walker in a crowd. Once that is removed, the id names nothing ever again.
    WalkerId
}

/// Walkers who find their own ways over a [`Surface`] and keep out of each other's.
///
/// The crowd does not hold the surface, so that can change between steps. Each call that needs it
/// is given it.
///
/// ```
/// use zaroff::{Crowd, Level, Serial, Surface, WalkerStatus};
///
/// let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// let surface = Surface::from_navmesh(&Level::from_triangles(&corners, &[[0, 1, 2], [0, 2, 3]])?)?;
/// let (west, east) = ([1.0, 0.0, 4.0], [8.0, 0.0, 4.0]);
///
/// let mut crowd = Crowd::default();
/// let (ann, bob) = (crowd.add(&surface, west)?, crowd.add(&surface, east)?);
/// crowd.go_to(&surface, ann, east)?;
/// crowd.go_to(&surface, bob, west)?;
/// for _ in 0..120 {
///     crowd.step(&surface, 0.05, &Serial)?;
/// }
/// assert!(crowd.walkers().all(|walker| walker.status() == WalkerStatus::Arrived));
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Crowd {
    pub(crate) inner: zaroff_surface::crowd::Crowd,
    /// The surfaces, by the numbers that walkers have for them, each with how many are on it.
    grounds: Vec<(MadeOn, usize)>,
    mapping: Option<Mapping>,
    /// By the slots of the walkers' ids.
    path_options: Vec<KeptOptions>,
}

impl Default for Crowd {
    fn default() -> Self {
        Self::with_settings(zaroff_surface::crowd::Settings::USUAL)
    }
}

impl Crowd {
    /// A crowd with no walkers yet.
    pub fn new(options: &CrowdOptions) -> Result<Self> {
        options.settings().map(Self::with_settings)
    }

    fn with_settings(settings: zaroff_surface::crowd::Settings) -> Self {
        let inner = zaroff_surface::crowd::Crowd::new(settings);
        Self { inner, grounds: Vec::new(), mapping: None, path_options: Vec::new() }
    }

    /// Adds an idle walker with its feet at the nearest ground. Its speed is 1.4 metres a second. Its
    /// radius is the one that the surface was made for, or a human's if that is zero.
    ///
    /// With [`Surface::query`] it gets costs and beliefs of its own: see [`Self::set_path_options`].
    /// Walkers of several sizes may be on up to 16 surfaces of one level, and still avoid each other.
    pub fn add<'a>(&mut self, on: impl Into<PathQuery<'a>>, at: impl Point) -> Result<WalkerId> {
        let query = on.into();
        let surface = query.surface;
        let place = snap(query, PathEnd::Start, at)?;
        if self.len() >= MOST_WALKERS {
            let message = format!("a crowd holds at most {MOST_WALKERS} walkers");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let ground = self.admit(surface)?;
        let radius =
            if surface.radius() > 0.0 { surface.radius() } else { WalkerSize::default().radius() };
        let id = WalkerId(self.inner.add(&surface.inner, ground, place, radius as f32));
        self.path_options.resize(self.path_options.len().max(id.0.slot() + 1), Default::default());
        self.set_path_options(query, id)?;
        Ok(id)
    }

    /// Counts one more walker on a surface, and returns the surface's number.
    fn admit(&mut self, surface: &Surface) -> Result<usize> {
        if !self.is_empty() && self.mapping != Some(surface.mapping) {
            let message = "this surface is not of the level that the other walkers are on";
            return Err(Error::new(ErrorKind::InvalidArgument, message)
                .with_remedy("bake all from one scene, or shrink all from one surface"));
        }
        self.mapping = Some(surface.mapping);
        let known = self.grounds.iter().position(|ground| ground.0.is(surface));
        let unused = || self.grounds.iter().position(|ground| ground.1 == 0);
        let number = known.or_else(unused).unwrap_or(self.grounds.len());
        if number == MOST_SURFACES {
            let message = format!("a crowd's walkers are on at most {MOST_SURFACES} surfaces");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        self.grounds.resize(self.grounds.len().max(number + 1), Default::default());
        self.grounds[number].0.set(surface);
        self.grounds[number].1 += 1;
        Ok(number)
    }

    /// Copies the crowd together with a surface, to try out a future. The copied walkers are on the
    /// copied surface, whereas those of a plain `clone` stay on the original.
    pub fn clone_with(&self, surface: &Surface) -> (Self, Surface) {
        let (mut crowd, copy) = (self.clone(), surface.clone());
        for (ground, _) in crowd.grounds.iter_mut().filter(|ground| ground.0.is(surface)) {
            ground.set(&copy);
        }
        (crowd, copy)
    }

    /// Takes a walker out of the crowd.
    pub fn remove(&mut self, id: WalkerId) -> Result<()> {
        let walker = self.inner.remove(id.0).ok_or_else(|| missing(id))?;
        self.grounds[walker.ground()].1 -= 1;
        Ok(())
    }

    /// How many walkers there are.
    pub fn len(&self) -> usize {
        self.inner.len()
    }

    /// Whether there are no walkers.
    pub fn is_empty(&self) -> bool {
        self.inner.is_empty()
    }

    /// Where a walker is and what it is doing.
    pub fn walker(&self, id: WalkerId) -> Result<WalkerState<'_>> {
        let (walker, mapping) =
            self.inner.get(id.0).zip(self.mapping.as_ref()).ok_or_else(|| missing(id))?;
        Ok(WalkerState { walker, mapping })
    }

    /// Every walker, in the order in which they were added unless some were removed before.
    pub fn walkers(&self) -> impl Iterator<Item = WalkerState<'_>> {
        let mapping = self.mapping.as_ref();
        self.inner.iter().filter_map(move |walker| Some(WalkerState { walker, mapping: mapping? }))
    }

    /// Sets a walker's top speed, from 0 to 1,000 metres a second. At 0 it stands firm, and the others
    /// go round it. That also suits a body that only [`Self::put`] moves, such as a player's.
    pub fn set_speed(&mut self, id: WalkerId, speed: f64) -> Result<()> {
        self.walker_mut(id)?.speed = require::within("speed", speed, 0.0..=1e3)? as f32;
        Ok(())
    }

    /// Sets the metres, from 0 to 100, that a walker's body takes up among the others. Its distance
    /// from walls is its surface's matter.
    pub fn set_radius(&mut self, id: WalkerId, radius: f64) -> Result<()> {
        self.walker_mut(id)?.radius = require::within("radius", radius, 0.0..=100.0)? as f32;
        Ok(())
    }

    /// Sets the metres from its goal, up to 100, at which a walker has arrived. The default is 0.05.
    pub fn set_arrival(&mut self, id: WalkerId, distance: f64) -> Result<()> {
        let distance = require::within("the distance of arrival", distance, 0.0..=100.0)?;
        self.walker_mut(id)?.arrival = distance as f32;
        Ok(())
    }

    /// Gives a walker the costs, beliefs about doors, weight, approach and snapping of a query. It
    /// keeps its path unless they bar it. The shape of paths comes from [`CrowdOptions`]. For a cost
    /// function, find the path yourself and give it to [`Self::follow`].
    pub fn set_path_options<'a>(
        &mut self,
        on: impl Into<PathQuery<'a>>,
        id: WalkerId,
    ) -> Result<()> {
        let query = on.into();
        let (PathQuery { surface, options, .. }, rules) = (query, query.rules()?);
        let walker = self.walker_on_mut(surface, id)?;
        (walker.reach, walker.effort) = (options.reach(surface), options.effort);
        walker.set_rules(&surface.inner, rules);
        let kept = &mut self.path_options[id.0.slot()].0;
        if kept != options {
            kept.clone_from(options);
        }
        Ok(())
    }

    /// The next door on a walker's path, once its doorway is within `reach` metres, and until the
    /// walker has left it. A door that has stopped the walker is always the answer.
    pub fn door_ahead(
        &self,
        surface: &Surface,
        id: WalkerId,
        reach: f64,
    ) -> Result<Option<DoorAhead>> {
        let reach = require::not_negative("reach", reach)? as f32;
        let ahead = self.walker_on(surface, id)?.door_ahead(&surface.inner, reach);
        Ok(ahead.and_then(|(door, distance)| {
            Some(DoorAhead { door: surface.door_id(door)?, distance: distance.into() })
        }))
    }

    fn walker_mut(&mut self, id: WalkerId) -> Result<&mut Walker> {
        self.inner.get_mut(id.0).ok_or_else(|| missing(id))
    }

    fn walker_on(&self, surface: &Surface, id: WalkerId) -> Result<&Walker> {
        let walker = self.inner.get(id.0).ok_or_else(|| missing(id))?;
        if self.grounds[walker.ground()].0.is(surface) {
            return Ok(walker);
        }
        Err(Error::new(ErrorKind::InvalidArgument, format!("{id:?} is on another surface"))
            .with_remedy("give the surface that it was added on, and not a copy"))
    }

    fn walker_on_mut(&mut self, surface: &Surface, id: WalkerId) -> Result<&mut Walker> {
        self.walker_on(surface, id)?;
        self.walker_mut(id)
    }
}

fn snap(query: PathQuery, end: PathEnd, point: impl Point) -> Result<Place> {
    let name = if end == PathEnd::Start { "the start" } else { "the goal" };
    let point = query.surface.mapping.place_in(name, point)?;
    query.snap_end(query.rules()?, end, point).map_err(OffSurface::into_error)
}

fn missing(id: WalkerId) -> Error {
    Error::new(ErrorKind::NotFound, format!("{id:?} is not a walker of this crowd"))
}
