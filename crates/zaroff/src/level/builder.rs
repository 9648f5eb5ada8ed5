//! Levels from an engine's arrays.

use zaroff_core::{Error, Frame, Mapping, Point, Result};
use zaroff_scene::level::{Level as Data, Material, Part, check_triangle_count};

use super::{HeightField, Level, LevelMesh, Winding, add_object, doors};
use crate::Collider;

/// Gathers an engine's meshes and height fields into a [`Level`].
///
/// ```
/// use zaroff::{Blocks, Frame, HeightField, Level, LevelMesh};
///
/// let pane = [[0.0, 0.0, 5.0], [2.0, 0.0, 5.0], [2.0, 2.0, 5.0], [0.0, 2.0, 5.0]];
/// let level = Level::builder(Frame::default())
///     .with_height_field(HeightField::new("lawn", [11, 11], vec![0.0; 121]))
///     .with_mesh(LevelMesh::new("window", &pane, &[[0, 1, 2], [0, 2, 3]]).with_blocks(Blocks::GLASS))
///     .build()?;
/// assert_eq!(level.triangle_count(), 202);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LevelBuilder {
    frame: Frame,
    winding: Winding,
    meshes: Vec<LevelMesh>,
    colliders: Vec<Collider>,
    fields: Vec<HeightField>,
}

impl LevelBuilder {
    /// Adds a mesh, which is already in its place.
    pub fn with_mesh(mut self, mesh: LevelMesh) -> Self {
        self.meshes.push(mesh);
        self
    }

    /// Adds a box, capsule or convex hull, which is already in its place.
    pub fn with_collider(mut self, collider: &Collider) -> Self {
        self.colliders.push(collider.clone());
        self
    }

    /// Adds terrain.
    pub fn with_height_field(mut self, field: HeightField) -> Self {
        self.fields.push(field);
        self
    }

    /// Says how the meshes are wound. Say it for a prop or a chunk, which has too little to go by.
    pub fn with_winding(self, winding: Winding) -> Self {
        Self { winding, ..self }
    }

    /// Checks everything. An error names the mesh and the vertex or triangle at fault.
    pub fn build(self) -> Result<Level> {
        Mapping::new(self.frame, std::iter::empty())?;
        check_triangle_count(self.meshes.iter().map(|mesh| mesh.indices.len() as u64 / 3).sum())?;
        let mut data = Data::default();
        let blame = |what: &str, name: String, error: Error| {
            Error::new(error.kind(), format!("{what} {name:?}: {}", error.message()))
        };
        for mesh in self.meshes {
            let name = mesh.material.name.clone();
            mesh.add_to(&mut data).map_err(|error| blame("mesh", name, error))?;
        }
        for field in self.fields {
            let name = field.material.name.clone();
            let added = field.add_to(&mut data, self.frame.up());
            added.map_err(|error| blame("height field", name, error))?;
        }
        doors::make_names_unique(&mut data);
        let mut level = Level::from_data(data, self.frame);
        level.wind(self.winding);
        // Colliders face outward however the meshes are wound.
        for collider in self.colliders {
            let part = collider
                .part(self.frame)
                .map_err(|error| blame("collider", collider.name.clone(), error))?;
            let object = add_object(&mut level.data, Material::new(collider.name, collider.blocks));
            level.data.parts.push(Part { object, material: object, ..part });
        }
        Ok(level)
    }
}

impl Level {
    /// Starts a level whose places are in `frame`.
    pub fn builder(frame: Frame) -> LevelBuilder {
        LevelBuilder {
            frame,
            winding: Winding::Detect,
            meshes: Vec::new(),
            colliders: Vec::new(),
            fields: Vec::new(),
        }
    }

    /// A level of one mesh that blocks everything, in metres with Y up.
    pub fn from_triangles(vertices: &[impl Point], triangles: &[[u32; 3]]) -> Result<Self> {
        Self::builder(Frame::default())
            .with_mesh(LevelMesh::new("level", vertices, triangles))
            .build()
    }
}
