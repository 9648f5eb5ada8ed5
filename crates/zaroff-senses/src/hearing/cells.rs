//! The air as a graph of cubes, built where a sound first needs it.
//!
//! Space is cut into blocks, and each is halved until its cubes are empty or of the smallest size.
//! Cubes that share a face are linked, with the loss between their middles. The graph depends only
//! on the scene as it is, never on what was asked before.

use std::collections::HashMap;
use std::ops::Range;

use glam::{IVec3, Mat3, Vec3};
use zaroff_core::{Aabb, Channel, Subject};
use zaroff_scene::{Hit, Scene};

use super::acoustics::Acoustics;

/// The smallest cubes along one side of a block.
const SIDE: i32 = 8;
/// Cubes and links, stale ones included, beyond which all is dropped and built again as needed.
const MOST_KEPT: usize = 2_000_000;
/// The same happens once more than this many are stale, if they are most of all.
const MOST_STALE: usize = 20_000;

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub centre: Vec3,
    /// Its lowest corner and its side, in smallest cubes.
    corner: IVec3,
    side: i32,
    empty: bool,
    links: Option<Range<u32>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: u32,
    pub loss: f32,
}

#[derive(Clone, Debug)]
struct Block {
    cells: Range<u32>,
    /// For each smallest cube, the cell that holds it, counted from the block's first.
    holders: [u16; (SIDE * SIDE * SIDE) as usize],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    blocks: HashMap<IVec3, Box<Block>>,
    pub cells: Vec<Cell>,
    pub links: Vec<Link>,
    pub hits: Vec<Hit>,
    /// Metres across the smallest cubes.
    pub size: f32,
    /// What the graph was built for.
    built: Option<(Subject, Acoustics)>,
    revision: u64,
    /// The cubes and links that nothing leads to any more.
    stale: usize,
}

fn index(within: IVec3) -> usize {
    ((within.z * SIDE + within.y) * SIDE + within.x) as usize
}

fn cube(side: i32) -> impl Iterator<Item = IVec3> {
    (0..side * side * side).map(move |i| IVec3::new(i % side, i / side % side, i / (side * side)))
}

/// The smallest cube that holds a place.
pub(super) fn cube_at(place: Vec3, size: f32) -> IVec3 {
    (place / size).floor().clamp(Vec3::splat(-1e9), Vec3::splat(1e9)).as_ivec3()
}

impl Cells {
    /// Drops what the scene's changes have made stale.
    pub fn follow(&mut self, scene: &Scene, acoustics: &Acoustics, coarseness: f32) {
        self.size = coarseness * acoustics.cell;
        let same = (self.built.as_ref())
            .is_some_and(|(subject, built)| subject.is(scene.identity()) && built == acoustics);
        let kept = self.cells.len() + self.links.len();
        if !same || kept > MOST_KEPT || self.stale > MOST_STALE.max(kept / 2) {
            self.built = Some((Subject::of(scene.identity()), acoustics.clone()));
            self.clear();
        } else {
            for change in scene.changes_since(self.revision) {
                if change.blocks.contains(Channel::Sound) {
                    self.drop_around(change.bounds.grown(0.1 * self.size));
                }
            }
        }
        self.revision = scene.revision();
    }

    fn clear(&mut self) {
        self.blocks.clear();
        self.cells.clear();
        self.links.clear();
        self.stale = 0;
    }

    /// Drops the blocks in a box, and the links of the blocks beside them.
    fn drop_around(&mut self, bounds: Aabb) {
        let [low, high] =
            [bounds.min, bounds.max].map(|p| cube_at(p, self.size).div_euclid(IVec3::splat(SIDE)));
        let span = high - low + 3;
        if span.as_vec3().element_product() > 4096.0 {
            return self.clear();
        }
        let keys = (0..span.element_product())
            .map(|i| low - 1 + IVec3::new(i % span.x, i / span.x % span.y, i / (span.x * span.y)));
        for key in keys {
            let Some(cells) = self.blocks.get(&key).map(|block| block.cells.clone()) else {
                continue;
            };
            if key.cmpge(low).all() && key.cmple(high).all() {
                self.blocks.remove(&key);
                self.stale += cells.len();
            }
            let links = cells.filter_map(|cell| self.cells[cell as usize].links.take());
            self.stale += links.map(|links| links.len()).sum::<usize>();
        }
    }

    /// The cell that holds one of the smallest cubes.
    pub fn holder(&mut self, scene: &Scene, cube: IVec3) -> u32 {
        let key = cube.div_euclid(IVec3::splat(SIDE));
        let block = self.blocks.entry(key).or_insert_with(|| {
            let first = self.cells.len() as u32;
            let mut block = Box::new(Block { cells: first..first, holders: [0; _] });
            split(scene, self.size, key * SIDE, SIDE, &mut block, &mut self.cells);
            block
        });
        block.cells.start + u32::from(block.holders[index(cube - key * SIDE)])
    }

    /// Where a cell's links are in `links`.
    pub fn links_of(&mut self, scene: &Scene, acoustics: &Acoustics, cell: u32) -> Range<usize> {
        let Cell { centre, corner, side, empty, links } = self.cells[cell as usize].clone();
        if let Some(links) = links {
            return links.start as usize..links.end as usize;
        }
        let first = self.links.len();
        for (axis, beyond) in (0..3).flat_map(|axis| [(axis, -1), (axis, side)]) {
            let (face, u, v) = (self.links.len(), (axis + 1) % 3, (axis + 2) % 3);
            for square in 0..side * side {
                let mut cube = corner;
                cube[axis] += beyond;
                cube[u] += square % side;
                cube[v] += square / side;
                let to = self.holder(scene, cube);
                let other = &self.cells[to as usize];
                if self.links[face..].iter().all(|link| link.to != to) {
                    let plain = empty && other.empty && other.side == side;
                    let loss = if plain {
                        0.0
                    } else {
                        acoustics.through(scene, centre, other.centre, &mut self.hits)
                    };
                    self.links.push(Link { to, loss });
                }
                if other.side >= side {
                    break;
                }
            }
        }
        self.cells[cell as usize].links = Some(first as u32..self.links.len() as u32);
        first..self.links.len()
    }
}

fn split(
    scene: &Scene,
    size: f32,
    corner: IVec3,
    side: i32,
    block: &mut Block,
    cells: &mut Vec<Cell>,
) {
    let half = side as f32 * size / 2.0;
    let middle = corner.as_vec3() * size + half;
    let empty = scene.box_fits(middle, Mat3::from_diagonal(Vec3::splat(half)), Channel::Sound);
    if !empty && side > 1 {
        return cube(2).for_each(|child| {
            split(scene, size, corner + child * side / 2, side / 2, block, cells)
        });
    }
    let within = corner.rem_euclid(IVec3::splat(SIDE));
    cube(side).for_each(|cube| block.holders[index(within + cube)] = block.cells.len() as u16);
    block.cells.end += 1;
    // Levels are built on round numbers, and a middle that touched a wall would be on both sides.
    let centre = middle + Vec3::new(0.0137, 0.0291, 0.0223) * size;
    cells.push(Cell { centre, corner, side, empty, links: None });
}
