//! Explaining a stretch, and following one move.

use crate::explain::journey;
use crate::session::stored::unpack;
use crate::sim::Simulation;
use crate::wasm::session::Session;
use crate::wasm::{from_js, to_js};
use js_sys::Function;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = accountOf, unchecked_return_type = "Account")]
pub fn account_of(
    scenario: &[u8],
    #[wasm_bindgen(unchecked_param_type = "Question")] question: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "(done: number, all: number) => void")]
    progress: &Function,
) -> Result<JsValue, JsError> {
    let tell =
        |done: usize, all: usize| drop(progress.call2(&JsValue::NULL, &done.into(), &all.into()));
    let start = Simulation::new(unpack(scenario)?)?;
    Ok(to_js(&crate::tools::account_of(&start, &from_js(question)?, tell)?))
}

#[wasm_bindgen]
impl Session {
    /// Follows the move that a character's player made for a frame, past the present if need be.
    #[wasm_bindgen(unchecked_return_type = "Leg[]")]
    pub fn journey(&self, tick: u32, character: usize) -> JsValue {
        let before = u64::from(tick).saturating_sub(1);
        let mut simulation = self.inner.playback().resumed_before(before);
        (simulation.tick()..before).for_each(|_| simulation.step());
        to_js(&journey::of_next_move(simulation, character))
    }
}
