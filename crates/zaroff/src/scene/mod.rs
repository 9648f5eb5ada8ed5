//! The level as queries meet it.

mod batch;
mod collider;
mod doors;
mod glance;
mod hit;
mod instances;
mod owners;
mod query;
mod transform;

use std::sync::Arc;

use glam::DVec3;
use zaroff_core::{Channel, Frame, Mapping, Point, Result};

use crate::Level;
pub use batch::Tracker;
pub use collider::Collider;
pub use doors::Door;
pub(crate) use glance::Glancer;
pub use hit::Hit;
pub use instances::Model;
pub use query::Query;
pub use transform::Transform;
pub use zaroff_core::{DoorId, InstanceId};

/// A level, with its doors and whatever else moves in it, ready for questions.
///
/// Questions take `&self`, so any number of threads can ask at once. No ray slips between triangles
/// that meet, and the answers are the same bits on every processor. A clone shares the triangles.
///
/// ```
/// use zaroff::{Collider, Frame, Model, Scene, Transform};
///
/// let mut scene = Scene::empty(Frame::default())?;
/// let crate_ = Model::from_collider(&Collider::cuboid([-1.0; 3], [1.0; 3]), scene.frame())?;
/// let id = scene.add(&crate_, Transform::at([5.0, 1.0, 0.0]))?;
/// assert!(!scene.is_clear([0.0, 1.7, 0.0], [10.0, 1.7, 0.0])?);
///
/// scene.place(id, Transform::at([5.0, 1.0, 3.0]))?;
/// assert!(scene.is_clear([0.0, 1.7, 0.0], [10.0, 1.7, 0.0])?);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) inner: zaroff_scene::Scene,
    pub(crate) mapping: Mapping,
    /// By an instance's slot, its model's [`Model::anchor`].
    anchors: Vec<DVec3>,
    /// The ground that came with a baked level.
    pub(crate) shelves: Vec<Arc<zaroff_bake::Shelf>>,
}

impl Scene {
    /// Builds a level for questions in the level's own frame. Its doors are shut.
    pub fn new(level: &Level) -> Result<Self> {
        let model = Model::new(level)?.inner;
        Ok(Self {
            mapping: *model.mapping(),
            inner: zaroff_scene::Scene::new(model),
            anchors: Vec::new(),
            shelves: level.built.iter().flat_map(|built| built.shelves.clone()).collect(),
        })
    }

    /// A scene with nothing in it yet, for a level that is streamed in as instances.
    pub fn empty(frame: Frame) -> Result<Self> {
        Self::new(&Level::from_data(Default::default(), frame))
    }

    /// The units and axes of every place given to this scene or answered by it.
    pub fn frame(&self) -> Frame {
        self.mapping.frame()
    }

    /// Whether sight passes from one place to the other. See [`Query::is_clear`].
    #[inline]
    pub fn is_clear(&self, from: impl Point, to: impl Point) -> Result<bool> {
        self.query(Channel::Sight).is_clear(from, to)
    }

    /// What blocks sight nearest to `from`. See [`Query::first_hit`].
    #[inline]
    pub fn first_hit(&self, from: impl Point, to: impl Point) -> Result<Option<Hit<'_>>> {
        self.query(Channel::Sight).first_hit(from, to)
    }

    /// Whether a body has room. See [`Query::capsule_fits`].
    pub fn capsule_fits(&self, a: impl Point, b: impl Point, radius: f64) -> Result<bool> {
        self.query(Channel::Walking).capsule_fits(a, b, radius)
    }

    /// Asks about whatever stops `channel`.
    #[inline]
    pub fn query(&self, channel: Channel) -> Query<'_, 'static> {
        Query::new(self, channel)
    }

    /// Bytes held for the level that the scene was built from. Instances share their [`Model`]'s.
    pub fn memory(&self) -> usize {
        self.inner.level().memory()
    }

    /// A hash of the level and of where its doors and instances are. The first call reads every
    /// triangle, and later ones only what moves. To keep a scene's state in memory, clone it.
    pub fn hash(&self) -> u64 {
        self.inner.hash()
    }

    /// The instructions in use: `"avx2"`, `"neon"` or `"scalar"`. The variable `ZAROFF_SIMD=scalar`,
    /// read when a scene is built, forces the last.
    pub fn simd(&self) -> &'static str {
        self.inner.simd().name()
    }
}
