//! Reading and writing scenarios.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::scenario::{Scenario, decode_text};
use sweeplab::sim::Simulation;

fn plain() -> Value {
    json!({
        "version": 1, "name": "名前 // not a comment, ]", "duration": 1,
        "level": {"shapes": [floor(), {"type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]]}]},
        "characters": [{"name": "a", "position": [0, 0, 90.15], "params": {"max_walk_speed": 300, "can_walk_off_ledges": false},
            "inputs": [{"at": 0, "move": [1, 0, 0]}]}],
    })
}

fn refusal(text: &str) -> String {
    Scenario::from_json(text).and_then(Simulation::new).err().expect("it was accepted").to_string()
}

#[test]
fn each_fault_is_named_with_its_field() {
    let flat = json!({"type": "convex", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]});
    let cases = [
        (json!({"version": 2, "novelty": 1}), "version: this scenario is version 2"),
        (json!({"tick_rate": 0}), "tick_rate: must be from 1 to 10000, and is 0.0."),
        (json!({"duration": "long"}), "duration (line 1): must be a number, and is text."),
        (json!({"durations": 1}), "durations (line 1): unknown field. Did you mean `duration`?"),
        (
            json!({"level/builtin": "course"}),
            "level.builtin: there is no built-in level named `course`. Did you mean `course@1`?",
        ),
        (json!({"level/shapes/0/size": [1, -1, 1]}), "level.shapes[0].size: must be above zero."),
        (
            json!({"level/shapes/0/size": [1, 1]}),
            "level.shapes[0].size (line 1): must list 3 values, and lists 2.",
        ),
        (
            json!({"level/shapes/0/size": [1, 1, null]}),
            "level.shapes[0].size[2] (line 1): must be a number, and is null.",
        ),
        (json!({"level/shapes/0/center": null}), "level.shapes[0].center: is missing."),
        (
            json!({"level/shapes/0/radius": 5}),
            "level.shapes[0].radius: does not belong to this type.",
        ),
        (
            json!({"level/shapes/0/type": "spere"}),
            "level.shapes[0].type (line 1): unknown value `spere`. Did you mean `sphere`?",
        ),
        (
            json!({"level/shapes/0/motion/reverse_every": 0}),
            "level.shapes[0].motion.reverse_every: must be above zero.",
        ),
        (
            json!({"level/shapes/0/name": "me", "level/shapes/0/parent": "me"}),
            "level.shapes[0].parent: the parent is missing, or",
        ),
        (
            json!({"level/shapes/1/triangles/0": [0, 1, 3]}),
            "level.shapes[1].triangles[0]: there is no vertex 3",
        ),
        (
            json!({"level/shapes/1/triangles/0": [0, 1, 1.5]}),
            "level.shapes[1].triangles[0][2] (line 1): must be a whole number",
        ),
        (json!({"level/shapes/1": flat}), "level.shapes[1].points: the points lie in one plane"),
        (json!({"characters": []}), "characters: there must be from 1"),
        (json!({"characters": [{"name": "a"}]}), "characters[0].position (line 1): is missing."),
        (
            json!({"characters/0/owner": "x"}),
            "characters[0].owner: only a scenario with a `network` has owners.",
        ),
        (
            json!({"characters/0/params/max_step_hight": 4}),
            "characters[0].params.max_step_hight: there is no such parameter. Did you mean `max_step_height`?",
        ),
        (
            json!({"characters/0/params/capsule_radius": -4}),
            "characters[0].params.capsule_radius: must be a number from 0.5 to 10000.",
        ),
        (
            json!({"characters/0/params/can_crouch": 1}),
            "characters[0].params.can_crouch: must be true or false.",
        ),
        (
            json!({"characters/0/params/MaxWalkSpeed": 1}),
            "characters[0].params.max_walk_speed: this parameter is given twice.",
        ),
        (
            json!({"characters/0/params": {"walkable_floor_angle": 30, "walkable_floor_z": 0.5}}),
            "characters[0].params.walkable_floor_z: the walkable angle and z disagree",
        ),
        (
            json!({"characters/0/inputs": [{"at": 1}, {"at": 0}]}),
            "characters[0].inputs[1].at: is earlier than the entry before it",
        ),
        (
            json!({"characters/0/inputs/0/play": "rol"}),
            "characters[0].inputs[0].play: there is no clip or source named `rol`. Did you mean `roll`?",
        ),
        (
            json!({"root_motion": [{"name": "x", "type": "jump", "distance": 1, "height": 1}]}),
            "root_motion[0].duration: is missing.",
        ),
        (
            json!({"network/clients": [{"name": "a", "loss": 5}]}),
            "network.clients[0].loss: must be from 0 to 1",
        ),
        (
            json!({"network/clients": [{"name": "a"}, {"name": "a"}]}),
            "network.clients[1].name: this name is taken already.",
        ),
        (
            json!({"events": [{"at": 0, "link": {}}]}),
            "events[0].link: the scenario has no network.",
        ),
        (json!({"expect": [{"at": 0}]}), "expect[0]: tests nothing"),
        (
            json!({"expect": [{"at": 5, "x": [0, 1]}]}),
            "expect[0].at: is after the scenario's duration.",
        ),
        (
            json!({"expect": [{"at": 0, "x": [2, 1]}]}),
            "expect[0].x: the minimum is above the maximum.",
        ),
        (
            json!({"expect": [{"at": 0, "view": "b", "x": [0, 1]}]}),
            "expect[0].view: there is no view named `b`.",
        ),
    ];
    for (changes, expected) in cases {
        let found = refusal(&with(plain(), changes).to_string());
        assert!(found.starts_with(expected), "expected: {expected}\n   found: {found}");
    }
}

#[test]
fn broken_text_is_placed_by_its_line() {
    assert_eq!(
        refusal("{\n\"version\": 1,\n\"duration\": true}"),
        "duration (line 3): must be a number, and is true."
    );
    assert!(refusal("{\n\"version\": 1\n\"duration\": 1}").contains("line 3 column 1"));
    assert!(refusal("{\n\"version\": 1,").contains("ends at line 2"));
    assert_eq!(refusal("[1]"), "must be an object, and is a list.");
    assert!(refusal("{\"version\": 1, \"version\": 1}").ends_with("is given twice."));
    assert!(refusal("{\"version\": 1, \"duration\": 1e999}").contains("must be a number"));
    assert!(refusal(&"[".repeat(200_000)).contains("before the JSON is complete"));
}

#[test]
fn files_as_people_and_tools_write_them_read_the_same() {
    let clean = serde_json::to_string_pretty(&plain()).unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let variants = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        format!("{clean}\0\0").into_bytes(),
        format!(
            "// a \"note\"\n{}",
            clean.replace("\"duration\"", "/* two\nlines é */ \"duration\"")
        )
        .into_bytes(),
        clean
            .replace("\"version\": 1", "\"version\": 1.0,")
            .replace("90.15", "90.15, // last\n")
            .into_bytes(),
        clean
            .replace("max_walk_speed", "MaxWalkSpeed")
            .replace("can_walk_off_ledges", "bCanWalkOffLedges")
            .into_bytes(),
    ];
    let expected = finish(&plain());
    for bytes in variants {
        let mut simulation =
            Simulation::new(Scenario::from_json(&decode_text(&bytes).unwrap()).unwrap()).unwrap();
        simulation.run();
        assert!(simulation.frames().eq(expected.frames()));
        assert_eq!(simulation.scenario().name(), expected.scenario().name());
    }
    assert_eq!(
        decode_text(b"{\n\xe9}").unwrap_err().to_string(),
        "line 2 is not UTF-8 text. Save the file as UTF-8."
    );
}

#[test]
fn damaged_text_is_refused_or_runs_but_never_panics() {
    let text = with(plain(), json!({"duration": 0.1, "network/clients": [{"name": "a"}], "expect": [{"at": 0, "x": [0, 1]}]})).to_string();
    let (mut dice, mut accepted) = (Dice(4), 0);
    for _ in 0..4000 {
        let mut chars: Vec<_> = text.chars().collect();
        let at = dice.between(0.0, chars.len() as f64) as usize;
        let extra =
            dice.pick(&["", "\"", "\\", "/*", "//", ",", "-", "0", "e9", "é", "[", "}", "null"]);
        chars.splice(at..at + dice.pick(&[0, 1]), extra.chars());
        if let Ok(mut simulation) =
            Scenario::from_json(&String::from_iter(chars)).and_then(Simulation::new)
        {
            (0..6).for_each(|_| simulation.step());
            assert!(simulation.frames().all(|frame| frame.position.is_finite()));
            accepted += 1;
        }
    }
    assert!((100..2000).contains(&accepted), "{accepted}");
}

#[test]
fn a_keyframe_acts_on_the_first_tick_that_starts_at_its_time() {
    for (at, first_moved) in [(0.5, 31), (0.500_000_9, 31), (0.500_002, 32)] {
        let mut moved = None;
        watch(&with(plain(), json!({"characters/0/inputs/0/at": at})), |simulation| {
            if simulation.frame(AUTHORITY, 0).position.x > 0.0 {
                moved.get_or_insert(simulation.tick());
            }
        });
        assert_eq!(moved, Some(first_moved));
    }
}

#[test]
fn a_hitch_holds_the_frames_still_and_then_takes_one_long_tick() {
    let mut xs = vec![0.0];
    watch(&with(plain(), json!({"hitches": [{"at": 0.5, "duration": 0.2}]})), |simulation| {
        xs.push(simulation.frame(AUTHORITY, 0).position.x)
    });
    assert!(xs[30..42].iter().all(|&x| x == xs[30]));
    assert!((xs[42] - xs[30] - 60.0).abs() < 1e-9 && (xs[43] - xs[42] - 5.0).abs() < 1e-9);
}

#[test]
fn a_view_space_move_is_turned_by_the_views_yaw() {
    let end =
        finish(&with(plain(), json!({"characters/0/move_space": "view", "characters/0/yaw": 90})));
    let frame = end.frame(AUTHORITY, 0);
    assert!(frame.position.x.abs() < 1e-9 && frame.position.y > 250.0 && frame.yaw == 90.0);
}
