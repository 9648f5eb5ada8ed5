//! What a sortie tells its caller, as plain data.

use serde::Serialize;

use crate::{GazeFocus, Prediction};

/// All that the pilot has to go on in one tick: the input phase of a cognitive architecture.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PilotInput {
    /// Seconds from the start.
    pub time: f64,
    /// Where the helicopter is.
    pub eye: [f64; 3],
    /// The unit vector along which it flies.
    pub heading: [f64; 3],
    /// The unit vector along which the pilot looks.
    pub gaze: [f64; 3],
    /// Metres over whatever is under it, if anything is.
    pub height: Option<f64>,
    /// The vehicles in sight.
    pub percepts: Vec<VehiclePercept>,
    /// Each vehicle that is kept in mind, by its number, with its latest prediction.
    pub predictions: Vec<(u32, Prediction)>,
    /// Where the built-in attention wants to look.
    pub focus: Option<GazeFocus>,
}

/// A vehicle in sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct VehiclePercept {
    /// Its number, from 0.
    pub target: u32,
    /// Where it stands.
    pub at: [f64; 3],
    /// Metres from the eye.
    pub range: f64,
    /// The share of it that shows, from 0 to 1.
    pub visible: f64,
    /// As much as range and dwell have told: "vehicle", then "wheeled vehicle" or "tracked vehicle",
    /// then "truck", "jeep", "tank" or "carrier".
    pub what: &'static str,
}

/// A vehicle as it truly is, which the pilot is not told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SortieVehicle {
    /// Where it stands.
    pub at: [f64; 3],
    /// The unit vector along which it drives.
    pub heading: [f64; 3],
    /// "truck", "jeep", "tank" or "carrier".
    pub kind: &'static str,
}

/// Something that happened to the pilot's watch on one vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SortieEvent {
    /// The vehicle's number.
    pub target: u32,
    /// What happened.
    pub kind: SortieEventKind,
}

/// What a [`SortieEvent`] says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SortieEventKind {
    /// It was seen for the first time.
    Spotted,
    /// The pilot looked back at it, and it was there.
    #[non_exhaustive]
    Found {
        /// Seconds for which it had been out of sight.
        away: f64,
        /// Metres from where it was expected.
        error: f64,
    },
    /// The pilot looked back at it, and did not see it.
    #[non_exhaustive]
    Missed {
        /// It was within the view, but behind something.
        hidden: bool,
    },
    /// It was seen again after a miss.
    #[non_exhaustive]
    Regained {
        /// Seconds for which it had been out of sight.
        away: f64,
    },
    /// More has been made out of what it is.
    #[non_exhaustive]
    Recognised {
        /// As [`VehiclePercept::what`].
        what: &'static str,
    },
}

/// How the pilot has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SortieScore {
    /// Times that it looked back at a vehicle that was out of sight.
    pub glances: u32,
    /// Those that saw it with no search.
    pub found: u32,
    /// Those that had it in the view, but behind something.
    pub hidden: u32,
    /// Over all the glances, the mean seconds that the vehicle had been out of sight.
    pub away: f64,
    /// Their mean metres between where it was expected and where it was.
    pub error: f64,
    /// The fewest metres that the helicopter has been over anything.
    pub least_height: Option<f64>,
}

impl SortieScore {
    pub(super) fn add_glance(&mut self, away: f64, error: f64) {
        self.glances += 1;
        self.away += (away - self.away) / f64::from(self.glances);
        self.error += (error - self.error) / f64::from(self.glances);
    }
}
