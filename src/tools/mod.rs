//! Work on a scenario that only some users need, and that the page fetches on demand.

mod ability;
mod account;
mod bake;
mod cause;
pub mod compare;
mod cpp;
mod guards;
pub(crate) mod hunt;
pub mod import;
// Only the page is given files without being told what they are.
#[cfg(any(test, all(feature = "wasm", target_arch = "wasm32")))]
pub(crate) mod kind;
mod minimize;
pub(crate) mod parse;
mod reach;
pub mod replay;
mod resume;
pub mod settings;
// The page's editor is its only user, so it is kept out of the Rust API.
#[cfg(any(test, all(feature = "wasm", target_arch = "wasm32")))]
pub(crate) mod edit;
mod threshold;
mod wording;

pub use ability::{
    AbilityReport, CorrectionStory, Mistake, Trial, TrialOutcome, ability_trial, check_ability,
    correction_story,
};
pub use account::{Account, Factor, Happening, Outcome, Question, WhatIf, account_of};
pub use bake::{BakeError, bake_nav_mesh};
pub use cpp::script_as_cpp;
pub use guards::{GuardFinding, find_deciding_guards};
pub use hunt::{Finding, HuntProgress, HuntReport, hunt};
pub use minimize::{MinimizeProgress, Minimized, Size, minimize, minimize_until};
pub use parse::ReadError;
pub use reach::{Obstacle, Reach, reach_of};
pub use threshold::{Threshold, find_threshold};

use crate::scenario::{Scenario, ScenarioError};
use std::sync::Arc;

/// Gives the scenario with whatever has to be baked before it can run: a navigation mesh for its
/// first nav walker, if it has one.
pub fn prepare(mut scenario: Scenario) -> Result<Scenario, ScenarioError> {
    let Some(walker) = scenario.document.nav_walker().filter(|_| scenario.needs_baking()) else {
        return Ok(scenario);
    };
    let shapes = scenario.document.level.expanded()?.shapes()?;
    let polygons =
        bake_nav_mesh(&scenario.build_level()?, &shapes, &walker.own_params()?, walker.position)
            .map_err(|error| ScenarioError::new(error.to_string()).under("level"))?;
    Arc::make_mut(&mut scenario.document.level).nav_mesh = Some(polygons);
    Ok(scenario)
}
