//! Choosing the points of a body that rays are cast at.
//!
//! The top of the head comes first and the middle second. Each later one is as far as it can be
//! from all before it, so the extremities that stick out of cover come early and any prefix is
//! spread evenly. All lie on the body, so a clear ray proves that some of it shows.

use glam::{Vec2, Vec3};

use super::shape::Shape;
use crate::math::is_within_reach;

/// The most rays to one body.
pub const MAX_RAYS: usize = 32;
/// Patches of equal area, which give each sample its share of the body.
const PATCHES: usize = 512;
/// The most triangles whose corners and edges are candidates.
const RIMMED: usize = 512;
/// Metres by which a sample keeps from an edge, and lies under a solid's skin.
const INSET: f32 = 0.015;
const DEPTH: f32 = 0.004;
/// How many times as far a sample of another part counts, since limbs move apart.
const OTHER_PART: f32 = 2.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sample {
    pub at: Vec3,
    pub part: u8,
}

/// A point that stays on its triangle when that moves.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Anchor {
    face: usize,
    weights: Vec3,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Samples {
    anchors: [Anchor; MAX_RAYS],
    /// For an eye on the left, and on the right.
    pub points: [[Sample; MAX_RAYS]; 2],
    /// A row for each count of rays.
    pub shares: Vec<[f32; MAX_RAYS]>,
    /// The area of the outline along each axis.
    pub outlines: Vec3,
    /// That, over the area of all triangles along the axis, when the body was made.
    unhidden: Vec3,
}

impl Samples {
    pub fn fit(&self, faces: usize, parts: usize) -> bool {
        self.shares.len() >= MAX_RAYS
            && self.anchors.iter().all(|anchor| anchor.face < faces)
            && self
                .points
                .as_flattened()
                .iter()
                .all(|sample| usize::from(sample.part) < parts && is_within_reach(sample.at))
    }

    pub fn choose(shape: &Shape) -> Self {
        let (bounds, mut anchors) = (shape.bounds(), patches(shape));
        anchors.extend(rims(shape));
        let places: Vec<Vec3> = anchors.iter().map(|anchor| anchor.place(shape)).collect();
        // Width counts for more than its metres, since most cover has upright edges.
        let stretch = bounds.size().max(Vec3::splat(0.1 * shape.reach())).map(f32::sqrt).recip();
        // A ray to a sole would pass through the floor that it touches.
        let lowest = bounds.min.y + 0.02 * bounds.size().y;
        let best = |score: &dyn Fn(usize) -> f32| {
            let above = (0..places.len()).filter(|&index| places[index].y >= lowest);
            above.max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0)
        };

        let mut samples = Self::default();
        let mut nearest = vec![(f32::INFINITY, 0); places.len()];
        for count in 0..MAX_RAYS {
            let off_centre = |index: usize| places[index].distance(bounds.centre());
            let chosen = match count {
                0 => best(&|index| places[index].y - 0.1 * off_centre(index)),
                1 => best(&|index| -off_centre(index)),
                _ => best(&|index| nearest[index].0),
            };
            samples.anchors[count] = anchors[chosen];
            let part = |index: usize| shape.faces[anchors[index].face].part;
            for (index, nearest) in nearest.iter_mut().enumerate() {
                let apart = if part(index) == part(chosen) { 1.0 } else { OTHER_PART };
                let squared = ((places[index] - places[chosen]) * stretch * apart).length_squared();
                if squared < nearest.0 {
                    *nearest = (squared, count);
                }
            }
            // Every sample counts for a patch at least, so a body that shows has a fraction.
            let mut shares = std::array::from_fn(|index| f32::from(index <= count));
            nearest[..PATCHES].iter().for_each(|&(_, owner)| shares[owner] += 1.0);
            samples.shares.push(shares.map(|share| share / (PATCHES + count + 1) as f32));
        }
        let outlines = Vec3::from([0, 1, 2].map(|axis| outline_area(shape, axis)));
        samples.unhidden = outlines / projected_areas(shape).max(Vec3::splat(f32::MIN_POSITIVE));
        samples.follow(shape);
        samples
    }

    pub fn follow(&mut self, shape: &Shape) {
        let left = self
            .anchors
            .map(|anchor| Sample { at: anchor.place(shape), part: shape.faces[anchor.face].part });
        let right = shape.twins.as_ref().map_or(left, |twins| {
            left.map(|Sample { at, part }| Sample {
                at: at.with_x(-at.x),
                part: twins[usize::from(part)],
            })
        });
        self.points = [left, right];
        self.outlines = projected_areas(shape) * self.unhidden;
    }
}

impl Anchor {
    fn place(&self, shape: &Shape) -> Vec3 {
        let [a, b, c] = shape.corners(&shape.faces[self.face]);
        let skin = a * self.weights.x + b * self.weights.y + c * self.weights.z;
        let depth =
            if shape.solid { DEPTH.min(0.1 * shape.bounds().size().min_element()) } else { 0.0 };
        skin - (b - a).cross(c - a).normalize_or_zero() * depth
    }
}

fn doubled_areas(shape: &Shape) -> impl Iterator<Item = Vec3> {
    shape.faces.iter().map(|face| shape.corners(face)).map(|[a, b, c]| (b - a).cross(c - a))
}

fn projected_areas(shape: &Shape) -> Vec3 {
    doubled_areas(shape).map(Vec3::abs).sum()
}

/// [`PATCHES`] points, spread evenly over the skin.
fn patches(shape: &Shape) -> Vec<Anchor> {
    let mut total = 0.0;
    let ends: Vec<f64> = doubled_areas(shape)
        .map(|area| {
            total += f64::from(area.length());
            total
        })
        .collect();
    let patch = |index: usize| {
        let along = (index as f64 + 0.5) / PATCHES as f64 * total;
        let face = ends.partition_point(|&end| end < along).min(ends.len() - 1);
        // The R2 sequence, folded into the triangle.
        let spread = (Vec2::new(0.754_877_7, 0.569_840_3) * index as f32 + 0.5).fract();
        let spread = if spread.element_sum() > 1.0 { 1.0 - spread } else { spread };
        Anchor { face, weights: spread.extend(1.0 - spread.element_sum()) }
    };
    (0..PATCHES).map(patch).collect()
}

/// Points just inside the triangles' corners and the middles of their edges.
fn rims(shape: &Shape) -> impl Iterator<Item = Anchor> {
    let faces = shape.faces.iter().enumerate().step_by(shape.faces.len().div_ceil(RIMMED));
    faces.flat_map(move |(index, face)| {
        let [a, b, c] = shape.corners(face);
        let middle = Vec3::splat(1.0 / 3.0);
        let rim = Vec3::AXES.into_iter().flat_map(|corner| [corner, (1.0 - corner) / 2.0]);
        rim.map(move |weights| {
            let inward = middle - weights;
            let metres = (a * inward.x + b * inward.y + c * inward.z).length();
            Anchor { face: index, weights: weights + inward * (INSET / metres).min(1.0) }
        })
    })
}

/// The area of the outline along an axis, by counting the cells of a grid that it covers.
fn outline_area(shape: &Shape, axis: usize) -> f32 {
    const SIDE: usize = 32;
    let flat = |point: Vec3| Vec2::new(point[(axis + 1) % 3], point[(axis + 2) % 3]);
    let (low, size) = (flat(shape.bounds().min), flat(shape.bounds().size()));
    let mut rows = [0_u32; SIDE];
    for face in &shape.faces {
        let [a, b, c] = shape.corners(face).map(|p| (flat(p) - low) / size * SIDE as f32 - 0.5);
        let (first, last) = (a.min(b).min(c).ceil(), a.max(b).max(c));
        for (row, bits) in
            rows.iter_mut().enumerate().take(last.y as usize + 1).skip(first.y as usize)
        {
            for column in first.x as usize..=(last.x as usize).min(SIDE - 1) {
                let cell = Vec2::new(column as f32, row as f32);
                let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| (q - p).perp_dot(cell - p));
                let sides = Vec3::from(sides);
                let inside = sides.min_element() >= 0.0 || sides.max_element() <= 0.0;
                *bits |= u32::from(inside && sides != Vec3::ZERO) << column;
            }
        }
    }
    let covered: u32 = rows.iter().map(|row| row.count_ones()).sum();
    size.element_product() * covered as f32 / (SIDE * SIDE) as f32
}
