//! The server's side of a character that a client controls: run its moves, and judge them.

use super::autonomous::move_delta_time;
use super::discrepancy::TimeDiscrepancy;
use super::journal::Step;
use super::wire::{Adjustment, Move, Reply, ServerMove};
use super::{Game, GameContext, MoveKind};
use crate::math::all_bounded;
use crate::movement::constants::MIN_TICK_TIME;
use crate::movement::trace::{AuthorityOutcome, Cause, Event, Function, Guard, Label, NetStep};
use crate::movement::{Base, Input, Switch, World};
use glam::DVec3;

/// The sine of the least tilt at which it matters which point of a rider keeps its place on a deck.
const TILTED: f64 = 1e-3;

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
    /// Counts of the moves acknowledged without a check, and of those whose position was taken.
    pub unchecked: u32,
    pub accepted: u32,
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
            unchecked: 0,
            accepted: 0,
        }
    }

    /// The timestamp to measure a move from, or `None` if the move is a repeat or a straggler.
    fn verify_timestamp(&self, timestamp: f32, world: &World) -> Option<f32> {
        let _call = world.call(self.character, &[Function::VerifyClientTimeStamp]);
        let period = world.params(self.character).min_time_between_time_stamp_resets;
        let rise = f64::from(timestamp) - f64::from(self.timestamp);
        let previous =
            if rise < -period / 2.0 { self.timestamp - period as f32 } else { self.timestamp };
        let is_new = timestamp > previous && rise <= period / 2.0;
        if !is_new {
            world.tell_step(self.character, NetStep::Stale, timestamp, 0.0);
        }
        is_new.then_some(previous)
    }

    /// Runs a move if it is new, and gives whether it was.
    fn move_autonomous(
        &mut self,
        sent: &Move,
        now: f64,
        game: &mut dyn Game,
        peer: &mut GameContext<'_>,
    ) -> bool {
        let params = peer.world.params(self.character);
        // After so long a silence the client's clock could be anywhere.
        let guarded = now - self.heard_at > params.min_time_between_time_stamp_resets / 2.0
            && Guard::LongSilence.is_on(params);
        let assumed = guarded.then_some(sent.timestamp - params.max_move_delta_time as f32);
        let Some(previous) = assumed.or_else(|| self.verify_timestamp(sent.timestamp, peer.world))
        else {
            return false;
        };
        let claimed = f64::from(sent.timestamp) - f64::from(previous);
        let elapsed = self.simulated_at.map_or(claimed, |then| now - then);
        let whole = move_delta_time(previous, sent.timestamp, params);
        let dt = self.discrepancy.allow(whole, claimed, elapsed, params);
        let input = sent.input(params);
        (self.timestamp, self.simulated_at, self.heard_at) = (sent.timestamp, Some(now), now);
        self.last_input = Input { play: None, stop: false, ..input };
        let step = Step::new(self.character, MoveKind::ServerMove, dt, input);
        let _call = peer.world.call(self.character, &[Function::MoveAutonomous]);
        peer.world.tell_step(self.character, NetStep::Run, sent.timestamp, dt);
        peer.perform(step.at(sent.timestamp), game);
        if dt < whole {
            let event = Event::TimeWithheld { withheld: whole - dt, owed: self.discrepancy.debt };
            peer.journal.append(peer.world, step.kind, event);
        }
        if guarded {
            let position = peer.world.state(self.character).position;
            peer.journal.append(
                peer.world,
                step.kind,
                Event::Guard { guard: Guard::LongSilence, position },
            );
        }
        true
    }

    /// Runs a packet's moves and checks the last. Gives false if that one was not new.
    pub fn server_move(
        &mut self,
        packet: &ServerMove,
        now: f64,
        game: &mut dyn Game,
        peer: &mut GameContext<'_>,
    ) -> bool {
        let character = self.character;
        let performing =
            |world: &World| world.call(character, &[Function::ServerMove_PerformMovement]);
        if let Some(old) = &packet.old {
            let _call = performing(peer.world);
            self.move_autonomous(old, now, game, peer);
        }
        if let Some(pending) = &packet.pending {
            let _call = performing(peer.world);
            let held = peer.world.state(character).root_motion.clip.filter(|_| packet.hybrid);
            if held.is_some() {
                peer.world.edit(character, |state| state.root_motion.clip = None);
            }
            self.move_autonomous(pending, now, game, peer);
            peer.world
                .edit(character, |state| state.root_motion.clip = state.root_motion.clip.or(held));
        }
        let _call = performing(peer.world);
        let is_new = self.move_autonomous(&packet.new, now, game, peer);
        if is_new {
            self.handle_client_error(packet, peer);
        }
        is_new
    }

    /// What the client reports is only compared, unless it has been given authority.
    fn handle_client_error(&mut self, packet: &ServerMove, peer: &mut GameContext<'_>) {
        let (character, world) = (self.character, &*peer.world);
        let (state, params) = (world.state(character), world.params(character));
        let _call = world.call(character, &[Function::ServerMoveHandleClientError]);
        let (journal, kind) = (&mut *peer.journal, MoveKind::ServerMove);
        let claimed = packet.place.unpacked();
        let resolved = claimed.resolve(world, character, state.crouched);
        let (client, server) = (resolved.map_or(claimed.point, |(at, _)| at), state.position);
        let is_tilted = |base: Base| (base.pose.rotation * DVec3::Z).truncate().length() > TILTED;
        if state.base.is_some_and(is_tilted) && Guard::BaseAnchor.is_on(params) {
            journal.append(
                world,
                kind,
                Event::Guard { guard: Guard::BaseAnchor, position: server },
            );
        }
        let error_squared = client.distance_squared(server);
        self.error = error_squared.sqrt();
        let modes_match = packet.status.full_mode() == state.full_mode();
        let good = if params.ignore_client_movement_error_checks_and_correction {
            self.unchecked = self.unchecked.saturating_add(1);
            journal.append(
                world,
                kind,
                Event::ClientAuthority { outcome: AuthorityOutcome::Unchecked, client, server },
            );
            true
        } else {
            let _call = world.call(character, &[Function::ServerCheckClientError]);
            let wrong_variable = (world.level().declarations().with(Switch::Checked))
                .zip(&packet.status.values)
                .find(|&((variable, spec), &claimed)| {
                    !spec.agrees(claimed, state.game.get(variable))
                })
                .map(|((_, spec), _)| Label::new(&spec.name));
            let good = modes_match
                && wrong_variable.is_none()
                && error_squared <= params.max_position_error_squared;
            let tolerance = params.max_position_error_squared.sqrt();
            journal.append(
                world,
                kind,
                Event::ServerCheck { client, server, tolerance, modes_match, wrong_variable, good },
            );
            good
        };
        let large = !modes_match || self.error > params.network_large_client_correction_distance;
        let adjustment = (!good).then(|| Box::new(Adjustment::of(world, character)));
        self.verdict = Some(Verdict {
            reply: Reply { character, timestamp: packet.new.timestamp, adjustment },
            large,
        });
        let accepts = params.server_accept_client_authoritative_position
            || params.client_authorative_position;
        if let Some(place) = resolved.filter(|_| good && accepts && all_bounded(client)) {
            self.accepted = self.accepted.saturating_add(1);
            journal.append(
                world,
                kind,
                Event::ClientAuthority { outcome: AuthorityOutcome::Accepted, client, server },
            );
            self.accept(packet, place, peer.world);
        }
    }

    /// Takes the client's position, base and mode. A move carries no velocity, so that stays.
    fn accept(&self, packet: &ServerMove, place: (DVec3, Option<Base>), world: &mut World) {
        let character = self.character;
        if packet.status.full_mode() != world.state(character).full_mode() {
            // Entering a mode looks for the floor, and may move the capsule onto it.
            world.change(character, Cause::ClientAuthority, &mut |state| state.position = place.0);
            match packet.status.custom {
                Some(index) => world.set_custom_mode(character, index),
                None => world.set_mode(character, packet.status.mode),
            }
        }
        world.change(character, Cause::ClientAuthority, &mut |state| {
            (state.position, state.base) = place
        });
        world.refresh_floor(character);
    }

    /// Silence during the server's own stall is not the client's doing.
    pub fn excuse_silence(&mut self, seconds: f64, now: f64) {
        self.heard_at = (self.heard_at + seconds).min(now);
    }

    /// Moves a silent client's character by its last input, so that it can't hang in the air.
    pub fn force_position_update(
        &mut self,
        now: f64,
        game: &mut dyn Game,
        peer: &mut GameContext<'_>,
    ) {
        let params = peer.world.params(self.character);
        let Some(simulated_at) = self.simulated_at else { return };
        let overdue = now - self.heard_at - params.max_client_update_interval;
        let forcing =
            overdue > MIN_TICK_TIME && overdue <= params.max_client_forced_update_duration;
        if forcing && params.max_client_update_interval > 0.0 {
            let _call = peer.world.call(self.character, &[Function::ForcePositionUpdate]);
            let dt = now - simulated_at.max(self.heard_at);
            self.timestamp += dt as f32;
            self.simulated_at = Some(now);
            let step = Step::new(self.character, MoveKind::Forced, dt, self.last_input);
            peer.perform(step.at(self.timestamp), game);
            peer.journal.append(
                peer.world,
                step.kind,
                Event::Forced { silence: now - self.heard_at },
            );
        }
    }

    /// The newest verdict, unless the last of its kind was too recent.
    pub fn take_reply(&mut self, now: f64, world: &World) -> Option<Reply> {
        let Verdict { reply, large } = self.verdict.take()?;
        let (character, params) = (self.character, world.params(self.character));
        let _call = world.call(character, &[Function::SendClientAdjustment]);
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
        if now - *last + MIN_TICK_TIME < spacing {
            world.tell_step(character, NetStep::ReplySkipped, reply.timestamp, 0.0);
            return None;
        }
        *last = now;
        let calls = [Function::ServerSendMoveResponse, Function::MoveResponsePacked_ServerSend];
        let _call = world.call(character, &calls);
        let step =
            if reply.adjustment.is_some() { NetStep::CorrectionSent } else { NetStep::AckSent };
        world.tell_step(character, step, reply.timestamp, 0.0);
        Some(reply)
    }
}
