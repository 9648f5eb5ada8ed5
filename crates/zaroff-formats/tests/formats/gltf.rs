use glam::{DVec3, Vec2};
use serde_json::{Value, json};
use zaroff_core::{Blocks, ErrorKind};

use crate::{Folder, alpha_png, blocks, read, refused, triangles};

const A: [f64; 3] = [0.0, 0.0, 0.0];
const B: [f64; 3] = [1.0, 0.0, 0.0];
const C: [f64; 3] = [0.0, 1.0, 0.0];
const D: [f64; 3] = [1.0, 1.0, 0.0];

/// Accessor 0 is the four corners of a square, 1 is their x and y, and 2 is one triangle.
fn document(changes: Value) -> Value {
    let mut document = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"},
            {"bufferView": 1, "componentType": 5121, "count": 3, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 48, "byteStride": 12},
            {"buffer": 0, "byteOffset": 48, "byteLength": 4},
        ],
        "buffers": [{"byteLength": 52}],
    });
    for (pointer, value) in changes.as_object().unwrap() {
        let step = |place, key: &str| -> &mut Value {
            let place: &mut Value = place;
            match key.parse::<usize>() {
                Ok(index) => &mut place[index],
                Err(_) => &mut place[key],
            }
        };
        *pointer.split('/').fold(&mut document, step) = value.clone();
    }
    document
}

fn buffer() -> Vec<u8> {
    let corners = [A, B, C, D].concat().into_iter().flat_map(|x| (x as f32).to_le_bytes());
    corners.chain([0, 1, 2, 0]).collect()
}

/// `changes` are values by their paths, such as `nodes/0/name`.
fn glb(changes: Value) -> Vec<u8> {
    container(&document(changes), &buffer())
}

pub fn container(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |count: usize| (count as u32).to_le_bytes();
    let length = word(28 + text.len() + buffer.len());
    let header = [*b"glTF", word(2), length, word(text.len()), *b"JSON"];
    [header.as_flattened(), &text, &word(buffer.len()), b"BIN\0", buffer].concat()
}

pub const EMBEDDED: &str = r#"{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36}],
"buffers": [{"uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}"#;

/// A file that uses all that is read, but for compression.
pub fn with_everything() -> Vec<u8> {
    let image = alpha_png(&[255, 0]);
    let instances = json!({"attributes": {"TRANSLATION": 0, "ROTATION": 3, "SCALE": 0}});
    let hinge = json!({"pivot": [1, 0, 0], "axis": [0, 1, 0], "degrees": 80});
    let moved = json!({"offset": [0, 1], "rotation": 1.5, "scale": [2, 2], "texCoord": 0});
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": moved}});
    let colour = json!({"baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": texture});
    let indices = json!({"bufferView": 1, "byteOffset": 0, "componentType": 5121});
    let mut document = document(json!({
        "scene": 0,
        "scenes": [{"nodes": [0, 3]}],
        "nodes": [
            {"children": [1, 2], "rotation": [0, 1, 0, 0], "scale": [-1, 1, 1]},
            {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": instances}},
            {"mesh": 0, "weights": [0.5], "translation": [1, 2, 3], "extras": {"hinge": hinge}},
            {"mesh": 0, "skin": 0, "matrix": glam::DMat4::IDENTITY.to_cols_array()},
        ],
        "skins": [{"joints": [2], "inverseBindMatrices": 4}],
        "meshes/0/primitives/0/material": 0,
        "meshes/0/primitives/0/mode": 5,
        "meshes/0/primitives/0/targets": [{"POSITION": 0}],
        "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.5, "pbrMetallicRoughness": colour}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"wrapS": 33071, "wrapT": 33648}],
        "images": [{"bufferView": 2}],
        "accessors/0/sparse": {"count": 2, "indices": indices, "values": {"bufferView": 0}},
    }));
    document["accessors"].as_array_mut().unwrap().extend([
        json!({"bufferView": 0, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4"}),
        json!({"componentType": 5126, "count": 1, "type": "MAT4"}),
    ]);
    let view = json!({"buffer": 0, "byteOffset": 52, "byteLength": image.len()});
    document["bufferViews"].as_array_mut().unwrap().push(view);
    container(&document, &[buffer(), image].concat())
}

/// The triangle A, B, C, packed as the extension's specification says.
pub fn meshopt() -> Vec<u8> {
    let corners = &buffer()[..48];
    // Each byte of a vertex has a group of 16 differences, which are stored whole and zigzagged.
    let group = |byte: usize| {
        let step = |at: usize| corners[12 * at + byte].wrapping_sub(corners[12 * at + byte - 12]);
        let steps = (1..4).map(move |at| (step(at) << 1) ^ (step(at) as i8 >> 7) as u8);
        [3, 0].into_iter().chain(steps).chain([0; 12]).collect::<Vec<u8>>()
    };
    let vertices = [vec![0xa0], (0..12).flat_map(group).collect(), vec![0; 32]].concat();
    let indices = [&[0xe1, 0xf0][..], &[0; 16]].concat();
    let packed = |mode: &str, start: usize, bytes: &[u8], count: u32, stride: u32| {
        json!({"EXT_meshopt_compression": {
            "buffer": 0, "byteOffset": start, "byteLength": bytes.len(),
            "count": count, "byteStride": stride, "mode": mode,
        }})
    };
    let document = document(json!({
        "accessors/2/componentType": 5123,
        "bufferViews/0/extensions": packed("ATTRIBUTES", 0, &vertices, 4, 12),
        "bufferViews/1/extensions": packed("TRIANGLES", vertices.len(), &indices, 3, 2),
    }));
    container(&document, &[vertices, indices].concat())
}

/// A square of 15 m in 450 triangles, which `samples/make.py` wrote. Its accessor claims only one.
pub fn draco(mut changes: Value) -> Vec<u8> {
    let stream = include_bytes!("samples/square.drc");
    changes["bufferViews/0/byteLength"] = stream.len().into();
    changes["meshes/0/primitives/0/extensions"] =
        json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    container(&document(changes), stream)
}

#[test]
fn packed_and_embedded_buffers_are_read() {
    assert_eq!(triangles(&read("a.gltf", EMBEDDED)), [[A, B, C]]);
    assert_eq!(triangles(&read("a.glb", meshopt())), [[A, B, C]]);
    let square = &read("a.glb", draco(json!({}))).level.parts[0];
    let area: f64 = square.corners().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
    assert_eq!((square.triangles.len(), area), (450, 225.0));
}

#[test]
fn strips_and_fans_keep_their_winding() {
    for (mode, expected) in [(5, [[A, B, C], [B, D, C]]), (6, [[B, C, A], [C, D, A]])] {
        let primitive = json!({"attributes": {"POSITION": 0}, "mode": mode});
        assert_eq!(
            triangles(&read("a.glb", glb(json!({"meshes/0/primitives/0": primitive})))),
            expected
        );
    }
}

#[test]
fn only_the_default_scene_is_read_and_a_mirror_keeps_the_outside_out() {
    let contents = read(
        "a.glb",
        glb(json!({
            "scene": 1,
            "scenes": [{"nodes": [0]}, {"nodes": [1]}],
            "nodes": [
                {"mesh": 0},
                {"scale": [-1, 1, 1], "translation": [4_000_000.25, 0, 0], "children": [2]},
                {"mesh": 0, "translation": [2, 0, 0]},
            ],
        })),
    );
    let x = 3_999_998.25;
    assert_eq!(triangles(&contents), [[[x, 0.0, 0.0], [x, 1.0, 0.0], [x - 1.0, 0.0, 0.0]]]);
    assert_eq!(contents.level.objects[1].parent, Some(0));
}

#[test]
fn instances_morphs_and_sparse_values_move_vertices() {
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let instanced = read("a.glb", glb(json!({"nodes/0/extensions": instancing})));
    assert_eq!(
        triangles(&instanced).iter().map(|corners| corners[0]).collect::<Vec<_>>(),
        [A, B, C, D]
    );
    assert_eq!(instanced.level.objects.len(), 4);

    let morphed =
        glb(json!({"meshes/0/weights": [2], "meshes/0/primitives/0/targets": [{"POSITION": 0}]}));
    assert_eq!(triangles(&read("a.glb", morphed)), [[A, [3.0, 0.0, 0.0], [0.0, 3.0, 0.0]]]);

    let indices = json!({"bufferView": 1, "componentType": 5121});
    let sparse =
        json!({"count": 1, "indices": indices, "values": {"bufferView": 0, "byteOffset": 36}});
    assert_eq!(triangles(&read("a.glb", glb(json!({"accessors/0/sparse": sparse})))), [[D, B, C]]);
}

#[test]
fn a_material_stops_what_its_alpha_says() {
    let textured = |mode: &str, image: usize| json!({"alphaMode": mode, "pbrMetallicRoughness": {"baseColorTexture": {"index": image}}});
    let folder = Folder::new();
    folder.write("leaf.png", alpha_png(&[255, 0]));
    folder.write("pane.png", alpha_png(&[90, 90]));
    for (material, stops, holes, warnings) in [
        (textured("OPAQUE", 0), Blocks::ALL, false, 0),
        (textured("MASK", 0), Blocks::ALL, true, 0),
        (textured("BLEND", 0), Blocks::ALL, true, 0),
        (textured("BLEND", 1), Blocks::GLASS, false, 0),
        (textured("MASK", 2), Blocks::ALL, false, 1),
        (
            json!({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}),
            Blocks::GLASS,
            false,
            0,
        ),
        (
            json!({"alphaMode": "BLEND", "extras": {"blocks": "Sight, walking"}}),
            Blocks::SIGHT | Blocks::WALKING,
            false,
            0,
        ),
    ] {
        let contents = folder
            .read(
                "a.glb",
                glb(json!({
                    "materials": [material],
                    "meshes/0/primitives/0/material": 0,
                    "textures": [{"source": 0}, {"source": 1}, {"source": 2}],
                    "images": [{"uri": "leaf.png"}, {"uri": "pane.png"}, {"uri": "gone.ktx2"}],
                })),
            )
            .unwrap();
        let has_holes = contents.level.materials[0].cutout.is_some();
        assert_eq!(
            (blocks(&contents)[0], has_holes, contents.warnings.len()),
            (stops, holes, warnings),
            "{material}"
        );
        assert_eq!(contents.level.parts[0].uvs.len(), if holes { 3 } else { 0 });
    }
}

#[test]
fn a_texture_transform_moves_the_holes() {
    let folder = Folder::new();
    folder.write("leaf.png", alpha_png(&[255, 0]));
    let transform =
        json!({"offset": [0, 1], "rotation": std::f64::consts::FRAC_PI_2, "scale": [0.5, 0.5]});
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": transform}});
    let contents = folder.read("a.glb", glb(json!({
        "materials": [{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": texture}}],
        "meshes/0/primitives/0/material": 0,
        "textures": [{"source": 0}],
        "images": [{"uri": "leaf.png"}],
    })));
    // The extension's own example, which shows the lower left quarter of the image.
    let expected = [[0.0, 1.0], [0.0, 0.5], [0.5, 1.0]].map(Vec2::from);
    let uvs = &contents.unwrap().level.parts[0].uvs;
    assert!((0..3).all(|i| uvs[i].abs_diff_eq(expected[i], 1e-6)), "{uvs:?}");
}

#[test]
fn a_declared_hinge_goes_with_its_node() {
    let hinge = json!({"pivot": [1, 0, 0], "axis": [0, 2, 0], "degrees": 80});
    let node = json!({"mesh": 0, "scale": [-1, 1, 1], "translation": [5, 0, 0], "extras": {"hinge": hinge}});
    let hinge = read("a.glb", glb(json!({"nodes/0": node}))).level.doors[0].hinge.unwrap();
    assert_eq!((hinge.pivot, hinge.axis, hinge.degrees), (DVec3::X * 4.0, DVec3::Y, -80.0));
}

#[test]
fn a_buffer_is_a_regular_local_file() {
    let text = |uri: &str| document(json!({"buffers/0/uri": uri})).to_string();
    let folder = Folder::new();
    folder.write("my 100%.bin", buffer());
    for uri in ["my%20100%25.bin", "my 100%.bin", "C:\\export\\My 100%.bin"] {
        assert_eq!(triangles(&folder.read("a.gltf", text(uri)).unwrap()), [[A, B, C]], "{uri}");
    }
    std::fs::create_dir(folder.0.path().join("inner")).unwrap();
    let error = folder.read("a.gltf", text("inner")).unwrap_err();
    assert!(error.message().contains("is a folder"), "{error}");
    refused("a.gltf", text("http://localhost/a.bin"), "on a network");
    refused("a.gltf", text("gone.bin"), "\"gone.bin\" is missing");
}

#[test]
fn damage_and_excess_are_refused() {
    refused(
        "a.glb",
        glb(json!({"nodes/0/children": [0], "scenes": [{"nodes": [0]}]})),
        "own ancestor",
    );
    refused("a.glb", glb(json!({"accessors/0/count": 2})), "vertex 2 of 2");
    refused(
        "a.glb",
        glb(json!({"accessors/0/count": 4_000_000_000u32})),
        "claims 4000000000 items",
    );
    refused("a.glb", glb(json!({"asset/version": "1.0"})), "glTF 2.0");
    let too_many = glb(json!({"accessors/2/count": 4_000_000_000u32}));
    assert_eq!(refused("a.glb", too_many, "limit").kind(), ErrorKind::TooLarge);
}

#[test]
fn an_integer_may_be_written_with_a_fraction_of_zero() {
    assert_eq!(triangles(&read("a.glb", glb(json!({"accessors/2/count": 3.0})))), [[A, B, C]]);
}

#[test]
fn extras_that_cannot_be_used_are_not_dropped_silently() {
    let warnings = |changes| read("a.glb", glb(changes)).warnings.concat();
    let with_blocks = |blocks| json!({"meshes/0/primitives/0/material": 0, "materials": [{"extras": {"blocks": blocks}}]});
    assert_eq!(warnings(with_blocks("sight, shot")), "");
    assert!(warnings(with_blocks("sihgt")).contains("`blocks`"));
    assert!(warnings(json!({"nodes/0/extras": {"hinge": "left"}})).contains("`hinge`"));
    let bare = read("a.glb", glb(json!({"nodes/0/extras": {"hinge": {"pivot": [0, 0, 0]}}})));
    assert_eq!(
        bare.level.doors[0].hinge.map(|hinge| (hinge.axis, hinge.degrees)),
        Some((DVec3::Y, 90.0))
    );
}

#[test]
fn instances_cannot_multiply_a_name_or_unclaimed_triangles_without_limit() {
    let instanced = |name: &str, count: u32| {
        json!({
            "nodes/0/name": name,
            "nodes/0/extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}},
            "accessors/1": {"componentType": 5126, "count": count, "type": "VEC3"},
        })
    };
    let objects = read("a.glb", glb(instanced(&"€".repeat(9999), 2))).level.objects;
    assert_eq!(objects[1].name, "€".repeat(341));
    // 450 triangles, 250,000 times.
    refused("a.glb", draco(instanced("", 250_000)), "112500000");
}
