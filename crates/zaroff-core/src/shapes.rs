//! Debug shapes. Each says what a thing is, and leaves the colour to whoever draws it.

use glam::Vec3;

/// A group of [`Meaning`]s that are shown or hidden together.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layer {
    /// Sight lines and what is looked at.
    Sight,
    /// Others, as they are noticed, remembered and predicted.
    Awareness,
    /// A cognitive map.
    Map,
    /// Where a target may be.
    Search,
    /// Hiding places.
    Cover,
    /// Ways to walk.
    Path,
    /// Whatever else a host or a game marks.
    Marks,
}

/// What a debug shape stands for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Meaning {
    /// A sight line that nothing blocks.
    ClearSight,
    /// A sight line, up to what blocks it.
    BlockedSight,
    /// What the gaze is drawn to.
    GazeTarget,
    /// Another who is in sight. The strength is the awareness of them.
    Noticed,
    /// Where another was last seen. The strength is the awareness that is left.
    Remembered,
    /// Where a sound seemed to come from.
    Heard,
    /// Where another is expected to go.
    Predicted,
    /// How far from a predicted place another may be.
    Uncertainty,
    /// A space that has been entered.
    Space,
    /// A space that has been seen into, or heard of, but not entered.
    ResidualSpace,
    /// A wall of a space.
    Boundary,
    /// A tree or a piece of furniture within a space.
    Obstacle,
    /// A way out of a space.
    Exit,
    /// An exit whose extent is not yet known.
    DoubtfulExit,
    /// Ground that is still to be searched.
    Unsearched,
    /// Ground where a target may be. The strength is the likelihood, over the greatest.
    Likelihood,
    /// The hiding place that was chosen.
    ChosenCover,
    /// A hiding place that lost. The label says why.
    RejectedCover,
    /// Ground on which a whole body is hidden.
    Shadow,
    /// An eye to hide from.
    Threat,
    /// The way still to walk.
    Path,
    /// The free ground along a path.
    Corridor,
    /// A place that is made for, such as home or a landing zone.
    Goal,
    /// Anything else. The label says what.
    Mark,
}

impl Meaning {
    /// The group that it is shown with.
    pub fn layer(self) -> Layer {
        use Meaning::*;
        match self {
            ClearSight | BlockedSight | GazeTarget => Layer::Sight,
            Noticed | Remembered | Heard | Predicted | Uncertainty => Layer::Awareness,
            Space | ResidualSpace | Boundary | Obstacle | Exit | DoubtfulExit => Layer::Map,
            Unsearched | Likelihood => Layer::Search,
            ChosenCover | RejectedCover | Shadow | Threat => Layer::Cover,
            Path | Corridor => Layer::Path,
            Goal | Mark => Layer::Marks,
        }
    }
}

/// How a debug shape's points are joined.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Form {
    /// Each point is a marker.
    Points,
    /// A line runs through them in order.
    Line,
    /// They are the outline of a piece of ground.
    Area,
    /// Each is the middle of a disc on the ground.
    Discs {
        /// In metres.
        radius: f64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub meaning: Meaning,
    pub form: Form,
    pub points: Vec<Vec3>,
    /// From 0 to 1.
    pub strength: f32,
    pub label: String,
}

/// A list of shapes, which each layer adds to on request.
#[derive(Clone, Debug, Default)]
pub struct Shapes(pub Vec<Shape>);

impl Shapes {
    /// Adds a shape of full strength with no label, and lends it so that those can be set.
    pub fn add(
        &mut self,
        meaning: Meaning,
        form: Form,
        points: impl IntoIterator<Item = Vec3>,
    ) -> &mut Shape {
        let (index, points) = (self.0.len(), points.into_iter().collect());
        self.0.push(Shape { meaning, form, points, strength: 1.0, label: String::new() });
        &mut self.0[index]
    }
}
