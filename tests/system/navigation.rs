//! Baking a navigation mesh, finding paths on it, and walking on it.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::movement::Mode;
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::trace::{Event, Function};

/// Centimetres: the default capsule's voxel, by which the mesh's outline may be off.
const VOXEL: f64 = 34.0 / 3.0;

/// A 20 m square with a wall across x = 300..340, which leaves a gap above y = 400.
fn yard(changes: Value) -> Value {
    let document = json!({
        "version": 1, "duration": 2,
        "level": {"shapes": [
            {"type": "box", "center": [0, 0, -10], "size": [2000, 2000, 20]},
            {"type": "box", "center": [320, -300, 150], "size": [40, 1400, 300]},
        ]},
        "characters": [{"name": "a", "position": [0, 0, 90.15], "mode": "nav_walking"}],
    });
    with(document, changes)
}

#[test]
fn an_unbaked_scenario_says_what_it_needs() {
    let error =
        Simulation::new(Scenario::from_json(&yard(json!({})).to_string()).unwrap()).err().unwrap();
    assert!(error.message().contains("`prepare`"), "{error}");
}

#[test]
fn on_flat_ground_it_moves_as_walking_does_with_no_floor_search() {
    let run = json!({"duration": 1, "characters/0/inputs": [{"at": 0, "move": [-1, 0, 0]}]});
    let walked = finish(&with(yard(run.clone()), json!({"characters/0/mode": "walking"})));
    let end = finish(&yard(run.clone()));
    assert_eq!(end.frame(AUTHORITY, 0).mode, Mode::NavWalking);
    assert!(end.frame(AUTHORITY, 0).position.distance(walked.frame(AUTHORITY, 0).position) < 1e-6);
    let searches = |event: &Event| {
        matches!(event, Event::Enter { function: Function::FindFloor | Function::StepUp, .. })
    };
    assert!(
        !traces(&yard(run))
            .iter()
            .flat_map(|trace| &trace.entries)
            .any(|entry| searches(&entry.event))
    );
}

#[test]
fn the_mesh_keeps_it_a_radius_from_walls_and_ledges() {
    for (way, edge) in [(1.0, 300.0), (-1.0, -1000.0)] {
        let end = finish(&yard(
            json!({"duration": 3, "characters/0/inputs": [{"at": 0, "move": [way, 0, 0]}]}),
        ));
        let clearance = (edge - end.frame(AUTHORITY, 0).position.x) * way;
        assert!((34.0 - VOXEL..=34.0 + 2.0 * VOXEL).contains(&clearance), "{clearance}");
    }
}

#[test]
fn a_path_goes_taut_round_the_wall() {
    let simulation = start(&yard(json!({})));
    let mesh = simulation.world(AUTHORITY).level().nav_mesh().unwrap();
    let (goal, reach) = (DVec3::new(700.0, 0.0, 0.0), DVec3::splat(50.0));
    for (from, to) in [(DVec3::ZERO, goal), (goal, DVec3::ZERO)] {
        let path = mesh.find_path(from, to, reach).unwrap();
        let length: f64 = path
            .iter()
            .scan(from, |last, &corner| Some(std::mem::replace(last, corner).distance(corner)))
            .sum();
        // Touching the wall's end, 500 + 40 + 538; a radius and two voxels clear of it, 517 + 153 + 548.
        assert!((1078.0..1218.0).contains(&length) && path.len() <= 5, "{length}: {path:?}");
        assert_eq!(path.last(), Some(&to));
    }
    assert_eq!(mesh.find_path(DVec3::ZERO, DVec3::Y * -500.0, reach).unwrap().len(), 1);
    assert_eq!(mesh.find_path(DVec3::ZERO, DVec3::X * 5000.0, reach), None);
}

#[test]
fn paths_between_random_points_of_the_course_stay_on_the_mesh() {
    let simulation = start(&yard(json!({"level": {"builtin": "course@1"}})));
    let mesh = simulation.world(AUTHORITY).level().nav_mesh().unwrap();
    let (mut dice, mut found) = (Dice(2), 0);
    for _ in 0..200 {
        let [from, to] = [(); 2].map(|()| {
            mesh.project(
                DVec3::new(dice.between(-900.0, 4900.0), dice.between(-2100.0, 3300.0), 0.0),
                DVec3::splat(80.0),
            )
        });
        let Some((mut last, path)) = from
            .zip(to)
            .and_then(|(from, to)| Some((from, mesh.find_path(from, to, DVec3::splat(80.0))?)))
        else {
            continue;
        };
        found += 1;
        for corner in path {
            for step in 0..=20 {
                let point = last.lerp(corner, f64::from(step) / 20.0);
                assert!(
                    mesh.project(point, DVec3::new(0.1, 0.1, 300.0)).is_some(),
                    "{point} on the way from {from:?} to {to:?}"
                );
            }
            last = corner;
        }
    }
    assert!(found > 120, "{found}");
}

#[test]
fn a_server_owned_patrol_reaches_its_waypoints_in_every_view() {
    let route = json!([{"to": [700, 0, 0], "wait": 1}, {"to": [0, 0, 0], "wait": 1}]);
    let mut visits = Vec::new();
    let document = yard(
        json!({"duration": 11, "characters/0/route": route, "network/clients": [{"name": "watcher", "latency_ms": 80}]}),
    );
    watch(&document, |simulation| {
        let frame = simulation.frame(OWNER, 0);
        assert!(
            frame.position.y > 400.0 || !(290.0..350.0).contains(&frame.position.x),
            "through the wall at {}",
            frame.position
        );
        if frame.velocity == DVec3::ZERO {
            visits.push((frame.position.x / 100.0).round());
        }
    });
    visits.dedup();
    // A leg of about 1,150 cm takes 2.2 s, and then 1 s of waiting.
    assert_eq!(visits, [0.0, 7.0, 0.0, 7.0]);
}

#[test]
fn without_mesh_it_walks_and_after_a_jump_it_returns_to_the_mesh() {
    let jumped = finish(&yard(json!({"characters/0/inputs": [{"at": 0.1, "jump": true}]})));
    assert_eq!(jumped.frame(AUTHORITY, 0).mode, Mode::NavWalking);
    // The wall's top is too narrow to have any mesh.
    let on_the_wall = finish(&yard(json!({"events": [{"at": 1, "teleport": [320, 0, 390.15]}]})));
    assert_eq!(on_the_wall.frame(AUTHORITY, 0).mode, Mode::Walking);
    assert!((on_the_wall.frame(AUTHORITY, 0).position.z - 390.15).abs() < 0.01);
}

#[test]
fn projection_fits_the_height_to_the_real_ground() {
    let height = |projects: bool| {
        let kerb = json!({"type": "box", "center": [-300, 0, 1.5], "size": [30, 30, 3]});
        let mut document = yard(
            json!({"characters/0/position": [-300, 0, 95], "characters/0/params/project_nav_mesh_walking": projects}),
        );
        document["level"]["shapes"].as_array_mut().unwrap().push(kerb);
        finish(&document).frame(AUTHORITY, 0).position.z
    };
    // The mesh is too coarse to notice a 3 cm tile.
    assert!((height(false) - 90.15).abs() < 0.01 && (height(true) - 93.15).abs() < 0.01);
}
