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

#[test]
fn what_is_built_in_never_changes() {
    let hash = |text: &str| {
        text.bytes()
            .fold(0u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
    };
    let course = serde_json::to_string(&level("course@1").unwrap()).unwrap();
    assert_eq!(hash(&course), 10_349_429_725_258_570_290, "give a changed course a new name");
}
