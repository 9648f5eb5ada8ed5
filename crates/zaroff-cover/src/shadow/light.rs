//! Finds the lit space over a patch, as pyramids from the eye.
//!
//! A beam is the pyramid from the eye to a flat convex cap. A triangle that reaches into it cuts
//! it into beams that pass by and one that ends on the triangle. A beam with nothing in it is lit.
//! Beams that could no longer take any ground away are dropped, however much detail lies in them.

use glam::Vec3;
use zaroff_core::Aabb;
use zaroff_scene::{Plane, Region, Triangle};
use zaroff_surface::ring;

use super::layer::{Footprints, Layer, Slab};
use crate::convex::Convex;
use crate::lookout::Lookout;
use crate::question::Watcher;
use crate::stance::prism;
use crate::umbra::{GRAIN, Umbra};

/// Beams of one eye over one patch, after which the rest count as lit.
const MOST_BEAMS: u32 = 200_000;

#[derive(Clone, Debug)]
struct Beam {
    /// Relative to the eye.
    cap: Convex,
    /// Only cut-out textures lie in it.
    dappled: bool,
}

/// What lies in a beam.
enum Inside {
    Nothing,
    Solid(Umbra),
    CutOut,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Light {
    beams: Vec<Beam>,
}

impl Light {
    /// Takes from the layers all ground on which one eye would see the body.
    pub fn shine(
        &mut self,
        lookout: &Lookout,
        watcher: Watcher,
        slab: Slab,
        layers: &mut [Layer],
        footprints: &mut Footprints,
    ) {
        let eye = watcher.eye;
        self.aim(eye, slab, layers);
        let mut count = 0;
        while let Some(Beam { cap, dappled }) = self.beams.pop() {
            count += 1;
            if !layers.iter().any(|layer| layer.is_lit_by(eye, &cap, footprints)) {
                continue;
            }
            let inside = match dappled {
                _ if count > MOST_BEAMS => Inside::Nothing,
                true => Inside::CutOut,
                false => inspect(lookout, watcher, &cap),
            };
            match inside {
                Inside::Solid(umbra) => self.split(cap, &umbra),
                Inside::CutOut if breadth(&cap) > GRAIN => {
                    self.beams.extend(halves(cap).map(|cap| Beam { cap, dappled: true }));
                }
                Inside::CutOut => {
                    let end = lookout.first_hit(eye, eye + cap.centre(), watcher.channel);
                    let share = end.map_or(1.0, |hit| hit.share as f32);
                    light_up(
                        eye,
                        &cap.0.iter().map(|&at| at * share).collect(),
                        layers,
                        footprints,
                    );
                }
                Inside::Nothing => light_up(eye, &cap, layers, footprints),
            }
        }
    }

    /// Starts a beam at each far face of the box that must be dark. The floor's is taken first,
    /// since light on it rules out the most.
    fn aim(&mut self, eye: Vec3, slab: Slab, layers: &[Layer]) {
        self.beams.clear();
        let union = |(a, [low, high]): (Aabb, [f32; 2]), (b, heights): (Aabb, [f32; 2])| {
            (a.union(b), [low.min(heights[0]), high.max(heights[1])])
        };
        let Some((Aabb { min, max }, heights)) =
            layers.iter().filter_map(Layer::darkness).reduce(union)
        else {
            return;
        };
        let corners = [min, min.with_z(max.z), max, max.with_z(min.z)];
        let outline = corners.map(|at| at.with_y(at.y - slab.height(at)));
        let far = prism(&outline, -eye, heights).filter(|face| face.spread().dot(face.0[0]) > 0.0);
        self.beams.extend(far.map(|cap| Beam { cap, dappled: false }));
    }

    fn split(&mut self, cap: Convex, umbra: &Umbra) {
        let mut add = |cap| self.beams.push(Beam { cap, dappled: false });
        if let Some(shaded) = cap.within(&umbra.0) {
            add(shaded.0.iter().map(|&corner| umbra.onto_triangle(corner)).collect());
        }
        cap.outside(&umbra.0, add);
    }
}

fn light_up(eye: Vec3, cap: &Convex, layers: &mut [Layer], footprints: &mut Footprints) {
    for layer in layers {
        if layer.is_lit_by(eye, cap, footprints) {
            footprints.take_from(&mut layer.pieces);
        }
    }
}

/// A ray down the middle finds a triangle that is really seen, which keeps the beams few.
fn inspect(lookout: &Lookout, watcher: Watcher, cap: &Convex) -> Inside {
    let eye = watcher.eye;
    let reaches_in = |triangle: &Triangle| {
        Umbra::core(eye, triangle).is_some_and(|core| cap.within(&core.0).is_some())
    };
    let first = lookout.first_hit(eye, eye + cap.centre(), watcher.channel).map(|hit| hit.triangle);
    let mut solid = first.filter(|triangle| !triangle.holed && reaches_in(triangle));
    let mut dappled = false;
    if solid.is_none() {
        lookout.spend(4);
        lookout.scene.any_triangle(region(eye, cap), lookout.filter(watcher.channel), |triangle| {
            if triangle.holed {
                dappled = dappled || reaches_in(triangle);
            } else if solid.is_none_or(|other| triangle.source < other.source)
                && reaches_in(triangle)
            {
                solid = Some(*triangle);
            }
            // The fixed triangles come first and in one order; those that move come in any.
            solid.is_some_and(|solid| solid.source.is_fixed())
        });
    }
    match solid.and_then(|triangle| Umbra::sealed(eye, &triangle)) {
        Some(umbra) => Inside::Solid(umbra),
        None if dappled => Inside::CutOut,
        None => Inside::Nothing,
    }
}

fn region(eye: Vec3, cap: &Convex) -> Region {
    let (bounds, centre, normal) = (cap.bounds().including(Vec3::ZERO), cap.centre(), cap.spread());
    let end = Plane::through(eye + centre, normal * normal.dot(centre).signum());
    // A very short side has no direction to trust.
    let sides = ring(&cap.0).filter(|(a, b)| a.distance_squared(*b) > 1e-4).map(|(a, b)| {
        let normal = a.cross(b - a);
        Plane::through(eye, normal * -normal.dot(centre).signum())
    });
    sides.fold(Region::from(Aabb::new(eye + bounds.min, eye + bounds.max)).cut(end), Region::cut)
}

/// The offset of the corner that lies farthest from a beam's middle line, square to that line.
fn widest(cap: &Convex) -> Vec3 {
    let middle = cap.centre().normalize_or_zero();
    let offsets = cap.0.iter().map(|&corner| corner - middle * middle.dot(corner));
    offsets.max_by_key(|offset| offset.length_squared().to_bits()).unwrap_or_default()
}

fn breadth(cap: &Convex) -> f32 {
    2.0 * widest(cap).length()
}

fn halves(mut cap: Convex) -> impl Iterator<Item = Convex> {
    let rest = cap.cut(Plane::through(Vec3::ZERO, widest(&cap)));
    [cap, rest].into_iter().filter(|half| !half.is_sliver())
}
