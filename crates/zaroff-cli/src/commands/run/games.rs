//! The games that there are, and the flags of each.

use std::fmt;

use clap::ValueEnum;

use super::save::State;
use super::setup::SetUpArgs;
use super::{Stage, hiding, pilot, scout, squad};
use crate::{Failure, Result};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Game {
    /// Seekers and hiders, by the traditional rules or any others
    HideAndSeek,
    /// Two teams of crowds scout under fog of war
    Scout,
    /// A helicopter pilot with a narrow view keeps watch on several vehicles
    Pilot,
    /// A squad maps a town, finds a landing zone and secures its exits
    Squad,
}

#[derive(Debug, clap::Args)]
#[group(id = "games")]
pub struct Args {
    #[command(flatten)]
    hiding: hiding::Args,
    #[command(flatten)]
    scout: scout::Args,
    #[command(flatten)]
    pilot: pilot::Args,
    #[command(flatten)]
    squad: squad::Args,
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl Game {
    pub(super) fn of(saved: &State) -> Self {
        match saved {
            State::HideAndSeek(_) => Self::HideAndSeek,
            State::Scout(_) => Self::Scout,
            State::Pilot { .. } => Self::Pilot,
            State::Squad(_) => Self::Squad,
        }
    }

    /// Refuses any flag that only another game can use.
    pub fn check(self, args: &Args, set_up: &SetUpArgs) -> Result<()> {
        let given = [
            (Self::HideAndSeek, set_up.only_for_hiding().or(args.hiding.given())),
            (Self::Scout, args.scout.given()),
            (Self::Pilot, args.pilot.given()),
            (Self::Squad, args.squad.given()),
        ];
        for (game, flag) in given {
            if let Some(flag) = flag.filter(|_| game != self) {
                return Err(Failure::usage(format!("{flag} is only for --game {game}")));
            }
        }
        Ok(())
    }

    /// The built-in level that it is played on if none is named.
    pub fn usual_level(self) -> &'static str {
        match self {
            Self::HideAndSeek | Self::Squad => "town",
            Self::Scout => "asteroid",
            Self::Pilot => "valley",
        }
    }

    pub(super) fn play(self, args: &Args, stage: Stage) -> Result<()> {
        match self {
            Self::HideAndSeek => hiding::play(&args.hiding, stage),
            Self::Scout => scout::play(&args.scout, stage),
            Self::Pilot => pilot::play(&args.pilot, stage),
            Self::Squad => squad::play(&args.squad, stage),
        }
    }
}
