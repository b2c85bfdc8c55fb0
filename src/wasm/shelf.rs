//! The last large level, kept both as text and as shapes.
//!
//! The page passes scenarios round as JSON: for a revision, a restart, a draft. Reading or writing
//! half a million triangles takes about a second, and comparing or copying their text does not.

use crate::scenario::level::LevelSpec;
use glam::DVec3;
use std::sync::Arc;

/// A level's JSON without its meshes' lists, and those lists for each shape.
type Packed = (String, Vec<(Option<Arc<[DVec3]>>, Option<Arc<[[u32; 3]]>>)>);

/// A level in the form that is quickest to take from a worker.
#[cfg(feature = "tools")]
pub fn pack(level: &LevelSpec) -> Vec<u8> {
    let mut bare = level.clone();
    let meshes = bare
        .shapes
        .iter_mut()
        .map(|shape| (shape.vertices.take(), shape.triangles.take()))
        .collect();
    let packed: Packed = (serde_json::to_string(&bare).unwrap_or_default(), meshes);
    postcard::to_allocvec(&packed).unwrap_or_default()
}

#[cfg(feature = "live")]
pub use kept::{read, write};

#[cfg(feature = "live")]
mod kept {
    use super::{Arc, LevelSpec, Packed};
    use crate::scenario::{Scenario, ScenarioError, parse_json};
    use std::cell::RefCell;
    use std::ops::Range;
    use wasm_bindgen::prelude::*;

    /// Bytes of text. A smaller level is read in a few milliseconds.
    const LARGE: usize = 200_000;

    /// How `Scenario::to_json` opens and closes a level that takes more than a line.
    const OPENS: &str = "\n  \"level\": ";
    const CLOSES: &str = "\n  }";

    /// What stands in for the level while the rest is read or written. No level has this name.
    const STAND_IN: &str = "(shelf)";
    const STAND_IN_JSON: &str = r#"{"builtin": "(shelf)"}"#;

    thread_local! {
        static SHELF: RefCell<Option<(String, Arc<LevelSpec>)>> = const { RefCell::new(None) };
    }

    fn level_span(text: &str) -> Option<Range<usize>> {
        let start = text.find(OPENS)? + OPENS.len();
        Some(start..start + text[start..].find(CLOSES)? + CLOSES.len())
    }

    /// Keeps the level of a scenario's text, which `Scenario::to_json` wrote.
    fn keep(mut text: String, level: &Arc<LevelSpec>) {
        if let Some(span) = level_span(&text)
            .filter(|span| span.len() > LARGE && text[span.start..].starts_with("{\n"))
        {
            text.truncate(span.end);
            text.drain(..span.start);
            SHELF.set(Some((text, level.clone())));
        }
    }

    /// As `Scenario::from_json`.
    pub fn read(text: &str) -> Result<Scenario, ScenarioError> {
        let quick = SHELF.with_borrow(|shelf| {
            let ((known, level), (before, rest)) = (shelf.as_ref()?, text.split_once(OPENS)?);
            let short = [before, OPENS, STAND_IN_JSON, rest.strip_prefix(known.as_str())?].concat();
            let restore = &mut |document: &mut crate::scenario::Document| {
                if document.level.builtin.as_deref() == Some(STAND_IN) {
                    document.level = level.clone();
                }
            };
            // A fault is found again in the whole text, where its line is right.
            Scenario::from_json_with(&short, restore).ok()
        });
        quick.map_or_else(|| Scenario::from_json(text), Ok)
    }

    /// As `Scenario::to_json`.
    pub fn write(mut scenario: Scenario) -> String {
        let level = scenario.document.level.clone();
        let quick = SHELF.with_borrow(|shelf| {
            let (known, _) = shelf.as_ref().filter(|(_, kept)| Arc::ptr_eq(kept, &level))?;
            scenario.document.level =
                Arc::new(LevelSpec { builtin: Some(STAND_IN.into()), ..LevelSpec::default() });
            Some(scenario.to_json().replacen(
                &[OPENS, STAND_IN_JSON].concat(),
                &[OPENS, known].concat(),
                1,
            ))
        });
        quick.unwrap_or_else(|| {
            let text = scenario.to_json();
            if text.len() > LARGE {
                keep(text.clone(), &level);
            }
            text
        })
    }

    /// Takes a scenario and its packed level from the tools module, so that opening it is quick.
    #[wasm_bindgen]
    pub fn shelve(scenario: String, packed: &[u8]) -> Result<(), JsError> {
        let (bare, meshes): Packed =
            postcard::from_bytes(packed).map_err(|_| JsError::new("the level is damaged."))?;
        let mut level: LevelSpec = parse_json(&bare)?;
        for (shape, mesh) in level.shapes.iter_mut().zip(meshes) {
            (shape.vertices, shape.triangles) = mesh;
        }
        keep(scenario, &Arc::new(level));
        Ok(())
    }
}
