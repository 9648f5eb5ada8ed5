//! The `version` key of a TOML file.

use serde::Deserialize;
use toml::Spanned;
use zaroff_core::{Error, ErrorKind, Result};

use super::parse_toml;

#[derive(Deserialize)]
struct Versioned {
    #[serde(alias = "Version", alias = "VERSION")]
    version: Option<Spanned<u32>>,
}

/// Call it first, so that a newer file is refused for its version and not for a new key. `name` is
/// what the error calls the file. One that gives no version is of the first.
pub fn check_version(text: &str, name: &str, newest: u32) -> Result<()> {
    let version = parse_toml::<Versioned>(text)?.version;
    let Some(version) = version.filter(|it| !(1..=newest).contains(it.get_ref())) else {
        return Ok(());
    };
    let number = *version.get_ref();
    let message =
        format!("the {name} is of format version {number}, and this zaroff reads version {newest}");
    let remedy = if number == 0 { "write version = 1" } else { "use a newer zaroff" };
    let line = 1 + text.bytes().take(version.span().start).filter(|&byte| byte == b'\n').count();
    Err(Error::new(ErrorKind::Unsupported, message).with_remedy(remedy).at_line(line as u64))
}
