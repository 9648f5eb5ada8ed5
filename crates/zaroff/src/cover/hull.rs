//! The upright prism round a body, which is what cover hides.

use glam::Vec3;
use zaroff_core::body::{Body as Shapes, Posture};
use zaroff_core::{Aabb, Error, ErrorKind, Mapping, Result, require};
use zaroff_cover::{Hull, Turning};

pub(super) fn level_direction(mapping: &Mapping, direction: [f64; 3]) -> Result<Vec3> {
    let level = mapping.direction_in("the facing", direction)?.with_y(0.0).try_normalize();
    level.ok_or_else(|| Error::new(ErrorKind::InvalidArgument, "the facing is straight up or down"))
}

pub(super) fn hull(body: &Shapes, posture: Posture, facing: Option<Vec3>) -> Result<Hull> {
    let shape = body.shape(posture);
    let (radius, height) = (shape.radius(), shape.bounds().max.y);
    require::within("the body's height over its feet", height.into(), 0.02..=100.0)?;
    require::within("the body's radius", radius.into(), 0.01..=100.0)?;
    let cylinder = Aabb::new(Vec3::new(-radius, 0.0, -radius), Vec3::new(radius, height, radius));
    let (bounds, turning) = match facing {
        Some(facing) => (shape.bounds(), Turning::Fixed(facing)),
        None if 2.0 * radius <= height => (cylinder, Turning::Round),
        None => (shape.bounds(), Turning::Free),
    };
    // The first rays go to the body's axis, so the hull must hold that.
    let bounds = bounds.union(Aabb::new(Vec3::splat(-0.005).with_y(0.0), Vec3::splat(0.005)));
    Ok(Hull { posture, bounds, eye: Vec3::Y * shape.eye_height(), turning })
}
