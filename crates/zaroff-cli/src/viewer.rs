//! The viewer's page, and the flags that record a game for it.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use zaroff::{Error, ErrorKind, Level, Recorder, ReplayOptions, Scene};

use crate::output::{Destination, write_file};
use crate::text::printable;
use crate::{Context, Result};

/// The build leaves one of these two empty.
const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/viewer.html"));
const WHY_MISSING: &str = include_str!(concat!(env!("OUT_DIR"), "/viewer-missing.txt"));

/// The page with no recording in it: the one built in, or the file that `ZAROFF_VIEWER` names.
pub fn page() -> zaroff::Result<Cow<'static, str>> {
    if let Some(path) = std::env::var_os("ZAROFF_VIEWER").filter(|path| !path.is_empty()) {
        let unreadable = |error: io::Error| {
            Error::from(error).in_file(&path).with_remedy("mend or unset ZAROFF_VIEWER")
        };
        return Ok(std::fs::read_to_string(&path).map_err(unreadable)?.into());
    }
    if PAGE.is_empty() {
        let message = format!("this zaroff was built without its viewer, since {WHY_MISSING}");
        return Err(Error::new(ErrorKind::Unsupported, message).with_remedy(
            "with npm and Node.js (20.19, or 22.12 or later) at hand and ZAROFF_SKIP_VIEWER unset, \
             run `cargo clean -p zaroff-cli` (with --release for a release build) and build again",
        ));
    }
    Ok(PAGE.into())
}

/// What a page calls a level. It leaves out the folder, since pages are passed on.
pub fn title(level: &Path) -> String {
    let name = level.file_name().unwrap_or_default().to_string_lossy();
    match name.strip_prefix("builtin:").map(|rest| rest.split_once(':').ok_or(rest)) {
        Some(Ok((kind, seed))) => format!("The {kind} of seed {seed}"),
        Some(Err(kind)) => format!("The {kind}"),
        None => name.into_owned(),
    }
}

#[derive(Debug, clap::Args)]
pub struct HtmlArgs {
    /// Write a page that replays the game in a browser, offline
    #[arg(long, value_name = "FILE.html")]
    html: Option<Destination>,
}

impl HtmlArgs {
    pub fn is_wanted(&self) -> bool {
        self.html.is_some()
    }

    /// A recorder, if a page is wanted.
    pub fn start(
        &self,
        level: &Level,
        scene: &Scene,
        options: ReplayOptions,
    ) -> Result<Option<Recorder>> {
        if !self.is_wanted() {
            return Ok(None);
        }
        // Nobody should sit through a game only to hear that it cannot be written.
        page()?;
        Ok(Some(Recorder::new(level, scene, &options)?))
    }

    /// Writes the page. A person at a terminal is told how to watch the game.
    pub fn finish(&self, recorder: Option<Recorder>, context: &Context) -> Result<()> {
        let hint = match self.html.as_ref().zip(recorder) {
            Some((path, recorder)) => {
                write_file(path, zaroff::replay_page(&page()?, &recorder.to_bytes())?.as_bytes())?;
                format!("To watch this game, open {} in a browser.", path.display())
            }
            None => "To watch this game, run it again with `--html game.html` and open that in a \
                     browser. To join in, use `zaroff play`."
                .into(),
        };
        if !context.is_json() && io::stdout().is_terminal() {
            writeln!(io::stdout(), "\n{}", printable(&hint))?;
        }
        Ok(())
    }
}
