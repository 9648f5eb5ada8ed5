//! Whom a body hides from, and what must not reach it.

use zaroff_core::{Channel, Point};

/// What must not get from a threat to the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protection {
    /// Concealment, which a hedge gives.
    #[default]
    Sight,
    /// Cover from direct fire, which armoured glass gives.
    Shots,
    /// Both at once.
    Both,
}

impl Protection {
    pub(super) fn channels(self) -> &'static [Channel] {
        match self {
            Self::Sight => &[Channel::Sight],
            Self::Shots => &[Channel::Shots],
            Self::Both => &[Channel::Sight, Channel::Shots],
        }
    }
}

/// Somebody to hide from. Any [`Point`] is one: the place of an eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub(super) eye: [f64; 3],
    pub(super) radius: f64,
}

impl Threat {
    /// An eye somewhere within `radius` metres of a place, up to 1,000, and at its height. Nine eyes
    /// stand for it: the middle, and eight round the edge or at the walls that bound it.
    pub fn within(middle: impl Point, radius: f64) -> Self {
        Self { eye: middle.xyz(), radius }
    }
}

impl<P: Point> From<P> for Threat {
    fn from(eye: P) -> Self {
        Self::within(eye, 0.0)
    }
}
