//! The server's side of a character that a client controls: run its moves, and judge them.

use super::autonomous::move_delta_time;
use super::discrepancy::TimeDiscrepancy;
use super::journal::Step;
use super::wire::{Adjustment, Move, Reply, ServerMove};
use super::{Journal, MoveKind};
use crate::movement::constants::MIN_TICK_TIME;
use crate::movement::trace::{Event, Label};
use crate::movement::{Input, Params, Switch, World};

#[derive(Clone, Debug)]
struct Verdict {
    reply: Reply,
    large: bool,
}

#[derive(Clone, Debug)]
pub struct RemotePlayer {
    character: usize,
    /// The client's clock, as far as the server has simulated it.
    timestamp: f32,
    /// The server's clock when it last did so. `None` before the first move.
    simulated_at: Option<f64>,
    /// When the present silence began.
    heard_at: f64,
    last_input: Input,
    verdict: Option<Verdict>,
    acked_at: f64,
    corrected_at: f64,
    pub discrepancy: TimeDiscrepancy,
    /// Centimetres, at the latest check.
    pub error: f64,
}

impl RemotePlayer {
    pub fn new(character: usize) -> Self {
        Self {
            character,
            timestamp: 0.0,
            simulated_at: None,
            heard_at: 0.0,
            last_input: Input::default(),
            verdict: None,
            acked_at: f64::NEG_INFINITY,
            corrected_at: f64::NEG_INFINITY,
            discrepancy: TimeDiscrepancy::default(),
            error: 0.0,
        }
    }

    /// The timestamp to measure a move from, or `None` if the move is a repeat or a straggler.
    fn verify_timestamp(&self, timestamp: f32, now: f64, params: &Params) -> Option<f32> {
        let period = params.min_time_between_time_stamp_resets;
        // After so long a silence the client's clock could be anywhere.
        if now - self.heard_at > period / 2.0 {
            return Some(timestamp - params.max_move_delta_time as f32);
        }
        let rise = f64::from(timestamp) - f64::from(self.timestamp);
        let previous =
            if rise < -period / 2.0 { self.timestamp - period as f32 } else { self.timestamp };
        (timestamp > previous && rise <= period / 2.0).then_some(previous)
    }

    /// Runs a move if it is new, and gives whether it was.
    fn move_autonomous(
        &mut self,
        sent: &Move,
        world: &mut World,
        now: f64,
        journal: &mut Journal,
    ) -> bool {
        let params = world.params(self.character);
        let Some(previous) = self.verify_timestamp(sent.timestamp, now, params) else {
            return false;
        };
        let claimed = f64::from(sent.timestamp) - f64::from(previous);
        let elapsed = self.simulated_at.map_or(claimed, |then| now - then);
        let dt = self.discrepancy.allow(
            move_delta_time(previous, sent.timestamp, params),
            claimed,
            elapsed,
            params,
        );
        let input = sent.input(params);
        (self.timestamp, self.simulated_at, self.heard_at) = (sent.timestamp, Some(now), now);
        self.last_input = Input { play: None, stop: false, ..input };
        journal.perform(
            world,
            Step::new(self.character, MoveKind::ServerMove, dt, input).at(sent.timestamp),
        );
        true
    }

    /// Runs a packet's moves and checks the last. Gives false if that one was not new.
    pub fn server_move(
        &mut self,
        packet: &ServerMove,
        world: &mut World,
        now: f64,
        journal: &mut Journal,
    ) -> bool {
        let character = self.character;
        if let Some(old) = &packet.old {
            self.move_autonomous(old, world, now, journal);
        }
        if let Some(pending) = &packet.pending {
            let held = world.state(character).root_motion.clip.filter(|_| packet.hybrid);
            if held.is_some() {
                world.edit(character, |state| state.root_motion.clip = None);
            }
            self.move_autonomous(pending, world, now, journal);
            world.edit(character, |state| state.root_motion.clip = state.root_motion.clip.or(held));
        }
        let is_new = self.move_autonomous(&packet.new, world, now, journal);
        if is_new {
            self.check_client_error(packet, world, journal);
        }
        is_new
    }

    /// What the client reports is only ever compared, never used.
    fn check_client_error(&mut self, packet: &ServerMove, world: &World, journal: &mut Journal) {
        let character = self.character;
        let (state, params) = (world.state(character), world.params(character));
        let claimed = packet.place.unpacked();
        let client =
            claimed.resolve(world, character, state.crouched).map_or(claimed.point, |(at, _)| at);
        let error_squared = client.distance_squared(state.position);
        self.error = error_squared.sqrt();
        let modes_match = packet.status.full_mode() == state.full_mode();
        let wrong_variable = (world.level().declarations().with(Switch::Checked))
            .zip(&packet.status.values)
            .find(|&((variable, spec), &claimed)| !spec.agrees(claimed, state.game.get(variable)))
            .map(|((_, spec), _)| Label::new(&spec.name));
        let good = modes_match
            && wrong_variable.is_none()
            && error_squared <= params.max_position_error_squared;
        let large = !modes_match || self.error > params.network_large_client_correction_distance;
        let adjustment = (!good).then(|| Box::new(Adjustment::of(world, character)));
        self.verdict = Some(Verdict {
            reply: Reply { character, timestamp: packet.new.timestamp, adjustment },
            large,
        });
        let tolerance = params.max_position_error_squared.sqrt();
        journal.append(
            MoveKind::ServerMove,
            Event::ServerCheck {
                client,
                server: state.position,
                tolerance,
                modes_match,
                wrong_variable,
                good,
            },
        );
    }

    /// Silence during the server's own stall is not the client's doing.
    pub fn excuse_silence(&mut self, seconds: f64, now: f64) {
        self.heard_at = (self.heard_at + seconds).min(now);
    }

    /// Moves a silent client's character by its last input, so that it can't hang in the air.
    pub fn force_position_update(&mut self, world: &mut World, now: f64, journal: &mut Journal) {
        let params = world.params(self.character);
        let Some(simulated_at) = self.simulated_at else { return };
        let overdue = now - self.heard_at - params.max_client_update_interval;
        let forcing =
            overdue > MIN_TICK_TIME && overdue <= params.max_client_forced_update_duration;
        if forcing && params.max_client_update_interval > 0.0 {
            let dt = now - simulated_at.max(self.heard_at);
            self.timestamp += dt as f32;
            self.simulated_at = Some(now);
            journal.perform(
                world,
                Step::new(self.character, MoveKind::Forced, dt, self.last_input).at(self.timestamp),
            );
        }
    }

    /// The newest verdict, unless the last of its kind was too recent.
    pub fn take_reply(&mut self, now: f64, params: &Params) -> Option<Reply> {
        let Verdict { reply, large } = self.verdict.take()?;
        let ordinary = params.network_min_time_between_client_adjustments;
        let (last, spacing) = match (reply.adjustment.is_some(), large) {
            (false, _) => {
                (&mut self.acked_at, params.network_min_time_between_client_ack_good_moves)
            }
            (true, false) => (&mut self.corrected_at, ordinary),
            (true, true) => (
                &mut self.corrected_at,
                ordinary.min(params.network_min_time_between_client_adjustments_large_correction),
            ),
        };
        (now - *last + MIN_TICK_TIME >= spacing).then(|| {
            *last = now;
            reply
        })
    }
}
