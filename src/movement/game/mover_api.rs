//! What a hook can do beyond the stock pieces: change variables, input and settings, and write in
//! the trace. A number that is not finite is refused, and fails the hook that gave it.

use super::Variable;
use crate::math::wrap_degrees;
use crate::movement::trace::{Cause, Event, Label, Purpose};
use crate::movement::{Input, Mover, Params};
use glam::DVec3;

impl Mover<'_> {
    /// A declared variable's value.
    pub fn variable(&self, variable: Variable) -> f64 {
        self.state.game.get(variable)
    }

    /// Writes a declared variable.
    #[track_caller]
    pub fn set_variable(&mut self, variable: Variable, value: f64) {
        let (from, name) = (self.variable(variable), self.level.declarations().name_of(variable));
        if self.accepts(name, &[value]) && self.state.game.set(variable, value) && from != value {
            let line = self.calls.and_then(|calls| calls.line.get());
            trace!(self, Event::Variable { name: Label::new(name), from, to: value, line });
        }
    }

    /// Whether this is someone else's character on a client, which has no input.
    pub fn is_proxy(&self) -> bool {
        self.is_proxy
    }

    /// What the input asks for, in cm/s².
    pub fn acceleration(&self) -> DVec3 {
        self.acceleration
    }

    /// Replaces the input for the rest of this update, as to force a crouch or to ignore the stick.
    pub fn set_input(&mut self, input: Input) {
        let [x, y, z] = input.movement.to_array();
        if self.accepts("the input", &[x, y, z, input.view_yaw, input.view_pitch]) {
            self.input = input;
            self.read_acceleration();
        }
    }

    /// Replaces the settings for the rest of this update. The capsule keeps its size.
    pub fn set_params(&mut self, mut params: Params) {
        params.capsule_radius = self.params.capsule_radius;
        params.capsule_half_height = self.params.capsule_half_height;
        params.crouched_half_height = self.params.crouched_half_height;
        if !self.accepts("MaxAcceleration", &[params.max_acceleration]) {
            return;
        }
        let accelerates_alike = params.max_acceleration == self.params.max_acceleration;
        let Some(kept) = self.calls.and_then(|calls| calls.keep(params)) else { return };
        self.params = kept;
        if !accelerates_alike {
            self.read_acceleration();
        }
    }

    /// Replaces its velocity.
    #[track_caller]
    pub fn set_velocity(&mut self, velocity: DVec3) {
        if self.accepts("the velocity", &velocity.to_array()) {
            self.change_velocity(Cause::Game, velocity);
        }
    }

    /// Turns it to face this many degrees.
    pub fn set_yaw(&mut self, yaw: f64) {
        if self.accepts("the yaw", &[yaw]) {
            self.state.yaw = wrap_degrees(yaw);
        }
    }

    /// Replaces its velocity and starts a fall: before the modes run if they have yet to, and
    /// otherwise as this update ends, so that a correction has no waiting launch to lose.
    pub fn launch(&mut self, velocity: DVec3) {
        if self.accepts("the launch", &velocity.to_array()) {
            self.state.pending_launch = Some(velocity);
        }
    }

    /// Starts one of the level's clips or root-motion sources.
    pub fn play(&mut self, action: usize) {
        self.start_action(action);
    }

    /// Counts work of the hook's own against the world's budget, and gives whether any is left.
    pub fn spend(&mut self, units: u32) -> bool {
        self.budget.spend(units as usize);
        !self.budget.is_overrun()
    }

    /// Runs `body`, and names its [`Purpose::Custom`] queries in the trace.
    pub fn labelled<T>(&mut self, label: &str, body: impl FnOnce(&mut Self) -> T) -> T {
        let calls = self.calls.filter(|_| self.observer.is_some());
        let outer = calls.and_then(|calls| calls.label.replace(Some(Label::new(label))));
        let result = body(self);
        if let Some(calls) = calls {
            calls.label.set(outer);
        }
        result
    }

    /// Puts a remark in the trace.
    #[track_caller]
    pub fn note(&mut self, text: &str) {
        trace!(self, Event::Note { text: Label::new(text) });
    }

    /// Puts a named arrow between two points in the trace.
    #[track_caller]
    pub fn arrow(&mut self, label: &str, from: DVec3, to: DVec3) {
        if self.accepts("an end of the arrow", &[from.length(), to.length()]) {
            trace!(self, Event::Arrow { label: Label::new(label), from, to });
        }
    }

    /// Gives a hook's own query the label that `labelled` has set.
    pub(in crate::movement) fn apply_label(&self, event: &mut Event) {
        if let Event::Sweep { purpose: Purpose::Custom, label, .. }
        | Event::Line { purpose: Purpose::Custom, label, .. }
        | Event::Overlap { purpose: Purpose::Custom, label, .. } = event
        {
            *label = self.calls.and_then(|calls| calls.label.get());
        }
    }
}
