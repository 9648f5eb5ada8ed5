//! One key of a scenario, set from outside its file.

use zaroff_core::{Error, ErrorKind, Result};
use zaroff_formats::text::parse_toml;

use super::ScenarioFile;
use super::reader::Reader;
use super::text::quoted;
use crate::checks::invalid;

const LONGEST: usize = 1 << 16;
/// Keys whose values need no quotes, and those whose values need no brackets.
const WORDS: &[&str] =
    &["level", "up", "winding", "materials", "terrain", "rules", "knows", "cover", "role", "name"];
const LISTS: &[&str] = &["home", "at", "facing", "pixel_size"];

impl ScenarioFile {
    /// Sets one key as if the file had it. A refused value changes nothing.
    ///
    /// `key` is a top-level key, `variables.NAME`, or `character.WHO.KEY`, where `WHO` is a listed
    /// character's name or its number from 1. `value` is as in the file, but text needs no quotes and
    /// a place no brackets. A path starts from the working folder.
    ///
    /// ```
    /// let mut file = zaroff::ScenarioFile::new("builtin:house");
    /// file.set("rules", "foot-race")?;
    /// file.set("variables.count_to", "5")?;
    /// # Ok::<(), zaroff::Error>(())
    /// ```
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut changed = self.clone();
        changed.apply(key.trim(), value.trim()).map_err(|error| blame(error, key))?;
        *self = changed;
        Ok(())
    }

    fn apply(&mut self, key: &str, value: &str) -> Result<()> {
        if key.len() + value.len() > LONGEST || [key, value].concat().contains(char::is_control) {
            return Err(invalid(format!("a setting must be one line of up to {LONGEST} bytes")));
        }
        let (table, rest) = key.split_once('.').unwrap_or((key, ""));
        let text = match (table.to_lowercase().as_str(), rest.rsplit_once('.')) {
            ("character", Some((who, key))) => return self.apply_to(who, &entry(key, value)),
            ("variables", None) if !rest.is_empty() => {
                format!("variables.{} = {value}", quoted(rest))
            }
            ("character" | "variables" | "version", _) => {
                return Err(invalid("it cannot be set as a whole")
                    .with_remedy("write `variables.NAME` or `character.WHO.KEY`"));
            }
            _ => entry(key, value),
        };
        let keys = parse_toml(&text).map_err(|error| match self.scenario.rules_in_force() {
            Ok(rules) if rules.has_variable(key) => {
                error.with_remedy(format!("write `variables.{key}`"))
            }
            _ => error,
        })?;
        Reader { text: &text, path: None }.apply(&keys, self)
    }

    fn apply_to(&mut self, who: &str, text: &str) -> Result<()> {
        let listed = &mut self.scenario.listed;
        let by_number = || who.parse::<usize>().ok()?.checked_sub(1);
        let index = listed.iter().position(|part| part.value.name.as_deref() == Some(who));
        let part = index.or_else(by_number).and_then(|index| listed.get_mut(index));
        let part = part.ok_or_else(|| {
            Error::new(ErrorKind::NotFound, format!("the scenario lists no character {who:?}"))
                .with_remedy("give a [[character]]'s name, or its number from 1")
        })?;
        part.value = Reader { text, path: None }.part(&parse_toml(text)?, part.value.clone())?;
        Ok(())
    }
}

/// A line of TOML.
fn entry(key: &str, value: &str) -> String {
    let plain = key.to_lowercase().replace('-', "_");
    let value = if WORDS.contains(&&*plain) && !value.starts_with(['"', '\'']) {
        quoted(value)
    } else if LISTS.contains(&&*plain) && value.contains(',') && !value.starts_with(['[', '{']) {
        format!("[{}]", value.trim_matches(['(', ')']))
    } else {
        value.to_owned()
    };
    format!("{} = {value}", quoted(key))
}

/// Names the key in place of a line, unless the fault is in a file that the value names.
fn blame(error: Error, key: &str) -> Error {
    if error.file().is_some() {
        return error;
    }
    let key: String = key.chars().take(80).collect();
    let named = Error::new(error.kind(), format!("setting `{key}`: {}", error.message()));
    error.remedy().into_iter().fold(named, Error::with_remedy)
}
