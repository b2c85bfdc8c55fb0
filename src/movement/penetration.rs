//! Getting out of things, and what happens when there is no way out.

use super::{Mode, Mover};
use crate::collision::{Capsule, Collider, Filter, Hit, InitialOverlaps};
use crate::movement::trace::{Cause, Event, Function, Guard, Mechanism, Purpose, PushOutcome};
use glam::DVec3;

/// Centimetres added to a push, so that it ends clear.
const PENETRATION_PULL_BACK: f64 = 0.125;

/// Centimetres of room that a pushed capsule must have all round to be teleported.
const OVERLAP_INFLATION: f64 = 0.1;

/// Pushes tried in one update. A corner of three faces needs three.
const MAX_PUSH_OUTS: usize = 4;

/// Centimetres. A moving shape that is still this deep after every push has the capsule pinned.
const CRUSH_DEPTH: f64 = 1.0;

impl Mover<'_> {
    /// The push that leaves an overlap, cut to the limit for what was overlapped.
    fn penetration_adjustment(&mut self, hit: &Hit) -> DVec3 {
        let params = self.params;
        let limit = match (matches!(hit.collider, Some(Collider::Character(_))), self.is_proxy) {
            (false, false) => params.max_depenetration_with_geometry,
            (false, true) => params.max_depenetration_with_geometry_as_proxy,
            (true, false) => params.max_depenetration_with_pawn,
            (true, true) => params.max_depenetration_with_pawn_as_proxy,
        };
        let push = hit.normal * (hit.penetration_depth + PENETRATION_PULL_BACK).min(limit);
        self.constrain_direction_to_plane(push)
    }

    /// Pushes the capsule out of the overlap that `hit` began in. Gives whether it moved.
    pub(super) fn resolve_penetration(&mut self, hit: &Hit) -> bool {
        if !self.params.enable_depenetration {
            trace!(self, Event::SwitchedOff { mechanism: Mechanism::Depenetration });
            return false;
        }
        self.span(Function::ResolvePenetration, |mover| {
            let position = mover.state.position;
            let push = mover.penetration_adjustment(hit);
            let outcome = mover.push(push, hit.trace_end - hit.trace_start);
            trace!(mover, Event::PushOut { depth: hit.penetration_depth, push, position, outcome });
            mover.teleported |= outcome != PushOutcome::Stuck;
            mover.must_check_floor = true;
            outcome != PushOutcome::Stuck
        })
    }

    /// Tries four ways to make a push, and stops at the first that moves the capsule.
    ///
    /// 1. Teleport, if there is room at the end.
    /// 2. Sweep along the push.
    /// 3. If a second overlap blocked that, sweep along the sum of both pushes.
    /// 4. Sweep along the sum of the push and the move that was `intended`.
    fn push(&mut self, push: DVec3, intended: DVec3) -> PushOutcome {
        let start = self.state.position;
        if push == DVec3::ZERO {
            return PushOutcome::Stuck;
        }

        // 1. Teleport.
        let roomy = self.capsule().inflated(OVERLAP_INFLATION);
        if self.fits(Purpose::Depenetrate, roomy, start + push) && !self.refuses_to_cross(push) {
            self.change_position(Cause::PushOut, start + push);
            return PushOutcome::Teleported;
        }

        // 2. Sweep.
        let second = self.move_component(Purpose::Depenetrate, push);
        if self.state.position != start {
            return PushOutcome::Swept;
        }

        // 3. Both pushes.
        let second_push = self.penetration_adjustment(&second);
        if second.start_penetrating && second_push != push {
            self.move_component(Purpose::Depenetrate, push + second_push);
            if self.state.position != start {
                return PushOutcome::SweptWithSecondPush;
            }
        }

        // 4. The push and the move.
        if intended != DVec3::ZERO {
            self.move_component(Purpose::Depenetrate, push + intended);
        }
        if self.state.position == start { PushOutcome::Stuck } else { PushOutcome::SweptWithMove }
    }

    /// Whether the guard stops a push that would take the centre through something, such as a floor.
    fn refuses_to_cross(&mut self, push: DVec3) -> bool {
        if !self.params.guard_push_through {
            return false;
        }
        let (start, point) = (self.state.position, Capsule::new(0.0, 0.0));
        let filter = self.filter.without_characters();
        let hit = self.filtered(filter, |mover| {
            mover.query(point, start, start + push, InitialOverlaps::Ignore)
        });
        trace!(self, Event::Line { purpose: Purpose::Depenetrate, label: None, hit });
        hit.blocking && self.guards(Guard::PushThrough)
    }

    /// Gets out of overlaps that no move would notice. Unreal skips a zero move, so at rest it never
    /// sees one. Moving shapes are dealt with here too, as they reach a character between its moves.
    ///
    /// 1. Choose what to look for: everything when at rest, and otherwise only moving shapes.
    /// 2. Push out of the deepest overlap, a few times over.
    /// 3. If a moving shape is still deep inside the capsule, the character is crushed.
    pub(super) fn push_out_before_moving(&mut self) {
        // 1. What to look for.
        let at_rest = self.state.velocity == DVec3::ZERO && self.acceleration == DVec3::ZERO;
        let shapes_move = self.scene.moving_count() > 0;
        let was_crushed = std::mem::take(&mut self.state.crushed);
        if !self.params.idle_push_out || !(at_rest || shapes_move) {
            return;
        }
        let filter = if at_rest { self.filter } else { self.moving_shapes_only() };

        // 2. Push. A crushed character is held where it is until the shape lets go.
        let is_clear = !was_crushed && self.push_until_clear(filter, Some(Guard::IdlePushOut));

        // 3. Crushed?
        if !is_clear && shapes_move {
            self.check_crushed();
            if self.state.crushed && was_crushed {
                self.guards(Guard::IdlePushOut);
            }
        }
    }

    pub(super) fn moving_shapes_only(&self) -> Filter {
        self.filter.without_fixed_shapes().without_characters()
    }

    pub(super) fn check_crushed(&mut self) {
        let depth = self.deepest_overlap(self.moving_shapes_only()).penetration_depth;
        self.state.crushed = depth > CRUSH_DEPTH;
        if self.state.crushed {
            trace!(self, Event::Crushed { depth, position: self.state.position });
        }
    }

    /// Gives whether the capsule was found to be clear of everything that `filter` lets it meet.
    /// A first push is reported as the work of `guard`.
    #[inline]
    pub(super) fn push_until_clear(&mut self, filter: Filter, guard: Option<Guard>) -> bool {
        for attempt in 0..MAX_PUSH_OUTS {
            let hit = self.deepest_overlap(filter);
            if !hit.start_penetrating {
                return true;
            }
            // A straight push comes first. If an overlap outlasts one, something is in its way, and
            // sliding round that gets farther than pushing straight again.
            let mut ways = [Self::resolve_penetration, Self::slide_from_moving_shape];
            if attempt > 0 {
                ways.reverse();
            } else if let Some(guard) = guard {
                self.guards(guard);
            }
            if !ways.iter().any(|way| way(self, &hit)) {
                break;
            }
        }
        false
    }

    /// Makes a moving shape's push as an ordinary move, which goes up ramps and steps and along
    /// slanting walls. The character would otherwise be crushed against them. Gives whether it moved.
    fn slide_from_moving_shape(&mut self, hit: &Hit) -> bool {
        let Some(pusher @ Collider::Shape(shape)) = hit.collider else { return false };
        if !self.scene.is_moving(shape)
            || !self.params.enable_depenetration
            || !self.guards(Guard::PushedSlide)
        {
            return false;
        }
        let (start, push) = (self.state.position, self.penetration_adjustment(hit));
        self.filtered(self.filter.without(pusher), |mover| {
            if mover.state.mode == Mode::Walking {
                let stepped_onto = mover.move_along_floor(push).floor;
                if let Some(floor) = stepped_onto.filter(|floor| floor.walkable) {
                    mover.state.floor = floor;
                    mover.adjust_floor_height();
                }
            } else {
                let blocker = mover.move_component(Purpose::Depenetrate, push);
                mover.slide_along_surface(push * (1.0 - blocker.time), &blocker);
            }
        });
        self.state.position != start
    }

    fn deepest_overlap(&mut self, filter: Filter) -> Hit {
        let (capsule, position) = (self.capsule(), self.state.position);
        self.filtered(filter, |mover| mover.overlap(Purpose::Depenetrate, capsule, position))
    }
}
