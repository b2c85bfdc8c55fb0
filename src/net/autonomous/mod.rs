//! A client's own character: predict each move, send it, and replay after a correction.

mod correction;

use super::game_wire::Status;
use super::journal::Step;
use super::queued::Queued;
use super::saved_move::{Combining, PendingMove, SavedMove};
use super::wire::{Move, ServerMove};
use super::{Game, GameContext, MoveKind};
use crate::movement::constants::MIN_TICK_TIME;
use crate::movement::trace::{Cause, Event, Function, Guard, NetStep};
use crate::movement::{Input, Params, State, Switch, World};
use correction::Correction;
use glam::DVec3;
use std::collections::VecDeque;

/// Seconds. Every send interval is held within these.
const SEND_INTERVAL: (f64, f64) = (1.0 / 120.0, 1.0 / 5.0);

/// Sends are throttled with more players than this, or at this many bytes a second or fewer.
const THROTTLE_PLAYERS: usize = 10;
const THROTTLE_NET_SPEED: f64 = 10_000.0;

/// The seconds that both sides simulate between two timestamps.
pub fn move_delta_time(previous: f32, timestamp: f32, params: &Params) -> f64 {
    (f64::from(timestamp) - f64::from(previous)).min(params.max_move_delta_time)
}

#[derive(Clone, Debug)]
pub struct AutonomousProxy {
    character: usize,
    /// Exact, so that rounding each timestamp loses no time.
    clock: f64,
    timestamp: f32,
    since_send: f64,
    pub saved: VecDeque<SavedMove>,
    pub pending: Option<Box<PendingMove>>,
    last_acked: SavedMove,
    correction: Option<Box<Correction>>,
    /// What the last move itself queued for the next, as opposed to the game between the two.
    left_by_move: Queued,
    pub corrections: u32,
    pub ignored_corrections: u32,
    pub overflows: u32,
}

impl AutonomousProxy {
    pub fn new(world: &World, character: usize) -> Self {
        Self {
            character,
            clock: 0.0,
            timestamp: 0.0,
            since_send: 0.0,
            saved: VecDeque::new(),
            pending: None,
            last_acked: SavedMove::begin(Move::default(), 0.0, world, character),
            correction: None,
            left_by_move: Queued::default(),
            corrections: 0,
            ignored_corrections: 0,
            overflows: 0,
        }
    }

    /// Each saved move, with whether it is important and whether it is still waiting to be sent.
    pub fn queue(&self, params: &Params) -> Vec<(SavedMove, bool, bool)> {
        let waiting = self.pending.as_ref().map(|pending| pending.saved.sent.timestamp);
        let describe = |saved: &SavedMove| {
            (
                saved.clone(),
                saved.is_important(&self.last_acked, params),
                waiting == Some(saved.sent.timestamp),
            )
        };
        self.saved.iter().map(describe).collect()
    }

    /// Advances the clock. Gives the timestamp that the new move's time is measured from.
    fn advance_clock(&mut self, dt: f64, params: &Params) -> f32 {
        let mut previous = self.timestamp;
        self.clock += dt;
        self.since_send += dt;
        let period = params.min_time_between_time_stamp_resets;
        if self.clock > period {
            self.clock -= period;
            previous -= period as f32;
        }
        self.timestamp = self.clock as f32;
        previous
    }

    /// Makes one move, and gives what to send, unless the move can wait.
    pub fn tick(
        &mut self,
        dt: f64,
        players: usize,
        game: &mut dyn Game,
        peer: &mut GameContext<'_>,
    ) -> Option<ServerMove> {
        let character = self.character;
        let live = game.input(character, peer.world);
        let world = &mut *peer.world;
        world.tell_input(character, &live);
        let calls = [Function::ControlledCharacterMove, Function::ReplicateMoveToServer];
        let _call = world.call(character, &calls);
        let params = world.shared_params(character);
        let mut previous = self.advance_clock(dt, &params);
        let sent = Move::new(self.timestamp, &live, &params, world.level().declarations());
        let dt = move_delta_time(previous, self.timestamp, &params);
        let mut saved = SavedMove::begin(sent, dt, world, character);
        saved.request = std::mem::take(&mut peer.endpoint.requests[character]);
        let input = Input {
            // These two are the live ones, whether or not they are sent.
            sprint: live.sprint,
            game: live.game,
            play: live.play.or(saved.request.play),
            stop: live.stop || saved.request.stop,
            ..sent.input(&params)
        };
        let dropped = self.saved.len();
        if dropped >= params.max_saved_move_count as usize {
            self.saved.clear();
            self.overflows += 1;
            peer.report(character, Event::Overflow { dropped });
        }

        let world = &mut *peer.world;
        let (mut already_turned, mut left_before) = (0.0, self.left_by_move);
        let combining = (self.pending.as_ref())
            .map(|pending| pending.can_combine_with(&saved, &input, world, character));
        if let Some(pending) = self.pending.take_if(|_| combining == Some(Combining::Allowed)) {
            let _call = world.call(character, &[Function::CombineWith]);
            let waiting = pending.saved.sent.timestamp.into();
            world.tell_step(character, NetStep::Combined, self.timestamp, waiting);
            self.saved.pop_back();
            let rewound = pending.rewound(world, character);
            world.silently(character, |world| {
                world.replace_state(character, Cause::Combining, rewound)
            });
            (previous, already_turned) = (pending.previous, pending.end.carried_yaw);
            left_before = pending.left_before;
            saved.dt = move_delta_time(previous, self.timestamp, &params);
        }
        let (start, raised) = (*world.state(character), world.trigger_event_count());
        let mut game_acted = false;
        if params.net_prediction {
            let step = Step::new(character, MoveKind::Move, saved.dt, input);
            game_acted = peer.perform(step.at(self.timestamp), game);
            peer.world.edit(character, |state| state.carried_yaw -= already_turned);
            self.left_by_move = Queued::of(peer.world.state(character));
            if combining == Some(Combining::Guarded) {
                let event = Event::Guard { guard: Guard::Combining, position: start.position };
                peer.journal.append(peer.world, MoveKind::Move, event);
            }
        } else {
            world.edit(character, |state| state.carried_yaw = 0.0);
            world.follow_base(character);
        }
        let world = &*peer.world;
        saved.finish(world, character);
        self.saved.push_back(saved.clone());

        let may_wait = self.pending.is_none() && saved.start_mode == saved.end_mode;
        let end = world.state(character);
        if may_wait
            && self.since_send + MIN_TICK_TIME < self.send_interval(&saved, end, &params, players)
        {
            world.tell_step(character, NetStep::Held, self.timestamp, 0.0);
            self.pending = Some(Box::new(PendingMove {
                saved,
                previous,
                max_speed: params.max_speed(start.mode, start.crouched, input.sprint),
                raised_events: world.trigger_event_count() > raised,
                game_acted,
                replayed: false,
                left_before,
                start,
                end: *end,
            }));
            return None;
        }
        Some(self.call_server_move(&saved, world))
    }

    fn send_interval(
        &self,
        saved: &SavedMove,
        end: &State,
        params: &Params,
        players: usize,
    ) -> f64 {
        let mut interval = params.client_net_send_move_delta_time;
        if players > THROTTLE_PLAYERS || params.current_net_speed <= THROTTLE_NET_SPEED {
            interval = interval.max(params.client_net_send_move_delta_time_throttled);
        }
        let view = |saved: &SavedMove| (saved.sent.view_yaw, saved.sent.view_pitch);
        if saved.sent.acceleration() == DVec3::ZERO
            && end.velocity == DVec3::ZERO
            && view(saved) == view(&self.last_acked)
        {
            interval = interval.max(params.client_net_send_move_delta_time_stationary);
        }
        interval.clamp(SEND_INTERVAL.0, SEND_INTERVAL.1)
    }

    fn call_server_move(&mut self, saved: &SavedMove, world: &World) -> ServerMove {
        let calls = [Function::CallServerMovePacked, Function::ServerMovePacked_ClientSend];
        let _call = world.call(self.character, &calls);
        let params = world.params(self.character);
        self.since_send = 0.0;
        let pending = self.pending.take().map(|pending| pending.saved);
        let already_sent = self.saved.len().saturating_sub(1 + usize::from(pending.is_some()));
        let old = (self.saved.iter().take(already_sent))
            .find(|old| params.net_resend_old_moves && old.is_important(&self.last_acked, params));
        for (step, sent) in [
            (NetStep::SentAgain, old),
            (NetStep::Sent, pending.as_ref()),
            (NetStep::Sent, Some(saved)),
        ] {
            if let Some(saved) = sent {
                world.tell_step(self.character, step, saved.sent.timestamp, 0.0);
            }
        }
        ServerMove {
            character: self.character,
            old: old.map(|old| old.sent),
            pending: pending.as_ref().map(|pending| pending.sent),
            hybrid: pending.is_some_and(|pending| !pending.has_root_motion)
                && saved.has_root_motion,
            new: saved.sent,
            place: saved.end.rounded(),
            status: Status::of(world, self.character, Switch::Checked),
        }
    }
}
