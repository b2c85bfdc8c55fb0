//! Runs a scenario: every peer on one clock, joined by simulated links.

mod clock;
pub(crate) mod controller;
#[cfg(all(
    feature = "wasm",
    target_arch = "wasm32",
    any(feature = "tools", not(feature = "live"))
))]
pub(crate) mod driven;
mod error;
mod events;
pub(crate) mod fault;
mod frame;
mod hash;
pub(crate) mod host;
pub(crate) mod moment;
mod route;
#[cfg(feature = "tools")]
mod script;
#[cfg(feature = "tools")]
mod trial;
pub(crate) mod verdict;

pub use error::{StartError, Stop};
pub use frame::{Frame, StateFrame, TriggerFrame};
pub use verdict::{Checker, Verdict};

use crate::collision::Budget;
use crate::movement::trace::{Detail, DetailEntry};
use crate::movement::{StepError, World};
use crate::net::{MeshPose, MoveTrace};
use crate::scenario::{Scenario, ScenarioError};
use moment::{Log, Moment};
use std::sync::Arc;

/// A scenario being played forward. The same scenario always gives the same bits.
#[derive(Clone)]
pub struct Simulation {
    pub(crate) scenario: Scenario,
    pub(crate) now: Moment,
}

impl Simulation {
    /// Builds the level and spawns the characters, which gives frame 0.
    pub fn new(scenario: Scenario) -> Result<Self, ScenarioError> {
        Self::try_new(scenario, Budget::UNLIMITED).map_err(StartError::into_scenario_error)
    }

    /// As [`new`](Self::new), but gives up once spawning has cost more than `budget`. Building the
    /// level is not counted: a scenario's own limits bound that.
    pub fn try_new(scenario: Scenario, budget: Budget) -> Result<Self, StartError> {
        if scenario.needs_baking() {
            let message = "a character uses nav_walking, so a navigation mesh must be baked first. Call `prepare` on the scenario.";
            return Err(ScenarioError::new(message).under("level.nav_mesh").into());
        }
        let now = Moment::try_new(&scenario.document, &Arc::new(scenario.build_level()?), budget)?;
        Ok(Self { scenario, now })
    }

    /// The scenario.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The number of the present frame.
    pub fn tick(&self) -> u64 {
        self.now.tick
    }

    /// Why its script has stopped it, if it has. Frames are still counted, and nothing moves.
    pub fn stop(&self) -> Option<&Stop> {
        self.now.stop.as_deref()
    }

    /// Advances one frame. It does not stop at the scenario's duration.
    pub fn step(&mut self) {
        self.now.step(&self.scenario.document, &mut Log::default());
    }

    /// As [`step`](Self::step), but gives up once the frame has cost more than `budget`. The
    /// simulation is then part of the way through the frame, and only an earlier clone can go on.
    pub fn try_step(&mut self, budget: Budget) -> Result<(), StepError> {
        self.now.try_step(&self.scenario.document, &mut Log::default(), budget)
    }

    /// Advances one frame, and gives the trace of every update in it.
    pub fn step_traced(&mut self) -> Vec<MoveTrace> {
        let mut log = Log::tracing();
        self.now.step(&self.scenario.document, &mut log);
        log.journal.moves
    }

    /// As [`step_traced`](Self::step_traced), and gives all that each view did with one character.
    pub(crate) fn step_in_detail(
        &mut self,
        character: usize,
    ) -> (Vec<MoveTrace>, Vec<Vec<DetailEntry>>) {
        let mut details = Vec::new();
        for host in &mut self.now.hosts {
            details.push(Detail::of(character));
            host.peer.world_mut().set_detail(details.last().cloned());
        }
        let moves = self.step_traced();
        self.now.hosts.iter_mut().for_each(|host| host.peer.world_mut().set_detail(None));
        (moves, details.iter().map(|detail| detail.take()).collect())
    }

    /// A view's ticks a second. Panics past the last view.
    pub fn view_rate(&self, view: usize) -> f64 {
        self.now.hosts[view].ticker.rate
    }

    /// Where a view draws a character. Panics if either does not exist.
    pub fn mesh_pose(&self, view: usize, character: usize) -> MeshPose {
        self.now.hosts[view].peer.mesh_pose(character)
    }

    /// One view's world: 0 is the authority's, and the clients' follow. Panics past the last.
    pub fn world(&self, view: usize) -> &World {
        self.now.hosts[view].peer.world()
    }
}
