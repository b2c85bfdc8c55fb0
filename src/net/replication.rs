//! When a character's state is sent to the players who do not own it.

use super::wire::{Replicated, Update};
use crate::movement::World;
use crate::movement::constants::MIN_TICK_TIME;
use crate::movement::trace::{Function, NetStep};

/// The newest state offered for one character. It is re-sent until a client confirms its version.
#[derive(Clone, Debug)]
pub struct Replica {
    state: Replicated,
    pub version: u32,
    taken_at: f64,
    considered_at: f64,
}

impl Replica {
    /// Version 0 is the spawn state, which every client has already.
    pub fn new(world: &World, character: usize) -> Self {
        Self {
            state: Replicated::of(world, character),
            version: 0,
            taken_at: 0.0,
            considered_at: f64::NEG_INFINITY,
        }
    }

    /// If an update is due, takes the character's present state and gives the update.
    pub fn refresh(&mut self, world: &World, character: usize, now: f64) -> Option<Update> {
        let params = world.params(character);
        let is_due = |since: f64, frequency: f64| now - since + MIN_TICK_TIME >= 1.0 / frequency;
        if !is_due(self.considered_at, params.net_update_frequency) {
            return None;
        }
        self.considered_at = now;
        let _call = world.call(character, &[Function::GatherCurrentMovement]);
        let state = Replicated::of(world, character);
        if state != self.state || is_due(self.taken_at, params.min_net_update_frequency) {
            (self.state, self.version, self.taken_at) = (state, self.version + 1, now);
            world.tell_step(character, NetStep::StateSent, now as f32, self.version.into());
        }
        let age_ms = ((now - self.taken_at) * 1000.0).round() as u32;
        Some(Update { character, version: self.version, age_ms, state: self.state.clone() })
    }
}
