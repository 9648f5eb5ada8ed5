//! Two teams of crowds scout a level under fog of war.

mod field;
mod film;
mod game;
mod saved;

use std::path::Path;

use serde_json::json;
use zaroff::{FogEvent, FogEventKind, Level, Posture};

use super::Stage;
use super::line::Line;
use super::save::{Save, State};
use super::setup::Plan;
use crate::commands::fog::Look;
use crate::picture::{Colour, Picture};
use crate::text::rounded;
use crate::trace::{Bearing, Trace};
use crate::{Context, Failure, Result, flags};
use field::Field;
use game::FOV;
pub use game::{Game, TEAMS};
pub use saved::Saved;

#[derive(Debug, clap::Args)]
#[group(id = "scout")]
#[command(next_help_heading = "Scout")]
pub struct Args {
    /// How many are in each team [default: 12]
    #[arg(long, value_name = "N", conflicts_with = "resume")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=game::MOST as i64))]
    scouts: Option<u16>,
    /// Every face is ground, whichever way it points, as on builtin:asteroid
    #[arg(long)]
    surface: bool,
}

pub(super) fn play(args: &Args, mut stage: Stage) -> Result<()> {
    let context = stage.context;
    let mut game = args.set_up(&stage.level, &stage.path, &stage.plan, context)?;
    let mut film = stage.html.start(&stage.level, &game.field.scene, game.replay_options())?;
    context.print(&opening(&game))?;
    let mut quarters =
        if stage.plan.save.is_some() { game.explored().map(quarter) } else { [0.0; 2] };
    for played in 0..=stage.ticks {
        if played > 0 {
            game.step(context.jobs())?;
        }
        let time = game.time();
        if let Some(trace) = &mut stage.trace {
            record(trace, &game, time)?;
        }
        if let Some(film) = &mut film {
            game.record(film, &stage.level, None, context.jobs())?;
        }
        // People are told only of the first sight of each enemy.
        let mut news = Vec::new();
        for event in &game.events {
            let is_first = game.sighted.insert(event.unit);
            if let Some(film) = film.as_mut().filter(|_| is_first) {
                tell(&game, event, time).record(film)?;
            }
            news.extend((is_first || context.is_json()).then(|| tell(&game, event, time)));
        }
        context.print_all(news)?;
        for ((team, share), told) in TEAMS.iter().zip(game.explored()).zip(&mut quarters) {
            if quarter(share) > std::mem::replace(told, quarter(share)) {
                let text =
                    format!("The {team} team has explored {:.0}% of the ground.", 100.0 * share);
                let fields = json!({ "team": team, "share": rounded(share, 1e3) });
                let line = Line::new(time, "explored", fields, text);
                film.iter_mut().try_for_each(|film| line.record(film))?;
                context.print(&line)?;
            }
        }
    }
    stage.trace.map(Trace::finish).transpose()?;
    let time = game.time();
    context.print(&ending(&game, time))?;
    if let Some(mut picture) =
        stage.picture.start(&stage.level, format!("What blue knows after {time} s"))
    {
        draw(&game, &mut picture)?;
        picture.save(context)?;
    }
    stage.html.finish(film, context)?;
    stage.save.map_or(Ok(()), |path| State::Scout(Saved::of(&game)?).write(path, stage.seed))
}

/// How many whole quarters a share makes.
fn quarter(share: f64) -> f64 {
    (4.0 * share).floor()
}

impl Args {
    /// The first flag that was given.
    pub fn given(&self) -> Option<&'static str> {
        flags::first_given([("--scouts", self.scouts.is_some()), ("--surface", self.surface)])
    }

    pub fn is_all_ground(&self, level: &Path, plan: &Plan) -> bool {
        match &plan.save {
            Some(Save { state: State::Scout(saved), .. }) => saved.is_all_ground,
            _ => {
                self.surface
                    || level.to_string_lossy().to_lowercase().starts_with("builtin:asteroid")
            }
        }
    }

    pub fn set_up(
        &self,
        level: &Level,
        path: &Path,
        plan: &Plan,
        context: &Context,
    ) -> Result<Game> {
        let (_spinner, jobs) = (context.spinner("Finding somewhere to play"), context.jobs());
        if let Some(Save { path, seed, state: State::Scout(saved) }) = &plan.save {
            if self.surface && !saved.is_all_ground {
                return Err(Failure::usage("the save was made without --surface; leave it out"));
            }
            return Ok(saved.resume(level, *seed, jobs).map_err(|error| error.in_file(path))?);
        }
        let (per_team, seed) = (self.scouts.unwrap_or(12).into(), plan.seed);
        let field = Field::new(level, self.is_all_ground(path, plan), seed, jobs);
        let game = field.and_then(|field| Game::new(field, per_team, seed, jobs));
        Ok(game.map_err(|error| error.in_file(path))?)
    }
}

fn opening(game: &Game) -> Line {
    let scouts = game.scouts.len() / TEAMS.len();
    let verb = if game.tick > 0 { "scout on" } else { "set out to scout" };
    let text = format!("Blue and red {verb}, {scouts} a side.");
    Line::new(game.time(), "start", json!({ "teams": TEAMS, "scouts": scouts }), text)
}

pub fn tell(game: &Game, event: &FogEvent, time: f64) -> Line {
    // The fog of a save that was tampered with may know of other teams.
    let team = TEAMS.get(usize::from(event.team)).unwrap_or(&"other");
    let whom = game.name_of(event.unit);
    let (name, verb) = match event.kind {
        FogEventKind::Appeared => ("appeared", "sights"),
        _ => ("vanished", "loses sight of"),
    };
    Line::new(
        time,
        name,
        json!({ "team": team, "whom": whom }),
        format!("The {team} team {verb} {whom}."),
    )
}

fn ending(game: &Game, time: f64) -> Line {
    let [blue, red] = game.explored().map(|share| rounded(share, 1e3));
    let fields = json!({ "hash": format!("{:016x}", game.hash()), "explored": { "blue": blue, "red": red } });
    let [blue, red] = [blue, red].map(|share| 100.0 * share);
    let text =
        format!("Time is up. Blue has explored {blue:.0}% of the ground, and red {red:.0}%.");
    Line::new(time, "end", fields, text)
}

fn record(trace: &mut Trace, game: &Game, time: f64) -> Result<()> {
    game.scouts.iter().try_for_each(|scout| {
        let bearing = Bearing { gaze: scout.facing.into(), fov: FOV, posture: Posture::Stand };
        trace.row(time, &scout.name, scout.feet, Some(bearing))
    })
}

/// Blue's fog, its scouts, and those of red's that it sees.
fn draw<'a>(game: &'a Game, picture: &mut Picture<'a>) -> Result<()> {
    let map = game.fog.team(&game.field.scene, 0)?;
    picture.focus(game.scouts.iter().filter(|scout| scout.team == 0).map(|scout| scout.feet));
    picture.whole_level();
    Look::Grey.draw(picture, map);
    for scout in &game.scouts {
        if map.sees(scout.unit)? {
            let colour = [Colour::BLUE, Colour::RED][usize::from(scout.team)];
            picture.dot(scout.feet, colour);
            picture.key(colour, format!("{} scout", TEAMS[usize::from(scout.team)]));
        }
    }
    Ok(())
}
