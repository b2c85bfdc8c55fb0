//! Getting out of things, and what happens when there is no way out.

use super::{Mode, Mover};
use crate::collision::{Capsule, Collider, Filter, Hit, InitialOverlaps};
use crate::movement::trace::{Event, Function, Mechanism, Purpose, PushOutcome};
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
    fn penetration_adjustment(&self, hit: &Hit) -> DVec3 {
        let params = self.params;
        let limit = match (matches!(hit.collider, Some(Collider::Character(_))), self.is_proxy) {
            (false, false) => params.max_depenetration_with_geometry,
            (false, true) => params.max_depenetration_with_geometry_as_proxy,
            (true, false) => params.max_depenetration_with_pawn,
            (true, true) => params.max_depenetration_with_pawn_as_proxy,
        };
        hit.normal * (hit.penetration_depth + PENETRATION_PULL_BACK).min(limit)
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
            outcome != PushOutcome::Stuck
        })
    }

    fn push(&mut self, push: DVec3, intended: DVec3) -> PushOutcome {
        let start = self.state.position;
        if push == DVec3::ZERO {
            return PushOutcome::Stuck;
        }
        let roomy = self.capsule().inflated(OVERLAP_INFLATION);
        if self.fits(Purpose::Depenetrate, roomy, start + push) && !self.crosses_surface(push) {
            self.set_position(start + push);
            return PushOutcome::Teleported;
        }
        let second = self.move_component(Purpose::Depenetrate, push);
        if self.state.position != start {
            return PushOutcome::Swept;
        }
        let second_push = self.penetration_adjustment(&second);
        if second.start_penetrating && second_push != push {
            self.move_component(Purpose::Depenetrate, push + second_push);
            if self.state.position != start {
                return PushOutcome::SweptWithSecondPush;
            }
        }
        if intended != DVec3::ZERO {
            self.move_component(Purpose::Depenetrate, push + intended);
        }
        if self.state.position == start { PushOutcome::Stuck } else { PushOutcome::SweptWithMove }
    }

    /// Whether a push would take the centre through something, as a deep one can through a floor.
    fn crosses_surface(&mut self, push: DVec3) -> bool {
        let (start, point) = (self.state.position, Capsule::new(0.0, 0.0));
        let filter = Filter { characters: true, ..self.filter };
        let hit = self.filtered(filter, |mover| {
            mover.query(point, start, start + push, InitialOverlaps::Ignore)
        });
        trace!(self, Event::Line { purpose: Purpose::Depenetrate, hit });
        hit.blocking
    }

    /// Our one departure by choice: Unreal skips a zero move, so at rest it never sees an overlap.
    /// Moving shapes are dealt with here too, because they reach a character between its moves.
    pub(super) fn push_out_before_moving(&mut self) {
        let at_rest = self.state.velocity == DVec3::ZERO && self.acceleration == DVec3::ZERO;
        let shapes_move = self.scene.geometry().moving_shapes().next().is_some();
        let was_crushed = std::mem::take(&mut self.state.crushed);
        if !self.params.idle_push_out || !(at_rest || shapes_move) {
            return;
        }
        let moving_only = Filter { fixed: true, characters: true, ..self.filter };
        let mut overlapped = was_crushed;
        if !was_crushed {
            for attempt in 0..MAX_PUSH_OUTS {
                let hit = self.deepest_overlap(if at_rest { self.filter } else { moving_only });
                overlapped = hit.start_penetrating;
                if !overlapped {
                    break;
                }
                // A straight push that left an overlap behind would only inch on if repeated.
                let first = attempt == 0;
                let moved = (first && self.resolve_penetration(&hit))
                    || self.give_way(&hit)
                    || (!first && self.resolve_penetration(&hit));
                if !moved {
                    break;
                }
            }
        }
        if overlapped && shapes_move {
            let depth = self.deepest_overlap(moving_only).penetration_depth;
            self.state.crushed = depth > CRUSH_DEPTH;
            if self.state.crushed {
                trace!(self, Event::Crushed { depth, position: self.state.position });
            }
        }
    }

    /// Makes a blocked push from a moving shape as an ordinary move, so that a ramp, a step or a
    /// slanting wall is not taken for the other jaw of a crush. Gives whether it moved.
    fn give_way(&mut self, hit: &Hit) -> bool {
        let geometry = self.scene.geometry();
        let moves =
            matches!(hit.collider, Some(Collider::Shape(shape)) if geometry.is_moving(shape));
        if !moves || !self.params.enable_depenetration {
            return false;
        }
        let (start, push) = (self.state.position, self.penetration_adjustment(hit));
        self.filtered(Filter { collider: hit.collider, ..self.filter }, |mover| {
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
        let hit = self.filtered(filter, |mover| {
            mover.query(capsule, position, position, InitialOverlaps::Block)
        });
        let blocked = hit.start_penetrating;
        trace!(self, Event::Overlap { purpose: Purpose::Depenetrate, capsule, position, blocked });
        hit
    }
}
