//! The surface method's map: sparse cells that hold sites on the level's surface.
//!
//! A cell holds one site for each stretch of surface in it that faces its own way or is walled off
//! from the others. A site has two sides, each a texel. Cells are made a brick at a time, when a
//! unit first comes within range.

mod find;
mod look;
mod sample;
mod shadow;
mod slice;
mod tree;

use glam::{IVec3, Vec3};
use zaroff_core::math::is_within_reach;
use zaroff_core::{Aabb, Channel, Jobs, Result, for_each_chunk};
use zaroff_scene::{Scene, Triangle};

use super::ledger::PAGE;

pub(super) use look::Scratch;
use tree::Tree;
pub(super) use tree::Zone;

/// Cells along the side of a brick.
pub(super) const BRICK: i32 = 8;
/// The sites of a group, whose sides fill a page: first the fronts, then the backs.
pub(super) const GROUP: usize = PAGE / 2;
/// How many cells from the origin a unit may stand, with room for its place in an `f32`.
pub const FARTHEST_CELL: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Grid {
    pub cell: f32,
    pub origin: Vec3,
}

impl Grid {
    fn new(cell: f32) -> Self {
        // Floors and walls at round coordinates then lie inside cells, and not between them.
        Self { cell, origin: Vec3::new(-0.47, -0.37, -0.43) * cell }
    }

    fn cell_of(&self, place: Vec3) -> IVec3 {
        let limit = Vec3::splat(4.0 * FARTHEST_CELL);
        ((place - self.origin) / self.cell).clamp(-limit, limit).floor().as_ivec3()
    }

    pub fn brick_size(&self) -> f32 {
        self.cell * BRICK as f32
    }

    /// The cube of `side` bricks that begins at the brick `first`.
    fn cube(&self, first: IVec3, side: i32) -> Aabb {
        let corner = |brick: IVec3| self.origin + brick.as_vec3() * self.brick_size();
        Aabb::new(corner(first), corner(first + side))
    }
}

/// A cell's number within its brick, along a Morton curve so that a group's sites lie together.
fn cell_number(cell: IVec3) -> u16 {
    let spread = |n: i32| (n & 1) | (n & 2) << 2 | (n & 4) << 4;
    (spread(cell.x) | spread(cell.z) << 1 | spread(cell.y) << 2) as u16
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Site {
    pub point: Vec3,
    /// The way that its front faces.
    pub normal: Vec3,
    pub cell: u16,
    /// Metres through the thin solid behind it, or infinity. From further behind it is hidden.
    pub thickness: f32,
}

/// Up to [`GROUP`] sites of one brick, in the order of their cells.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Group {
    points: [[f32; GROUP]; 3],
    normals: [[f32; GROUP]; 3],
    cells: [u16; GROUP],
    thicknesses: [f32; GROUP],
    len: usize,
    bounds: Aabb,
    pub brick: u32,
    /// The [`Cells::version`] in which it was last filled.
    pub version: u64,
}

impl Group {
    fn new(sites: &[Site], brick: u32, version: u64) -> Self {
        let site = |lane: usize| sites.get(lane).copied().unwrap_or_default();
        let bounds = Aabb::around(sites.iter().map(|site| site.point));
        Self {
            points: [0, 1, 2].map(|axis| std::array::from_fn(|lane| site(lane).point[axis])),
            normals: [0, 1, 2].map(|axis| std::array::from_fn(|lane| site(lane).normal[axis])),
            cells: std::array::from_fn(|lane| site(lane).cell),
            thicknesses: std::array::from_fn(|lane| site(lane).thickness),
            len: sites.len(),
            bounds,
            brick,
            version,
        }
    }

    #[inline]
    fn site(&self, lane: usize) -> Site {
        let gather = |[x, y, z]: &[[f32; GROUP]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        Site {
            point: gather(&self.points),
            normal: gather(&self.normals),
            cell: self.cells[lane],
            thickness: self.thicknesses[lane],
        }
    }

    fn is_sound(&self, bricks: usize) -> bool {
        self.len <= GROUP
            && (self.brick as usize) < bricks
            && self.sites().all(|site| is_within_reach(site.point) && site.normal.length() < 2.0)
            && self.bounds == Aabb::around(self.sites().map(|site| site.point))
    }

    pub fn sites(&self) -> impl DoubleEndedIterator<Item = Site> {
        (0..self.len).map(|lane| self.site(lane))
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
struct Brick {
    at: IVec3,
    groups: Vec<u32>,
    /// Whether its sites are those of the scene as it is.
    is_current: bool,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Cells {
    pub grid: Grid,
    tree: Tree,
    /// A group's index is its page.
    pub groups: Vec<Group>,
    spare_groups: Vec<u32>,
    /// Grows whenever a brick is made.
    pub version: u64,
}

/// Told which pages a brick gave up, and which of its old texels became which new ones.
pub(super) type Reassign<'a> = dyn FnMut(&[u32], &[[u32; 2]]) + 'a;

impl Cells {
    pub fn new(scene: &Scene, cell: f32) -> Self {
        let grid = Grid::new(cell);
        let tree = Tree::new(grid, scene.bounds());
        Self { grid, tree, groups: Vec::new(), spare_groups: Vec::new(), version: 0 }
    }

    /// Whether cells that were read from a file are of this size, and each group is either spare or
    /// holds sites of one brick.
    pub fn are_sound(&self, cell: f32) -> bool {
        let bricks = &self.tree.bricks;
        let mut unlisted = vec![true; self.groups.len()];
        let mut is_new = |page: u32| unlisted.get_mut(page as usize).is_some_and(std::mem::take);
        let fills = |page: u32, brick: u32| {
            let group = &self.groups[page as usize];
            group.brick == brick && group.len > 0
        };
        (0.01..=1e4).contains(&cell)
            && self.grid == Grid::new(cell)
            && self.tree.is_sound(self.grid)
            && self.version < 1 << 62
            && self.groups.iter().all(|group| group.is_sound(bricks.len()))
            && self.spare_groups.iter().all(|&page| is_new(page))
            && (0..).zip(bricks).all(|(number, brick)| {
                brick.groups.iter().all(|&page| is_new(page) && fills(page, number))
            })
    }

    pub fn brick_of(&self, group: &Group) -> IVec3 {
        self.tree.bricks[group.brick as usize].at
    }

    pub fn is_current(&self, page: u32) -> bool {
        self.tree.bricks[self.groups[page as usize].brick as usize].is_current
    }

    /// Notes that the scene has changed in a box.
    pub fn outdate(&mut self, scene: &Scene, changed: Aabb) {
        self.tree.outdate(scene.bounds(), changed);
    }

    /// Makes the bricks that are missing or out of date in some zones. Nobody may be watching those.
    pub fn build(
        &mut self,
        scene: &Scene,
        zones: impl Iterator<Item = Zone>,
        jobs: &dyn Jobs,
        reassign: &mut Reassign,
    ) -> Result<()> {
        let mut wanted = Vec::new();
        for zone in zones {
            self.tree.open(scene, &zone, &mut wanted)?;
        }
        wanted.sort_unstable();
        wanted.dedup();
        for batch in wanted.chunks(1024) {
            let mut made: Vec<_> = batch.iter().map(|&brick| (brick, Vec::new())).collect();
            for_each_chunk(jobs, &mut made, 8, |_, _, chunk| {
                let mut sampler = sample::Sampler::new(scene, self.grid);
                for (brick, sites) in chunk {
                    *sites = sampler.sites(self.tree.bricks[*brick as usize].at);
                }
            });
            made.iter().for_each(|(brick, sites)| self.install(scene, *brick, sites, reassign));
        }
        Ok(())
    }

    fn install(&mut self, scene: &Scene, brick: u32, sites: &[Site], reassign: &mut Reassign) {
        self.version += 1;
        let is_new = self.tree.bricks[brick as usize].groups.is_empty();
        let heirs = if is_new { &[] } else { sites };
        let sources: Vec<_> = heirs
            .iter()
            .map(|site| [1.0, -1.0].map(|side| self.texel(scene, site.point, site.normal * side)))
            .collect();
        let old = std::mem::take(&mut self.tree.bricks[brick as usize].groups);
        for &page in old.iter().rev() {
            self.groups[page as usize] = Group::new(&[], brick, self.version);
            self.spare_groups.push(page);
        }
        let pages: Vec<_> = sites.chunks(GROUP).map(|sites| self.add_group(sites, brick)).collect();
        let mut moves = Vec::new();
        for (index, sides) in sources.iter().enumerate() {
            for (source, is_back) in sides.iter().zip([false, true]) {
                let heir = texel_of(pages[index / GROUP], index % GROUP, is_back);
                moves.extend(source.map(|source| [source, heir]));
            }
        }
        reassign(&old, &moves);
        let brick = &mut self.tree.bricks[brick as usize];
        (brick.groups, brick.is_current) = (pages, true);
    }

    fn add_group(&mut self, sites: &[Site], brick: u32) -> u32 {
        let group = Group::new(sites, brick, self.version);
        if let Some(page) = self.spare_groups.pop() {
            self.groups[page as usize] = group;
            return page;
        }
        self.groups.push(group);
        self.groups.len() as u32 - 1
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.groups[..]) + self.tree.memory()
    }
}

fn texel_of(page: u32, lane: usize, is_back: bool) -> u32 {
    page * PAGE as u32 + (lane + GROUP * usize::from(is_back)) as u32
}

/// How far off the surface a side is looked at: beyond what touches a ray's end, and rounding.
#[inline]
fn lift(place: Vec3) -> f32 {
    0.002 + 8.0 * f32::EPSILON * place.abs().max_element()
}

/// Visits what can be seen in a box: whatever stops sight, and glass.
fn for_each_face(scene: &Scene, bounds: Aabb, mut visit: impl FnMut(&Triangle)) {
    scene.for_each_triangle(bounds, Channel::Sight, &mut visit);
    scene.for_each_triangle(bounds, Channel::Shots, |triangle| {
        if !scene.material(triangle.source).blocks.contains(Channel::Sight) {
            visit(triangle);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::field;
    use crate::fog::tests::lifted;
    use crate::fog::{Map, Method};

    #[test]
    fn cells_that_would_lead_a_look_astray_are_not_sound() {
        let fog = lifted(&field(), Method::Surface { cell: 0.5 });
        let Map::Surface(cells) = fog.map else { unreachable!() };
        let is_sound = |spoil: fn(&mut Cells)| {
            let mut cells = cells.clone();
            spoil(&mut cells);
            cells.are_sound(0.5)
        };
        assert!(cells.are_sound(0.5) && !cells.are_sound(1.0));
        assert!(!is_sound(|cells| cells.groups[0] = Group::new(&[], cells.groups[0].brick, 1)));
        assert!(!is_sound(|cells| cells.groups[0].bounds.max.x = f32::INFINITY));
        assert!(!is_sound(|cells| cells.groups[0].brick ^= 1));
        assert!(!is_sound(|cells| cells.spare_groups.push(0)));
    }
}
