//! CSV as spreadsheets save it.

mod header;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use csv::StringRecord;
use zaroff_core::{Error, Result};

use self::header::Row;
use super::number::{self, Mark, Reading};
use super::{decode, read_text};
use crate::malformed;

const MAX_BYTES: u64 = 1 << 30;

/// The columns of a CSV file that a caller knows by name.
#[derive(Clone, Debug)]
pub struct Table {
    file: PathBuf,
    header_line: u64,
    labels: Vec<String>,
    columns: Vec<Column>,
    lines: Vec<u64>,
    /// What settles a number such as `1,234`, if anything does.
    mark: Option<Mark>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug)]
struct Column {
    name: String,
    position: usize,
    cells: StringRecord,
}

impl Table {
    /// Keeps those of the `known` columns that the file has.
    pub fn read(path: &Path, known: &[&str]) -> Result<Self> {
        Self::from_text(path, &read_text(path, MAX_BYTES)?, known)
    }

    /// The same for a file in memory, which errors call `name`.
    pub fn parse(name: &Path, bytes: &[u8], known: &[&str]) -> Result<Self> {
        Self::from_text(name, &decode(bytes).map_err(|error| error.in_file(name))?, known)
    }

    fn from_text(file: &Path, text: &str, known: &[&str]) -> Result<Self> {
        let Some((separator, header)) = header::find(text, known) else {
            let fault = if text.trim().is_empty() { "is empty" } else { "has no header row" };
            let remedy = format!("start it with a row of column names from {}", known.join(","));
            return Err(malformed(fault).with_remedy(remedy).in_file(file));
        };
        let mut table = Self {
            file: file.to_owned(),
            header_line: header.line,
            labels: header.filled().map(|(_, label)| label.to_owned()).collect(),
            columns: columns(&header, known).map_err(|e| e.in_file(file).at_line(header.line))?,
            lines: Vec::new(),
            mark: None,
            warnings: header::near_misses(&header, known),
        };
        for row in header::rows(text, separator).filter(|row| row.line > header.line) {
            if !table.is_decoration(&row, &header) {
                table.push(&row, &header).map_err(|e| e.in_file(file).at_line(row.line))?;
            }
        }
        table.mark = table.decimal_mark(separator);
        Ok(table)
    }

    /// Blank rows, comments, a repeated header, a row of units under it, and totals.
    fn is_decoration(&self, row: &Row, header: &Row) -> bool {
        let Some((_, first)) = row.filled().next() else { return true };
        let is_comment = first.starts_with("# ")
            || (first.starts_with(['#', '`']) && row.cells.len() < header.cells.len().min(2));
        let is_unit = |column: &Column| {
            let cell = row.cell(column.position);
            !cell.is_empty() && header::is_own_unit(cell)
        };
        let is_total = ["total", "totals", "grand total"]
            .iter()
            .any(|word| first.trim_end_matches(':').eq_ignore_ascii_case(word));
        is_comment
            || is_total
            || row.cells == header.cells
            || (row.line == header.line + 1 && self.columns.iter().all(is_unit))
    }

    fn push(&mut self, row: &Row, header: &Row) -> Result<()> {
        if row.is_unclosed {
            return Err(malformed("a quote opens here and never closes")
                .with_remedy("close it, or remove it"));
        }
        let width = header.cells.len();
        if row.filled().any(|(column, _)| column >= width) {
            let message = format!("{} cells are under a header of {width}", row.cells.len());
            return Err(malformed(message).with_remedy(
                "write decimals with a point, and put quotes around a cell that holds the separator",
            ));
        }
        self.lines.push(row.line);
        for column in &mut self.columns {
            column.cells.push_field(row.cell(column.position));
        }
        Ok(())
    }

    /// The mark that the table's unambiguous numbers agree on. Without any, the one that goes with
    /// the separator, unless that would turn `1.234` into thousands.
    fn decimal_mark(&self, separator: u8) -> Option<Mark> {
        let (mut points, mut commas, mut holds_point, mut holds_comma) = Default::default();
        for cell in self.columns.iter().flat_map(|column| &column.cells) {
            match number::read(cell) {
                Reading::Marked(_, Mark::Point) => points = true,
                Reading::Marked(_, Mark::Comma) => commas = true,
                Reading::Ambiguous { point, comma } if point.abs() < comma.abs() => {
                    holds_point = true;
                }
                Reading::Ambiguous { .. } => holds_comma = true,
                Reading::Plain(_) | Reading::NotANumber => {}
            }
        }
        match (points, commas, separator, holds_point, holds_comma) {
            (true, false, ..) | (false, false, b',', _, false) => Some(Mark::Point),
            (false, true, ..) | (false, false, b';', false, _) => Some(Mark::Comma),
            _ => None,
        }
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn row_count(&self) -> usize {
        self.lines.len()
    }

    pub fn has(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name == name)
    }

    /// The line on which a row, counted from 0, starts.
    pub fn line(&self, row: usize) -> Option<u64> {
        self.lines.get(row).copied()
    }

    /// Makes `error` name this file and a row's line.
    pub fn blame(&self, row: usize, error: Error) -> Error {
        error.in_file(&self.file).at_line(self.line(row).unwrap_or(self.header_line))
    }

    pub fn texts(&self, name: &str) -> Result<impl Iterator<Item = &str> + use<'_>> {
        Ok(self.column(name, &[name])?.cells.iter())
    }

    /// Each row's numbers in these columns.
    pub fn numbers<const N: usize>(&self, names: [&str; N]) -> Result<Vec<[f64; N]>> {
        let columns = self.all_of(&names)?;
        (0..self.row_count()).map(|row| self.numbers_in(row, &columns)).collect()
    }

    /// The same, with `None` where the table has none of the columns or a row leaves them all empty.
    pub fn optional_numbers<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<Vec<Option<[f64; N]>>> {
        let any = names.iter().any(|name| self.has(name));
        let columns = if any { self.all_of(&names)? } else { Vec::new() };
        let numbers = |row: usize| {
            let is_filled = columns.iter().any(|column| !column.cells[row].is_empty());
            is_filled.then(|| self.numbers_in(row, &columns)).transpose()
        };
        (0..self.row_count()).map(numbers).collect()
    }

    fn all_of(&self, names: &[&str]) -> Result<Vec<&Column>> {
        names.iter().map(|name| self.column(name, names)).collect()
    }

    fn column(&self, name: &str, needed: &[&str]) -> Result<&Column> {
        self.columns.iter().find(|column| column.name == name).ok_or_else(|| {
            let labels = shortened(&self.labels.join(","), 200);
            malformed(format!("the header {labels:?} has no column {name}"))
                .with_remedy(format!("the table needs {}", needed.join(",")))
                .in_file(&self.file)
                .at_line(self.header_line)
        })
    }

    fn numbers_in<const N: usize>(&self, row: usize, columns: &[&Column]) -> Result<[f64; N]> {
        let mut numbers = [0.0; N];
        for (number, column) in numbers.iter_mut().zip(columns) {
            *number = self.number(column, row).map_err(|error| self.blame(row, error))?;
        }
        Ok(numbers)
    }

    fn number(&self, column: &Column, row: usize) -> Result<f64> {
        let (name, cell) = (&column.name, &column.cells[row]);
        match (number::read(cell), self.mark) {
            (Reading::Plain(value) | Reading::Marked(value, _), _)
            | (Reading::Ambiguous { point: value, .. }, Some(Mark::Point))
            | (Reading::Ambiguous { comma: value, .. }, Some(Mark::Comma)) => Ok(value),
            (Reading::Ambiguous { point, comma }, None) => {
                Err(malformed(format!("{name} is {cell:?}, which may mean {point} or {comma}"))
                    .with_remedy("drop the thousands separator, or add a zero after the decimals"))
            }
            _ if cell.is_empty() => Err(malformed(format!("{name} is empty"))
                .with_remedy("fill in a number, or delete the row")),
            _ => Err(malformed(format!("{name} is {:?}, not a number", shortened(cell, 40)))
                .with_remedy("write a finite number without a unit, such as -12.5")),
        }
    }
}

fn columns(header: &Row, known: &[&str]) -> Result<Vec<Column>> {
    let mut columns = Vec::new();
    for &name in known {
        let key = header::key(name);
        let mut matches = header.filled().filter(|(_, label)| header::key(label) == key);
        let Some((position, label)) = matches.next() else { continue };
        if matches.next().is_some() {
            return Err(malformed(format!("two columns are named {name}"))
                .with_remedy("rename or delete one"));
        }
        if !header::is_own_unit(&header::unit(label)) {
            return Err(malformed(format!("the column {label:?} states a unit")).with_remedy(
                "give places in the level's units and times in seconds, and drop the brackets",
            ));
        }
        columns.push(Column { name: name.to_owned(), position, cells: StringRecord::new() });
    }
    Ok(columns)
}

fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
