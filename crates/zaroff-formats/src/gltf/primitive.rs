//! One glTF primitive as triangles in its mesh's own space.

use draco_gltf::{
    DecodeLimits, DracoPrimitiveContract, DracoPrimitiveExtension, JsonValue, PackedGeometry,
};
use glam::DVec3;
use zaroff_core::Result;
use zaroff_scene::level::{MAX_TRIANGLES, Part};

use super::accessor::Items;
use super::buffers::Buffers;
use super::document::{Document, Draco, Primitive, item};
use super::materials::UvMapping;
use crate::malformed;
use crate::mesh::Renumbering;
use crate::source::reserved;

const LIST: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// How many triangles a primitive claims. Points and lines have none.
pub fn triangle_count(document: &Document, primitive: &Primitive) -> Result<u64> {
    let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(0) };
    let corners = item(&document.accessors, "accessor", primitive.indices.unwrap_or(positions))?;
    Ok(triangles_in(primitive.mode.unwrap_or(LIST), corners.count) as u64)
}

fn triangles_in(mode: u32, corners: usize) -> usize {
    match mode {
        LIST => corners / 3,
        STRIP | FAN => corners.saturating_sub(2),
        _ => 0,
    }
}

/// Reads a primitive that has triangles, moved by its morph targets' `weights`.
pub fn read(
    buffers: &Buffers,
    primitive: &Primitive,
    weights: &[f64],
    uv_mapping: Option<&UvMapping>,
    renumbering: &mut Renumbering,
) -> Result<Part> {
    let draco = primitive.extensions.draco.as_ref();
    let unpacked = draco.map(|draco| unpack(buffers, primitive, draco)).transpose()?;
    let unpacked = unpacked.as_ref();
    let Some(positions) = attribute::<3>(buffers, primitive, unpacked, "POSITION")? else {
        return Ok(Part::default());
    };
    let (indices, mode) = match unpacked.and_then(PackedGeometry::indices) {
        Some(list) => (Some(Items::new(list.bytes().into(), 0, 5125, false, list.count())?), LIST),
        None => (
            primitive.indices.map(|index| Items::of_accessor(buffers, index)).transpose()?,
            primitive.mode.unwrap_or(LIST),
        ),
    };
    let mut part =
        Part { triangles: triangles(indices, mode, positions.count)?, ..Part::default() };
    let used = renumbering.apply(&mut part.triangles, positions.count);
    let used = || used.iter().map(|&index| index as usize);
    part.vertices = used().map(|index| positions.get(index).into()).collect();
    for (target, &weight) in primitive.targets.iter().zip(weights) {
        let Some(&accessor) = target.get("POSITION").filter(|_| weight != 0.0) else { continue };
        let moves = one_each(Items::<3>::of_accessor(buffers, accessor)?, positions.count)?;
        for (vertex, index) in part.vertices.iter_mut().zip(used()) {
            *vertex += DVec3::from(moves.get(index)) * weight;
        }
    }
    if let Some(mapping) = uv_mapping {
        let uvs =
            attribute::<2>(buffers, primitive, unpacked, &format!("TEXCOORD_{}", mapping.set))?;
        let uvs = uvs.map(|uvs| one_each(uvs, positions.count)).transpose()?;
        let uv = |index| uvs.as_ref().map_or([0.0; 2], |uvs| uvs.get(index));
        part.uvs = used().map(|index| mapping.apply(uv(index))).collect();
    }
    Ok(part)
}

fn one_each<const N: usize>(items: Items<N>, vertices: usize) -> Result<Items<N>> {
    if items.count < vertices {
        let message = format!("an attribute has {} values for {vertices} vertices", items.count);
        return Err(malformed(message).with_remedy("export it again"));
    }
    Ok(items)
}

fn triangles(indices: Option<Items<1>>, mode: u32, vertices: usize) -> Result<Vec<[u32; 3]>> {
    let count = triangles_in(mode, indices.as_ref().map_or(vertices, |indices| indices.count));
    let vertex =
        |at: usize| indices.as_ref().map_or(at as u32, |indices| indices.get(at)[0] as u32);
    let mut triangles = reserved(count as u64)?;
    triangles.extend((0..count).map(|i| {
        match mode {
            STRIP => [i, i + 1 + i % 2, i + 2 - i % 2],
            FAN => [i + 1, i + 2, 0],
            _ => [3 * i, 3 * i + 1, 3 * i + 2],
        }
        .map(vertex)
    }));
    match triangles.as_flattened().iter().find(|&&index| index as usize >= vertices) {
        Some(index) => Err(malformed(format!("a triangle names vertex {index} of {vertices}"))
            .with_remedy("export it again")),
        None => Ok(triangles),
    }
}

fn attribute<'a, const N: usize>(
    buffers: &'a Buffers,
    primitive: &Primitive,
    unpacked: Option<&'a PackedGeometry>,
    name: &str,
) -> Result<Option<Items<'a, N>>> {
    let mut attributes = unpacked.into_iter().flat_map(PackedGeometry::attributes);
    match attributes.find(|list| list.semantic() == name && usize::from(list.components()) == N) {
        Some(list) => {
            let code = list.component_type().to_gltf();
            Items::new(list.bytes().into(), 0, code, list.normalized(), list.count()).map(Some)
        }
        None => {
            primitive.attributes.get(name).map(|&at| Items::of_accessor(buffers, at)).transpose()
        }
    }
}

fn unpack(buffers: &Buffers, primitive: &Primitive, draco: &Draco) -> Result<PackedGeometry> {
    let limits = DecodeLimits::default().with_max_faces(MAX_TRIANGLES);
    let mut contract = DracoPrimitiveContract::new().with_limits(limits);
    let mut wanted = Vec::new();
    for (name, &id) in &draco.attributes {
        let is_wanted = name == "POSITION" || name.starts_with("TEXCOORD");
        if let Some(&index) = primitive.attributes.get(name).filter(|_| is_wanted) {
            let accessor = item(&buffers.document.accessors, "accessor", index)?;
            contract = contract.with_attribute(name, accessor.count as u64, accessor.normalized);
            wanted.push((name.clone(), JsonValue::from(id as usize)));
        }
    }
    let (bytes, _) = buffers.view(draco.buffer_view)?;
    let extension = JsonValue::object([
        ("bufferView", JsonValue::from(draco.buffer_view)),
        ("attributes", JsonValue::Object(wanted)),
    ]);
    DracoPrimitiveExtension::from_json(&extension)
        .and_then(|extension| extension.decode(bytes, &contract))
        .map_err(|error| {
            malformed(format!("its Draco data cannot be unpacked ({error})"))
                .with_remedy("export it again, without compression")
        })
}
