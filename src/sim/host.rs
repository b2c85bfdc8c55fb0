//! One machine of the simulation: a peer, its clock, its players and the game's events.

use super::clock::{Ticker, Time};
use super::controller::Controller;
use super::events::Events;
#[cfg(feature = "tools")]
use super::script;
use crate::collision::Budget;
use crate::movement::{Input, StepError, TriggerEvent, World};
use crate::net::{Client, Game, GameContext, Journal, MeshPose, Moved, Role, Rpc, Server};
use crate::scenario::Document;
use crate::scenario::network::Span;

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

    pub fn world_mut(&mut self) -> &mut World {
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

    fn context<'a>(&'a mut self, journal: &'a mut Journal) -> GameContext<'a> {
        match self {
            Self::Authority(server) => server.context(journal),
            Self::Client(client) => client.context(journal),
        }
    }
}

/// The scenario's players and events, as the game that a peer calls during one tick.
struct ScenarioGame<'a> {
    document: &'a Document,
    controllers: &'a mut [Controller],
    events: &'a mut Events,
    start: f64,
    dt: f64,
    /// The peer has the world while it asks for input, so finding paths is counted apart.
    for_paths: Budget,
}

impl Game for ScenarioGame<'_> {
    fn input(&mut self, character: usize, world: &World) -> Input {
        let Self { document, start, dt, .. } = *self;
        self.controllers[character].input(
            document,
            character,
            world,
            start,
            dt,
            &mut self.for_paths,
        )
    }

    fn receive_rpc(&mut self, rpc: &Rpc, context: &mut GameContext<'_>) {
        self.events.receive_rpc(self.document, rpc, context);
        #[cfg(feature = "tools")]
        script::receive_rpc(rpc, context);
    }

    fn after_move(&mut self, moved: &Moved, context: &mut GameContext<'_>) -> bool {
        self.events.test_conditions(self.document, Some(moved), context)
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
    pub events: Events,
    view: usize,
    #[cfg(feature = "tools")]
    next_level_change: usize,
}

fn hitches(document: &Document, view: usize) -> &[Span] {
    match (&document.network, view.checked_sub(1)) {
        (Some(network), Some(client)) => &network.clients[client].hitches,
        _ => &document.hitches,
    }
}

impl Host {
    pub fn new(document: &Document, view: usize, peer: Peer, rate: f64) -> Self {
        #[cfg(feature = "tools")]
        let peer = {
            let mut peer = script::with_roles(peer, document);
            document.start_recorded(peer.world_mut());
            peer
        };
        Self {
            peer,
            ticker: Ticker::new(rate, hitches(document, view)),
            controllers: document.characters.iter().map(Controller::new).collect(),
            triggers: Vec::new(),
            view,
            events: Events::new(view),
            #[cfg(feature = "tools")]
            next_level_change: 0,
        }
    }

    /// Gives the time at which a tick ends, and its length. `done` ticks came before it.
    #[cold]
    fn begin_recorded_tick(&mut self, document: &Document, done: u64, even: f64) -> (f64, f64) {
        let world = self.peer.world_mut();
        #[cfg(feature = "tools")]
        document.impose_recorded(done, world);
        let times = document.frame_times.get(done as usize..self.ticker.last_tick as usize);
        let dt = times.map_or(even, |times| times.iter().sum());
        (Time::default().after(world.scene().time()).after(dt).seconds(), dt)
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
        let (mut now, mut dt) = (end.seconds(), end.since(self.ticker.last));
        let done = self.ticker.last_tick;
        self.ticker.advance(hitches(document, self.view));
        if !document.frame_times.is_empty() || document.recorded.is_some() {
            (now, dt) = self.begin_recorded_tick(document, done, dt);
        }
        #[cfg(feature = "tools")]
        document.change_level(&mut self.next_level_change, start, self.peer.world_mut());
        journal.view = self.view;
        let (controllers, events) = (&mut self.controllers, &mut self.events);
        if !document.events.is_empty() {
            events.start_tick(document, start, &mut self.peer.context(journal));
        }
        let mut game =
            ScenarioGame { document, controllers, events, start, dt, for_paths: *budget };
        match &mut self.peer {
            Peer::Authority(server) => server.tick_for(now, dt, &mut game, journal),
            Peer::Client(client) => {
                let scale = document
                    .network
                    .as_ref()
                    .and_then(|network| network.clients[self.view - 1].clock_scale);
                client.tick_game(dt * scale.unwrap_or(1.0), &mut game, journal);
            }
        }
        let for_paths = game.for_paths;
        #[cfg(feature = "tools")]
        if document.script.is_some() {
            script::end_frame(document, &self.controllers, dt, &mut self.peer.context(journal));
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
