//! Shrinking a failing scenario.

use crate::hunt::{FIVE_TRAPS, block};
use crate::support::*;
use serde_json::{Value, json};
use std::ops::ControlFlow;
use sweeplab::scenario::Scenario;
use sweeplab::tools::{Minimized, hunt, minimize, minimize_until};

fn shrink(document: &Value) -> (Minimized, Value) {
    let result = minimize(&Scenario::from_json(&document.to_string()).unwrap(), |_| {}).unwrap();
    let small: Value = serde_json::from_str(&result.scenario.to_json()).unwrap();
    assert!(start(&small).run()[0].failure.is_some());
    assert!(result.scenario.to_link("https://example.com/").unwrap().len() < 2000);
    (result, small)
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

/// Wanders for ten seconds, and then runs along +X from about the origin.
fn wanderer(mut shapes: Vec<Value>, expect: Value) -> Value {
    shapes
        .extend((0..20).map(|at| block("crate", [[at * 100, at * 100 + 50], [900, 950], [0, 50]])));
    let turn = |at: i32| json!({"at": at, "move": [0, if at % 2 == 0 { 1 } else { -1 }, 0], "jump": at == 2});
    let mut inputs: Vec<_> = (0..9).map(turn).collect();
    inputs.extend([json!({"at": 9, "move": [0, 0, 0]}), json!({"at": 10, "move": [1, 0, 0]})]);
    let params = json!({"max_step_height": 30, "max_swim_speed": 100, "buoyancy": 2});
    json!({
        "version": 1, "name": "Mine", "duration": 30, "level": {"shapes": shapes}, "expect": expect,
        "characters": [{"name": "bystander", "position": [-500, 0, 90.15]},
            {"name": "hero", "position": [0, -300, 90.15], "params": params, "inputs": inputs}],
    })
}

const ALONG: [i32; 2] = [-3000, 3000];

#[test]
fn a_refused_step_keeps_its_floor_its_setting_and_time_enough_to_pass() {
    let shapes = vec![
        block("floor", [[-1000, 9000], ALONG, [-20, 0]]),
        block("step", [[800, 9000], ALONG, [0, 40]]),
    ];
    let expect =
        json!([{"at": 1, "z": [0, 200]}, {"at": 20, "character": "hero", "x": [1200, null]}]);
    let (result, small) = shrink(&wanderer(shapes, expect));
    assert_eq!(names(&small["level"]["shapes"]), ["floor", "step"]);
    assert_eq!((names(&small["characters"]), &small["name"]), (vec!["hero"], &json!("Mine")));
    assert_eq!(small["characters"][0]["params"], json!({"max_step_height": 30.0}));
    assert!(result.after.inputs == 1 && result.after.seconds < 3.0, "{:?}", result.after);
    assert!(result.reason.unwrap().contains("step-up is rejected"));
    let mended = with(small, json!({"characters/0/params": {}}));
    assert_eq!(start(&mended).run()[0].failure, None);
}

#[test]
fn a_fall_through_a_crack_keeps_both_of_its_sides() {
    let shapes = vec![
        block("near", [[-1000, 800], ALONG, [-20, 0]]),
        block("far", [[880, 2000], ALONG, [-20, 0]]),
    ];
    for expectation in [
        json!({"from": 5, "to": 30, "z": [0, null]}),
        json!({"from": 5, "mode": "walking"}),
        json!({"at": 30, "z": [0, null]}),
    ] {
        let mut document =
            wanderer(shapes.clone(), json!([with(expectation, json!({"character": "hero"}))]));
        document["characters"][1]["inputs"][10]["move"] = json!([0.1, 0, 0]);
        let (result, small) = shrink(&document);
        assert_eq!(names(&small["level"]["shapes"]), ["near", "far"]);
        assert!(result.after.seconds < 8.0, "{:?}", result.after);
        assert!(start(&small).frame(0, 0).mode.is_on_ground());
    }
}

#[test]
fn each_finding_keeps_its_fault_and_only_its_own_trap() {
    let report = hunt(&Scenario::from_json(FIVE_TRAPS).unwrap(), 40_000, 0, |_| {}).unwrap();
    let traps =
        [("floor", 3), ("press", 2), ("wedge side", 3), ("pit bottom", 5), ("bevelled kerb", 2)];
    assert_eq!(report.findings.len(), traps.len());
    for (finding, (name, most)) in report.findings.iter().zip(traps) {
        let (result, small) = shrink(&serde_json::from_str(&finding.scenario.to_json()).unwrap());
        let kept = names(&small["level"]["shapes"]);
        assert!(kept.contains(&name) && (2..=most).contains(&kept.len()), "{kept:?}");
        assert!(result.failure.contains(&format!("never {}", finding.fault)));
    }
}

#[test]
fn a_mesh_keeps_only_the_triangles_that_matter() {
    const SIDE: usize = 41;
    let vertex =
        |at: usize| [at % SIDE * 100, at / SIDE * 100, if at % SIDE >= 30 { 300 } else { 0 }];
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1);
    let triangles: Vec<_> = cells
        .flat_map(|at| [[at, at + 1, at + SIDE], [at + 1, at + SIDE + 1, at + SIDE]])
        .collect();
    let vertices: Vec<_> = (0..SIDE * SIDE).map(vertex).collect();
    let (result, small) = shrink(&json!({
        "version": 1, "duration": 8, "expect": [{"at": 8, "x": [3100, null]}],
        "level": {"shapes": [{"type": "mesh", "name": "land", "vertices": vertices, "triangles": triangles}]},
        "characters": [{"name": "a", "position": [100, 2030, 90.15], "inputs": [{"at": 0, "move": [1, 0, 0]}]}],
    }));
    assert!(result.before.triangles == 3200 && result.after.triangles <= 6, "{:?}", result.after);
    assert!(small["level"]["shapes"][0]["vertices"].as_array().unwrap().len() <= 18);
    assert!((finish(&small).frame(0, 0).position.x - 2880.0).abs() < 34.0);
}

#[test]
fn the_built_in_level_is_written_out_and_cut_down() {
    let (result, small) = shrink(&json!({
        "version": 1, "duration": 5, "level": {"builtin": "course@1"}, "expect": [{"at": 5, "x": [1300, null]}],
        "characters": [{"name": "a", "position": [0, 0, 90.15], "inputs": [{"at": 0, "move": [1, 0, 0]}]}],
    }));
    let kept = names(&small["level"]["shapes"]);
    assert!(
        kept.contains(&"46 cm step") && kept.len() <= 3 && result.before.shapes > 50,
        "{kept:?}"
    );
}

#[test]
fn a_correction_keeps_the_client_and_the_event_behind_it() {
    let events = json!([{"at": 0.3, "params": {"buoyancy": 2}}, {"at": 2, "view": "authority", "launch": [0, 300, 300]}]);
    let expect = json!([{"at": 3, "view": "a", "corrections": [0, 0]}]);
    let (_, small) = shrink(&game(
        60.0,
        json!({"events": events, "expect": expect, "level/shapes/0/name": "floor"}),
    ));
    assert_eq!(names(&small["network"]["clients"]), ["a"]);
    assert_eq!(names(&small["level"]["shapes"]), ["floor"]);
    assert!(
        small["events"].as_array().unwrap().len() == 1 && small["events"][0]["launch"].is_array()
    );
    assert_eq!(start(&with(small, json!({"events": []}))).run()[0].failure, None);
}

#[test]
fn a_scenario_that_does_not_fail_is_refused() {
    let refusal = |expect: Value| {
        let scenario = Scenario::from_json(&game(0.0, json!({"expect": expect})).to_string());
        minimize(&scenario.unwrap(), |_| {}).unwrap_err().to_string()
    };
    assert!(refusal(json!([])).contains("no expectations"));
    assert!(refusal(json!([{"at": 1, "mode": "walking"}])).contains("every expectation holds"));
}

#[test]
fn stopped_early_it_gives_its_smallest_so_far_which_still_fails() {
    let report = hunt(&Scenario::from_json(FIVE_TRAPS).unwrap(), 40_000, 0, |_| {}).unwrap();
    let (scenario, mut told) = (&report.findings[0].scenario, Vec::new());
    let stopped = minimize_until(scenario, |news| {
        told.push((news.spent, news.size));
        match news.size.shapes < news.before.shapes {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    })
    .unwrap();
    let whole = minimize(scenario, |_| {}).unwrap();
    assert!(whole.finished && !stopped.finished);
    assert!(told.is_sorted_by_key(|(spent, _)| *spent) && told.last().unwrap().1 == stopped.after);
    assert!((whole.after.shapes + 1..stopped.before.shapes).contains(&stopped.after.shapes));
    let said = "never through_gap. The character drops through a gap";
    assert!(stopped.failure.contains(said), "{}", stopped.failure);
}
