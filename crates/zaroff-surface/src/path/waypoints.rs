//! The finished path: its points on the ground, and the third step, the corridor around them.

use glam::Vec3;
use zaroff_core::Key;

use super::route::{Step, Via};
use super::{Rules, Shaping, Terms, margin};
use crate::{Place, PolygonId, Surface, flatten};

/// Metres by which the line through a path's points may be over or under the ground.
const GROUND_TOLERANCE: f32 = 0.03;
/// Metres between the points at which a corridor is measured, and the most such points on a leg.
const CORRIDOR_SPACING: f32 = 1.0;
const MOST_WIDTHS: f32 = 1024.0;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Waypoint {
    /// The leg to the next point starts in this polygon, and is straight in its plane.
    pub place: Place,
    /// Where that polygon is in [`Path::polygons`].
    pub position: u32,
    /// Metres that the corridor reaches to each side.
    pub left: f32,
    pub right: f32,
    /// The leg to the next point is this link.
    pub link: Option<Key>,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Path {
    /// Both ends, and a point at every corner and fold.
    pub points: Vec<Waypoint>,
    /// In the order in which they are crossed.
    pub polygons: Vec<PolygonId>,
    /// Metres along the points.
    pub length: f32,
    /// The surface's, when the path was made.
    pub revision: u64,
}

impl Path {
    pub fn clear(&mut self) {
        self.points.clear();
        self.polygons.clear();
        self.length = 0.0;
    }

    /// Whether the path can still be walked from its polygon at `position` on.
    pub fn holds(&self, surface: &Surface, rules: &Rules, position: usize) -> bool {
        let polygons = self.polygons.get(position..).unwrap_or_default();
        let ahead = self.points.iter().filter(|point| point.position as usize >= position);
        let mut links = ahead.filter_map(|point| point.link).map(|key| surface.link(key));
        !polygons.iter().any(|&id| surface.changed_since(id, self.revision))
            && polygons.windows(2).all(|pair| rules.passable(surface, pair[0], pair[1]))
            && links.all(|link| link.is_some_and(|link| rules.toll(surface, link.door).is_finite()))
    }

    /// The door of each polygon and link on the way that has one, in order.
    pub fn doors(&self, surface: &Surface) -> impl Iterator<Item = u32> {
        let mut leaps =
            self.points.iter().filter_map(|point| Some((point.position, point.link?))).peekable();
        let doors = self.polygons.iter().zip(0..).flat_map(move |(&id, position)| {
            let link =
                leaps.next_if(|leap| leap.0 <= position).and_then(|leap| surface.link(leap.1));
            [surface.polygon(id).face.door, link.and_then(|link| link.door)]
        });
        doors.flatten()
    }

    pub(super) fn fill(
        &mut self,
        terms: Terms,
        steps: &[Step],
        shaping: &Shaping,
        bends: &mut Vec<Bend>,
    ) {
        self.clear();
        self.revision = terms.surface.revision();
        let mut line = Line::new(terms, shaping, &mut self.points, bends);
        for (index, step) in steps.iter().enumerate() {
            if self.polygons.last() != Some(&step.polygon) {
                self.polygons.push(step.polygon);
            }
            let position = self.polygons.len() as u32 - 1;
            match (index.checked_sub(1).map(|before| &steps[before]), step.via) {
                (None, _) => line.begin(step.place(), position, None),
                (_, Via::Link(key)) => line.begin(step.place(), position, Some(key)),
                (Some(before), _) => line.leg(before, step, position),
            }
        }
        if shaping.corridor > 0.0 {
            self.widen(terms, shaping.corridor);
        }
        self.measure();
    }

    /// Sets the length from the points.
    pub(crate) fn measure(&mut self) {
        let legs =
            self.points.windows(2).map(|leg| leg[0].place.point.distance(leg[1].place.point));
        // A sum of nothing is minus zero.
        self.length = legs.sum::<f32>() + 0.0;
    }

    fn widen(&mut self, terms: Terms, most: f32) {
        for index in 0..self.points.len() {
            let Waypoint { place, link, .. } = self.points[index];
            let up = terms.surface.up(place.polygon);
            let towards =
                |other: &Waypoint| flatten(other.place.point - place.point, up).normalize_or_zero();
            let before = self.points[..index].last().filter(|before| before.link.is_none());
            let after = self.points.get(index + 1).filter(|_| link.is_none());
            let ahead = after.map_or(Vec3::ZERO, towards) - before.map_or(Vec3::ZERO, towards);
            let [left, right] =
                margin::room(terms, place, up.cross(ahead).normalize_or_zero(), most);
            (self.points[index].left, self.points[index].right) = (left, right);
        }
    }
}

/// Takes every point at which the ground may change, and keeps those that the line needs.
struct Line<'a> {
    surface: &'a Surface,
    follows_ground: bool,
    /// The most metres between two points.
    spacing: f32,
    /// The last of these is replaced by the next unless `kept`.
    points: &'a mut Vec<Waypoint>,
    kept: bool,
    bends: &'a mut Vec<Bend>,
    /// The slopes from the last kept point that pass near enough to all dropped since.
    slopes: (f32, f32),
}

impl<'a> Line<'a> {
    const ANY_SLOPE: (f32, f32) = (f32::NEG_INFINITY, f32::INFINITY);

    fn new(
        terms: Terms<'a>,
        shaping: &Shaping,
        points: &'a mut Vec<Waypoint>,
        bends: &'a mut Vec<Bend>,
    ) -> Self {
        Self {
            surface: terms.surface,
            follows_ground: shaping.follow_ground,
            spacing: if shaping.corridor > 0.0 { CORRIDOR_SPACING } else { f32::INFINITY },
            points,
            kept: true,
            bends,
            slopes: Self::ANY_SLOPE,
        }
    }

    /// Starts the line, or goes on with it at the far end of a link.
    fn begin(&mut self, place: Place, position: u32, link: Option<Key>) {
        if let Some(foot) = self.points.last_mut() {
            foot.link = link;
        }
        self.points.push(Waypoint { place, position, left: 0.0, right: 0.0, link: None });
        (self.kept, self.slopes) = (true, Self::ANY_SLOPE);
    }

    /// Adds the way across one polygon, as far as `to`.
    #[inline]
    fn leg(&mut self, from: &Step, to: &Step, position: u32) {
        let surface = self.surface;
        let own_position = position - u32::from(from.polygon != to.polygon);
        let uneven = self.follows_ground && surface.polygon(from.polygon).uneven;
        if uneven || self.spacing.is_finite() {
            self.cross(from, to.point, own_position, uneven);
        }
        let keep = to.turns || to.side(surface).is_some_and(|side| side.folds);
        if keep || self.follows_ground {
            let place = surface.settle(to.polygon, to.point);
            // The ground of one tile is all of a piece, but there may be a step at a seam.
            let left = if uneven
                && (surface.polygon(from.polygon).tile != surface.polygon(to.polygon).tile)
            {
                surface.settle(from.polygon, to.point).point
            } else {
                to.point
            };
            if self.follows_ground
                && left.distance_squared(place.point) > 4.0 * GROUND_TOLERANCE * GROUND_TOLERANCE
            {
                self.add(Place { polygon: from.polygon, point: left }, own_position, false);
            }
            self.add(place, position, keep);
        }
    }

    /// Adds the points inside a polygon: where the ground bends, and where the corridor is measured.
    fn cross(&mut self, from: &Step, to: Vec3, position: u32, uneven: bool) {
        let (surface, ahead) = (self.surface, to - from.point);
        let up = surface.up(from.polygon);
        let mut found = std::mem::take(self.bends);
        found.clear();
        if uneven {
            find_bends(
                surface.ground(from.polygon),
                from.point,
                flatten(ahead, up),
                up,
                &mut found,
            );
        }
        let parts = (ahead.length() / self.spacing).ceil().clamp(1.0, MOST_WIDTHS) as u32;
        let mut bends = found.iter().peekable();
        for part in 1..=parts {
            let fraction = part as f32 / parts as f32;
            while let Some(&(_, point)) = bends.next_if(|bend| bend.0 < fraction) {
                self.add(Place { polygon: from.polygon, point }, position, false);
            }
            if part < parts {
                self.add(
                    surface.settle(from.polygon, from.point + ahead * fraction),
                    position,
                    true,
                );
            }
        }
        *self.bends = found;
    }

    #[inline]
    fn add(&mut self, place: Place, position: u32, keep: bool) {
        let waypoint = Waypoint { place, position, left: 0.0, right: 0.0, link: None };
        let count = self.points.len();
        if self.points[count - 1].place.point.distance_squared(place.point) < 1e-8 {
            // The first point stays where it was asked for.
            let point = if count == 1 { self.points[0].place.point } else { place.point };
            self.points[count - 1] = Waypoint { place: Place { point, ..place }, ..waypoint };
        } else {
            let up = self.surface.up(place.polygon);
            let profile = |from: &Waypoint| {
                let offset = place.point - from.place.point;
                (flatten(offset, up).length().max(1e-6), offset.dot(up))
            };
            let (mut run, mut rise) = profile(&self.points[count - 1 - usize::from(!self.kept)]);
            if !self.kept {
                if run <= self.spacing && self.slopes.0 * run <= rise && rise <= self.slopes.1 * run
                {
                    self.points.pop();
                } else {
                    (run, rise) = profile(&self.points[count - 1]);
                    self.slopes = Self::ANY_SLOPE;
                }
            }
            let (least, most) = ((rise - GROUND_TOLERANCE) / run, (rise + GROUND_TOLERANCE) / run);
            self.slopes = (self.slopes.0.max(least), self.slopes.1.min(most));
            self.points.push(waypoint);
            self.kept = false;
        }
        if keep {
            (self.kept, self.slopes) = (true, Self::ANY_SLOPE);
        }
    }
}

/// A point at which a leg meets an edge of the ground's triangles, after its fraction of the leg.
pub(super) type Bend = (f32, Vec3);

/// Adds a leg's bends in order. `ahead` is square to `up`.
fn find_bends(ground: &[[Vec3; 3]], from: Vec3, ahead: Vec3, up: Vec3, bends: &mut Vec<Bend>) {
    let (left, scaled) = (up.cross(ahead), ahead / ahead.length_squared());
    for triangle in ground {
        let offsets = triangle.map(|corner| left.dot(corner - from));
        for (a, b) in [(0, 1), (1, 2), (2, 0)] {
            // Each triangle is left by one edge.
            if offsets[a] <= 0.0 && offsets[b] > 0.0 {
                let point = triangle[a].lerp(triangle[b], offsets[a] / (offsets[a] - offsets[b]));
                let fraction = scaled.dot(point - from);
                if fraction > 1e-4 && fraction < 1.0 - 1e-4 {
                    bends.push((fraction, point));
                }
            }
        }
    }
    bends.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.y.total_cmp(&b.1.y)));
}
