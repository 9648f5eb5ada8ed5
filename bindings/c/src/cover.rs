//! Searching for hiding places.

use std::mem::MaybeUninit;

use zaroff::{Cover, CoverSearch, HidingSpot};

use crate::body::ZaroffPosture;
use crate::cover_query::ZaroffCoverQuery;
use crate::ffi::{
    List, Outcome, ZaroffStatus, create, guard, invalid, need, nth, put, put_if_found,
};
use crate::path_options::ZaroffPathOptions;
use crate::scene::ZaroffScene;
use crate::surface::ZaroffSurface;
use crate::vector::ZaroffVec3;

/// One search for cover at a time, and its answer. Without a surface, rays find the ground, and a
/// walk is one straight leg or two.
pub struct ZaroffCoverSearch(CoverSearch);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cover_search_free(cover_search: Option<Box<ZaroffCoverSearch>>) {
    drop(cover_search);
}

/// A place for feet, and how to be there.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ZaroffHidingSpot {
    /// On the ground.
    pub at: ZaroffVec3,
    /// A level unit vector. A lying body must keep to it; an upright one may turn.
    pub facing: ZaroffVec3,
    /// Where to put the eye to see what is watched, or else a threat, if `has_peek`.
    pub peek: ZaroffVec3,
    /// Metres walked to get there.
    pub distance: f64,
    /// What it costs by the query's weights.
    pub cost: f64,
    /// The share of the body that shows. It is 0 for all but the least exposed spot.
    pub seen: f64,
    /// The tallest posture that is hidden there.
    pub posture: ZaroffPosture,
    /// Whether the whole body has been proved hidden.
    pub confirmed: bool,
    /// Whether peeking was asked about, and can be done.
    pub has_peek: bool,
    /// Whether it misses a limit, and is offered for want of a spot that meets them all.
    pub misses: bool,
}

impl From<&HidingSpot> for ZaroffHidingSpot {
    fn from(spot: &HidingSpot) -> Self {
        Self {
            at: spot.at.into(),
            facing: spot.facing.into(),
            peek: spot.peek.unwrap_or_default().into(),
            distance: spot.distance,
            cost: spot.cost,
            seen: spot.seen,
            posture: spot.posture.into(),
            confirmed: spot.confirmed,
            has_peek: spot.peek.is_some(),
            misses: spot.misses.is_some(),
        }
    }
}

fn cover<'a>(
    scene: &'a ZaroffScene,
    surface: Option<&'a ZaroffSurface>,
    options: Option<&'a ZaroffPathOptions>,
) -> Outcome<Cover<'a>> {
    match (surface, options) {
        (Some(surface), _) => Ok(Cover::new(&scene.0).on(surface.query(options))),
        (None, None) => Ok(Cover::new(&scene.0)),
        (None, Some(_)) => Err(invalid("path options need a surface")),
    }
}

/// A search with no answer yet.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cover_search_new(
    out_search: Option<&mut MaybeUninit<Option<Box<ZaroffCoverSearch>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_search = need("out_search", out_search)?.write(None);
        create(out_search, ZaroffCoverSearch(CoverSearch::default()))
    })
}

/// Searches to the end, and gives the best place that hides the whole body from every threat, if
/// there is one.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cover_search_find(
    search: Option<&mut ZaroffCoverSearch>,
    scene: Option<&ZaroffScene>,
    query: Option<&ZaroffCoverQuery>,
    surface_or_null: Option<&ZaroffSurface>,
    options_or_null: Option<&ZaroffPathOptions>,
    out_best: Option<&mut MaybeUninit<ZaroffHidingSpot>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let search = need("search", search)?;
        let scene = need("scene", scene)?;
        let query = need("query", query)?;
        let out_best = need("out_best", out_best)?;
        let out_found = need("out_found", out_found)?;
        let answer =
            search.0.find(cover(scene, surface_or_null, options_or_null)?, &query.whole())?;
        put_if_found(out_best, out_found, answer.best().map(Into::into))
    })
}

/// Begins a search to spread over ticks, and forgets the last.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cover_search_start(
    search: Option<&mut ZaroffCoverSearch>,
    scene: Option<&ZaroffScene>,
    query: Option<&ZaroffCoverQuery>,
    surface_or_null: Option<&ZaroffSurface>,
    options_or_null: Option<&ZaroffPathOptions>,
) -> ZaroffStatus {
    guard(|| {
        let search = need("search", search)?;
        let scene = need("scene", scene)?;
        let query = need("query", query)?;
        Ok(search.0.start(cover(scene, surface_or_null, options_or_null)?, &query.whole())?)
    })
}

/// Goes on until about `rays` more have been cast, and says whether the search has ended.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cover_search_advance(
    search: Option<&mut ZaroffCoverSearch>,
    scene: Option<&ZaroffScene>,
    rays: usize,
    surface_or_null: Option<&ZaroffSurface>,
    options_or_null: Option<&ZaroffPathOptions>,
    out_ended: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let search = need("search", search)?;
        let scene = need("scene", scene)?;
        let out_ended = need("out_ended", out_ended)?;
        put(out_ended, search.0.advance(cover(scene, surface_or_null, options_or_null)?, rays)?)
    })
}

/// The hiding places found so far, best first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_cover_search_spots(
    search: Option<&ZaroffCoverSearch>,
    out_spots: *mut ZaroffHidingSpot,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let search = need("search", search)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_spots = unsafe { List::new("out_spots", out_spots, capacity, out_count) }?;
        out_spots.fill(&search.0.answer().spots)
    })
}

/// The walk from the body's feet to one of the spots, by its index. A host's own candidate has
/// none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_cover_search_path(
    search: Option<&ZaroffCoverSearch>,
    spot: usize,
    out_points: *mut ZaroffVec3,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let search = need("search", search)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_points = unsafe { List::new("out_points", out_points, capacity, out_count) }?;
        out_points.fill(nth("spot", &search.0.answer().spots, spot)?.path.iter().copied())
    })
}

/// While a search goes on and has no spot yet: a place to set off for.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cover_search_tentative(
    search: Option<&ZaroffCoverSearch>,
    out_spot: Option<&mut MaybeUninit<ZaroffHidingSpot>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let search = need("search", search)?;
        let out_spot = need("out_spot", out_spot)?;
        let out_found = need("out_found", out_found)?;
        put_if_found(out_spot, out_found, search.0.answer().tentative.as_ref().map(Into::into))
    })
}

/// When there is no hiding place: where the least of the body shows.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cover_search_least_exposed(
    search: Option<&ZaroffCoverSearch>,
    out_spot: Option<&mut MaybeUninit<ZaroffHidingSpot>>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let search = need("search", search)?;
        let out_spot = need("out_spot", out_spot)?;
        let out_found = need("out_found", out_found)?;
        put_if_found(out_spot, out_found, search.0.answer().least_exposed.as_ref().map(Into::into))
    })
}

/// Whether one of the spots, by its index, still holds against a query's threats. It costs a few
/// rays for each.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_cover_search_recheck(
    search: Option<&mut ZaroffCoverSearch>,
    scene: Option<&ZaroffScene>,
    query: Option<&ZaroffCoverQuery>,
    spot: usize,
    surface_or_null: Option<&ZaroffSurface>,
    options_or_null: Option<&ZaroffPathOptions>,
    out_holds: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let search = need("search", search)?;
        let scene = need("scene", scene)?;
        let query = need("query", query)?;
        let out_holds = need("out_holds", out_holds)?;
        let spot = nth("spot", &search.0.answer().spots, spot)?.clone();
        let cover = cover(scene, surface_or_null, options_or_null)?;
        put(out_holds, search.0.recheck(cover, &query.whole(), &spot)?.is_none())
    })
}

/// The way from a query's feet to a goal that its threats see least of; no points if there is none.
/// A metre in sight costs `wariness` metres more than a hidden one, and 10 is cautious.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_cover_query_least_exposed_path(
    query: Option<&ZaroffCoverQuery>,
    scene: Option<&ZaroffScene>,
    surface: Option<&ZaroffSurface>,
    goal: ZaroffVec3,
    wariness: f64,
    options_or_null: Option<&ZaroffPathOptions>,
    out_points: *mut ZaroffVec3,
    capacity: usize,
    out_count: Option<&mut MaybeUninit<usize>>,
) -> ZaroffStatus {
    guard(|| {
        let query = need("query", query)?;
        let scene = need("scene", scene)?;
        let surface = need("surface", surface)?;
        // SAFETY: the caller promises room for `capacity` items.
        let out_points = unsafe { List::new("out_points", out_points, capacity, out_count) }?;
        let cover = cover(scene, Some(surface), options_or_null)?;
        out_points.fill(
            cover
                .least_exposed_path(&query.whole(), goal, wariness)?
                .into_iter()
                .flat_map(|path| path.points),
        )
    })
}
