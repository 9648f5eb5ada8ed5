//! The places where a body fits, about half a metre apart, and the steps between them.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use zaroff_core::math::lift;

use crate::Map;
use crate::grid::{self, Block, BlockId, Cell, NOWHERE, SAME_STOREY, cell_of};
use crate::mask::{self, FULL, Mask, STEPS, Window};

/// Names half a square metre of one storey for good. Not every spot can be stood on.
pub type Spot = u32;

/// The most that spots side by side may differ in height: a step on a steep slope.
pub(crate) const CLIMB: f32 = 0.78;
/// The four cells in the middle of a block.
const INNER: Mask = 0x0660;

impl Map {
    /// Notes that a block's cells have changed.
    #[inline]
    pub(crate) fn touch(&mut self, id: BlockId) {
        if id != NOWHERE && !std::mem::replace(&mut self.grid[id].queued, true) {
            self.touched.push(id);
        }
    }

    /// Works out anew where a body fits, in and round the blocks that were touched.
    pub(crate) fn refresh(&mut self) {
        for index in 0..self.touched.len() {
            let id = self.touched[index];
            self.grid.around(id).into_iter().for_each(|other| self.touch(other));
        }
        while let Some(id) = self.touched.pop() {
            self.spaces.note(id);
            let around = self.grid.around(id);
            let is_open = around.iter().all(|&other| self.grid[other].floor == FULL);
            let (obstacles, known) = match is_open {
                true => (Window::default(), !Window::default()),
                false => {
                    [Block::obstacles, Block::known].map(|f| self.grid.window(&around, f)).into()
                }
            };
            let (block, cramped) = (&mut self.grid[id], obstacles.disc());
            block.queued = false;
            block.worn &= !obstacles.square().middle();
            block.roomy = block.floor & (!(block.tight | cramped.middle()) | block.worn);
            block.frontier = block.roomy & (!(known | cramped)).cross().middle();
            let far = [cramped, cramped.cross(), cramped.disc()].map(|near| !near.middle());
            let preferences = far.into_iter().chain([INNER]);
            let best = preferences.fold(block.roomy, |best, preferred| {
                if best & preferred == 0 { best } else { best & preferred }
            });
            block.stand =
                mask::cells(best).nth(best.count_ones() as usize / 2).map_or(0, mask::bit);
        }
    }

    #[inline]
    fn block(&self, spot: Spot) -> &Block {
        self.grid.blocks.get(spot as usize).unwrap_or(&self.grid[NOWHERE])
    }

    /// One more than the highest spot, for sizing side tables.
    pub fn spot_count(&self) -> usize {
        self.grid.blocks.len()
    }

    #[inline]
    pub fn is_walkable(&self, spot: Spot) -> bool {
        self.block(spot).roomy != 0
    }

    #[inline]
    pub fn place(&self, spot: Spot) -> Vec3 {
        let block = self.block(spot);
        block.point(mask::cells(block.stand).next().unwrap_or(IVec2::ONE))
    }

    /// The spot on one side, if nothing but the cells could forbid the step.
    #[inline]
    fn beside(&self, spot: Spot, side: usize) -> Spot {
        let block = self.block(spot);
        let other = &self.grid[block.links[side]];
        let is_free = block.cut >> side & 1 == 0 && (block.height - other.height).abs() < CLIMB;
        if is_free && other.links[side ^ 2] == spot { block.links[side] } else { NOWHERE }
    }

    /// The spots that are one step away.
    #[inline]
    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<> {
        let roomy = self.block(spot).roomy;
        let mut found = [NOWHERE; 8];
        for side in 0..4 {
            let (other, next) = (self.beside(spot, side), (side + 1) % 4);
            let touched = mask::spread(mask::across(roomy, side)) & mask::RIMS[side ^ 2];
            if touched & self.grid[other].roomy != 0 {
                found[side] = other;
            }
            let corner = mask::across(mask::across(roomy, side), next);
            let diagonal = self.beside(other, next);
            if corner & self.grid[diagonal].roomy != 0
                && self.beside(self.beside(spot, next), side) == diagonal
            {
                found[side + 4] = diagonal;
            }
        }
        found.into_iter().filter(|&other| other != NOWHERE)
    }

    /// The nearest spot to stand on, on this side of any wall if there is one.
    pub fn spot_near(&self, place: Vec3) -> Option<Spot> {
        let own = self.grid.cell(place);
        if own.is_in(self.grid[own.block].roomy) {
            return Some(own.block);
        }
        let near = (0..25).map(|i| (own.at >> 2) + IVec2::new(i % 5 - 2, i / 5 - 2));
        let cost = |spot: Spot| {
            let there = self.place(spot);
            there.distance(place) + if self.is_in_sight(there, place) { 0.0 } else { 10.0 }
        };
        let spots = near.map(|at| self.grid.find(at, place.y, SAME_STOREY));
        let costs = spots.filter(|&spot| self.is_walkable(spot)).map(|spot| (cost(spot), spot));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
    }

    /// Visits the walkable spots of every storey that are within `radius` in plan.
    pub fn spots_within(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(Spot, Vec3)) {
        self.blocks_within(centre.xz(), radius, |spot| {
            if self.is_walkable(spot) {
                visit(spot, self.place(spot));
            }
        });
    }

    #[inline]
    pub(crate) fn is_frontier(&self, spot: Spot) -> bool {
        self.block(spot).frontier != 0 && !self.block(spot).given_up
    }

    /// The level direction in which a spot borders the unseen, unless it was given up.
    #[inline]
    pub fn unseen_from(&self, spot: Spot) -> Option<Vec3> {
        if !self.is_frontier(spot) {
            return None;
        }
        let known = self.grid.window(&self.grid.around(spot), Block::known);
        let ways = mask::cells(self.grid[spot].frontier)
            .flat_map(|cell| STEPS.into_iter().filter(move |&step| !known.has(cell + step)));
        let (first, sum) =
            ways.fold((None, IVec2::ZERO), |(a, sum), way| (a.or(Some(way)), sum + way));
        Some(lift(sum.as_vec2().normalize_or(first?.as_vec2()), 0.0))
    }

    /// Stops counting a spot as bordering the unseen.
    pub fn give_up(&mut self, spot: Spot) {
        if self.is_walkable(spot) {
            self.grid[spot].given_up = true;
            self.spaces.note(spot);
        }
    }

    /// Notes that the step from a spot to its neighbour proved blocked.
    pub fn bump(&mut self, from: Spot, to: Spot) {
        if !self.is_walkable(from) || !self.is_walkable(to) {
            return;
        }
        let offset = self.grid[to].at - self.grid[from].at;
        if let Some(side) = STEPS.iter().position(|step| step.dot(offset) > 0) {
            self.grid[from].cut |= 1 << side;
        }
    }

    /// Forgets the bumps on ground that has been walked, in case one has barred the only way back.
    /// So too the edges that were felt. Says whether there were any.
    pub fn forgive_bumps(&mut self) -> bool {
        let any = self.forget_felt_edges();
        let walked = self.grid.blocks.iter_mut().filter(|block| block.worn != 0);
        walked.fold(any, |any, block| (std::mem::take(&mut block.cut) != 0) | any)
    }

    /// Whether a body fits all the way along a straight line. It may begin close to a wall.
    pub fn is_straight(&self, from: Vec3, to: Vec3) -> bool {
        let first = cell_of(from.xz());
        self.follows(from, to, |last, side, cell| {
            let block = &self.grid[cell.block];
            let is_setting_off = (cell.at - first).abs().max_element() <= 1;
            cell.is_in(if is_setting_off { block.floor } else { block.roomy })
                && (cell.block == last.block || self.beside(last.block, side) == cell.block)
        })
    }

    /// Whether there is only known floor between two places on it.
    pub fn is_in_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.follows(from, to, |_, _, cell| cell.is_in(self.grid[cell.block].floor))
    }

    /// Whether every step from cell to cell along a line is allowed, and it ends on the right storey.
    pub(crate) fn follows(
        &self,
        from: Vec3,
        to: Vec3,
        allowed: impl Fn(Cell, usize, Cell) -> bool,
    ) -> bool {
        let mut cell = self.grid.cell(from);
        let passes = |side| {
            let next = self.grid.step(cell, side);
            next.block != NOWHERE && allowed(std::mem::replace(&mut cell, next), side, next)
        };
        grid::line(from.xz(), to.xz()).all(passes)
            && cell.block != NOWHERE
            && (self.grid[cell.block].height - to.y).abs() < SAME_STOREY
    }

    /// The level direction of the last look.
    pub fn heading(&self) -> Vec3 {
        lift(self.heading.normalize_or(Vec2::X), 0.0)
    }
}
