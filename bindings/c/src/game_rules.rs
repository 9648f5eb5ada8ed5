//! The rules of a game.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use zaroff::GameRules;

use crate::ffi::{ZaroffStatus, create, guard, need, not_found, text};

/// The nets of every character and of the world itself.
pub struct ZaroffGameRules(pub GameRules);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_game_rules_free(game_rules: Option<Box<ZaroffGameRules>>) {
    drop(game_rules);
}

/// The built-in rules of this name: "traditional", "foot-race" or "stealth".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_game_rules_built_in(
    name: *const c_char,
    out_rules: Option<&mut MaybeUninit<Option<Box<ZaroffGameRules>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_rules = need("out_rules", out_rules)?.write(None);
        // SAFETY: the caller promises a string that ends in a zero.
        let name = unsafe { text("name", name) }?;
        let unknown = || {
            not_found(format!(
                "no rules are named `{name}`; use {}",
                GameRules::BUILT_IN.join(", ")
            ))
        };
        create(out_rules, ZaroffGameRules(GameRules::built_in(name).ok_or_else(unknown)?))
    })
}

/// Reads the text of a net file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_game_rules_parse(
    source: *const c_char,
    out_rules: Option<&mut MaybeUninit<Option<Box<ZaroffGameRules>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_rules = need("out_rules", out_rules)?.write(None);
        // SAFETY: the caller promises a string that ends in a zero.
        let source = unsafe { text("source", source) }?;
        create(out_rules, ZaroffGameRules(GameRules::parse(source)?))
    })
}

/// Reads a net file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_game_rules_load(
    path: *const c_char,
    out_rules: Option<&mut MaybeUninit<Option<Box<ZaroffGameRules>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_rules = need("out_rules", out_rules)?.write(None);
        // SAFETY: the caller promises a string that ends in a zero.
        let path = unsafe { text("path", path) }?;
        create(out_rules, ZaroffGameRules(GameRules::load(path)?))
    })
}
