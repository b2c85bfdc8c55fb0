//! The gauntlet again: at other tick rates, turned, far from the origin, and built of meshes.

use crate::data::{failures, files};
use crate::play::{start, with};
use serde_json::{Value, json};
use sweeplab::collision::Form;
use sweeplab::{DQuat, DVec3};

fn vector(value: &Value) -> DVec3 {
    serde_json::from_value(value.clone()).unwrap_or_default()
}

fn list<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

fn assert_holds(vary: impl Fn(Value) -> Vec<(String, Value)>) {
    let mut failed = Vec::new();
    for (name, file) in files("gauntlet") {
        for (how, varied) in vary(file) {
            failed.extend(failures(&format!("{name} {how}"), &varied));
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn the_gauntlet_holds_from_30_to_500_hz() {
    assert_holds(|file| {
        let at = |rate| (format!("at {rate} Hz"), with(file.clone(), json!({"tick_rate": rate})));
        [30, 90, 144, 240, 500].map(at).into()
    });
}

#[test]
fn the_gauntlet_holds_with_meshes_for_boxes() {
    assert_holds(|mut file| {
        for shape in list(&mut file["level"], "shapes").filter(|shape| shape["type"] == "box") {
            let size = vector(&shape.as_object_mut().unwrap().remove("size").unwrap());
            let (vertices, triangles) = Form::Box(size).triangles().unwrap();
            let mesh = json!({"type": "mesh", "vertices": vertices, "triangles": triangles});
            *shape = with(shape.take(), mesh);
        }
        vec![("as meshes".into(), file)]
    });
}

fn turned_and_moved(mut file: Value, yaw: f64, offset: DVec3) -> Value {
    let turn = DQuat::from_rotation_z(yaw.to_radians());
    let turn_field = |object: &mut Value, key: &str| {
        object.get_mut(key).into_iter().for_each(|field| *field = json!(turn * vector(field)));
    };
    for shape in list(&mut file["level"], "shapes") {
        shape["center"] = json!(turn * vector(&shape["center"]) + offset);
        shape["rotation"]["yaw"] = json!(shape["rotation"]["yaw"].as_f64().unwrap_or(0.0) + yaw);
        shape.get_mut("motion").into_iter().for_each(|motion| turn_field(motion, "velocity"));
    }
    for character in list(&mut file, "characters") {
        character["position"] = json!(turn * vector(&character["position"]) + offset);
        character["yaw"] = json!(character["yaw"].as_f64().unwrap_or(0.0) + yaw);
        turn_field(character, "velocity");
        list(character, "inputs").for_each(|key| turn_field(key, "move"));
    }
    file
}

#[test]
fn turning_and_moving_a_level_leaves_the_motion_the_same() {
    /// Centimetres. One short pull-back: of two walls met at the same instant, either may count.
    const SAME_PATH: f64 = 0.1;
    let mut failed = Vec::new();
    for (name, file) in files("gauntlet") {
        for (yaw, offset) in
            [(37.0, DVec3::ZERO), (90.0, DVec3::Z), (-151.3, DVec3::new(1.4e6, -1.4e6, 5e4))]
        {
            let (mut plain, mut moved) =
                (start(&file), start(&turned_and_moved(file.clone(), yaw, offset)));
            let back = DQuat::from_rotation_z(-yaw.to_radians());
            let mut worst: f64 = 0.0;
            while plain.tick() < plain.scenario().last_tick() {
                plain.step();
                moved.step();
                let position = back * (moved.frame(0, 0).position - offset);
                worst = worst.max(position.distance(plain.frame(0, 0).position));
            }
            if worst > SAME_PATH {
                failed.push(format!("{name} turned {yaw}° is {worst} cm off"));
            }
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}
