//! A designer's survey of a whole level.

use zaroff_core::body::{Body as Shapes, Posture};
use zaroff_core::{Channel, Error, ErrorKind, Jobs, Result, require};
use zaroff_cover::{Survey, floor_area};

use super::Cover;
use super::hull::hull;
use crate::Body;

/// The samples that the default spacing aims at, and the most that any may give.
const USUAL_SAMPLES: f64 = 10_000.0;
const MOST_SAMPLES: f64 = 2e6;
/// Metres of walking beyond which cover is not looked for.
const LONGEST_WALK: f32 = 100.0;

/// How [`Cover::survey`] samples the floor. A value out of range is reported by the survey.
#[derive(Clone, Debug)]
pub struct SurveyOptions {
    spacing: Option<f64>,
    viewers: usize,
    range: f64,
    channel: Channel,
    body: Shapes,
}

impl Default for SurveyOptions {
    fn default() -> Self {
        Self {
            spacing: None,
            viewers: 512,
            range: 1e6,
            channel: Channel::Sight,
            body: Shapes::human(),
        }
    }
}

impl SurveyOptions {
    /// Sets the metres between samples, from 0.05 to 10,000. The default gives about 10,000 samples,
    /// no closer than 0.5 m. More than two million are refused.
    #[must_use]
    pub fn with_spacing(self, spacing: f64) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// Sets how many of the samples, spread evenly, look at each: from 1 to 100,000, and 512 by
    /// default, which gives an exposure to within about 0.02.
    #[must_use]
    pub fn with_viewers(self, viewers: usize) -> Self {
        Self { viewers, ..self }
    }

    /// Sets the metres beyond which nobody sees. There is no limit by default.
    #[must_use]
    pub fn with_range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// Sets what exposes a body: sight, by default, or shots.
    #[must_use]
    pub fn with_channel(self, channel: Channel) -> Self {
        Self { channel, ..self }
    }

    /// Sets the body that looks and is seen while standing, and that crouches to take cover.
    #[must_use]
    pub fn with_body(self, body: &Body) -> Self {
        Self { body: body.inner.clone(), ..self }
    }

    /// The metres between samples on this much floor.
    fn spacing(&self, area: f64) -> Result<f64> {
        let usual = ((area / USUAL_SAMPLES).sqrt() * 4.0).ceil().max(2.0) / 4.0;
        let spacing = require::within("the spacing", self.spacing.unwrap_or(usual), 0.05..=1e4)?;
        if area / (spacing * spacing) > MOST_SAMPLES {
            let message = format!(
                "samples {spacing} m apart on {area:.0} m² of floor are more than {MOST_SAMPLES}"
            );
            return Err(
                Error::new(ErrorKind::TooLarge, message).with_remedy("space them more widely")
            );
        }
        Ok(spacing)
    }
}

/// One place on the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurveySample {
    /// On the ground.
    pub at: [f64; 3],
    /// Metres along the side of the square of floor that it stands for.
    pub spacing: f64,
    /// The share of the floor, from 0 to 1, from which the head or waist of a body here is seen.
    pub exposure: f64,
    /// Metres walked to the nearest place beside something as wide and tall as the crouching body.
    /// None if that is more than 100.
    pub nearest_cover: Option<f64>,
    /// That place.
    pub cover_at: Option<[f64; 3]>,
}

impl Cover<'_> {
    /// How exposed each place on the surface is, and how far it is from cover.
    pub fn survey(self, options: &SurveyOptions, jobs: &dyn Jobs) -> Result<Vec<SurveySample>> {
        let (ground, mapping) = (self.ground("a survey")?, &self.scene.mapping);
        let (surface, rules) = (&ground.surface.inner, ground.rules()?);
        let spacing = options.spacing(floor_area(surface, rules).into())?;
        let survey = Survey {
            channel: options.channel,
            standing: hull(&options.body, Posture::Stand, None)?,
            ducking: hull(&options.body, Posture::Crouch, None)?,
            spacing: spacing as f32,
            viewers: require::within("the number of viewers", options.viewers as f64, 1.0..=1e5)?
                as usize,
            range: require::positive("the range", options.range)? as f32,
            longest_walk: LONGEST_WALK,
        };
        let samples = survey.run(&*self.believed()?, surface, rules, jobs);
        let out = |sample: zaroff_cover::Sample| SurveySample {
            at: mapping.place_out(sample.place.point),
            spacing,
            exposure: sample.exposure.into(),
            nearest_cover: sample.cover.map(|(_, metres)| metres.into()),
            cover_at: sample.cover.map(|(place, _)| mapping.place_out(place)),
        };
        Ok(samples.into_iter().map(out).collect())
    }
}
