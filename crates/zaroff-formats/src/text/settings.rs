//! TOML as people type it.

use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;
use zaroff_core::{Error, ErrorKind, Result};

use super::read_text;

const MAX_BYTES: u64 = 16 << 20;
/// Each mended slip costs one more reading of the text, and this bounds the bytes read in all.
const MENDING_BUDGET: usize = 32 << 20;

/// The text of a file, for [`parse_toml`].
pub fn read_settings(path: &Path) -> Result<String> {
    read_text(path, MAX_BYTES)
}

/// Keys, enum values and booleans may be in any letter case. Give `T` and its parts
/// `#[serde(deny_unknown_fields)]`, so that an unknown key is an error that suggests the right one.
pub fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut text = text.to_owned();
    let mut spent = 0;
    loop {
        let error = match toml::from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        spent += text.len();
        match mend(&text, &error) {
            Some((span, right)) if spent < MENDING_BUDGET => text.replace_range(span, &right),
            _ => return Err(explain(&text, &error)),
        }
    }
}

/// A remedy for a name that is none of the `choices`: the nearest, or else the list.
pub fn did_you_mean<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    let name: String = folded(name).chars().take(100).collect();
    let distances = choices.iter().map(|c| (strsim::osa_distance(&name, &folded(c)), *c));
    match distances.min() {
        Some((distance, nearest)) if distance <= nearest.len().div_ceil(3) => {
            format!("did you mean `{nearest}`?")
        }
        Some(_) => format!("use one of `{}`", choices.join("`, `")),
        None => "remove it".to_owned(),
    }
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// A key or value that serde did not know, and those that it does.
struct Unknown<'a> {
    what: &'static str,
    name: &'a str,
    choices: Vec<&'a str>,
}

impl<'a> Unknown<'a> {
    fn of(error: &'a toml::de::Error) -> Option<Self> {
        let after = |start, what| Some((what, error.message().strip_prefix(start)?));
        let (what, rest) =
            after("unknown field `", "key").or_else(|| after("unknown variant `", "value"))?;
        let (name, choices) = rest.rsplit_once("`, expected ").or_else(|| rest.split_once('`'))?;
        Some(Self { what, name, choices: choices.split('`').skip(1).step_by(2).collect() })
    }
}

/// The replacement for a slip that can mean only one thing.
fn mend(text: &str, error: &toml::de::Error) -> Option<(Range<usize>, String)> {
    let span = error.span()?;
    let typed = text.get(span.clone())?;
    let right = if let Some(Unknown { name, choices, .. }) = Unknown::of(error) {
        let choice = choices.into_iter().find(|choice| folded(choice) == folded(name))?;
        (typed.trim_matches(['"', '\'']) == name).then(|| typed.replace(name, choice))?
    } else if ["true", "false"].iter().any(|word| typed.eq_ignore_ascii_case(word)) {
        typed.to_lowercase()
    } else {
        return mend_pasted_space(text, span.start);
    };
    (right != typed).then_some((span, right))
}

/// A no-break space outside quotes, as text pasted from a web page has. Two plain ones take as many
/// bytes, so that spans still hold in the text as it was typed.
fn mend_pasted_space(text: &str, at: usize) -> Option<(Range<usize>, String)> {
    let line = line_around(text, at);
    let unquoted = text[line.clone()].split(['"', '\'']).next()?;
    let range = line.start..line.start + unquoted.len();
    unquoted.contains('\u{a0}').then(|| (range, unquoted.replace('\u{a0}', "  ")))
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    before.rfind('\n').map_or(0, |end| end + 1)
        ..before.len() + after.find('\n').unwrap_or(after.len())
}

fn explain(text: &str, error: &toml::de::Error) -> Error {
    // A fault of the whole document, such as a missing key, has an empty span at its start.
    let line = error.span().filter(|span| span.end > 0).map(|span| line_around(text, span.start));
    let source = line.clone().map_or("", |line| text[line].trim());
    let cause = error.message().replace("missing field", "missing key");
    let (message, remedy) = if let Some(Unknown { what, name, choices }) = Unknown::of(error) {
        (format!("unknown {what} `{name}`"), did_you_mean(name, choices))
    } else if cause.contains("recurs") {
        ("arrays or tables are nested too deeply".to_owned(), "flatten them".to_owned())
    } else if source.is_empty() {
        (cause.clone(), remedy(&cause, source).to_owned())
    } else {
        let start: String = source.chars().take(80).collect();
        (format!("{cause}, in `{start}`"), remedy(&cause, source).to_owned())
    };
    let error = Error::new(ErrorKind::Malformed, message).with_remedy(remedy);
    match line {
        Some(line) => error.at_line(1 + text[..line.start].matches('\n').count() as u64),
        None => error,
    }
}

fn remedy(cause: &str, line: &str) -> &'static str {
    let has_decimal_comma = !line.contains('[')
        && line.as_bytes().windows(3).any(|w| matches!(w, [b'0'..=b'9', b',', b'0'..=b'9']));
    if cause.starts_with("missing key") {
        "add it"
    } else if line.trim_start().starts_with('[') && cause.contains("expected a sequence") {
        "put the heading in double brackets"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes"
    } else if line.contains('\\') {
        "write a path with forward slashes, or in single quotes"
    } else if has_decimal_comma {
        "write decimals with a point"
    } else {
        "write key = value, with text in quotes, numbers bare and lists in [brackets]"
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct Game {
        tick_length: f64,
        #[serde(default)]
        character: Vec<Character>,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct Character {
        name: String,
        role: Role,
        stay: bool,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(rename_all = "lowercase")]
    enum Role {
        Seeker,
        Hider,
    }

    #[test]
    fn letter_case_matters_only_in_free_text() {
        let character = "[[Character]]\nNAME\u{a0}= 'Ann'\nrole = \"Hider\"\nstay = True\n";
        let game: Game = parse_toml(&format!("Tick-Length = 2\n{character}{character}")).unwrap();
        let ann = || Character { name: "Ann".into(), role: Role::Hider, stay: true };
        assert_eq!(game, Game { tick_length: 2.0, character: vec![ann(), ann()] });
    }

    #[test]
    fn an_error_gives_the_line_the_cause_and_the_remedy() {
        let deep = |open: &str, close: &str| {
            format!("a = {}1{}", open.repeat(200_000), close.repeat(200_000))
        };
        for (text, line, cause, remedy) in [
            ("\ntick_lenght = 1", Some(2), "key `tick_lenght`", "mean `tick_length`?"),
            ("colour = 1", Some(1), "key `colour`", "one of `tick_length`, `character`"),
            ("[[character]]\nstya = true", Some(2), "key `stya`", "mean `stay`?"),
            ("[[character]]\nrole = 'seaker'", Some(2), "value `seaker`", "mean `seeker`?"),
            ("tick_length = 0,5", Some(1), "tick_length", "with a point"),
            ("tick_length = 'x'", Some(1), "tick_length", "numbers bare"),
            ("tick_length = 1\nTICK_LENGTH = 2", Some(2), "duplicate", ""),
            ("a = \"C:\\levels\"", Some(1), "levels", "forward slashes"),
            ("", None, "missing key `tick_length`", "add it"),
            (&deep("[", "]"), Some(1), "nested too deeply", "flatten"),
            (&deep("{a=", "}"), Some(1), "nested too deeply", "flatten"),
        ] {
            let error = parse_toml::<Game>(text).unwrap_err();
            assert_eq!(error.line(), line, "{error}");
            assert!(error.message().contains(cause), "{error}");
            assert!(error.remedy().unwrap().contains(remedy), "{error}");
        }
    }
}
