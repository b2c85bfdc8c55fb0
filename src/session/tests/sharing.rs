//! Links and reports of live play.

use super::*;
use crate::share::{Replay, Shared, bug_report};

const BASE: &str = "https://example.org/sweeplab/";

/// A minute on the course. The mouse never rests, and is read 30 times a second as the page reads
/// it; the keys change about three times a second.
fn a_restless_minute(seed: u64) -> Session {
    let (mut session, mut random) = (open("tour"), Random(seed));
    let (mut yaw, mut turn, mut stick, mut jump) = (0.0, 0.0, [1.0, 0.0], false);
    for tick in 0..3600 {
        if tick % 2 == 0 {
            // Degrees a reading: about 100° a second on average, with a pixel or two of tremor.
            turn = 0.92 * turn + 5.0 * (random.unit() - 0.5);
            yaw += turn + (random.unit() - 0.5);
        }
        if random.unit() < 2.0 / 60.0 {
            stick = [0, 1].map(|_| (random.unit() * 3.0).floor() - 1.0);
        }
        jump ^= random.unit() < if jump { 0.1 } else { 0.01 };
        let [forward, right] = stick;
        let drive = Command::Drive {
            character: 0,
            forward,
            right,
            yaw,
            pitch: 0.0,
            jump,
            crouch: false,
            sprint: false,
            custom: Default::default(),
        };
        session.apply(&drive).unwrap();
        session.step().unwrap();
    }
    session
}

#[test]
fn a_minute_of_keyboard_and_mouse_fits_in_2000_characters() {
    for seed in 1..=3 {
        let shared = a_restless_minute(seed).shared(Default::default()).unwrap();
        let link = shared.to_link(BASE).unwrap();
        println!("a minute of play: {} characters", link.len());
        assert!(link.len() <= 2000, "{} characters", link.len());
        let opened = Shared::from_link(&link).unwrap();
        assert_eq!(opened.scenario.to_json(), shared.scenario.to_json());
        assert_eq!(
            opened.fingerprint.compare(Simulation::new(opened.scenario).unwrap()),
            Replay::Matched
        );
    }
}

#[test]
fn the_fingerprint_says_from_when_a_replay_differs() {
    let mut session = open("tour");
    let sent = Shared::of(session.playback().simulation().clone());
    session.go_to(1000);
    let slower = Command::SetParam {
        character: None,
        name: "max_walk_speed".into(),
        value: ParamValue::Number(20.0),
    };
    session.apply(&slower).unwrap();
    session.expect_replay(sent.fingerprint);
    assert_eq!(session.take_replay(), None);
    session.survey(u64::MAX).unwrap();
    // 40 checks over 4,500 ticks fall at 900 and at 1,012.
    let changes = Default::default();
    assert_eq!(session.take_replay(), Some(Replay::Differs { from: 901, by: 1012, changes }));
}

#[test]
fn a_report_keeps_markup_inert_and_gives_a_drag_one_row() {
    let mut scenario = open("tour").scenario();
    scenario.document.name = Some("<img src=x> [a](b)\n# c".into());
    let mut session = start(scenario);
    for height in [44.0, 43.0, 42.0] {
        session
            .apply(&Command::SetParam {
                character: None,
                name: "max_step_height".into(),
                value: ParamValue::Number(height),
            })
            .unwrap();
        session.step().unwrap();
    }
    session.go_to(240);
    let mut scenario = session.scenario();
    scenario.document.presentation.note = Some("```\n- \u{1b}[2J".into());
    let report =
        bug_report(&scenario, Some("https://example.org/#v1.x"), &session.playback().explain(0, 0));
    assert!(
        report
            .starts_with("### \\<img src=x\\> \\[a\\](b) \\# c\n\n> \\`\\`\\`  \n> \\-  \\[2J  \n"),
        "{report}"
    );
    assert!(
        report.contains("**Blocked: the step is 44.0 cm high and MaxStepHeight is 42.**"),
        "{report}"
    );
    assert!(
        report.contains("| `MaxStepHeight` | 42 | 45 | A | 0.03 s |") && !report.contains("| 43 |")
    );
    assert!(report.contains("| `AirControl` | 0.35 | 0.05 | A | the start |"));
}
