//! The exact model: project the body's faces, and subtract from each whatever is nearer.

mod holes;
mod polygon;
mod shadow;

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3};
use zaroff_core::{Aabb, View};
use zaroff_scene::{Plane, Region};

use super::figure::Figure;
use super::tally::{Blocker, Tally};
use super::window::for_each_window;
use super::{Question, Scratch};
use holes::Texels;
use polygon::{Polygon, Rect, Store, centroid, solid_angle, value};
use shadow::{Caster, Shadow};

/// Pairs of a face and a shadow beyond which a window is worked in halves, so that the cost of a
/// detailed mesh grows with its triangles and not with their square.
const MOST_PAIRS: usize = 50_000;
const MOST_HALVINGS: u32 = 12;
/// Metres across, below which a polygon is a trace of rounding.
const THINNEST: f64 = 1e-6;
/// As a share of the body's reach, the size of polygon over which the edge of the eye's cone or
/// range is taken as straight.
const STRAIGHT: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
struct Fragment {
    polygon: Polygon,
    rect: Rect,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Exact {
    /// The body's own faces, then what may hide them.
    shadows: Vec<Shadow>,
    /// A stack of lists of indices into `shadows`, each in order.
    lists: Vec<u32>,
    store: Store,
    fragments: Vec<Fragment>,
    spare: Vec<Fragment>,
    projected: Vec<Vec3>,
    corners: Vec<Vec3>,
    polygons: Vec<(Range<usize>, u8)>,
}

pub(super) fn look(question: &Question, scratch: &mut Scratch) {
    let Scratch { vertices, exact, tally, .. } = scratch;
    for_each_window(question.eye.at, question.figure, 1, vertices, |view, vertices| {
        let half = view.half_size.as_dvec2();
        let window = Rect { low: -half, high: half };
        let own = exact.gather(question, view, &window, vertices);
        exact.lists.clear();
        exact.lists.extend(0..exact.shadows.len() as u32);
        let thinnest = THINNEST / f64::from(view.range);
        Solver { exact, question, view, tally, own, thinnest }.solve(window, 0, 0);
    });
}

impl Exact {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.polygons.clear();
    }

    pub fn polygons(&self) -> impl Iterator<Item = (&[Vec3], u8)> {
        self.polygons.iter().map(|(corners, part)| (&self.corners[corners.clone()], *part))
    }

    /// Fills `shadows`, and tells how many are the body's own.
    fn gather(
        &mut self,
        question: &Question,
        view: &View,
        window: &Rect,
        vertices: &[Vec3],
    ) -> u32 {
        let shadows = &mut self.shadows;
        shadows.clear();
        let own = |piece, part| Caster::Own { piece, part };
        cast(question.figure, view.eye, vertices, window, own, shadows);
        let own = shadows.len();
        if own == 0 {
            return 0;
        }
        for (number, other) in question.others() {
            other.project(view, &mut self.projected);
            cast(other, view.eye, &self.projected, window, |_, _| Caster::Other(number), shadows);
        }
        let level = shadows.len();
        let beam = beam(question.figure, view, vertices);
        question.scene.for_each_triangle(beam, question.look.filter, |triangle| {
            shadows.extend(Shadow::of_level(triangle, view, window));
        });
        // Large solid ones first, since they leave the least to cut up.
        shadows[level..].sort_unstable_by_key(|shadow| {
            let area = std::cmp::Reverse(shadow.rect.size().element_product().to_bits());
            match shadow.caster {
                Caster::Level(triangle) => Some((triangle.holed, area, triangle.source)),
                _ => None,
            }
        });
        own as u32
    }
}

/// Adds the shadows of a figure whose `vertices` are in the view's space.
fn cast(
    figure: &Figure,
    eye: Vec3,
    vertices: &[Vec3],
    window: &Rect,
    caster: impl Fn(u32, u8) -> Caster,
    shadows: &mut Vec<Shadow>,
) {
    let only_outsides = figure.shows_only_outsides(eye);
    for (number, piece) in (0..).zip(figure.shape.pieces()) {
        shadows.extend(figure.shape.faces_of(piece).iter().filter_map(|face| {
            let corners = face.corners.map(|corner| vertices[corner as usize].as_dvec3());
            Shadow::new(corners, 0.0, only_outsides, window, caster(number, face.part))
        }));
    }
}

/// A region that holds every segment from the eye to the figure within the view.
fn beam(figure: &Figure, view: &View, vertices: &[Vec3]) -> Region {
    let skin = figure.skin(view.eye);
    let depth = vertices.iter().fold(0.0, |depth: f32, vertex| depth.max(vertex.z)) + skin;
    let own = figure.shape.bounds();
    let half = figure.axes.abs() * (own.size() / 2.0) + skin;
    let bounds = Aabb::new(figure.centre() - half, figure.centre() + half).including(view.eye);
    let far = Plane::through(view.eye + view.forward * depth, view.forward);
    Region::from(bounds).cut(far).cut_to_view(view)
}

struct Solver<'a> {
    exact: &'a mut Exact,
    question: &'a Question<'a>,
    view: &'a View,
    tally: &'a mut Tally,
    /// How many of the shadows are the body's faces.
    own: u32,
    /// [`THINNEST`] in the window.
    thinnest: f64,
}

impl Solver<'_> {
    /// Works through a part of the window, whose shadows are listed from `start` on.
    fn solve(&mut self, window: Rect, start: usize, halvings: u32) {
        let end = self.exact.lists.len();
        let faces = self.exact.lists[start..].partition_point(|&index| index < self.own);
        if faces * (end - start) <= MOST_PAIRS || halvings == MOST_HALVINGS {
            for face in start..start + faces {
                self.face(window, self.exact.lists[face], start..start + faces, start + faces..end);
            }
            return;
        }
        for half in window.halves() {
            for place in start..end {
                let index = self.exact.lists[place];
                if self.exact.shadows[index as usize].rect.overlaps(&half) {
                    self.exact.lists.push(index);
                }
            }
            self.solve(half, end, halvings + 1);
            self.exact.lists.truncate(end);
        }
    }

    /// Finds what shows of one face, given where the body's faces and the rest are listed.
    fn face(&mut self, window: Rect, index: u32, faces: Range<usize>, rest: Range<usize>) {
        let face = self.exact.shadows[index as usize];
        let Caster::Own { piece, part } = face.caster else { return };
        self.exact.store.rewind(0);
        self.exact.fragments.clear();
        let start = self.exact.store.add(&face.rect.intersection(&window).corners());
        let Some(whole) = self.exact.store.clip_all(start, &face.edges) else { return };
        self.push(whole);

        let convex = self.question.figure.shows_only_outsides(self.view.eye);
        for place in faces {
            let other = self.exact.lists[place];
            let shadow = &self.exact.shadows[other as usize];
            let beside =
                convex && matches!(shadow.caster, Caster::Own { piece: p, .. } if p == piece);
            if other != index && !beside && shadow.rect.overlaps(&face.rect) {
                // Of two faces in one plane, the earlier shows.
                let tie = if other < index { -1e-7 } else { 1e-7 };
                self.subtract(other, face.nearness * (1.0 + tie));
            }
        }
        for fragment in &self.exact.fragments {
            self.tally.fills(solid_angle(self.exact.store.corners(fragment.polygon)) as f32);
        }

        let skin = f64::from(self.question.figure.skin(self.view.eye));
        let sunk = face.nearness / (1.0 + skin * face.nearness.length());
        if self.tally.explains() {
            self.explain(rest.clone(), sunk);
        }
        for place in rest {
            if self.exact.fragments.is_empty() {
                return;
            }
            let other = self.exact.lists[place];
            if self.exact.shadows[other as usize].rect.overlaps(&face.rect) {
                self.subtract(other, sunk);
            }
        }
        while let Some(fragment) = self.exact.fragments.pop() {
            self.frame(fragment.polygon, face.nearness, part);
        }
    }

    /// Gives each shadow the part of the fragments where it is the nearest of all.
    fn explain(&mut self, rest: Range<usize>, nearness: DVec3) {
        let mark = self.exact.store.mark();
        let mut whole = std::mem::take(&mut self.exact.spare);
        std::mem::swap(&mut whole, &mut self.exact.fragments);
        for place in rest.clone() {
            let index = self.exact.lists[place];
            let shadow = self.exact.shadows[index as usize];
            for fragment in &whole {
                self.hidden_part(fragment, &shadow, nearness);
            }
            for place in rest.clone() {
                let other = self.exact.lists[place];
                if other != index && !self.exact.fragments.is_empty() {
                    let tie = if other < index { -1e-7 } else { 1e-7 };
                    self.subtract(other, shadow.nearness * (1.0 + tie));
                }
            }
            let store = &self.exact.store;
            let angles =
                self.exact.fragments.drain(..).map(|f| solid_angle(store.corners(f.polygon)));
            let angle = angles.sum::<f64>() as f32;
            match shadow.caster {
                Caster::Level(triangle) if angle > 0.0 => {
                    self.tally.blocked(Blocker::Triangle(triangle.source), angle);
                }
                Caster::Other(number) if angle > 0.0 => {
                    self.tally.blocked(Blocker::Body(number), angle)
                }
                _ => {}
            }
            self.exact.store.rewind(mark);
        }
        self.exact.spare = std::mem::replace(&mut self.exact.fragments, whole);
    }

    /// Adds as fragments the parts of one that a shadow hides.
    fn hidden_part(&mut self, fragment: &Fragment, shadow: &Shadow, nearness: DVec3) {
        if !fragment.rect.overlaps(&shadow.rect) {
            return;
        }
        let Some(hidden) = self.exact.store.clip_all(fragment.polygon, &bounds(shadow, nearness))
        else {
            return;
        };
        match self.texels(shadow) {
            Some(texels) => self.push_texels(&texels, hidden, true),
            None => self.push(hidden),
        }
    }

    #[inline]
    fn push(&mut self, polygon: Polygon) {
        self.exact.fragments.extend(Fragment::new(&self.exact.store, polygon, self.thinnest));
    }

    fn push_texels(&mut self, texels: &Texels, polygon: Polygon, solid: bool) {
        let Exact { store, fragments, .. } = &mut *self.exact;
        texels.for_each_run(store, polygon, solid, |store, run| {
            fragments.extend(Fragment::new(store, run, self.thinnest));
        });
    }

    /// Cuts from the fragments, which lie in a plane of this `nearness`, what one shadow hides.
    fn subtract(&mut self, index: u32, nearness: DVec3) {
        let shadow = self.exact.shadows[index as usize];
        let lines = bounds(&shadow, nearness);
        for place in (0..self.exact.fragments.len()).rev() {
            let Fragment { polygon, rect } = self.exact.fragments[place];
            let store = &mut self.exact.store;
            if !rect.overlaps(&shadow.rect) || store.is_outside(polygon, &lines[..4]) {
                continue;
            }
            // A shadow that only grazes a fragment must not cut it up.
            let mark = store.mark();
            let hidden = store.clip_all(polygon, &lines);
            let Some(hidden) =
                hidden.and_then(|hidden| Fragment::new(store, hidden, self.thinnest))
            else {
                store.rewind(mark);
                continue;
            };
            self.exact.fragments.swap_remove(place);
            let mut rest = Some(polygon).filter(|&polygon| polygon != hidden.polygon);
            for line in lines {
                let Some(polygon) = rest else { break };
                if let Some(outside) = self.exact.store.clip(polygon, -line) {
                    self.push(outside);
                    rest = self.exact.store.clip(polygon, line);
                }
            }
            if let Some(texels) = self.texels(&shadow) {
                self.push_texels(&texels, hidden.polygon, false);
            }
        }
    }

    /// Takes as seen the part of a polygon that is within the eye's cone and range.
    fn frame(&mut self, polygon: Polygon, nearness: DVec3, part: u8) {
        let (view, eye) = (self.view, self.question.eye);
        let lift = |corner: DVec2| {
            let ray = view.forward + view.right * corner.x as f32 + view.up * corner.y as f32;
            view.eye + ray / value(nearness, corner) as f32
        };
        let mut kept = Some(polygon);
        if !self.question.framed {
            let store = &mut self.exact.store;
            let bounds = Aabb::around(store.corners(polygon).iter().map(|&corner| lift(corner)));
            let (leeway, radius) = (eye.leeway(bounds.centre()), bounds.size().length() / 2.0);
            let rect = store.rect(polygon);
            let curved = radius > STRAIGHT * self.question.figure.shape.reach()
                && rect.size().max_element() > 1e-3 * f64::from(view.half_size.max_element());
            if leeway.abs() < radius && curved {
                for half in rect.halves() {
                    if let Some(half) = self.exact.store.clip_all(polygon, &half.sides()) {
                        self.frame(half, nearness, part);
                    }
                }
                return;
            }
            kept = store.keep(polygon, |corner| f64::from(eye.leeway(lift(corner)).min(1e30)));
        }
        let Some(polygon) = kept else { return };
        let corners = self.exact.store.corners(polygon);
        self.tally.shows(lift(centroid(corners)), solid_angle(corners) as f32, part);
        let start = self.exact.corners.len();
        self.exact.corners.extend(corners.iter().map(|&corner| lift(corner)));
        self.exact.polygons.push((start..self.exact.corners.len(), part));
    }
}

impl<'a> Solver<'a> {
    #[inline]
    fn texels(&self, shadow: &Shadow) -> Option<Texels<'a>> {
        match &shadow.caster {
            Caster::Level(triangle) if triangle.holed => {
                Texels::new(self.question.scene, triangle, self.view)
            }
            _ => None,
        }
    }
}

/// The lines round what a shadow hides of a plane. Its rectangle trims the spikes that widening
/// gives a sharp corner.
#[inline]
fn bounds(shadow: &Shadow, nearness: DVec3) -> [DVec3; 8] {
    let ([a, b, c], [left, right, bottom, top]) = (shadow.edges, shadow.rect.sides());
    [shadow.nearness - nearness, a, b, c, left, right, bottom, top]
}

impl Fragment {
    /// Nothing for a polygon that is narrower than `thinnest`.
    #[inline]
    fn new(store: &Store, polygon: Polygon, thinnest: f64) -> Option<Self> {
        let rect = store.rect(polygon);
        (store.area(polygon) > thinnest * rect.size().max_element())
            .then_some(Self { polygon, rect })
    }
}
