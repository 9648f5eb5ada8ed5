//! The polygons, and how tiles of them come and go.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use glam::Vec3;
use zaroff_core::{Aabb, hash_of};

use crate::geometry::{fan, onto_triangles, slope_of};
use crate::link::Links;
use crate::path::Landmarks;
use crate::pieces::{Clusters, Pieces};
use crate::tile::{Face, Tile};
use crate::tile_grid::TileGrid;
use crate::{DoorState, KnownSeams};

/// The caller's name for a tile.
pub type TileKey = [i32; 2];

/// Names a polygon until its tile is replaced. It is below [`Surface::polygon_slots`].
pub type PolygonId = u32;

pub(crate) const NONE: u32 = u32::MAX;

/// A point on the ground, and the polygon that it is in.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Place {
    pub polygon: PolygonId,
    pub point: Vec3,
}

/// A stretch of a polygon's outline that is all border, or all leads to one neighbour. Seen from
/// above, sides run anticlockwise: to one who leaves the polygon, `a` is right and `b` left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    pub a: Vec3,
    pub b: Vec3,
    pub(crate) to: PolygonId,
    /// The neighbour does not lie in the same plan, so directions must be carried over.
    pub(crate) folds: bool,
    /// The neighbour is wound the other way, so left and right change places.
    pub(crate) mirrors: bool,
}

impl Side {
    pub(crate) fn border(a: Vec3, b: Vec3) -> Self {
        Self { a, b, to: NONE, folds: false, mirrors: false }
    }

    /// The polygon beyond, unless this is a border.
    #[inline]
    pub fn neighbour(&self) -> Option<PolygonId> {
        (self.to != NONE).then_some(self.to)
    }
}

#[derive(Clone, Debug)]
pub struct Polygon {
    pub face: Face,
    pub(crate) sides: Range<u32>,
    /// See [`slope_of`].
    slope: Vec3,
    /// Its heights come from ground triangles and not from `slope`.
    pub(crate) uneven: bool,
    /// In a dead end, the neighbour towards its only way out; else [`NONE`].
    pub(crate) outlet: PolygonId,
    pub(crate) has_links: bool,
    /// The slot of its tile, or [`NONE`] once removed, and its number there.
    pub(crate) tile: u32,
    pub(crate) shape: u32,
    revision: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PlacedTile {
    pub tile: Tile,
    pub polygons: Vec<PolygonId>,
    pub clusters: Clusters,
}

/// Joined convex polygons to walk on.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    pub(crate) polygons: Vec<Polygon>,
    pub(crate) sides: Vec<Side>,
    pub(crate) tiles: Vec<PlacedTile>,
    pub(crate) pieces: OnceLock<Pieces>,
    pub(crate) landmarks: Landmarks,
    pub(crate) step: f32,
    pub(crate) doors: Vec<DoorState>,
    pub(crate) links: Links,
    keys: BTreeMap<TileKey, u32>,
    grid: TileGrid,
    free_tiles: Vec<u32>,
    free_polygons: Vec<PolygonId>,
    /// The starts of unused runs of sides, by length.
    free_sides: BTreeMap<usize, Vec<u32>>,
    revision: u64,
    fingerprint: OnceLock<u64>,
}

impl Surface {
    /// An empty surface, whose edges will be joined where they meet in plan and their heights
    /// differ by at most `step`.
    pub fn new(step: f32) -> Self {
        Self { step, ..Self::default() }
    }

    /// Adds or replaces a tile, and joins it to those around it.
    pub fn set_tile(&mut self, key: TileKey, tile: Tile) {
        self.set_tiles([(key, tile)]);
    }

    /// The same for tiles with different keys, where an empty one removes what is there. It joins
    /// each polygon once, and so is quicker than one at a time.
    pub fn set_tiles(&mut self, tiles: impl IntoIterator<Item = (TileKey, Tile)>) {
        self.set_tiles_along(tiles, None);
    }

    /// The same, and quicker still on an empty surface if given the seams of one that had all these tiles.
    pub fn set_tiles_along(
        &mut self,
        tiles: impl IntoIterator<Item = (TileKey, Tile)>,
        seams: Option<&KnownSeams>,
    ) {
        let seams = seams.filter(|_| self.keys.is_empty());
        let (mut slots, mut touched, mut links) = (Vec::new(), Vec::new(), Vec::new());
        for (key, tile) in tiles {
            let old = self.keys.get(&key).map(|&slot| self.tiles[slot as usize].tile.tree.bounds());
            if old.is_none() && tile.is_empty() {
                continue;
            }
            self.begin_change();
            self.landmarks.note_tile(key);
            links.extend(self.detach_links(tile.tree.bounds().union(old.unwrap_or(Aabb::EMPTY))));
            touched.extend(self.take_out(key));
            slots.extend((!tile.is_empty()).then(|| self.put_in(key, tile)));
        }
        let partners = seams.map(|seams| seams.partners(self));
        for &slot in &slots {
            self.stitch(&self.tiles[slot as usize].polygons.clone(), partners.as_ref());
            touched.extend(self.around(slot));
        }
        slots.sort_unstable();
        touched.retain(|&id| self.has(id) && slots.binary_search(&self.polygon(id).tile).is_err());
        self.stitch(distinct(&mut touched), None);
        slots.extend(touched.iter().map(|&id| self.polygon(id).tile));
        distinct(&mut slots).iter().for_each(|&slot| self.cluster(slot));
        distinct(&mut links).iter().for_each(|&link| self.attach_link(link));
    }

    pub(crate) fn begin_change(&mut self) {
        self.revision += 1;
        self.pieces.take();
        self.fingerprint.take();
    }

    pub(crate) fn mark_changed(&mut self, id: PolygonId) {
        self.polygons[id as usize].revision = self.revision;
    }

    /// Returns the polygons that were joined to the tile.
    fn take_out(&mut self, key: TileKey) -> Vec<PolygonId> {
        let Some(slot) = self.keys.remove(&key) else { return Vec::new() };
        let around = self.around(slot).collect();
        let placed = std::mem::take(&mut self.tiles[slot as usize]);
        self.grid.remove(slot, placed.tile.tree.bounds());
        self.free_tiles.push(slot);
        for &id in placed.polygons.iter().rev() {
            self.set_sides(id, &[]);
            self.polygons[id as usize].tile = NONE;
            self.free_polygons.push(id);
        }
        around
    }

    fn put_in(&mut self, key: TileKey, tile: Tile) -> u32 {
        let slot = self.free_tiles.pop().unwrap_or(self.tiles.len() as u32);
        let polygons = (tile.shapes().iter().zip(0..))
            .map(|(shape, index)| {
                let id = self.free_polygons.pop().unwrap_or(self.polygons.len() as u32);
                let polygon = Polygon {
                    face: shape.face,
                    sides: 0..0,
                    slope: slope_of(tile.corners(index), shape.face.up),
                    uneven: !tile.ground(index).is_empty(),
                    outlet: NONE,
                    has_links: false,
                    tile: slot,
                    shape: index,
                    revision: self.revision,
                };
                put(&mut self.polygons, id, polygon);
                id
            })
            .collect();
        self.keys.insert(key, slot);
        self.grid.insert(slot, tile.tree.bounds());
        put(&mut self.tiles, slot, PlacedTile { tile, polygons, clusters: Clusters::default() });
        slot
    }

    /// The polygons of other tiles that are joined to this one, some more than once.
    fn around(&self, slot: u32) -> impl Iterator<Item = PolygonId> {
        let polygons = self.tiles[slot as usize].polygons.iter();
        polygons
            .flat_map(|&id| self.neighbours(id))
            .filter(move |&id| self.polygon(id).tile != slot)
    }

    pub(crate) fn set_sides(&mut self, id: PolygonId, sides: &[Side]) {
        let polygon = &mut self.polygons[id as usize];
        polygon.revision = self.revision;

        if !polygon.sides.is_empty() {
            self.free_sides.entry(polygon.sides.len()).or_default().push(polygon.sides.start);
        }
        let start = if let Some(start) = self.free_sides.get_mut(&sides.len()).and_then(Vec::pop) {
            self.sides[start as usize..][..sides.len()].copy_from_slice(sides);
            start
        } else {
            self.sides.extend_from_slice(sides);
            (self.sides.len() - sides.len()) as u32
        };
        polygon.sides = start..start + sides.len() as u32;
    }

    /// Grows with every change.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Alike for two surfaces whose polygons, links and revisions mean the same, so that what was saved
    /// of one holds on the other. The first call after a change reads every polygon.
    pub fn fingerprint(&self) -> u64 {
        *self.fingerprint.get_or_init(|| {
            let polygons = self.polygon_ids().fold(self.revision, |all, id| {
                let Polygon { face, revision, .. } = self.polygon(id);
                hash_of(&(all, id, face, revision, self.corners(id), self.ground(id)))
            });
            self.links().fold(polygons, |all, link| hash_of(&(all, link)))
        })
    }

    /// Whether an id that was read from a file names a polygon.
    pub(crate) fn has(&self, id: PolygonId) -> bool {
        self.polygons.get(id as usize).is_some_and(|polygon| polygon.tile != NONE)
    }

    /// Whether a polygon was removed, replaced or joined anew after the surface had this revision.
    #[inline]
    pub fn changed_since(&self, id: PolygonId, revision: u64) -> bool {
        self.polygons.get(id as usize).is_none_or(|polygon| polygon.revision > revision)
    }

    pub fn polygon_count(&self) -> usize {
        self.polygons.len() - self.free_polygons.len()
    }

    /// One more than the highest [`PolygonId`] so far, for sizing side tables.
    pub fn polygon_slots(&self) -> usize {
        self.polygons.len()
    }

    /// Every polygon, in the order of the tiles' keys.
    pub fn polygon_ids(&self) -> impl Iterator<Item = PolygonId> {
        self.tiles().flat_map(|(_, polygons)| polygons).copied()
    }

    /// Every tile's key and polygons, in the order of the keys.
    pub fn tiles(&self) -> impl Iterator<Item = (TileKey, &[PolygonId])> {
        self.keys.iter().map(|(&key, &slot)| (key, &self.tiles[slot as usize].polygons[..]))
    }

    pub(crate) fn polygons_of(&self, key: TileKey) -> Option<&[PolygonId]> {
        Some(&self.tiles[*self.keys.get(&key)? as usize].polygons)
    }

    pub fn bounds(&self) -> Aabb {
        self.tiles.iter().fold(Aabb::EMPTY, |all, placed| all.union(placed.tile.tree.bounds()))
    }

    #[inline]
    pub fn polygon(&self, id: PolygonId) -> &Polygon {
        &self.polygons[id as usize]
    }

    #[inline]
    pub fn up(&self, id: PolygonId) -> Vec3 {
        self.polygon(id).face.up
    }

    /// The outline in order. Where more than two faces of a mesh share an edge, it is there once
    /// for each neighbour, the straightest way on first.
    #[inline]
    pub fn sides(&self, id: PolygonId) -> &[Side] {
        let sides = &self.polygon(id).sides;
        &self.sides[sides.start as usize..sides.end as usize]
    }

    /// Each side with its number in the whole surface.
    #[inline]
    pub(crate) fn numbered_sides(&self, id: PolygonId) -> impl Iterator<Item = (u32, &Side)> {
        self.polygon(id).sides.clone().zip(self.sides(id))
    }

    #[inline]
    pub fn neighbours(&self, id: PolygonId) -> impl Iterator<Item = PolygonId> {
        self.sides(id).iter().filter_map(Side::neighbour)
    }

    /// The corners, anticlockwise when seen from above.
    pub fn corners(&self, id: PolygonId) -> &[Vec3] {
        let polygon = self.polygon(id);
        self.tiles[polygon.tile as usize].tile.corners(polygon.shape)
    }

    /// The triangles that give an uneven polygon its heights; none for a flat one.
    pub(crate) fn ground(&self, id: PolygonId) -> &[[Vec3; 3]] {
        let polygon = self.polygon(id);
        self.tiles[polygon.tile as usize].tile.ground(polygon.shape)
    }

    /// Triangles that cover the polygon at the height of the ground.
    pub fn triangles(&self, id: PolygonId) -> impl Iterator<Item = [Vec3; 3]> {
        let flat = (!self.polygon(id).uneven).then(|| fan(self.corners(id)));
        self.ground(id).iter().copied().chain(flat.into_iter().flatten())
    }

    /// A place well inside the polygon.
    pub fn centre(&self, id: PolygonId) -> Place {
        let corners = self.corners(id);
        self.settle(id, corners.iter().sum::<Vec3>() / corners.len() as f32)
    }

    /// Moves a point that is over or under a polygon onto its ground.
    #[inline]
    pub fn settle(&self, id: PolygonId, point: Vec3) -> Place {
        let polygon = self.polygon(id);
        let point = if polygon.uneven {
            onto_triangles(point, polygon.face.up, self.ground(id))
        } else {
            let anchor = self.sides[polygon.sides.start as usize].a;
            point + polygon.face.up * polygon.slope.dot(anchor - point)
        };
        Place { polygon: id, point }
    }

    /// Calls `visit` once with each polygon whose own box overlaps `region`.
    #[inline]
    pub fn visit_box(&self, region: Aabb, mut visit: impl FnMut(PolygonId)) {
        self.grid.visit(region, |slot| {
            let placed = &self.tiles[slot as usize];
            placed.tile.tree.visit(region, |shape| visit(placed.polygons[shape as usize]));
        });
    }
}

fn distinct<T: Ord>(items: &mut Vec<T>) -> &[T] {
    items.sort_unstable();
    items.dedup();
    items
}

/// Sets a slot that exists or is the next.
fn put<T>(slots: &mut Vec<T>, slot: u32, value: T) {
    match slots.get_mut(slot as usize) {
        Some(old) => *old = value,
        None => slots.push(value),
    }
}
