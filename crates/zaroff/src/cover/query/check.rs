//! From the caller's query to a checked question in our coordinates.

use glam::Vec3;
use zaroff_core::body::Posture;
use zaroff_core::{Error, ErrorKind, Mapping, Result, require};
use zaroff_cover::{CoverQuality, Hull, Question, Source};

use super::{CoverMethod, CoverQuery};
use crate::cover::hull::{hull, level_direction};

const MOST_THREATS: f64 = 1024.0;
const FARTHEST_SHADOW: f64 = 50.0;

impl CoverQuery {
    /// Refills `question` with this query, checked and in our coordinates.
    pub(in crate::cover) fn check(
        &self,
        scene: &zaroff_scene::Scene,
        mapping: &Mapping,
        question: &mut Question,
    ) -> Result<()> {
        let places = |name, from: &[[f64; 3]], to: &mut Vec<Vec3>| {
            to.clear();
            from.iter()
                .try_for_each(|&place| mapping.place_in(name, place).map(|place| to.push(place)))
        };
        question.feet = mapping.place_in("the body's place", self.feet)?;
        places("a claimed spot", &self.claimed, &mut question.claimed)?;
        places("a watched place", &self.watched, &mut question.watched)?;
        question.within = require::within("the range", self.within, 0.1..=200.0)? as f32;
        question.margin = require::within("the margin", self.margin, 0.0..=2.0)? as f32;
        require::within("the number of spots", self.count as f64, 1.0..=1e3)?;
        let [own, threats] = self.speeds.map(|speed| require::within("a speed", speed, 1e-3..=1e3));
        question.speeds = [own? as f32, threats? as f32];
        self.preferences.check()?;
        self.pattern.check(question.within, &mut question.rings)?;
        (question.preferences, question.refines) = (self.preferences, self.pattern.refines);
        (question.count, question.explains) = (self.count, self.explains);
        question.ignored.clone_from(&self.ignored);
        self.check_source(mapping, question)?;
        self.check_hulls(mapping, &mut question.hulls)?;
        self.check_threats(scene, mapping, question)
    }

    fn check_source(&self, mapping: &Mapping, question: &mut Question) -> Result<()> {
        question.source = match self.method {
            _ if self.brings_candidates() => Source::Brought,
            CoverMethod::Grid | CoverMethod::OwnView => Source::Grid,
            CoverMethod::Depth => Source::Depth,
            CoverMethod::Shadow => Source::Shadow,
        };
        if question.source == Source::Shadow {
            require::within("the shadow method's range", self.within, 0.1..=FARTHEST_SHADOW)?;
        }
        if self.brings_candidates() && self.preferences.limit(CoverQuality::Exposure).is_some() {
            let message = "candidates have no paths, so their exposure cannot be limited";
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        question.brought.clear();
        for &(feet, walk) in self.candidates.iter().flatten() {
            let walk = require::within("a candidate's walk", walk, 0.0..=1e4)? as f32;
            question.brought.push((mapping.place_in("a candidate", feet)?, walk));
        }
        Ok(())
    }

    fn check_threats(
        &self,
        scene: &zaroff_scene::Scene,
        mapping: &Mapping,
        question: &mut Question,
    ) -> Result<()> {
        require::within("the number of threats", self.threats.len() as f64, 0.0..=MOST_THREATS)?;
        question.watchers.clear();
        for threat in &self.threats {
            let radius = require::within("a threat's radius", threat.radius, 0.0..=1e3)? as f32;
            question.add_threat(
                scene,
                mapping.place_in("a threat", threat.eye)?,
                radius,
                self.against.channels(),
            );
        }
        Ok(())
    }

    fn check_hulls(&self, mapping: &Mapping, hulls: &mut Vec<Hull>) -> Result<()> {
        let own = |posture: &Posture| self.body.postures().any(|own| own == *posture);
        let allowed = |posture: &Posture| {
            if self.postures.is_empty() { own(posture) } else { self.postures.contains(posture) }
        };
        hulls.clear();
        for posture in Posture::ALL.iter().copied().filter(allowed) {
            hulls.push(self.hull(mapping, posture)?);
        }
        Ok(())
    }

    pub(in crate::cover) fn hull(&self, mapping: &Mapping, posture: Posture) -> Result<Hull> {
        let facing = self.facing.map(|facing| level_direction(mapping, facing)).transpose()?;
        hull(&self.body, posture, facing)
    }
}
