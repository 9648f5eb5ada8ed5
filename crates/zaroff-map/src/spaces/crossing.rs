//! Follows the feet from space to space.

use glam::Vec3;

use super::SpaceId;
use crate::Map;

/// The paper's three cases on crossing an exit, each with the space that is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Crossing {
    /// This exit has been crossed before.
    KnownLink(SpaceId),
    /// The space has been entered before, but not this way: a loop has closed.
    NewLink(SpaceId),
    /// The space was residual until now.
    NewSpace(SpaceId),
}

impl Map {
    /// Notes where the feet are, and says if they have just crossed an exit.
    pub fn tread(&mut self, feet: Vec3) -> Option<Crossing> {
        if !feet.abs().cmplt(Vec3::splat(crate::grid::EXTENT - 1.0)).all() {
            return None;
        }
        self.stand(feet);
        let cell = self.grid.cell(feet);
        let patch = self.spaces.patch_at(cell)?;
        let patch = &mut self.spaces.patches[patch as usize];
        patch.measures.is_entered = true;
        let here = patch.space;
        let space = self.spaces.spaces.get_mut(&here)?;
        let is_new = !std::mem::replace(&mut space.measures.is_entered, true);
        let before = self.spaces.feet.replace(feet)?;
        let left = self.space_at(before).filter(|&left| left != here)?;
        if !is_new && self.has_crossed(left, here, feet) {
            return Some(Crossing::KnownLink(here));
        }
        // A gap too narrow for an exit is never found crossed, and would be listed at every pass.
        let is_same = |step: &[Vec3; 2]| step[0].distance(before).max(step[1].distance(feet)) < 0.1;
        if !self.spaces.crossings.iter().any(is_same) {
            self.spaces.crossings.push([before, feet]);
        }
        Some(if is_new { Crossing::NewSpace(here) } else { Crossing::NewLink(here) })
    }

    /// Whether the exit between two spaces that is nearest to the feet has been crossed before.
    fn has_crossed(&self, left: SpaceId, here: SpaceId, feet: Vec3) -> bool {
        let exits = self.links_of(here).into_iter().filter(|exit| exit.to == Some(left));
        let exit = exits.min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)));
        // A span can move a little after it was crossed.
        exit.is_some_and(|exit| {
            let is_here = |step: &[Vec3; 2]| exit.distance(step[0].midpoint(step[1])) < 0.75;
            self.spaces.crossings.iter().any(is_here)
        })
    }
}
