//! Flying, and the way of meeting obstacles that swimming shares with it.

use crate::collision::Hit;
use crate::math::direction;
use crate::movement::Mover;
use crate::movement::trace::{Function, Purpose};
use glam::DVec3;
use std::ops::Range;

/// A face is stepped over only if its normal's z is smaller than this.
const UPRIGHT_FACE_Z: f64 = 0.2;

/// And only if the downward part of the direction of travel is in this range.
const LEVEL_TRAVEL: Range<f64> = -0.2..0.5;

impl Mover<'_> {
    pub(super) fn phys_flying(&mut self, dt: f64) -> f64 {
        let _call = self.call(Function::PhysFlying);
        self.iterations += 1;
        self.teleported = false;
        self.remove_additive_velocity();
        if !self.root_motion.replaces_velocity() {
            self.calc_velocity(dt, 0.5 * self.fluid_friction(), true);
        }
        self.apply_root_motion_to_velocity(dt);
        let (start, velocity) = (self.state.position, self.state.velocity);
        let hit = self.safe_move(Purpose::Move, velocity * dt);
        let stepped = self.step_or_slide(velocity * dt, &hit);
        if hit.blocking || self.params.constrain_to_plane {
            self.derive_velocity(start + DVec3::Z * stepped, dt);
        }
        self.enter_water(start, self.state.velocity, dt).unwrap_or(0.0)
    }

    /// Spends the rest of a move that ended in `hit`, as a flier does: over an upright face if it
    /// can, or else along it. Gives the height gained by stepping.
    pub fn step_or_slide(&mut self, delta: DVec3, hit: &Hit) -> f64 {
        let unused = delta * (1.0 - hit.time);
        let height = self.state.position.z;
        let steppable = hit.is_valid_blocking()
            && hit.impact_normal.z.abs() < UPRIGHT_FACE_Z
            && LEVEL_TRAVEL.contains(&-direction(delta).z);
        if steppable && self.step_up(unused, hit).is_some() {
            return self.state.position.z - height;
        }
        self.handle_impact(hit);
        self.slide_along_surface(unused, hit);
        0.0
    }

    /// Sets the velocity to the motion actually made since `start`.
    pub(super) fn derive_velocity(&mut self, start: DVec3, dt: f64) {
        if !self.teleported && !self.root_motion.replaces_velocity() {
            self.take_velocity((self.state.position - start) / dt);
        }
    }
}
