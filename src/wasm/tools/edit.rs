//! The editor's exports.

use crate::scenario::{Document, Scenario};
use crate::session::stored::unpack;
use crate::tools::{self, edit};
use crate::wasm::session::Session;
use crate::wasm::{from_js, to_js};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Session {
    /// Everything that can be selected.
    #[wasm_bindgen(unchecked_return_type = "Item[]")]
    pub fn items(&self) -> Result<JsValue, JsError> {
        let items: Vec<edit::Item> = edit::items(self.inner.playback().document())?;
        Ok(to_js(&items))
    }

    /// Gives the item that was added or changed. An edit that `continues` a drag replaces the last.
    #[wasm_bindgen(unchecked_return_type = "Target | undefined")]
    pub fn edit(
        &mut self,
        label: &str,
        #[wasm_bindgen(unchecked_param_type = "Edit")] change: JsValue,
        continues: bool,
    ) -> Result<JsValue, JsError> {
        let (change, mut target) = (serde_wasm_bindgen::from_value(change)?, None);
        self.inner.edit(label, continues, |scenario| {
            let edited;
            (edited, target) = edit::apply(scenario, change)?;
            Ok(edited)
        })?;
        Ok(to_js(&target))
    }

    /// Takes JSON of the annotations and the steps. An edit that `continues` replaces the last.
    pub fn annotate(&mut self, label: &str, json: &str, continues: bool) -> Result<(), JsError> {
        let (annotations, steps) = crate::scenario::parse_json(json)?;
        Ok(self.inner.edit(label, continues, |Scenario { document }| {
            Scenario::checked(Document { annotations, steps, ..document })
        })?)
    }

    /// Takes the scenario's text as the user has rewritten it.
    pub fn rewrite(&mut self, text: &str) -> Result<(), JsError> {
        Ok(self.inner.replace("Edit JSON", tools::prepare(Scenario::from_json(text)?)?)?)
    }
}

/// For the change `shapes`. It is a job for a worker.
#[wasm_bindgen(js_name = simpleCollision)]
pub fn simple_collision(
    scenario: &[u8],
    shape: usize,
    #[wasm_bindgen(unchecked_param_type = "Collision")] how: &JsValue,
) -> Result<String, JsError> {
    Ok(edit::collide::shapes_for(&unpack(scenario)?, shape, from_js(how)?)?)
}

#[wasm_bindgen(js_name = problemIn, unchecked_return_type = "Problem | undefined")]
pub fn problem_in(text: &str) -> JsValue {
    let problem: Option<edit::Problem> = edit::problem_in(text);
    to_js(&problem)
}
