//! What a view shows: depth and triangle for each pixel.

use glam::{Vec2, Vec3};
use zaroff_core::{Aabb, View};

use crate::answer::{Filter, Source};
use crate::kernel::{Draw, Region};
use crate::scene::Scene;
use crate::simd::Row;

/// The most pixels along one side of a view.
pub const MAX_VIEW_SIDE: u32 = 8192;
/// The columns and rows of pixels that are drawn at once.
pub(crate) const TILE: [usize; 2] = [4, 2];
const NOTHING: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Tile {
    /// One over the depth.
    pub nearness: Row,
    /// The bits of an index into the drawn triangles, or of `NOTHING`.
    pub drawn: Row,
}

/// What the pixels in a column, or a row, of tiles have in common.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Strip {
    pub numbers: Row,
    pub slopes: Row,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drawn {
    pub source: Source,
    /// Its plane in the view's space, as the points with `plane · point = 1`.
    pub plane: Vec3,
}

/// What one pixel shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pixel<'a> {
    /// Metres along the view's `forward`.
    pub depth: f32,
    pub source: Source,
    plane: Vec3,
    slopes: Vec2,
    view: &'a View,
}

impl Pixel<'_> {
    #[inline]
    pub fn point(&self) -> Vec3 {
        let View { eye, right, up, forward, .. } = *self.view;
        eye + (forward + right * self.slopes.x + up * self.slopes.y) * self.depth
    }

    /// The unit normal of the side that is turned to the eye.
    #[inline]
    pub fn facing(&self) -> Vec3 {
        let View { right, up, forward, .. } = *self.view;
        -(right * self.plane.x + up * self.plane.y + forward * self.plane.z).normalize_or(forward)
    }
}

/// A view's pixels. Keep one and render into it again, which then allocates nothing.
#[derive(Clone, Debug)]
pub struct DepthImage {
    pub(crate) view: View,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) columns: Vec<Strip>,
    pub(crate) rows: Vec<Strip>,
    pub(crate) drawn: Vec<Drawn>,
    /// The tiles with nothing drawn, kept while the view keeps its shape and range.
    blank: Vec<Row>,
    pieces: Vec<(u32, u32)>,
}

impl Default for DepthImage {
    fn default() -> Self {
        let view = View::new(Vec3::ZERO, Vec3::Z, Vec3::Y, Vec2::ZERO, [0, 0], 0.0);
        let (tiles, drawn, blank, pieces) = Default::default();
        Self { view, tiles, columns: Vec::new(), rows: Vec::new(), drawn, blank, pieces }
    }
}

impl DepthImage {
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Empties the image for a view of 1 to [`MAX_VIEW_SIDE`] pixels a side.
    pub fn reset(&mut self, view: &View) {
        let shape = |view: &View| (view.width, view.height, view.half_size, view.range);
        let reshaped = shape(view) != shape(&self.view);
        self.view = *view;
        if reshaped {
            self.lay_out();
        }
        let drawn = [f32::from_bits(NOTHING); 8];
        self.tiles.clear();
        self.tiles.extend(self.blank.iter().map(|&nearness| Tile { nearness, drawn }));
        self.drawn.clear();
    }

    fn lay_out(&mut self) {
        let view = self.view;
        let strip = |numbers: [u32; 8], slope: &dyn Fn(u32) -> f32| Strip {
            numbers: numbers.map(|number| number as f32),
            slopes: numbers.map(slope),
        };
        self.columns.clear();
        self.columns.extend((0..view.width).step_by(TILE[0]).map(|first| {
            strip(std::array::from_fn(|i| first + (i % TILE[0]) as u32), &|column| {
                view.column_slope(column)
            })
        }));
        self.rows.clear();
        self.rows.extend((0..view.height).step_by(TILE[1]).map(|first| {
            strip(std::array::from_fn(|i| first + (i / TILE[0]) as u32), &|row| view.row_slope(row))
        }));
        self.blank.clear();
        let per_metre = 1.0 / view.range;
        for Strip { slopes: up, .. } in &self.rows {
            self.blank.extend(self.columns.iter().map(|Strip { slopes: right, .. }| -> Row {
                std::array::from_fn(|i| {
                    (1.0 + right[i] * right[i] + up[i] * up[i]).sqrt() * per_metre
                })
            }));
        }
    }

    #[inline]
    fn locate(&self, column: u32, row: u32) -> (usize, usize) {
        let (column, row) = (column as usize, row as usize);
        (
            row / TILE[1] * self.columns.len() + column / TILE[0],
            row % TILE[1] * TILE[0] + column % TILE[0],
        )
    }

    /// Before drawing: lets a pixel show only what is nearer than `depth`. Pixels limited to zero
    /// cost nothing to draw.
    #[inline]
    pub fn limit(&mut self, column: u32, row: u32, depth: f32) {
        let (tile, lane) = self.locate(column, row);
        let nearness = &mut self.tiles[tile].nearness[lane];
        *nearness = nearness.max(1.0 / depth);
    }

    /// What a pixel shows, if anything is within range.
    #[inline]
    pub fn pixel(&self, column: u32, row: u32) -> Option<Pixel<'_>> {
        let (tile, lane) = self.locate(column, row);
        let tile = &self.tiles[tile];
        let Drawn { source, plane } = *self.drawn.get(tile.drawn[lane].to_bits() as usize)?;
        let right = self.columns[column as usize / TILE[0]].slopes[lane];
        let slopes = Vec2::new(right, self.rows[row as usize / TILE[1]].slopes[lane]);
        Some(Pixel { depth: 1.0 / tile.nearness[lane], source, plane, slopes, view: &self.view })
    }

    /// Every pixel's depth in rows from the top left, or infinity.
    pub fn copy_depths(&self, depths: &mut [f32]) {
        for (row, line) in depths.chunks_mut(self.view.width as usize).enumerate() {
            let tiles = &self.tiles[row / TILE[1] * self.columns.len()..][..self.columns.len()];
            let of = |tile: &Tile| -> [f32; TILE[0]] {
                std::array::from_fn(|column| {
                    let lane = row % TILE[1] * TILE[0] + column;
                    1.0 / if tile.drawn[lane].to_bits() == NOTHING {
                        0.0
                    } else {
                        tile.nearness[lane]
                    }
                })
            };
            let (whole, rest) = line.as_chunks_mut();
            whole.iter_mut().zip(tiles).for_each(|(depths, tile)| *depths = of(tile));
            if let Some(tile) = tiles.get(whole.len()) {
                rest.copy_from_slice(&of(tile)[..rest.len()]);
            }
        }
    }

    /// Every pixel, in rows from the top left.
    #[inline]
    pub fn pixels(&self) -> impl Iterator<Item = Option<Pixel<'_>>> {
        (0..self.view.height)
            .flat_map(move |row| (0..self.view.width).map(move |column| self.pixel(column, row)))
    }
}

impl Scene {
    /// Fills `image` with what `view` shows. Seams are closed, as they are to segments.
    pub fn render<'a>(&self, view: &View, filter: impl Into<Filter<'a>>, image: &mut DepthImage) {
        image.reset(view);
        self.draw(filter.into(), image);
    }

    /// The second half of [`Self::render`], for an image that was reset and then limited.
    pub fn draw(&self, filter: Filter, image: &mut DepthImage) {
        if image.tiles.is_empty() {
            return;
        }
        self.simd.run(Draw(self.fixed(filter.channel), image));
        if self.moving.pieces.is_empty() {
            return;
        }
        // Nearest first, and in an order that does not depend on how the pieces got there.
        let (mut pieces, eye) = (std::mem::take(&mut image.pieces), image.view.eye);
        let in_range = Region::from(Aabb::new(eye, eye).grown(image.view.range));
        self.any_piece_in(&in_range.cut_to_view(&image.view), &mut |slot| {
            let piece = self.moving.pieces.at_slot(slot as usize);
            pieces.extend(
                piece.map(|(_, piece)| (piece.bounds.distance_squared(eye).to_bits(), slot)),
            );
            false
        });
        pieces.sort_unstable();
        for target in pieces.drain(..).filter_map(|(_, slot)| self.moving.target(slot, &filter)) {
            self.simd.run(Draw(target, image));
        }
        image.pieces = pieces;
    }
}
