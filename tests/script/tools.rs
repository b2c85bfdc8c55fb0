//! The command, the hunt and minimize with a script, and scripts that have been damaged.

use crate::support::{Dice, start, with};
use crate::{alone, lagged, with_keys};
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::tools::{hunt, minimize};

/// The exit status, and all that was printed.
fn command(arguments: &[&str], document: &Value) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sweeplab"));
    command
        .args(arguments)
        .arg("-")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(document.to_string().as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn the_command_reports_a_stop_a_story_and_the_check() {
    let endless = alone(json!({"source": "fn tick() {\n while this.time > 0.09 {} }"}));
    let message = "sweeplab: standard input: the script stopped at tick 6, in tick, line 2: ";
    let (status, text) = command(&["run", "--frames"], &endless);
    assert!(status == 2 && text.lines().count() == 7 && text.contains(message), "{text}");
    assert!(command(&["run"], &endless).1.starts_with(message));
    assert_eq!(command(&["check"], &endless).0, 1);

    let script = json!({"inputs": {"run": {"sent": false}}, "source": "fn max_speed() { if this.input.run { 900 } }"});
    let (_, text) = command(&["run"], &lagged(&script, 60.0, 4.0));
    assert!(text.contains("The input run, read at line 1, is not sent"), "{text}");
    let tick = text.split("corrections from tick ").nth(1).unwrap().split(' ').next().unwrap();
    let explained = command(&["explain", "--json", "--tick", tick], &lagged(&script, 60.0, 4.0)).1;
    assert_eq!(
        serde_json::from_str::<Value>(&explained).unwrap()["story"]["mistakes"][0]["kind"],
        "not_sent"
    );
    let (status, text) = command(&["check", "--json"], &alone(script));
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((status, &report["mistakes"][0]["switch"]), (1, &json!("inputs.run.sent")));
    assert_eq!(command(&["check"], &alone(json!({"source": ""}))).0, 0);
    assert_eq!(
        command(&["cpp"], &alone(Value::Null)),
        (2, "sweeplab: standard input: script: is missing.\n".into())
    );
}

#[test]
fn the_hunt_presses_a_scripts_inputs_and_blames_only_their_faults() {
    let found = |action: &str| {
        let source =
            format!("fn before_movement() {{ if this.input.go && this.on_ground {{ {action} }} }}");
        let document = alone(json!({"inputs": {"go": {}}, "source": source}));
        hunt(start(&document).scenario(), 6000, 1, |_| {}).map(|report| report.findings)
    };
    assert_eq!(found("this.launch(this.forward * 1800 + vec(0, 0, 100))").unwrap().len(), 0);
    let buried = found("this.set_mode(\"none\"); this.position.z -= 60").unwrap();
    let verdicts = Simulation::new(buried[0].scenario.clone()).unwrap().run();
    assert!(verdicts[0].failure.as_ref().unwrap().contains("inside"), "{verdicts:?}");
    assert!(found("loop {}").unwrap_err().to_string().contains("line 1"));
}

#[test]
fn minimize_keeps_a_script_only_if_the_fault_needs_it() {
    let script = json!({
        "inputs": {"idle": {}, "hop": {"key": "KeyQ"}},
        "source": "fn before_movement() { if this.input.hop && this.on_ground { this.launch(vec(0, 0, 900)) } }",
    });
    let keys = json!([{"at": 0.2, "custom": {"idle": true}}, {"at": 2, "custom": {"hop": true}}]);
    let shrunk = |expect: Value| {
        let document = with(
            with_keys(alone(script.clone()), keys.clone()),
            json!({"duration": 3, "expect": [expect]}),
        );
        let text = minimize(start(&document).scenario(), |_| {}).unwrap().scenario.to_json();
        serde_json::from_str::<Value>(&text).unwrap()
    };
    let needed = shrunk(json!({"from": 0, "z": [null, 200]}));
    assert_eq!(needed["script"]["inputs"], script["inputs"]);
    assert_eq!(needed["characters"][0]["inputs"].as_array().unwrap().len(), 1, "{needed}");
    assert!(needed["duration"].as_f64().unwrap() < 2.0);
    assert!(shrunk(json!({"at": 1, "x": [5, 6]}))["script"].is_null());
}

#[test]
fn a_damaged_script_is_refused_stops_with_a_line_or_runs() {
    const SOURCE: &str = include_str!("../../fuzz/seeds/script/everything.rhai");
    let strangers = [
        "0",
        "1e308",
        "-1",
        "1e11",
        "this",
        "\"é\"",
        "[]",
        "()",
        "true",
        "vec(0,0,0)",
        "/",
        "**",
        "loop",
        "this.floor",
    ];
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let letters: Vec<char> = SOURCE.chars().collect();
    let words: Vec<String> =
        letters.chunk_by(|a, b| is_word(*a) && is_word(*b)).map(String::from_iter).collect();
    let (mut dice, mut outcomes) = (Dice(3), [0; 3]);
    for round in 0..1200 {
        let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
        if round > 0 {
            // A number can be replaced without breaking the syntax, so those are chosen more often.
            let fits = |at: &usize| round % 2 == 0 || words[*at].starts_with(char::is_numeric);
            let at = dice.pick(&(0..words.len()).filter(fits).collect::<Vec<_>>());
            words[at] = if dice.unit() < 0.7 { dice.pick(&strangers) } else { dice.pick(&words) };
        }
        let source = words.concat();
        let text = include_str!("../../fuzz/seeds/script.json.in")
            .replace("SOURCE", &json!(source).to_string());
        let Ok(mut run) = Scenario::from_json(&text).and_then(Simulation::new) else {
            assert!(round > 0, "{:?}", Scenario::from_json(&text).err());
            outcomes[0] += 1;
            continue;
        };
        (0..12).for_each(|_| drop(run.step_traced()));
        assert!(
            run.frames().all(|frame| (frame.position + frame.velocity).is_finite()),
            "{source}"
        );
        assert!(
            run.stop().is_none_or(|stop| round > 0 && stop.error.line.is_some()),
            "{:?}: {source}",
            run.stop()
        );
        outcomes[1 + usize::from(run.stop().is_none())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}
