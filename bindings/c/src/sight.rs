//! How much of a body an eye sees.

use std::mem::MaybeUninit;

use zaroff::{Body, Look, Pose, Sight, SightModel, SightScratch};

use crate::body::{ZaroffBody, ZaroffEye, ZaroffPose};
use crate::ffi::{ZaroffStatus, choice, create, guard, items, need, one_each, put, room};
use crate::query::{ZaroffQuery, channel_and_ignored};
use crate::scene::ZaroffScene;
use crate::vector::ZaroffVec3;

/// A way to find how much of a body is seen. None calls a hidden body seen.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffSightModel {
    /// A window that just holds the body. Its samples are the pixels of a side: 1 to 2,048, or 0
    /// for 24.
    Raster = 0,
    /// Rays to the most telling points. Its samples are the rays: 1 to 32, or 0 for 16.
    Rays = 1,
    /// The seen part as polygons. It misses nothing.
    Exact = 2,
    /// One ray, to the top of the head.
    Line = 3,
}

impl crate::ffi::Choice for ZaroffSightModel {
    type Rust = Self;

    fn from_number(number: u32) -> Option<Self> {
        [Self::Raster, Self::Rays, Self::Exact, Self::Line]
            .into_iter()
            .find(|&model| model as u32 == number)
    }
}

impl ZaroffSightModel {
    pub fn with_samples(self, samples: u32) -> SightModel {
        match (self, samples) {
            (Self::Raster, 0) => SightModel::RASTER,
            (Self::Raster, _) => SightModel::Raster(samples),
            (Self::Rays, 0) => SightModel::RAYS,
            (Self::Rays, _) => SightModel::Rays(samples),
            (Self::Exact, _) => SightModel::Exact,
            (Self::Line, _) => SightModel::Line,
        }
    }
}

/// How much of a body an eye sees.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct ZaroffSight {
    /// From 0 to 1: the seen share of the solid angle that the body would fill unobstructed.
    pub fraction: f64,
    /// The square metres that show, square to the line of sight.
    pub area: f64,
    /// A point of the body that is in view, if it is visible.
    pub aim: ZaroffVec3,
    /// A bit for each of the body's parts that shows, from the lowest.
    pub parts: u64,
    /// Whether any of the body shows.
    pub is_visible: bool,
}

impl ZaroffSight {
    fn of(sight: &Sight, body: &Body, pose: Pose) -> Self {
        // Both lists are in the body's order.
        let (mut seen, mut parts) = (sight.parts().peekable(), 0);
        for (bit, name) in (0..u64::BITS).zip(body.parts(pose.posture())) {
            parts |= u64::from(seen.next_if(|seen| seen == name).is_some()) << bit;
        }
        Self {
            fraction: sight.fraction(),
            area: sight.area(),
            aim: sight.aim().unwrap_or_default().into(),
            parts,
            is_visible: sight.is_visible(),
        }
    }
}

/// A way of looking at bodies, with the room to do it in. Keep one for each thread, and looks
/// allocate nothing.
pub struct ZaroffLook {
    model: SightModel,
    scratch: SightScratch,
}

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_look_free(look: Option<Box<ZaroffLook>>) {
    drop(look);
}

impl ZaroffLook {
    fn within<'a>(&self, scene: &'a ZaroffScene, query: Option<&'a ZaroffQuery>) -> Look<'a> {
        let (channel, ignored) = channel_and_ignored(query);
        scene.0.look(self.model).through(channel).ignoring(ignored)
    }
}

/// Looks by a model, with the samples that the model describes.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_look_new(
    model: MaybeUninit<ZaroffSightModel>,
    samples: u32,
    out_look: Option<&mut MaybeUninit<Option<Box<ZaroffLook>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_look = need("out_look", out_look)?.write(None);
        let model = choice("model", model)?;
        create(
            out_look,
            ZaroffLook { model: model.with_samples(samples), scratch: SightScratch::default() },
        )
    })
}

/// How much of a body an eye sees. What is outside its cone or range counts as hidden.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_look_see(
    look: Option<&mut ZaroffLook>,
    scene: Option<&ZaroffScene>,
    eye: Option<&ZaroffEye>,
    body: Option<&ZaroffBody>,
    pose: Option<&ZaroffPose>,
    query_or_null: Option<&ZaroffQuery>,
    out_sight: Option<&mut MaybeUninit<ZaroffSight>>,
) -> ZaroffStatus {
    guard(|| {
        let look = need("look", look)?;
        let scene = need("scene", scene)?;
        let eye = need("eye", eye)?;
        let body = need("body", body)?;
        let pose = need("pose", pose)?;
        let out_sight = need("out_sight", out_sight)?;
        let pose = pose.checked()?;
        let sight = look.within(scene, query_or_null).see(eye, &body.0, pose, &mut look.scratch)?;
        put(out_sight, ZaroffSight::of(&sight, &body.0, pose))
    })
}

/// What each of `eyes` sees of the body in that one of `poses`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_look_see_batch(
    look: Option<&mut ZaroffLook>,
    scene: Option<&ZaroffScene>,
    eyes: *const ZaroffEye,
    eyes_count: usize,
    body: Option<&ZaroffBody>,
    poses: *const ZaroffPose,
    poses_count: usize,
    query_or_null: Option<&ZaroffQuery>,
    out_sights: *mut ZaroffSight,
    capacity: usize,
) -> ZaroffStatus {
    guard(|| {
        let look = need("look", look)?;
        let scene = need("scene", scene)?;
        // SAFETY: the caller promises `eyes_count` items.
        let eyes = unsafe { items("eyes", eyes, eyes_count) }?;
        let body = need("body", body)?;
        // SAFETY: the caller promises `poses_count` items.
        let poses = unsafe { items("poses", poses, poses_count) }?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_sights = unsafe { room("out_sights", out_sights, capacity, eyes.len()) }?;
        let within = look.within(scene, query_or_null);
        for ((eye, pose), out) in one_each(("eyes", eyes), ("poses", poses))?.zip(out_sights) {
            let pose = pose.checked()?;
            *out =
                ZaroffSight::of(&within.see(eye, &body.0, pose, &mut look.scratch)?, &body.0, pose);
        }
        Ok(())
    })
}

/// Whether none of a body shows. A few rays are tried first, so this is quicker than seeing it.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_look_is_hidden(
    look: Option<&mut ZaroffLook>,
    scene: Option<&ZaroffScene>,
    eye: Option<&ZaroffEye>,
    body: Option<&ZaroffBody>,
    pose: Option<&ZaroffPose>,
    query_or_null: Option<&ZaroffQuery>,
    out_hidden: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let look = need("look", look)?;
        let scene = need("scene", scene)?;
        let eye = need("eye", eye)?;
        let body = need("body", body)?;
        let pose = need("pose", pose)?;
        let out_hidden = need("out_hidden", out_hidden)?;
        let within = look.within(scene, query_or_null);
        put(out_hidden, within.is_hidden(eye, &body.0, pose.checked()?, &mut look.scratch)?)
    })
}
