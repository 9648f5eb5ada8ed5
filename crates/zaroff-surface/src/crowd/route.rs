//! Follows a path from wherever the crowd has left a walker.
//!
//! A few times a second the walker finds how far along it is, and aims at a point further on that it
//! can walk straight to. Within a corridor it keeps to its own lane, and not to the line.

use glam::{Vec2, Vec3};
use zaroff_core::Key;

use super::plane::Plane;
use super::stored::HUGE;
use crate::path::{Path, Terms, Waypoint};
use crate::{Place, Surface};

/// Metres from the line within which a walker is on it.
const ON_LINE: f32 = 0.02;
/// The cosine of the angle between two ups beyond which they are on opposite sides of something.
const OPPOSITE: f32 = -0.5;
/// The share of its distance from the line that a walker keeps from one look to the next.
const LANE_KEPT: f32 = 0.7;
/// Metres that it moves to the right at each look while somebody comes at it.
const LANE_CHANGE: f32 = 0.4;

/// A point of the path.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Mark {
    /// The index of the waypoint at which its leg starts, and the metres of path before that.
    leg: usize,
    before: f32,
    /// Metres from the path's start.
    along: f32,
}

/// The point that a walker makes for.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Aim {
    pub point: Vec3,
    up: Vec3,
    along: f32,
    /// The path ends there, or goes on by a link.
    pub stops: bool,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Route {
    pub path: Path,
    reached: Mark,
    pub aim: Aim,
}

impl Aim {
    /// Whether it could be on the same side of a thin plate as ground with this up.
    #[inline]
    pub fn faces(&self, up: Vec3) -> bool {
        self.up.dot(up) > OPPOSITE
    }

    #[inline]
    pub fn offset(&self, from: Vec3, plane: &Plane) -> Vec2 {
        plane.hinge(self.up).unfold(self.point - from)
    }
}

impl Route {
    /// Goes back to the start of the path, which has just been set.
    pub fn begin(&mut self) {
        (self.reached, self.aim) = Default::default();
    }

    /// Whether a route that was read from a file can be followed.
    pub fn is_sound(&self, surface: &Surface) -> bool {
        let Path { points, polygons, revision, .. } = &self.path;
        let Mark { leg, before, along } = self.reached;
        let is_near = |point: Vec3| point.abs().max_element() < HUGE;
        // One that has gone since the path was made is noticed before it is used.
        let is_known = |&id: &u32| {
            let has_gone =
                (id as usize) < surface.polygon_slots() && surface.changed_since(id, *revision);
            surface.has(id) || has_gone
        };
        leg < points.len()
            && before <= along
            && is_near(self.aim.point)
            && points.last().is_some_and(|last| last.link.is_none())
            && points.is_sorted_by_key(|point| point.position)
            && points.iter().all(|Waypoint { place, position, .. }| {
                polygons.get(*position as usize) == Some(&place.polygon) && is_near(place.point)
            })
            && polygons.iter().all(is_known)
    }

    /// Metres of the path still to go.
    #[inline]
    pub fn remaining(&self) -> f32 {
        (self.path.length - self.reached.along).max(0.0)
    }

    #[inline]
    pub fn beyond_aim(&self) -> f32 {
        self.path.length - self.aim.along
    }

    /// The waypoints from the start of the present leg on.
    pub fn ahead(&self) -> &[Waypoint] {
        self.path.points.get(self.reached.leg..).unwrap_or_default()
    }

    pub fn holds(&self, terms: Terms) -> bool {
        let from = self.ahead().first();
        from.is_some_and(|from| self.path.holds(terms.surface, terms.rules, from.position as usize))
    }

    /// The ends of a leg that is walked.
    #[inline]
    fn leg(&self, leg: usize) -> Option<(&Waypoint, &Waypoint)> {
        let (from, to) = (self.path.points.get(leg)?, self.path.points.get(leg + 1)?);
        from.link.is_none().then_some((from, to))
    }

    #[inline]
    fn length(&self, leg: usize) -> Option<f32> {
        self.leg(leg).map(|(from, to)| from.place.point.distance(to.place.point))
    }

    /// The mark at `along`, or the nearest to it that can be walked to from `mark`.
    #[inline]
    fn moved(&self, mut mark: Mark, along: f32) -> Mark {
        while along < mark.before
            && let Some(length) = mark.leg.checked_sub(1).and_then(|leg| self.length(leg))
        {
            (mark.leg, mark.before) = (mark.leg - 1, mark.before - length);
        }
        while let Some(length) = self.length(mark.leg) {
            if along < mark.before + length {
                return Mark { along: along.max(mark.before), ..mark };
            }
            (mark.leg, mark.before) = (mark.leg + 1, mark.before + length);
        }
        Mark { along: mark.before, ..mark }
    }

    /// Finds the nearest point of the path up to the last aim, and returns how far it is, and how
    /// far to the left of it the walker is. `back` is the metres that it may have lost.
    fn catch_up(&mut self, surface: &Surface, place: Place, back: f32) -> (f32, f32) {
        let (point, up) = (place.point, surface.up(place.polygon));
        let end = self.aim.along.max(self.reached.along + 0.3);
        let mut mark = self.moved(self.reached, self.reached.along - back);
        let (mut least, mut found) = (f32::INFINITY, (f32::INFINITY, Vec3::ZERO, Vec3::ZERO));
        while let Some((from, to)) = self.leg(mark.leg).filter(|_| mark.before <= end) {
            let (ahead, offset) = (to.place.point - from.place.point, point - from.place.point);
            let length = ahead.length();
            let ahead = ahead * (1.0 / length.max(1e-6));
            let into = offset.dot(ahead).clamp(0.0, length);
            let distance = offset.distance(ahead * into);
            // Where the path doubles back, the later leg wins.
            let cost = distance - 0.02 * (mark.before + into - end);
            if cost <= least && surface.up(from.place.polygon).dot(up) > OPPOSITE {
                (least, found) = (cost, (distance, ahead, offset));
                mark.along = mark.before + into;
                self.reached = mark;
            }
            (mark.leg, mark.before) = (mark.leg + 1, mark.before + length);
        }
        let (distance, ahead, offset) = found;
        (distance, ahead.cross(offset).dot(up))
    }

    /// The point of a mark, moved as far as the corridor allows towards `lane` metres to its left.
    fn aim_at(&self, surface: &Surface, mark: Mark, lane: f32) -> Aim {
        let Some((from, to)) = self.leg(mark.leg) else {
            let Place { polygon, point } = self.path.points[mark.leg].place;
            return Aim { point, up: surface.up(polygon), along: mark.along, stops: true };
        };
        let up = surface.up(from.place.polygon);
        let ahead = (to.place.point - from.place.point).normalize_or_zero();
        let funnel = 0.5 * (self.path.length - mark.along);
        let room = |near: f32, far: f32| (near.min(far) - 0.05).min(funnel).max(0.0);
        let lane = lane.clamp(-room(from.right, to.right), room(from.left, to.left));
        let point = from.place.point + ahead * (mark.along - mark.before) + up.cross(ahead) * lane;
        Aim { point, up, along: mark.along, stops: false }
    }

    /// Takes a new aim up to `reach` metres on, and says whether any of the path is in sight.
    pub fn look(&mut self, terms: Terms, place: Place, plane: &Plane, glance: Glance) -> bool {
        let Glance { reach, back, keeps_right } = glance;
        let (distance, left) = self.catch_up(terms.surface, place, back);
        let lane = if keeps_right { left - LANE_CHANGE } else { left * LANE_KEPT };
        let Mark { along, .. } = self.reached;
        let mut takes = |to: f32, lane: f32| {
            self.aim = self.aim_at(terms.surface, self.moved(self.reached, to), lane);
            in_sight(terms, place, plane, &self.aim)
        };
        if takes(along + reach, lane)
            || takes(along + reach, 0.0)
            || takes(along + 0.5 * reach, 0.0)
        {
            return true;
        }
        let next = self.moved(self.reached, along + ON_LINE);
        let corner = next.before + self.length(next.leg).unwrap_or(0.0);
        [corner, along, along - 0.5 * reach].into_iter().any(|to| {
            self.aim = self.aim_at(terms.surface, self.moved(self.reached, to), 0.0);
            let passed = to < corner && self.aim.point.distance(place.point) < 2.0 * ON_LINE;
            // A leg can be walked from on it, even where it grazes a border.
            (distance < ON_LINE && self.holds(terms))
                || (!passed && in_sight(terms, place, plane, &self.aim))
        })
    }

    /// The index of the waypoint at which to join the path again after losing sight of it.
    pub fn rejoining_point(&self, reach: f32) -> usize {
        let mark = self.moved(self.reached, self.reached.along + reach);
        mark.leg + usize::from(self.leg(mark.leg).is_some())
    }

    /// Replaces the path up to the waypoint at `index` with another that ends there.
    pub fn splice(&mut self, detour: &Path, index: usize) {
        let path = &mut self.path;
        let (Some(last), old) = (detour.points.last(), path.points[index].position) else { return };
        for point in &mut path.points[index..] {
            point.position = point.position - old + last.position;
        }
        path.points.splice(..index, detour.points[..detour.points.len() - 1].iter().copied());
        let polygons = &detour.polygons[..last.position as usize];
        path.polygons.splice(..old as usize, polygons.iter().copied());
        path.measure();
        path.revision = detour.revision;
        self.begin();
    }

    /// The link at whose foot the aim is, and its far end.
    pub fn link(&self) -> Option<(Key, Place)> {
        let foot = self.moved(self.reached, f32::INFINITY).leg;
        Some((self.path.points[foot].link?, self.path.points[foot + 1].place))
    }

    /// Goes on from the far end of the next link.
    pub fn land(&mut self) {
        let foot = self.moved(self.reached, f32::INFINITY);
        if let [from, to, ..] = self.path.points[foot.leg..] {
            let along = foot.along + from.place.point.distance(to.place.point);
            self.reached = Mark { leg: foot.leg + 1, before: along, along };
            self.aim = Aim { along, ..Aim::default() };
        }
    }

    /// The first door still to be passed within `reach` metres, and the metres to it.
    pub fn door_ahead(&self, surface: &Surface, place: Place, reach: f32) -> Option<(u32, f32)> {
        // The walker is somewhere between the mark last reached and its aim.
        let end = self.moved(self.reached, self.aim.along.max(self.reached.along) + reach).leg;
        let last = &self.path.points[end + usize::from(self.leg(end).is_some())];
        let first = self.ahead().first()?;
        let polygons = &self.path.polygons[first.position as usize..=last.position as usize];
        let own = polygons.iter().position(|&id| id == place.polygon).unwrap_or(0);
        let doorways = polygons[own..]
            .iter()
            .filter(|&&id| !surface.changed_since(id, self.path.revision))
            .filter_map(|&id| {
                Some((surface.polygon(id).face.door?, surface.nearest_in(id, place.point).point))
            });
        let linked = last.link.and_then(|key| Some((surface.link(key)?.door?, last.place.point)));
        let mut doors = doorways.chain(linked).map(|(door, at)| (door, at.distance(place.point)));
        doors.find(|&(_, distance)| distance <= reach)
    }
}

/// How to look along a path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glance {
    pub reach: f32,
    /// Metres of path that the walker may have lost since it last looked.
    pub back: f32,
    pub keeps_right: bool,
}

fn in_sight(terms: Terms, place: Place, plane: &Plane, aim: &Aim) -> bool {
    let offset = aim.offset(place.point, plane);
    let passable = |from, to| terms.rules.passable(terms.surface, from, to);
    let walk = terms.surface.walk(place, plane.lift(offset), passable);
    walk.distance > offset.length() - 0.5 * ON_LINE
        && aim.faces(terms.surface.up(walk.place.polygon))
        && walk.place.point.distance(aim.point) < 0.15 + 0.15 * walk.distance
}

#[cfg(test)]
mod tests {
    use crate::crowd::tests::{floor, party};

    #[test]
    fn a_mark_that_lies_before_its_own_leg_is_refused() {
        let surface = floor([3, 1]);
        let (crowd, [key, _]) = party(&surface);
        let mut route = crowd.get(key).unwrap().route.clone();
        assert!(route.is_sound(&surface));
        route.reached.before = route.reached.along + 1.0;
        assert!(!route.is_sound(&surface));
    }
}
