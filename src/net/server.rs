//! The authority: a standalone game, a dedicated server or a listen server.

use super::game::{Endpoint, InputOnly};
use super::journal::Step;
use super::remote::RemotePlayer;
use super::replication::Replica;
use super::rpc::{Channel, Trailer};
use super::smoothing::{Smoother, SmoothingTimes};
use super::wire::{self, ClientPacket, ServerMove, ServerPacket};
use super::{Controls, Game, GameContext, Journal, MeshPose, MoveKind, NetMode, Role, Rpc};
use crate::math::is_bounded;
use crate::movement::trace::Function;
use crate::movement::{Switch, World};
use serde::Serialize;
use std::collections::VecDeque;

/// Seconds. A longer frame is a stall of the server's own.
const SERVER_HITCH: f64 = 0.15;

/// Moves and RPCs from one client that can wait for a tick: over half a minute's worth. More are dropped.
const MAX_QUEUED_MOVES: usize = 4096;

/// What became of one client's packets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PacketCounts {
    /// All that arrived.
    pub received: u32,
    /// Dropped: cut short, or not a packet at all.
    pub malformed: u32,
    /// Dropped: well formed, but impossible or not the sender's to send.
    pub absurd: u32,
    /// Moves dropped: repeats, or overtaken by later ones.
    pub stale: u32,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly all are moves")]
enum Arrival {
    Move(ServerMove),
    Rpc(Rpc),
}

#[derive(Clone, Default)]
struct Connection {
    arrivals: Vec<Arrival>,
    /// For each character, the newest version known to have arrived.
    confirmed: Vec<u32>,
    sequence: u32,
    counts: PacketCounts,
}

#[derive(Clone)]
struct Owned {
    client: usize,
    player: RemotePlayer,
    smoother: Smoother,
}

/// The true world, and the clients that are told about it. It trusts nothing that they send.
#[derive(Clone)]
pub struct Server {
    world: World,
    net_mode: NetMode,
    time: f64,
    connections: Vec<Connection>,
    endpoint: Endpoint,
    /// For each character that a client controls.
    owned: Vec<Option<Owned>>,
    replicas: Vec<Replica>,
    outbox: VecDeque<(usize, Vec<u8>)>,
}

impl Server {
    /// Takes a world whose characters have all been spawned.
    pub fn new(world: World, net_mode: NetMode) -> Self {
        let characters = 0..world.character_count();
        Self {
            net_mode,
            time: 0.0,
            connections: Vec::new(),
            endpoint: Endpoint {
                is_server: true,
                channels: Vec::new(),
                owners: vec![None; characters.len()],
                requests: Vec::new(),
            },
            owned: characters.clone().map(|_| None).collect(),
            replicas: characters.map(|character| Replica::new(&world, character)).collect(),
            outbox: VecDeque::new(),
            world,
        }
    }

    /// Adds a client that controls these characters, and gives its index.
    pub fn connect(&mut self, characters: &[usize]) -> usize {
        let client = self.connections.len();
        self.connections
            .push(Connection { confirmed: vec![0; self.owned.len()], ..Connection::default() });
        self.endpoint.channels.push(Channel::default());
        for &character in characters {
            self.endpoint.owners[character] = Some(client);
            self.owned[character] = Some(Owned {
                client,
                player: RemotePlayer::new(character),
                smoother: Smoother::default(),
            });
        }
        client
    }

    fn is_plausible(
        &self,
        client: usize,
        packet: &ClientPacket,
        trailer: Option<&Trailer>,
    ) -> bool {
        let declared = self.world.level().declarations();
        let owns = |character: usize| self.endpoint.owners.get(character) == Some(&Some(client));
        let rpcs = trailer.map_or(&[][..], |trailer| &trailer.rpcs);
        let sound_move = |sent: &ServerMove| {
            owns(sent.character)
                && sent.place.base.is_none_or(|shape| shape < self.world.scene().shape_count())
                && declared.fits(Switch::Checked, &sent.status.values)
                && sent.old.iter().chain(&sent.pending).chain([&sent.new]).all(|one| {
                    let period =
                        self.world.params(sent.character).min_time_between_time_stamp_resets;
                    one.timestamp > 0.0
                        && f64::from(one.timestamp) <= 2.0 * period
                        && one.extras.game == declared.sent_part(&one.extras.game)
                        && one
                            .extras
                            .play
                            .is_none_or(|action| action < self.world.level().actions().len())
                })
        };
        let was_sent = |&(character, version): &(usize, u32)| {
            self.replicas.get(character).is_some_and(|replica| version <= replica.version)
        };
        self.connections[client].arrivals.len() + packet.moves.len() + rpcs.len()
            <= MAX_QUEUED_MOVES
            && trailer.is_none_or(|trailer| self.endpoint.channels[client].is_plausible(trailer))
            && rpcs.iter().all(|rpc| owns(rpc.character))
            && packet.moves.iter().all(sound_move)
            && packet.received.iter().all(was_sent)
    }

    /// Takes a packet from a client, for the next tick. A bad one is dropped and counted.
    /// Panics if `client` is not an index that [`connect`](Self::connect) gave.
    pub fn handle_packet(&mut self, client: usize, bytes: &[u8]) {
        let packet = wire::decode::<ClientPacket>(bytes).map(|(packet, trailer)| {
            (self.is_plausible(client, &packet, trailer.as_ref()), packet, trailer)
        });
        let connection = &mut self.connections[client];
        let counts = &mut connection.counts;
        counts.received = counts.received.saturating_add(1);
        match packet {
            None => counts.malformed = counts.malformed.saturating_add(1),
            Some((false, ..)) => counts.absurd = counts.absurd.saturating_add(1),
            Some((true, packet, trailer)) => {
                if let Some(trailer) = trailer {
                    let rpcs = self.endpoint.channels[client].read(trailer);
                    connection.arrivals.extend(rpcs.into_iter().map(Arrival::Rpc));
                }
                connection.arrivals.extend(packet.moves.into_iter().map(Arrival::Move));
                for (character, version) in packet.received {
                    connection.confirmed[character] = connection.confirmed[character].max(version);
                }
            }
        }
    }

    /// Advances to `now`, in seconds since the start: runs the clients' moves, moves the server's
    /// own characters by `controls`, and writes each client's packet. RPCs are thrown away.
    pub fn tick(&mut self, now: f64, controls: &mut Controls<'_>, journal: &mut Journal) {
        self.tick_game(now, &mut InputOnly(controls), journal);
    }

    /// As [`tick`](Self::tick), for a game that has more than input.
    pub fn tick_game(&mut self, now: f64, game: &mut dyn Game, journal: &mut Journal) {
        let dt = now - self.time;
        if !(dt > 0.0 && is_bounded(now)) {
            return;
        }
        self.tick_for(now, dt, game, journal);
    }

    /// As `tick`, for a clock that knows its step more exactly than a subtraction would.
    pub(crate) fn tick_for(
        &mut self,
        now: f64,
        dt: f64,
        game: &mut dyn Game,
        journal: &mut Journal,
    ) {
        self.time = now;
        self.world.set_time(now);
        for character in (0..self.owned.len()).filter(|&character| self.owned[character].is_some())
        {
            self.world.follow_base(character);
        }
        self.run_arrivals(game, journal);
        let peer =
            &mut GameContext { world: &mut self.world, journal, endpoint: &mut self.endpoint };
        for (character, owned) in self.owned.iter_mut().enumerate() {
            if !peer.world.has_character(character) {
                continue;
            }
            let Some(Owned { player, smoother, .. }) = owned else {
                let _tick = peer.world.call(character, &[Function::TickComponent]);
                let input = game.input(character, peer.world);
                peer.world.tell_input(character, &input);
                let _call = peer.world.call(character, &[Function::ControlledCharacterMove]);
                peer.perform(Step::new(character, MoveKind::Move, dt, input), game);
                continue;
            };
            if dt > SERVER_HITCH {
                player.excuse_silence(dt, now);
            }
            player.force_position_update(now, game, peer);
            let _tick = peer.world.call(character, &[Function::TickComponent]);
            if self.net_mode == NetMode::ListenServer {
                let times = SmoothingTimes::listen_server(peer.world.params(character));
                smoother.advance(dt, peer.world, character, times);
            }
        }
        if !self.connections.is_empty() {
            self.write_packets();
        }
    }

    fn run_arrivals(&mut self, game: &mut dyn Game, journal: &mut Journal) {
        let peer =
            &mut GameContext { world: &mut self.world, journal, endpoint: &mut self.endpoint };
        for connection in &mut self.connections {
            for arrival in connection.arrivals.drain(..) {
                let sent = match arrival {
                    Arrival::Move(sent) => sent,
                    Arrival::Rpc(rpc) => {
                        peer.deliver(&rpc, game);
                        continue;
                    }
                };
                let character = sent.character;
                let owned =
                    self.owned[character].as_mut().filter(|_| peer.world.has_character(character));
                let Some(Owned { player, smoother, .. }) = owned else {
                    continue;
                };
                let calls = [
                    Function::ServerMovePacked,
                    Function::ServerMovePacked_ServerReceive,
                    Function::ServerMove_HandleMoveData,
                ];
                let _call = peer.world.call(character, &calls);
                let smooths = self.net_mode == NetMode::ListenServer;
                let before = smooths.then(|| *peer.world.state(character));
                if !player.server_move(&sent, self.time, game, peer) {
                    connection.counts.stale = connection.counts.stale.saturating_add(1);
                } else if let Some(before) = &before {
                    let times = SmoothingTimes::listen_server(peer.world.params(character));
                    if let Some(guard) =
                        smoother.smooth_correction(before, peer.world, character, self.time, times)
                    {
                        peer.journal.append(peer.world, MoveKind::ServerMove, guard);
                    }
                }
            }
        }
    }

    fn write_packets(&mut self) {
        let (world, time) = (&self.world, self.time);
        let detailed = world.detailed_character();
        let _call = detailed.map(|each| world.call(each, &[Function::ServerReplicateActors]));
        let due: Vec<_> = (self.replicas.iter_mut().enumerate())
            .filter(|&(character, _)| world.has_character(character))
            .filter_map(|(character, replica)| replica.refresh(world, character, time))
            .collect();
        for (client, connection) in self.connections.iter_mut().enumerate() {
            let is_mine = |owned: &Owned| owned.client == client;
            let updates: Vec<_> = (due.iter())
                .filter(|update| !self.owned[update.character].as_ref().is_some_and(is_mine))
                .filter(|update| update.version > connection.confirmed[update.character])
                .cloned()
                .collect();
            let replies: Vec<_> = (self.owned.iter_mut().flatten())
                .filter(|owned| is_mine(owned))
                .filter_map(|owned| owned.player.take_reply(time, world))
                .collect();
            let trailer = self.endpoint.channels[client].write();
            if !(updates.is_empty() && replies.is_empty() && trailer.is_none()) {
                connection.sequence += 1;
                let packet = ServerPacket { sequence: connection.sequence, time, replies, updates };
                self.outbox.push_back((client, wire::encode(&packet, trailer)));
            }
        }
    }

    /// The next packet to send, with the index of the client that it is for.
    pub fn poll_packet(&mut self) -> Option<(usize, Vec<u8>)> {
        self.outbox.pop_front()
    }

    /// The true world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// For the game to launch, teleport, retune or remove a character, or to edit shapes. Clients
    /// are not told of removals and edits. Spawn no character after `new`.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The server as the game's code sees it, to send RPCs between ticks.
    pub fn context<'a>(&'a mut self, journal: &'a mut Journal) -> GameContext<'a> {
        GameContext { world: &mut self.world, journal, endpoint: &mut self.endpoint }
    }

    /// What a character is here, and on the peer that is most concerned with it.
    pub fn roles(&self, character: usize) -> (Role, Role) {
        let remote = match (&self.owned[character], self.net_mode) {
            (Some(_), _) => Role::AutonomousProxy,
            (None, NetMode::Standalone) => Role::None,
            (None, _) => Role::SimulatedProxy,
        };
        (Role::Authority, remote)
    }

    /// Where a character is drawn. Only a listen server smooths, and only its remote players.
    pub fn mesh_pose(&self, character: usize) -> MeshPose {
        let smoother = self.owned[character].as_ref().map(|owned| owned.smoother);
        smoother.unwrap_or_default().mesh_pose(self.world.state(character))
    }

    /// What became of a client's packets.
    pub fn packet_counts(&self, client: usize) -> PacketCounts {
        self.connections[client].counts
    }

    /// How far off a client's character was at the latest check, in centimetres.
    pub fn client_error(&self, character: usize) -> f64 {
        self.owned[character].as_ref().map_or(0.0, |owned| owned.player.error)
    }

    /// How many of a character's moves were acknowledged unchecked, and after how many the server
    /// took the client's position.
    pub fn trusted_moves(&self, character: usize) -> (u32, u32) {
        let player = self.owned[character].as_ref().map(|owned| &owned.player);
        player.map_or((0, 0), |player| (player.unchecked, player.accepted))
    }

    /// How often the speed-hack guard has caught a character's client running ahead.
    pub fn time_discrepancies(&self, character: usize) -> u32 {
        self.owned[character].as_ref().map_or(0, |owned| owned.player.discrepancy.detections)
    }
}
