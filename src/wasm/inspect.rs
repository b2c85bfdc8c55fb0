//! What the page reads of a session: its level, pictures, timelines, network and link.

use super::session::Session;
use super::views::{CallTree, Info, ParamInfo, ShapeMesh, TrackKey, WhatIfSetting};
use super::{from_js, to_js};
use crate::explain::Mark;
use crate::movement::trace::Recorder;
use crate::movement::{self, Mode};
use crate::nav::NavMesh;
use crate::scenario::{Document, to_text};
use crate::session::Playback;
use crate::share::Replay;
use crate::sim::{Simulation, TraceEntry};
use glam::DVec3;
use wasm_bindgen::prelude::*;

const MODES: [Mode; 7] = [
    Mode::Walking,
    Mode::NavWalking,
    Mode::Falling,
    Mode::Swimming,
    Mode::Flying,
    Mode::Custom,
    Mode::None,
];

/// A character's settings at a time, in the order of `paramInfo`.
pub(super) fn param_values(
    document: &Document,
    character: usize,
    time: f64,
) -> Result<JsValue, JsError> {
    if character >= document.characters.len() {
        return Err(JsError::new(&format!("there is no character {character}.")));
    }
    let params = document.params_at(character, time);
    Ok(to_js(&movement::ParamInfo::all().iter().map(|info| info.get(&params)).collect::<Vec<_>>()))
}

impl Session {
    fn playback(&self) -> &Playback {
        self.inner.playback()
    }

    fn simulation(&self) -> &Simulation {
        self.playback().simulation()
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Info")]
    pub fn info(&self) -> JsValue {
        to_js(&Info::of(&self.inner))
    }

    #[wasm_bindgen(unchecked_return_type = "ShapeMesh[]")]
    pub fn shapes(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&ShapeMesh::all(self.simulation())?))
    }

    #[wasm_bindgen(unchecked_return_type = "Exhibit[]")]
    pub fn exhibits(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&self.playback().document().level.expanded()?.exhibits))
    }

    /// JSON of the annotations and the steps.
    pub fn annotations(&self) -> String {
        let Document { annotations, steps, .. } = self.playback().document();
        format!("[{},{}]", to_text(annotations), to_text(steps))
    }

    /// A shape's measure, an input's time or a script's value. Nothing if there is no such thing.
    #[wasm_bindgen(unchecked_return_type = "ParamValue | undefined")]
    pub fn variable(&self, name: &str) -> JsValue {
        to_js(&self.playback().document().setting_at(name, 0, 0.0))
    }

    #[wasm_bindgen(unchecked_return_type = "VolumeSpec[]")]
    pub fn volumes(&self) -> Result<JsValue, JsError> {
        Ok(to_js(&self.playback().document().level.expanded()?.volumes))
    }

    /// Empty if the level has no navigation mesh.
    #[wasm_bindgen(js_name = navMesh, unchecked_return_type = "NavPolygon[]")]
    pub fn nav_mesh(&self) -> JsValue {
        to_js(&self.simulation().world(0).level().nav_mesh().map_or(&[][..], NavMesh::polygons))
    }

    /// `alpha` is the share of a frame since the last step. Without it, the latest state exactly.
    #[wasm_bindgen(unchecked_return_type = "Picture")]
    pub fn picture(&self, alpha: Option<f64>) -> JsValue {
        to_js(&self.playback().picture(alpha))
    }

    #[wasm_bindgen(unchecked_return_type = "Frame[]")]
    pub fn frames(&self) -> JsValue {
        super::frames_to_js(self.simulation())
    }

    /// A character's settings at the frame on show, in the order of `paramInfo`.
    #[wasm_bindgen(unchecked_return_type = "ParamValue[]")]
    pub fn params(&self, character: usize) -> Result<JsValue, JsError> {
        param_values(self.playback().document(), character, self.inner.shown_time())
    }

    /// A character's timeline from a frame on, in the run or in a ghost: rows of x, y, z, speed,
    /// gap, mode and marks. A script's custom modes are numbered on from the built-in ones.
    pub fn track(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Variant | undefined")] ghost: &JsValue,
        character: usize,
        from: usize,
    ) -> Result<Vec<f64>, JsError> {
        let playback = if ghost.is_undefined() {
            Some(self.playback())
        } else {
            self.inner.ghost(from_js(ghost)?)
        };
        let samples =
            playback.and_then(|playback| playback.timeline().samples(character).get(from..));
        let rows = samples.unwrap_or_default().iter().flat_map(|sample| {
            let ([x, y, z], mode) = (sample.position.to_array(), sample.mode);
            let mode = MODES.iter().position(|&known| known == mode).unwrap_or_default();
            let mode = sample.script_mode.map_or(mode, |own| MODES.len() + usize::from(own));
            [x, y, z, sample.speed.into(), sample.gap.into(), mode as f64, sample.marks.into()]
        });
        Ok(rows.collect())
    }

    /// The tick rate of a ghost that is on show.
    #[wasm_bindgen(js_name = ghostRate)]
    pub fn ghost_rate(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Variant")] ghost: &JsValue,
    ) -> Result<f64, JsError> {
        Ok(self.inner.ghost(from_js(ghost)?).unwrap_or(self.playback()).document().tick_rate)
    }

    /// The open what-if's settings, beside those that a character has without it.
    #[wasm_bindgen(js_name = whatIfSettings, unchecked_return_type = "WhatIfSetting[]")]
    pub fn what_if_settings(&self, character: usize) -> JsValue {
        let present = &self.inner.run().present;
        let character = character.min(present.recording.characters.len() - 1);
        let settings = present.what_if.iter().map(|setting| WhatIfSetting {
            name: setting.name.clone(),
            before: present.recording.setting_at(&setting.name, character, f64::INFINITY),
            now: setting.value.clone(),
            from: setting.from,
        });
        to_js(&settings.collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = whatIfOutcome, unchecked_return_type = "WhatIfOutcome")]
    pub fn what_if_outcome(&mut self, character: usize) -> JsValue {
        to_js(&self.inner.what_if_outcome(character))
    }

    /// The trace of one safe move between two places, made in a copy of the world.
    #[wasm_bindgen(unchecked_return_type = "TraceEntry[]")]
    pub fn probe(&self, character: usize, from: &[f64], to: &[f64]) -> JsValue {
        let (mut world, mut recorder) = (self.simulation().world(0).clone(), Recorder::default());
        world.move_alone(character, DVec3::from_slice(from), DVec3::from_slice(to), &mut recorder);
        to_js(&recorder.entries.iter().map(TraceEntry::from).collect::<Vec<_>>())
    }

    /// All that a view did with a character to produce a frame. That frame is simulated again.
    #[wasm_bindgen(js_name = callTree, unchecked_return_type = "CallTree")]
    pub fn call_tree(&self, tick: u32, view: usize, character: usize) -> JsValue {
        let tick = u64::from(tick).min(self.playback().timeline().end());
        let earlier = self.playback().resumed_before(tick.saturating_sub(1));
        to_js(&CallTree::of(earlier, tick, view, character))
    }

    /// The network's frames after a tick, from the last eight seconds. A seek rebuilds them all.
    #[wasm_bindgen(js_name = netFrames, unchecked_return_type = "NetFrame[]")]
    pub fn net_frames(&self, after_tick: u32) -> JsValue {
        to_js(&self.playback().net_frames(after_tick.into()).collect::<Vec<_>>())
    }

    /// The contents of one of a recent frame's packets, a line for each part.
    #[wasm_bindgen(js_name = describePacket, unchecked_return_type = "string[]")]
    pub fn describe_packet(&self, tick: u32, index: usize) -> JsValue {
        to_js(&self.playback().describe_packet(tick.into(), index))
    }

    /// Empty unless the view is the client that owns the character.
    #[wasm_bindgen(js_name = savedMoves, unchecked_return_type = "QueuedMove[]")]
    pub fn saved_moves(&self, view: usize, character: usize) -> JsValue {
        to_js(&self.playback().saved_moves(view, character))
    }

    /// Explains a correction that was applied during a frame. It simulates some seconds again.
    #[cfg(feature = "tools")]
    #[wasm_bindgen(js_name = correctionStory, unchecked_return_type = "Story | undefined")]
    pub fn correction_story(&self, tick: u32, character: usize) -> JsValue {
        to_js(&self.playback().correction_story(tick.into(), character))
    }

    /// Throws if the scenario is too large for one.
    pub fn link(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Presentation")] presentation: &JsValue,
        base_url: &str,
    ) -> Result<String, JsError> {
        Ok(self.inner.shared(from_js(presentation)?)?.to_link(base_url)?)
    }

    /// A bug report on the frame on show, in Markdown.
    #[cfg(feature = "tools")]
    pub fn report(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Presentation")] presentation: &JsValue,
        link: Option<String>,
        view: usize,
        character: usize,
    ) -> Result<String, JsError> {
        let scenario = self.inner.run().presented(from_js(presentation)?)?;
        Ok(crate::share::bug_report(
            &scenario,
            link.as_deref(),
            &self.playback().explain(view, character),
        ))
    }

    /// Whether a link's run replays as its sender's did, and the sentence that says so. It is given
    /// once, when enough has been surveyed.
    #[wasm_bindgen(js_name = takeReplay, unchecked_return_type = "[matched: boolean, sentence: string] | undefined")]
    pub fn take_replay(&mut self) -> JsValue {
        to_js(
            &self.inner.take_replay().map(|replay| (replay == Replay::Matched, replay.to_string())),
        )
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
