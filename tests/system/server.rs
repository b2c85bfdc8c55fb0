//! The server: its checks, its replies, silent clients, and packets that can't be trusted.

use crate::support::*;
use serde_json::json;
use sweeplab::DVec3;
use sweeplab::movement::{Input, World};
use sweeplab::net::{Client, Journal, MoveKind, NetMode, Role, Server};

#[test]
fn an_error_of_1_7_cm_is_acked_and_1_8_corrected() {
    let after_nudge = |x: f64| {
        let changes = json!({"characters/0/inputs": [], "events": [{"at": 1, "view": "authority", "teleport": [x, 0, 90.15]}]});
        let end = finish(&game(50.0, changes));
        (corrections(&end) > 0, end.frame(OWNER, 0).position.x)
    };
    assert_eq!(after_nudge(1.7), (false, 0.0));
    assert_eq!(after_nudge(1.8), (true, 1.8));
}

#[test]
fn a_wrong_mode_is_corrected_with_no_error_in_position() {
    let end = finish(&game(
        50.0,
        json!({"characters/0/inputs": [], "events": [{"at": 1, "view": "authority", "mode": "flying"}]}),
    ));
    assert_eq!(end.frame(OWNER, 0).mode.to_string(), "flying");
}

#[test]
fn corrections_are_spaced_by_the_size_of_the_error() {
    let in_three_seconds = |server_speed: f64| {
        let end = finish(&game(
            100.0,
            json!({
                "duration": 4, "network/server_tick_rate": 60, "characters/0/inputs": [{"at": 0, "move": [1, 0, 0]}],
                "events": [{"at": 0.8, "view": "authority", "params": {"max_walk_speed": server_speed}}],
            }),
        ));
        corrections(&end)
    };
    // Over a round trip of 0.2 to 0.3 s, 30 cm/s is a small error and 300 cm/s a large one.
    assert!((29..=31).contains(&in_three_seconds(570.0)), "{}", in_three_seconds(570.0));
    assert!((59..=62).contains(&in_three_seconds(300.0)), "{}", in_three_seconds(300.0));
}

fn forced_seconds(changes: serde_json::Value) -> f64 {
    let document = with(
        game(50.0, json!({"duration": 5, "characters/0/inputs": [{"at": 0, "move": [1, 0, 0]}]})),
        changes,
    );
    traces(&document)
        .iter()
        .filter(|trace| trace.kind == MoveKind::Forced)
        .map(|trace| trace.dt)
        .sum()
}

#[test]
fn a_silent_client_is_moved_for_a_while_and_then_left() {
    let outage = |at: f64, seconds: f64| json!({"events": [{"at": at, "link": {"client": "a", "outage": seconds}}]});
    assert_eq!(forced_seconds(outage(1.0, 0.2)), 0.0);
    // The 0.25 s of silence, and then 1 s more, in whole ticks of 1/30 s.
    assert!((forced_seconds(outage(1.0, 3.0)) - 37.0 / 30.0).abs() < 1e-6);
    assert_eq!(
        forced_seconds(outage(0.0, 3.0)),
        0.0,
        "there is no input to go on before the first move"
    );
}

#[test]
fn the_servers_own_stall_is_not_the_clients_silence() {
    let stall = json!([{"at": 1, "duration": 0.5}]);
    assert_eq!(
        forced_seconds(json!({"hitches": stall, "events": [{"at": 0.9, "link": {"outage": 0.6}}]})),
        0.0
    );
}

#[test]
fn a_client_is_heard_again_after_an_outage_of_any_length() {
    // Longer than half the reset period, so that its timestamps could mean anything.
    let end = finish(&game(
        50.0,
        json!({
            "duration": 16, "characters/0/params/min_time_between_time_stamp_resets": 10,
            "characters/0/inputs": [{"at": 13, "move": [1, 0, 0]}, {"at": 14, "move": [0, 0, 0]}],
            "events": [{"at": 1, "link": {"outage": 7}}],
        }),
    ));
    assert!(end.frame(AUTHORITY, 0).position.x > 500.0 && disagreement(&end) < 0.02);
}

/// A server whose client 0 owns character 0, and the packets that this client sends in 90 frames.
fn server_and_packets() -> (Server, Client, Vec<Vec<u8>>) {
    let document = with(
        Dice(1).two_yards(1.0),
        json!({"characters/0/owner": null, "characters/1/owner": null}),
    );
    let world = start(&document).world(AUTHORITY).clone();
    let (mut server, mut client) =
        (Server::new(world.clone(), NetMode::DedicatedServer), Client::new(world, &[0], 2));
    server.connect(&[0]);
    server.connect(&[1]);
    let fresh = client.clone();
    let send = |frame: u32| {
        let mut input = Input::toward(DVec3::X);
        (input.jump, input.play) = (frame % 40 == 5, (frame == 20).then_some(0));
        client.tick(1.0 / 60.0, &mut |_, _| input, &mut Journal::default());
        client.poll_packet()
    };
    (server, fresh, (0..90).filter_map(send).collect())
}

fn tick(server: &mut Server, now: f64) {
    server.tick(now, &mut |_, _: &World| Input::default(), &mut Journal::default());
}

#[test]
fn bad_packets_are_dropped_and_counted() {
    let (mut server, _, packets) = server_and_packets();
    let (first, third) = (&packets[0], &packets[2]);
    for length in 0..first.len() {
        server.handle_packet(0, &first[..length]);
    }
    server.handle_packet(0, &[first.as_slice(), &[0]].concat());
    server.handle_packet(1, first);
    tick(&mut server, 0.1);
    assert_eq!(server.world().state(0).position.x, 0.0);
    assert_eq!(
        (server.packet_counts(0).malformed as usize, server.packet_counts(1).absurd),
        (first.len() + 1, 1)
    );

    server.handle_packet(0, third);
    tick(&mut server, 0.2);
    let position = server.world().state(0).position;
    for repeated_or_late in &packets[..3] {
        server.handle_packet(0, repeated_or_late);
    }
    tick(&mut server, 0.3);
    assert!(position.x > 0.0);
    assert_eq!((server.world().state(0).position, server.packet_counts(0).stale), (position, 3));
}

#[test]
fn an_impossible_timestamp_is_absurd() {
    let (mut server, _, packets) = server_and_packets();
    let timestamp = (1.0_f32 / 60.0).to_le_bytes();
    let at = packets[0].windows(4).position(|bytes| bytes == timestamp).unwrap();
    for (count, bad) in (1..).zip([f32::NAN, f32::INFINITY, -1.0, 0.0, 1e9]) {
        let mut packet = packets[0].clone();
        packet[at..at + 4].copy_from_slice(&bad.to_le_bytes());
        server.handle_packet(0, &packet);
        assert_eq!(server.packet_counts(0).absurd, count);
    }
}

fn damaged(dice: &mut Dice, packet: &[u8]) -> Vec<u8> {
    let mut bytes = packet.to_vec();
    for _ in 0..dice.pick(&[1, 1, 2, 5]) {
        let (at, any) =
            (dice.between(0.0, bytes.len() as f64) as usize, dice.between(0.0, 256.0) as u8);
        match dice.pick(&[0, 0, 1]) {
            0 => bytes[at] = dice.pick(&[0, 1, 0x7f, 0xff, any]),
            _ => drop(bytes.splice(at..at, [0xff; 6])),
        }
    }
    bytes
}

#[test]
fn damaged_packets_never_panic_a_peer_or_move_a_character_too_fast() {
    let (fresh_server, fresh_client, packets) = server_and_packets();
    let mut dice = Dice(7);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..150 {
        let (mut server, mut honest, mut client) =
            (fresh_server.clone(), fresh_server.clone(), fresh_client.clone());
        for (frame, packet) in (1..).zip(&packets) {
            let before = server.world().state(0).position;
            server.handle_packet(0, &damaged(&mut dice, packet));
            tick(&mut server, f64::from(frame) / 60.0);
            // Three moves of 0.125 s, or a forced 0.25 s, at a dash on top of a blast.
            assert!(server.world().state(0).position.distance(before) < 0.375 * 2800.0);

            honest.handle_packet(0, packet);
            honest.world_mut().add_impulse(0, DVec3::Y * 50.0);
            honest.world_mut().play(1, frame as usize / 30);
            tick(&mut honest, f64::from(frame) / 60.0);
            while let Some((_, reply)) = honest.poll_packet() {
                client.handle_packet(&damaged(&mut dice, &reply));
            }
            client.tick(1.0 / 60.0, &mut |_, _| Input::default(), &mut Journal::default());
        }
        let counts = server.packet_counts(0);
        refused += counts.malformed + counts.absurd;
        accepted += counts.received - counts.malformed - counts.absurd;
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} accepted, {refused} refused");
}

#[test]
fn no_number_in_a_server_packet_can_poison_a_client() {
    let (mut server, mut client, _) = server_and_packets();
    let play = |client: &mut Client| {
        client.tick(1.0 / 60.0, &mut |_, _| Input::toward(DVec3::X), &mut Journal::default());
    };
    for frame in 1..=24 {
        play(&mut client);
        if let Some(packet) = client.poll_packet() {
            server.handle_packet(0, &packet);
        }
        server.world_mut().add_impulse(0, DVec3::Y * 200.0);
        (0..2).for_each(|character| server.world_mut().play(character, frame as usize / 6));
        tick(&mut server, f64::from(frame) / 60.0);
        for (_, packet) in std::iter::from_fn(|| server.poll_packet()).filter(|sent| sent.0 == 0) {
            for at in 0..packet.len() - 7 {
                for bad in [f64::NAN, f64::INFINITY, f64::MAX, -1e200, 9e11, -9e11] {
                    let (mut victim, mut bytes) = (client.clone(), packet.clone());
                    bytes[at..at + 8].copy_from_slice(&bad.to_le_bytes());
                    if !victim.handle_packet(&bytes) {
                        continue;
                    }
                    (0..3).for_each(|_| play(&mut victim));
                    for state in [0, 1].map(|character| victim.world().state(character)) {
                        let sum = state.position + state.velocity + state.yaw;
                        assert!(sum.is_finite(), "{bad:e} at byte {at} of frame {frame}");
                    }
                }
            }
            assert!(client.handle_packet(&packet));
        }
    }
    assert!(client.corrections(0) > 0);
}

#[test]
fn every_copy_knows_its_roles() {
    let (server, client, _) = server_and_packets();
    assert_eq!(server.roles(0), (Role::Authority, Role::AutonomousProxy));
    assert_eq!(
        [client.roles(0), client.roles(1)],
        [(Role::AutonomousProxy, Role::Authority), (Role::SimulatedProxy, Role::Authority)]
    );
    let unowned = |mode| Server::new(server.world().clone(), mode).roles(0);
    assert_eq!(unowned(NetMode::ListenServer), (Role::Authority, Role::SimulatedProxy));
    assert_eq!(unowned(NetMode::Standalone), (Role::Authority, Role::None));
}

/// The released layout, which a game that declares nothing must keep.
#[test]
fn packets_keep_their_bytes() {
    let (mut server, mut client, _) = server_and_packets();
    let mut bytes = Vec::new();
    for frame in 1..=240_u32 {
        let mut input = Input::toward(DVec3::X);
        (input.jump, input.play) = (frame % 80 == 5, (frame == 20).then_some(0));
        client.tick(1.0 / 144.0, &mut |_, _| input, &mut Journal::default());
        if let Some(packet) = client.poll_packet() {
            server.handle_packet(0, &packet);
            bytes.extend(packet);
        }
        if frame % 50 == 0 {
            server.world_mut().add_impulse(0, DVec3::Y * 200.0);
        }
        tick(&mut server, f64::from(frame) / 144.0);
        while let Some((to, packet)) = server.poll_packet() {
            assert!(to != 0 || client.handle_packet(&packet));
            bytes.extend(packet);
        }
    }
    let hash = bytes.iter().fold(0_u64, |hash, &byte| hash.wrapping_mul(257) ^ u64::from(byte));
    assert!(client.corrections(0) > 0);
    assert_eq!((bytes.len(), hash), (11_638, 11_314_982_992_763_227_166));
}
