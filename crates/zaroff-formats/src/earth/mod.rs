//! Where a level lies on the earth: a local east-north-up frame on the WGS 84 ellipsoid.

mod projection;

use glam::{DAffine2, DMat3, DVec2, DVec3, Vec3Swizzles};
use zaroff_core::{Error, ErrorKind, Mapping, Result};
use zaroff_scene::level::{HeightGrid, Post};

pub use projection::Projection;

/// Metres from the origin within which a map without terrain is taken to have ground.
const FARTHEST: f64 = 500_000.0;

/// The equator's radius, in metres.
const RADIUS: f64 = 6_378_137.0;
const FLATTENING: f64 = 1.0 / 298.257_223_563;
const ECCENTRICITY_SQUARED: f64 = FLATTENING * (2.0 - FLATTENING);
/// The most metres between a grid's posts. The earth bulges by about 1 cm over that distance.
const POST_METRES: f64 = 750.0;
/// The most samples between posts, at which they add a fifth of a byte to each.
const POST_SAMPLES: f64 = 16.0;

/// Degrees north and east.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LatLon {
    pub lat: f64,
    pub lon: f64,
}

impl LatLon {
    /// The same place, with its longitude within half a turn of `lon`.
    pub(crate) fn near(self, lon: f64) -> Self {
        Self { lon: self.lon - 360.0 * ((self.lon - lon) / 360.0).round(), ..self }
    }

    /// East, north and up here, in earth-centred axes.
    fn axes(self) -> DMat3 {
        let (sin_lat, cos_lat) = libm::sincos(self.lat.to_radians());
        let (sin_lon, cos_lon) = libm::sincos(self.lon.to_radians());
        DMat3::from_cols(
            DVec3::new(-sin_lon, cos_lon, 0.0),
            DVec3::new(-sin_lat * cos_lon, -sin_lat * sin_lon, cos_lat),
            DVec3::new(cos_lat * cos_lon, cos_lat * sin_lon, sin_lat),
        )
    }

    /// The point at sea level and the way up, in earth-centred metres.
    fn centred(self) -> (DVec3, DVec3) {
        let up = self.axes().z_axis;
        (up * DVec3::new(1.0, 1.0, 1.0 - ECCENTRICITY_SQUARED) * curvature(up.z), up)
    }

    fn under(centred: DVec3) -> Self {
        let from_axis = centred.xy().length();
        // Each round gains more than two digits.
        let lat = (0..7).fold(0.0, |lat, _| {
            let sin = libm::sin(lat);
            libm::atan2(centred.z + ECCENTRICITY_SQUARED * curvature(sin) * sin, from_axis)
        });
        Self { lat: lat.to_degrees(), lon: libm::atan2(centred.y, centred.x).to_degrees() }
    }
}

/// The ellipsoid's radius of curvature from east to west.
fn curvature(sin_lat: f64) -> f64 {
    RADIUS / (1.0 - ECCENTRICITY_SQUARED * sin_lat * sin_lat).sqrt()
}

/// Where a grid's samples lie on the earth.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Placement {
    pub projection: Projection,
    /// From a column and row to the projection's coordinates.
    pub to_map: DAffine2,
}

impl Placement {
    /// Samples `step` degrees of longitude and latitude apart, from the north-west.
    pub fn in_degrees(first: LatLon, step: DVec2) -> Self {
        let corner = DVec2::new(first.lon, first.lat);
        let to_map = DAffine2::from_cols(DVec2::X * step.x, DVec2::NEG_Y * step.y, corner);
        Self { projection: Projection::Degrees, to_map }
    }

    pub fn place_of(&self, sample: DVec2) -> LatLon {
        self.projection.inverse(self.to_map.transform_point2(sample))
    }

    pub fn middle(&self, size: [u32; 2]) -> LatLon {
        self.place_of(DVec2::from(size.map(|side| f64::from(side - 1) / 2.0)))
    }

    /// Whether a grid has an area, and corners that are places. Sines would wrap any number into one.
    fn is_on_earth(&self, size: [u32; 2]) -> bool {
        /// A margin round a map may pass a pole, or the date line.
        const MOST: LatLon = LatLon { lat: 91.0, lon: 540.0 };
        /// Metres by which a projection may miss its own inverse.
        const SLIP: f64 = 100.0;
        let [right, bottom] = size.map(|side| f64::from(side - 1));
        let is_place = |corner: [f64; 2]| {
            let on_map = self.to_map.transform_point2(corner.into());
            let place = self.projection.inverse(on_map);
            place.lat.abs() <= MOST.lat
                && place.lon.abs() <= MOST.lon
                && self.projection.forward(place).distance(on_map) < SLIP
        };
        self.to_map.matrix2.determinant().is_normal()
            && [[0.0, 0.0], [right, 0.0], [0.0, bottom], [right, bottom]].into_iter().all(is_place)
    }

    /// The column and row of a place, for a grid whose middle is at longitude `lon`.
    pub fn sample_at(&self, place: LatLon, lon: f64) -> DVec2 {
        let on_map = self.projection.forward(place.near(lon));
        self.to_map.matrix2.inverse() * (on_map - self.to_map.translation)
    }
}

/// Converts between a level's coordinates and latitude, longitude and height above the ground.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Earth {
    origin: LatLon,
    centred_origin: DVec3,
    /// From earth-centred axes to the level's.
    to_level: DMat3,
    /// Without one, the ground is at sea level everywhere.
    ground: Option<(Placement, HeightGrid)>,
}

impl Earth {
    /// Whether one that was read from a baked level can be asked.
    pub fn is_sound(&self) -> bool {
        self.ground.iter().all(|(_, grid)| grid.is_sound())
    }

    /// A frame whose zero is at sea level under `origin`.
    pub(crate) fn new(origin: LatLon, axes: &Mapping) -> Self {
        let [east, north, up] = [DVec3::X, DVec3::NEG_Z, DVec3::Y].map(|axis| axes.axes_out(axis));
        let to_level = DMat3::from_cols(east, north, up) * origin.axes().transpose();
        Self { origin, centred_origin: origin.centred().0, to_level, ground: None }
    }

    /// Lays heights above sea level on the curve of the earth.
    pub(crate) fn grid(
        &self,
        size: [u32; 2],
        heights: Vec<f32>,
        at: &Placement,
    ) -> Result<HeightGrid> {
        let post =
            |column, row| self.post(at.place_of(DVec2::new(f64::from(column), f64::from(row))));
        let middle = size.map(|side| side / 2);
        let cell =
            post(middle[0], middle[1]).base.distance(post(middle[0] + 1, middle[1] + 1).base);
        if !(cell > 0.0 && at.is_on_earth(size)) {
            return Err(crate::malformed("its coordinates are not a place on the earth")
                .with_remedy("export it again, or read it as flat with `--pixel-size`"));
        }
        let spacing = (POST_METRES / cell).clamp(1.0, POST_SAMPLES) as u32;
        // However coarse a grid is, its posts stay few.
        HeightGrid::new(size, heights, spacing.max(size[0].max(size[1]) / 1024), post)
    }

    pub(crate) fn with_ground(self, placement: Placement, grid: HeightGrid) -> Self {
        Self { ground: Some((placement, grid)), ..self }
    }

    /// What lies over the level's zero.
    pub fn origin(&self) -> LatLon {
        self.origin.near(0.0)
    }

    /// The point at sea level, and the way up.
    pub(crate) fn post(&self, place: LatLon) -> Post {
        let (centred, up) = place.centred();
        Post { base: self.to_level * (centred - self.centred_origin), up: self.to_level * up }
    }

    /// The point of the ground's own triangles at a place, unless the terrain has none there.
    pub(crate) fn ground_at(&self, place: LatLon) -> Option<DVec3> {
        let Some((placement, grid)) = &self.ground else {
            // A place so far off has lost a sign, or has its latitude and longitude swapped.
            return (self.distance_to(place) <= FARTHEST).then(|| self.post(place).base);
        };
        let last = DVec2::from(grid.size().map(|side| f64::from(side - 1)));
        let sample = placement.sample_at(place, self.origin.lon);
        let inside = sample.max(DVec2::ZERO).min(last);
        let cell = inside.floor().min(last - 1.0);
        let DVec2 { x: u, y: v } = inside - cell;
        let [first, second] = HeightGrid::cell_triangles(cell.x as u32, cell.y as u32);
        let (corners, shares) = if u + v <= 1.0 {
            (first, DVec3::new(1.0 - u - v, v, u))
        } else {
            (second, DVec3::new(1.0 - v, 1.0 - u, u + v - 1.0))
        };
        let [a, b, c] = corners.map(|[column, row]| grid.vertex(column, row));
        let point = DMat3::from_cols(a, b, c) * shares;
        (inside.distance(sample) < 1e-3 && point.is_finite()).then_some(point)
    }

    /// The level's coordinates of a place `height` metres above the ground.
    pub fn to_level(&self, place: LatLon, height: f64) -> Result<DVec3> {
        Ok(self.ground_or_error(place)? + self.post(place).up * height)
    }

    /// Where a point of the level is, and how many metres above the ground.
    pub fn to_earth(&self, point: DVec3) -> Result<(LatLon, f64)> {
        let place = self.under(point);
        Ok((place, (point - self.ground_or_error(place)?).dot(self.post(place).up)))
    }

    /// The ground at a place, or sea level where the terrain does not reach.
    pub fn surface_at(&self, place: LatLon) -> DVec3 {
        self.ground_at(place).unwrap_or_else(|| self.post(place).base)
    }

    /// The place whose [`Self::surface_at`] is under or over a point, along the level's own `up`.
    pub fn seen_from_above(&self, mut point: DVec3, up: DVec3) -> LatLon {
        for _ in 0..3 {
            let place = self.under(point);
            let vertical = self.post(place).up;
            let height = (point - self.surface_at(place)).dot(vertical);
            if height.abs() < 0.01 {
                return place;
            }
            point -= up * (height / vertical.dot(up).max(0.1));
        }
        self.under(point)
    }

    /// Straight metres from the level's zero to a place at sea level.
    pub fn distance_to(&self, place: LatLon) -> f64 {
        place.centred().0.distance(self.centred_origin)
    }

    fn under(&self, point: DVec3) -> LatLon {
        LatLon::under(self.to_level.transpose() * point + self.centred_origin)
    }

    fn ground_or_error(&self, place: LatLon) -> Result<DVec3> {
        self.ground_at(place).ok_or_else(|| {
            let (LatLon { lat, lon }, middle) = (place, self.origin());
            let message =
                format!("the terrain has no ground at latitude {lat:.6}, longitude {lon:.6}");
            let remedy =
                format!("its middle is at latitude {:.4}, longitude {:.4}", middle.lat, middle.lon);
            Error::new(ErrorKind::InvalidArgument, message).with_remedy(remedy)
        })
    }
}
