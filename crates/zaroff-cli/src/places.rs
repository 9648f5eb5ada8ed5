//! Places in flags and tables: the level's own coordinates, or latitude, longitude and height.

use std::path::Path;
use std::str::FromStr;

use zaroff::{Level, Table};

use crate::{Context, flags};

/// A flag's value: `X,Y,Z`, or `geo:LAT,LON,HEIGHT` with the height in metres above the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Local([f64; 3]),
    Geographic([f64; 3]),
}

impl Place {
    /// The place in the level's own coordinates.
    pub fn on(self, level: &Level) -> zaroff::Result<[f64; 3]> {
        match self {
            Self::Local(xyz) => Ok(xyz),
            Self::Geographic(numbers) => level.place_at(numbers),
        }
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':') {
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("geo") => flags::triple(rest)
                .map(Self::Geographic)
                .map_err(|_| "it must be geo:LAT,LON,HEIGHT, such as geo:46.55,7.98,1.7".into()),
            _ => flags::triple(text).map(Self::Local),
        }
    }
}

const LOCAL: [&str; 3] = ["x", "y", "z"];
const GEOGRAPHIC: [&str; 3] = ["lat", "lon", "height"];

/// Reads a table with a place for each of the `prefixes`, such as `from_` or none, and these
/// `other` columns.
pub fn read_table(
    path: &Path,
    prefixes: &[&str],
    other: &[&str],
    context: &Context,
) -> zaroff::Result<Table> {
    let with_each = |names| prefixes.iter().flat_map(move |prefix| prefixed(prefix, names));
    let names: Vec<String> = with_each(LOCAL).chain(with_each(GEOGRAPHIC)).collect();
    let names = names.iter().map(String::as_str).chain(other.iter().copied());
    let table = Table::read(path, &names.collect::<Vec<_>>())?;
    for warning in table.warnings() {
        context.warn(format_args!("{}: {warning}", path.display()));
    }
    Ok(table)
}

/// Each row's place, from `x,y,z` after the prefix or, without those, from `lat,lon,height`.
pub fn in_table(table: &Table, prefix: &str, level: &Level) -> zaroff::Result<Vec<[f64; 3]>> {
    let (local, geographic) = (prefixed(prefix, LOCAL), prefixed(prefix, GEOGRAPHIC));
    let numbers = |names: &[String; 3]| table.numbers(names.each_ref().map(String::as_str));
    if table.has(&local[0]) || !geographic[..2].iter().any(|name| table.has(name)) {
        return numbers(&local);
    }
    let on_level = |(row, numbers)| {
        Place::Geographic(numbers).on(level).map_err(|error| table.blame(row, error))
    };
    numbers(&geographic)?.into_iter().enumerate().map(on_level).collect()
}

fn prefixed(prefix: &str, names: [&str; 3]) -> [String; 3] {
    names.map(|name| format!("{prefix}{name}"))
}
