//! One observer at work.
//!
//! It looks at all that is in its cone on a beat of its own. A clock for each pair would spread the
//! work as well, but would let the time at which a hidden target entered the cone show in the time
//! at which it is noticed.

use std::sync::Arc;

use glam::Vec3;
use zaroff_core::math::{angle_between, is_within_reach};
use zaroff_core::{Channel, Slots};
use zaroff_scene::{Filter, Scene};

use super::conditions::Conditions;
use super::contact::{Contact, Report, Sighting};
use super::listen::{Din, listen};
use super::observer::Observer;
use super::perception::Perception;
use super::target::{Lineup, Target};
use super::{Event, Heard, TargetId};
use crate::hearing::{Acoustics, Air};
use crate::sight::{self, Figure, Look, Model};

/// The most other bodies that are tested between an eye and one target: the nearest to the eye.
const MOST_BLOCKERS: usize = 16;
/// Metres at which a target is half as urgent as one at arm's length.
const URGENT: f32 = 10.0;
/// Seconds that a look may be overdue before awareness stops following the last one.
const PATIENCE: f64 = 0.5;
/// The share of a body's cycles that its top alone gives.
const TOP_SHARE: f32 = 0.4;

/// A target that waits for a look.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Due {
    target: TargetId,
    since: f64,
    urgency: f32,
}

/// What one step shares among all observers.
pub(super) struct Step<'a> {
    pub scene: &'a Scene,
    pub targets: &'a Slots<Target>,
    pub lineup: &'a Lineup,
    pub conditions: &'a Conditions,
    pub acoustics: &'a Acoustics,
    pub din: &'a Din,
    pub start: f64,
    pub end: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Workshop {
    sight: sight::Scratch,
    air: Air,
    in_view: Vec<Due>,
    /// The bodies that block sight, each after the square of its distance.
    blockers: Vec<(f32, TargetId)>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Watcher {
    pub observer: Observer,
    /// The perception that the contacts were last planned by.
    planned: Arc<Perception>,
    default_phase: f64,
    next_beat: f64,
    /// The earliest time at which a contact changes course.
    wake: f64,
    due: Vec<Due>,
    /// In the order of their ids.
    contacts: Vec<Contact>,
    events: Vec<Event>,
    /// How many of the events the last step left.
    told: usize,
    heard: Vec<Heard>,
    looks: u32,
}

fn recorder(events: &mut Vec<Event>) -> impl Report {
    |time, target, notice| events.push(Event { time, target, notice, order: events.len() as u32 })
}

impl Watcher {
    pub(super) fn new(observer: Observer, slot: usize) -> Self {
        Self {
            planned: observer.perception.clone(),
            observer,
            default_phase: (slot as f64 * 0.618_033_988_749_895).fract(),
            next_beat: f64::NEG_INFINITY,
            wake: f64::INFINITY,
            due: Vec::new(),
            contacts: Vec::new(),
            events: Vec::new(),
            told: 0,
            heard: Vec::new(),
            looks: 0,
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_sighting = |seen: Sighting| {
            seen.pose.is_sound() && is_within_reach(seen.aim) && is_within_reach(seen.velocity)
        };
        self.told <= self.events.len()
            && self.planned.is_sound()
            && self.observer.perception.is_sound()
            && self.observer.eye.is_sound()
            && self.contacts.is_sorted_by(|a, b| a.target < b.target)
            && self.contacts.iter().all(|contact| is_sighting(contact.last_seen))
    }

    /// All that it has seen and not forgotten, in the order of their ids.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    pub fn contact(&self, target: TargetId) -> Option<&Contact> {
        self.find(target).ok().map(|index| &self.contacts[index])
    }

    /// What happened in the last step, in order of time.
    pub fn events(&self) -> &[Event] {
        &self.events[..self.told]
    }

    /// What it heard in the last step, loudest first.
    pub fn heard(&self) -> &[Heard] {
        &self.heard
    }

    /// How many targets it looked at in the last step, and how many its budget left waiting.
    pub fn work(&self) -> (usize, usize) {
        (self.looks as usize, self.due.len())
    }

    pub fn forget(&mut self, target: TargetId) {
        self.contacts.retain(|contact| contact.target != target);
    }

    /// Tells it of a target as it is now. The next step reports the stages that this crosses.
    pub(super) fn alert(&mut self, id: TargetId, target: &Target, level: f32, now: f64) {
        let sighting = sighting(target, now, target.figure().centre());
        let index = self.find_or_add(id, sighting);
        let contact = &mut self.contacts[index];
        if !contact.in_sight() {
            contact.last_seen = sighting;
        }
        contact.alert(now, level, &self.observer.perception, &mut recorder(&mut self.events));
        self.wake = self.wake.min(contact.until);
    }

    #[inline]
    fn find(&self, target: TargetId) -> Result<usize, usize> {
        self.contacts.binary_search_by_key(&target, |contact| contact.target)
    }

    #[inline]
    fn find_or_add(&mut self, target: TargetId, sighting: Sighting) -> usize {
        self.find(target).unwrap_or_else(|index| {
            self.contacts.insert(index, Contact::new(target, sighting));
            index
        })
    }

    /// Drops what the last step left to be read.
    #[inline]
    pub(super) fn drop_news(&mut self) {
        self.events.drain(..self.told);
        // Those of an alert wait for the next step, whose own are numbered on from them.
        (0..).zip(&mut self.events).for_each(|(order, event)| event.order = order);
        self.heard.clear();
        (self.told, self.looks) = (0, 0);
    }

    pub(super) fn step(&mut self, step: &Step, workshop: &mut Workshop) {
        self.drop_news();
        if !Arc::ptr_eq(&self.planned, &self.observer.perception) {
            // An equal one, such as a save gives back, is no change.
            let before = std::mem::replace(&mut self.planned, self.observer.perception.clone());
            if before != self.planned {
                self.next_beat = step.start;
                self.for_each_contact(|contact, perception, mut report| {
                    contact.replan(step.start, perception, &mut report);
                });
            }
        }
        let mut time = step.start;
        if self.next_beat < step.end || !self.observer.looking {
            time = if self.observer.looking { time.max(self.next_beat) } else { time };
            self.advance(time);
            self.sweep(step, time, &mut workshop.in_view);
            self.next_beat = self.beat_from(step.end);
        }
        if !self.due.is_empty() {
            self.serve(step, time, workshop);
        }
        self.advance(step.end);
        self.events.sort_unstable_by(|a, b| {
            a.time.total_cmp(&b.time).then((a.target, a.order).cmp(&(b.target, b.order)))
        });
        self.told = self.events.len();
        listen(&self.observer, self.phase(), step, &mut workshop.air, &mut self.heard);
    }

    fn phase(&self) -> f64 {
        self.observer.phase.unwrap_or(self.default_phase)
    }

    /// The first beat that is not before `time`.
    fn beat_from(&self, time: f64) -> f64 {
        let (interval, phase) = (self.planned.interval, self.phase());
        if interval > 0.0 { (libm::ceil(time / interval - phase) + phase) * interval } else { time }
    }

    fn for_each_contact(
        &mut self,
        mut visit: impl FnMut(&mut Contact, &Perception, &mut dyn Report),
    ) {
        self.wake = f64::INFINITY;
        self.contacts.retain_mut(|contact| {
            visit(contact, &self.planned, &mut recorder(&mut self.events));
            self.wake = self.wake.min(contact.until);
            !contact.forgotten
        });
    }

    #[inline]
    fn advance(&mut self, time: f64) {
        if self.wake <= time {
            self.for_each_contact(|contact, perception, mut report| {
                contact.advance(time, perception, &mut report)
            });
        }
    }

    /// Makes every target in view due, and loses sight of the rest.
    fn sweep(&mut self, step: &Step, time: f64, in_view: &mut Vec<Due>) {
        let Observer { eye, looking, own, interest, .. } = self.observer;
        in_view.clear();
        if looking {
            let balls = step.lineup.in_view(&eye);
            let wanted = balls.filter(|ball| ball.groups & interest != 0 && Some(ball.id) != own);
            in_view.extend(wanted.map(|ball| {
                let nearness = URGENT / (URGENT + ball.centre.distance(eye.at));
                Due { target: ball.id, since: time, urgency: 0.1 + nearness }
            }));
        }
        in_view.sort_unstable_by_key(|due| due.target);
        let place =
            |in_view: &[Due], target| in_view.binary_search_by_key(&target, |due| due.target);
        for waiting in &self.due {
            if let Ok(index) = place(in_view, waiting.target) {
                in_view[index].since = waiting.since;
            }
        }
        self.for_each_contact(|contact, perception, mut report| {
            match place(in_view, contact.target) {
                Ok(index) => {
                    in_view[index].urgency *= 1.0 + 3.0 * contact.awareness(time);
                    if time - in_view[index].since > PATIENCE {
                        contact.stall(time, perception, &mut report);
                    }
                }
                Err(_) => contact.lose(time, perception, &mut report),
            }
        });
        self.due.clear();
        self.due.extend_from_slice(in_view);
    }

    /// Looks at those due until the budget is spent. Urgency is bounded and waiting is not, so each
    /// comes first in the end.
    fn serve(&mut self, step: &Step, time: f64, workshop: &mut Workshop) {
        let priority = |due: &Due| (step.end - due.since) as f32 * due.urgency;
        self.due.sort_unstable_by(|a, b| {
            priority(a).total_cmp(&priority(b)).then(b.target.cmp(&a.target))
        });
        let Observer { eye, own, .. } = self.observer;
        workshop.blockers.clear();
        let blockers = step.lineup.blockers_in_view(&eye).filter(|ball| Some(ball.id) != own);
        workshop
            .blockers
            .extend(blockers.map(|ball| (ball.centre.distance_squared(eye.at), ball.id)));
        workshop.blockers.sort_unstable_by_key(|&(squared, id)| (squared.to_bits(), id));

        let (cost, budget, mut spent) = (self.planned.cost(), self.planned.rays_a_step(), 0_u32);
        while (spent == 0 || spent.saturating_add(cost) <= budget)
            && let Some(Due { target, .. }) = self.due.pop()
        {
            spent += cost;
            self.looks += 1;
            let index = match self.look(step, target, time, workshop, &mut spent) {
                Some((sighting, rates)) => {
                    let index = self.find_or_add(target, sighting);
                    self.contacts[index].see(
                        sighting,
                        rates,
                        &self.planned,
                        &mut recorder(&mut self.events),
                    );
                    index
                }
                None => {
                    let Ok(index) = self.find(target) else { continue };
                    self.contacts[index].lose(time, &self.planned, &mut recorder(&mut self.events));
                    index
                }
            };
            self.wake = self.wake.min(self.contacts[index].until);
        }
    }

    /// What is made out of a target, and how awareness then changes; nothing if it would not rise.
    fn look(
        &self,
        step: &Step,
        id: TargetId,
        time: f64,
        workshop: &mut Workshop,
        spent: &mut u32,
    ) -> Option<(Sighting, [f32; 3])> {
        let (target, eye, perception) =
            (step.targets.get(id.0)?, self.observer.eye, &*self.planned);
        let figure = target.figure();
        let seen = self.see(step, id, &figure, perception.model, workshop);
        let mut aim = seen.aim?;
        let mut plainness = self.plainness(step, target, aim, spent);
        // A head may stand clear of the smoke or the shadow that the rest is in.
        if plainness < TOP_SHARE {
            let top = figure.top(eye.at);
            let by_top = TOP_SHARE * self.plainness(step, target, top, spent);
            if by_top > plainness {
                *spent += 1;
                if self.see(step, id, &figure, Model::LINE, workshop).is_visible() {
                    (aim, plainness) = (top, by_top);
                }
            }
        }
        let off_gaze =
            if eye.sees_all_round() { 0.0 } else { angle_between(eye.gaze, aim - eye.at) };
        let cycles = perception.cycles(seen.area, aim.distance(eye.at))
            * plainness
            * perception.motion.at(target.velocity.length())
            * perception.periphery.at(off_gaze.to_degrees())
            * target.contrast;
        let chances = perception.chances(cycles);
        let rates = perception.rates(cycles, chances);
        let sighting = Sighting {
            fraction: seen.fraction,
            parts: seen.parts,
            chances,
            ..sighting(target, time, aim)
        };
        (rates[0] > 0.0).then_some((sighting, rates))
    }

    /// The factor on the cycles for the light at a point of a target, and the haze on the way.
    #[inline]
    fn plainness(&self, step: &Step, target: &Target, point: Vec3, spent: &mut u32) -> f32 {
        let light =
            target.light.unwrap_or_else(|| step.conditions.light_at(step.scene, point, spent));
        self.planned.light.at(light) * step.conditions.clarity(self.observer.eye.at, point)
    }

    #[inline]
    fn see(
        &self,
        step: &Step,
        id: TargetId,
        figure: &Figure,
        model: Model,
        workshop: &mut Workshop,
    ) -> sight::Seen {
        let eye = self.observer.eye;
        let filter = Filter::from(Channel::Sight).ignoring(&self.observer.ignore);
        let look = Look { filter, ..model.into() };
        let mut between = (workshop.blockers.iter())
            .filter(|&&(_, other)| other != id)
            .filter_map(|(_, other)| Some(step.targets.get(other.0)?.figure()))
            .filter(|other| other.may_hide(figure, eye.at));
        let Some(first) = between.next() else {
            return sight::see(step.scene, eye, figure, look, &mut workshop.sight);
        };
        let mut others = [first; MOST_BLOCKERS];
        let count =
            1 + others[1..].iter_mut().zip(between).map(|(slot, other)| *slot = other).count();
        sight::see(
            step.scene,
            eye,
            figure,
            Look { others: &others[..count], ..look },
            &mut workshop.sight,
        )
    }
}

fn sighting(target: &Target, time: f64, aim: Vec3) -> Sighting {
    let Target { pose, velocity, tag, .. } = *target;
    Sighting { time, pose, velocity, tag, aim, fraction: 0.0, parts: 0, chances: [0.0; 3] }
}
