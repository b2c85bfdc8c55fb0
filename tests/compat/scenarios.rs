//! `scenario`, `sim` and `share`. Never edit this file: see main.rs.

use crate::{NETWORKED, assert_near, step_scenario};
use sweeplab::movement::{Level, Mode, ParamValue};
use sweeplab::net::MoveKind;
use sweeplab::scenario::{
    MAX_FILE_SIZE, Scenario, ScenarioError, check_size, decode_text, json_schema,
};
use sweeplab::share::{Fingerprint, MAX_LENGTH, Replay, Shared, bug_report, is_link};
use sweeplab::sim::{
    Checker, Explanation, Frame, Simulation, TraceEntry, TriggerFrame, Update, Verdict,
};
use sweeplab::trace::Event;

pub fn step(height: f64) -> Scenario {
    Scenario::from_json(&step_scenario(height)).unwrap()
}

pub fn start(scenario: Scenario) -> Simulation {
    Simulation::new(scenario).unwrap()
}

pub fn holds(scenario: Scenario) -> bool {
    start(scenario).run().iter().all(|verdict| verdict.failure.is_none())
}

#[test]
fn reading_and_writing() {
    let scenario = step(46.0);
    assert_eq!((scenario.name(), scenario.opening_tick()), (Some("A step"), None));
    assert_eq!(
        (scenario.tick_rate(), scenario.last_tick(), scenario.needs_baking()),
        (60.0, 90, false)
    );
    assert_eq!(Scenario::from_json(&scenario.to_json()).unwrap().to_json(), scenario.to_json());
    let level: Level = scenario.build_level().unwrap();
    assert_eq!(level.volumes().len(), 1);
    assert!(!holds(scenario.clone()));
    assert!(holds(scenario.with_setting("MaxStepHeight", &ParamValue::Number(50.0)).unwrap()));

    let error: ScenarioError =
        Scenario::from_json("{\"version\": 1,\n\"duration\": \"long\"}").unwrap_err();
    assert_eq!((error.path(), error.line()), ("duration", Some(2)));
    assert!(!error.message().is_empty() && error.to_string().contains(error.message()));
    let text: String = decode_text(b"\xff\xfe{\0}\0").unwrap();
    assert!(text.ends_with("{}"));
    assert!(check_size(MAX_FILE_SIZE).is_ok() && check_size(MAX_FILE_SIZE + 1).is_err());
    assert!(json_schema().contains("\"characters\""));
}

#[test]
fn frames_and_verdicts() {
    let mut simulation = start(step(40.0));
    let (mut checker, mut crossings) = (Checker::new(&simulation), Vec::new());
    checker.observe(&simulation);
    while simulation.tick() < simulation.scenario().last_tick() {
        simulation.step();
        checker.observe(&simulation);
        let triggers: Vec<TriggerFrame> = simulation.frame(0, 0).triggers.unwrap_or_default();
        crossings.extend(triggers.iter().map(|trigger| (trigger.volume, trigger.begin)));
    }
    assert_eq!(crossings, [(0, true), (0, false)]);
    let Verdict { expected, failure, .. } = checker.verdicts().remove(0);
    assert!(expected.contains("400") && failure.is_none());
    let Frame { tick, time, view, character, position, velocity, mode, yaw, .. } =
        simulation.frame(0, 0);
    assert_eq!(
        (tick, time, view, character, mode, yaw),
        (90, 1.5, "authority", "hero", Mode::Walking, 0.0)
    );
    assert_eq!(position, simulation.world(0).state(0).position);
    assert_near(velocity.x, 600.0);
}

#[test]
fn views() {
    let scenario = Scenario::from_json(NETWORKED).unwrap();
    assert_eq!(scenario.view_names().collect::<Vec<&str>>(), ["authority", "ann"]);
    assert_eq!(scenario.character_names().collect::<Vec<&str>>(), ["idle", "hero"]);
    assert_eq!(
        (scenario.find_view(Some("ann")), scenario.find_character(Some("hero"))),
        (Ok(1), Ok(1))
    );
    let mut simulation = start(scenario);
    assert!(
        simulation.step_traced().iter().any(|each| each.view == 1 && each.kind == MoveKind::Move)
    );
    simulation.run();
    assert_eq!((simulation.frames().count(), simulation.view_rate(1)), (4, 60.0));
    let frame = simulation.frame(1, 1);
    assert_eq!(
        (frame.corrections, frame.mesh_position),
        (Some(0), Some(simulation.mesh_pose(1, 1).position))
    );
    assert!(frame.position.x > 500.0);
}

#[test]
fn explaining_and_sharing() {
    let (mut scenario, sentence) =
        (step(46.0), "Blocked: the step is 46.0 cm high and MaxStepHeight is 45.");
    let mut simulation = start(scenario.clone());
    let moves = simulation.trace_to(60);
    let explanation: Explanation = simulation.explain(&moves, 0, 0);
    let Explanation { tick, time, view, character, headline, updates, .. } = &explanation;
    assert_eq!(
        (*tick, *time, &**view, &**character, &**headline),
        (60, 1.0, "authority", "hero", sentence)
    );
    assert!(moves[0].headline() == sentence && explanation.tree().contains("StepUp"));
    let Update { kind, dt, start: from, end, headline, entries, .. } = &updates[0];
    assert!(
        *kind == MoveKind::Move
            && *dt == moves[0].dt
            && from.distance(*end) < 1.0
            && headline == sentence
    );
    let refusal = entries.iter().find(|entry| entry.text == sentence).unwrap();
    let TraceEntry { depth, notable, setting, lesson, event, .. } = refusal;
    assert!(*depth > 0 && *notable && matches!(event, Event::StepUp(_)));
    assert_eq!((*setting, *lesson), (Some("max_step_height"), Some("stepping")));
    assert_eq!(TraceEntry::from(&moves[0].entries[0]).depth, 0);

    scenario.open_at(&explanation);
    let link = scenario.to_link("https://example.invalid/").unwrap();
    assert!(is_link(&link) && !is_link("step.json") && link.len() < MAX_LENGTH);
    assert_eq!(
        Shared::of(start(scenario.clone())).to_link("https://example.invalid/").unwrap(),
        link
    );
    let shared = Shared::from_link(&link).unwrap();
    let fingerprint: Fingerprint = shared.fingerprint;
    assert_eq!((shared.scenario.opening_tick(), fingerprint.last_tick()), (Some(60), 90));
    assert_eq!(fingerprint.compare(start(shared.scenario)), Replay::Matched);
    assert!(
        matches!(fingerprint.compare(start(step(40.0))), Replay::Differs { from, by, .. } if 20 < from && from <= by)
    );
    let report = bug_report(&scenario, Some(&link), &explanation);
    assert!(report.contains(&link) && report.contains(sentence));
}
