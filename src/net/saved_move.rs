//! A move that the owning client has made, and the rules for merging and repeating moves.

use super::game::RootMotionRequest;
use super::queued::Queued;
use super::wire::{Move, Place};
use crate::collision::Filter;
use crate::math::direction;
use crate::movement::root_motion::RootMotion;
use crate::movement::trace::{Function, Guard, NetStep};
use crate::movement::{Input, JumpState, Mode, Params, State, Switch, World};
use glam::DVec3;
use std::sync::Arc;

/// Kept until the server has judged it, so that it can be run again after a correction.
#[derive(Clone, Debug)]
pub struct SavedMove {
    pub sent: Move,
    pub dt: f64,
    pub request: RootMotionRequest,
    pub jump_before: JumpState,
    pub start_mode: (Mode, Option<usize>),
    pub end_mode: (Mode, Option<usize>),
    pub end: Place,
    pub end_yaw: f64,
    /// At its end, if anything was playing.
    pub root_motion: Option<Arc<RootMotion>>,
    pub has_root_motion: bool,
}

impl SavedMove {
    /// A move about to be made; `finish` completes it.
    pub fn begin(sent: Move, dt: f64, world: &World, character: usize) -> Self {
        let _call = world.call(character, &[Function::SetMoveFor]);
        world.tell_step(character, NetStep::Saved, sent.timestamp, dt);
        let mode = world.state(character).full_mode();
        let end = Place::of(world, character);
        Self {
            sent,
            dt,
            request: RootMotionRequest::default(),
            jump_before: world.state(character).jump,
            start_mode: mode,
            end_mode: mode,
            end,
            end_yaw: world.state(character).yaw,
            root_motion: None,
            has_root_motion: false,
        }
    }

    pub fn finish(&mut self, world: &World, character: usize) {
        let state = world.state(character);
        self.end_mode = state.full_mode();
        self.end = Place::of(world, character);
        self.end_yaw = state.yaw;
        let playing = state.root_motion.clip.or(state.root_motion.sources[0]);
        self.root_motion = playing.map(|_| Arc::new(state.root_motion));
        self.has_root_motion = state.root_motion.is_driving(world.level(), world.params(character));
    }

    /// Whether losing it would matter, because it differs from the last acknowledged move.
    pub fn is_important(&self, acked: &Self, params: &Params) -> bool {
        let (mine, theirs) = (self.sent.acceleration(), acked.sent.acceleration());
        let steers = mine != theirs
            && ((mine.length() - theirs.length()).abs() > params.accel_mag_threshold
                || direction(mine).dot(direction(theirs)) < params.accel_dot_threshold);
        steers
            || self.sent.flags != acked.sent.flags
            || self.sent.extras.game != acked.sent.extras.game
            || self.sent.extras.play.is_some()
            || self.start_mode != acked.end_mode
            || self.end_mode != acked.end_mode
    }
}

/// A move that is waiting for the send interval, with what merging it needs.
#[derive(Clone, Debug)]
pub struct PendingMove {
    pub saved: SavedMove,
    /// The timestamp that its dt is measured from.
    pub previous: f32,
    pub max_speed: f64,
    /// It entered or left a trigger, which making it again would report twice.
    pub raised_events: bool,
    /// The game's code acted on it, and would do so again.
    pub game_acted: bool,
    /// A correction has come since it was made.
    pub replayed: bool,
    /// What the move before it left queued.
    pub left_before: Queued,
    pub start: State,
    pub end: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combining {
    Allowed,
    Refused,
    /// Only the guard refuses it.
    Guarded,
}

fn same_direction(a: DVec3, b: DVec3, params: &Params) -> bool {
    if a == DVec3::ZERO || b == DVec3::ZERO {
        return a == b;
    }
    a == b || direction(a).dot(direction(b)) >= params.accel_dot_threshold_combine
}

impl PendingMove {
    /// The state to make the combined move from. A launch that the game queued for this move is
    /// lost, and one that it has queued since comes early.
    pub fn rewound(&self, world: &World, character: usize) -> State {
        let declared = world.level().declarations();
        let game = declared.merged(Switch::Rewound, &self.start.game, world.state(character).game);
        let mut state = State { game, ..self.start };
        let since = Queued::of(world.state(character)).since(Queued::of(&self.end));
        self.left_before.then(since).put_in(&mut state);
        state
    }

    /// Whether this move and the next may be undone and made again as one.
    pub fn can_combine_with(
        &self,
        next: &SavedMove,
        input: &Input,
        world: &World,
        character: usize,
    ) -> Combining {
        let _call = world.call(character, &[Function::CanCombineWith]);
        let (params, now, start) = (world.params(character), world.state(character), &self.start);
        let (first, second) = (&self.saved.sent, &next.sent);
        let max_speed = params.max_speed(now.mode, now.crouched, input.sprint);
        let plays = |saved: &SavedMove| {
            saved.sent.extras.play.is_some() || saved.request != RootMotionRequest::default()
        };
        let start_is_free = || {
            let filter = Filter::default().asked_by(character);
            !world.scene().overlaps(world.capsule(character), start.position, filter)
        };
        // Rewinding would undo a launch, teleport or other change that the game made between moves.
        let changed = *now != self.end;
        let undoes = changed || self.raised_events || !Queued::of(start).is_empty();
        let alike = params.net_enable_move_combining
            && !(self.game_acted || (self.replayed && changed))
            && second.timestamp > first.timestamp
            && self.saved.dt + next.dt < params.max_move_delta_time
            && same_direction(first.acceleration(), second.acceleration(), params)
            && first.flags == second.flags
            && first.extras.game == second.extras.game
            && start.jump == now.jump
            && (start.full_mode(), start.crouched) == (now.full_mode(), now.crouched)
            && start.base.map(|base| base.shape) == now.base.map(|base| base.shape)
            && (start.velocity == DVec3::ZERO) == (now.velocity == DVec3::ZERO)
            && (self.max_speed - max_speed).abs() <= params.max_speed_threshold_combine
            && !(self.saved.has_root_motion || plays(&self.saved) || plays(next))
            && start_is_free();
        match (alike, undoes && Guard::Combining.is_on(params)) {
            (false, _) => {
                world.tell_step(character, NetStep::NotCombined, second.timestamp, 0.0);
                Combining::Refused
            }
            (true, true) => Combining::Guarded,
            (true, false) => Combining::Allowed,
        }
    }
}
