//! Reliable RPCs: a game's own messages, which arrive once and in the order sent.
//!
//! They travel in a trailer after a packet's usual contents, so a game that sends none pays nothing.

use crate::movement::trace::Label;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fmt;

/// RPCs on one connection that can await an ack: over a minute's worth at one a frame.
const MAX_UNACKED: usize = 4096;

/// With the largest payload, this keeps a packet well inside a UDP datagram.
const MAX_IN_A_PACKET: usize = 32;

/// A message from a game's code on one peer to its code on another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rpc {
    /// The index of the character that it belongs to.
    pub character: usize,
    /// What traces and the packet diagram call it.
    pub name: String,
    /// The game's own bytes.
    pub payload: Vec<u8>,
}

impl Rpc {
    /// The most bytes in a payload.
    pub const MAX_PAYLOAD: usize = 1024;

    /// The name is cut to 63 bytes.
    pub fn new(character: usize, name: &str, payload: Vec<u8>) -> Self {
        Self { character, name: Label::new(name).to_string(), payload }
    }

    pub(super) fn fits(&self) -> bool {
        self.name.len() <= Label::CAPACITY && self.payload.len() <= Self::MAX_PAYLOAD
    }
}

/// Whom an RPC is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RpcTarget {
    /// From the client that owns the character to the server.
    #[serde(alias = "Server")]
    Server,
    /// From the server to the client that owns the character.
    #[serde(alias = "Client")]
    Client,
    /// From the server to every client.
    #[serde(alias = "NetMulticast")]
    Multicast,
    /// From the server to every client but the owner.
    Others,
}

/// Why an RPC was not sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RpcError {
    /// This peer may not send it: only an owning client calls the server, and only the server a client.
    WrongSender,
    /// Its payload is over [`Rpc::MAX_PAYLOAD`].
    TooLarge,
    /// Too many earlier ones have not arrived yet.
    Full,
}

impl fmt::Display for RpcError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongSender => {
                "only an owning client calls the server, and only the server a client"
            }
            Self::TooLarge => "the RPC is too large",
            Self::Full => "too many RPCs are still on their way",
        })
    }
}

impl std::error::Error for RpcError {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trailer {
    /// Counts the trailers that ask for a report. 0 asks for none.
    pub serial: u32,
    /// The number of the first of `rpcs`, counted from 0 on this connection.
    pub first: u32,
    pub rpcs: Vec<Rpc>,
    /// The report: how many RPCs have arrived in order, and the newest serial seen.
    pub arrived: u32,
    seen: u32,
}

impl Trailer {
    /// No peer writes a trailer that neither asks nor reports.
    pub fn says_something(&self) -> bool {
        self.serial > 0 || self.seen > 0
    }
}

/// One end of one connection. A loss is noticed when a later packet is reported and the RPC is not,
/// so the repeat goes a round trip after the original.
#[derive(Clone, Debug, Default)]
pub struct Channel {
    /// Oldest first, each with the serial that last carried it.
    unacked: VecDeque<(Rpc, u32)>,
    acked: u32,
    /// How many of `unacked` are on their way.
    in_flight: usize,
    serial: u32,
    arrived: u32,
    seen: u32,
    owes_report: bool,
}

impl Channel {
    pub fn is_full(&self) -> bool {
        self.unacked.len() >= MAX_UNACKED
    }

    pub fn push(&mut self, rpc: Rpc) {
        self.unacked.push_back((rpc, 0));
    }

    /// Whether an RPC is waiting for a packet.
    pub fn has_unsent(&self) -> bool {
        self.in_flight < self.unacked.len()
    }

    /// Whether the next packet needs a trailer.
    pub fn is_busy(&self) -> bool {
        self.owes_report || !self.unacked.is_empty()
    }

    pub fn write(&mut self) -> Option<Trailer> {
        if !self.is_busy() {
            return None;
        }
        self.owes_report = false;
        let asks = !self.unacked.is_empty();
        self.serial += u32::from(asks);
        let (first, mut rpcs) = (self.acked + self.in_flight as u32, Vec::new());
        for (rpc, serial) in self.unacked.iter_mut().skip(self.in_flight).take(MAX_IN_A_PACKET) {
            *serial = self.serial;
            rpcs.push(rpc.clone());
        }
        self.in_flight += rpcs.len();
        let serial = if asks { self.serial } else { 0 };
        Some(Trailer { serial, first, rpcs, arrived: self.arrived, seen: self.seen })
    }

    /// Whether the other end could have written this.
    pub fn is_plausible(&self, trailer: &Trailer) -> bool {
        trailer.rpcs.len() <= MAX_IN_A_PACKET
            && trailer.rpcs.iter().all(Rpc::fits)
            && trailer.arrived.saturating_sub(self.acked) as usize <= self.unacked.len()
            && trailer.seen <= self.serial
    }

    /// Takes a plausible trailer, and gives its RPCs that are new and next in order.
    pub fn read(&mut self, mut trailer: Trailer) -> Vec<Rpc> {
        let freed = trailer.arrived.saturating_sub(self.acked);
        self.unacked.drain(..freed as usize);
        self.acked += freed;
        self.in_flight = self.in_flight.saturating_sub(freed as usize);
        if self.unacked.front().is_some_and(|&(_, serial)| serial <= trailer.seen) {
            // Those behind the lost one were thrown away on arrival, so they go again too.
            self.in_flight = 0;
        }
        self.seen = self.seen.max(trailer.serial);
        self.owes_report |= trailer.serial > 0;
        let known = self.arrived.checked_sub(trailer.first).map_or(usize::MAX, |n| n as usize);
        let fresh = trailer.rpcs.split_off(known.min(trailer.rpcs.len()));
        self.arrived = self.arrived.saturating_add(fresh.len() as u32);
        fresh
    }
}
