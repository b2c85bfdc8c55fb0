//! Moving through a run, and the simulating that nobody waits for. All of it can be done a few
//! frames at a time, so that a shell can keep to a deadline.

use super::ghosts::{Variant, WhatIfOutcome};
use super::{Playback, Session};
use crate::movement::StepError;
use crate::net::MoveTrace;
use crate::scenario::ScenarioError;

/// Seconds for which the page keeps marks of past frames. A seek traces so long a run-up, so that
/// the picture is the one that playing to the frame gives.
const TRACE_SECONDS: f64 = 2.5;

/// Caps the run-up, which would be slow at a high tick rate.
const MAX_RUN_UP_TICKS: u64 = 150;

/// Caps it again for a network or a crowd: ticks, times characters, times views.
const MAX_RUN_UP_MOVES: u64 = 240;

/// Seconds at the end of a run-up in which routine updates matter too, since overlays show their checks.
const FULL_RUN_UP: f64 = 0.1;

/// The updates that produced a frame.
pub struct TickTrace {
    pub tick: u64,
    pub moves: Vec<MoveTrace>,
    /// It is so far before a goal that its routine updates will never be looked into.
    pub brief: bool,
}

/// How a seek stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seek {
    Reached,
    Underway,
    /// The timeline has no room for the goal, which is now its last frame.
    TooLong,
}

impl Session {
    pub fn goal(&self) -> Option<u64> {
        self.goal
    }

    /// The frame on show, or the one that will be once it has been simulated.
    pub fn shown_tick(&self) -> u64 {
        self.goal.unwrap_or(self.playback.tick())
    }

    /// The same in seconds.
    pub fn shown_time(&self) -> f64 {
        self.shown_tick() as f64 / self.playback.document().tick_rate
    }

    /// The last frame of the recording.
    pub fn end(&self) -> u64 {
        let reached = self.playback.tick_at(self.run().present.reached);
        reached.max(self.playback.document().last_tick())
    }

    /// Whether input given now would add to the recording, and replace nothing.
    pub fn is_live(&self) -> bool {
        self.in_control || self.shown_tick() >= self.end()
    }

    fn reach(&self, tick: u64) {
        let reached = &mut self.run.borrow_mut().present.reached;
        *reached = reached.max(tick as f64 / self.playback.document().tick_rate);
    }

    fn traced_step(&mut self, brief: bool) -> Result<(), StepError> {
        let tick = self.playback.tick() + 1;
        if tick > self.playback.last_reachable() {
            return Ok(());
        }
        // First, so that the recording of a frame that fails includes it.
        self.reach(tick);
        let moves = self.playback.step()?;
        if self.playback.tick() == tick {
            self.events.ticks.push(TickTrace { tick, moves, brief });
        }
        Ok(())
    }

    /// Advances one frame, unless the script fails in it.
    pub fn step(&mut self) -> Result<(), StepError> {
        match &mut self.goal {
            Some(goal) => *goal += 1,
            None => self.traced_step(false)?,
        }
        Ok(())
    }

    /// Chooses the frame to show, earlier or later. [`seek`](Self::seek) gets there.
    pub fn set_goal(&mut self, tick: u64) {
        (self.goal, self.in_control) = (Some(tick), false);
    }

    fn run_up(&self) -> u64 {
        let document = self.playback.document();
        let moves = (document.characters.len() * document.view_names().count()) as u64;
        let ticks = (TRACE_SECONDS * document.tick_rate).ceil() as u64;
        ticks.min(MAX_RUN_UP_TICKS).min(MAX_RUN_UP_MOVES.div_ceil(moves))
    }

    /// Simulates at most so many frames toward the goal.
    pub fn seek(&mut self, frames: u64) -> Result<Seek, StepError> {
        self.goal = self.goal.map(|goal| goal.min(self.playback.last_reachable()));
        let Some(goal) = self.goal else { return Ok(Seek::Reached) };
        let timeline = self.playback.timeline();
        if timeline.is_full() && goal > timeline.end() {
            self.goal = Some(timeline.end());
            return Ok(Seek::TooLong);
        }
        let traced = goal.saturating_sub(self.run_up())..goal;
        if !(traced.start..=goal).contains(&self.playback.tick()) {
            self.events.jumped = true;
            self.events.ticks.clear();
            self.playback.approach(traced.start, frames)?;
            self.reach(self.playback.tick());
        }
        let in_full = (FULL_RUN_UP * self.playback.document().tick_rate).ceil() as u64;
        for _ in 0..frames {
            if !traced.contains(&self.playback.tick()) {
                break;
            }
            self.traced_step(goal - self.playback.tick() > in_full)?;
        }
        self.goal.take_if(|goal| *goal == self.playback.tick());
        Ok(if self.goal.is_some() { Seek::Underway } else { Seek::Reached })
    }

    /// Simulates at most so many more frames of the timeline, and of each ghost. Gives whether all
    /// reach the end of the recording.
    pub fn survey(&mut self, frames: u64) -> Result<bool, StepError> {
        let end = self.end();
        let seconds = end as f64 / self.playback.document().tick_rate;
        Ok(self.playback.survey(end, frames)? & self.ghosts.survey(seconds, frames)?)
    }

    /// Keeps these ghosts, and no others. Any change but play drops them, so ask again after one.
    pub fn show_ghosts(&mut self, wanted: &[Variant]) -> Result<(), ScenarioError> {
        let revision = self.run().present.clone();
        self.ghosts.show(wanted, &revision, &self.playback)
    }

    pub fn ghost(&self, variant: Variant) -> Option<&Playback> {
        self.ghosts.get(variant)
    }

    /// Looks at a character in the view that plays it, as far as both runs have been surveyed.
    pub fn what_if_outcome(&mut self, character: usize) -> WhatIfOutcome {
        let end = self.end();
        self.ghosts.compare(&self.playback, end, character)
    }
}
