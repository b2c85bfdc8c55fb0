//! Does a scenario's events on one peer: at their times, on their conditions, and as RPCs arrive.

use super::verdict::holds;
use crate::math::wrap_degrees;
use crate::movement::trace::{Cause, Event, Label};
use crate::movement::{State, World};
use crate::net::{GameContext, MoveKind, Moved, Role, Rpc, RpcTarget};
use crate::scenario::events::{EventSpec, When};
use crate::scenario::{Document, TIME_SLACK};

/// The first byte of the payload of an event's RPC, which tells it from a game's other RPCs.
const EVENT_RPC: u8 = b'E';

/// An event that waits for its condition.
#[derive(Clone, Debug)]
struct Waiting {
    index: usize,
    character: usize,
    /// The volumes that have its trigger's name.
    volumes: Vec<usize>,
    /// Whether the condition held when last tested. The event happens when it starts to.
    held: bool,
    spent: bool,
}

#[derive(Clone, Debug)]
struct LastingForce {
    index: usize,
    character: usize,
    until: f64,
}

#[derive(Clone, Debug)]
pub struct Events {
    view: usize,
    next: usize,
    /// When the present tick started.
    now: f64,
    waiting: Vec<Waiting>,
    forces: Vec<LastingForce>,
    /// When the last tick started in which an event moved a character, other than at its own time.
    pub acted_at: f64,
}

fn state_fits(when: &When, state: &State) -> bool {
    let in_range = |&(_, range, value): &_| Option::is_none_or(range, |range| holds(range, value));
    when.mode.is_none_or(|mode| mode == state.mode) && when.ranges(state).iter().all(in_range)
}

fn name_of(document: &Document, index: usize) -> String {
    document.events[index].name.clone().unwrap_or_else(|| format!("events[{index}]"))
}

impl Events {
    pub fn new(view: usize) -> Self {
        let (waiting, forces) = (Vec::new(), Vec::new());
        Self { view, next: 0, now: 0.0, waiting, forces, acted_at: f64::NEG_INFINITY }
    }

    /// Does what is due before a tick that starts at `now`.
    pub fn start_tick(&mut self, document: &Document, now: f64, peer: &mut GameContext<'_>) {
        self.now = now;
        self.forces.retain(|force| now + TIME_SLACK < force.until);
        for &LastingForce { index, character, .. } in &self.forces {
            peer.world.add_force(character, document.events[index].force.unwrap_or_default());
            self.acted_at = now;
        }
        while let Some(event) =
            document.events.get(self.next).filter(|event| event.at <= now + TIME_SLACK)
        {
            let index = self.next;
            self.next += 1;
            // Scenarios are checked when read, so no name or value here can be refused.
            let Ok(character) = document.find_character(event.character.as_deref()) else {
                continue;
            };
            let named =
                || event.view.as_deref().and_then(|name| document.find_view(Some(name)).ok());
            if event
                .sender(document, character)
                .or_else(named)
                .is_some_and(|view| view != self.view)
            {
                continue;
            }
            let Some(when) = &event.when else {
                self.begin(document, index, character, peer);
                continue;
            };
            let of_name = |(name, _)| {
                let triggers = document.named_triggers().into_iter();
                triggers.filter(|(_, known)| known == name).map(|(volume, _)| volume).collect()
            };
            let volumes = when.trigger().map(of_name).unwrap_or_default();
            if peer.role(character) != Role::SimulatedProxy {
                self.waiting.push(Waiting { index, character, volumes, held: false, spent: false });
            }
        }
        self.test_conditions(document, None, peer);
    }

    /// Tests the conditions that follow a move, or with none, those of a tick. Gives whether any
    /// event happened.
    #[inline]
    pub fn test_conditions(
        &mut self,
        document: &Document,
        moved: Option<&Moved>,
        peer: &mut GameContext<'_>,
    ) -> bool {
        (0..self.waiting.len()).filter(|&at| self.test(document, at, moved, peer)).count() > 0
    }

    fn test(
        &mut self,
        document: &Document,
        at: usize,
        moved: Option<&Moved>,
        peer: &mut GameContext<'_>,
    ) -> bool {
        let Waiting { index, character, ref volumes, ref mut held, ref mut spent } =
            self.waiting[at];
        let event = &document.events[index];
        let Some(when) = event.when.as_deref() else { return false };
        if *spent
            || moved.map_or(!when.in_tick, |moved| when.in_tick || moved.character != character)
        {
            return false;
        }
        let fits = state_fits(when, peer.world.state(character));
        let starts = match when.trigger() {
            None => !std::mem::replace(held, fits),
            Some((_, begin)) => (moved.iter().flat_map(|moved| &moved.triggers))
                .any(|raised| raised.begin == begin && volumes.contains(&raised.volume)),
        };
        let kind = moved.map(|moved| moved.kind);
        // A correction only takes the condition back to where the replay starts.
        if !(fits && starts) || kind == Some(MoveKind::Correction) {
            return false;
        }
        let replays = kind == Some(MoveKind::Replay);
        if replays && event.rpc.is_some() && !event.local {
            return false;
        }
        *spent = when.once;
        peer.report(character, Event::GameEvent { name: Label::new(&name_of(document, index)) });
        if replays {
            // The RPC has gone already, and the saved moves hold the root motion that it asked for.
            Self::change_motion(document, event, character, peer);
        } else {
            self.begin(document, index, character, peer);
        }
        self.acted_at = self.now;
        true
    }

    /// Does an event here, or sends it.
    fn begin(
        &mut self,
        document: &Document,
        index: usize,
        character: usize,
        peer: &mut GameContext<'_>,
    ) {
        let event = &document.events[index];
        let is_own = document.characters[character].owner.is_none();
        match event.rpc {
            None => self.apply(document, index, character, peer),
            Some(RpcTarget::Server) if is_own => self.serve(document, index, character, peer),
            Some(target) => {
                // As in Unreal, a multicast also runs on the server, and so does a call to itself.
                let runs_here = match target {
                    RpcTarget::Server => event.local,
                    RpcTarget::Client => event.local || is_own,
                    _ => true,
                };
                if runs_here {
                    self.apply(document, index, character, peer);
                }
                send(document, index, character, target, peer);
            }
        }
    }

    fn serve(
        &mut self,
        document: &Document,
        index: usize,
        character: usize,
        peer: &mut GameContext<'_>,
    ) {
        self.apply(document, index, character, peer);
        if let Some(relay) = document.events[index].relay {
            send(document, index, character, relay, peer);
        }
    }

    /// Does the event that an RPC names. Gives false if it names none.
    pub fn receive_rpc(
        &mut self,
        document: &Document,
        rpc: &Rpc,
        peer: &mut GameContext<'_>,
    ) -> bool {
        let [EVENT_RPC, a, b, c, d] = rpc.payload[..] else { return false };
        let index = u32::from_le_bytes([a, b, c, d]) as usize;
        let Some(event) = document.events.get(index) else { return false };
        if event.moves_character() {
            self.acted_at = self.now;
        }
        match peer.role(rpc.character) {
            Role::Authority => self.serve(document, index, rpc.character, peer),
            _ => self.apply(document, index, rpc.character, peer),
        }
        true
    }

    fn apply(
        &mut self,
        document: &Document,
        index: usize,
        character: usize,
        peer: &mut GameContext<'_>,
    ) {
        let event = &document.events[index];
        Self::change_motion(document, event, character, peer);
        if let Some(seconds) =
            event.duration.filter(|_| peer.role(character) != Role::SimulatedProxy)
        {
            self.forces.retain(|force| force.index != index);
            self.forces.push(LastingForce { index, character, until: self.now + seconds });
        }
        if event.stop {
            peer.stop_root_motion(character);
        }
        if let Some(Ok(action)) = event.play.as_deref().map(|name| document.find_action(name)) {
            peer.play(character, action);
        }
    }

    fn change_motion(
        document: &Document,
        event: &EventSpec,
        character: usize,
        peer: &mut GameContext<'_>,
    ) {
        let is_simulated = peer.role(character) == Role::SimulatedProxy;
        change_character(document, event, peer.world, character, is_simulated);
    }
}

/// Does the part of an event that needs no network and takes no time.
pub fn change_character(
    document: &Document,
    event: &EventSpec,
    world: &mut World,
    character: usize,
    is_simulated: bool,
) {
    if !event.params.0.is_empty()
        && let Ok(params) = event.params.applied_to(world.params(character).clone())
    {
        world.set_params(character, params);
    }
    // A simulated proxy learns of the rest from the server.
    if is_simulated {
        return;
    }
    document.write_script_state(&event.state, world, character);
    event.teleport.into_iter().for_each(|position| world.teleport(character, position));
    event.mode.into_iter().for_each(|mode| world.set_mode(character, mode));
    world.change(character, Cause::Game, &mut |state| {
        state.velocity = event.velocity.unwrap_or(state.velocity);
        state.yaw = event.yaw.map_or(state.yaw, wrap_degrees);
    });
    if let Some(velocity) = event.launch {
        world.launch_with(character, velocity, event.launch_override());
    }
    match (event.impulse, event.velocity_change) {
        (Some(impulse), Some(false)) => world.add_momentum(character, impulse),
        (Some(velocity), _) => world.add_impulse(character, velocity),
        (None, _) => {}
    }
    event.force.into_iter().for_each(|force| world.add_force(character, force));
}

fn send(
    document: &Document,
    index: usize,
    character: usize,
    target: RpcTarget,
    peer: &mut GameContext<'_>,
) {
    let payload = [EVENT_RPC].into_iter().chain((index as u32).to_le_bytes()).collect();
    let rpc = Rpc::new(character, &name_of(document, index), payload);
    // It is refused only when thousands are waiting, by when Unreal would have closed the connection.
    peer.send_rpc(target, &rpc).ok();
}
