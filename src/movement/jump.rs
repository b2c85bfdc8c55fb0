//! The jump key: presses, holds and the count.

use super::constants::MIN_TICK_TIME;
use super::{Hook, Mode, Mover};
use crate::movement::trace::{Cause, Event, Function, JumpOutcome};

impl Mover<'_> {
    pub(super) fn check_jump_input(&mut self) {
        let _call = self.call(Function::CheckJumpInput);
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
        self.change_vz(Cause::Jump, self.state.velocity.z.max(self.params.jump_z_velocity));
    }

    /// Jumps as a press of the key would, but whatever the rules say.
    pub fn jump(&mut self) {
        let outcome = self.take_off();
        trace!(self, Event::Jump { outcome });
    }

    /// Being in the air without having jumped has spent the first jump.
    fn jumps_spent(&self) -> u32 {
        self.state.jump.count.max(u32::from(self.is_falling()))
    }

    /// Why the stock rules refuse a jump, if they do.
    fn jump_refusal(&self) -> Option<JumpOutcome> {
        let max_count = self.params.jump_max_count;
        if !self.is_on_ground() && !self.is_falling() {
            Some(JumpOutcome::WrongMode { mode: self.state.mode })
        } else if self.params.plane_normal().is_some_and(|normal| normal.z.abs() == 1.0) {
            Some(JumpOutcome::LevelPlane)
        } else if self.state.crouched || self.wants_to_crouch() {
            Some(JumpOutcome::Crouched)
        } else {
            (self.jumps_spent() >= max_count).then_some(JumpOutcome::NoneLeft { max_count })
        }
    }

    fn do_jump(&mut self) -> JumpOutcome {
        let refusal = self.jump_refusal();
        let mut allowed = refusal.is_none();
        self.call_hooks(Hook::CanJump, |hooks, mover| {
            allowed = hooks.can_jump(mover, allowed)?;
            Ok(())
        });
        if allowed { self.take_off() } else { refusal.unwrap_or(JumpOutcome::Forbidden) }
    }

    fn take_off(&mut self) -> JumpOutcome {
        let count = self.jumps_spent().saturating_add(1);
        self.lift();
        self.set_mode(Mode::Falling);
        self.state.jump.count = count;
        self.state.jump.hold_left = self.params.jump_max_hold_time;
        JumpOutcome::Jumped { count, vz: self.state.velocity.z }
    }

    /// Spends a slice of a held jump, and gives the seconds of it that are free of gravity.
    pub(super) fn spend_jump_hold(&mut self, dt: f64) -> f64 {
        let held = self.state.jump.hold_left.min(dt);
        self.state.jump.hold_left -= held;
        if self.params.apply_gravity_while_jumping { 0.0 } else { held }
    }
}
