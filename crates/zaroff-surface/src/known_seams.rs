//! Which loose edges meet, kept so that stored tiles are joined without a search.

use serde::{Deserialize, Serialize};

use crate::{PolygonId, Surface, TileKey};

/// Pairs of edges, each by its tile, its polygon's number there, and its own. They only say where to
/// look: the edges are still compared, from both sides, so wrong pairs can only leave a seam open.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KnownSeams(Vec<[(TileKey, u32, u32); 2]>);

/// A polygon, and the number of one of its edges.
type EdgeId = (PolygonId, u32);

/// Such pairs in one surface, both ways round and in order.
pub(crate) struct Partners(Vec<[EdgeId; 2]>);

impl Partners {
    fn new(pairs: impl Iterator<Item = [EdgeId; 2]>) -> Self {
        let pairs = pairs.filter(|[a, b]| a.0 != b.0);
        let mut both: Vec<_> = pairs.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        both.sort_unstable();
        both.dedup();
        Self(both)
    }

    pub fn of(&self, edge: EdgeId) -> impl Iterator<Item = EdgeId> {
        let first = self.0.partition_point(|pair| pair[0] < edge);
        self.0[first..].iter().take_while(move |pair| pair[0] == edge).map(|pair| pair[1])
    }
}

impl KnownSeams {
    /// Leaves out those whose tiles the surface lacks.
    pub(crate) fn partners(&self, surface: &Surface) -> Partners {
        let id = |(key, shape, edge): (TileKey, u32, u32)| {
            Some((*surface.polygons_of(key)?.get(shape as usize)?, edge))
        };
        Partners::new(self.0.iter().filter_map(|&[a, b]| Some([id(a)?, id(b)?])))
    }
}

impl Surface {
    /// Its seams, for [`Self::set_tiles_along`]. There are none if they would not give the very
    /// joins that a search does.
    pub fn known_seams(&self) -> Option<KnownSeams> {
        let (mut searched, mut pairs) = (Vec::new(), Vec::new());
        for id in self.polygon_ids() {
            for edge in self.loose_edges(id) {
                let mut overlaps = Vec::new();
                self.find_overlaps(edge, None, &mut overlaps);
                pairs.extend(
                    overlaps.iter().map(|other| [(id, edge.number), (other.neighbour, other.edge)]),
                );
                searched.push((edge, overlaps));
            }
        }
        let (partners, mut found) = (Partners::new(pairs.into_iter()), Vec::new());
        let is_exact = searched.iter().all(|(edge, overlaps)| {
            self.find_overlaps(*edge, Some(&partners), &mut found);
            found == *overlaps
        });
        let mut names = vec![(TileKey::default(), 0); self.polygon_slots()];
        for (key, polygons) in self.tiles() {
            polygons.iter().zip(0..).for_each(|(&id, shape)| names[id as usize] = (key, shape));
        }
        let once = partners.0.iter().filter(|[a, b]| a < b);
        let name = |(id, edge): EdgeId| (names[id as usize].0, names[id as usize].1, edge);
        is_exact.then(|| KnownSeams(once.map(|pair| pair.map(name)).collect()))
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::{Face, Tile, TileDraft};

    /// A slab of 2 by 2 metres, and beside it one of 2 by 1 in a tile of its own.
    fn tiles() -> [(TileKey, Tile); 2] {
        [(0, 2.0), (1, 1.0)].map(|(column, depth)| {
            let corners = [[0.0, 0.0], [0.0, depth], [2.0, depth], [2.0, 0.0]];
            let corners = corners.map(|[x, z]| Vec3::new(x + 2.0 * column as f32, 0.0, z));
            let mut draft = TileDraft::default();
            draft.push(&corners, Face::default(), &[]);
            ([column, 0], draft.finish())
        })
    }

    fn joined(seams: Option<&KnownSeams>) -> Surface {
        let mut surface = Surface::new(0.3);
        surface.set_tiles_along(tiles(), seams);
        surface
    }

    #[test]
    fn they_give_the_sides_that_a_search_does() {
        let searched = joined(None);
        let seams = searched.known_seams().unwrap();
        assert_eq!((seams.0.len(), searched.neighbours(0).collect()), (1, vec![1]));
        assert_eq!(joined(Some(&seams)).sides, searched.sides);
    }

    #[test]
    fn wrong_ones_join_nothing_and_matter_only_to_an_empty_surface() {
        let others =
            [([0, 0], 0, 1), ([1, 0], 0, 1), ([1, 0], 0, 9), ([1, 0], 9, 0), ([9, 9], 0, 0)];
        let wrong = KnownSeams(others.map(|other| [([0, 0], 0, 0), other]).into());
        let mut surface = joined(Some(&wrong));
        assert_eq!(surface.neighbours(0).count(), 0);
        surface.set_tiles_along(tiles(), Some(&wrong));
        assert_eq!(surface.neighbours(0).count(), 1);
    }
}
