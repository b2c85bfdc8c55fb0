//! Errors that say where in a file the fault is.

use crate::scenario::ScenarioError;
use std::fmt;

/// Why a level, settings or a log can't be read, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(String);

impl ReadError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    /// Whether one line is at fault, in a file that may otherwise be sound.
    #[cfg(any(test, all(feature = "wasm", target_arch = "wasm32")))]
    pub(crate) fn is_on_line(&self) -> bool {
        self.0.starts_with("line ")
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ReadError {}

impl From<ScenarioError> for ReadError {
    fn from(error: ScenarioError) -> Self {
        Self(error.to_string())
    }
}

pub(crate) type Read<T = ()> = Result<T, ReadError>;

/// Returns from the function with a formatted [`ReadError`].
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::tools::ReadError::new(format!($($message)+)))
    };
}
pub(crate) use refuse;

pub(crate) fn check_size(length: usize, limit: usize) -> Read {
    if length > limit {
        refuse!("it is larger than the limit of {} MB.", limit / 1_000_000);
    }
    Ok(())
}
