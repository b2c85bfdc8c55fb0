//! The owner's side of a reply: free the moves, take the server's state, and replay.

use super::AutonomousProxy;
use crate::math::wrap_degrees;
#[cfg(feature = "tools")]
use crate::movement::Control;
use crate::movement::root_motion::{Playing, RootMotion};
use crate::movement::trace::{AuthorityOutcome, Cause, Event, Function, Guard, NetStep};
use crate::movement::{Input, Params, State, Switch, World};
use crate::net::journal::Step;
use crate::net::queued::Queued;
use crate::net::saved_move::SavedMove;
use crate::net::wire::{Adjustment, Reply};
use crate::net::{Game, GameContext, MoveKind, Moved};
use glam::DVec3;

/// Degrees. A guard that turns a character by less has made no difference worth telling.
const SAME_YAW: f64 = 0.01;

/// A correction that has arrived, and has not been applied yet.
#[derive(Clone, Debug)]
pub struct Correction {
    adjustment: Adjustment,
    /// The move that it corrects.
    corrected: SavedMove,
    /// The guards that have decided anything about it.
    guards: Vec<Guard>,
}

impl Correction {
    /// Whether a guard is on. If so, and it `matters`, the trace will say that it acted.
    fn guard(&mut self, guard: Guard, params: &Params, matters: bool) -> bool {
        let on = guard.is_on(params);
        if on && matters && !self.guards.contains(&guard) {
            self.guards.push(guard);
        }
        on
    }

    /// The client's own root motion after the move, with the server's times for what both play.
    fn own_root_motion(&self, world: &World) -> RootMotion {
        let server = &self.adjustment.root_motion;
        let own = self.corrected.root_motion.as_deref().copied().unwrap_or_default();
        let timed = |own: Playing| {
            let mut playing = server.sources.iter().chain([&server.clip]).flatten();
            playing.find(|theirs| theirs.action == own.action).map_or(own, |theirs| *theirs)
        };
        RootMotion {
            clip: own.montage(world.level()).map(timed),
            sources: own.sources.map(|source| source.map(timed)),
            own_velocity: own.own_velocity.and(server.own_velocity),
            ..*server
        }
    }

    /// The state to replay from. Without the guards, much of it stays the client's own.
    fn state(
        &mut self,
        world: &World,
        character: usize,
        next: Option<&SavedMove>,
    ) -> Option<State> {
        let (own, params) = (world.state(character), world.params(character));
        let mut state = self.adjustment.imposed_on(world, character)?;
        if !self.guard(Guard::CorrectCrouch, params, state.crouched != own.crouched) {
            state.crouched = own.crouched;
        }
        let jump = next.map_or(own.jump, |next| next.jump_before);
        if !self.guard(Guard::CorrectJump, params, state.jump != jump) {
            state.jump = jump;
        }
        let turns = params.orient_rotation_to_movement || params.use_controller_desired_rotation;
        let yaw = match state.root_motion.clip {
            Some(_) => state.yaw,
            None if turns => self.corrected.end_yaw,
            None => own.yaw,
        };
        let differs = wrap_degrees(state.yaw - yaw).abs() > SAME_YAW;
        let matters = differs && !params.use_controller_rotation_yaw;
        if !self.guard(Guard::CorrectRotation, params, matters) {
            state.yaw = yaw;
        }
        let motion = self.own_root_motion(world);
        if !self.guard(Guard::CorrectRootMotion, params, state.root_motion != motion) {
            if state.root_motion.is_driving(world.level(), params) {
                state.velocity *= DVec3::Z;
            }
            state.root_motion = motion;
        }
        Some(state)
    }
}

impl AutonomousProxy {
    /// Frees the move that a reply names, and all before it. An unknown move is ignored.
    pub fn handle_reply(&mut self, reply: Reply, game: &mut dyn Game, peer: &mut GameContext<'_>) {
        let (character, timestamp) = (self.character, reply.timestamp);
        let corrects = reply.adjustment.is_some();
        let calls = [
            Function::ClientMoveResponsePacked,
            Function::MoveResponsePacked_ClientReceive,
            Function::ClientHandleMoveResponse,
            match corrects {
                true => Function::ClientAdjustPosition_Implementation,
                false => Function::ClientAckGoodMove_Implementation,
            },
        ];
        let _call = peer.world.call(character, &calls);
        let Some(index) = self.saved.iter().position(|saved| saved.sent.timestamp == timestamp)
        else {
            if corrects {
                peer.report(character, NetStep::CorrectionUnmatched.of(timestamp, 0.0));
            }
            return;
        };
        let step = if corrects { NetStep::CorrectionArrived } else { NetStep::Acked };
        peer.world.tell_step(character, step, timestamp, (index + 1) as f64);
        let params = peer.world.params(self.character);
        match (reply.adjustment, &mut self.correction) {
            (Some(adjustment), _) if params.client_ignore_movement_corrections => {
                return self.ignore(&adjustment, index, peer);
            }
            (Some(adjustment), waiting) => {
                let (adjustment, corrected) = (*adjustment, self.saved[index].clone());
                *waiting = Some(Box::new(Correction { adjustment, corrected, guards: Vec::new() }));
            }
            // It must replay the very moves that this ack would free.
            (None, Some(waiting)) => {
                if waiting.guard(Guard::WaitingCorrection, params, true) {
                    self.replay_after_correction(game, peer);
                }
            }
            (None, None) => {}
        }
        self.last_acked = self.saved[index].clone();
        self.saved.drain(..=index);
    }

    fn ignore(&mut self, adjustment: &Adjustment, index: usize, peer: &mut GameContext<'_>) {
        self.ignored_corrections += 1;
        let [client, server] = [self.saved[index].end, adjustment.place].map(|place| {
            let resolved = place.resolve(peer.world, self.character, adjustment.crouched);
            resolved.map_or(place.point, |(position, _)| position)
        });
        let outcome = AuthorityOutcome::CorrectionIgnored;
        peer.report(self.character, Event::ClientAuthority { outcome, client, server });
    }

    /// Takes the server's state for the corrected move, and runs the later moves on it.
    pub fn replay_after_correction(&mut self, game: &mut dyn Game, peer: &mut GameContext<'_>) {
        let character = self.character;
        let Some(mut correction) = self.correction.take() else { return };
        let _call = peer.world.call(character, &[Function::ClientUpdatePositionAfterServerUpdate]);
        let Some(mut corrected) = correction.state(peer.world, character, self.saved.front())
        else {
            return;
        };
        let (before, params) = (*peer.world.state(character), peer.world.shared_params(character));
        let crouched = correction.adjustment.crouched;
        let wrong = correction.corrected.end.resolve(peer.world, character, crouched);
        let replays = params.net_prediction && params.net_replay && !self.saved.is_empty();

        // What the last move queued, its replay queues again. The rest is the game's, for a new move.
        let all = Queued::of(&before);
        let mut waiting = if replays { all.since(self.left_by_move) } else { all };
        let waits = !replays || correction.guard(Guard::ReplayLaunch, &params, !waiting.is_empty());
        let early = if waits { Queued::default() } else { std::mem::take(&mut waiting) };
        early.put_in(&mut corrected);

        let step = Step::new(character, MoveKind::Correction, 0.0, Input::default());
        let step = step.at(correction.corrected.sent.timestamp);
        peer.journal.record(peer.world, step, &mut |world, _| {
            world.replace_state(character, Cause::Correction, corrected);
            world.refresh_floor(character);
            world.report_imposed_mode(character, before.full_mode(), Switch::Corrected);
        });
        game.after_move(&Moved { character, kind: step.kind, triggers: Vec::new() }, peer);
        if replays {
            #[cfg(feature = "tools")]
            peer.world.set_control(character, Control::Replayed);
            self.replay(&mut correction, game, peer);
            #[cfg(feature = "tools")]
            peer.world.set_control(character, Control::Predicted);
        }
        self.left_by_move = Queued::of(peer.world.state(character));
        let montage = before.root_motion.montage(peer.world.level());
        peer.world.edit(character, |state| {
            self.left_by_move.then(waiting).put_in(state);
            state.carried_yaw = before.carried_yaw;
            // An ordinary animation is neither corrected nor rewound, which is why it goes wrong.
            if montage.is_none() && state.root_motion.clip.is_none() {
                state.root_motion.clip = before.root_motion.clip;
            }
        });
        self.pending.iter_mut().for_each(|pending| pending.replayed = true);
        self.corrections += 1;
        for &guard in &correction.guards {
            peer.journal.append(
                peer.world,
                step.kind,
                Event::Guard { guard, position: corrected.position },
            );
        }
        let event = Event::Correction {
            wrong: wrong.map_or(before.position, |(position, _)| position),
            right: corrected.position,
            before: before.position,
            after: peer.world.state(character).position,
            replayed: if replays { self.saved.len() } else { 0 },
        };
        peer.journal.append(peer.world, step.kind, event);
    }

    fn replay(
        &mut self,
        correction: &mut Correction,
        game: &mut dyn Game,
        peer: &mut GameContext<'_>,
    ) {
        let character = self.character;
        let params = peer.world.shared_params(character);
        let (raised, start) = (peer.world.trigger_event_count(), *peer.world.state(character));
        let quiet = Guard::ReplayTriggers.is_on(&params);
        if quiet && start.triggers_checked.is_some() {
            let place = (peer.world.capsule(character), start.position);
            peer.world.edit(character, |state| state.triggers_checked = Some(place));
        }
        // A game that declares input or state has its own saved move, which restores the view too.
        let declared = peer.world.level().declarations();
        let stock =
            declared.buttons().count() + declared.axes().count() + declared.variables().count()
                == 0;
        let live = self.saved.back().map(|newest| newest.sent.input(&params)).unwrap_or_default();
        let mut acted = false;
        for saved in &mut self.saved {
            let preparing = peer.world.call(character, &[Function::PrepMoveFor]);
            let mut input = saved.sent.input(peer.world.params(character));
            // If the server began the same clip first, the correction has already started it.
            let playing = peer.world.state(character).root_motion.clip.map(|clip| clip.action);
            let is_new =
                |&action: &usize| playing != Some(action) || !params.guard_correct_root_motion;
            input.play = input.play.or(saved.request.play.filter(is_new));
            input.stop |= saved.request.stop;
            let view = (live.view_yaw, live.view_pitch);
            let turned = view != (input.view_yaw, input.view_pitch);
            // A correction during root motion carries the rotation, so that is replayed as it was.
            if stock
                && !saved.has_root_motion
                && !correction.guard(Guard::ReplayView, &params, turned)
            {
                (input.view_yaw, input.view_pitch) = view;
            }
            if !Guard::CorrectJump.is_on(&params) {
                peer.world.edit(character, |state| state.jump = saved.jump_before);
            }
            drop(preparing);
            let _call = peer.world.call(character, &[Function::MoveAutonomous]);
            peer.world.tell_step(character, NetStep::Replayed, saved.sent.timestamp, saved.dt);
            let step = Step::new(character, MoveKind::Replay, saved.dt, input);
            acted |= peer.perform(step.at(saved.sent.timestamp), game);
            saved.finish(peer.world, character);
        }
        if correction.guard(
            Guard::ReplayTriggers,
            &params,
            peer.world.trigger_event_count() > raised,
        ) {
            peer.world.forget_trigger_events(raised);
            // The next new move raises what is still untold, unless the game has acted on it.
            if !acted {
                peer.world.edit(character, |state| state.triggers_checked = start.triggers_checked);
            }
        }
    }
}
