//! Levels, clips and sources that a scenario can use by name.
//!
//! Saved scenarios depend on these, so each is frozen: change one only under a new name.

mod clips;
mod course;
mod machines;
mod plot;

pub(super) use clips::ACTIONS;

use super::error::{self, Checked};
use super::level::LevelSpec;

type Recipe = fn() -> LevelSpec;

const LEVELS: &[(&str, Recipe)] = &[("course@1", course::level)];

pub(super) fn level(name: &str) -> Checked<LevelSpec> {
    error::find("built-in level", name, || LEVELS.iter().map(|(name, _)| *name))
        .map(|index| LEVELS[index].1())
}
