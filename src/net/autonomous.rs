//! A client's own character: predict each move, send it, and replay after a correction.

use super::game_wire::Status;
use super::journal::Step;
use super::saved_move::{PendingMove, SavedMove};
use super::wire::{Adjustment, Move, Reply, ServerMove};
use super::{Journal, MoveKind};
use crate::movement::constants::MIN_TICK_TIME;
use crate::movement::trace::Event;
use crate::movement::{Input, Params, State, Switch, World};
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
    correction: Option<Box<Adjustment>>,
    pub game_play: Option<usize>,
    pub corrections: u32,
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
            game_play: None,
            corrections: 0,
            overflows: 0,
        }
    }

    /// Frees the move that a reply names, and all before it. An unknown move is ignored.
    pub fn handle_reply(&mut self, reply: Reply, world: &mut World, journal: &mut Journal) {
        let Some(index) =
            self.saved.iter().position(|saved| saved.sent.timestamp == reply.timestamp)
        else {
            return;
        };
        if reply.adjustment.is_none() {
            // A correction still waiting must replay the very moves that this would free.
            self.replay_after_correction(world, journal);
        }
        self.last_acked = self.saved[index];
        self.saved.drain(..=index);
        self.correction = reply.adjustment;
    }

    /// Takes the server's state for the last acknowledged move, and runs the later moves on it.
    pub fn replay_after_correction(&mut self, world: &mut World, journal: &mut Journal) {
        let character = self.character;
        let Some(adjustment) = self.correction.take() else { return };
        let Some(corrected) = adjustment.imposed_on(world, character) else { return };
        let before = *world.state(character);
        let wrong = self.last_acked.end.resolve(world, character, corrected.crouched);
        let step = Step::new(character, MoveKind::Correction, 0.0, Input::default());
        journal.record(world, step.at(self.last_acked.sent.timestamp), &mut |world, _| {
            // What the game has queued belongs to the next new move, not to a replayed one.
            world.set_state(
                character,
                State {
                    pending_launch: None,
                    pending_impulse: DVec3::ZERO,
                    pending_force: DVec3::ZERO,
                    ..corrected
                },
            );
            world.refresh_floor(character);
            world.report_imposed_mode(character, before.full_mode(), Switch::Corrected);
        });

        let replays = world.params(character).net_prediction && world.params(character).net_replay;
        if replays {
            world.silently(character, |world| self.replay(world, journal));
        }
        let montage = before.root_motion.montage(world.level());
        world.edit(character, |state| {
            (state.pending_launch, state.pending_impulse) =
                (before.pending_launch, before.pending_impulse);
            state.pending_force = before.pending_force;
            state.carried_yaw = before.carried_yaw;
            // An ordinary animation is neither corrected nor rewound, which is why it goes wrong.
            if montage.is_none() && state.root_motion.clip.is_none() {
                state.root_motion.clip = before.root_motion.clip;
            }
        });
        self.corrections += 1;
        journal.append(
            MoveKind::Correction,
            Event::Correction {
                wrong: wrong.map_or(before.position, |(position, _)| position),
                right: corrected.position,
                before: before.position,
                after: world.state(character).position,
                replayed: if replays { self.saved.len() } else { 0 },
            },
        );
    }

    fn replay(&mut self, world: &mut World, journal: &mut Journal) {
        let character = self.character;
        for saved in &mut self.saved {
            let mut input = saved.sent.input(world.params(character));
            // If the server began the same clip first, the correction has already started it.
            let playing = world.state(character).root_motion.clip.map(|clip| clip.action);
            input.play = input.play.or(saved.game_play.filter(|&action| playing != Some(action)));
            journal.perform(
                world,
                Step::new(character, MoveKind::Replay, saved.dt, input).at(saved.sent.timestamp),
            );
            saved.finish(world, character);
        }
    }

    /// Each saved move, with whether it is important and whether it is still waiting to be sent.
    pub fn queue(&self, params: &Params) -> Vec<(SavedMove, bool, bool)> {
        let waiting = self.pending.as_ref().map(|pending| pending.saved.sent.timestamp);
        let describe = |saved: &SavedMove| {
            (
                *saved,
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
        world: &mut World,
        live: &Input,
        dt: f64,
        players: usize,
        journal: &mut Journal,
    ) -> Option<ServerMove> {
        let character = self.character;
        let params = world.shared_params(character);
        let mut previous = self.advance_clock(dt, &params);
        let sent = Move::new(self.timestamp, live, &params, world.level().declarations());
        let mut saved = SavedMove::begin(
            sent,
            move_delta_time(previous, self.timestamp, &params),
            world,
            character,
        );
        saved.game_play = self.game_play.take();
        let input = Input {
            // These two are the live ones, whether or not they are sent.
            sprint: live.sprint,
            game: live.game,
            play: live.play.or(saved.game_play),
            ..sent.input(&params)
        };
        if self.saved.len() >= params.max_saved_move_count as usize {
            self.saved.clear();
            self.overflows += 1;
        }

        let mut already_turned = 0.0;
        if let Some(pending) = self
            .pending
            .take_if(|pending| pending.can_combine_with(&saved, &input, world, character))
        {
            self.saved.pop_back();
            world.silently(character, |world| world.set_state(character, pending.rewound(world)));
            (previous, already_turned) = (pending.previous, pending.end.carried_yaw);
            saved.dt = move_delta_time(previous, self.timestamp, &params);
        }
        let (start, raised) = (*world.state(character), world.trigger_event_count());
        if params.net_prediction {
            journal.perform(
                world,
                Step::new(character, MoveKind::Move, saved.dt, input).at(self.timestamp),
            );
            world.edit(character, |state| state.carried_yaw -= already_turned);
        } else {
            world.edit(character, |state| state.carried_yaw = 0.0);
            world.follow_base(character);
        }
        saved.finish(world, character);
        self.saved.push_back(saved);

        let may_wait = self.pending.is_none() && saved.start_mode == saved.end_mode;
        let end = world.state(character);
        if may_wait
            && self.since_send + MIN_TICK_TIME < self.send_interval(&saved, end, &params, players)
        {
            let max_speed = params.max_speed(start.mode, start.crouched, input.sprint);
            let raised_events = world.trigger_event_count() > raised;
            self.pending = Some(Box::new(PendingMove {
                saved,
                previous,
                max_speed,
                raised_events,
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
        let params = world.params(self.character);
        self.since_send = 0.0;
        let pending = self.pending.take().map(|pending| pending.saved);
        let already_sent = self.saved.len().saturating_sub(1 + usize::from(pending.is_some()));
        let old = (self.saved.iter().take(already_sent))
            .find(|old| params.net_resend_old_moves && old.is_important(&self.last_acked, params));
        ServerMove {
            character: self.character,
            old: old.map(|old| old.sent),
            pending: pending.map(|pending| pending.sent),
            hybrid: pending.is_some_and(|pending| !pending.has_root_motion)
                && saved.has_root_motion,
            new: saved.sent,
            place: saved.end.rounded(),
            status: Status::of(world, self.character, Switch::Checked),
        }
    }
}
