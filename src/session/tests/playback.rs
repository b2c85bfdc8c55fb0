//! Recording, seeking, and drawing between ticks.

use super::*;
use crate::session::judge::Judge;

#[test]
fn the_saved_recording_replays_bit_for_bit_even_after_a_branch() {
    let (mut session, random) = (two_clients(), &mut Random(1));
    let mut seen = play(&mut session, 500, random);
    session.go_to(203);
    session.apply(&drive(1.0, 0.0, false)).unwrap();
    let branch = play(&mut session, 400, random);
    seen.splice(203.., branch);

    let saved = session.scenario().to_json();
    let mut replay = Simulation::new(Scenario::from_json(&saved).unwrap()).unwrap();
    for frame in seen {
        assert_eq!(frames(&replay), frame);
        replay.step();
    }
}

#[test]
fn seeking_equals_playing() {
    let (mut session, random) = (two_clients(), &mut Random(2));
    let seen = play(&mut session, 900, random);
    let history = |session: &Session| session.playback().net_frames(0).cloned().collect::<Vec<_>>();
    let played = history(&session);
    for _ in 0..25 {
        let tick = (random.unit() * 900.0) as usize;
        session.go_to(tick as u64);
        assert_eq!(frames(session.playback().simulation()), seen[tick]);
    }
    session.go_to(900);
    assert!(played.len() == 480 && history(&session) == played);
}

#[test]
fn only_changes_are_recorded_and_a_refused_command_changes_nothing() {
    let mut session = open("tour");
    for tick in 0..100 {
        // Less than one step of 1/1024 turn.
        session.apply(&drive(1.0, f64::from(tick) * 0.001, false)).unwrap();
        session.step().unwrap();
    }
    for value in [10.0, 20.0, 30.0] {
        session.apply(&set("MaxStepHeight", ParamValue::Number(value))).unwrap();
    }
    let saved = session.scenario();
    assert_eq!((saved.document.characters[0].inputs.len(), saved.document.events.len()), (1, 1));
    assert_eq!(session.params(0).max_step_height, 30.0);
    assert!(session.apply(&set("max_step_height", ParamValue::Number(-1.0))).is_err());
    assert!(session.apply(&Command::Release { character: 9 }).is_err());
    assert_eq!(session.scenario().to_json(), saved.to_json());
}

#[test]
fn every_view_is_drawn_at_a_steady_speed_on_any_display() {
    for (tick_rate, display_rate) in [(60.0, 144.0), (30.0, 60.0), (240.0, 60.0), (50.0, 144.0)] {
        let text = format!(
            r#"{{"version": 1, "tick_rate": {tick_rate}, "duration": 1, "level": {{}},
            "characters": [{{"name": "a", "position": [0, 0, 0], "mode": "flying", "velocity": [600, 0, 0], "params": {{"fluid_friction": 0}}}}],
            "network": {{"server_tick_rate": 30, "clients": []}}}}"#
        );
        let mut session = start(Scenario::from_json(&text).unwrap());
        let drawn = |frame: u32| {
            let ticks = f64::from(frame) / display_rate * tick_rate;
            while session.playback().simulation().tick() < ticks as u64 {
                session.step().unwrap();
            }
            session.playback().picture(Some(ticks.fract())).views[0].characters[0].position.x
        };
        let xs: Vec<_> = (30..200).map(drawn).collect();
        assert!(
            xs.windows(2).all(|pair| (pair[1] - pair[0] - 600.0 / display_rate).abs() < 1e-3),
            "{tick_rate} Hz: {xs:?}"
        );
    }
}

#[test]
fn seeking_equals_playing_alone_too_and_so_does_surveying() {
    for (seed, mut session) in [(3, open("tour")), (4, open("platforms-tour")), (5, two_clients())]
    {
        let random = &mut Random(seed);
        let mut seen = vec![frames(session.playback().simulation())];
        for _ in 0..600 {
            if random.unit() < 0.1 {
                session
                    .apply(&drive(random.unit(), random.unit() * 90.0, random.unit() < 0.2))
                    .unwrap();
            }
            session.step().unwrap();
            seen.push(frames(session.playback().simulation()));
        }
        let mut opened = start(session.scenario());
        for _ in 0..20 {
            opened.survey((random.unit() * 60.0) as u64).unwrap();
            let tick = (random.unit() * 600.0) as usize;
            opened.go_to(tick as u64);
            assert_eq!(frames(opened.playback().simulation()), seen[tick]);
        }
        assert_eq!(opened.survey(u64::MAX), Ok(true));
        assert_eq!(session.survey(u64::MAX), Ok(true));
        assert_eq!(opened.playback().timeline().hashes(), session.playback().timeline().hashes());
        let marks = |run: &Session| {
            run.playback()
                .timeline()
                .samples(0)
                .iter()
                .map(|sample| sample.marks)
                .collect::<Vec<_>>()
        };
        assert_eq!(marks(&opened), marks(&session));
    }
}

#[test]
fn a_seek_in_slices_gives_the_traces_of_one_made_at_once() {
    let traces = |frames| {
        let mut session = two_clients();
        session.set_goal(700);
        while session.seek(frames) == Ok(Seek::Underway) {}
        let events = session.take_events();
        assert!(events.jumped);
        events
            .ticks
            .iter()
            .map(|trace| (trace.tick, trace.moves.len(), trace.brief))
            .collect::<Vec<_>>()
    };
    // 240 moves, over two characters in three views.
    assert_eq!(traces(u64::MAX).len(), 40);
    assert_eq!(traces(7), traces(u64::MAX));
}

#[test]
fn the_judge_gives_the_verdicts_of_a_whole_run() {
    let mut session = open("tour");
    session.set_what_if("max_step_height", &number(30.0)).unwrap();
    let mut judge = Judge::of(session.playback());
    assert_eq!(judge.advance(100), Ok(None));
    let verdicts = judge.advance(u64::MAX).unwrap().unwrap();
    assert!(verdicts[0].failure.is_some());
    assert_eq!(verdicts, session.playback().simulation().clone().run());
}

#[test]
fn two_clients_show_lag_and_a_correction_at_once_until_the_user_takes_over() {
    let corrections = |session: &Session| session.playback().simulation().frame(1, 0).corrections;
    let mut session = two_clients();
    session.go_to(30);
    let along = |view| session.playback().simulation().frame(view, 0).position.x;
    assert!(along(1) > along(0) + 20.0 && along(0) > along(2) + 20.0);
    session.go_to(90);
    let first = corrections(&session);
    assert!(first > Some(0));
    session.play_on(&drive(0.0, 0.0, false), 600);
    assert_eq!(corrections(&session), first);
}

#[test]
fn a_session_with_another_s_tree_plays_the_same() {
    let mut built = open("tour");
    let mut handed =
        Session::with_tree(built.scenario(), crate::session::prebuilt::Tree::read(&built.tree()))
            .unwrap();
    built.go_to(900);
    handed.go_to(900);
    assert_eq!(frames(handed.playback().simulation()), frames(built.playback().simulation()));
}
