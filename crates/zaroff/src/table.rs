//! CSV files, in and out.

use std::path::Path;

use zaroff_core::{Error, Result};

/// Named columns of a CSV file, read as spreadsheets save it.
///
/// The encoding, separator and decimal mark are found from the file. Columns may come in any order
/// and letter case, and titles, blank rows and other columns are ignored. A number that could mean
/// two things is an error. Errors name the file, the line and the column.
///
/// ```
/// let csv = "Guard posts;;\r\nZ;X;Name\r\n2,5;-1;gate\r\n";
/// let table = zaroff::Table::parse("posts.csv", csv.as_bytes(), &["x", "z", "time"])?;
/// assert_eq!(table.numbers(["x", "z"])?, [[-1.0, 2.5]]);
/// assert_eq!(table.optional_numbers(["time"])?, [None]);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table(zaroff_formats::text::Table);

impl Table {
    /// Reads a file of up to 1 GiB. `columns` lists every name that may be asked for later, needed
    /// or optional; the header is the row that holds the most of them.
    pub fn read(path: impl AsRef<Path>, columns: &[&str]) -> Result<Self> {
        zaroff_formats::text::Table::read(path.as_ref(), columns).map(Self)
    }

    /// Reads a file that is already in memory, which errors call `name`.
    pub fn parse(name: impl AsRef<Path>, bytes: &[u8], columns: &[&str]) -> Result<Self> {
        zaroff_formats::text::Table::parse(name.as_ref(), bytes, columns).map(Self)
    }

    /// Columns that were skipped, though their names are one slip from one that is missing.
    pub fn warnings(&self) -> &[String] {
        self.0.warnings()
    }

    /// How many rows hold data.
    pub fn row_count(&self) -> usize {
        self.0.row_count()
    }

    /// Whether the file has this column.
    pub fn has(&self, column: &str) -> bool {
        self.0.has(column)
    }

    /// Each row's finite numbers in these columns.
    pub fn numbers<const N: usize>(&self, columns: [&str; N]) -> Result<Vec<[f64; N]>> {
        self.0.numbers(columns)
    }

    /// As [`Self::numbers`], with `None` where the file has none of the columns or a row leaves
    /// them all empty. Having only some of them is an error.
    pub fn optional_numbers<const N: usize>(
        &self,
        columns: [&str; N],
    ) -> Result<Vec<Option<[f64; N]>>> {
        self.0.optional_numbers(columns)
    }

    /// Each row's text in a column, without the spaces around it.
    pub fn texts(&self, column: &str) -> Result<Vec<&str>> {
        Ok(self.0.texts(column)?.collect())
    }

    /// The line of the file, counted from 1, on which a row, counted from 0, starts.
    pub fn line(&self, row: usize) -> Option<u64> {
        self.0.line(row)
    }

    /// A cell to write. An apostrophe keeps a spreadsheet from running text that starts like a formula.
    #[doc(hidden)]
    pub fn inert(cell: String) -> String {
        let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
            && !cell.parse().is_ok_and(f64::is_finite);
        if is_formula { format!("'{cell}") } else { cell }
    }

    /// Makes an error about a row's values name this file and that row's line.
    pub fn blame(&self, row: usize, error: Error) -> Error {
        self.0.blame(row, error)
    }
}
