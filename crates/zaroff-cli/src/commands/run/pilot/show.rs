//! The trace, the page and the picture of the pilot's game.

use zaroff::{
    Actor, Figure, GazePurpose, PilotInput, Pose, Posture, Recorder, ReplayOptions, Sortie,
    SortieEvent, SortieEventKind, Thoughts,
};

use super::super::line::Line;
use super::super::{RATE, Stage};
use super::{PILOT, name_of};
use crate::Result;
use crate::picture::{Colour, Picture};
use crate::trace::{Bearing, Trace};

/// Ticks between the page's frames, and between its debug shapes.
const FRAME: u32 = 2;
const SHAPES: u32 = RATE / 2;
/// Metres to which the page draws the view.
const DRAWN_RANGE: f64 = 1000.0;

pub struct Show<'a> {
    stage: Stage<'a>,
    film: Option<Recorder>,
    /// Where the helicopter and then each vehicle has been, if a picture is wanted.
    trails: Vec<Vec<[f64; 3]>>,
    misses: Vec<[f64; 3]>,
}

impl<'a> Show<'a> {
    pub fn new(stage: Stage<'a>, sortie: &Sortie) -> Result<Self> {
        let options = ReplayOptions::new("A pilot watches vehicles").with_focus(sortie.input().eye);
        let film = stage.html.start(&stage.level, sortie.scene(), options)?;
        let trails = vec![
            Vec::new();
            if stage.picture.is_wanted() { 1 + sortie.vehicles().len() } else { 0 }
        ];
        Ok(Self { stage, film, trails, misses: Vec::new() })
    }

    pub fn follow(&mut self, sortie: &Sortie, tick: u32) -> Result<()> {
        let input = sortie.input();
        if let Some(trace) = &mut self.stage.trace {
            record(trace, sortie, &input)?;
        }
        if tick.is_multiple_of(SHAPES) {
            let places =
                std::iter::once(input.eye).chain(sortie.vehicles().map(|vehicle| vehicle.at));
            self.trails.iter_mut().zip(places).for_each(|(trail, place)| trail.push(place));
        }
        let Some(film) = self.film.as_mut().filter(|_| tick.is_multiple_of(FRAME)) else {
            return Ok(());
        };
        let pilot = Actor::new(PILOT, Pose::at(input.eye).with_facing(input.heading))
            .with_team("blue")
            .with_figure(Figure::Aircraft)
            .with_view(input.gaze, sortie.fov(), DRAWN_RANGE);
        let vehicles = (0..).zip(sortie.vehicles()).map(|(target, vehicle)| {
            let pose = Pose::at(vehicle.at).with_facing(vehicle.heading);
            Actor::new(name_of(target), pose).with_team("red").with_figure(Figure::Vehicle)
        });
        film.frame(input.time, sortie.scene(), std::iter::once(pilot).chain(vehicles))?;
        if tick.is_multiple_of(SHAPES) {
            film.shapes(None, &sortie.shapes())?;
            film.thoughts(PILOT, &thoughts(&input))?;
        }
        Ok(())
    }

    pub fn note(&mut self, event: &SortieEvent, line: &Line) -> Result<()> {
        if let SortieEventKind::Missed { .. } = event.kind {
            self.misses
                .extend(self.trails.get(event.target as usize + 1).and_then(|trail| trail.last()));
        }
        match &mut self.film {
            Some(film) if !matches!(event.kind, SortieEventKind::Found { .. }) => {
                Ok(line.record(film)?)
            }
            _ => Ok(()),
        }
    }

    pub fn finish(mut self, sortie: &Sortie) -> Result<()> {
        self.stage.trace.take().map(Trace::finish).transpose()?;
        let title = format!("The pilot's watch after {} s", sortie.time());
        if let Some(mut picture) = self.stage.picture.start(&self.stage.level, title) {
            self.draw(sortie, &mut picture);
            picture.save(self.stage.context)?;
        }
        self.stage.html.finish(self.film, self.stage.context)
    }

    fn draw(&self, sortie: &Sortie, picture: &mut Picture) {
        let input = sortie.input();
        picture.frame_outdoors(self.trails.iter().flatten().copied());
        picture.dashed(&self.trails[0], Colour::BLUE);
        picture.dot(input.eye, Colour::BLUE);
        picture.label(input.eye, PILOT);
        for (vehicle, trail) in sortie.vehicles().zip(&self.trails[1..]) {
            picture.thin_line(trail, Colour::RED);
            picture.dot(vehicle.at, Colour::RED);
            picture.label(vehicle.at, vehicle.kind);
        }
        for (_, prediction) in &input.predictions {
            picture.line(&[&[prediction.from][..], &prediction.places].concat(), Colour::GREEN);
            picture.disc(prediction.places[6], prediction.radii[6], Colour::GREEN);
        }
        input.focus.iter().for_each(|focus| picture.arrow(input.eye, focus.at, Colour::YELLOW));
        self.misses.iter().for_each(|&miss| picture.cross(miss, Colour::INK));
        picture.key(Colour::BLUE, "helicopter");
        picture.key(Colour::YELLOW, "gaze");
        picture.key(Colour::RED, "vehicle");
        picture.key(Colour::GREEN, "last prediction");
        picture.key(Colour::INK, "missed at first glance");
    }
}

/// Vehicles have no senses, so their rows look ahead with a view of nothing.
fn record(trace: &mut Trace, sortie: &Sortie, input: &PilotInput) -> Result<()> {
    let bearing = |gaze, fov| Some(Bearing { gaze, fov, posture: Posture::Stand });
    trace.row(input.time, PILOT, input.eye, bearing(input.gaze, sortie.fov()))?;
    (0..).zip(sortie.vehicles()).try_for_each(|(target, vehicle)| {
        trace.row(input.time, name_of(target), vehicle.at, bearing(vehicle.heading, 0.0))
    })
}

fn thoughts(input: &PilotInput) -> Thoughts {
    let errand = input.focus.map(|focus| {
        let doing = match focus.purpose {
            GazePurpose::Following => "Following",
            GazePurpose::Returning => "Looking back for",
            _ => "Searching for",
        };
        format!("{doing} {}", name_of(focus.target))
    });
    let thoughts = errand.into_iter().fold(Thoughts::default(), Thoughts::with_belief);
    input.predictions.iter().fold(thoughts, |thoughts, (target, prediction)| {
        let seen = input.percepts.iter().find(|percept| percept.target == *target);
        let left = (prediction.time + prediction.valid_for - input.time).max(0.0);
        let belief = match seen {
            Some(percept) => format!("{} is a {}", name_of(*target), percept.what),
            None => format!(
                "{} is within {:.0} m of its predicted place",
                name_of(*target),
                prediction.radius_at(input.time)
            ),
        };
        thoughts.with_belief(belief).with_awareness(&name_of(*target), left / 7.0, seen.is_some())
    })
}
