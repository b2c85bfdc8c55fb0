//! The hunt, and the `never` expectation that its findings fail.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::scenario::{Fault, Scenario};
use sweeplab::tools::{Finding, hunt};

pub const FIVE_TRAPS: &str = include_str!("../levels/five-traps.json");
pub const CLEAN: &str = include_str!("../levels/clean.json");

fn findings(document: &Value, ticks: u64, seed: u64) -> Vec<Finding> {
    let scenario = Scenario::from_json(&document.to_string()).unwrap();
    hunt(&scenario, ticks, seed, |_| {}).unwrap().findings
}

fn faults(document: &Value) -> Vec<Fault> {
    findings(document, 20_000, 1).iter().map(|finding| finding.fault).collect()
}

fn json_of(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn fails(document: &Value) -> bool {
    start(document).run()[0].failure.is_some()
}

pub fn block(name: &str, [x, y, z]: [[i32; 2]; 3]) -> Value {
    let center = [x, y, z].map(|[low, high]| f64::from(low + high) / 2.0);
    json!({"type": "box", "name": name, "center": center, "size": ([x, y, z].map(|[low, high]| high - low))})
}

fn level(shapes: Vec<Value>) -> Value {
    json!({"version": 1, "duration": 1, "level": {"shapes": shapes}, "characters": [{"name": "a", "position": [-600, 0, 90.15]}]})
}

fn yard(mut shapes: Vec<Value>) -> Value {
    shapes.push(block("floor", [[-900, 900], [-900, 900], [-20, 0]]));
    level(shapes)
}

/// A floor this thick, with a square hole in its middle.
fn holed(half_width: i32, thickness: i32, mut shapes: Vec<Value>) -> Value {
    let (w, z) = (half_width, [-thickness, 0]);
    let sides = [
        [[-900, -w], [-900, 900]],
        [[w, 900], [-900, 900]],
        [[-w, w], [-900, -w]],
        [[-w, w], [w, 900]],
    ];
    shapes.extend(sides.map(|[x, y]| block("floor", [x, y, z])));
    level(shapes)
}

fn pit(mut shapes: Vec<Value>) -> Value {
    shapes.push(block("bottom", [[-250, 250], [-250, 250], [-300, -200]]));
    holed(250, 300, shapes)
}

fn moving(shape: Value, motion: Value) -> Value {
    with(shape, json!({"motion": motion}))
}

#[test]
fn it_finds_five_traps_and_each_scenario_fails_until_the_level_is_mended() {
    let traps = [
        (Fault::ThroughGap, [-560.0, 1350.0]),
        (Fault::Crushed, [-1375.0, 425.0]),
        (Fault::Wedged, [-1230.0, -1150.0]),
        (Fault::Stuck, [1150.0, 0.0]),
        (Fault::Snagged, [0.0, -1200.0]),
    ];
    let mended =
        json!({"level/shapes": [block("floor", [[-2000, 2000], [-2000, 2000], [-400, 0]])]});
    for seed in 0..3 {
        let found = findings(&json_of(FIVE_TRAPS), 40_000, seed);
        assert_eq!(
            found.len(),
            5,
            "{:?}",
            found.iter().map(|one| &one.summary).collect::<Vec<_>>()
        );
        for (finding, (fault, [x, y])) in found.iter().zip(traps) {
            let off = (finding.position - DVec3::new(x, y, 0.0)).truncate().length();
            assert!(
                finding.fault == fault && off < 300.0 && finding.reached,
                "{}",
                finding.summary
            );
            let scenario = json_of(&finding.scenario.to_json());
            assert!(scenario["duration"].as_f64().unwrap() < 15.0);
            assert!(fails(&scenario) && !fails(&with(scenario, mended.clone())), "{fault}");
        }
    }
}

#[test]
fn it_finds_nothing_in_a_clean_level() {
    let third_person = json!({"capsule_radius": 42, "capsule_half_height": 96, "jump_z_velocity": 700, "air_control": 0.35, "can_crouch": true});
    let other = json!({"characters/0/params": third_person, "characters/0/position/2": 98.15, "tick_rate": 30});
    for document in [json_of(CLEAN), with(json_of(CLEAN), other)] {
        let scenario = Scenario::from_json(&document.to_string()).unwrap();
        let report = hunt(&scenario, 80_000, 0, |_| {}).unwrap();
        assert_eq!(report.findings.first().map(|finding| finding.scenario.name()), None);
        assert!(report.area > 1000.0, "{} of about 1,600 m²", report.area);
    }
}

#[test]
fn a_pit_is_a_trap_only_while_there_is_no_way_out() {
    assert_eq!(faults(&pit(vec![])), [Fault::Stuck]);
    let stair =
        |step: i32| block("stair", [[170, 250], [-150 + 40 * step, 250], [-200, -180 + 20 * step]]);
    assert_eq!(faults(&pit((0..9).map(stair).collect())), []);
    let lift = block("lift", [[50, 250], [50, 250], [-600, -190]]);
    assert_eq!(
        faults(&pit(vec![moving(lift, json!({"velocity": [0, 0, 95], "reverse_every": 2}))])),
        []
    );
    assert_eq!(
        faults(&with(pit(vec![]), json!({"characters/0/params": {"jump_z_velocity": 700}}))),
        []
    );
    let double_jump = json!({"characters/0/params": {"jump_max_count": 3}});
    assert_eq!(faults(&with(pit(vec![]), double_jump)), []);
    let filled = |kind, center: [i32; 3], size: [i32; 3]| {
        faults(&with(
            pit(vec![]),
            json!({"level/volumes": [{"type": kind, "center": center, "size": size}]}),
        ))
    };
    assert_eq!(filled("water", [0, 0, -105], [500, 500, 190]), []);
    assert_eq!(filled("water", [0, 0, -180], [500, 500, 40]), [Fault::Stuck]);
    assert_eq!(filled("ladder", [230, 0, -50], [90, 100, 300]), []);
}

#[test]
fn a_small_walled_level_is_no_trap_even_from_a_perch() {
    let walls = [
        [[-420, -400], [-400, 400]],
        [[400, 420], [-400, 400]],
        [[-400, 400], [-420, -400]],
        [[-400, 400], [400, 420]],
    ];
    let mut shapes = walls.map(|[x, y]| block("wall", [x, y, [0, 900]])).to_vec();
    shapes.push(block("floor", [[-400, 400], [-400, 400], [-20, 0]]));
    shapes.push(block("perch", [[-100, 100], [-100, 100], [0, 300]]));
    for start in [[0.0, 0.0, 390.15], [250.0, 0.0, 90.15]] {
        assert_eq!(
            faults(&with(level(shapes.clone()), json!({"characters/0/position": start}))),
            []
        );
    }
}

#[test]
fn a_hole_barely_wider_than_the_capsule_is_a_gap_even_above_another_floor() {
    assert_eq!(faults(&holed(36, 20, vec![])), [Fault::ThroughGap]);
    assert_eq!(faults(&holed(33, 20, vec![])), []);
    let below = block("far below", [[-3000, 3000], [-3000, 3000], [-1020, -1000]]);
    assert_eq!(faults(&holed(36, 20, vec![below.clone()])), [Fault::ThroughGap]);
    assert_eq!(faults(&holed(150, 20, vec![below])), []);
}

#[test]
fn machines_that_throw_shake_and_bury_are_found() {
    let pad = block("pad", [[-100, 100], [-100, 100], [-600, 10]]);
    let ram = block("ram", [[-300, -200], [-100, 100], [0, 200]]);
    let shuttling = |shape: &Value, velocity: [i32; 3], seconds: f64| {
        yard(vec![moving(shape.clone(), json!({"velocity": velocity, "reverse_every": seconds}))])
    };
    assert_eq!(faults(&shuttling(&pad, [0, 0, 2000], 0.25)), [Fault::Thrown]);
    assert_eq!(faults(&shuttling(&ram, [2000, 0, 0], 0.2)), [Fault::Thrown]);
    assert_eq!(faults(&shuttling(&pad, [0, 0, 300], 0.05)), [Fault::Jittering]);
    assert_eq!(faults(&shuttling(&ram, [200, 0, 0], 2.0)), []);
    let no_push =
        json!({"characters/0/params": {"idle_push_out": false, "enable_depenetration": false}});
    assert_eq!(faults(&with(shuttling(&ram, [200, 0, 0], 2.0), no_push))[0], Fault::Inside);
}

#[test]
fn a_step_that_is_refused_only_at_a_high_tick_rate_is_found_with_its_reason() {
    let step = yard(vec![block("step", [[0, 300], [-200, 200], [0, 40]])]);
    assert_eq!(faults(&step), []);
    let found = findings(&with(step, json!({"tick_rate": 240})), 20_000, 1);
    assert_eq!(
        (found.len(), found[0].fault, found[0].shape.as_deref()),
        (1, Fault::Snagged, Some("step"))
    );
    assert!(found[0].reason.as_ref().unwrap().contains("rim"), "{:?}", found[0].reason);
}

#[test]
fn stopping_at_a_forbidden_ledge_is_no_snag() {
    let slabs = [[-900, 0], [80, 900]].map(|x| block("slab", [x, [-300, 300], [-20, 0]]));
    let mut document = level(slabs.to_vec());
    document["characters"][0]["params"] =
        json!({"can_walk_off_ledges": false, "capsule_radius": 42, "perch_radius_threshold": 10});
    assert_eq!(faults(&document), []);
}

#[test]
fn a_trap_that_no_start_leads_to_is_marked_so() {
    let found = findings(
        &with(
            holed(50, 20, vec![block("isle", [[-3000, -2000], [-500, 500], [-20, 0]])]),
            json!({"characters/0/position/0": -2500}),
        ),
        40_000,
        1,
    );
    assert_eq!((found.len(), found[0].reached), (1, false));
}

#[test]
fn a_level_with_no_ground_is_refused() {
    let scenario = Scenario::from_json(&level(vec![]).to_string()).unwrap();
    assert!(hunt(&scenario, 1000, 0, |_| {}).unwrap_err().to_string().contains("no ground"));
}

#[test]
fn what_the_game_does_on_purpose_is_no_fault() {
    let events = json!([{"at": 0.5, "launch": [3000, 0, 500]}, {"at": 1.21, "teleport": [0, 0, 200]}, {"at": 2, "play": "blast"}]);
    let never = json!([{"from": 0, "to": 3, "view": "a", "never": ["thrown", "inside", "jittering", "stuck"]}]);
    assert!(!fails(&game(80.0, json!({"events": events, "expect": never}))));
}

#[test]
fn never_needs_a_window_and_the_view_in_control() {
    let refusal = |expectation: Value| {
        let text = game(50.0, json!({"expect": [expectation]})).to_string();
        Scenario::from_json(&text).unwrap_err().to_string()
    };
    assert!(refusal(json!({"at": 1, "view": "a", "never": ["stuck"]})).contains("`from` and `to`"));
    assert!(refusal(json!({"from": 0, "never": ["stuck"]})).contains("controls the character"));
    assert!(refusal(json!({"from": 0, "view": "a", "never": ["stuk"]})).contains("stuck"));
}

#[test]
fn bots_have_the_settings_that_were_chosen_during_play() {
    let mut document = pit(vec![]);
    assert_eq!(faults(&document), [Fault::Stuck]);
    // 700² / (2 × 980) is 250 cm, and the pit is 200 deep.
    document["events"] = json!([{"at": 0.5, "params": {"jump_z_velocity": 700}}]);
    assert_eq!(faults(&document), [Fault::Stuck], "a scenario's own events are not settings");
    document["events"][0]["recorded"] = json!(true);
    assert_eq!(faults(&document), []);
}

#[test]
fn a_fault_of_unreals_rules_is_found_under_them_with_the_guard_that_cures_it() {
    let slow = json!({"velocity": [20, 0, 0], "reverse_every": 20});
    let wall = moving(block("pusher", [[-300, -200], [-300, 300], [0, 300]]), slow);
    let document = with(yard(vec![wall]), json!({"rules": "unreal"}));
    let found = findings(&document, 300_000, 1);
    assert!(
        found.iter().all(|finding| finding.scenario.rules() == sweeplab::movement::Rules::Unreal)
    );
    let cures: Vec<_> = found.iter().filter_map(|finding| finding.cure.as_deref()).collect();
    assert!(cures.iter().any(|cure| cure.contains("cured with idle_push_out on")), "{found:#?}");
}
