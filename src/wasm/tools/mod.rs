//! The tools, which only the module that is fetched on demand has. Long jobs run in a worker, and
//! take and give scenarios packed.

mod edit;
mod hunt;
mod import;
mod threshold;

use crate::scenario::Scenario;
use wasm_bindgen::prelude::*;

/// Gives the scenario with a navigation mesh, if it needs one.
#[wasm_bindgen]
pub fn prepare(scenario: &str) -> Result<String, JsError> {
    Ok(crate::tools::prepare(Scenario::from_json(scenario)?)?.to_json())
}
