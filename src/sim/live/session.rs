//! A run that is being played: it records what the user does, and can go back.

use super::Command;
use super::command::Recorder;
use super::history::History;
use super::picture::Trail;
use crate::net::{Journal, MoveTrace};
use crate::scenario::{Scenario, ScenarioError};
use crate::sim::Simulation;
use crate::sim::moment::{Log, Moment};

/// Frames between snapshots, and so the most that a seek back has to simulate.
const SNAPSHOT_INTERVAL: u64 = 120;

pub struct Session {
    pub(super) simulation: Simulation,
    /// The scenario before anything was recorded into it.
    pub(super) original: Scenario,
    pub(super) trail: Trail,
    pub(super) history: History,
    recorder: Recorder,
    /// One for each interval that has been played, from frame 0.
    snapshots: Vec<Moment>,
    furthest: u64,
}

/// A scenario that lasts at least until a frame.
fn lasting(mut scenario: Scenario, tick: u64) -> Scenario {
    if tick > scenario.last_tick() {
        scenario.document.duration = tick as f64 / scenario.tick_rate();
    }
    scenario
}

impl Session {
    pub fn new(scenario: Scenario) -> Result<Self, ScenarioError> {
        let simulation = Simulation::new(scenario.clone())?;
        Ok(Self {
            original: scenario,
            trail: Trail::new(&simulation),
            history: History::default(),
            recorder: Recorder::default(),
            snapshots: vec![simulation.now.clone()],
            furthest: 0,
            simulation,
        })
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    fn advance(&mut self, journal: Journal, watched: bool) -> Vec<MoveTrace> {
        let Simulation { scenario, now } = &mut self.simulation;
        let mut log = Log {
            journal,
            packets: (watched && scenario.document.network.is_some()).then(Vec::new),
        };
        let corrections = log.packets.as_ref().map(|_| History::correction_counts(now));
        now.step(&scenario.document, &mut log);
        if let Some((packets, corrections)) = log.packets.zip(corrections) {
            self.history.record(now, scenario.tick_rate(), packets, &corrections);
        }
        self.furthest = self.furthest.max(now.tick);
        if now.tick == self.snapshots.len() as u64 * SNAPSHOT_INTERVAL {
            self.snapshots.push(now.clone());
        }
        log.journal.moves
    }

    /// Advances one frame, and gives the trace of every update in it.
    pub fn step(&mut self) -> Vec<MoveTrace> {
        let moves = self.advance(Journal::tracing(), true);
        self.trail.record(&self.simulation);
        moves
    }

    /// The latest snapshot that is not after a frame.
    pub(super) fn snapshot_before(&self, tick: u64) -> &Moment {
        &self.snapshots[((tick / SNAPSHOT_INTERVAL) as usize).min(self.snapshots.len() - 1)]
    }

    /// Goes to any frame. The result is the same as playing to it.
    pub fn seek(&mut self, tick: u64) {
        // The network's recent history is rebuilt on the way.
        let scenario = &self.simulation.scenario;
        let kept = if scenario.document.network.is_some() {
            History::length(scenario.tick_rate())
        } else {
            0
        };
        let watch_from = tick.saturating_sub(kept);
        let snapshot = self.snapshot_before(watch_from);
        if !(snapshot.tick..=tick).contains(&self.simulation.tick()) {
            self.simulation.now = snapshot.clone();
        }
        if self.simulation.tick() <= watch_from {
            self.history = History::default();
        }
        while self.simulation.tick() < tick {
            self.advance(Journal::default(), self.simulation.tick() >= watch_from);
        }
        self.trail = Trail::new(&self.simulation);
    }

    /// Records a command at the present frame. A refused one changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<(), ScenarioError> {
        let tick = self.simulation.tick();
        if self.recorder.record(&mut self.simulation.scenario.document, tick, command)? {
            self.snapshots.truncate((tick / SNAPSHOT_INTERVAL) as usize + 1);
        }
        Ok(())
    }

    /// The scenario with everything recorded so far.
    pub fn recording(&self) -> Scenario {
        lasting(self.simulation.scenario.clone(), self.furthest)
    }

    /// The recording that a session would have made, without simulating anything.
    pub fn recover(
        mut scenario: Scenario,
        commands: &[(u64, Command)],
        last_tick: u64,
    ) -> Scenario {
        let mut recorder = Recorder::default();
        for (tick, command) in commands {
            // The session refused the same commands, and went on.
            recorder.record(&mut scenario.document, *tick, command).ok();
        }
        lasting(scenario, last_tick)
    }
}
