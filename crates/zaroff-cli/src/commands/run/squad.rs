//! A squad that knows nothing of the town finds a landing zone and secures its exits.

mod mission;
mod saved;

use serde_json::json;
use zaroff::{
    Actor, CognitiveMap, DebugShape, Form, Meaning, Pose, Posture, Recorder, ReplayOptions,
};

use super::line::Line;
use super::save::{Save, State};
use super::{RATE, Stage, time_at};
use crate::commands::map::drawing;
use crate::picture::{Colour, Picture};
use crate::trace::{Bearing, Trace};
use crate::{Result, flags, text};
use mission::{Mission, News, Phase};
pub use saved::Saved;

#[derive(Debug, clap::Args)]
#[group(id = "squad")]
#[command(next_help_heading = "Squad")]
pub struct Args {
    /// How many are in the squad, its scout among them [default: 6]
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=mission::MOST as i64))]
    soldiers: Option<u8>,
    /// Metres of clear, level ground that are needed all round the place to land [default: 4]
    #[arg(long, value_name = "M", conflicts_with = "resume")]
    #[arg(value_parser = flags::within(mission::RADII))]
    landing_radius: Option<f64>,
}

impl Args {
    /// The first flag that was given.
    pub fn given(&self) -> Option<&'static str> {
        flags::first_given([
            ("--soldiers", self.soldiers.is_some()),
            ("--landing-radius", self.landing_radius.is_some()),
        ])
    }

    fn set_up(&self, stage: &Stage) -> zaroff::Result<Mission> {
        let Stage { level, seed, context, .. } = stage;
        let (_spinner, jobs) = (context.spinner("Finding somewhere to play"), context.jobs());
        if let Some(Save { path, state: State::Squad(saved), .. }) = &stage.plan.save {
            return saved.resume(level, *seed, jobs).map_err(|error| error.in_file(path));
        }
        let (soldiers, radius) = (self.soldiers.unwrap_or(6), self.landing_radius.unwrap_or(4.0));
        Mission::new(level, soldiers.into(), radius, *seed, jobs)
            .map_err(|error| error.in_file(&stage.path))
    }
}

pub fn play(args: &Args, mut stage: Stage) -> Result<()> {
    let (context, mut mission) = (stage.context, args.set_up(&stage)?);
    let options = ReplayOptions::new("A squad secures a landing zone");
    let options = options.with_focus(mission.squad[0].body.feet());
    let mut film = stage.html.start(&stage.level, &mission.scene, options)?;
    let (mut lines, mut news, first_tick) = (vec![opening(&mission)], Vec::new(), mission.tick);
    let time = loop {
        let (tick, time) = (mission.tick, time_at(mission.tick));
        lines.extend(news.drain(..).map(|news| tell(news, time)));
        stage.trace.iter_mut().try_for_each(|trace| trace_row(trace, &mission, time))?;
        if let Some(film) = &mut film {
            let with_map = tick == first_tick || tick.is_multiple_of(2 * RATE) || mission.is_over();
            record(film, &mission, time, with_map)?;
            lines.iter().try_for_each(|line| line.record(film))?;
        }
        context.print_all(lines.drain(..))?;
        if tick - first_tick == stage.ticks || mission.is_over() {
            break time;
        }
        mission.step(&mut news)?;
    };
    stage.trace.map(Trace::finish).transpose()?;
    context.print(&ending(&mission, time))?;
    if let Some(mut picture) =
        stage.picture.start(&stage.level, format!("The scout's map after {time} s"))
    {
        draw(&mission, &mut picture);
        picture.save(context)?;
    }
    stage.html.finish(film, context)?;
    stage.save.map_or(Ok(()), |path| State::Squad(Saved::of(&mission)).write(path, stage.seed))
}

fn opening(mission: &Mission) -> Line {
    let soldiers = mission.squad.len();
    let text = match mission.tick {
        0 => format!("A squad of {soldiers} sends its scout to find room to land."),
        _ => format!("A squad of {soldiers} goes on with its mission."),
    };
    Line::new(time_at(mission.tick), "start", json!({ "soldiers": soldiers }), text)
}

fn tell(news: News, time: f64) -> Line {
    let (event, fields, text) = match news {
        News::Glimpsed { zone, is_entered } => {
            let how = if is_entered { "finds" } else { "glimpses" };
            let (across, at) = (2.0 * zone.radius, zone.centre.map(|x| text::rounded(x, 10.0)));
            let text = format!(
                "Scout {how} a clearing {across:.0} m across at {}, and goes to see its exits.",
                text::point(at)
            );
            (
                "clearing",
                json!({ "who": "Scout", "at": at, "radius": text::rounded(zone.radius, 10.0), "residual": !is_entered }),
                text,
            )
        }
        News::Rejected { exits } => {
            let text =
                format!("The squad cannot cover its {exits} exits. Scout looks for another.");
            ("rejected", json!({ "who": "Scout", "exits": exits }), text)
        }
        News::Told { zone, exits, spaces } => {
            let text = format!(
                "Scout reports a landing zone with {exits} exits, and the {spaces} spaces it has walked."
            );
            let at = zone.centre.map(|x| text::rounded(x, 10.0));
            ("told", json!({ "who": "Scout", "at": at, "exits": exits, "spaces": spaces }), text)
        }
        News::Posted(who) => ("posted", json!({ "who": who }), format!("{who} is in position.")),
        News::Secure => ("secure", json!({}), "Every exit is covered.".to_owned()),
        News::Failed => ("failed", json!({}), "Scout has seen all that it can reach.".to_owned()),
    };
    Line::new(time, event, fields, text)
}

fn ending(mission: &Mission, time: f64) -> Line {
    let hash = mission.hash();
    let text = match mission.phase {
        Phase::Secure(_) => "The landing zone is secure.",
        Phase::Failed => "There is no landing zone that the squad can secure.",
        _ => "Time is up before a landing zone is secure; --seconds gives more.",
    };
    let secure = matches!(mission.phase, Phase::Secure(_));
    Line::new(
        time,
        "end",
        json!({ "hash": format!("{hash:016x}"), "secure": secure }),
        text.to_owned(),
    )
}

fn trace_row(trace: &mut Trace, mission: &Mission, time: f64) -> Result<()> {
    mission.squad.iter().try_for_each(|soldier| {
        let bearing =
            Bearing { gaze: soldier.body.gaze(), fov: CognitiveMap::FOV, posture: Posture::Stand };
        trace.row(time, soldier.name, soldier.body.feet(), Some(bearing))
    })
}

fn record(film: &mut Recorder, mission: &Mission, time: f64, with_map: bool) -> zaroff::Result<()> {
    let actors = mission.squad.iter().map(|soldier| {
        let (feet, gaze) = (soldier.body.feet(), soldier.body.gaze());
        let actor = Actor::new(soldier.name, Pose::at(feet).with_facing(gaze)).with_team("blue");
        actor.with_view(gaze, CognitiveMap::FOV, CognitiveMap::RANGE)
    });
    film.frame(time, &mission.scene, actors)?;
    if with_map {
        let mut shapes = mission.squad[0].body.map().shapes();
        shapes.extend(mission.phase.zone().map(|zone| {
            let form = Form::Discs { radius: zone.radius };
            DebugShape::new(Meaning::Goal, form, [zone.centre]).with_label("landing zone")
        }));
        film.shapes(None, &shapes)?;
    }
    Ok(())
}

fn draw(mission: &Mission, picture: &mut Picture) {
    let scout = &mission.squad[0].body;
    drawing::draw(scout.map(), scout.feet(), picture);
    if let Some(zone) = mission.phase.zone() {
        picture.disc(zone.centre, zone.radius, Colour::WHITE);
        picture.label(zone.centre, "landing zone");
    }
    for soldier in &mission.squad {
        picture.dot(soldier.body.feet(), Colour::BLUE);
        picture.label(soldier.body.feet(), soldier.name);
    }
}
