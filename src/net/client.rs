//! A client: it predicts its own characters, and extrapolates everyone else's.

use super::autonomous::AutonomousProxy;
use super::plausible::is_plausible;
use super::saved_move::SavedMove;
use super::simulated::SimulatedProxy;
use super::smoothing::Smoother;
use super::wire::{self, ClientPacket, ServerPacket};
use super::{Controls, Journal, MeshPose, Role};
use crate::math::is_bounded;
use crate::movement::World;
use crate::movement::constants::MIN_TICK_TIME;

/// The share of the error in the estimate of server time that is removed in a second.
const CLOCK_GAIN: f64 = 2.0;

/// The estimate runs at most this much fast or slow, so that platforms never lurch.
const CLOCK_SLEW: f64 = 0.25;

/// Seconds. A larger error is removed at once.
const CLOCK_SNAP: f64 = 3.0;

#[derive(Clone)]
enum Proxy {
    Autonomous(Box<AutonomousProxy>),
    Simulated(Box<SimulatedProxy>),
}

/// One player's copy of the world.
#[derive(Clone)]
pub struct Client {
    world: World,
    proxies: Vec<Proxy>,
    players: usize,
    /// The estimate of server time, and what the latest packet says it should gain.
    server_time: f64,
    clock_error: f64,
    sequence: u32,
    inbox: Vec<ServerPacket>,
    outgoing: ClientPacket,
    outbox: Option<Vec<u8>>,
}

impl Client {
    /// Takes a world equal to the server's, the characters that this client controls, and the
    /// number of players in the game.
    pub fn new(mut world: World, characters: &[usize], players: usize) -> Self {
        let count = 0..world.character_count();
        let proxy = |character| match characters.contains(&character) {
            true => Proxy::Autonomous(Box::new(AutonomousProxy::new(&world, character))),
            false => Proxy::Simulated(Box::new(SimulatedProxy::new(&mut world, character))),
        };
        let proxies = count.map(proxy).collect();
        Self {
            world,
            proxies,
            players,
            server_time: 0.0,
            clock_error: 0.0,
            sequence: 0,
            inbox: Vec::new(),
            outgoing: ClientPacket::default(),
            outbox: None,
        }
    }

    /// Takes a packet from the server, for the next tick. Gives false if it is dropped, for being
    /// malformed, impossible or older than one already received.
    pub fn handle_packet(&mut self, bytes: &[u8]) -> bool {
        let declared = self.world.level().declarations();
        let usable = |packet: &ServerPacket| {
            packet.sequence > self.sequence && is_plausible(packet, declared)
        };
        let Some(packet) = wire::decode(bytes).filter(usable) else { return false };
        self.sequence = packet.sequence;
        self.inbox.push(packet);
        true
    }

    /// Advances by `dt` seconds of this client's own clock, moving its characters by `controls`.
    pub fn tick(&mut self, dt: f64, controls: &mut Controls<'_>, journal: &mut Journal) {
        if !is_bounded(dt) || dt < MIN_TICK_TIME {
            return;
        }
        for packet in std::mem::take(&mut self.inbox) {
            self.clock_error = packet.time - (self.server_time + dt);
            self.read_packet(packet, journal);
        }
        for (character, proxy) in self.proxies.iter_mut().enumerate() {
            if let Proxy::Autonomous(own) = proxy
                && self.world.has_character(character)
            {
                own.replay_after_correction(&mut self.world, journal);
            }
        }
        self.advance_server_time(dt);
        let mut owns_any = false;
        for (character, proxy) in self.proxies.iter_mut().enumerate() {
            match proxy {
                _ if !self.world.has_character(character) => {}
                Proxy::Autonomous(own) => {
                    let input = controls(character, &self.world);
                    self.outgoing.moves.extend(own.tick(
                        &mut self.world,
                        &input,
                        dt,
                        self.players,
                        journal,
                    ));
                    owns_any = true;
                }
                Proxy::Simulated(other) => {
                    other.tick(&mut self.world, dt, self.server_time, journal)
                }
            }
        }
        // Confirmations ride with the moves, if there are any to wait for.
        if !self.outgoing.moves.is_empty() || !(owns_any || self.outgoing.received.is_empty()) {
            self.outbox = Some(wire::encode(&self.outgoing));
            self.outgoing.moves.clear();
            self.outgoing.received.clear();
        }
    }

    fn read_packet(&mut self, packet: ServerPacket, journal: &mut Journal) {
        for reply in packet.replies {
            if let Some(Proxy::Autonomous(own)) = self.proxies.get_mut(reply.character)
                && self.world.has_character(reply.character)
            {
                own.handle_reply(reply, &mut self.world, journal);
            }
        }
        for update in packet.updates {
            if let Some(Proxy::Simulated(other)) = self.proxies.get_mut(update.character) {
                self.outgoing.received.retain(|&(character, _)| character != update.character);
                self.outgoing.received.push((update.character, update.version));
                if self.world.has_character(update.character) {
                    other.receive(update, packet.time, &mut self.world);
                }
            }
        }
    }

    /// As in Unreal, the estimate makes no allowance for latency, so it lags by that much.
    fn advance_server_time(&mut self, dt: f64) {
        let gained = if self.clock_error.abs() > CLOCK_SNAP {
            self.clock_error
        } else {
            (self.clock_error * CLOCK_GAIN).clamp(-CLOCK_SLEW, CLOCK_SLEW) * dt
        };
        self.clock_error -= gained;
        self.server_time += dt + gained;
        self.world.set_time(self.server_time);
    }

    /// The packet that the last tick wrote, if any. Take it before the next tick.
    pub fn poll_packet(&mut self) -> Option<Vec<u8>> {
        self.outbox.take()
    }

    /// This client's world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// For the game to launch or retune a character, and to repeat the server's removals and edits.
    /// Spawn no character after `new`.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Starts a clip or source here only. To have the server start it with the same move, use
    /// [`Input::play`](crate::movement::Input::play).
    pub fn play(&mut self, character: usize, action: usize) {
        match &mut self.proxies[character] {
            Proxy::Autonomous(own) => own.game_play = Some(action),
            Proxy::Simulated(_) => self.world.play(character, action),
        }
    }

    fn own(&self, character: usize) -> Option<&AutonomousProxy> {
        match &self.proxies[character] {
            Proxy::Autonomous(own) => Some(own),
            Proxy::Simulated(_) => None,
        }
    }

    /// What a character is here, and on the server.
    pub fn roles(&self, character: usize) -> (Role, Role) {
        (
            self.own(character).map_or(Role::SimulatedProxy, |_| Role::AutonomousProxy),
            Role::Authority,
        )
    }

    /// Where a character is drawn. This client's own are never smoothed.
    pub fn mesh_pose(&self, character: usize) -> MeshPose {
        let smoother = match &self.proxies[character] {
            Proxy::Autonomous(_) => Smoother::default(),
            Proxy::Simulated(other) => other.smoother,
        };
        smoother.mesh_pose(self.world.state(character))
    }

    /// How many corrections have been applied to a character.
    pub fn corrections(&self, character: usize) -> u32 {
        self.own(character).map_or(0, |own| own.corrections)
    }

    /// How many of a character's moves await the server's verdict.
    pub fn saved_move_count(&self, character: usize) -> usize {
        self.own(character).map_or(0, |own| own.saved.len())
    }

    /// How often a character's saved moves have filled their buffer and been thrown away.
    pub fn buffer_overflows(&self, character: usize) -> u32 {
        self.own(character).map_or(0, |own| own.overflows)
    }

    /// Each saved move, with whether it is important and whether it is still waiting to be sent.
    pub(crate) fn saved_moves(&self, character: usize) -> Vec<(SavedMove, bool, bool)> {
        self.own(character).map_or_else(Vec::new, |own| own.queue(self.world.params(character)))
    }
}
