//! Finding a scene's walkable ground.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::mem::take;

use zaroff::{AreaVolume, BakeOptions, Surface, WalkerSize};

use crate::ffi::{
    Outcome, ZaroffStatus, create, growable, guard, init_sized, items, need, put, read_sized, text,
};
use crate::jobs::{ZaroffJobs, jobs_or_serial};
use crate::scene::ZaroffScene;
use crate::surface::ZaroffSurface;
use crate::vector::ZaroffVec3;

/// The size of a body that walks, and what it can climb. The default is a human's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffWalkerSize {
    /// The size of this struct in the caller's header, as `zaroff_walker_size_init` sets it.
    pub size: u32,
    /// Metres kept from walls and drops: 0.3 by default.
    pub radius: f64,
    /// Metres of headroom needed: 1.8 by default.
    pub height: f64,
    /// The highest step up or down in metres: 0.4 by default.
    pub step: f64,
    /// The steepest ground in degrees: 45 by default.
    pub slope: f64,
}

growable!(ZaroffWalkerSize, first ended with slope);

impl Default for ZaroffWalkerSize {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            radius: WalkerSize::default().radius(),
            height: WalkerSize::default().height(),
            step: WalkerSize::default().step(),
            slope: WalkerSize::default().slope(),
        }
    }
}

/// Fills in the defaults. Give `sizeof` the struct as `size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_walker_size_init(
    out_walker: *mut ZaroffWalkerSize,
    size: usize,
) -> ZaroffStatus {
    // SAFETY: the caller promises `size` bytes.
    guard(|| unsafe { init_sized("out_walker", out_walker, size) })
}

impl From<ZaroffWalkerSize> for WalkerSize {
    fn from(given: ZaroffWalkerSize) -> Self {
        Self::default()
            .with_radius(given.radius)
            .with_height(given.height)
            .with_step(given.step)
            .with_slope(given.slope)
    }
}

/// A box along the level's axes whose ground belongs to an area, such as a swamp or a field of
/// fire.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffAreaVolume {
    /// One corner.
    pub low: ZaroffVec3,
    /// The opposite corner.
    pub high: ZaroffVec3,
    /// The area.
    pub area: u8,
}

/// What to bake of a scene, how finely, and which area each piece of ground belongs to.
pub struct ZaroffBakeOptions(BakeOptions);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_bake_options_free(bake_options: Option<Box<ZaroffBakeOptions>>) {
    drop(bake_options);
}

impl ZaroffBakeOptions {
    fn change(&mut self, change: impl FnOnce(BakeOptions) -> BakeOptions) -> Outcome {
        self.0 = change(take(&mut self.0));
        Ok(())
    }
}

/// The defaults, which bake all of a scene as area 0. A value out of range is reported by the bake.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_bake_options_new(
    out_options: Option<&mut MaybeUninit<Option<Box<ZaroffBakeOptions>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_options = need("out_options", out_options)?.write(None);
        create(out_options, ZaroffBakeOptions(BakeOptions::default()))
    })
}

/// Bakes only the tiles within `metres` of a place along either level axis, at every height.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_bake_options_set_region_around(
    options: Option<&mut ZaroffBakeOptions>,
    place: ZaroffVec3,
    metres: f64,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.with_region_around(place, metres))
    })
}

/// Puts ground into `area` if its material or object has a name that matches `pattern`, where `*`
/// is any letters and `?` is one. The last match wins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_bake_options_add_area(
    options: Option<&mut ZaroffBakeOptions>,
    pattern: *const c_char,
    area: u8,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        // SAFETY: the caller promises a string that ends in a zero.
        let pattern = unsafe { text("pattern", pattern) }?;
        options.change(|options| options.with_area(pattern, area))
    })
}

/// Sets the metres between samples of the ground: by default, half the body's radius.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_bake_options_set_cell(
    options: Option<&mut ZaroffBakeOptions>,
    metres: f64,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.with_cell(metres))
    })
}

/// Sets the metres along a tile: 160 cells by default. Smaller tiles are quicker to rebake.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_bake_options_set_tile(
    options: Option<&mut ZaroffBakeOptions>,
    metres: f64,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.with_tile(metres))
    })
}

/// Keeps the ground inside closed solids, which is left out by default.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_bake_options_set_enclosed_ground(
    options: Option<&mut ZaroffBakeOptions>,
    keep: bool,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.with_enclosed_ground(keep))
    })
}

/// Finds all the ground of a scene on which a body fits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_surface_bake(
    scene: Option<&ZaroffScene>,
    walker_or_null: *const ZaroffWalkerSize,
    options_or_null: Option<&ZaroffBakeOptions>,
    jobs_or_null: Option<&ZaroffJobs>,
    out_surface: Option<&mut MaybeUninit<Option<Box<ZaroffSurface>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_surface = need("out_surface", out_surface)?.write(None);
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises as many bytes as its `size` says.
        let walker = unsafe { read_sized("walker", walker_or_null) }?.unwrap_or_default();
        let usual = BakeOptions::default();
        let options = options_or_null.map_or(&usual, |options| &options.0);
        let surface =
            Surface::bake_with(&scene.0, &walker.into(), options, jobs_or_serial(jobs_or_null))?;
        create(out_surface, ZaroffSurface(surface))
    })
}

/// Bakes what is not yet baked within `metres` of a place, and counts the tiles. With none, it
/// costs next to nothing.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_bake_around(
    surface: Option<&mut ZaroffSurface>,
    scene: Option<&ZaroffScene>,
    place: ZaroffVec3,
    metres: f64,
    jobs_or_null: Option<&ZaroffJobs>,
    out_tiles: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        let scene = need("scene", scene)?;
        let out_tiles = need("out_tiles", out_tiles)?;
        put(
            out_tiles,
            surface.0.bake_around(&scene.0, place, metres, jobs_or_serial(jobs_or_null))?,
        )
    })
}

/// Bakes anew the tiles in which instances or volumes have changed, and counts them. It also
/// follows the doors.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_surface_rebake(
    surface: Option<&mut ZaroffSurface>,
    scene: Option<&ZaroffScene>,
    jobs_or_null: Option<&ZaroffJobs>,
    out_tiles: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        let scene = need("scene", scene)?;
        let out_tiles = need("out_tiles", out_tiles)?;
        put(out_tiles, surface.0.rebake(&scene.0, jobs_or_serial(jobs_or_null))?)
    })
}

/// Replaces the volumes that give ground its area. They show after the next rebake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_surface_set_area_volumes(
    surface: Option<&mut ZaroffSurface>,
    volumes: *const ZaroffAreaVolume,
    volumes_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let surface = need("surface", surface)?;
        // SAFETY: the caller promises `volumes_count` items.
        let volumes = unsafe { items("volumes", volumes, volumes_count) }?;
        let cuboid =
            |volume: &ZaroffAreaVolume| AreaVolume::cuboid([volume.low, volume.high], volume.area);
        Ok(surface.0.set_area_volumes(&volumes.iter().map(cuboid).collect::<Vec<_>>())?)
    })
}
