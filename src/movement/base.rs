//! Riding a moving shape, and leaving it.

use super::constants::MIN_MOVE;
use super::{Base, Mover, RuleChange};
use crate::collision::{Collider, Filter, InitialOverlaps, Pose};
use crate::math::{wrap_degrees, yaw_of};
use crate::movement::trace::{Cause, Event, Function, Guard, Purpose};
use glam::DVec3;

/// Centimetres. On a deck that does not tilt, every point of the axis is carried alike but for rounding.
const SAME_CARRIAGE: f64 = 1e-7;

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
            let delta = mover.carriage(&before, &now);
            mover.carry(shape, delta);
            let yaw = mover.turn_with_base(&before, &now);
            mover.state.base = Some(Base { shape, pose: now });
            trace!(mover, Event::Carried { shape, delta, yaw });
            if mover.is_falling() {
                mover.check_base_below(shape);
            }
        });
    }

    /// How far a base's change of pose moves the character.
    fn carriage(&mut self, before: &Pose, now: &Pose) -> DVec3 {
        let moved = |point| now.to_world(before.to_local(point)) - point;
        // The guard carries the point one radius above the deck, where the centre of the capsule's
        // lower half-sphere would be if it touched. That distance is the same at any tilt. The
        // tip's is not, and mending its height in every update makes it creep.
        let drop = self.capsule().half_axis() + self.state.floor.floor_dist;
        let (of_cap, of_tip) = (moved(self.state.position - DVec3::Z * drop), moved(self.feet()));
        let same = of_cap.abs_diff_eq(of_tip, SAME_CARRIAGE);
        if same || self.guards(Guard::BaseTilt) { of_cap } else { of_tip }
    }

    /// Sweeps the capsule past its base, and past all that is attached to that.
    fn carry(&mut self, shape: usize, delta: DVec3) {
        let start = self.state.position;
        if delta.length() <= MIN_MOVE {
            // Skipping these would leave the rider of a very slow platform behind.
            let delta = self.constrain_direction_to_plane(delta);
            return self.change_position(Cause::Platform, start + delta);
        }
        let alone = self.filter.without(Collider::Shape(shape));
        let root = self.scene.attachment_root(shape);
        if self.scene.carries_others(root) {
            let (capsule, leaving) = (self.capsule(), InitialOverlaps::IgnoreLeaving);
            let hit =
                self.filtered(alone, |mover| mover.query(capsule, start, start + delta, leaving));
            if self.is_attached(hit.collider, root) {
                self.rule_changes.insert(RuleChange::AttachedShapes);
            }
        }
        let filter = Filter { attached_to: Some(root), ..alone };
        self.filtered(filter, |mover| mover.move_component(Purpose::Base, delta));
    }

    fn is_attached(&self, collider: Option<Collider>, root: usize) -> bool {
        matches!(collider, Some(Collider::Shape(shape)) if self.scene.attachment_root(shape) == root)
    }

    /// Turns the character and its view as the base has turned, and gives the degrees.
    fn turn_with_base(&mut self, before: &Pose, now: &Pose) -> f64 {
        let (params, turn) = (self.params, now.rotation * before.rotation.conjugate());
        let turns = params.use_controller_rotation_yaw
            || params.orient_rotation_to_movement
            || params.use_controller_desired_rotation;
        // The part of the turn that is about the vertical.
        let mut yaw = wrap_degrees(2.0 * yaw_of(DVec3::new(turn.w, turn.z, 0.0)));
        if params.ignore_base_rotation {
            yaw = 0.0;
        } else if !turns && yaw != 0.0 {
            self.rule_changes.insert(RuleChange::BaseTurn);
            yaw = 0.0;
        }
        self.state.yaw = wrap_degrees(self.state.yaw + yaw);
        self.state.carried_yaw += yaw;
        yaw
    }

    /// In the air, the base is kept only while it, or something attached to it, is below.
    fn check_base_below(&mut self, shape: usize) {
        let below = self.floor_within(self.params.stay_based_in_air_height);
        let kept = self.is_attached(below.hit.collider, self.scene.attachment_root(shape));
        let (position, distance) = (self.state.position, kept.then(|| below.distance()));
        trace!(self, Event::BasedInAir { shape, position, distance });
        if !kept {
            self.impart_base_velocity();
            self.state.base = None;
        }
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
        self.add_velocity(Cause::Platform, velocity);
        trace!(self, Event::Imparted { shape, velocity });
    }
}
