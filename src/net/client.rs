//! A client: it predicts its own characters, and extrapolates everyone else's.

use super::autonomous::AutonomousProxy;
use super::game::{Endpoint, InputOnly};
use super::plausible::is_plausible;
use super::rpc::Channel;
use super::saved_move::SavedMove;
use super::simulated::SimulatedProxy;
use super::smoothing::Smoother;
use super::wire::{self, ClientPacket, ServerPacket};
use super::{Controls, Game, GameContext, Journal, MeshPose, Role, Rpc};
use crate::math::is_bounded;
use crate::movement::World;
use crate::movement::constants::MIN_TICK_TIME;
use crate::movement::trace::Function;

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
    endpoint: Endpoint,
    /// Each packet with the RPCs that it brought.
    inbox: Vec<(Vec<Rpc>, ServerPacket)>,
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
        let proxies = count.clone().map(proxy).collect();
        let endpoint = Endpoint {
            is_server: false,
            channels: vec![Channel::default()],
            owners: count.clone().map(|each| characters.contains(&each).then_some(0)).collect(),
            requests: count.map(|_| Default::default()).collect(),
        };
        Self {
            world,
            proxies,
            players,
            server_time: 0.0,
            clock_error: 0.0,
            sequence: 0,
            endpoint,
            inbox: Vec::new(),
            outgoing: ClientPacket::default(),
            outbox: None,
        }
    }

    /// Takes a packet from the server, for the next tick. Gives false if it is dropped, for being
    /// malformed, impossible or older than one already received.
    pub fn handle_packet(&mut self, bytes: &[u8]) -> bool {
        let Some((packet, trailer)) = wire::decode::<ServerPacket>(bytes) else { return false };
        let channel = &mut self.endpoint.channels[0];
        let is_known = |rpc: &Rpc| rpc.character < self.proxies.len();
        let usable = packet.sequence > self.sequence
            && is_plausible(&packet, self.world.level().declarations())
            && trailer.iter().all(|it| channel.is_plausible(it) && it.rpcs.iter().all(is_known));
        if usable {
            self.sequence = packet.sequence;
            self.inbox.push((trailer.map(|it| channel.read(it)).unwrap_or_default(), packet));
        }
        usable
    }

    /// Advances by `dt` seconds of this client's own clock, moving its characters by `controls`.
    /// RPCs are thrown away.
    pub fn tick(&mut self, dt: f64, controls: &mut Controls<'_>, journal: &mut Journal) {
        self.tick_game(dt, &mut InputOnly(controls), journal);
    }

    /// As [`tick`](Self::tick), for a game that has more than input.
    pub fn tick_game(&mut self, dt: f64, game: &mut dyn Game, journal: &mut Journal) {
        if !is_bounded(dt) || dt < MIN_TICK_TIME {
            return;
        }
        for (rpcs, packet) in std::mem::take(&mut self.inbox) {
            self.clock_error = packet.time - (self.server_time + dt);
            rpcs.iter().for_each(|rpc| self.context(journal).deliver(rpc, game));
            self.read_packet(packet, game, journal);
        }
        // An owner's tick is its replay and then its new move, with other characters' between.
        let owned = self.world.detailed_character().filter(|&each| self.own(each).is_some());
        let _call = owned.map(|character| self.world.call(character, &[Function::TickComponent]));
        let peer =
            &mut GameContext { world: &mut self.world, journal, endpoint: &mut self.endpoint };
        for (character, proxy) in self.proxies.iter_mut().enumerate() {
            if let Proxy::Autonomous(own) = proxy
                && peer.world.has_character(character)
            {
                own.replay_after_correction(game, peer);
            }
        }
        self.advance_server_time(dt);
        let peer =
            &mut GameContext { world: &mut self.world, journal, endpoint: &mut self.endpoint };
        let mut owns_any = false;
        for (character, proxy) in self.proxies.iter_mut().enumerate() {
            match proxy {
                _ if !peer.world.has_character(character) => {}
                Proxy::Autonomous(own) => {
                    self.outgoing.moves.extend(own.tick(dt, self.players, game, peer));
                    owns_any = true;
                }
                Proxy::Simulated(other) => {
                    other.tick(peer.world, dt, self.server_time, peer.journal)
                }
            }
        }
        // Confirmations ride with the moves, if there are any to wait for. An RPC waits for nothing.
        let channel = &mut self.endpoint.channels[0];
        let confirms = !self.outgoing.received.is_empty() || channel.is_busy();
        if !self.outgoing.moves.is_empty() || channel.has_unsent() || (confirms && !owns_any) {
            self.outbox = Some(wire::encode(&self.outgoing, channel.write()));
            self.outgoing.moves.clear();
            self.outgoing.received.clear();
        }
    }

    fn read_packet(&mut self, packet: ServerPacket, game: &mut dyn Game, journal: &mut Journal) {
        let peer =
            &mut GameContext { world: &mut self.world, journal, endpoint: &mut self.endpoint };
        for reply in packet.replies {
            if let Some(Proxy::Autonomous(own)) = self.proxies.get_mut(reply.character)
                && peer.world.has_character(reply.character)
            {
                own.handle_reply(reply, game, peer);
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
        self.context(&mut Journal::default()).play(character, action);
    }

    /// This client as the game's code sees it, to send RPCs between ticks.
    pub fn context<'a>(&'a mut self, journal: &'a mut Journal) -> GameContext<'a> {
        GameContext { world: &mut self.world, journal, endpoint: &mut self.endpoint }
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

    /// How many corrections of a character have been discarded, as bClientIgnoreMovementCorrections asks.
    pub fn ignored_corrections(&self, character: usize) -> u32 {
        self.own(character).map_or(0, |own| own.ignored_corrections)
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
