//! Terrain from an engine's grid of heights.

use glam::DVec3;
use zaroff_core::{Blocks, Point, Result, Up, require};
use zaroff_scene::level::{HeightGrid, Level as Data, MAX_GRID_SIDE, Material, Post};

use super::add_object;
use crate::checks::invalid;

/// Terrain as a grid of heights, for [`LevelBuilder::with_height_field`](super::LevelBuilder::with_height_field). It stays a grid, at four
/// bytes a sample.
///
/// Columns run along +X. Rows run along +Z if Y is up, and along +Y if Z is up.
#[derive(Clone, Debug)]
pub struct HeightField {
    pub(super) material: Material,
    size: [u32; 2],
    heights: Vec<f32>,
    corner: DVec3,
    spacing: [f64; 2],
}

impl HeightField {
    /// `size` columns and rows of `heights`, row by row, in the level's units. NaN leaves a hole.
    pub fn new(name: impl Into<String>, size: [u32; 2], heights: Vec<f32>) -> Self {
        let material = Material::new(name, Blocks::ALL);
        Self { material, size, heights, corner: DVec3::ZERO, spacing: [1.0; 2] }
    }

    /// Sets where the first sample would lie if its height were zero.
    #[must_use]
    pub fn with_corner(self, corner: impl Point) -> Self {
        Self { corner: corner.xyz().into(), ..self }
    }

    /// Sets the distance between columns and between rows, in the level's units. The default is 1.
    #[must_use]
    pub fn with_spacing(self, spacing: [f64; 2]) -> Self {
        Self { spacing, ..self }
    }

    /// Sets what it stops.
    #[must_use]
    pub fn with_blocks(mut self, blocks: Blocks) -> Self {
        self.material.blocks = blocks;
        self
    }

    pub(super) fn add_to(self, data: &mut Data, up: Up) -> Result<()> {
        let Self { material, size, mut heights, mut corner, spacing } = self;
        HeightGrid::check_size(size.map(u64::from))?;
        let across = DVec3::X * require::positive("the spacing of columns", spacing[0])?;
        let between_rows = require::positive("the spacing of rows", spacing[1])?;
        if !corner.is_finite() || heights.iter().any(|height| height.is_infinite()) {
            return Err(invalid("its corner or one of its heights is not finite"));
        }
        let (down, up) = if up == Up::Z {
            // A grid faces up only if its rows run down the page, which is along -Y.
            heights.reverse();
            heights.chunks_mut(size[0] as usize).for_each(<[f32]>::reverse);
            corner.y += between_rows * f64::from(size[1] - 1);
            (DVec3::NEG_Y * between_rows, DVec3::Z)
        } else {
            (DVec3::Z * between_rows, DVec3::Y)
        };
        // A power of two keeps the blend between posts exact.
        let mut grid = HeightGrid::new(size, heights, MAX_GRID_SIDE - 1, |column, row| Post {
            base: corner + across * f64::from(column) + down * f64::from(row),
            up,
        })?;
        grid.object = add_object(data, material);
        grid.material = grid.object;
        data.grids.push(grid);
        Ok(())
    }
}
