//! Past a limit the refusal names the place and the limit. At the stated sizes, nothing is refused.

use crate::cli::sweeplab;
use serde_json::{Value, json};
use sweeplab::scenario::{MAX_FILE_SIZE, Scenario};
use sweeplab::sim::Simulation;

fn scenario(changes: Value) -> String {
    let mut document = json!({"version": 1, "duration": 1, "level": {"shapes": []}, "characters": [{"name": "a", "position": [0, 0, 0]}]});
    document.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    document.to_string()
}

fn crowd(count: usize) -> Vec<Value> {
    (0..count).map(|at| json!({"name": at.to_string(), "position": [100 * (at % 50), 100 * (at / 50), 90.15]})).collect()
}

fn shapes(count: usize, shape: Value) -> Value {
    json!({"level": {"shapes": vec![shape; count]}})
}

#[test]
fn each_limit_is_refused_by_name() {
    let stairs = json!({"type": "stairs", "center": [0, 0, 0], "size": [1, 1, 1], "steps": 256});
    let cylinder =
        json!({"type": "cylinder", "center": [0, 0, 0], "radius": 1, "height": 1, "sides": 256});
    let fast = json!({"server_tick_rate": 10_000, "clients": [{"name": "c"}]});
    for (changes, message) in [
        (
            shapes(100_001, json!({"type": "box"})),
            "level.shapes: has 100001 shapes, and the limit is 100000.",
        ),
        (shapes(1400, stairs), "level.shapes: has 4300800 triangles, and the limit is 4000000."),
        (shapes(400, cylinder), "level.shapes: has too many large hulls and cylinders."),
        (json!({"characters": crowd(10_001)}), "characters: there must be from 1 to 10000."),
        (
            json!({"hitches": vec![json!({"at": 0, "duration": 1}); 1001]}),
            "hitches: has 1001 hitches, and the limit is 1000.",
        ),
        (json!({"expect": vec![json!({}); 10_001]}), "expect: has 10001 expectations"),
        (
            json!({"tick_rate": 1, "characters": crowd(5), "network": fast}),
            "network: has 50005 character updates in each frame",
        ),
        (json!({"duration": 86_401}), "duration: must be from 0 to 86400"),
        (json!({"tick_rate": 0}), "tick_rate: must be from 1 to 10000"),
    ] {
        let error = Scenario::from_json(&scenario(changes)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn nesting_of_any_depth_is_refused_without_recursion() {
    let deep = format!("{}{}", "[".repeat(500_000), "]".repeat(500_000));
    for key in ["name", "characters", "unknown"] {
        let error =
            Scenario::from_json(&format!(r#"{{"version": 1, "{key}": {deep}}}"#)).unwrap_err();
        assert!(error.path().starts_with(key), "{error}");
    }
}

#[test]
fn too_large_a_file_is_refused_before_it_is_read() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("sparse.json");
    std::fs::File::create(&path).unwrap().set_len(MAX_FILE_SIZE as u64 + 1).unwrap();
    let (status, _, error) = sweeplab(&["run", path.to_str().unwrap()], "");
    std::fs::remove_file(path).unwrap();
    assert!(status == 2 && error.contains("larger than the limit of 400 MB"), "{error}");
}

#[test]
fn two_thousand_characters_for_an_hour_are_within_the_limits() {
    let clients: Vec<_> = (0..16).map(|at| json!({"name": format!("c{at}")})).collect();
    let changes =
        json!({"duration": 3600, "characters": crowd(2000), "network": {"clients": clients}});
    let mut simulation = Simulation::new(Scenario::from_json(&scenario(changes)).unwrap()).unwrap();
    simulation.step();
    assert_eq!(simulation.frames().count(), 2000 * 17);
}
