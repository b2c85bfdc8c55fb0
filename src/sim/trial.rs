//! What the tools need to run many variants of one scenario.

use super::moment::Moment;
use super::{Simulation, StartError};
use crate::collision::Budget;
use crate::movement::Level;
use crate::scenario::characters::Keyframe;
use crate::scenario::{Document, Scenario, ScenarioError};
use std::sync::Arc;

impl Simulation {
    /// As `new`, with the document's level built already.
    pub(crate) fn on_level(document: Document, level: &Arc<Level>) -> Result<Self, ScenarioError> {
        let now = Moment::try_new(&document, level, Budget::UNLIMITED)
            .map_err(StartError::into_scenario_error)?;
        Ok(Self { scenario: Scenario { document }, now })
    }

    /// Writes a keyframe for the first character's next tick, so that the scenario replays it.
    pub(crate) fn press(&mut self, key: Keyframe) {
        let document = &mut self.scenario.document;
        let at = document.start_of_tick(self.now.tick);
        document.characters[0].inputs.push(Keyframe { at, ..key });
    }

    /// The index of the waypoint that a character is making for.
    pub(crate) fn waypoint(&self, view: usize, character: usize) -> Option<usize> {
        let spec = &self.scenario.document.characters[character];
        self.now.hosts[view].controllers[character].leg(spec).map(|route| route.leg)
    }
}

impl Document {
    /// A short number for the time of a frame. A keyframe there acts on the tick after that frame.
    pub(crate) fn start_of_tick(&self, tick: u64) -> f64 {
        let scale = if self.tick_rate <= 100.0 { 1e3 } else { 1e6 };
        (tick as f64 * scale / self.tick_rate).floor() / scale
    }

    /// A short number for the time of a frame. A window that ends there includes that frame.
    pub(crate) fn end_at_tick(&self, tick: u64) -> f64 {
        let scale = if self.tick_rate <= 100.0 { 1e3 } else { 1e6 };
        (tick as f64 * scale / self.tick_rate).ceil() / scale
    }
}
