//! The `expect` part of a scenario.

use super::error::{At, Checked, optional, require, within};
use super::{Document, TIME_SLACK};
use crate::movement::Mode;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The least and the most, each `None` for an open end.
pub(crate) type Range = [Option<f64>; 2];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Expectation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub z: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vz: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yaw: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrections: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub travel: Option<Range>,
}

impl Expectation {
    /// Every range that it may have, by key. The last tests the window; the others, each frame.
    pub fn ranges(&self) -> [(&'static str, Option<Range>); 8] {
        let Self { x, y, z, speed, vz, yaw, corrections, travel, .. } = *self;
        [
            ("x", x),
            ("y", y),
            ("z", z),
            ("speed", speed),
            ("vz", vz),
            ("yaw", yaw),
            ("corrections", corrections),
            ("travel", travel),
        ]
    }

    /// The frames that it tests.
    pub fn window(&self, document: &Document) -> RangeInclusive<u64> {
        let (rate, last) = (document.tick_rate, document.last_tick());
        if let Some(at) = self.at {
            let nearest = ((at * rate).round() as u64).min(last);
            return nearest..=nearest;
        }
        let first = ((self.from.unwrap_or(0.0) - TIME_SLACK) * rate).ceil() as u64;
        first..=self.to.map_or(last, |to| (((to + TIME_SLACK) * rate).floor() as u64).min(last))
    }

    pub(super) fn check(&self, document: &Document) -> Checked {
        document.find_character(self.character.as_deref()).at("character")?;
        document.find_view(self.view.as_deref()).at("view")?;
        for (key, time) in [("at", self.at), ("from", self.from), ("to", self.to)] {
            optional(key, time, |time| {
                let in_run = time <= document.duration + 1.0 / document.tick_rate;
                within(time, super::TIMES).and(require(in_run, "is after the scenario's duration."))
            })?;
        }
        let windowed = self.from.is_some() || self.to.is_some();
        require(self.at.is_some() != windowed, "give either `at`, or `from` and `to`.")?;
        require(!self.window(document).is_empty(), "there is no frame between `from` and `to`.")?;
        require(windowed || self.travel.is_none(), "needs `from` and `to`.").at("travel")?;
        for (key, range) in self.ranges() {
            if let Some([Some(min), Some(max)]) = range {
                require(min <= max, "the minimum is above the maximum.").at(key)?;
            }
        }
        let tests_something =
            self.mode.is_some() || self.ranges().iter().any(|(_, range)| range.is_some());
        require(tests_something, "tests nothing; add a key such as `x` or `mode`.")
    }
}
