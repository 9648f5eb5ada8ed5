//! Notices a level that is wound the other way throughout, and turns it.
//!
//! A closed room seen from inside is the same surface as a solid block wound the wrong way, so the
//! sign of the volume settles nothing. Instead lines are run through the level, and two things are
//! counted for each winding: places with room to stand, and thin things that are solid.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Level;
use super::shape::Shape;

/// Lines along each side of a sheaf.
const LINES: usize = 48;
/// Lines tried against triangles in one sheaf, past which the level is left as it is.
const MOST_TESTS: usize = 8_000_000;
/// Metres of air that a floor needs over it.
const HEADROOM: f64 = 1.5;
/// Metres between the two sides of a wall, slab or railing. Nearer faces are taken to touch.
const THIN: std::ops::Range<f64> = 0.005..1.0;
/// How many times better the other winding must do. Most levels are right as they are.
const ODDS: f64 = 2.5;

/// Which side of a level's triangles is the outside. Only walking cares: ground is what faces up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Winding {
    /// As given, unless the level is plainly wound the other way throughout.
    #[default]
    Detect,
    /// `(b - a) × (c - a)` points outward, as in glTF, OBJ and Unity.
    Keep,
    /// `(b - a) × (c - a)` points inward, as in Unreal and Godot.
    Reverse,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Right,
    Doubtful,
    InsideOut,
}

/// Where a line meets a triangle.
#[derive(Clone, Copy)]
struct Crossing {
    line: usize,
    along: f64,
    /// The triangle faces the way that the line runs.
    leaves_solid: bool,
    /// The triangle is square to the line.
    is_square: bool,
}

impl Level {
    pub(super) fn wind(&mut self, winding: Winding) {
        let verdict =
            if winding == Winding::Detect { self.judge_winding() } else { Verdict::Right };
        if verdict == Verdict::Doubtful {
            self.warnings.push(
                "most of the level's flat floors face down; if it is played inside, use `--winding reverse`, \
                 and otherwise `--winding keep`"
                    .into(),
            );
        }
        if verdict == Verdict::InsideOut {
            self.warnings.push(
                "the level is wound the other way throughout, so it was turned; \
                 `--winding keep` leaves it as it is"
                    .into(),
            );
        } else if winding != Winding::Reverse {
            return;
        }
        for part in &mut self.data.parts {
            part.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }

    fn judge_winding(&self) -> Verdict {
        let Some(shape) = Shape::of(&self.data) else { return Verdict::Right };
        let mapping = self.about_zero();
        let [a, b] = shape.core.map(|corner| mapping.precise_in(corner));
        // Runs lines along the axis that `turn`, a rotation, brings to Z.
        let sheaf = |turn: fn(DVec3) -> DVec3| {
            let triangles = self.data.parts.iter().flat_map(|part| part.corners());
            let turned = triangles.map(|corners| corners.map(|c| turn(mapping.precise_in(c))));
            crossings(turned, [turn(a.min(b)).xy(), turn(a.max(b)).xy()], mapping.mirrors())
        };
        let Some(upward) = sheaf(DVec3::zxy) else { return Verdict::Right };
        // Small counts say little, so each starts above zero.
        let ratio = |[given, turned]: [usize; 2]| (turned as f64 + 20.0) / (given as f64 + 20.0);
        // Terrain is a floor either way, and would have to be counted with the rest.
        let floors = if self.data.grids.is_empty() { ratio(count_floors(&upward)) } else { 1.0 };
        if floors <= 0.5 {
            return Verdict::Right;
        }
        let flat: Vec<_> = upward.iter().copied().filter(|crossing| crossing.is_square).collect();
        let flat_floors = if self.data.grids.is_empty() { ratio(count_floors(&flat)) } else { 1.0 };
        let sheaves = [Some(upward), sheaf(DVec3::yzx), sheaf(std::convert::identity)];
        let counts: Vec<_> = sheaves.iter().flatten().map(|sheaf| count_thin(sheaf)).collect();
        let thin = ratio([0, 1].map(|side| counts.iter().map(|count| count[side]).sum()));
        if floors * floors * thin > ODDS {
            Verdict::InsideOut
        } else if flat_floors > 1.5 * ODDS {
            // A turned dungeon is like a block of terrain with a flat base, so only the user can say.
            Verdict::Doubtful
        } else {
            Verdict::Right
        }
    }
}

/// The crossings of a square sheaf of lines along Z, by line and then along it.
fn crossings(
    triangles: impl Iterator<Item = [DVec3; 3]>,
    [min, max]: [DVec2; 2],
    mirrored: bool,
) -> Option<Vec<Crossing>> {
    // Lines lie at whole numbers, which the odd offset keeps off the level's own seams.
    let per_metre = LINES as f64 / (max - min).max(DVec2::splat(1e-9));
    let offset = DVec2::new(0.437, 0.571);
    let (mut found, mut tests) = (Vec::new(), 0);
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| (corner.xy() - min) * per_metre - offset);
        let past = |p: DVec2| [p.x, p.y].map(|x| ((x + 1.0) as usize).min(LINES));
        let (first, end) = (past(a.min(b).min(c)), past(a.max(b).max(c)));
        let area = (b - a).perp_dot(c - a);
        tests += (end[0].saturating_sub(first[0])) * (end[1].saturating_sub(first[1]));
        if tests > MOST_TESTS {
            return None;
        }
        for y in first[1]..end[1] {
            for x in first[0]..end[0] {
                let p = DVec2::new(x as f64, y as f64);
                let shares = DVec3::from(
                    [(b, c), (c, a), (a, b)]
                        .map(|(from, to)| (to - from).perp_dot(p - from) / area),
                );
                if shares.is_finite() && shares.min_element() >= 0.0 {
                    let along = shares.dot(corners.map(|corner| corner.z).into());
                    let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
                    let is_square = normal.z.abs() > 0.9999 * normal.length();
                    let leaves_solid = (area > 0.0) != mirrored;
                    found.push(Crossing { line: y * LINES + x, along, leaves_solid, is_square });
                }
            }
        }
    }
    found.sort_by(|p, q| p.line.cmp(&q.line).then(p.along.total_cmp(&q.along)));
    Some(found)
}

/// Faces that touch, along one line.
struct Layer {
    /// Whether some face leaves a solid here, and whether some face enters one.
    faces: [bool; 2],
    /// Metres to the next layer.
    gap: f64,
}

fn layers(sheaf: &[Crossing]) -> Vec<Layer> {
    let gap = |p: &Crossing, q: &Crossing| {
        if p.line == q.line { q.along - p.along } else { f64::INFINITY }
    };
    let touching: Vec<_> = sheaf.chunk_by(|p, q| gap(p, q) < THIN.start).collect();
    let layer = |(index, layer): (usize, &&[Crossing])| Layer {
        faces: [true, false].map(|side| layer.iter().any(|crossing| crossing.leaves_solid == side)),
        gap: touching.get(index + 1).map_or(f64::INFINITY, |next| gap(&layer[0], &next[0])),
    };
    touching.iter().enumerate().map(layer).collect()
}

/// Floors with headroom, as the level is and if it were turned.
fn count_floors(upward: &[Crossing]) -> [usize; 2] {
    let layers = layers(upward);
    [0, 1].map(|side| {
        layers.iter().filter(|layer| layer.faces[side] && layer.gap >= HEADROOM).count()
    })
}

/// Thin solids, as the level is and if it were turned.
fn count_thin(sheaf: &[Crossing]) -> [usize; 2] {
    let layers = layers(sheaf);
    let thin = || layers.windows(2).filter(|pair| THIN.contains(&pair[0].gap));
    let (enters, leaves) = ([false, true], [true, false]);
    [[enters, leaves], [leaves, enters]]
        .map(|faces| thin().filter(|pair| [pair[0].faces, pair[1].faces] == faces).count())
}
