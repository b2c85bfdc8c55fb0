//! `net`. Never edit this file: see main.rs.

use crate::assert_near;
use crate::movement::{DT, flat, world_in};
use sweeplab::DVec3;
use sweeplab::movement::{Action, Input, Source, SourceKind, World};
use sweeplab::net::{
    Client, Conditions, Controls, Journal, Link, MeshPose, MoveKind, MoveTrace, NetMode,
    PacketCounts, Role, Server,
};

#[test]
fn a_link_delays_and_loses() {
    let mut conditions = Conditions::default();
    conditions.latency_ms = 100.0;
    let mut link = Link::new(conditions, 7);
    assert_eq!(link.send(0.0, b"hello"), [0.1]);
    assert_eq!((link.receive(0.05), link.receive(0.1)), (None, Some(b"hello".to_vec())));
    link.conditions.loss = 1.0;
    assert!(link.send(0.2, b"lost").is_empty());
    let presets: &[(&str, Conditions)] = Conditions::PRESETS;
    let (_, bad) = presets.iter().find(|(name, _)| *name == "bad").unwrap();
    assert_eq!(
        (bad.jitter_ms, bad.loss, bad.burst, bad.duplicate, bad.reorder),
        (100.0, 0.05, 0.0, 0.0, 0.0)
    );
}

#[test]
fn a_client_predicts_and_is_corrected() {
    let mut level = flat();
    let push = SourceKind::Constant { velocity: DVec3::Y * 100.0, curve: vec![] };
    let action = level.add_action(Action::Source(Source::new(push, 0.5)));
    let world = world_in(level);
    let (mut server, mut client) =
        (Server::new(world.clone(), NetMode::DedicatedServer), Client::new(world, &[0], 1));
    let connection: usize = server.connect(&[0]);
    let mut journal = Journal::tracing();
    for tick in 1..=180 {
        let mut steer =
            |_: usize, _: &World| Input::toward(if tick <= 60 { DVec3::X } else { DVec3::ZERO });
        let controls: &mut Controls<'_> = &mut steer;
        journal.view = 1;
        client.tick(DT, controls, &mut journal);
        if let Some(packet) = client.poll_packet() {
            server.handle_packet(connection, &packet);
        }
        journal.view = 0;
        server.tick(f64::from(tick) * DT, controls, &mut journal);
        while let Some((to, packet)) = server.poll_packet() {
            assert!(to == connection && client.handle_packet(&packet));
        }
        if tick == 100 {
            assert_eq!(client.corrections(0), 0);
            server.world_mut().launch(0, DVec3::Z * 300.0);
        }
    }
    let MeshPose { position, yaw, .. } = server.mesh_pose(0);
    assert!(position.x > 500.0 && yaw == 0.0 && server.world().state(0).position == position);
    assert!(client.mesh_pose(0).position.distance(position) < 2.0);
    assert!(client.corrections(0) > 0 && client.saved_move_count(0) < 20);
    assert_eq!((client.buffer_overflows(0), server.time_discrepancies(0)), (0, 0));
    assert!(server.client_error(0) < 2.0);
    assert_eq!(server.roles(0), (Role::Authority, Role::AutonomousProxy));
    assert_eq!(client.roles(0), (Role::AutonomousProxy, Role::Authority));

    server.handle_packet(connection, &[255; 3]);
    let PacketCounts { received, malformed, absurd, stale, .. } = server.packet_counts(connection);
    assert!(received > 30 && (malformed, absurd, stale) == (1, 0, 0));
    assert!(!client.handle_packet(&[255; 3]));

    let has = |view, kind| journal.moves.iter().any(|each| each.view == view && each.kind == kind);
    assert!(journal.on && has(0, MoveKind::ServerMove) && has(1, MoveKind::Correction));
    let MoveTrace { character, kind, timestamp, dt, input, params, start, end, entries, .. } =
        &journal.moves[0];
    assert_eq!((*character, *kind, input.movement), (0, MoveKind::Move, DVec3::X));
    assert_near(f64::from(timestamp.unwrap()) / dt, 1.0);
    assert!(
        params.max_walk_speed == 600.0 && end.position.x > start.position.x && !entries.is_empty()
    );

    client.world_mut().teleport(0, DVec3::Z * 90.15);
    client.play(0, action);
    client.tick(DT, &mut |_, _| Input::default(), &mut Journal::default());
    assert_near(client.world().state(0).velocity.y, 100.0);
}
