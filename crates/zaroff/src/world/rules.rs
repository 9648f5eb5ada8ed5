//! The nets that a world is played by.

use std::sync::Arc;

use zaroff_core::{Error, ErrorKind, Result, require};
use zaroff_mind::vocabulary::{RULES, vocabulary};
use zaroff_nets::Rules;

/// The nets of every character and of the world itself. A clone shares them.
#[derive(Clone, Debug)]
pub struct GameRules {
    pub(crate) inner: Arc<Rules>,
    name: Arc<str>,
    text: Arc<str>,
}

impl GameRules {
    /// The names that [`Self::built_in`] knows.
    pub const BUILT_IN: &[&str] = &[RULES[0].0, RULES[1].0, RULES[2].0];

    /// Hide and seek in which a hider who is found runs for home, and may be tagged on the way.
    pub fn traditional() -> Self {
        Self::shipped(RULES[0])
    }

    /// Hide and seek in which the seeker and a hider who is found race each other home.
    pub fn foot_race() -> Self {
        Self::shipped(RULES[1])
    }

    /// No rounds: seekers are guards on patrol, and hiders keep out of their sight.
    pub fn stealth() -> Self {
        Self::shipped(RULES[2])
    }

    /// The built-in rules of this name.
    pub fn built_in(name: &str) -> Option<Self> {
        RULES.into_iter().find(|rules| rules.0.eq_ignore_ascii_case(name)).map(Self::shipped)
    }

    /// Reads the text of a net file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::named("custom", text)
    }

    /// Reads a net file.
    #[cfg(feature = "formats")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let text = crate::nets::read_file(path)?;
        Self::named(&name, &text).map_err(|error| error.in_file(path))
    }

    /// The built-in rules of this name, or else the net file at this path.
    #[cfg(feature = "formats")]
    pub fn open(name: impl AsRef<std::path::Path>) -> Result<Self> {
        let name = name.as_ref();
        match name.to_str().and_then(Self::built_in) {
            Some(rules) => Ok(rules),
            None if name.exists() => Self::load(name),
            None => {
                Err(Error::new(ErrorKind::NotFound, format!("there are no rules named {name:?}"))
                    .with_remedy(format!(
                        "name a net file, or one of {}",
                        Self::BUILT_IN.join(", ")
                    )))
            }
        }
    }

    pub(crate) fn named(name: &str, text: &str) -> Result<Self> {
        let inner = Arc::new(Rules::parse(text, &vocabulary())?);
        Ok(Self { inner, name: name.into(), text: text.into() })
    }

    fn shipped((name, text): (&str, &str)) -> Self {
        Self::named(name, text).expect("the built-in rules are checked by a test")
    }

    /// The same rules with one of their variables starting at another value. [`Self::text`] shows it.
    pub fn with_variable(&self, name: &str, value: f64) -> Result<Self> {
        Self::checked_value(name, value)?;
        if !self.has_variable(name) {
            let names: Vec<_> = self.inner.variables().map(|(known, _)| known).collect();
            let message = format!("the rules {:?} have no variable `{name}`", self.name);
            return Err(Error::new(ErrorKind::NotFound, message)
                .with_remedy(format!("they have `{}`", names.join("`, `"))));
        }
        Self::named(&self.name, &zaroff_nets::with_variable(&self.text, name, value))
    }

    pub(crate) fn checked_value(variable: &str, value: f64) -> Result<f64> {
        require::within(variable, value, -1e15..=1e15)
    }

    pub(crate) fn has_variable(&self, name: &str) -> bool {
        self.inner.variables().any(|(known, _)| known == name)
    }

    /// The built-in name, or the file's without its ending.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The net file, to keep or to edit.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The nets themselves, to draw or to run elsewhere.
    pub fn nets(&self) -> &Arc<Rules> {
        &self.inner
    }

    /// Whether the world has nets of its own, which call the players home for rounds. Without any,
    /// characters are better placed apart and given posts.
    pub fn has_home(&self) -> bool {
        zaroff_mind::referee::Referee::new(&self.inner).has_nets()
    }
}

pub(super) fn too_late(what: &str) -> Error {
    Error::new(
        ErrorKind::InvalidArgument,
        format!("{what} cannot change once a world has characters"),
    )
    .with_remedy("set it before adding any")
}
