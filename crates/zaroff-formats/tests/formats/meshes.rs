use glam::Vec2;
use zaroff_core::{Blocks, ErrorKind};

use crate::{Folder, alpha_png, blocks, read, refused, triangles};

const TRIANGLE: [[f64; 3]; 3] = [[0.5, 0.0, 0.0], [1.0, 0.0, -2.0], [0.0, 3.0, 0.0]];
pub const OBJ: &str = "o a\nv 0.5 0 0\nv 1 0 -2\nv 0 3 0\nvt 0 0\nf 1/1 2/1 3/1\n";
pub const STL: &str = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0.5 0 0\nvertex 1 0 -2\n\
    vertex 0 3 0\nendloop\nendfacet\nendsolid a\n";
pub const PLY: &str = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n\
    property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n\
    0.5 0 0\n1 0 -2\n0 3 0\n3 0 1 2\n";

pub fn floats(bytes: fn(f32) -> [u8; 4]) -> Vec<u8> {
    TRIANGLE.as_flattened().iter().flat_map(|&x| bytes(x as f32)).collect()
}

pub fn binary_stl(count: u32) -> Vec<u8> {
    let header = format!("{:<80}", "solid, though binary").into_bytes();
    [header, count.to_le_bytes().into(), vec![0; 12], floats(f32::to_le_bytes), vec![0; 2]].concat()
}

pub fn binary_ply() -> Vec<u8> {
    let header = PLY[..PLY.find("0.5").unwrap()].replace("ascii", "binary_big_endian");
    let face = [0, 1, 2].map(i32::to_be_bytes).concat();
    [header.replace('\n', "\r\n").into_bytes(), floats(f32::to_be_bytes), vec![3], face].concat()
}

#[test]
fn text_meshes_mean_the_same_however_they_were_saved() {
    for (name, text) in [("a.obj", OBJ), ("a.stl", STL), ("a.ply", PLY)] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants = [
            text.into(),
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace(' ', " \t").replace('\n', " \n\n"),
            text.replace("0.5", "0,5"),
            text.replace("0.5", "+5E-001"),
            text.trim_end().into(),
            text.to_uppercase(),
        ];
        for bytes in variants.map(String::into_bytes).into_iter().chain([utf16]) {
            let contents = read(name, &bytes);
            assert_eq!(triangles(&contents), [TRIANGLE], "{:?}", String::from_utf8_lossy(&bytes));
            assert_eq!(contents.warnings, [""; 0]);
        }
    }
}

#[test]
fn binary_meshes_are_read() {
    let files = [("a.stl", binary_stl(1)), ("b.stl", binary_stl(0)), ("a.ply", binary_ply())];
    for (name, bytes) in files.into_iter().chain([("a.tri", floats(f32::to_le_bytes))]) {
        assert_eq!(triangles(&read(name, bytes)), [TRIANGLE], "{name}");
    }
}

#[test]
fn obj_counts_backward_joins_lines_and_keeps_every_digit() {
    let text =
        "# from C:\\levels\\\nv 4000000.001 0 0\nv 1 0 \\\n -2\nv 0 3 0 # top\nf -3 -2//7 -1\n";
    assert_eq!(
        triangles(&read("a.obj", text)),
        [[[4_000_000.001, 0.0, 0.0], TRIANGLE[1], TRIANGLE[2]]]
    );
}

#[test]
fn a_library_says_what_is_glass_and_where_the_holes_are() {
    let folder = Folder::new();
    folder.write("leaf.png", alpha_png(&[255, 0]));
    let library = "newmtl Material #1\nd 0.4\nnewmtl b\nTr 1\nnewmtl c\nTr 0.7\n\
        newmtl d\nmap_d -clamp on C:\\art\\Leaf.PNG\n";
    folder.write("my level.mtl", library);
    let faces =
        ["Material #1", "b", "c", "d"].map(|name| format!("usemtl {name}\nf 1/1 2/2 3/1\n"));
    let text = format!(
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt .2 .9\nvt .8 .9\n{}mtllib My Level.mtl",
        faces.concat()
    );
    let contents = folder.read("a.obj", text).unwrap();
    assert_eq!(blocks(&contents), [Blocks::GLASS, Blocks::ALL, Blocks::GLASS, Blocks::ALL]);
    let leaf = &contents.level.parts[3];
    let cutout = contents.level.materials[leaf.material as usize].cutout.as_ref().unwrap();
    assert!(leaf.uvs[0].abs_diff_eq(Vec2::new(0.2, 0.1), 1e-6));
    assert_eq!(
        leaf.uvs.iter().map(|&uv| cutout.is_solid(uv)).collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_eq!(contents.warnings, [""; 0]);
}

#[test]
fn what_is_usable_is_read_with_a_warning() {
    for (name, text, warning) in [
        ("a.obj", format!("mtllib gone.mtl\n{OBJ}"), "\"gone.mtl\" is missing"),
        ("a.obj", format!("{OBJ}v 1.#INF 0 0\nf 1 2 4"), "not a finite number"),
        ("a.obj", format!("{OBJ}f 1 2"), "line 7 is a face with fewer"),
        ("a.glb", OBJ.into(), "read as OBJ"),
    ] {
        let contents = read(name, text);
        assert_eq!(triangles(&contents), [TRIANGLE]);
        assert!(contents.warnings[0].contains(warning), "{:?}", contents.warnings);
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    assert_eq!(refused("a.obj", OBJ.replace("3/1", "9"), "vertex 9").line(), Some(6));
    assert_eq!(refused("a.obj", OBJ.replace("-2", "two"), "\"two\"").line(), Some(3));
    assert_eq!(refused("a.ply", PLY.replace("-2", "two"), "\"two\"").line(), Some(11));
    refused("a.stl", &STL[..STL.find("endloop").unwrap()], "ends in the middle");
    refused("a.stl", binary_stl(4_000_000_000), "triangle 2 of 4000000000");
    refused("a.ply", PLY.replace("vertex 3", "vertex 4000000000"), "ends in the middle");
    refused("a.ply", PLY.replace("face 1", "face 0"), "cloud of points");
    refused("a.obj", "", "empty");
}

#[test]
fn another_format_gets_the_way_to_export_it() {
    for (name, bytes, remedy) in [
        ("a.FBX", "anything", "Export > glTF"),
        ("a.usdz", "PK\x03\x04", "Export > glTF"),
        ("a.obj", "BLENDER-v404", "Export > glTF"),
        ("a.glb", "version https://git-lfs.github.com/spec/v1", "git lfs pull"),
    ] {
        assert_eq!(refused(name, bytes, remedy).kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn a_dark_colour_texture_named_as_the_alpha_map_makes_no_holes() {
    let folder = Folder::new();
    folder.write(
        "brick.png",
        crate::png([1, 1], png::ColorType::Grayscale, png::BitDepth::Eight, &[40]),
    );
    for (library, solid) in
        [("map_d brick.png\nmap_Kd brick.png", true), ("map_d brick.png", false)]
    {
        folder.write("a.mtl", format!("newmtl wall\n{library}\n"));
        let level =
            folder.read("a.obj", format!("mtllib a.mtl\nusemtl wall\n{OBJ}")).unwrap().level;
        let cutout = level.materials[level.parts[0].material as usize].cutout.as_ref().unwrap();
        assert_eq!(cutout.is_solid(Vec2::ZERO), solid, "{library}");
    }
}
