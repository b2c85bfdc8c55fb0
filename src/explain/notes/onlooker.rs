//! How well a client saw someone else's character: its updates, its guesses and its smoothing.

use super::{NetworkNote, Tally};
use crate::movement::Smoothing;
use crate::movement::trace::Event;
use crate::net::MoveTrace;
use crate::sim::Simulation;

pub struct Onlooker {
    view: usize,
    character: usize,
    updates: Tally,
    worst: Jump,
    /// Centimetres between the mesh and the capsule, at most.
    mesh_offset: f64,
    /// The way that it last moved by its own guess.
    heading: glam::DVec3,
}

/// What one update did to the capsule.
#[derive(Clone, Copy, Default)]
struct Jump {
    tick: u64,
    length: f64,
    /// Frames since the update before.
    wait: u64,
    backward: bool,
}

impl Onlooker {
    pub fn new(view: usize, character: usize) -> Self {
        let (updates, worst, heading) = Default::default();
        Self { view, character, updates, worst, mesh_offset: 0.0, heading }
    }

    pub fn observe(&mut self, simulation: &Simulation, moves: &[MoveTrace]) {
        let (view, character, tick) = (self.view, self.character, simulation.tick());
        for trace in moves.iter().filter(|it| (it.view, it.character) == (view, character)) {
            for entry in &trace.entries {
                let Event::ProxyUpdate { from, to } = entry.event else { continue };
                let wait = if self.updates.count > 0 { tick - self.updates.last } else { 0 };
                let (length, backward) = (from.distance(to), (to - from).dot(self.heading) < 0.0);
                if length >= self.worst.length {
                    self.worst = Jump { tick, length, wait, backward };
                }
                self.updates.add(tick);
            }
            self.heading = trace.end.velocity;
        }
        let capsule = simulation.world(view).state(character).position;
        let mesh = simulation.mesh_pose(view, character).position;
        self.mesh_offset = self.mesh_offset.max(mesh.distance(capsule));
    }

    pub fn note(&self, simulation: &Simulation) -> Option<NetworkNote> {
        let (frame, Jump { tick, length, wait, backward }) =
            (simulation.frame(self.view, self.character), self.worst);
        let params = simulation.world(self.view).params(self.character);
        if params.network_smoothing_mode == Smoothing::Replay {
            let sentence = "NetworkSmoothingMode is replay, so this view extrapolates nothing. It stays behind the server, and interpolates between updates.";
            let now = Tally { count: 1, first: simulation.tick(), last: simulation.tick() };
            return Some(now.note("onlooker", frame.character, sentence.into()));
        }
        if self.updates.count == 0 {
            return None;
        }
        let guess = match wait {
            0 => "Extrapolation".into(),
            _ => format!(
                "After {:.0} ms with no update, extrapolation",
                wait as f64 * 1000.0 / simulation.scenario().tick_rate()
            ),
        };
        let (fault, way) = if backward { ("overshot", "back") } else { ("fallen behind", "on") };
        let smoothing = match params.network_smoothing_mode {
            Smoothing::Disabled => {
                "NetworkSmoothingMode is disabled, so the mesh jumps with it.".into()
            }
            _ if length > params.network_no_smooth_update_distance => {
                "That is over NetworkNoSmoothUpdateDistance, so the mesh jumps with it.".into()
            }
            _ => format!(
                "Smoothing leaves the mesh up to {:.1} cm from the capsule, and closes that over NetworkSimulatedSmoothLocationTime, {} s.",
                self.mesh_offset, params.network_simulated_smooth_location_time
            ),
        };
        let sentence = format!(
            "This view extrapolates it at its last velocity, with no input, and gets {}. {guess} had {fault} most at tick {tick}, where an update moves the capsule {length:.1} cm {way}. {smoothing}",
            self.updates.of("update")
        );
        Some(NetworkNote { tick, ..self.updates.note("onlooker", frame.character, sentence) })
    }
}
