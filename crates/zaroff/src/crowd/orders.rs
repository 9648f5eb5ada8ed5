//! What a walker can be told to do.

use zaroff_core::{Error, ErrorKind, Point, Result};
use zaroff_surface::Place;

use super::{Crowd, WalkerId, snap};
use crate::{Path, PathEnd, Surface};

impl Crowd {
    /// Sends a walker to the ground nearest to `goal`. It finds its path in the next step.
    ///
    /// A goal beyond the snapping distance is an error of the kind
    /// [`NowhereToStand`](ErrorKind::NowhereToStand), and leaves the walker as it was. Giving the goal
    /// that it is already walking to costs no search.
    pub fn go_to(&mut self, surface: &Surface, id: WalkerId, goal: impl Point) -> Result<()> {
        let goal = self.goal_for(surface, id, goal)?;
        self.walker_mut(id)?.go_to(&surface.inner, goal);
        Ok(())
    }

    /// Sends many walkers to one goal, round which they settle. One search serves all of them who
    /// have the same costs and beliefs.
    pub fn go_together(
        &mut self,
        surface: &Surface,
        ids: &[WalkerId],
        goal: impl Point,
    ) -> Result<()> {
        ids.iter().try_for_each(|&id| self.walker_on(surface, id).map(drop))?;
        let Some(&first) = ids.first() else { return Ok(()) };
        let goal = self.goal_for(surface, first, goal)?;
        self.inner.go_together(&surface.inner, ids.iter().map(|id| id.0), goal);
        Ok(())
    }

    fn goal_for(&self, surface: &Surface, id: WalkerId, goal: impl Point) -> Result<Place> {
        self.walker_on(surface, id)?;
        snap(surface.query(&self.path_options[id.0.slot()].0), PathEnd::Goal, goal)
    }

    /// Has a walker follow a path, which it joins near its start. If the path is barred later, the
    /// walker finds its own way to the end.
    pub fn follow(&mut self, surface: &Surface, id: WalkerId, path: &Path) -> Result<()> {
        self.walker_on(surface, id)?;
        if !path.holds(surface.query(&self.path_options[id.0.slot()].0)) {
            let message = "the path is of another surface, or is barred to this walker";
            return Err(
                Error::new(ErrorKind::InvalidArgument, message).with_remedy("find it again")
            );
        }
        self.walker_mut(id)?.follow(&surface.inner, &path.inner);
        Ok(())
    }

    /// Has a walker keep as near to a velocity, in the level's units a second, as its speed, the
    /// borders and the others allow. The velocity turns with the ground at each fold.
    pub fn drive(&mut self, id: WalkerId, velocity: impl Point) -> Result<()> {
        let velocity = self.walker(id)?.mapping.offset_in("the velocity", velocity)?;
        self.walker_mut(id)?.drive(velocity);
        Ok(())
    }

    /// Takes away a walker's goal. It stands where it is, and makes way for others.
    pub fn stop(&mut self, id: WalkerId) -> Result<()> {
        self.walker_mut(id)?.stop();
        Ok(())
    }

    /// Puts a walker on the ground at `at`, where the caller has moved its body. It keeps its goal,
    /// and after a move of more than 2 m it finds a new path there.
    pub fn put(&mut self, surface: &Surface, id: WalkerId, at: impl Point) -> Result<()> {
        let point = surface.mapping.place_in("the place", at)?;
        if self.walker_on_mut(surface, id)?.put(&surface.inner, point) {
            return Ok(());
        }
        // Snapping fails too, and says by how much.
        snap(surface.query(&self.path_options[id.0.slot()].0), PathEnd::Start, at).map(drop)
    }
}
