//! Finding the value of a setting at which an expectation holds.

use crate::scenario::Scenario;
use crate::sim::Simulation;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = findThreshold, unchecked_return_type = "Threshold")]
pub fn find_threshold(
    scenario: &str,
    expectation: usize,
    setting: &str,
) -> Result<JsValue, JsError> {
    let start = Simulation::new(Scenario::from_json(scenario)?)?;
    Ok(serde_wasm_bindgen::to_value(&crate::tools::find_threshold(&start, expectation, setting)?)?)
}
