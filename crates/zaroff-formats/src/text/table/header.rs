//! Finding the separator, and the row that names the columns.

use csv::{ReaderBuilder, StringRecord};

use crate::text::number::plain;

/// Rows of titles and export details that may stand above the header.
const MOST_ROWS_ABOVE: usize = 200;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// Other ways to end a column's name.
const SPELLINGS: [(&str, &str); 4] =
    [("latitude", "lat"), ("longitude", "lon"), ("long", "lon"), ("lng", "lon")];
/// Units that a label may state, since they need no conversion.
const OWN_UNITS: [&str; 15] = [
    "", "m", "metre", "metres", "meter", "meters", "s", "sec", "second", "seconds", "deg",
    "degree", "degrees", "unit", "units",
];

/// A row, with the line on which it starts.
pub(super) struct Row {
    pub line: u64,
    pub cells: StringRecord,
    /// A quote opens in it and runs to the end of the file.
    pub is_unclosed: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        // The reader leaves the quotes on a cell that follows a space.
        let cell = self.cells.get(column).unwrap_or_default().trim();
        cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
    }

    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        let cells = (0..self.cells.len()).map(|column| (column, self.cell(column)));
        cells.filter(|(_, cell)| !cell.is_empty())
    }
}

pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true);
    let mut records = reader.from_reader(text.as_bytes()).into_records();
    std::iter::from_fn(move || {
        // Rows of any length, from text in memory, cannot fail to be read.
        let cells = records.next()?.ok()?;
        let start = cells.position()?;
        let end = records.reader().position().byte() as usize;
        let raw = &text.as_bytes()[start.byte() as usize..end];
        let line = start.line() + raw.iter().take_while(|&&byte| byte == b'\n').count() as u64;
        let is_unclosed = end == text.len()
            && cells.iter().any(|cell| cell.trim_end().contains('\n'))
            && raw.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        Some(Row { line, cells, is_unclosed })
    })
}

/// The separator and the earliest row that together give the most of the `known` names.
pub(super) fn find(text: &str, known: &[&str]) -> Option<(u8, Row)> {
    let first_line = text.lines().next()?.trim_matches('"').to_ascii_lowercase();
    let stated = first_line.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let known: Vec<String> = known.iter().map(|name| key(name)).collect();
    let mut best = (0, None);
    for separator in stated.filter(u8::is_ascii).into_iter().chain(SEPARATORS) {
        for row in rows(text, separator).take(MOST_ROWS_ABOVE) {
            let labels: Vec<String> = row.filled().map(|(_, cell)| key(cell)).collect();
            let matches = known.iter().filter(|name| labels.contains(name)).count();
            if matches > best.0 {
                best = (matches, Some((separator, row)));
            }
        }
    }
    best.1
}

/// A warning for each `known` name that is missing, while an unknown label is one slip from it.
pub(super) fn near_misses(header: &Row, known: &[&str]) -> Vec<String> {
    /// Shorter names are one slip from too many other words.
    const SHORTEST: usize = 4;
    let keys: Vec<String> = known.iter().map(|name| key(name)).collect();
    let labels: Vec<_> = header.filled().map(|(_, label)| (key(label), label)).collect();
    let warning = |(name, wanted): (&&str, &String)| {
        if wanted.len() < SHORTEST || labels.iter().any(|(key, _)| key == wanted) {
            return None;
        }
        let is_near = |key: &String| {
            key.len().abs_diff(wanted.len()) <= 1 && strsim::osa_distance(key, wanted) == 1
        };
        let (_, label) = labels.iter().find(|(key, _)| is_near(key) && !keys.contains(key))?;
        Some(format!("the column {label:?} is skipped; did you mean `{name}`?"))
    };
    known.iter().zip(&keys).filter_map(warning).collect()
}

/// What is left of a label without its case, punctuation and unit: `From X (m)` gives `fromx`.
pub(super) fn key(label: &str) -> String {
    let key = letters(label.chars().map(plain).take_while(|c| !"([".contains(*c)));
    let shortened = |(long, short)| Some(format!("{}{short}", key.strip_suffix(long)?));
    SPELLINGS.into_iter().find_map(shortened).unwrap_or(key)
}

/// The unit in a label's brackets.
pub(super) fn unit(label: &str) -> String {
    letters(label.chars().map(plain).skip_while(|c| !"([".contains(*c)))
}

pub(super) fn is_own_unit(unit: &str) -> bool {
    OWN_UNITS.contains(&letters(unit.chars()).as_str())
}

fn letters(text: impl Iterator<Item = char>) -> String {
    text.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
