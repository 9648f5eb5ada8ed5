//! Damage to text.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

/// ASCII text with a few letters replaced by something odd.
pub fn garbled(text: &str, rng: &mut Pcg32) -> String {
    let words = [
        "", "-", "1e300", "99999999", "nan", "inf", "0", "\"", "[", "]", "\n", "é", "\u{a0}", ".",
        ",", "(", "null",
    ];
    let (mut text, at) = (text.to_owned(), rng.random_range(0..=text.len()));
    text.replace_range(at..text.len().min(at + rng.random_range(0..3)), words.choose(rng).unwrap());
    text
}
