//! Tests over every scenario file.

use crate::play::{start, with};
use serde_json::{Value, json};
use std::path::Path;
use sweeplab::DVec3;
use sweeplab::movement::{ParamInfo, ParamValue, Params};

/// Centimetres, cm/s or degrees. A smaller change is rounding, and no sign of life in a setting.
const VISIBLE: f64 = 0.01;

/// Each file of a directory under `tests`, with its name.
pub fn files(directory: &str) -> Vec<(String, Value)> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(directory);
    let mut paths: Vec<_> =
        directory.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
    paths.sort();
    assert!(!paths.is_empty(), "{directory:?} is empty");
    let read = |path: &Path| serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    paths.iter().map(|path| (path.file_stem().unwrap().display().to_string(), read(path))).collect()
}

fn all_files() -> Vec<(String, Value)> {
    ["scenarios", "gauntlet", "engine", "reports"].map(files).concat()
}

/// What went wrong in a scenario, a line for each failed expectation.
pub fn failures(name: &str, document: &Value) -> Vec<String> {
    let verdicts = start(document).run();
    assert!(!verdicts.is_empty(), "{name} has no expectations");
    let describe = |verdict: sweeplab::sim::Verdict| {
        Some(format!("{name}: {}; but {}", verdict.expected, verdict.failure?))
    };
    verdicts.into_iter().filter_map(describe).collect()
}

#[test]
fn the_engines_recordings_hold_under_guarded_rules_too() {
    let guarded =
        |(name, file): (String, Value)| failures(&name, &with(file, json!({"rules": "guarded"})));
    let failed: Vec<_> = files("engine").into_iter().flat_map(guarded).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

#[test]
fn every_expectation_holds() {
    let failed: Vec<_> = all_files().iter().flat_map(|(name, file)| failures(name, file)).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

/// Position, velocity and yaw, for each frame and character.
fn motion(document: &Value) -> impl Iterator<Item = DVec3> + use<> {
    let mut simulation = start(document);
    (0..simulation.scenario().last_tick()).flat_map(move |_| {
        simulation.step();
        let parts = simulation.frames().flat_map(|f| [f.position, f.velocity, DVec3::X * f.yaw]);
        parts.collect::<Vec<_>>()
    })
}

/// Values that the settings panel offers.
fn offered(info: &ParamInfo) -> Vec<Value> {
    match info.get(&Params::default()) {
        ParamValue::Number(_) => vec![json!(info.usual.start()), json!(info.usual.end())],
        ParamValue::Flag(_) => vec![json!(true), json!(false)],
        ParamValue::Vector(_) => vec![json!([1, 0, 0]), json!([0, 1, 0])],
        // Each try at nav walking would bake a mesh.
        _ => info
            .choices()
            .iter()
            .filter(|&&word| word != "nav_walking")
            .map(|word| json!(word))
            .collect(),
    }
}

fn with_setting(mut document: Value, name: &str, value: &Value) -> Value {
    for character in document["characters"].as_array_mut().unwrap() {
        character["params"][name] = value.clone();
        // A setting may be given only once, and the walkable angle and z are one setting.
        let twin = |key: &str| {
            let ours = ParamInfo::find(key).unwrap().name;
            key != name && (ours == name || [ours, name].iter().all(|k| k.starts_with("walkable")))
        };
        character["params"].as_object_mut().unwrap().retain(|key, _| !twin(key));
    }
    document
}

#[test]
fn every_setting_changes_some_scenario() {
    let files: Vec<(Value, Vec<DVec3>)> =
        all_files().into_iter().map(|(_, file)| (file.clone(), motion(&file).collect())).collect();
    let is_alive = |info: &ParamInfo| {
        // A file that names the setting is the likeliest, so those are tried first.
        let (likely, rest): (Vec<_>, Vec<_>) = files.iter().partition(|(file, _)| {
            let text = file["characters"].to_string();
            text.contains(info.name)
                || (!info.unreal_name.is_empty() && text.contains(info.unreal_name))
        });
        likely.into_iter().chain(rest).any(|(file, before)| {
            offered(info).iter().any(|value| {
                let after = motion(&with_setting(file.clone(), info.name, value));
                after.zip(before).any(|(after, before)| after.distance(*before) > VISIBLE)
            })
        })
    };
    let dead: Vec<_> = ParamInfo::all()
        .iter()
        .filter(|info| info.group != "Nav walking" && !info.group.starts_with("Network"))
        .filter(|info| !info.is_guard())
        .filter(|info| !is_alive(info))
        .map(|info| info.name)
        .collect();
    assert!(dead.is_empty(), "no scenario depends on {dead:?}");
}
