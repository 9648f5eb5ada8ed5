//! Depth views.

use std::mem::MaybeUninit;

use zaroff::Viewport;

use crate::ffi::{ZaroffStatus, create, guard, need, room};
use crate::scene::ZaroffScene;
use crate::vector::ZaroffVec3;

/// A pinhole view that gives a depth for each pixel.
pub struct ZaroffViewport {
    inner: Viewport,
    pixels: usize,
}

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_viewport_free(viewport: Option<Box<ZaroffViewport>>) {
    drop(viewport);
}

/// Square pixels, `fov` degrees from side to side, showing nothing beyond `range` metres, or with 0
/// no limit.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_viewport_new(
    width: u32,
    height: u32,
    fov: f64,
    range: f64,
    out_viewport: Option<&mut MaybeUninit<Option<Box<ZaroffViewport>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_viewport = need("out_viewport", out_viewport)?.write(None);
        let mut inner = Viewport::new(width, height)?.with_fov(fov)?;
        if range != 0.0 {
            inner = inner.with_range(range)?;
        }
        create(out_viewport, ZaroffViewport { inner, pixels: width as usize * height as usize })
    })
}

/// The metres along the gaze of each pixel, in rows from the top left; infinite where nothing is in
/// range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_viewport_render(
    viewport: Option<&mut ZaroffViewport>,
    scene: Option<&ZaroffScene>,
    eye: ZaroffVec3,
    gaze: ZaroffVec3,
    up: ZaroffVec3,
    out_depths: *mut f32,
    capacity: usize,
) -> ZaroffStatus {
    guard(|| {
        let viewport = need("viewport", viewport)?;
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_depths = unsafe { room("out_depths", out_depths, capacity, viewport.pixels) }?;
        Ok(viewport.inner.render(&scene.0, eye, gaze, up)?.copy_depths(out_depths)?)
    })
}
