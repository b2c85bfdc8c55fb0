//! Falling: air control, gravity, and glancing off whatever is not a landing.

use crate::collision::Hit;
use crate::math::{along_plane, direction, flat, flat_direction};
use crate::movement::Mover;
use crate::movement::constants::EPSILON;
use crate::movement::trace::{Cause, Event, Function, Guard, LandingVerdict, Mechanism, Purpose};
use glam::DVec3;

/// A wall whose normal has more z than this leans back, so air control into it would climb it.
const LEANING_WALL_Z: f64 = 1e-3;

/// Seconds. An apex sooner than this into a slice is not worth cutting it.
const MIN_TIME_TO_APEX: f64 = 1e-4;

/// Squared cm/s. Slower horizontal drift is dropped.
const MIN_DRIFT_SQUARED: f64 = 10.0 * EPSILON;

/// One slice of a fall, as it would go if nothing were in the way.
struct FallSlice {
    start: DVec3,
    dt: f64,
    delta: DVec3,
    velocity_before: DVec3,
    /// The acceleration that air control supplied.
    steering: DVec3,
}

/// The part of air control that does not push into a wall that leans back.
fn limit_air_control(steering: DVec3, hit: &Hit) -> DVec3 {
    let inward = steering.dot(hit.normal) < 0.0;
    if hit.start_penetrating && inward {
        DVec3::ZERO
    } else if hit.normal.z > LEANING_WALL_Z && inward {
        along_plane(steering, flat_direction(hit.normal))
    } else {
        steering
    }
}

impl Mover<'_> {
    /// Falls for up to `remaining` seconds, and gives the time left when the fall ends.
    ///
    /// In each slice of that time:
    /// 1. Work out the new velocity, and the move that it makes.
    /// 2. Make that move.
    /// 3. If it ends in water, swim.
    /// 4. If it hits something, land there or slide off it.
    /// 5. Drop a sideways drift that is too slow to see.
    pub(super) fn phys_falling(&mut self, mut remaining: f64) -> f64 {
        let _call = self.call(Function::PhysFalling);
        let control = self.falling_lateral_acceleration();
        while let Some(dt) = self.next_slice(&mut remaining) {
            // 1. A slice that holds the top of the arc ends there, and gives back the rest.
            let slice = self.plan_slice(control, dt);
            remaining += dt - slice.dt;
            if !self.is_falling() {
                // A hook has changed the mode.
                return remaining + slice.dt;
            }

            // 2. Move.
            let hit = self.safe_move(Purpose::Move, slice.delta);

            // 3. Water.
            let used = slice.dt * hit.time;
            if let Some(unused) = self.enter_water(slice.start, slice.velocity_before, used) {
                return remaining + slice.dt - used + unused;
            }

            // 4. Land, or slide.
            if hit.blocking
                && let Some(unused) = self.land_or_slide(&slice, &hit)
            {
                return remaining + unused;
            }

            // 5. Drift.
            if flat(self.state.velocity).length_squared() <= MIN_DRIFT_SQUARED {
                self.change_velocity(Cause::DeadStop, self.state.velocity * DVec3::Z);
            }
        }
        remaining
    }

    /// The share of the input's acceleration that acts in the air. It is boosted at low speed.
    fn falling_lateral_acceleration(&self) -> DVec3 {
        let params = self.params;
        let mut share = params.air_control;
        if flat(self.state.velocity).length() < params.air_control_boost_velocity_threshold {
            if params.air_control_boost_multiplier > 0.0 {
                share *= params.air_control_boost_multiplier;
            }
            share = share.min(1.0);
        }
        (flat(self.acceleration) * share).clamp_length_max(params.max_acceleration)
    }

    /// Updates the velocity for `whole` seconds of falling, and plans the move.
    ///
    /// 1. Steer, by air control.
    /// 2. Apply gravity, except while a held jump switches it off.
    /// 3. End the slice at the apex, so that a jump's height does not depend on the frame rate.
    /// 4. Move by the mean of the old and new velocities, which is exact for constant gravity.
    fn plan_slice(&mut self, control: DVec3, whole: f64) -> FallSlice {
        // The character's own velocity is the one without root motion.
        self.remove_additive_velocity();
        let own_before = self.state.velocity;

        // 1. Air control.
        let steers = !self.root_motion.replaces_velocity();
        let steering = if steers { self.steer_in_air(control, whole) } else { DVec3::ZERO };

        // 2. Gravity.
        let weightless = self.spend_jump_hold(whole);
        let own_after = self.with_gravity(self.state.velocity, whole - weightless);
        self.change_velocity(Cause::Gravity, own_after);

        // 3. The apex. Its time comes from gravity, as a low terminal velocity can cut `after` short.
        let before = self.root_motion.applied_to(own_before, true);
        let after = self.root_motion.applied_to(own_after, true);
        let gravity = -self.params.gravity();
        let rise_time = (before.z > 0.0 && after.z <= 0.0 && gravity > 0.0).then(|| {
            let cut_short = own_after.z <= -self.terminal_velocity();
            if cut_short && !self.guards(Guard::Apex) {
                return (whole - weightless) * before.z / (before.z - after.z);
            }
            before.z / gravity
        });
        let mut dt = whole;
        if let Some(to_apex) = rise_time.map(|rise_time| weightless + rise_time)
            && (MIN_TIME_TO_APEX..whole).contains(&to_apex)
            && self.apex_attempts < self.params.max_jump_apex_attempts_per_simulation
        {
            dt = to_apex;
            let at_apex = own_before.lerp(own_after, dt / whole);
            self.change_velocity(Cause::Input, at_apex.with_z(own_after.z));
            self.change_vz(Cause::Gravity, own_before.z - before.z);
            // These cuts have a limit of their own, so they use up no iteration.
            self.apex_attempts += 1;
            self.refund_slice();
            trace!(self, Event::Apex { after: dt });
        }
        self.apply_root_motion_to_velocity(dt);

        // 4. The move. It keeps its first speed while weightless, and never rises past the apex.
        let mut delta = (before + self.state.velocity) * (dt / 2.0);
        delta.z += (before.z - self.state.velocity.z) * (weightless / 2.0);
        if let Some(rise_time) = rise_time {
            delta.z = delta.z.min(before.z * (weightless + rise_time / 2.0));
        }
        FallSlice { start: self.state.position, dt, delta, velocity_before: before, steering }
    }

    /// Runs `calc_velocity` on the horizontal velocity alone, with `control` as the acceleration.
    /// Gives the acceleration that this really supplied, which a wall may take away again.
    fn steer_in_air(&mut self, control: DVec3, dt: f64) -> DVec3 {
        let (before, friction) = (self.state.velocity, self.params.falling_lateral_friction);
        let asked = std::mem::replace(&mut self.acceleration, control);
        self.state.velocity = flat(before);
        self.calc_velocity(dt, friction, false);
        let steered = self.state.velocity;
        (self.state.velocity, self.acceleration) = (steered.with_z(before.z), asked);
        // Only a hook can have given it a vertical part, which is dropped.
        self.account(Cause::Mode, DVec3::NEG_Z * steered.z);
        if control == DVec3::ZERO {
            return DVec3::ZERO;
        }
        // This is only for comparison, so it stays out of the accounts.
        let detail = self.detail.take();
        let unsteered = self.velocity_after(flat(before), DVec3::ZERO, dt, friction, false);
        self.detail = detail;
        (flat(steered) - unsteered) / dt
    }

    /// After a slide, the velocity is whatever the slide leaves.
    fn take_velocity_from(&mut self, delta: DVec3, time: f64) {
        if time > EPSILON && !self.teleported {
            let velocity = delta / time;
            let driven = self.root_motion.replaces_velocity();
            self.take_velocity(if driven {
                self.state.velocity.with_z(velocity.z)
            } else {
                velocity
            });
        }
    }

    /// Deals with a hit. Gives the slice's unused time if the fall is over.
    ///
    /// 1. Land, if the hit is a floor.
    /// 2. Otherwise slide along it, without the air control that pushes into it.
    /// 3. If the slide hits something too, land there or slide along both.
    fn land_or_slide(&mut self, slice: &FallSlice, hit: &Hit) -> Option<f64> {
        // 1. Land.
        let time = slice.dt * (1.0 - hit.time);
        if self.is_valid_landing_spot(hit) || self.lands_on_edge(hit) {
            self.process_landed(hit);
            return Some(time);
        }
        self.handle_impact(hit);
        if self.jump_off(hit) {
            return None;
        }

        // 2. Slide.
        let unsteered = self.state.velocity - slice.steering * slice.dt;
        let velocity = unsteered + limit_air_control(slice.steering, hit) * slice.dt;
        let mut slide = self.compute_slide_vector(velocity * time, hit.normal);
        self.take_velocity_from(slide, time);
        let advances = time > EPSILON && slide.dot(velocity) > 0.0;
        trace!(self, Event::Slide { normal: hit.normal, flattened: false, delta: slide, advances });
        if !advances {
            return None;
        }
        let second = self.safe_move(Purpose::Slide, slide);
        if !second.blocking {
            return None;
        }

        // 3. A second surface.
        let time_left = time * (1.0 - second.time);
        if self.is_valid_landing_spot(&second) {
            self.process_landed(&second);
            return Some(time_left);
        }
        self.handle_impact(&second);
        if slice.steering != DVec3::ZERO && second.normal.z > LEANING_WALL_Z {
            // Air control would climb the second wall, so go on from the slide without it.
            slide = self.compute_slide_vector(unsteered * time, hit.normal);
        }
        let rest = self.two_wall_move(slice, slide, [hit, &second], time_left);
        self.take_velocity_from(rest, time_left);
        let floor = self.fall_between(slice, [hit, &second], rest)?;
        self.process_landed(&floor);
        Some(0.0)
    }

    /// What is left of `slide` along two walls, with any air control that leads away from the first.
    fn two_wall_move(
        &mut self,
        slice: &FallSlice,
        slide: DVec3,
        [first, second]: [&Hit; 2],
        time_left: f64,
    ) -> DVec3 {
        let rest = self.two_wall_adjust(slide, second, first.normal);
        let allowed = (slide.z * (1.0 - second.time)).max(0.0);
        let rest = self.guard_crease(rest, allowed, first.normal.dot(second.normal) <= 0.0);
        let steering = limit_air_control(slice.steering, second);
        if steering.dot(first.normal) > 0.0 {
            rest + steering * time_left * time_left
        } else {
            rest
        }
    }

    /// Unreal guards a slide along one wall, and lets a slide along two rise as it will. This holds
    /// it to the same limit. A move along a crease must keep its direction, so it is shortened.
    fn guard_crease(&mut self, delta: DVec3, allowed: f64, in_crease: bool) -> DVec3 {
        if !self.params.enable_slope_boost_guard {
            return delta;
        }
        if delta.z - allowed <= EPSILON {
            return delta.with_z(delta.z.min(allowed));
        }
        if !self.guards(Guard::Crease) {
            trace!(self, Event::SwitchedOff { mechanism: Mechanism::CreaseGuard });
            return delta;
        }
        trace!(self, Event::SlopeBoost { rise: delta.z, allowed });
        if in_crease { delta * (allowed / delta.z) } else { delta.with_z(allowed) }
    }

    /// Makes the two-wall move. If that ends the fall, gives the hit that it ends on.
    fn fall_between(
        &mut self,
        slice: &FallSlice,
        [first, second]: [&Hit; 2],
        delta: DVec3,
    ) -> Option<Hit> {
        let (a, b) = (first.impact_normal, second.impact_normal);
        // Two steep slopes that face each other hold the capsule up as a floor would.
        let ditch = a.z > 0.0 && b.z > 0.0 && a.dot(b) < 0.0 && delta.z.abs() <= EPSILON;
        let mut last = self.safe_move(Purpose::TwoWall, delta);
        if last.time == 0.0 {
            // Stuck at once: try a centimetre away from both walls.
            let mut side = flat_direction(first.normal + last.impact_normal);
            if side == DVec3::ZERO {
                side = direction(first.normal.cross(DVec3::Z));
            }
            last = self.safe_move(Purpose::TwoWall, side);
        }
        if ditch || last.time == 0.0 {
            let verdict = if ditch { LandingVerdict::Ditch } else { LandingVerdict::Wedged };
            trace!(self, Event::Landing { position: self.state.position, verdict });
            return Some(*second);
        }
        if last.blocking {
            return self.is_valid_landing_spot(&last).then_some(last);
        }
        if self.params.perch_radius_threshold > 0.0 && self.is_walkable(first) {
            self.kick_if_stalled(self.state.position - slice.start, slice.dt);
        }
        None
    }
}
