//! A helicopter pilot keeps watch on several vehicles through one narrow view.

mod show;

use std::path::PathBuf;

use serde_json::json;
use zaroff::{PredictionMethod, Sortie, SortieEvent, SortieEventKind, SortieOptions, Weights};

use super::line::Line;
use super::save::{Save, State};
use super::{RATE, Stage};
use crate::text::rounded;
use crate::{Failure, Result, flags};
use show::Show;

const PILOT: &str = "pilot";

#[derive(Debug, clap::Args)]
#[group(id = "pilot")]
#[command(next_help_heading = "Pilot")]
pub struct Args {
    /// How many vehicles are watched [default: 4]
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=32))]
    vehicles: Option<u8>,
    /// How the pilot predicts them [default: best]
    #[arg(long, value_name = "METHOD", ignore_case = true, conflicts_with = "resume")]
    #[arg(value_parser = flags::one_of(PredictionMethod::ALL, PredictionMethod::name))]
    predict: Option<PredictionMethod>,
    /// Weights from `zaroff train`, for --predict net [default: the shipped ones]
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    weights: Option<PathBuf>,
    /// The full angle of the pilot's view [default: 30]
    #[arg(long, value_name = "DEG", conflicts_with = "resume")]
    #[arg(value_parser = flags::within(1.0..=180.0))]
    pilot_fov: Option<f64>,
    /// How high the helicopter keeps over the ground [default: 150]
    #[arg(long, value_name = "M", conflicts_with = "resume")]
    #[arg(value_parser = flags::within(20.0..=1000.0))]
    altitude: Option<f64>,
    /// With --json, give the pilot's percepts and predictions at every tick, as `input` events
    #[arg(long)]
    percepts: bool,
}

impl Args {
    /// The first flag that was given.
    pub fn given(&self) -> Option<&'static str> {
        flags::first_given([
            ("--vehicles", self.vehicles.is_some()),
            ("--predict", self.predict.is_some()),
            ("--weights", self.weights.is_some()),
            ("--pilot-fov", self.pilot_fov.is_some()),
            ("--altitude", self.altitude.is_some()),
            ("--percepts", self.percepts),
        ])
    }

    fn set_up(&self, stage: &Stage) -> Result<Sortie> {
        if let Some(Save { path, state: State::Pilot { sortie }, .. }) = &stage.plan.save {
            return Ok(
                Sortie::from_bytes(sortie, &stage.level).map_err(|error| error.in_file(path))?
            );
        }
        let method = self.predict.unwrap_or(PredictionMethod::Best);
        if self.weights.is_some() && method != PredictionMethod::Net {
            return Err(Failure::usage("--weights is used only by `--predict net`"));
        }
        let options = SortieOptions::new(stage.seed)
            .with_vehicles(self.vehicles.unwrap_or(4).into())
            .with_method(method)
            .with_fov(self.pilot_fov.unwrap_or(30.0))
            .with_altitude(self.altitude.unwrap_or(150.0));
        let weights = self.weights.as_ref().map(Weights::read).transpose()?;
        let options = weights.iter().fold(options, SortieOptions::with_weights);
        Ok(Sortie::new(&stage.level, &options).map_err(|error| error.in_file(&stage.path))?)
    }
}

pub fn play(args: &Args, stage: Stage) -> Result<()> {
    let Stage { context, ticks, save, seed, .. } = stage;
    let mut sortie = args.set_up(&stage)?;
    let mut show = Show::new(stage, &sortie)?;
    show.follow(&sortie, 0)?;
    context.print(&opening(&sortie))?;
    let mut events = Vec::new();
    for tick in 1..=ticks {
        sortie.step(1.0 / f64::from(RATE), &mut events)?;
        show.follow(&sortie, tick)?;
        for event in &events {
            let line = tell(sortie.time(), event);
            show.note(event, &line)?;
            // People are not told of each glance that goes well.
            if context.is_json() || !matches!(event.kind, SortieEventKind::Found { .. }) {
                context.print(&line)?;
            }
        }
        if args.percepts && context.is_json() {
            let input = json!({ "input": sortie.input() });
            context.print(&Line::new(sortie.time(), "input", input, String::new()))?;
        }
    }
    context.print(&ending(&sortie))?;
    show.finish(&sortie)?;
    save.map_or(Ok(()), |path| State::Pilot { sortie: sortie.to_bytes().into() }.write(path, seed))
}

fn name_of(target: u32) -> String {
    format!("vehicle {}", target + 1)
}

fn opening(sortie: &Sortie) -> Line {
    let (vehicles, method, fov) = (sortie.vehicles().len(), sortie.method().name(), sortie.fov());
    let verb = if sortie.time() > 0.0 { "goes on watching" } else { "sets out to watch" };
    let plural = if vehicles == 1 { "" } else { "s" };
    let text = format!("The pilot {verb} {vehicles} vehicle{plural} through a {fov}° view.");
    let fields = json!({ "vehicles": vehicles, "method": method, "fov": fov });
    Line::new(sortie.time(), "start", fields, text)
}

fn tell(time: f64, event: &SortieEvent) -> Line {
    let whom = name_of(event.target);
    let (name, mut fields, text) = match event.kind {
        SortieEventKind::Found { away, error, .. } => (
            "found",
            json!({ "away": rounded(away, 100.0), "error": rounded(error, 100.0) }),
            format!("finds {whom} after {away:.0} s, {error:.0} m from where it was expected"),
        ),
        SortieEventKind::Missed { hidden, .. } => {
            let why = if hidden { "is behind something" } else { "has gone another way" };
            ("missed", json!({ "hidden": hidden }), format!("looks back for {whom}, which {why}"))
        }
        SortieEventKind::Regained { away, .. } => (
            "regained",
            json!({ "away": rounded(away, 100.0) }),
            format!("has {whom} again, after {away:.0} s"),
        ),
        SortieEventKind::Recognised { what, .. } => {
            ("recognised", json!({ "what": what }), format!("makes out that {whom} is a {what}"))
        }
        _ => ("spotted", json!({}), format!("spots {whom}")),
    };
    (fields["by"], fields["whom"]) = (PILOT.into(), whom.into());
    Line::new(time, name, fields, format!("The pilot {text}."))
}

fn ending(sortie: &Sortie) -> Line {
    let score = sortie.score();
    let mut text = "Time is up.".to_owned();
    if score.glances > 0 {
        let (found, glances) = (score.found, score.glances);
        let share = 100.0 * f64::from(found) / f64::from(glances);
        text += &format!(
            " The first glance found its vehicle {found} times in {glances} ({share:.1}%),"
        );
        text += &format!(
            "\non average after {:.1} s and {:.1} m from where it was expected.",
            score.away, score.error
        );
    }
    Line::new(
        sortie.time(),
        "end",
        json!({ "hash": format!("{:016x}", sortie.hash()), "score": score }),
        text,
    )
}
