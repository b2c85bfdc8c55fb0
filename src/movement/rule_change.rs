//! The rules that have been corrected since the first release, which can change an old link's replay.

use std::fmt;

/// A corrected rule. It displays as what holds now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum RuleChange {
    StepOntoUnwalkableFloor,
    EdgeLanding,
    WedgedVelocity,
    BaseTurn,
    AttachedShapes,
    FastShapes,
    OrderedLinks,
}

impl RuleChange {
    const ALL: [Self; 7] = [
        Self::StepOntoUnwalkableFloor,
        Self::EdgeLanding,
        Self::WedgedVelocity,
        Self::BaseTurn,
        Self::AttachedShapes,
        Self::FastShapes,
        Self::OrderedLinks,
    ];
}

impl fmt::Display for RuleChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StepOntoUnwalkableFloor => {
                "a step-up is kept when the floor after it is unwalkable"
            }
            Self::EdgeLanding => {
                "an edge is no landing on a floor found by the line or by perching"
            }
            Self::WedgedVelocity => "a wedged walker keeps its velocity",
            Self::BaseTurn => {
                "a platform does not turn a character whose rotation options are all off"
            }
            Self::AttachedShapes => "what is attached to a platform does not block the ride",
            Self::FastShapes => "a fast shape pushes a character, and does not pass through it",
            Self::OrderedLinks => "the links `average` and `bad` keep packets in order",
        })
    }
}

/// A set of corrected rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleChanges(u32);

impl RuleChanges {
    pub(crate) fn insert(&mut self, change: RuleChange) {
        self.0 |= 1 << change as u32;
    }

    /// Whether it holds this one.
    pub fn contains(self, change: RuleChange) -> bool {
        self.0 >> change as u32 & 1 == 1
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = RuleChange> {
        RuleChange::ALL.into_iter().filter(move |&change| self.contains(change))
    }
}

impl FromIterator<RuleChange> for RuleChanges {
    fn from_iter<I: IntoIterator<Item = RuleChange>>(changes: I) -> Self {
        let mut all = Self::default();
        changes.into_iter().for_each(|change| all.insert(change));
        all
    }
}
