//! The ways to a session. A level crosses into the module here, and is held by handle from then on.

use super::recording::PartMap;
use super::session::Session;
use super::unless_scripted;
use crate::scenario::{Scenario, ScenarioError};
use crate::session::{self, Run};
use crate::share::{self, Shared};
use js_sys::Map;
use wasm_bindgen::prelude::*;

/// `None` if a navigation mesh must be baked first, and this module can't.
fn start(scenario: Scenario) -> Result<Option<Session>, ScenarioError> {
    #[cfg(feature = "tools")]
    let scenario = crate::tools::prepare(scenario)?;
    if scenario.needs_baking() {
        return Ok(None);
    }
    session::Session::new(scenario, None).map(|inner| Some(Session::of(inner)))
}

/// Each way in gives nothing if the scenario needs the large module.
#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(text: &str) -> Result<Option<Session>, JsError> {
        Ok(unless_scripted(Scenario::from_json(text))?.map_or(Ok(None), start)?)
    }

    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(link: &str) -> Result<Option<Session>, JsError> {
        let Some(Shared { scenario, fingerprint }) = unless_scripted(Shared::from_link(link))?
        else {
            return Ok(None);
        };
        let mut session = start(scenario)?;
        if let Some(session) = &mut session {
            session.inner.expect_replay(fingerprint);
        }
        Ok(session)
    }

    /// Takes what `Recording.store` gave, in this module or another.
    #[wasm_bindgen(js_name = fromStored)]
    pub fn from_stored(
        head: &str,
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] parts: Map,
    ) -> Result<Option<Session>, JsError> {
        let run = unless_scripted(Run::restore(head, &PartMap::from(parts)))?;
        Ok(run.map(session::Session::resume).transpose()?.map(Session::of))
    }

    #[wasm_bindgen(js_name = withTwoClients)]
    pub fn with_two_clients(&self) -> Result<Session, JsError> {
        Ok(Session::of(self.inner.with_two_clients()?))
    }
}

#[wasm_bindgen(js_name = isLink)]
pub fn is_link(text: &str) -> bool {
    share::is_link(text)
}

/// Refuses a file that is too large, before it is read.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(bytes: f64) -> Result<(), JsError> {
    Ok(crate::scenario::check_size(bytes as usize)?)
}

#[wasm_bindgen(js_name = decodeFile)]
pub fn decode_file(bytes: &[u8]) -> Result<String, JsError> {
    Ok(crate::scenario::decode_text(bytes)?)
}
