//! What `core.js` needs.

use super::to_js;
use crate::scenario::Scenario;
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
