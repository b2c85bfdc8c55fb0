//! Importing, pasted settings and comparing, for the page's dialogs.

use crate::movement::{ParamInfo, ParamValue, Params};
use crate::scenario::ScenarioError;
use crate::session::stored::{pack, unpack};
use crate::sim::Simulation;
use crate::tools::compare::{self, Align, Log};
use crate::tools::import::{self, Collision, Import, Summary, UpAxis, preview};
use crate::tools::settings::{self, Pasted, Setting};
use crate::wasm::session::Session;
use crate::wasm::{from_js, to_js};
use glam::DVec3;
use js_sys::{Float64Array, Function, Map, Uint8Array};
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

#[wasm_bindgen(js_name = kindOf, unchecked_return_type = "Kind")]
pub fn kind_of(name: &str, bytes: &[u8]) -> JsValue {
    to_js(&crate::tools::kind::kind_of(name, bytes))
}

#[derive(Deserialize, Tsify)]
pub struct ImportChoice {
    unit: Option<f64>,
    up: Option<UpAxis>,
    spawn: Option<DVec3>,
    yaw: Option<f64>,
    /// Each for the meshes of one name, or for all.
    collision: Vec<(Option<String>, Collision)>,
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
    /// Pixels along each side of a square, and in rows the x, y and z of any ground that each shows.
    spot: usize,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    spots: Float64Array,
}

#[derive(Serialize, Tsify)]
pub struct Imported {
    summary: Summary,
    /// The whole level, and the part around the capsule.
    pictures: [LevelPicture; 2],
    /// Centimetres.
    capsule_height: f64,
    /// The capsule's centre and yaw, and how they were chosen.
    spawn: Option<(DVec3, f64, String)>,
    warning: Option<String>,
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
    let (ImportChoice { unit, up, spawn, yaw, collision }, params) =
        (from_js(choice)?, params_from(params)?);
    // A browser gives dropped files without their folders.
    let mut beside = |path: &str| {
        let file = files.get(&path.rsplit('/').next().unwrap_or(path).into());
        let absent = "drop or choose it together with the .gltf, or export the level as .glb.";
        file.dyn_into::<Uint8Array>().map(|bytes| bytes.to_vec()).map_err(|_| absent.into())
    };
    let choices: Vec<_> = collision.iter().map(|(name, how)| (name.as_deref(), *how)).collect();
    let options = import::Options { unit, up, spawn, yaw };
    let import = Import::read_with_collision(name, &bytes, options, &choices, &mut beside)?;
    drop(bytes);
    stage(1);
    let mut placed = import.place(&params, &Pasted::default());
    // The page records as it plays, so it has no future for the first key to replace.
    placed.iter_mut().for_each(|placed| placed.scenario.document.duration = 0.0);
    stage(2);
    let (found, capsule) = (placed.as_ref().ok(), params.capsule(false));
    let place =
        found.map(|placed| placed.position).or(spawn.map(|at| at + DVec3::Z * capsule.half_height));
    let pictures = import.pictures(capsule, place).map(|picture| LevelPicture {
        width: preview::WIDTH,
        height: preview::HEIGHT,
        shades: picture.shades[..].into(),
        capsule: picture.capsule,
        spot: preview::SPOT,
        spots: picture.spots[..].into(),
    });
    stage(3);
    Ok(to_js(&Imported {
        summary: import.summary().clone(),
        pictures,
        capsule_height: 2.0 * capsule.half_height,
        spawn: found.map(|placed| (placed.position, placed.yaw, placed.reason.into())),
        warning: found.and_then(|placed| placed.warning.clone()),
        problem: placed.as_ref().err().map(ToString::to_string),
        scenario: found.map(|placed| pack(&placed.scenario)).unwrap_or_default()[..].into(),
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
