//! Joins convex pieces of hidden ground into polygons with holes.

use glam::{Vec2, Vec3, Vec3Swizzles};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use zaroff_core::Aabb;
use zaroff_core::body::Posture;
use zaroff_core::math::{lift, nearest_on_segment, tolerance};

use super::layer::Piece;
use crate::convex::convex_hull;

/// Metres by which pieces are grown to overlap, so that rounding leaves no cracks between them.
const WELD: f32 = 5e-4;
/// Square metres below which a region is not worth telling.
const SPECK: f32 = 1e-3;
/// Metres of height between pieces, one over the other, that puts them in different regions.
const HEADROOM: f32 = 0.5;

/// Places for feet that hide the whole body. Its points are on the ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub posture: Posture,
    pub outline: Vec<Vec3>,
    pub holes: Vec<Vec<Vec3>>,
}

pub(super) fn merge<'a>(
    pieces: impl Iterator<Item = &'a Piece>,
    posture: Posture,
    regions: &mut Vec<Region>,
) {
    for sheet in sheets(pieces) {
        let weld = tolerance(WELD, sheet[0].bounds.magnitude());
        let contours: Vec<_> = sheet.iter().map(|piece| welded(piece, weld)).collect();
        for shape in contours.simplify_shape(FillRule::NonZero) {
            let mut rings = shape.iter().map(|contour| on_ground(contour, &sheet, weld));
            if let Some(Some(outline)) = rings.next() {
                regions.push(Region { posture, outline, holes: rings.flatten().collect() });
            }
        }
    }
}

/// Sorts pieces, from the lowest up, into sheets in which none lies over another.
fn sheets<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Vec<Vec<&'a Piece>> {
    let mut pieces: Vec<_> = pieces.collect();
    pieces.sort_by(|a, b| a.bounds.min.y.total_cmp(&b.bounds.min.y));
    let mut sheets: Vec<Vec<&Piece>> = Vec::new();
    for piece in pieces {
        let Aabb { min, max } = piece.bounds;
        let below = Aabb::new(min.with_y(f32::MIN), max.with_y(min.y - HEADROOM));
        let is_under =
            |other: &&Piece| other.bounds.max.y < below.max.y && other.bounds.overlaps(below);
        let storey = sheets
            .iter()
            .rposition(|sheet| sheet.iter().any(is_under))
            .map_or(0, |under| under + 1);
        // It goes with the ground that it touches, so that one floor stays one region.
        let touches = |other: &&Piece| other.bounds.overlaps(piece.bounds.grown(0.01));
        let beside = (storey..sheets.len()).find(|&index| sheets[index].iter().any(touches));
        match sheets.get_mut(beside.unwrap_or(storey)) {
            Some(sheet) => sheet.push(piece),
            None => sheets.push(vec![piece]),
        }
    }
    sheets
}

fn welded(piece: &Piece, weld: f32) -> Vec<[f64; 2]> {
    let square = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| way * weld);
    let mut points: Vec<_> =
        piece.shape.0.iter().flat_map(|at| square.map(|by| at.xz() + by)).collect();
    let mut hull = Vec::new();
    convex_hull(&mut points, &mut hull);
    hull.iter().map(|at| at.as_dvec2().into()).collect()
}

/// A contour with heights, and without the corners that welding made. None for a speck.
fn on_ground(contour: &[[f64; 2]], sheet: &[&Piece], weld: f32) -> Option<Vec<Vec3>> {
    let mut ring: Vec<Vec3> = Vec::new();
    for &[x, z] in contour {
        let plan = Vec2::new(x as f32, z as f32);
        if ring.last().is_some_and(|last| last.xz().distance(plan) < 4.0 * weld) {
            continue;
        }
        let point = lift(plan, height(plan, sheet, weld));
        if let [.., before, last] = ring[..]
            && nearest_on_segment(last, before, point).distance(last) < 2.0 * weld
        {
            ring.pop();
        }
        ring.push(point);
    }
    let fan = ring.windows(2).map(|side| (side[0] - ring[0]).cross(side[1] - ring[0]).y);
    (fan.sum::<f32>().abs() / 2.0 >= SPECK).then_some(ring)
}

fn height(plan: Vec2, sheet: &[&Piece], weld: f32) -> f32 {
    let column = Aabb::new(lift(plan, f32::MIN), lift(plan, f32::MAX)).grown(4.0 * weld);
    let near = sheet.iter().filter(|piece| piece.bounds.overlaps(column));
    let points = near.map(|piece| piece.shape.nearest_in_plan(lift(plan, 0.0)));
    let nearest = points.min_by_key(|point| point.xz().distance_squared(plan).to_bits());
    nearest.map_or(sheet[0].bounds.min.y, |point| point.y)
}
