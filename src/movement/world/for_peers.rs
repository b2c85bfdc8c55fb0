//! What a server and its clients need of a world, beyond what a game does.

use super::World;
use crate::movement::trace::{Cause, Function, Observer};
use crate::movement::{Mode, Params, State, Switch, TriggerEvent};
use std::sync::Arc;

impl World {
    pub(crate) fn make_proxy(&mut self, character: usize) {
        self.characters[character].is_proxy = true;
        self.place_capsule(character);
    }

    /// Moves a simulated proxy on by its last known velocity.
    pub(crate) fn simulate_movement(
        &mut self,
        character: usize,
        dt: f64,
        observer: Option<&mut dyn Observer>,
    ) {
        self.with_mover(character, observer, |mover| {
            mover.outline(Function::SimulateMovement, |mover| mover.simulate_movement(dt));
        });
    }

    /// Carries a character with its base, between the moves that its client sends.
    pub(crate) fn follow_base(&mut self, character: usize) {
        if self.state(character).base.is_some() {
            self.with_mover(character, None, |mover| {
                mover.meet_fast_shapes();
                mover.update_based_movement();
            });
        }
    }

    pub(crate) fn trigger_event_count(&self) -> usize {
        self.trigger_events.len()
    }

    pub(crate) fn trigger_events_since(&self, count: usize) -> &[TriggerEvent] {
        &self.trigger_events[count..]
    }

    pub(crate) fn forget_trigger_events(&mut self, count: usize) {
        self.trigger_events.truncate(count);
    }

    /// Ends a character's clip and sources, as if each had run out.
    pub fn stop_root_motion(&mut self, character: usize) {
        self.with_mover(character, None, |mover| {
            mover.remove_additive_velocity();
            mover.input.stop = true;
            mover.start_and_end_actions();
        });
    }

    pub(crate) fn shared_params(&self, character: usize) -> Arc<Params> {
        self.characters[character].params.clone()
    }

    /// Runs moves whose trigger events were raised already, or are not this peer's to raise.
    pub(crate) fn silently<T>(&mut self, character: usize, body: impl FnOnce(&mut Self) -> T) -> T {
        let (raised, checked) = (self.trigger_events.len(), self.state(character).triggers_checked);
        let result = body(self);
        self.trigger_events.truncate(raised);
        self.characters[character].state.triggers_checked = checked;
        result
    }

    /// Finds the floor again after the network replaced the state, without moving the character.
    pub(crate) fn refresh_floor(&mut self, character: usize) {
        self.with_mover(character, None, |mover| {
            let walks =
                mover.state.mode == Mode::Walking || (mover.is_proxy && mover.is_on_ground());
            mover.state.floor = if walks { mover.find_floor() } else { Default::default() };
        });
    }

    /// Tells the hooks if the network has replaced the mode `from`. The server's word stands, so of
    /// all that they do, only writes to variables without the switch `sent_by` are kept.
    pub(crate) fn report_imposed_mode(
        &mut self,
        character: usize,
        from: (Mode, Option<usize>),
        sent_by: Switch,
    ) {
        if self.level.hooks.is_empty() || self.state(character).full_mode() == from {
            return;
        }
        self.with_mover(character, None, |mover| {
            let imposed = *mover.state;
            mover.on_mode_changed(from.0, from.1);
            let game = mover.level.declarations().merged(sent_by, &imposed.game, mover.state.game);
            mover.change_position(Cause::Update, imposed.position);
            mover.change_velocity(Cause::Update, imposed.velocity);
            *mover.state = State { game, ..imposed };
        });
    }
}
