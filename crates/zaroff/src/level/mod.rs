//! Levels, from files and from an engine's arrays.

#[cfg(feature = "formats")]
mod baked;
mod builder;
mod diagnosis;
#[cfg(feature = "formats")]
mod door_names;
mod doors;
#[cfg(feature = "formats")]
mod export;
mod features;
#[cfg(feature = "formats")]
mod geography;
mod height_field;
#[cfg(feature = "formats")]
mod load;
mod mesh;
mod shape;
#[cfg(test)]
mod tests;
mod triangles;
mod winding;

use std::sync::Arc;

use glam::DVec3;
use zaroff_core::terrain::TerrainIndex;
use zaroff_core::{Blocks, Frame};
use zaroff_scene::level::{Level as Data, Material, Object};

#[cfg(feature = "formats")]
pub use baked::BakedLevel;
pub use builder::LevelBuilder;
pub use diagnosis::{Diagnosis, Symptom};
pub use doors::Hinge;
pub use features::{Landcover, MapArea, MapLine, NearestRoad, Road, RoadClass};
pub use height_field::HeightField;
#[cfg(feature = "formats")]
pub use load::LoadOptions;
pub use mesh::LevelMesh;
pub use triangles::LevelTriangle;
pub use winding::Winding;

/// Triangles, materials and doors in the caller's coordinates, from which a scene is built.
///
/// It comes from a file (`Level::load`, with the `formats` feature) or from an engine's arrays
/// ([`Level::from_triangles`], [`Level::builder`]).
///
/// ```
/// let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// let floor = zaroff::Level::from_triangles(&corners, &[[0, 1, 2], [0, 2, 3]])?;
/// assert_eq!(floor.bounds(), Some([[0.0; 3], [9.0, 0.0, 9.0]]));
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Level {
    pub(crate) data: Data,
    pub(crate) frame: Frame,
    pub(crate) terrain: Arc<TerrainIndex>,
    warnings: Vec<String>,
    /// What a baked level brought ready. Whatever changes `data` drops it.
    pub(crate) built: Option<Built>,
    #[cfg(feature = "formats")]
    source: load::Source,
}

#[derive(Clone, Debug)]
pub(crate) struct Built {
    pub model: zaroff_scene::Model,
    pub shelves: Vec<Arc<zaroff_bake::Shelf>>,
}

impl Level {
    pub(crate) fn from_data(data: Data, frame: Frame) -> Self {
        Self { data, frame, ..Self::default() }
    }

    /// The units and axes that the level's places are in.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// How many triangles there are, after instancing. A cell of a height grid counts as two.
    pub fn triangle_count(&self) -> u64 {
        self.data.triangle_count()
    }

    /// The least and the greatest corner of the box round every triangle, if there are any.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        let (mut min, mut max) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        let mut include = |place: DVec3| (min, max) = (min.min(place), max.max(place));
        for part in &self.data.parts {
            part.corners().flatten().for_each(&mut include);
        }
        for grid in &self.data.grids {
            let [columns, rows] = grid.size();
            for row in 0..rows {
                let places = (0..columns).map(|column| grid.vertex(column, row));
                places.filter(|place| place.is_finite()).for_each(&mut include);
            }
        }
        min.is_finite().then(|| [min, max].map(|corner| (corner + 0.0).to_array()))
    }

    /// What was missing, left out, assumed or mended while the level was read, each with its remedy.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The same level with every triangle blocking everything, and no doors.
    #[must_use]
    pub fn into_opaque(mut self) -> Self {
        let is_opaque = |own: &Material| own.blocks == Blocks::ALL && own.cutout.is_none();
        if !(self.data.doors.is_empty() && self.data.materials.iter().all(is_opaque)) {
            self.built = None;
        }
        for material in &mut self.data.materials {
            (material.blocks, material.cutout) = (Blocks::ALL, None);
        }
        for part in &mut self.data.parts {
            part.uvs = Vec::new();
        }
        self.data.doors.clear();
        self
    }
}

/// Adds an object and its own material, which have the same name and index.
fn add_object(data: &mut Data, material: Material) -> u32 {
    data.objects.push(Object { name: material.name.clone(), parent: None });
    data.materials.push(material);
    data.objects.len() as u32 - 1
}
