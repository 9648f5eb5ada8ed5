//! Copies of a fog, its hash, and the checks on one that was read from a file.

use zaroff_core::{Result, hash_of, holds_nan};
use zaroff_scene::Scene;

use super::changes::changes;
use super::unit::Gaze;
use super::{Fog, Map, Method, TEAMS};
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

    pub fn is_sound(&self) -> bool {
        let teams = &self.teams.all;
        let are_teams = |mask: u64| bits_in(mask).all(|team| team < teams.len());
        let pages = match (&self.map, self.settings.method) {
            (Map::Surface(cells), Method::Surface { .. }) if cells.are_sound() => {
                cells.groups.len()
            }
            (Map::Voxels(voxels), Method::Voxels { bounds, counts, viewport, .. })
                if (1.0..2e9).contains(&counts.as_dvec3().element_product())
                    && viewport.iter().all(|side| (1..=1024).contains(side))
                    && hash_of(voxels)
                        == hash_of(&super::Voxels::new(bounds, counts, viewport)) =>
            {
                voxels.pages()
            }
            _ => return false,
        };
        let members = || self.members.iter().map(|(_, member)| member);
        let looks_for = |team: usize| {
            let givers = members()
                .filter(move |own| teams[usize::from(own.unit.team)].audience >> team & 1 == 1);
            givers.map(|member| &member.seen[..])
        };
        teams.len() <= TEAMS.into()
            && self.teams.now.update < 1 << 62
            && teams.iter().all(|team| are_teams(team.audience))
            && self.departed.iter().all(|&(_, seen_by)| are_teams(seen_by))
            && self.memories.iter().all(|(&(team, _), memory)| {
                usize::from(team.max(memory.unit.team)) < teams.len() && memory.unit.is_sound()
            })
            && members().all(|member| {
                usize::from(member.unit.team) < teams.len()
                    && member.unit.is_sound()
                    && member.gaze.is_sound()
                    && member.looked.iter().all(Gaze::is_sound)
                    && self.check(&member.unit).is_ok()
                    && are_teams(member.seen_by)
                    && member.seen.iter().all(|seen| (seen.page as usize) < pages)
            })
            && (0..teams.len()).all(|team| teams[team].ledger.agrees_with(pages, looks_for(team)))
            && !holds_nan(self)
    }
}
