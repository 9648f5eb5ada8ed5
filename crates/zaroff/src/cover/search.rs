//! A search that keeps its memory, and can be spread over ticks.

use zaroff_core::{Error, ErrorKind, Result};
use zaroff_cover::{Question, Search};

use super::hull::level_direction;
use super::own_view::OwnView;
use super::{Cover, CoverAnswer, CoverFlaw, CoverMethod, CoverQuery, HidingSpot};
use crate::surface::MadeOn;

/// One search for cover at a time, and the memory for the next. Keep one for each character that
/// searches over several ticks, or one for each thread.
///
/// ```
/// # use zaroff::{Cover, CoverQuery, CoverSearch, Level, Scene};
/// # let corners = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 30.0], [30.0, 0.0, -9.0]];
/// # let scene = Scene::new(&Level::from_triangles(&corners, &[[0, 1, 2]])?)?;
/// let (cover, mut search) = (Cover::new(&scene), CoverSearch::default());
/// search.start(cover, &CoverQuery::new([0.0; 3]).with_threat([8.0, 1.7, 0.0]))?;
/// while !search.advance(cover, 50)? {
///     // Once a tick: set off for `search.answer().tentative`, if there is one.
/// }
/// assert!(search.answer().spots.is_empty() && search.answer().least_exposed.is_some());
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CoverSearch {
    inner: Search,
    question: Question,
    /// For rechecking, which must not disturb a search.
    recheck: Question,
    own_view: OwnView,
    searching: bool,
    made_on: Option<MadeOn>,
    answer: CoverAnswer,
}

impl CoverSearch {
    /// Like [`Cover::find`].
    pub fn find(&mut self, cover: Cover, query: &CoverQuery) -> Result<&CoverAnswer> {
        self.start(cover, query)?;
        self.advance(cover, usize::MAX)?;
        Ok(&self.answer)
    }

    /// Checks a query and forgets the last search. [`CoverMethod::OwnView`] is answered at once.
    pub fn start(&mut self, cover: Cover, query: &CoverQuery) -> Result<()> {
        let mapping = &cover.scene.mapping;
        self.searching = false;
        self.inner.reset();
        self.answer.publish(self.inner.answer(), true, mapping);
        query.check(&*cover.believed()?, mapping, &mut self.question)?;
        match query.method {
            _ if query.brings_candidates() => {}
            CoverMethod::Grid => {}
            CoverMethod::Depth => drop(cover.ground("the depth method")?),
            CoverMethod::Shadow => drop(cover.ground("the shadow method")?),
            CoverMethod::OwnView => {
                let guesses =
                    self.own_view.guess(&cover.scene.inner, &self.question, &query.familiar)?;
                self.answer.publish(&guesses, false, mapping);
                return Ok(());
            }
        }
        self.made_on = cover.ground.map(|ground| {
            let mut made_on = MadeOn::default();
            made_on.set(ground.surface);
            made_on
        });
        self.searching = true;
        Ok(())
    }

    /// Goes on until about `rays` more have been cast, and says whether the search has ended.
    ///
    /// It finishes the test in hand, which is mostly a few dozen rays. The depth maps and the
    /// shadows are made whole in the first call. If nothing moves, the answer does not depend on how
    /// the work was divided; if ground that the search uses is rebaked, it begins again.
    pub fn advance(&mut self, cover: Cover, rays: usize) -> Result<bool> {
        if !self.searching {
            return Ok(true);
        }
        let same_ground = match (&self.made_on, cover.ground) {
            (Some(made_on), Some(ground)) => made_on.is(ground.surface),
            (made_on, ground) => made_on.is_none() && ground.is_none(),
        };
        if !same_ground {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "the search was started on another surface",
            )
            .with_remedy("start it again"));
        }
        let ended = cover.with_site(|site| self.inner.advance(site, &self.question, rays))?;
        self.answer.publish(self.inner.answer(), true, &cover.scene.mapping);
        self.searching = !ended;
        Ok(ended)
    }

    /// What has been found so far.
    pub fn answer(&self) -> &CoverAnswer {
        &self.answer
    }

    /// Like [`Cover::recheck`]. A search that is under way is not disturbed.
    pub fn recheck(
        &mut self,
        cover: Cover,
        query: &CoverQuery,
        spot: &HidingSpot,
    ) -> Result<Option<CoverFlaw>> {
        let (scene, mapping) = (cover.believed()?, &cover.scene.mapping);
        query.check(&scene, mapping, &mut self.recheck)?;
        let hull = query.hull(mapping, spot.posture)?;
        let pose = (mapping.place_in("the spot", spot.at)?, level_direction(mapping, spot.facing)?);
        Ok(zaroff_cover::recheck(&scene, &self.recheck, hull, pose, &mut self.inner))
    }
}
