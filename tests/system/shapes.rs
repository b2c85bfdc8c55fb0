//! Ramps, stairs, cylinders and capsules.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::collision::{Filter, Form, Scene};
use sweeplab::scenario::Scenario;

fn walk_into(shapes: &[Value]) -> Value {
    json!({
        "version": 1, "duration": 1.5, "level": {"shapes": ([&[floor()], shapes].concat())},
        "characters": [{"name": "a", "position": [0, 0, 90.15], "inputs": [{"at": 0, "move": [1, 0, 0]}]}],
    })
}

/// The height of the level at each of some places.
fn heights<const N: usize>(shape: Value, places: [[f64; 2]; N]) -> [f64; N] {
    let scenario = Scenario::from_json(&walk_into(&[shape]).to_string()).unwrap();
    let scene = Scene::new(scenario.build_level().unwrap().geometry().clone());
    places.map(|[x, y]| {
        let hit = scene.ray(DVec3::new(x, y, 1e3), DVec3::new(x, y, -1e3), Filter::default());
        (hit.impact_point.z * 1e6).round() / 1e6
    })
}

#[test]
fn each_fills_the_box_that_it_is_given() {
    let places = [[99.0, 0.0], [110.0, 0.0], [310.0, 49.0], [490.0, 0.0], [310.0, 51.0]];
    let ramp = json!({"type": "ramp", "center": [300, 0, 50], "size": [400, 100, 100]});
    assert_eq!(heights(ramp.clone(), places), [0.0, 2.5, 52.5, 97.5, 0.0]);
    let stairs = with(ramp, json!({"type": "stairs", "steps": 4}));
    assert_eq!(heights(stairs.clone(), places), [0.0, 25.0, 75.0, 100.0, 0.0]);
    let turned = with(stairs, json!({"rotation/yaw": 180}));
    assert_eq!(heights(turned, places), [0.0, 100.0, 50.0, 25.0, 0.0]);

    let places = [[399.0, 0.0], [401.0, 0.0], [369.0, 69.0], [372.0, 72.0]];
    let round = json!({"type": "cylinder", "center": [300, 0, 30], "radius": 100, "height": 60});
    assert_eq!(heights(round.clone(), places), [60.0, 0.0, 60.0, 0.0]);
    assert_eq!(heights(with(round, json!({"sides": 4})), places), [60.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_capsule_is_round_at_any_angle_and_is_drawn_where_it_collides() {
    let post = json!({"type": "capsule", "center": [300, 0, 100], "radius": 50, "height": 200});
    let places = [[300.0, 0.0], [330.0, 0.0], [380.0, 0.0], [340.0, 30.1], [401.0, 0.0]];
    let rounded = |shape| heights(shape, places).map(|z| (z * 100.0).round() / 100.0);
    assert_eq!(rounded(post.clone()), [200.0, 190.0, 0.0, 0.0, 0.0]);
    let lying = with(post.clone(), json!({"rotation/pitch": 90}));
    assert_eq!(rounded(lying), [150.0, 150.0, 140.0, 139.92, 0.0]);

    let mut last = DVec3::ZERO;
    watch(&walk_into(&[post]), |simulation| last = simulation.frame(0, 0).position);
    assert!((last.x - (300.0 - 50.0 - 34.0)).abs() < 0.2 && last.z < 91.0, "{last}");

    let (points, triangles) = Form::Capsule(50.0, 200.0).triangles().unwrap();
    let from_axis = |point: DVec3| point - DVec3::Z * point.z.clamp(-50.0, 50.0);
    assert!(points.iter().all(|&point| (from_axis(point).length() - 50.0).abs() < 1e-9));
    let faces = triangles.iter().map(|corners| corners.map(|corner| points[corner as usize]));
    let volume: f64 = faces.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
    let exact = std::f64::consts::PI * 2500.0 * (100.0 + 200.0 / 3.0);
    assert!((0.99..1.0).contains(&(volume / exact)), "{volume}");
}

#[test]
fn stairs_are_climbed_as_a_row_of_boxes_is() {
    let path = |shapes: &[Value]| {
        let mut path = Vec::new();
        watch(&walk_into(shapes), |simulation| path.push(simulation.frame(0, 0).position));
        path
    };
    let flight =
        json!({"type": "stairs", "center": [600, 0, 200], "size": [800, 300, 400], "steps": 20});
    let step = |n: i32| json!({"type": "box", "center": [180 + 40 * n, 0, 10 * n], "size": [40, 300, 20 * n]});
    let (ours, boxes) = (path(&[flight]), path(&(1..=20).map(step).collect::<Vec<_>>()));
    assert!(ours.last().unwrap().z > 300.0);
    assert!(ours.iter().zip(boxes).all(|(a, b)| a.distance(b) < 1e-6));
}

#[test]
fn the_skin_of_stairs_is_closed_and_faces_outward() {
    for (steps, share) in [(1, 1.0), (4, 0.625)] {
        let (points, triangles) =
            Form::Stairs(DVec3::new(400.0, 100.0, 80.0), steps).triangles().unwrap();
        let volume = |from: DVec3| {
            let cone = |corners: &[u32; 3]| {
                let [a, b, c] = corners.map(|corner| points[corner as usize] - from);
                a.dot(b.cross(c)) / 6.0
            };
            triangles.iter().map(cone).sum::<f64>()
        };
        for from in [DVec3::ZERO, DVec3::new(70.0, -300.0, 900.0)] {
            assert!((volume(from) - 400.0 * 100.0 * 80.0 * share).abs() < 1e-3);
        }
    }
}

#[test]
fn faults_are_named() {
    let stairs = json!({"type": "stairs", "center": [0, 0, 0], "size": [9, 9, 9]});
    let cylinder = json!({"type": "cylinder", "center": [0, 0, 0], "radius": 9});
    for (shape, changes, message) in [
        (&stairs, json!({}), "steps: is missing."),
        (&stairs, json!({"steps": 0}), "steps: must be from 1 to 256"),
        (&stairs, json!({"type": "ramp", "steps": 3}), "steps: does not belong"),
        (&cylinder, json!({}), "height: is missing."),
        (&cylinder, json!({"height": -1}), "height: must be above zero."),
        (
            &cylinder,
            json!({"type": "capsule", "height": 17}),
            "height: must be at least twice the radius.",
        ),
        (&cylinder, json!({"type": "capsule", "height": 18, "sides": 8}), "sides: does not belong"),
        (&cylinder, json!({"height": 1, "sides": 2}), "sides: must be from 3 to 256"),
    ] {
        let text = walk_into(&[with(shape.clone(), changes)]).to_string();
        let error = Scenario::from_json(&text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("level.shapes[1].{message}")), "{error}");
    }
}
