//! Makes a map that has been read from a file safe to use.

use super::Spaces;
use super::patches::{Plot, Share};
use super::spans::Gate;
use crate::grid::{BlockId, Grid, NOWHERE, is_within_extent};

impl Spaces {
    /// Rebuilds what is not saved, and says whether all that is named exists and lies on the map.
    pub(crate) fn restore(&mut self, grid: &Grid) -> bool {
        let is_block = |id: &BlockId| *id != NOWHERE && (*id as usize) < grid.blocks.len();
        let is_patch = |id: &u32| (*id as usize) < self.patches.len();
        let spaces = self.spaces.values().flat_map(|space| &space.patches);
        let is_sound = self.changed.iter().chain(&self.unspanned).all(is_block)
            && self.unused.iter().chain(spaces).all(is_patch)
            && self.unused.iter().all(|&id| self.patches[id as usize].pieces.is_empty())
            && self.gates.values().flatten().all(|gate| gate.is_plausible())
            && self.lots.len() <= grid.tiles.len()
            && self.lots.iter().all(|lot| {
                let mut spans =
                    lot.corners.iter().map(|c| Gate([c.place, c.end.unwrap_or(c.place)]));
                lot.walled
                    .iter()
                    .chain(lot.corners.iter().map(|corner| &corner.block))
                    .all(is_block)
                    && lot.patches.iter().all(is_patch)
                    && spans.all(Gate::is_plausible)
            })
            && self.patches.iter().all(|patch| {
                patch.pieces.iter().all(|piece| is_block(&piece.block))
                    && patch.contacts.iter().all(|contact| {
                        is_patch(&contact.patch) && contact.ends.into_iter().all(is_within_extent)
                    })
            });
        if is_sound {
            self.plots = vec![Plot::default(); grid.blocks.len()];
            self.changed.iter().for_each(|&id| self.plots[id as usize].is_changed = true);
            for (patch, own) in (0..).zip(&self.patches) {
                for piece in &own.pieces {
                    let share = Share { patch, cells: piece.cells, core: piece.core };
                    self.plots[piece.block as usize].add(share);
                }
            }
            self.plots.iter_mut().for_each(Plot::sort);
        }
        is_sound
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::hall;

    #[test]
    fn a_patch_that_is_far_away_or_both_used_and_unused_is_refused() {
        let damages: [fn(&mut Spaces); 2] = [
            |spaces| spaces.patches[0].contacts[0].ends[0].x = 1e30,
            |spaces| spaces.unused.push(0),
        ];
        for (index, damage) in damages.into_iter().enumerate() {
            let mut map = hall([1.0, 11.0]);
            assert!(map.spaces.restore(&map.grid));
            damage(&mut map.spaces);
            assert!(!map.spaces.restore(&map.grid), "damage {index}");
        }
    }
}
