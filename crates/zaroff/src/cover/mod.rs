//! Places that hide the whole body, and the least exposed ways between places.

mod answer;
mod hull;
mod own_view;
mod query;
mod search;
mod survey;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use answer::{CoverAnswer, ExposedPath, HiddenRegion, HidingSpot};
pub use query::{CoverMethod, CoverQuery, Protection, SensorPattern, Threat};
pub use search::CoverSearch;
pub use survey::{SurveyOptions, SurveySample};
use zaroff_core::{Error, ErrorKind, Point, Result, require};
use zaroff_cover::Site;
pub use zaroff_cover::{CoverFlaw, CoverPreferences, CoverQuality};

use crate::{DoorState, OffSurface, PathEnd, PathQuery, Scene};

/// Finds hiding places in a scene, with no markup. It only borrows, so make one whenever you ask.
///
/// Every spot that it offers hides the whole body from every threat, has ground and room, and can
/// be walked to. To ask often, or a little at a time, keep a [`CoverSearch`].
///
/// ```
/// use zaroff::{Collider, Cover, CoverQuery, Frame, Model, Scene, Transform};
///
/// let mut scene = Scene::empty(Frame::default())?;
/// for (low, high) in [([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]), ([0.0, 0.0, -2.0], [0.3, 3.0, 2.0])] {
///     let solid = Model::from_collider(&Collider::cuboid(low, high), scene.frame())?;
///     scene.add(&solid, Transform::at([0.0; 3]))?;
/// }
/// let query = CoverQuery::new([1.0, 0.0, 5.0]).with_threat([-12.0, 1.7, 0.0]);
/// let answer = Cover::new(&scene).find(&query)?;
/// let spot = answer.best().expect("the wall hides a body");
/// assert!(spot.at[0] > 0.3 && spot.distance < 5.0);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Cover<'a> {
    scene: &'a Scene,
    ground: Option<PathQuery<'a>>,
}

impl<'a> Cover<'a> {
    /// Without a surface, rays find the ground, and a walk is one straight leg or two.
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, ground: None }
    }

    /// Walks on a [`Surface`](crate::Surface), or on [`Surface::query`](crate::Surface::query) with
    /// one walker's costs and beliefs. A door that is believed shut is also believed to hide, and
    /// one believed open not to.
    #[must_use]
    pub fn on(self, ground: impl Into<PathQuery<'a>>) -> Self {
        Self { ground: Some(ground.into()), ..self }
    }

    /// The best places to hide. Finding none is an answer too.
    ///
    /// It is an error if a number is out of range, if the body has no ground under it, or if the
    /// method needs a surface and there is none.
    pub fn find(self, query: &CoverQuery) -> Result<CoverAnswer> {
        CoverSearch::default().find(self, query).cloned()
    }

    /// What is wrong with a spot now, given the query's threats and body; none if it still holds.
    /// It is as exact as the test that confirmed the spot, and costs a few rays for each threat.
    pub fn recheck(self, query: &CoverQuery, spot: &HidingSpot) -> Result<Option<CoverFlaw>> {
        CoverSearch::default().recheck(self, query, spot)
    }

    /// The way from the query's feet to a goal that its threats see least of, in its tallest posture.
    /// A metre in sight costs `wariness` metres more than a hidden one, from 0 to 1,000; 10 is
    /// cautious. None if no way leads there. It needs a surface under both ends.
    pub fn least_exposed_path(
        self,
        query: &CoverQuery,
        goal: impl Point,
        wariness: f64,
    ) -> Result<Option<ExposedPath>> {
        let wariness = require::within("wariness", wariness, 0.0..=1e3)? as f32;
        let (ground, mapping) = (self.ground("the least exposed path")?, &self.scene.mapping);
        let (scene, mut question) = (self.believed()?, zaroff_cover::Question::default());
        query.check(&scene, mapping, &mut question)?;
        let snap = |end, point| {
            ground.snap_end(ground.rules()?, end, point).map_err(OffSurface::into_error)
        };
        let goal = mapping.place_in("the goal", goal)?;
        let ends = [snap(PathEnd::Start, question.feet)?, snap(PathEnd::Goal, goal)?];
        let route = ground.with_terms(|terms| {
            zaroff_cover::least_exposed_route(&scene, terms, &question, ends, wariness)
        })?;
        Ok(route.map(|route| ExposedPath::new(&route, mapping)))
    }

    fn ground(self, purpose: &str) -> Result<PathQuery<'a>> {
        let missing = || {
            Error::new(ErrorKind::InvalidArgument, format!("{purpose} needs a surface"))
                .with_remedy("give one to Cover::on")
        };
        let ground = self.ground.ok_or_else(missing)?;
        if ground.surface.frame() != self.scene.frame() {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "the surface and the scene have different frames",
            )
            .with_remedy("build the surface's level in Scene::frame, origin included"));
        }
        Ok(ground)
    }

    /// The scene with its doors as the walker believes them to be.
    fn believed(self) -> Result<Cow<'a, zaroff_scene::Scene>> {
        let mut scene = Cow::Borrowed(&self.scene.inner);
        let Some(ground) = self.ground else { return Ok(scene) };
        let rules = ground.rules()?;
        for (id, door) in self.scene.inner.doors() {
            let belief = rules.belief(id.0.slot() as u32);
            let openness = belief.map(|state| f32::from(state == DoorState::Open));
            if let Some(openness) = openness.filter(|&openness| openness != door.openness()) {
                scene.to_mut().set_door(id, openness)?;
            }
        }
        Ok(scene)
    }

    fn with_site<T>(self, work: impl FnOnce(Site) -> Result<T>) -> Result<T> {
        let scene = &*self.believed()?;
        if self.ground.is_none() {
            return work(Site { scene, ground: None });
        }
        let ground = self.ground("cover")?;
        let reach = ground.options.reach(ground.surface);
        ground.with_terms(|terms| work(Site { scene, ground: Some((terms, reach)) }))?
    }
}
