//! What has been seen of one vehicle, and how it seems to be moving.

mod filter;
mod speedometer;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use zaroff_core::math::lift;

use self::filter::Filter;
use self::speedometer::Speedometer;

/// The errors, in metres, that the rival filters suppose. The one with the best record is believed.
const NOISES: [f64; 5] = [0.08, 0.25, 0.8, 2.5, 8.0];
/// Seconds without a fix after which the old motion says nothing.
const LONGEST_GAP: f64 = 30.0;
/// A fix that is this many metres, and metres a second, from where it should be is wild.
const WILD: f32 = 40.0;
/// Metres a second below which the heading is left as it was.
const CREEPING: f32 = 0.7;
/// The least seconds over which a speed is read.
const SHORTEST_READING: f32 = 0.45;
/// Metres between crumbs, and back to the one that says which road a vehicle came by.
const CRUMB: f32 = 4.0;
const LOOK_BACK: f32 = 10.0;
/// Seconds over which the usual speed follows the speed up and down, and unrest is remembered.
const USUAL_RISE: f32 = 8.0;
const USUAL_FALL: f32 = 60.0;
const UNREST_LIFE: f32 = 15.0;
const FIRST_UNREST: f32 = 0.3;

/// The latest fixes of one vehicle. It is saved as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    /// The fixes of about the last second.
    fixes: Vec<Fix>,
    filters: Vec<Filter>,
    speedometer: Speedometer,
    /// Where the speedometer's last reading ended, and the seconds since.
    milestone: Crumb,
    since_milestone: f32,
    crumbs: Vec<Crumb>,
    heading: Vec2,
    usual_speed: f32,
    unrest: f32,
    /// The last fix was wild, and was left out.
    doubted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Fix {
    time: f64,
    place: Vec3,
}

/// Somewhere that it has been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crumb {
    pub place: Vec2,
    pub heading: Vec2,
}

/// How a vehicle was moving at its latest fix, in metres, seconds and radians.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub time: f64,
    pub place: Vec3,
    /// Zero if it has never moved.
    pub heading: Vec2,
    pub speed: f32,
    /// Along the heading, and across it toward `heading.perp()`.
    pub acceleration: f32,
    pub swerve: f32,
    /// The speed that it keeps when nothing is in its way.
    pub usual_speed: f32,
    /// How hard it has lately been speeding up and slowing down.
    pub unrest: f32,
    pub noise: f32,
    pub speed_error: f32,
    pub behind: Option<Crumb>,
}

impl Trail {
    /// A fix that is not later than the last is ignored.
    pub fn observe(&mut self, time: f64, place: Vec3) {
        let gap = self.last().map_or(f64::INFINITY, |(last, _)| time - last);
        if gap <= 0.0 {
            return;
        }
        let expected = self.believed().filter(|_| gap <= LONGEST_GAP).map(|filter| {
            let doubt = WILD + (WILD + 3.0 * filter.speed_error() as f32) * gap as f32;
            ((filter.derivative(0) + filter.derivative(1) * gap).as_vec2(), doubt)
        });
        match expected {
            Some((expected, doubt)) if expected.distance(place.xz()) <= doubt => {
                self.follow(gap, place.xz());
            }
            // One wild fix is bridged. A second means that the vehicle really is elsewhere.
            Some((expected, _)) if !self.doubted => {
                self.follow(gap, expected);
                self.doubted = true;
            }
            _ => self.begin(place.xz()),
        }
        self.fixes.push(Fix { time, place });
        let is_old = |fix: &&Fix| time - fix.time >= 0.999;
        let old = self.fixes.iter().take_while(is_old).count();
        self.fixes.drain(..old.saturating_sub(1));
        if self.fixes.len() > 2 && time - self.fixes[0].time > 2.0 {
            self.fixes.remove(0);
        }
    }

    pub fn last(&self) -> Option<(f64, Vec3)> {
        self.fixes.last().map(|fix| (fix.time, fix.place))
    }

    /// The velocity over the last second, or between the last two fixes if they are further apart.
    pub(crate) fn last_velocity(&self) -> Vec3 {
        match self.fixes[..] {
            [first, .., last] => {
                (last.place - first.place) / ((last.time - first.time) as f32).max(1e-3)
            }
            _ => Vec3::ZERO,
        }
    }

    pub(crate) fn motion(&self) -> Option<Motion> {
        let ((time, fix), filter) = (self.last()?, self.believed()?);
        let [place, velocity, acceleration] =
            [0, 1, 2].map(|order| filter.derivative(order).as_vec2());
        let unread = Vec3::new(velocity.length(), 0.0, filter.speed_error() as f32);
        let reading = self.speedometer.read().unwrap_or(unread);
        let is_far = |crumb: &&Crumb| crumb.place.distance(place) >= LOOK_BACK;
        Some(Motion {
            time,
            place: lift(place, fix.y),
            heading: self.heading,
            speed: reading.x.max(0.0),
            acceleration: reading.y,
            swerve: acceleration.dot(self.heading.perp()),
            usual_speed: self.usual_speed,
            unrest: self.unrest,
            noise: filter.noise as f32,
            speed_error: reading.z,
            behind: self.crumbs.iter().rfind(is_far).or(self.crumbs.first()).copied(),
        })
    }

    fn believed(&self) -> Option<&Filter> {
        self.filters.iter().min_by(|a, b| a.surprise.total_cmp(&b.surprise))
    }

    /// The filters keep their records, since the receiver is as good as it was.
    fn begin(&mut self, place: Vec2) {
        let record = |index: usize| self.filters.get(index).map_or(0.0, |filter| filter.surprise);
        let filters = (NOISES.iter().enumerate())
            .map(|(index, &noise)| Filter::new(noise, place.as_dvec2(), record(index)));
        let (filters, milestone) = (filters.collect(), Crumb { place, heading: Vec2::ZERO });
        *self = Self { filters, milestone, unrest: FIRST_UNREST, ..Self::default() };
    }

    fn follow(&mut self, gap: f64, fix: Vec2) {
        self.doubted = false;
        self.filters.iter_mut().for_each(|filter| filter.update(gap, fix.as_dvec2()));
        let Some(filter) = self.believed() else { return };
        let [place, velocity] = [0, 1].map(|order| filter.derivative(order).as_vec2());
        let (heading, speed) = velocity.normalize_and_length();
        if speed >= CREEPING {
            self.heading = heading;
            self.drop_crumb(Crumb { place, heading });
        }
        self.since_milestone += gap as f32;
        if self.since_milestone >= SHORTEST_READING {
            self.read_speed(Crumb { place: fix, heading: self.heading });
        }
    }

    fn drop_crumb(&mut self, new: Crumb) {
        if self.crumbs.last().is_none_or(|crumb| crumb.place.distance(new.place) >= CRUMB) {
            self.crumbs.push(new);
            let kept = (LOOK_BACK / CRUMB) as usize + 2;
            self.crumbs.drain(..self.crumbs.len().saturating_sub(kept));
        }
    }

    /// Only what is gone along the heading counts, so that noise adds nothing to the speed.
    fn read_speed(&mut self, here: Crumb) {
        let last = std::mem::replace(&mut self.milestone, here);
        let seconds = std::mem::take(&mut self.since_milestone);
        let along = (last.heading + here.heading).normalize_or(here.heading);
        self.speedometer.update(seconds, (here.place - last.place).dot(along) / seconds);
        let Some(Vec3 { x: speed, y: acceleration, .. }) = self.speedometer.read() else { return };
        if speed >= CREEPING {
            let share = |life: f32| 1.0 - libm::expf(-seconds / life);
            let life = if speed > self.usual_speed { USUAL_RISE } else { USUAL_FALL };
            let share_of_usual = if self.usual_speed > 0.0 { share(life) } else { 1.0 };
            self.usual_speed += (speed - self.usual_speed) * share_of_usual;
            self.unrest += (acceleration.abs() - self.unrest) * share(UNREST_LIFE);
        }
    }
}
