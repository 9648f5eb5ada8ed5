//! Ways over a surface, whole or a slice at a time.

use std::mem::MaybeUninit;

use zaroff::{DoorId, Path, PathEnd, PathFinder, Way};

use crate::ffi::{List, ZaroffStatus, create, guard, need, put};
use crate::path_options::ZaroffPathOptions;
use crate::scene::ZaroffDoorId;
use crate::surface::ZaroffSurface;
use crate::vector::ZaroffVec3;

/// Whether there is a way.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffWay {
    /// There is, and the finder holds it.
    Found = 0,
    /// The budget ran out. The search can go on.
    NotYet = 1,
    /// Nothing joins the ends. The finder holds the nearest approach, if the options asked for it.
    Unreachable = 2,
    /// The start is too far from the surface.
    StartOff = 3,
    /// The goal is too far from the surface.
    GoalOff = 4,
}

/// One search at a time, and the path that it found. Once it has grown to its work it allocates
/// nothing.
#[derive(Default)]
pub struct ZaroffPathFinder {
    inner: PathFinder,
    path: KeptPath,
}

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_finder_free(path_finder: Option<Box<ZaroffPathFinder>>) {
    drop(path_finder);
}

/// The finder lends its path only until the call returns.
#[derive(Default)]
struct KeptPath {
    points: Vec<[f64; 3]>,
    doors: Vec<DoorId>,
    length: f64,
}

impl KeptPath {
    fn clear(&mut self) {
        self.points.clear();
        self.doors.clear();
        self.length = 0.0;
    }

    fn keep(&mut self, way: Way<&Path>) -> ZaroffWay {
        let (answer, path) = match way {
            Way::Found(path) => (ZaroffWay::Found, Some(path)),
            Way::NotYet => (ZaroffWay::NotYet, None),
            Way::Unreachable { approach, .. } => (ZaroffWay::Unreachable, approach),
            Way::Off(off) if off.end == PathEnd::Start => (ZaroffWay::StartOff, None),
            Way::Off(_) => (ZaroffWay::GoalOff, None),
            _ => (ZaroffWay::Unreachable, None),
        };
        if let Some(path) = path {
            self.points.extend(path.points());
            self.doors.extend(path.doors());
            self.length = path.length();
        }
        answer
    }
}

/// A finder with no search yet.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_finder_new(
    out_finder: Option<&mut MaybeUninit<Option<Box<ZaroffPathFinder>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_finder = need("out_finder", out_finder)?.write(None);
        create(out_finder, ZaroffPathFinder::default())
    })
}

/// Searches to the end for the cheapest way between two places for feet.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_finder_find(
    finder: Option<&mut ZaroffPathFinder>,
    surface: Option<&ZaroffSurface>,
    from: ZaroffVec3,
    to: ZaroffVec3,
    options_or_null: Option<&ZaroffPathOptions>,
    out_way: Option<&mut MaybeUninit<ZaroffWay>>,
) -> ZaroffStatus {
    guard(|| {
        let finder = need("finder", finder)?;
        let surface = need("surface", surface)?;
        let out_way = need("out_way", out_way)?;
        finder.path.clear();
        put(out_way, finder.path.keep(finder.inner.find(surface.query(options_or_null), from, to)?))
    })
}

/// Begins a search, and drops any earlier one.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_finder_start(
    finder: Option<&mut ZaroffPathFinder>,
    surface: Option<&ZaroffSurface>,
    from: ZaroffVec3,
    to: ZaroffVec3,
    options_or_null: Option<&ZaroffPathOptions>,
) -> ZaroffStatus {
    guard(|| {
        let finder = need("finder", finder)?;
        let surface = need("surface", surface)?;
        finder.path.clear();
        Ok(finder.inner.start(surface.query(options_or_null), from, to)?)
    })
}

/// Crosses at most `budget` more polygons, with the surface and options that the search began with.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_finder_advance(
    finder: Option<&mut ZaroffPathFinder>,
    surface: Option<&ZaroffSurface>,
    budget: usize,
    options_or_null: Option<&ZaroffPathOptions>,
    out_way: Option<&mut MaybeUninit<ZaroffWay>>,
) -> ZaroffStatus {
    guard(|| {
        let finder = need("finder", finder)?;
        let surface = need("surface", surface)?;
        let out_way = need("out_way", out_way)?;
        finder.path.clear();
        put(
            out_way,
            finder.path.keep(finder.inner.advance(surface.query(options_or_null), budget)?),
        )
    })
}

/// Places for feet from start to goal; none if it holds no path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_path_finder_points(
    finder: Option<&ZaroffPathFinder>,
    out_points: *mut ZaroffVec3,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let finder = need("finder", finder)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_points = unsafe { List::new("out_points", out_points, capacity, out_count) }?;
        out_points.fill(finder.path.points.iter().copied())
    })
}

/// Metres along those points.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_finder_length(
    finder: Option<&ZaroffPathFinder>,
    out_metres: Option<&mut MaybeUninit<f64>>,
) -> ZaroffStatus {
    guard(|| {
        let finder = need("finder", finder)?;
        let out_metres = need("out_metres", out_metres)?;
        put(out_metres, finder.path.length)
    })
}

/// The doors that the path passes, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_path_finder_doors(
    finder: Option<&ZaroffPathFinder>,
    out_doors: *mut ZaroffDoorId,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let finder = need("finder", finder)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_doors = unsafe { List::new("out_doors", out_doors, capacity, out_count) }?;
        out_doors.fill(finder.path.doors.iter().map(|door| door.to_bits()))
    })
}
