//! Packets, saved moves, and the stories of corrections.

use super::*;
use crate::explain::story::Cause;
use crate::scenario::network::Direction;

/// The causes given for the first character's corrections, the first time each appears.
fn causes(mut session: Session, commands: &[Command], ticks: u64) -> Vec<Cause> {
    for command in commands {
        session.apply(command).unwrap();
    }
    let mut found = Vec::new();
    for tick in 1..=ticks {
        session.step().unwrap();
        if session.playback().net_frames(tick - 1).any(|frame| frame.samples[1][0].corrected) {
            let story = session.playback().correction_story(tick, 0).unwrap();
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
    let mut scenario = open("server-knockback").scenario();
    let event = &mut scenario.document.events[0];
    event.launch = None;
    event.params.0.push(("max_walk_speed".into(), ParamValue::Number(200.0)));
    let mut session = start(scenario);
    session.go_to(150);
    let tick =
        session.playback().net_frames(0).find(|frame| frame.samples[1][0].corrected).unwrap().tick;
    let story = session.playback().correction_story(tick, 0).unwrap();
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
    assert!(session.playback().correction_story(tick - 1, 0).is_none());
}

/// Bytes a second that the first client sends over the combining preset, with the count of packets.
fn upstream(combining: bool) -> (f64, f64) {
    let mut session = open("combining");
    session.apply(&set("net_enable_move_combining", ParamValue::Flag(combining))).unwrap();
    let mut sizes = Vec::new();
    for tick in 0..session.scenario().last_tick() {
        session.step().unwrap();
        let packets = session.playback().net_frames(tick).flat_map(|frame| &frame.packets);
        sizes.extend(
            packets
                .filter(|packet| packet.view == 1 && packet.direction == Direction::Up)
                .map(|packet| packet.size),
        );
    }
    let seconds = session.scenario().document.duration;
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
    session.go_to(120);
    let lines = session.playback().net_frames(0).flat_map(|frame| {
        (0..frame.packets.len())
            .flat_map(|index| session.playback().describe_packet(frame.tick, index))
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
        (10..=18).contains(&session.playback().saved_moves(1, 0).len())
            && session.playback().saved_moves(2, 0).is_empty()
    );
}

#[test]
fn an_rpc_is_in_the_packets_and_named_in_the_story() {
    let mut session = open("speed-by-rpc");
    session.go_to(120);
    let playback = session.playback();
    let (tick, index) = (playback.net_frames(0))
        .find_map(|frame| {
            Some((
                frame.tick,
                frame.packets.iter().position(|packet| packet.rpcs == ["ClientBoost"])?,
            ))
        })
        .unwrap();
    assert!(
        playback
            .describe_packet(tick, index)
            .contains(&"Reliable RPC 1: ClientBoost, for A.".into())
    );
    let corrected = playback.net_frames(0).find(|frame| frame.samples[1][0].corrected).unwrap();
    let story = playback.correction_story(corrected.tick, 0).unwrap();
    assert_eq!(story.finding.value, "MaxWalkSpeed");
    assert!(story.rpc.unwrap().starts_with("The server sent the RPC ClientBoost just before"));
}
