//! Stands in for `script.rs` in a build with no interpreter, which refuses to read a script, recorded states or level changes.

use super::characters::Overrides;
use super::error::{Checked, require};
use super::{Document, ScenarioError};
use crate::movement::{GameState, InputSlot, Level, ParamValue, World};
use serde::{Deserialize, Deserializer, Serialize, de};

const NEEDS_TOOLS: &str =
    "only a build with the `tools` feature runs scripts, recorded states and level changes";

#[derive(Clone, Debug, Serialize)]
pub enum ScriptSpec {}

pub type ExpectedState = ScriptSpec;
pub type ExpectedMode = ScriptSpec;

impl<'de> Deserialize<'de> for ScriptSpec {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom(NEEDS_TOOLS))
    }
}

impl ScenarioError {
    /// The scenario has a script, which this build can't run.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    pub(crate) fn needs_interpreter(&self) -> bool {
        self.message().starts_with(NEEDS_TOOLS)
    }
}

impl Document {
    pub(super) fn check_script(&self) -> Checked {
        Ok(())
    }

    pub(super) fn has_script_of(&self, _: &Self) -> bool {
        true
    }

    pub(super) fn add_script_to(&self, _: &mut Level) -> Checked {
        Ok(())
    }

    pub fn script_inputs(&self) -> impl Iterator<Item = (&str, InputSlot)> {
        std::iter::empty()
    }

    pub fn script_mode(&self, _: &World, _: usize) -> Option<u8> {
        None
    }

    pub fn script_state(&self, _: &GameState) -> Option<Vec<(&str, ParamValue)>> {
        None
    }

    pub(super) fn check_script_state(&self, values: &Overrides) -> Checked {
        require(values.0.is_empty(), "the scenario has no script.")
    }

    pub fn write_script_state(&self, _: &Overrides, _: &mut World, _: usize) {}

    pub(super) fn script_setting(&self, _: &str) -> Option<ParamValue> {
        None
    }

    pub(super) fn set_script_setting(&mut self, _: &str, _: &ParamValue) -> Option<Checked> {
        None
    }
}
