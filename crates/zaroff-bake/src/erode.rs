//! Keeps the body's radius from walls and ledges.
//!
//! Each floor within a cell of one takes the exact piece of it that is nearest. Pieces then spread
//! along links as far as the radius. So distances are not rounded to cells, and the flight ahead is
//! no obstacle to a body on stairs.

use glam::{Vec2, Vec3, Vec3Swizzles};
use zaroff_core::Aabb;
use zaroff_surface::ring;

use crate::face::{Face, Facing};
use crate::field::{Field, Floor, Footing, MOVES, NONE};
use crate::plan::{Piece, Segment, for_each_row_near};
use crate::settings::Lattice;

/// Cells within which a floor meets an obstacle first hand: a whole link.
const TOUCH: f32 = 1.01;
/// Cells of an obstacle's edge that a floor takes to each side. More could lead to another height.
const PIECE: f32 = 1.5;

/// `fringe` has the floors that may lack a link, and `queue` is scratch space.
pub(crate) fn erode(
    field: &mut Field,
    faces: &[Face],
    fringe: &[u32],
    lattice: &Lattice,
    queue: &mut Vec<u32>,
) {
    queue.clear();
    for face in faces {
        // Sampling has dealt with all that is straight over or under a gentle face.
        if face.is_level() || face.facing == Facing::Ground {
            ring(&face.corners).for_each(|(a, b)| touch(field, face, &[a, b], lattice, queue));
        } else {
            touch(field, face, &face.corners, lattice, queue);
        }
    }
    for &id in fringe {
        if field[id].is_free()
            && let Some(ledge) = ledge(field, &field[id], faces)
        {
            offer(field, id, ledge, queue);
        }
    }
    spread(field, lattice.reach, queue);
}

/// The part of a face that lies between two heights, from above.
#[derive(Default)]
pub(crate) struct Slice {
    heights: [f32; 2],
    piece: Piece,
}

impl Slice {
    /// The edge nearest to `place` of the part of `corners` between `heights`, and the square of its
    /// distance. A slice remembers its last cut, so it serves one set of corners.
    #[inline]
    pub fn nearest(
        &mut self,
        corners: &[Vec3],
        heights: [f32; 2],
        place: Vec2,
    ) -> Option<(Segment, f32)> {
        if self.heights != heights {
            *self = Self { heights, piece: flattened(Piece::new(corners).between(1, heights)) };
        }
        let count = if self.piece.len() == 2 { 1 } else { self.piece.len() };
        let edges = ring(&self.piece).take(count).map(|(a, b)| Segment(a.xz(), b.xz()));
        edges.map(|edge| (edge, edge.distance_squared(place))).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// The two ends of a piece that is a line from above, as a wall's is; else the piece.
fn flattened(piece: Piece) -> Piece {
    if piece.len() < 3 {
        return piece;
    }
    let farthest = |from: Vec3| {
        let reach = |corner: Vec3| corner.xz().distance_squared(from.xz());
        piece
            .iter()
            .fold(from, |far, &corner| if reach(corner) > reach(far) { corner } else { far })
    };
    let start = farthest(piece[0]);
    let end = farthest(start);
    let line = Segment(start.xz(), end.xz());
    let thin = piece.iter().all(|corner| line.distance_squared(corner.xz()) < 1e-4);
    if thin { Piece::new(&[start, end]) } else { piece }
}

/// Offers `corners`, which are a face or an edge of it, to the floors next to them.
fn touch(
    field: &mut Field,
    face: &Face,
    corners: &[Vec3],
    lattice: &Lattice,
    queue: &mut Vec<u32>,
) {
    let climb = face.climb(lattice);
    let (mut slice, bounds) = (Slice::default(), Aabb::around(corners.iter().copied()));
    for_each_row_near(corners, TOUCH, field.side, |z, xs| {
        for x in xs {
            let mut next = field.head(x, z);
            while next != NONE {
                let (id, floor) = (next, &field[next]);
                next = floor.next;
                let y = floor.ground.y;
                let body = [y + climb.max(floor.ground.climb), y + lattice.headroom];
                if face.high <= body[0] || face.low >= body[1] {
                    continue;
                }
                let place = floor.place();
                if face.facing != Facing::Sideways {
                    let (height, slack) = (face.plane.height(place), TOUCH * face.rise);
                    if height + slack < body[0] || height - slack > body[1] {
                        continue;
                    }
                }
                // Most of a detailed prop is behind a wall that the floor knows already.
                let gap = place.clamp(bounds.min.xz(), bounds.max.xz()).distance_squared(place);
                let known = field.walls.get(floor.wall as usize);
                if known.map_or(TOUCH * TOUCH, |known| known.distance_squared(place)) < gap - 1e-3 {
                    continue;
                }
                // Heights that cut nothing off are all alike to the slice.
                let body = [
                    if body[0] < bounds.min.y { f32::MIN } else { body[0] },
                    if body[1] > bounds.max.y + 1e-3 { f32::MAX } else { body[1] },
                ];
                if let Some((edge, distance_squared)) = slice.nearest(corners, body, place)
                    && distance_squared <= TOUCH * TOUCH
                {
                    offer(field, id, edge.near(place, PIECE), queue);
                }
            }
        }
    });
}

/// Gives a floor a wall of its own, unless it has a nearer one.
fn offer(field: &mut Field, id: u32, wall: Segment, queue: &mut Vec<u32>) {
    let (place, known) = (field[id].place(), field[id].wall);
    match field.walls.get_mut(known as usize) {
        Some(known) if known.distance_squared(place) <= wall.distance_squared(place) => {}
        Some(known) => *known = wall,
        None => {
            field[id].wall = field.walls.len() as u32;
            field.walls.push(wall);
            queue.push(id);
        }
    }
}

/// Where the ground ends next to a floor. It does not end at the edge of the lattice.
fn ledge(field: &Field, floor: &Floor, faces: &[Face]) -> Option<Segment> {
    let share = |direction: usize| match floor.ground.footing {
        Footing::Spanning => None,
        _ => faces[floor.ground.face as usize].exit(floor.place(), MOVES[direction]),
    };
    let mut ends = (0..4)
        .filter(|&way| floor.links[way] == NONE && field.beside(floor, way, 1).is_some())
        .map(|way| floor.place() + MOVES[way] * share(way).unwrap_or(0.5));
    let first = ends.next()?;
    Some(Segment(first, ends.next_back().unwrap_or(first)))
}

fn spread(field: &mut Field, reach: f32, queue: &mut Vec<u32>) {
    let mut done = 0;
    while let Some(&id) = queue.get(done) {
        done += 1;
        let Floor { links, wall, .. } = field[id];
        for other in links {
            if other == NONE || field[other].wall == wall {
                continue;
            }
            let place = field[other].place();
            let distance_squared = field.walls[wall as usize].distance_squared(place);
            let known = field.walls.get(field[other].wall as usize);
            if distance_squared < reach * reach
                && known.is_none_or(|known| distance_squared < known.distance_squared(place) - 1e-3)
            {
                field[other].wall = wall;
                queue.push(other);
            }
        }
    }
}

/// The share of the link from a free floor to one that is not at which the body meets the wall.
pub(crate) fn contact(field: &Field, free: &Floor, blocked: &Floor, reach: f32) -> f32 {
    let (link, wall) = (Segment(free.place(), blocked.place()), field.walls[blocked.wall as usize]);
    let spare = |share: f32| wall.distance_squared(link.at(share)).sqrt() - reach;
    let at_start = spare(0.0).max(0.0);
    let mut share = 1.0;
    for _ in 0..2 {
        share *= at_start / (at_start - spare(share).min(0.0)).max(1e-6);
    }
    // Off the samples, so that no two corners of the outline coincide.
    share.clamp(0.04, 0.96)
}
