//! Accounts of a stretch, and the network's notes: the true causes of public reports.

use crate::cli::sweeplab;
use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::tools::{Account, Outcome, Question, account_of};

fn report(name: &str) -> Simulation {
    let text = std::fs::read_to_string(format!("tests/reports/{name}.json")).unwrap();
    Simulation::new(Scenario::from_json(&text).unwrap()).unwrap()
}

fn start(scenario: &Value) -> Simulation {
    Simulation::new(Scenario::from_json(&scenario.to_string()).unwrap()).unwrap()
}

fn whole(start: &Simulation, view: &str) -> Account {
    let mut question = Question::new(0, start.scenario().last_tick());
    question.view = start.scenario().find_view(Some(view)).unwrap();
    account_of(start, &question, |_, _| {}).unwrap()
}

fn labels(account: &Account) -> Vec<&str> {
    account.causes.iter().map(|cause| cause.label.as_str()).collect()
}

#[track_caller]
fn assert_says(text: &impl ToString, parts: &[&str]) {
    let text = text.to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}

fn on_a_floor(character: Value, rest: Value) -> Value {
    let mut scenario = json!({"version": 1, "duration": 2, "characters": [character],
        "level": {"shapes": [{"type": "box", "center": [0, 0, -10], "size": [40000, 4000, 20]}]}});
    scenario.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    scenario
}

fn walker() -> Value {
    json!({"name": "a", "position": [0, 0, 90.15], "inputs": [{"at": 0, "move": [1, 0, 0]}]})
}

#[test]
fn friction_does_nearly_all_of_the_braking() {
    let file = "tests/reports/braking-deceleration-does-little.json";
    let (status, out, _) = sweeplab(&["explain", file, "--from", "60", "--to", "120"], "");
    assert_eq!(status, 0);
    assert_says(
        &out,
        &[
            "GroundFriction (8) times BrakingFrictionFactor (2) does 94% of the braking",
            "1. GroundFriction: doubling it to 16 shortens the stop from 25 to 8 cm; halving it to 4 gives 56 cm.",
            "2. BrakingFrictionFactor:",
        ],
    );
}

#[test]
fn walking_drops_a_clips_height() {
    let account = whole(&report("climb-clip-does-not-rise"), "authority");
    assert_says(&account, &["130 cm of height, which walking drops; flying would follow it"]);
    assert_says(&account.causes[0].sentence, &["flying in place of walking", "from 0 to 130 cm"]);
}

#[test]
fn the_radius_is_the_other_cure_for_a_log() {
    let account = whole(&report("thin-capsule-stopped-by-log"), "authority");
    assert_eq!(labels(&account)[..2], ["CapsuleRadius", "WalkableFloorAngle"]);
    assert_says(&account.causes[0].sentence, &["default of 34"]);
}

#[test]
fn a_fast_clock_and_the_guard_against_it_are_named() {
    assert_eq!(
        labels(&whole(&report("client-clock-runs-double"), "authority"))[0],
        "The client's clock"
    );
    let guarded = whole(&report("client-clock-runs-double-fixed"), "authority");
    assert_says(
        &guarded.network[0].sentence,
        &["speed-hack guard is withholding time", "owes up to 267 ms"],
    );
}

#[test]
fn a_setting_that_differs_between_the_sides_comes_first() {
    for name in ["stamina-changes-top-speed", "dash-by-walk-speed", "sprint-stutter-on-bad-link"] {
        let account = whole(&report(name), "A");
        assert_says(&account.network[0].sentence, &["MaxWalkSpeed differs between the two sides"]);
        assert_eq!(
            (account.outcome, labels(&account)[0]),
            (Outcome::Corrections, "MaxWalkSpeed"),
            "{account}"
        );
    }
}

#[test]
fn an_onlooker_is_told_of_extrapolation_the_update_and_smoothing() {
    for name in ["onlooker-overshoots-a-stop", "remote-player-snaps-on-turns"] {
        let account = whole(&report(name), "B");
        let note = &account.network[0];
        assert_says(
            &note.sentence,
            &[
                "extrapolation had overshot",
                "an update moves the capsule",
                "Smoothing leaves the mesh",
            ],
        );
        let headline = report(name).explain_tick(note.tick, 2, 0).headline;
        assert!(headline.to_lowercase().contains("update"), "{headline}");
    }
}

#[test]
fn a_threshold_that_no_nudge_reaches_is_found() {
    let mut scenario = on_a_floor(walker(), json!({}));
    scenario["characters"][0]["params"] = json!({"MaxStepHeight": 12});
    let step = json!({"type": "box", "center": [5200, 0, 20], "size": [10000, 600, 40]});
    scenario["level"]["shapes"].as_array_mut().unwrap().push(step);
    let account = whole(&start(&scenario), "authority");
    assert_says(
        &account.causes[0].sentence,
        &["MaxStepHeight: raising it from 12 to 40 crosses a threshold"],
    );
}

#[test]
fn the_outcome_decides_the_ranking() {
    let jumper = json!({"name": "a", "position": [0, 0, 90.15], "inputs": [{"at": 0, "move": [1, 0, 0]}, {"at": 1, "jump": true}]});
    let start = start(&on_a_floor(jumper, json!({})));
    let first = |outcome| {
        let mut question = Question::new(0, 120);
        question.outcome = Some(outcome);
        account_of(&start, &question, |_, _| {}).unwrap().causes.swap_remove(0).label
    };
    assert_eq!([first(Outcome::Height), first(Outcome::Speed)], ["JumpZVelocity", "MaxWalkSpeed"]);
}

#[test]
fn each_change_toward_a_target_takes_the_end_there() {
    let scenario = on_a_floor(walker(), json!({}));
    let (mut question, target) = (Question::new(0, 120), DVec3::new(800.0, 0.0, 90.15));
    question.target = Some(target);
    let account = account_of(&start(&scenario), &question, |_, _| {}).unwrap();
    assert_eq!(labels(&account)[..2], ["MaxWalkSpeed", "MaxAcceleration"]);
    for cause in &account.causes[..2] {
        let change = cause.what_if.as_ref().unwrap();
        let changed =
            start(&scenario).scenario().clone().with_setting(&change.name, &change.value).unwrap();
        let mut run = Simulation::new(changed).unwrap();
        run.run();
        assert!(run.world(0).state(0).position.distance(target) < 2.0, "{}", cause.sentence);
    }
}

fn networked(client: Value, character: Value, events: Value) -> String {
    let (mut character, mut client) = (character, client);
    (character["owner"], client["name"]) = (json!("k"), json!("k"));
    on_a_floor(
        character,
        json!({"duration": 6, "network": {"clients": [client]}, "events": events}),
    )
    .to_string()
}

#[test]
fn each_trouble_of_the_network_gets_a_sentence_in_the_summary_the_report_and_the_json() {
    let idle = json!({"name": "a", "position": [0, 0, 90.15]});
    let rolling = json!({"name": "a", "position": [0, 0, 90.15], "inputs": [{"at": 1.02, "move": [1, 0, 0]}, {"at": 1.1, "play": "roll"}]});
    let outage = json!([{"at": 1, "link": {"outage": 0.2, "direction": "up"}}]);
    let shove = json!([{"at": 3, "view": "authority", "launch": [500, 0, 300]}]);
    let cases = [
        (
            "overflow",
            "saved-move buffer overflows",
            networked(json!({"latency_ms": 850}), idle.clone(), shove.clone()),
        ),
        ("correction", "moves the capsule", networked(json!({"latency_ms": 50}), idle, shove)),
        (
            "forced",
            "forced update",
            networked(json!({}), walker(), json!([{"at": 1, "link": {"outage": 1}}])),
        ),
        ("lost_play", "never plays roll", networked(json!({"latency_ms": 50}), rolling, outage)),
    ];
    for (kind, words, scenario) in cases {
        assert_says(&sweeplab(&["run", "-"], &scenario).1, &[words]);
        assert_says(
            &sweeplab(&["link", "-", "--report", "--base-url", "https://example.org/"], &scenario)
                .1,
            &[words],
        );
        let account: Value = serde_json::from_str(
            &sweeplab(&["explain", "-", "--from", "0", "--json"], &scenario).1,
        )
        .unwrap();
        assert!(
            account["network"].as_array().unwrap().iter().any(|note| note["kind"] == kind),
            "{account}"
        );
    }
}

#[test]
fn a_stretch_that_can_not_be_explained_is_refused_with_the_reason() {
    let scenario = on_a_floor(walker(), json!({})).to_string();
    for (flags, cause) in [
        (&["--from", "50", "--to", "20"][..], "must end after it starts"),
        (&["--to", "500"], "ends at tick 120"),
        (&["--outcome", "corrections"], "has no network"),
        (&["--target", "1,2"], "three numbers"),
        (&["--target", "1,2,nan"], "finite"),
        (&["--from", "5", "--tick", "9"], "cannot be used with"),
    ] {
        let (status, _, error) = sweeplab(&[&["explain", "-"], flags].concat(), &scenario);
        assert!(status == 2 && error.contains(cause), "{flags:?}: {error}");
    }
}

#[test]
fn the_whole_tree_has_the_main_paths_and_real_lines_of_code() {
    let mut simulation = report("remote-player-snaps-on-turns");
    let mut seen = String::new();
    for tick in 60..80 {
        for view in 0..3 {
            let explanation = simulation.clone().explain_tick(tick, view, 0);
            seen += &explanation.whole_tree();
            for site in explanation.calls.iter().map(|entry| entry.site.unwrap()) {
                let lines = std::fs::read_to_string(site.file).unwrap().lines().count();
                assert!(site.file.starts_with("src/") && site.line as usize <= lines, "{site:?}");
            }
        }
        simulation.trace_to(tick);
    }
    assert_says(
        &seen,
        &[
            "TickComponent",
            "ReplicateMoveToServer",
            "CallServerMovePacked (formerly CallServerMove)",
            "ServerMove_PerformMovement",
            "MoveAutonomous",
            "ServerCheckClientError",
            "SendClientAdjustment",
            "ClientHandleMoveResponse",
            "SimulatedTick",
            "SmoothCorrection",
            "SmoothClientPosition",
            "SafeMoveUpdatedComponent",
        ],
    );
}
