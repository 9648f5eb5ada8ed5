//! Gives each cell its area, from its face or a volume, and its gate, from a door in the body's way.

use glam::{Vec2, Vec3};
use zaroff_core::Aabb;
use zaroff_core::math::lift;
use zaroff_surface::{TileKey, ring};

use crate::erode::Slice;
use crate::face::Face;
use crate::field::{Field, NONE};
use crate::plan::{for_each_row_near, sample_from};
use crate::settings::Lattice;

/// An upright prism whose ground belongs to an area.
#[derive(Clone, Debug, PartialEq)]
pub struct Volume {
    /// x and z of the corners of a polygon, which need not be convex.
    pub outline: Vec<Vec2>,
    pub low: f32,
    pub high: f32,
    pub area: u8,
}

impl Volume {
    pub fn bounds(&self) -> Aabb {
        let ends = |&corner: &Vec2| [lift(corner, self.low), lift(corner, self.high)];
        Aabb::around(self.outline.iter().flat_map(ends))
    }
}

/// A triangle of a shut door, on the lattice.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    pub corners: [Vec3; 3],
    pub door: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub area: u8,
    pub gate: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Labels {
    /// Each cell's area; empty in a tile that is all area 0.
    areas: Vec<u8>,
    /// Each cell's door and the square of the distance to it; empty in a tile without doors.
    gates: Vec<(u32, f32)>,
    crossings: Vec<f32>,
}

impl Labels {
    #[inline]
    pub fn of(&self, cell: u32) -> Label {
        let gate = self.gates.get(cell as usize).map(|gate| gate.0).filter(|&door| door != NONE);
        Label { area: self.areas.get(cell as usize).copied().unwrap_or(0), gate }
    }

    pub fn reset(&mut self, field: &Field, faces: &[Face]) {
        self.areas.clear();
        if faces.iter().any(|face| face.area != 0) {
            let areas = field.floors.iter().map(|floor| faces[floor.ground.face as usize].area);
            self.areas.extend(areas);
        }
        self.gates.clear();
    }

    pub fn add_volume(&mut self, field: &Field, volume: &Volume, lattice: &Lattice, key: TileKey) {
        self.areas.resize(field.floors.len(), 0);
        // Moved by half a cell, so that a sample stands for the middle of its cell.
        let placed = |corner: Vec2| lattice.place(key, lift(corner, 0.0)) - 0.5;
        let outline: Vec<Vec3> = volume.outline.iter().map(|&corner| placed(corner)).collect();
        for z in 0..field.side {
            let row = z as f32;
            let crossing = |(a, b): (Vec3, Vec3)| {
                ((a.z <= row) != (b.z <= row))
                    .then(|| a.x + (b.x - a.x) * (row - a.z) / (b.z - a.z))
            };
            self.crossings.clear();
            self.crossings.extend(ring(&outline).filter_map(crossing));
            self.crossings.sort_unstable_by(f32::total_cmp);
            for pair in self.crossings.chunks_exact(2) {
                let [start, end] = [pair[0], pair[1]].map(|x| sample_from(x.into(), field.side));
                for (id, floor) in (start..end).flat_map(|x| field.column(x, z)) {
                    if (volume.low..=volume.high).contains(&floor.ground.y) {
                        self.areas[id as usize] = volume.area;
                    }
                }
            }
        }
    }

    /// Marks the cells in which the body could touch a triangle of a door. The nearest door wins.
    pub fn add_leaf(&mut self, field: &Field, leaf: &Leaf, lattice: &Lattice) {
        let reach = lattice.reach + 0.5;
        self.gates.resize(field.floors.len(), (NONE, reach * reach));
        let corners = leaf.corners.map(|corner| corner - Vec3::new(0.5, 0.0, 0.5));
        let mut slice = Slice::default();
        for_each_row_near(&corners, reach, field.side, |z, xs| {
            for (id, floor) in xs.flat_map(|x| field.column(x, z)) {
                let body = [floor.ground.climb, lattice.headroom].map(|up| floor.ground.y + up);
                let gate = &mut self.gates[id as usize];
                if let Some((_, distance_squared)) = slice.nearest(&corners, body, floor.place())
                    && distance_squared < gate.1
                {
                    *gate = (leaf.door, distance_squared);
                }
            }
        });
    }
}
