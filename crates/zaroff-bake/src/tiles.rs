//! Finds the tiles that hold ground, at a cost that follows their number and not the level's size.

use glam::{I64Vec2, Vec3, Vec3Swizzles};
use zaroff_core::{Aabb, Error, ErrorKind, Result};
use zaroff_scene::{Scene, Triangle};
use zaroff_surface::TileKey;

use crate::oven::solid;
use crate::plan::Piece;
use crate::settings::Lattice;

/// The most tiles that one call bakes.
const MAX_TILES: usize = 50_000;

/// A rectangle of tiles, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    min: I64Vec2,
    max: I64Vec2,
}

impl Block {
    /// The tiles that a box is over or under.
    pub fn under(bounds: Aabb, lattice: &Lattice) -> Self {
        let tile = |at: Vec3| (at.xz().as_dvec2() / lattice.tile).floor().as_ivec2().as_i64vec2();
        Self { min: tile(bounds.min), max: tile(bounds.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn holds(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// Whether `blocks` together have all its tiles.
    pub fn is_within(self, blocks: &[Self]) -> bool {
        let Some(at) = blocks.iter().rposition(|block| !block.intersection(self).is_empty()) else {
            return self.is_empty();
        };
        let Self { min, max } = blocks[at].intersection(self);
        let rest = [
            Self { max: self.max.with_x(min.x - 1), ..self },
            Self { min: self.min.with_x(max.x + 1), ..self },
            Self { min: min.with_y(self.min.y), max: max.with_y(min.y - 1) },
            Self { min: min.with_y(max.y + 1), max: max.with_y(self.max.y) },
        ];
        rest.iter().all(|part| part.is_empty() || part.is_within(&blocks[..at]))
    }

    pub fn has(self, [x, z]: TileKey) -> bool {
        let tile = I64Vec2::new(x.into(), z.into());
        self.holds(Self { min: tile, max: tile })
    }

    /// A range that has the keys of all its tiles, among others.
    pub fn keys(self) -> std::ops::RangeInclusive<TileKey> {
        self.min.as_ivec2().into()..=self.max.as_ivec2().into()
    }

    fn halves(self) -> [Self; 2] {
        let size = self.max - self.min;
        let axis = usize::from(size.y > size.x);
        let (mut low, mut high) = (self, self);
        low.max[axis] = self.min[axis] + size[axis] / 2;
        high.min[axis] = low.max[axis] + 1;
        [low, high]
    }

    fn has_ground(self, scene: &Scene, lattice: &Lattice) -> bool {
        let edge = |tiles: I64Vec2| (tiles.as_dvec2() * lattice.tile).as_vec2();
        // Ground just outside may span a crack inside.
        let (min, max) = (edge(self.min) - lattice.cell, edge(self.max + 1) + lattice.cell);
        let all = Aabb::EVERYWHERE;
        let bounds =
            Aabb::new(Vec3::new(min.x, all.min.y, min.y), Vec3::new(max.x, all.max.y, max.y));
        scene.any_triangle(bounds, solid(), |&Triangle { corners: [a, b, c], .. }| {
            let part =
                || Piece::new(&[a, b, c]).between(0, [min.x, max.x]).between(2, [min.y, max.y]);
            (b - a).cross(c - a).y > 0.0 && !part().is_empty()
        })
    }
}

/// Adds the tiles of `block` that have a face that looks up, but for those in a block of `except`.
pub(crate) fn find(
    scene: &Scene,
    lattice: &Lattice,
    block: Block,
    except: &[Block],
    found: &mut std::collections::BTreeSet<TileKey>,
) -> Result<()> {
    let mut waiting = vec![block.intersection(Block::under(scene.bounds(), lattice))];
    while let Some(block) = waiting.pop() {
        if block.is_empty()
            || except.iter().any(|done| done.holds(block))
            || !block.has_ground(scene, lattice)
        {
            continue;
        }
        if block.min != block.max {
            waiting.extend(block.halves());
        } else if found.insert(block.min.as_ivec2().into()) && found.len() > MAX_TILES {
            return Err(too_many(lattice));
        }
    }
    Ok(())
}

fn too_many(lattice: &Lattice) -> Error {
    let (tile, square_kilometres) =
        (lattice.tile, MAX_TILES as f64 * lattice.tile * lattice.tile / 1e6);
    let message = format!(
        "there is more ground than one bake takes: {MAX_TILES} tiles of {tile} m, \
         or {square_kilometres:.1} square km"
    );
    Error::new(ErrorKind::TooLarge, message)
        .with_remedy("check the level's scale, or bake only a region round the walkers")
}
