//! Internal to `zaroff`: joined polygons to walk on, paths and crowds.
//!
//! A [`Surface`] is convex polygons, each with its own up. Directions and walked distances lie in
//! the plane square to that up, so on a baked level, where up is always Y, they are those of the
//! plan, and the ground only gives heights.

pub mod crowd;
mod doors;
mod fold;
mod geometry;
mod known_seams;
mod link;
mod mesh;
mod nearby;
mod nearest;
pub mod path;
mod pieces;
mod quad;
mod seam;
mod shrink;
mod surface;
mod tile;
mod tile_grid;
mod tree;
mod walk;

pub use doors::DoorState;
pub use fold::{Unfolding, flatten};
pub use geometry::ring;
pub use known_seams::KnownSeams;
pub use link::Link;
pub use mesh::Ups;
pub use nearby::Nearby;
pub use nearest::Reach;
pub use surface::{Place, Polygon, PolygonId, Side, Surface, TileKey};
pub use tile::{Face, Tile, TileDraft};
pub use walk::Walk;
