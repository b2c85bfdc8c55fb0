//! Playing with a script, and editing it.

use super::Storage;
use crate::movement::ParamValue;
use crate::scenario::Scenario;
use crate::scenario::custom::Custom;
use crate::session::ghosts::Variant;
use crate::session::{Command, Direction, Seek, Session};
use serde_json::json;

fn script(input: &str, extra: &str) -> String {
    let source = format!(
        "fn before_movement() {{ this.state.n += 1;\n if this.input.{input} {{ this.position.x += this.tuning.step }}\n {extra} }}"
    );
    json!({"inputs": {input: {}}, "state": {"n": {}}, "tuning": {"step": {"value": 1}}, "source": source}).to_string()
}

/// Twenty frames, of which the button is down in five.
fn played() -> Session {
    let text = format!(
        r#"{{"version": 1, "duration": 0, "script": {}, "characters": [{{"name": "a", "position": [0, 0, 90.15]}}],
        "level": {{"shapes": [{{"type": "box", "center": [0, 0, -10], "size": [900, 900, 20]}}]}}}}"#,
        script("go", "")
    );
    let mut session = Session::new(Scenario::from_json(&text).unwrap(), None).unwrap();
    for tick in 0..20 {
        let mut drive = super::drive(0.0, 0.0, false);
        if let (Command::Drive { custom, .. }, 10..15) = (&mut drive, tick) {
            *custom = Custom::default();
            custom.push("go", ParamValue::Flag(true));
        }
        session.apply(&drive).unwrap();
        session.step().unwrap();
    }
    session
}

/// The frame on show once it is reached, and the character's x.
fn shown(session: &mut Session) -> (u64, f64) {
    while session.seek(7).unwrap() == Seek::Underway {}
    while !session.survey(7).unwrap() {}
    (session.playback().tick(), session.playback().simulation().frame(0, 0).position.x)
}

#[test]
fn an_edit_plays_the_input_again_beside_the_old_path_and_is_undone_as_one() {
    let mut session = played();
    assert_eq!(shown(&mut session), (20, 5.0));
    assert_eq!(session.playback().timeline().variables(0, 19), [19.0, 19.0, 20.0, 20.0]);
    session.set_script(&script("g", ""), false).unwrap();
    assert_eq!(shown(&mut session), (20, 0.0));
    session.set_script(&script("go", "this.position.x += 1;"), true).unwrap();
    assert_eq!(shown(&mut session), (20, 25.0));
    assert_eq!(
        session.ghost(Variant::BEFORE_EDIT).unwrap().timeline().samples(0)[20].position.x,
        5.0
    );
    assert_eq!(shown(&mut session.reloaded(&mut Storage::default())), (20, 25.0));
    session.take_step(Direction::Undo).unwrap();
    assert_eq!((shown(&mut session), session.has_ghost_before_edit()), ((20, 5.0), false));
}

#[test]
fn a_what_if_sets_a_tuning_value_or_a_switch() {
    let mut session = played();
    session.set_what_if("tuning.step", &ParamValue::Number(3.0)).unwrap();
    session.set_what_if("state.n.rewound", &ParamValue::Flag(false)).unwrap();
    assert_eq!(shown(&mut session.reloaded(&mut Storage::default())), (20, 15.0));
    assert!(session.run().scenario().unwrap().to_json().contains(r#""rewound": false"#));
    assert!(session.set_what_if("state.m.rewound", &ParamValue::Flag(false)).is_err());
    session.set_what_if("tuning.step", &ParamValue::Number(1.0)).unwrap();
    assert_eq!((shown(&mut session), session.run().present.what_if.len()), ((20, 5.0), 1));
}

#[test]
fn an_error_loses_neither_the_text_nor_the_recording() {
    let mut session = played();
    let broken = script("go", "this.stat.n");
    let problems = session.set_script(&broken, false).unwrap();
    assert_eq!((problems[0].line, problems[0].column, shown(&mut session)), (3, 7, (20, 5.0)));
    assert_eq!(session.reloaded(&mut Storage::default()).run().script_draft, Some(broken));

    session.set_script(&script("go", "while this.state.n == 13 {}"), false).unwrap();
    assert_eq!(shown(&mut session), (12, 2.0));
    session.step().unwrap();
    let stop = session.playback().stop().unwrap();
    assert_eq!((session.playback().tick(), stop.tick, stop.error.line), (12, 13, Some(3)));

    let mut session = session.reloaded(&mut Storage::default());
    assert_eq!((shown(&mut session), session.run().script_draft.clone()), ((12, 2.0), None));
    session.set_script(&script("go", ""), false).unwrap();
    session.set_goal(session.end());
    assert_eq!(shown(&mut session), (20, 5.0));
}
