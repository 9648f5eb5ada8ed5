//! The games that a player can sit down to.

use std::path::PathBuf;

use zaroff::{Control, Error, ErrorKind, Level, Recorder, ReplayOptions, Scene};

use super::hiding::{self, Hiding};
use super::messages::{Offer, Order, Seat};
use super::probe::Probe;
use super::scouting::{self, Scouting};
use super::{Args, Game};
use crate::commands::run::setup::Inputs;
use crate::viewer::title;
use crate::{Context, Failure, Result};

/// A game as one seat sees it.
pub trait Table {
    /// Plays one tick, and gives its seconds.
    fn step(&mut self, _: &Level, _: &Context) -> Result<f64> {
        Ok(1.0)
    }

    /// An order that is not for this seat is ignored, since it may have been sent from the last one.
    fn obey(&mut self, _: Order, _: &Context) -> Result<()> {
        Ok(())
    }

    /// All that the player may know of what has happened since the last call.
    fn take_lines(&mut self) -> String;
}

/// The level alone.
impl Table for Recorder {
    fn take_lines(&mut self) -> String {
        Recorder::take_lines(self)
    }
}

pub struct Opened {
    pub table: Box<dyn Table>,
    pub offers: Vec<Offer>,
    /// Why nothing is offered. The level can still be probed.
    pub no_game: Option<Failure>,
}

/// What was read from the user's files.
pub struct Venue {
    pub game: Game,
    inputs: Inputs,
}

impl Venue {
    pub fn read(game: Game, args: &Args, context: &Context) -> Result<Self> {
        let inputs = args.set_up.read(args.set_up.choose(Some(game.into()))?, context)?;
        Ok(Self { game, inputs })
    }

    pub fn level(&self) -> &Level {
        &self.inputs.level
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.inputs.plan.files.iter().chain([&self.inputs.path]).cloned().collect()
    }

    pub fn open(&self, seat: &Seat, args: &Args, context: &Context) -> Result<Opened> {
        let Inputs { level, path, plan } = &self.inputs;
        let is_any_way_up = args.scout.is_all_ground(path, plan);
        let options = ReplayOptions::new(title(path));
        let set_up_scouts = || args.scout.set_up(level, path, plan, context);
        let scouts = |team| Scouting::new(set_up_scouts()?, level, team, context);
        let hiding = |player, options| {
            Hiding::new(plan.world(level, path, context)?, plan.tick, level, options, player)
        };
        let (mut offers, mut no_game) = (Vec::new(), None);
        let table: Box<dyn Table> = match (seat, self.game) {
            (Seat::Nobody, game) => {
                let offered = match game {
                    Game::HideAndSeek => plan.world(level, path, context).map(|world| {
                        (hiding::offers(&world), world.home().filter(|_| world.rules().has_home()))
                    }),
                    Game::Scout => set_up_scouts().map(|_| (scouting::offers(), None)),
                };
                let mut home = None;
                match offered {
                    Ok(found) => (offers, home) = found,
                    Err(failure) => no_game = Some(failure),
                }
                let options = home.into_iter().fold(options, ReplayOptions::with_focus);
                let options = options.with_any_way_up(is_any_way_up);
                Box::new(Recorder::new(level, &Scene::new(level)?, &options)?)
            }
            (Seat::Probe, _) => Box::new(Probe::new(level, &title(path), is_any_way_up, context)?),
            (Seat::Watcher, Game::Scout) => Box::new(scouts(None)?),
            (Seat::Team { name }, Game::Scout) => Box::new(scouts(Some(name))?),
            (Seat::Watcher, Game::HideAndSeek) => Box::new(hiding(None, options)?),
            (Seat::Character { name, by_menu }, Game::HideAndSeek) => {
                let control = if *by_menu { Control::Menu } else { Control::Free };
                Box::new(hiding(Some((name, control)), options)?)
            }
            (Seat::Team { name } | Seat::Character { name, .. }, _) => {
                return Err(no_seat(name).into());
            }
        };
        Ok(Opened { table, offers, no_game })
    }
}

pub fn no_seat(name: &str) -> Error {
    Error::new(ErrorKind::NotFound, format!("nobody in this game is named {name:?}"))
}
