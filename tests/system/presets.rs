//! The playground's scenarios show what they claim to, and their fixes work.

use crate::support::*;
use serde_json::Value;
use sweeplab::scenario::Scenario;

fn names() -> Vec<String> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap();
    let mut names: Vec<_> = files
        .map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned())
        .collect();
    names.sort();
    names
}

#[test]
fn every_preset_holds_its_expectations() {
    assert!(names().len() >= 18);
    for name in names() {
        let verdicts = start(&preset(&name)).run();
        assert!(!verdicts.is_empty(), "{name} expects nothing");
        assert!(verdicts.iter().all(|verdict| verdict.failure.is_none()), "{name}: {verdicts:#?}");
    }
}

#[test]
fn every_preset_runs_the_same_after_being_saved() {
    for name in names() {
        let original = start(&preset(&name));
        let saved: Value = serde_json::from_str(&original.scenario().to_json()).unwrap();
        assert!(!Scenario::from_json(&saved.to_string()).unwrap().needs_baking());
        assert!(finish(&saved).frames().eq(finish(&preset(&name)).frames()), "{name}");
    }
}

fn fixed(name: &str) -> Value {
    let mut document = preset(name);
    let fix = document["fix"]["params"].as_object().unwrap().clone();
    for character in document["characters"].as_array_mut().unwrap() {
        character["params"].as_object_mut().unwrap().extend(fix.clone());
    }
    document
}

#[test]
fn each_fix_cures_its_fault() {
    let count = |document: Value| corrections(&finish(&document));
    assert_eq!(count(fixed("sprint-on-client-only")), 0);
    assert_eq!(count(fixed("root-motion-from-everything")), 0);

    let end = finish(&fixed("buffer-overflow"));
    assert!(corrections(&end) > 0, "the correction now finds its move");

    let lead = |document: Value| {
        let mut simulation = start(&document);
        (0..120).for_each(|_| simulation.step());
        simulation.frame(AUTHORITY, 0).position.x - simulation.frame(AUTHORITY, 1).position.x
    };
    // Half a second at 300 cm/s.
    assert!(lead(fixed("speed-hack")) < 150.0 && lead(preset("speed-hack")) > 500.0);
}

#[test]
fn the_games_events_reach_the_trace() {
    let traces = traces(&preset("flight-and-forces"));
    let sentences: Vec<_> = traces
        .iter()
        .flat_map(|trace| &trace.entries)
        .map(|entry| entry.event.to_string())
        .collect();
    // The launch is 200 across and 600 up.
    for start in ["Launched at 632 cm/s.", "An impulse adds 1500 cm/s.", "Teleported "] {
        assert_eq!(
            sentences.iter().filter(|sentence| sentence.starts_with(start)).count(),
            1,
            "{start}"
        );
    }
}
