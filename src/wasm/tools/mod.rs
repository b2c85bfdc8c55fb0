//! The tools, which only the module that is fetched on demand has. Long jobs run in a worker, and
//! take and give scenarios packed.

mod account;
mod edit;
mod hunt;
mod import;
mod judge;
mod reach;
mod replay;
mod script;
mod threshold;

use super::session::Session;
use crate::scenario::Scenario;
use crate::session::{self, stored};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Session {
    /// Takes a scenario that a worker has made.
    #[wasm_bindgen(js_name = fromPacked)]
    pub fn from_packed(bytes: &[u8]) -> Result<Session, JsError> {
        let scenario = crate::tools::prepare(stored::unpack(bytes)?)?;
        Ok(Session::of(session::Session::new(scenario, None)?))
    }
}

/// Gives the scenario with a navigation mesh, if it needs one.
#[wasm_bindgen]
pub fn prepare(scenario: &str) -> Result<String, JsError> {
    Ok(crate::tools::prepare(Scenario::from_json(scenario)?)?.to_json())
}
