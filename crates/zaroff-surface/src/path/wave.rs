//! The best-first spread over polygons that searches and floods share.

use glam::Vec3;

use super::Terms;
use super::guide::Guide;
use super::queue::Queue;
use super::record::{Marks, Records};
use super::route::{Step, Via, Wall};
use super::window::{Fan, Window};
use crate::surface::NONE;
use crate::{Place, PolygonId, Side, Surface};

/// A second way through a side is followed only if it is cheaper somewhere by this share.
const SLACK: f32 = 3e-3;
/// The same for a point. Without it, a loop whose cost is lost in rounding would be followed for ever.
const ROUNDING: f32 = 1e-6;
/// Where cost changes at a side, ways start afresh from points this many metres apart on it.
const STATION_SPACING: f32 = 1.0;
const MOST_STATIONS: f32 = 16.0;

/// One way into a polygon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    window: Window,
    /// The last of them, its rank, orders it in the queue.
    marks: Marks,
    pub polygon: PolygonId,
    parent: u32,
    entry: Entry,
}

#[derive(Clone, Copy, Debug)]
enum Entry {
    Source,
    /// Through the whole of a side.
    Window {
        side: u32,
    },
    /// Through one point of a side. `least` indexes the least cost known there.
    Station {
        side: u32,
        least: u32,
    },
    Link {
        slot: u32,
        forwards: bool,
    },
    /// Not into a polygon, but from the parent's to the goal.
    Goal,
}

/// What a wave is for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aim {
    pub goal: Option<Place>,
    /// The cost that each metre still to go is guessed to have.
    pub pull: f32,
    /// The rank beyond which nothing is followed.
    pub limit: f32,
    /// Walkers will go against the wave, so one-way links are taken backwards.
    pub backwards: bool,
    pub enters_dead_ends: bool,
    /// The share by which the way may cost more than the least. With none, no landmarks guide it.
    pub leeway: f32,
}

pub(super) enum Event {
    /// This label's polygon was crossed.
    Crossed(u32),
    /// This label's polygon holds the goal, and no way there is cheaper.
    Arrived(u32),
    Spent,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Wave {
    pub labels: Vec<Label>,
    pub aim: Aim,
    open: Queue,
    sides: Records,
    links: Records,
    stations: Vec<f32>,
    /// Whether dead ends are passed by, but for the polygons of `goal_branch`, which is sorted.
    skips_dead_ends: bool,
    goal_branch: Vec<PolygonId>,
    source: Vec3,
    guide: Option<Guide>,
    revision: u64,
}

impl Wave {
    pub fn start(&mut self, surface: &Surface, source: Place, aim: Aim) {
        self.sides.clear();
        self.links.clear();
        self.labels.clear();
        self.stations.clear();
        self.open.clear();
        (self.aim, self.source) = (aim, source.point);
        self.fit(surface);
        let window = Window::at(source.point, 0.0);
        let polygon = source.polygon;
        self.push(Label { window, marks: [0.0; 4], polygon, parent: NONE, entry: Entry::Source });
    }

    fn fit(&mut self, surface: &Surface) {
        self.revision = surface.revision();
        self.sides.resize(surface.sides.len());
        self.links.resize(2 * surface.links.slot_count());
        // A link may lead out of any dead end.
        self.skips_dead_ends = !self.aim.enters_dead_ends && !surface.links.any_in_use();
        self.guide = Guide::new(surface, self.source, &self.aim);
        branch_of(surface, self.aim.goal.map_or(NONE, |goal| goal.polygon), &mut self.goal_branch);
    }

    /// Whether nothing that the wave has reached, nor its goal, has changed.
    pub fn is_current(&self, surface: &Surface) -> bool {
        let mut polygons =
            self.labels.iter().map(|label| label.polygon).chain(self.aim.goal.map(|g| g.polygon));
        self.revision == surface.revision()
            || !polygons.any(|id| surface.changed_since(id, self.revision))
    }

    /// Takes note of changes elsewhere, and says whether the wave may go on.
    pub fn catch_up(&mut self, surface: &Surface) -> bool {
        let current = self.is_current(surface);
        if current && self.revision != surface.revision() {
            self.fit(surface);
        }
        current
    }

    /// The least rank still to be followed.
    pub fn front(&self) -> f32 {
        self.open.least_rank()
    }

    #[inline]
    fn push(&mut self, label: Label) {
        let [.., rank] = label.marks;
        if rank <= self.aim.limit {
            self.open.push(rank, self.labels.len() as u32);
            self.labels.push(label);
        }
    }

    /// Follows the best label.
    #[inline]
    pub fn step(&mut self, terms: Terms) -> Event {
        while let Some(index) = self.open.pop() {
            let label = self.labels[index as usize];
            let outdone = match label.entry {
                Entry::Goal => return Event::Arrived(label.parent),
                Entry::Window { side } => !self.sides.at(side).is_matched_by(label.marks, 1.0),
                Entry::Station { least, .. } => self.stations[least as usize] < label.window.cost,
                Entry::Source | Entry::Link { .. } => false,
            };
            if !outdone {
                self.cross(terms, index, &label);
                return Event::Crossed(index);
            }
        }
        Event::Spent
    }

    #[inline]
    fn cross(&mut self, terms: Terms, index: u32, label: &Label) {
        let (surface, rules) = (terms.surface, terms.rules);
        let polygon = surface.polygon(label.polygon);
        let fan = label.fan(terms);
        let (behind, way_in) = match label.entry {
            Entry::Window { side } => {
                (self.labels[label.parent as usize].polygon, Some(&surface.sides[side as usize]))
            }
            _ => (NONE, None),
        };
        for (number, side) in surface.numbered_sides(label.polygon) {
            if side.to == NONE {
                continue;
            }
            if side.to == behind {
                // Stops ways that come round the other side of something from flowing back here.
                if way_in.is_some_and(|way| {
                    way.a.abs_diff_eq(side.b, 0.01) && way.b.abs_diff_eq(side.a, 0.01)
                }) {
                    let [a, middle, b, rank] = label.marks;
                    self.sides.at(number).lower([b, middle, a, rank]);
                }
                continue;
            }
            let next = surface.polygon(side.to);
            if next.outlet == label.polygon
                && self.skips_dead_ends
                && self.goal_branch.binary_search(&side.to).is_err()
            {
                continue;
            }
            let toll = rules.entry(surface, &polygon.face, &next.face);
            if toll.is_infinite() {
                continue;
            }
            let same_rate = polygon.face.area == next.face.area
                || rules.rate_on(&polygon.face) == rules.rate_on(&next.face);
            if same_rate && terms.price.is_none() {
                self.offer_window(surface, index, &fan, number, toll);
            } else {
                self.offer_stations(terms, index, number, toll);
            }
        }
        if polygon.has_links {
            self.offer_links(terms, index);
        }
        if let Some(goal) = self.aim.goal.filter(|goal| goal.polygon == label.polygon) {
            let rank = label.cost_to(terms, goal.point);
            self.push(Label { marks: [rank; 4], parent: index, entry: Entry::Goal, ..*label });
        }
    }

    #[inline]
    fn rank(&self, point: Vec3, cost: f32) -> f32 {
        self.aim.goal.map_or(cost, |goal| cost + self.aim.pull * point.distance(goal.point))
    }

    #[inline]
    fn offer_window(&mut self, surface: &Surface, parent: u32, fan: &Fan, number: u32, toll: f32) {
        let side = &surface.sides[number as usize];
        let mut window = fan.through(side.a, side.b);
        let middle = fan.middle_cost(&window, side.a, side.b) + toll;
        let (a, b) = (window.end_costs[0] + toll, window.end_costs[1] + toll);
        let (mut rank, mut is_rough, mut slack) = (0.0, true, SLACK);
        if let Some(guide) = &self.guide {
            slack = guide.slack;
            if !self.sides.at(number).is_matched_by([a, middle, b, f32::INFINITY], 1.0 + slack) {
                return;
            }
            (rank, is_rough) = guide.rank(surface, number, [a, middle, b], fan.rate);
        }
        if is_rough {
            let goal = self.aim.goal.map(|goal| goal.point);
            let (point, cost) = fan.crossing(&window, side.a, side.b, goal);
            rank = self.rank(point, cost + toll).max(rank);
        }
        let marks = [a, middle, b, rank];
        if !self.sides.at(number).improve(marks, slack) {
            return;
        }
        window.add(toll);
        if side.folds {
            let turn = surface.turn_across(self.labels[parent as usize].polygon, side);
            window.fold(side.a, turn, side.mirrors);
        }
        self.push(Label {
            window,
            marks,
            polygon: side.to,
            parent,
            entry: Entry::Window { side: number },
        });
    }

    #[inline(never)]
    fn offer_stations(&mut self, terms: Terms, parent: u32, number: u32, toll: f32) {
        let Side { a, b, to, .. } = terms.surface.sides[number as usize];
        let label = self.labels[parent as usize];
        let gaps = (a.distance(b) / STATION_SPACING).ceil().clamp(1.0, MOST_STATIONS) as u32;
        let record = self.sides.at(number);
        if record.stations == NONE {
            record.stations = self.stations.len() as u32;
            self.stations.extend((0..=gaps).map(|_| f32::INFINITY));
        }
        let first = record.stations;
        for station in 0..=gaps {
            let (least, point) = (first + station, a.lerp(b, station as f32 / gaps as f32));
            let known = self.stations[least as usize];
            // The caller's price is dear to ask for, and can only raise the cost.
            if label.cost_to(Terms { price: None, ..terms }, point) + toll >= known {
                continue;
            }
            let point = terms.surface.settle(label.polygon, point).point;
            let cost = label.cost_to(terms, point) + toll;
            if cost * (1.0 + ROUNDING) < known {
                self.stations[least as usize] = cost;
                let entry = Entry::Station { side: number, least };
                self.push_point(Place { polygon: to, point }, cost, parent, entry);
            }
        }
    }

    #[inline(never)]
    fn offer_links(&mut self, terms: Terms, parent: u32) {
        let (surface, rules, label) = (terms.surface, terms.rules, self.labels[parent as usize]);
        for leap in surface.links.from(label.polygon) {
            let (link, forwards, slot) = (leap.link, leap.forwards, leap.key.slot());
            if !link.two_way && forwards == self.aim.backwards {
                continue;
            }
            let faces = [leap.from, leap.to].map(|place| &surface.polygon(place.polygon).face);
            let cost = label.cost_to(terms, leap.from.point)
                + rules.rate(link.area) * leap.from.point.distance(leap.to.point)
                + link.toll
                + rules.toll(surface, link.door)
                + rules.entry(surface, faces[0], faces[1]);
            if cost.is_finite()
                && self.links.at(2 * slot as u32 + u32::from(forwards)).improve([cost; 4], ROUNDING)
            {
                self.push_point(leap.to, cost, parent, Entry::Link { slot: slot as u32, forwards });
            }
        }
    }

    fn push_point(&mut self, place: Place, cost: f32, parent: u32, entry: Entry) {
        let (window, rank) = (Window::at(place.point, cost), self.rank(place.point, cost));
        self.push(Label { window, marks: [rank; 4], polygon: place.polygon, parent, entry });
    }

    /// Whether the way to a label has no locked door, as it may have if doors changed meanwhile.
    pub fn is_open(&self, terms: Terms, mut index: u32) -> bool {
        let Terms { surface, rules, .. } = terms;
        while let Some(label) = self.labels.get(index as usize).filter(|label| label.parent != NONE)
        {
            let door = match label.entry {
                Entry::Link { slot, .. } => {
                    surface.links.leap(slot as usize, true).and_then(|leap| leap.link.door)
                }
                _ => None,
            };
            index = label.parent;
            if rules.toll(surface, door).is_infinite()
                || !rules.passable(surface, self.labels[index as usize].polygon, label.polygon)
            {
                return false;
            }
        }
        true
    }

    /// Fills `steps` with the way from the source to a point in a label's polygon.
    pub fn route(&self, surface: &Surface, mut index: u32, end: Vec3, steps: &mut Vec<Step>) {
        steps.clear();
        steps.push(Step::new(self.labels[index as usize].polygon, end, Via::Stop));
        while let Some(label) = self.labels.get(index as usize) {
            let here = |via| Step::new(label.polygon, label.window.root, via);
            match label.entry {
                Entry::Source | Entry::Goal => steps.push(here(Via::Stop)),
                Entry::Window { side } => steps.push(here(Via::Side(side))),
                Entry::Station { side, .. } => {
                    steps.extend([here(Via::Pin(Wall::Neither)), here(Via::Side(side))])
                }
                Entry::Link { slot, forwards } => {
                    if let Some(leap) = surface.links.leap(slot as usize, forwards) {
                        steps.push(here(Via::Link(leap.key)));
                        steps.push(Step::new(leap.from.polygon, leap.from.point, Via::Stop));
                    }
                }
            }
            index = label.parent;
        }
        steps.reverse();
    }
}

/// Fills `branch` with a polygon and those on the way out of its dead end, sorted.
pub(super) fn branch_of(surface: &Surface, mut polygon: PolygonId, branch: &mut Vec<PolygonId>) {
    branch.clear();
    // Two dead ends in different tiles may be each other's outlet.
    while polygon != NONE && branch.iter().nth_back(1) != Some(&polygon) {
        branch.push(polygon);
        polygon = surface.polygon(polygon).outlet;
    }
    branch.sort_unstable();
}

impl Label {
    #[inline(always)]
    pub fn fan(&self, terms: Terms) -> Fan<'_> {
        let ends = match self.entry {
            Entry::Window { side } => match &terms.surface.sides[side as usize] {
                side if side.mirrors => [side.b, side.a],
                side => [side.a, side.b],
            },
            _ => [self.window.root; 2],
        };
        let face = &terms.surface.polygon(self.polygon).face;

        Fan::new(&self.window, ends, face.up, terms.rules.rate_on(face))
    }

    /// The cost of a point in the label's polygon.
    #[inline]
    pub fn cost_to(&self, terms: Terms, point: Vec3) -> f32 {
        if let Entry::Window { .. } = self.entry {
            self.fan(terms).cost_to(point)
        } else {
            let face = &terms.surface.polygon(self.polygon).face;
            self.window.cost + terms.stretch(face, self.window.root, point)
        }
    }
}
