//! What `core.js` needs.

use super::{frames_to_js, unless_scripted};
use crate::scenario::{Scenario, ScenarioError};
use crate::sim;
use glam::DVec3;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// A shape's index, its vertices and its triangles.
type MeshOfShape = (usize, Arc<[DVec3]>, Arc<[[u32; 3]]>);

/// A scenario's text, and the meshes that were kept out of it.
#[wasm_bindgen]
pub struct Draft {
    text: String,
    meshes: Vec<MeshOfShape>,
}

#[wasm_bindgen]
impl Draft {
    #[wasm_bindgen(constructor)]
    pub fn new(text: String) -> Self {
        Self { text, meshes: Vec::new() }
    }

    #[wasm_bindgen(js_name = setMesh)]
    pub fn set_mesh(&mut self, shape: usize, vertices: &[f64], triangles: &[u32]) {
        // Adding zero turns -0 into the 0 that JSON would have given.
        let vertices = vertices.as_chunks().0.iter().map(|&point| DVec3::from_array(point) + 0.0);
        self.meshes.push((shape, vertices.collect(), triangles.as_chunks().0.into()));
    }

    /// Checks the scenario, and gives whether it needs a navigation mesh baked before it can run.
    #[wasm_bindgen(js_name = needsBaking)]
    pub fn needs_baking(self) -> Result<bool, JsError> {
        Ok(self.read()?.needs_baking())
    }

    /// Whether it has a script, or anything else that only the large module can run. Any other is checked.
    #[wasm_bindgen(js_name = needsTools)]
    pub fn needs_tools(self) -> Result<bool, JsError> {
        let has_such = |Scenario { document }| {
            document.script.is_some()
                || document.recorded.is_some()
                || document.level_changes.is_some()
        };
        Ok(unless_scripted(self.read())?.is_none_or(has_such))
    }

    pub(super) fn read(self) -> Result<Scenario, ScenarioError> {
        Scenario::from_json_with(&self.text, &mut |document| {
            let shapes = &mut Arc::make_mut(&mut document.level).shapes;
            for (index, vertices, triangles) in &self.meshes {
                shapes[*index].vertices = Some(vertices.clone());
                shapes[*index].triangles = Some(triangles.clone());
            }
        })
    }
}

/// The simulation alone, behind `core.js`.
#[wasm_bindgen]
pub struct Simulation(sim::Simulation);

#[wasm_bindgen]
impl Simulation {
    #[wasm_bindgen(constructor)]
    pub fn new(draft: Draft) -> Result<Self, JsError> {
        Ok(Self(sim::Simulation::new(draft.read()?)?))
    }

    /// Without scripts nothing can stop it, and a result would cost a tenth of a tick.
    #[cfg(not(feature = "tools"))]
    pub fn step(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.step());
    }

    /// Throws if a script stops the run.
    #[cfg(feature = "tools")]
    pub fn step(&mut self, ticks: u32) -> Result<(), JsError> {
        for _ in 0..ticks {
            self.0.step();
            if let Some(stop) = self.0.stop() {
                return Err(JsError::new(&stop.to_string()));
            }
        }
        Ok(())
    }

    /// One part of the first character's position. Three calls cost less than making one array.
    pub fn coordinate(&self, axis: usize) -> f64 {
        self.0.world(0).state(0).position[axis]
    }

    #[wasm_bindgen(unchecked_return_type = "Frame[]")]
    pub fn frames(&self) -> JsValue {
        frames_to_js(&self.0)
    }
}
