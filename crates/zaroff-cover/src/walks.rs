//! Where feet can stand and how they get there, over a surface or without one.

use arrayvec::ArrayVec;
use glam::{Vec3, Vec3Swizzles};
use zaroff_core::math::lift;
use zaroff_core::{Aabb, Channel};
use zaroff_scene::Plane;
use zaroff_surface::path::{
    self, Direction, Effort, Flood, Path, Progress, Shaper, Shaping, Terms,
};
use zaroff_surface::ring;
use zaroff_surface::{Place, PolygonId, Reach, Surface};

use crate::convex::Convex;
use crate::legs::Legs;
use crate::lookout::Lookout;
use crate::pattern::sensors;
use crate::question::{Question, Site};
use crate::stance::{STEP, Stance};

/// The polygon of a place that was found without a surface.
pub(crate) const NO_POLYGON: PolygonId = PolygonId::MAX;
/// Metres that a sensor moves to get onto the surface. One that falls in an obstacle thus lands at
/// its foot, where cover is likely.
pub(crate) const SNAP: f32 = 0.75;
/// Metres of height between places that count as different storeys.
const STOREY: f32 = 1.5;
/// The most sensors at which a walk by legs may turn, since each is tried for every candidate.
const TURNS: usize = 128;
/// Polygons crossed at a time.
const FLOOD_STEP: usize = 8;

/// What is known of the walk to a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Walk {
    Costs(f32),
    AtLeast(f32),
    None,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Walks {
    /// Where the body is on the surface, if it is on one.
    start: Option<Place>,
    feet: Vec3,
    /// The floor within range that is joined to the body's, with the box round each polygon.
    floors: Vec<(PolygonId, Aabb)>,
    flood: Flood,
    shaper: Shaper,
    path: Path,
    search: path::Search,
    legs: Legs,
    /// The last walk that was asked for.
    pub points: Vec<Vec3>,
}

/// Whether bodies stand upright on a polygon, as every test of concealment assumes.
pub(crate) fn is_floor(terms: Terms, id: PolygonId) -> bool {
    terms.surface.up(id).y > 0.5 && terms.rules.allows(terms.surface, id)
}

/// The place on the surface for feet.
pub(crate) fn stand(terms: Terms, feet: Vec3, reach: Reach) -> Option<Place> {
    terms.surface.nearest_where(feet, reach, |id| terms.surface.up(id).y > 0.5)
}

pub(crate) fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() + 0.0
}

impl Walks {
    /// Says whether the body has ground to start from. One that is off the surface walks by legs.
    pub fn start(
        &mut self,
        site: Site,
        lookout: &Lookout,
        question: &Question,
        walker: &Stance,
    ) -> bool {
        let landing = || lookout.footing(question.feet, STEP, STOREY);
        self.start = site.ground.and_then(|(terms, reach)| {
            stand(terms, question.feet, reach).or_else(|| stand(terms, landing()?, reach))
        });
        self.legs.start(question.feet, walker, std::iter::empty());
        if let Some(((terms, _), start)) = site.ground.zip(self.start) {
            self.flood.start(terms.surface, start, question.longest_walk(), Direction::From);
            self.feet = start.point;
            self.gather_floors(terms, start, question);
            return true;
        }
        let Some(feet) = landing() else { return false };
        self.feet = feet;
        let all: usize = question.rings.iter().map(|ring| ring.sensors as usize).sum();
        let turns = sensors(question.rings.iter().copied(), walker.facing).step_by(all / TURNS + 1);
        self.legs.start(feet, walker, turns.filter_map(|by| drop_sensor(lookout, feet, feet + by)));
        true
    }

    fn gather_floors(&mut self, terms: Terms, start: Place, question: &Question) {
        let (surface, piece) = (terms.surface, terms.surface.piece(start.polygon));
        self.floors.clear();
        surface.visit_box(Aabb::new(question.feet, question.feet).grown(question.within), |id| {
            if is_floor(terms, id) && surface.piece(id) == piece {
                self.floors.push((id, Aabb::around(surface.corners(id).iter().copied())));
            }
        });
    }

    /// The surface, if the body is on it.
    pub fn terms<'a>(&self, site: Site<'a>) -> Option<Terms<'a>> {
        self.start.and(site.ground).map(|(terms, _)| terms)
    }

    /// Whether none of the ground in use has changed since the surface had this revision.
    pub fn is_current(&self, surface: &Surface, revision: u64) -> bool {
        self.flood.is_current(surface)
            && !self.floors.iter().any(|&(id, _)| surface.changed_since(id, revision))
    }

    /// The ground at or beside a sensor, once for each storey within `height` of it.
    pub fn places(
        &self,
        site: Site,
        lookout: &Lookout,
        sensor: Vec3,
        height: f32,
    ) -> ArrayVec<Place, 8> {
        let mut found = ArrayVec::new();
        let Some(Terms { surface, .. }) = self.terms(site) else {
            let point = drop_sensor(lookout, self.feet, sensor);
            found.extend(point.map(|point| Place { polygon: NO_POLYGON, point }));
            return found;
        };
        lookout.spend(2);
        let reach = Vec3::new(SNAP, height, SNAP);
        let reach = Aabb::new(sensor - reach, sensor + reach);
        let near = || self.floors.iter().filter(|(_, bounds)| bounds.overlaps(reach));
        let holds = |id| ring(surface.corners(id)).all(|(a, b)| (b - a).cross(sensor - a).y >= 0.0);
        let mut all_hold = true;
        for &(id, _) in near() {
            if holds(id) {
                keep_nearer(&mut found, surface.settle(id, sensor), sensor);
            } else {
                all_hold = false;
            }
        }
        // Most sensors are on the ground, and then no other polygon of that storey can be nearer.
        let under = found.len();
        for &(id, Aabb { min, max }) in near().take_while(|_| !all_hold) {
            let served = |place: &Place| (min.y - STOREY..max.y + STOREY).contains(&place.point.y);
            if !found[..under].iter().any(served) {
                keep_nearer(&mut found, surface.nearest_in(id, sensor), sensor);
            }
        }
        found
    }

    /// Does a little more towards the walk to a place.
    pub fn walk(&mut self, site: Site, lookout: &Lookout, to: Place) -> Walk {
        let Some(terms) = self.terms(site) else {
            let found = self.legs.walk(lookout, to.point, &mut self.points);
            return if found { Walk::Costs(length(&self.points)) } else { Walk::None };
        };
        if let Some(cost) = self.flood.distance(terms, to) {
            return Walk::Costs(cost);
        }
        lookout.spend(FLOOD_STEP);
        let ended = self.flood.advance(terms, FLOOD_STEP);
        let unknown = if ended { Walk::None } else { Walk::AtLeast(self.flood.front()) };
        self.flood.distance(terms, to).map_or(unknown, Walk::Costs)
    }

    /// Sets [`Self::points`] to a walk that [`Self::walk`] has found, ending exactly at `feet`.
    pub fn trace(&mut self, site: Site, lookout: &Lookout, to: Place, feet: Vec3) {
        if let Some(terms) = self.terms(site) {
            self.flood.path(terms, to, &Shaping::default(), &mut self.shaper, &mut self.path);
            lookout.spend(self.path.polygons.len());
            self.points.clear();
            self.points.extend(self.path.points.iter().map(|point| point.place.point));
        } else {
            self.legs.walk(lookout, to.point, &mut self.points);
        }
        self.points.pop();
        self.points.push(feet);
    }

    /// The doors on the walk that was last traced.
    pub fn doors<'a>(&'a self, site: Site<'a>) -> impl Iterator<Item = u32> {
        self.terms(site).into_iter().flat_map(|terms| self.path.doors(terms.surface))
    }

    /// Whether feet can go straight on from a place by `offset`.
    pub fn leads_on(&self, site: Site, lookout: &Lookout, from: Place, offset: Vec3) -> bool {
        match self.terms(site) {
            Some(Terms { surface, rules, .. }) if from.polygon != NO_POLYGON => {
                lookout.spend(1);
                // Feet at a wall may slide along it.
                let end = surface.slide(from, offset, |a, b| rules.passable(surface, a, b));
                (end.place.point - from.point).dot(offset) > 0.8 * offset.length_squared()
            }
            _ => self.legs.leg(lookout, from.point, from.point + offset, drop),
        }
    }

    /// The metres that somebody with this eye must walk to a place, if a short search can tell.
    pub fn walk_of(&mut self, site: Site, lookout: &Lookout, eye: Vec3, to: Place) -> Option<f32> {
        const MOST_POLYGONS: usize = 64;
        let terms = self.terms(site).filter(|_| to.polygon != NO_POLYGON)?;
        let feet = lookout.reach(eye, Vec3::Y * -3.0, Channel::Walking);
        let from = stand(terms, feet, Reach::default())?;
        self.search.start(terms, from, to, Effort::default());
        let progress = self.search.advance(terms, MOST_POLYGONS);
        lookout.spend(self.search.crossed());
        match progress {
            Progress::NotYet => None,
            Progress::Unreachable => Some(f32::INFINITY),
            Progress::Found => {
                let corners = Shaping { follow_ground: false, ..Shaping::default() };
                self.search.path(terms, &corners, &mut self.path);
                Some(self.path.length)
            }
        }
    }

    /// Visits the ground within range that is joined to the body's, in flat convex pieces.
    pub fn for_each_piece(
        &self,
        site: Site,
        question: &Question,
        mut visit: impl FnMut(PolygonId, Convex),
    ) {
        const SIDES: u8 = 32;
        let Some(terms) = self.terms(site) else { return };
        let (surface, centre, within) = (terms.surface, question.feet, question.within);
        let circle: [Plane; SIDES as usize] = std::array::from_fn(|side| {
            let angle = side as f32 * std::f32::consts::TAU / f32::from(SIDES);
            let normal = lift(zaroff_core::math::unit_circle(angle), 0.0);
            Plane { normal, offset: normal.dot(centre) + 0.995 * within }
        });
        for &(id, _) in &self.floors {
            for triangle in surface.triangles(id) {
                let piece = Convex::from_iter(triangle);
                if triangle.iter().all(|corner| corner.distance(centre) < 0.99 * within) {
                    visit(id, piece);
                } else if let Some(piece) = piece.within(&circle)
                    && piece.bounds().distance_squared(centre) < within * within
                {
                    visit(id, piece);
                }
            }
        }
    }

    /// Finishes the flood, and tells which polygons it reaches.
    pub fn reached(&mut self, site: Site, lookout: &Lookout, polygons: &mut Vec<PolygonId>) {
        polygons.clear();
        let Some(terms) = self.terms(site) else { return };
        self.flood.advance(terms, usize::MAX);
        polygons.extend(self.flood.polygons());
        polygons.sort_unstable();
        lookout.spend(polygons.len());
    }
}

/// Adds a place, unless it is too far from the sensor or its storey has a nearer one.
fn keep_nearer(found: &mut ArrayVec<Place, 8>, place: Place, sensor: Vec3) {
    let rank = |place: &Place| (place.point.xz().distance_squared(sensor.xz()), place.polygon);
    if rank(&place).0 > SNAP * SNAP {
        return;
    }
    match found.iter_mut().find(|other| (other.point.y - place.point.y).abs() < STOREY) {
        Some(other) if rank(&place) < rank(other) => *other = place,
        Some(_) => {}
        None => drop(found.try_push(place)),
    }
}

/// The ground under or over a sensor that is nearest to the height of the feet, and no steeper a
/// climb from them than ground can be.
fn drop_sensor(lookout: &Lookout, feet: Vec3, sensor: Vec3) -> Option<Vec3> {
    let climb = STEP + feet.xz().distance(sensor.xz());
    let level = sensor.with_y(feet.y);
    let below = lookout.footing(level, STEP, climb);
    if below.is_some_and(|ground| feet.y - ground.y < STEP) {
        return below;
    }
    let over = lookout.first_hit(level, level + Vec3::Y * climb, Channel::Walking);
    let above = over.filter(|hit| hit.triangle.normal().y > 0.0);
    let above = above.and_then(|hit| lookout.footing(hit.point, STEP, STEP));
    [below, above].into_iter().flatten().min_by_key(|ground| (ground.y - feet.y).abs().to_bits())
}
