//! The games that there are, and the flags of each.

use super::setup::{SetUpArgs, USUAL_LEVEL};
use super::{Stage, hiding, pilot, scout, squad};
use crate::{Failure, Result};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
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

impl Game {
    /// Refuses any flag that only another game can use.
    pub fn check(self, args: &Args, set_up: &SetUpArgs) -> Result<()> {
        let given = [
            (Self::HideAndSeek, "hide-and-seek", set_up.only_for_hiding().or(args.hiding.given())),
            (Self::Scout, "scout", args.scout.given()),
            (Self::Pilot, "pilot", args.pilot.given()),
            (Self::Squad, "squad", args.squad.given()),
        ];
        for (game, name, flag) in given {
            if let Some(flag) = flag.filter(|_| game != self) {
                return Err(Failure::usage(format!("{flag} is only for --game {name}")));
            }
        }
        Ok(())
    }

    /// The built-in level that it is played on if none is named.
    pub fn usual_level(self) -> &'static str {
        match self {
            Self::HideAndSeek => USUAL_LEVEL,
            Self::Scout => "asteroid",
            Self::Pilot => "valley",
            Self::Squad => "town",
        }
    }

    pub fn play(self, args: &Args, stage: Stage) -> Result<()> {
        match self {
            Self::HideAndSeek => hiding::play(&args.hiding, stage),
            Self::Scout => scout::play(&args.scout, stage),
            Self::Pilot => pilot::play(&args.pilot, stage),
            Self::Squad => squad::play(&args.squad, stage),
        }
    }
}
