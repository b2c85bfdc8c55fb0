//! Everything that changes during a run. A clone is a snapshot.

use super::clock::Time;
use super::host::{Host, Peer};
use super::{StartError, Stop};
use crate::collision::Budget;
use crate::math::Random;
use crate::movement::{Level, Smoothing, StepError, World};
use crate::net::{Client, Conditions, Journal, Link, NetMode, Server};
use crate::scenario::network::Direction;
use crate::scenario::{Document, TIME_SLACK};
use std::sync::Arc;

/// A packet, and what the link did with it.
#[derive(Clone, Debug)]
pub struct Sent {
    /// The view of the client that it is from or for.
    pub view: usize,
    pub direction: Direction,
    pub time: f64,
    /// Empty if it was lost.
    pub arrivals: Vec<f64>,
    pub bytes: Vec<u8>,
}

/// What happened during some frames.
#[derive(Clone, Debug, Default)]
pub struct Log {
    pub journal: Journal,
    /// `None` if they are not wanted.
    pub packets: Option<Vec<Sent>>,
}

impl Log {
    pub fn tracing() -> Self {
        Self { journal: Journal::tracing(), packets: None }
    }
}

/// One direction of one client's connection.
#[derive(Clone)]
pub struct Lane {
    pub link: Link,
    /// Packets sent before this time are lost.
    outage_until: f64,
}

#[derive(Clone)]
pub struct Moment {
    pub tick: u64,
    /// The authority, then the clients.
    pub hosts: Vec<Host>,
    /// For each client, up and then down.
    pub lanes: Vec<[Lane; 2]>,
    next_link_event: usize,
    pub stop: Option<Arc<Stop>>,
}

fn populate(
    document: &Document,
    level: &Arc<Level>,
    smoothing: Option<Smoothing>,
    budget: &mut Budget,
) -> Result<World, StartError> {
    let mut world = World::new(level.clone());
    world.set_budget(*budget);
    for character in &document.characters {
        world.spawn(document.first_params(character, smoothing)?, character.spawn());
        // A script's error is left for the first frame, so that the run still opens.
        if world.budget().is_overrun() {
            return Err(StepError::OverBudget.into());
        }
    }
    *budget = world.budget();
    world.set_budget(Budget::UNLIMITED);
    Ok(world)
}

impl Moment {
    /// Gives up once spawning the characters has cost more than `budget`.
    pub fn try_new(
        document: &Document,
        level: &Arc<Level>,
        mut budget: Budget,
    ) -> Result<Self, StartError> {
        let network = document.network.clone().unwrap_or_default();
        let (net_mode, rate) = match &document.network {
            Some(network) => (network.net_mode(), network.server_rate(document.tick_rate)),
            None => (NetMode::Standalone, document.tick_rate),
        };
        let mut server =
            Server::new(populate(document, level, network.smoothing, &mut budget)?, net_mode);
        let players = network.clients.len() + usize::from(net_mode == NetMode::ListenServer);
        let mut seeds = Random(network.seed);
        let (mut hosts, mut lanes) = (Vec::new(), Vec::new());
        for (index, spec) in network.clients.iter().enumerate() {
            let is_owned = |&character: &usize| {
                document.characters[character].owner.as_ref() == Some(&spec.name)
            };
            let owned: Vec<usize> = (0..document.characters.len()).filter(is_owned).collect();
            server.connect(&owned);
            let client = Client::new(
                populate(document, level, spec.smoothing.or(network.smoothing), &mut budget)?,
                &owned,
                players,
            );
            hosts.push(Host::new(
                document,
                index + 1,
                Peer::Client(client),
                spec.tick_rate.unwrap_or(document.tick_rate),
            ));
            let lane = |conditions: Conditions| Lane {
                link: Link::new(conditions, seeds.unit().to_bits()),
                outage_until: 0.0,
            };
            lanes.push(spec.conditions()?.map(lane));
        }
        hosts.insert(0, Host::new(document, 0, Peer::Authority(server), rate));
        Ok(Self { tick: 0, hosts, lanes, next_link_event: 0, stop: None })
    }

    /// Runs every tick that ends by the next frame, in order of time.
    pub fn step(&mut self, document: &Document, log: &mut Log) {
        // Nothing overruns this budget.
        let _ = self.try_step(document, log, Budget::UNLIMITED);
    }

    /// As `step`, but gives up once the frame has cost more than `budget`. The moment is then part
    /// of the way through the frame, and must not be stepped or shown: go back to a snapshot.
    pub fn try_step(
        &mut self,
        document: &Document,
        log: &mut Log,
        mut budget: Budget,
    ) -> Result<(), StepError> {
        self.tick += 1;
        if let Some(stop) = &self.stop {
            return self.hosts[stop.view].peer.world().check();
        }
        let frame = Time::of_tick(self.tick, document.tick_rate);
        self.hosts.iter_mut().for_each(|host| host.triggers.clear());
        while let Some((time, view)) = self.next_to_tick(frame) {
            let (now, has_links) = (time.seconds(), !self.lanes.is_empty());
            if has_links {
                self.change_links(document, now);
                self.deliver(view, now);
            }
            let ticked = self.hosts[view].tick(document, &mut log.journal, &mut budget);
            ticked.inspect_err(|error| self.note_stop(view, error))?;
            if has_links {
                self.collect(view, now, log);
            }
        }
        Ok(())
    }

    #[cold]
    fn note_stop(&mut self, view: usize, error: &StepError) {
        if let StepError::Hook { character, hook, error } = error.clone() {
            self.stop = Some(Arc::new(Stop { tick: self.tick, view, character, hook, error }));
        }
    }

    /// When the next tick ends and whose it is, if that is by `frame`. At the same instant the
    /// clients go first, so that a perfect link adds no delay to a move.
    #[inline]
    fn next_to_tick(&self, frame: Time) -> Option<(Time, usize)> {
        let mut next = (self.hosts[0].ticker.next(), 0);
        for view in (1..self.hosts.len()).rev() {
            if self.hosts[view].ticker.next() <= next.0 {
                next = (self.hosts[view].ticker.next(), view);
            }
        }
        (next.0 <= frame).then_some(next)
    }

    /// Applies the link events that are earlier than a tick which ends `now`.
    fn change_links(&mut self, document: &Document, now: f64) {
        while let Some(event) =
            document.events.get(self.next_link_event).filter(|event| event.at + TIME_SLACK < now)
        {
            self.next_link_event += 1;
            let Some(change) = &event.link else { continue };
            let named = change.client.as_deref().and_then(|name| document.find_client(name).ok());
            for (_, pair) in self
                .lanes
                .iter_mut()
                .enumerate()
                .filter(|(client, _)| named.is_none_or(|view| view == client + 1))
            {
                for (lane, direction) in pair.iter_mut().zip([Direction::Up, Direction::Down]) {
                    if change.direction.is_none_or(|only| only == direction) {
                        lane.link.conditions =
                            change.over(lane.link.conditions).unwrap_or(lane.link.conditions);
                        lane.outage_until =
                            lane.outage_until.max(event.at + change.outage.unwrap_or(0.0));
                    }
                }
            }
        }
    }

    fn deliver(&mut self, view: usize, now: f64) {
        match &mut self.hosts[view].peer {
            Peer::Authority(server) => {
                for (client, [up, _]) in self.lanes.iter_mut().enumerate() {
                    while let Some(packet) = up.link.receive(now) {
                        server.handle_packet(client, &packet);
                    }
                }
            }
            Peer::Client(client) => {
                while let Some(packet) =
                    self.lanes[view - 1][Direction::Down as usize].link.receive(now)
                {
                    client.handle_packet(&packet);
                }
            }
        }
    }

    fn collect(&mut self, view: usize, now: f64, log: &mut Log) {
        loop {
            let next = match &mut self.hosts[view].peer {
                Peer::Authority(server) => {
                    server.poll_packet().map(|(client, bytes)| (client, Direction::Down, bytes))
                }
                Peer::Client(client) => {
                    client.poll_packet().map(|bytes| (view - 1, Direction::Up, bytes))
                }
            };
            let Some((client, direction, bytes)) = next else { return };
            let lane = &mut self.lanes[client][direction as usize];
            let arrivals = if now < lane.outage_until + TIME_SLACK {
                Vec::new()
            } else {
                lane.link.send(now, &bytes)
            };
            if let Some(packets) = &mut log.packets {
                packets.push(Sent { view: client + 1, direction, time: now, arrivals, bytes });
            }
        }
    }
}
