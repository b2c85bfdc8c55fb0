//! A server and two clients play, and the bytes damage what passes between them.
#![no_main]

use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Form, Shape};
use sweeplab::movement::{Input, Level, Params, Spawn, World};
use sweeplab::net::{Client, Journal, NetMode, Server};

const DT: f64 = 1.0 / 30.0;

/// Takes a record of three bytes and more: what to do, where, and with how many of the bytes that follow.
fn damage(mut packet: Vec<u8>, script: &mut &[u8]) -> Vec<u8> {
    let Some((&[kind, place, length], rest)) = script.split_first_chunk() else { return packet };
    let (given, rest) = rest.split_at(rest.len().min(length.into()));
    let place = usize::from(place) % (packet.len() + 1);
    *script = rest;
    match kind % 3 {
        0 => packet[place..].iter_mut().zip(given).for_each(|(byte, flip)| *byte ^= flip),
        1 => drop(packet.splice(place..place, given.iter().copied())),
        _ => drop(packet.splice(place.., given.iter().copied())),
    }
    packet
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let floor = Shape::new(Form::Box(DVec3::new(4000.0, 4000.0, 20.0)), DVec3::Z * -10.0);
    let mut world = World::new(Arc::new(Level::new(&[floor]).unwrap()));
    for y in [-50.0, 50.0] {
        world.spawn(Params::default(), Spawn::at(DVec3::new(0.0, y, 90.15)));
    }
    let mut server = Server::new(world.clone(), NetMode::DedicatedServer);
    let mut clients = [0, 1].map(|owned| {
        server.connect(&[owned]);
        Client::new(world.clone(), &[owned], 2)
    });
    let (mut script, journal) = (bytes, &mut Journal::default());
    let mut controls = |_, _: &World| Input::toward(DVec3::X);
    for tick in 1..=12 {
        for (index, client) in clients.iter_mut().enumerate() {
            client.tick(DT, &mut controls, journal);
            while let Some(packet) = client.poll_packet() {
                server.handle_packet(index, &damage(packet, &mut script));
            }
        }
        server.tick(f64::from(tick) * DT, &mut controls, journal);
        while let Some((index, packet)) = server.poll_packet() {
            clients[index].handle_packet(&damage(packet, &mut script));
        }
        let mut worlds = clients.iter().map(Client::world).chain([server.world()]);
        assert!(
            worlds.all(|world| (0..2).all(|character| world.state(character).position.is_finite()))
        );
    }
});
