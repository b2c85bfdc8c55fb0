//! Testing a run's expectations. A figure never does, so the element's module is spared it.

use crate::session::judge;
use crate::sim;
use crate::wasm::deadline::Slices;
use crate::wasm::session::{Session, stopped};
use crate::wasm::to_js;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Verdict {
    expected: String,
    failure: Option<String>,
}

/// A test of a run as it was when this was made.
#[wasm_bindgen]
pub struct Judge(judge::Judge, Slices);

#[wasm_bindgen]
impl Session {
    pub fn judge(&self) -> Judge {
        Judge(judge::Judge::of(self.inner.playback()), Slices::default())
    }
}

#[wasm_bindgen]
impl Judge {
    /// Works until a time of `performance.now()`, and gives the verdicts once all are in.
    #[wasm_bindgen(unchecked_return_type = "Verdict[] | undefined")]
    pub fn advance(&mut self, deadline: f64) -> Result<JsValue, JsValue> {
        let plain = |verdict: sim::Verdict| Verdict {
            expected: verdict.expected,
            failure: verdict.failure,
        };
        let verdicts = self.1.run(deadline, |frames| self.0.advance(frames)).map_err(stopped)?;
        Ok(to_js(&verdicts.map(|verdicts| verdicts.into_iter().map(plain).collect::<Vec<_>>())))
    }
}
