//! Ground to walk on, and the ways over it.

mod distances;
mod doors;
mod finder;
mod links;
mod made_on;
mod options;
mod path;
mod query;
mod sources;
#[cfg(test)]
mod tests;
mod walker;

pub use distances::Distances;
pub use finder::PathFinder;
pub use links::{Link, LinkId};
pub(crate) use options::KeptOptions;
pub use options::PathOptions;
pub use path::{OffSurface, Path, PathEnd, Way};
pub use query::{Footing, PathQuery, Stretch, Stride};
pub use walker::WalkerSize;
use zaroff_core::{DoorId, Frame, Identity, Mapping, Point, Result, hash_of};
use zaroff_surface::Reach;
pub use zaroff_surface::{DoorState, Ups};

pub(crate) use made_on::MadeOn;

/// The ground on which the feet of one size of body can be: joined polygons, each with its own up.
///
/// It is baked from a scene, or taken from a navmesh ([`Surface::from_navmesh`]) or from every face
/// of a mesh ([`Surface::from_mesh`]). Walkers of another size get a surface of their own, baked
/// for them or [`shrunk`](Surface::shrunk) from this one. Questions take `&self`.
///
/// ```
/// use zaroff::{Level, Surface};
///
/// let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
/// let navmesh = Level::from_triangles(&corners, &[[0, 1, 2], [0, 2, 3]])?;
/// let surface = Surface::from_navmesh(&navmesh)?;
///
/// let path = surface.path([1.0, 0.0, 1.0], [4.0, 0.0, 5.0])?.found().unwrap();
/// assert_eq!(path.length(), 5.0);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Surface {
    pub(crate) inner: zaroff_surface::Surface,
    pub(crate) mapping: Mapping,
    /// How far a place may be from the ground, unless a query says otherwise.
    pub(crate) reach: Reach,
    /// What has been baked, if the surface came from a scene.
    pub(crate) baker: Option<zaroff_bake::Baker>,
    /// Metres already taken off every border.
    radius: f64,
    /// By slot, which is what polygons and links call a door.
    doors: Vec<Option<(DoorId, String)>>,
    identity: Identity,
}

impl Surface {
    /// `inner` already has the walker's radius taken off its borders.
    pub(crate) fn new(
        inner: zaroff_surface::Surface,
        mapping: Mapping,
        walker: &WalkerSize,
    ) -> Self {
        let reach = Reach {
            distance: snap_distance(walker.radius()),
            height: walker.height() as f32 / 2.0,
        };
        let (doors, identity) = Default::default();
        Self { inner, mapping, reach, baker: None, radius: walker.radius(), doors, identity }
    }

    /// The units and axes of every place given to this surface or answered by it.
    pub fn frame(&self) -> Frame {
        self.mapping.frame()
    }

    /// Metres that have been taken off every border, to make room for a body.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// How many convex polygons there are.
    pub fn polygon_count(&self) -> usize {
        self.inner.polygon_count()
    }

    /// Triangles that cover the ground, each with its area, for drawing.
    pub fn triangles(&self) -> impl Iterator<Item = ([[f64; 3]; 3], u8)> {
        self.inner.polygon_ids().flat_map(move |id| {
            let area = self.inner.polygon(id).face.area;
            let triangles = self.inner.triangles(id);
            triangles
                .map(move |corners| (corners.map(|corner| self.mapping.place_out(corner)), area))
        })
    }

    /// The ends of every edge beyond which there is no ground, for drawing.
    pub fn borders(&self) -> impl Iterator<Item = [[f64; 3]; 2]> {
        let sides = self.inner.polygon_ids().flat_map(|id| self.inner.sides(id));
        let borders = sides.filter(|side| side.neighbour().is_none());
        borders.map(|side| [side.a, side.b].map(|end| self.mapping.place_out(end)))
    }

    /// Asks with costs, beliefs about doors or a shape of path other than the default.
    pub fn query<'a>(&'a self, options: &'a PathOptions) -> PathQuery<'a> {
        PathQuery::new(self, options)
    }

    /// Nearly the shortest way between two places for feet. See [`PathQuery::path`].
    pub fn path(&self, from: impl Point, to: impl Point) -> Result<Way<Path>> {
        PathQuery::from(self).path(from, to)
    }

    /// The nearest place for feet. See [`PathQuery::nearest`].
    pub fn nearest(&self, point: impl Point) -> Result<Option<Footing>> {
        PathQuery::from(self).nearest(point)
    }

    /// Moves feet over the ground. See [`PathQuery::slide`].
    pub fn slide(&self, from: impl Point, offset: impl Point) -> Result<Option<Stride>> {
        PathQuery::from(self).slide(from, offset)
    }

    /// A hash of its ground, links and doors. The first call after a change of ground reads every
    /// polygon. To keep a surface's state in memory, clone it.
    pub fn hash(&self) -> u64 {
        let doors: Vec<_> =
            (0..self.doors.len() as u32).map(|slot| self.inner.door(slot)).collect();
        hash_of(&(self.inner.fingerprint(), doors))
    }
}

/// Reaches the ground from feet that touch a wall.
fn snap_distance(radius: f64) -> f32 {
    Reach::default().distance.max(radius as f32 * 5.0 / 3.0)
}
