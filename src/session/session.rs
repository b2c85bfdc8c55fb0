//! A run that is being played: it records what the user does, and can go back.

use super::Command;
use super::command::Recorder;
use super::net_history::History;
use super::picture::Trail;
use super::timeline::Timeline;
use crate::explain::story::{self, Story};
use crate::net::{Journal, MoveTrace};
use crate::scenario::{Scenario, ScenarioError};
use crate::sim::moment::{Log, Moment};
use crate::sim::{Checker, Explanation, Simulation, Verdict};

pub struct Session {
    pub(super) simulation: Simulation,
    /// The scenario before anything was recorded into it.
    pub(super) original: Scenario,
    pub(super) trail: Trail,
    pub(super) history: History,
    pub(super) timeline: Timeline,
    recorder: Recorder,
    /// Runs ahead of the present frame to fill the timeline.
    scout: Option<Moment>,
    /// Runs from the start to test the expectations.
    judge: Option<(Simulation, Checker)>,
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
        Simulation::new(scenario).map(Self::of)
    }

    /// `simulation` is at frame 0.
    pub(super) fn of(simulation: Simulation) -> Self {
        Self {
            original: simulation.scenario.clone(),
            trail: Trail::new(&simulation),
            history: History::default(),
            timeline: Timeline::new(&simulation),
            recorder: Recorder::default(),
            scout: None,
            judge: None,
            furthest: 0,
            simulation,
        }
    }

    /// A copy at frame 0 that keeps what has been simulated, and shares the level.
    pub fn copy(&self) -> Self {
        let start = Simulation {
            scenario: self.recording(),
            now: self.timeline.snapshot_before(0).clone(),
        };
        Self { timeline: self.timeline.clone(), ..Self::of(start) }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    fn advance(&mut self, traced: bool, watched: bool) -> Vec<MoveTrace> {
        let Simulation { scenario, now } = &mut self.simulation;
        let is_new = now.tick == self.timeline.end();
        let mut log = Log {
            journal: if traced || is_new { Journal::tracing() } else { Journal::default() },
            packets: (watched && scenario.document.network.is_some()).then(Vec::new),
        };
        let corrections = log.packets.as_ref().map(|_| History::correction_counts(now));
        now.step(&scenario.document, &mut log);
        if let Some((packets, corrections)) = log.packets.zip(corrections) {
            self.history.record(now, scenario.tick_rate(), packets, &corrections);
        }
        self.furthest = self.furthest.max(now.tick);
        if is_new {
            self.timeline.record(now, &log.journal.moves);
        }
        log.journal.moves
    }

    /// Advances one frame, and gives the trace of every update in it.
    pub fn step(&mut self) -> Vec<MoveTrace> {
        let moves = self.advance(true, true);
        self.trail.record(&self.simulation);
        moves
    }

    /// Fills the timeline up to a frame, without moving the present.
    pub fn survey(&mut self, until: u64) {
        let snapshot = self.timeline.snapshot_before(self.timeline.end());
        let scout = self.scout.take().filter(|scout| scout.tick >= snapshot.tick);
        let mut scout = scout.unwrap_or_else(|| snapshot.clone());
        while self.timeline.end() < until {
            let is_new = scout.tick == self.timeline.end();
            let mut log = if is_new { Log::tracing() } else { Log::default() };
            scout.step(&self.simulation.scenario.document, &mut log);
            if is_new {
                self.timeline.record(&scout, &log.journal.moves);
            }
        }
        self.scout = Some(scout);
    }

    /// Goes to any frame. The result is the same as playing to it.
    #[cfg(test)]
    pub fn seek(&mut self, tick: u64) {
        self.approach(tick, u64::MAX);
    }

    /// Goes toward a frame as playing to it would, and simulates at most so many frames.
    pub fn approach(&mut self, tick: u64, frames: u64) {
        // The network's recent history is rebuilt on the way.
        let scenario = &self.simulation.scenario;
        let kept = if scenario.document.network.is_some() {
            History::length(scenario.tick_rate())
        } else {
            0
        };
        let watch_from = tick.saturating_sub(kept);
        let snapshot = self.timeline.snapshot_before(watch_from);
        if !(snapshot.tick..=tick).contains(&self.simulation.tick()) {
            self.simulation.now = snapshot.clone();
        }
        if self.simulation.tick() <= watch_from {
            self.history = History::default();
        }
        for _ in 0..frames.min(tick - self.simulation.tick()) {
            self.advance(false, self.simulation.tick() >= watch_from);
        }
        self.trail = Trail::new(&self.simulation);
    }

    /// A simulation at a frame, and that frame's traces. The present stays where it is.
    pub(super) fn retrace(&self, tick: u64) -> (Simulation, Vec<MoveTrace>) {
        let now = self.timeline.snapshot_before(tick.saturating_sub(1)).clone();
        let mut simulation = Simulation { scenario: self.simulation.scenario.clone(), now };
        let moves = simulation.trace_to(tick);
        (simulation, moves)
    }

    /// Explains the present frame.
    pub fn explain(&self, view: usize, character: usize) -> Explanation {
        let (simulation, moves) = self.retrace(self.simulation.tick());
        simulation.explain(&moves, view, character)
    }

    /// `None` unless the character's owner applied a correction during that frame.
    pub fn correction_story(&self, tick: u64, character: usize) -> Option<Story> {
        let document = &self.simulation.scenario.document;
        let start = self.timeline.snapshot_before(story::first_tick(document, tick)).clone();
        story::of_correction(document, start, tick, character)
    }

    /// Tests the expectations over some more frames, and gives the verdicts once all are in.
    pub fn judge(&mut self, frames: u64) -> Option<Vec<Verdict>> {
        let (simulation, checker) = self.judge.get_or_insert_with(|| {
            let now = self.timeline.snapshot_before(0).clone();
            let start = Simulation { scenario: self.simulation.scenario.clone(), now };
            let mut checker = Checker::new(&start);
            checker.observe(&start);
            (start, checker)
        });
        let document = &simulation.scenario.document;
        let ends = document.expect.iter().map(|expectation| *expectation.window(document).end());
        let last = ends.max().unwrap_or_default();
        for _ in 0..frames.min(last - simulation.tick()) {
            simulation.step();
            checker.observe(simulation);
        }
        (simulation.tick() == last).then(|| checker.verdicts())
    }

    /// Records a command at the present frame, and gives whether the scenario changed. A refused
    /// one changes nothing. One that changes the past goes back to frame 0.
    pub fn apply(&mut self, command: &Command) -> Result<bool, ScenarioError> {
        let (tick, rate) = (self.simulation.tick(), self.simulation.scenario.tick_rate());
        if !self.recorder.record(&mut self.simulation.scenario.document, tick, command)? {
            return Ok(false);
        }
        (self.scout, self.judge) = (None, None);
        if let Command::Suppose { name, value } = command {
            self.original.document.suppose(name, value)?;
            let start = self.simulation.restarted_with(self.simulation.scenario.clone())?;
            let furthest =
                (self.furthest as f64 * start.scenario.tick_rate() / rate).round() as u64;
            *self = Self { original: self.original.clone(), furthest, ..Self::of(start) };
        } else {
            self.timeline.cut(tick);
            self.furthest = tick;
        }
        Ok(true)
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
