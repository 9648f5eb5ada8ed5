//! A recorded track, laid on a level.

use std::path::Path;

use glam::DVec3;
use zaroff_core::{Error, ErrorKind, Point, Result, Up};
use zaroff_formats::track::{self, Row, Whereabouts};
use zaroff_formats::{Earth, LatLon};

use crate::Level;
use crate::checks::checked_time;

/// Metres from the map beyond which its flat frame no longer serves.
const FARTHEST: f64 = 1_000_000.0;
/// Seconds between fixes beyond which one says nothing of the next.
const SPARSE: f64 = 30.0;
/// No receiver gives fixes so few seconds apart, but a spreadsheet's days look like this.
const DENSE: f64 = 0.001;

/// The fixes of a CSV or GPX file, in a level's coordinates.
///
/// A CSV file has the columns `time,lat,lon` or `time,x,y,z`, and its times are seconds or ISO 8601.
/// It is an error if time runs backwards, or if latitude and longitude are swapped.
#[derive(Clone, Debug)]
pub struct TrackFile {
    fixes: Vec<(f64, [f64; 3])>,
    warnings: Vec<String>,
    /// With the level's up, if the file gave latitudes and longitudes.
    earth: Option<(Earth, DVec3)>,
}

impl TrackFile {
    /// Reads a file of up to 256 MB. Errors name the file and the line.
    pub fn read(path: impl AsRef<Path>, level: &Level) -> Result<Self> {
        let rows = track::read(path.as_ref())?;
        Self::lay(&rows, level).map_err(|error| error.in_file(path))
    }

    /// Each fix's time and place. There is at least one. A date is seconds from 1970.
    pub fn fixes(&self) -> &[(f64, [f64; 3])] {
        &self.fixes
    }

    /// What may make the answers worse than expected, such as leaving the map.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The latitude and longitude of a place, on the map or off it, if that is how the file gave places.
    pub fn lat_lon(&self, place: impl Point) -> Option<[f64; 2]> {
        let (earth, up) = self.earth.as_ref()?;
        let LatLon { lat, lon } = earth.seen_from_above(place.xyz().into(), *up);
        Some([lat, lon])
    }

    fn lay(rows: &[Row], level: &Level) -> Result<Self> {
        let up = if level.frame.up() == Up::Z { DVec3::Z } else { DVec3::Y };
        let [min, max] = level.bounds().unwrap_or_default().map(DVec3::from);
        let is_on_map =
            |place: DVec3| (place - place.max(min).min(max)) * (1.0 - up) == DVec3::ZERO;
        let mut fixes = Vec::with_capacity(rows.len());
        let mut earth = None;
        for row in rows {
            let place = match row.place {
                Whereabouts::InLevel(place) => Ok(DVec3::from(place)),
                Whereabouts::OnEarth(place) => {
                    let earth = *earth.insert(level.earth()?);
                    on_earth(earth, place, fixes.is_empty(), &is_on_map)
                }
            };
            let checked = place.and_then(|place| {
                level.about_zero().place_in("the fix", place.to_array())?;
                Ok((checked_time(row.time)?, place.to_array()))
            });
            fixes.push(checked.map_err(|error| error.at_line(row.line))?);
        }
        let off_map = rows.iter().zip(&fixes).filter(|(_, fix)| !is_on_map(fix.1.into()));
        let mut warnings = warnings(rows, off_map.map(|(row, _)| row.line));
        if let (Whereabouts::InLevel([x, y, _]), Ok(earth)) = (rows[0].place, level.earth()) {
            let mut as_degrees = [(x, y), (y, x)].map(|(lat, lon)| LatLon { lat, lon }).into_iter();
            let fits = |place: LatLon| {
                place.lat.abs() <= 90.0
                    && place.lon.abs() <= 360.0
                    && earth.distance_to(place) <= FARTHEST
                    && is_on_map(earth.surface_at(place))
            };
            if as_degrees.any(fits) {
                let warning = "x and y look like degrees, but are read as the level's coordinates; name the columns lat and lon";
                warnings.push(warning.into());
            }
        }
        Ok(Self { fixes, warnings, earth: earth.map(|earth| (earth.clone(), up)) })
    }
}

fn on_earth(
    earth: &Earth,
    place: LatLon,
    is_first: bool,
    is_on_map: &impl Fn(DVec3) -> bool,
) -> Result<DVec3> {
    let distance = |place: LatLon| {
        let is_sound = place.lat.abs() <= 90.0 && place.lon.abs() <= 360.0;
        if is_sound { earth.distance_to(place) } else { f64::INFINITY }
    };
    let (LatLon { lat, lon }, middle) = (place, earth.origin());
    let (away, swapped_away) = (distance(place), distance(LatLon { lat: lon, lon: lat }));
    let point = (away <= FARTHEST).then(|| earth.surface_at(place));
    // Where a map's latitude is near its longitude, a drive may truly pass the mirror of the map.
    let seems_swapped = match point {
        Some(point) => is_first && !is_on_map(point) && swapped_away < away / 4.0,
        None => swapped_away <= FARTHEST,
    };
    let around =
        format!("the map is around latitude {:.4}, longitude {:.4}", middle.lat, middle.lon);
    let (message, remedy) = match point {
        _ if seems_swapped => (
            format!("latitude and longitude are swapped: the fix is at {lat}, {lon}, and {around}"),
            "exchange the two columns' names",
        ),
        Some(point) => return Ok(point),
        None if away.is_finite() => (
            format!("the fix at {lat}, {lon} is more than 1,000 km from the map: {around}"),
            "use the map of this track, or remove the fix",
        ),
        None => (
            format!("latitude {lat}, longitude {lon} is no place on the earth"),
            "give degrees, with the latitude from -90 to 90",
        ),
    };
    Err(Error::new(ErrorKind::InvalidArgument, message).with_remedy(remedy))
}

fn warnings(rows: &[Row], mut off_map: impl Iterator<Item = u64>) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(line) = off_map.next() {
        let (count, all) = (1 + off_map.count(), rows.len());
        warnings.push(format!(
            "the track leaves the map at line {line}; nothing is known of the roads there ({count} of {all} fixes)"
        ));
    }
    let mut repeats = rows.windows(2).filter(|pair| pair[0].time == pair[1].time);
    if let Some(pair) = repeats.next() {
        let (line, count) = (pair[1].line, 1 + repeats.count());
        warnings.push(format!("a fix with the time of the one before is ignored, first at line {line} ({count} in all)"));
    }
    let gaps = rows.windows(2).filter(|pair| pair[1].time - pair[0].time > SPARSE).count();
    if 2 * gaps >= rows.len() {
        warnings.push(format!(
            "most fixes are more than {SPARSE} s apart, which is too few to tell how it moves; if the times are milliseconds, give seconds"
        ));
    }
    let is_dense =
        |pair: &&[Row]| pair[1].time > pair[0].time && pair[1].time - pair[0].time < DENSE;
    if 2 * rows.windows(2).filter(is_dense).count() >= rows.len() {
        let warning = "most fixes are under a millisecond apart; if the times are days, give seconds or ISO 8601";
        warnings.push(warning.into());
    }
    warnings
}
