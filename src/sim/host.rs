//! One machine of the simulation: a peer, its clock, its players and the game's events.

use super::clock::Ticker;
use super::controller::Controller;
use crate::collision::Budget;
use crate::math::wrap_degrees;
use crate::movement::{StepError, TriggerEvent, World};
use crate::net::{Client, Journal, MeshPose, Role, Server};
use crate::scenario::characters::EventSpec;
use crate::scenario::network::Span;
use crate::scenario::{Document, TIME_SLACK};

#[derive(Clone)]
pub enum Peer {
    Authority(Server),
    Client(Client),
}

impl Peer {
    pub fn world(&self) -> &World {
        match self {
            Self::Authority(server) => server.world(),
            Self::Client(client) => client.world(),
        }
    }

    fn world_mut(&mut self) -> &mut World {
        match self {
            Self::Authority(server) => server.world_mut(),
            Self::Client(client) => client.world_mut(),
        }
    }

    pub fn roles(&self, character: usize) -> (Role, Role) {
        match self {
            Self::Authority(server) => server.roles(character),
            Self::Client(client) => client.roles(character),
        }
    }

    pub fn mesh_pose(&self, character: usize) -> MeshPose {
        match self {
            Self::Authority(server) => server.mesh_pose(character),
            Self::Client(client) => client.mesh_pose(character),
        }
    }

    pub fn corrections(&self, character: usize) -> u32 {
        match self {
            Self::Authority(_) => 0,
            Self::Client(client) => client.corrections(character),
        }
    }

    fn apply(&mut self, event: &EventSpec, document: &Document) {
        // Scenarios are checked when read, so no name or value here can be refused.
        let Ok(character) = document.find_character(event.character.as_deref()) else { return };
        let is_simulated = self.roles(character).0 == Role::SimulatedProxy;
        let world = self.world_mut();
        if !event.params.0.is_empty()
            && let Ok(params) = event.params.applied_to(world.params(character).clone())
        {
            world.set_params(character, params);
        }
        // A simulated proxy learns of these from the server.
        if !is_simulated {
            event.teleport.into_iter().for_each(|position| world.teleport(character, position));
            event.mode.into_iter().for_each(|mode| world.set_mode(character, mode));
            world.edit(character, |state| {
                state.velocity = event.velocity.unwrap_or(state.velocity);
                state.yaw = event.yaw.map_or(state.yaw, wrap_degrees);
            });
            event.launch.into_iter().for_each(|velocity| world.launch(character, velocity));
            event.impulse.into_iter().for_each(|velocity| world.add_impulse(character, velocity));
        }
        if let Some(Ok(action)) = event.play.as_deref().map(|name| document.find_action(name)) {
            match self {
                Self::Authority(server) => server.world_mut().play(character, action),
                Self::Client(client) => client.play(character, action),
            }
        }
    }
}

#[derive(Clone)]
pub struct Host {
    pub peer: Peer,
    pub ticker: Ticker,
    /// One for each character, of which the peer asks only those that it controls.
    pub controllers: Vec<Controller>,
    /// Raised during the present frame.
    pub triggers: Vec<TriggerEvent>,
    view: usize,
    next_event: usize,
}

fn hitches(document: &Document, view: usize) -> &[Span] {
    match (&document.network, view.checked_sub(1)) {
        (Some(network), Some(client)) => &network.clients[client].hitches,
        _ => &document.hitches,
    }
}

impl Host {
    pub fn new(document: &Document, view: usize, peer: Peer, rate: f64) -> Self {
        Self {
            peer,
            ticker: Ticker::new(rate, hitches(document, view)),
            controllers: document.characters.iter().map(Controller::new).collect(),
            triggers: Vec::new(),
            view,
            next_event: 0,
        }
    }

    /// Runs one tick, and takes its cost from `budget`.
    pub fn tick(
        &mut self,
        document: &Document,
        journal: &mut Journal,
        budget: &mut Budget,
    ) -> Result<(), StepError> {
        self.peer.world_mut().set_budget(*budget);
        let (start, end) = (self.ticker.last.seconds(), self.ticker.next());
        let dt = end.since(self.ticker.last);
        self.ticker.advance(hitches(document, self.view));
        while let Some(event) =
            document.events.get(self.next_event).filter(|event| event.at <= start + TIME_SLACK)
        {
            self.next_event += 1;
            if event.view.is_none() || document.find_view(event.view.as_deref()) == Ok(self.view) {
                self.peer.apply(event, document);
            }
        }

        journal.view = self.view;
        // The peer has the world while it asks for input, so finding paths is counted apart.
        let (controllers, mut for_paths) = (&mut self.controllers, *budget);
        let mut controls = |character: usize, world: &World| {
            controllers[character].input(document, character, world, start, dt, &mut for_paths)
        };
        match &mut self.peer {
            Peer::Authority(server) => server.tick_for(end.seconds(), dt, &mut controls, journal),
            Peer::Client(client) => {
                let scale = document
                    .network
                    .as_ref()
                    .and_then(|network| network.clients[self.view - 1].clock_scale);
                client.tick(dt * scale.unwrap_or(1.0), &mut controls, journal);
            }
        }
        let world = self.peer.world_mut();
        if world.trigger_event_count() > 0 {
            self.triggers.append(&mut world.take_trigger_events());
        }
        *budget = world.budget().less(*budget, for_paths);
        world.set_budget(Budget::UNLIMITED);
        if budget.is_overrun() { Err(StepError::OverBudget) } else { world.check() }
    }
}
