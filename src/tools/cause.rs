//! Which decision of a trace explains a failure.

use crate::movement::trace::{CrouchOutcome, Event, JumpOutcome, LandingVerdict};
use crate::net::MoveTrace;
use std::mem::discriminant;

/// Seconds. A blocked character makes the same decisions again at least this often, so this much
/// trace holds them all.
pub const REPEAT_WINDOW: f64 = 0.1;

/// Corrections of errors that differ by more than this factor, plus a centimetre, have different causes.
const SAME_ERROR: f64 = 2.0;

/// A decision that changed where a character went.
#[derive(Clone, Copy, Debug)]
pub struct Cause {
    pub event: Event,
    /// Of decisions made together, the one with the most explains the others.
    pub weight: u8,
}

impl Cause {
    fn of(event: Event) -> Option<Self> {
        use LandingVerdict::{Ditch, Wedged};
        let weight = match event {
            Event::Correction { .. } | Event::ServerCheck { good: false, .. } => 10,
            Event::Crushed { .. } => 9,
            Event::PushOut { .. } => 8,
            Event::Launch { .. } | Event::Teleport { .. } | Event::Imparted { .. } => 7,
            Event::Landing { verdict: Ditch | Wedged, .. } | Event::Hop { .. } => 6,
            Event::StepUp(report) if report.rejection.is_some() => 5,
            Event::Ledge { .. } | Event::SwitchedOff { .. } => 5,
            Event::Jump { outcome: JumpOutcome::Held { .. } } => return None,
            Event::Jump { .. } | Event::Crouch { outcome: CrouchOutcome::Blocked, .. } => 4,
            Event::ModeChanged { .. } | Event::StepUp(_) => 3,
            Event::Landing { .. } => 2,
            Event::Slide { .. } => 1,
            _ => return None,
        };
        Some(Self { event, weight })
    }

    /// The weightiest in some updates of one character in one view.
    pub fn among(moves: &[MoveTrace], view: usize, character: usize) -> Option<Self> {
        let own =
            moves.iter().filter(|update| (update.view, update.character) == (view, character));
        let causes =
            own.flat_map(|update| &update.entries).filter_map(|entry| Self::of(entry.event));
        causes.max_by_key(|cause| cause.weight)
    }

    /// Whether both are the same test with the same outcome.
    pub fn is_like(&self, other: &Self) -> bool {
        fn alike<T>(a: T, b: T) -> bool {
            discriminant(&a) == discriminant(&b)
        }
        match (self.event, other.event) {
            (Event::StepUp(a), Event::StepUp(b)) => {
                a.rejection.as_ref().map(discriminant) == b.rejection.as_ref().map(discriminant)
            }
            (Event::Landing { verdict: a, .. }, Event::Landing { verdict: b, .. }) => alike(a, b),
            (Event::Jump { outcome: a }, Event::Jump { outcome: b }) => alike(a, b),
            (Event::Ledge { outcome: a, .. }, Event::Ledge { outcome: b, .. }) => a == b,
            (Event::ModeChanged { to: a, .. }, Event::ModeChanged { to: b, .. }) => a == b,
            (Event::SwitchedOff { mechanism: a }, Event::SwitchedOff { mechanism: b }) => a == b,
            (
                Event::Correction { wrong, right, .. },
                Event::Correction { wrong: was, right: is, .. },
            ) => {
                let [a, b] = [wrong.distance(right), was.distance(is)];
                a.max(b) <= SAME_ERROR * a.min(b) + 1.0
            }
            (a, b) => alike(a, b),
        }
    }

    /// The decision as a sentence that stands alone.
    pub fn sentence(&self) -> String {
        match self.event {
            Event::StepUp(report) => match report.rejection {
                Some(rejection) => format!("The step-up is rejected: {rejection}"),
                None => "A step-up is accepted.".into(),
            },
            // The trace calls these landings, which out of its context would mislead.
            Event::Landing { verdict: LandingVerdict::Ditch | LandingVerdict::Wedged, .. } => {
                "Opposed faces leave no way down, and neither is a floor.".into()
            }
            event => event.to_string(),
        }
    }
}
