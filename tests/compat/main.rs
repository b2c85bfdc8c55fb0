//! A program written against commit 750d15b, the first release. NEVER EDIT THIS FOLDER: if a file
//! in it stops compiling or passing, users' programs have broken too, so mend the library instead.

#![allow(deprecated, clippy::all)]

mod collision;
mod commands;
mod movement;
mod network;
mod scenarios;
mod tools;
mod types;

/// Within 0.01 cm, which is what contacts promise.
#[track_caller]
fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 0.01, "{found} is not {wanted}");
}

/// A character that walks at a step 2 m away, and is expected to end on top of it.
fn step_scenario(height: f64) -> String {
    format!(
        r#"{{"version": 1, "name": "A step", "duration": 1.5, "level": {{"shapes": [
            {{"type": "box", "center": [0, 0, -10], "size": [4000, 4000, 20]}},
            {{"type": "box", "center": [700, 0, {}], "size": [1000, 600, {height}]}},
            {{"type": "sphere", "center": [-900, 900, 0], "radius": 50}}],
            "volumes": [{{"type": "trigger", "center": [100, 0, 100], "size": [20, 200, 200]}}]}},
        "characters": [{{"name": "hero", "position": [0, 0, 90.15], "inputs": [{{"at": 0, "move": [1, 0, 0]}}]}}],
        "expect": [{{"at": 1.5, "x": [400, 1200]}}]}}"#,
        height / 2.0
    )
}

const NETWORKED: &str = r#"{"version": 1, "duration": 2,
    "level": {"shapes": [{"type": "box", "center": [0, 0, -10], "size": [4000, 4000, 20]}]},
    "characters": [
        {"name": "idle", "position": [0, 500, 90.15]},
        {"name": "hero", "owner": "ann", "position": [0, 0, 90.15],
         "inputs": [{"at": 0, "move": [1, 0, 0]}, {"at": 1, "move": [0, 0, 0]}]}],
    "network": {"clients": [{"name": "ann", "latency_ms": 50}]}}"#;

/// A floor with a slot that is wider than the capsule, and nothing below it.
const SLOTTED_FLOOR: &str = r#"{"version": 1, "duration": 1, "level": {"shapes": [
    {"type": "box", "center": [-336, 0, -10], "size": [600, 600, 20]},
    {"type": "box", "center": [336, 0, -10], "size": [600, 600, 20]}]},
    "characters": [{"name": "hero", "position": [-300, 0, 90.15]}]}"#;

/// A floor of 20 m by 10 m, in metres with Y up.
const FLOOR_OBJ: &str = "o Floor\nv -10 0 -5\nv -10 0 5\nv 10 0 5\nv 10 0 -5\nf 1 2 3 4\n";
