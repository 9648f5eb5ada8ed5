//! Makes a surface of every face of a mesh.

mod merge;
mod orient;

use glam::Vec3;

pub(crate) use self::merge::{Outline, merge_into};
use crate::geometry::{position_key, ring};
use crate::{Face, Surface, TileDraft};

/// Which way is up on a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ups {
    /// The level's own up everywhere, as on a navmesh.
    Vertical,
    /// Each face's normal, as on an asteroid.
    Normals,
}

impl Surface {
    /// Takes triangles, each with its area and door, as they come: welds them by position, drops those that
    /// repeat or have only two corners, turns those that face against their neighbours, and merges
    /// those that lie in one plane. Faces are joined along shared edges, never at a vertex alone.
    pub fn from_mesh(
        triangles: impl IntoIterator<Item = ([Vec3; 3], (u8, Option<u32>))>,
        ups: Ups,
    ) -> Self {
        let (corners, labels): (Vec<[Vec3; 3]>, Vec<_>) = triangles.into_iter().unzip();
        let (vertices, numbers) = weld(corners.as_flattened());
        let (triangles, _) = numbers.as_chunks::<3>();
        let kept = distinct(triangles);
        let mut triangles: Vec<[u32; 3]> = kept.iter().map(|&index| triangles[index]).collect();
        let ups = orient::orient(&vertices, &mut triangles, ups);
        let outlines = triangles.iter().zip(ups).zip(kept).map(|((corners, up), index)| Outline {
            corners: corners.to_vec(),
            face: Face { up, area: labels[index].0, door: labels[index].1 },
        });
        let mut draft = TileDraft::default();
        merge_into(&mut draft, &vertices, outlines.collect(), |corner| corner, &[]);
        let mut surface = Self::new(0.0);
        surface.set_tile([0, 0], draft.finish());
        surface
    }
}

/// The distinct points, and the number among them of each point given.
fn weld(points: &[Vec3]) -> (Vec<Vec3>, Vec<u32>) {
    let mut order: Vec<_> = points.iter().map(|&point| position_key(point)).zip(0u32..).collect();
    order.sort_unstable();
    let (mut vertices, mut numbers) = (Vec::new(), vec![0; points.len()]);
    for same in order.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, index)| numbers[index as usize] = vertices.len() as u32);
        vertices.push(points[same[0].1 as usize]);
    }
    (vertices, numbers)
}

/// The first of each set of triangles with the same three different corners, in order.
fn distinct(triangles: &[[u32; 3]]) -> Vec<usize> {
    let mut keys: Vec<([u32; 3], usize)> = triangles.iter().copied().zip(0..).collect();
    keys.iter_mut().for_each(|key| key.0.sort_unstable());
    keys.retain(|&([a, b, c], _)| a != b && b != c);
    keys.sort_unstable();
    keys.dedup_by_key(|key| key.0);
    let mut kept: Vec<usize> = keys.into_iter().map(|key| key.1).collect();
    kept.sort_unstable();
    kept
}

/// An edge that exactly two polygons have.
struct SharedEdge {
    /// In the order of the first polygon.
    ends: (u32, u32),
    polygons: [u32; 2],
    /// The second runs along it the other way, as it does when both face alike.
    opposed: bool,
}

fn shared_edges<'a>(polygons: impl Iterator<Item = &'a [u32]>) -> Vec<SharedEdge> {
    let mut edges = Vec::new();
    for (corners, polygon) in polygons.zip(0u32..) {
        edges.extend(ring(corners).map(|(a, b)| ((a.min(b), a.max(b)), polygon, (a, b))));
    }
    edges.sort_unstable();
    let pairs = edges.chunk_by(|a, b| a.0 == b.0).filter_map(|same| match *same {
        [(_, first, ends), (_, second, theirs)] => {
            Some(SharedEdge { ends, polygons: [first, second], opposed: ends != theirs })
        }
        _ => None,
    });
    pairs.collect()
}
