//! Walking: move along the floor, find the floor again, and keep to it or fall.

use crate::collision::{Collider, Hit};
use crate::math::{direction, flat, flat_direction, slope_degrees};
use crate::movement::constants::EPSILON;
use crate::movement::trace::{Cause, Event, Function, Guard, Purpose};
use crate::movement::{Floor, Mode, Mover, RuleChange};
use glam::DVec3;

/// Height adjustments for a walker that stops. A blocked one ends a tenth of its length short, so
/// four leave a negligible gap.
const MAX_SETTLING_ADJUSTMENTS: u32 = 4;

/// What a move along the floor learned.
#[derive(Default)]
pub struct GroundMove {
    /// The floor at the end, if a step-up already found it.
    pub floor: Option<Floor>,
    /// Height gained by stepping, which is not speed.
    stepped: f64,
}

/// How a slice of walking ended.
pub enum Walked {
    On,
    /// Nothing moved, so later slices would not either.
    Still,
    /// The slice is to be run again.
    Again,
    /// The mode changed with this many seconds of the slice unused.
    Left(f64),
    /// The mode changed, and the rest of the frame is lost.
    Spent,
}

impl Mover<'_> {
    pub(super) fn phys_walking(&mut self, mut remaining: f64) -> f64 {
        let _call = self.call(Function::PhysWalking);
        let mut tried_ledge_move = false;
        while let Some(dt) = self.next_slice(&mut remaining) {
            match self.walk(dt, &mut tried_ledge_move) {
                Walked::On => {}
                Walked::Still | Walked::Spent => return 0.0,
                Walked::Again => remaining += dt,
                Walked::Left(unused) => return remaining + unused,
            }
        }
        remaining
    }

    /// Updates the velocity for a slice on the ground. Gives false if root motion or a hook left it.
    pub(super) fn calc_ground_velocity(&mut self, dt: f64) -> bool {
        self.remove_additive_velocity();
        self.change_vz(Cause::Mode, 0.0);
        self.acceleration.z = 0.0;
        if !self.root_motion.replaces_velocity() {
            self.calc_velocity(dt, self.params.ground_friction, false);
        }
        self.apply_root_motion_to_velocity(dt);
        if !self.is_on_ground() {
            // The next mode runs this slice again.
            self.refund_slice();
        }
        self.is_on_ground()
    }

    fn walk(&mut self, dt: f64, tried_ledge_move: &mut bool) -> Walked {
        let was_still = self.state.velocity == DVec3::ZERO;
        if !self.calc_ground_velocity(dt) {
            return Walked::Left(dt);
        }
        let scope = self.open_scope();
        let delta = self.state.velocity * dt;
        let has_move = delta.abs().max_element() > EPSILON;
        let moved = if has_move { self.move_along_floor(delta) } else { GroundMove::default() };
        let travel = self.state.position - scope.position - DVec3::Z * moved.stepped;
        if let Some(unused) = self.enter_water(scope.position, self.state.velocity, dt) {
            return Walked::Left(unused);
        }

        if !has_move && self.may_reuse_floor() {
            trace!(self, Event::FloorReused);
            self.change_velocity(Cause::DeadStop, DVec3::ZERO);
            return Walked::Still;
        }
        let floor = moved.floor.unwrap_or_else(|| self.find_floor());
        if !floor.walkable && !floor.hit.start_penetrating {
            if !self.can_walk_off_ledges() {
                return self.refuse_ledge(scope, delta, dt, tried_ledge_move);
            }
            self.set_mode(Mode::Falling);
            if !has_move && !self.guards(Guard::LostFloor) {
                return Walked::Spent;
            }
            let travelled = if has_move { flat(travel).length() / delta.length() } else { 0.0 };
            return Walked::Left(dt * (1.0 - travelled.min(1.0)));
        }
        // A walker still standing on the floor that `come_to_rest` settled it on needs no adjustment.
        let rests = was_still && !has_move && floor == self.state.floor;
        self.state.floor = floor;
        if floor.walkable {
            if !(rests && (floor.is_at_resting_gap() || self.guards(Guard::Rest))) {
                self.adjust_floor_height();
            }
            self.set_base_from_floor();
        } else {
            self.resolve_penetration(&Hit { trace_end: floor.hit.trace_start, ..floor.hit });
        }

        if !self.teleported && !self.root_motion.replaces_velocity() {
            self.take_velocity(self.ground_velocity(travel / dt));
        }
        if has_move && self.state.position != scope.position { Walked::On } else { Walked::Still }
    }

    /// Whether a walker that has not moved may skip the floor search.
    #[inline]
    fn may_reuse_floor(&self) -> bool {
        let floor = &self.state.floor;
        !self.params.always_check_floor
            && !self.must_check_floor
            // A correction can give it a base that is not its floor.
            && self.state.base.is_none()
            && floor.walkable
            && matches!(floor.hit.collider, Some(Collider::Shape(shape))
                if self.scene.has_shape(shape) && !self.scene.is_moving(shape))
    }

    /// Finishes settling a walker that has stopped. A height adjustment that was blocked, or began
    /// inside something, leaves work for the next one, which would move a character at rest.
    pub(in crate::movement) fn come_to_rest(&mut self) {
        if self.state.mode != Mode::Walking
            || self.state.velocity != DVec3::ZERO
            || !self.params.guard_rest
        {
            return;
        }
        let before = self.state.position;
        self.settle();
        if self.state.position != before || self.state.mode != Mode::Walking {
            self.guards(Guard::Rest);
        }
    }

    fn settle(&mut self) {
        for adjustments_left in (0..=MAX_SETTLING_ADJUSTMENTS).rev() {
            let floor = &self.state.floor;
            // It is settled once its floor was found from where it now stands.
            if !floor.walkable || floor.hit.trace_start == self.state.position {
                return;
            }
            self.state.floor = self.find_floor();
            if !self.state.floor.walkable && !self.state.floor.hit.start_penetrating {
                return self.set_mode(Mode::Falling);
            }
            if adjustments_left > 0 {
                self.adjust_floor_height();
            }
            self.set_base_from_floor();
        }
    }

    /// Ground velocity is horizontal. If ramps cost speed, it keeps its size along the slope.
    fn ground_velocity(&self, velocity: DVec3) -> DVec3 {
        if self.params.maintain_horizontal_ground_velocity {
            flat(velocity)
        } else {
            flat_direction(velocity) * velocity.length()
        }
    }

    /// A horizontal move, tilted to run along the walkable slope that `ramp` struck, or else the floor.
    fn compute_ground_movement_delta(&mut self, flat_move: DVec3, ramp: Option<&Hit>) -> DVec3 {
        let _call = self.call(Function::ComputeGroundMovementDelta);
        let ramp = ramp.unwrap_or(&self.state.floor.hit);
        let normal = ramp.impact_normal;
        if normal.z >= 1.0 - EPSILON || ramp.normal.z <= EPSILON || !self.is_walkable(ramp) {
            return flat_move;
        }
        let mut delta = flat_move.with_z(-normal.dot(flat_move) / normal.z);
        if !self.params.maintain_horizontal_ground_velocity {
            delta = direction(delta) * flat_move.length();
        }
        trace!(self, Event::GroundDelta { slope: slope_degrees(normal.z), delta });
        delta
    }

    /// Moves along the floor, then up a ramp if one is met, then over or along anything else.
    pub(in crate::movement) fn move_along_floor(&mut self, delta: DVec3) -> GroundMove {
        if !self.state.floor.walkable {
            return GroundMove::default();
        }
        self.span(Function::MoveAlongFloor, |mover| {
            let mut unused = flat(delta);
            let first = if mover.state.floor.line_trace {
                unused
            } else {
                mover.compute_ground_movement_delta(unused, None)
            };
            let mut hit = mover.safe_move(Purpose::Move, first);
            if hit.start_penetrating {
                // Wedged: the velocity is kept, so the character leaves at speed once it is free.
                if mover.slide(unused, &hit).began_inside && !mover.teleported {
                    mover.teleported = true;
                    mover.rule_changes.insert(RuleChange::WedgedVelocity);
                }
                return GroundMove::default();
            }
            unused *= 1.0 - hit.time;
            if hit.time > 0.0 && hit.normal.z > EPSILON && mover.is_walkable(&hit) {
                let along_ramp = mover.compute_ground_movement_delta(unused, Some(&hit));
                hit = mover.safe_move(Purpose::Ramp, along_ramp);
                unused *= 1.0 - hit.time;
            }
            if !hit.is_valid_blocking() {
                return GroundMove::default();
            }
            let height = mover.state.position.z;
            let Some(step) = mover.step_up(unused, &hit) else {
                mover.handle_impact(&hit);
                mover.slide_along_surface(unused, &hit);
                return GroundMove::default();
            };
            GroundMove { floor: step.floor, stepped: mover.state.position.z - height }
        })
    }
}
