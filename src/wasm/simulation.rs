//! What `core.js` needs.

use super::to_js;
use crate::scenario::{self, Scenario};
use crate::sim;
use wasm_bindgen::prelude::*;

/// The simulation alone, behind `core.js`.
#[wasm_bindgen]
pub struct Simulation(sim::Simulation);

#[wasm_bindgen]
impl Simulation {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Result<Self, JsError> {
        Ok(Self(sim::Simulation::new(Scenario::from_json(scenario)?)?))
    }

    pub fn step(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.step());
    }

    pub fn position(&self) -> Vec<f64> {
        self.0.world(0).state(0).position.to_array().into()
    }

    #[wasm_bindgen(unchecked_return_type = "Frame[]")]
    pub fn frames(&self) -> JsValue {
        to_js(&self.0.frames().collect::<Vec<_>>())
    }
}

/// Checks a scenario, and gives whether it needs a navigation mesh baked before it can run.
#[wasm_bindgen(js_name = needsBaking)]
pub fn needs_baking(scenario: &str) -> Result<bool, JsError> {
    Ok(Scenario::from_json(scenario)?.needs_baking())
}

/// Decodes a file: UTF-8 or UTF-16.
#[wasm_bindgen(js_name = decodeFile)]
pub fn decode_file(bytes: &[u8]) -> Result<String, JsError> {
    Ok(scenario::decode_text(bytes)?)
}
