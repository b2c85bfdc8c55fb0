//! A script in files, links and snapshots.

use crate::manual::examples;
use crate::support::{start, with};
use crate::{alone, lagged, play, refusal, state, with_keys};
use serde_json::{Value, json};
use sweeplab::movement::ParamValue;
use sweeplab::scenario::Scenario;
use sweeplab::share::{Replay, Shared};
use sweeplab::sim::Simulation;

fn frames(simulation: &Simulation) -> String {
    serde_json::to_string(&simulation.frames().collect::<Vec<_>>()).unwrap()
}

#[test]
fn text_and_lines_are_the_same_script() {
    let read = |source| {
        Scenario::from_json(&alone(json!({"source": source})).to_string()).unwrap().to_json()
    };
    let lines = read(json!(["fn landed() { // a \"remark\",]", "}"]));
    assert_eq!(read(json!("\u{feff}fn landed() { // a \"remark\",]\r\n}")), lines);
    assert_eq!(Scenario::from_json(&lines).unwrap().to_json(), lines);
}

#[test]
fn bad_declarations_are_refused_with_their_place() {
    let vectors = serde_json::Value::from_iter(
        (0..6).map(|index| (format!("v{index}"), json!({"initial": [0, 0, 0]}))),
    );
    let cases = [
        (json!({"inputs": {"wall run": {}}}), "script.inputs.wall run: a name is"),
        (json!({"state": {"a": {"rewond": false}}}), "Did you mean `rewound`?"),
        (json!({"state": {"a": {"initial": "x"}}}), "script.state.a.initial"),
        (json!({"state": vectors}), "script.state: has 18 numbers"),
        (json!({"tuning": {"a": {"value": 1, "min": 2, "max": 1}}}), "script.tuning.a.max"),
        (json!({"modes": ["falling"]}), "script.modes.falling: is a built-in mode"),
        (json!({"source": " ".repeat(64_001)}), "script.source: has 64001 bytes"),
    ];
    for (changes, part) in cases {
        let message = refusal(&alone(crate::support::with(json!({"source": ""}), changes)));
        assert!(message.contains(part), "{message}");
    }
    let script = json!({"inputs": {"dash": {}}, "source": ""});
    let message = refusal(&with_keys(alone(script), json!([{"at": 0, "custom": {"dahs": true}}])));
    assert!(
        message.starts_with("characters[0].inputs[0].custom.dahs") && message.ends_with("`dash`?")
    );
}

#[test]
fn inputs_hold_and_outlast_a_link() {
    let script = json!({
        "inputs": {"lean": {"type": "axis"}, "sprint": {}}, "state": {"sum": {}},
        "source": "fn before_movement() { this.state.sum += this.input.lean + this.input.sprint * 100; }",
    });
    let keys = json!([
        {"at": 0, "custom": {"sprint": true, "lean": 0.123}},
        {"at": 0.1, "custom": {"lean": -1}},
        {"at": 0.5, "custom": {"sprint": false}},
        {"at": 0.75, "custom": {"lean": 0, "sprint": true}},
    ]);
    let run = play(&with_keys(alone(script), keys));
    let sum = state(&run, 0)["sum"].as_f64().unwrap();
    assert!((sum - (6.0 * 0.123 - 39.0 + 4500.0)).abs() < 1e-3, "{sum}");
    let shared =
        Shared::from_link(&run.scenario().to_link("https://example.org/").unwrap()).unwrap();
    assert_eq!(shared.scenario.to_json(), run.scenario().to_json());
    assert_eq!(
        shared.fingerprint.compare(Simulation::new(shared.scenario).unwrap()),
        Replay::Matched
    );
}

#[test]
fn a_tuning_value_is_set_as_a_setting_is() {
    let script = json!({
        "state": {"seen": {}}, "tuning": {"reach": {"value": 1}},
        "source": "fn before_movement() { this.state.seen = this.tuning.reach; }",
    });
    let set = |name| {
        start(&alone(script.clone()))
            .scenario()
            .clone()
            .with_setting(name, &ParamValue::Number(7.0))
    };
    let mut run = Simulation::new(set("tuning.reach").unwrap()).unwrap();
    run.step();
    assert_eq!(state(&run, 0)["seen"], 7.0);
    assert!(set("tuning.raech").unwrap_err().to_string().ends_with("Did you mean `reach`?"));
}

#[test]
fn a_snapshot_goes_on_with_the_same_bits_traced_or_not() {
    for script in examples() {
        let mut run = start(&lagged(&script, 144.0, 4.0));
        (0..200).for_each(|_| run.step());
        let mut snapshot = run.clone();
        for _ in 0..300 {
            run.step();
            snapshot.step_traced();
        }
        assert_eq!(frames(&run), frames(&snapshot));
    }
}

#[test]
fn an_expectation_tests_variables_and_a_mode_by_its_name() {
    let expecting = |expect: Value| {
        let script = json!({
            "state": {"fuel": {"initial": 1}, "at": {"initial": [1, 2, 3]}, "on": {"initial": true}},
            "modes": ["hang", "glide"],
            "source": "fn before_movement(dt) { this.state.fuel -= dt; this.set_mode(\"glide\") } fn phys_custom() {}",
        });
        with(alone(script), json!({"expect": [with(expect, json!({"at": 0.5}))]}))
    };
    let failure = |expect| start(&expecting(expect)).run().remove(0).failure.unwrap_or_default();
    let right = json!({"fuel": [0.49, 0.51], "at.y": [2, 2], "on": true});
    assert_eq!(failure(json!({"state": right, "mode_name": "glide"})), "");
    assert!(
        failure(json!({"state": {"fuel": [0.6, null]}})).starts_with("fuel is 0.5000 at tick 30")
    );
    assert!(failure(json!({"state": {"on": false}})).starts_with("on is 1"));
    assert!(failure(json!({"mode_name": "hang"})).starts_with("it is in custom mode 1"));
    for (expect, part) in [
        (json!({"state": {"feul": [0, 1]}}), "expect[0].state.feul: "),
        (json!({"state": {"on": [0, 1]}}), "must be true or false"),
        (json!({"state": {"fuel": 1}}), "a range such as"),
        (json!({"mode_name": "glid"}), "Did you mean `glide`?"),
        (json!({"state": {}}), "tests nothing"),
    ] {
        let message = refusal(&expecting(expect));
        assert!(message.contains(part), "{message}");
    }
}
