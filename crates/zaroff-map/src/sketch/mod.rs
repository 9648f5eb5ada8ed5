//! The 2½D sketch of one look: the ground in sight, and where obstacles meet it.

mod column;
mod exits;
mod segments;
mod slopes;

use glam::{Vec2, Vec3, Vec3Swizzles};
use zaroff_core::math::lift;
use zaroff_core::{Glance, View};

pub(crate) use column::{Column, End};
pub use exits::SketchExit;
pub use segments::Segment;
use slopes::Slopes;

use crate::grid::EXTENT;

/// Metres between the heights that are kept of a column's ground.
const PROFILE: f32 = 0.5;
/// The farthest that ground is mapped from, in metres.
const FARTHEST: f32 = 100.0;
/// The depth to which columns are close enough to cover a bank.
const BANKS: f32 = 9.0;
/// A door that is open by less than this is shut.
pub(crate) const AJAR: f32 = 0.1;

/// What a thing may be called, if it is no boundary however large it looks.
const FURNITURE: [&str; 25] = [
    "barrel",
    "bed",
    "bench",
    "bush",
    "cabinet",
    "car",
    "chair",
    "crate",
    "cupboard",
    "desk",
    "fountain",
    "furniture",
    "lamp",
    "plant",
    "shelf",
    "shrub",
    "sofa",
    "stall",
    "statue",
    "table",
    "tree",
    "truck",
    "trunk",
    "van",
    "wardrobe",
];

/// The view that a look for the map needs: level, so that a column of pixels is a line of ground.
pub fn view(eye: Vec3, heading: Vec3) -> View {
    let forward = lift(heading.xz().normalize_or(Vec2::X), 0.0);
    View::new(eye, forward, Vec3::Y, Vec2::new(1.19, 1.48), [96, 64], 30.0)
}

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub(crate) eye: Vec2,
    pub(crate) ahead: Vec2,
    pub(crate) right: Vec2,
    /// Columns for each unit of slope to the right.
    pub(crate) zoom: f32,
    /// From left to right.
    pub(crate) columns: Vec<Column>,
    /// Whether each column's end and the next are on one surface.
    pub(crate) joined: Vec<bool>,
    /// For each column, `stride` heights of its ground.
    heights: Vec<f32>,
    stride: usize,
    /// The door that ends a column, and the column.
    pub(crate) doors: Vec<(u32, usize)>,
    /// Lines that run over near banks, whether the ground in sight leads to them or not.
    pub(crate) banks: Vec<[Vec3; 2]>,
    /// The columns in which the ground falls away, or into a bank, before the view begins.
    pub(crate) drops: Vec<usize>,
    reach: f32,
}

impl Sketch {
    /// Reads a level view, such as [`view`] gives. Any other shows nothing.
    pub fn of(glance: &Glance, feet: Vec3) -> Self {
        Self::new(glance, feet, |_| false)
    }

    /// `is_floor` tells what is remembered of the ground just below the view.
    pub(crate) fn new(glance: &Glance, feet: Vec3, is_floor: impl Fn(Vec3) -> bool) -> Self {
        let view = &glance.view;
        let (width, height) = (view.width as usize, view.height as usize);
        let mut sketch = Self {
            eye: view.eye.xz(),
            ahead: view.forward.xz(),
            right: view.right.xz(),
            zoom: width as f32 / (2.0 * view.half_size.x),
            stride: (view.range.clamp(0.0, FARTHEST) / PROFILE) as usize + 2,
            ..Self::default()
        };
        let is_near = |place: Vec3| place.abs().cmplt(Vec3::splat(EXTENT - 2.0 * FARTHEST)).all();
        if view.up.y < 0.999 || width < 2 || height < 2 || !is_near(view.eye) || !is_near(feet) {
            return sketch;
        }
        let slopes: Vec<f32> = (0..view.height).rev().map(|row| view.row_slope(row)).collect();
        let is_furniture: Vec<bool> = glance.things.iter().map(|t| is_furniture(&t.name)).collect();
        let (eye, pitch) = (view.eye.y, slopes[1] - slopes[0]);
        let lie = Slopes::of(glance);
        let (mut samples, mut ground) = (Vec::new(), Vec::new());
        sketch.heights.resize(width * sketch.stride, 0.0);
        for index in 0..width {
            let pixel = |sample: usize| (height - 1 - sample.min(height - 1)) * width + index;
            samples.clear();
            samples.extend(slopes.iter().enumerate().map(|(sample, slope)| {
                let depth = glance.depths[pixel(sample)];
                let depth = if depth < FARTHEST { depth } else { f32::INFINITY };
                Vec2::new(depth, view.eye.y + slope * depth)
            }));
            ground.clear();
            ground.push(Vec2::new(0.0, feet.y));
            let ray = sketch.ahead + sketch.right * view.column_slope(index as u32);
            let remembered = |sample: Vec2| is_floor(lift(sketch.eye + ray * sample.x, sample.y));
            let strip = lie.strip(pixel(0), width);
            strip.visit_banks(&samples, BANKS, |ends| {
                sketch.banks.push(ends.map(|end| lift(sketch.eye + ray * end.x, end.y)));
            });
            let camera = column::Camera { eye, pitch, stretch: ray.length() };
            let mut column = column::read(&samples, strip, camera, remembered, &mut ground);
            let first = samples[0];
            if column.reach == 0.0 && (first.y < feet.y - column::STEP || strip.bank(0).is_some()) {
                sketch.drops.push(index);
            }
            let thing = glance.objects[pixel(column.sample)] as usize;
            if matches!(column.end, End::Wall | End::Low | End::Bank { .. }) {
                match glance.things.get(thing).and_then(|thing| thing.door) {
                    Some((door, openness)) if openness < AJAR => {
                        column.end = End::Door;
                        sketch.doors.push((door, index));
                    }
                    Some(_) => column.end = End::Open,
                    None if is_furniture.get(thing) == Some(&true) => column.end = End::Low,
                    None => {}
                }
            }
            sketch.keep(column, &ground);
        }
        sketch.join();
        sketch
    }

    fn keep(&mut self, column: Column, ground: &[Vec2]) {
        let heights = &mut self.heights[self.columns.len() * self.stride..][..self.stride];
        let (mut next, count) = (0, (column.reach / PROFILE) as usize + 2);
        for (step, height) in heights.iter_mut().take(count).enumerate() {
            let depth = (step as f32 * PROFILE).min(column.reach);
            next += ground[next..].iter().take_while(|point| point.x < depth).count();
            *height = column::between(ground, next, depth);
        }
        self.reach = self.reach.max(column.reach);
        self.columns.push(column);
    }

    /// Ends are on one surface if they nearly touch, or if several lie in a row, as on a wall that
    /// is seen at a slant. No doorway is as narrow as the widest gap that is bridged.
    fn join(&mut self) {
        let ends: Vec<Vec3> = (0..self.columns.len()).map(|index| self.end(index)).collect();
        let gap = |index: usize| {
            let (one, other) = (self.columns.get(index)?, self.columns.get(index + 1)?);
            let is_solid = one.end != End::Open && other.end != End::Open;
            (is_solid && (one.height - other.height).abs() < 0.6)
                .then(|| ends[index + 1].xz() - ends[index].xz())
        };
        let is_joined = |index: usize| {
            let Some(own) = gap(index) else { return false };
            let in_row = |other: Vec2| {
                let ratio = other.length_squared() / own.length_squared();
                other.dot(own) > 0.98 * other.length() * own.length() && ratio > 0.2 && ratio < 5.0
            };
            let beside = [index.wrapping_sub(1), index + 1];
            own.length() < 0.18
                || (own.length() < 0.55 && beside.into_iter().filter_map(gap).any(in_row))
        };
        self.joined = (0..ends.len()).map(is_joined).collect();
    }

    /// Where a column's ground ends.
    pub(crate) fn end(&self, index: usize) -> Vec3 {
        let column = &self.columns[index];
        lift(self.eye + self.ray(index) * column.reach, column.height)
    }

    /// A column's direction, one metre deep.
    pub(crate) fn ray(&self, index: usize) -> Vec2 {
        self.ahead + self.right * ((index as f32 - self.middle()) / self.zoom)
    }

    #[inline]
    fn middle(&self) -> f32 {
        (self.columns.len() as f32 - 1.0) * 0.5
    }

    /// The greatest depth of ground in sight, in metres along the heading.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// Whether the floor at this place is in sight.
    #[inline]
    pub fn shows(&self, floor: Vec3) -> bool {
        self.ground_at(floor.xz()).is_some_and(|height| (height - floor.y).abs() < 0.8)
    }

    /// The height of the ground, if it is in sight.
    #[inline]
    pub(crate) fn ground_at(&self, plan: Vec2) -> Option<f32> {
        let offset = plan - self.eye;
        let depth = offset.dot(self.ahead);
        let at = offset.dot(self.right) / depth * self.zoom + self.middle();
        if !(depth > 0.0 && at >= 0.0 && at < self.columns.len() as f32 - 1.0) {
            return None;
        }
        let index = at as usize;
        let (one, other) = (self.columns[index].reach, self.columns[index + 1].reach);
        let reach = match self.joined[index] {
            true => one + (other - one) * (at - index as f32),
            false => one.min(other),
        };
        (depth < reach).then(|| {
            let heights = &self.heights[(index + usize::from(other > one)) * self.stride..];
            let step = ((depth / PROFILE) as usize).min(self.stride - 2);
            heights[step] + (heights[step + 1] - heights[step]) * (depth / PROFILE - step as f32)
        })
    }

    /// Whether all of a disc is in sight, and whether any of it may be.
    #[inline]
    pub(crate) fn covers(&self, centre: Vec2, radius: f32) -> (bool, bool) {
        let offset = centre - self.eye;
        let (depth, aside) = (offset.dot(self.ahead), offset.dot(self.right));
        let (near, far) = (depth - radius, depth + radius);
        if far <= 0.0 || near >= self.reach {
            return (false, false);
        }
        let [nearest, farthest] = [near.max(1e-3), far].map(|depth| self.zoom / depth);
        let (left, right) = (aside - radius, aside + radius);
        let first = (left * nearest).min(left * farthest) + self.middle();
        let last = (right * nearest).max(right * farthest) + self.middle();
        let end = self.columns.len() as f32 - 1.0;
        if last < 0.0 || first > end {
            return (false, false);
        }
        let columns = &self.columns[first as usize..=(last + 1.0).min(end) as usize];
        let (least, most) = columns.iter().fold((f32::MAX, 0f32), |(least, most), column| {
            let reach = column.reach;
            (if reach < least { reach } else { least }, if reach > most { reach } else { most })
        });
        (first >= 0.0 && last < end && near > 0.0 && far < least, near < most)
    }
}

fn is_furniture(name: &str) -> bool {
    let is_named = |word: &str| {
        let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
        FURNITURE.iter().any(|known| known.eq_ignore_ascii_case(singular))
    };
    // The last word says what a thing is: a "car park wall" is a wall.
    name.rsplit(|c: char| !c.is_alphabetic()).find(|word| word.len() > 2).is_some_and(is_named)
}
