//! Tracking a vehicle or a walker, and predicting it.

use std::mem::MaybeUninit;

use zaroff::{FootTrack, PathOptions, PredictionMethod, Predictor, Track};

use crate::ffi::{ZaroffStatus, choice, create, guard, mirror_in, need, put};
use crate::path_options::ZaroffPathOptions;
use crate::prediction::ZaroffPrediction;
use crate::surface::ZaroffSurface;
use crate::terrain_map::ZaroffTerrainMap;
use crate::vector::ZaroffVec3;

/// What has been seen of one vehicle. It keeps a summary, so it does not grow.
pub struct ZaroffTrack(Track);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_track_free(track: Option<Box<ZaroffTrack>>) {
    drop(track);
}

/// A track on a map, with no fixes yet.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_track_new(
    map: Option<&ZaroffTerrainMap>,
    out_track: Option<&mut MaybeUninit<Option<Box<ZaroffTrack>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_track = need("out_track", out_track)?.write(None);
        let map = need("map", map)?;
        create(out_track, ZaroffTrack(Track::new(&map.0)))
    })
}

/// Adds a fix at a time in seconds. Fixes may be noisy and come at any rate, but not out of order.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_track_observe(
    track: Option<&mut ZaroffTrack>,
    time: f64,
    place: ZaroffVec3,
) -> ZaroffStatus {
    guard(|| {
        let track = need("track", track)?;
        Ok(track.0.observe(time, place)?)
    })
}

/// How a vehicle is predicted.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffPredictionMethod {
    /// Along the road network, with branches at junctions, and by the terrain off it.
    Best = 0,
    /// By Hill, Kim and Gratch's neural network, which picks a heading from the terrain ahead.
    Net = 1,
    /// Straight on at the last second's velocity.
    Linear = 2,
}

mirror_in!(ZaroffPredictionMethod, PredictionMethod: Best, Net, Linear);

/// Says where vehicles will be. One serves any number of tracks, on any number of threads.
pub struct ZaroffPredictor(Predictor);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_predictor_free(predictor: Option<Box<ZaroffPredictor>>) {
    drop(predictor);
}

/// Predicts on a map by a method.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_predictor_new(
    map: Option<&ZaroffTerrainMap>,
    method: MaybeUninit<ZaroffPredictionMethod>,
    out_predictor: Option<&mut MaybeUninit<Option<Box<ZaroffPredictor>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_predictor = need("out_predictor", out_predictor)?.write(None);
        let map = need("map", map)?;
        let method = choice("method", method)?;
        create(out_predictor, ZaroffPredictor(Predictor::new(&map.0).with_method(method)))
    })
}

/// Fills a prediction with the seven seconds after a track's last fix, or empties it if there is no
/// fix.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_predictor_predict(
    predictor: Option<&ZaroffPredictor>,
    track: Option<&ZaroffTrack>,
    prediction: Option<&mut ZaroffPrediction>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let predictor = need("predictor", predictor)?;
        let track = need("track", track)?;
        let prediction = need("prediction", prediction)?;
        let out_found = need("out_found", out_found)?;
        prediction.0 = predictor.0.predict(&track.0)?;
        put(out_found, prediction.0.is_some())
    })
}

/// The latest sightings of somebody on foot, who is expected to keep to the walkable surface.
pub struct ZaroffFootTrack(FootTrack);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_foot_track_free(track: Option<Box<ZaroffFootTrack>>) {
    drop(track);
}

/// Somebody on a surface who has not been seen yet.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_foot_track_new(
    surface: Option<&ZaroffSurface>,
    out_track: Option<&mut MaybeUninit<Option<Box<ZaroffFootTrack>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_track = need("out_track", out_track)?.write(None);
        let surface = need("surface", surface)?;
        create(out_track, ZaroffFootTrack(FootTrack::new(&surface.0)))
    })
}

/// Adds a sighting at a time in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_foot_track_observe(
    track: Option<&mut ZaroffFootTrack>,
    time: f64,
    feet: ZaroffVec3,
) -> ZaroffStatus {
    guard(|| {
        let track = need("track", track)?;
        Ok(track.0.observe(time, feet)?)
    })
}

/// Fills a prediction with the seven seconds after the last sighting, or empties it if there is
/// none. The options are what the watcher believes of doors and areas.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_foot_track_predict(
    track: Option<&ZaroffFootTrack>,
    surface: Option<&ZaroffSurface>,
    prediction: Option<&mut ZaroffPrediction>,
    options_or_null: Option<&ZaroffPathOptions>,
    out_found: Option<&mut MaybeUninit<bool>>,
) -> ZaroffStatus {
    guard(|| {
        let track = need("track", track)?;
        let surface = need("surface", surface)?;
        let prediction = need("prediction", prediction)?;
        let out_found = need("out_found", out_found)?;
        let usual = PathOptions::default();
        prediction.0 =
            track.0.predict(&surface.0, options_or_null.map_or(&usual, |options| &options.0))?;
        put(out_found, prediction.0.is_some())
    })
}
