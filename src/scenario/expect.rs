//! The `expect` part of a scenario.

use super::error::{At, Checked, optional, require, within};
use super::script::{ExpectedMode, ExpectedState};
use super::{Document, TIME_SLACK};
use crate::movement::Mode;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;

/// The least and the most, each `None` for an open end.
pub(crate) type Range = [Option<f64>; 2];

/// How many of an expectation's ranges test each frame. The rest test the whole window.
pub(crate) const FRAME_RANGES: usize = 13;

pub(super) fn check_range(key: &str, range: Option<Range>) -> Checked {
    let Some([Some(min), Some(max)]) = range else { return Ok(()) };
    require(min <= max, "the minimum is above the maximum.").at(key)
}

/// Something that should happen to no character, in any level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub enum Fault {
    /// It drops through a hole or a crack, as opposed to off an open rim.
    ThroughGap,
    /// A moving shape pins it.
    Crushed,
    /// It stays inside a shape, or passes through one.
    Inside,
    /// It is held up by surfaces that it can't stand on, so its fall never ends.
    Wedged,
    /// It is in a small place that it can't walk, jump, crouch or swim out of.
    Stuck,
    /// It gains far more speed, or is moved much farther, than it could manage by itself.
    Thrown,
    /// It is stopped by something lower than a step, with room to stand beyond.
    Snagged,
    /// It shakes back and forth.
    Jittering,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ThroughGap => "through_gap",
            Self::Crushed => "crushed",
            Self::Inside => "inside",
            Self::Wedged => "wedged",
            Self::Stuck => "stuck",
            Self::Thrown => "thrown",
            Self::Snagged => "snagged",
            Self::Jittering => "jittering",
        })
    }
}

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
    /// One of the script's `modes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode_name: Option<ExpectedMode>,
    /// The script's variables by name. A vector's parts are `anchor.x` and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<ExpectedState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub z: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vx: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vy: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vz: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yaw: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh_x: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh_y: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh_z: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh_yaw: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrections: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub travel: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh_travel: Option<Range>,
    /// The farthest that the capsule goes from one frame of the window to the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub largest_move: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh_largest_move: Option<Range>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub never: Vec<Fault>,
}

impl Expectation {
    /// Every range that it may have, by key.
    pub fn ranges(&self) -> [(&'static str, Option<Range>); 17] {
        [
            ("x", self.x),
            ("y", self.y),
            ("z", self.z),
            ("speed", self.speed),
            ("vx", self.vx),
            ("vy", self.vy),
            ("vz", self.vz),
            ("yaw", self.yaw),
            ("mesh_x", self.mesh_x),
            ("mesh_y", self.mesh_y),
            ("mesh_z", self.mesh_z),
            ("mesh_yaw", self.mesh_yaw),
            ("corrections", self.corrections),
            ("travel", self.travel),
            ("mesh_travel", self.mesh_travel),
            ("largest_move", self.largest_move),
            ("mesh_largest_move", self.mesh_largest_move),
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

    pub(crate) fn check(&self, document: &Document) -> Checked {
        let character = document.find_character(self.character.as_deref()).at("character")?;
        let view = document.find_view(self.view.as_deref()).at("view")?;
        for (key, time) in [("at", self.at), ("from", self.from), ("to", self.to)] {
            optional(key, time, |time| {
                let in_run = time <= document.duration + 1.0 / document.tick_rate;
                within(time, super::TIMES).and(require(in_run, "is after the scenario's duration."))
            })?;
        }
        let windowed = self.from.is_some() || self.to.is_some();
        require(self.at.is_some() != windowed, "give either `at`, or `from` and `to`.")?;
        require(!self.window(document).is_empty(), "there is no frame between `from` and `to`.")?;
        for (key, range) in &self.ranges()[FRAME_RANGES..] {
            require(windowed || range.is_none(), "needs `from` and `to`.").at(key)?;
        }
        if !self.never.is_empty() {
            // Any other view moves it in bursts, and knows nothing of its input.
            let controls = document.owner_view(&document.characters[character])? == view;
            require(windowed, "needs `from` and `to`.")
                .and(require(controls, "needs the `view` that controls the character."))
                .at("never")?;
        }
        self.ranges().into_iter().try_for_each(|(key, range)| check_range(key, range))?;
        #[cfg(feature = "tools")]
        self.check_against(document.script.as_deref())?;
        require(self.tests_something(), "tests nothing; add a key such as `x` or `mode`.")
    }

    pub(super) fn tests_something(&self) -> bool {
        #[cfg(feature = "tools")]
        if self.mode_name.is_some() || self.variables().next().is_some() {
            return true;
        }
        self.mode.is_some()
            || !self.never.is_empty()
            || self.ranges().iter().any(|(_, range)| range.is_some())
    }
}
