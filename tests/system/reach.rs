//! The largest obstacles that a character can pass.

use crate::cli::sweeplab;
use serde_json::{Value, json};
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::tools::reach_of;

fn character(params: Value) -> String {
    json!({"version": 1, "rules": "unreal", "duration": 1, "level": {}, "characters": [{"name": "a", "position": [0, 0, 0], "params": params}]}).to_string()
}

#[test]
fn the_default_character_beats_the_textbook_and_each_figure_has_its_run() {
    let found = reach_of(&Scenario::from_json(&character(json!({}))).unwrap(), 0).unwrap();
    let textbook: Vec<_> = found.iter().map(|reach| reach.textbook).collect();
    assert_eq!(textbook, [45.0, 90.0, 514.3, 44.8, 68.0, 176.0]);
    // The capsule's round bottom adds most of its radius to a ledge, and about twice that to a gap.
    let expected =
        [45.0..=45.0, 118.0..=126.2, 580.0..=600.0, 44.7..=44.8, 68.0..=68.2, 176.0..=178.3];
    for (reach, range) in found.into_iter().zip(expected) {
        assert!(range.contains(&reach.size.unwrap()), "{}: {:?}", reach.title, reach.size);
        let saved = Scenario::from_json(&reach.scenario.unwrap().to_json()).unwrap();
        assert_eq!(Simulation::new(saved).unwrap().run()[0].failure, None, "{}", reach.title);
    }
}

#[test]
fn the_command_follows_the_settings_and_puts_a_preset_beside_them() {
    let report = |params| {
        serde_json::from_str::<Value>(
            &sweeplab(&["reach", "-", "--json", "--beside", "third-person"], &character(params)).1,
        )
        .unwrap()
    };
    let found = report(json!({"MaxStepHeight": 60, "WalkableFloorAngle": 30, "bCanCrouch": true}));
    let size = |whose: &str, index: usize| found[whose][index]["size"].as_f64().unwrap();
    assert!(
        size("own", 0) == 60.0
            && (29.9..=30.0).contains(&size("own", 3))
            && (80.0..83.0).contains(&size("own", 5)),
        "{found}"
    );
    assert!(
        size("beside", 0) == 45.0
            && size("beside", 1) > 250.0
            && (84.0..84.3).contains(&size("beside", 4)),
        "{found}"
    );
    assert!(
        report(json!({"MaxWalkSpeed": 0}))["own"]
            .as_array()
            .unwrap()
            .iter()
            .all(|reach| reach["size"].is_null())
    );
}
