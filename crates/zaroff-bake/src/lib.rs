//! Internal to `zaroff`: a scene's walkable surface.
//!
//! Each square tile is baked alone. Open ground takes the short way in `plain`. Elsewhere:
//!
//! 1. `sample` finds where upright lines on a lattice meet ground with headroom, and links them.
//! 2. `stride` keeps the links that pass over cracks and short steep faces.
//! 3. `erode` finds the samples within the body's radius of a wall or ledge, by exact distance.
//! 4. `labels` and `regions` group the rest by area, door and storey.
//! 5. `outline` and `simplify` trace each region, between the samples.
//! 6. `triangulate`, `merge` and `output` make convex polygons, and triangles for their heights.

mod baker;
mod erode;
mod face;
mod field;
mod heights;
mod labels;
mod merge;
mod names;
mod outline;
mod output;
mod oven;
mod plain;
mod plan;
mod regions;
mod sample;
mod settings;
mod shelf;
mod simplify;
mod stride;
mod tiles;
mod triangulate;

pub use baker::Baker;
pub use labels::Volume;
pub use names::AreaNames;
pub use settings::{Lattice, Settings};
pub use shelf::Shelf;
