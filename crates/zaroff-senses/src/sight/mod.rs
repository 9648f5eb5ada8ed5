//! How much of a body an eye sees, by the models of Darken's "Visibility and Concealment Algorithms
//! for 3D Simulations".

mod canvas;
mod exact;
mod eye;
mod figure;
mod raster;
mod rays;
mod tally;
mod viewport;
mod window;

use glam::Vec3;
use zaroff_core::Channel;
use zaroff_scene::{Filter, Scene};

pub use crate::bits::bits_in;
pub use eye::Eye;
pub use figure::Figure;
pub use rays::Rays;
use tally::Tally;
pub use tally::{Blocker, Seen};
pub use viewport::{Shown, Viewport};

/// The most pixels along the side of a raster window, were it square.
pub const MAX_RESOLUTION: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Model {
    Exact,
    /// A window of about this many pixels squared, from 1 to [`MAX_RESOLUTION`].
    Raster(u32),
    /// From 1 to [`MAX_RAYS`](zaroff_core::body::MAX_RAYS).
    Rays(usize),
}

impl Model {
    pub const RESOLUTION: u32 = 24;
    pub const RAY_COUNT: usize = 16;
    pub const RASTER: Self = Self::Raster(Self::RESOLUTION);
    pub const RAYS: Self = Self::Rays(Self::RAY_COUNT);
    /// One ray, to the top of the head.
    pub const LINE: Self = Self::Rays(1);
}

/// How to look.
#[derive(Clone, Copy, Debug)]
pub struct Look<'a> {
    pub model: Model,
    pub filter: Filter<'a>,
    /// Other bodies, which block. One that the eye is inside does not.
    pub others: &'a [Figure<'a>],
    /// Whether to fill [`Scratch::blockers`].
    pub explain: bool,
}

impl From<Model> for Look<'_> {
    #[inline]
    fn from(model: Model) -> Self {
        Self { model, filter: Channel::Sight.into(), others: &[], explain: false }
    }
}

/// Room to work in, and the details of the last look.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    vertices: Vec<Vec3>,
    tally: Tally,
    raster: raster::Raster,
    exact: exact::Exact,
}

impl Scratch {
    /// What hid the body, each with its share of it, the largest first.
    pub fn blockers(&self) -> &[(Blocker, f32)] {
        &self.tally.blockers
    }

    /// After an exact look: the convex polygons of the body that show, each with its part.
    pub fn polygons(&self) -> impl Iterator<Item = (&[Vec3], u8)> {
        self.exact.polygons()
    }
}

struct Question<'a> {
    scene: &'a Scene,
    eye: Eye,
    figure: &'a Figure<'a>,
    look: Look<'a>,
    /// Whether all of the body is within the cone and the range.
    framed: bool,
}

impl Question<'_> {
    #[inline]
    fn covers(&self, point: Vec3) -> bool {
        self.framed || self.eye.covers(point)
    }

    /// The other bodies that may be in the way, with their numbers.
    fn others(&self) -> impl Iterator<Item = (u32, &Figure<'_>)> {
        let eye = self.eye.at;
        (0..)
            .zip(self.look.others)
            .filter(move |(_, other)| other.may_hide(self.figure, eye) && !other.holds(eye))
    }
}

/// How much of `figure` the eye sees. What is outside its cone or range counts as hidden.
pub fn see<'a>(
    scene: &Scene,
    eye: impl Into<Eye>,
    figure: &Figure,
    look: impl Into<Look<'a>>,
    scratch: &mut Scratch,
) -> Seen {
    let (eye, look) = (eye.into(), look.into());
    let (leeway, reach) = (eye.leeway(figure.centre()), figure.shape.reach());
    scratch.tally.reset(eye.at, look.explain);
    scratch.exact.clear();
    if leeway < -reach {
        return Seen::default();
    }
    answer(&Question { scene, eye, figure, look, framed: leeway >= reach }, scratch)
}

fn answer(question: &Question, scratch: &mut Scratch) -> Seen {
    let seen = match question.look.model {
        Model::Rays(count) => rays::look(question, count, &mut scratch.tally),
        Model::Raster(resolution) => {
            raster::look(question, resolution, scratch);
            scratch.tally.seen()
        }
        Model::Exact => {
            exact::look(question, scratch);
            scratch.tally.seen()
        }
    };
    scratch.tally.rank_blockers();
    seen
}

/// Whether none of `figure` shows: a few rays try to prove that some does, and only if they fail is
/// the look's own model asked. Pass a [`Body::any_facing`](zaroff_core::body::Body::any_facing) to
/// learn whether a body is hidden however it turns.
pub fn is_hidden<'a>(
    scene: &Scene,
    eye: impl Into<Eye>,
    figure: &Figure,
    look: impl Into<Look<'a>>,
    scratch: &mut Scratch,
) -> bool {
    let (eye, look) = (eye.into(), Look { explain: false, ..look.into() });
    let first = (!matches!(look.model, Model::Rays(_))).then_some(Model::RAYS);
    let mut models = first.into_iter().chain([look.model]);
    models.all(|model| !see(scene, eye, figure, Look { model, ..look }, scratch).is_visible())
}
