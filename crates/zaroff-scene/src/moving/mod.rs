//! Instances and doors: the things that move beside the fixed level.

mod changes;
mod door;
mod piece;
mod swing;

use zaroff_core::{Aabb, Error, ErrorKind, InstanceId, Key, Result, Slots, hash_of};

use crate::answer::Filter;
use crate::kernel::Target;
use crate::model::Model;
use crate::scene::Scene;
use crate::tree::DynamicTree;
pub use changes::Change;
use changes::Changes;
pub use door::Door;
pub(crate) use piece::Piece;
pub use piece::Placement;
pub(crate) use swing::Swing;

#[derive(Clone, Debug, Default)]
pub(crate) struct Moving {
    pub pieces: Slots<Piece>,
    /// Over the pieces' slots.
    pub tree: DynamicTree,
    instances: Slots<Instance>,
    doors: Slots<Door>,
    changes: Changes,
}

#[derive(Clone, Debug, Default)]
struct Instance {
    /// The box round the model, in its own space.
    extent: Option<Aabb>,
    piece: Option<Key>,
    doors: Vec<Key>,
}

impl Moving {
    /// The piece in a slot, if the filter lets it block.
    #[inline]
    pub fn target(&self, slot: u32, filter: &Filter) -> Option<Target<'_>> {
        let (_, piece) = self.pieces.at_slot(slot as usize)?;
        let counts = piece.mesh.blocks.contains(filter.channel)
            && (filter.doors || piece.door.is_none())
            && piece.instance.is_none_or(|instance| !filter.ignore.contains(&instance));
        counts.then(|| piece.target(slot, filter.channel))
    }

    /// Leaves out a piece without triangles.
    fn add_piece(&mut self, piece: Piece) -> Option<Key> {
        if piece.mesh.bounds.is_empty() {
            return None;
        }
        let bounds = piece.bounds;
        self.changes.record(Change::of(&piece));
        let key = self.pieces.insert(piece);
        self.tree.insert(key.slot() as u32, bounds);
        Some(key)
    }

    fn move_piece(&mut self, key: Option<Key>, placement: Placement, swings: bool) {
        let Some((key, piece)) = key.and_then(|key| Some((key, self.pieces.get_mut(key)?))) else {
            return;
        };
        if piece.placement() != placement {
            let before = Change { swings, ..Change::of(piece) };
            piece.place(placement);
            self.tree.relocate(key.slot() as u32, piece.bounds);
            self.changes.record_move(before, piece.bounds);
        }
    }

    fn remove_piece(&mut self, key: Option<Key>) {
        if let Some((key, piece)) = key.and_then(|key| Some((key, self.pieces.remove(key)?))) {
            self.tree.remove(key.slot() as u32);
            self.changes.record(Change::of(&piece));
        }
    }
}

/// Each change shows in the very next answer, and costs the same however large the level is.
impl Scene {
    /// Adds an instance with doors of its own, all shut.
    pub fn add(&mut self, model: &Model, placement: Placement) -> Result<InstanceId> {
        let extent = Some(model.bounds()).filter(|bounds| !bounds.is_empty());
        placement.check(extent)?;
        let moving = &mut self.moving;
        let id = InstanceId(moving.instances.insert(Instance::default()));
        let piece = moving.add_piece(Piece::new(model.fixed.clone(), placement, Some(id), None));
        let doors = moving.hang_doors(model, placement, Some(id));
        *moving.instances.get_mut(id.0).ok_or_else(no_instance)? =
            Instance { extent, piece, doors };
        Ok(id)
    }

    pub fn place(&mut self, instance: InstanceId, placement: Placement) -> Result<()> {
        let moving = &mut self.moving;
        let held = moving.instances.get_mut(instance.0).ok_or_else(no_instance)?;
        placement.check(held.extent)?;
        let (piece, doors) = (held.piece, std::mem::take(&mut held.doors));
        moving.move_piece(piece, placement, false);
        for &door in &doors {
            moving.carry_door(door, placement);
        }
        moving.instances.get_mut(instance.0).ok_or_else(no_instance)?.doors = doors;
        Ok(())
    }

    pub fn remove(&mut self, instance: InstanceId) -> Result<()> {
        let removed = self.moving.instances.remove(instance.0).ok_or_else(no_instance)?;
        self.moving.remove_piece(removed.piece);
        for door in removed.doors {
            self.moving.remove_door(door);
        }
        Ok(())
    }

    pub fn has_instances(&self) -> bool {
        !self.moving.instances.is_empty()
    }

    /// A hash of the level, and of where each door and instance is.
    pub fn hash(&self) -> u64 {
        self.moving.pieces.iter().fold(self.level().fixed.fingerprint(), |all, (key, piece)| {
            hash_of(&(all, key, piece.mesh.fingerprint(), piece.placement()))
        })
    }

    /// Grows with every change.
    pub fn revision(&self) -> u64 {
        self.moving.changes.revision()
    }

    /// Where the scene has changed since it had this revision. Only so many changes are remembered:
    /// if some are lost, one change that covers everything stands for all.
    pub fn changes_since(&self, revision: u64) -> impl Iterator<Item = Change> {
        self.moving.changes.since(revision)
    }
}

#[cold]
fn no_instance() -> Error {
    Error::new(ErrorKind::NotFound, "the instance has been removed, or belongs to another scene")
}
