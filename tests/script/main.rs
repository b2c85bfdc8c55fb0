//! Tests of scripts: the language, its API, its errors and limits, and prediction.

mod api;
mod errors;
mod format;
mod manual;
mod mistakes;
mod recipes;
#[expect(dead_code, reason = "it is shared with the system's tests")]
#[path = "../system/support.rs"]
mod support;
mod tools;

use serde_json::{Value, json};
use support::{Dice, start, with};
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;

/// One character who stands for a second, 266 cm from a wall ahead.
fn alone(script: Value) -> Value {
    json!({
        "version": 1, "duration": 1, "script": script,
        "level": {
            "shapes": [
                {"type": "box", "name": "ground", "center": [0, 0, -10], "size": [9000, 9000, 20]},
                {"type": "box", "name": "wall", "center": [350, 0, 200], "size": [100, 800, 400]},
                {"type": "box", "name": "kerb", "center": [-300, 0, 15], "size": [400, 800, 30]},
            ],
            "volumes": [{"type": "trigger", "name": "pad", "center": [0, 300, 50], "size": [100, 100, 100]}],
        },
        "root_motion": [{"name": "push", "type": "constant", "velocity": [0, -300, 0], "duration": 0.5}],
        "characters": [{"name": "a", "position": [0, 0, 90.15]}],
    })
}

fn with_keys(mut document: Value, keys: Value) -> Value {
    document["characters"][0]["inputs"] = keys;
    document
}

/// The first character's variables in a view, as a frame has them.
fn state(simulation: &Simulation, view: usize) -> Value {
    serde_json::to_value(simulation.frame(view, 0)).unwrap()["state"].take()
}

/// Plays to the end, which the script must reach.
fn play(document: &Value) -> Simulation {
    let mut simulation = start(document);
    simulation.run();
    assert_eq!(simulation.stop().map(ToString::to_string), None);
    simulation
}

fn refusal(document: &Value) -> String {
    Scenario::from_json(&document.to_string()).map(drop).unwrap_err().to_string()
}

/// Varied play with every input, in a walled yard, by an owner who is watched over lagged links.
fn lagged(script: &Value, tick_rate: f64, seconds: f64) -> Value {
    let mut dice = Dice(7);
    let names = script["inputs"].as_object().cloned().unwrap_or_default();
    let keys = (1..(seconds * 5.0) as u32).map(|index| {
        let custom = names.keys().map(|name| (name.clone(), Value::from(dice.unit() < 0.5)));
        let mut key = json!({"at": f64::from(index) * 0.2, "custom": Value::from_iter(custom)});
        key["jump"] = (dice.unit() < 0.3).into();
        if index % 5 == 1 {
            key["move"] = json!([1, dice.pick(&[-0.3, 0.0, 0.3]), 0]);
            key["look"] = json!({"yaw": dice.between(-180.0, 180.0).round()});
        }
        key
    });
    let keys: Vec<_> = keys.collect();
    let wall = |x: f64, y: f64| {
        let size = if x == 0.0 { [2000, 100, 2000] } else { [100, 2000, 2000] };
        json!({"type": "box", "center": [x, y, 1000], "size": size})
    };
    let clients =
        [json!({"name": "owner", "latency_ms": 60}), json!({"name": "watcher", "latency_ms": 40})];
    let mut document = with(
        alone(script.clone()),
        json!({"duration": seconds, "tick_rate": tick_rate, "network": {"clients": clients}}),
    );
    let walls = [wall(900.0, 0.0), wall(-900.0, 0.0), wall(0.0, 900.0), wall(0.0, -900.0)];
    document["level"]["shapes"].as_array_mut().unwrap().extend(walls);
    document["characters"][0]["owner"] = "owner".into();
    document["characters"][0]["move_space"] = "view".into();
    with_keys(document, keys.into())
}
