//! Moving the capsule: with a sweep, without one, safely, and in a scope that can be undone.

use super::Mover;
use super::constants::MIN_MOVE;
use crate::collision::{Hit, InitialOverlaps};
use crate::movement::trace::{Cause, Event, Function, Mechanism, Purpose, Site};
use glam::DVec3;

/// Centimetres by which a blocked move of this length stops short, so that it ends outside.
fn pull_back(length: f64) -> f64 {
    (0.1 * length).clamp(0.1, 1.0) + 0.001 * length
}

impl Purpose {
    /// What a move with this purpose is put down to.
    #[inline]
    fn cause(self) -> Cause {
        match self {
            Self::Slide | Self::TwoWall => Cause::Slide,
            Self::StepUp | Self::StepForward | Self::StepDown => Cause::Step,
            Self::HeightAdjust => Cause::FloorGap,
            Self::Depenetrate => Cause::PushOut,
            Self::Base => Cause::Platform,
            Self::Water => Cause::Water,
            _ => Cause::Move,
        }
    }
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
    #[track_caller]
    pub fn move_component(&mut self, purpose: Purpose, delta: DVec3) -> Hit {
        self.sweep_move(purpose, delta, InitialOverlaps::IgnoreLeaving)
    }

    /// As [`move_component`](Self::move_component), but first gets out of anything it starts in.
    #[track_caller]
    pub fn safe_move(&mut self, purpose: Purpose, delta: DVec3) -> Hit {
        let _call = self.call_at(Function::SafeMoveUpdatedComponent, &const { Site::of_caller() });
        let mut hit = self.sweep_move(purpose, delta, InitialOverlaps::Block);
        if hit.start_penetrating && self.resolve_penetration(&hit) {
            hit = self.move_component(purpose, delta);
        }
        hit
    }

    /// Moves the capsule without a sweep.
    #[track_caller]
    pub fn set_position(&mut self, position: DVec3) {
        if self.accepts("the position", &position.to_array()) {
            self.change_position(Cause::Game, position);
        }
    }

    #[track_caller]
    fn sweep_move(&mut self, purpose: Purpose, delta: DVec3, initial: InitialOverlaps) -> Hit {
        let _call = self.call_at(Function::MoveUpdatedComponent, &const { Site::of_caller() });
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
        if self.level.triggers.is_some() {
            self.path.push((capsule, start, stop));
        }
        trace!(self, Event::Sweep { purpose, label: None, capsule, flat_base: None, hit, stop });
        self.change_position(purpose.cause(), stop);
        hit
    }

    pub(super) fn open_scope(&self) -> Scope {
        Scope { position: self.state.position, path_length: self.path.len() }
    }

    /// Puts the capsule back, and forgets the triggers that it crossed since.
    #[track_caller]
    pub(super) fn revert(&mut self, cause: Cause, scope: Scope) {
        self.change_position(cause, scope.position);
        self.path.truncate(scope.path_length);
    }
}
