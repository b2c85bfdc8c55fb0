//! A game's code outside the move: its tick and its RPCs, and what it knows of its machine. What is
//! done there is not predicted, which is the point: people must be able to make their real mistake.

use super::Hook;
use crate::movement::trace::{Label, Observer};
use crate::movement::{Input, Mover, ParamValue, World};
use std::sync::Arc;

/// For one character in one frame. A replay of every saved move may send one from each.
const MAX_RPCS: usize = 128;

/// Who moves a character in one world. A simulated proxy is told apart by `is_proxy`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Control {
    /// The authority, by its own input.
    #[default]
    Local,
    /// The authority, by a client's moves.
    Remote,
    /// The client that owns it.
    Predicted,
    /// That client, after a correction.
    Replayed,
}

/// Whom a hook's RPC is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Recipient {
    Server,
    Owner,
    Everyone,
}

/// An RPC that a hook has asked for.
#[derive(Clone)]
pub(crate) struct RpcRequest {
    pub recipient: Recipient,
    pub name: Label,
    pub value: Option<ParamValue>,
}

/// What a script has to do with a character, besides its state. No rewind touches it.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub control: Control,
    /// Counts the times that the script has moved it, or changed how it moves.
    pub acts: u32,
    pub rpcs: Vec<RpcRequest>,
}

impl Mover<'_> {
    pub(crate) fn control(&self) -> Control {
        self.calls.map(|calls| calls.surroundings.borrow().control).unwrap_or_default()
    }

    pub(crate) fn world_time(&self) -> f64 {
        self.scene.time()
    }

    pub(crate) fn count_act(&self) {
        if let Some(mut surroundings) = self.calls.map(|calls| calls.surroundings.borrow_mut()) {
            surroundings.acts = surroundings.acts.wrapping_add(1);
        }
    }

    pub(crate) fn request_rpc(
        &self,
        recipient: Recipient,
        name: &str,
        value: Option<ParamValue>,
    ) -> Result<(), String> {
        let Some(mut surroundings) = self.calls.map(|calls| calls.surroundings.borrow_mut()) else {
            return Ok(());
        };
        if surroundings.rpcs.len() == MAX_RPCS {
            return Err(format!("one character sends over {MAX_RPCS} RPCs in a frame."));
        }
        surroundings.rpcs.push(RpcRequest { recipient, name: Label::new(name), value });
        Ok(())
    }
}

impl World {
    pub(crate) fn set_control(&mut self, character: usize, control: Control) {
        self.surroundings_mut(character).control = control;
    }

    pub(crate) fn take_rpc_requests(&mut self, character: usize) -> Vec<RpcRequest> {
        std::mem::take(&mut self.surroundings_mut(character).rpcs)
    }

    pub(crate) fn has_tick_hook(&self) -> bool {
        self.level().hooks.overrides(Hook::Tick)
    }

    pub(crate) fn call_tick_hook(
        &mut self,
        character: usize,
        input: &Input,
        dt: f64,
        observer: Option<&mut dyn Observer>,
    ) {
        self.outside_move(character, observer, &mut |mover| {
            mover.input = *input;
            mover.read_acceleration();
            mover.call_hooks(Hook::Tick, |hooks, mover| hooks.tick(mover, dt));
        });
    }

    pub(crate) fn call_rpc_hook(
        &mut self,
        character: usize,
        name: &str,
        value: Option<&ParamValue>,
        observer: Option<&mut dyn Observer>,
    ) {
        self.outside_move(character, observer, &mut |mover| {
            mover.call_hooks(Hook::Rpc, |hooks, mover| hooks.rpc(mover, name, value));
        });
    }

    /// With no move for them to end with, writes of the settings last.
    fn outside_move(
        &mut self,
        character: usize,
        observer: Option<&mut dyn Observer>,
        body: &mut dyn FnMut(&mut Mover<'_>),
    ) {
        let (before, mut written) = (self.shared_params(character), None);
        self.with_mover(character, observer, |mover| {
            body(mover);
            let is_same =
                std::ptr::eq(mover.params, Arc::as_ptr(&before)) || *mover.params == *before;
            written = (!is_same).then(|| mover.params.clone());
        });
        written.into_iter().for_each(|params| self.set_params(character, params));
    }
}
