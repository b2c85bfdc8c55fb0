//! Finding the value of a setting, or the guards, with which an expectation holds.

use crate::session::stored::unpack;
use crate::sim::Simulation;
use crate::wasm::to_js;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = findThreshold, unchecked_return_type = "Threshold")]
pub fn find_threshold(
    scenario: &[u8],
    expectation: usize,
    setting: &str,
) -> Result<JsValue, JsError> {
    let start = Simulation::new(unpack(scenario)?)?;
    Ok(to_js(&crate::tools::find_threshold(&start, expectation, setting)?))
}

#[wasm_bindgen(js_name = findDecidingGuards, unchecked_return_type = "GuardFinding | undefined")]
pub fn find_deciding_guards(scenario: &[u8], expectation: usize) -> Result<JsValue, JsError> {
    let start = Simulation::new(unpack(scenario)?)?;
    Ok(to_js(&crate::tools::find_deciding_guards(&start, expectation)))
}
