//! One update of one character, in order.

use super::{Hook, Mode, Mover};
use crate::math::{flat, wrap_degrees, yaw_of};
use crate::movement::trace::{Cause, Event, Function, Guard};
use glam::DVec3;

impl Mover<'_> {
    pub(super) fn perform_movement(&mut self, dt: f64) {
        let _call = self.call(Function::PerformMovement);
        self.state.carried_yaw = 0.0;
        if let Some(from) = self.state.teleported_from.take() {
            trace!(self, Event::Teleport { from, position: self.state.position });
            if !self.is_on_ground()
                && self.state.mode != Mode::Swimming
                && self.keeps_mode_on_teleport()
            {
                self.guards(Guard::TeleportMode);
            }
        }
        if self.params.use_controller_rotation_yaw && !self.is_proxy {
            self.state.yaw = wrap_degrees(self.input.view_yaw);
        }
        if self.state.mode == Mode::None {
            return self.stay_disabled();
        }
        self.remove_additive_velocity();
        self.start_and_end_actions();
        if !self.state.crushed {
            self.check_jump_input();
        }
        self.read_acceleration();
        self.meet_fast_shapes();
        self.state.shapes_met_at = self.scene.time();
        self.update_based_movement();
        self.with_mode_filter(Self::push_out_before_moving);
        if self.state.crushed {
            return self.change_velocity(Cause::Hit, DVec3::ZERO);
        }
        self.apply_accumulated_forces(dt);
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
            Some((_, yaw)) => self.turn_with_clip(yaw, dt),
            None => self.physics_rotation(dt),
        }
    }

    /// The whole update of the mode none, which throws away whatever was asked of the character.
    fn stay_disabled(&mut self) {
        self.clear_accumulated_forces();
        self.state.root_motion.discard();
        self.state.jump.key_was_down = self.input.jump;
        self.state.shapes_met_at = self.scene.time();
        trace!(self, Event::Disabled);
    }

    /// Makes a launch that a hook asked for after the modes had started.
    #[inline]
    pub(super) fn handle_late_launch(&mut self) {
        if self.state.pending_launch.is_some()
            && !self.state.crushed
            && self.state.mode != Mode::None
            && self.guards(Guard::LateLaunch)
        {
            self.handle_pending_launch();
        }
    }

    fn turn_with_clip(&mut self, yaw: f64, dt: f64) {
        if self.params.allow_physics_rotation_during_anim_root_motion {
            self.physics_rotation(dt);
        }
        self.state.yaw = wrap_degrees(self.state.yaw + yaw);
        if yaw != 0.0 && self.guards(Guard::ClipTurn) {
            self.state.carried_yaw += yaw;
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

    fn physics_rotation(&mut self, dt: f64) {
        let _call = self.call(Function::PhysicsRotation);
        let params = self.params;
        let target = if params.use_controller_rotation_yaw || self.is_proxy {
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
