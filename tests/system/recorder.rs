//! The recorder for Unreal, compiled against stand-in headers: what it writes replays as it was played.

use crate::cli::sweeplab;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::Command;

const SOURCES: [&str; 3] = [
    "examples/unreal/SweepLabRecorder.cpp",
    "examples/unreal/SweepLabCollision.cpp",
    "tests/recorder/game.cpp",
];

const LEVEL: &str = r#"[
    {"type": "box", "center": [0, 0, -10], "size": [20000, 20000, 20]},
    {"type": "box", "center": [400, 0, 15], "size": [200, 600, 30], "rotation": {"yaw": 30}},
    {"type": "sphere", "center": [900, 0, -60], "radius": 80},
    {"type": "capsule", "center": [1200, 30, 70], "radius": 20, "height": 140},
    {"type": "ramp", "center": [1600, 0, 25], "size": [200, 600, 50], "walkable_slope_override": {"increase": 60}},
    {"type": "mesh", "vertices": [[2000, -400, 0], [2000, 400, 0], [2300, 0, 40]], "triangles": [[0, 1, 2]]},
    {"type": "box", "center": [2800, 0, 10], "size": [100, 800, 20], "can_step_up_on": false, "walkable_slope_override": "unwalkable"}]"#;

/// Writes each engine header that the recorder includes, as a line that includes the stand-ins.
fn write_headers(folder: &Path) {
    let texts = [SOURCES[0], SOURCES[1], "examples/unreal/SweepLabRecorder.h"]
        .map(|file| fs::read_to_string(file).unwrap());
    let names = texts
        .iter()
        .flat_map(|text| text.lines())
        .filter_map(|line| line.strip_prefix("#include \"")?.strip_suffix('"'));
    for path in names.filter(|name| *name != "SweepLabRecorder.h").map(|name| folder.join(name)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "#include \"stand_in.h\"\n").unwrap();
    }
}

#[test]
fn what_the_recorder_writes_agrees_in_every_row() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("recorder");
    write_headers(&folder);
    let flags = [
        "-std=c++20",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-Iexamples/unreal",
        "-Itests/recorder",
        "-I",
    ];
    let compiled = Command::new("c++")
        .args(flags)
        .arg(&folder)
        .args(SOURCES)
        .arg("-o")
        .arg(folder.join("game"))
        .output()
        .expect("a C++ compiler");
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));

    // It waits for longer than the recorder keeps, then crosses every shape, and ends crouched.
    let frame_times: Vec<_> = (0..1200).map(|row| f64::from(31 + row * 7 % 6) / 1000.0).collect();
    let play = json!({"version": 1, "rules": "unreal", "tick_rate": 30, "duration": 40, "frame_times": frame_times,
        "level": {"shapes": serde_json::from_str::<Value>(LEVEL).unwrap()},
        "characters": [{"name": "a", "position": [0, 0, 90.15], "params": {"MaxWalkSpeed": 500, "bCanCrouch": true}, "inputs": [
            {"at": 28, "jump": true}, {"at": 28.1, "jump": false}, {"at": 30, "move": [1, 0, 0]}, {"at": 39, "crouch": true}]}]});
    fs::write(folder.join("play.csv"), crate::replay::record(&play)).unwrap();
    let input = fs::File::open(folder.join("play.csv")).unwrap();
    assert!(
        Command::new(folder.join("game"))
            .current_dir(&folder)
            .stdin(input)
            .output()
            .unwrap()
            .status
            .success()
    );

    let [scenario, recording] = ["json", "csv"]
        .map(|ending| format!("{}/Saved/SweepLab/Hero-now.{ending}", folder.display()));
    let (status, out, error) = sweeplab(&["replay", &scenario, &recording, "--json"], "");
    assert_eq!(status, 0, "{out}{error}");
    let found: Value = serde_json::from_str(&out).unwrap();
    // Half a minute at a mean of 33.5 ms.
    assert_eq!((&found["rows"], &found["notes"]), (&json!(896), &json!([])));

    // Each shape is needed, and the trigger and the far kerb are not there.
    let written: Value = serde_json::from_str(&fs::read_to_string(&scenario).unwrap()).unwrap();
    assert_eq!(written["level"]["shapes"].as_array().unwrap().len(), 7);
    for index in 0..7 {
        let mut lacking = written.clone();
        let shape = lacking["level"]["shapes"].as_array_mut().unwrap().remove(index);
        assert_eq!(
            sweeplab(&["replay", "-", &recording], &lacking.to_string()).0,
            1,
            "{}",
            shape["name"]
        );
    }
}
