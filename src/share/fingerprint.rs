//! A few bytes that tell whether a run is the one that its sender saw, and if not, from when.

use crate::movement::{RuleChange, RuleChanges};
use crate::scenario::Document;
use crate::sim::Simulation;
use crate::sim::moment::{Log, Moment};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The most checks along a run. Each costs a byte.
const MAX_CHECKS: u64 = 40;

/// Hashes of a run's frames.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    last_tick: u64,
    /// The low byte of the running hash, at even intervals.
    checks: Vec<u8>,
    last_hash: u32,
}

/// How a replay compares with the sender's run. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replay {
    /// Every frame has the same bits.
    Matched,
    /// The first frame that differs is one of these.
    #[non_exhaustive]
    Differs {
        /// The earliest that it can be.
        from: u64,
        /// The latest.
        by: u64,
        /// The rules corrected since the first release that had decided something by then.
        changes: RuleChanges,
    },
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Matched => f.write_str("The replay matches the sender's, bit for bit."),
            Self::Differs { from, by, changes } => {
                let when = if from == by {
                    format!("tick {by}")
                } else {
                    format!("between ticks {from} and {by}")
                };
                write!(
                    f,
                    "The replay differs from the sender's, from {when}. The link was made by another version of SweepLab."
                )?;
                changes.iter().try_for_each(|change| {
                    write!(f, " A rule that has since been corrected acts there: {change}.")
                })
            }
        }
    }
}

/// The frames that are checked, which end with the last.
fn checked_ticks(last_tick: u64, count: u64) -> impl Iterator<Item = u64> {
    (1..=count).map(move |check| last_tick * check / count)
}

impl Fingerprint {
    /// `hashes` has one for each frame from 0.
    pub(crate) fn of(last_tick: u64, hashes: &mut dyn Iterator<Item = u32>) -> Self {
        Self::with_checks(last_tick, last_tick.clamp(1, MAX_CHECKS), hashes)
    }

    fn with_checks(last_tick: u64, count: u64, hashes: &mut dyn Iterator<Item = u32>) -> Self {
        let (mut next, mut last_hash) = (0, 0);
        let check = |tick: u64| {
            last_hash = hashes.nth((tick - next) as usize).unwrap_or_default();
            next = tick + 1;
            last_hash as u8
        };
        let checks = checked_ticks(last_tick, count).map(check).collect();
        Self { last_tick, checks, last_hash }
    }

    pub(super) fn fits(&self, last_tick: u64) -> bool {
        self.last_tick <= last_tick
            && (1..=self.last_tick.max(1)).contains(&(self.checks.len() as u64))
    }

    /// The last frame that it covers.
    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    pub(crate) fn compare_hashes(&self, hashes: &mut dyn Iterator<Item = u32>) -> Replay {
        let count = self.checks.len() as u64;
        let own = Self::with_checks(self.last_tick, count, hashes);
        if own == *self {
            return Replay::Matched;
        }
        let ticks: Vec<_> = checked_ticks(self.last_tick, count).collect();
        let first = own
            .checks
            .iter()
            .zip(&self.checks)
            .position(|(a, b)| a != b)
            .unwrap_or(ticks.len() - 1);
        Replay::Differs {
            from: first.checked_sub(1).map_or(0, |before| ticks[before] + 1),
            by: ticks[first],
            changes: RuleChanges::default(),
        }
    }

    /// Plays a simulation from frame 0, and compares.
    pub fn compare(&self, simulation: Simulation) -> Replay {
        let replay = self.compare_hashes(&mut simulation.clone().hashes());
        replay.with_changes(&simulation.scenario.document, |_| simulation.now.clone())
    }
}

impl Replay {
    /// Adds the corrected rules that can account for a difference: those that first acted where it
    /// began, or else any that had acted. `before` gives the run at or before a frame.
    pub(crate) fn with_changes(
        self,
        document: &Document,
        before: impl FnOnce(u64) -> Moment,
    ) -> Self {
        let Self::Differs { from, by, .. } = self else { return self };
        let mut now = before(from.saturating_sub(1));
        let mut acted_by = |tick| {
            while now.tick < tick {
                now.step(document, &mut Log::default());
            }
            let held_back = now.lanes.iter().flatten().any(|lane| lane.link.has_held_back);
            let ordered =
                (held_back && document.has_ordered_preset()).then_some(RuleChange::OrderedLinks);
            let worlds = now.hosts.iter().map(|host| host.peer.world());
            worlds.flat_map(|world| world.rule_changes().iter()).chain(ordered).collect()
        };
        let earlier: RuleChanges =
            if from > 0 { acted_by(from - 1) } else { RuleChanges::default() };
        let all: RuleChanges = acted_by(by);
        let first_here = all.iter().filter(|&change| !earlier.contains(change)).collect();
        let changes = if all == earlier { all } else { first_here };
        Self::Differs { from, by, changes }
    }
}
