//! Ways between two places that are not walked: ladders, jumps and lifts.

use std::collections::BTreeSet;

use glam::Vec3;
use zaroff_core::math::tolerance;
use zaroff_core::{Aabb, Key, Slots};

use crate::{Place, PolygonId, Reach, Surface};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Link {
    /// From the first to the second.
    pub ends: [Vec3; 2],
    /// How far each end may be from the ground. While one has none, the link is not used.
    pub reach: Reach,
    pub two_way: bool,
    /// Metres of walking that it costs on top of its length.
    pub toll: f32,
    pub area: u8,
    pub door: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    all: Slots<(Link, Option<[Place; 2]>)>,
    /// A polygon, a link, and which end of it is there.
    ends: BTreeSet<(PolygonId, Key, usize)>,
}

/// A link as seen from one of its ends.
pub(crate) struct Leap<'a> {
    pub key: Key,
    pub link: &'a Link,
    pub from: Place,
    pub to: Place,
    /// This is the way that the link was given.
    pub forwards: bool,
}

impl Links {
    /// The polygons at the ends of each link in use.
    pub fn attached(&self) -> impl Iterator<Item = [PolygonId; 2]> {
        self.all.iter().filter_map(|(_, (_, places))| Some((*places)?.map(|place| place.polygon)))
    }

    pub fn any_in_use(&self) -> bool {
        !self.ends.is_empty()
    }

    pub fn slot_count(&self) -> usize {
        self.all.slot_count()
    }

    pub fn from(&self, id: PolygonId) -> impl Iterator<Item = Leap<'_>> {
        let ends = self.ends.range((id, Key::from_bits(0), 0)..).take_while(move |end| end.0 == id);
        ends.filter_map(|&(_, key, end)| self.leap(key.slot(), end == 0))
    }

    pub fn leap(&self, slot: usize, forwards: bool) -> Option<Leap<'_>> {
        let (key, (link, places)) = self.all.at_slot(slot)?;
        let [first, second] = (*places)?;
        let (from, to) = if forwards { (first, second) } else { (second, first) };
        Some(Leap { key, link, from, to, forwards })
    }
}

impl Surface {
    /// Adds a link. It outlives the tiles under it, and finds their new ground by itself.
    pub fn add_link(&mut self, link: Link) -> Key {
        self.begin_change();
        let key = self.links.all.insert((link, None));
        self.attach_link(key);
        key
    }

    pub fn remove_link(&mut self, key: Key) -> Option<Link> {
        self.link(key)?;
        self.begin_change();
        self.detach_link(key);
        self.links.all.remove(key).map(|(link, _)| link)
    }

    pub fn link(&self, key: Key) -> Option<&Link> {
        self.links.all.get(key).map(|(link, _)| link)
    }

    pub fn links(&self) -> impl Iterator<Item = (Key, &Link)> {
        self.links.all.iter().map(|(key, (link, _))| (key, link))
    }

    /// Takes on another surface's links under the same keys, with `further` metres added to their
    /// reach. This surface must have none.
    pub(crate) fn copy_links(&mut self, other: &Self, further: f32) {
        self.begin_change();
        self.links.all = other.links.all.clone();
        for (_, (link, places)) in self.links.all.iter_mut() {
            link.reach.distance += further;
            *places = None;
        }
        other.links().for_each(|(key, _)| self.attach_link(key));
    }

    /// Takes the links that a change within `region` may affect off the ground, and returns them.
    pub(crate) fn detach_links(&mut self, region: Aabb) -> Vec<Key> {
        let near = |link: &Link| {
            link.ends.iter().any(|&end| {
                // It must be more than the rounding that `nearest` forgave.
                let slack = tolerance(0.1, 2.0 * (end.abs().max_element() + link.reach.distance));
                region.distance_squared(end).sqrt() <= link.reach.distance + slack
            })
        };
        let keys: Vec<Key> =
            self.links().filter(|(_, link)| near(link)).map(|(key, _)| key).collect();
        keys.iter().for_each(|&key| self.detach_link(key));
        keys
    }

    fn detach_link(&mut self, key: Key) {
        let places = self.links.all.get_mut(key).and_then(|(_, places)| places.take());
        for (end, place) in places.into_iter().flatten().enumerate() {
            self.links.ends.remove(&(place.polygon, key, end));
            self.mark_changed(place.polygon);
        }
        for place in places.into_iter().flatten() {
            let has_links = self.links.from(place.polygon).next().is_some();
            self.polygons[place.polygon as usize].has_links = has_links;
        }
    }

    pub(crate) fn attach_link(&mut self, key: Key) {
        let Some(&link) = self.link(key) else { return };
        let [Some(first), Some(second)] = link.ends.map(|end| self.nearest(end, link.reach)) else {
            return;
        };
        for (end, place) in [first, second].into_iter().enumerate() {
            self.links.ends.insert((place.polygon, key, end));
            self.polygons[place.polygon as usize].has_links = true;
            self.mark_changed(place.polygon);
        }
        if let Some((_, places)) = self.links.all.get_mut(key) {
            *places = Some([first, second]);
        }
    }
}
