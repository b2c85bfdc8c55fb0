//! Launches, impulses and forces, which wait for the next update.

use super::{Mode, Mover};
use crate::movement::trace::{Cause, Event, Function};
use glam::DVec3;

/// Which parts of the velocity a launch replaces. It adds to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaunchOverride {
    /// Unreal's `bXYOverride`.
    pub xy: bool,
    /// Unreal's `bZOverride`.
    pub z: bool,
}

impl LaunchOverride {
    /// The velocity that a launch gives a character which has the velocity `own`.
    pub fn applied(self, launch: DVec3, own: DVec3) -> DVec3 {
        DVec3::select([self.xy, self.xy, self.z].into(), launch, launch + own)
    }
}

impl Mover<'_> {
    #[inline]
    pub(super) fn apply_accumulated_forces(&mut self, dt: f64) {
        let _call = self.call(Function::ApplyAccumulatedForces);
        let mut added = std::mem::take(&mut self.state.pending_impulse);
        if added != DVec3::ZERO {
            trace!(self, Event::Launch { velocity: added, replaces: false });
        }
        if self.state.pending_force != DVec3::ZERO {
            let mass = self.params.mass;
            let velocity = std::mem::take(&mut self.state.pending_force) * (dt / mass);
            trace!(self, Event::Force { velocity, mass });
            added += velocity;
        }
        if added == DVec3::ZERO {
            return;
        }
        self.change_velocity(Cause::Force, self.state.velocity + added);
        if self.is_on_ground() {
            self.lift_off_or_flatten(added.z, dt, Cause::Mode);
        }
    }

    pub(super) fn clear_accumulated_forces(&mut self) {
        let state = &mut *self.state;
        state.pending_launch = None;
        (state.pending_impulse, state.pending_force) = (DVec3::ZERO, DVec3::ZERO);
    }

    /// On the ground, added upward speed starts a fall if it beats a slice of gravity.
    pub(super) fn lift_off_or_flatten(&mut self, added_vz: f64, dt: f64, cause: Cause) {
        if added_vz > self.params.gravity().abs() * dt {
            self.set_mode(Mode::Falling);
        } else {
            self.change_vz(cause, 0.0);
        }
    }

    #[inline]
    pub(super) fn handle_pending_launch(&mut self) {
        let _call = self.call(Function::HandlePendingLaunch);
        if let Some(velocity) = self.state.pending_launch.take() {
            trace!(self, Event::Launch { velocity, replaces: true });
            self.change_velocity(Cause::Launch, velocity);
            self.set_mode(Mode::Falling);
        }
    }
}
