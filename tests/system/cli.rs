//! The `sweeplab` command.

use crate::support::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn spawn(arguments: &[&str], input: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sweeplab"));
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

/// The exit status, standard output and standard error.
pub fn sweeplab(arguments: &[&str], input: &str) -> (i32, String, String) {
    let output = spawn(arguments, input).wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn run(changes: Value, flags: &[&str]) -> (i32, String, String) {
    sweeplab(&[&["run", "-"], flags].concat(), &game(50.0, changes).to_string())
}

#[test]
fn the_exit_status_tells_held_from_failed_from_refused() {
    let (status, out, _) =
        run(json!({"expect": [{"from": 2, "to": 3, "travel": [0, 0.1], "x": [500, null]}]}), &[]);
    assert!(status == 0 && out.contains("1 of 1 expectations hold"), "{out}");

    let (status, out, _) = run(
        json!({"expect": [{"at": 0, "z": [90, 91]}, {"from": 0, "to": 3, "view": "a", "x": [null, 1]}]}),
        &[],
    );
    assert!(
        status == 1
            && out
                .contains("FAIL  from 0 to 3 s, in view a: x at most 1; but x is 1.7067 at tick 2"),
        "{out}"
    );

    for failing in [
        json!({"mode": "falling"}),
        json!({"travel": [0, 500]}),
        json!({"speed": [0, 599]}),
        json!({"vz": [1, 2]}),
    ] {
        assert_eq!(
            run(json!({"expect": [with(failing, json!({"from": 0, "to": 3}))]}), &["--frames"]).0,
            1
        );
    }

    let (status, out, error) = run(json!({"level/shapes/0/size": "big"}), &[]);
    assert!(status == 2 && out.is_empty() && error.contains("level.shapes[0].size"), "{error}");
    let (status, _, error) = sweeplab(&["run", "no-such-file.json"], "");
    assert!(status == 2 && error.contains("no-such-file.json"), "{error}");
}

#[test]
fn frames_are_json_lines_that_read_back_to_the_same_bits() {
    let (status, out, _) = run(json!({}), &["--frames"]);
    let lines: Vec<_> = out.lines().collect();
    assert_eq!((status, lines.len()), (0, 181 * 3));
    assert!(lines[0].starts_with(
        r#"{"tick":0,"time":0.0,"view":"authority","character":"a","position":[0.0,0.0,90.15],"#
    ));
    let mut simulation = start(&game(50.0, json!({})));
    (0..40).for_each(|_| simulation.step());
    let x = lines[40 * 3 + WATCHER]
        .split_once(r#""mesh_position":["#)
        .unwrap()
        .1
        .split(',')
        .next()
        .unwrap();
    assert_eq!(x.parse::<f64>().unwrap(), simulation.frame(WATCHER, 0).mesh_position.unwrap().x);
}

#[test]
fn a_closed_pipe_ends_the_frames_quietly() {
    let mut child =
        spawn(&["run", "-", "--frames"], &game(50.0, json!({"duration": 80_000})).to_string());
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let (_, out, _) = run(json!({"name": "\u{1b}[2J", "characters/0/name": "\u{7}"}), &[]);
    let (_, _, error) = run(json!({"\u{1b}[2J": 1}), &[]);
    assert!(out.contains("[2J") && error.contains("[2J"));
    assert!(!(out + &error).contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn it_bakes_a_navigation_mesh_by_itself() {
    assert_eq!(
        sweeplab(&["run", concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/nav-patrol.json")], "").0,
        0
    );
}

/// An empty folder of a test's own.
fn folder(name: &str) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    drop(std::fs::remove_dir_all(&path));
    std::fs::create_dir_all(&path).unwrap();
    path
}

fn contents(folder: &str) -> Vec<(String, String)> {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), std::fs::read_to_string(entry.path()).unwrap())
    };
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(read).collect();
    files.sort();
    files
}

#[test]
fn a_hunt_is_the_same_on_any_number_of_threads_and_its_files_fail_and_shrink() {
    let level =
        crate::hunt::FIVE_TRAPS.replace("press", "../\\u001b[2J").replace("Five traps", "../x");
    let hunt = |threads: &str, seed: &str| {
        let out = folder(&format!("hunt-{threads}-{seed}"));
        let flags =
            ["--ticks", "40000", "--seed", seed, "--threads", threads, "--json", "--out", &out];
        (sweeplab(&[&["hunt", "-"], &flags[..]].concat(), &level), contents(&out), out)
    };
    let ((status, report, progress), files, out) = hunt("1", "0");
    assert_eq!((status, progress.as_str(), files.len()), (1, "", 5));
    let (other, other_files, _) = hunt("5", "0");
    assert!(other.1 == report && other_files == files);
    assert!(hunt("5", "1").1 != files);

    let (status, summary, _) = sweeplab(&["run", &out], "");
    assert!(status == 1 && summary.contains("0 of 5 scenarios pass"), "{summary}");
    let report: Value = serde_json::from_str(&report).unwrap();
    let file = format!("{out}/{}", report["findings"][1]["file"].as_str().unwrap());
    let (status, summary, _) = sweeplab(&["minimize", &file, "-o", &file], "");
    assert!(status == 0 && summary.contains("never crushed"), "{summary}");
    assert_eq!(sweeplab(&["run", &file], "").0, 1);
    assert!(!sweeplab(&["hunt", "-", "--ticks", "40000"], &level).1.contains('\u{1b}'));
}

#[test]
fn hunt_and_minimize_tell_nothing_found_from_bad_input() {
    let (status, out, _) = sweeplab(&["hunt", "-", "--ticks", "2000"], crate::hunt::CLEAN);
    assert!(status == 0 && out.contains("no faults"), "{out}");
    assert_eq!(sweeplab(&["hunt", "-"], "{").0, 2);

    let kept = format!("{}/kept.json", folder("minimize"));
    std::fs::write(&kept, "mine").unwrap();
    let (status, _, error) = sweeplab(&["minimize", "-", "-o", &kept], crate::hunt::CLEAN);
    assert!(status == 2 && error.contains("no expectations"), "{error}");
    assert_eq!(std::fs::read_to_string(&kept).unwrap(), "mine");
}

#[test]
fn run_takes_many_files_and_folders_and_gives_the_worst_status() {
    let root = folder("many");
    assert!(sweeplab(&["run", &root], "").2.contains("no .json files"));
    std::fs::create_dir(format!("{root}/inner")).unwrap();
    let write = |name: &str, mode: &str| {
        let document = game(0.0, json!({"expect": [{"at": 1, "mode": mode}]}));
        std::fs::write(format!("{root}/{name}"), document.to_string()).unwrap();
        sweeplab(&["run", &root], "")
    };
    write("notes.txt", "not a mode");
    assert_eq!(write("b.json", "walking").0, 0);
    let (status, out, _) = write("inner/c.json", "falling");
    assert!(
        status == 1 && out.contains("c.json") && out.contains("1 of 2 scenarios pass"),
        "{out}"
    );
    let (status, out, error) = write("a.json", "not a mode");
    assert!(
        status == 2 && out.contains("1 of 3 scenarios pass") && error.contains("a.json"),
        "{error}"
    );
    let good = format!("{root}/b.json");
    assert_eq!(sweeplab(&["run", &good, &good], "").0, 0);
    assert_eq!(sweeplab(&["run", &good, &good, "--frames"], "").0, 2);
}

#[test]
fn a_failure_that_a_guard_cures_says_so() {
    let mut creeping = preset("climbs-past-the-step-height");
    creeping["expect"] = json!([{"at": 2, "z": [90, 91]}]);
    let (status, out, _) = sweeplab(&["run", "-"], &creeping.to_string());
    assert!(status == 1 && out.contains("under Unreal-style rules"), "{out}");
    assert!(out.contains("it is cured with guard_edge_creep on."), "{out}");
}
