//! The `zaroff` command, as a library so that other packages can ship it too.
//!
//! The command line is promised, and this library is not: it serves zaroff's own packages.

mod axes;
mod baking;
mod body_args;
mod commands;
mod context;
mod failure;
mod flags;
mod level_args;
mod output;
mod picture;
mod places;
mod questions;
mod scenario_args;
mod scene_args;
mod text;
mod trace;
mod viewer;
mod walking;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::context::Context;
use crate::failure::{Failure, Result};
#[doc(hidden)]
pub use crate::viewer::page as viewer_page;

/// Honest senses for game characters: sight, cover, fog of war and paths on any triangle level.
#[derive(Debug, Parser)]
#[command(name = "zaroff", version, after_help = AFTER_HELP)]
struct CommandLine {
    #[command(subcommand)]
    command: commands::Command,

    /// Print JSON Lines: one object for each question, in the input's order
    #[arg(long, global = true, help_heading = "General")]
    json: bool,

    /// Threads to use, which never changes the output [default: all]
    #[arg(long, global = true, value_name = "N", help_heading = "General")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

const AFTER_HELP: &str = "\
Places are X,Y,Z in the level file's own units and axes. Sizes are metres, angles degrees and times
seconds. The exit status is 0 for an answer, 1 for unusable input and 2 for a wrong command line.";

/// Runs a command line, whose first word is the program's name, and returns the exit status.
#[doc(hidden)]
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    match parse_and_run(words) {
        Ok(()) => 0,
        Err(failure) => failure.report(),
    }
}

fn parse_and_run(words: impl IntoIterator<Item = OsString>) -> Result<()> {
    let matches = CommandLine::command().try_get_matches_from(flags::attach_negative_values(words));
    let matches = matches.map_err(Failure::Usage)?;
    let line = CommandLine::from_arg_matches(&matches).map_err(Failure::Usage)?;
    let destinations = output::check_destinations(&matches)?;
    let context = Context::new(line.json, line.threads.map(usize::from))?;
    line.command.run(&context.with_files_to_write(destinations))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn no_two_flags_clash() {
        super::CommandLine::command().debug_assert();
    }
}
