//! The editor's exports.

use crate::scenario::Scenario;
use crate::tools::edit::{self, Item, Problem, Target};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Edited {
    scenario: String,
    items: Vec<Item>,
    /// The item that was added or changed.
    target: Option<Target>,
}

/// Everything in a scenario that can be selected.
#[wasm_bindgen(js_name = editableItems, unchecked_return_type = "Item[]")]
pub fn editable_items(scenario: &str) -> Result<JsValue, JsError> {
    let items: Vec<Item> = edit::items(&Scenario::from_json(scenario)?.document)?;
    Ok(serde_wasm_bindgen::to_value(&items)?)
}

#[wasm_bindgen(js_name = applyEdit, unchecked_return_type = "Edited")]
pub fn apply_edit(
    scenario: &str,
    #[wasm_bindgen(unchecked_param_type = "Edit")] edit: JsValue,
) -> Result<JsValue, JsError> {
    let edit = serde_wasm_bindgen::from_value(edit)?;
    let (scenario, target) = edit::apply(Scenario::from_json(scenario)?, edit)?;
    let items = edit::items(&scenario.document)?;
    Ok(serde_wasm_bindgen::to_value(&Edited { scenario: scenario.to_json(), items, target })?)
}

#[wasm_bindgen(js_name = problemIn, unchecked_return_type = "Problem | undefined")]
pub fn problem_in(text: &str) -> Result<JsValue, JsError> {
    let problem: Option<Problem> = edit::problem_in(text);
    Ok(serde_wasm_bindgen::to_value(&problem)?)
}
