//! The largest obstacles that a character can pass.

use crate::session::stored::{pack, unpack};
use crate::tools::{self, settings::Pasted};
use crate::wasm::to_js;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

/// With a preset's text, for that preset. Each comes with its run, packed.
#[wasm_bindgen(js_name = reachOf, unchecked_return_type = "[Reach, Uint8Array | undefined][]")]
pub fn reach_of(
    scenario: &[u8],
    character: usize,
    preset: Option<String>,
) -> Result<Array, JsError> {
    let mut scenario = unpack(scenario)?;
    if let Some(text) = preset {
        scenario.document = scenario.document.with_live_settings();
        scenario.document.events.clear();
        scenario = Pasted::read(text.as_bytes())?.apply(&scenario, character, true)?;
    }
    let with_run = |reach: &tools::Reach| {
        Array::of2(
            &to_js(reach),
            &reach.scenario.as_ref().map(|run| Uint8Array::from(&pack(run)[..])).into(),
        )
    };
    Ok(tools::reach_of(&scenario, character)?.iter().map(with_run).collect())
}
