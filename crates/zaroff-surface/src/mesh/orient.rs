//! Winds a mesh's triangles alike, and gives each an up.

use glam::{DVec3, Vec3};
use zaroff_core::math::tolerance;

use super::{Ups, shared_edges};
use crate::geometry::{area_vector, ring};

/// A triangle's neighbours, and whether each is wound as it is.
type Neighbours = Vec<Vec<(usize, bool)>>;

/// Turns triangles so that neighbours agree, and returns their ups. Each patch keeps the winding
/// that most of its area has.
pub(super) fn orient(vertices: &[Vec3], triangles: &mut [[u32; 3]], ups: Ups) -> Vec<Vec3> {
    let mut neighbours: Neighbours = vec![Vec::new(); triangles.len()];
    for edge in shared_edges(triangles.iter().map(|corners| &corners[..])) {
        let [first, second] = edge.polygons.map(|polygon| polygon as usize);
        neighbours[first].push((second, edge.opposed));
        neighbours[second].push((first, edge.opposed));
    }
    let mut normals: Vec<DVec3> = triangles.iter().map(|&t| sound_normal(vertices, t)).collect();
    let mut turned = agree(&neighbours, |index| match ups {
        Ups::Vertical => normals[index].y,
        Ups::Normals => normals[index].length(),
    });
    for (index, turned) in turned.iter_mut().enumerate() {
        // A face that overhangs the rest of a navmesh is still walked from above.
        if ups == Ups::Vertical && normals[index].y != 0.0 {
            *turned = normals[index].y < 0.0;
        }
        if *turned {
            triangles[index].swap(1, 2);
            normals[index] = -normals[index];
        }
    }
    match ups {
        Ups::Vertical => vec![Vec3::Y; triangles.len()],
        Ups::Normals => lend_to_slivers(&normals, &neighbours, |index| {
            let [a, b, _] = triangles[index].map(|corner| vertices[corner as usize]);
            (b - a).normalize_or(Vec3::X)
        }),
    }
}

/// The normal, as long as twice the area, or zero for a sliver so thin that rounding decides it.
fn sound_normal(vertices: &[Vec3], triangle: [u32; 3]) -> DVec3 {
    let corners = triangle.map(|corner| vertices[corner as usize]);
    let longest = ring(&corners).map(|(a, b)| a.distance(b)).fold(0.0, f32::max);
    let thinnest = tolerance(1e-6, corners[0].abs().max_element() + longest);
    Some(area_vector(&corners))
        .filter(|n| n.length() > f64::from(longest * thinnest))
        .unwrap_or_default()
}

/// Which triangles to turn so that each patch agrees and its `vote`s add up to more than nothing.
fn agree(neighbours: &Neighbours, vote: impl Fn(usize) -> f64) -> Vec<bool> {
    let mut turned: Vec<Option<bool>> = vec![None; neighbours.len()];
    let mut patch = Vec::new();
    for seed in 0..neighbours.len() {
        if turned[seed].is_some() {
            continue;
        }
        turned[seed] = Some(false);
        patch.clear();
        patch.push((seed, false));
        let (mut next, mut votes) = (0, 0.0);
        while let Some(&(index, turn)) = patch.get(next) {
            next += 1;
            votes += if turn { -vote(index) } else { vote(index) };
            for &(neighbour, alike) in &neighbours[index] {
                if turned[neighbour].is_none() {
                    turned[neighbour] = Some(turn == alike);
                    patch.push((neighbour, turn == alike));
                }
            }
        }
        patch.iter().for_each(|&(index, turn)| turned[index] = Some(turn != (votes < 0.0)));
    }
    turned.into_iter().flatten().collect()
}

/// Unit normals. A sliver takes a neighbour's, or failing that any that is square to its `line`.
fn lend_to_slivers(
    normals: &[DVec3],
    neighbours: &Neighbours,
    line: impl Fn(usize) -> Vec3,
) -> Vec<Vec3> {
    let mut ups: Vec<Option<Vec3>> =
        normals.iter().map(|normal| Some(normal.try_normalize()?.as_vec3() + 0.0)).collect();
    let mut lenders: Vec<usize> = (0..ups.len()).filter(|&index| ups[index].is_some()).collect();
    while let Some(lender) = lenders.pop() {
        for &(neighbour, _) in &neighbours[lender] {
            if ups[neighbour].is_none() {
                ups[neighbour] = ups[lender];
                lenders.push(neighbour);
            }
        }
    }
    let alone = |index| line(index).any_orthonormal_vector();
    ups.iter().enumerate().map(|(index, up)| up.unwrap_or_else(|| alone(index))).collect()
}
