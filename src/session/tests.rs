//! Live play: recording, seeking, drawing between ticks, and the stories of corrections.

use super::{Command, Session};
use crate::explain::story::Cause;
use crate::math::Random;
use crate::movement::ParamValue;
use crate::net::Conditions;
use crate::scenario::Scenario;
use crate::scenario::network::Direction;
use crate::sim::Simulation;
use glam::DVec3;

fn open(name: &str) -> Session {
    let text =
        std::fs::read_to_string(format!("{}/scenarios/{name}.json", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    Session::new(Scenario::from_json(&text).unwrap()).unwrap()
}

fn two_clients() -> Session {
    Session::new(open("tour").two_client_scenario()).unwrap()
}

fn frames(simulation: &Simulation) -> String {
    serde_json::to_string(&simulation.frames().collect::<Vec<_>>()).unwrap()
}

fn drive(forward: f64, yaw: f64, jump: bool) -> Command {
    Command::Drive {
        character: 0,
        forward,
        right: 0.0,
        yaw,
        pitch: -20.0,
        jump,
        crouch: false,
        sprint: false,
    }
}

fn set(name: &str, value: ParamValue) -> Command {
    Command::SetParam { character: None, name: name.into(), value }
}

/// Plays at random. Gives each frame from 0, and the commands.
fn play(
    session: &mut Session,
    ticks: u64,
    random: &mut Random,
) -> (Vec<String>, Vec<(u64, Command)>) {
    let (mut seen, mut commands) = (vec![frames(session.simulation())], Vec::new());
    for _ in 0..ticks {
        let command = match (random.unit() * 120.0) as u32 {
            0 => Some(set("max_walk_speed", ParamValue::Number(random.unit() * 900.0))),
            1 => Some(Command::Shove { character: 0, velocity: DVec3::new(0.0, 200.0, 300.0) }),
            2 => Some(Command::SetLink {
                view: 1,
                direction: None,
                link: Conditions::plain(random.unit() * 200.0, 30.0, 0.1),
            }),
            3 => Some(Command::Play { character: 0, action: Some("roll".into()) }),
            4 => Some(Command::Release { character: 1 }),
            5..25 => Some(drive(random.unit(), random.unit() * 90.0, random.unit() < 0.2)),
            _ => None,
        };
        if let Some(command) = command {
            session.apply(&command).unwrap();
            commands.push((session.simulation().tick(), command));
        }
        session.step();
        seen.push(frames(session.simulation()));
    }
    (seen, commands)
}

#[test]
fn the_saved_recording_replays_bit_for_bit_even_after_a_branch() {
    let (mut session, random) = (two_clients(), &mut Random(1));
    let original = session.recording();
    let (mut seen, mut commands) = play(&mut session, 500, random);
    session.seek(203);
    session.apply(&drive(1.0, 0.0, false)).unwrap();
    commands.push((203, drive(1.0, 0.0, false)));
    let (branch, later) = play(&mut session, 400, random);
    seen.splice(203.., branch);
    commands.extend(later);

    let saved = session.recording().to_json();
    let mut replay = Simulation::new(Scenario::from_json(&saved).unwrap()).unwrap();
    for frame in seen {
        assert_eq!(frames(&replay), frame);
        replay.step();
    }
    assert_eq!(Session::recover(original, &commands, 603).to_json(), saved);
}

#[test]
fn seeking_equals_playing() {
    let (mut session, random) = (two_clients(), &mut Random(2));
    let (seen, _) = play(&mut session, 900, random);
    let history = |session: &Session| session.net_frames(0).cloned().collect::<Vec<_>>();
    let played = history(&session);
    for _ in 0..25 {
        let tick = (random.unit() * 900.0) as usize;
        session.seek(tick as u64);
        assert_eq!(frames(session.simulation()), seen[tick]);
    }
    session.seek(900);
    assert!(played.len() == 480 && history(&session) == played);
}

#[test]
fn only_changes_are_recorded_and_a_refused_command_changes_nothing() {
    let mut session = open("tour");
    for tick in 0..100 {
        // Less than one step of 1/1024 turn.
        session.apply(&drive(1.0, f64::from(tick) * 0.001, false)).unwrap();
        session.step();
    }
    for value in [10.0, 20.0, 30.0] {
        session.apply(&set("MaxStepHeight", ParamValue::Number(value))).unwrap();
    }
    let saved = session.recording();
    assert_eq!((saved.document.characters[0].inputs.len(), saved.document.events.len()), (1, 1));
    assert_eq!(session.params(0).max_step_height, 30.0);
    assert!(session.apply(&set("max_step_height", ParamValue::Number(-1.0))).is_err());
    assert!(session.apply(&Command::Release { character: 9 }).is_err());
    assert_eq!(session.recording().to_json(), saved.to_json());
}

#[test]
fn a_restart_keeps_the_settings_and_links_but_not_the_play() {
    let mut session = two_clients();
    session.seek(50);
    let link = Conditions::plain(200.0, 5.0, 0.5);
    for command in [
        drive(1.0, 0.0, false),
        set("walkable_floor_z", ParamValue::Number(0.5)),
        set("perch_radius_threshold", ParamValue::Number(0.0)),
        Command::SetLink { view: 2, direction: Some(Direction::Down), link },
    ] {
        session.apply(&command).unwrap();
    }
    let restarted =
        Session::new(Scenario::from_json(&session.restart_scenario().to_json()).unwrap()).unwrap();
    assert!(
        (restarted.params(1).walkable_floor_z() - 0.5).abs() < 1e-12
            && restarted.params(0).perch_radius_threshold == 0.0
    );
    assert_eq!(restarted.conditions(2), session.conditions(2));
    assert!(
        restarted.conditions(2).unwrap()[1] == link
            && restarted.recording().document.characters[0].inputs.is_empty()
    );
}

#[test]
fn every_view_is_drawn_at_a_steady_speed_on_any_display() {
    for (tick_rate, display_rate) in [(60.0, 144.0), (30.0, 60.0), (240.0, 60.0), (50.0, 144.0)] {
        let text = format!(
            r#"{{"version": 1, "tick_rate": {tick_rate}, "duration": 1, "level": {{}},
            "characters": [{{"name": "a", "position": [0, 0, 0], "mode": "flying", "velocity": [600, 0, 0], "params": {{"fluid_friction": 0}}}}],
            "network": {{"server_tick_rate": 30, "clients": []}}}}"#
        );
        let mut session = Session::new(Scenario::from_json(&text).unwrap()).unwrap();
        let drawn = |frame: u32| {
            let ticks = f64::from(frame) / display_rate * tick_rate;
            while session.simulation().tick() < ticks as u64 {
                session.step();
            }
            session.picture(Some(ticks.fract())).views[0].characters[0].position.x
        };
        let xs: Vec<_> = (30..200).map(drawn).collect();
        assert!(
            xs.windows(2).all(|pair| (pair[1] - pair[0] - 600.0 / display_rate).abs() < 1e-3),
            "{tick_rate} Hz: {xs:?}"
        );
    }
}

/// The causes given for the first character's corrections, the first time each appears.
fn causes(mut session: Session, commands: &[Command], ticks: u64) -> Vec<Cause> {
    commands.iter().for_each(|command| assert!(session.apply(command).unwrap()));
    let mut found = Vec::new();
    for tick in 1..=ticks {
        session.step();
        if session.net_frames(tick - 1).any(|frame| frame.samples[1][0].corrected) {
            let story = session.correction_story(tick, 0).unwrap();
            assert!(story.error > story.tolerance || story.client.mode != story.server.mode);
            assert!(
                story.parted_at <= story.timestamp && story.finding.client != story.finding.server
            );
            // The same error as the server measured, on a platform too, but for rounding.
            assert!(
                (story.client.position.distance(story.server.position) - story.error).abs() < 0.02
            );
            if !found.contains(&story.finding.cause) {
                found.push(story.finding.cause);
            }
        }
    }
    found
}

#[test]
fn each_classic_fault_gets_its_own_cause() {
    let on = |name| set(name, ParamValue::Flag(true));
    let off = |name| set(name, ParamValue::Flag(false));
    let lossy = Command::SetLink {
        view: 1,
        direction: Some(Direction::Up),
        link: Conditions::plain(50.0, 0.0, 0.6),
    };
    let guard =
        [on("movement_time_discrepancy_detection"), on("movement_time_discrepancy_resolution")];
    assert_eq!(causes(open("sprint-on-client-only"), &[], 100), [Cause::Sprint]);
    assert_eq!(causes(open("server-knockback"), &[], 200), [Cause::GameEvent]);
    assert_eq!(causes(open("players-collide"), &[], 200), [Cause::OtherCharacter]);
    assert_eq!(causes(open("platform-jitter"), &[], 200), [Cause::Base]);
    assert_eq!(causes(open("late-montage"), &[], 200), [Cause::RootMotion]);
    assert_eq!(causes(open("root-motion-from-everything"), &[], 200), [Cause::RootMotion]);
    assert_eq!(causes(open("outage"), &[], 300), [Cause::Silence]);
    assert_eq!(causes(open("speed-hack"), &guard, 100), [Cause::TimeWithheld]);
    assert_eq!(causes(open("outage"), &[lossy], 119), [Cause::LostMove]);
    assert_eq!(causes(open("outage"), &[off("net_prediction")], 30), [Cause::NoPrediction]);
    assert_eq!(
        causes(open("server-knockback"), &[off("net_replay")], 150),
        [Cause::GameEvent, Cause::NoReplay]
    );
}

#[test]
fn a_story_names_the_setting_and_draws_the_replay() {
    let mut scenario = open("server-knockback").recording();
    let event = &mut scenario.document.events[0];
    event.launch = None;
    event.params.0.push(("max_walk_speed".into(), ParamValue::Number(200.0)));
    let mut session = Session::new(scenario).unwrap();
    session.seek(150);
    let tick = session.net_frames(0).find(|frame| frame.samples[1][0].corrected).unwrap().tick;
    let story = session.correction_story(tick, 0).unwrap();
    let found = &story.finding;
    assert_eq!(
        (found.cause, &*found.value, &*found.client, &*found.server),
        (Cause::Setting, "MaxWalkSpeed", "600", "200")
    );
    assert!(
        !story.repeat
            && story.replayed.len() == story.predicted.len()
            && story.replayed.len() >= 10
    );
    assert_eq!(
        (story.predicted[0], story.replayed[0]),
        (story.client.position, story.server.position)
    );
    assert!(session.correction_story(tick - 1, 0).is_none());
}

/// Bytes a second that the first client sends over the combining preset, with the count of packets.
fn upstream(combining: bool) -> (f64, f64) {
    let mut session = open("combining");
    session.apply(&set("net_enable_move_combining", ParamValue::Flag(combining))).unwrap();
    let mut sizes = Vec::new();
    for tick in 0..session.recording().last_tick() {
        session.step();
        let packets = session.net_frames(tick).flat_map(|frame| &frame.packets);
        sizes.extend(
            packets
                .filter(|packet| packet.view == 1 && packet.direction == Direction::Up)
                .map(|packet| packet.size),
        );
    }
    let seconds = session.recording().document.duration;
    (sizes.iter().sum::<usize>() as f64 / seconds, sizes.len() as f64 / seconds)
}

#[test]
fn combining_saves_bytes_at_144_hz() {
    let (with, without) = (upstream(true), upstream(false));
    println!("bytes and packets a second: {with:.1?} with combining, {without:.1?} without");
    assert!(with.0 < 0.75 * without.0);
}

#[test]
fn packets_and_saved_moves_are_described() {
    let mut session = open("server-knockback");
    session.seek(120);
    let lines = session.net_frames(0).flat_map(|frame| {
        (0..frame.packets.len()).flat_map(|index| session.describe_packet(frame.tick, index))
    });
    let text = lines.collect::<Vec<_>>().join("\n");
    for part in [
        "Move of A at 0.0167 s: acceleration (1024, 0, 0).",
        "Old move",
        "Ack: ",
        "Correction: ",
        "State 1 of A: walking",
        "has arrived",
    ] {
        assert!(text.contains(part), "{part}");
    }
    // A round trip of 160 ms, and up to 100 ms between acks.
    assert!(
        (10..=18).contains(&session.saved_moves(1, 0).len())
            && session.saved_moves(2, 0).is_empty()
    );
}

#[test]
fn seeking_equals_playing_alone_too_and_so_does_surveying() {
    for (seed, mut session) in [(3, open("tour")), (4, open("platforms-tour")), (5, two_clients())]
    {
        let random = &mut Random(seed);
        let mut seen = vec![frames(session.simulation())];
        for _ in 0..600 {
            if random.unit() < 0.1 {
                session
                    .apply(&drive(random.unit(), random.unit() * 90.0, random.unit() < 0.2))
                    .unwrap();
            }
            session.step();
            seen.push(frames(session.simulation()));
        }
        let mut opened = Session::new(session.recording()).unwrap();
        for _ in 0..20 {
            opened.survey((random.unit() * 600.0) as u64);
            let tick = (random.unit() * 600.0) as usize;
            opened.seek(tick as u64);
            assert_eq!(frames(opened.simulation()), seen[tick]);
        }
        opened.survey(600);
        assert_eq!(opened.timeline().hashes(), session.timeline().hashes());
        let marks = |run: &Session| {
            run.timeline().samples(0).iter().map(|sample| sample.marks).collect::<Vec<_>>()
        };
        assert_eq!(marks(&opened), marks(&session));
    }
}

fn supposing(
    session: &mut Session,
    name: &str,
    value: ParamValue,
) -> super::divergence::Divergence {
    session.survey(900);
    let old = session.copy();
    session.apply(&Command::Suppose { name: name.into(), value }).unwrap();
    session.survey(900);
    session.divergence_from(&old, 0).unwrap()
}

#[test]
fn a_what_if_names_the_first_decision_that_differs() {
    let mut session = open("tour");
    let parting = supposing(&mut session, "MaxStepHeight", ParamValue::Number(43.0));
    assert_eq!(parting.before, "Accepted: the step is 44.0 cm high and MaxStepHeight is 45.");
    assert_eq!(parting.after, "Blocked: the step is 44.0 cm high and MaxStepHeight is 43.");
    session.seek(parting.tick);
    assert_eq!(session.explain(0, 0).headline, parting.after);

    let parting = supposing(&mut open("tour"), "max_acceleration", ParamValue::Number(1000.0));
    assert_eq!(parting.tick, 1);
    assert!(parting.after.starts_with("Accelerating: 0.0 to"), "{parting:?}");

    let parting = supposing(&mut open("tour"), "enable_step_up", ParamValue::Flag(false));
    assert_eq!(parting.after, "Stepping up is off, so the obstacle is treated as a wall.");
}

#[test]
fn a_what_if_replaces_a_dragged_slider_and_survives_a_crash() {
    let mut session = open("tour");
    let original = session.recording();
    let commands = [
        (30, set("max_walk_speed", ParamValue::Number(100.0))),
        (60, Command::Suppose { name: "MaxWalkSpeed".into(), value: ParamValue::Number(300.0) }),
    ];
    for (tick, command) in &commands {
        session.seek(*tick);
        session.apply(command).unwrap();
    }
    session.seek(60);
    assert_eq!(session.params(0).max_walk_speed, 300.0);
    assert!(session.recording().document.events.is_empty());
    assert_eq!(Session::recover(original, &commands, 60).to_json(), session.recording().to_json());
}

#[test]
fn the_judge_gives_the_verdicts_of_a_whole_run() {
    let mut session = open("tour");
    session
        .apply(&Command::Suppose {
            name: "max_step_height".into(),
            value: ParamValue::Number(30.0),
        })
        .unwrap();
    assert_eq!(session.judge(100), None);
    let verdicts = session.judge(u64::MAX).unwrap();
    assert!(verdicts[0].failure.is_some());
    assert_eq!(verdicts, session.simulation().clone().run());
}
