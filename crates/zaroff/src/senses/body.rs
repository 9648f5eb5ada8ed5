//! The bodies that are seen.

use glam::Vec3;
use zaroff_core::body::{self, MAX_PARTS, Posture};
use zaroff_core::{Error, ErrorKind, Frame, Mapping, Point, Result};
use zaroff_senses::sight::Figure;

use super::pose::front;
use super::{Pose, mapping_near};
use crate::Level;
use crate::checks::{invalid, single};

/// Metres from its feet that a body may reach.
const LARGEST: f64 = 1000.0;
const MAX_TRIANGLES: u64 = 200_000;

/// A shape to be seen or hidden: a human, a box, a mesh or capsules. A clone shares it.
///
/// A body is modelled with its feet at zero and its front toward +z where Y is up, or toward -y where
/// Z is up. A [`Pose`] puts it in a level.
#[derive(Clone, Debug)]
pub struct Body {
    pub(crate) inner: body::Body,
}

/// One named part of a [`Body`]: all within a radius of a bone.
#[derive(Clone, Debug, PartialEq)]
pub struct Capsule {
    name: String,
    ends: [[f64; 3]; 2],
    radius: f64,
}

impl Capsule {
    /// `a` and `b` are offsets from the feet, and `radius` is metres.
    pub fn new(name: impl Into<String>, a: impl Point, b: impl Point, radius: f64) -> Self {
        Self { name: name.into(), ends: [a.xyz(), b.xyz()], radius }
    }
}

impl Body {
    /// A person 1.8 m tall standing, 1.1 m crouching and 0.4 m prone, whose eye is 0.1 m below the
    /// top. Upright it is within 0.3 m of its place, and prone within 1 m. Its parts are `head`,
    /// `torso`, `left arm`, `right arm`, `left leg` and `right leg`.
    pub fn human() -> Self {
        Self { inner: body::Body::human() }
    }

    /// [`Self::human`], scaled to stand `height` metres tall.
    pub fn human_of_height(height: f64) -> Result<Self> {
        Ok(Self { inner: body::Body::human_of_height(single("height", height, 0.01..=LARGEST)?) })
    }

    /// A box that stands centred on the feet, in metres. Unless it is turned, `width` is along x.
    pub fn cuboid(width: f64, depth: f64, height: f64) -> Result<Self> {
        let side = |name, metres| single(name, metres, 0.001..=LARGEST);
        let size = Vec3::new(side("width", width)?, side("height", height)?, side("depth", depth)?);
        Ok(Self { inner: body::Body::cuboid(size) })
    }

    /// A level's triangles as a body, at most 200,000 of them. Each object is a part, and all from
    /// the 64th on are one.
    pub fn from_level(mesh: &Level) -> Result<Self> {
        if mesh.triangle_count() > MAX_TRIANGLES {
            let message = format!(
                "a body has {} triangles, but the limit is {MAX_TRIANGLES}",
                mesh.triangle_count()
            );
            return Err(Error::new(ErrorKind::TooLarge, message).with_remedy("use a simpler mesh"));
        }
        let mapping = mapping_near(mesh.frame(), [0.0; 3])?;
        let (mut parts, mut triangles) = (Vec::<String>::new(), Vec::new());
        for triangle in mesh.triangles() {
            let [a, b, c] =
                triangle.corners.map(|corner| own_offset(&mapping, "a body's vertex", corner));
            let [a, b, c] = [a?, b?, c?];
            if (b - a).cross(c - a) == Vec3::ZERO {
                continue;
            }
            let name = if triangle.object.is_empty() { "body" } else { triangle.object };
            let known = parts.iter().position(|part| part == name);
            if known.is_none() && parts.len() < MAX_PARTS {
                parts.push(name.to_owned());
            }
            triangles.push(([a, b, c], known.unwrap_or(parts.len() - 1) as u8));
        }
        if triangles.is_empty() {
            return Err(invalid("a body's mesh has no triangles with any area"));
        }
        Ok(Self { inner: body::Body::mesh(parts, triangles.into_iter()) })
    }

    /// From 1 to 64 capsules in the units and axes of `frame`, to be moved each tick by
    /// [`Self::pose_capsules`]. Give them in a standing pose: that chooses where rays are cast.
    pub fn from_capsules(frame: Frame, capsules: &[Capsule]) -> Result<Self> {
        if !(1..=MAX_PARTS).contains(&capsules.len()) {
            return Err(invalid(format!(
                "a body has 1 to {MAX_PARTS} capsules, not {}",
                capsules.len()
            )));
        }
        let mapping = mapping_near(frame, [0.0; 3])?;
        let checked = capsules.iter().map(|Capsule { ends, radius, .. }| {
            let radius = single("a capsule's radius", *radius, 0.001..=LARGEST)?;
            Ok(body::Capsule { ends: own_ends(&mapping, *ends)?, radius })
        });
        let checked = checked.collect::<Result<Vec<_>>>()?;
        let parts = capsules.iter().map(|capsule| capsule.name.clone()).collect();
        Ok(Self { inner: body::Body::capsules(parts, &checked) })
    }

    /// Moves the two ends of every capsule, in the order that they were given. They are offsets from
    /// the feet: along the level's own axes, if the pose has no facing.
    pub fn pose_capsules<P: Point>(&mut self, frame: Frame, ends: &[[P; 2]]) -> Result<()> {
        pose_capsules(&mut self.inner, &mapping_near(frame, [0.0; 3])?, ends)
    }

    /// Takes `other`'s shape in `posture` as its own. Until then, a box or a mesh keeps one shape in
    /// every posture.
    #[must_use]
    pub fn with_posture(self, posture: Posture, other: &Self) -> Self {
        Self { inner: self.inner.with_posture(posture, &other.inner) }
    }

    /// An upright prism that holds the body whichever way it faces, with `margin` metres to spare.
    /// Where that is hidden, the body is.
    pub fn any_facing(&self, margin: f64) -> Result<Self> {
        Ok(Self { inner: self.inner.any_facing(single("margin", margin, 0.0..=LARGEST)?) })
    }

    /// The postures in which it has a shape of its own, tallest first.
    pub fn postures(&self) -> impl Iterator<Item = Posture> + use<> {
        self.inner.postures()
    }

    /// Metres from the feet to the top.
    pub fn height(&self, posture: Posture) -> f64 {
        self.inner.shape(posture).height().into()
    }

    /// Metres from the feet up to the eye.
    pub fn eye_height(&self, posture: Posture) -> f64 {
        self.inner.shape(posture).eye_height().into()
    }

    /// The radius in metres of the upright cylinder round the feet that holds it.
    pub fn radius(&self, posture: Posture) -> f64 {
        self.inner.shape(posture).radius().into()
    }

    /// The names of its parts.
    pub fn parts(&self, posture: Posture) -> &[String] {
        self.inner.shape(posture).parts()
    }

    #[inline]
    pub(crate) fn figure(&self, mapping: &Mapping, pose: &Pose) -> Result<Figure<'_>> {
        Ok(Figure::new(&self.inner, &pose.checked(mapping)?))
    }
}

/// An offset from the feet, in a body's own space.
fn own_offset(mapping: &Mapping, name: &str, offset: [f64; 3]) -> Result<Vec3> {
    let metres = mapping.offset_in(name, offset)?;
    if f64::from(metres.length()) > LARGEST {
        let message = format!("{name} is {offset:?}, which is over {LARGEST} m from its feet");
        return Err(invalid(message)
            .with_remedy("model the body with its feet at zero, and check its scale"));
    }
    let turn = front(mapping).z;
    Ok(metres * Vec3::new(turn, 1.0, turn))
}

fn own_ends<P: Point>(mapping: &Mapping, ends: [P; 2]) -> Result<[Vec3; 2]> {
    let [a, b] = ends.map(|end| own_offset(mapping, "a capsule's end", end.xyz()));
    Ok([a?, b?])
}

pub(super) fn pose_capsules<P: Point>(
    body: &mut body::Body,
    mapping: &Mapping,
    ends: &[[P; 2]],
) -> Result<()> {
    let count = body.capsule_count();
    if count == 0 {
        return Err(invalid("the body is not made of capsules".to_owned()));
    }
    if ends.len() != count {
        return Err(invalid(format!(
            "the body has {count} capsules, but {} were posed",
            ends.len()
        )));
    }
    let mut checked = [[Vec3::ZERO; 2]; MAX_PARTS];
    for (checked, &ends) in checked.iter_mut().zip(ends) {
        *checked = own_ends(mapping, ends)?;
    }
    body.pose_capsules(checked.into_iter());
    Ok(())
}
