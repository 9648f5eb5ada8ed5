//! The nodes, ways and multipolygons of a map, whichever encoding they came in.

use std::collections::BTreeMap;
use std::ops::Range;

use zaroff_core::{Error, ErrorKind, Result};

use super::tags::{Meaning, Tags};
use crate::earth::LatLon;
use crate::malformed;

/// The most nodes in a map, and the most uses of them. A large city has a tenth as many.
const MAX_NODES: usize = 100_000_000;
/// OpenStreetMap's own precision.
const STEPS_PER_DEGREE: f64 = 1e7;

pub struct Way {
    pub id: i64,
    nodes: Range<usize>,
    pub meaning: Option<Box<Meaning>>,
}

pub struct Multipolygon {
    pub id: i64,
    /// Each way's id, and whether it bounds a hole.
    pub members: Vec<(i64, bool)>,
    pub meaning: Box<Meaning>,
}

#[derive(Default)]
pub struct Elements {
    nodes: Vec<(i64, [i32; 2])>,
    way_nodes: Vec<i64>,
    pub ways: Vec<Way>,
    pub multipolygons: Vec<Multipolygon>,
}

impl Elements {
    pub fn add_node(&mut self, id: i64, LatLon { lat, lon }: LatLon) -> Result<()> {
        if !(lat.abs() <= 90.0 && lon.abs() <= 180.0) {
            return Err(malformed(format!("node {id} is at latitude {lat}, longitude {lon}"))
                .with_remedy("coordinates must be WGS 84 degrees"));
        }
        self.nodes
            .push((id, [lat, lon].map(|degrees| (degrees * STEPS_PER_DEGREE).round() as i32)));
        check_count(self.nodes.len())
    }

    pub fn add_way(&mut self, id: i64, nodes: &[i64], tags: Tags<impl AsRef<str>>) -> Result<()> {
        let start = self.way_nodes.len();
        check_count(start + nodes.len())?;
        if nodes.len() > 1 {
            self.way_nodes.extend(nodes);
            self.ways.push(Way { id, nodes: start..self.way_nodes.len(), meaning: tags.meaning() });
        }
        Ok(())
    }

    pub fn add_relation(&mut self, id: i64, members: &[(i64, bool)], tags: Tags<impl AsRef<str>>) {
        if let Some(meaning) = tags.meaning().filter(|_| tags.get("type") == "multipolygon") {
            self.multipolygons.push(Multipolygon { id, members: members.to_vec(), meaning });
        }
    }

    /// Readies the elements for look-ups. Of an element given twice, one with tags is kept.
    pub fn finish(&mut self) -> Result<()> {
        self.nodes.sort_unstable();
        self.nodes.dedup_by_key(|node| node.0);
        self.ways.sort_by_key(|way| (way.id, way.meaning.is_none()));
        self.ways.dedup_by_key(|way| way.id);
        // Any number of multipolygons can name one long way, and each makes a copy of it.
        let members = self
            .multipolygons
            .iter()
            .flat_map(|polygon| [false, true].map(|holes| self.members(polygon, holes)));
        check_count(members.flatten().fold(0, |sum, nodes| sum.saturating_add(nodes.len())))
    }

    pub fn place(&self, node: i64) -> Option<LatLon> {
        let at = self.nodes.binary_search_by_key(&node, |node| node.0).ok()?;
        let [lat, lon] = self.nodes[at].1.map(|steps| f64::from(steps) / STEPS_PER_DEGREE);
        Some(LatLon { lat, lon })
    }

    /// Two or more.
    pub fn nodes_of(&self, way: &Way) -> &[i64] {
        &self.way_nodes[way.nodes.clone()]
    }

    /// The nodes of a multipolygon's outer or inner ways, of those that the map has.
    pub fn members(&self, polygon: &Multipolygon, holes: bool) -> Vec<&[i64]> {
        let mut ids: Vec<i64> =
            polygon.members.iter().filter(|m| m.1 == holes).map(|m| m.0).collect();
        ids.sort_unstable();
        ids.dedup();
        let found =
            ids.iter().filter_map(|id| self.ways.binary_search_by_key(id, |way| way.id).ok());
        found.map(|at| self.nodes_of(&self.ways[at])).collect()
    }
}

/// Joins ways end to end into rings that repeat their first node. What does not close is left out.
pub fn rings(ways: &[&[i64]]) -> Vec<Vec<i64>> {
    let mut ending_at = BTreeMap::<i64, Vec<usize>>::new();
    for (index, way) in ways.iter().enumerate() {
        for end in [way[0], way[way.len() - 1]] {
            ending_at.entry(end).or_default().push(index);
        }
    }
    let (mut used, mut rings) = (vec![false; ways.len()], Vec::new());
    for first in 0..ways.len() {
        if std::mem::replace(&mut used[first], true) {
            continue;
        }
        let mut ring = ways[first].to_vec();
        while let Some(&end) = ring.last().filter(|&&end| end != ring[0]) {
            let mut candidates = std::iter::from_fn(|| ending_at.get_mut(&end)?.pop());
            let Some(next) = candidates.find(|&way| !used[way]) else { break };
            used[next] = true;
            if ways[next][0] == end {
                ring.extend(&ways[next][1..]);
            } else {
                ring.extend(ways[next].iter().rev().skip(1));
            }
        }
        if ring.first() == ring.last() {
            rings.push(ring);
        }
    }
    rings
}

fn check_count(nodes: usize) -> Result<()> {
    if nodes <= MAX_NODES {
        return Ok(());
    }
    Err(Error::new(ErrorKind::TooLarge, format!("it has more than the limit of {MAX_NODES} nodes"))
        .with_remedy("cut out a part: `osmium extract -b WEST,SOUTH,EAST,NORTH IN -o out.osm.pbf`"))
}
