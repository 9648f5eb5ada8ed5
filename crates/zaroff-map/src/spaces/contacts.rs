//! Finds where patches touch.

use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};
use zaroff_core::math::lift;

use super::patches::PatchId;
use crate::Map;
use crate::grid::{BlockId, CELL};
use crate::mask::{self, Mask, STEPS};
use crate::polyline::stretched;

/// What lies between two patches that touch, the least of a barrier last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Seam {
    Span,
    Band,
    Tile,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Contact {
    pub patch: PatchId,
    pub seam: Seam,
    /// How many sides of cells they share, facing along x and along z.
    pub sides: IVec2,
    pub ends: [Vec3; 2],
}

impl Map {
    /// Records where a block's patches touch others. Each pair of fresh blocks is met once.
    pub(super) fn find_contacts(&mut self, id: BlockId, fresh: &[(u32, i32)]) {
        let own = self.spaces.plots[id as usize];
        for (index, one) in own.shares().iter().enumerate() {
            for other in &own.shares()[index + 1..] {
                for (side, step) in STEPS.into_iter().enumerate() {
                    let inner = mask::cells(one.cells & !mask::RIMS[side]);
                    let touching = inner.filter(|&cell| other.cells & mask::bit(cell + step) != 0);
                    let cells = touching.map(mask::bit).sum();
                    self.add_contact([one.patch, other.patch], Seam::Span, id, cells, side);
                }
            }
            for (side, next) in self.grid[id].links.into_iter().enumerate() {
                let others = &self.spaces.plots[next as usize];
                if others.shares().iter().all(|other| other.patch == one.patch)
                    || self.onward(id, side).is_none()
                    || (side >= 2 && fresh.binary_search(&self.lot_of(next)).is_ok())
                {
                    continue;
                }
                for other in { *others }.shares().iter().filter(|other| other.patch != one.patch) {
                    let seam = match mask::across(other.core, side ^ 2) & one.core {
                        0 => Seam::Span,
                        _ if self.grid[id].band != self.grid[next].band => Seam::Band,
                        _ => Seam::Tile,
                    };
                    let cells = mask::across(other.cells, side ^ 2) & one.cells;
                    self.add_contact([one.patch, other.patch], seam, id, cells, side);
                }
            }
        }
    }

    /// Adds one side of some cells of a block to what two patches share.
    fn add_contact(
        &mut self,
        pair: [PatchId; 2],
        seam: Seam,
        id: BlockId,
        cells: Mask,
        side: usize,
    ) {
        let (Some(first), Some(last)) = (mask::cells(cells).next(), mask::cells(cells).last())
        else {
            return;
        };
        let half = lift(STEPS[side].as_vec2() * 0.5 * CELL, 0.0);
        let ends = [first, last].map(|cell| self.grid[id].point(cell) + half);
        let sides = STEPS[side].abs() * cells.count_ones() as i32;
        for [from, patch] in [pair, [pair[1], pair[0]]] {
            let contacts = &mut self.spaces.patches[from as usize].contacts;
            match contacts.iter_mut().find(|contact| contact.patch == patch) {
                Some(contact) => {
                    contact.seam = contact.seam.max(seam);
                    contact.sides = contact.sides.saturating_add(sides);
                    contact.ends = ends.into_iter().fold(contact.ends, stretched);
                }
                None => contacts.push(Contact { patch, seam, sides, ends }),
            }
        }
    }
}
