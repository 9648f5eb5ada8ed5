//! Internal to `zaroff`: plain types that every other crate shares.
//!
//! Geometry here and in the other internal crates is `f32` metres, Y up, right-handed and near the
//! origin. [`Mapping`] converts from and to the caller's coordinates.

mod aabb;
mod blocks;
pub mod body;
mod digest;
mod error;
mod frame;
mod glance;
mod identity;
mod ids;
mod jobs;
pub mod math;
mod shapes;
mod slots;
pub mod terrain;
mod view;

pub use aabb::Aabb;
pub use blocks::{Blocks, Channel};
pub use digest::{hash_of, holds_nan};
pub use error::{Error, ErrorKind, Result, require};
pub use frame::{Frame, Mapping, Point, Up};
pub use glance::{Glance, Thing};
pub use identity::{Identity, Subject};
pub use ids::{DoorId, InstanceId};
pub use jobs::{Jobs, Serial, for_each_chunk, share};
pub use shapes::{Form, Layer, Meaning, Shape, Shapes};
pub use slots::{Key, Slots};
pub use view::View;
