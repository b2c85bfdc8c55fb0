//! The whole story of one character on one peer: every call, every event and every change of
//! position or velocity, in moves and between them, each with the line of code that reported it.
//!
//! An [`Observer`](super::Observer) hears an outline of each move, which is cheap enough to keep
//! for every tick. This is recorded only for a tick that someone looks into.

use super::{Cause, Event, Function};
use glam::DVec3;
use serde::Serialize;
use std::panic::Location;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// `core.js` explains no ticks, so its module has none of this code.
pub const HAS_DETAIL: bool = cfg!(any(feature = "live", not(feature = "wasm")));

/// Centimetres, or cm/s. A smaller change is rounding, as when a velocity is derived from a move.
const NEGLIGIBLE: f64 = 1e-7;

/// A line of code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Site {
    /// A path in this crate, or `script` for the scenario's script.
    pub file: &'static str,
    /// Counted from 1.
    pub line: u32,
}

impl Site {
    #[track_caller]
    pub(crate) const fn of_caller() -> Self {
        let location = Location::caller();
        Self { file: location.file(), line: location.line() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct DetailEntry {
    pub depth: usize,
    pub event: Event,
    pub site: Site,
}

#[derive(Default)]
struct Log {
    entries: Vec<DetailEntry>,
    depth: usize,
}

/// It is shared, so that a [`Call`] can end itself while the world is borrowed.
pub struct Detail {
    pub character: usize,
    log: Mutex<Log>,
}

/// Later events belong to a function for as long as this lives.
#[must_use]
pub struct Call(Option<(Arc<Detail>, usize)>);

impl Call {
    pub const UNRECORDED: Self = Self(None);
}

impl Drop for Call {
    #[inline]
    fn drop(&mut self) {
        if let Some((detail, depth)) = self.0.as_ref().filter(|_| HAS_DETAIL) {
            detail.log().depth = *depth;
        }
    }
}

impl Detail {
    pub fn of(character: usize) -> Arc<Self> {
        Arc::new(Self { character, log: Mutex::default() })
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    #[inline(never)]
    pub fn push(&self, event: Event, site: Site) {
        let log = &mut *self.log();
        log.entries.push(DetailEntry { depth: log.depth, event, site });
    }

    /// Enters functions, each within the one before.
    #[cold]
    #[inline(never)]
    pub fn call(self: &Arc<Self>, functions: &[Function], site: Site) -> Call {
        let outer = self.log().depth;
        for &function in functions {
            self.push(Event::Enter { function }, site);
            self.log().depth += 1;
        }
        Call(Some((self.clone(), outer)))
    }

    #[cold]
    #[inline(never)]
    pub fn account(&self, cause: Cause, position: DVec3, velocity: DVec3, site: Site) {
        if position.length() > NEGLIGIBLE || velocity.length() > NEGLIGIBLE {
            self.push(Event::Change { cause, position, velocity }, site);
        }
    }

    /// Takes what has been recorded.
    pub fn take(&self) -> Vec<DetailEntry> {
        std::mem::take(&mut self.log().entries)
    }
}
