//! zaroff's debug shapes as lines.

use bevy_color::{Alpha, Color};
use bevy_gizmos::config::GizmoConfigGroup;
use bevy_gizmos::gizmos::GizmoBuffer;
use bevy_math::{Isometry3d, Quat, Vec3};
use zaroff::{DebugShape, Form, Frame, Meaning};

use crate::ToVec3;
use crate::point::frame_up;

/// Metres from a marker's middle to the end of each arm.
const MARKER: f32 = 0.15;

/// Lets any `Gizmos` draw the shapes by which zaroff shows why it gave an answer.
pub trait DrawDebugShapes {
    /// Draws shapes in the viewer's colours, the weak ones fainter, and without their labels.
    /// `frame` is the scene's, which says how long a metre is.
    fn debug_shapes(&mut self, shapes: &[DebugShape], frame: Frame);
}

impl<Config: GizmoConfigGroup, Clear: 'static + Send + Sync> DrawDebugShapes
    for GizmoBuffer<Config, Clear>
{
    fn debug_shapes(&mut self, shapes: &[DebugShape], frame: Frame) {
        let metre = frame.scale().recip() as f32;
        for shape in shapes {
            let colour = faded(shape.meaning, shape.strength);
            let points = shape.points.iter().map(|point| point.to_vec3());
            match shape.form {
                Form::Line => self.linestrip(points, colour),
                Form::Area => self.lineloop(points, colour),
                Form::Discs { radius } => {
                    for point in points {
                        self.circle(lying(point, frame_up(frame)), radius as f32 * metre, colour);
                    }
                }
                _ => points.for_each(|point| self.cross(point, MARKER * metre, colour)),
            }
        }
    }
}

/// Where a circle is put to lie square to `up`.
pub(super) fn lying(middle: Vec3, up: Vec3) -> Isometry3d {
    Isometry3d::new(middle, Quat::from_rotation_arc(Vec3::Z, up))
}

/// A meaning's colour, which stays just visible at no strength.
pub(super) fn faded(meaning: Meaning, strength: f64) -> Color {
    colour(meaning).with_alpha(0.25 + 0.75 * strength.clamp(0.0, 1.0) as f32)
}

pub(super) fn colour(meaning: Meaning) -> Color {
    let [_, red, green, blue] = u32::to_be_bytes(match meaning {
        Meaning::ClearSight => 0xffe14d,
        Meaning::BlockedSight => 0x8a93a6,
        Meaning::GazeTarget | Meaning::Path => 0xffffff,
        Meaning::Remembered => 0xff9f43,
        Meaning::Heard => 0xf472b6,
        Meaning::Predicted | Meaning::Uncertainty => 0xe040fb,
        Meaning::Space => 0x00c2c7,
        Meaning::ResidualSpace => 0x8b7bff,
        Meaning::Boundary | Meaning::Obstacle => 0x00838a,
        Meaning::Exit => 0x19e68c,
        Meaning::DoubtfulExit => 0xffb300,
        Meaning::Unsearched => 0x7a3cff,
        Meaning::Likelihood => 0xff2d78,
        Meaning::ChosenCover => 0x12d66b,
        Meaning::RejectedCover => 0xe0483e,
        Meaning::Shadow => 0x2447d6,
        Meaning::Threat => 0xff3b30,
        Meaning::Corridor => 0x7cc4ff,
        Meaning::Goal => 0xffd60a,
        _ => 0xff7a1a,
    });
    Color::srgb_u8(red, green, blue)
}
