//! What OpenStreetMap's tags mean to a level.

use zaroff_core::terrain::{Landcover, RoadClass};

use crate::bounded;

const STOREY_METRES: f64 = 3.0;
const LANE_METRES: f64 = 3.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Building {
    /// Metres above the ground.
    pub bottom: f64,
    pub top: f64,
    pub is_height_given: bool,
    /// One volume of a building whose outline is mapped too.
    pub is_part: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Street {
    pub class: RoadClass,
    pub width: f32,
    pub one_way: bool,
    /// Traffic goes against the order of the nodes.
    pub reversed: bool,
    pub bridge: bool,
    pub tunnel: bool,
}

/// All that a way or a relation stands for.
#[derive(Debug)]
pub struct Meaning {
    pub name: String,
    pub building: Option<Building>,
    pub street: Option<Street>,
    pub cover: Option<Landcover>,
    /// A waterway's width.
    pub river: Option<f32>,
}

pub struct Tags<'a, T>(pub &'a [(T, T)]);

impl<T: AsRef<str>> Tags<'_, T> {
    /// Empty if the tag is absent.
    pub fn get(&self, key: &str) -> &str {
        self.0
            .iter()
            .find(|(k, _)| k.as_ref() == key)
            .map_or("", |(_, value)| bounded(value.as_ref()).trim())
    }

    fn is_set(&self, key: &str) -> bool {
        !matches!(self.get(key), "" | "no" | "false" | "0")
    }

    fn number(&self, key: &str) -> Option<f64> {
        metres(self.get(key)).filter(|number| (0.0..2000.0).contains(number))
    }

    pub fn meaning(&self) -> Option<Box<Meaning>> {
        let (building, street, cover, river) =
            (self.building(), self.street(), self.cover(), self.river());
        (building.is_some() || street.is_some() || cover.is_some() || river.is_some()).then(|| {
            Box::new(Meaning { name: self.get("name").into(), building, street, cover, river })
        })
    }

    fn building(&self) -> Option<Building> {
        let is_part = !self.is_set("building");
        let kind = self.get(if is_part { "building:part" } else { "building" });
        let height = self.number("height").or(self.number("building:height")).filter(|&h| h > 0.0);
        let levels = self.number("building:levels").filter(|&levels| levels > 0.0);
        let is_buried = self.get("location") == "underground"
            || self.get("layer").starts_with('-') && height.or(levels).is_none();
        if is_buried || is_part && !self.is_set("building:part") {
            return None;
        }
        let roof = self.number("roof:levels").unwrap_or(0.0);
        let given = height.or(levels.map(|levels| (levels + roof) * STOREY_METRES));
        let floor = self.number("building:min_level").map(|level| level * STOREY_METRES);
        let bottom = self.number("min_height").or(floor).unwrap_or(0.0);
        let top = given.filter(|&top| top > bottom).unwrap_or(bottom + usual_height(kind));
        let is_open = matches!(kind, "roof" | "carport");
        let bottom = if is_open && bottom == 0.0 { (top - 0.3).max(0.0) } else { bottom };
        Some(Building { bottom, top, is_height_given: given.is_some(), is_part })
    }

    fn street(&self) -> Option<Street> {
        let highway = self.get("highway");
        let (class, usual_width) = match highway.trim_end_matches("_link") {
            "motorway" | "trunk" => (RoadClass::Motorway, 9.0),
            "primary" => (RoadClass::Primary, 8.0),
            "secondary" => (RoadClass::Secondary, 7.0),
            "tertiary" => (RoadClass::Tertiary, 6.0),
            "residential" | "unclassified" | "living_street" | "road" => (RoadClass::Street, 5.5),
            "service" | "busway" | "raceway" => (RoadClass::Service, 3.5),
            "track" => (RoadClass::Track, 3.0),
            "pedestrian" => (RoadClass::Path, 5.0),
            "footway" | "path" | "cycleway" | "bridleway" | "steps" => (RoadClass::Path, 2.0),
            _ => return None,
        };
        let by_lanes = self.number("lanes").map(|lanes| lanes * LANE_METRES);
        let width = self.number("width").or(by_lanes).filter(|&width| width > 0.0);
        let is_implied =
            highway == "motorway" || matches!(self.get("junction"), "roundabout" | "circular");
        let (one_way, reversed) = match self.get("oneway") {
            "yes" | "true" | "1" => (true, false),
            "-1" | "reverse" => (true, true),
            given => (given.is_empty() && is_implied, false),
        };
        let (bridge, tunnel) = (self.is_set("bridge"), self.is_set("tunnel"));
        Some(Street {
            class,
            width: width.unwrap_or(usual_width) as f32,
            one_way,
            reversed,
            bridge,
            tunnel,
        })
    }

    fn cover(&self) -> Option<Landcover> {
        ["natural", "waterway", "landuse", "leisure"].into_iter().find_map(|key| {
            Some(match self.get(key) {
                "water" | "bay" | "riverbank" | "dock" | "reservoir" | "basin" => Landcover::Water,
                "wetland" => Landcover::Wetland,
                "wood" | "forest" => Landcover::Woods,
                "scrub" | "heath" => Landcover::Scrub,
                "grass" | "grassland" | "meadow" | "village_green" | "recreation_ground"
                | "park" | "garden" | "golf_course" => Landcover::Grass,
                "farmland" | "orchard" | "vineyard" | "allotments" => Landcover::Farmland,
                "residential" | "commercial" | "industrial" | "retail" | "farmyard" => {
                    Landcover::BuiltUp
                }
                _ => return None,
            })
        })
    }

    fn river(&self) -> Option<f32> {
        let usual_width = match self.get("waterway") {
            "river" => 12.0,
            "canal" => 8.0,
            "stream" => 2.0,
            "ditch" | "drain" => 1.0,
            _ => return None,
        };
        (!self.is_set("tunnel")).then(|| self.number("width").unwrap_or(usual_width) as f32)
    }
}

fn usual_height(kind: &str) -> f64 {
    match kind {
        "garage" | "garages" | "shed" | "hut" | "carport" | "kiosk" | "greenhouse" | "service" => {
            3.0
        }
        "roof" | "bungalow" | "cabin" => 4.0,
        "apartments" | "office" | "hotel" | "hospital" | "church" => 15.0,
        _ => 7.0,
    }
}

/// A length as mappers write it: `12`, `12,5 m`, `40 ft` or `12'6"`. Of a list, the first.
fn metres(text: &str) -> Option<f64> {
    let text = text.split(';').next()?.replace(',', ".").to_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| c != '.' && !c.is_ascii_digit()).unwrap_or(text.len()));
    let number: f64 = number.parse().ok()?;
    match unit.trim() {
        "" | "m" | "meter" | "meters" | "metre" | "metres" => Some(number),
        "ft" | "feet" | "foot" | "'" => Some(number * 0.3048),
        unit => {
            let inches: f64 = unit.strip_prefix('\'')?.trim_end_matches('"').trim().parse().ok()?;
            Some(number * 0.3048 + inches * 0.0254)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_height_is_read_however_it_is_written() {
        for (text, expected) in
            [("12", 12.0), ("12,5 m", 12.5), ("10 ft", 3.048), ("10'10\"", 3.302), ("9;12", 9.0)]
        {
            assert!((metres(text).unwrap() - expected).abs() < 1e-9, "{text}");
        }
        assert_eq!([metres("tall"), metres("-3"), metres("3 storeys")], [None; 3]);
    }
}
