//! One update of one character, in order.

use super::{Hook, Mode, Mover};
use crate::math::{flat, wrap_degrees, yaw_of};
use crate::movement::trace::Event;
use glam::DVec3;

impl Mover<'_> {
    pub(super) fn perform_movement(&mut self, dt: f64) {
        self.state.carried_yaw = 0.0;
        if let Some(from) = self.state.teleported_from.take() {
            trace!(self, Event::Teleport { from, position: self.state.position });
        }
        if self.params.use_controller_rotation_yaw && !self.is_proxy {
            self.state.yaw = wrap_degrees(self.input.view_yaw);
        }
        self.remove_additive_velocity();
        self.start_and_end_actions();
        if !self.state.crushed {
            self.check_jump_input();
        }
        self.read_acceleration();
        self.update_based_movement();
        self.with_mode_filter(Self::push_out_before_moving);
        if self.state.crushed {
            self.state.velocity = DVec3::ZERO;
            return;
        }
        self.apply_impulse(dt);
        if !self.is_proxy {
            self.call_hooks(Hook::BeforeMovement, |hooks, mover| hooks.before_movement(mover, dt));
            self.update_crouch();
        }
        self.handle_pending_launch();
        self.prepare_root_motion(dt);
        self.start_new_physics(dt);
        self.come_to_rest();
        if !self.is_proxy {
            self.call_hooks(Hook::AfterMovement, |hooks, mover| hooks.after_movement(mover, dt));
        }
        match self.root_motion.clip {
            Some((_, yaw)) => self.turn_with(yaw),
            None if self.is_proxy => {}
            None => self.physics_rotation(dt),
        }
    }

    #[inline]
    pub(super) fn read_acceleration(&mut self) {
        let mut movement = self.input.movement.clamp_length_max(1.0);
        if self.is_on_ground() || self.is_falling() {
            movement = flat(movement);
        }
        self.effort = movement.length();
        self.acceleration = movement * self.params.max_acceleration;
    }

    fn apply_impulse(&mut self, dt: f64) {
        let velocity = std::mem::take(&mut self.state.pending_impulse);
        if velocity == DVec3::ZERO {
            return;
        }
        trace!(self, Event::Launch { velocity, replaces: false });
        self.state.velocity += velocity;
        if self.is_on_ground() {
            self.lift_off_or_flatten(velocity.z, dt);
        }
    }

    /// On the ground, added upward speed starts a fall if it beats a slice of gravity.
    pub(super) fn lift_off_or_flatten(&mut self, added_vz: f64, dt: f64) {
        if added_vz > self.params.gravity().abs() * dt {
            self.set_mode(Mode::Falling);
        } else {
            self.state.velocity.z = 0.0;
        }
    }

    #[inline]
    pub(super) fn handle_pending_launch(&mut self) {
        if let Some(velocity) = self.state.pending_launch.take() {
            trace!(self, Event::Launch { velocity, replaces: true });
            self.state.velocity = velocity;
            self.set_mode(Mode::Falling);
        }
    }

    fn physics_rotation(&mut self, dt: f64) {
        let params = self.params;
        let target = if params.use_controller_rotation_yaw {
            return;
        } else if params.orient_rotation_to_movement {
            if flat(self.acceleration) == DVec3::ZERO {
                return;
            }
            yaw_of(self.acceleration)
        } else if params.use_controller_desired_rotation {
            wrap_degrees(self.input.view_yaw + self.state.carried_yaw)
        } else {
            return;
        };
        let from = self.state.yaw;
        let wanted = wrap_degrees(target - from);
        let limit =
            if params.rotation_rate < 0.0 { f64::INFINITY } else { params.rotation_rate * dt };
        let to = if wanted.abs() <= limit {
            target
        } else {
            wrap_degrees(from + limit.copysign(wanted))
        };
        if to != from {
            self.state.yaw = to;
            trace!(self, Event::Turn { from, to, target });
        }
    }
}
