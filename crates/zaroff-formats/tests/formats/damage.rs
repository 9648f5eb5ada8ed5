//! However a file is damaged, reading it ends, without a panic, in an error or in something sound.
//!
//! `ZAROFF_FUZZ` multiplies the number of cases.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use glam::DVec3;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use tiff::encoder::{Compression, DeflateLevel, colortype};
use zaroff_core::{Frame, Result};
use zaroff_formats::text::Table;
use zaroff_formats::{Contents, Options, export, rules, track};

use crate::spoil::spoilt;
use crate::{Folder, PLAIN, alpha_png, gltf, heights, meshes, osm, plans, tiff_of};

/// Hands `open` a file and then spoilt copies of it, each in the folder under this name.
fn fuzz(folder: &Folder, name: &str, sound: &[u8], cases: u64, open: impl Fn(&Path) -> Result<()>) {
    let times: u64 = std::env::var("ZAROFF_FUZZ").map_or(1, |text| text.parse().unwrap());
    open(&folder.write(name, sound)).unwrap();
    let (mut opened, mut panics) = (0, Vec::new());
    for seed in 0..cases * times {
        let path = folder.write(name, spoilt(sound, &mut Pcg32::seed_from_u64(seed)));
        let case = || open(&path).inspect_err(|error| assert!(error.file().is_some(), "{error}"));
        match catch_unwind(AssertUnwindSafe(case)) {
            Ok(outcome) => opened += u64::from(outcome.is_ok()),
            Err(_) => panics.push(seed),
        }
    }
    assert!(panics.is_empty(), "{name}, seeds {panics:?}");
    assert!(opened > 0, "no damage to {name} got past the first check");
    folder.write(name, sound);
}

pub fn survives(name: &str, sound: impl AsRef<[u8]>, cases: u64) {
    fuzz(&Folder::new(), name, sound.as_ref(), cases, |path| load(path, &PLAIN));
}

fn load(path: &Path, options: &Options) -> Result<()> {
    let Contents { level, features, earth, .. } = zaroff_formats::read(path, options)?;
    assert!(level.is_sound() && features.is_sound());
    for part in &level.parts {
        let has_holes = level.materials[part.material as usize].cutout.is_some();
        assert_eq!(part.uvs.len(), if has_holes { part.vertices.len() } else { 0 });
    }
    for grid in &level.grids {
        let last = grid.size().map(|side| side - 1);
        let is_hole = grid.heights().last().unwrap().is_nan();
        assert!(is_hole || grid.vertex(last[0], last[1]).is_finite());
    }
    if let Some(earth) = earth {
        assert!(earth.origin().lat.abs() <= 91.0 && earth.surface_at(earth.origin()).is_finite());
    }
    if level.triangle_count() < 100 {
        _ = export::glb(&level, Frame::default());
    }
    Ok(())
}

const POLYGONS: &str = "v 2 2 2\nv 1 1 1\nv 3 0 1\ng door\nusemtl leaf\nf 1 2/1 -1 4 3 5\n";

#[test]
fn meshes() {
    let strips = "element tristrips 1\nproperty list int int vertex_indices\nend_header";
    let ply = meshes::PLY.replace("3 0 1 2", "5 0 1 2 1 0\n7 0 1 2 -1 2 1 0");
    survives("a.obj", format!("{}{POLYGONS}", meshes::OBJ), 1000);
    survives("text.stl", meshes::STL.repeat(2), 500);
    survives("binary.stl", meshes::binary_stl(1), 300);
    survives("a.tri", meshes::floats(f32::to_le_bytes).repeat(2), 200);
    survives("text.ply", ply.replace("end_header", strips), 1000);
    survives("binary.ply", meshes::binary_ply(), 500);
}

#[test]
fn gltf() {
    survives("rich.glb", gltf::with_everything(), 3000);
    survives("meshopt.glb", gltf::meshopt(), 1000);
    survives("draco.glb", gltf::draco(serde_json::json!({})), 1000);
    survives("a.gltf", gltf::EMBEDDED, 500);
}

#[test]
fn height_maps() {
    survives("a.png", heights::height_png(), 500);
    survives("N49E011.hgt", [0, 1, 0, 9, 0x80, 0].repeat(12), 300);
    survives("utm.tif", heights::geotiff(&[[3072, 32632]], [5e5, 5e6], [30.0; 2]), 1000);
    let keys = [[1024, 2], [1025, 2], [2048, 4326], [4099, 9002]];
    survives("degrees.tif", heights::geotiff(&keys, [11.0, 49.0], [0.001; 2]), 1000);
    let ramp: Vec<i16> = (0..48).collect();
    for packing in [Compression::Lzw, Compression::Deflate(DeflateLevel::Fast)] {
        survives("packed.tif", tiff_of::<colortype::GrayI16>(packing, &ramp), 500);
    }
}

#[test]
fn floor_plans() {
    survives("a.png", plans::plan_png(), 1000);
    survives("a.bmp", plans::bmp(0), 500);
    survives("a.pgm", plans::PGM, 300);
    survives("a.pbm", b"P4 3 2\n\x80\x80", 200);
    survives("a.tif", tiff_of::<colortype::RGB8>(Compression::Packbits, &[255; 144]), 1000);
    for (name, bytes) in plans::SAMPLES {
        survives(name, bytes, 300);
    }
}

#[test]
fn street_maps() {
    let tags = "building=yes|height=9|natural=wood";
    survives("a.osm", osm::courtyard(tags).replace("><", ">\n<"), 300);
    survives("village.osm", osm::village(0.0).replace("><", ">\n<"), 300);
    survives("a.osm.pbf", osm::pbf(), 500);
}

#[test]
fn files_that_a_level_names() {
    let folder = Folder::new();
    let obj = folder.write("a.obj", format!("mtllib a.mtl\n{}{POLYGONS}", meshes::OBJ));
    let library = "newmtl leaf\nKd 0.1 0.5 0.1\nd 0.9\nTr 0.1\nmap_Kd b.png\n\
        map_d -clamp on -s 1 1 1 -o 0 0 a.png\n";
    folder.write("a.png", alpha_png(&[255, 0]));
    fuzz(&folder, "a.mtl", library.as_bytes(), 300, |_| load(&obj, &PLAIN));
    fuzz(&folder, "a.png", &alpha_png(&[255, 0]), 200, |_| load(&obj, &PLAIN));

    let map = folder.write("a.osm", osm::village(0.5));
    let hills = heights::geotiff(&[[2048, 4326]], [0.4985, 0.5015], [0.001; 2]);
    fuzz(&folder, "a.tif", &hills, 500, |path| {
        load(&map, &Options { terrain: Some(path), ..PLAIN })
    });
}

#[test]
fn toml() {
    let folder = Folder::new();
    let level = folder.read("a.obj", format!("{}{POLYGONS}", meshes::OBJ)).unwrap().level;
    let text = "[[Material]]\nmatch\u{a0}= 'le*'\nblocks = [\"Sight\", 'sound']\nholes = False\n\
        [[door]]\nMATCH = 'do?r'\nhinge = [1, 0, 2.5]\naxis = [0, 1, 0]\ndegrees = -80\n\
        [[door]]\nmatch = 'gate'\nopens = false\n";
    fuzz(&folder, "a.toml", text.as_bytes(), 2000, |path| {
        let mut level = level.clone();
        rules::apply(path, &mut level, DVec3::Y, &mut Vec::new())?;
        let mut hinges = level.doors.iter().filter_map(|door| door.hinge);
        assert!(level.is_sound() && hinges.all(|hinge| hinge.axis.is_normalized()));
        Ok(())
    });
}

#[test]
fn csv() {
    let commas = "sep=,\nTitle\nid,To X (m),to_y,note\n#1,\"1,234.5\",(2),\"a\n\"\"b\"\"\"\n\
        # c\n2,1e3,-.5,\nTotal,9,9\n";
    let semicolons = "to_x;to_y;note\r\n1,5;1.234,5;é\r\n;;\r\n1 234;2,5-;\r\n";
    let utf16 = semicolons.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [commas.into(), semicolons.as_bytes().to_vec(), utf16] {
        fuzz(&Folder::new(), "a.csv", &bytes, 1000, |path| {
            let table = Table::read(path, &["to_x", "to_y", "note"])?;
            let (rows, given) = (table.row_count(), table.optional_numbers(["to_x"])?);
            assert!(given.len() == rows && table.texts("note")?.count() == rows);
            assert!((1..rows).all(|row| table.line(row - 1) <= table.line(row)));
            assert!(table.numbers(["to_x", "to_y"])?.as_flattened().iter().all(|n| n.is_finite()));
            Ok(())
        });
    }
}

#[test]
fn tracks() {
    let point = |second| {
        format!("<trkpt lat='49.1' lon='11'>\n<time>2024-05-31T14:07:0{second}Z</time>\n</trkpt>\n")
    };
    for text in [
        format!("<gpx>\n<trk><trkseg>\n{}{}</trkseg></trk>\n</gpx>", point(1), point(2)),
        "time,lat,lon\n2024-05-31 14:07:01.5,49.1,11\n2024-05-31T16:07:02+02:00,49.2,11\n".into(),
        "time,x,y,z\n0,1,2,3\n0.5,4,5,6\n".into(),
    ] {
        fuzz(&Folder::new(), "track", text.as_bytes(), 500, |path| {
            let times: Vec<f64> = track::read(path)?.iter().map(|row| row.time).collect();
            assert!(times[0].is_finite() && times.is_sorted());
            Ok(())
        });
    }
}
