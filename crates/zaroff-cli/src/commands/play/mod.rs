//! `zaroff play`: a game in the browser, with a person in any role.

mod gate;
mod hiding;
mod host;
mod messages;
mod probe;
mod scouting;
mod server;
mod table;
mod watch;

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::run::setup::SetUpArgs;
use super::run::{games, scout};
use crate::output::{Destination, write_file};
use crate::{Context, Failure, Result, viewer};
use host::Host;
use server::Server;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "LEVEL may also be a FILE.replay that a host program recorded, which is then shown."
)]
pub struct Args {
    #[command(flatten)]
    set_up: SetUpArgs,
    /// What is played [default: hide-and-seek, or the game of --resume]
    #[arg(long, value_enum, ignore_case = true)]
    game: Option<Game>,
    /// Print the page's address, but open no browser
    #[arg(long)]
    no_open: bool,
    /// The port to serve on, for this machine only [default: any that is free]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1024..))]
    port: Option<u16>,
    /// Write a FILE.replay as a page, instead of serving it
    #[arg(long, value_name = "FILE.html")]
    html: Option<Destination>,
    #[command(flatten)]
    scout: scout::Args,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Game {
    /// Seekers and hiders, by the traditional rules or any others
    HideAndSeek,
    /// Two teams of crowds scout under fog of war
    Scout,
}

impl From<Game> for games::Game {
    fn from(game: Game) -> Self {
        match game {
            Game::HideAndSeek => Self::HideAndSeek,
            Game::Scout => Self::Scout,
        }
    }
}

impl Args {
    /// The game that the flags or the save name. Any flag that only the other can use is refused.
    fn game(&self) -> Result<Game> {
        let game = match self.set_up.choose(self.game.map(Into::into))?.game {
            games::Game::HideAndSeek => Game::HideAndSeek,
            games::Game::Scout => Game::Scout,
            other => {
                return Err(Failure::usage(format!(
                    "the save is of --game {other}, which can only be watched; use `zaroff run --html`"
                )));
            }
        };
        if let Some(what) = self.set_up.only_for_hiding().filter(|_| game == Game::Scout) {
            return Err(Failure::usage(format!("{what} is only for --game hide-and-seek")));
        }
        // The probe can use --surface in either game.
        if self.scout.given() == Some("--scouts") && game != Game::Scout {
            return Err(Failure::usage("--scouts is only for --game scout"));
        }
        Ok(game)
    }
}

#[derive(Serialize)]
struct Serving<'a> {
    address: &'a str,
}

impl fmt::Display for Serving<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The game is at {}\nPress Ctrl-C to stop.", self.address)
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let is_replay =
        |path: &&Path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case("replay"));
    let (game, page) = (args.game()?, viewer::page()?);
    match (args.set_up.level().filter(is_replay), &args.html) {
        (Some(replay), Some(html)) => write_file(html, page_of(replay, &page)?.as_bytes()),
        (Some(replay), None) => {
            // The page needs nothing more from its server.
            serve(page_of(replay, &page)?, &args, context)?.players.iter().for_each(drop);
            Ok(())
        }
        (None, Some(_)) => Err(Failure::usage(
            "--html here is for a FILE.replay; to record a game, use `zaroff run --html`",
        )),
        (None, None) => {
            let host = Host::new(game, &args, context)?;
            host.run(&serve(page.into(), &args, context)?)
        }
    }
}

fn page_of(replay: &Path, page: &str) -> zaroff::Result<String> {
    let bytes = std::fs::read(replay).map_err(zaroff::Error::from);
    bytes.and_then(|bytes| zaroff::replay_page(page, &bytes)).map_err(|error| error.in_file(replay))
}

fn serve(page: String, args: &Args, context: &Context) -> Result<Server> {
    let server = Server::start(args.port.unwrap_or(0), page)?;
    context.print(&Serving { address: &server.address })?;
    if !args.no_open
        && let Err(cause) = open::that_detached(&server.address)
    {
        context
            .warn(format_args!("no browser could be opened ({cause}); open the address yourself"));
    }
    Ok(server)
}
