//! A server and two clients that talk over real UDP on loopback: `cargo run --example udp`.
//!
//! Each client runs for a second and stops. The program then checks that every view agrees.

use std::error::Error;
use std::net::UdpSocket;
use std::sync::Arc;
use std::time::Duration;
use sweeplab::DVec3;
use sweeplab::collision::{Form, Shape};
use sweeplab::movement::{Input, Level, Params, Spawn, World};
use sweeplab::net::{Client, Journal, NetMode, Server};

const DT: f64 = 1.0 / 60.0;
const TICKS: u32 = 180;

/// Centimetres within which every view should end.
const AGREEMENT: f64 = 2.0;

fn socket() -> std::io::Result<UdpSocket> {
    let socket = UdpSocket::bind("127.0.0.1:0")?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// Plays, and gives the largest distance between a client's copy of a character and the server's.
fn play() -> Result<f64, Box<dyn Error>> {
    let floor = Shape::new(Form::Box(DVec3::new(4000.0, 4000.0, 20.0)), DVec3::Z * -10.0);
    let mut world = World::new(Arc::new(Level::new(&[floor])?));
    for y in [-200.0, 200.0] {
        world.spawn(Params::default(), Spawn::at(DVec3::new(0.0, y, 90.15)));
    }

    let (mut server, server_socket) =
        (Server::new(world.clone(), NetMode::DedicatedServer), socket()?);
    let (mut clients, mut addresses) = (Vec::new(), Vec::new());
    for character in 0..2 {
        let socket = socket()?;
        socket.connect(server_socket.local_addr()?)?;
        server.connect(&[character]);
        addresses.push(socket.local_addr()?);
        clients.push((Client::new(world.clone(), &[character], 2), socket));
    }

    let (mut buffer, journal) = ([0; 2048], &mut Journal::default());
    for tick in 1..=TICKS {
        let mut controls =
            |_, _: &World| Input::toward(if tick <= 60 { DVec3::X } else { DVec3::ZERO });
        for (client, socket) in &mut clients {
            while let Ok(size) = socket.recv(&mut buffer) {
                client.handle_packet(&buffer[..size]);
            }
            client.tick(DT, &mut controls, journal);
            client.poll_packet().map(|packet| socket.send(&packet)).transpose()?;
        }
        while let Ok((size, from)) = server_socket.recv_from(&mut buffer) {
            if let Some(client) = addresses.iter().position(|&address| address == from) {
                server.handle_packet(client, &buffer[..size]);
            }
        }
        server.tick(f64::from(tick) * DT, &mut controls, journal);
        while let Some((client, packet)) = server.poll_packet() {
            server_socket.send_to(&packet, addresses[client])?;
        }
        // A game would wait for its next frame here.
        std::thread::sleep(Duration::from_millis(1));
    }

    let mut worst = 0.0_f64;
    for character in 0..2 {
        let truth = server.world().state(character).position;
        println!("The server has character {character} at {truth:.2}.");
        for (client, _) in &clients {
            worst = worst.max(client.world().state(character).position.distance(truth));
        }
        if truth.x < 500.0 {
            return Err("the server did not get the moves".into());
        }
    }
    Ok(worst)
}

/// Fails if the views disagree.
pub fn main() -> Result<(), Box<dyn Error>> {
    let worst = play()?;
    println!("Every client agrees to within {worst:.3} cm.");
    if worst <= AGREEMENT { Ok(()) } else { Err("the views disagree".into()) }
}
