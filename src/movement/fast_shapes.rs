//! Shapes that have moved so far since the last update that an overlap test would miss them, or
//! would find the nearest way out on their far side.

use super::trace::{Cause, Guard};
use super::{Mover, RuleChange, State};
use crate::collision::{InitialOverlaps, cost};
use glam::DVec3;

/// In capsule radii: how far a shape may move in one step. Under one, it can't reach the centre.
const LONGEST_STEP: f64 = 0.75;

/// With the default capsule, this many steps cover a kilometre.
const MAX_STEPS: f64 = 4096.0;

/// Seconds. A longer gap is a clock that was set, and only its end counts as motion.
const LONGEST_GAP: f64 = 2.0;

/// Centimetres. Pushes in steps and at once differ by up to this through their pull-backs alone.
const SAME_PLACE: f64 = 1.0;

impl Mover<'_> {
    /// Plays the shapes' motion since the last update in short steps, if one is near and fast.
    /// In each step the base carries the character, and whatever has reached it pushes it.
    #[inline]
    pub(super) fn meet_fast_shapes(&mut self) {
        if self.scene.moving_count() > 0 && self.params.guard_fast_shapes {
            self.with_mode_filter(Self::follow_shapes_in_steps);
        }
    }

    fn follow_shapes_in_steps(&mut self) {
        let (scene, capsule) = (self.scene, self.capsule());
        let gap = (scene.time() - self.state.shapes_met_at).min(LONGEST_GAP);
        if gap <= 0.0 || self.state.crushed || self.is_proxy || self.filter.level {
            return;
        }
        let step = LONGEST_STEP * capsule.radius;
        let base = self.state.base.map(|base| base.shape);
        let travel =
            scene.fast_approach(capsule, self.state.position, base, gap, step, self.budget);
        if travel <= step {
            return;
        }
        let steps = (travel / step).ceil().min(MAX_STEPS) as u32;

        // Most fast shapes miss, or push as well in one step. Then the guard leaves no mark.
        let mut detour = 0.0;
        let in_steps = self.trial(|mover| detour = mover.follow_shapes(gap, steps));
        let at_once = self.trial(|mover| {
            mover.update_based_movement();
            mover.push_out_before_moving();
        });
        if in_steps.crushed != at_once.crushed
            || in_steps.position.distance(at_once.position) > SAME_PLACE
            || detour > step
        {
            self.guards(Guard::FastShapes);
            self.rule_changes.insert(RuleChange::FastShapes);
            self.follow_shapes(gap, steps);
            self.state.shapes_met_at = scene.time();
            self.must_check_floor = true;
        }
    }

    /// The state that `body` would lead to. Neither the trace nor a hook hears of it.
    fn trial(&mut self, body: impl FnOnce(&mut Self)) -> State {
        let (before, scope) = (*self.state, self.open_scope());
        let hidden =
            (self.observer.take(), self.detail.take(), self.calls.take(), *self.rule_changes);
        body(self);
        (self.observer, self.detail, self.calls, *self.rule_changes) = hidden;
        let after = std::mem::replace(self.state, before);
        self.revert(Cause::PushOut, scope);
        after
    }

    /// A crush ends it early. Gives the centimetres of pushes that other pushes undid.
    fn follow_shapes(&mut self, gap: f64, steps: u32) -> f64 {
        let (now, mut pushed, mut net_push) = (self.scene, 0.0, DVec3::ZERO);
        let mut then = now.clone();
        for left in (0..steps).rev() {
            self.budget.spend(cost::POSE * now.moving_count());
            then.pose_as_it_was(now, gap * f64::from(left) / f64::from(steps));
            self.in_scene(&then, |mover| {
                mover.update_based_movement();
                // Most steps touch nothing, and are left out of the trace.
                let (filter, capsule, at) =
                    (mover.moving_shapes_only(), mover.capsule(), mover.state.position);
                let hit = mover
                    .filtered(filter, |mover| mover.query(capsule, at, at, InitialOverlaps::Block));
                if hit.blocking && !mover.push_until_clear(filter, None) {
                    mover.check_crushed();
                }
                pushed += mover.state.position.distance(at);
                net_push += mover.state.position - at;
            });
            if self.state.crushed || self.budget.is_overrun() {
                break;
            }
        }
        pushed - net_push.length()
    }
}
