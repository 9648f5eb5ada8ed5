//! The paper's rule without a viewpoint: any corner or end of a wall occludes from somewhere, and
//! its span is the shortest one to the walls that it faces.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use zaroff_core::math::lift;

use super::patches::band;
use crate::Map;
use crate::grid::{self, BLOCK, BlockId, SAME_STOREY, key, tile_of};
use crate::mask::{self, Window};

/// The longest span in metres, which is a wide street.
const LONGEST: f32 = 20.0;
/// The side of a tile in metres.
const NEARBY: f32 = grid::TILE as f32 * BLOCK;
/// The cosine of the widest angle between a span and the way that its corner points.
const FACING: f32 = 0.42;
/// Cells by which a corner stands out from the middle of the wall round it.
const SHARP: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Corner {
    pub block: BlockId,
    pub place: Vec3,
    /// The unit vector that points away from its walls.
    pub out: Vec2,
    pub end: Option<Vec3>,
    pub is_waiting: bool,
}

/// A span, as kept by each tile that it crosses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gate(pub [Vec3; 2]);

impl Corner {
    fn reach(&self) -> f32 {
        self.end.map_or(LONGEST, |end| end.xz().distance(self.place.xz()))
    }

    /// Whether anything within `slack` of a place could be a nearer end than `reach`.
    #[inline]
    fn faces(&self, place: Vec3, slack: f32, reach: f32) -> bool {
        let offset = (place - self.place).xz();
        (place.y - self.place.y).abs() < SAME_STOREY
            && offset.length_squared() < (reach + slack) * (reach + slack)
            && offset.dot(self.out) > FACING * offset.length() - 1.5 * slack
    }
}

impl Map {
    /// Finds the corners of changed blocks anew, and queues those that a changed wall may concern.
    pub(super) fn find_corners(&mut self, changed: &[BlockId]) {
        let mut rebuilt: Vec<(IVec2, Vec3)> = Vec::new();
        for &id in changed {
            let block = &mut self.grid[id];
            let lot = &mut self.spaces.lots[block.tile as usize];
            if block.sturdy | block.spanned == 0 {
                continue;
            }
            if std::mem::replace(&mut block.spanned, block.sturdy) != block.sturdy {
                rebuilt.push((block.at >> 3, block.centre()));
                if !lot.walled.contains(&id) {
                    lot.walled.push(id);
                }
            }
            self.set_corner(id, self.corner_of(id));
        }
        let margin = (LONGEST / NEARBY) as i32;
        rebuilt.sort_by_key(|(tile, _)| key(*tile >> 3));
        for group in rebuilt.chunk_by(|a, b| a.0 >> 3 == b.0 >> 3) {
            let low = group.iter().fold(IVec2::MAX, |low, (tile, _)| low.min(*tile));
            let high = group.iter().fold(IVec2::MIN, |high, (tile, _)| high.max(*tile));
            for tile in self.grid.tiles_between(low - margin, high + margin) {
                for corner in &mut self.spaces.lots[tile as usize].corners {
                    let reach = corner.reach();
                    let is_concerned = |(_, wall): &(_, Vec3)| corner.faces(*wall, 0.3, reach);
                    if !corner.is_waiting && group.iter().any(is_concerned) {
                        corner.is_waiting = true;
                        self.spaces.unspanned.push_back(corner.block);
                    }
                }
            }
        }
    }

    /// The cell of a block that stands out most from its wall, if it points at floor.
    fn corner_of(&self, id: BlockId) -> Option<Corner> {
        let around = self.grid.around(id);
        let walls = self.grid.window(&around, |block| block.sturdy);
        let floor = self.grid.window(&around, |block| block.floor);
        let judge = |cell: IVec2| {
            let own =
                (0..4).fold(Window::of_middle(mask::bit(cell)), |own, _| own.square() & walls);
            let (sum, count) =
                own.cells().fold((IVec2::ZERO, 0), |(s, n), c| (s + cell - c, n + 1));
            let (out, sharpness) = (sum.as_vec2() / count as f32).normalize_and_length();
            let is_tip = || own.cells().all(|other| (other - cell).as_vec2().dot(out) < 0.6);
            let sees_floor =
                |turn: f32| floor.has(cell + ((out + out.perp() * turn) * 1.6).round().as_ivec2());
            (sharpness > SHARP && [-0.7, 0.0, 0.7].into_iter().all(sees_floor) && is_tip())
                .then_some((sharpness, cell, out))
        };
        let judged = mask::cells(self.grid[id].sturdy).filter_map(judge);
        let (_, cell, out) = judged.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Corner {
            block: id,
            place: self.grid[id].point(cell),
            out,
            end: None,
            is_waiting: true,
        })
    }

    fn set_corner(&mut self, id: BlockId, corner: Option<Corner>) {
        let corners = &mut self.spaces.lots[self.grid[id].tile as usize].corners;
        let slot = corners.iter().position(|old| old.block == id);
        let old = slot.map(|slot| corners[slot]);
        if old.map(|old| (old.place, old.out)) == corner.map(|new| (new.place, new.out)) {
            return;
        }
        corners.retain(|old| old.block != id);
        corners.extend(corner);
        if corner.is_some() && !old.is_some_and(|old| old.is_waiting) {
            self.spaces.unspanned.push_back(id);
        }
        if let Some(Corner { place, end: Some(end), .. }) = old {
            self.set_gate(Gate([place, end]), false);
        }
    }

    pub(super) fn find_spans(&mut self, most: usize) {
        for _ in 0..most {
            let Some(id) = self.spaces.unspanned.pop_front() else { break };
            let lot = self.grid[id].tile as usize;
            let corners = &self.spaces.lots[lot].corners;
            let Some(slot) = corners.iter().position(|corner| corner.block == id) else { continue };
            let old = corners[slot];
            let end = self.nearest_wall(&old, NEARBY).or_else(|| self.nearest_wall(&old, LONGEST));
            self.spaces.lots[lot].corners[slot] = Corner { end, is_waiting: false, ..old };
            if end != old.end {
                old.end.into_iter().for_each(|end| self.set_gate(Gate([old.place, end]), false));
                end.into_iter().for_each(|end| self.set_gate(Gate([old.place, end]), true));
            }
        }
    }

    fn nearest_wall(&self, corner: &Corner, mut reach: f32) -> Option<Vec3> {
        let (from, mut best) = (corner.place.xz(), None);
        for tile in self.grid.tiles_between(tile_of(from - reach), tile_of(from + reach)) {
            let middle = (self.grid.tiles[tile as usize].at.as_vec2() + 0.5) * NEARBY;
            if !corner.faces(lift(middle, corner.place.y), 0.71 * NEARBY, reach) {
                continue;
            }
            for block in self.spaces.lots[tile as usize].walled.iter().map(|&id| &self.grid[id]) {
                if !corner.faces(block.centre(), 0.3, reach) {
                    continue;
                }
                for point in mask::cells(block.sturdy).map(|cell| block.point(cell)) {
                    if point.xz().distance(from) > 0.3 && corner.faces(point, 0.0, reach) {
                        (best, reach) = (Some(point), point.xz().distance(from));
                    }
                }
            }
        }
        best
    }

    fn set_gate(&mut self, gate: Gate, is_there: bool) {
        let mut tiles: Vec<IVec2> = gate.cells().map(|(cell, _)| cell >> 5).collect();
        tiles.dedup();
        for tile in tiles {
            let gates = self.spaces.gates.entry(key(tile)).or_default();
            if is_there {
                gates.push(gate);
            } else if let Some(slot) = gates.iter().position(|other| *other == gate) {
                gates.remove(slot);
            }
            if let Some(tile) = self.grid.tile(tile) {
                self.spaces.stale.extend(gate.bands().map(|band| (tile, band)));
            }
        }
    }
}

impl Gate {
    /// The cells that it runs through, each with its height there.
    pub fn cells(self) -> impl Iterator<Item = (IVec2, f32)> {
        let [from, to] = self.0;
        let (mut cell, last) = (grid::cell_of(from.xz()), grid::cell_of(to.xz()));
        let rise = (to.y - from.y) / (last - cell).abs().element_sum().max(1) as f32;
        grid::line(from.xz(), to.xz()).zip(1..).map(move |(side, count)| {
            cell += mask::STEPS[side];
            (cell, from.y + rise * count as f32)
        })
    }

    /// The bands of heights whose floor it may cut.
    pub fn bands(self) -> std::ops::RangeInclusive<i32> {
        let [from, to] = self.0;
        band(from.y.min(to.y) - SAME_STOREY)..=band(from.y.max(to.y) + SAME_STOREY)
    }

    pub fn is_plausible(self) -> bool {
        self.0[0].distance(self.0[1]) < 2.0 * LONGEST
    }
}
