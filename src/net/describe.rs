//! A packet's contents in words.

use super::game_wire::Status;
use super::rpc::Trailer;
use super::wire::{self, ClientPacket, Move, Place, Reply, ServerMove, ServerPacket, Update};
use crate::movement::{GameInput, Mode};
use glam::DVec3;

pub fn vector(value: DVec3) -> String {
    // Adding zero turns -0 into 0.
    let [x, y, z] = ((value * 100.0).round() / 100.0 + 0.0).to_array();
    format!("({x}, {y}, {z})")
}

fn place(place: &Place) -> String {
    match place.base {
        Some(shape) => format!("{} on moving shape {shape}", vector(place.point)),
        None => vector(place.point),
    }
}

/// A mode, with its index if it is a custom one.
fn mode((mode, custom): (Mode, Option<usize>)) -> String {
    custom.map_or_else(|| mode.to_string(), |index| format!("in custom mode {index}"))
}

fn status(status: &Status) -> String {
    let values: Vec<_> = status.values.iter().map(|value| format!("{value:.3}")).collect();
    let mode = mode(status.full_mode());
    if values.is_empty() { mode } else { format!("{mode} (game state {})", values.join(", ")) }
}

/// The input that a move carries.
pub fn input(sent: &Move) -> String {
    let keys = [
        (Move::JUMP, ", jump"),
        (Move::CROUCH, ", crouch"),
        (Move::SPRINT, ", sprint"),
        (Move::STOP, ", stop"),
    ];
    let keys: String =
        keys.iter().filter(|(bit, _)| sent.flags & bit != 0).map(|(_, key)| *key).collect();
    format!(
        "acceleration {}{keys}{}{}",
        vector(sent.acceleration()),
        if sent.extras.play.is_some() { ", play" } else { "" },
        if sent.extras.game == GameInput::default() { "" } else { ", game input" }
    )
}

fn moves(sent: &ServerMove, name: &str) -> Vec<String> {
    let pending =
        if sent.hybrid { "First half of a hybrid dual move" } else { "First half of a dual move" };
    let parts =
        [("Old move, repeated", sent.old), (pending, sent.pending), ("Move", Some(sent.new))];
    let line = |(kind, one): (&str, Option<Move>)| {
        one.map(|one| {
            format!("{kind} of {name} at {:.4} s: {}.", f64::from(one.timestamp), input(&one))
        })
    };
    let claim = format!(
        "The client has {name} {} at {}.",
        status(&sent.status),
        place(&sent.place.unpacked())
    );
    parts.into_iter().filter_map(line).chain([claim]).collect()
}

fn reply(reply: &Reply, name: &str) -> String {
    let timestamp = f64::from(reply.timestamp);
    match &reply.adjustment {
        None => format!("Ack: the moves of {name} up to {timestamp:.4} s are good."),
        Some(right) => format!(
            "Correction: after its move at {timestamp:.4} s, {name} is {} at {} with velocity {}.",
            status(&right.status),
            place(&right.place),
            vector(right.velocity)
        ),
    }
}

fn update(update: &Update, name: &str) -> String {
    let Update { version, state, .. } = update;
    let root_motion = if state.root_motion.is_some() { ", with its root motion" } else { "" };
    let (at, velocity) = (place(&state.place.unpacked()), vector(state.velocity()));
    format!(
        "State {version} of {name}: {} at {at} with velocity {velocity}{root_motion}.",
        status(&state.status)
    )
}

fn rpcs<'a>(trailer: Option<Trailer>, name: &dyn Fn(usize) -> &'a str) -> Vec<String> {
    let Some(Trailer { first, rpcs, arrived, .. }) = trailer else { return Vec::new() };
    let calls = (first + 1..).zip(rpcs).map(|(number, rpc)| {
        format!("Reliable RPC {number}: {}, for {}.", rpc.name, name(rpc.character))
    });
    let report = (arrived > 0).then(|| format!("The RPCs up to number {arrived} have arrived."));
    calls.chain(report).collect()
}

/// A line for each part of a client's packet. `name` gives a character's name.
pub fn client_packet<'a>(bytes: &[u8], name: &dyn Fn(usize) -> &'a str) -> Vec<String> {
    let (packet, trailer): (ClientPacket, _) = wire::decode(bytes).unwrap_or_default();
    let confirmations = packet.received.iter().map(|&(character, version)| {
        format!("State {version} of {} has arrived.", name(character))
    });
    let moves = packet.moves.iter().flat_map(|sent| moves(sent, name(sent.character)));
    rpcs(trailer, name).into_iter().chain(moves).chain(confirmations).collect()
}

/// A line for each part of the server's packet.
pub fn server_packet<'a>(bytes: &[u8], name: &dyn Fn(usize) -> &'a str) -> Vec<String> {
    let Some((packet, trailer)) = wire::decode::<ServerPacket>(bytes) else { return Vec::new() };
    let heading = format!("Packet {} at server time {:.4} s.", packet.sequence, packet.time);
    let replies = packet.replies.iter().map(|one| reply(one, name(one.character)));
    let updates = packet.updates.iter().map(|one| update(one, name(one.character)));
    [heading].into_iter().chain(rpcs(trailer, name)).chain(replies).chain(updates).collect()
}
