//! `sweeplab explain`, `solve` and `link`.

use crate::cli::sweeplab;
use serde_json::{Value, json};

/// A walk into a step of 47 cm, which it expects to climb.
fn too_high() -> String {
    json!({"version": 1, "name": "A \u{1b}[31m step", "duration": 1,
        "level": {"shapes": [
            {"type": "box", "center": [0, 0, -10], "size": [4000, 4000, 20]},
            {"type": "box", "center": [1200, 0, 23.5], "size": [2000, 600, 47]}]},
        "characters": [{"name": "a\u{7}", "position": [0, 0, 90.15], "inputs": [{"at": 0, "move": [1, 0, 0]}]}],
        "expect": [{"at": 0, "z": [90, 91]}, {"at": 1, "z": [137, 138]}]})
    .to_string()
}

const BLOCKED: &str = "Blocked: the step is 47.0 cm high and MaxStepHeight is 45.";

fn explain(file: &str, flags: &[&str], input: &str) -> Value {
    serde_json::from_str(&sweeplab(&[&["explain", file, "--json"], flags].concat(), input).1)
        .unwrap()
}

#[test]
fn explain_gives_a_sentence_and_then_the_tree() {
    let (status, out, _) = sweeplab(&["explain", "-", "--tick", "40"], &too_high());
    assert_eq!((status, out.lines().next()), (0, Some(BLOCKED)));
    assert!(
        out.contains("\nTickComponent > ControlledCharacterMove > PerformMovement > ")
            && out.contains("\n    StepUp\n      Up sweep of 42.85 cm: clear.\n"),
        "{out}"
    );
    assert!(!out.contains('\u{7}'));

    let json = explain("-", &["--tick", "40"], &too_high());
    let entries = json["updates"][0]["entries"].as_array().unwrap();
    let step = entries.iter().find(|entry| entry["text"] == BLOCKED).unwrap();
    assert_eq!(
        [&step["setting"], &step["lesson"], &step["event"]["rejection"]["reason"]],
        ["max_step_height", "stepping", "too_high"]
    );
    assert!(
        entries
            .iter()
            .any(|entry| entry["event"]["hit"]["impact_normal"] == json!([-1.0, 0.0, 0.0]))
    );
}

#[test]
fn every_kind_of_tick_has_a_plain_headline() {
    let headline = |tick: &str| explain("-", &["--tick", tick], &too_high())["headline"].clone();
    assert_eq!(headline("0"), "The character has just spawned, and has not moved yet.");
    // 2,048 cm/s² for two ticks.
    assert_eq!(headline("2"), "Walks 1.14 cm with nothing in the way, and its speed is 68 cm/s.");
}

#[test]
fn explain_takes_a_character_and_a_view_and_shows_replays() {
    let file = "scenarios/server-knockback.json";
    let frames = sweeplab(&["run", file, "--frames"], "").1;
    let mut frames = frames.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let tick = frames.find(|frame| frame["corrections"] == 1).unwrap()["tick"].to_string();
    let owner = explain(file, &["--tick", &tick, "--view", "A", "--character", "A"], "");
    assert!(
        owner["headline"].as_str().unwrap().starts_with("Corrected by"),
        "{}",
        owner["headline"]
    );
    assert!(
        owner["updates"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|update| update["kind"] == "replay")
            .count()
            > 5
    );
    assert_eq!(
        explain(file, &["--tick", &tick, "--view", "A", "--character", "B"], "")["updates"][0]["kind"],
        "proxy"
    );

    for (flags, cause) in [
        (["--view", "authorty"], "Did you mean `authority`"),
        (["--tick", "5000"], "ends at tick 1200"),
    ] {
        let (status, _, error) = sweeplab(&[&["explain", file], &flags[..]].concat(), "");
        assert!(status == 2 && error.contains(cause), "{error}");
    }
}

#[test]
fn solve_finds_where_an_expectation_starts_to_hold() {
    let (status, out, _) = sweeplab(&["solve", "-", "--setting", "MaxStepHeight"], &too_high());
    assert!(status == 0 && out.contains("MaxStepHeight is raised from 45 to 47"), "{out}");
    let (status, out, _) = sweeplab(&["solve", "-", "--setting", "air_control"], &too_high());
    assert!(status == 1 && out.contains("No value of AirControl"), "{out}");
}

#[test]
fn every_command_takes_a_link_and_gives_the_same_frames() {
    let (status, link, error) = sweeplab(
        &["link", "-", "--base-url", "https://example.org/lab/", "--tick", "40"],
        &too_high(),
    );
    assert!(
        status == 0 && link.starts_with("https://example.org/lab/#v1.") && error.is_empty(),
        "{link}{error}"
    );
    let link = link.trim_end();
    assert_eq!(
        sweeplab(&["run", link, "--frames"], ""),
        sweeplab(&["run", "-", "--frames"], &too_high())
    );
    assert_eq!(
        sweeplab(&["run", "-", "--frames"], link).1,
        sweeplab(&["run", link, "--frames"], "").1
    );
    assert_eq!(explain(link, &[], "")["tick"], 40);
    let (_, report, warning) = sweeplab(&["link", link, "--report"], "");
    assert!(
        report.contains(BLOCKED) && report.contains("#v1.") && !report.contains('\u{1b}'),
        "{report}"
    );
    assert!(
        option_env!("SWEEPLAB_BASE_URL").is_some() || warning.contains("points at this machine")
    );

    for cut in [&link[..link.len() - 30], "https://example.org/lab/"] {
        let (status, _, error) = sweeplab(&["run", cut], "");
        assert!(status == 2 && error.contains("cut off"), "{error}");
    }
}
