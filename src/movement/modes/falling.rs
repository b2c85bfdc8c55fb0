//! Falling: air control, gravity, and glancing off whatever is not a landing.

use crate::collision::Hit;
use crate::math::{along_plane, direction, flat, flat_direction};
use crate::movement::Mover;
use crate::movement::constants::EPSILON;
use crate::movement::trace::{Event, LandingVerdict, Mechanism, Purpose};
use glam::DVec3;

/// A wall whose normal has more z than this leans back, so air control into it would climb it.
const LEANING_WALL_Z: f64 = 1e-3;

/// Seconds. An apex sooner than this into a slice is not worth cutting it.
const MIN_TIME_TO_APEX: f64 = 1e-4;

/// Squared cm/s. Slower horizontal drift is dropped.
const MIN_DRIFT_SQUARED: f64 = 10.0 * EPSILON;

/// One slice of a fall.
struct Arc {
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
    pub(super) fn phys_falling(&mut self, mut remaining: f64) -> f64 {
        let control = self.falling_lateral_acceleration();
        while let Some(slice) = self.next_slice(&mut remaining) {
            let arc = self.plan_arc(control, slice);
            remaining += slice - arc.dt;
            let hit = self.safe_move(Purpose::Move, arc.delta);
            let used = arc.dt * hit.time;
            if let Some(unused) = self.enter_water(arc.start, arc.velocity_before, used) {
                return remaining + arc.dt - used + unused;
            }
            if hit.blocking
                && let Some(unused) = self.land_or_glance(&arc, &hit)
            {
                return remaining + unused;
            }
            if flat(self.state.velocity).length_squared() <= MIN_DRIFT_SQUARED {
                self.state.velocity *= DVec3::Z;
            }
        }
        remaining
    }

    fn falling_lateral_acceleration(&self) -> DVec3 {
        let params = self.params;
        let slow = flat(self.state.velocity).length() < params.air_control_boost_velocity_threshold;
        let share = if slow && params.air_control_boost_multiplier > 0.0 {
            params.air_control * params.air_control_boost_multiplier
        } else {
            params.air_control
        };
        (flat(self.acceleration) * if slow { share.min(1.0) } else { share })
            .clamp_length_max(params.max_acceleration)
    }

    /// Updates the velocity for a slice, which is cut short if it holds the apex.
    fn plan_arc(&mut self, control: DVec3, slice: f64) -> Arc {
        self.remove_additive_velocity();
        let own_before = self.state.velocity;
        let friction = self.params.falling_lateral_friction;
        let mut steering = DVec3::ZERO;
        if !self.drive.replaces_velocity() {
            let steered = self.traced_velocity(flat(own_before), control, slice, friction, false);
            if control != DVec3::ZERO {
                steering = (steered
                    - self.accelerated(flat(own_before), DVec3::ZERO, slice, friction, false))
                    / slice;
            }
            self.state.velocity = steered.with_z(own_before.z);
        }
        let weightless = self.spend_jump_hold(slice);
        self.state.velocity = self.with_gravity(self.state.velocity, slice - weightless);
        let own_after = self.state.velocity;

        let before = self.drive.applied_to(own_before, true);
        let after = self.drive.applied_to(own_after, true);
        let mut dt = slice;
        // Seconds of gravity that the rise has left, if it ends in this slice. A low terminal
        // velocity cuts `after` short, so the two speeds can't tell.
        let gravity = -self.params.gravity();
        let rising =
            (before.z > 0.0 && after.z <= 0.0 && gravity > 0.0).then(|| before.z / gravity);
        if let Some(rising) = rising
            && self.apex_attempts < self.params.max_jump_apex_attempts_per_simulation
        {
            let to_apex = weightless + rising;
            if (MIN_TIME_TO_APEX..slice).contains(&to_apex) {
                dt = to_apex;
                self.state.velocity =
                    own_before.lerp(own_after, dt / slice).with_z(own_before.z - before.z);
                self.apex_attempts += 1;
                self.iterations -= 1;
                trace!(self, Event::Apex { after: dt });
            }
        }
        self.apply_root_motion_to_velocity(dt);
        let mut delta = (before + self.state.velocity) * (dt / 2.0);
        delta.z += (before.z - self.state.velocity.z) * (weightless / 2.0);
        if let Some(rising) = rising {
            delta.z = delta.z.min(before.z * (weightless + rising / 2.0));
        }
        Arc { start: self.state.position, dt, delta, velocity_before: before, steering }
    }

    /// After a slide, the velocity is whatever the slide leaves.
    fn take_velocity_from(&mut self, delta: DVec3, time: f64) {
        if time > EPSILON && !self.teleported {
            let velocity = delta / time;
            let driven = self.drive.replaces_velocity();
            self.state.velocity =
                if driven { self.state.velocity.with_z(velocity.z) } else { velocity };
        }
    }

    /// Deals with a hit. Gives the slice's unused time if the fall is over.
    fn land_or_glance(&mut self, arc: &Arc, hit: &Hit) -> Option<f64> {
        let time = arc.dt * (1.0 - hit.time);
        if self.is_valid_landing_spot(hit) || self.lands_on_edge(hit) {
            return Some(self.process_landed(time));
        }
        if self.jump_off(hit) {
            return None;
        }
        let unsteered = self.state.velocity - arc.steering * arc.dt;
        let velocity = unsteered + limit_air_control(arc.steering, hit) * arc.dt;
        let slide = self.compute_slide_vector(velocity * time, hit.normal);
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
        let time_left = time * (1.0 - second.time);
        if self.is_valid_landing_spot(&second) {
            return Some(self.process_landed(time_left));
        }
        let steers = arc.steering != DVec3::ZERO;
        let slide = if steers && second.normal.z > LEANING_WALL_Z {
            self.compute_slide_vector(unsteered * time, hit.normal)
        } else {
            slide
        };
        let rest = self.two_wall_adjust(slide, &second, hit.normal);
        let allowed = (slide.z * (1.0 - second.time)).max(0.0);
        let mut rest = self.guard_crease(rest, allowed, hit.normal.dot(second.normal) <= 0.0);
        let steering = limit_air_control(arc.steering, &second);
        if steering.dot(hit.normal) > 0.0 {
            rest += steering * time_left * time_left;
        }
        self.take_velocity_from(rest, time_left);
        self.fall_between(arc, [hit, &second], rest).then(|| self.process_landed(0.0))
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
        if !self.params.enable_crease_guard {
            trace!(self, Event::SwitchedOff { mechanism: Mechanism::CreaseGuard });
            return delta;
        }
        trace!(self, Event::SlopeBoost { rise: delta.z, allowed });
        if in_crease { delta * (allowed / delta.z) } else { delta.with_z(allowed) }
    }

    /// Makes the two-wall move. Gives whether that ends the fall.
    fn fall_between(&mut self, arc: &Arc, [first, second]: [&Hit; 2], delta: DVec3) -> bool {
        let (a, b) = (first.impact_normal, second.impact_normal);
        let ditch = a.z > 0.0 && b.z > 0.0 && a.dot(b) < 0.0 && delta.z.abs() <= EPSILON;
        let mut last = self.safe_move(Purpose::TwoWall, delta);
        if last.time == 0.0 {
            let mut side = flat_direction(first.normal + last.impact_normal);
            if side == DVec3::ZERO {
                side = direction(first.normal.cross(DVec3::Z));
            }
            last = self.safe_move(Purpose::TwoWall, side);
        }
        if ditch || last.time == 0.0 {
            let verdict = if ditch { LandingVerdict::Ditch } else { LandingVerdict::Wedged };
            trace!(self, Event::Landing { position: self.state.position, verdict });
            return true;
        }
        if last.blocking {
            return self.is_valid_landing_spot(&last);
        }
        if self.params.perch_radius_threshold > 0.0 && self.is_walkable(first) {
            self.kick_if_stalled(self.state.position - arc.start, arc.dt);
        }
        false
    }
}
