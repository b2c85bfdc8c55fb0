//! Why a run could not start, or has stopped.

use crate::movement::{Hook, HookError, StepError};
use crate::scenario::ScenarioError;
use std::fmt;

/// Where a script's error has stopped a run. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// The frame that could not be finished.
    pub tick: u64,
    /// The index of the view in which it failed.
    pub view: usize,
    /// The index of the character that it was moving.
    pub character: usize,
    /// The hook that was running.
    pub hook: Hook,
    /// What went wrong, and on which line.
    pub error: HookError,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the script stopped at tick {}, in {}, {}", self.tick, self.hook, self.error)
    }
}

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
    pub(crate) fn into_scenario_error(self) -> ScenarioError {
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
