//! The browser shell: thin bindings over the simulation. TypeScript's types are generated from these.
//!
//! With the `tools` feature it is instead the second module, which is fetched only when needed.

#[cfg(not(feature = "tools"))]
mod session;
#[cfg(not(feature = "tools"))]
mod simulation;
#[cfg(feature = "tools")]
mod tools;
#[cfg(not(feature = "tools"))]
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

#[cfg(not(feature = "tools"))]
fn to_js(value: &impl serde::Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}
