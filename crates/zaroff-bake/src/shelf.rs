//! Tiles that were baked before, for a baked level to keep.

use std::collections::{BTreeMap, BTreeSet};

use zaroff_core::{Aabb, Jobs, Result};
use zaroff_scene::Scene;
use zaroff_surface::{KnownSeams, Tile, TileKey};

use crate::tiles::{Block, find};
use crate::{AreaNames, Baker, Lattice, Settings};

/// What a level without instances or areas bakes to under one set of settings.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Shelf {
    pub settings: Settings,
    /// Those that came out empty too, since that is as slow to learn.
    pub(crate) tiles: BTreeMap<TileKey, Tile>,
    pub(crate) seams: Option<KnownSeams>,
}

impl Shelf {
    pub fn bake(settings: Settings, scene: &Scene, region: Aabb, jobs: &dyn Jobs) -> Result<Self> {
        let (lattice, mut keys) = (Lattice::new(&settings), BTreeSet::new());
        find(scene, &lattice, Block::under(region, &lattice), &[], &mut keys)?;
        let baker = Baker::new(settings, AreaNames::default(), scene);
        let (tiles, mut surface) = (baker.tiles(scene, jobs, &keys), baker.surface());
        surface.set_tiles(tiles.iter().cloned());
        Ok(Self { settings, tiles: tiles.into_iter().collect(), seams: surface.known_seams() })
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.values().filter(|tile| !tile.is_empty()).count()
    }

    /// Whether a shelf that was read from a file names only doors that its level has.
    pub fn fits(&self, doors: usize) -> bool {
        self.tiles.values().flat_map(Tile::doors).all(|door| (door as usize) < doors)
    }
}
