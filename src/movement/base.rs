//! Riding a moving shape, and leaving it.

use super::constants::MIN_MOVE;
use super::{Base, Mover};
use crate::collision::Collider;
use crate::math::{wrap_degrees, yaw_of};
use crate::movement::trace::{Event, Function, Purpose};
use glam::DVec3;

impl Mover<'_> {
    /// Makes the floor the base, if it is a shape that moves.
    pub(super) fn set_base_from_floor(&mut self) {
        self.state.base = match self.state.floor.hit.collider {
            Some(Collider::Shape(shape)) if self.state.floor.walkable => {
                self.scene.moving_pose(shape).map(|pose| Base { shape, pose })
            }
            _ => None,
        };
    }

    /// Carries the character through its base's change of pose since it last moved.
    pub(super) fn update_based_movement(&mut self) {
        let Some(Base { shape, pose: before }) = self.state.base else { return };
        let Some(now) = self.scene.moving_pose(shape).filter(|now| *now != before) else { return };
        if self.state.crushed {
            // The capsule is inside its base. Moving with the base would keep it there for good.
            self.state.base = Some(Base { shape, pose: now });
            return;
        }
        self.span(Function::UpdateBasedMovement, |mover| {
            // The point that is carried is one radius above the deck, where the centre of the
            // capsule's lower half-sphere would be if it touched. That distance is the same at any
            // tilt. The tip's is not, and mending its height in every update would make it creep.
            let drop = mover.capsule().half_axis() + mover.state.floor.floor_dist;
            let anchor = mover.state.position - DVec3::Z * drop;
            let delta = now.to_world(before.to_local(anchor)) - anchor;
            if delta.length() <= MIN_MOVE {
                // Skipping these would leave the rider of a very slow platform behind.
                mover.set_position(mover.state.position + delta);
            } else {
                let filter = mover.filter.without(Collider::Shape(shape));
                mover.filtered(filter, |mover| mover.move_component(Purpose::Base, delta));
            }
            let turn = now.rotation * before.rotation.conjugate();
            let yaw = if mover.params.ignore_base_rotation {
                0.0
            } else {
                // The part of the turn that is about the vertical.
                wrap_degrees(2.0 * yaw_of(DVec3::new(turn.w, turn.z, 0.0)))
            };
            mover.turn_with(yaw);
            mover.state.base = Some(Base { shape, pose: now });
            trace!(mover, Event::Carried { shape, delta, yaw });
        });
    }

    /// Turns the character, and asks its view to follow.
    pub(super) fn turn_with(&mut self, yaw: f64) {
        self.state.yaw = wrap_degrees(self.state.yaw + yaw);
        self.state.carried_yaw += yaw;
    }

    /// Adds the velocity that the base has under the feet.
    pub(super) fn impart_base_velocity(&mut self) {
        let Some(Base { shape, pose }) = self.state.base else { return };
        let params = self.params;
        let Some((mut velocity, spin)) = self.scene.shape_velocity(shape) else { return };
        if params.impart_base_angular_velocity {
            velocity += spin.cross(self.feet() - pose.position);
        }
        let axes = [
            params.impart_base_velocity_x,
            params.impart_base_velocity_y,
            params.impart_base_velocity_z,
        ];
        let velocity = DVec3::select(axes.into(), velocity, DVec3::ZERO);
        self.add_velocity(velocity);
        trace!(self, Event::Imparted { shape, velocity });
    }
}
