//! One scenario, simulated: the frame on show, and what is kept of the others so that any of them
//! can be reached quickly.

use super::net_history::NetHistory;
use super::picture::Trail;
use super::recorder::Entry;
use super::timeline::Timeline;
use crate::collision::Budget;
use crate::explain::story::{self, Story};
use crate::movement::StepError;
use crate::net::{Journal, MoveTrace};
use crate::scenario::{Document, Scenario, ScenarioError, TIME_SLACK};
use crate::sim::moment::{Log, Moment};
use crate::sim::{Explanation, Simulation, StartError, Stop};
use std::sync::Arc;

pub struct Playback {
    pub(super) simulation: Simulation,
    pub(super) trail: Trail,
    pub(super) net_history: NetHistory,
    pub(super) timeline: Timeline,
    /// Runs ahead of the frame on show, to fill the timeline.
    ahead: Option<Moment>,
    /// The script fails in the frame after the timeline's last.
    stop: Option<Arc<Stop>>,
}

impl Playback {
    /// Starts at frame 0. The level that `earlier` has built is used again if it is the same one.
    pub fn new(scenario: Scenario, earlier: Option<&Simulation>) -> Result<Self, ScenarioError> {
        let started = match earlier.filter(|earlier| scenario.shares_level_with(&earlier.scenario))
        {
            Some(earlier) => {
                Moment::try_new(&scenario.document, earlier.world(0).level(), Budget::PAGE_FRAME)
                    .map(|now| Simulation { scenario, now })
            }
            None => Simulation::try_new(scenario, Budget::PAGE_FRAME),
        };
        let simulation = started.map_err(|error| match error {
            StartError::Scenario(error) => error,
            StartError::Step(_) => ScenarioError::new(
                "placing its characters takes seconds, which would hang the page. The sweeplab command can still run it.",
            ),
        })?;
        Ok(Self {
            trail: Trail::new(&simulation),
            net_history: NetHistory::default(),
            timeline: Timeline::new(&simulation),
            ahead: None,
            stop: None,
            simulation,
        })
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn document(&self) -> &Document {
        &self.simulation.scenario.document
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn tick(&self) -> u64 {
        self.simulation.tick()
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_deref()
    }

    /// The last frame that can be reached, as far as is known.
    pub fn last_reachable(&self) -> u64 {
        self.stop().map_or(u64::MAX, |stop| stop.tick - 1)
    }

    /// Whether the timeline reaches a frame, or all of the way to it that it ever will.
    pub fn is_surveyed_to(&self, tick: u64) -> bool {
        self.timeline.end() >= tick.min(self.last_reachable()) || self.timeline.is_full()
    }

    /// The frame nearest to a time in seconds.
    pub fn tick_at(&self, time: f64) -> u64 {
        (time * self.document().tick_rate).round() as u64
    }

    /// Writes into the scenario at a time in seconds. Later frames are forgotten.
    pub(super) fn record(&mut self, entry: &Entry, at: f64) {
        entry.write(&mut self.simulation.scenario.document, at);
        // The last frame that ends by then. It may be simulated at another rate than was played.
        let tick = ((at + TIME_SLACK) * self.document().tick_rate) as u64;
        self.ahead.take_if(|ahead| ahead.tick > tick);
        self.stop.take_if(|stop| stop.tick > tick);
        self.timeline.cut(tick);
    }

    /// `watched` frames go into the network's history.
    fn advance(&mut self, traced: bool, watched: bool) -> Result<Vec<MoveTrace>, StepError> {
        let Simulation { scenario, now } = &mut self.simulation;
        let is_new = now.tick == self.timeline.end();
        let mut log = Log {
            journal: if traced || is_new { Journal::tracing() } else { Journal::default() },
            packets: (watched && scenario.document.network.is_some()).then(Vec::new),
        };
        let corrections = log.packets.as_ref().map(|_| NetHistory::correction_counts(now));
        if let Err(error) = now.try_step(&scenario.document, &mut log, Budget::PAGE_FRAME) {
            self.stop = Some(now.stop.take().ok_or(error)?);
            // That frame is half made, so the one before it is shown.
            let last = now.tick - 1;
            *now = self.timeline.snapshot_before(last).clone();
            (now.tick..last).for_each(|_| now.step(&scenario.document, &mut Log::default()));
            return Ok(Vec::new());
        }
        if let Some((packets, corrections)) = log.packets.zip(corrections) {
            self.net_history.record(now, scenario.tick_rate(), packets, &corrections);
        }
        if is_new {
            self.timeline.record(&scenario.document, now, &log.journal.moves);
        }
        Ok(log.journal.moves)
    }

    /// Advances one frame, and gives the trace of every update in it.
    pub(super) fn step(&mut self) -> Result<Vec<MoveTrace>, StepError> {
        let moves = self.advance(true, true)?;
        self.trail.record(&self.simulation);
        Ok(moves)
    }

    /// Adds at most so many frames to the timeline, without moving the frame on show. Gives whether
    /// it then reaches `until`, or can take no more.
    pub(super) fn survey(&mut self, until: u64, frames: u64) -> Result<bool, StepError> {
        if self.is_surveyed_to(until) {
            return Ok(true);
        }
        let last = until.min(self.timeline.end().saturating_add(frames));
        let snapshot = self.timeline.snapshot_before(self.timeline.end());
        let ahead = self.ahead.take().filter(|ahead| ahead.tick >= snapshot.tick);
        let mut ahead = ahead.unwrap_or_else(|| snapshot.clone());
        while self.timeline.end() < last {
            let is_new = ahead.tick == self.timeline.end();
            let mut log = if is_new { Log::tracing() } else { Log::default() };
            if let Err(error) = ahead.try_step(self.document(), &mut log, Budget::PAGE_FRAME) {
                self.stop = Some(ahead.stop.ok_or(error)?);
                return Ok(true);
            }
            if is_new {
                self.timeline.record(
                    &self.simulation.scenario.document,
                    &ahead,
                    &log.journal.moves,
                );
            }
        }
        self.ahead = Some(ahead);
        Ok(self.is_surveyed_to(until))
    }

    /// Goes toward a frame as playing to it would, and simulates at most so many frames.
    pub(super) fn approach(&mut self, tick: u64, frames: u64) -> Result<(), StepError> {
        // The network's recent history is rebuilt on the way.
        let document = self.document();
        let kept = document.network.as_ref().map_or(0, |_| NetHistory::length(document.tick_rate));
        let watch_from = tick.saturating_sub(kept);
        let snapshot = self.timeline.snapshot_before(watch_from);
        if !(snapshot.tick..=tick).contains(&self.tick()) {
            self.simulation.now = snapshot.clone();
        }
        if self.tick() <= watch_from {
            self.net_history = NetHistory::default();
        }
        for _ in 0..frames.min(tick - self.tick()) {
            if self.tick() < self.last_reachable() {
                self.advance(false, self.tick() >= watch_from)?;
            }
        }
        self.trail = Trail::new(&self.simulation);
        Ok(())
    }

    /// A simulation from the latest snapshot that is not after a frame.
    pub fn resumed_before(&self, tick: u64) -> Simulation {
        let now = self.timeline.snapshot_before(tick).clone();
        Simulation { scenario: self.simulation.scenario.clone(), now }
    }

    /// A simulation at a frame of the timeline, and that frame's traces.
    pub(super) fn retrace(&self, tick: u64) -> (Simulation, Vec<MoveTrace>) {
        let mut simulation = self.resumed_before(tick.saturating_sub(1));
        let moves = simulation.trace_to(tick);
        (simulation, moves)
    }

    /// Explains the frame on show.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub fn explain(&self, view: usize, character: usize) -> Explanation {
        self.resumed_before(self.tick().saturating_sub(1)).explain_tick(
            self.tick(),
            view,
            character,
        )
    }

    /// `None` unless the character's owner applied a correction during that frame.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub fn correction_story(&self, tick: u64, character: usize) -> Option<Story> {
        let start = self.timeline.snapshot_before(story::first_tick(self.document(), tick)).clone();
        story::of_correction(self.document(), start, tick, character)
    }
}
