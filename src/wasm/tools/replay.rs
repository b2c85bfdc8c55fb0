//! Replaying a recording of the real game.

use crate::scenario::Scenario;
use crate::scenario::level::ShapeSpec;
use crate::session::stored::{pack, unpack};
use crate::sim::Simulation;
use crate::tools::replay::{self, Options, Recording, Replay, Slab};
use crate::wasm::session::Session;
use crate::wasm::{from_js, to_js};
use js_sys::{Array, Uint8Array};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

fn run(
    scenario: &[u8],
    recording: &[u8],
    character: usize,
    tolerance: f64,
) -> Result<Replay, JsError> {
    let (recording, start) = (Recording::read(recording)?, Simulation::new(unpack(scenario)?)?);
    Ok(replay::replay(&start, &recording, Options { character, tolerance })?)
}

#[wasm_bindgen(js_name = replayOf, unchecked_return_type = "Replay")]
pub fn replay_of(
    scenario: &[u8],
    recording: &[u8],
    character: usize,
    tolerance: f64,
) -> Result<JsValue, JsError> {
    Ok(to_js(&run(scenario, recording, character, tolerance)?))
}

/// As `replayOf`, and gives the scenario whose ticks are the rows too.
#[wasm_bindgen(js_name = openRecording, unchecked_return_type = "[Replay, Uint8Array]")]
pub fn open_recording(
    scenario: &[u8],
    recording: &[u8],
    character: usize,
    tolerance: f64,
    name: &str,
) -> Result<Array, JsError> {
    let mut found = run(scenario, recording, character, tolerance)?;
    (found.scenario.document.name, found.scenario.document.description) = (Some(name.into()), None);
    Ok(Array::of2(&to_js(&found), &Uint8Array::from(&pack(&found.scenario)[..])))
}

#[wasm_bindgen(js_name = stretchOf)]
pub fn stretch_of(
    scenario: &[u8],
    recording: &[u8],
    character: usize,
    tolerance: f64,
    from: usize,
    to: usize,
) -> Result<Vec<u8>, JsError> {
    Ok(pack(&run(scenario, recording, character, tolerance)?.stretch(from, to)?))
}

#[wasm_bindgen(js_name = recordingCsv)]
pub fn recording_csv(scenario: &[u8], character: usize) -> Result<Vec<u8>, JsError> {
    let mut csv = Vec::new();
    replay::write_recording(&mut Simulation::new(unpack(scenario)?)?, character, &mut csv)?;
    Ok(csv)
}

#[wasm_bindgen]
impl Session {
    /// Adds a surface that a replay found the level to lack.
    #[wasm_bindgen(js_name = addSlab)]
    pub fn add_slab(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Slab")] slab: &JsValue,
    ) -> Result<(), JsError> {
        let Slab { center, size, rotation, .. } = from_js(slab)?;
        let shape = ShapeSpec {
            center: Some(center),
            size: Some(size),
            rotation: Some(rotation),
            ..ShapeSpec::default()
        };
        Ok(self.inner.edit("Add the game's surface", false, |Scenario { mut document }| {
            Arc::make_mut(&mut document.level).shapes.push(shape);
            Scenario::checked(document)
        })?)
    }
}
