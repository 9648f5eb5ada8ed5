//! The answers to a question about a way.

use std::fmt;

use zaroff_core::{DoorId, Error, ErrorKind};

use super::{LinkId, MadeOn, PathQuery, Surface};

/// Whether there is a way. `P` is a [`Path`], or a reference to one that a finder holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Way<P> {
    /// This is the way.
    Found(P),
    /// The budget ran out. The search can go on.
    NotYet,
    /// Both ends are on the surface, and nothing joins them.
    #[non_exhaustive]
    Unreachable {
        /// The way to the nearest place that can be reached, if
        /// [`PathOptions::with_approach`](super::PathOptions::with_approach) asked for it.
        approach: Option<P>,
    },
    /// An end is too far from the surface. If both are, this is about the start.
    Off(OffSurface),
}

impl<P> Way<P> {
    /// The path, if it goes all the way.
    pub fn found(self) -> Option<P> {
        if let Self::Found(path) = self { Some(path) } else { None }
    }
}

impl Way<&Path> {
    /// The same answer, with a path of its own.
    pub fn cloned(self) -> Way<Path> {
        match self {
            Self::Found(path) => Way::Found(path.clone()),
            Self::NotYet => Way::NotYet,
            Self::Unreachable { approach } => Way::Unreachable { approach: approach.cloned() },
            Self::Off(off) => Way::Off(off),
        }
    }
}

/// One end of a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathEnd {
    /// Where it is from.
    Start,
    /// Where it is to.
    Goal,
}

impl PathEnd {
    /// `"start"` or `"goal"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
        }
    }
}

/// An end that could not be snapped to the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OffSurface {
    /// Which end.
    pub end: PathEnd,
    /// The nearest ground, on any storey, unless there is none at all.
    pub nearest: Option<[f64; 3]>,
    /// Metres to there, or infinity.
    pub distance: f64,
}

impl OffSurface {
    pub(crate) fn into_error(self) -> Error {
        let nearest =
            |[x, y, z]: [f64; 3]| format!("the nearest ground is at {x:.3},{y:.3},{z:.3}");
        let error = Error::new(ErrorKind::NowhereToStand, self.to_string());
        self.nearest.map(nearest).into_iter().fold(error, Error::with_remedy)
    }
}

impl fmt::Display for OffSurface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.nearest {
            Some(_) => {
                write!(f, "the {} is {:.2} m off the surface", self.end.name(), self.distance)
            }
            None => write!(f, "the surface has no ground for the {}", self.end.name()),
        }
    }
}

/// A line over the ground.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub(crate) inner: zaroff_surface::path::Path,
    points: Vec<[f64; 3]>,
    doors: Vec<DoorId>,
    made_on: MadeOn,
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        (&self.inner, &self.points) == (&other.inner, &other.points)
    }
}

impl Path {
    /// Works out the caller's view of `inner`, which has just been made on this surface.
    pub(crate) fn publish(&mut self, surface: &Surface) -> &Self {
        self.made_on.set(surface);
        self.points.clear();
        let points = self.inner.points.iter();
        self.points.extend(points.map(|point| surface.mapping.place_out(point.place.point)));
        self.doors.clear();
        if !surface.doors.is_empty() {
            let doors = self.inner.doors(&surface.inner);
            self.doors.extend(doors.filter_map(|door| surface.door_id(door)));
            self.doors.dedup();
        }
        self
    }

    /// Places for feet from start to goal, between which the straight line is within a few
    /// centimetres of the ground. There is only one if both ends are the same place.
    pub fn points(&self) -> &[[f64; 3]] {
        &self.points
    }

    /// Metres along the points.
    pub fn length(&self) -> f64 {
        self.inner.length.into()
    }

    /// For each point, the metres that the corridor reaches to the walker's left and right. They
    /// are zero without [`PathOptions::with_corridor`](super::PathOptions::with_corridor).
    pub fn widths(&self) -> impl ExactSizeIterator<Item = [f64; 2]> {
        self.inner.points.iter().map(|point| [point.left.into(), point.right.into()])
    }

    /// Each link taken, after the index of the point from which it leads to the next.
    pub fn links(&self) -> impl Iterator<Item = (usize, LinkId)> {
        let points = self.inner.points.iter().enumerate();
        points.filter_map(|(index, point)| Some((index, LinkId(point.link?))))
    }

    /// The doors passed, in order.
    pub fn doors(&self) -> &[DoorId] {
        &self.doors
    }

    /// Whether it can still be walked: its ground and links are unchanged, and no door on it is
    /// believed to be locked.
    pub fn holds<'a>(&self, query: impl Into<PathQuery<'a>>) -> bool {
        let PathQuery { surface, options, .. } = query.into();
        self.made_on.is(surface)
            && options.rules(surface).is_ok_and(|rules| self.inner.holds(&surface.inner, rules, 0))
    }
}
