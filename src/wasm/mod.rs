//! The browser shell: thin bindings over the simulation. TypeScript's types are generated from these.
//!
//! It makes three modules: `core.js`'s with no further feature, the page's with `live`, and the
//! one that bakes with `tools`.

#[cfg(feature = "live")]
mod session;
#[cfg(feature = "live")]
mod sharing;
#[cfg(any(feature = "live", feature = "tools"))]
mod shelf;
#[cfg(any(feature = "tools", not(feature = "live")))]
mod simulation;
#[cfg(feature = "tools")]
mod tools;
#[cfg(feature = "live")]
mod views;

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

#[cfg(any(feature = "live", not(feature = "tools")))]
fn to_js(value: &impl serde::Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

/// Checks a scenario, and gives whether it needs a navigation mesh baked before it can run.
#[cfg(any(feature = "live", feature = "tools"))]
#[wasm_bindgen(js_name = needsBaking)]
pub fn needs_baking(scenario: &str) -> Result<bool, JsError> {
    #[cfg(feature = "live")]
    let read = shelf::read;
    #[cfg(not(feature = "live"))]
    let read = crate::scenario::Scenario::from_json;
    Ok(read(scenario)?.needs_baking())
}
