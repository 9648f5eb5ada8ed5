//! The looks of one update, shared among the caller's threads.

use std::sync::{Mutex, PoisonError};

use zaroff_core::{Jobs, Key, Result, for_each_chunk};
use zaroff_scene::Scene;

use super::cells::Zone;
use super::ledger::Seen;
use super::unit::Gaze;
use super::{Fog, Map, cells, voxels};

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub cells: cells::Scratch,
    voxels: voxels::Scratch,
}

/// Aligned so that no two workers write to one cache line. It must stay on the heap, since Python
/// aligns the objects that hold a fog to 16 bytes.
#[derive(Debug, Default)]
#[repr(align(128))]
struct Desk(Mutex<Scratch>);

#[derive(Debug)]
struct Look {
    unit: Key,
    gaze: Gaze,
    is_done: bool,
}

/// Room that is kept from one update to the next.
#[derive(Debug, Default)]
pub(super) struct Work {
    /// For each worker.
    scratches: Vec<Desk>,
    looks: Vec<(Look, Vec<Seen>)>,
    /// For what is done on the calling thread.
    pub own: (Scratch, Vec<Seen>),
}

impl Gaze {
    pub(super) fn zone(&self) -> Zone {
        Zone::ball(self.eye, self.range)
    }
}

impl Fog {
    /// Has the units look that have waited longest, and says how many did.
    pub(super) fn look(&mut self, scene: &Scene, jobs: &dyn Jobs) -> Result<usize> {
        #[cfg(feature = "gpu")]
        if self.gpu.is_some() {
            return self.look_on_gpu(scene);
        }
        let count = self.call_up();
        let Work { scratches, looks, .. } = &mut self.work;
        let looks = &mut looks[..count];
        scratches.resize_with(jobs.workers().max(scratches.len()), Desk::default);
        self.map.take(scene, looks, scratches, jobs);
        if looks.iter().any(|(look, _)| !look.is_done) {
            let left = looks.iter().filter(|(look, _)| !look.is_done);
            self.map.build(scene, left.map(|(look, _)| look.gaze.zone()), jobs, &mut self.teams)?;
            self.map.take(scene, looks, scratches, jobs);
        }
        for (look, seen) in looks {
            let Some(member) = self.members.get_mut(look.unit) else { continue };
            self.teams.get_mut(member.unit.team).queue.pop_front();
            self.teams.exchange(member.unit.team, &member.seen, seen);
            member.seen.clone_from(seen);
            (member.looked, member.is_due) = (Some(look.gaze), false);
        }
        Ok(count)
    }

    /// Lists the looks to take, and counts them. Each team has a budget of its own, so that what
    /// unseen enemies do cannot show in how soon its fog lifts.
    fn call_up(&mut self) -> usize {
        let due = self.teams.all.iter().flat_map(|team| {
            team.queue.iter().take(self.settings.budget.try_into().unwrap_or(usize::MAX))
        });
        let mut count = 0;
        for (unit, member) in due.filter_map(|&key| Some((key, self.members.get(key)?))) {
            let look = Look { unit, gaze: member.gaze, is_done: false };
            match self.work.looks.get_mut(count) {
                Some(slot) => slot.0 = look,
                None => self.work.looks.push((look, Vec::new())),
            }
            count += 1;
        }
        count
    }
}

impl Map {
    /// Takes those looks that are not done, and whose cells are made.
    fn take(
        &self,
        scene: &Scene,
        looks: &mut [(Look, Vec<Seen>)],
        scratches: &[Desk],
        jobs: &dyn Jobs,
    ) {
        let chunk_size = if matches!(self, Self::Surface(_)) { 1 } else { 16 };
        for_each_chunk(jobs, looks, chunk_size, |worker, _, chunk| {
            let scratch = &mut *scratches[worker].0.lock().unwrap_or_else(PoisonError::into_inner);
            for (Look { gaze, is_done, .. }, seen) in chunk.iter_mut().filter(|l| !l.0.is_done) {
                seen.clear();
                *is_done = match self {
                    Self::Surface(cells) => {
                        cells.look(scene, gaze, &gaze.zone(), &mut scratch.cells, seen)
                    }
                    Self::Voxels(voxels) => {
                        voxels.look(scene, gaze, &mut scratch.voxels, seen);
                        true
                    }
                };
                seen.sort_unstable_by_key(|seen| seen.page);
            }
        });
    }
}
