//! Text files as people save them: tables and settings.

mod decode;
mod number;
mod settings;
mod table;
mod version;

pub use decode::{decode, read_text};
pub use settings::{did_you_mean, parse_toml, read_settings};
pub use table::Table;
pub use toml::Spanned;
pub use version::check_version;
