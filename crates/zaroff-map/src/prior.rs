//! The map of somebody who knows the level.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use zaroff_core::Aabb;
use zaroff_core::math::lift;
use zaroff_surface::Surface;

use crate::Map;
use crate::grid::{BlockId, CELL, EXTENT, cell_of, middle_of};
use crate::mask::{self, FULL};

impl Map {
    /// Holds all of a surface that was baked for a person, with every door shut.
    pub fn knowing(surface: &Surface) -> Self {
        Self::knowing_within(surface, surface.bounds())
    }

    /// Holds the part of a surface that is within a region, as if walls stood round that.
    pub fn knowing_within(surface: &Surface, region: Aabb) -> Self {
        let mut map = Self::default();
        let region = region.intersection(Aabb::new(Vec3::ZERO, Vec3::ZERO).grown(EXTENT - 10.0));
        let mut sills: Vec<(u32, Vec<Vec3>)> = Vec::new();
        for id in surface.polygon_ids().filter(|&id| surface.up(id).y > 0.5) {
            let corners = surface.corners(id);
            if !Aabb::around(corners.iter().copied()).overlaps(region) {
                continue;
            }
            surface.triangles(id).for_each(|triangle| map.lay(triangle, region));
            if let Some(door) = surface.polygon(id).face.door {
                match sills.iter_mut().find(|sill| sill.0 == door) {
                    Some(sill) => sill.1.extend(corners),
                    None => sills.push((door, corners.to_vec())),
                }
            }
        }
        map.wall_in();
        sills.into_iter().for_each(|(door, corners)| map.place_door(surface, door, &corners));
        map
    }

    /// Marks the cells whose middles are in a triangle, or nearly, as places to stand.
    fn lay(&mut self, [a, b, c]: [Vec3; 3], region: Aabb) {
        let normal = (b - a).cross(c - a);
        let bounds = Aabb::around([a, b, c]).grown(CELL).intersection(region.grown(CELL));
        if normal.y.abs() < 1e-7 || bounds.is_empty() {
            return;
        }
        let edges = [(a, b), (b, c), (c, a)].map(|(from, to)| {
            (from.xz(), (to - from).xz().perp().normalize_or_zero() * -normal.y.signum())
        });
        let is_inside = |point: Vec2, slack: f32| {
            edges.iter().all(|&(from, inward)| (point - from).dot(inward) > -slack)
        };
        let (low, high) = (cell_of(bounds.min.xz()), cell_of(bounds.max.xz()));
        for z in low.y >> 2..=high.y >> 2 {
            for at in (low.x >> 2..=high.x >> 2).map(|x| IVec2::new(x, z)) {
                let centre = middle_of(at * 4 + 1);
                if !is_inside(centre, 4.0 * CELL) {
                    continue;
                }
                let is_laid = |&cell: &IVec2| {
                    let point = middle_of(at * 4 + cell);
                    is_inside(point, 0.03) && point.clamp(bounds.min.xz(), bounds.max.xz()) == point
                };
                let cells: mask::Mask = mask::cells(FULL).filter(is_laid).map(mask::bit).sum();
                if cells != 0 {
                    let height = a.y - (centre - a.xz()).dot(normal.xz()) / normal.y;
                    let (least, most) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
                    let id = self.grid.find_or_add(at, height.clamp(least, most));
                    self.grid[id].roomy |= cells;
                }
            }
        }
    }

    /// A surface keeps a body's radius from everything, so floor goes that much farther, and walls
    /// stand beyond it.
    fn wall_in(&mut self) {
        for id in 1..self.grid.blocks.len() as BlockId {
            let (at, height) = (self.grid[id].at, self.grid[id].height);
            if self.grid.around(id).contains(&crate::grid::NOWHERE) {
                for index in 0..9 {
                    self.grid.find_or_add(at + IVec2::new(index % 3 - 1, index / 3 - 1), height);
                }
            }
        }
        for id in 1..self.grid.blocks.len() as BlockId {
            let floor = self.grid.window(&self.grid.around(id), |block| block.roomy).disc();
            let block = &mut self.grid[id];
            (block.floor, block.wall) = (floor.middle(), (floor.square() & !floor).middle());
            (block.tight, block.range, block.trodden) = (block.floor & !block.roomy, 0.0, FULL);
            block.is_faced = true;
            self.touch(id);
        }
        self.refresh();
    }

    /// A door's sill lies across the ways into the polygons that it marks.
    fn place_door(&mut self, surface: &Surface, index: u32, corners: &[Vec3]) {
        let bounds = Aabb::around(corners.iter().copied());
        let mut across = Vec2::ZERO;
        surface.visit_box(bounds, |id| {
            let is_door = |id| surface.polygon(id).face.door == Some(index);
            let ways =
                surface.sides(id).iter().filter(|s| s.neighbour().is_some_and(|n| !is_door(n)));
            for along in ways.filter(|_| is_door(id)).map(|side| (side.b - side.a).xz()) {
                across += if along.dot(across) < 0.0 { -along } else { along };
            }
        });
        let across = lift(across.normalize_or(Vec2::X), 0.0);
        let centre = bounds.centre();
        let half =
            corners.iter().map(|&c| (c - centre).dot(across).abs()).fold(0.0, f32::max) + 0.3;
        self.extend_door(index, centre - across * half);
        self.extend_door(index, centre + across * half);
    }
}
