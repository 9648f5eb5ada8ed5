//! Parsers for the values of flags, as in `#[arg(long, value_parser = flags::positive)]`. The
//! message that a user sees names the flag and the value before the reason given here.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use zaroff::{Channel, Posture};

/// Joins `--from -2,0,1` into `--from=-2,0,1`, so that any flag's value may start with a minus
/// while a forgotten value still does not swallow the next flag.
pub fn attach_negative_values(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let is_bare_flag = |word: &str| word.len() > 2 && word.starts_with("--") && !word.contains('=');
    let is_negative = |word: &str| {
        word.starts_with('-') && word.split(',').next().is_some_and(|n| n.parse::<f64>().is_ok())
    };
    let mut joined: Vec<OsString> = Vec::new();
    for word in words {
        match joined.last_mut() {
            Some(flag)
                if flag.to_str().is_some_and(is_bare_flag)
                    && word.to_str().is_some_and(is_negative) =>
            {
                flag.push("=");
                flag.push(word);
            }
            _ => joined.push(word),
        }
    }
    joined
}

pub fn finite(text: &str) -> Result<f64, String> {
    match text.trim().replace('\u{2212}', "-").parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        _ => Err("it must be a finite number, such as 1.5".into()),
    }
}

pub fn positive(text: &str) -> Result<f64, String> {
    Some(finite(text)?).filter(|&value| value > 0.0).ok_or_else(|| "it must be above zero".into())
}

pub fn not_negative(text: &str) -> Result<f64, String> {
    Some(finite(text)?)
        .filter(|&value| value >= 0.0)
        .ok_or_else(|| "it must be zero or more".into())
}

pub fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        Some(finite(text)?)
            .filter(|value| range.contains(value))
            .ok_or_else(|| format!("it must be from {} to {}", range.start(), range.end()))
    }
}

/// `X,Y,Z`, with or without the brackets and spaces that editors and JSON put around it.
pub fn triple(text: &str) -> Result<[f64; 3], String> {
    let numbers = text.trim().trim_matches(['(', ')', '[', ']']).split(',').map(finite);
    let numbers = numbers.collect::<Result<Vec<f64>, _>>().ok();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| "it must be three finite numbers, such as -2,1.7,0".into())
}

pub fn direction(text: &str) -> Result<[f64; 3], String> {
    Some(triple(text)?).filter(|&xyz| xyz != [0.0; 3]).ok_or_else(|| "it points nowhere".into())
}

/// `NAME=TEXT`, split at the first equals sign.
pub fn named(text: &str) -> Result<(String, String), String> {
    let both = text.split_once('=').map(|(name, rest)| (name.trim(), rest.trim()));
    both.filter(|(name, rest)| !name.is_empty() && !rest.is_empty())
        .map(|(name, rest)| (name.to_owned(), rest.to_owned()))
        .ok_or_else(|| "it needs something on each side of an equals sign".into())
}

/// One of `choices` by its name, which the help lists. Add `ignore_case = true` to the flag.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&choice| name(choice))).try_map(move |text| {
        let choice = choices.iter().find(|&&choice| name(choice).eq_ignore_ascii_case(&text));
        choice.copied().ok_or("it is not one of the choices")
    })
}

/// The first of some flags that was given.
pub fn first_given<const N: usize>(flags: [(&'static str, bool); N]) -> Option<&'static str> {
    flags.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
}

/// What a line is tested for.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Through {
    Sight,
    #[value(alias = "shots")]
    Shot,
}

impl Through {
    pub fn channel(self) -> Channel {
        match self {
            Self::Sight => Channel::Sight,
            Self::Shot => Channel::Shots,
        }
    }
}

/// The `--posture` flag.
#[derive(Debug, clap::Args)]
pub struct PostureArgs {
    /// How the body is held
    #[arg(long, ignore_case = true, value_parser = one_of(Posture::ALL, Posture::name))]
    pub posture: Option<Posture>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_numbers_are_attached_to_the_flag_before_them() {
        let words = "los --from -2,0,1 --scale -.5 --png --json -h --to=1,2,3 -4";
        let joined = attach_negative_values(words.split(' ').map(OsString::from));
        let expected = "los --from=-2,0,1 --scale=-.5 --png --json -h --to=1,2,3 -4";
        assert_eq!(joined.join(" ".as_ref()), expected);
    }

    #[test]
    fn a_point_is_three_finite_numbers_however_it_was_pasted() {
        for text in ["-2,1.5,0", "(-2.0, 1.5, 0.0)", "[\u{2212}2,1.5,0]"] {
            assert_eq!(triple(text), Ok([-2.0, 1.5, 0.0]), "{text}");
        }
        for text in ["", "1,2", "1,5,2,5,3,5", "nan,1,0", "1,,2"] {
            assert!(triple(text).is_err(), "{text}");
        }
    }

    #[test]
    fn ranges_hold_at_their_ends() {
        assert!(positive("0").is_err() && positive("inf").is_err() && not_negative("-1").is_err());
        assert_eq!((not_negative("0"), within(0.0..=90.0)("90")), (Ok(0.0), Ok(90.0)));
        assert!(within(0.0..=90.0)("91").is_err());
    }
}
