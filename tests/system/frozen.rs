//! What users stored with a release. The files in tests/frozen/ are only ever added to.

use serde_json::Value;
use std::path::{Path, PathBuf};
use sweeplab::movement::RuleChange;
use sweeplab::scenario::Scenario;
use sweeplab::share::{Replay, Shared};
use sweeplab::sim::Simulation;

fn frozen(extension: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let wanted = paths.filter(|path| path.extension().unwrap() == extension);
    let files: Vec<_> =
        wanted.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect();
    assert!(files.len() >= 3);
    files
}

/// Whether `new` has all that `old` has. A later release may add keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        (Value::Number(new), Value::Number(old)) => new.as_f64() == old.as_f64(),
        _ => new == old,
    }
}

#[track_caller]
fn assert_whole(scenario: &Scenario, path: &Path) {
    let old: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(
        keeps(&serde_json::from_str(&scenario.to_json()).unwrap(), &old),
        "{path:?} lost something"
    );
}

#[test]
fn frozen_scenarios_open_whole_and_still_hold() {
    for (path, text) in frozen("json") {
        let scenario = Scenario::from_json(&text).unwrap();
        assert_whole(&scenario, &path);
        let verdicts = Simulation::new(sweeplab::tools::prepare(scenario).unwrap()).unwrap().run();
        assert!(
            !verdicts.is_empty() && verdicts.iter().all(|verdict| verdict.failure.is_none()),
            "{path:?}: {verdicts:?}"
        );
    }
}

#[test]
fn frozen_links_open_as_the_scenarios_beside_them() {
    for (path, text) in frozen("link") {
        assert_whole(&Shared::from_link(&text).unwrap().scenario, &path.with_extension("json"));
    }
}

#[test]
fn frozen_links_replay_as_their_senders_saw_them_or_name_the_corrected_rule() {
    for (path, text) in frozen("link") {
        let Shared { scenario, fingerprint, .. } = Shared::from_link(&text).unwrap();
        assert_eq!(fingerprint.last_tick(), scenario.last_tick(), "{path:?}");
        let simulation =
            Simulation::new(sweeplab::tools::prepare(scenario.clone()).unwrap()).unwrap();
        // This one uses the link `bad`, which has been made to keep packets in order.
        let changed = path.ends_with("v1-network.link");
        match fingerprint.compare(simulation) {
            Replay::Differs { changes, .. } if changed => {
                assert!(changes.iter().eq([RuleChange::OrderedLinks]), "{changes:?}");
                let mut unordered: Value = serde_json::from_str(&scenario.to_json()).unwrap();
                unordered["network"]["clients"][1]["ordered"] = false.into();
                assert_eq!(fingerprint.compare(crate::support::start(&unordered)), Replay::Matched);
            }
            replay => assert!(replay == Replay::Matched && !changed, "{path:?}: {replay}"),
        }
    }
}

/// These links were made before the rules were corrected.
#[test]
fn a_link_that_a_corrected_rule_changes_names_that_rule() {
    for (name, rule) in [
        ("step", RuleChange::StepOntoUnwalkableFloor),
        ("edge", RuleChange::EdgeLanding),
        ("wedged", RuleChange::WedgedVelocity),
        ("turntable", RuleChange::BaseTurn),
        ("tram", RuleChange::AttachedShapes),
        ("wall", RuleChange::FastShapes),
    ] {
        let path = format!("{}/tests/corrected/{name}.link", env!("CARGO_MANIFEST_DIR"));
        let Shared { scenario, fingerprint, .. } =
            Shared::from_link(&std::fs::read_to_string(path).unwrap()).unwrap();
        let replay = fingerprint.compare(Simulation::new(scenario).unwrap());
        let Replay::Differs { changes, .. } = replay else { panic!("{name} still matches") };
        assert_eq!(changes.iter().collect::<Vec<_>>(), [rule], "{name}");
        assert!(replay.to_string().ends_with(&format!("{rule}.")), "{replay}");
    }
}
