//! Acceleration, friction and braking, and the slicing of time.

use super::constants::{EPSILON, MIN_TICK_TIME};
use super::game::Sprint;
use super::{Hook, Hooks, Mode, Mover, Volume};
use crate::math::direction;
use crate::movement::trace::{Cause, Event, Function, Mechanism};
use glam::DVec3;

/// Cm/s. Braking ends in a dead stop at this speed.
const BRAKE_TO_STOP_SPEED: f64 = 10.0;

/// A squared speed must exceed the squared cap by this factor to count as over it.
const OVER_SPEED_FACTOR: f64 = 1.01;

/// Seconds. The limits of BrakingSubStepTime.
const BRAKING_SLICE: (f64, f64) = (1.0 / 75.0, 1.0 / 20.0);

fn is_over(velocity: DVec3, cap: f64) -> bool {
    velocity.length_squared() > OVER_SPEED_FACTOR * cap * cap
}

/// The next slice of `remaining`. Halving keeps the last slice from being a sliver.
fn slice_of(remaining: f64, longest: f64) -> f64 {
    if remaining > longest { longest.min(remaining / 2.0) } else { remaining }
}

impl Mover<'_> {
    /// Takes the next time slice from `remaining`, unless time or iterations have run out.
    pub fn next_slice(&mut self, remaining: &mut f64) -> Option<f64> {
        let limit = self.params.max_simulation_iterations;
        if *remaining < MIN_TICK_TIME || self.iterations >= limit {
            return None;
        }
        let _call = self.call(Function::GetSimulationTimeStep);
        self.iterations += 1;
        let longest = self.params.max_simulation_time_step;
        let slices = self.params.enable_sub_stepping;
        if !slices && *remaining > longest {
            trace!(self, Event::SwitchedOff { mechanism: Mechanism::SubStepping });
        }
        let cut = slices && self.iterations < limit;
        let dt = if cut { slice_of(*remaining, longest) } else { *remaining };
        *remaining -= dt;
        self.teleported = false;
        trace!(self, Event::Slice { iteration: self.iterations, dt });
        Some(dt)
    }

    /// Takes the present slice off the count that MaxSimulationIterations limits.
    pub(super) fn refund_slice(&mut self) {
        self.iterations -= 1;
    }

    /// The speed cap of the present mode, at full input.
    #[inline]
    pub fn max_speed(&self) -> f64 {
        let stock = self.params.max_speed(self.state.mode, self.state.crouched, false);
        let cap = Sprint.max_speed(self, stock).unwrap_or(stock);
        if !self.has_hook(Hook::MaxSpeed) {
            return cap;
        }
        self.amount_from_hooks(Hook::MaxSpeed, cap, |hooks, mover, cap| hooks.max_speed(mover, cap))
    }

    fn braking_deceleration(&self) -> f64 {
        let stock = match self.state.mode {
            Mode::Walking | Mode::NavWalking => self.params.braking_deceleration_walking,
            Mode::Falling => self.params.braking_deceleration_falling,
            Mode::Swimming => self.params.braking_deceleration_swimming,
            Mode::Flying => self.params.braking_deceleration_flying,
            Mode::Custom | Mode::None => 0.0,
        };
        if !self.has_hook(Hook::BrakingDeceleration) {
            return stock;
        }
        self.amount_from_hooks(Hook::BrakingDeceleration, stock, |hooks, mover, stock| {
            hooks.braking_deceleration(mover, stock)
        })
    }

    /// Updates the velocity from the input, with the mode's cap and braking. A fluid also drags
    /// while there is input. A game's hook may do this in place of the stock rule.
    pub fn calc_velocity(&mut self, dt: f64, friction: f64, fluid: bool) {
        let _call = self.call(Function::CalcVelocity);
        if !self.accepts("the time or the friction", &[dt, friction]) {
            return;
        }
        if self.offer_to_hooks(Hook::CalcVelocity, |hooks, mover| {
            hooks.calc_velocity(mover, dt, friction, fluid)
        }) {
            return;
        }
        let (before, acceleration) = (self.state.velocity, self.acceleration);
        let after = self.velocity_after(before, acceleration, dt, friction, fluid);
        self.state.velocity = after;
        if before != DVec3::ZERO || after != DVec3::ZERO {
            trace!(self, {
                let max_speed = self.input_speed_cap();
                let braking = acceleration == DVec3::ZERO || is_over(before, max_speed);
                Event::Velocity { before, after, acceleration, max_speed, braking }
            });
        }
    }

    /// The stock rule: the velocity that `before` becomes in `dt` seconds. It accounts for each part.
    ///
    /// 1. Find the speed cap.
    /// 2. With no input, or above the cap, brake. Otherwise friction turns the velocity toward the
    ///    input, and does not slow a character that is already going that way.
    /// 3. In a fluid, drag.
    /// 4. Accelerate, up to the cap.
    #[inline(always)]
    pub(super) fn velocity_after(
        &self,
        before: DVec3,
        acceleration: DVec3,
        dt: f64,
        friction: f64,
        fluid: bool,
    ) -> DVec3 {
        // 1. The cap.
        let cap = self.input_speed_cap();
        let has_input = acceleration != DVec3::ZERO;
        let too_fast = is_over(before, cap);

        // 2. Brake, or turn.
        let friction_share = (friction * dt).min(1.0);
        let mut velocity = if has_input && !too_fast {
            let turn = (direction(acceleration) * before.length() - before) * friction_share;
            self.account(Cause::Friction, turn);
            before + turn
        } else {
            self.braked(before, dt, friction)
        };
        if too_fast && velocity.length_squared() < cap * cap && acceleration.dot(before) > 0.0 {
            // The input still leads onward, so braking stops at the cap.
            let at_cap = direction(before) * cap;
            self.account(Cause::SpeedCap, at_cap - velocity);
            velocity = at_cap;
        }

        // 3. Drag.
        if fluid {
            self.account(Cause::Drag, -velocity * friction_share);
            velocity *= 1.0 - friction_share;
        }

        // 4. Accelerate. Above the cap, input can steer but adds no speed.
        if has_input {
            let limit = if is_over(velocity, cap) { velocity.length() } else { cap };
            let pushed = velocity + acceleration * dt;
            self.account(Cause::Input, acceleration * dt);
            velocity = pushed.clamp_length_max(limit);
            self.account(Cause::SpeedCap, velocity - pushed);
        }
        velocity
    }

    /// The cap for a stick that may be only partly pushed.
    #[inline]
    fn input_speed_cap(&self) -> f64 {
        let on_foot = self.is_on_ground() || self.is_falling();
        let least = if on_foot { self.params.min_analog_walk_speed } else { 0.0 };
        (self.max_speed() * self.effort).max(least)
    }

    /// A velocity after `dt` of braking.
    ///
    /// 1. Braking has two parts: a drag that grows with speed, and a constant deceleration.
    /// 2. Apply both in short slices, so that the frame rate matters little. Never reverse.
    /// 3. Stop dead once very slow.
    fn braked(&self, before: DVec3, dt: f64, mode_friction: f64) -> DVec3 {
        let _call = self.call(Function::ApplyVelocityBraking);
        // 1. The two parts.
        let params = self.params;
        let friction = if params.use_separate_braking_friction {
            params.braking_friction
        } else {
            mode_friction
        };
        let drag = friction * params.braking_friction_factor;
        let deceleration = self.braking_deceleration();
        if before == DVec3::ZERO || (drag == 0.0 && deceleration == 0.0) {
            return before;
        }

        // 2. The slices.
        let longest = params.braking_sub_step_time.clamp(BRAKING_SLICE.0, BRAKING_SLICE.1);
        let constant = direction(before) * deceleration;
        let (mut velocity, mut remaining) = (before, dt);
        while remaining >= MIN_TICK_TIME {
            let slice = if drag == 0.0 { remaining } else { slice_of(remaining, longest) };
            remaining -= slice;
            let loss = (velocity * drag + constant) * slice;
            let stops = (velocity - loss).dot(before) <= 0.0;
            if self.detail().is_some() {
                let lost = if stops { velocity } else { loss };
                let share = deceleration / (velocity.length() * drag + deceleration);
                self.account(Cause::Friction, -lost * (1.0 - share));
                self.account(Cause::Braking, -lost * share);
            }
            if stops {
                return DVec3::ZERO;
            }
            velocity -= loss;
        }

        // 3. The dead stop.
        let stop =
            if deceleration > 0.0 { BRAKE_TO_STOP_SPEED * BRAKE_TO_STOP_SPEED } else { EPSILON };
        if velocity.length_squared() > stop {
            return velocity;
        }
        self.account(Cause::DeadStop, -velocity);
        DVec3::ZERO
    }

    #[inline]
    fn physics_volume(&self) -> Option<&Volume> {
        self.level.physics_volume_at(self.state.position).map(|index| &self.level.volumes()[index])
    }

    /// The fastest fall where it is: the physics volume's, or else its own setting.
    #[inline]
    pub fn terminal_velocity(&self) -> f64 {
        let of_volume = self.physics_volume().and_then(|volume| volume.terminal_velocity);
        of_volume.unwrap_or(self.params.terminal_velocity)
    }

    /// The drag of swimming and flying where it is: the physics volume's, or else its own setting.
    pub fn fluid_friction(&self) -> f64 {
        let of_volume = self.physics_volume().and_then(|volume| volume.fluid_friction);
        of_volume.unwrap_or(self.params.fluid_friction)
    }

    /// A velocity after `dt` of gravity, falling no faster than the terminal speed.
    pub fn with_gravity(&self, velocity: DVec3, dt: f64) -> DVec3 {
        let (gravity, terminal) = (self.params.gravity(), self.terminal_velocity());
        let vz = velocity.z + gravity * dt;
        velocity.with_z(if gravity > 0.0 { vz.min(terminal) } else { vz.max(-terminal) })
    }
}
