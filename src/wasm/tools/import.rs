//! Importing, pasted settings and comparing, for the page's dialogs.

use crate::movement::{ParamInfo, ParamValue, Params};
use crate::scenario::ScenarioError;
use crate::session::stored::{pack, unpack};
use crate::sim::Simulation;
use crate::tools::compare::{self, Align, Log};
use crate::tools::import::{self, Import, Summary, UpAxis, preview};
use crate::tools::settings::{self, Pasted, Setting};
use crate::wasm::session::Session;
use crate::wasm::{from_js, to_js};
use js_sys::{Function, Map, Uint8Array};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// From a list in the order of `ParamInfo::all`. An empty one gives the defaults.
fn params_from(values: &JsValue) -> Result<Params, JsError> {
    let mut params = Params::default();
    for (info, value) in ParamInfo::all().iter().zip(from_js::<Vec<ParamValue>>(values)?) {
        if info.get(&params) != value {
            params.set(info.name, &value)?;
        }
    }
    Ok(params)
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Scenario,
    Level,
    Settings,
    Log,
    Unknown,
}

/// What some text is, by its content.
#[wasm_bindgen(js_name = kindOf, unchecked_return_type = "Kind")]
pub fn kind_of(bytes: &[u8]) -> JsValue {
    let Ok(text) = crate::tools::parse::plain_text(bytes) else { return to_js(&Kind::Unknown) };
    let one_character = text.matches("Begin Actor").count() == 1
        && ["CharMoveComp", "CollisionCylinder"].iter().any(|name| text.contains(name));
    let kind = || {
        if text.trim_start().starts_with(['{', '/']) && text.contains("\"characters\"") {
            return Kind::Scenario;
        } else if import::text_format(&text).is_some() && !one_character {
            return Kind::Level;
        }
        let pasted = Pasted::read(bytes).unwrap_or_default();
        let positions = Log::read(bytes).map_or(0, |log| log.samples.len());
        match pasted.used().len() {
            _ if pasted.over(Params::default()) != Params::default() => Kind::Settings,
            _ if positions > 1 => Kind::Log,
            0 if pasted.ignored().is_empty() && !one_character => Kind::Unknown,
            _ => Kind::Settings,
        }
    };
    to_js(&kind())
}

#[derive(Deserialize, Tsify)]
pub struct ImportChoice {
    unit: Option<f64>,
    up: Option<UpAxis>,
}

#[derive(Serialize, Tsify)]
pub struct LevelPicture {
    width: usize,
    height: usize,
    /// Rows of brightness from 1 to 255, with 0 where there is nothing.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    shades: Uint8Array,
    /// Pixels: the capsule's centre, radius, and half its drawn height.
    capsule: [f64; 4],
}

#[derive(Serialize, Tsify)]
pub struct Imported {
    summary: Summary,
    /// The whole level, and the part around the capsule.
    pictures: [LevelPicture; 2],
    /// Centimetres.
    capsule_height: f64,
    /// Why there is no scenario: there may be nowhere to stand.
    problem: Option<String>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    scenario: Uint8Array,
}

/// `files` has the bytes of whatever came with the level, by name. `progress` is given each stage.
#[wasm_bindgen(js_name = importLevel, unchecked_return_type = "Imported")]
pub fn import_level(
    name: &str,
    bytes: Vec<u8>,
    #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] files: &Map,
    #[wasm_bindgen(unchecked_param_type = "ImportChoice")] choice: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "ParamValue[]")] params: &JsValue,
    progress: &Function,
) -> Result<JsValue, JsError> {
    let stage = |stage: u32| drop(progress.call1(&JsValue::NULL, &stage.into()));
    let (ImportChoice { unit, up }, params) = (from_js(choice)?, params_from(params)?);
    // A browser gives dropped files without their folders.
    let mut beside = |path: &str| {
        let file = files.get(&path.rsplit('/').next().unwrap_or(path).into());
        let absent = "drop or choose it together with the .gltf, or export the level as .glb.";
        file.dyn_into::<Uint8Array>().map(|bytes| bytes.to_vec()).map_err(|_| absent.into())
    };
    let import = Import::read(name, &bytes, import::Options { unit, up }, &mut beside)?;
    drop(bytes);
    stage(1);
    let mut scenario = import.scenario(&params);
    // The page records as it plays, so it has no future for the first key to replace.
    scenario.iter_mut().for_each(|scenario| scenario.document.duration = 0.0);
    stage(2);
    let (found, capsule) = (scenario.as_ref().ok(), params.capsule(false));
    let place = found.map(|scenario| scenario.document.characters[0].position);
    let pictures = import.pictures(capsule, place).map(|picture| LevelPicture {
        width: preview::WIDTH,
        height: preview::HEIGHT,
        shades: picture.shades[..].into(),
        capsule: picture.capsule,
    });
    stage(3);
    Ok(to_js(&Imported {
        summary: import.summary().clone(),
        pictures,
        capsule_height: 2.0 * capsule.half_height,
        problem: scenario.as_ref().err().map(ToString::to_string),
        scenario: found.map(pack).unwrap_or_default()[..].into(),
    }))
}

#[derive(Serialize, Tsify)]
pub struct SettingsReport {
    used: Vec<Setting>,
    ignored: Vec<Setting>,
    left: Vec<Setting>,
}

/// `params` are those that the text is pasted over.
#[wasm_bindgen(js_name = readSettings, unchecked_return_type = "SettingsReport")]
pub fn read_settings(
    text: &[u8],
    #[wasm_bindgen(unchecked_param_type = "ParamValue[]")] params: &JsValue,
) -> Result<JsValue, JsError> {
    let pasted = Pasted::read(text)?;
    let left = pasted.left(&params_from(params)?);
    Ok(to_js(&SettingsReport { used: pasted.used(), ignored: pasted.ignored().into(), left }))
}

#[wasm_bindgen]
impl Session {
    /// With `reset`, all that the text does not give goes back to its class default. Gives a
    /// sentence if the rules changed.
    #[wasm_bindgen(js_name = pasteSettings)]
    pub fn paste_settings(
        &mut self,
        text: &[u8],
        character: usize,
        reset: bool,
    ) -> Result<Option<String>, JsError> {
        let (pasted, mut rules) = (Pasted::read(text)?, None);
        let apply = |scenario| {
            let mut applied = pasted
                .apply(&scenario, character, reset)
                .map_err(|error| ScenarioError::new(error.to_string()))?;
            rules = settings::use_unreal_rules(&mut applied);
            Ok(applied)
        };
        self.inner.retune("Paste settings", &|name| reset || pasted.sets(name), apply)?;
        Ok(rules.map(String::from))
    }
}

#[wasm_bindgen(js_name = settingsPresets, unchecked_return_type = "Preset[]")]
pub fn settings_presets() -> JsValue {
    to_js(&settings::PRESETS)
}

#[wasm_bindgen(js_name = settingsAsCpp)]
pub fn settings_as_cpp(
    #[wasm_bindgen(unchecked_param_type = "ParamValue[]")] params: &JsValue,
) -> Result<String, JsError> {
    Ok(settings::to_cpp(&params_from(params)?))
}

/// A file's text, for a text box.
#[wasm_bindgen(js_name = plainText)]
pub fn plain_text(bytes: &[u8]) -> Result<String, JsError> {
    Ok(crate::tools::parse::plain_text(bytes)?)
}

#[derive(Deserialize, Tsify)]
pub struct CompareChoice {
    tolerance: f64,
    align: Align,
    from_spawn: bool,
    view: usize,
    character: usize,
}

fn start(scenario: &[u8]) -> Result<Simulation, JsError> {
    Ok(Simulation::new(unpack(scenario)?)?)
}

#[wasm_bindgen(js_name = compareLog, unchecked_return_type = "Comparison")]
pub fn compare_log(
    scenario: &[u8],
    log: &[u8],
    #[wasm_bindgen(unchecked_param_type = "CompareChoice")] choice: &JsValue,
) -> Result<JsValue, JsError> {
    let (CompareChoice { tolerance, align, from_spawn, view, character }, log) =
        (from_js(choice)?, Log::read(log)?);
    let options = compare::Options { tolerance, align, from_spawn, view, character };
    Ok(to_js(&compare::compare(start(scenario)?, &log, options)?))
}

#[wasm_bindgen(js_name = framesCsv)]
pub fn frames_csv(scenario: &[u8]) -> Result<Vec<u8>, JsError> {
    let (mut simulation, mut csv) = (start(scenario)?, Vec::new());
    loop {
        compare::write_csv(&simulation, &mut csv)?;
        if simulation.tick() >= simulation.scenario().last_tick() {
            return Ok(csv);
        }
        simulation.step();
    }
}

/// A line on each setting, in the order of `paramInfo`.
#[wasm_bindgen(js_name = settingMeanings)]
pub fn setting_meanings() -> Vec<String> {
    ParamInfo::all().iter().map(|info| info.meaning.into()).collect()
}
