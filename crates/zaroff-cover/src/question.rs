//! What a search is asked, and what it answers.

use std::ops::Range;

use glam::Vec3;
use zaroff_core::body::Posture;
use zaroff_core::math::{lift, unit_circle};
use zaroff_core::{Channel, InstanceId};
use zaroff_scene::Scene;
use zaroff_surface::Reach;
use zaroff_surface::path::Terms;

use crate::convex::bearing;
use crate::lookout::Lookout;
use crate::{CoverPreferences, CoverQuality, Hull, Measures, Region, Ring};

/// Where a search takes place.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub scene: &'a Scene,
    /// The ground, and how far from it feet may be. Without it, rays find ground and walks.
    pub ground: Option<(Terms<'a>, Reach)>,
}

/// One eye, and what must not get from it to the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Watcher {
    pub eye: Vec3,
    pub channel: Channel,
    /// The number of the threat that it stands for.
    pub threat: u32,
}

/// Who proposes the candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Grid,
    Depth,
    Shadow,
    Brought,
}

/// Lengths are metres.
#[derive(Clone, Debug, Default)]
pub struct Question {
    pub feet: Vec3,
    /// Tallest first, and at least one.
    pub hulls: Vec<Hull>,
    /// How much larger than the body the space is that must be hidden.
    pub margin: f32,
    pub watchers: Vec<Watcher>,
    /// Places that must be in sight from the spot, if only by peeking.
    pub watched: Vec<Vec3>,
    pub claimed: Vec<Vec3>,
    pub ignored: Vec<InstanceId>,
    pub within: f32,
    pub source: Source,
    pub rings: Vec<Ring>,
    /// Whether the grid steps aside from sensors that nearly hide, and looks closer if none does.
    pub refines: bool,
    /// Places for feet, each with the walk to it.
    pub brought: Vec<(Vec3, f32)>,
    pub preferences: CoverPreferences,
    /// Metres per second of the body, and of the threats.
    pub speeds: [f32; 2],
    pub count: usize,
    /// Whether to try every candidate, measure every quality and keep the rejections.
    pub explains: bool,
}

impl Question {
    /// Adds the eyes that stand for a threat known to within `radius`: its middle, and eight round
    /// its edge, or at the walls if those are nearer.
    pub fn add_threat(&mut self, scene: &Scene, middle: Vec3, radius: f32, channels: &[Channel]) {
        let threat = self.watchers.last().map_or(0, |last| last.threat + 1);
        let lookout = Lookout::new(scene, &self.ignored);
        let edge = compass().filter(|_| radius > 0.0);
        let edge = edge.map(|way| lookout.reach(middle, way * radius, Channel::Walking));
        for eye in [middle].into_iter().chain(edge) {
            self.watchers.extend(channels.iter().map(|&channel| Watcher { eye, channel, threat }));
        }
    }

    /// Eyes close together round the edge of each region, since an opening may lie between its own.
    pub(crate) fn eyes_between(&self) -> impl Iterator<Item = Watcher> {
        const APART: f32 = 0.15;
        const MOST: f32 = 64.0;
        let regions =
            self.watchers.chunk_by(|a, b| a.threat == b.threat).filter(|eyes| eyes.len() >= 9);
        let sides = regions.flat_map(|eyes| {
            let channels = eyes.len() / 9;
            let edge = &eyes[channels..];
            edge.iter().zip(edge.iter().cycle().skip(channels))
        });
        sides.flat_map(|(&a, b)| {
            let steps = (a.eye.distance(b.eye) / APART).ceil().min(MOST);
            (1..steps as u32)
                .map(move |step| Watcher { eye: a.eye.lerp(b.eye, step as f32 / steps), ..a })
        })
    }

    /// The first eye of each threat.
    pub(crate) fn threats(&self) -> impl Iterator<Item = Watcher> {
        self.watchers.chunk_by(|a, b| a.threat == b.threat).map(|eyes| eyes[0])
    }

    pub(crate) fn nearest_threat(&self, place: Vec3) -> Option<Vec3> {
        let eyes = self.watchers.iter().map(|watcher| watcher.eye);
        eyes.min_by(|a, b| a.distance_squared(place).total_cmp(&b.distance_squared(place)))
    }

    /// The way to face at a place: to what is watched, or else to the nearest threat.
    pub fn outlook(&self, place: Vec3) -> Vec3 {
        let interest = self.watched.first().copied().or_else(|| self.nearest_threat(place));
        bearing(place, interest.unwrap_or(place))
    }

    /// The longest walk that is looked for.
    pub(crate) fn longest_walk(&self) -> f32 {
        const DETOUR: f32 = 2.5;
        let limit = self.preferences.limit(CoverQuality::Distance).unwrap_or(0.0) as f32;
        limit.max(DETOUR * self.within)
    }
}

/// Eight level unit vectors, evenly spread.
pub(crate) fn compass() -> impl Iterator<Item = Vec3> {
    (0..8u8).map(|eighth| lift(unit_circle(f32::from(eighth) * std::f32::consts::FRAC_PI_4), 0.0))
}

/// The test that a candidate failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CoverFlaw {
    /// There is nothing to stand on.
    NoGround,
    /// It is farther than the search reaches.
    TooFar,
    /// The threat with this number, counted from 0 in the order given, has a line to the body.
    Seen(u32),
    /// Rays found it hidden, but the finer test shows a part of the body to this threat.
    Unconfirmed(u32),
    /// The body would cut into something.
    NoRoom,
    /// No walk that is short enough leads there.
    Unreachable,
    /// What is to be watched cannot be seen from it.
    NoView,
    /// It misses the limit on this quality.
    Misses(CoverQuality),
    /// Enough better spots were found, or a better one right beside it.
    Outranked,
}

impl CoverFlaw {
    /// The name used in output.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoGround => "no-ground",
            Self::TooFar => "too-far",
            Self::Seen(_) => "seen",
            Self::Unconfirmed(_) => "unconfirmed",
            Self::NoRoom => "no-room",
            Self::Unreachable => "unreachable",
            Self::NoView => "no-view",
            Self::Misses(quality) => quality.name(),
            Self::Outranked => "outranked",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spot {
    pub at: Vec3,
    pub posture: Posture,
    pub facing: Vec3,
    /// Metres walked.
    pub distance: f32,
    /// Its part of [`Answer::points`]; empty for a candidate that was brought.
    pub path: Range<usize>,
    pub cost: f32,
    pub measures: Measures,
    /// Where the eye goes to see what is watched, or else a threat.
    pub peek: Option<Vec3>,
    /// The first limit that it misses.
    pub misses: Option<CoverQuality>,
    /// The share of the body that shows.
    pub seen: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// Confirmed, and best first.
    pub spots: Vec<Spot>,
    /// While the search lasts and has no spot: the choice that no ray has yet shown to be bad.
    pub tentative: Option<Spot>,
    /// Once the search has ended with no spot.
    pub least_exposed: Option<Spot>,
    /// The points of all their paths.
    pub points: Vec<Vec3>,
    pub regions: Vec<Region>,
    pub rejected: Vec<(Vec3, CoverFlaw)>,
    pub rays: usize,
}

impl Answer {
    pub(crate) fn clear(&mut self) {
        self.spots.clear();
        self.points.clear();
        self.regions.clear();
        self.rejected.clear();
        (self.tentative, self.least_exposed, self.rays) = (None, None, 0);
    }
}
