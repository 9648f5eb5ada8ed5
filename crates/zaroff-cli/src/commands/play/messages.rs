//! What the page and the game say to each other, beside the lines of a recording. The page's side is
//! in viewer/src/play/messages.ts.

use serde::{Deserialize, Serialize};
use zaroff::{CoverMethod, Posture};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "as", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Seat {
    /// Still choosing, with only the level in view.
    Nobody,
    Watcher,
    Probe,
    Character {
        name: String,
        by_menu: bool,
    },
    Team {
        name: String,
    },
}

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Order {
    Sit { seat: Seat },
    Pace { speed: f64 },
    Steer { walk: [f64; 3], speed: f64, look: [f64; 3], posture: Posture },
    Choose { index: usize },
    Send { units: Vec<String>, to: [f64; 3] },
    Probe { threat: [f64; 3], body: [f64; 3], posture: Posture, method: CoverMethod },
}

/// A character or a team that may be played.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    pub name: String,
    pub role: String,
    pub is_team: bool,
}

#[derive(Debug, Serialize)]
pub struct Region {
    pub outline: Vec<[f64; 3]>,
    pub holes: Vec<Vec<[f64; 3]>>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "is", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Told<'a> {
    Seated { seat: &'a Seat, offers: &'a [Offer] },
    Problem { text: Option<&'a str> },
    You { is_blind: bool, choices: Vec<String>, status: String },
    Findings { summary: Vec<String>, regions: Vec<Region> },
}

impl Told<'_> {
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("it holds no map") + "\n"
    }
}
