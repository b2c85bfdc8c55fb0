//! Why a run could not start.

use crate::movement::StepError;
use crate::scenario::ScenarioError;
use std::fmt;

/// Why [`Simulation::try_new`](super::Simulation::try_new) gave no simulation.
#[derive(Debug)]
#[non_exhaustive]
pub enum StartError {
    /// Something in the scenario is wrong.
    Scenario(ScenarioError),
    /// Spawning the characters could not be finished.
    Step(StepError),
}

impl StartError {
    pub(super) fn into_scenario_error(self) -> ScenarioError {
        match self {
            Self::Scenario(error) => error,
            Self::Step(error) => ScenarioError::new(error.to_string()),
        }
    }
}

impl From<ScenarioError> for StartError {
    fn from(error: ScenarioError) -> Self {
        Self::Scenario(error)
    }
}

impl From<StepError> for StartError {
    fn from(error: StepError) -> Self {
        Self::Step(error)
    }
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scenario(error) => error.fmt(f),
            Self::Step(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for StartError {}
