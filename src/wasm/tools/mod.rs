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
use super::to_js;
use crate::scenario::{Scenario, decode_text};
use crate::session::prebuilt::Tree;
use crate::session::{self, stored};
use js_sys::Uint8Array;
use serde::Serialize;
use tsify::Tsify;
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

/// Takes in what `prebuild` gave, in steps, so that the page can draw between them.
#[wasm_bindgen]
pub struct Handover {
    packed: Vec<u8>,
    scenario: Option<Scenario>,
    tree: Tree,
}

#[wasm_bindgen]
impl Handover {
    #[wasm_bindgen(constructor)]
    pub fn new(packed: Vec<u8>) -> Self {
        Self { packed, scenario: None, tree: Tree::default() }
    }

    pub fn unpack(&mut self) -> Result<(), JsError> {
        self.scenario = Some(stored::unpack(&std::mem::take(&mut self.packed))?);
        Ok(())
    }

    #[wasm_bindgen(js_name = readTree)]
    pub fn read_tree(&mut self, bytes: &[u8]) {
        self.tree = Tree::read(bytes);
    }

    pub fn open(self) -> Result<Session, JsError> {
        let scenario = self.scenario.expect("it is unpacked first");
        Ok(Session::of(session::Session::with_tree(scenario, self.tree)?))
    }
}

#[derive(Serialize, Tsify)]
pub struct Prebuilt {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    packed: Uint8Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    tree: Uint8Array,
}

/// Does the slow part of opening a scenario, which is packed or else a file's bytes.
#[wasm_bindgen(unchecked_return_type = "Prebuilt")]
pub fn prebuild(bytes: &[u8], is_packed: bool) -> Result<JsValue, JsError> {
    let scenario = crate::tools::prepare(match is_packed {
        true => stored::unpack(bytes)?,
        false => Scenario::from_json(&decode_text(bytes)?)?,
    })?;
    let packed = stored::pack(&scenario)[..].into();
    let tree = session::Session::new(scenario, None)?.tree()[..].into();
    Ok(to_js(&Prebuilt { packed, tree }))
}

/// Gives the scenario with a navigation mesh, if it needs one.
#[wasm_bindgen]
pub fn prepare(scenario: &str) -> Result<String, JsError> {
    Ok(crate::tools::prepare(Scenario::from_json(scenario)?)?.to_json())
}
