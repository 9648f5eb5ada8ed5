//! Triangles that move as one, sorted into a tree.

use std::hint::select_unpredictable;
use std::sync::{Arc, OnceLock};

use glam::Vec3;
use zaroff_core::math::tolerance;
use zaroff_core::{Aabb, Blocks, Channel, Mapping, hash_of};

use crate::catalogue::Catalogue;
use crate::level::Level;
use crate::packet::Packet;
use crate::simd::{Lanes, lanes_in};
use crate::terrain::{PATCH, Patch, Terrain};
use crate::tree::{Item, LEAF, LEAF_SIZE, Node, Tree, triangle_exposure};

#[derive(Debug)]
pub(crate) struct Mesh {
    pub tree: Tree,
    pub catalogue: Arc<Catalogue>,
    pub bounds: Aabb,
    /// Every channel that some triangle stops.
    pub blocks: Blocks,
    packets: Vec<Packet>,
    terrains: Vec<Terrain>,
    fingerprint: OnceLock<u64>,
}

/// How a level's triangles were sorted into a tree, which is the slow part of building it.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Order {
    tree: Tree,
    /// How many of the ids each leaf takes.
    counts: Vec<u8>,
    ids: Vec<u32>,
}

/// A checked level, as the meshes of one model read it.
pub(crate) struct Input<'a> {
    level: &'a Level,
    mapping: Mapping,
    catalogue: Arc<Catalogue>,
    corner_order: [usize; 3],
}

/// Whether a triangle is within reach, and has no two corners alike.
#[inline]
fn is_usable([a, b, c]: [Vec3; 3]) -> bool {
    let in_reach = |v: Vec3| v.abs().cmple(Vec3::splat(Mapping::REACH as f32)).all();
    in_reach(a) && in_reach(b) && in_reach(c) && a != b && b != c && c != a
}

impl<'a> Input<'a> {
    pub fn new(level: &'a Level, mapping: Mapping) -> Self {
        let corner_order = if mapping.mirrors() { [0, 2, 1] } else { [0, 1, 2] };
        Self {
            level,
            mapping,
            catalogue: Arc::new(Catalogue::new(level, corner_order)),
            corner_order,
        }
    }

    #[inline]
    fn corners(&self, part: usize, triangle: usize) -> [Vec3; 3] {
        let part = &self.level.parts[part];
        let vertex = |corner: usize| part.vertices[part.triangles[triangle][corner] as usize];
        self.corner_order.map(|corner| self.mapping.precise_in(vertex(corner)).as_vec3())
    }

    /// The number and corners of each triangle of these parts that can block anything.
    pub fn triangles(&self, parts: &[usize]) -> impl Iterator<Item = (u32, [Vec3; 3])> {
        let blocks =
            |part: usize| self.level.materials[self.level.parts[part].material as usize].blocks;
        parts
            .iter()
            .filter(move |&&part| blocks(part) != Blocks::NOTHING)
            .flat_map(move |&part| {
                let indices = 0..self.level.parts[part].triangles.len();
                let corners = indices.map(move |triangle| self.corners(part, triangle));
                (self.catalogue.first_triangle(part)..).zip(corners)
            })
            .filter(move |&(_, corners)| is_usable(corners))
    }

    fn packet(&self, ids: impl Iterator<Item = u32>) -> Packet {
        let mut packet = Packet::EMPTY;
        for (lane, id) in ids.enumerate() {
            let part = self.catalogue.run_of(id);
            let corners = self.corners(part, (id - self.catalogue.first_triangle(part)) as usize);
            let material = &self.level.materials[self.level.parts[part].material as usize];
            packet.set(lane, id, corners, material);
        }
        packet
    }

    pub fn terrains(&self) -> Vec<Terrain> {
        let mut first_patch = 0;
        let terrains = self.level.grids.iter().enumerate().map(|(index, grid)| {
            let terrain = Terrain {
                grid: grid.clone(),
                mapping: self.mapping,
                material: self.level.materials[grid.material as usize].clone(),
                first_triangle: self.catalogue.first_triangle(self.level.parts.len() + index),
                first_patch,
            };
            first_patch += terrain.patch_count();
            terrain
        });
        terrains.collect()
    }
}

impl Mesh {
    pub fn new(input: &Input, parts: &[usize], terrains: Vec<Terrain>) -> Self {
        let count = parts.iter().map(|&part| input.level.parts[part].triangles.len()).sum();
        let mut items = Vec::with_capacity(count);
        input.triangles(parts).for_each(|(id, corners)| {
            let bounds = Aabb::around(corners);
            items.push(Item::new(bounds.grown(tolerance(0.0, bounds.magnitude())), id));
        });
        let mut tree = Tree::default();
        let mut packets = Vec::with_capacity(count / (LEAF_SIZE - 2));
        let mut tops = Vec::from_iter(tree.add_sorted(&mut items, |leaf| {
            let packet = input.packet(leaf.iter().map(Item::id));
            let opaque = lanes_in(packet.blocking(Channel::Sight));
            let exposure = opaque.map(|lane| triangle_exposure(packet.triangle(lane))).sum();
            packets.push(packet);
            (packets.len() as u32 - 1, exposure)
        }));
        packets.shrink_to_fit();
        tops.extend(terrains.iter().filter_map(|terrain| terrain.add_to(&mut tree)));
        let bounds = tree.finish(tops);
        Self::of(input, tree, bounds, packets, terrains)
    }

    /// Skips the sorting. It is nothing if the order cannot be one of this level's.
    pub fn in_order(input: &Input, order: Order, terrains: Vec<Terrain>) -> Option<Self> {
        let Order { tree, counts, ids } = order;
        let triangles: usize = input.level.parts.iter().map(|part| part.triangles.len()).sum();
        let patches: u32 = terrains.iter().map(Terrain::patch_count).sum();
        let bounds = tree.checked_bounds(|leaf| match leaf & PATCH {
            0 => (leaf as usize) < counts.len(),
            _ => leaf & !PATCH < patches,
        })?;
        // Leaves that were empty or shared their triangles could take any amount of memory.
        let (mut rest, mut unlisted) = (&ids[..], vec![true; triangles]);
        let packets = counts.iter().map(|&count| {
            let leaf = rest.split_off(..usize::from(count))?;
            let is_new = |&id: &u32| unlisted.get_mut(id as usize).is_some_and(std::mem::take);
            let exists = (1..=LEAF_SIZE).contains(&leaf.len()) && leaf.iter().all(is_new);
            let packet = exists.then(|| input.packet(leaf.iter().copied()))?;
            (0..leaf.len()).all(|lane| is_usable(packet.triangle(lane))).then_some(packet)
        });
        Some(Self::of(input, tree, bounds, packets.collect::<Option<_>>()?, terrains))
    }

    pub fn order(&self) -> Order {
        let ids = self.packets.iter().flat_map(|packet| &packet.ids[..packet.len()]);
        let counts = self.packets.iter().map(|packet| packet.len() as u8).collect();
        Order { tree: self.tree.clone(), counts, ids: ids.copied().collect() }
    }

    /// A hash of the triangles and what they block, whatever tree they are sorted into.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let triangles = self.packets.iter().flat_map(|packet| {
                (0..packet.len()).map(|lane| {
                    let blocks = self.catalogue.material(packet.ids[lane]).blocks;
                    hash_of(&(packet.triangle(lane), blocks))
                })
            });
            let grids = self.terrains.iter().map(|terrain| hash_of(&terrain.grid));
            triangles.chain(grids).fold(0, u64::wrapping_add)
        })
    }

    fn of(
        input: &Input,
        tree: Tree,
        bounds: Aabb,
        packets: Vec<Packet>,
        terrains: Vec<Terrain>,
    ) -> Self {
        let blocks = (packets.iter().map(Packet::blocks))
            .chain(terrains.iter().map(|terrain| terrain.material.blocks))
            .fold(Blocks::NOTHING, |all, blocks| all | blocks);
        let (catalogue, fingerprint) = (input.catalogue.clone(), OnceLock::new());
        Self { tree, catalogue, bounds, blocks, packets, terrains, fingerprint }
    }

    /// A leaf's triangles. Those of a height grid are made in `room`.
    #[inline(always)]
    pub fn leaf<'a>(&'a self, leaf: u32, room: &'a mut Option<Patch>) -> &'a [Packet] {
        match self.packets.get(leaf as usize) {
            Some(packet) => std::slice::from_ref(packet),
            None => self.patch(leaf, room),
        }
    }

    /// A leaf's triangles, unless it is part of a height grid, or no leaf at all.
    #[inline(always)]
    pub fn packet(&self, leaf: u32) -> Option<&Packet> {
        self.packets.get(leaf as usize)
    }

    /// Starts to bring a node or a leaf into the cache, without a branch on which it is.
    #[inline(always)]
    pub fn prefetch<L: Lanes>(&self, child: u32) {
        let node = self.tree.nodes.as_ptr().wrapping_add(child as usize).cast();
        let packet = self.packets.as_ptr().wrapping_add((child & !LEAF) as usize);
        L::prefetch(select_unpredictable(child & LEAF == 0, node, packet));
    }

    #[cold]
    fn patch<'a>(&self, leaf: u32, room: &'a mut Option<Patch>) -> &'a [Packet] {
        // A query whose arithmetic overflows touches every slot of a node, even an unused one.
        if leaf | LEAF == Node::UNUSED {
            return &[];
        }
        let number = leaf & !PATCH;
        let terrain = self.terrains.partition_point(|terrain| terrain.first_patch <= number) - 1;
        room.insert(self.terrains[terrain].patch(number))
    }

    pub fn memory(&self) -> usize {
        let grids: usize = self.terrains.iter().map(|terrain| terrain.grid.memory()).sum();
        size_of_val(&*self.tree.nodes) + size_of_val(&*self.packets) + grids
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use zaroff_core::Frame;

    use super::*;
    use crate::Model;
    use crate::collider::cuboid;
    use crate::level::{Material, Object};
    use crate::tree::Subtree;

    fn cube() -> Level {
        Level {
            objects: vec![Object::default()],
            materials: vec![Material::new("stone", Blocks::ALL)],
            parts: vec![cuboid(DVec3::ZERO, DVec3::ONE)],
            ..Level::default()
        }
    }

    fn loads(spoil: impl FnOnce(&mut Level, &mut Order)) -> bool {
        let mut level = cube();
        let mut order = Model::new(&level, Frame::default()).unwrap().order();
        spoil(&mut level, &mut order);
        Model::build(&level, Frame::default(), Some(order)).is_ok()
    }

    fn deepen(tree: &mut Tree, levels: usize) {
        for _ in 0..levels {
            let top = Subtree { root: tree.root, bounds: tree.nodes[tree.root as usize].bounds() };
            tree.root = tree.nodes.len() as u32;
            tree.nodes.push(Node::of([top]));
        }
    }

    #[test]
    fn a_stored_tree_that_a_walk_could_not_finish_is_refused() {
        assert!(loads(|_, order| deepen(&mut order.tree, 50)));
        assert!(!loads(|_, order| deepen(&mut order.tree, 100)), "too deep for the stack");
        for child in [0, 99, LEAF | 99, LEAF | PATCH, Node::UNUSED] {
            assert!(!loads(|_, order| order.tree.nodes[0].children[0] = child), "{child:x}");
        }
    }

    #[test]
    fn stored_leaves_hold_usable_triangles_once_each() {
        assert!(loads(|_, _| ()));
        assert!(!loads(|_, order| order.counts.push(0)), "an empty leaf");
        assert!(!loads(|_, order| order.ids[0] = order.ids[1]), "a triangle twice");
        assert!(!loads(|_, order| order.ids[0] = 12), "a thirteenth triangle");
        assert!(!loads(|level, _| level.parts[0].vertices[7].x = 1e300), "a corner out of reach");
    }
}
