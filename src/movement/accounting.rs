//! Reporting calls, and changing the position and the velocity with the cause given. Nothing else
//! may write either in an update: a test sums these changes, and compares them with the movement.

use super::Mover;
use super::trace::{Call, Cause, Detail, Function, HAS_DETAIL, Site};
use crate::math::along_plane;
use glam::DVec3;
use std::sync::Arc;

impl<'a> Mover<'a> {
    #[inline(always)]
    pub(super) fn detail(&self) -> Option<&'a Arc<Detail>> {
        self.detail.filter(|_| HAS_DETAIL)
    }

    /// The caller's line. For what the script's bindings do, it is the script's own line.
    #[track_caller]
    #[cold]
    pub(super) fn site(&self) -> Site {
        let site = Site::of_caller();
        #[cfg(feature = "tools")]
        if let Some(line) = self.script_line().filter(|_| site.file.starts_with("src/script")) {
            return Site { file: "script", line };
        }
        site
    }

    /// Names the calling function in the whole tree, until the result is dropped.
    #[inline]
    #[track_caller]
    pub(super) fn call(&self, function: Function) -> Call {
        match self.detail() {
            Some(detail) => detail.call(&[function], self.site()),
            None => Call::UNRECORDED,
        }
    }

    /// As `call`, for a function whose own events are put down to its caller's line.
    #[inline]
    pub(super) fn call_at(&self, function: Function, site: &Site) -> Call {
        self.detail().map_or(Call::UNRECORDED, |detail| detail.call(&[function], *site))
    }

    /// Reports one part of a change of velocity that the caller makes.
    #[inline]
    #[track_caller]
    pub(super) fn account(&self, cause: Cause, velocity: DVec3) {
        if let Some(detail) = self.detail() {
            detail.account(cause, DVec3::ZERO, velocity, self.site());
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn change_velocity(&mut self, cause: Cause, velocity: DVec3) {
        self.account(cause, velocity - self.state.velocity);
        self.state.velocity = velocity;
    }

    #[inline]
    #[track_caller]
    pub(super) fn change_vz(&mut self, cause: Cause, vz: f64) {
        self.change_velocity(cause, self.state.velocity.with_z(vz));
    }

    /// Takes the velocity of the move that was really made, which a hit may have cut short.
    #[inline]
    #[track_caller]
    pub(super) fn take_velocity(&mut self, velocity: DVec3) {
        if let Some(normal) = self.detail().and_then(|_| self.params.plane_normal()) {
            self.change_velocity(Cause::Plane, along_plane(self.state.velocity, normal));
        }
        self.change_velocity(Cause::Hit, velocity);
    }

    #[inline]
    #[track_caller]
    pub(super) fn change_position(&mut self, cause: Cause, position: DVec3) {
        if let Some(detail) = self.detail() {
            detail.account(cause, position - self.state.position, DVec3::ZERO, self.site());
        }
        self.state.position = position;
    }

    #[track_caller]
    pub(super) fn raise(&mut self, cause: Cause, height: f64) {
        let position = self.state.position;
        self.change_position(cause, position.with_z(position.z + height));
    }
}
