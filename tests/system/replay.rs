//! Replaying recordings: our own play agrees, and each planted fault is found and accounted for.

use crate::cli::sweeplab;
use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::tools::replay::{
    GameActionKind, Options, Recording, Replay, replay, write_recording,
};

struct Random(u64);

impl Random {
    fn unit(&mut self) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }
}

fn start(scenario: &Value) -> Simulation {
    Simulation::new(Scenario::from_json(&scenario.to_string()).unwrap()).unwrap()
}

pub fn record(scenario: &Value) -> String {
    let mut csv = Vec::new();
    write_recording(&mut start(scenario), 0, &mut csv).unwrap();
    String::from_utf8(csv).unwrap()
}

fn replayed(scenario: &Value, csv: &str) -> Replay {
    replay(&start(scenario), &Recording::read(csv.as_bytes()).unwrap(), Options::default()).unwrap()
}

/// With each cell changed, given its column's heading. A column whose heading becomes `None` goes.
fn rewritten(csv: &str, delimiter: &str, change: impl Fn(&str, &str) -> Option<String>) -> String {
    let headings: Vec<_> = csv.lines().next().unwrap().split(',').collect();
    let line = |line: &str| {
        let cells = headings
            .iter()
            .zip(line.split(','))
            .filter_map(|(heading, cell)| change(heading, cell));
        cells.collect::<Vec<_>>().join(delimiter) + "\n"
    };
    csv.lines().map(line).collect()
}

fn rounded(csv: &str, places: usize, dt_places: usize) -> String {
    rewritten(csv, ",", |heading, cell| {
        Some(cell.parse::<f64>().map_or(cell.into(), |number| match heading {
            "dt" => format!("{number:.dt_places$}"),
            "jump" | "crouch" | "sprint" => cell.into(),
            _ => format!("{number:.places$}"),
        }))
    })
}

fn without(csv: &str, columns: &[&str]) -> String {
    rewritten(csv, ",", |heading, cell| (!columns.contains(&heading)).then(|| cell.into()))
}

/// Runs, turns, jumps, crouches and stops on a floor, at frames of 31 to 36 ms.
pub fn game() -> Value {
    let frame_times: Vec<_> = (0..400).map(|row| f64::from(31 + row * 7 % 6) / 1000.0).collect();
    json!({"version": 1, "tick_rate": 30, "duration": 400.0 / 30.0, "frame_times": frame_times,
        "level": {"shapes": [{"type": "box", "name": "ground", "center": [0, 0, -10], "size": [20000, 20000, 20]}]},
        "characters": [{"name": "a", "position": [0, 0, 90.15], "params": {"bCanCrouch": true}, "inputs": [
            {"at": 0, "move": [1, 0, 0]}, {"at": 2, "move": [0, 0, 0]}, {"at": 3, "move": [1, 0, 0]}, {"at": 4, "move": [0, 1, 0]},
            {"at": 5, "jump": true}, {"at": 5.2, "jump": false, "move": [1, 0, 0]}, {"at": 7, "crouch": true}, {"at": 8, "crouch": false},
            {"at": 9, "move": [0.6, -0.8, 0]}, {"at": 11, "move": [0, 0, 0]}]}]})
}

fn with(change: impl FnOnce(&mut Value)) -> Value {
    let mut scenario = game();
    change(&mut scenario);
    scenario
}

fn with_shape(shape: Value) -> Value {
    with(|game| game["level"]["shapes"].as_array_mut().unwrap().push(shape))
}

/// The real game is `changed`, and the scenario is the plain one.
fn planted(changed: &Value) -> Replay {
    replayed(&game(), &rounded(&record(changed), 4, 3))
}

/// Before the course's steps, stairs, ramps, corners, ditch, low ceiling, rubble, terrain and machines, and in its pool.
const STARTS: [[f64; 3]; 17] = [
    [300.0, 0.0, 0.0],
    [1650.0, 0.0, 0.0],
    [3600.0, 0.0, 0.0],
    [4500.0, 1300.0, 180.0],
    [3500.0, 1300.0, 180.0],
    [2500.0, 1300.0, 180.0],
    [1600.0, 1300.0, 180.0],
    [700.0, 1300.0, 180.0],
    [0.0, -1400.0, 0.0],
    [1900.0, -1400.0, 0.0],
    [3000.0, -1400.0, 0.0],
    [4000.0, -1400.0, 0.0],
    [0.0, 2600.0, 0.0],
    [900.0, 2600.0, 0.0],
    [3100.0, 2600.0, 0.0],
    [3800.0, 2600.0, 0.0],
    [5100.0, 2600.0, 0.0],
];

/// Restless play on the course, at uneven frames.
fn play(seed: u64) -> Value {
    let mut random = Random(seed);
    let (rate, [x, y, heading]) =
        ([30.0, 60.0, 120.0][seed as usize % 3], STARTS[seed as usize % STARTS.len()]);
    let frame_times: Vec<_> = (0..240)
        .map(|_| random.between(0.7, 1.3) / rate * if random.unit() < 0.02 { 5.0 } else { 1.0 })
        .collect();
    let key = |index: u32| {
        let (yaw, effort) =
            (heading + random.between(-70.0, 70.0), random.between(-0.2, 3.0).clamp(0.0, 1.0));
        json!({"at": f64::from(index * 15) / rate, "move": [effort, 0, 0], "look": {"yaw": yaw}, "jump": random.unit() < 0.25, "crouch": random.unit() < 0.15})
    };
    json!({"version": 1, "tick_rate": rate, "duration": 240.0 / rate, "frame_times": frame_times, "level": {"builtin": "course@1"},
        "rules": if seed.is_multiple_of(2) { "unreal" } else { "guarded" },
        "characters": [{"name": "a", "position": [x, y, 90.15], "move_space": "view", "params": {"bCanCrouch": true, "JumpMaxHoldTime": 0.1 * (seed % 3) as f64},
            "inputs": (0..16).map(key).collect::<Vec<_>>()}]})
}

#[test]
fn two_hundred_rounded_recordings_of_our_own_play_agree_in_every_row() {
    let mut modes = std::collections::BTreeSet::new();
    for seed in 0..200 {
        let mut scenario = play(seed);
        let [places, dt_places] = [[4, 6], [3, 6], [4, 4], [2, 5]][seed as usize / 3 % 4];
        let csv = rounded(&record(&scenario), places, dt_places);
        modes.extend(csv.lines().map(|line| line.rsplit(',').next().unwrap().to_owned()));
        scenario.as_object_mut().unwrap().remove("frame_times");
        let found = replayed(&scenario, &csv);
        assert!(
            found.rows == 241 && found.disagreements.is_empty(),
            "seed {seed}: {:#?}",
            found.episodes
        );
    }
    assert!(
        ["walking", "falling", "swimming"].iter().all(|mode| modes.contains(*mode)),
        "{modes:?}"
    );
}

#[test]
fn every_standalone_preset_agrees_with_its_own_recording() {
    let mut count = 0;
    for file in std::fs::read_dir("scenarios").unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&file).unwrap();
        let start =
            Simulation::new(sweeplab::tools::prepare(Scenario::from_json(&text).unwrap()).unwrap())
                .unwrap();
        if start.scenario().view_names().count() > 1 {
            continue;
        }
        let mut csv = Vec::new();
        write_recording(&mut start.clone(), 0, &mut csv).unwrap();
        let found = replay(&start, &Recording::read(&csv).unwrap(), Options::default()).unwrap();
        assert!(found.disagreements.is_empty(), "{}: {:#?}", file.display(), found.episodes);
        count += 1;
    }
    assert!(count >= 10);
}

#[test]
fn a_changed_setting_is_fitted() {
    let cases = [
        ("GroundFriction", json!(5.0)),
        ("MaxWalkSpeed", json!(595.0)),
        ("MaxAcceleration", json!(1500.0)),
        ("BrakingDecelerationWalking", json!(512.0)),
        ("JumpZVelocity", json!(700.0)),
        ("GravityScale", json!(1.75)),
        ("AirControl", json!(0.35)),
        ("MaxWalkSpeedCrouched", json!(220.0)),
        ("CrouchedHalfHeight", json!(60.0)),
        ("bCanCrouch", json!(false)),
    ];
    for (name, value) in cases {
        let found = planted(&with(|game| game["characters"][0]["params"][name] = value.clone()));
        let [only] = &found.suggestions[..] else { panic!("{name}: {:#?}", found.suggestions) };
        assert_eq!((only.setting.as_str(), json!(only.value)), (name, value), "{}", only.sentence);
        assert!(
            only.sentence.contains("all 400 rows agree")
                && found.surfaces.is_empty()
                && found.actions.is_empty()
        );
    }
}

#[test]
fn settings_that_do_the_same_are_both_named() {
    let found = planted(&with(|game| {
        game["characters"][0]["params"]["bUseSeparateBrakingFriction"] = json!(true)
    }));
    assert_eq!(
        found.suggestions[0].sentence,
        "With BrakingFrictionFactor 0, all 400 rows agree. This recording can't tell that from bUseSeparateBrakingFriction on."
    );
}

#[test]
fn several_settings_are_fitted_one_after_another() {
    let changes = json!({"bCanCrouch": true, "MaxWalkSpeed": 500.0, "JumpZVelocity": 700.0, "AirControl": 0.35, "BrakingDecelerationWalking": 2000.0});
    let found = planted(&with(|game| game["characters"][0]["params"] = changes.clone()));
    assert!(
        found.suggestions.len() == 4
            && found.suggestions.iter().all(|each| json!(each.value) == changes[&each.setting]),
        "{:#?}",
        found.suggestions
    );
    assert!(found.suggestions[3].sentence.contains("all 400 rows agree"));
}

#[test]
fn a_limit_is_given_as_a_bound() {
    let mut scenario =
        with_shape(json!({"type": "box", "center": [5500, 0, 17.5], "size": [10000, 20000, 35]}));
    let level = scenario.clone();
    scenario["characters"][0]["params"]["MaxStepHeight"] = json!(20);
    let found = replayed(&level, &rounded(&record(&scenario), 4, 3));
    assert!(
        found.suggestions[0]
            .sentence
            .starts_with("With MaxStepHeight 34 or less, all 400 rows agree."),
        "{:#?}",
        found.suggestions
    );
}

#[test]
fn a_launch_and_a_teleport_each_spoil_one_row_and_no_more() {
    let events = json!([{"at": 1, "launch": [200, 0, 500]}, {"at": 6.5, "teleport": [-900, 40, 90.15]}, {"at": 10, "impulse": [0, 400, 0]}]);
    let changed = with(|game| game["events"] = events);
    let found = planted(&changed);
    assert_eq!(found.disagreements.iter().map(|each| each.row).collect::<Vec<_>>(), [31, 196, 301]);
    let actions: Vec<_> =
        found.actions.iter().map(|each| (each.kind, each.vector.round())).collect();
    let expected = [
        (GameActionKind::Launch, [200.0, 0.0, 500.0]),
        (GameActionKind::Teleport, [-900.0, 40.0, 90.0]),
        (GameActionKind::Impulse, [0.0, 400.0, 0.0]),
    ];
    assert_eq!(actions, expected.map(|(kind, vector)| (kind, DVec3::from_array(vector))));
    assert!(
        found.suggestions.is_empty()
            && found.episodes.iter().all(|episode| episode.cause.is_some())
    );
    // A stretch has them as events, so it ends where the game did.
    assert!(
        Simulation::new(found.stretch(20, 350).unwrap())
            .unwrap()
            .run()
            .iter()
            .all(|verdict| verdict.failure.is_none())
    );
    assert!(replayed(&changed, &rounded(&record(&changed), 4, 3)).disagreements.is_empty());
}

#[test]
fn a_surface_that_the_level_lacks_is_found_where_it_must_be() {
    let face = |found: &Replay| {
        let slab = found.surfaces[0].missing.unwrap();
        slab.center + slab.rotation.quat() * DVec3::X * slab.size.x / 2.0
    };
    let wall = planted(&with_shape(
        json!({"type": "box", "center": [850, 0, 200], "size": [100, 20000, 400]}),
    ));
    assert!(
        wall.surfaces[0].sentence.contains("a wall") && (face(&wall).x - 800.0).abs() < 0.6,
        "{:#?}",
        wall.surfaces
    );
    assert_eq!((wall.surfaces.len(), wall.surfaces[0].rows), (1, wall.disagreements.len()));
    let floor = planted(&with_shape(
        json!({"type": "box", "center": [700, 0, 10], "size": [400, 400, 20]}),
    ));
    assert!(
        floor.surfaces[0].sentence.contains("a floor") && (face(&floor).z - 20.0).abs() < 0.3,
        "{:#?}",
        floor.surfaces
    );
    let ceiling = planted(&with_shape(
        json!({"type": "box", "center": [0, 0, 250], "size": [20000, 20000, 20]}),
    ));
    assert!(
        ceiling.surfaces[0].sentence.contains("a ceiling")
            && (face(&ceiling).z - 240.0).abs() < 2.0,
        "{:#?}",
        ceiling.surfaces
    );
    assert!([wall, floor, ceiling].iter().all(|found| found.suggestions.is_empty()));
}

#[test]
fn a_setting_that_shows_only_along_a_missing_wall_is_found() {
    let inputs = json!([{"at": 0, "move": [1, 0, 0]}, {"at": 2, "move": [0, 1, 0]}, {"at": 3, "move": [1, 0, 0]}]);
    let mut changed =
        with_shape(json!({"type": "box", "center": [850, 0, 200], "size": [100, 20000, 400]}));
    changed["characters"][0]["inputs"] = inputs;
    changed["characters"][0]["params"]["GroundFriction"] = json!(5);
    assert_eq!(
        planted(&changed).suggestions[0].sentence,
        "With GroundFriction 5 and the level mended, all 400 rows agree."
    );
}

#[test]
fn a_shape_that_the_game_passes_through_is_named() {
    let level = with_shape(
        json!({"type": "box", "name": "hedge", "center": [850, 0, 200], "size": [100, 400, 400]}),
    );
    let found = replayed(&level, &rounded(&record(&game()), 4, 3));
    assert_eq!(
        (found.surfaces.len(), found.surfaces[0].extra, found.surfaces[0].rows),
        (1, Some(1), found.disagreements.len())
    );
    assert!(found.surfaces[0].sentence.contains("`hedge`") && found.episodes[0].ours.is_some());
}

#[test]
fn a_missing_column_is_inferred_and_an_unused_one_is_named() {
    let csv = rounded(&record(&game()), 4, 3);
    let cases: [(&[&str], &str); 6] = [
        (&["jump"], "no jump"),
        (&["crouch"], "no crouch"),
        (&["mode"], "no mode"),
        (&["vx", "vy", "vz"], "velocity was inferred"),
        (&["input_z", "view_yaw", "view_pitch"], "no input_z"),
        (&["jump", "crouch", "mode", "vx", "vy", "vz"], "no jump"),
    ];
    let slippery = rounded(
        &record(&with(|game| game["characters"][0]["params"]["MaxWalkSpeed"] = json!(450))),
        4,
        3,
    );
    for (columns, note) in cases {
        let found = replayed(&game(), &without(&csv, columns));
        assert!(
            found.disagreements.is_empty() && found.notes.join(" ").contains(note),
            "{columns:?}: {:#?} {:?}",
            found.episodes,
            found.notes
        );
        let found = replayed(&game(), &without(&slippery, columns));
        assert_eq!(
            found.suggestions.first().map(|each| json!([each.setting, each.value])),
            Some(json!(["MaxWalkSpeed", 450.0])),
            "{columns:?}"
        );
    }
    let extra: String = csv
        .lines()
        .enumerate()
        .map(|(row, line)| format!("{line},{}\n", if row == 0 { "health" } else { "100" }))
        .collect();
    assert_eq!(replayed(&game(), &extra).notes, ["This column is not used: health."]);
}

#[test]
fn a_recording_may_start_in_the_middle_of_play() {
    let csv = rounded(&record(&game()), 4, 3);
    let lines: Vec<_> = csv.lines().collect();
    // At speed, in a jump with the key still down, and crouched.
    for first in [40, 153, 225] {
        let late = [&lines[..1], &lines[first + 1..]].concat().join("\n");
        for csv in [late.clone(), without(&late, &["vx", "vy", "vz", "mode"])] {
            let found = replayed(&game(), &csv);
            assert!(found.disagreements.is_empty(), "from row {first}: {:#?}", found.episodes);
        }
        let stretch = replayed(&game(), &late).stretch(0, 100).unwrap();
        assert_eq!(Simulation::new(stretch).unwrap().run()[0].failure, None, "from row {first}");
    }
}

#[test]
fn spreadsheets_locales_and_logs_give_the_same_result() {
    let csv = rounded(
        &record(&with(|game| game["events"] = json!([{"at": 1, "launch": [200, 0, 500]}]))),
        4,
        3,
    );
    let result = |bytes: &[u8]| {
        let found =
            replay(&start(&game()), &Recording::read(bytes).unwrap(), Options::default()).unwrap();
        (
            found.rows,
            found
                .disagreements
                .iter()
                .map(|each| (each.row, format!("{:.3}", each.error)))
                .collect::<Vec<_>>(),
        )
    };
    let german = rewritten(&csv, ";", |heading, cell| {
        Some(match (heading, cell) {
            ("jump" | "crouch", "0") => "FALSCH".into(),
            ("jump" | "crouch", "1") => "WAHR".into(),
            _ => cell.replace('.', ","),
        })
    });
    let unreal = rewritten(&csv, "\t", |heading, cell| {
        Some(match (heading, cell) {
            ("dt", "dt") => "DeltaTime (ms)".into(),
            ("dt", _) => (cell.parse::<f64>().unwrap() * 1000.0).round().to_string(),
            ("x" | "y" | "z", _) if heading == cell => format!("Location.{}", cell.to_uppercase()),
            ("jump", "jump") => "bPressedJump".into(),
            ("mode", "walking") => "EMovementMode::MOVE_Walking".into(),
            ("mode", "falling") => "3".into(),
            _ => cell.into(),
        })
    });
    let reversed: String =
        csv.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(", ") + "\r\n").collect();
    let printed = csv.lines().map(|line| {
        let cells: Vec<_> = line.split(',').collect();
        let vector = |at: usize, name: &str| if cells[0] == "dt" { name.into() } else { format!("X={} Y={} Z={}", cells[at], cells[at + 1], cells[at + 2]) };
        let row = [cells[0], &vector(1, "input"), cells[4], cells[5], &vector(8, "location"), &vector(11, "velocity"), cells[14]].join(";");
        format!("[2026.01.01-10.00.00:000][ 12]LogBlueprintUserMessages: [BP_Hero_C_0] {row}\n[2026.01.01-10.00.00:001][ 12]LogAudio: Playing \"step, 1\n")
    });
    let variants: [Vec<u8>; 7] = [
        format!("\u{feff}sep=;\r\n{german};;;\r\n").into(),
        rewritten(&csv, ",", |_, cell| Some(format!("\"{}\"", cell.replace('.', ",")))).into(),
        [0xff, 0xfe].into_iter().chain(unreal.encode_utf16().flat_map(u16::to_le_bytes)).collect(),
        format!("Stairs at 30 fps\n\n{reversed}").into(),
        printed.collect::<String>().into(),
        format!("{csv}0.033,1,0,0,0,0,0,0,17").into(),
        format!("{}\n{csv}", csv.lines().take(9).collect::<Vec<_>>().join("\n")).into(),
    ];
    let expected = result(csv.as_bytes());
    assert_eq!((expected.0, expected.1.len()), (401, 1));
    variants
        .iter()
        .enumerate()
        .for_each(|(index, bytes)| assert_eq!(result(bytes), expected, "variant {index}"));
}

#[test]
fn a_bad_recording_is_refused_with_its_place() {
    let (heading, row) =
        ("dt,input_x,input_y,jump,x,y,z,mode\n", "0.03,1,0,0,1.5,0,90.15,walking\n");
    let cases = [
        (String::new(), "no heading"),
        (format!("{heading}{row}"), "at least one update"),
        (format!("time,x,y,z\n{row}"), "use `compare`"),
        (format!("dt,input_x,x,y\n{row}"), "line 1: the heading has no column for z"),
        (format!("dt,input_x,x,y,z,pos_x\n{row}"), "`x` and `pos_x` mean the same"),
        (format!("{heading}{row}0.03,1,0,0,nan,0,90.15,walking\n{row}"), "line 3: x is `nan`"),
        (format!("{heading}{row}0.03,1,0,0,,0,90.15,walking\n{row}"), "line 3: x is missing"),
        (
            format!("{heading}{row}#DIV/0!,1,0,0,1,0,90.15,walking\n{row}"),
            "line 3: dt is `#DIV/0!`",
        ),
        (format!("{heading}{row}-0.03,1,0,0,1,0,90.15,walking\n"), "line 3: time goes back"),
        (format!("{heading}{row}0.03,1,0,maybe,1,0,90.15,walking\n"), "line 3: jump is `maybe`"),
        (format!("{heading}{row}0.03,1,0,0,1,0,90.15,dancing\n"), "line 3: the mode is `dancing`"),
        (
            format!("{heading}{row}0.03,1,0,0,1e99,0,90.15,walking\n"),
            "line 3: x is `1e99`, and the limit",
        ),
        (
            format!("{heading}{row}0,03,1,0,0,1,5,0,90,15,walking\n"),
            "line 3: it has 11 cells, and the heading has 8. If its decimal mark",
        ),
    ];
    for (text, cause) in cases {
        let error = Recording::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn the_command_exports_replays_and_cuts_a_stretch_that_can_be_minimized_and_shared() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let [level, stretch] = ["replay-level.json", "replay-stretch.json"]
        .map(|name| folder.join(name).display().to_string());
    std::fs::write(&level, game().to_string()).unwrap();
    let own = sweeplab(&["run", &level, "--recording"], "").1;
    assert!(own.starts_with(
        "dt,input_x,input_y,input_z,jump,crouch,view_yaw,view_pitch,x,y,z,vx,vy,vz,mode\n0,0,0,"
    ));
    assert_eq!(
        sweeplab(&["replay", &level, "-"], &own),
        (0, "All 400 rows after the start agree.\n".into(), String::new())
    );
    assert_eq!(sweeplab(&["replay", &level, "-"], "hello").0, 2);

    let slow = record(&with(|game| game["characters"][0]["params"]["MaxWalkSpeed"] = json!(400)));
    let (status, out, _) = sweeplab(
        &["replay", &level, "-", "--json", "--out", &stretch, "--from", "100", "--to", "200"],
        &slow,
    );
    let found: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        json!([
            status,
            found["rows"],
            found["suggestions"][0]["setting"],
            found["suggestions"][0]["value"]
        ]),
        json!([1, 401, "MaxWalkSpeed", 400.0])
    );
    assert!(
        found["disagreements"][0]["row"] == 6
            && found["disagreements"][0]["error"].as_f64() > Some(0.05),
        "{}",
        found["disagreements"][0]
    );
    let saved: Value = serde_json::from_str(&std::fs::read_to_string(&stretch).unwrap()).unwrap();
    assert_eq!(
        (saved["frame_times"].as_array().unwrap().len(), saved.get("recorded")),
        (100, None)
    );
    let link = sweeplab(&["link", &stretch, "--base-url", "https://example.org/"], "").1;
    assert_eq!(
        sweeplab(&["run", link.trim(), "--frames"], "").1,
        sweeplab(&["run", &stretch, "--frames"], "").1
    );
    assert_eq!(
        [sweeplab(&["run", &stretch], "").0, sweeplab(&["minimize", &stretch, "-o", "-"], "").0],
        [1, 0]
    );
}

#[test]
fn uneven_frames_are_simulated_as_given_and_checked() {
    let mut run = start(&game());
    let times: Vec<_> = (0..3).map(|_| run.step_traced()[0].dt).collect();
    assert_eq!(times, [0.031, 0.032, 0.033]);
    let refusal =
        |scenario: Value| Scenario::from_json(&scenario.to_string()).unwrap_err().to_string();
    assert!(refusal(with(|game| game["frame_times"][2] = json!(-1))).contains("frame_times[2]"));
    assert!(
        refusal(with(|game| game["network"] = json!({"clients": [{"name": "k"}]})))
            .contains("does not go with a `network`")
    );
}
