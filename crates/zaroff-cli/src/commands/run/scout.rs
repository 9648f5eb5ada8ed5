//! Two teams of crowds scout a level under fog of war.

mod field;
mod film;
mod game;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::json;
use zaroff::{FogEvent, FogEventKind, Level, Posture};

use super::line::Line;
use super::{RATE, Stage};
use crate::commands::fog::Look;
use crate::picture::{Colour, Picture};
use crate::text::rounded;
use crate::trace::{Bearing, Trace};
use crate::{Context, Result, flags};
use field::Field;
use game::FOV;
pub use game::{Game, TEAMS};

#[derive(Debug, clap::Args)]
#[group(id = "scout")]
#[command(next_help_heading = "Scout")]
pub struct Args {
    /// How many are in each team [default: 12]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=500))]
    scouts: Option<u16>,
    /// Every face is ground, whichever way it points, as on builtin:asteroid
    #[arg(long)]
    surface: bool,
}

pub(super) fn play(args: &Args, mut stage: Stage) -> Result<()> {
    let context = stage.context;
    let mut game = args.set_up(&stage.level, &stage.path, stage.seed, context)?;
    let mut film = stage.html.start(&stage.level, &game.field.scene, game.replay_options())?;
    let text = format!("Blue and red set out to scout, {} a side.", args.scouts());
    context.print(&Line::new(
        0.0,
        "start",
        json!({ "teams": TEAMS, "scouts": args.scouts() }),
        text,
    ))?;
    let (mut events, mut sighted, mut quarters) = (Vec::new(), BTreeSet::new(), [0.0; 2]);
    for tick in 0..=stage.ticks {
        let time = f64::from(tick) / f64::from(RATE);
        game.step(tick, context.jobs(), &mut events)?;
        if let Some(trace) = &mut stage.trace {
            record(trace, &game, time)?;
        }
        // People are told only of the first sight of each enemy.
        if let Some(film) = &mut film {
            game.record(film, &stage.level, tick, None, context.jobs())?;
        }
        let mut news = Vec::new();
        for event in &events {
            let is_first = sighted.insert(event.unit);
            if let Some(film) = film.as_mut().filter(|_| is_first) {
                tell(&game, event, time).record(film)?;
            }
            news.extend((is_first || context.is_json()).then(|| tell(&game, event, time)));
        }
        context.print_all(news)?;
        for ((team, share), told) in TEAMS.iter().zip(game.explored()).zip(&mut quarters) {
            if (4.0 * share).floor() > std::mem::replace(told, (4.0 * share).floor()) {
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
    let time = f64::from(stage.ticks) / f64::from(RATE);
    context.print(&ending(&game, time))?;
    if let Some(mut picture) =
        stage.picture.start(&stage.level, format!("What blue knows after {time} s"))
    {
        draw(&game, &mut picture)?;
        picture.save(context)?;
    }
    stage.html.finish(film, context)
}

impl Args {
    fn scouts(&self) -> u16 {
        self.scouts.unwrap_or(12)
    }

    /// The first flag that was given.
    pub fn given(&self) -> Option<&'static str> {
        flags::first_given([("--scouts", self.scouts.is_some()), ("--surface", self.surface)])
    }

    pub fn is_all_ground(&self, level: &Path) -> bool {
        self.surface || level.to_string_lossy().to_lowercase().starts_with("builtin:asteroid")
    }

    pub fn set_up(&self, level: &Level, path: &Path, seed: u64, context: &Context) -> Result<Game> {
        let _spinner = context.spinner("Finding somewhere to play");
        let field = Field::new(level, self.is_all_ground(path), seed, context.jobs());
        let game = field.and_then(|field| Game::new(field, self.scouts().into(), seed));
        Ok(game.map_err(|error| error.in_file(path))?)
    }
}

pub fn tell(game: &Game, event: &FogEvent, time: f64) -> Line {
    let (team, whom) = (TEAMS[usize::from(event.team)], game.name_of(event.unit));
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
