//! Trees of boxes, eight to a node.

mod collapse;
mod dynamic;
mod odds;
mod split;
mod walk;

use glam::Vec3;
use zaroff_core::Aabb;

use crate::simd::Row;
pub(crate) use dynamic::DynamicTree;
pub(crate) use odds::triangle_exposure;
pub(crate) use split::{Item, LEAF_SIZE};
pub(crate) use walk::{Probe, Stack, Walk};

/// Marks a child that is a leaf. The other bits mean what the tree's owner wants.
pub(crate) const LEAF: u32 = 1 << 31;

/// Children fill the first slots, and an unused slot has an empty box.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[repr(C, align(32))]
pub(crate) struct Node {
    /// The boxes' least corners, then their greatest.
    pub corners: [[Row; 3]; 2],
    pub children: [u32; 8],
}

impl Node {
    /// Finite, so that arithmetic on an unused slot makes no NaN.
    const FAR: f32 = 1e19;
    pub const UNUSED: u32 = u32::MAX;
    pub const EMPTY: Self =
        Self { corners: [[[Self::FAR; 8]; 3], [[-Self::FAR; 8]; 3]], children: [Self::UNUSED; 8] };

    pub fn of(children: impl IntoIterator<Item = Subtree>) -> Self {
        let mut node = Self::EMPTY;
        for (slot, child) in children.into_iter().enumerate() {
            node.set(slot, child);
        }
        node
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.children.iter().filter(|&&child| child != Self::UNUSED).count()
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Subtree {
        let corner = |[x, y, z]: &[Row; 3]| Vec3::new(x[slot], y[slot], z[slot]);
        let bounds = Aabb::new(corner(&self.corners[0]), corner(&self.corners[1]));
        Subtree { root: self.children[slot], bounds }
    }

    #[inline]
    pub fn set(&mut self, slot: usize, child: Subtree) {
        for axis in 0..3 {
            self.corners[0][axis][slot] = child.bounds.min[axis];
            self.corners[1][axis][slot] = child.bounds.max[axis];
        }
        self.children[slot] = child.root;
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        let least = |row: &Row| row.iter().fold(Self::FAR, |a, &b| if b < a { b } else { a });
        let greatest = |row: &Row| row.iter().fold(-Self::FAR, |a, &b| if b > a { b } else { a });
        let [low, high] = &self.corners;
        Aabb::new(low.each_ref().map(least).into(), high.each_ref().map(greatest).into())
    }
}

/// A node or a leaf, with its box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subtree {
    pub root: u32,
    pub bounds: Aabb,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    pub root: u32,
}

impl Tree {
    /// Adds a subtree over `items`, reordering them. `make_leaf` gets at most [`LEAF_SIZE`] at a time,
    /// and gives the leaf and the sum of its [`triangle_exposure`]s.
    pub fn add_sorted(
        &mut self,
        items: &mut [Item],
        make_leaf: impl FnMut(&[Item]) -> (u32, f32),
    ) -> Option<Subtree> {
        (!items.is_empty()).then(|| collapse::add(self, &split::build(items), items, make_leaf))
    }

    /// The box round a tree that was read from a file, if a walk through it would end, would fit its
    /// stack and would meet only leaves that exist.
    pub fn checked_bounds(&self, is_leaf: impl Fn(u32) -> bool) -> Option<Aabb> {
        let mut met = vec![false; self.nodes.len()];
        let mut waiting = vec![(self.root, 1)];
        while let Some((index, depth)) = waiting.pop() {
            let node = self.nodes.get(index as usize).filter(|_| depth < walk::DEEPEST)?;
            if std::mem::replace(&mut met[index as usize], true) {
                return None;
            }
            let used = node.len();
            for slot in 0..8 {
                let Subtree { root, bounds } = node.get(slot);
                let is_sound = if slot < used {
                    Aabb::EVERYWHERE.union(bounds) == Aabb::EVERYWHERE
                        && bounds.min.cmple(bounds.max).all()
                        && (root & LEAF == 0 || is_leaf(root & !LEAF))
                } else {
                    bounds == Node::EMPTY.get(slot).bounds
                };
                if !is_sound {
                    return None;
                }
                waiting.extend((root & LEAF == 0).then_some((root, depth + 1)));
            }
        }
        let root = &self.nodes[self.root as usize];
        Some(if root.len() == 0 { Aabb::EMPTY } else { root.bounds() })
    }

    /// Puts up to eight subtrees under one node, where there are several.
    pub fn join(&mut self, children: &[Subtree]) -> Option<Subtree> {
        if children.len() < 2 {
            return children.first().copied();
        }
        let node = Node::of(children.iter().copied());
        let joined = Subtree { root: self.nodes.len() as u32, bounds: node.bounds() };
        self.nodes.push(node);
        Some(joined)
    }

    /// Makes the root out of any number of subtrees, and returns the box round them.
    pub fn finish(&mut self, mut tops: Vec<Subtree>) -> Aabb {
        while tops.len() > 1 {
            tops = tops.chunks(8).filter_map(|group| self.join(group)).collect();
        }
        let top = tops.pop();
        self.root = top.map(|top| top.root).filter(|root| root & LEAF == 0).unwrap_or_else(|| {
            self.nodes.push(Node::of(top));
            self.nodes.len() as u32 - 1
        });
        self.nodes.shrink_to_fit();
        top.map_or(Aabb::EMPTY, |top| top.bounds)
    }
}
