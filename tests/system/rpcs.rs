//! The reliable channel, between a bare server and client.

use crate::support::{game, start};
use serde_json::json;
use sweeplab::DVec3;
use sweeplab::movement::{Input, World};
use sweeplab::net::{
    Client, Conditions, Game, GameContext, Journal, Link, MoveKind, Moved, NetMode, Rpc, RpcError,
    RpcTarget, Server,
};

/// Notes each RPC's number, with the count of the client's moves that had run before it.
#[derive(Default)]
struct Listener {
    moves: u32,
    heard: Vec<(u32, u32)>,
}

impl Game for Listener {
    fn input(&mut self, _: usize, _: &World) -> Input {
        // Steering keeps moves from combining.
        Input::toward(if self.moves.is_multiple_of(2) { DVec3::X } else { DVec3::Y })
    }

    fn receive_rpc(&mut self, rpc: &Rpc, _: &mut GameContext<'_>) {
        self.heard.push((u32::from_le_bytes(rpc.payload[..].try_into().unwrap()), self.moves));
    }

    fn after_move(&mut self, moved: &Moved, _: &mut GameContext<'_>) -> bool {
        self.moves += u32::from(matches!(moved.kind, MoveKind::Move | MoveKind::ServerMove));
        false
    }
}

fn peers() -> (Server, Client) {
    let world = start(&game(0.0, json!({}))).world(0).clone();
    let mut server = Server::new(world.clone(), NetMode::DedicatedServer);
    server.connect(&[0]);
    (server, Client::new(world, &[0], 1))
}

fn numbered(number: u32) -> Rpc {
    Rpc::new(0, "Count", number.to_le_bytes().to_vec())
}

/// Each side sends its frame's number before the frames that `sends` picks, of 600. Gives what the
/// server and the client heard. `loses` picks frames whose packet to the server is lost.
fn exchange(
    rate: f64,
    link: Conditions,
    sends: fn(u32) -> bool,
    loses: fn(u32) -> bool,
) -> [Vec<(u32, u32)>; 2] {
    let ((mut server, mut client), journal) = (peers(), &mut Journal::default());
    let (mut up, mut down) = (Link::new(link, 1), Link::new(link, 2));
    let [mut on_server, mut on_client] = [(); 2].map(|()| Listener::default());
    for frame in 0..600 {
        let now = f64::from(frame + 1) / rate;
        if sends(frame) {
            client.context(journal).send_rpc(RpcTarget::Server, &numbered(frame)).unwrap();
            server.context(journal).send_rpc(RpcTarget::Client, &numbered(frame)).unwrap();
        }
        while let Some(packet) = down.receive(now) {
            client.handle_packet(&packet);
        }
        client.tick_game(1.0 / rate, &mut on_client, journal);
        if let Some(packet) = client.poll_packet().filter(|_| !loses(frame)) {
            up.send(now, &packet);
        }
        while let Some(packet) = up.receive(now) {
            server.handle_packet(0, &packet);
        }
        server.tick_game(now, &mut on_server, journal);
        while let Some((_, packet)) = server.poll_packet() {
            down.send(now, &packet);
        }
    }
    let counts = server.packet_counts(0);
    assert_eq!((counts.malformed, counts.absurd), (0, 0));
    [on_server.heard, on_client.heard]
}

#[test]
fn every_rpc_arrives_once_and_in_order_however_bad_the_link() {
    let mut dreadful = Conditions::plain(30.0, 80.0, 0.3);
    (dreadful.duplicate, dreadful.reorder, dreadful.burst) = (0.2, 0.2, 4.0);
    for link in Conditions::PRESETS.iter().map(|preset| preset.1).chain([dreadful]) {
        for heard in exchange(60.0, link, |frame| frame < 200, |_| false) {
            assert!(heard.iter().map(|&(number, _)| number).eq(0..200), "{link:?}: {heard:?}");
        }
    }
}

#[test]
fn an_rpc_keeps_its_place_among_the_moves_but_overtakes_a_held_one() {
    let link = Conditions::plain(50.0, 0.0, 0.0);
    let heard =
        |rate| exchange(rate, link, |frame| (100..103).contains(&frame), |_| false)[0].clone();
    assert_eq!(heard(60.0), [(100, 100), (101, 101), (102, 102)]);
    // At 100 Hz every other move waits for the next.
    assert_eq!(heard(100.0), [(100, 100), (101, 100), (102, 102)]);
}

#[test]
fn a_lost_rpc_is_sent_again_a_round_trip_later_and_holds_back_the_next() {
    let link = Conditions::plain(50.0, 0.0, 0.0);
    let [heard, _] =
        exchange(60.0, link, |frame| frame == 100 || frame == 102, |frame| frame == 100);
    // Frame 101 is reported 6 frames later. Of the 107 moves before that, one was lost.
    assert_eq!(heard, [(100, 106), (102, 106)]);
}

#[test]
fn what_may_not_be_sent_is_refused_and_a_damaged_trailer_is_dropped() {
    let ((mut server, mut client), journal) = (peers(), &mut Journal::default());
    let mut sends = |target, rpc: &Rpc| client.context(journal).send_rpc(target, rpc);
    assert_eq!(sends(RpcTarget::Multicast, &numbered(0)), Err(RpcError::WrongSender));
    assert_eq!(sends(RpcTarget::Server, &Rpc::new(7, "", vec![])), Err(RpcError::WrongSender));
    assert_eq!(sends(RpcTarget::Server, &Rpc::new(0, "", vec![0; 1025])), Err(RpcError::TooLarge));
    assert_eq!(
        (0..5000).find(|&number| sends(RpcTarget::Server, &numbered(number)).is_err()),
        Some(4096)
    );
    assert_eq!(
        server.context(journal).send_rpc(RpcTarget::Server, &numbered(0)),
        Err(RpcError::WrongSender)
    );

    client.tick_game(1.0 / 60.0, &mut Listener::default(), journal);
    let packet = client.poll_packet().unwrap();
    server.handle_packet(0, &packet[..packet.len() - 1]);
    server.handle_packet(0, &[&packet[..], &[0]].concat());
    // The last byte reports a packet that the server never sent.
    server.handle_packet(0, &[&packet[..packet.len() - 1], &[9]].concat());
    let mut listener = Listener::default();
    server.tick_game(0.1, &mut listener, journal);
    let counts = server.packet_counts(0);
    assert_eq!((counts.malformed, counts.absurd, listener.heard.len()), (2, 1, 0));
}
