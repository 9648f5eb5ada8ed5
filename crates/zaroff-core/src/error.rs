use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything that can be given bad input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong, for programs to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// A file is damaged, cut off or not what its name says.
    Malformed,
    /// A format, projection or device that zaroff cannot use.
    Unsupported,
    /// Input beyond a stated limit.
    TooLarge,
    /// An argument is out of range or not a finite number.
    InvalidArgument,
    /// A name that matches nothing, or the id of something removed.
    NotFound,
    /// A level has no ground where some is needed.
    NowhereToStand,
}

/// What went wrong, where, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<PathBuf>,
    line: Option<u64>,
    remedy: Option<String>,
}

impl Error {
    /// An error whose `message` names the cause.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, file: None, line: None, remedy: None }))
    }

    /// Names the file at fault, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// Names the line at fault, counted from 1.
    #[must_use]
    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Says what the user can do about it.
    #[must_use]
    pub fn with_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the file, line or remedy.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// What the user can do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => write!(f, "{}, line {line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(self.message())?;
        self.remedy().map_or(Ok(()), |remedy| write!(f, "; {remedy}"))
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, error.to_string())
    }
}

/// Checks of a caller's numbers. Each returns the number, or an error that names the argument.
pub mod require {
    use std::ops::RangeInclusive;

    use super::{Error, ErrorKind, Result};

    pub fn positive(name: &str, value: f64) -> Result<f64> {
        check(name, value, value > 0.0 && value.is_finite(), || "above zero and finite".into())
    }

    pub fn not_negative(name: &str, value: f64) -> Result<f64> {
        check(name, value, value >= 0.0 && value.is_finite(), || "zero or more, and finite".into())
    }

    pub fn within(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64> {
        check(name, value, range.contains(&value), || {
            format!("from {} to {}", brief(*range.start()), brief(*range.end()))
        })
    }

    fn check(name: &str, value: f64, sound: bool, rule: impl Fn() -> String) -> Result<f64> {
        if sound {
            return Ok(value);
        }
        let message = format!("{name} is {}, but must be {}", brief(value), rule());
        Err(Error::new(ErrorKind::InvalidArgument, message))
    }

    /// With an exponent, where it would otherwise take a great many digits.
    fn brief(value: f64) -> String {
        let is_plain = value == 0.0 || (1e-9..=1e12).contains(&value.abs());
        if is_plain { value.to_string() } else { format!("{value:e}") }
    }

    #[test]
    fn an_extreme_number_is_named_briefly() {
        let error = within("the scale", 1e308, 1e-30..=1000.0).unwrap_err();
        assert_eq!(error.message(), "the scale is 1e308, but must be from 1e-30 to 1000");
    }
}
