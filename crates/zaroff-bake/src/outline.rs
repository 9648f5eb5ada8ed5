//! Traces each region's outline by marching squares.

use std::ops::Range;

use glam::{Vec2, Vec3};
use zaroff_core::math::lift;
use zaroff_surface::ring;

use crate::erode::contact;
use crate::face::Face;
use crate::field::{EAST, Field, Footing, NONE, NORTH};
use crate::heights::eased;
use crate::regions::{ACROSS, Regions, is_border, is_open};
use crate::settings::Lattice;

/// What lies on the far side of a piece of outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beyond {
    Wall,
    /// The next tile, across this side.
    Tile(u8),
    Region(u32),
}

/// A corner of an outline, which has its region on the left as x turns to z.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    /// The same for every region that has this corner: see [`key`].
    pub key: u32,
    pub at: Vec3,
    /// The free floor that it is at or next to.
    pub floor: u32,
    /// Of the piece that starts here.
    pub beyond: Beyond,
}

/// Names a floor's sample, or the place where the outline crosses its link to the east or north.
pub(crate) fn key(floor: u32, link: Option<usize>) -> u32 {
    3 * floor + link.map_or(2, |direction| direction as u32)
}

struct Edge {
    from: u32,
    to: u32,
    beyond: Beyond,
    /// Another edge from the same corner, where a region touches itself.
    sibling: u32,
}

#[derive(Default)]
pub(crate) struct Outlines {
    pub points: Vec<Point>,
    /// Ranges of `points`.
    pub loops: Vec<Range<usize>>,
    /// For each region, its range of `loops`.
    pub of_region: Vec<Range<usize>>,
    /// For each key, whether simplifying keeps the corner. Regions agree since they share this.
    pub kept: Vec<bool>,
    edges: Vec<Edge>,
    /// For each key, an edge that starts there and is not yet traced. All `NONE` between regions.
    outgoing: Vec<u32>,
}

impl Outlines {
    pub fn trace(&mut self, field: &Field, faces: &[Face], regions: &Regions, lattice: &Lattice) {
        let keys = 3 * field.floors.len();
        self.outgoing.resize(keys.max(self.outgoing.len()), NONE);
        self.kept.clear();
        self.kept.resize(keys, false);
        self.points.clear();
        self.loops.clear();
        self.of_region.clear();
        for region in &regions.regions {
            let first_loop = self.loops.len();
            self.edges.clear();
            for &cell in regions.rims[region.rim.clone()].iter().filter(|_| region.kept) {
                self.march(field, regions, cell, lattice);
            }
            for edge in 0..self.edges.len() {
                self.follow(self.edges[edge].from, |key, beyond| {
                    point(field, faces, key, beyond, lattice)
                });
            }
            self.of_region.push(first_loop..self.loops.len());
        }
    }

    /// Adds the pieces of outline in and round one cell.
    fn march(&mut self, field: &Field, regions: &Regions, id: u32, lattice: &Lattice) {
        let Some(cell @ [a, b, _, d]) = field.cell(id) else { return };
        let corners = regions.corners[id as usize];
        let free = |corner: usize| corners >> (corner % 4) & 1 == 1;
        let crossings = [(a, EAST), (b, NORTH), (d, EAST), (a, NORTH)];
        let crossing = |side: usize| key(crossings[side % 4].0, Some(crossings[side % 4].1));
        for side in (0..4).filter(|&side| is_open(corners, side)) {
            let other = field.floors.get(field[id].links[ACROSS[side]] as usize);
            let beyond = match other.map_or(NONE, |other| other.region) {
                region if region == field[id].region => None,
                NONE if is_border(&field[id], side, lattice) => Some(Beyond::Tile(side as u8)),
                NONE => Some(Beyond::Wall),
                region => Some(Beyond::Region(region)),
            };
            if let Some(beyond) = beyond {
                let end = |at| if free(at) { key(cell[at % 4], None) } else { crossing(side) };
                self.add(end(side), end(side + 1), beyond);
            }
            if !free(side + 1)
                && let Some(back) = (side + 1..side + 4).find(|&later| free(later + 1))
            {
                self.add(crossing(side), crossing(back), Beyond::Wall);
            }
        }
    }

    fn add(&mut self, from: u32, to: u32, beyond: Beyond) {
        let sibling = std::mem::replace(&mut self.outgoing[from as usize], self.edges.len() as u32);
        self.kept[from as usize] |= sibling != NONE;
        self.edges.push(Edge { from, to, beyond, sibling });
    }

    /// Makes a loop of the untraced edges from a corner, if there are any, and keeps the corners at
    /// which what lies beyond changes.
    fn follow(&mut self, mut at: u32, point: impl Fn(u32, Beyond) -> Point) {
        let start = self.points.len();
        while let Some(edge) = self.edges.get(self.outgoing[at as usize] as usize) {
            self.outgoing[at as usize] = edge.sibling;
            self.points.push(point(at, edge.beyond));
            at = edge.to;
        }
        for (before, here) in ring(&self.points[start..]) {
            self.kept[here.key as usize] |= before.beyond != here.beyond;
        }
        if self.points.len() > start {
            self.loops.push(start..self.points.len());
        }
    }
}

fn point(field: &Field, faces: &[Face], key: u32, beyond: Beyond, lattice: &Lattice) -> Point {
    let (mut id, link) = (key / 3, key as usize % 3);
    let mut offset = Vec2::ZERO;
    if link <= NORTH {
        let mut blocked = field[id].links[link];
        if field[blocked].is_free() {
            std::mem::swap(&mut id, &mut blocked);
        }
        let (free, blocked) = (&field[id], &field[blocked]);
        offset = (blocked.place() - free.place()) * contact(field, free, blocked, lattice.reach);
    }
    let floor = &field[id];
    let mut y = eased(field, floor);
    if floor.ground.footing == Footing::Firm {
        y += faces[floor.ground.face as usize].plane.gradient.as_vec2().dot(offset);
    }
    Point { key, at: lift(floor.place() + offset, y), floor: id, beyond }
}
