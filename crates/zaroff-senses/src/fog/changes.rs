//! Following the scene: a change costs a look only to those who can see it.

use zaroff_core::{Aabb, Blocks, Channel, Result, Serial};
use zaroff_scene::Scene;

use super::cells::Zone;
use super::unit::Gaze;
use super::{Fog, Map};

/// Metres by which a change is grown, to take in the sites on its surface.
const MARGIN: f32 = 0.02;

/// The boxes in which what can be seen has changed.
pub(super) fn changes(scene: &Scene, revision: u64) -> impl Iterator<Item = Aabb> {
    let shows = |blocks: Blocks| blocks.contains(Channel::Sight) || blocks.contains(Channel::Shots);
    let changes = scene.changes_since(revision).filter(move |change| shows(change.blocks));
    changes.map(|change| change.bounds.grown(MARGIN))
}

impl Fog {
    pub(super) fn follow(&mut self, scene: &Scene) -> Result<()> {
        for changed in self.unfollowed.clone().into_iter().chain(changes(scene, self.revision)) {
            self.absorb(scene, changed)?;
            self.is_stirred = true;
        }
        self.unfollowed.clear();
        self.revision = scene.revision();
        Ok(())
    }

    fn absorb(&mut self, scene: &Scene, changed: Aabb) -> Result<()> {
        let is_near =
            |gaze: &Gaze, bounds: Aabb| bounds.distance_squared(gaze.eye) < gaze.range * gaze.range;
        let Map::Surface(cells) = &mut self.map else {
            for (key, member) in self.members.iter_mut() {
                if member.looked.is_some_and(|gaze| is_near(&gaze, changed)) {
                    self.teams.summon(key, member);
                }
            }
            self.outdate_footprints(changed);
            return Ok(());
        };
        cells.outdate(scene, changed);
        let in_its_bricks = changed.grown(cells.grid.brick_size());
        let spare = &mut self.work.own.1;
        // Everybody lets go of the bricks that are out of date, before any is made again.
        for (key, member) in self.members.iter_mut() {
            let Some(gaze) = member.looked.filter(|gaze| is_near(gaze, in_its_bricks)) else {
                continue;
            };
            // From close by, a narrow cone can fall between a door's sites.
            let faces_it = || {
                let ahead = gaze.eye + gaze.forward * changed.distance_squared(gaze.eye).sqrt();
                gaze.may_reach(changed)
                    && scene.clear(gaze.eye, ahead.clamp(changed.min, changed.max), gaze.filter())
            };
            if !member.is_due
                && (cells.looks_through(gaze.eye, &member.seen, changed) || faces_it())
            {
                self.teams.summon(key, member);
            }
            spare.clear();
            spare.extend(member.seen.iter().filter(|seen| cells.is_current(seen.page)));
            self.teams.exchange(member.unit.team, &member.seen, spare);
            member.seen.clone_from(spare);
        }
        self.outdate_footprints(in_its_bricks);
        self.glance(scene, changed, |gaze| is_near(gaze, in_its_bricks))
    }

    /// Has the units near a change look at its bricks alone, unless a whole look is sure to follow.
    fn glance(
        &mut self,
        scene: &Scene,
        changed: Aabb,
        is_near: impl Fn(&Gaze) -> bool,
    ) -> Result<()> {
        let (scratch, spare) = &mut self.work.own;
        let all_look_now = self.settings.budget >= self.members.len() as u64;
        for (_, member) in self.members.iter_mut().filter(|(_, m)| !(m.is_due && all_look_now)) {
            let Some(gaze) = member.looked.filter(&is_near) else { continue };
            let zone = Zone { bounds: changed, ..gaze.zone() };
            self.map.build(scene, [zone].into_iter(), &Serial, &mut self.teams)?;
            let Map::Surface(cells) = &self.map else { continue };
            spare.clone_from(&member.seen);
            cells.look(scene, &gaze, &zone, &mut scratch.cells, spare);
            spare.sort_unstable_by_key(|seen| seen.page);
            self.teams.exchange(member.unit.team, &member.seen, spare);
            member.seen.clone_from(spare);
        }
        Ok(())
    }
}
