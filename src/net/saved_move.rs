//! A move that the owning client has made, and the rules for merging and repeating moves.

use super::wire::{Move, Place};
use crate::collision::Filter;
use crate::math::direction;
use crate::movement::{Input, Mode, Params, State, Switch, World};
use glam::DVec3;

/// Kept until the server has judged it, so that it can be run again after a correction.
#[derive(Clone, Copy, Debug)]
pub struct SavedMove {
    pub sent: Move,
    pub dt: f64,
    /// A clip or source that the game started on this client. The server is not told.
    pub game_play: Option<usize>,
    pub start_mode: (Mode, Option<usize>),
    pub end_mode: (Mode, Option<usize>),
    pub end: Place,
    pub has_root_motion: bool,
}

impl SavedMove {
    /// A move about to be made; `finish` completes it.
    pub fn begin(sent: Move, dt: f64, world: &World, character: usize) -> Self {
        let mode = world.state(character).full_mode();
        let end = Place::of(world, character);
        Self {
            sent,
            dt,
            game_play: None,
            start_mode: mode,
            end_mode: mode,
            end,
            has_root_motion: false,
        }
    }

    pub fn finish(&mut self, world: &World, character: usize) {
        let state = world.state(character);
        self.end_mode = state.full_mode();
        self.end = Place::of(world, character);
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
    pub start: State,
    pub end: State,
}

fn same_direction(a: DVec3, b: DVec3, params: &Params) -> bool {
    if a == DVec3::ZERO || b == DVec3::ZERO {
        return a == b;
    }
    a == b || direction(a).dot(direction(b)) >= params.accel_dot_threshold_combine
}

impl PendingMove {
    /// The state to make the combined move from.
    pub fn rewound(&self, world: &World) -> State {
        let declared = world.level().declarations();
        State {
            game: declared.merged(Switch::Rewound, &self.start.game, self.end.game),
            ..self.start
        }
    }

    /// Whether this move and the next may be undone and made again as one.
    pub fn can_combine_with(
        &self,
        next: &SavedMove,
        input: &Input,
        world: &World,
        character: usize,
    ) -> bool {
        let (params, now, start) = (world.params(character), world.state(character), &self.start);
        let (first, second) = (&self.saved.sent, &next.sent);
        let max_speed = params.max_speed(now.mode, now.crouched, input.sprint);
        let plays = |saved: &SavedMove| saved.sent.extras.play.or(saved.game_play).is_some();
        let start_is_free = || {
            let filter = Filter::default().asked_by(character);
            !world.scene().overlaps(world.capsule(character), start.position, filter)
        };
        // Rewinding would undo a correction, launch or teleport that came between the two.
        params.net_enable_move_combining
            && *now == self.end
            && !self.raised_events
            && start.pending_launch.is_none()
            && start.pending_impulse == DVec3::ZERO
            && start.pending_force == DVec3::ZERO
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
            && start_is_free()
    }
}
