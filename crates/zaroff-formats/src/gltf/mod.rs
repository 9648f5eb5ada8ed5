//! glTF 2.0 and GLB. Draco and meshopt streams are unpacked by `draco-gltf`.

mod accessor;
mod buffers;
mod document;
mod extras;
mod materials;
mod nodes;
mod primitive;

use std::collections::BTreeMap;
use std::path::Path;

use glam::DAffine3;
use zaroff_core::{Blocks, Error, ErrorKind, Result, Up};
use zaroff_scene::level::{Door, Material, Object, Part, check_triangle_count};

use crate::mesh::Renumbering;
use crate::source::{Source, reserved};
use crate::{Contents, Options, bounded};
use buffers::Buffers;
use document::{Document, Node, item};
use materials::{Materials, UvMapping};
use nodes::Placed;

/// The most primitives in a scene, after instancing. Each costs far more than a triangle.
const MAX_PARTS: u64 = 10_000_000;

/// Extensions, or how their names start, that are read or that move no surface.
const HARMLESS: &[&str] = &[
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "EXT_meshopt_compression",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
];

pub fn read(source: Source, path: &Path, options: &Options, contents: &mut Contents) -> Result<()> {
    let file = source.into_bytes()?;
    let (json, binary) = buffers::split(&file)?;
    let document = Document::parse(json)?;
    contents.up.get_or_insert(Up::Y);
    for name in &document.extensions_required {
        if !HARMLESS.iter().any(|known| name.starts_with(known)) {
            contents.warnings.push(format!(
                "it needs the extension {name:?}, which was ignored; \
                 if something is missing, export without it"
            ));
        }
    }
    let buffers = Buffers::new(&document, path, binary);
    let placed = nodes::place(&buffers)?;
    let mut importer = Importer {
        uses_left: count_uses(&document, &placed)?,
        buffers: &buffers,
        materials: Materials::new(&buffers, options.opaque),
        known_materials: BTreeMap::new(),
        meshes: BTreeMap::new(),
        renumbering: Renumbering::default(),
        triangles: 0,
        contents,
    };
    let mut objects: Vec<u32> = Vec::with_capacity(placed.len());
    for entry in &placed {
        let parent = entry.parent.map(|parent| objects[parent]);
        objects.push(importer.add_node(entry, parent)?);
    }
    Ok(())
}

/// How many nodes use each mesh. Refuses a scene beyond the limits before any of it is read.
fn count_uses(document: &Document, placed: &[Placed]) -> Result<Vec<usize>> {
    let mut uses = vec![0; document.meshes.len()];
    let mut copies = vec![0u64; document.meshes.len()];
    for (node, mesh) in placed.iter().filter_map(|entry| Some((entry.node, entry.node.mesh?))) {
        item(&document.meshes, "mesh", mesh)?;
        uses[mesh] += 1;
        copies[mesh] = copies[mesh].saturating_add(nodes::instance_count(document, node)? as u64);
    }
    let (mut triangles, mut parts) = (0u64, 0u64);
    for (mesh, &copies) in document.meshes.iter().zip(&copies).filter(|(_, copies)| **copies > 0) {
        parts = parts.saturating_add(copies.saturating_mul(mesh.primitives.len().max(1) as u64));
        for primitive in &mesh.primitives {
            let each = primitive::triangle_count(document, primitive)?;
            triangles = triangles.saturating_add(each.saturating_mul(copies));
        }
    }
    check_triangle_count(triangles)?;
    if parts > MAX_PARTS {
        let message = format!("{parts} placed meshes are more than the limit of {MAX_PARTS}");
        return Err(Error::new(ErrorKind::TooLarge, message).with_remedy("leave out the smallest"));
    }
    Ok(uses)
}

struct Importer<'a> {
    buffers: &'a Buffers<'a>,
    materials: Materials<'a>,
    /// By the file's number for it: the level's number, and how its cutout lies.
    known_materials: BTreeMap<Option<usize>, (u32, Option<UvMapping>)>,
    /// Meshes that have been read and that a later node will use too.
    meshes: BTreeMap<usize, Vec<Part>>,
    uses_left: Vec<usize>,
    renumbering: Renumbering,
    /// Those placed so far. A Draco stream may hold more than its accessor claims.
    triangles: u64,
    contents: &'a mut Contents,
}

impl Importer<'_> {
    /// Adds an object for a node, and one beside it for each further instance.
    fn add_node(&mut self, placed: &Placed, parent: Option<u32>) -> Result<u32> {
        let node = placed.node;
        let mesh_name = node.mesh.and_then(|mesh| self.buffers.document.meshes[mesh].name.as_ref());
        let name = node.name.as_ref().filter(|name| !name.is_empty()).or(mesh_name);
        let object = Object { name: name.map_or("", |name| bounded(name)).into(), parent };
        let first = self.contents.level.objects.len() as u32;
        let instances = node.mesh.map(|_| nodes::instances(self.buffers, placed)).transpose()?;
        let instances = instances.unwrap_or_else(|| vec![placed.to_world]);
        self.contents.level.objects.resize(first as usize + instances.len().max(1), object);
        for (object, to_world) in (first..).zip(&instances) {
            let hinge = extras::hinge(&node.extras, to_world);
            if hinge.is_none() && node.extras.get("hinge").is_some() && object == first {
                let name = &self.contents.level.objects[object as usize].name;
                let warning = format!(
                    "the `hinge` of {name:?} is ignored; give it a `pivot` of three numbers"
                );
                self.contents.warnings.push(warning);
            }
            match extras::is_door(&node.extras).or(hinge.map(|_| true)) {
                Some(true) => self.contents.level.doors.push(Door { object, hinge }),
                Some(false) => self.contents.fixed.push(object),
                None => {}
            }
        }
        if let Some(mesh) = node.mesh {
            self.add_parts(node, mesh, first, &instances)?;
        }
        Ok(first)
    }

    /// Places a mesh once for each of the `instances`, whose objects start at `first`.
    fn add_parts(
        &mut self,
        node: &Node,
        mesh: usize,
        first: u32,
        instances: &[DAffine3],
    ) -> Result<()> {
        let cached = self.meshes.remove(&mesh).filter(|_| node.weights.is_none());
        let mut parts = cached.map_or_else(|| self.read_mesh(node, mesh), Ok)?;
        let each: u64 = parts.iter().map(|part| part.triangles.len() as u64).sum();
        self.triangles += each * instances.len() as u64;
        check_triangle_count(self.triangles)?;
        self.uses_left[mesh] -= 1;
        let is_needed_later = self.uses_left[mesh] > 0 && node.weights.is_none();
        let level = &mut self.contents.level;
        for (index, to_world) in instances.iter().enumerate() {
            let is_last = index + 1 == instances.len() && !is_needed_later;
            for part in &mut parts {
                let part = if is_last { std::mem::take(part) } else { copy(part)? };
                level.parts.push(Part { object: first + index as u32, ..moved(part, to_world) });
            }
        }
        if is_needed_later {
            self.meshes.insert(mesh, parts);
        }
        Ok(())
    }

    fn read_mesh(&mut self, node: &Node, mesh: usize) -> Result<Vec<Part>> {
        let document = self.buffers.document;
        let mesh = &document.meshes[mesh];
        let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
        let mut parts = Vec::new();
        for primitive in &mesh.primitives {
            if primitive::triangle_count(document, primitive)? > 0 {
                self.learn_material(primitive.material)?;
                let (material, uvs) = &self.known_materials[&primitive.material];
                let renumbering = &mut self.renumbering;
                let part =
                    primitive::read(self.buffers, primitive, weights, uvs.as_ref(), renumbering)?;
                parts.push(Part { material: *material, ..part });
            }
        }
        Ok(parts)
    }

    fn learn_material(&mut self, index: Option<usize>) -> Result<()> {
        if self.known_materials.contains_key(&index) {
            return Ok(());
        }
        let (material, uvs) = match index {
            Some(index) => {
                let given = item(&self.buffers.document.materials, "material", index)?;
                self.materials.read(given, &mut self.contents.warnings)
            }
            None => (Material::new("", Blocks::ALL), None),
        };
        let materials = &mut self.contents.level.materials;
        self.known_materials.insert(index, (materials.len() as u32, uvs));
        materials.push(material);
        Ok(())
    }
}

/// A small file can place a mesh so often that memory runs out, which must be an error.
fn copy(part: &Part) -> Result<Part> {
    fn list<T: Copy>(items: &[T]) -> Result<Vec<T>> {
        let mut copy = reserved(items.len() as u64)?;
        copy.extend_from_slice(items);
        Ok(copy)
    }
    let (vertices, triangles, uvs) =
        (list(&part.vertices)?, list(&part.triangles)?, list(&part.uvs)?);
    Ok(Part { vertices, triangles, uvs, ..*part })
}

fn moved(mut part: Part, to_world: &DAffine3) -> Part {
    for vertex in &mut part.vertices {
        *vertex = to_world.matrix3 * *vertex + to_world.translation;
    }
    if to_world.matrix3.determinant() < 0.0 {
        part.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    part
}
