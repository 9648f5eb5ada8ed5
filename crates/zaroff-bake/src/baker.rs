//! Keeps a surface in step with a scene.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use zaroff_core::{Aabb, Channel, Jobs, Result, for_each_chunk};
use zaroff_scene::Scene;
use zaroff_surface::{Surface, Tile, TileKey};

use crate::labels::Volume;
use crate::names::AreaNames;
use crate::oven::{Oven, Site};
use crate::settings::{Lattice, Settings};
use crate::shelf::Shelf;
use crate::tiles::{Block, find};

/// Remembers what has been baked into one surface. A call that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Baker {
    settings: Settings,
    lattice: Lattice,
    names: AreaNames,
    volumes: Vec<Volume>,
    /// All that was asked for, whether it held ground or not.
    covered: Vec<Block>,
    /// The tiles that have polygons.
    filled: BTreeSet<TileKey>,
    /// Where volumes have changed since the last update.
    repainted: Vec<Aabb>,
    /// The scene's, at the last update.
    revision: u64,
    shelf: Option<Arc<Shelf>>,
}

impl Baker {
    /// A baker that has covered nothing yet.
    pub fn new(settings: Settings, names: AreaNames, scene: &Scene) -> Self {
        Self {
            settings,
            lattice: Lattice::new(&settings),
            names,
            volumes: Vec::new(),
            covered: Vec::new(),
            filled: BTreeSet::new(),
            repainted: Vec::new(),
            revision: scene.revision(),
            shelf: None,
        }
    }

    /// Takes tiles from whichever of its level's shelves has what baking would give.
    #[must_use]
    pub fn with_shelves(self, shelves: &[Arc<Shelf>]) -> Self {
        let fits = |shelf: &&Arc<Shelf>| shelf.settings == self.settings && self.names.is_empty();
        Self { shelf: shelves.iter().find(fits).cloned(), ..self }
    }

    /// An empty surface that joins the tiles as they need.
    pub fn surface(&self) -> Surface {
        // Two tiles may each be a tolerance off the ground, on opposite sides.
        Surface::new(self.settings.step.max(2.5 * crate::heights::TOLERANCE))
    }

    /// Replaces the volumes, of which the last wins. They show after the next update.
    pub fn set_volumes(&mut self, volumes: Vec<Volume>) {
        let same = |(a, b): &(&Volume, &Volume)| a == b;
        let start = self.volumes.iter().zip(&volumes).take_while(same).count();
        let (old, new) = (&self.volumes[start..], &volumes[start..]);
        let end = old.iter().rev().zip(new.iter().rev()).take_while(same).count();
        let changed = old[..old.len() - end].iter().chain(&new[..new.len() - end]);
        self.repainted.extend(changed.map(Volume::bounds));
        self.volumes = volumes;
    }

    /// Whether all of the plan of `region` has been asked for.
    pub fn covers(&self, region: Aabb) -> bool {
        Block::under(region, &self.lattice).is_within(&self.covered)
    }

    /// Bakes the tiles over and under `region` that are not yet covered. Returns how many.
    pub fn extend(
        &mut self,
        surface: &mut Surface,
        scene: &Scene,
        jobs: &dyn Jobs,
        region: Aabb,
    ) -> Result<usize> {
        let (block, mut keys) = (Block::under(region, &self.lattice), BTreeSet::new());
        find(scene, &self.lattice, block, &self.covered, &mut keys)?;
        self.covered.retain(|&old| !block.holds(old));
        self.covered.push(block);
        Ok(self.bake(surface, scene, jobs, keys))
    }

    /// Bakes anew the covered tiles in which the scene or a volume has changed. Returns how many.
    pub fn update(
        &mut self,
        surface: &mut Surface,
        scene: &Scene,
        jobs: &dyn Jobs,
    ) -> Result<usize> {
        let changes = scene.changes_since(self.revision);
        let changes =
            changes.filter(|change| change.blocks.contains(Channel::Walking) && !change.swings);
        let boxes = changes.map(|change| change.bounds).chain(self.repainted.iter().copied());
        let (mut keys, mut last) = (BTreeSet::new(), None);
        for bounds in boxes.filter(|bounds| !bounds.is_empty()) {
            let changed = Block::under(bounds.grown(self.lattice.influence()), &self.lattice);
            if last.replace(changed) == Some(changed) {
                continue;
            }
            let blocks = self.covered.iter().map(|covered| covered.intersection(changed));
            for block in blocks.filter(|block| !block.is_empty()) {
                keys.extend(self.filled.range(block.keys()).filter(|&&key| block.has(key)));
                find(scene, &self.lattice, block, &[], &mut keys)?;
            }
        }
        self.repainted.clear();
        self.revision = scene.revision();
        Ok(self.bake(surface, scene, jobs, keys))
    }

    fn bake(
        &mut self,
        surface: &mut Surface,
        scene: &Scene,
        jobs: &dyn Jobs,
        keys: BTreeSet<TileKey>,
    ) -> usize {
        let tiles = self.tiles(scene, jobs, &keys);
        for (key, tile) in &tiles {
            _ = if tile.is_empty() { self.filled.remove(key) } else { self.filled.insert(*key) };
        }
        let shelf =
            self.shelf(scene).filter(|shelf| keys.iter().all(|key| shelf.tiles.contains_key(key)));
        surface.set_tiles_along(tiles, shelf.and_then(|shelf| shelf.seams.as_ref()));
        keys.len()
    }

    /// Its shelf, while that has what baking would give.
    fn shelf(&self, scene: &Scene) -> Option<&Shelf> {
        self.shelf.as_deref().filter(|_| self.volumes.is_empty() && !scene.has_instances())
    }

    pub(crate) fn tiles(
        &self,
        scene: &Scene,
        jobs: &dyn Jobs,
        keys: &BTreeSet<TileKey>,
    ) -> Vec<(TileKey, Tile)> {
        let shelf = self.shelf(scene);
        let site = Site {
            scene,
            names: &self.names,
            volumes: &self.volumes,
            lattice: &self.lattice,
            keep_enclosed: self.settings.enclosed,
        };
        let ovens: Vec<Mutex<Oven>> = (0..jobs.workers()).map(|_| Mutex::default()).collect();
        let mut tiles: Vec<_> = keys.iter().map(|&key| (key, Tile::default())).collect();
        for_each_chunk(jobs, &mut tiles, 1, |worker, _, chunk| {
            let mut oven = ovens[worker].lock().unwrap_or_else(PoisonError::into_inner);
            for (key, tile) in chunk {
                let ready = shelf.and_then(|shelf| shelf.tiles.get(key));
                *tile = ready.cloned().unwrap_or_else(|| oven.bake(site, *key));
            }
        });
        tiles
    }
}
