//! The short way for a tile of open ground: one square, with the level's own triangles for heights.

use glam::{Vec2, Vec3};
use zaroff_core::math::lift;
use zaroff_surface::ring;

use crate::face::{Face, Facing};
use crate::labels::Label;
use crate::output::Output;
use crate::plan::{Piece, plan_area};
use crate::settings::Lattice;

/// With more faces than this, sampling is quicker and gives fewer triangles.
const MOST_FACES: usize = 64;

/// Fills the tile, and says so, if one unbroken sheet of one area covers it and its padding, and
/// nothing is above that.
pub(crate) fn fill(faces: &[Face], lattice: &Lattice, output: &mut Output) -> bool {
    let Some(sheet) = sheet(faces, lattice) else { return false };
    let area = sheet[0].area;
    if sheet.iter().any(|face| face.area != area) {
        return false;
    }
    let [low, high] = lattice.inner();
    let square = [[low, low], [low, high], [high, high], [high, low]];
    let square = square.map(|corner| lift(Vec2::from(corner), sheet[0].low));
    let ground: Vec<_> = sheet.iter().map(|face| face.corners).collect();
    output.add(square.into_iter().collect(), Label { area, gate: None }, &ground);
    true
}

fn sheet<'a>(faces: &'a [Face], lattice: &Lattice) -> Option<Vec<&'a Face>> {
    if faces.len() > MOST_FACES {
        return None;
    }
    let padded = [0.0, (lattice.side() - 1) as f32];
    let (mut ground, mut edges, mut covered) = (Vec::new(), Vec::new(), 0.0);
    let (mut lowest_ground, mut highest_other) = (f32::INFINITY, f32::NEG_INFINITY);
    for face in faces {
        let piece = Piece::new(&face.corners).over(padded);
        let heights = piece.iter().map(|corner| corner.y);
        if face.facing != Facing::Ground {
            highest_other = heights.fold(highest_other, f32::max);
        } else if !piece.is_empty() {
            lowest_ground = heights.fold(lowest_ground, f32::min);
            covered += plan_area(&piece);
            ground.push(face);
            edges.extend(ring(&face.corners));
        }
    }
    let square = f64::from(padded[1] * padded[1]);
    let within = [padded[0] + 0.5, padded[1] - 0.5];
    let closed = |&(a, b): &(Vec3, Vec3)| {
        edges.contains(&(b, a)) || Piece::new(&[a, b]).over(within).is_empty()
    };
    let once = (covered - square).abs() < 0.01 * square;
    (once && highest_other <= lowest_ground + lattice.step && edges.iter().all(closed))
        .then_some(ground)
}
