//! Moving the capsule: with a sweep, without one, safely, and in a scope that can be undone.

use super::Mover;
use super::constants::MIN_MOVE;
use crate::collision::{Hit, InitialOverlaps};
use crate::movement::trace::{Event, Mechanism, Purpose};
use glam::DVec3;

/// Centimetres by which a blocked move of this length stops short, so that it ends outside.
fn pull_back(length: f64) -> f64 {
    (0.1 * length).clamp(0.1, 1.0) + 0.001 * length
}

/// The start of a scoped move.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub position: DVec3,
    path_length: usize,
}

impl Mover<'_> {
    /// Sweeps the capsule by `delta` and stops just short of what it meets. Overlaps that it is
    /// moving out of are ignored.
    pub fn move_component(&mut self, purpose: Purpose, delta: DVec3) -> Hit {
        self.sweep_move(purpose, delta, InitialOverlaps::IgnoreLeaving)
    }

    /// As [`move_component`](Self::move_component), but first gets out of anything it starts in.
    pub fn safe_move(&mut self, purpose: Purpose, delta: DVec3) -> Hit {
        let mut hit = self.sweep_move(purpose, delta, InitialOverlaps::Block);
        if hit.start_penetrating && self.resolve_penetration(&hit) {
            hit = self.move_component(purpose, delta);
        }
        hit
    }

    /// Moves the capsule without a sweep.
    pub fn set_position(&mut self, position: DVec3) {
        if self.accepts("the position", &position.to_array()) {
            self.state.position = position;
        }
    }

    fn sweep_move(&mut self, purpose: Purpose, delta: DVec3, initial: InitialOverlaps) -> Hit {
        let (start, delta) = (self.state.position, self.constrain_direction_to_plane(delta));
        let length = delta.length();
        if length <= MIN_MOVE || !self.accepts("the move", &[length]) {
            return Hit::clear(start, start);
        }
        let capsule = self.capsule();
        let mut hit = self.query(capsule, start, start + delta, initial);
        let pulls_back = self.params.enable_pull_back;
        if hit.blocking && pulls_back {
            let travel = hit.time * length - pull_back(length);
            hit.time = if travel > MIN_MOVE { travel / length } else { 0.0 };
        }
        let mut stop = start + delta * hit.time;
        if !pulls_back && hit.is_valid_blocking() {
            // Our contacts are exact, which would hide the rounding that the pull-back is there for.
            stop = stop.as_vec3().as_dvec3();
            trace!(self, Event::SwitchedOff { mechanism: Mechanism::PullBack });
        }
        self.state.position = stop;
        if self.level.triggers.is_some() {
            self.path.push((capsule, start, stop));
        }
        trace!(self, Event::Sweep { purpose, label: None, capsule, flat_base: None, hit, stop });
        hit
    }

    pub(super) fn open_scope(&self) -> Scope {
        Scope { position: self.state.position, path_length: self.path.len() }
    }

    /// Puts the capsule back, and forgets the triggers that it crossed since.
    pub(super) fn revert(&mut self, scope: Scope) {
        self.state.position = scope.position;
        self.path.truncate(scope.path_length);
    }
}
