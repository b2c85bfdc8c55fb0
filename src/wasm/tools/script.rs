//! What the script's editor needs. A tuning value or a switch is set by `setWhatIf`, under the name
//! `tuning.NAME`, `inputs.NAME.sent` or `state.NAME.SWITCH`.

use crate::scenario::to_text;
use crate::session::stored::{pack, unpack};
use crate::tools;
use crate::wasm::session::Session;
use crate::wasm::to_js;
use js_sys::{Function, JSON};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// Where a script's error has stopped a run. The run ends at the tick before.
#[derive(Serialize, Tsify)]
struct ScriptStop<'a> {
    tick: u64,
    view: usize,
    character: usize,
    hook: &'a str,
    line: Option<u32>,
    message: &'a str,
}

fn json_of(script: &JsValue) -> String {
    JSON::stringify(script).ok().and_then(|text| text.as_string()).unwrap_or_else(|| "null".into())
}

fn parsed(json: Option<&str>) -> Result<JsValue, JsValue> {
    json.map_or(Ok(JsValue::UNDEFINED), JSON::parse)
}

#[wasm_bindgen]
impl Session {
    /// The script that is running, with the what-if's values. Its source is a list of lines.
    #[wasm_bindgen(unchecked_return_type = "ScriptSpec | undefined")]
    pub fn script(&self) -> Result<JsValue, JsValue> {
        parsed(self.inner.playback().document().script.as_ref().map(to_text).as_deref())
    }

    /// What `setScript` was last given, if it had an error. It is stored with the run.
    #[wasm_bindgen(js_name = scriptDraft, unchecked_return_type = "ScriptSpec | undefined")]
    pub fn script_draft(&self) -> Result<JsValue, JsValue> {
        parsed(self.inner.run().script_draft.as_deref())
    }

    #[wasm_bindgen(js_name = checkScript, unchecked_return_type = "ScriptProblem[]")]
    pub fn check_script(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ScriptSpec")] script: &JsValue,
    ) -> JsValue {
        to_js(&self.inner.script_problems(&json_of(script)))
    }

    /// Plays the input again with another script, unless that has a problem which is no warning.
    /// An edit that `continues` joins the last one, for undo and for the ghost `{before_edit: true}`.
    #[wasm_bindgen(js_name = setScript, unchecked_return_type = "ScriptProblem[]")]
    pub fn set_script(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ScriptSpec | undefined")] script: &JsValue,
        continues: bool,
    ) -> Result<JsValue, JsError> {
        Ok(to_js(&self.inner.set_script(&json_of(script), continues)?))
    }

    #[wasm_bindgen(js_name = hasGhostBeforeEdit)]
    pub fn has_ghost_before_edit(&self) -> bool {
        self.inner.has_ghost_before_edit()
    }

    /// Known once a step, a seek or the survey has come to it. None of those throws for it.
    #[wasm_bindgen(js_name = scriptStop, unchecked_return_type = "ScriptStop | undefined")]
    pub fn script_stop(&self) -> JsValue {
        to_js(&self.inner.playback().stop().map(|stop| ScriptStop {
            tick: stop.tick,
            view: stop.view,
            character: stop.character,
            hook: stop.hook.name(),
            line: stop.error.line,
            message: &stop.error.message,
        }))
    }

    /// The names of the script's numbers. A vector has three, such as `anchor.x`.
    #[wasm_bindgen(js_name = stateNames)]
    pub fn state_names(&self) -> Vec<String> {
        let level = self.inner.playback().simulation().world(0).level();
        level.declarations().variables().map(|(_, spec)| spec.name.clone()).collect()
    }

    /// A row for each frame from one on: those numbers in the view that plays the character, and
    /// then on the authority.
    #[wasm_bindgen(js_name = stateTrack)]
    pub fn state_track(&self, character: usize, from: usize) -> Vec<f32> {
        self.inner.playback().timeline().variables(character, from).into()
    }
}

/// Every hook, function and property. `paramInfo` has the members of `this.params`.
#[wasm_bindgen(js_name = scriptApi, unchecked_return_type = "ScriptItem[]")]
pub fn script_api() -> JsValue {
    to_js(&crate::script::reference())
}

/// A job for a worker. `progress` is given how many trials are done, and how many there are.
#[wasm_bindgen(js_name = checkAbility, unchecked_return_type = "AbilityReport")]
pub fn check_ability(
    scenario: &[u8],
    #[wasm_bindgen(unchecked_param_type = "(done: number, all: number) => void")]
    progress: &Function,
) -> Result<JsValue, JsError> {
    let tell =
        |done: usize, all: usize| drop(progress.call2(&JsValue::NULL, &done.into(), &all.into()));
    Ok(to_js(&tools::check_ability(&unpack(scenario)?, tell)?))
}

/// The scenario of one of the check's trials, packed.
#[wasm_bindgen(js_name = abilityTrial)]
pub fn ability_trial(scenario: &[u8], index: usize) -> Result<Vec<u8>, JsError> {
    Ok(pack(&tools::ability_trial(&unpack(scenario)?, index)?))
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = scriptAsCpp)]
    pub fn script_as_cpp(&self) -> Result<String, JsError> {
        Ok(tools::script_as_cpp(self.inner.playback().simulation().scenario())?)
    }
}
