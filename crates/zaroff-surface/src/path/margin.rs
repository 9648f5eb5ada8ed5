//! The second step: the line is moved away from edges.
//!
//! Feelers go out to both sides, along each leg and in a fan round each corner. Where one finds too
//! little room, a pin is put in the route further out, and the line is then pulled taut between pins.

use glam::Vec3;
use zaroff_core::math::{angle_between, rotation};

use super::Terms;
use super::route::{self, Step, Via, Wall};
use crate::{Nearby, Place, PolygonId, Surface, flatten};

/// Metres between feelers at least, and the most of them along one route.
const LEAST_SPACING: f32 = 0.25;
const MOST_FEELERS: f32 = 4096.0;
/// Radians between the feelers round a corner.
const FAN: f32 = std::f32::consts::FRAC_PI_4;

/// The room to the left and to the right of a place, up to `most`. `left` is a unit vector.
pub(super) fn room(terms: Terms, place: Place, left: Vec3, most: f32) -> [f32; 2] {
    let passable = |from, to| is_room(terms, from, to);
    [most, -most].map(|reach| terms.surface.walk(place, left * reach, passable).distance)
}

/// Dearer ground is an edge to keep away from, but a door that has a toll is not.
fn is_room(terms: Terms, from: PolygonId, to: PolygonId) -> bool {
    let [own, theirs] = [from, to].map(|id| terms.rules.rate_on(&terms.surface.polygon(id).face));
    theirs <= own && terms.rules.passable(terms.surface, from, to)
}

/// Fills `pinned` with the steps and the pins that keep them `margin` from borders, or in the middle
/// where there is less room. Returns the furthest that a pin is from the steps.
pub(super) fn push_off(
    terms: Terms,
    steps: &[Step],
    margin: f32,
    nearby: &mut Nearby,
    pinned: &mut Vec<Step>,
) -> f32 {
    let spacing = margin.max(LEAST_SPACING).max(length(steps) / MOST_FEELERS);
    let mut pusher = Pusher {
        terms,
        margin,
        spacing,
        nearby,
        pinned,
        moved: 0.0,
        heading: None,
        until_feeler: spacing,
    };
    pusher.pinned.clear();
    for (index, step) in steps.iter().enumerate() {
        route::push(pusher.pinned, *step);
        if let Some(side) = step.side(terms.surface).filter(|side| side.folds) {
            let turn = terms.surface.turn_across(steps[index - 1].polygon, side);
            pusher.heading = pusher.heading.map(|heading| turn * heading);
        }
        match steps.get(index + 1) {
            Some(Step { via: Via::Link(_), .. }) | None => {
                (pusher.heading, pusher.until_feeler) = (None, spacing);
            }
            Some(next) => pusher.leg(step, next),
        }
    }
    pusher.moved
}

struct Pusher<'a> {
    terms: Terms<'a>,
    margin: f32,
    spacing: f32,
    nearby: &'a mut Nearby,
    pinned: &'a mut Vec<Step>,
    /// The direction of the last leg that had any length.
    heading: Option<Vec3>,
    until_feeler: f32,
    moved: f32,
}

impl Pusher<'_> {
    fn leg(&mut self, from: &Step, to: &Step) {
        let up = self.terms.surface.up(from.polygon);
        let (ahead, length) = flatten(to.point - from.point, up).normalize_and_length();
        if length < 1e-3 {
            return;
        }
        if let Some(heading) = self
            .heading
            .replace(ahead)
            .filter(|heading| heading.dot(ahead) < 0.9999 && !from.is_pin())
        {
            // A turn in open ground, which only a line that was not straightened has, is kept.
            if !self.corner(from.place(), heading, ahead) && from.side(self.terms.surface).is_some()
            {
                self.pinned.push(Step::new(from.polygon, from.point, Via::Pin(Wall::Neither)));
            }
            self.until_feeler = self.spacing;
        }
        // An end or a pin does not move, and a new pin beside it would only make a kink.
        let clear =
            if to.side(self.terms.surface).is_some() { length } else { length - self.spacing };
        if from.is_pin() {
            self.until_feeler = self.spacing;
        }
        while self.until_feeler < clear {
            let place =
                self.terms.surface.settle(from.polygon, from.point + ahead * self.until_feeler);
            let (shift, wall) = self.shift(place, up.cross(ahead));
            self.pin(place, up.cross(ahead) * shift, wall);
            self.until_feeler += self.spacing;
        }
        self.until_feeler = (self.until_feeler - length).max(0.0);
    }

    /// Says whether the corner had to be moved.
    fn corner(&mut self, place: Place, before: Vec3, after: Vec3) -> bool {
        let up = self.terms.surface.up(place.polygon);
        let angle = angle_between(before, after).copysign(before.cross(after).dot(up));
        let feelers = (angle.abs() / FAN).ceil();
        let mut moved = false;
        for feeler in 0..feelers as u32 {
            let left = rotation(up, angle * (feeler as f32 + 0.5) / feelers) * up.cross(before);
            // From the very vertex, there is no telling on which side it is.
            let outwards = left * -1e-3f32.copysign(angle);
            let passable = |from, to| is_room(self.terms, from, to);
            let start = self.terms.surface.walk(place, outwards, passable);
            let (shift, wall) = self.shift(start.place, start.turn * left);
            moved |= self.pin(place, left * shift, wall);
        }
        moved
    }

    /// How far to the left a place should move, and away from what.
    fn shift(&mut self, place: Place, left: Vec3) -> (f32, Wall) {
        let (terms, margin) = (self.terms, self.margin);
        self.nearby.gather(terms.surface, place, 2.0 * margin, |from, to| is_room(terms, from, to));
        if self.nearby.borders().is_empty() {
            return (0.0, Wall::Neither);
        }
        let mut room = room(terms, place, left, 2.0 * margin);
        // A corner just ahead or behind takes room too.
        for (vertex, other_end) in self.nearby.borders().iter().flat_map(|&[a, b]| [(a, b), (b, a)])
        {
            let across = vertex.dot(left);
            // A vertex that the line touches is on the side that its border leads off to.
            let side = [across, other_end.dot(left)].into_iter().find(|side| side.abs() > 5e-4);
            let overlap = margin * margin - (vertex.length_squared() - across * across);
            if let Some(side) = side.filter(|_| overlap > 0.0) {
                let room = &mut room[usize::from(side < 0.0)];
                *room = room.min(across.abs() + margin - overlap.sqrt());
            }
        }
        match room {
            [left, right] if left + right < 2.0 * margin => ((left - right) / 2.0, Wall::Neither),
            [left, _] if left < margin => (left - margin, Wall::Left),
            [_, right] => ((margin - right).max(0.0), Wall::Right),
        }
    }

    /// Adds the way out to a pin at `offset` from a place on the route, and back, unless that is
    /// too little to matter.
    fn pin(&mut self, place: Place, offset: Vec3, wall: Wall) -> bool {
        if offset.length_squared() < 1e-4 {
            return false;
        }
        self.moved = self.moved.max(offset.length());
        let (terms, surface) = (self.terms, self.terms.surface);
        let mut crossed = [place.polygon; 32];
        let mut count = 0;
        let walk = surface.walk(place, offset, |from, to| {
            let goes = count + 1 < crossed.len() && is_room(terms, from, to);
            if goes {
                count += 1;
                crossed[count] = to;
            }
            goes
        });
        let crossed = &crossed[..=count];
        for pair in crossed.windows(2) {
            route::push(self.pinned, Step::between(surface, pair[0], pair[1], place.point));
        }
        self.pinned.push(Step::new(walk.place.polygon, walk.place.point, Via::Pin(wall)));
        for pair in crossed.windows(2).rev() {
            route::push(self.pinned, Step::between(surface, pair[1], pair[0], place.point));
        }
        true
    }
}

/// Whether the one pin among some steps does nothing for the margin: it is in a row with those
/// around it, it makes a kink, or it draws the line towards its own wall.
/// `free` is the same steps without it.
pub(super) fn is_idle(surface: &Surface, pinned: &[Step], free: &[Step]) -> bool {
    let draws_in = || {
        let at = route::section_end(pinned, 0)?;
        let pin = pinned[at];
        let apart = |step: &&Step| step.point.distance_squared(pin.point) > 1e-6;
        let (before, after) = (pinned[..at].iter().rfind(apart)?, pinned[at..].iter().find(apart)?);
        let turn = (pin.point - before.point).cross(after.point - pin.point);
        let wall = if turn.dot(surface.up(pin.polygon)) > 0.0 { Wall::Right } else { Wall::Left };
        let doubles_back = (pin.point - before.point).dot(after.point - pin.point) < 0.0
            && pin.point.distance(before.point).min(pin.point.distance(after.point))
                < LEAST_SPACING;
        Some(doubles_back || pin.via == Via::Pin(wall))
    };
    let is_straight = free.iter().all(|step| !step.turns || step.side(surface).is_none());
    is_straight && ((length(pinned) - length(free)).abs() < 2e-4 || draws_in() == Some(true))
}

fn length(steps: &[Step]) -> f32 {
    steps.windows(2).map(|leg| leg[0].point.distance(leg[1].point)).sum()
}
