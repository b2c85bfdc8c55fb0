//! The last few seconds of the network: its packets, errors and corrections, frame by frame.

use super::Playback;
use crate::net::wire::{self, ClientPacket, ServerPacket};
use crate::net::{PacketCounts, describe};
use crate::scenario::network::Direction;
use crate::sim::host::Peer;
use crate::sim::moment::{Moment, Sent};
use serde::Serialize;
use std::collections::VecDeque;

/// Seconds kept: twice the longest round trip on offer.
const KEPT: f64 = 8.0;

/// The most notable thing that a packet holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum PacketKind {
    Move,
    Ack,
    Correction,
    State,
    Rpc,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Packet {
    /// The view of the client that it is from or for.
    pub view: usize,
    pub direction: Direction,
    pub kind: PacketKind,
    /// The names of the RPCs in it.
    pub rpcs: Vec<String>,
    /// Seconds.
    pub sent: f64,
    /// When each copy arrives, which may be still to come. Empty if it is lost.
    pub arrivals: Vec<f64>,
    /// Bytes.
    pub size: usize,
    #[serde(skip)]
    bytes: Vec<u8>,
}

/// One character in one view. Distances are in centimetres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct NetSample {
    /// On the server, the error that it last found in the owner's position. On a client, the
    /// distance from the server's copy now, which latency alone makes large at speed.
    pub error: f64,
    pub mesh_offset: f64,
    /// A correction was applied during this frame.
    pub corrected: bool,
    /// Running totals: on the owner, of full move buffers; on the server, of speed-hack detections.
    pub overflows: u32,
    pub time_discrepancies: u32,
    /// Running totals of client authority: on the server, moves not checked and positions taken; on
    /// the owner, corrections discarded.
    pub unchecked: u32,
    pub accepted: u32,
    pub ignored: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct NetFrame {
    pub tick: u64,
    pub packets: Vec<Packet>,
    /// By view, then by character.
    pub samples: Vec<Vec<NetSample>>,
    /// The server's running totals, for each client.
    pub counts: Vec<PacketCounts>,
}

/// A move that awaits the server's verdict.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct QueuedMove {
    pub timestamp: f64,
    pub dt: f64,
    /// It differs from the last acknowledged move, so it may be sent again.
    pub important: bool,
    /// It has not been sent yet.
    pub pending: bool,
    pub input: String,
}

impl From<Sent> for Packet {
    fn from(Sent { view, direction, time, arrivals, bytes }: Sent) -> Self {
        let up = |(packet, trailer): (ClientPacket, _)| {
            (if packet.moves.is_empty() { PacketKind::Ack } else { PacketKind::Move }, trailer)
        };
        let down = |(packet, trailer): (ServerPacket, _)| match &packet.replies[..] {
            replies if replies.iter().any(|reply| reply.adjustment.is_some()) => {
                (PacketKind::Correction, trailer)
            }
            [] if !packet.updates.is_empty() => (PacketKind::State, trailer),
            _ => (PacketKind::Ack, trailer),
        };
        let read = match direction {
            Direction::Up => wire::decode(&bytes).map(up),
            Direction::Down => wire::decode(&bytes).map(down),
        };
        let (kind, trailer) = read.expect("the simulated link never damages a packet");
        let rpcs: Vec<_> = trailer.into_iter().flat_map(|it| it.rpcs).map(|rpc| rpc.name).collect();
        let kind =
            if rpcs.is_empty() || kind == PacketKind::Correction { kind } else { PacketKind::Rpc };
        Self { view, direction, kind, rpcs, sent: time, arrivals, size: bytes.len(), bytes }
    }
}

#[derive(Default)]
pub struct NetHistory(VecDeque<NetFrame>);

impl NetHistory {
    /// In frames.
    pub fn length(tick_rate: f64) -> u64 {
        (KEPT * tick_rate) as u64
    }

    /// For each character, the corrections that its owner has applied.
    pub fn correction_counts(now: &Moment) -> Vec<u32> {
        let count = |character| now.hosts.iter().map(|host| host.peer.corrections(character)).sum();
        (0..now.hosts[0].peer.world().character_count()).map(count).collect()
    }

    pub fn record(&mut self, now: &Moment, tick_rate: f64, sent: Vec<Sent>, counts_before: &[u32]) {
        let Peer::Authority(server) = &now.hosts[0].peer else { return };
        let sample = |peer: &Peer, character: usize| {
            let position = peer.world().state(character).position;
            let (error, overflows, time_discrepancies) = match peer {
                Peer::Authority(_) => {
                    (server.client_error(character), 0, server.time_discrepancies(character))
                }
                Peer::Client(client) => (
                    position.distance(server.world().state(character).position),
                    client.buffer_overflows(character),
                    0,
                ),
            };
            let ((unchecked, accepted), ignored) = match peer {
                Peer::Authority(_) => (server.trusted_moves(character), 0),
                Peer::Client(client) => ((0, 0), client.ignored_corrections(character)),
            };
            let mesh_offset = position.distance(peer.mesh_pose(character).position);
            NetSample {
                error,
                mesh_offset,
                corrected: peer.corrections(character) > counts_before[character],
                overflows,
                time_discrepancies,
                unchecked,
                accepted,
                ignored,
            }
        };
        let characters = 0..counts_before.len();
        self.0.push_back(NetFrame {
            tick: now.tick,
            packets: sent.into_iter().map(Packet::from).collect(),
            samples: now
                .hosts
                .iter()
                .map(|host| {
                    characters.clone().map(|character| sample(&host.peer, character)).collect()
                })
                .collect(),
            counts: (0..now.lanes.len()).map(|client| server.packet_counts(client)).collect(),
        });
        self.0.drain(..self.0.len().saturating_sub(Self::length(tick_rate) as usize));
    }
}

impl Playback {
    pub fn net_frames(&self, after_tick: u64) -> impl Iterator<Item = &NetFrame> {
        self.net_history.0.iter().skip_while(move |frame| frame.tick <= after_tick)
    }

    /// Empty if the packet is no longer in the history.
    pub fn describe_packet(&self, tick: u64, index: usize) -> Vec<String> {
        let frame = self.net_history.0.iter().find(|frame| frame.tick == tick);
        let name = |character: usize| {
            self.simulation.scenario.character_names().nth(character).unwrap_or_default()
        };
        match frame.and_then(|frame| frame.packets.get(index)) {
            Some(packet) if packet.direction == Direction::Up => {
                describe::client_packet(&packet.bytes, &name)
            }
            Some(packet) => describe::server_packet(&packet.bytes, &name),
            None => Vec::new(),
        }
    }

    pub fn saved_moves(&self, view: usize, character: usize) -> Vec<QueuedMove> {
        let Some(Peer::Client(client)) = self.simulation.now.hosts.get(view).map(|host| &host.peer)
        else {
            return Vec::new();
        };
        let queue = if character < client.world().character_count() {
            client.saved_moves(character)
        } else {
            Vec::new()
        };
        let queued = queue.into_iter().map(|(saved, important, pending)| QueuedMove {
            timestamp: saved.sent.timestamp.into(),
            dt: saved.dt,
            important,
            pending,
            input: describe::input(&saved.sent),
        });
        queued.collect()
    }
}
