//! Levels from files and by name.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use zaroff::{BuiltIn, Level, LoadOptions};

use crate::ffi::{
    List, Outcome, ZaroffStatus, choice, create, growable, guard, init_sized, items, mirror_in,
    need, put, read_sized, text,
};
use crate::frame::{ZaroffFrame, ZaroffUp};
use crate::vector::ZaroffVec3;

/// Triangles, materials and doors, from which a scene is built.
pub struct ZaroffLevel(pub Level);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_level_free(level: Option<Box<ZaroffLevel>>) {
    drop(level);
}

/// A level that needs no file. Each is in metres with Y up, about the origin.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffBuiltIn {
    /// Eight furnished rooms with doors and windows, in a hedged garden.
    House = 0,
    /// Streets and a square, 80 m across.
    Town = 1,
    /// Fifteen storeys of offices.
    Tower = 2,
    /// A closed rock about 100 m long, to be walked on every side.
    Asteroid = 3,
    /// 3 km of terrain with roads, a river and woods.
    Valley = 4,
}

mirror_in!(ZaroffBuiltIn, BuiltIn: House, Town, Tower, Asteroid, Valley);

/// What a level's file may not say itself.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffLoadOptions {
    /// The size of this struct in the caller's header, as `zaroff_load_options_init` sets it.
    pub size: u32,
    /// The axis that is up, if `has_up`.
    pub up: MaybeUninit<ZaroffUp>,
    /// False by default, for the format's own axis or else a guess from the shape.
    pub has_up: bool,
    /// Whether every triangle blocks everything, and nothing is a door. False by default.
    pub opaque: bool,
    /// Metres per unit, or per pixel of a floor plan. 0, the default, leaves it to the format.
    pub scale: f64,
    /// Metres between the samples of a height map. 0, the default, leaves it to the file.
    pub pixel_size: f64,
    /// Metres for each step in a height map's values. 0, the default, leaves it to the file.
    pub height_scale: f64,
}

growable!(ZaroffLoadOptions, first ended with height_scale);

impl Default for ZaroffLoadOptions {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            up: MaybeUninit::new(ZaroffUp::Y),
            has_up: false,
            opaque: false,
            scale: 0.0,
            pixel_size: 0.0,
            height_scale: 0.0,
        }
    }
}

/// Fills in the defaults. Give `sizeof` the struct as `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_load_options_init(
    out_load_options: *mut ZaroffLoadOptions,
    size: usize,
) -> ZaroffStatus {
    // SAFETY: the caller promises `size` bytes.
    guard(|| unsafe { init_sized("out_load_options", out_load_options, size) })
}

impl ZaroffLoadOptions {
    pub fn checked(&self) -> Outcome<LoadOptions> {
        let mut options = LoadOptions::default().with_opaque(self.opaque);
        if self.has_up {
            options = options.with_up(choice("up", self.up)?);
        }
        if self.scale != 0.0 {
            options = options.with_scale(self.scale);
        }
        if self.pixel_size != 0.0 {
            options = options.with_pixel_size([self.pixel_size; 2]);
        }
        if self.height_scale != 0.0 {
            options = options.with_height_scale(self.height_scale);
        }
        Ok(options)
    }
}

/// Reads a mesh, a height map, a street map, a floor plan or a baked level. Look at its warnings
/// after.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_load(
    path: *const c_char,
    options_or_null: *const ZaroffLoadOptions,
    out_level: Option<&mut MaybeUninit<Option<Box<ZaroffLevel>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_level = need("out_level", out_level)?.write(None);
        // SAFETY: the caller promises a string that ends in a zero.
        let path = unsafe { text("path", path) }?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let options = unsafe { read_sized("options", options_or_null) }?.unwrap_or_default();
        create(out_level, ZaroffLevel(Level::load_with(path, &options.checked()?)?))
    })
}

/// Reads the bytes of a file that `zaroff bake` wrote, as from an engine's own archive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_from_baked(
    bytes: *const u8,
    bytes_count: usize,
    out_level: Option<&mut MaybeUninit<Option<Box<ZaroffLevel>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_level = need("out_level", out_level)?.write(None);
        // SAFETY: the caller promises `bytes_count` items.
        let bytes = unsafe { items("bytes", bytes, bytes_count) }?;
        create(out_level, ZaroffLevel(Level::from_baked(bytes)?))
    })
}

/// Generates a built-in level.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_level_built_in(
    built_in: MaybeUninit<ZaroffBuiltIn>,
    seed: u64,
    out_level: Option<&mut MaybeUninit<Option<Box<ZaroffLevel>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_level = need("out_level", out_level)?.write(None);
        let built_in = choice("built_in", built_in)?;
        create(out_level, ZaroffLevel(built_in.generate(seed)))
    })
}

/// A copy under a materials file, whose rules say by name what things block and which are doors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_with_materials(
    level: Option<&ZaroffLevel>,
    path: *const c_char,
    out_level: Option<&mut MaybeUninit<Option<Box<ZaroffLevel>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_level = need("out_level", out_level)?.write(None);
        let level = need("level", level)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let path = unsafe { text("path", path) }?;
        create(out_level, ZaroffLevel(level.0.clone().with_materials(path)?))
    })
}

/// The units and axes that its places are in.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_level_frame(
    level: Option<&ZaroffLevel>,
    out_frame: Option<&mut MaybeUninit<ZaroffFrame>>,
) -> ZaroffStatus {
    guard(|| {
        let level = need("level", level)?;
        let out_frame = need("out_frame", out_frame)?;
        put(out_frame, level.0.frame().into())
    })
}

/// How many triangles it has.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_level_triangle_count(
    level: Option<&ZaroffLevel>,
    out_count: Option<&mut MaybeUninit<u64>>,
) -> ZaroffStatus {
    guard(|| {
        let level = need("level", level)?;
        let out_count = need("out_count", out_count)?;
        put(out_count, level.0.triangle_count())
    })
}

/// The least and the greatest corner of the box round every triangle, if there are any.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_level_bounds(
    level: Option<&ZaroffLevel>,
    out_low: Option<&mut MaybeUninit<ZaroffVec3>>,
    out_high: Option<&mut MaybeUninit<ZaroffVec3>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let level = need("level", level)?;
        let out_low = need("out_low", out_low)?;
        let out_high = need("out_high", out_high)?;
        let out_found = need("out_found", out_found)?;
        let bounds = level.0.bounds();
        let [low, high] = bounds.unwrap_or_default();
        out_low.write(low.into());
        out_high.write(high.into());
        put(out_found, bounds.is_some())
    })
}

/// What was missing, left out, assumed or mended while it was read, a line each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_level_warnings(
    level: Option<&ZaroffLevel>,
    out_text: *mut c_char,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let level = need("level", level)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_text = unsafe { List::new("out_text", out_text, capacity, out_count) }?;
        out_text.fill_text(&level.0.warnings().join("\n"))
    })
}
