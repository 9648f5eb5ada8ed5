use glam::{DVec3, Vec3};

use crate::{Error, ErrorKind, Result, require};

/// A place or a direction in the caller's own coordinates: `[f32; 3]` or `[f64; 3]`.
///
/// With the feature `mint`, so are that crate's points and vectors, which most maths libraries convert
/// to. It can also be implemented for a vector type of your own.
pub trait Point: Copy {
    /// The three coordinates.
    fn xyz(self) -> [f64; 3];
}

impl Point for [f64; 3] {
    #[inline]
    fn xyz(self) -> [f64; 3] {
        self
    }
}

impl Point for [f32; 3] {
    #[inline]
    fn xyz(self) -> [f64; 3] {
        [self[0].into(), self[1].into(), self[2].into()]
    }
}

#[cfg(feature = "mint")]
impl<T: Copy + Into<f64>> Point for mint::Point3<T> {
    #[inline]
    fn xyz(self) -> [f64; 3] {
        [self.x.into(), self.y.into(), self.z.into()]
    }
}

#[cfg(feature = "mint")]
impl<T: Copy + Into<f64>> Point for mint::Vector3<T> {
    #[inline]
    fn xyz(self) -> [f64; 3] {
        mint::Point3::from(self).xyz()
    }
}

/// The axis that points at the sky.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Up {
    /// As in glTF, Unity and Godot.
    #[default]
    Y,
    /// As in Blender, Unreal and maps.
    Z,
}

/// The caller's units, axes and origin. Places are given and answered in them; sizes are metres.
///
/// The default is metres, Y up and right-handed, with the origin found from the level.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Frame {
    scale: f64,
    up: Up,
    left_handed: bool,
    origin: Option<[f64; 3]>,
}

impl Default for Frame {
    fn default() -> Self {
        Self { scale: 1.0, up: Up::Y, left_handed: false, origin: None }
    }
}

impl Frame {
    /// Unity's: metres, Y up and left-handed.
    pub fn unity() -> Self {
        Self::default().with_left_handed(true)
    }

    /// Unreal's: centimetres, Z up and left-handed.
    pub fn unreal() -> Self {
        Self::default().with_scale(0.01).with_up(Up::Z).with_left_handed(true)
    }

    /// Godot's, which is also Bevy's, glTF's and the default.
    pub fn godot() -> Self {
        Self::default()
    }

    /// The same units and axes, with the origin to be found from a level. A prop wants that, where
    /// its scene has an origin far away.
    #[must_use]
    pub fn without_origin(self) -> Self {
        Self { origin: None, ..self }
    }

    /// Sets the metres per unit: 0.01 for centimetres.
    #[must_use]
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Sets the axis that points up.
    #[must_use]
    pub fn with_up(self, up: Up) -> Self {
        Self { up, ..self }
    }

    /// Says whether the axes are left-handed, as Unity's and Unreal's are.
    #[must_use]
    pub fn with_left_handed(self, left_handed: bool) -> Self {
        Self { left_handed, ..self }
    }

    /// Sets the place around which answers are most precise. Give one when the level starts empty
    /// and is streamed in far from zero.
    #[must_use]
    pub fn with_origin(self, origin: impl Point) -> Self {
        Self { origin: Some(origin.xyz()), ..self }
    }

    /// Metres per unit.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The axis that points up.
    pub fn up(&self) -> Up {
        self.up
    }

    /// Whether the axes are left-handed.
    pub fn is_left_handed(&self) -> bool {
        self.left_handed
    }

    /// The origin, if one was set.
    pub fn origin(&self) -> Option<[f64; 3]> {
        self.origin
    }
}

/// A checked [`Frame`] with its origin settled: converts between the caller's space and ours.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Mapping {
    scale: f64,
    z_up: bool,
    /// -1 where our Z is mirrored to make the axes right-handed, else 1.
    z_sign: f64,
    origin: DVec3,
}

impl Mapping {
    /// Metres from the origin beyond which a place is refused: its cube still fits an `f32`.
    pub const REACH: f64 = 1e9;
    /// Takes the frame's own origin if it has one, and otherwise [`Self::middle_of`] the `places`.
    pub fn new(frame: Frame, places: impl ExactSizeIterator<Item = DVec3>) -> Result<Self> {
        let scale = require::within("scale", frame.scale, 1e-9..=1e9)?;
        let origin = frame.origin.map_or_else(|| Self::middle_of(places, scale), DVec3::from);
        if !origin.is_finite() {
            return Err(not_a_place("the origin", origin));
        }
        let z_sign = if frame.left_handed { -1.0 } else { 1.0 };
        Ok(Self { scale, z_up: frame.up == Up::Z, z_sign, origin })
    }

    /// The median of a sample, which strays do not move, rounded so that the level's own round
    /// numbers stay exact and a level near zero keeps its coordinates.
    fn middle_of(places: impl ExactSizeIterator<Item = DVec3>, scale: f64) -> DVec3 {
        let stride = (places.len() / 4096) | 1;
        let mut sample: Vec<DVec3> = places.step_by(stride).filter(|p| p.is_finite()).collect();
        if sample.is_empty() {
            return DVec3::ZERO;
        }
        let step = libm::exp2(libm::round(libm::log2(128.0 / scale)));
        let middle = sample.len() / 2;
        DVec3::from([0, 1, 2].map(|axis| {
            let median = sample.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis]));
            (median.1[axis] / step).round() * step + 0.0
        }))
    }

    /// The frame that gives this mapping again, origin included.
    pub fn frame(&self) -> Frame {
        let up = if self.z_up { Up::Z } else { Up::Y };
        let origin = Some(self.origin.to_array());
        Frame { scale: self.scale, up, left_handed: self.mirrors(), origin }
    }

    /// Whether converting turns triangles inside out, so that two corners must be swapped.
    pub fn mirrors(&self) -> bool {
        self.z_sign < 0.0
    }

    /// A caller's place, checked. `name` is what an error calls it.
    #[inline]
    pub fn place_in(&self, name: &str, place: impl Point) -> Result<Vec3> {
        let place = DVec3::from(place.xyz());
        let inner = self.precise_in(place);
        if inner.abs().cmple(DVec3::splat(Self::REACH)).all() {
            Ok(inner.as_vec3())
        } else {
            Err(not_a_place(name, place))
        }
    }

    /// Does as [`Self::place_in`] for many, at less cost.
    #[inline(always)]
    pub fn places_in(&self, name: &str, places: &[impl Point], inner: &mut [Vec3]) -> Result<()> {
        let pairs = inner.iter_mut().zip(places);
        // Each loop has no branch, so that it can take several coordinates at once.
        if self.z_up {
            let mapping = Self { z_up: true, ..*self };
            pairs.for_each(|(inner, place)| {
                *inner = mapping.precise_in(place.xyz().into()).as_vec3()
            });
        } else {
            let mapping = Self { z_up: false, ..*self };
            pairs.for_each(|(inner, place)| {
                *inner = mapping.precise_in(place.xyz().into()).as_vec3()
            });
        }
        let is_near = |inner: &Vec3| {
            inner.to_array().iter().fold(true, |all, x| all & (x.abs() < Self::REACH as f32))
        };
        if inner.iter().fold(true, |all, inner| all & is_near(inner)) {
            return Ok(());
        }
        places.iter().try_for_each(|&place| self.place_in(name, place).map(drop))
    }

    /// A caller's place in our axes and metres, unchecked and unrounded.
    #[inline]
    pub fn precise_in(&self, place: DVec3) -> DVec3 {
        self.axes_in(place - self.origin) * self.scale
    }

    /// A caller's direction of any length, checked, as a unit vector.
    #[inline]
    pub fn direction_in(&self, name: &str, direction: impl Point) -> Result<Vec3> {
        let direction = direction.xyz();
        self.axes_in(direction.into()).try_normalize().map(|unit| unit.as_vec3()).ok_or_else(|| {
            let message = format!("{name} is {direction:?}, which points nowhere");
            Error::new(ErrorKind::InvalidArgument, message)
        })
    }

    /// A caller's offset or velocity, checked, in metres.
    #[inline]
    pub fn offset_in(&self, name: &str, offset: impl Point) -> Result<Vec3> {
        Self { origin: DVec3::ZERO, ..*self }.place_in(name, offset)
    }

    #[inline]
    pub fn place_out(&self, place: Vec3) -> [f64; 3] {
        (self.axes_out(place.as_dvec3()) / self.scale + self.origin + 0.0).to_array()
    }

    #[inline]
    pub fn direction_out(&self, direction: Vec3) -> [f64; 3] {
        (self.axes_out(direction.as_dvec3()) + 0.0).to_array()
    }

    #[inline]
    pub fn offset_out(&self, offset: Vec3) -> [f64; 3] {
        (self.axes_out(offset.as_dvec3()) / self.scale + 0.0).to_array()
    }

    /// Turns the caller's axes into ours, without scaling or moving.
    #[inline]
    pub fn axes_in(&self, v: DVec3) -> DVec3 {
        let (y, z) = if self.z_up { (v.z, -v.y) } else { (v.y, v.z) };
        DVec3::new(v.x, y, z * self.z_sign)
    }

    /// Turns our axes into the caller's, without scaling or moving.
    #[inline]
    pub fn axes_out(&self, v: DVec3) -> DVec3 {
        let z = v.z * self.z_sign;
        if self.z_up { DVec3::new(v.x, -z, v.y) } else { DVec3::new(v.x, v.y, z) }
    }
}

#[cold]
fn not_a_place(name: &str, place: DVec3) -> Error {
    let fault = if place.is_finite() { "over a million km from the level" } else { "not finite" };
    let message = format!("{name} is {:?}, which is {fault}", place.to_array());
    Error::new(ErrorKind::InvalidArgument, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mapping(frame: Frame) -> Mapping {
        Mapping::new(frame, std::iter::empty()).unwrap()
    }

    #[test]
    fn z_up_centimetres_become_y_up_metres_and_back() {
        let frame = Frame::default().with_up(Up::Z).with_scale(0.01).with_origin([100.0, 0.0, 0.0]);
        for (left_handed, z) in [(false, -3.0), (true, 3.0)] {
            let mapping = mapping(frame.with_left_handed(left_handed));
            let inner = mapping.place_in("place", [300.0, 300.0, 400.0]).unwrap();
            assert_eq!(inner, Vec3::new(2.0, 4.0, z));
            assert_eq!(mapping.place_out(inner), [300.0, 300.0, 400.0]);
        }
    }

    #[test]
    fn the_origin_follows_the_level_and_not_a_stray() {
        let far = DVec3::new(500_000.0, 300.0, 4_000_000.0);
        let places = [far, far + 1.0, far + 2.0, DVec3::ZERO];
        let mapping = Mapping::new(Frame::default(), places.into_iter()).unwrap();
        let place = (far + 0.001).to_array();
        let back = mapping.place_out(mapping.place_in("place", place).unwrap());
        assert!(DVec3::from(back).distance(place.into()) < 1e-5, "{back:?}");
    }

    #[test]
    fn what_is_not_a_number_is_refused_by_name() {
        let mapping = mapping(Frame::default());
        for bad in [f64::NAN, f64::INFINITY, 1e30] {
            let error = mapping.place_in("eye", [0.0, bad, 0.0]).unwrap_err();
            assert!(error.message().starts_with("eye is"), "{error}");
        }
        assert!(mapping.direction_in("gaze", [0.0; 3]).is_err());
        assert!(Mapping::new(Frame::default().with_scale(0.0), std::iter::empty()).is_err());
    }

    #[cfg(feature = "mint")]
    #[test]
    fn mints_points_and_vectors_are_places() {
        assert_eq!(mint::Point3 { x: 1.0_f32, y: 2.0, z: 3.5 }.xyz(), [1.0, 2.0, 3.5]);
        assert_eq!(mint::Vector3 { x: 1.0_f64, y: 2.0, z: 3.5 }.xyz(), [1.0, 2.0, 3.5]);
    }
}
