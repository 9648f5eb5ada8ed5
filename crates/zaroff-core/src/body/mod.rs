//! The bodies that are seen and hidden.
//!
//! A body's own space has its feet at zero, x to its left, y up and z to its front.

mod human;
mod pose;
mod samples;
mod shape;
mod solids;
mod stored;

use std::sync::{Arc, LazyLock};

use glam::Vec3;

pub use pose::{Pose, Posture};
pub use samples::{MAX_RAYS, Sample};
pub use shape::{Face, MAX_PARTS, Piece, Shape};
pub use solids::Capsule;

/// A shape for standing, and perhaps others for lower postures. A clone shares them.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(into = "stored::StoredBody", try_from = "stored::StoredBody")]
pub struct Body {
    stand: Arc<Shape>,
    crouch: Option<Arc<Shape>>,
    prone: Option<Arc<Shape>>,
}

impl From<Shape> for Body {
    fn from(shape: Shape) -> Self {
        Self { stand: Arc::new(shape), crouch: None, prone: None }
    }
}

impl Body {
    /// 1.8 m tall standing, 1.1 m crouching and 0.4 m prone.
    pub fn human() -> Self {
        static HUMAN: LazyLock<Body> = LazyLock::new(|| Body::human_of_height(human::HEIGHT));
        HUMAN.clone()
    }

    pub fn human_of_height(height: f32) -> Self {
        let shape = |posture| Arc::new(human::shape(posture, height / human::HEIGHT));
        Self {
            stand: shape(Posture::Stand),
            crouch: Some(shape(Posture::Crouch)),
            prone: Some(shape(Posture::Prone)),
        }
    }

    /// A box that stands centred on the feet.
    pub fn cuboid(size: Vec3) -> Self {
        solids::cuboid(size).into()
    }

    /// Any triangles, at least one, each with the index of its part in `parts`.
    pub fn mesh(parts: Vec<String>, triangles: impl Iterator<Item = ([Vec3; 3], u8)>) -> Self {
        Shape::of_triangles(parts, triangles).into()
    }

    /// One part for each capsule, of which there are 1 to [`MAX_PARTS`].
    pub fn capsules(parts: Vec<String>, capsules: &[Capsule]) -> Self {
        solids::capsules(parts, capsules).into()
    }

    /// How many capsules [`Self::pose_capsules`] wants; zero for any other kind of body.
    pub fn capsule_count(&self) -> usize {
        self.stand.radii.len()
    }

    /// Moves the ends of each capsule. It allocates only while a clone shares the shape.
    pub fn pose_capsules(&mut self, ends: impl Iterator<Item = [Vec3; 2]>) {
        solids::pose_capsules(Arc::make_mut(&mut self.stand), ends);
    }

    /// Takes `other`'s shape in `posture` as its own.
    #[must_use]
    pub fn with_posture(mut self, posture: Posture, other: &Self) -> Self {
        let shape = other.shared(posture).clone();
        match posture {
            Posture::Stand => self.stand = shape,
            Posture::Crouch => self.crouch = Some(shape),
            Posture::Prone => self.prone = Some(shape),
        }
        self
    }

    /// Upright prisms that hold the body whichever way it faces, with `margin` metres to spare.
    /// Where this is hidden, the body is.
    #[must_use]
    pub fn any_facing(&self, margin: f32) -> Self {
        let prism = |shape: &Arc<Shape>| Arc::new(solids::prism_around(shape, margin));
        Self {
            stand: prism(&self.stand),
            crouch: self.crouch.as_ref().map(prism),
            prone: self.prone.as_ref().map(prism),
        }
    }

    /// The postures in which it has a shape of its own, tallest first.
    pub fn postures(&self) -> impl Iterator<Item = Posture> + use<> {
        let held = [true, self.crouch.is_some(), self.prone.is_some()];
        Posture::ALL.iter().zip(held).filter_map(|(&posture, held)| held.then_some(posture))
    }

    /// Its shape in `posture`, or in the next taller one that it has.
    #[inline]
    pub fn shape(&self, posture: Posture) -> &Shape {
        self.shared(posture)
    }

    #[inline]
    fn shared(&self, posture: Posture) -> &Arc<Shape> {
        let lower = match posture {
            Posture::Stand => None,
            Posture::Crouch => self.crouch.as_ref(),
            Posture::Prone => self.prone.as_ref().or(self.crouch.as_ref()),
        };
        lower.unwrap_or(&self.stand)
    }

    /// Where its eye is in the world.
    pub fn eye(&self, pose: &Pose) -> Vec3 {
        pose.feet + pose.up * self.shape(pose.posture).eye_height()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_human_has_its_stated_sizes() {
        let human = Body::human();
        for (posture, height, reach) in
            [(Posture::Stand, 1.8, 0.3), (Posture::Crouch, 1.1, 0.3), (Posture::Prone, 0.4, 1.0)]
        {
            let shape = human.shape(posture);
            assert!((shape.height() - height).abs() < 1e-6, "{posture:?}: {}", shape.height());
            assert!((shape.eye_height() - (height - 0.1)).abs() < 1e-6, "{posture:?}");
            assert!(shape.radius() <= reach, "{posture:?}: {}", shape.radius());
            assert!(
                (0.0..0.01).contains(&shape.bounds().min.y),
                "{posture:?}: {:?}",
                shape.bounds()
            );
            let first = shape.samples(false)[0];
            assert_eq!(shape.parts()[usize::from(first.part)], "head");
            assert!(first.at.y > height - 0.02);
        }
    }

    #[test]
    fn a_stored_shape_names_its_own_parts_and_is_finite() {
        let is_sound = |spoil: fn(&mut Shape)| {
            let mut shape = solids::cuboid(Vec3::ONE);
            spoil(&mut shape);
            shape.is_sound()
        };
        assert!(is_sound(|_| ()));
        assert!(!is_sound(|shape| shape.twins = Some([1].into())));
        assert!(!is_sound(|shape| shape.vertices[0].x = f32::INFINITY));
    }

    #[test]
    fn solids_are_wound_outward() {
        let arm = Capsule { ends: [Vec3::Y, Vec3::ONE], radius: 0.1 };
        let bodies = [
            Body::human(),
            Body::human().any_facing(0.1),
            Body::cuboid(Vec3::ONE),
            Body::capsules(vec!["arm".into()], &[arm]),
        ];
        for shape in bodies.iter().flat_map(|body| body.postures().map(|p| body.shape(p))) {
            for piece in shape.pieces() {
                for face in shape.faces_of(piece) {
                    let [a, b, c] = shape.corners(face);
                    let normal = (b - a).cross(c - a).normalize();
                    let mut others = shape.faces_of(piece).iter().flat_map(|f| shape.corners(f));
                    assert!(others.all(|corner| normal.dot(corner - a) < 1e-5), "{face:?}");
                }
            }
        }
    }

    #[test]
    fn the_prism_holds_the_body_however_it_turns() {
        let (body, prism) = (Body::human(), Body::human().any_facing(0.0));
        for (posture, step) in body.postures().flat_map(|p| (0..40).map(move |step| (p, step))) {
            let turn = crate::math::rotation(Vec3::Y, step as f32 * 0.157);
            let prism = prism.shape(posture);
            for [a, b, c] in prism.faces().iter().map(|face| prism.corners(face)) {
                let normal = (b - a).cross(c - a).normalize();
                let mut corners = body.shape(posture).vertices().iter();
                assert!(corners.all(|&corner| normal.dot(turn * corner - a) < 1e-5));
            }
        }
    }
}
