//! A game's code outside the move: its players' input, its RPCs, and what it does after a move.

use super::journal::Step;
use super::rpc::Channel;
use super::{Controls, Journal, MoveKind, Role, Rpc, RpcError, RpcTarget};
use crate::movement::trace::{Event, Label};
use crate::movement::{Input, TriggerEvent, World};

/// What a peer calls during its tick.
pub trait Game {
    /// The input for a character that this peer controls.
    fn input(&mut self, character: usize, world: &World) -> Input;

    /// An RPC has arrived. On the server, that is between the moves sent before it and after it.
    fn receive_rpc(&mut self, _rpc: &Rpc, _context: &mut GameContext<'_>) {}

    /// A character has been moved, replayed or corrected, and is not a simulated proxy. The server
    /// has yet to check the move. Gives whether it did anything, which keeps the move from combining.
    fn after_move(&mut self, _moved: &Moved, _context: &mut GameContext<'_>) -> bool {
        false
    }
}

/// An update that has just ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moved {
    /// The character's index.
    pub character: usize,
    /// Why it ran.
    pub kind: MoveKind,
    /// The triggers that it entered and left.
    pub triggers: Vec<TriggerEvent>,
}

/// A game that has input and nothing else.
pub(super) struct InputOnly<'a, 'b>(pub &'a mut Controls<'b>);

impl Game for InputOnly<'_, '_> {
    fn input(&mut self, character: usize, world: &World) -> Input {
        self.0(character, world)
    }
}

/// What the game asked of an owner's root motion. It waits for the next move, and is not sent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RootMotionRequest {
    pub stop: bool,
    pub play: Option<usize>,
}

/// The part of a peer that the game's code writes to.
#[derive(Clone, Debug)]
pub(super) struct Endpoint {
    pub is_server: bool,
    /// The server has one for each client, and a client has one.
    pub channels: Vec<Channel>,
    /// For each character, the channel between its owner and the server, if this peer has that.
    pub owners: Vec<Option<usize>>,
    /// On a client, one for each character.
    pub requests: Vec<RootMotionRequest>,
}

/// One peer, as the game's code sees it.
pub struct GameContext<'a> {
    /// The peer's world.
    pub world: &'a mut World,
    pub(super) journal: &'a mut Journal,
    pub(super) endpoint: &'a mut Endpoint,
}

impl GameContext<'_> {
    /// What a character is on this peer.
    pub fn role(&self, character: usize) -> Role {
        match self.endpoint.owners[character] {
            _ if self.endpoint.is_server => Role::Authority,
            Some(_) => Role::AutonomousProxy,
            None => Role::SimulatedProxy,
        }
    }

    /// Sends an RPC with this peer's next packet, ahead of any moves in it. It does not run here.
    /// One for a client is sent to nobody if there is no such client.
    pub fn send_rpc(&mut self, target: RpcTarget, rpc: &Rpc) -> Result<(), RpcError> {
        let Endpoint { is_server, channels, owners, .. } = &mut *self.endpoint;
        let owner = *owners.get(rpc.character).ok_or(RpcError::WrongSender)?;
        if *is_server == (target == RpcTarget::Server) || (!*is_server && owner.is_none()) {
            return Err(RpcError::WrongSender);
        }
        if !rpc.fits() {
            return Err(RpcError::TooLarge);
        }
        let gets_it = |index: usize| match target {
            RpcTarget::Server | RpcTarget::Client => owner == Some(index),
            RpcTarget::Multicast => true,
            RpcTarget::Others => owner != Some(index),
        };
        let recipients: Vec<_> = (0..channels.len()).filter(|&index| gets_it(index)).collect();
        if recipients.iter().any(|&index| channels[index].is_full()) {
            return Err(RpcError::Full);
        }
        recipients.iter().for_each(|&index| channels[index].push(rpc.clone()));
        if !recipients.is_empty() {
            self.report(rpc.character, Event::Rpc { name: Label::new(&rpc.name), sent: true });
        }
        Ok(())
    }

    /// Starts a clip or source on this peer only. An owning client starts it with its next move.
    pub fn play(&mut self, character: usize, action: usize) {
        match self.role(character) {
            Role::AutonomousProxy => self.endpoint.requests[character].play = Some(action),
            _ => self.world.play(character, action),
        }
    }

    /// Ends all root motion on this peer only. An owning client ends it with its next move.
    pub fn stop_root_motion(&mut self, character: usize) {
        match self.role(character) {
            Role::AutonomousProxy => {
                self.endpoint.requests[character] = RootMotionRequest { stop: true, play: None };
            }
            _ => self.world.stop_root_motion(character),
        }
    }

    /// Puts something that happened between two moves in the journal.
    #[track_caller]
    pub(crate) fn report(&mut self, character: usize, event: Event) {
        let step = Step::new(character, MoveKind::Game, 0.0, Input::default());
        self.journal.record(self.world, step, &mut |_, _| {});
        self.journal.append(self.world, MoveKind::Game, event);
    }

    /// Runs a script's code between two moves, and puts what it does in the journal.
    #[cfg(feature = "tools")]
    pub(crate) fn outside_move(
        &mut self,
        character: usize,
        input: Input,
        run: &mut dyn FnMut(&mut World, Option<&mut dyn crate::movement::trace::Observer>),
    ) {
        self.journal.record(self.world, Step::new(character, MoveKind::Game, 0.0, input), run);
    }

    pub(super) fn deliver(&mut self, rpc: &Rpc, game: &mut dyn Game) {
        if self.world.has_character(rpc.character) {
            self.report(rpc.character, Event::Rpc { name: Label::new(&rpc.name), sent: false });
            game.receive_rpc(rpc, self);
        }
    }

    /// Runs an update, and gives whether the game then acted on it.
    #[inline]
    pub(super) fn perform(&mut self, step: Step, game: &mut dyn Game) -> bool {
        let raised = self.world.trigger_event_count();
        self.journal.perform(self.world, step);
        let triggers = self.world.trigger_events_since(raised).to_vec();
        game.after_move(&Moved { character: step.character, kind: step.kind, triggers }, self)
    }
}
