//! Testing a run's expectations. A figure never does, so the element's module is spared it.

use crate::session::judge;
use crate::sim;
use crate::wasm::deadline::Slices;
use crate::wasm::session::{Session, stopped};
use crate::wasm::to_js;
use glam::DVec3;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Verdict {
    expected: String,
    failure: Option<String>,
    sentence: Option<String>,
    /// When and where it failed.
    tick: Option<f64>,
    position: Option<DVec3>,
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
        let plain = |(verdict, place): (sim::Verdict, Option<(u64, DVec3)>)| Verdict {
            expected: verdict.expected,
            failure: verdict.failure,
            sentence: verdict.sentence,
            tick: place.map(|(tick, _)| tick as f64),
            position: place.map(|(_, position)| position),
        };
        let verdicts = self.1.run(deadline, |frames| self.0.advance(frames)).map_err(stopped)?;
        let places = self.0.checker().places();
        Ok(to_js(&verdicts.map(|all| all.into_iter().zip(places).map(plain).collect::<Vec<_>>())))
    }
}
