//! A world that a program drives call by call, in a scenario's terms and to the same bits.

use super::clock::Time;
use super::controller::Controller;
use super::events::change_character;
use super::host::Peer;
use crate::collision::Budget;
use crate::movement::{Input, World};
use crate::net::{Client, Game, Journal, NetMode, Role, Server};
use crate::scenario::characters::{CharacterSpec, Keyframe};
use crate::scenario::error::{At, Checked, require};
use crate::scenario::events::EventSpec;
use crate::scenario::{Document, Scenario};
use std::sync::Arc;

#[derive(Clone)]
struct Player {
    spec: Arc<CharacterSpec>,
    controller: Controller,
    /// For its next move.
    key: Keyframe,
    /// The last frame in which it moved.
    frame: u64,
}

#[derive(Clone)]
struct Players {
    /// The level, the rules and the clips.
    document: Arc<Document>,
    all: Vec<Player>,
    dt: f64,
}

impl Game for Players {
    fn input(&mut self, character: usize, world: &World) -> Input {
        let (Player { spec, controller, key, .. }, mut budget) =
            (&mut self.all[character], Budget::UNLIMITED);
        let input = controller.input_after(
            std::slice::from_ref(key),
            &self.document,
            (character, spec),
            world,
            self.dt,
            &mut budget,
        );
        (key.look, key.play, key.stop) = (None, None, false);
        input
    }
}

#[derive(Clone)]
enum Place {
    Alone(World),
    Networked(Peer),
}

/// A clone is a snapshot.
#[derive(Clone)]
pub struct Driven {
    place: Place,
    players: Players,
    pub frame: u64,
    clock: Time,
    /// The present frame's updates.
    pub journal: Journal,
}

impl Driven {
    /// Takes all of a scenario, but spawns none of its characters.
    pub fn new(scenario: Scenario) -> Checked<Self> {
        let (world, mut document) =
            (World::new(Arc::new(scenario.build_level()?)), scenario.document);
        if document.level.builtin.is_some() {
            document.level = Arc::new(document.level.expanded()?.into_owned());
        }
        let players = Players { document: Arc::new(document), all: Vec::new(), dt: 0.0 };
        Ok(Self {
            place: Place::Alone(world),
            players,
            frame: 0,
            clock: Time::default(),
            journal: Journal::default(),
        })
    }

    pub fn document(&self) -> &Arc<Document> {
        &self.players.document
    }

    pub fn peer(&self) -> Option<&Peer> {
        if let Place::Networked(peer) = &self.place { Some(peer) } else { None }
    }

    pub fn peer_mut(&mut self) -> Option<&mut Peer> {
        if let Place::Networked(peer) = &mut self.place { Some(peer) } else { None }
    }

    pub fn world(&self) -> &World {
        match &self.place {
            Place::Alone(world) => world,
            Place::Networked(peer) => peer.world(),
        }
    }

    pub fn world_mut(&mut self) -> &mut World {
        match &mut self.place {
            Place::Alone(world) => world,
            Place::Networked(peer) => peer.world_mut(),
        }
    }

    pub fn spawn(&mut self, spec: CharacterSpec) -> Checked<usize> {
        spec.check(self.document())?;
        require(spec.inputs.is_empty(), "give each frame's input to move().").at("inputs")?;
        let params = self.document().first_params(&spec, None)?;
        // It joins the present frame, if there has been one.
        let frame = self.frame.saturating_sub(1);
        let index = self.world_mut().spawn(params, spec.spawn());
        let (controller, key) = (Controller::new(&spec), Keyframe::default());
        self.players.all.push(Player { spec: Arc::new(spec), controller, key, frame });
        Ok(index)
    }

    pub fn key_mut(&mut self, character: usize) -> &mut Keyframe {
        &mut self.players.all[character].key
    }

    pub fn apply(&mut self, character: usize, event: &EventSpec) -> Checked {
        let document = self.document().clone();
        let is_simulated =
            self.peer().is_some_and(|peer| peer.roles(character).0 == Role::SimulatedProxy);
        event
            .check(&document)
            .map(|()| change_character(&document, event, self.world_mut(), character, is_simulated))
    }

    /// Gives the time at its end.
    fn begin_frame(&mut self, dt: f64) -> f64 {
        (self.frame, self.clock) = (self.frame + 1, self.clock.after(dt));
        self.journal.moves.clear();
        if self.world().trigger_event_count() > 0 {
            self.world_mut().take_trigger_events();
        }
        self.clock.seconds()
    }

    /// Moves one character of a standalone world. A character's second move in a frame begins the next.
    pub fn advance(&mut self, character: usize, dt: f64) {
        if self.players.all[character].frame == self.frame {
            let now = self.begin_frame(dt);
            self.world_mut().set_time(now);
        }
        (self.players.all[character].frame, self.players.dt) = (self.frame, dt);
        if let Place::Alone(world) = &mut self.place {
            let input = self.players.input(character, world);
            self.journal.perform_alone(world, character, input, dt);
        }
    }

    pub fn become_server(&mut self, net_mode: NetMode) {
        self.place = Place::Networked(Peer::Authority(Server::new(self.world().clone(), net_mode)));
    }

    pub fn become_client(&mut self, characters: &[usize]) {
        let (world, players) = (self.world().clone(), self.players.all.len());
        self.place = Place::Networked(Peer::Client(Client::new(world, characters, players)));
    }

    /// One frame of a server or a client.
    pub fn tick(&mut self, dt: f64) {
        let now = self.begin_frame(dt);
        self.players.dt = dt;
        match &mut self.place {
            Place::Networked(Peer::Authority(server)) => {
                server.tick_for(now, dt, &mut self.players, &mut self.journal)
            }
            Place::Networked(Peer::Client(client)) => {
                client.tick_game(dt, &mut self.players, &mut self.journal)
            }
            Place::Alone(_) => {}
        }
    }
}
