//! Bakes one tile, from nothing but what is in and around it.

use glam::Vec3;
use zaroff_core::{Aabb, Channel, math};
use zaroff_scene::{Filter, Scene, Triangle};
use zaroff_surface::{Tile, TileKey};

use crate::face::{Face, Facing};
use crate::field::Field;
use crate::heights::TOLERANCE;
use crate::labels::{Labels, Leaf, Volume};
use crate::names::AreaNames;
use crate::outline::Outlines;
use crate::output::Output;
use crate::regions::Regions;
use crate::sample::Sampler;
use crate::settings::Lattice;
use crate::simplify::Span;
use crate::triangulate::{Filling, Tangle};
use crate::{erode, merge, plain, stride};

/// Level rays that decide whether a place is inside a solid.
const RAYS: usize = 9;
/// Metres that they reach.
const RAY_LENGTH: f32 = 1000.0;

/// All that a bake reads.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub scene: &'a Scene,
    pub names: &'a AreaNames,
    pub volumes: &'a [Volume],
    pub lattice: &'a Lattice,
    pub keep_enclosed: bool,
}

/// What stops feet for good.
pub(crate) fn solid() -> Filter<'static> {
    Filter::from(Channel::Walking).without_doors()
}

/// One worker's memory, which is used again for each tile.
#[derive(Default)]
pub(crate) struct Oven {
    triangles: Vec<Triangle>,
    faces: Vec<Face>,
    leaves: Vec<Leaf>,
    sampler: Sampler,
    field: Field,
    fringe: Vec<u32>,
    queue: Vec<u32>,
    labels: Labels,
    regions: Regions,
    outlines: Outlines,
    spans: Vec<Span>,
    filling: Filling,
}

impl Oven {
    pub fn bake(&mut self, site: Site, key: TileKey) -> Tile {
        let lattice = site.lattice;
        let surroundings = lattice.surroundings(key);
        self.gather(site, key, surroundings);
        let volumes =
            || site.volumes.iter().filter(|volume| volume.bounds().overlaps(surroundings));
        let mut output = Output::new(key, *lattice);
        let unmarked = self.leaves.is_empty() && volumes().next().is_none();
        if unmarked && plain::fill(&self.faces, lattice, &mut output) {
            return output.finish();
        }
        let Self { faces, field, fringe, queue, labels, regions, .. } = self;
        self.sampler.fill(field, faces, lattice);
        stride::remove_steep(field, queue);
        stride::span_cracks(field, faces, fringe);
        erode::erode(field, faces, fringe, lattice, queue);
        labels.reset(field, faces);
        volumes().for_each(|volume| labels.add_volume(field, volume, lattice, key));
        self.leaves.iter().for_each(|leaf| labels.add_leaf(field, leaf, lattice));
        regions.find(field, labels, lattice);
        regions.prune(lattice, |place| {
            let waist = Vec3::Y * (lattice.step + lattice.headroom) / 2.0;
            !site.keep_enclosed && is_enclosed(site.scene, lattice.to_world(key, place) + waist)
        });
        self.outlines.trace(field, faces, regions, lattice);
        self.outlines.simplify(field, lattice, &mut self.spans);
        while !self.fill_regions(&mut output) {
            output = Output::new(key, *lattice);
        }
        output.finish()
    }

    fn gather(&mut self, site: Site, key: TileKey, surroundings: Aabb) {
        let Site { scene, lattice, .. } = site;
        let placed = |triangle: &Triangle| triangle.corners.map(|at| lattice.place(key, at));
        self.triangles.clear();
        scene.for_each_triangle(surroundings, solid(), |triangle| self.triangles.push(*triangle));
        self.triangles.sort_unstable_by_key(|triangle| triangle.source);
        self.faces.clear();
        self.faces.extend(self.triangles.iter().map(|triangle| {
            let face = Face::new(placed(triangle), lattice);
            let trodden = face.facing >= Facing::Steep;
            Face {
                area: if trodden { site.names.area_of(scene, triangle.source) } else { 0 },
                ..face
            }
        }));
        self.leaves.clear();
        for (id, door) in
            scene.doors().filter(|(_, door)| door.shut_bounds().overlaps(surroundings))
        {
            scene.for_each_shut_triangle(door, Channel::Walking, |triangle| {
                self.leaves.push(Leaf { corners: placed(triangle), door: id.0.slot() as u32 });
            });
        }
    }

    /// Returns false if an edge between regions had to change, so that all must be done again.
    fn fill_regions(&mut self, output: &mut Output) -> bool {
        let mut settled = true;
        for number in 0..self.regions.regions.len() {
            if !self.untangle(number, &mut settled) || !settled {
                continue;
            }
            let region = &self.regions.regions[number];
            let polygons = merge::polygons(&self.filling);
            let relief = region.relief_with(polygons.iter().flatten().map(|corner| corner.at.y));
            if relief > TOLERANCE {
                self.filling.follow_ground(&self.field, number as u32);
            }
            let ground: Vec<_> = self.filling.upward().filter(|_| relief > 0.0).collect();
            for polygon in polygons {
                output.add(polygon.iter().rev().map(|c| c.at).collect(), region.label, &ground);
            }
        }
        settled
    }

    /// Fills a region, keeping more of its corners for as long as its edges cross. Returns whether
    /// it is filled, and clears `settled` if another region has one of those corners.
    fn untangle(&mut self, region: usize, settled: &mut bool) -> bool {
        loop {
            self.outlines.spans(region, &mut self.spans);
            let points = &self.outlines.points;
            let trouble = match self.filling.fill(&self.spans, points) {
                Ok(()) => return true,
                Err(Tangle::Crossing(span)) => span.bounds(points),
                Err(Tangle::InsideOut) => Aabb::EVERYWHERE,
            };
            let mut changed = false;
            for &span in &self.spans {
                if span.bounds(&self.outlines.points).overlaps(trouble)
                    && self.outlines.refine(span)
                {
                    changed = true;
                    *settled &= !span.borders_earlier(&self.outlines.points, region as u32);
                }
            }
            if !changed {
                debug_assert!(false, "an outline crosses itself before it is simplified");
                return false;
            }
        }
    }
}

/// Whether level rays from a place meet the backs of faces more often than their fronts or nothing.
fn is_enclosed(scene: &Scene, place: Vec3) -> bool {
    let vote = |ray: usize| {
        let plan = math::unit_circle((ray as f32 + 0.1) * std::f32::consts::TAU / RAYS as f32);
        let way = Vec3::new(plan.x, 0.0, plan.y);
        let Some(hit) = scene.first_hit(place, place + way * RAY_LENGTH, solid()) else {
            return -1;
        };
        let normal = hit.triangle.normal();
        let reversed = |other: &Triangle| {
            other.normal().dot(normal) < -0.99
                && math::nearest_on_triangle(hit.point, other.corners).distance(hit.point) < 1e-3
        };
        // Faces back to back may be a party wall or a screen, and so tell nothing.
        if scene.any_triangle(Aabb::around([hit.point]).grown(1e-3), solid(), reversed) {
            return 0;
        }
        if normal.dot(way) > 0.0 { 1 } else { -1 }
    };
    (0..RAYS).map(vote).sum::<i32>() > 0
}
