//! Arguments that are mostly sound and now and then odd, and the judging of what comes back.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zaroff::Result;

const NUMBERS: [f64; 16] = [
    f64::NAN,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    0.0,
    -0.0,
    -1.0,
    1e-300,
    1e-30,
    1e-7,
    1e3,
    1e6,
    9e8,
    1e12,
    1e30,
    f64::MAX,
];

/// Makes a call, whose arguments come from `odd`, and gives its answer unless it was refused.
macro_rules! attempt {
    ($odd:ident, $call:expr) => {{
        $odd.begin(stringify!($call));
        #[allow(clippy::redundant_closure_call)]
        let outcome = (|| -> zaroff::Result<_> { Ok($call) })();
        $odd.judge(outcome)
    }};
}

/// The same for a call that answers with numbers, none of which may be NaN.
macro_rules! ask {
    ($odd:ident, $call:expr) => {{
        let answer = attempt!($odd, $call);
        crate::odd::assert_no_nan(&answer);
        answer
    }};
}

pub struct Odd {
    rng: Pcg32,
    call: &'static str,
    /// The odd arguments of the call in hand.
    given: Vec<f64>,
    answered: u64,
    refused: u64,
}

/// Runs `session` once for each seed. A failure names the seed, the call and its odd arguments.
pub fn sessions(count: u64, session: impl Fn(&mut Odd)) {
    let times: u64 = std::env::var("ZAROFF_FUZZ").map_or(1, |text| text.parse().unwrap());
    let (mut failures, mut answered, mut refused) = (Vec::new(), 0, 0);
    for seed in 0..count * times {
        let rng = Pcg32::seed_from_u64(seed);
        let mut odd = Odd { rng, call: "", given: Vec::new(), answered: 0, refused: 0 };
        if catch_unwind(AssertUnwindSafe(|| session(&mut odd))).is_err() {
            failures.push(format!("seed {seed}: {:?} in {}", odd.given, odd.call));
        }
        (answered, refused) = (answered + odd.answered, refused + odd.refused);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));

    assert!(refused > 0 && answered > refused / 2, "the arguments are too sound, or too odd");
}

#[track_caller]
pub fn assert_no_nan(answer: &impl Debug) {
    let text = format!("{answer:?}");
    assert!(!text.contains("NaN"), "{text:.600}");
}

impl Odd {
    pub fn begin(&mut self, call: &'static str) {
        self.call = call;
        self.given.clear();
    }

    #[track_caller]
    pub fn judge<T>(&mut self, outcome: Result<T>) -> Option<T> {
        match &outcome {
            Ok(_) => assert!(!self.given.iter().any(|number| number.is_nan()), "NaN was taken"),
            Err(error) => assert!(!error.message().is_empty()),
        }
        *if outcome.is_ok() { &mut self.answered } else { &mut self.refused } += 1;
        outcome.ok()
    }

    /// For a call that may end before it needs all of its arguments.
    pub fn excuse<T>(&mut self, value: T) -> T {
        self.given.retain(|number| !number.is_nan());
        value
    }

    pub fn number(&mut self, usual: f64) -> f64 {
        if !self.rng.random_ratio(1, 12) {
            return usual;
        }
        let number = self.one_of(&NUMBERS);
        self.given.push(number);
        number
    }

    /// An odd count is 0, 1 or the largest that there is.
    pub fn count(&mut self, usual: u32) -> u32 {
        if !self.rng.random_ratio(1, 12) {
            return usual;
        }
        let count = self.one_of(&[0, 1, u32::MAX]);
        self.given.push(count.into());
        count
    }

    /// In the yard, at a height.
    pub fn place(&mut self, height: f64) -> [f64; 3] {
        let mut place =
            [self.rng.random_range(-7.0..7.0), height, self.rng.random_range(-7.0..7.0)];
        if self.rng.random_ratio(1, 8) {
            place = [0.0, height, 0.0];
        }
        let axis = self.below(3);
        place[axis] = self.number(place[axis]);
        place
    }

    pub fn feet(&mut self) -> [f64; 3] {
        self.place(0.0)
    }

    pub fn eye(&mut self) -> [f64; 3] {
        self.place(1.7)
    }

    pub fn direction(&mut self) -> [f64; 3] {
        let usual = self.place(0.0);
        if !self.rng.random_ratio(1, 8) {
            return usual;
        }
        self.excuse(());
        self.one_of(&[[0.0; 3], [0.0, 1.0, 0.0], [0.0, -1.0, 0.0], [1e-200, 0.0, 0.0]])
    }

    /// One that was given out, and may since have been removed, or one that never was.
    pub fn id<T: Copy>(&mut self, given_out: &[T], from_bits: fn(u64) -> T) -> T {
        if given_out.is_empty() || self.rng.random_ratio(1, 12) {
            return from_bits(self.one_of(&[0, 1, 7, 1 << 32, 1 << 32 | 99, u64::MAX]));
        }
        self.one_of(given_out)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).unwrap()
    }

    pub fn flag(&mut self) -> bool {
        self.rng.random()
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.rng.random_range(0..end as u32) as usize
    }
}
