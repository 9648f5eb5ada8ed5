//! A mesh from an engine's arrays.

use std::sync::Arc;

use glam::{DVec3, Vec2};
use zaroff_core::{Blocks, Point, Result};
use zaroff_scene::level::{Cutout, Door, Level as Data, Material, Part, Wrap};

use super::{Hinge, add_object};
use crate::checks::invalid;

/// A named triangle mesh for [`LevelBuilder::with_mesh`](super::LevelBuilder::with_mesh). It blocks everything unless told otherwise.
#[derive(Clone, Debug)]
pub struct LevelMesh {
    pub(super) material: Material,
    vertices: Vec<DVec3>,
    pub(super) indices: Vec<u32>,
    holes: Option<Holes>,
    is_door: bool,
    hinge: Option<Hinge>,
}

#[derive(Clone, Debug)]
struct Holes {
    uvs: Vec<Vec2>,
    size: [u32; 2],
    alpha: Vec<u8>,
}

impl LevelMesh {
    /// A mesh whose `triangles` each name three of the `vertices`.
    pub fn new(name: impl Into<String>, vertices: &[impl Point], triangles: &[[u32; 3]]) -> Self {
        Self::from_indices(name, vertices, triangles.as_flattened())
    }

    /// A mesh from an index buffer, three indices to a triangle.
    pub fn from_indices(name: impl Into<String>, vertices: &[impl Point], indices: &[u32]) -> Self {
        Self {
            material: Material::new(name, Blocks::ALL),
            vertices: vertices.iter().map(|vertex| vertex.xyz().into()).collect(),
            indices: indices.to_vec(),
            holes: None,
            is_door: false,
            hinge: None,
        }
    }

    /// Sets what it stops.
    #[must_use]
    pub fn with_blocks(mut self, blocks: Blocks) -> Self {
        self.material.blocks = blocks;
        self
    }

    /// Sets its colour in pictures, in sRGB.
    #[must_use]
    pub fn with_colour(mut self, colour: [u8; 3]) -> Self {
        self.material.colour = colour;
        self
    }

    /// Lets rays through where a repeating texture's `alpha` is below 128. The texture has `size`
    /// columns and rows from the top left, which is (0, 0) in the `uvs`, one for each vertex.
    #[must_use]
    pub fn with_cutout(self, uvs: &[[f32; 2]], size: [u32; 2], alpha: &[u8]) -> Self {
        let uvs = uvs.iter().copied().map(Vec2::from).collect();
        Self { holes: Some(Holes { uvs, size, alpha: alpha.to_vec() }), ..self }
    }

    /// Makes it a door, given shut. Without a `hinge`, one is found from its shape and surroundings.
    #[must_use]
    pub fn into_door(self, hinge: Option<Hinge>) -> Self {
        Self { is_door: true, hinge, ..self }
    }

    pub(super) fn add_to(self, data: &mut Data) -> Result<()> {
        let Self { mut material, vertices, indices, holes, is_door, hinge } = self;
        let (triangles, []) = indices.as_chunks::<3>() else {
            return Err(invalid(format!("its {} indices are not whole triangles", indices.len())));
        };
        if let Some(at) = vertices.iter().position(|vertex| !vertex.is_finite()) {
            return Err(invalid(format!("vertex {at} is {}, which is not finite", vertices[at])));
        }
        if let Some(at) = indices.iter().position(|&index| index as usize >= vertices.len()) {
            let (triangle, index, count) = (at / 3, indices[at], vertices.len());
            return Err(invalid(format!("triangle {triangle} names vertex {index} of {count}")));
        }
        let mut uvs = Vec::new();
        if let Some(holes) = holes {
            material.cutout = Some(holes.cutout(vertices.len())?);
            uvs = holes.uvs;
        }
        let object = add_object(data, material);
        if is_door && !triangles.is_empty() {
            data.doors.push(Door { object, hinge: hinge.map(Hinge::checked).transpose()? });
        }
        let triangles = triangles.to_vec();
        data.parts.push(Part { object, material: object, vertices, triangles, uvs });
        Ok(())
    }
}

impl Holes {
    fn cutout(&self, vertices: usize) -> Result<Arc<Cutout>> {
        let Self { uvs, size: [width, height], alpha } = self;
        if uvs.len() != vertices || !uvs.iter().all(|uv| uv.is_finite()) {
            return Err(invalid(format!("each of its {vertices} vertices needs one finite uv")));
        }
        if alpha.is_empty() || alpha.len() as u64 != u64::from(*width) * u64::from(*height) {
            return Err(invalid(format!("{} alphas do not fill {width} by {height}", alpha.len())));
        }
        let is_solid = |column, row| alpha[row as usize * *width as usize + column as usize] >= 128;
        Ok(Arc::new(Cutout::new(self.size, [Wrap::Repeat; 2], is_solid)))
    }
}
