//! Traces the edge of a space.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3, Vec3Swizzles};
use zaroff_core::math::lift;

use super::SpaceId;
use crate::Map;
use crate::grid::{BlockId, CELL, NOWHERE};
use crate::mask::{self, Mask, STEPS, Window};
use crate::polyline::simplify;

/// A hole of fewer square metres is a leg or its shadow, and counts as floor.
const SMALLEST_HOLE: f32 = 1.0;
/// Metres by which an outline may leave the cells.
const SLACK: f32 = 0.1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub outer: Vec<Vec3>,
    pub holes: Vec<Vec<Vec3>>,
    /// The stretches of those that are walls.
    pub boundaries: Vec<Vec<Vec3>>,
    /// The middles of trees, furniture, railings and brinks, about one to each half metre.
    pub obstacles: Vec<Vec3>,
}

/// The cells of a space in plan, by the row and column of their block.
type Plan = BTreeMap<(i32, i32), (BlockId, Mask)>;

impl Map {
    pub fn outline(&self, space: SpaceId) -> Outline {
        let mut plan = Plan::new();
        self.pieces_of(space).for_each(|(id, cells)| self.add_to(&mut plan, id, cells));
        // Patches keep a cell from the walls, and the face of a wall is somewhere within its cell.
        self.grow(&mut plan, |id| {
            let shares = self.spaces.plots.get(id as usize).map_or(&[][..], |plot| plot.shares());
            shares.iter().fold(self.grid[id].floor, |free, share| free & !share.cells)
        });
        self.grow(&mut plan, |id| self.grid[id].obstacles());

        let mut outline = Outline::default();
        let mut largest = 0.0;
        for ring in self.rings(&plan) {
            let mut points: Vec<Vec3> = ring.iter().map(|(point, _)| *point).collect();
            points.push(points[0]);
            let turns =
                points.windows(2).map(|p| (p[0] - points[0]).xz().perp_dot((p[1] - p[0]).xz()));
            let area = 0.5 * turns.sum::<f32>();
            if area < largest && area > -SMALLEST_HOLE {
                continue;
            }
            let mut start = 0;
            for run in ring.chunk_by(|a, b| a.1 == b.1) {
                if run[0].1 && run.len() > 1 {
                    outline.boundaries.push(simplify(&points[start..=start + run.len()], SLACK));
                }
                start += run.len();
            }
            let mut corners = simplify(&points, SLACK);
            corners = if corners.len() > 3 { corners } else { simplify(&points, 0.0) };
            corners.pop();
            if area > 0.0 {
                (outline.outer, largest) = (corners, area);
            } else {
                outline.holes.push(corners);
            }
        }
        for &(id, cells) in plan.values() {
            let block = &self.grid[id];
            let cells = cells & block.obstacles() & !block.sturdy;
            let points = mask::cells(cells).map(|cell| block.point(cell));
            outline
                .obstacles
                .extend((cells != 0).then(|| points.sum::<Vec3>() / cells.count_ones() as f32));
        }
        outline
    }

    fn add_to(&self, plan: &mut Plan, id: BlockId, cells: Mask) {
        if id != NOWHERE && cells != 0 {
            let at = self.grid[id].at;
            plan.entry((at.y, at.x)).or_insert((id, 0)).1 |= cells;
        }
    }

    fn grow(&self, plan: &mut Plan, allowed: impl Fn(BlockId) -> Mask) {
        for (id, cells) in plan.values().copied().collect::<Vec<_>>() {
            let near = Window::of_middle(cells).square().masks();
            for (other, near) in self.grid.around(id).into_iter().zip(near) {
                self.add_to(plan, other, near & allowed(other));
            }
        }
    }

    /// The closed lines round the cells, each point with whether the side that it begins is a wall.
    fn rings(&self, plan: &Plan) -> Vec<Vec<(Vec3, bool)>> {
        let block_of = |cell: IVec2| plan.get(&(cell.y >> 2, cell.x >> 2));
        let has =
            |cell: IVec2| block_of(cell).is_some_and(|(_, cells)| cells & mask::bit(cell) != 0);
        let mut sides: BTreeMap<(i32, i32, usize), BlockId> = BTreeMap::new();
        for (&(z, x), &(id, cells)) in plan {
            for (side, step) in STEPS.into_iter().enumerate() {
                let beyond = plan.get(&(z + step.y, x + step.x)).map_or(0, |(_, cells)| *cells);
                let inner = mask::cells(cells & !mask::across(beyond, side ^ 2));
                let is_edge = |&cell: &IVec2| {
                    mask::RIMS[side] & mask::bit(cell) != 0 || cells & mask::bit(cell + step) == 0
                };
                let edges = inner.filter(is_edge).map(|cell| cell + IVec2::new(x, z) * 4);
                sides.extend(edges.map(|cell| ((cell.y, cell.x, side), id)));
            }
        }
        let mut rings = Vec::new();
        while let Some((&(z, x, mut side), _)) = sides.first_key_value() {
            let (mut cell, mut ring) = (IVec2::new(x, z), Vec::new());
            while let Some(id) = sides.remove(&(cell.y, cell.x, side)) {
                let (out, along, block) = (STEPS[side], STEPS[(side + 1) % 4], &self.grid[id]);
                let start = (cell.as_vec2() + 0.5 + 0.5 * (out - along).as_vec2()) * CELL;
                ring.push((lift(start, block.height), block.sturdy & mask::bit(cell) != 0));
                (cell, side) = match (has(cell + along), has(cell + along + out)) {
                    (false, _) => (cell, (side + 1) % 4),
                    (true, false) => (cell + along, side),
                    (true, true) => (cell + along + out, (side + 3) % 4),
                };
            }
            rings.push(ring);
        }
        rings
    }
}
