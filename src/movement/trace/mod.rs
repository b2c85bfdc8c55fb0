//! What the movement code reports: every query, and every decision with the numbers compared.
//!
//! An [`Event`] displays as a plain sentence.

mod detail;
mod event;
mod function;
mod guard;
mod label;
mod reasons;

pub use detail::Site;
pub use event::{Event, FloorReport, Purpose, StepReport};
pub use function::Function;
pub use guard::Guard;
pub use label::Label;
pub use reasons::{
    AuthorityOutcome, Cause, CrouchOutcome, FloorVerdict, JumpOutcome, LandingVerdict,
    LedgeOutcome, Mechanism, NetStep, PushOutcome, ScriptAct, StepRejection, TwoWallRule,
};

pub(crate) use detail::{Call, Detail, DetailEntry, HAS_DETAIL};

use serde::Serialize;

/// Receives the events of one update, in order.
pub trait Observer {
    /// A query or decision, or the start of a function.
    fn event(&mut self, event: Event);

    /// The end of the function most recently entered.
    fn leave(&mut self) {}
}

/// An event and how many functions deep it happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// 0 for the outermost function.
    pub depth: usize,
    /// What happened.
    pub event: Event,
}

/// An observer that keeps everything.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// The events so far.
    pub entries: Vec<Entry>,
    depth: usize,
}

impl Observer for Recorder {
    fn event(&mut self, event: Event) {
        self.entries.push(Entry { depth: self.depth, event });
        if matches!(event, Event::Enter { .. }) {
            self.depth += 1;
        }
    }

    fn leave(&mut self) {
        self.depth = self.depth.saturating_sub(1);
    }
}
