//! The browser shell: thin bindings over the core. TypeScript's types are generated from these.
//!
//! It makes three modules: `core.js`'s with no further feature, the element's with `live`, and with
//! `live` and `tools` the large one, which has everything.

mod allocator;
#[cfg(feature = "live")]
mod deadline;
#[cfg(feature = "live")]
mod inspect;
#[cfg(feature = "live")]
mod open;
#[cfg(feature = "live")]
mod recording;
#[cfg(feature = "live")]
mod session;
#[cfg(any(feature = "tools", not(feature = "live")))]
mod simulation;
#[cfg(all(feature = "live", feature = "tools"))]
mod tools;
#[cfg(feature = "live")]
mod views;
#[cfg(any(feature = "tools", not(feature = "live")))]
mod world;

use crate::scenario::ScenarioError;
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

fn to_js(value: &impl serde::Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

/// Frames, whose `state` is a plain object.
fn frames_to_js(simulation: &crate::sim::Simulation) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true);
    serde::Serialize::serialize(&simulation.frames().collect::<Vec<_>>(), &serializer)
        .unwrap_throw()
}

/// Nothing, in place of the error, if only the large module can read the scenario.
fn unless_scripted<T>(read: Result<T, ScenarioError>) -> Result<Option<T>, ScenarioError> {
    match read {
        #[cfg(not(feature = "tools"))]
        Err(error) if error.needs_interpreter() => Ok(None),
        read => read.map(Some),
    }
}

/// By way of JSON, whose reader is in the module anyway and names the field at fault.
#[cfg(feature = "live")]
fn from_js<T: serde::de::DeserializeOwned>(value: &JsValue) -> Result<T, JsError> {
    let text = js_sys::JSON::stringify(value).ok().and_then(|text| text.as_string());
    Ok(crate::scenario::parse_json(&text.unwrap_or_default())?)
}
