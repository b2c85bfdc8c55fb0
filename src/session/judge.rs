//! Tests a run's expectations, a few frames at a time.

use super::Playback;
use crate::collision::Budget;
use crate::movement::StepError;
use crate::sim::{Checker, Simulation, Verdict};

/// It plays its own copy of the scenario from the start, and knows nothing of later changes.
pub struct Judge {
    simulation: Simulation,
    checker: Checker,
}

impl Judge {
    pub fn of(playback: &Playback) -> Self {
        let simulation = playback.resumed_before(0);
        let mut checker = Checker::new(&simulation);
        checker.observe(&simulation);
        Self { simulation, checker }
    }

    #[cfg(feature = "live")]
    pub fn checker(&self) -> &Checker {
        &self.checker
    }

    /// Tests at most so many more frames, and gives the verdicts once all are in.
    pub fn advance(&mut self, frames: u64) -> Result<Option<Vec<Verdict>>, StepError> {
        let Self { simulation, checker } = self;
        let document = &simulation.scenario.document;
        let ends = document.expect.iter().map(|expectation| *expectation.window(document).end());
        let last = ends.max().unwrap_or_default();
        for _ in 0..frames.min(last - simulation.tick()) {
            let stepped = simulation.try_step(Budget::PAGE_FRAME);
            if simulation.stop().is_some() {
                return Ok(Some(checker.verdicts()));
            }
            stepped?;
            checker.observe(simulation);
        }
        Ok((simulation.tick() == last).then(|| checker.verdicts()))
    }
}
