//! Unreal-style movement replication. Each peer is a state machine: time and bytes go in, and
//! bytes come out. Any transport can carry them; the simulated [`Link`] is one.
//!
//! Build the same [`World`] for the [`Server`] and for each [`Client`].
//! In each frame give a peer its packets, call `tick`, and send what `poll_packet` gives.
//! A [`Game`] that has RPCs calls `tick_game` in its place.

mod autonomous;
mod client;
pub(crate) mod describe;
mod discrepancy;
mod game;
mod game_wire;
mod journal;
mod link;
mod plausible;
pub(crate) mod queued;
mod remote;
mod replication;
mod rpc;
mod saved_move;
mod server;
mod simulated;
mod smoothing;
pub(crate) mod wire;

pub use client::Client;
pub use game::{Game, GameContext, Moved};
pub use journal::{Journal, MoveKind, MoveTrace};
pub use link::{Conditions, Link};
pub use rpc::{Rpc, RpcError, RpcTarget};
pub use server::{PacketCounts, Server};

use crate::movement::{Input, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Gives the input for a character that this peer controls, by its index.
pub type Controls<'a> = dyn FnMut(usize, &World) -> Input + 'a;

/// What kind of peer a world belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NetMode {
    /// No network.
    Standalone,
    /// A server that nobody plays on.
    DedicatedServer,
    /// A server whose host also plays.
    ListenServer,
    /// A player connected to a server.
    Client,
}

/// What one peer's copy of a character is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// The true copy.
    Authority,
    /// A client's own character, which it predicts.
    AutonomousProxy,
    /// Someone else's character, which it extrapolates.
    SimulatedProxy,
    /// There is no such copy.
    None,
}

/// Where a character is drawn, which lags its capsule while an update is smoothed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshPose {
    /// The counterpart of the capsule's centre.
    pub position: DVec3,
    /// Degrees.
    pub yaw: f64,
}
