use std::io::Cursor;

use glam::DVec3;
use tiff::encoder::{TiffEncoder, colortype::Gray32Float};
use tiff::tags::Tag;
use zaroff_core::{ErrorKind, Up};
use zaroff_formats::{Contents, LatLon, Options};

use crate::{Folder, PLAIN, png, read, refused};

/// A tile of 101 samples a side whose heights are `height(column, row)`.
pub fn srtm(height: impl Fn(i16, i16) -> i16) -> Vec<u8> {
    (0..101 * 101).flat_map(|at| height(at % 101, at / 101).to_be_bytes()).collect()
}

/// Three samples by three, rising by 1 eastward and by 10 southward. `corner` is the first pixel's.
pub fn geotiff(keys: &[[u16; 2]], corner: [f64; 2], step: [f64; 2]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<Gray32Float>(3, 3).unwrap();
    let entries = keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]);
    let directory: Vec<u16> = [1, 1, 0, keys.len() as u16].into_iter().chain(entries).collect();
    let tags = image.encoder();
    tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, corner[0], corner[1], 0.0][..]).unwrap();
    tags.write_tag(Tag::ModelPixelScaleTag, &[step[0], step[1], 0.0][..]).unwrap();
    image.write_data(&[0.0, 1.0, 2.0, 10.0, 11.0, 12.0, 20.0, 21.0, 22.0]).unwrap();
    bytes.into_inner()
}

pub fn height_png() -> Vec<u8> {
    let samples = [100u16, 200, 300, 65535].map(u16::to_be_bytes).concat();
    png([2, 2], png::ColorType::Grayscale, png::BitDepth::Sixteen, &samples)
}

fn place(contents: &Contents, lat: f64, lon: f64, height: f64) -> DVec3 {
    contents.earth.as_ref().unwrap().to_level(LatLon { lat, lon }, height).unwrap()
}

#[test]
fn the_earth_curves_away_as_proj_says() {
    let contents = read("N49E011.hgt", srtm(|_, _| 0));
    // From PROJ's `topocentric`, about 49.5 N 11.5 E.
    let north = DVec3::new(0.0, 10_009.821, -7.862);
    assert!(contents.level.grids[0].vertex(50, 41).abs_diff_eq(north, 0.002));
    let high = place(&contents, 49.8, 11.9, 500.0);
    assert!(high.abs_diff_eq(DVec3::new(28_799.115, 33_445.601, 347.351), 0.002), "{high}");
    let (back, height) = contents.earth.unwrap().to_earth(high).unwrap();
    assert!(
        (back.lat - 49.8).abs() + (back.lon - 11.9).abs() < 1e-9 && (height - 500.0).abs() < 1e-3
    );
}

#[test]
fn a_tile_lies_where_its_name_says_with_its_voids_filled() {
    let slope = |column, row| if (column, row) == (50, 50) { i16::MIN } else { 10 * column + row };
    let contents = read("s10w079.SRTMGL3.hgt", srtm(slope));
    assert!(place(&contents, -9.5, -78.5, 2.0).abs_diff_eq(DVec3::Z * 552.0, 1e-6));
    assert!(contents.warnings[0].ends_with("around them (1)"));
    assert!(contents.earth.unwrap().to_level(LatLon { lat: -8.9, lon: -78.5 }, 0.0).is_err());
    refused("hills.hgt", srtm(slope), "N49E011");
    refused("N49E011.hgt", &srtm(slope)[2..], "cut off");
}

#[test]
fn projected_pixels_lie_where_proj_says() {
    for (code, lat, lon, [x, y]) in [
        (32632, 49.9, 11.2, [657_987.789, 5_529_832.986]),
        (32717, -9.6, -78.3, [796_366.898, 8_937_647.206]),
        (25833, 70.0, 21.0, [728_706.744, 7_777_138.717]),
        (3857, 60.17, 24.94, [2_776_308.100, 8_437_684.161]),
        (4326, 5.0, 179.999, [179.999, 5.0]),
    ] {
        let (key, step) = if code == 4326 { (2048, 0.002) } else { (3072, 30.0) };
        // Pixels as areas, as points, and with the rows running north.
        for (kind, half, down) in [(1, 1.5, step), (2, 1.0, step), (2, 1.0, -step)] {
            let file = geotiff(
                &[[1025, kind], [key, code]],
                [x - half * step, y + half * down],
                [step, down],
            );
            let contents = read("a.tif", file);
            let middle = place(&contents, lat, lon, 0.0);
            assert!(middle.abs_diff_eq(DVec3::Z * 11.0, 0.02), "EPSG:{code}: {middle}");
            let grid = &contents.level.grids[0];
            let [a, b, c] = [(0, 0), (0, 1), (1, 0)].map(|(column, row)| grid.vertex(column, row));
            assert!((b - a).cross(c - a).z > 0.0, "EPSG:{code} faces down");
        }
    }
}

#[test]
fn heights_in_feet_become_metres() {
    let contents = read("a.tif", geotiff(&[[2048, 4326], [4099, 9002]], [0.0; 2], [0.001; 2]));
    assert_eq!(contents.level.grids[0].heights()[3], 3.048);
}

#[test]
fn an_unknown_projection_is_refused_by_name_or_read_as_flat() {
    let file = geotiff(&[[1024, 1], [3072, 27700]], [0.0; 2], [30.0; 2]);
    assert_eq!(refused("a.tif", &file, "EPSG:27700").kind(), ErrorKind::Unsupported);
    let flat = Options { pixel_size: Some([30.0; 2]), ..PLAIN };
    let contents = zaroff_formats::read(&Folder::new().write("a.tif", file), &flat).unwrap();
    assert_eq!(contents.level.grids[0].vertex(2, 1), DVec3::new(60.0, 12.0, 30.0));
}

#[test]
fn a_deep_grey_png_is_sized_by_the_caller() {
    assert_eq!(read("a.png", height_png()).level.grids[0].vertex(0, 1), DVec3::new(0.0, 3.0, 1.0));
    let sized =
        Options { up: Some(Up::Z), pixel_size: Some([2.0, 3.0]), height_scale: Some(0.5), ..PLAIN };
    let contents =
        zaroff_formats::read(&Folder::new().write("a.png", height_png()), &sized).unwrap();
    assert_eq!(contents.level.grids[0].vertex(1, 1), DVec3::new(2.0, -3.0, 32_767.5));
    assert_eq!(contents.warnings, [""; 0]);
}

#[test]
fn a_customary_void_marker_is_no_pit() {
    let contents = read(
        "N00E000.hgt",
        srtm(|column, row| if (column, row) == (50, 50) { -9999 } else { 200 }),
    );
    assert!(contents.level.grids[0].heights().iter().all(|&height| (height - 200.0).abs() < 0.01));
}

#[test]
fn coordinates_that_are_no_place_are_refused() {
    for (key, corner, step) in [
        // Metres that are said to be degrees, and a latitude and longitude that are swapped.
        ([2048, 4326], [5e5, 5e6], [30.0; 2]),
        ([2048, 4326], [35.0, 139.0], [0.001; 2]),
        ([2048, 4326], [11.0, 49.0], [0.001, 0.0]),
        // Millimetres that are said to be metres.
        ([3072, 32632], [5e5, 5e9], [30.0; 2]),
    ] {
        refused("a.tif", geotiff(&[key], corner, step), "not a place on the earth");
    }
    read("a.tif", geotiff(&[[1025, 2], [2048, 4326]], [358.0, 90.0], [1.0; 2]));
    // Norway's maps keep to zone 33 as far as Vardø, 16 degrees from its meridian.
    read("a.tif", geotiff(&[[3072, 25833]], [1.1e6, 7.9e6], [1.0; 2]));
}
