//! The user's work in a session, by a handle of its own. A panic leaves a session borrowed for
//! good, and this can still be saved.

use super::from_js;
use super::inspect::param_values;
use super::session::Session;
use crate::session::Run;
use crate::session::stored::{self, Parts};
use js_sys::{Map, Uint8Array};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Parts by key, on the JavaScript side.
pub struct PartMap {
    known: Map,
    /// Those that the run has said it needs.
    needed: Map,
}

impl From<Map> for PartMap {
    fn from(known: Map) -> Self {
        Self { known, needed: Map::new() }
    }
}

impl Parts for PartMap {
    fn keep(&mut self, key: &str) -> bool {
        let (key, bytes) = (key.into(), self.known.get(&key.into()));
        if !bytes.is_undefined() {
            self.needed.set(&key, &bytes);
        }
        self.needed.has(&key)
    }

    fn put(&mut self, key: &str, bytes: &[u8]) {
        self.needed.set(&key.into(), &Uint8Array::from(bytes));
    }

    fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.known.get(&key.into()).dyn_ref().map(Uint8Array::to_vec)
    }
}

#[wasm_bindgen]
pub struct Recording(Rc<RefCell<Run>>);

#[wasm_bindgen]
impl Session {
    pub fn recording(&self) -> Recording {
        Recording(self.inner.shared_run())
    }
}

#[wasm_bindgen]
impl Recording {
    /// The scenario as JSON, with everything recorded so far.
    pub fn text(&self) -> Result<String, JsError> {
        Ok(self.0.borrow().scenario()?.to_json())
    }

    /// The same, to be opened as `presentation` says.
    pub fn presented(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Presentation")] presentation: &JsValue,
    ) -> Result<String, JsError> {
        Ok(self.0.borrow().presented(from_js(presentation)?)?.to_json())
    }

    /// The scenario, for a worker.
    pub fn pack(&self) -> Result<Vec<u8>, JsError> {
        Ok(stored::pack(&self.0.borrow().scenario()?))
    }

    /// The whole run, with its steps to undo. Parts that are `known` are not encoded again.
    #[wasm_bindgen(unchecked_return_type = "[head: string, parts: Map<string, Uint8Array>]")]
    pub fn store(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] known: Map,
    ) -> Result<js_sys::Array, JsError> {
        let mut parts = PartMap::from(known);
        let head = self.0.borrow_mut().store(&mut parts)?;
        Ok(js_sys::Array::of2(&head.into(), &parts.needed))
    }

    /// A character's settings with every change that the user has made, in the order of `paramInfo`.
    #[wasm_bindgen(unchecked_return_type = "ParamValue[]")]
    pub fn settings(&self, character: usize) -> Result<JsValue, JsError> {
        // Before the start, none of the scenario's own events has acted.
        param_values(&self.0.borrow().scenario()?.document.with_live_settings(), character, -1.0)
    }
}
