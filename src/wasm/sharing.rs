//! Links and bug reports.

use super::session::{Session, from_js};
use crate::share::{self, Replay, Shared};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Session {
    /// The scenario with everything recorded so far, to be opened as `presentation` says.
    pub fn presented(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Presentation")] presentation: &JsValue,
    ) -> Result<String, JsError> {
        Ok(super::shelf::write(self.0.presented(from_js(presentation)?)?))
    }

    /// Throws if the scenario is too large for one.
    pub fn link(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Presentation")] presentation: &JsValue,
        base_url: &str,
    ) -> Result<String, JsError> {
        Ok(self.0.shared(from_js(presentation)?)?.to_link(base_url)?)
    }

    /// A bug report on the present frame, in Markdown.
    pub fn report(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Presentation")] presentation: &JsValue,
        link: Option<String>,
        view: usize,
        character: usize,
    ) -> Result<String, JsError> {
        let scenario = self.0.presented(from_js(presentation)?)?;
        Ok(share::bug_report(&scenario, link.as_deref(), &self.0.explain(view, character)))
    }
}

/// A link that has been read.
#[wasm_bindgen]
pub struct OpenedLink(Shared);

#[wasm_bindgen]
impl OpenedLink {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Self, JsError> {
        Ok(Self(Shared::from_link(text)?))
    }

    pub fn scenario(&self) -> String {
        self.0.scenario.to_json()
    }

    /// Whether the session replays as the sender's did, and the sentence that says so. Nothing until
    /// enough of it has been surveyed.
    #[wasm_bindgen(unchecked_return_type = "[matched: boolean, sentence: string] | undefined")]
    pub fn compare(&self, session: &Session) -> JsValue {
        let replay = session.0.replay_against(&self.0.fingerprint);
        super::to_js(&replay.map(|replay| (replay == Replay::Matched, replay.to_string())))
    }
}

#[wasm_bindgen(js_name = isLink)]
pub fn is_link(text: &str) -> bool {
    share::is_link(text)
}
