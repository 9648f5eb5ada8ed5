//! Where an unseen target will be, and where to look for it.

mod attention;
mod foot;
mod map;
mod prediction;
mod predictor;
mod relief;
mod sortie;
#[cfg(feature = "formats")]
mod track_file;
mod training;
mod trial;
mod weights;

pub use attention::{DividedAttention, GazeFocus};
pub use foot::FootTrack;
pub use map::TerrainMap;
pub use prediction::{PredictedBranch, Prediction};
pub use predictor::{Predictor, Track};
pub use sortie::*;
#[cfg(feature = "formats")]
pub use track_file::TrackFile;
pub use training::{Trained, Training};
#[doc(hidden)]
pub use trial::{TrialCourse, TrialRow};
pub use weights::Weights;
pub use zaroff_predict::{GazePurpose, PredictionMethod, TerrainFeatures};

use zaroff_core::{Error, ErrorKind, Result};

use crate::checks::checked_time;

/// Checks that a sighting's time does not come before the `last`.
fn next_time(time: f64, last: Option<f64>) -> Result<f64> {
    let time = checked_time(time)?;
    match last.filter(|&last| time < last) {
        Some(last) => {
            let message = format!("the track runs backwards in time, from {last} s to {time} s");
            Err(Error::new(ErrorKind::InvalidArgument, message)
                .with_remedy("give the oldest fix first"))
        }
        None => Ok(time),
    }
}
