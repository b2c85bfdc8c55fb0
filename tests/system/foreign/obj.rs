use super::*;
use sweeplab::tools::import::UpAxis;

#[test]
fn concave_faces_and_negative_indices_keep_their_area_and_winding() {
    let import = read("yard.obj", YARD).unwrap();
    let scenario = standing(&import);
    // A fan from the first corner would cover the notch as well.
    let (total, facing) = area(shape(&scenario, "Floor"));
    assert_eq!((total, facing), (120.0e4, DVec3::Z * 120.0e4));
    assert_eq!(
        extent(&shape(&scenario, "Step")["vertices"]),
        [[400.0, -600.0, 0.0], [600.0, 200.0, 40.0]]
    );
    assert!(import.summary().notes.iter().any(|note| note.contains("render mesh may differ")));
}

#[test]
fn ordinary_variations_give_the_same_level() {
    let clean = standing(&read("yard.obj", YARD).unwrap());
    let mut variants = encodings(YARD);
    variants.extend(
        [
            YARD.replace(' ', "\t  "),
            YARD.replace("0.4", "0,4"),
            YARD.replace("o Step", "o Step\0"),
            YARD.replace("0.4", "4.0e-01"),
            YARD.replace("5/1/1 ", "5/1/1 \\\n  "),
            YARD.replace("v 6 0 2", "v 6 0 2 0.5 0.5 0.5 # coloured"),
            YARD.replace("v 6 0 2", "v 6 0 2 0.5 0.5 0.5 1"),
            YARD.replace("vn 0 1 0", "vn -1.#IND nan"),
            YARD.replace("usemtl Stone", "usemtl\ns off\nl 1 2"),
        ]
        .map(Vec::from),
    );
    variants.push([b"# \xd6\xd0\xce\xc4 in a legacy code page\n", YARD.as_bytes()].concat());
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(standing(&read("yard.obj", variant).unwrap()), clean, "variant {index}");
    }
    let named = standing(&read("двор.obj", YARD.replace("o Step", "o 階段 1")).unwrap());
    assert!(named["name"] == "двор" && shape(&named, "階段 1").is_object());
}

#[test]
fn each_connected_piece_of_a_collision_mesh_is_a_hull() {
    // Two tetrahedra whose faces alternate, and a flat triangle.
    let tetrahedron = |x: u32| format!("v {x} 0 0\nv {x} 1 0\nv {x} 0 1\nv {} 0 0\n", x + 1);
    let faces = [[1, 2, 3], [1, 2, 4], [1, 3, 4], [2, 3, 4]]
        .map(|[a, b, c]| format!("f {a} {b} {c}\nf {} {} {}\n", a + 4, b + 4, c + 4));
    let floor = "v -9 0 -9\nv -9 0 9\nv 0 0 0\nf -3 -2 -1";
    let text =
        format!("o UCX_Rocks\n{}{}{}{floor}", tetrahedron(5), tetrahedron(2), faces.concat());
    let scenario = standing(&read("a.obj", text).unwrap());
    let shapes = scenario["level"]["shapes"].as_array().unwrap();
    let kinds: Vec<_> = shapes.iter().map(|shape| &shape["type"]).collect();
    assert_eq!(kinds, ["convex", "convex", "mesh"]);
    assert_eq!(extent(&shapes[0]["points"]), [[500.0, 0.0, 0.0], [600.0, 100.0, 100.0]]);
    assert_eq!(extent(&shapes[1]["points"]), [[200.0, 0.0, 0.0], [300.0, 100.0, 100.0]]);
}

#[test]
fn the_unit_and_up_axis_are_guessed_and_can_be_overridden() {
    let guessed =
        |text: &str| read("a.obj", text).map(|import| (import.summary().unit, import.summary().up));
    let floor =
        |corners: [&str; 4]| corners.map(|corner| format!("v {corner}\n")).concat() + "f 1 2 3 4";
    assert_eq!(guessed(YARD), Ok((100.0, UpAxis::Y)));
    assert_eq!(guessed(&floor(["0 0 0", "0 0 900", "900 0 900", "900 0 0"])), Ok((1.0, UpAxis::Y)));
    assert_eq!(guessed(&floor(["0 0 0", "9 0 0", "9 9 0", "0 9 0"])), Ok((100.0, UpAxis::Z)));
    assert_eq!(guessed(&format!("# UnrealEd OBJ exporter\n{YARD}")), Ok((1.0, UpAxis::Y)));

    let mut options = Options::default();
    (options.unit, options.up) = (Some(50.0), Some(UpAxis::Z));
    let text = floor(["0 0 1", "9 0 1", "9 8 1", "0 8 1"]);
    let scenario = standing(
        &Import::read("a.obj", text.as_bytes(), options, &mut |_| unreachable!()).unwrap(),
    );
    let mesh = &scenario["level"]["shapes"][0];
    assert_eq!(extent(&mesh["vertices"]), [[0.0, -400.0, 50.0], [450.0, 0.0, 50.0]]);
    assert!(area(mesh).1.z > 0.0);
}

#[test]
fn faults_are_refused_with_their_line() {
    let many = format!("f {}", "1 2 3 ".repeat(2000));
    for (line, words) in [
        ("v 1 nan 2", "line 4: `nan` is not a number"),
        ("v 1 2", "line 4: a vertex needs three"),
        ("f 1 2 9", "line 4: there is no vertex 9: the file has 3"),
        ("f 1 2 -4", "line 4: there is no vertex -4"),
        ("f 0 1 2", "line 4: there is no vertex 0"),
        ("f 1 2", "line 4: a face needs at least three"),
        (&many, "line 4: a face has more than 4,096 corners"),
        ("v 1e30 0 0\nf 1 2 4", "more than 1,000 km"),
        ("", "no faces"),
    ] {
        assert_refused(read("a.obj", format!("v 0 0 0\nv 1 0 0\nv 0 0 1\n{line}")), words);
    }
    assert_refused(read("a.obj", ""), "empty");
    assert_refused(read("a.fbx", "Kaydara FBX Binary  \0\x1a"), "export the level as .glb");
    assert_refused(read("a.png", b"\x89PNG\0\0\x01"), "binary file");
}
