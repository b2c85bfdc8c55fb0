//! A run that the page plays, records and rewinds.

use super::views::{Info, MoveTrace, ParamInfo, ShapeMesh, TrackKey, Verdict};
use super::{shelf, to_js};
use crate::explain::Mark;
use crate::movement::Mode;
use crate::movement::trace::Recorder;
use crate::scenario::network::Span;
use crate::scenario::{Scenario, ScenarioError, parse_json};
use crate::session::{self as live, Command};
use crate::{movement, nav::NavMesh, sim};
use glam::DVec3;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Session(pub(super) live::Session);

const MODES: [Mode; 6] =
    [Mode::Walking, Mode::NavWalking, Mode::Falling, Mode::Swimming, Mode::Flying, Mode::Custom];

pub(super) fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, ScenarioError> {
    let text = js_sys::JSON::stringify(value).ok().and_then(|text| text.as_string());
    parse_json(&text.unwrap_or_default())
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(scenario: &str) -> Result<Self, JsError> {
        Ok(Self(live::Session::new(shelf::read(scenario)?)?))
    }

    #[wasm_bindgen(getter)]
    pub fn tick(&self) -> u32 {
        self.0.simulation().tick() as u32
    }

    #[wasm_bindgen(unchecked_return_type = "Info")]
    pub fn info(&self) -> JsValue {
        to_js(&Info::of(&self.0))
    }

    #[wasm_bindgen(unchecked_return_type = "ShapeMesh[]")]
    pub fn shapes(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&ShapeMesh::all(&self.0)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Exhibit[]")]
    pub fn exhibits(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&self.0.simulation().scenario().document.level.expanded()?.exhibits))
    }

    #[wasm_bindgen(unchecked_return_type = "VolumeSpec[]")]
    pub fn volumes(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&self.0.simulation().scenario().document.level.expanded()?.volumes))
    }

    /// Empty if the level has no navigation mesh.
    #[wasm_bindgen(js_name = navMesh, unchecked_return_type = "NavPolygon[]")]
    pub fn nav_mesh(&self) -> JsValue {
        to_js(&self.0.simulation().world(0).level().nav_mesh().map_or(&[][..], NavMesh::polygons))
    }

    /// Advances one frame, and gives the trace of every update in it. A brief step leaves out the
    /// entries of routine updates, which take longer to hand over than to simulate.
    #[wasm_bindgen(unchecked_return_type = "MoveTrace[]")]
    pub fn step(&mut self, brief: bool) -> JsValue {
        let (moves, level) = (self.0.step(), self.0.simulation().world(0).level());
        to_js(&moves.iter().map(|trace| MoveTrace::of(trace, level, brief)).collect::<Vec<_>>())
    }

    /// Goes toward a frame, earlier or later, and simulates at most so many frames.
    pub fn approach(&mut self, tick: u32, frames: u32) {
        self.0.approach(tick.into(), frames.into());
    }

    /// The recording has taken as much memory as a page should ask for.
    #[wasm_bindgen(getter)]
    pub fn full(&self) -> bool {
        self.0.timeline().is_full()
    }

    /// `alpha` is the share of a frame since the last step. Without it, the latest state exactly.
    #[wasm_bindgen(unchecked_return_type = "Picture")]
    pub fn picture(&self, alpha: Option<f64>) -> JsValue {
        to_js(&self.0.picture(alpha))
    }

    #[wasm_bindgen(unchecked_return_type = "Frame[]")]
    pub fn frames(&self) -> JsValue {
        to_js(&self.0.simulation().frames().collect::<Vec<_>>())
    }

    /// Gives whether the scenario changed.
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Command")] command: &JsValue,
    ) -> Result<bool, JsError> {
        Ok(self.0.apply(&from_js(command)?)?)
    }

    /// The last frame that has been simulated, and is on the timeline.
    #[wasm_bindgen(getter)]
    pub fn surveyed(&self) -> u32 {
        self.0.timeline().end() as u32
    }

    /// Simulates ahead, up to a frame, without moving the present.
    pub fn survey(&mut self, until: u32) {
        self.0.survey(until.into());
    }

    /// A character's timeline from a frame on, in rows of x, y, z, speed, gap, mode and marks.
    pub fn track(&self, character: usize, from: usize) -> Vec<f64> {
        let samples = self.0.timeline().samples(character).get(from..).unwrap_or_default();
        let rows = samples.iter().flat_map(|sample| {
            let ([x, y, z], mode) = (sample.position.to_array(), sample.mode);
            let mode = MODES.iter().position(|&known| known == mode).unwrap_or_default();
            [x, y, z, sample.speed.into(), sample.gap.into(), mode as f64, sample.marks.into()]
        });
        rows.collect()
    }

    /// Tests the expectations over some more frames, and gives the verdicts once all are in.
    #[wasm_bindgen(unchecked_return_type = "Verdict[] | undefined")]
    pub fn judge(&mut self, frames: u32) -> JsValue {
        let plain = |verdict: sim::Verdict| Verdict {
            expected: verdict.expected,
            failure: verdict.failure,
        };
        let verdicts = self.0.judge(frames.into());
        to_js(&verdicts.map(|verdicts| verdicts.into_iter().map(plain).collect::<Vec<_>>()))
    }

    /// The trace of one safe move between two places, made in a copy of the world.
    #[wasm_bindgen(unchecked_return_type = "TraceEntry[]")]
    pub fn probe(&self, character: usize, from: &[f64], to: &[f64]) -> JsValue {
        let (mut world, mut recorder) = (self.0.simulation().world(0).clone(), Recorder::default());
        world.move_alone(character, DVec3::from_slice(from), DVec3::from_slice(to), &mut recorder);
        to_js(&recorder.entries.iter().map(sim::TraceEntry::from).collect::<Vec<_>>())
    }

    /// A second session with the same recording, which shares the level.
    pub fn copy(&self) -> Self {
        Self(self.0.copy())
    }

    /// The same input at another tick rate.
    #[wasm_bindgen(js_name = atRate)]
    pub fn at_rate(&self, rate: f64) -> Result<Self, JsError> {
        Ok(Self(self.0.on_another_clock(Some(rate), None)?))
    }

    /// The same input, with a stall on the machine that plays a character. Times are in seconds.
    #[wasm_bindgen(js_name = withHitch)]
    pub fn with_hitch(&self, character: usize, at: f64, duration: f64) -> Result<Self, JsError> {
        Ok(Self(self.0.on_another_clock(None, Some((character, Span { at, duration })))?))
    }

    #[wasm_bindgen(js_name = divergenceFrom, unchecked_return_type = "Divergence | undefined")]
    pub fn divergence_from(&self, old: &Self, character: usize) -> JsValue {
        to_js(&self.0.divergence_from(&old.0, character))
    }

    /// The network's frames after a tick, from the last eight seconds. A seek rebuilds them all.
    #[wasm_bindgen(js_name = netFrames, unchecked_return_type = "NetFrame[]")]
    pub fn net_frames(&self, after_tick: u32) -> JsValue {
        to_js(&self.0.net_frames(after_tick.into()).collect::<Vec<_>>())
    }

    /// The contents of one of a recent frame's packets, a line for each part.
    #[wasm_bindgen(js_name = describePacket, unchecked_return_type = "string[]")]
    pub fn describe_packet(&self, tick: u32, index: usize) -> JsValue {
        to_js(&self.0.describe_packet(tick.into(), index))
    }

    /// Empty unless the view is the client that owns the character.
    #[wasm_bindgen(js_name = savedMoves, unchecked_return_type = "QueuedMove[]")]
    pub fn saved_moves(&self, view: usize, character: usize) -> JsValue {
        to_js(&self.0.saved_moves(view, character))
    }

    /// Explains a correction that was applied during a frame. It simulates some seconds again.
    #[wasm_bindgen(js_name = correctionStory, unchecked_return_type = "Story | undefined")]
    pub fn correction_story(&self, tick: u32, character: usize) -> JsValue {
        to_js(&self.0.correction_story(tick.into(), character))
    }

    /// A character's present settings, in the order of `paramInfo`.
    #[wasm_bindgen(unchecked_return_type = "ParamValue[]")]
    pub fn params(&self, character: usize) -> Result<JsValue, JsError> {
        if character >= self.0.simulation().world(0).character_count() {
            return Err(ScenarioError::new(format!("there is no character {character}.")).into());
        }
        let params = self.0.params(character);
        Ok(to_js(
            &movement::ParamInfo::all().iter().map(|info| info.get(&params)).collect::<Vec<_>>(),
        ))
    }

    /// The scenario with everything recorded so far.
    pub fn scenario(&self) -> String {
        shelf::write(self.0.recording())
    }

    #[wasm_bindgen(js_name = restartScenario)]
    pub fn restart_scenario(&self) -> String {
        shelf::write(self.0.restart_scenario())
    }

    #[wasm_bindgen(js_name = twoClientScenario)]
    pub fn two_client_scenario(&self) -> String {
        shelf::write(self.0.two_client_scenario())
    }
}

#[wasm_bindgen(js_name = paramInfo, unchecked_return_type = "ParamInfo[]")]
pub fn param_info() -> JsValue {
    to_js(&movement::ParamInfo::all().iter().map(ParamInfo::of).collect::<Vec<_>>())
}

#[wasm_bindgen(js_name = trackKey, unchecked_return_type = "TrackKey")]
pub fn track_key() -> JsValue {
    to_js(&TrackKey { modes: MODES, marks: Mark::ALL })
}

/// Rebuilds a recording after a panic. `journal` is the JSON of a list of `{tick, command}`.
#[wasm_bindgen(js_name = recoverScenario)]
pub fn recover_scenario(scenario: &str, journal: &str, tick: u32) -> Result<String, JsError> {
    #[derive(Deserialize)]
    struct Entry {
        tick: u64,
        command: Command,
    }
    let commands: Vec<_> = parse_json::<Vec<Entry>>(journal)?
        .into_iter()
        .map(|entry| (entry.tick, entry.command))
        .collect();
    Ok(live::Session::recover(Scenario::from_json(scenario)?, &commands, tick.into()).to_json())
}

/// Refuses a file that is too large, before it is read.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(bytes: f64) -> Result<(), JsError> {
    Ok(crate::scenario::check_size(bytes as usize)?)
}

/// Decodes a file: UTF-8 or UTF-16.
#[wasm_bindgen(js_name = decodeFile)]
pub fn decode_file(bytes: &[u8]) -> Result<String, JsError> {
    Ok(crate::scenario::decode_text(bytes)?)
}
