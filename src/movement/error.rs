//! Why a world has stopped updating its characters.

use super::{Hook, HookError};
use std::fmt;

/// Why an update, or a frame, could not be finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepError {
    /// It needed more work than its [`Budget`](crate::collision::Budget) allowed.
    OverBudget,
    /// One of the game's hooks failed.
    #[non_exhaustive]
    Hook {
        /// The index of the character that it was moving.
        character: usize,
        /// Which hook it was.
        hook: Hook,
        /// What it reported.
        error: HookError,
    },
}

impl fmt::Display for StepError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OverBudget => f.write_str("one frame needs more work than its budget allows"),
            Self::Hook { character, hook, error } => {
                write!(f, "{hook} failed for character {character}: {error}")
            }
        }
    }
}

impl std::error::Error for StepError {}
