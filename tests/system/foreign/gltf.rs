use super::*;
use crate::support::with;
use base64::Engine;
use serde_json::json;

/// The corners of a 1 m cube whose top is at y = 0, then its triangles, then its top as a strip
/// and as a fan, then one sparse index.
pub fn buffer() -> Vec<u8> {
    let corner =
        |n: u32| [0, 1, 2].map(|axis| (n >> axis & 1) as f32 - if axis == 1 { 1.0 } else { 0.5 });
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let indices = faces
        .into_iter()
        .flat_map(|[a, b, c, d]: [u16; 4]| [a, b, c, a, c, d])
        .chain([2, 6, 3, 7, 2, 6, 7, 3, 1, 0]);
    (0..8)
        .flat_map(corner)
        .flat_map(f32::to_le_bytes)
        .chain(indices.flat_map(u16::to_le_bytes))
        .collect()
}

/// A floor 20 m square, and a second node to experiment on.
pub fn document(changes: Value) -> Value {
    let indices = |at: u32, count: u32| json!({"bufferView": 1, "byteOffset": 2 * at, "componentType": 5123, "count": count, "type": "SCALAR"});
    let mesh = |indices: u32, mode: u32| json!({"primitives": [{"attributes": {"POSITION": 0}, "indices": indices, "mode": mode}]});
    let document = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "Floor", "mesh": 0, "scale": [20, 0.2, 20]}, {"name": "It", "mesh": 0, "translation": [5, 1, 0]}],
        "meshes": [mesh(1, 4), mesh(2, 5), mesh(3, 6), mesh(1, 1)],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"}, indices(0, 36), indices(36, 4), indices(40, 4), indices(0, 0)],
        "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 92}],
        "buffers": [{"byteLength": 188}],
    });
    with(document, changes)
}

pub fn glb(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let mut json = document.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + json.len() + buffer.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), &json, &word(buffer.len()), b"BIN\0", buffer].concat()
}

pub fn import(changes: Value) -> Result<Import, String> {
    read("level.glb", glb(&document(changes), &buffer()))
}

fn level(changes: Value) -> Value {
    standing(&import(changes).unwrap())
}

/// The floor, then these nodes, of which the first `roots` are in the scene.
pub fn nodes(roots: usize, nodes: Value) -> Value {
    let floor = document(json!({}))["nodes"][0].clone();
    let all: Vec<_> = [floor].into_iter().chain(nodes.as_array().unwrap().clone()).collect();
    json!({"nodes": all, "scenes/0/nodes": (0..=roots).collect::<Vec<_>>()})
}

#[test]
fn nested_transforms_land_in_unreal_space() {
    let half = 0.5f64.sqrt();
    let scenario = level(nodes(
        1,
        json!([
            {"translation": [5, 0.45, 3], "rotation": [0, half, 0, half], "children": [2]},
            {"name": "It", "mesh": 0, "matrix": [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1]},
        ]),
    ));
    // A quarter turn about glTF's Y takes its +X to -Z, which is Unreal's -Y.
    assert_eq!(
        extent(&shape(&scenario, "It")["vertices"]),
        [[450.0, 100.0, -55.0], [550.0, 300.0, 45.0]]
    );
}

#[test]
fn strips_fans_and_mirrors_all_face_up() {
    for (mesh, scale) in [(1, [1, 1, 1]), (2, [1, 1, 1]), (1, [-1, 1, 1]), (2, [-1, 1, -1])] {
        let scenario = level(json!({"nodes/1/mesh": mesh, "nodes/1/scale": scale}));
        assert_eq!(area(shape(&scenario, "It")), (1e4, DVec3::Z * 1e4), "{mesh} {scale:?}");
    }
    let lines = import(json!({"nodes/1/mesh": 3})).unwrap();
    assert!(
        lines.summary().shapes == 1
            && lines.summary().notes[0].contains("1 node with no triangles")
    );
}

#[test]
fn instanced_sparse_and_quantised_data_is_read() {
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let instanced = import(
        json!({"nodes/1/extensions": instancing, "extensionsRequired": ["EXT_mesh_gpu_instancing"]}),
    );
    assert_eq!(instanced.unwrap().summary().triangles, 9 * 12);

    // Of three instances at the origin, the second is moved to the cube's first corner.
    let sparse = json!({"componentType": 5126, "count": 3, "type": "VEC3", "sparse": {"count": 1,
        "indices": {"bufferView": 1, "byteOffset": 88, "componentType": 5123}, "values": {"bufferView": 0}}});
    let scenario = level(
        json!({"accessors/4": sparse, "nodes/1/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION": 4}),
    );
    let lowest = |at: usize| extent(&scenario["level"]["shapes"][at]["vertices"])[0];
    assert_eq!(
        [1, 2, 3].map(lowest),
        [[450.0, -50.0, 0.0], [400.0, -100.0, -100.0], [450.0, -50.0, 0.0]]
    );

    let bytes = [0, 0, 0, 9, 0, 0, 127, 9, 129, 0, 0, 9];
    let quantised = document(json!({"nodes/1/mesh": null, "meshes/0/primitives/0/indices": null,
        "accessors/0": {"bufferView": 0, "componentType": 5120, "normalized": true, "count": 3, "type": "VEC3"},
        "bufferViews/0": {"buffer": 0, "byteLength": 12, "byteStride": 4}}));
    let scenario = standing(&read("a.glb", glb(&quantised, &bytes)).unwrap());
    assert_eq!(
        extent(&shape(&scenario, "Floor")["vertices"]),
        [[-2000.0, 0.0, 0.0], [0.0, 2000.0, 0.0]]
    );
}

#[test]
fn collision_nodes_replace_their_own_render_mesh_and_no_other() {
    let cube = |name: &str, x: i32| json!({"name": name, "mesh": 0, "translation": [x, 1, 0]});
    let import = import(nodes(
        5,
        json!([
            cube("Crate", 3),
            cube("UCX_Crate_01", 3),
            cube("Crate.001", -8),
            cube("Wall_2", 6),
            cube("UBX_Wall_2", 6)
        ]),
    ))
    .unwrap();
    let scenario = standing(&import);
    let shapes = scenario["level"]["shapes"].as_array().unwrap().iter();
    let kept: Vec<_> = shapes
        .map(|shape| format!("{} {}", shape["type"], shape["name"]).replace('"', ""))
        .collect();
    assert_eq!(kept, ["mesh Floor", "convex UCX_Crate_01", "mesh Crate.001", "convex UBX_Wall_2"]);
    assert_eq!(import.summary().notes[0], "2 collision meshes took the place of Crate, Wall_2.");
}

#[test]
fn text_with_embedded_or_separate_buffers_is_the_same_level() {
    let clean = level(json!({"nodes/1/name": "坂"}));
    let text = |uri: &str| {
        serde_json::to_string_pretty(&document(json!({"buffers/0/uri": uri, "nodes/1/name": "坂"})))
            .unwrap()
    };
    let data = format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(buffer())
    );
    for variant in encodings(&text(&data)) {
        assert_eq!(standing(&read("level.gltf", variant).unwrap()), clean);
    }
    let mut beside =
        |path: &str| if path == "data/my é.bin" { Ok(buffer()) } else { Err(path.into()) };
    let separate = Import::read(
        "level.gltf",
        text("./data/my%20%C3%A9.bin").as_bytes(),
        Options::default(),
        &mut beside,
    );
    assert_eq!(standing(&separate.unwrap()), clean);
    assert_refused(
        read("level.gltf", text("level.bin")),
        "buffers[0]: can't read `level.bin`: it is absent.",
    );
}

#[test]
fn nothing_outside_the_folder_is_asked_for() {
    for uri in [
        "../a.bin",
        "a/../../a.bin",
        "%2e%2e%2fa.bin",
        "..\\a.bin",
        "/a.bin",
        "%2Fa.bin",
        "C:a.bin",
        "\\\\host\\a.bin",
        "file:///a.bin",
        "https://example.invalid/a.bin",
        ".. /a.bin",
    ] {
        let text = document(json!({"buffers/0/uri": uri})).to_string();
        let result = Import::read("a.gltf", text.as_bytes(), Options::default(), &mut |path| {
            panic!("asked for {path}")
        });
        assert_refused(result.map_err(|error| error.to_string()), "outside the level's own folder");
    }
}

#[test]
fn only_extensions_that_change_geometry_are_refused() {
    let requiring = |name: &str| import(json!({"extensionsRequired": [name]}));
    assert_refused(
        requiring("KHR_draco_mesh_compression"),
        "Draco compression (KHR_draco_mesh_compression), which SweepLab lacks. Export it again",
    );
    assert_refused(requiring("EXT_meshopt_compression"), "meshopt");
    assert_refused(requiring("ACME_warp"), "ACME_warp");
    assert!(requiring("KHR_texture_basisu").is_ok());
}

#[test]
fn nothing_but_geometry_can_stop_a_file() {
    let clean = level(json!({}));
    for changes in [
        json!({"scenes": [{"nodes": [0, 1]}, {"name": "Empty"}]}),
        json!({"meshes/3": {}}),
        json!({"materials": [{"alphaCutoff": null, "normalTexture": {}}], "meshes/0/primitives/0/material": -1}),
        json!({"asset/extras": "a note", "accessors/0/extras": 7, "accessors/0/min": [[null]]}),
        json!({"meshes/0/primitives/0/attributes/NORMAL": -1}),
        json!({"accessors/0/count": 8.0, "bufferViews/0/byteStride": 12.0}),
    ] {
        assert_eq!(level(changes.clone()), clean, "{changes}");
    }
    let mut overstated = glb(&document(json!({})), &buffer());
    overstated[10] = 1;
    assert_eq!(standing(&read("level.glb", overstated).unwrap()), clean);
}

#[test]
fn a_transform_keeps_more_digits_than_an_f32_has() {
    let scenario = level(json!({"nodes/1/translation": [1234.56789, 1, 0]}));
    assert_eq!(extent(&shape(&scenario, "It")["vertices"])[0][0], 123_406.789);
}

#[test]
fn faults_and_bombs_are_refused_before_any_work() {
    let zeros = |count: u64| json!({"componentType": 5126, "count": count, "type": "VEC3"});
    let copies = "nodes/1/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION";
    let doubling: Vec<_> = (2..62)
        .map(|next| json!({"mesh": 0, "children": [next, next]}))
        .chain([json!({})])
        .collect();
    for (changes, words) in [
        (json!({"nodes/1/children": [1]}), "nodes[1] is its own ancestor"),
        (nodes(1, doubling.into()), "has two parents"),
        (json!({"accessors/4": zeros(1 << 40), copies: 4}), "more than 4,000,000 triangles"),
        (json!({"accessors/4": zeros(200_000), copies: 4}), "more than 100,000 meshes"),
        (json!({"accessors/1/count": 1u64 << 50}), "more than 4,000,000 triangles"),
        (json!({"accessors/0/count": 7}), "meshes[0].primitives[0]: index 7 is out of range"),
        (json!({"accessors/0/count": 9}), "accessors[0]: its 9 elements do not fit"),
        (json!({"bufferViews/0/byteOffset": u64::MAX}), "runs past the end of its buffer"),
        (json!({"nodes/1/mesh": 9}), "there is no mesh 9"),
        (json!({"nodes/1/scale": [1e300, 1e300, 1]}), "`It` reaches more than 1,000 km"),
        (json!({"nodes/1/scale": [1, 1]}), "nodes[1].scale (line 1): must list 3 values"),
        (json!({"asset/version": "1.0", "nodes": {}}), "this is glTF 1.0"),
    ] {
        assert_refused(import(changes), words);
    }
    let mut bytes = buffer();
    bytes[16..20].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(
        read("a.glb", glb(&document(json!({})), &bytes)),
        "element 1 of accessors[0] is NaN",
    );
    assert_refused(read("a.glb", &glb(&document(json!({})), &bytes)[..900]), "ends too soon");
}

#[test]
fn depth_costs_no_stack() {
    let chain: Vec<_> =
        (2..30_000).map(|next| json!({"children": [next]})).chain([json!({"mesh": 0})]).collect();
    assert_eq!(import(nodes(1, chain.into())).unwrap().summary().shapes, 2);
    let deep = format!(
        r#"{{"asset": {{"version": "2.0"}}, "extras": {}{}}}"#,
        "[".repeat(100_000),
        "]".repeat(100_000)
    );
    assert_refused(read("a.gltf", deep), "nothing solid");
}
