//! Groups the cells where the body fits into regions, each of one kind and with no part over another.

use std::ops::Range;

use glam::Vec3;
use zaroff_core::math::lift;

use crate::field::{EAST, Field, Floor, NONE, NORTH, SOUTH, WEST};
use crate::labels::{Label, Labels};
use crate::settings::Lattice;

/// The direction of the cell across each side. Side `k` runs from corner `k` to the next.
pub(crate) const ACROSS: [usize; 4] = [SOUTH, EAST, NORTH, WEST];
const ALL_FREE: u8 = 0b1111;
/// Square metres below which ground that leads nowhere, such as the top of a stool, is left out.
const LEAST_ISLAND: f32 = 0.25;

#[derive(Clone)]
pub(crate) struct Region {
    pub label: Label,
    /// Its part of [`Regions::rims`].
    pub rim: Range<usize>,
    pub kept: bool,
    low: f32,
    high: f32,
    /// The free corners of its cells.
    quarters: u32,
    /// Whether the back of a face is over all of it.
    lidded: bool,
    /// A free sample, as far from the outline as is cheap to find.
    inner: Vec3,
    /// The first region that it is joined to in this tile, by way of any others.
    island: usize,
    on_border: bool,
}

#[derive(Default)]
pub(crate) struct Regions {
    pub regions: Vec<Region>,
    /// The cells that some outline passes through or along.
    pub rims: Vec<u32>,
    /// For each floor, a bit for each free corner of its cell; 0 where there is no cell.
    pub corners: Vec<u8>,
    /// Cells of the flood that were reached along their row, and from the next row.
    along: Vec<u32>,
    across: Vec<u32>,
}

/// Whether a side of a cell has a free end.
#[inline]
pub(crate) fn is_open(corners: u8, side: usize) -> bool {
    corners & [0b0011, 0b0110, 0b1100, 0b1001][side] != 0
}

/// Whether a side of a cell lies on the tile's border.
#[inline]
pub(crate) fn is_border(floor: &Floor, side: usize, lattice: &Lattice) -> bool {
    let (first, last) = (lattice.padding, lattice.padding + lattice.cells - 1);
    let (at, edge) = [(floor.z, first), (floor.x, last), (floor.z, last), (floor.x, first)][side];
    usize::from(at) == edge
}

impl Regions {
    pub fn find(&mut self, field: &mut Field, labels: &Labels, lattice: &Lattice) {
        let inner = lattice.padding as u16..(lattice.padding + lattice.cells) as u16;
        let free_corners = |id: u32| {
            let inside = inner.contains(&field[id].x) && inner.contains(&field[id].z);
            let [a, b, c, d] = field.cell(id).filter(|_| inside)?;
            let free = |id: u32| u8::from(field[id].is_free());
            Some(free(a) | free(b) << 1 | free(c) << 2 | free(d) << 3)
        };
        self.corners.clear();
        self.corners.extend(field.ids().map(|id| free_corners(id).unwrap_or(0)));
        self.regions.clear();
        self.rims.clear();
        for id in field.ids() {
            if self.corners[id as usize] != 0 && field[id].region == NONE {
                self.flood(field, id, labels, lattice);
            }
        }
    }

    /// Goes row by row, which follows memory and cuts one storey from the next in straight lines.
    fn flood(&mut self, field: &mut Field, first: u32, labels: &Labels, lattice: &Lattice) {
        let number = self.regions.len();
        let mut region = Region::new(labels.of(first), number, self.rims.len());
        field[first].region = number as u32;
        self.across.clear();
        self.along.push(first);
        self.regions.push(region.clone());
        let mut done = 0;
        while let Some(id) = self.along.pop().or_else(|| {
            done += 1;
            self.across.get(done - 1).copied()
        }) {
            let (links, corners) = (field[id].links, self.corners[id as usize]);
            region.include(&field[id], corners);
            let mut on_rim = corners != ALL_FREE;
            for side in (0..4).filter(|&side| is_open(corners, side)) {
                let other = links[ACROSS[side]];
                if self.corners.get(other as usize).is_none_or(|&corners| corners == 0) {
                    region.on_border |= is_border(&field[id], side, lattice);
                    on_rim = true;
                } else if field[other].region == NONE
                    && labels.of(other) == region.label
                    && !region.overlaps(field, other, lattice)
                {
                    field[other].region = number as u32;
                    if side % 2 == 0 { &mut self.across } else { &mut self.along }.push(other);
                } else if field[other].region != number as u32 {
                    on_rim = true;
                    if field[other].region != NONE {
                        self.join(field[other].region as usize, number);
                    }
                }
            }
            if on_rim {
                self.rims.push(id);
            }
        }
        let middle = self.across.get(self.across.len() / 2).copied().unwrap_or(first);
        let free = self.corners[middle as usize].trailing_zeros() as usize;
        let floor = &field[field.cell(middle).map_or(middle, |cell| cell[free])];
        region.inner = lift(floor.place(), floor.ground.y);
        region.rim.end = self.rims.len();
        self.regions[number] = Region { island: self.regions[number].island, ..region };
    }

    fn island_of(&self, mut region: usize) -> usize {
        while self.regions[region].island != region {
            region = self.regions[region].island;
        }
        region
    }

    fn join(&mut self, one: usize, other: usize) {
        let [a, b] = [one, other].map(|region| self.island_of(region));
        for region in [one, other, a, b] {
            self.regions[region].island = a.min(b);
        }
    }

    /// Leaves out islands that are tiny, and those under the back of a face where `enclosed` says
    /// that one of their places is inside a solid.
    pub fn prune(&mut self, lattice: &Lattice, enclosed: impl Fn(Vec3) -> bool) {
        for index in (0..self.regions.len()).rev() {
            let Region { quarters, lidded, on_border, .. } = self.regions[index];
            let first = self.island_of(index);
            if first != index {
                let island = &mut self.regions[first];
                island.quarters += quarters;
                island.lidded &= lidded;
                island.on_border |= on_border;
            }
        }
        for index in 0..self.regions.len() {
            let (first, region) = (self.island_of(index), &self.regions[index]);
            self.regions[index].kept = if first == index {
                let large =
                    region.quarters as f32 * lattice.cell * lattice.cell / 4.0 >= LEAST_ISLAND;
                (large || region.on_border) && !(region.lidded && enclosed(region.inner))
            } else {
                self.regions[first].kept
            };
        }
    }
}

impl Region {
    fn new(label: Label, number: usize, rim_start: usize) -> Self {
        Self {
            label,
            rim: rim_start..rim_start,
            kept: true,
            low: f32::INFINITY,
            high: f32::NEG_INFINITY,
            quarters: 0,
            lidded: true,
            inner: Vec3::ZERO,
            island: number,
            on_border: false,
        }
    }

    /// Metres from the lowest to the highest of its samples and these heights.
    pub fn relief_with(&self, heights: impl Iterator<Item = f32>) -> f32 {
        let widen = |(low, high): (f32, f32), y: f32| (low.min(y), high.max(y));
        let (low, high) = heights.fold((self.low, self.high), widen);
        high - low
    }

    #[inline]
    fn include(&mut self, floor: &Floor, corners: u8) {
        let y = floor.ground.y;
        if y < self.low || y > self.high {
            (self.low, self.high) = (self.low.min(y), self.high.max(y));
        }
        self.quarters += if corners == ALL_FREE { 4 } else { corners.count_ones() };
        self.lidded &= floor.ground.lidded | !floor.is_free();
    }

    /// Whether, while it is flooded, it has a cell on another storey over, under or next to one.
    #[inline]
    fn overlaps(&self, field: &Field, id: u32, lattice: &Lattice) -> bool {
        let floor = &field[id];
        let apart = |y: f32| (y - floor.ground.y).abs() > lattice.headroom / 2.0;
        let [x, z] = [floor.x, floor.z].map(usize::from);
        if !(apart(self.low) || apart(self.high)) || floor.next == NONE && field.head(x, z) == id {
            return false;
        }
        let taken = |other: &Floor| other.region == self.island as u32 && apart(other.ground.y);
        (z - 1..z + 2).any(|z| (x - 1..x + 2).any(|x| field.column(x, z).any(|(_, at)| taken(at))))
    }
}
