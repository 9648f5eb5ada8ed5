//! Numbers, places and users' text, written for people.

use std::borrow::Cow;

/// A number with at most three decimals and no trailing zeros.
pub fn number(value: f64) -> String {
    rounded(value, 1e3).to_string()
}

/// A place or direction as `X,Y,Z`, ready to paste into a flag.
pub fn point(point: [f64; 3]) -> String {
    point.map(number).join(",")
}

/// The nearest multiple of one part in `parts`, and never a negative zero.
pub fn rounded(value: f64, parts: f64) -> f64 {
    // A number too large to scale has no fraction to lose.
    let scaled = value * parts;
    if scaled.is_finite() { scaled.round() / parts + 0.0 } else { value }
}

/// Text whose control characters, but for tabs and line ends, cannot reach the terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let escaped = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escaped).collect::<String>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_short_and_can_be_pasted() {
        assert_eq!(point([1.0, -0.0001, 2.345_678]), "1,0,2.346");
    }

    #[test]
    fn a_huge_number_is_not_rounded_to_infinity() {
        assert_eq!(rounded(-1e308, 1e3), -1e308);
    }

    #[test]
    fn a_name_cannot_clear_the_screen() {
        assert_eq!(printable("é\x1b[2J\n"), "é\\u{1b}[2J\n");
    }
}
