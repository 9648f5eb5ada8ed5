//! Levels from an engine's arrays.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use zaroff::{Collider, Frame, HeightField, Hinge, Level, LevelBuilder, LevelMesh, Point, Winding};

use crate::blocks::{ZAROFF_BLOCKS_ALL, ZaroffBlocks, blocks_in};
use crate::ffi::{
    Outcome, ZaroffStatus, choice, create, growable, guard, init_sized, items, mirror_in, need,
    read_sized, text,
};
use crate::frame::ZaroffFrame;
use crate::level::ZaroffLevel;
use crate::vector::{ZaroffVec3, ZaroffVec3f};

/// Which side of a triangle is the outside. Only walking cares: ground is what faces up.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffWinding {
    /// As given, unless the level is plainly wound the other way throughout.
    Detect = 0,
    /// The cross product of `b - a` and `c - a` points outward, as in glTF, OBJ and Unity.
    Keep = 1,
    /// It points inward, as in Unreal and Godot.
    Reverse = 2,
}

mirror_in!(ZaroffWinding, Winding: Detect, Keep, Reverse);

/// What a mesh is, besides its triangles.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffMeshOptions {
    /// The size of this struct in the caller's header, as `zaroff_mesh_options_init` sets it.
    pub size: u32,
    /// What it stops: everything, by default.
    pub blocks: ZaroffBlocks,
    /// Whether it is a door, given shut. False by default.
    pub is_door: bool,
    /// A place on a door's hinge.
    pub hinge_pivot: ZaroffVec3,
    /// The direction of a door's hinge. With zero, the default, a hinge is found from its
    /// surroundings.
    pub hinge_axis: ZaroffVec3,
    /// How far a door turns about that hinge: 90 by default. A positive turn about +Y takes +Z to
    /// +X.
    pub hinge_degrees: f64,
}

growable!(ZaroffMeshOptions, first ended with hinge_degrees);

impl Default for ZaroffMeshOptions {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            blocks: ZAROFF_BLOCKS_ALL,
            is_door: false,
            hinge_pivot: ZaroffVec3::ZERO,
            hinge_axis: ZaroffVec3::ZERO,
            hinge_degrees: 90.0,
        }
    }
}

/// Fills in the defaults. Give `sizeof` the struct as `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_mesh_options_init(
    out_mesh_options: *mut ZaroffMeshOptions,
    size: usize,
) -> ZaroffStatus {
    // SAFETY: the caller promises `size` bytes.
    guard(|| unsafe { init_sized("out_mesh_options", out_mesh_options, size) })
}

impl ZaroffMeshOptions {
    fn mesh(&self, name: &str, vertices: &[impl Point], indices: &[u32]) -> Outcome<LevelMesh> {
        let mesh =
            LevelMesh::from_indices(name, vertices, indices).with_blocks(blocks_in(self.blocks)?);
        let hinge = self
            .hinge_axis
            .unless_zero()
            .map(|axis| Hinge::new(self.hinge_pivot, axis, self.hinge_degrees));
        Ok(if self.is_door { mesh.into_door(hinge) } else { mesh })
    }
}

/// Gathers an engine's meshes, colliders and terrain into a level. Each is copied, and is already
/// in its place.
pub struct ZaroffLevelBuilder(LevelBuilder);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_level_builder_free(level_builder: Option<Box<ZaroffLevelBuilder>>) {
    drop(level_builder);
}

impl ZaroffLevelBuilder {
    fn change(&mut self, change: impl FnOnce(LevelBuilder) -> LevelBuilder) -> Outcome {
        self.0 = change(std::mem::replace(&mut self.0, Level::builder(Frame::default())));
        Ok(())
    }

    fn add_collider(&mut self, name: &str, collider: Collider, blocks: ZaroffBlocks) -> Outcome {
        let collider = collider.with_name(name).with_blocks(blocks_in(blocks)?);
        self.change(|builder| builder.with_collider(&collider))
    }
}

/// Starts a level whose places are in `frame`.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_level_builder_new(
    frame: Option<&ZaroffFrame>,
    out_builder: Option<&mut MaybeUninit<Option<Box<ZaroffLevelBuilder>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_builder = need("out_builder", out_builder)?.write(None);
        let frame = need("frame", frame)?;
        create(out_builder, ZaroffLevelBuilder(Level::builder(frame.checked()?)))
    })
}

/// Says how the meshes are wound. Say it for a prop or a chunk, which has too little to go by.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_level_builder_set_winding(
    builder: Option<&mut ZaroffLevelBuilder>,
    winding: MaybeUninit<ZaroffWinding>,
) -> ZaroffStatus {
    guard(|| {
        let builder = need("builder", builder)?;
        let winding = choice("winding", winding)?;
        builder.change(|builder| builder.with_winding(winding))
    })
}

/// Adds a mesh, with three indices to a triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_builder_add_mesh(
    builder: Option<&mut ZaroffLevelBuilder>,
    name: *const c_char,
    vertices: *const ZaroffVec3,
    vertices_count: usize,
    indices: *const u32,
    indices_count: usize,
    options_or_null: *const ZaroffMeshOptions,
) -> ZaroffStatus {
    guard(|| {
        let builder = need("builder", builder)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let name = unsafe { text("name", name) }?;
        // SAFETY: the caller promises `vertices_count` items.
        let vertices = unsafe { items("vertices", vertices, vertices_count) }?;
        // SAFETY: the caller promises `indices_count` items.
        let indices = unsafe { items("indices", indices, indices_count) }?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let options = unsafe { read_sized("options", options_or_null) }?.unwrap_or_default();
        let mesh = options.mesh(name, vertices, indices)?;
        builder.change(|builder| builder.with_mesh(mesh))
    })
}

/// Adds a mesh whose vertices are single precision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_builder_add_mesh_f32(
    builder: Option<&mut ZaroffLevelBuilder>,
    name: *const c_char,
    vertices: *const ZaroffVec3f,
    vertices_count: usize,
    indices: *const u32,
    indices_count: usize,
    options_or_null: *const ZaroffMeshOptions,
) -> ZaroffStatus {
    guard(|| {
        let builder = need("builder", builder)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let name = unsafe { text("name", name) }?;
        // SAFETY: the caller promises `vertices_count` items.
        let vertices = unsafe { items("vertices", vertices, vertices_count) }?;
        // SAFETY: the caller promises `indices_count` items.
        let indices = unsafe { items("indices", indices, indices_count) }?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let options = unsafe { read_sized("options", options_or_null) }?.unwrap_or_default();
        let mesh = options.mesh(name, vertices, indices)?;
        builder.change(|builder| builder.with_mesh(mesh))
    })
}

/// Adds the box between two opposite corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_builder_add_cuboid(
    builder: Option<&mut ZaroffLevelBuilder>,
    name: *const c_char,
    low: ZaroffVec3,
    high: ZaroffVec3,
    blocks: ZaroffBlocks,
) -> ZaroffStatus {
    guard(|| {
        let builder = need("builder", builder)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let name = unsafe { text("name", name) }?;
        builder.add_collider(name, Collider::cuboid(low, high), blocks)
    })
}

/// Adds all within `radius` metres of the segment from `a` to `b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_builder_add_capsule(
    builder: Option<&mut ZaroffLevelBuilder>,
    name: *const c_char,
    a: ZaroffVec3,
    b: ZaroffVec3,
    radius: f64,
    blocks: ZaroffBlocks,
) -> ZaroffStatus {
    guard(|| {
        let builder = need("builder", builder)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let name = unsafe { text("name", name) }?;
        builder.add_collider(name, Collider::capsule(a, b, radius), blocks)
    })
}

/// Adds the convex hull of 4 to 4,096 points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_builder_add_convex(
    builder: Option<&mut ZaroffLevelBuilder>,
    name: *const c_char,
    points: *const ZaroffVec3,
    points_count: usize,
    blocks: ZaroffBlocks,
) -> ZaroffStatus {
    guard(|| {
        let builder = need("builder", builder)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let name = unsafe { text("name", name) }?;
        // SAFETY: the caller promises `points_count` items.
        let points = unsafe { items("points", points, points_count) }?;
        builder.add_collider(name, Collider::convex(points), blocks)
    })
}

/// Adds terrain: heights row by row from `corner`, where NaN leaves a hole. Columns run along +X,
/// and rows along +Z if Y is up or +Y if Z is. Heights and spacings are in the level's units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_builder_add_height_field(
    builder: Option<&mut ZaroffLevelBuilder>,
    name: *const c_char,
    columns: u32,
    rows: u32,
    heights: *const f32,
    heights_count: usize,
    corner: ZaroffVec3,
    column_spacing: f64,
    row_spacing: f64,
) -> ZaroffStatus {
    guard(|| {
        let builder = need("builder", builder)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let name = unsafe { text("name", name) }?;
        // SAFETY: the caller promises `heights_count` items.
        let heights = unsafe { items("heights", heights, heights_count) }?;
        let field = HeightField::new(name, [columns, rows], heights.to_vec())
            .with_corner(corner)
            .with_spacing([column_spacing, row_spacing]);
        builder.change(|builder| builder.with_height_field(field))
    })
}

/// Checks all that was added, and makes a level of it. An error names the mesh and the vertex or
/// triangle at fault.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_level_builder_build(
    builder: Option<&ZaroffLevelBuilder>,
    out_level: Option<&mut MaybeUninit<Option<Box<ZaroffLevel>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_level = need("out_level", out_level)?.write(None);
        let builder = need("builder", builder)?;
        create(out_level, ZaroffLevel(builder.0.clone().build()?))
    })
}
