//! Other people's files, from the folder named in `ZAROFF_DATA`.

use std::path::PathBuf;

use glam::DVec3;
use zaroff_formats::{Contents, LatLon};

use crate::{PLAIN, damage, volume};

fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ZAROFF_DATA").expect("ZAROFF_DATA is not set")).join(name)
}

fn read(name: &str) -> Contents {
    zaroff_formats::read(&data(name), &PLAIN).unwrap()
}

#[test]
#[ignore = "needs ZAROFF_DATA"]
fn every_sample_has_its_triangles_and_bounds() {
    for row in std::fs::read_to_string(data("formats/EXPECTED.tsv")).unwrap().lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let numbers: Vec<f64> = cells[1..8].iter().map(|cell| cell.parse().unwrap()).collect();
        let (min, max) = (DVec3::from_slice(&numbers[1..]), DVec3::from_slice(&numbers[4..]));
        let level = read(cells[0]).level;
        let corners = || level.parts.iter().flat_map(|part| part.corners()).flatten();
        let is_near =
            |found: Option<DVec3>, end| found.unwrap().distance(end) < 1e-3 * min.distance(max);
        assert_eq!(level.triangle_count() as f64, numbers[0], "{row}");
        assert!(
            is_near(corners().reduce(DVec3::min), min)
                && is_near(corners().reduce(DVec3::max), max),
            "{row}"
        );
    }
}

#[test]
#[ignore = "needs ZAROFF_DATA"]
fn three_formats_give_the_same_hills() {
    let [tile, tiff, png] = ["N49E011.hgt", "franconia.tif", "franconia.png"]
        .map(|name| read(&format!("terrain/{name}")));
    let rows = tile.level.grids[0].heights().chunks(1201).skip(120).take(257);
    let part: Vec<f32> = rows.flat_map(|row| &row[240..497]).copied().collect();
    assert!(part == tiff.level.grids[0].heights() && part == png.level.grids[0].heights());
    let (first, height) = tiff.earth.unwrap().to_earth(tiff.level.grids[0].vertex(0, 0)).unwrap();
    let LatLon { lat, lon } = first;
    assert!((lat - 49.9).abs() + (lon - 11.2).abs() < 1e-7 && height.abs() < 1e-3, "{first:?}");
}

#[test]
#[ignore = "needs ZAROFF_DATA"]
fn real_buildings_face_outward() {
    for (name, least) in
        [("austin.osm", 330), ("helsinki.osm.pbf", 400), ("north-bayreuth.osm.pbf", 4200)]
    {
        let parts = read(&format!("osm/{name}")).level.parts;
        assert!(
            parts.len() > least && parts.iter().all(|part| volume(part.corners()) > 0.0),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs ZAROFF_DATA"]
fn no_unpacker_panics() {
    for name in [
        "formats/gltf/DenseSphere.glb",
        "formats/gltf/BoxMeshopt.glb",
        "terrain/mongon.tif",
        "drives/05.osm.pbf",
    ] {
        damage::survives(name.rsplit('/').next().unwrap(), std::fs::read(data(name)).unwrap(), 300);
    }
}
