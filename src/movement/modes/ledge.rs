//! Refusing to walk off a ledge.

use super::walking::Walked;
use crate::movement::sweep_move::Scope;
use crate::movement::trace::{Cause, Event, Function, LedgeOutcome, Purpose};
use crate::movement::{Mode, Mover};
use glam::DVec3;

impl Mover<'_> {
    pub(super) fn can_walk_off_ledges(&self) -> bool {
        let crouch_allows = self.params.can_walk_off_ledges_when_crouching || !self.state.crouched;
        self.params.can_walk_off_ledges && crouch_allows
    }

    /// Undoes a slice that lost the floor, and tries it sideways once in each update.
    pub(super) fn refuse_ledge(
        &mut self,
        scope: Scope,
        delta: DVec3,
        dt: f64,
        tried: &mut bool,
    ) -> Walked {
        let position = self.state.position;
        self.revert(Cause::Ledge, scope);
        let first_try = !std::mem::replace(tried, true) && delta != DVec3::ZERO;
        let (outcome, walked) =
            if let Some(side) = first_try.then(|| self.get_ledge_move(delta)).flatten() {
                self.change_velocity(Cause::Ledge, side / dt);
                (LedgeOutcome::Sideways, Walked::Again)
            } else if self.find_floor().walkable {
                self.change_velocity(Cause::Ledge, DVec3::ZERO);
                (LedgeOutcome::Stopped, Walked::Still)
            } else {
                self.set_mode(Mode::Falling);
                (LedgeOutcome::FloorGone, Walked::Left(dt))
            };
        trace!(self, Event::Ledge { position, outcome });
        walked
    }

    /// A move of the same length, square to `delta`, that has ground under it.
    fn get_ledge_move(&mut self, delta: DVec3) -> Option<DVec3> {
        self.span(Function::GetLedgeMove, |mover| {
            let start = mover.state.position;
            let depth =
                DVec3::Z * (mover.params.max_step_height + mover.params.ledge_check_threshold);
            let left = DVec3::new(delta.y, -delta.x, 0.0);
            [left, -left].into_iter().find(|&side| {
                let mut hit = mover.probe(Purpose::Ledge, start, start + side);
                if !hit.blocking {
                    hit = mover.probe(Purpose::Ledge, start + side, start + side - depth);
                }
                mover.is_walkable(&hit)
            })
        })
    }
}
