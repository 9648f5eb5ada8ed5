use glam::Vec3;
use zaroff_core::terrain::{Landcover, RoadClass, TerrainIndex};
use zaroff_formats::{Contents, LatLon, Options};

use crate::spoil::deflated;
use crate::{Folder, PLAIN, heights::srtm, read, refused, volume};

/// The area of a square of a ten-thousandth of a degree on the equator: 11.132 m by 11.057 m.
const SQUARE: f64 = 123.09;

/// Node `100 * row + column` is that many ten-thousandths of a degree north and east of `corner`.
fn map_at(corner: f64, elements: &[String]) -> String {
    let node = |id: i32| {
        let [lat, lon] = [id / 100, id % 100].map(|steps| corner + f64::from(steps) / 1e4);
        format!("<node id='{id}' lat='{lat:.7}' lon='{lon:.7}'/>\n")
    };
    let nodes: String =
        (1..5).flat_map(|row| (1..5).map(move |column| node(100 * row + column))).collect();
    format!("<?xml version='1.0'?>\n<osm version='0.6'>\n{nodes}{}</osm>\n", elements.concat())
}

fn tags(pairs: &str) -> String {
    let pairs = pairs.split('|').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")).collect()
}

fn way(id: i32, nodes: &[i32], pairs: &str) -> String {
    let nodes: String = nodes.iter().map(|node| format!("<nd ref='{node}'/>")).collect();
    format!("<way id='{id}'>{nodes}{}</way>\n", tags(pairs))
}

/// Three squares a side round a yard of one, whose outline is two ways that run against each other.
pub fn courtyard(pairs: &str) -> String {
    let members = [(1, "outer"), (2, "outer"), (3, "inner"), (99, "inner")];
    let members =
        members.map(|(way, role)| format!("<member type='way' ref='{way}' role='{role}'/>"));
    map_at(
        0.0,
        &[
            way(1, &[101, 104, 404], ""),
            way(2, &[101, 401, 404], ""),
            way(3, &[202, 203, 303, 302, 202], ""),
            format!(
                "<relation id='7'>{}{}</relation>",
                members.concat(),
                tags(&format!("type=multipolygon|{pairs}"))
            ),
        ],
    )
}

/// One of each thing that a way can be.
pub fn village(corner: f64) -> String {
    let placed = format!("<way id='5'><nd lat='{corner}' lon='{corner}'/><nd ref='101'/>");
    map_at(
        corner,
        &[
            way(1, &[101, 103, 203, 201, 101], "building=yes|building:levels=4|roof:levels=1"),
            way(2, &[101, 103, 203, 101], "building:part=yes|height=9 m|min_height=3"),
            way(3, &[301, 302, 404], "highway=primary|lanes=2|oneway=-1|name=High"),
            way(4, &[401, 302, 304], "waterway=river|width=12 ft"),
            format!("{placed}{}</way>", tags("highway=track")),
        ],
    )
}

fn volumes(contents: &Contents) -> Vec<f64> {
    contents
        .level
        .parts
        .iter()
        .map(|part| (volume(part.corners()) / SQUARE * 10.0).round() / 10.0)
        .collect()
}

#[test]
fn a_building_is_a_closed_solid_of_its_height() {
    // Walls go half a metre into the ground.
    for (pairs, height) in [
        ("building=yes|height=12 m", 12.5),
        ("building=yes|building:levels=4|roof:levels=1", 15.5),
        ("building=garage", 3.5),
        ("building:part=yes|height=20|min_height=15", 5.0),
    ] {
        for nodes in [[101, 102, 202, 201, 101], [101, 201, 202, 102, 101]] {
            assert_eq!(
                volumes(&read("a.osm", map_at(0.0, &[way(1, &nodes, pairs)]))),
                [height],
                "{pairs}"
            );
        }
    }
    assert_eq!(volumes(&read("a.osm", courtyard("building=yes|height=9.5"))), [80.0]);
}

#[test]
fn an_outline_does_not_hide_its_lower_part() {
    let contents = read(
        "a.osm",
        map_at(
            0.0,
            &[
                way(1, &[101, 103, 203, 201, 101], "building=yes|height=49.5"),
                way(2, &[101, 102, 202, 201, 101], "building:part=yes|height=49.5"),
                way(3, &[102, 103, 203, 202, 102], "building:part=yes|height=9.5"),
            ],
        ),
    );
    assert_eq!(volumes(&contents), [20.0, 50.0, 10.0]);
}

#[test]
fn roads_share_their_junctions_and_break_at_missing_nodes() {
    let contents = read(
        "a.osm",
        map_at(
            0.0,
            &[
                way(
                    1,
                    &[101, 102, 103],
                    "highway=primary|name=Fish &amp; Chips|lanes=2|bridge=yes",
                ),
                way(2, &[102, 202, 999, 302, 402], "highway=service|oneway=-1"),
            ],
        ),
    );
    let roads = &contents.features.roads;
    let summary: Vec<_> =
        roads.iter().map(|r| (r.class, &r.nodes[..], r.one_way, r.bridge)).collect();
    assert_eq!(
        summary,
        [
            (RoadClass::Primary, &[0, 1, 2][..], false, true),
            (RoadClass::Service, &[3, 1], true, false),
            (RoadClass::Service, &[5, 4], true, false),
        ]
    );
    assert_eq!((&roads[0].name[..], roads[0].width), ("Fish & Chips", 6.5));
    assert!(contents.warnings[0].contains("beyond the file"));
}

#[test]
fn a_wood_has_its_clearing() {
    let index = TerrainIndex::new(read("a.osm", courtyard("landuse=forest")).features);
    let found = [0.0, 11.0, 22.0].map(|east| index.cover_at(Vec3::X * east));
    assert_eq!(found, [None, Some(Landcover::Woods), None]);
}

#[test]
fn a_map_lies_on_its_terrain() {
    let folder = Folder::new();
    let terrain = folder.write("N00E000.hgt", srtm(|column, _| 100 * column));
    let on_terrain = Options { terrain: Some(&terrain), ..PLAIN };
    let house = [way(1, &[101, 102, 202, 201, 101], "building=yes|height=10")];
    let contents =
        zaroff_formats::read(&folder.write("a.osm", map_at(0.5, &house)), &on_terrain).unwrap();
    // The ground rises by 1 m for each ten-thousandth of a degree, from 5,000 m at 0.5 E.
    let heights: Vec<f64> =
        contents.level.parts[0].vertices.iter().map(|v| (v.z * 10.0).round() / 10.0).collect();
    assert_eq!(heights, [[5000.5; 4], [5011.0; 4]].concat());
    let ground = contents.earth.unwrap().to_level(LatLon { lat: 0.5, lon: 0.5004 }, 0.0).unwrap();
    assert!((ground.z - 5004.0).abs() < 0.05, "{ground}");

    let error =
        zaroff_formats::read(&folder.write("b.osm", map_at(5.0, &house)), &on_terrain).unwrap_err();
    assert!(error.message().contains("does not reach the map"), "{error}");
}

#[test]
fn places_inside_ways_are_read_as_overpass_gives_them() {
    let corners = [(1, 1), (1, 2), (2, 2), (2, 1), (1, 1)];
    let nodes =
        corners.map(|(lat, lon)| format!("<nd lat='0.000{lat}' lon='0.000{lon}'/>")).concat();
    let tags = tags("type=multipolygon|building=yes|height=4.5");
    let text = format!(
        "<osm><relation id='1'><member type='way' ref='5' role='outer'>{nodes}</member>{tags}</relation></osm>"
    );
    assert_eq!(volumes(&read("export.xml", text)), [5.0]);
}

#[test]
fn a_damaged_map_is_refused() {
    let text = courtyard("building=yes");
    refused("a.osm", &text[..text.find("<relation").unwrap()], "ends in the middle");
    assert_eq!(
        refused("a.osm", text.replacen("0.0002000", "east", 1), "`lon` is \"east\"").line(),
        Some(4)
    );
    refused("a.osm", courtyard("amenity=bench"), "no buildings");
    refused("a.osm.pbf", b"\0\0\0\x0d\x0a\x09OSMHeader\x18\x20cut", "ends in the middle");
    refused("a.osm.pbf", b"\xee\x6b\x28\0\x0a\x09OSMHeader", "not a sound");
}

pub fn varint(number: u64) -> Vec<u8> {
    match number {
        0..128 => vec![number as u8],
        _ => [vec![number as u8 | 128], varint(number >> 7)].concat(),
    }
}

pub fn field(number: u64, bytes: &[u8]) -> Vec<u8> {
    [varint(number << 3 | 2), varint(bytes.len() as u64), bytes.to_vec()].concat()
}

/// A block of a PBF file. Only data is compressed.
pub fn framed(kind: &[u8], content: &[u8]) -> Vec<u8> {
    let blob = if kind == b"OSMData" { field(3, &deflated(content)) } else { field(1, content) };
    let header = [field(1, kind), vec![0x18], varint(blob.len() as u64)].concat();
    [&(header.len() as u32).to_be_bytes()[..], &header, &blob].concat()
}

/// Three nodes, a street from the first to the second, and a building of 7 m on all three.
pub fn pbf() -> Vec<u8> {
    let strings = ["", "highway", "track", "type", "multipolygon", "building", "outer"];
    let strings = strings.map(|text| field(1, text.as_bytes())).concat();
    // Signed numbers are doubled, and each is the difference from the one before.
    let nodes =
        [field(1, &[2, 2, 2]), field(8, &[0, 0, 0xd0, 0x0f]), field(9, &[0, 0xd0, 0x0f, 0])];
    let street = [vec![8, 1], field(2, &[1]), field(3, &[2]), field(8, &[2, 2])].concat();
    let rest = [vec![8, 2], field(8, &[4, 2, 3])].concat();
    let members = [field(8, &[6, 6]), field(9, &[2, 2]), field(10, &[1, 1])].concat();
    let relation = [vec![8, 1], field(2, &[3, 5]), field(3, &[4, 5]), members].concat();
    let groups = [
        field(2, &nodes.concat()),
        [field(3, &street), field(3, &rest)].concat(),
        field(4, &relation),
    ];
    let granularity = vec![0x88, 1, 100];
    let block = [field(1, &strings), groups.map(|group| field(2, &group)).concat(), granularity];
    [framed(b"OSMHeader", &field(4, b"DenseNodes")), framed(b"OSMData", &block.concat())].concat()
}

#[test]
fn the_binary_format_is_read() {
    let Contents { features, level, .. } = read("a.osm.pbf", pbf());
    assert_eq!(features.roads[0].class, RoadClass::Track);
    assert!((features.nodes[1] - features.nodes[0]).abs_diff_eq(Vec3::X * 11.132, 1e-3));
    assert!((volume(level.parts[0].corners()) - 7.5 * SQUARE / 2.0).abs() < 0.1);
}

#[test]
fn a_place_a_continent_away_from_the_map_is_refused() {
    let earth = read("a.osm", courtyard("building=yes")).earth.unwrap();
    assert!(earth.to_level(LatLon { lat: 0.1, lon: 0.1 }, 0.0).is_ok());
    assert!(earth.to_level(LatLon { lat: 0.0, lon: 97.0 }, 0.0).is_err());
}

#[test]
fn relations_cannot_multiply_a_way_without_limit() {
    let wood = |id| {
        let tags = tags("type=multipolygon|natural=wood");
        format!("<relation id='{id}'><member type='way' ref='1' role='outer'/>{tags}</relation>")
    };
    let elements = [way(1, &[101, 104, 404].repeat(10_000), ""), (1..3400).map(wood).collect()];
    refused("a.osm", map_at(0.0, &elements), "limit of 100000000 nodes");
}

#[test]
fn a_way_may_be_numbered_zero() {
    let shed = way(0, &[101, 102, 202, 201, 101], "building=yes|height=2.5");
    assert_eq!(volumes(&read("a.osm", map_at(0.0, &[shed]))), [3.0]);
}
