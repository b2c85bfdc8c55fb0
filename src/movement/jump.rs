//! The jump key: presses, holds and the count.

use super::constants::MIN_TICK_TIME;
use super::{Mode, Mover};
use crate::movement::trace::{Event, JumpOutcome};

impl Mover<'_> {
    pub(super) fn check_jump_input(&mut self) {
        let was_down = std::mem::replace(&mut self.state.jump.key_was_down, self.input.jump);
        let time_left = self.state.jump.hold_left;
        let outcome = if self.input.jump && !was_down {
            self.do_jump()
        } else if self.input.jump && time_left >= MIN_TICK_TIME && self.is_falling() {
            self.lift();
            JumpOutcome::Held { time_left }
        } else {
            self.state.jump.hold_left = 0.0;
            return;
        };
        trace!(self, Event::Jump { outcome });
    }

    fn lift(&mut self) {
        self.state.velocity.z = self.state.velocity.z.max(self.params.jump_z_velocity);
    }

    fn do_jump(&mut self) -> JumpOutcome {
        let max_count = self.params.jump_max_count;
        // Being in the air without having jumped has spent the first jump.
        let spent = self.state.jump.count.max(u32::from(self.is_falling()));
        if !self.is_on_ground() && !self.is_falling() {
            return JumpOutcome::WrongMode { mode: self.state.mode };
        }
        if self.state.crouched || self.wants_to_crouch() {
            return JumpOutcome::Crouched;
        }
        if spent >= max_count {
            return JumpOutcome::NoneLeft { max_count };
        }
        self.lift();
        self.set_mode(Mode::Falling);
        self.state.jump.count = spent + 1;
        self.state.jump.hold_left = self.params.jump_max_hold_time;
        JumpOutcome::Jumped { count: spent + 1, vz: self.state.velocity.z }
    }

    /// Spends a slice of a held jump, and gives the seconds of it that are free of gravity.
    pub(super) fn spend_jump_hold(&mut self, dt: f64) -> f64 {
        let held = self.state.jump.hold_left.min(dt);
        self.state.jump.hold_left -= held;
        if self.params.apply_gravity_while_jumping { 0.0 } else { held }
    }
}
