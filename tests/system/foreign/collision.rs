//! What an imported mesh collides as.

use super::spawn::{FLOOR, boxes};
use super::*;
use serde_json::json;
use sweeplab::collision::{Filter, Form, Scene};
use sweeplab::tools::import::Collision;

/// An object of an OBJ in metres, from a form in centimetres.
fn object(name: &str, form: Form, place: impl Fn(DVec3) -> DVec3) -> String {
    let (points, triangles) = form.triangles().unwrap();
    let vertex = |&point: &DVec3| {
        let DVec3 { x, y, z } = place(point) / 100.0;
        format!("v {x} {z} {y}\n")
    };
    let back = |corner: u32| i64::from(corner) - points.len() as i64;
    let face = |&[a, b, c]: &[u32; 3]| format!("f {} {} {}\n", back(a), back(c), back(b));
    let lines = points.iter().map(vertex).chain(triangles.iter().map(face));
    format!("o {name}\n{}", lines.collect::<String>())
}

/// Three treads 100 cm deep and 60 cm high, which start at x = 200.
fn stairs() -> String {
    let form = Form::Stairs(DVec3::new(300.0, 200.0, 180.0), 3);
    boxes(&[FLOOR]).replace("o\n", "o Floor\n")
        + &object("Stairs", form, |at| at + DVec3::new(350.0, 0.0, 90.0))
}

fn import(text: &str, choices: &[(Option<&str>, Collision)]) -> Import {
    let mut beside = |_: &str| Err(String::new());
    Import::read_with_collision("a.obj", text.as_bytes(), Options::default(), choices, &mut beside)
        .unwrap()
}

fn kinds(import: &Import, name: &str) -> Vec<String> {
    let scenario = standing(import);
    let named = scenario["level"]["shapes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|shape| shape["name"] == name);
    named.map(|shape| shape["type"].as_str().unwrap().into()).collect()
}

#[test]
fn stairs_are_steps_a_block_a_ramp_or_steps_again() {
    for (how, kind, heights, within) in [
        (Collision::Triangles, "mesh", [60.0, 120.0, 180.0], 1e-3),
        (Collision::Box, "box", [180.0; 3], 1e-3),
        (Collision::Hull, "convex", [90.0, 150.0, 180.0], 1e-3),
        // Pieces are cut along voxels, which are a 64th of the mesh's length.
        (Collision::Pieces, "convex", [60.0, 120.0, 180.0], 5.0),
    ] {
        let import = import(&stairs(), &[(Some("stairs"), how)]);
        assert!(kinds(&import, "Stairs").iter().all(|found| found == kind), "{how:?}");
        assert_eq!(kinds(&import, "Floor"), ["mesh"]);
        let level = import.scenario(&Params::default()).unwrap().build_level().unwrap();
        let scene = Scene::new(level.geometry().clone());
        for (x, height) in [250.0, 350.0, 450.0].into_iter().zip(heights) {
            let above = DVec3::new(x, 10.0, 500.0);
            let found = scene.ray(above, above.with_z(-9.0), Filter::default()).impact_point.z;
            assert!((found - height).abs() < within, "{how:?} at {x}: {found}");
        }
    }
}

#[test]
fn a_choice_for_all_leaves_the_game_s_own_collision_and_a_named_one_does_not() {
    let text =
        stairs() + &object("UBX_Stairs", Form::Box(DVec3::splat(50.0)), |at| at + DVec3::X * 300.0);
    let all = import(&text, &[(None, Collision::Box)]);
    assert_eq!(
        ["Floor", "Stairs", "UBX_Stairs"].map(|name| kinds(&all, name).concat()),
        ["box", "", "convex"]
    );
    let one = import(&text, &[(Some("Stairs"), Collision::Triangles)]);
    assert_eq!(["Stairs", "UBX_Stairs"].map(|name| kinds(&one, name).concat()), ["mesh", ""]);
}

#[test]
fn a_box_is_turned_to_fit_and_a_flat_mesh_stays_as_it_is() {
    let turn = sweeplab::collision::Rotator::from_yaw(30.0).quat();
    let wall = object("Wall", Form::Box(DVec3::new(400.0, 20.0, 100.0)), |at| turn * at);
    let import = import(&(YARD.to_owned() + &wall), &[(None, Collision::Box)]);
    let volume = point(&shape(&standing(&import), "Wall")["size"]).element_product();
    assert!((volume / 800_000.0 - 1.0).abs() < 1e-3, "{volume}");
    assert!(import.summary().notes.concat().contains("since it is flat: Floor."));
}

#[test]
fn round_collision_meshes_are_spheres_and_capsules() {
    let lying = |at: DVec3| DVec3::new(at.z, at.y, -at.x) + DVec3::Y * 500.0;
    let text = boxes(&[FLOOR])
        + &object("USP_Ball", Form::Sphere(40.0), |at| at + DVec3::X * 500.0)
        + &object("UCP_Log", Form::Capsule(30.0, 200.0), lying);
    let scenario = standing(&import(&text, &[]));
    let [ball, log] = ["USP_Ball", "UCP_Log"].map(|name| shape(&scenario, name));
    assert_eq!((&ball["type"], &log["type"]), (&json!("sphere"), &json!("capsule")));
    let turn: sweeplab::collision::Rotator =
        serde_json::from_value(log["rotation"].clone()).unwrap();
    assert!((turn.quat() * DVec3::Z).x.abs() > 0.9999 && point(&log["center"]).y == 500.0, "{log}");
    for (found, size) in [(&ball["radius"], 40.0), (&log["radius"], 30.0), (&log["height"], 200.0)]
    {
        assert!((found.as_f64().unwrap() - size).abs() < 0.01, "{found}");
    }
}
