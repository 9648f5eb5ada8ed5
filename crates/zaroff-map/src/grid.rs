//! The ground as it is remembered: half-metre blocks of sixteen cells, in as many storeys as needed.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use zaroff_core::math::lift;

use crate::mask::{self, Mask, STEPS, Window};

/// The side of a cell, and of a block, in metres.
pub(crate) const CELL: f32 = 0.125;
pub(crate) const BLOCK: f32 = 4.0 * CELL;
/// Blocks along the side of a tile.
pub(crate) const TILE: i32 = 8;
/// Ground that differs by less in height is the same ground.
pub(crate) const SAME_STOREY: f32 = 1.25;
/// Blocks side by side that differ by more in height have nothing to do with each other.
const LINKED: f32 = 1.0;
/// Metres from the origin beyond which nothing is mapped, since `f32` is too coarse there.
pub(crate) const EXTENT: f32 = 200_000.0;
/// A stored map with more blocks in one place is refused, since linking them is slow.
const MOST_STOREYS: usize = 1000;

pub(crate) type BlockId = u32;
/// An empty block that stands for every block there is not, and is never written to.
pub(crate) const NOWHERE: BlockId = 0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Block {
    pub at: IVec2,
    pub height: f32,
    /// The band of heights that its patches were cut in.
    pub band: i32,
    /// The distance that the height was judged from.
    pub range: f32,
    pub floor: Mask,
    /// What is too tall to see over.
    pub wall: Mask,
    /// What else stops a walker: furniture, railings and brinks.
    pub low: Mask,
    /// The obstacles that are part of something too long to be furniture.
    pub sturdy: Mask,
    /// Those walls as they were when spans were last found.
    pub spanned: Mask,
    /// The floor where a body fits, and the best cell of it.
    pub roomy: Mask,
    pub stand: Mask,
    /// Where a body is known not to fit, whatever the walls suggest.
    pub tight: Mask,
    /// The roomy floor that borders the unseen.
    pub frontier: Mask,
    /// A bit for each side that proved impassable.
    pub cut: u8,
    /// Where an edge was drawn because the feet were stopped, whether it still stands or not.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub felt: Mask,
    pub given_up: bool,
    /// It holds part of a broad face, which a row of chair legs never shows.
    pub is_faced: bool,
    /// Where the feet have been, and the part of that where they are still known to fit.
    pub trodden: Mask,
    pub worn: Mask,
    pub hearsay: bool,
    #[serde(skip)]
    pub queued: bool,
    #[serde(skip)]
    pub links: [BlockId; 4],
    /// The next block in the same place, on another storey.
    #[serde(skip)]
    pub next: BlockId,
    #[serde(skip)]
    pub tile: u32,
}

impl Block {
    #[inline]
    pub fn obstacles(&self) -> Mask {
        self.wall | self.low
    }

    #[inline]
    pub fn known(&self) -> Mask {
        self.floor | self.wall | self.low
    }

    /// The middle of one of its cells.
    #[inline]
    pub fn point(&self, cell: IVec2) -> Vec3 {
        lift(middle_of(self.at * 4 + cell), self.height)
    }

    #[inline]
    pub fn centre(&self) -> Vec3 {
        lift((self.at.as_vec2() + 0.5) * BLOCK, self.height)
    }
}

#[inline]
pub(crate) fn cell_of(plan: Vec2) -> IVec2 {
    // Rounds down without `floor`, which is a call on plain x86-64.
    let cells = plan.clamp(Vec2::splat(-EXTENT), Vec2::splat(EXTENT)) / CELL;
    cells.as_ivec2() - IVec2::from(cells.as_ivec2().as_vec2().cmpgt(cells))
}

#[inline]
pub(crate) fn middle_of(cell: IVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

#[inline]
pub(crate) fn tile_of(plan: Vec2) -> IVec2 {
    cell_of(plan) >> 5
}

/// Whether a point that was read from a file could be on a map's ground.
pub(crate) fn is_within_extent(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(EXTENT + BLOCK)).all()
}

/// A tile as one number, for ordered maps.
#[inline]
pub(crate) fn key(tile: IVec2) -> i64 {
    i64::from(tile.y) << 32 | i64::from(tile.x as u32)
}

/// A cell on one storey.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cell {
    pub block: BlockId,
    pub at: IVec2,
}

impl Cell {
    #[inline]
    pub fn is_in(self, mask: Mask) -> bool {
        mask & mask::bit(self.at) != 0
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub at: IVec2,
    /// The first block in each place.
    firsts: [BlockId; (TILE * TILE) as usize],
    pub blocks: Vec<BlockId>,
}

#[derive(Clone, Copy, Default)]
struct TileHasher(u64);

impl Hasher for TileHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i32(byte.into()));
    }

    fn write_i32(&mut self, value: i32) {
        self.0 = (self.0 ^ u64::from(value as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 ^= self.0 >> 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Tiles and links follow from the blocks and their order, so only the blocks are saved.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Block>")]
pub(crate) struct Grid {
    pub blocks: Vec<Block>,
    pub tiles: Vec<Tile>,
    index: HashMap<(i32, i32), u32, BuildHasherDefault<TileHasher>>,
}

impl Default for Grid {
    fn default() -> Self {
        Self { blocks: vec![Block::default()], tiles: Vec::new(), index: HashMap::default() }
    }
}

impl Serialize for Grid {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.blocks[1..].serialize(serializer)
    }
}

impl TryFrom<Vec<Block>> for Grid {
    type Error = &'static str;

    fn try_from(blocks: Vec<Block>) -> Result<Self, Self::Error> {
        let mut grid = Self::default();
        for block in blocks {
            if !is_within_extent(block.centre()) || grid.storeys(block.at) > MOST_STOREYS {
                return Err("a map's ground is out of bounds");
            }
            grid.push(block);
        }
        Ok(grid)
    }
}

impl std::ops::Index<BlockId> for Grid {
    type Output = Block;
    #[inline]
    fn index(&self, id: BlockId) -> &Block {
        &self.blocks[id as usize]
    }
}

impl std::ops::IndexMut<BlockId> for Grid {
    #[inline]
    fn index_mut(&mut self, id: BlockId) -> &mut Block {
        debug_assert!(id != NOWHERE);
        &mut self.blocks[id as usize]
    }
}

#[inline]
fn slot(at: IVec2) -> usize {
    ((at.y & (TILE - 1)) * TILE + (at.x & (TILE - 1))) as usize
}

impl Grid {
    #[inline]
    pub fn tile(&self, at: IVec2) -> Option<u32> {
        self.index.get(&(at.x, at.y)).copied()
    }

    /// The tiles from one corner to the other, in rows.
    pub fn tiles_between(&self, low: IVec2, high: IVec2) -> impl Iterator<Item = u32> {
        let row = move |z| (low.x..=high.x).filter_map(move |x| self.tile(IVec2::new(x, z)));
        (low.y..=high.y).flat_map(row)
    }

    /// The block in a place from which [`Block::next`] leads to those of the other storeys.
    #[inline]
    fn first(&self, at: IVec2) -> BlockId {
        self.tile(at >> 3).map_or(NOWHERE, |tile| self.tiles[tile as usize].firsts[slot(at)])
    }

    fn storeys(&self, at: IVec2) -> usize {
        let blocks = std::iter::successors(Some(self.first(at)), |&id| Some(self[id].next));
        blocks.take_while(|&id| id != NOWHERE).count()
    }

    /// The block in a place that is nearest to a height, and within `slack` of it.
    #[inline]
    pub fn find(&self, at: IVec2, height: f32, slack: f32) -> BlockId {
        self.nearest_from(self.first(at), height, slack)
    }

    #[inline]
    pub fn cell(&self, place: Vec3) -> Cell {
        let at = cell_of(place.xz());
        Cell { block: self.find(at >> 2, place.y, SAME_STOREY), at }
    }

    #[inline]
    pub fn find_or_add(&mut self, at: IVec2, height: f32) -> BlockId {
        match self.find(at, height, SAME_STOREY) {
            NOWHERE => self.push(Block { at, height, range: f32::MAX, ..Block::default() }),
            id => id,
        }
    }

    fn push(&mut self, mut block: Block) -> BlockId {
        let (id, at) = (self.blocks.len() as BlockId, block.at);
        block.tile = *self.index.entry((at.x >> 3, at.y >> 3)).or_insert_with(|| {
            self.tiles.push(Tile { at: at >> 3, firsts: [NOWHERE; 64], blocks: Vec::new() });
            self.tiles.len() as u32 - 1
        });
        let tile = &mut self.tiles[block.tile as usize];
        block.next = std::mem::replace(&mut tile.firsts[slot(at)], id);
        tile.blocks.push(id);
        self.blocks.push(block);
        self.relink(id);
        id
    }

    /// Joins a block that is new, or has a new height, to those beside it.
    pub fn relink(&mut self, id: BlockId) {
        let Block { at, height, tile, .. } = self[id];
        let first = self.tiles[tile as usize].firsts[slot(at)];
        for (side, step) in STEPS.into_iter().enumerate() {
            let beside = at + step;
            let same_tile = (beside >> 3 == at >> 3).then_some(tile);
            let Some(tile) = same_tile.or_else(|| self.tile(beside >> 3)) else { continue };
            let mut other = self.tiles[tile as usize].firsts[slot(beside)];
            self[id].links[side] = self.nearest_from(other, height, LINKED);
            while other != NOWHERE {
                self[other].links[side ^ 2] = self.nearest_from(first, self[other].height, LINKED);
                other = self[other].next;
            }
        }
    }

    #[inline]
    fn nearest_from(&self, mut id: BlockId, height: f32, slack: f32) -> BlockId {
        let mut best = (NOWHERE, slack);
        while id != NOWHERE {
            let apart = (self[id].height - height).abs();
            if apart < best.1 {
                best = (id, apart);
            }
            id = self[id].next;
        }
        best.0
    }

    /// A block and the eight round it, in rows of rising x.
    #[inline]
    pub fn around(&self, id: BlockId) -> [BlockId; 9] {
        let links = self[id].links;
        let corner = |x: usize, z: usize| match self[links[x]].links[z] {
            NOWHERE => self[links[z]].links[x],
            found => found,
        };
        let [east, south, west, north] = links;
        [corner(2, 3), north, corner(0, 3), west, id, east, corner(2, 1), south, corner(0, 1)]
    }

    #[inline]
    pub fn window(&self, around: &[BlockId; 9], part: impl Fn(&Block) -> Mask) -> Window {
        Window::new(around.map(|id| part(&self[id])))
    }

    #[inline]
    pub fn step(&self, cell: Cell, side: usize) -> Cell {
        let at = cell.at + STEPS[side];
        let block = if at >> 2 == cell.at >> 2 { cell.block } else { self[cell.block].links[side] };
        Cell { block, at }
    }
}

/// The sides by which a straight line leaves each cell on its way.
pub(crate) fn line(from: Vec2, to: Vec2) -> impl Iterator<Item = usize> {
    let (first, last) = (cell_of(from), cell_of(to));
    let mut left = (last - first).abs();
    let each = CELL / (to - from).abs().max(Vec2::splat(1e-9));
    let inside = from / CELL - first.as_vec2();
    let mut next = Vec2::select(to.cmpgt(from), 1.0 - inside, inside) * each;
    let sides = [if last.x > first.x { 0 } else { 2 }, if last.y > first.y { 1 } else { 3 }];
    std::iter::from_fn(move || {
        let axis = usize::from(left.x == 0 || (left.y > 0 && next.y < next.x));
        (left[axis] > 0).then(|| {
            left[axis] -= 1;
            next[axis] += each[axis];
            sides[axis]
        })
    })
}
