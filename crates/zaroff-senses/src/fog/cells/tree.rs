//! Which bricks hold surface: octrees that grow only where somebody has looked.

use std::collections::BTreeMap;

use glam::{IVec3, Mat3, Vec3};
use zaroff_core::{Aabb, Channel, Error, ErrorKind, Result};
use zaroff_scene::Scene;

use super::{BRICK, Brick, Grid};

/// Bricks along the side of one octree.
const ROOT_SIDE: i32 = 64;
/// About 6 km² of flat ground in cells of half a metre, and a gigabyte.
const MOST_BRICKS: usize = 400_000;
const MOST_ROOTS: f32 = 1e6;

/// A link is one of these, or the index of a node, or at the last level that of a brick.
const UNKNOWN: u32 = u32::MAX;
const EMPTY: u32 = u32::MAX - 1;

/// The part of a ball that is in a box.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub centre: Vec3,
    pub radius: f32,
    pub bounds: Aabb,
}

impl Zone {
    pub fn ball(centre: Vec3, radius: f32) -> Self {
        Self { centre, radius, bounds: Aabb::new(centre, centre).grown(radius) }
    }

    pub fn of_box(bounds: Aabb) -> Self {
        Self { centre: Vec3::ZERO, radius: f32::INFINITY, bounds }
    }

    #[inline]
    fn touches(&self, cube: Aabb) -> bool {
        cube.overlaps(self.bounds)
            && cube.distance_squared(self.centre) <= self.radius * self.radius
    }
}

/// A cube of bricks.
#[derive(Clone, Copy)]
struct Cube {
    first: IVec3,
    side: i32,
}

impl Cube {
    fn root(at: [i32; 3]) -> Self {
        Self { first: IVec3::from(at) * ROOT_SIDE, side: ROOT_SIDE }
    }

    #[inline]
    fn child(self, octant: usize) -> Self {
        let (side, bit) = (self.side / 2, |axis: usize| (octant >> axis & 1) as i32);
        Self { first: self.first + IVec3::new(bit(0), bit(1), bit(2)) * side, side }
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Tree {
    grid: Grid,
    /// The scene's.
    bounds: Aabb,
    roots: BTreeMap<[i32; 3], u32>,
    nodes: Vec<[u32; 8]>,
    pub bricks: Vec<Brick>,
}

impl Tree {
    pub fn new(grid: Grid, bounds: Aabb) -> Self {
        Self { grid, bounds, roots: BTreeMap::new(), nodes: Vec::new(), bricks: Vec::new() }
    }

    pub fn is_sound(&self, grid: Grid) -> bool {
        let is_near = |at: IVec3| at.as_vec3().abs().max_element() < 1e7;
        let mut unmet = vec![true; self.nodes.len()];
        self.grid == grid
            && self.bricks.iter().all(|brick| is_near(brick.at))
            && self.roots.iter().all(|(&at, &link)| {
                is_near(at.into()) && self.leads_well(link, ROOT_SIDE, &mut unmet)
            })
    }

    /// A node that was met twice could gain links to nodes in one place that name bricks in the other.
    fn leads_well(&self, link: u32, side: i32, unmet: &mut [bool]) -> bool {
        if link >= EMPTY || side == 1 {
            return link >= EMPTY || (link as usize) < self.bricks.len();
        }
        unmet.get_mut(link as usize).is_some_and(std::mem::take)
            && self.nodes[link as usize]
                .iter()
                .all(|&child| self.leads_well(child, side / 2, unmet))
    }

    #[inline]
    fn box_of(&self, cube: Cube) -> Aabb {
        self.grid.cube(cube.first, cube.side)
    }

    /// The octrees that a zone may touch, unless they are too many.
    fn roots_in(&self, zone: &Zone) -> Option<impl Iterator<Item = [i32; 3]> + use<>> {
        let bounds = zone.bounds.intersection(self.bounds.grown(self.grid.cell));
        let root = |place| self.grid.cell_of(place).div_euclid(IVec3::splat(BRICK * ROOT_SIDE));
        let (low, high) = (root(bounds.min), root(bounds.max));
        let high = if bounds.is_empty() { low - 1 } else { high };
        let slab =
            move |x| (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| [x, y, z]));
        ((high - low + 1).as_vec3().element_product() <= MOST_ROOTS)
            .then(|| (low.x..=high.x).flat_map(slab))
    }

    pub fn brick_at(&self, at: IVec3) -> Option<&Brick> {
        let mut link = *self.roots.get(&at.div_euclid(IVec3::splat(ROOT_SIDE)).to_array())?;
        for level in (0..ROOT_SIDE.ilog2()).rev() {
            let octant = ((at >> level) & 1).dot(IVec3::new(1, 2, 4));
            link = self.nodes.get(link as usize)?[octant as usize];
        }
        self.bricks.get(link as usize)
    }

    /// Visits the bricks in a zone, near ones before those behind them. It stops and says false on
    /// meeting one that is missing or out of date.
    pub fn visit(&self, zone: &Zone, visit: &mut impl FnMut(&Brick)) -> bool {
        self.roots_in(zone).is_some_and(|mut roots| {
            roots.all(|at| {
                let link = self.roots.get(&at).copied().unwrap_or(UNKNOWN);
                self.visit_under(link, Cube::root(at), zone, visit)
            })
        })
    }

    fn visit_under(
        &self,
        link: u32,
        cube: Cube,
        zone: &Zone,
        visit: &mut impl FnMut(&Brick),
    ) -> bool {
        let bounds = self.box_of(cube);
        if link == EMPTY || !zone.touches(bounds) {
            return true;
        }
        if cube.side == 1 {
            return self.bricks.get(link as usize).filter(|b| b.is_current).map(visit).is_some();
        }
        let nearest = zone.centre.cmpgt(bounds.centre()).bitmask() as usize;
        self.nodes.get(link as usize).is_some_and(|links| {
            let mut octants = (0..8).map(|order| order ^ nearest).filter(|&o| links[o] != EMPTY);
            octants.all(|octant| self.visit_under(links[octant], cube.child(octant), zone, visit))
        })
    }

    /// Finds the bricks in a zone, and lists those that must be made.
    pub fn open(&mut self, scene: &Scene, zone: &Zone, wanted: &mut Vec<u32>) -> Result<()> {
        let kept = self.bricks.len();
        for at in self.roots_in(zone).ok_or_else(|| self.too_large())? {
            let link = self.roots.get(&at).copied().unwrap_or(UNKNOWN);
            let link = self.open_under(scene, link, Cube::root(at), zone, wanted);
            self.roots.insert(at, link);
        }
        if self.bricks.len() < MOST_BRICKS {
            return Ok(());
        }
        // Leaves room for a smaller zone.
        self.bricks.truncate(kept);
        for link in self.roots.values().copied().collect::<Vec<_>>() {
            self.unlink_lost(link, ROOT_SIDE);
        }
        Err(self.too_large())
    }

    /// Clears the links to bricks that are no longer there.
    fn unlink_lost(&mut self, link: u32, side: i32) -> u32 {
        if link >= EMPTY {
            return link;
        } else if side == 1 {
            return if (link as usize) < self.bricks.len() { link } else { UNKNOWN };
        }
        self.nodes[link as usize] =
            self.nodes[link as usize].map(|child| self.unlink_lost(child, side / 2));
        link
    }

    fn open_under(
        &mut self,
        scene: &Scene,
        mut link: u32,
        cube: Cube,
        zone: &Zone,
        wanted: &mut Vec<u32>,
    ) -> u32 {
        let bounds = self.box_of(cube);
        if link == EMPTY || !zone.touches(bounds) || self.bricks.len() >= MOST_BRICKS {
            return link;
        }
        if link == UNKNOWN {
            let half_axes = Mat3::from_diagonal(bounds.size() * 0.5001);
            let is_free = |channel: Channel| scene.box_fits(bounds.centre(), half_axes, channel);
            if is_free(Channel::Sight) && is_free(Channel::Shots) {
                return EMPTY;
            } else if cube.side == 1 {
                link = self.bricks.len() as u32;
                self.bricks.push(Brick { at: cube.first, groups: Vec::new(), is_current: false });
            } else {
                link = self.nodes.len() as u32;
                self.nodes.push([UNKNOWN; 8]);
            }
        }
        if cube.side == 1 {
            wanted.extend((!self.bricks[link as usize].is_current).then_some(link));
            return link;
        }
        for octant in 0..8 {
            let child = self.nodes[link as usize][octant];
            self.nodes[link as usize][octant] =
                self.open_under(scene, child, cube.child(octant), zone, wanted);
        }
        link
    }

    fn too_large(&self) -> Error {
        let cell = self.grid.cell;
        let message = format!("too much of the level is within range for fog cells of {cell} m");
        Error::new(ErrorKind::TooLarge, message).with_remedy("use larger cells or a shorter range")
    }

    pub fn outdate(&mut self, scene_bounds: Aabb, changed: Aabb) {
        self.bounds = self.bounds.union(scene_bounds);
        let mut roots = std::mem::take(&mut self.roots);
        for (&at, link) in &mut roots {
            *link = self.outdate_under(*link, Cube::root(at), changed);
        }
        self.roots = roots;
    }

    fn outdate_under(&mut self, link: u32, cube: Cube, changed: Aabb) -> u32 {
        if !self.box_of(cube).overlaps(changed) {
            return link;
        } else if link >= EMPTY {
            return UNKNOWN;
        } else if cube.side == 1 {
            self.bricks[link as usize].is_current = false;
            return link;
        }
        for octant in 0..8 {
            let child = self.nodes[link as usize][octant];
            self.nodes[link as usize][octant] =
                self.outdate_under(child, cube.child(octant), changed);
        }
        link
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.bricks[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn octrees_that_share_a_node_or_lie_beyond_counting_are_not_sound() {
        let is_sound = |roots: [([i32; 3], u32); 2]| {
            let (grid, nodes) = (Grid::new(0.5), vec![[UNKNOWN; 8]; 2]);
            Tree { roots: roots.into(), nodes, ..Tree::new(grid, Aabb::EMPTY) }.is_sound(grid)
        };
        assert!(is_sound([([0; 3], 0), ([1; 3], 1)]));
        assert!(!is_sound([([0; 3], 0), ([1; 3], 0)]));
        assert!(!is_sound([([0; 3], 0), ([i32::MAX; 3], 1)]));
    }
}
