//! Why a world has stopped updating its characters.

use std::fmt;

/// Why an update, or a frame, could not be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepError {
    /// It needed more work than its [`Budget`](crate::collision::Budget) allowed.
    OverBudget,
}

impl fmt::Display for StepError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OverBudget => f.write_str("one frame needs more work than its budget allows"),
        }
    }
}

impl std::error::Error for StepError {}
