//! Seeing, noticing and hearing.

mod body;
mod contact;
mod eye;
mod hearing;
mod light;
mod look;
mod many;
mod members;
mod perception;
mod pose;
mod rays;
mod sight;
mod stored;
#[cfg(test)]
mod tests;
mod viewport;

pub use body::{Body, Capsule};
pub use contact::{Awareness, Heard, SenseEvent, Sighting};
pub use eye::Eye;
pub use hearing::{Acoustics, Arrival, Hearing, Sound};
pub use light::{Haze, HazeId, Lamp, LampId};
pub use look::{Look, SightModel, SightScratch};
pub use many::Senses;
pub use members::{ObserverMut, TargetMut};
pub use perception::{Curve, Perception};
pub use pose::Pose;
pub use rays::{SightRay, SightRays};
pub use sight::{Blocker, Sight};
pub(crate) use stored::SavedSenses;
pub use stored::SensesSnapshot;
pub use viewport::{Viewport, ViewportImage, ViewportPixel};
pub use zaroff_senses::notice::{Notice, ObserverId, Stage, TargetId};

use zaroff_core::{Frame, Mapping, Result};

/// A frame's units and axes, about its origin or else about `near`.
fn mapping_near(frame: Frame, near: [f64; 3]) -> Result<Mapping> {
    let origin = frame.origin().unwrap_or(near);
    Mapping::new(frame.with_origin(origin), std::iter::empty())
}
