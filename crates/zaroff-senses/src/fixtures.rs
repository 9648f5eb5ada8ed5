//! Scenes of boxes, for the tests.

use zaroff_core::{Blocks, Frame};
use zaroff_scene::collider::cuboid;
use zaroff_scene::level::{Level, Material, Object};
use zaroff_scene::{Model, Scene};

pub fn boxes(corners: &[[[f64; 3]; 2]]) -> Model {
    let level = Level {
        objects: vec![Object::default()],
        materials: vec![Material::new("stone", Blocks::ALL)],
        parts: corners.iter().map(|&[low, high]| cuboid(low.into(), high.into())).collect(),
        ..Level::default()
    };
    Model::new(&level, Frame::default().with_origin([0.0; 3])).unwrap()
}

/// Level ground at zero, 100 m across.
pub fn field() -> Scene {
    Scene::new(boxes(&[[[-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]]]))
}
