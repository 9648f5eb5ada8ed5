//! What a step reports.

use zaroff_core::DoorId;
use zaroff_core::body::Posture;

use super::{CharacterId, Role};

/// Something that a character did or came to know.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The world's time at the start of the step.
    pub time: f64,
    /// Who. For what the world's own nets decide, it is the first seeker, or else the first character.
    pub who: CharacterId,
    /// What.
    pub what: Happening,
}

/// What an [`Event`] is about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// It has recognised somebody of the other side. Between turns this is not reported.
    #[non_exhaustive]
    Spotted {
        /// Whom.
        whom: CharacterId,
        /// Metres between their feet.
        distance: f64,
    },
    /// Somebody whom it had spotted has been out of its sight for some seconds.
    #[non_exhaustive]
    Lost {
        /// Whom.
        whom: CharacterId,
    },
    /// It calls out `found`, `caught` or `safe`, or one of its nets uses `tell` or `say`.
    #[non_exhaustive]
    Said {
        /// The word or the message's name.
        message: String,
        /// Whom it is about.
        whom: Option<CharacterId>,
    },
    /// A hider sets off for a hiding place.
    #[non_exhaustive]
    Running {
        /// Where its feet will be.
        to: [f64; 3],
        /// How it will be held there.
        posture: Posture,
        /// Metres to go.
        distance: f64,
    },
    /// A hider begins to keep still.
    #[non_exhaustive]
    Hidden {
        /// Where its feet are.
        at: [f64; 3],
        /// How it is held.
        posture: Posture,
    },
    /// It begins to open a door.
    #[non_exhaustive]
    Opened {
        /// Which.
        door: DoorId,
    },
    /// It takes another role.
    #[non_exhaustive]
    Role {
        /// Which.
        role: Role,
    },
    /// A round begins.
    #[non_exhaustive]
    Round {
        /// Its number, from 1.
        round: u32,
    },
    /// The round is over.
    #[non_exhaustive]
    Won {
        /// The side that has won it.
        side: Role,
    },
    /// A net loops without yielding, is deadlocked, or uses an action that is not for it.
    #[non_exhaustive]
    Fault {
        /// What is wrong.
        message: String,
    },
}

impl Happening {
    /// The [names](Self::name) of what one character does, with its calls in place of `said`.
    #[cfg(feature = "formats")]
    pub(crate) const WORDS: [&str; 9] = {
        use zaroff_mind::vocabulary::{CAUGHT, FOUND, SAFE};
        ["spotted", "lost", "running", "hidden", "opened", FOUND, CAUGHT, SAFE, "fault"]
    };

    /// The variant's name in lower case, as the bindings have it. So do the command's events, where the
    /// words of the built-in rules stand in place of `said`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Spotted { .. } => "spotted",
            Self::Lost { .. } => "lost",
            Self::Said { .. } => "said",
            Self::Running { .. } => "running",
            Self::Hidden { .. } => "hidden",
            Self::Opened { .. } => "opened",
            Self::Role { .. } => "role",
            Self::Round { .. } => "round",
            Self::Won { .. } => "won",
            Self::Fault { .. } => "fault",
        }
    }
}
