//! The plane constraint: no motion along one direction.

use super::constants::MIN_MOVE;
use super::{Mover, Params, PlaneAxis};
use crate::math::{along_plane, direction};
use crate::movement::trace::{Cause, Event};
use glam::DVec3;

impl Params {
    /// The unit direction in which the character may not move, if there is one.
    #[inline]
    pub fn plane_normal(&self) -> Option<DVec3> {
        if !self.constrain_to_plane {
            return None;
        }
        match self.plane_constraint_axis_setting {
            PlaneAxis::Custom => self.plane_constraint_normal.try_normalize(),
            PlaneAxis::X => Some(DVec3::X),
            PlaneAxis::Y => Some(DVec3::Y),
            PlaneAxis::Z => Some(DVec3::Z),
        }
    }
}

impl Mover<'_> {
    /// The part of a move that lies in the plane.
    #[inline]
    pub(super) fn constrain_direction_to_plane(&mut self, delta: DVec3) -> DVec3 {
        let Some(normal) = self.params.plane_normal() else { return delta };
        let kept = along_plane(delta, normal);
        if kept.distance(delta) > MIN_MOVE {
            let position = self.state.position;
            trace!(self, Event::Constrained { position, normal, removed: delta - kept });
        }
        kept
    }

    /// A surface's normal as it is seen within the plane.
    #[inline]
    pub(super) fn constrain_normal_to_plane(&self, surface: DVec3) -> DVec3 {
        self.params.plane_normal().map_or(surface, |normal| direction(along_plane(surface, normal)))
    }

    pub(super) fn snap_to_plane_at_start(&mut self) {
        let params = self.params;
        if let Some(normal) = params.plane_normal().filter(|_| params.snap_to_plane_at_start) {
            let position = self.state.position;
            let off_plane = normal * normal.dot(position - params.plane_constraint_origin);
            self.change_position(Cause::Plane, position - off_plane);
        }
    }
}
