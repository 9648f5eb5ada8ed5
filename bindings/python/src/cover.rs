//! Hiding places, and how exposed the ground is.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use zaroff::{
    CoverAnswer, CoverMethod, CoverPreferences, CoverQuality, CoverQuery, CoverSearch, HidingSpot,
    Protection, SurveyOptions, Threat,
};

use crate::arrays::{Places, Xyz, shaped};
use crate::body::Body;
use crate::error::Result;
use crate::interrupt::{Pulse, aside};
use crate::record::{Record, each, record};
use crate::scene::{self, Scene};
use crate::surface::{self, Surface};
use crate::words::{self, Given, choose, word};

const PROTECTIONS: &[Protection] = &[Protection::Sight, Protection::Shots, Protection::Both];

/// Finds places that hide a whole body. Without a surface, a walk is one straight leg or two.
#[pyclass(module = "zaroff", frozen)]
pub struct Cover {
    scene: Py<Scene>,
    surface: Option<Py<Surface>>,
}

fn cover<'a>(scene: &'a zaroff::Scene, surface: Option<&'a zaroff::Surface>) -> zaroff::Cover<'a> {
    zaroff::Cover::new(scene).given(surface, zaroff::Cover::on)
}

/// In slices, between which Ctrl-C is heard. They do not change the answer.
fn search(cover: zaroff::Cover, query: &CoverQuery) -> Result<CoverAnswer> {
    /// Some hundredths of a second, and more than most searches need in all.
    const RAYS: usize = 100_000;
    let (mut search, mut pulse) = (CoverSearch::default(), Pulse::start());
    search.start(cover, query)?;
    while !search.advance(cover, RAYS)? {
        pulse.check()?;
    }
    Ok(search.answer().clone())
}

impl Cover {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl FnOnce(&zaroff::Scene, Option<&zaroff::Surface>) -> Result<T> + Send,
    ) -> Result<T> {
        let scene = &scene::lend(py, &self.scene)?.0;
        let surface =
            self.surface.as_ref().map(|surface| surface::lend(py, surface)).transpose()?;
        let surface = surface.as_ref().map(|surface| &surface.0);
        py.detach(|| question(scene, surface))
    }
}

#[pymethods]
impl Cover {
    #[new]
    #[pyo3(signature = (scene, surface=None))]
    fn new(scene: Py<Scene>, surface: Option<Py<Surface>>) -> Self {
        Self { scene, surface }
    }

    /// The best `count` places `within` metres of `feet` to hide from eyes at `threats`.
    ///
    /// Each eye may be anywhere within `spread` metres. `claimed` are spots that friends have
    /// taken, `watching` is a place that must be seen from the spot, and `weights` and `limits`
    /// go by the names of qualities, such as "distance" and "peek".
    #[pyo3(signature = (
        feet, threats, *, method="grid", within=10.0, against="sight", body=None, postures=None,
        spread=None, claimed=None, watching=None, count=1, weights=None, limits=None,
    ))]
    fn find<'py>(
        &self,
        py: Python<'py>,
        feet: Xyz,
        threats: Places,
        method: &str,
        within: f64,
        against: &str,
        body: Option<&Body>,
        postures: Option<Vec<String>>,
        spread: Option<f64>,
        claimed: Option<Places>,
        watching: Option<Xyz>,
        count: usize,
        weights: Option<BTreeMap<String, f64>>,
        limits: Option<BTreeMap<String, f64>>,
    ) -> Result<Record<'py>> {
        let quality = |name: &str| choose("a quality", name, CoverQuality::ALL);
        let mut preferences = CoverPreferences::default();
        for (name, weight) in weights.into_iter().flatten() {
            preferences = preferences.with_weight(quality(&name)?, weight);
        }
        for (name, limit) in limits.into_iter().flatten() {
            preferences = preferences.with_limit(quality(&name)?, limit);
        }
        let postures = postures.iter().flatten().map(|name| words::posture(name));
        let query = threatened(feet, &threats, spread, body)
            .with_method(choose("method", method, CoverMethod::ALL)?)
            .within(within)
            .against(choose("against", against, PROTECTIONS)?)
            .with_postures(&postures.collect::<Result<Vec<_>>>()?)
            .given(claimed, |query, feet| {
                feet.list.into_iter().fold(query, CoverQuery::with_claimed)
            })
            .given(watching, CoverQuery::watching)
            .with_count(count)
            .with_preferences(preferences);
        let answer = self.ask(py, |scene, surface| search(cover(scene, surface), &query))?;
        let regions = each(answer.regions, |region| {
            record!(
                py,
                HiddenRegion {
                    posture: word(region.posture),
                    outline: Places::of(region.outline),
                    holes: region.holes.into_iter().map(Places::of).collect::<Vec<_>>(),
                }
            )
        })?;
        record!(
            py,
            CoverAnswer {
                spots: each(answer.spots, |found| spot(py, found))?,
                least_exposed: answer.least_exposed.map(|found| spot(py, found)).transpose()?,
                regions: regions,
            }
        )
    }

    /// The way to `goal` that eyes at `threats` see least of, if there is any way. A metre in sight
    /// costs `wariness` metres more.
    #[pyo3(signature = (feet, goal, threats, *, wariness=10.0, body=None))]
    fn least_exposed_path<'py>(
        &self,
        py: Python<'py>,
        feet: Xyz,
        goal: Xyz,
        threats: Places,
        wariness: f64,
        body: Option<&Body>,
    ) -> Result<Option<Record<'py>>> {
        let query = threatened(feet, &threats, None, body);
        let found = self.ask(py, |scene, surface| {
            Ok(cover(scene, surface).least_exposed_path(&query, goal, wariness)?)
        })?;
        let Some(path) = found else { return Ok(None) };
        let points = Places::of(path.points);
        record!(py, ExposedPath { points: points, length: path.length, exposed: path.exposed })
            .map(Some)
    }

    /// How exposed the whole surface is, at samples `spacing` metres apart (about 10,000 of them),
    /// as `viewers` of those see it. `threads` is every core by default.
    #[pyo3(signature = (*, spacing=None, viewers=512, range=None, channel="sight", threads=None))]
    fn survey<'py>(
        &self,
        py: Python<'py>,
        spacing: Option<f64>,
        viewers: usize,
        range: Option<f64>,
        channel: &str,
        threads: Option<usize>,
    ) -> Result<Record<'py>> {
        let options = SurveyOptions::default()
            .given(spacing, SurveyOptions::with_spacing)
            .with_viewers(viewers)
            .given(range, SurveyOptions::with_range)
            .with_channel(words::channel(channel)?);
        let (scene, surface) =
            self.ask(py, |scene, surface| Ok((scene.clone(), surface.cloned())))?;
        let samples =
            aside(py, threads, move |jobs| cover(&scene, surface.as_ref()).survey(&options, jobs))?;
        let column = |of: fn(&zaroff::SurveySample) -> f64| {
            shaped(py, &[samples.len()], samples.iter().map(of).collect())
        };
        record!(
            py,
            Survey {
                at: Places::of(samples.iter().map(|sample| sample.at)),
                exposure: column(|sample| sample.exposure)?,
                nearest_cover: column(|sample| sample.nearest_cover.unwrap_or(f64::INFINITY))?,
            }
        )
    }
}

fn threatened(feet: Xyz, eyes: &Places, spread: Option<f64>, body: Option<&Body>) -> CoverQuery {
    let threat = |&eye| spread.map_or(Threat::from(eye), |radius| Threat::within(eye, radius));
    let query = eyes.list.iter().map(threat).fold(CoverQuery::new(feet), CoverQuery::with_threat);
    query.given(body, |query, body| query.with_body(&body.0))
}

fn spot(py: Python<'_>, spot: HidingSpot) -> Result<Record<'_>> {
    record!(
        py,
        HidingSpot {
            at: Xyz(spot.at),
            posture: word(spot.posture),
            facing: Xyz(spot.facing),
            distance: spot.distance,
            path: Places::of(spot.path),
            cost: spot.cost,
            confirmed: spot.confirmed,
            seen: spot.seen,
            peek: spot.peek.map(Xyz),
            misses: spot.misses.map(word),
        }
    )
}
