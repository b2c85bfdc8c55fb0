//! The browser shell: thin bindings over the simulation. TypeScript's types are generated from these.

mod session;
mod views;

use crate::scenario::{self, Scenario};
use crate::sim;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const VECTORS: &str = "
export type DVec3 = [number, number, number];
export type DQuat = [number, number, number, number];
";

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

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
#[wasm_bindgen(js_name = decodeText)]
pub fn decode_text(bytes: &[u8]) -> Result<String, JsError> {
    Ok(scenario::decode_text(bytes)?)
}
