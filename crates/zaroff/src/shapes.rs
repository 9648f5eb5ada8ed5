//! Debug shapes, in the caller's coordinates.

pub use zaroff_core::{Form, Layer, Meaning};
use zaroff_core::{Mapping, Point, Shapes};

/// Something to draw that shows why an answer was given. The viewer and engines draw the same ones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugShape {
    /// What it stands for.
    pub meaning: Meaning,
    /// How its points are joined.
    pub form: Form,
    /// Places, in the level's own units and axes.
    pub points: Vec<[f64; 3]>,
    /// From 0 to 1, for meanings that come in degrees.
    pub strength: f64,
    /// Words to show beside it, or none.
    pub label: String,
}

impl DebugShape {
    /// A shape of full strength with no label.
    pub fn new<P: Point>(
        meaning: Meaning,
        form: Form,
        points: impl IntoIterator<Item = P>,
    ) -> Self {
        let points = points.into_iter().map(Point::xyz).collect();
        Self { meaning, form, points, strength: 1.0, label: String::new() }
    }

    /// Sets how strongly it holds, from 0 to 1.
    #[must_use]
    pub fn with_strength(self, strength: f64) -> Self {
        Self { strength, ..self }
    }

    /// Sets the words to show beside it.
    #[must_use]
    pub fn with_label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub(crate) fn all_of(shapes: Shapes, mapping: &Mapping) -> Vec<Self> {
        let convert = |shape: zaroff_core::Shape| Self {
            meaning: shape.meaning,
            form: shape.form,
            points: shape.points.into_iter().map(|point| mapping.place_out(point)).collect(),
            strength: shape.strength.into(),
            label: shape.label,
        };
        shapes.0.into_iter().map(convert).collect()
    }
}
