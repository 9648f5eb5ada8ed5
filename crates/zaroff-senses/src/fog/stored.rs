//! Copies of a fog, its hash, and the checks on one that was read from a file.

use zaroff_core::{Result, hash_of, holds_nan};
use zaroff_scene::Scene;

use super::changes::changes;
use super::unit::Gaze;
use super::{Fog, MOST_VOXELS, Map, Member, Method, TEAMS, Voxels};
use crate::bits::bits_in;

impl Fog {
    /// All but its scratch space and its hold on the GPU. It needs [`Self::resume`] before it is used.
    pub fn copy(&self, scene: &Scene) -> Self {
        Self {
            settings: self.settings,
            map: self.map.clone(),
            teams: self.teams.clone(),
            members: self.members.clone(),
            memories: self.memories.clone(),
            departed: self.departed.clone(),
            is_stirred: self.is_stirred,
            revision: 0,
            unfollowed: self
                .unfollowed
                .iter()
                .copied()
                .chain(changes(scene, self.revision))
                .collect(),
            identity: Default::default(),
            work: Default::default(),
            #[cfg(feature = "gpu")]
            gpu: None,
        }
    }

    /// Takes the state of a [`Self::copy`], in a scene that is as it was then.
    pub fn resume(&mut self, copy: &Self, scene: &Scene) -> Result<()> {
        if self.settings.method != copy.settings.method {
            *self = Self::new(scene, copy.settings)?;
        }
        *self = Self {
            revision: scene.revision(),
            unfollowed: copy.unfollowed.clone(),
            work: std::mem::take(&mut self.work),
            #[cfg(feature = "gpu")]
            gpu: self.gpu.take().map(super::gpu::Gpu::without_moving),
            ..copy.copy(scene)
        };
        Ok(())
    }

    /// A hash of the units and of what each team knows. Cells that were only made do not count.
    pub fn hash(&self) -> u64 {
        let own = hash_of(&(self.settings, self.teams.now, &self.departed));
        let teams =
            self.teams.all.iter().fold(own, |all, team| {
                hash_of(&(all, team.audience, &team.queue, team.ledger.hash()))
            });
        let units = self.members.iter().fold(teams, |all, (key, member)| {
            hash_of(&(all, key, member.unit, member.looked, member.seen_by))
        });
        (self.memories.iter())
            .fold(units, |all, (key, memory)| hash_of(&(all, key, memory.unit, memory.last_seen)))
    }

    /// Whether a fog that was read from a file can be updated and read.
    pub fn is_sound(&self) -> bool {
        let (teams, Some(pages)) = (&self.teams.all, self.checked_pages()) else { return false };
        let members = || self.members.iter().map(|(_, member)| member);
        let looks_for = |team: usize| {
            let givers = members()
                .filter(move |own| teams[usize::from(own.unit.team)].audience >> team & 1 == 1);
            givers.map(|member| &member.seen[..])
        };
        teams.len() <= TEAMS.into()
            && self.teams.now.update < 1 << 62
            && teams.iter().all(|team| self.are_teams(team.audience))
            && self.departed.iter().all(|&(_, seen_by)| self.are_teams(seen_by))
            && self.memories.iter().all(|(&(team, _), memory)| {
                usize::from(team.max(memory.unit.team)) < teams.len() && memory.unit.is_sound()
            })
            && members().all(|member| self.is_member(member, pages))
            && self.queues_hold_the_due()
            && (0..teams.len()).all(|team| teams[team].ledger.agrees_with(pages, looks_for(team)))
            && !holds_nan(self)
    }

    /// How many pages of texels the map has, if it is sound and is the one that the settings name.
    fn checked_pages(&self) -> Option<usize> {
        match (&self.map, self.settings.method) {
            (Map::Surface(cells), Method::Surface { cell }) => {
                cells.are_sound(cell).then_some(cells.groups.len())
            }
            (Map::Voxels(voxels), Method::Voxels { bounds, counts, viewport, .. }) => {
                let is_sound = (1.0..=MOST_VOXELS).contains(&counts.as_dvec3().element_product())
                    && viewport.iter().all(|side| (1..=1024).contains(side))
                    && hash_of(voxels) == hash_of(&Voxels::new(bounds, counts, viewport));
                is_sound.then(|| voxels.pages())
            }
            _ => None,
        }
    }

    fn are_teams(&self, mask: u64) -> bool {
        bits_in(mask).all(|team| team < self.teams.all.len())
    }

    fn is_member(&self, member: &Member, pages: usize) -> bool {
        usize::from(member.unit.team) < self.teams.all.len()
            && member.unit.is_sound()
            && member.gaze.is_sound()
            && member.looked.iter().all(Gaze::is_sound)
            && self.check(&member.unit).is_ok()
            && self.are_teams(member.seen_by)
            && member.seen.iter().all(|seen| (seen.page as usize) < pages)
    }

    /// A unit that was due and in no queue would never look again.
    fn queues_hold_the_due(&self) -> bool {
        let queues = (self.teams.all.iter().enumerate())
            .flat_map(|(number, team)| team.queue.iter().map(move |&key| (key, number)));
        let mut queued: Vec<_> = queues.collect();
        queued.sort_unstable();
        let due = self.members.iter().filter(|(_, member)| member.is_due);
        due.map(|(key, member)| (key, usize::from(member.unit.team))).eq(queued)
    }
}
