//! Annotations, variables and changes to the level.

use crate::cli::sweeplab;
use serde_json::{Value, json};
use sweeplab::movement::ParamValue;
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;

/// A walk into a step that is too high. It expects to get onto it.
fn blocked() -> Value {
    json!({"version": 1, "duration": 2,
        "level": {"shapes": [
            {"type": "box", "center": [0, 0, -10], "size": [8000, 8000, 20]},
            {"type": "box", "name": "big step", "center": [1400, 0, 30], "size": [2000, 600, 60]},
            {"type": "ramp", "name": "ramp", "center": [0, 900, 50], "size": [200, 100, 100]},
            {"type": "convex", "name": "rock", "points": [[0, -900, 10], [80, -900, 10], [0, -800, 10], [0, -900, 50]]}]},
        "characters": [{"name": "a", "position": [0, 0, 90.15], "inputs": [
            {"at": 0, "move": [1, 0, 0]}, {"at": 1.9, "jump": true}, {"at": 1.95, "jump": false}]}],
        "expect": [{"at": 2, "x": [500, null]}]})
}

fn varied(name: &str, value: f64) -> Result<Value, String> {
    let scenario = Scenario::from_json(&blocked().to_string())
        .unwrap()
        .with_setting(name, &ParamValue::Number(value));
    scenario
        .map(|scenario| serde_json::from_str(&scenario.to_json()).unwrap())
        .map_err(|error| error.to_string())
}

#[test]
fn a_shape_grows_from_its_bottom_and_a_keyframe_takes_later_ones_along() {
    let shape =
        |name, value, index: usize| varied(name, value).unwrap()["level"]["shapes"][index].clone();
    let step = shape("shape.big_step.height", 20.0, 1);
    assert_eq!(
        (&step["center"], &step["size"]),
        (&json!([1400.0, 0.0, 10.0]), &json!([2000.0, 600.0, 20.0]))
    );
    assert_eq!(shape("shape.1.yaw", 30.0, 1)["rotation"]["yaw"], 30.0);
    assert!((shape("shape.ramp.slope", 45.0, 2)["size"][2].as_f64().unwrap() - 200.0).abs() < 1e-9);
    assert_eq!(shape("shape.rock.height", 80.0, 3)["points"][3], json!([0.0, -900.0, 90.0]));
    let keys = varied("input.a.jump", 0.5).unwrap()["characters"][0]["inputs"].clone();
    assert!(keys[1]["at"] == 0.5 && (keys[2]["at"].as_f64().unwrap() - 0.55).abs() < 1e-9);
    for (name, value, cause) in [
        ("shape.rmap.x", 0.0, "Did you mean `ramp`"),
        ("shape.ramp.hieght", 1.0, "Did you mean `height`"),
        ("shape.ramp.radius", 1.0, "no such measure"),
        ("shape.ramp.height", -1.0, "shape.ramp.height"),
        ("input.a.crouch", 1.0, "no such keyframe"),
    ] {
        assert!(
            varied(name, value).unwrap_err().contains(cause),
            "{name}: {:?}",
            varied(name, value)
        );
    }
}

#[test]
fn solve_varies_a_shape_an_input_and_a_tuning_value() {
    let solve = |scenario: &Value, name| {
        sweeplab(&["solve", "-", "--setting", name], &scenario.to_string())
    };
    assert!(solve(&blocked(), "shape.big_step.height").1.contains("is lowered from 60 to 45."));
    let latest_jump: f64 = solve(&blocked(), "input.a.jump")
        .1
        .trim_end()
        .trim_end_matches('.')
        .rsplit(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    let status_with =
        |at| sweeplab(&["run", "-"], &varied("input.a.jump", at).unwrap().to_string()).0;
    assert_eq!([latest_jump, latest_jump + 1.0 / 60.0].map(status_with), [0, 1]);
    let mut scripted = blocked();
    scripted["level"]["shapes"][1]["center"][1] = json!(3000);
    scripted["script"] = json!({"tuning": {"top": {"value": 100}}, "source": "fn max_speed(stock) { this.tuning.top }"});
    assert!(
        solve(&scripted, "tuning.top").1.contains("is raised from 100 to 25"),
        "{:?}",
        solve(&scripted, "tuning.top")
    );
    assert_eq!(solve(&blocked(), "shape.none.x").0, 2);
}

#[test]
fn annotations_and_steps_travel_in_a_link_and_change_nothing() {
    let mut scenario = blocked();
    scenario["annotations"] = json!([
        {"type": "label", "text": "段差 {speed} <b>", "at": {"hit": "move"}, "first_tick": 40},
        {"type": "dimension", "at": {"shape": "big step", "part": [-1.0, 0.0, -1.0]}, "to": {"character": "a"}}]);
    scenario["steps"] = json!([{"caption": "هنا", "tick": 60, "camera": {"mode": "side", "span": 500.0}, "highlight": "step_up"}]);
    let link =
        sweeplab(&["link", "-", "--base-url", "https://example.org/"], &scenario.to_string()).1;
    let opened: Value = serde_json::from_str(
        &sweeplab::share::Shared::from_link(link.trim()).unwrap().scenario.to_json(),
    )
    .unwrap();
    assert_eq!(
        (&opened["annotations"], &opened["steps"]),
        (&scenario["annotations"], &scenario["steps"])
    );
    let frames = |scenario: &Value| sweeplab(&["run", "-", "--frames"], &scenario.to_string()).1;
    assert_eq!(frames(&scenario), frames(&blocked()));
    assert_eq!(sweeplab(&["minimize", "-", "-o", "-"], &scenario.to_string()).0, 0);

    for (annotation, cause) in [
        (json!({"type": "label", "at": {"shape": "rmap"}}), "annotations[0].at.shape"),
        (json!({"type": "label", "at": {}}), "give one of"),
        (json!({"type": "arrow", "at": {"hit": "any"}}), "annotations[0].to"),
        (json!({"type": "label", "at": {"hit": "stepdown"}}), "Did you mean `step_down`"),
        (
            json!({"type": "label", "at": {"character": "a"}, "first_tick": 9, "last_tick": 2}),
            "is before `first_tick`",
        ),
    ] {
        scenario["annotations"] = json!([annotation]);
        let error = Scenario::from_json(&scenario.to_string()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_level_changes_at_its_times() {
    let mut scenario = blocked();
    let wall = json!({"type": "box", "center": [900, 0, 100], "size": [100, 600, 200]});
    scenario["level_changes"] = json!([{"at": 0.1, "shape": 1, "remove": true}, {"at": 0.2, "add": wall}, {"at": 0.3, "shape": 4, "center": [700, 0, 100]}]);
    let mut run = Simulation::new(Scenario::from_json(&scenario.to_string()).unwrap()).unwrap();
    run.run();
    assert!((615.0..616.0).contains(&run.world(0).state(0).position.x));
    scenario["level_changes"][2]["shape"] = json!(5);
    let error = Scenario::from_json(&scenario.to_string()).unwrap_err().to_string();
    assert!(error.contains("level_changes[2].shape") && error.contains("only 5 shapes"), "{error}");
}
