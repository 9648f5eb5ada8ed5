//! Names and notes on spaces, and telling somebody else about a space.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::grid::BlockId;
use crate::mask::{Mask, Window};
use crate::{Door, Map, SpaceId};

/// Words that are pinned to a place, so that they stay with its space as that grows, splits or merges.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub place: Vec3,
    pub text: String,
    pub is_name: bool,
}

#[derive(Clone, Copy, Debug)]
struct Told {
    at: IVec2,
    height: f32,
    floor: Mask,
    wall: Mask,
    sturdy: Mask,
    low: Mask,
}

/// All that one character can tell of one space.
#[derive(Clone, Debug)]
pub struct Account {
    /// A place well inside it.
    place: Vec3,
    ground: Vec<Told>,
    doors: Vec<Door>,
    notes: Vec<Note>,
}

impl Map {
    pub fn notes_on(&self, space: SpaceId) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(move |note| self.space_at(note.place) == Some(space))
    }

    pub fn space_named(&self, name: &str) -> Option<SpaceId> {
        let mut named = self.notes.iter().filter(|note| note.is_name && note.text == name);
        named.find_map(|note| self.space_at(note.place))
    }

    /// Adds a note, or sets the name. Returns false if there is no such space.
    pub fn add_note(&mut self, space: SpaceId, text: &str, is_name: bool) -> bool {
        let Some(clearing) = self.clearing(space) else { return false };
        let mut notes = std::mem::take(&mut self.notes);
        notes.retain(|old| !(is_name && old.is_name && self.space_at(old.place) == Some(space)));
        notes.push(Note { place: clearing.centre, text: text.to_owned(), is_name });
        self.notes = notes;
        true
    }

    /// A space's floor, walls, doors and notes, and nothing of what lies beyond its exits.
    pub fn tell(&self, space: SpaceId) -> Option<Account> {
        let place = self.clearing(space)?.centre;
        let mut cells: BTreeMap<BlockId, Mask> = BTreeMap::new();
        for (id, own) in self.pieces_of(space) {
            let near = Window::of_middle(own).square().square().masks();
            for (other, near) in self.grid.around(id).into_iter().zip(near) {
                *cells.entry(other).or_default() |= near;
            }
        }
        let told = |(id, cells): (BlockId, Mask)| {
            let block = &self.grid[id];
            let [floor, wall, sturdy, low] =
                [block.floor, block.wall, block.sturdy, block.low].map(|part| part & cells);
            (floor | wall | low != 0).then_some(Told {
                at: block.at,
                height: block.height,
                floor,
                wall,
                sturdy,
                low,
            })
        };
        let exits = self.exits_of(space);
        let is_own = |door: &&Door| exits.iter().any(|exit| exit.door == Some(door.index));
        Some(Account {
            place,
            ground: cells.into_iter().filter_map(told).collect(),
            doors: self.doors.iter().filter(is_own).copied().collect(),
            notes: self.notes_on(space).cloned().collect(),
        })
    }

    /// Takes in what it has not seen for itself, and returns the space that was told of.
    pub fn hear(&mut self, account: &Account) -> Option<SpaceId> {
        for told in &account.ground {
            let id = self.grid.find_or_add(told.at, told.height);
            let block = &mut self.grid[id];
            let new = !block.known();
            block.hearsay |= new == Mask::MAX;
            block.wall |= told.wall & new;
            block.sturdy |= told.sturdy & (told.wall | told.low) & new;
            block.low |= told.low & !block.known();
            block.floor |= told.floor & !block.known();
            self.touch(id);
        }
        self.refresh();
        for door in &account.doors {
            let is_news =
                self.door(door.index).is_none_or(|slot| self.doors[slot].seen < door.seen);
            door.span
                .into_iter()
                .filter(|_| door.is_placed)
                .for_each(|end| self.extend_door(door.index, end));
            let slot = self.door_slot(door.index, door.place());
            if is_news {
                (self.doors[slot].openness, self.doors[slot].seen) = (door.openness, door.seen);
                self.set_barred(slot, door.barred);
            }
        }
        self.finish_dividing();
        let space = self.space_at(account.place)?;
        for note in &account.notes {
            let is_known =
                |own: &Note| own.is_name == note.is_name && (own.is_name || own.text == note.text);
            if !self.notes_on(space).any(is_known) {
                self.notes.push(note.clone());
            }
        }
        Some(space)
    }
}
