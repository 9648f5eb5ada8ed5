//! OpenStreetMap: buildings become solids on the ground; roads, water and woods become features.

mod buildings;
mod elements;
mod ground;
mod pbf;
mod tags;
mod xml;

use std::collections::BTreeMap;

use glam::Vec3;
use zaroff_core::terrain::{Area, River, Road, Terrain, encloses};
use zaroff_core::{Mapping, Result, Up};

pub use pbf::is_pbf;

use crate::earth::{Earth, LatLon};
use crate::source::{Source, is_utf16};
use crate::{Contents, Options};
use buildings::Footprint;
use elements::{Elements, Multipolygon, Way, rings};
use tags::{Meaning, Street};

pub fn read(source: Source, options: &Options, contents: &mut Contents) -> Result<()> {
    let is_binary = is_pbf(&source.head) || source.head.contains(&0) && !is_utf16(&source.head);
    let mut elements = if is_binary { pbf::read(source)? } else { xml::read(source)? };
    elements.finish()?;
    let ways = || elements.ways.iter().filter(|way| way.meaning.is_some());
    let outlines =
        elements.multipolygons.iter().flat_map(|polygon| elements.members(polygon, false));
    let nodes = ways().map(|way| elements.nodes_of(way)).chain(outlines).flatten();
    let earth = ground::lay(nodes.filter_map(|&node| elements.place(node)), options, contents)?;
    let axes = contents.axes(Up::Z)?;
    let mut map = Map {
        elements: &elements,
        earth: &earth,
        axes,
        features: &mut contents.features,
        road_nodes: BTreeMap::new(),
        footprints: Vec::new(),
        incomplete: 0,
    };
    ways().for_each(|way| map.add_way(way));
    elements.multipolygons.iter().for_each(|polygon| map.add_multipolygon(polygon));
    let Map { footprints, incomplete, .. } = map;
    if incomplete > 0 {
        let edge = if options.terrain.is_some() { "file or the terrain" } else { "file" };
        contents.warnings.push(format!(
            "features that reach beyond the {edge} were cut or left out ({incomplete})"
        ));
    }
    let guessed = footprints.iter().filter(|footprint| !footprint.building.is_height_given).count();
    if guessed > 0 {
        contents.warnings.push(format!(
            "buildings without `height` or `building:levels` were given a usual height ({guessed} of {})",
            footprints.len()
        ));
    }
    buildings::raise(footprints, &earth, &axes, &mut contents.level)?;
    contents.earth = Some(earth);
    Ok(())
}

/// A node that is in the file and on the ground.
#[derive(Clone, Copy)]
struct Spot {
    id: i64,
    place: LatLon,
    /// As features have it.
    point: Vec3,
}

struct Map<'a> {
    elements: &'a Elements,
    earth: &'a Earth,
    axes: Mapping,
    features: &'a mut Terrain,
    road_nodes: BTreeMap<i64, u32>,
    footprints: Vec<Footprint>,
    incomplete: usize,
}

impl Map<'_> {
    fn spots(&self, nodes: &[i64]) -> Vec<Option<Spot>> {
        let spot = |&id| {
            let place = self.elements.place(id)?;
            Some(Spot {
                id,
                place,
                point: self.axes.axes_in(self.earth.ground_at(place)?).as_vec3(),
            })
        };
        nodes.iter().map(spot).collect()
    }

    fn add_way(&mut self, way: &Way) {
        let Some(meaning) = &way.meaning else { return };
        let nodes = self.elements.nodes_of(way);
        let spots = self.spots(nodes);
        self.incomplete += usize::from(spots.iter().any(Option::is_none));
        for run in spots.split(Option::is_none).filter(|run| run.len() > 1) {
            if let Some(street) = meaning.street {
                self.add_road(&meaning.name, street, run);
            }
            if let Some(width) = meaning.river {
                let line = run.iter().flatten().map(|spot| spot.point).collect();
                self.features.rivers.push(River { name: meaning.name.clone(), line, width });
            }
        }
        if let Some(outline) = ring(&spots).filter(|_| nodes.first() == nodes.last()) {
            self.add_polygon(&format!("way {}", way.id), meaning, &[outline]);
        }
    }

    fn add_road(&mut self, name: &str, street: Street, run: &[Option<Spot>]) {
        let Street { class, width, one_way, reversed, bridge, tunnel } = street;
        let points = &mut self.features.nodes;
        let shared = |spot: &Spot| {
            *self.road_nodes.entry(spot.id).or_insert_with(|| {
                points.push(spot.point);
                points.len() as u32 - 1
            })
        };
        let mut nodes: Vec<u32> = run.iter().flatten().map(shared).collect();
        if reversed {
            nodes.reverse();
        }
        self.features.roads.push(Road {
            name: name.into(),
            class,
            nodes,
            width,
            one_way,
            bridge,
            tunnel,
        });
    }

    fn add_multipolygon(&mut self, polygon: &Multipolygon) {
        let [outlines, holes] = [false, true].map(|holes| {
            let closed = rings(&self.elements.members(polygon, holes));
            closed.iter().filter_map(|nodes| ring(&self.spots(nodes))).collect::<Vec<_>>()
        });
        self.incomplete += usize::from(outlines.is_empty());
        for outline in outlines {
            let points: Vec<Vec3> = outline.iter().map(|spot| spot.point).collect();
            // A hole may touch the outline, and one that goes round an island is not the island's.
            let is_inside = |hole: &&Vec<Spot>| {
                let tried = hole.iter().step_by(hole.len().div_ceil(5));
                2 * tried.clone().filter(|spot| encloses(&points, spot.point)).count()
                    > tried.count()
            };
            let rings: Vec<_> =
                [outline].into_iter().chain(holes.iter().filter(is_inside).cloned()).collect();
            self.add_polygon(&format!("relation {}", polygon.id), &polygon.meaning, &rings);
        }
    }

    fn add_polygon(&mut self, id: &str, meaning: &Meaning, rings: &[Vec<Spot>]) {
        fn each<T>(rings: &[Vec<Spot>], field: fn(&Spot) -> T) -> Vec<Vec<T>> {
            rings.iter().map(|ring| ring.iter().map(field).collect()).collect()
        }
        let name = &meaning.name;
        if let Some(cover) = meaning.cover {
            self.features.areas.push(Area {
                name: name.clone(),
                cover,
                rings: each(rings, |spot| spot.point),
            });
        }
        if let Some(building) = meaning.building {
            let name = if name.is_empty() { id } else { name }.to_owned();
            self.footprints.push(Footprint {
                name,
                building,
                rings: each(rings, |spot| spot.place),
            });
        }
    }
}

/// What is known of a closed way, without its last node, if that is still a ring.
fn ring(spots: &[Option<Spot>]) -> Option<Vec<Spot>> {
    let mut ring: Vec<Spot> = spots[1..].iter().flatten().copied().collect();
    ring.dedup_by_key(|spot| spot.place);
    (ring.len() > 2).then_some(ring)
}
