//! Finds the place in a scenario's text that an error is about.

use crate::scenario::Scenario;
use crate::scenario::text::blank_extras;
use serde::Serialize;
use serde_json::value::RawValue;
use std::collections::HashMap;
use std::ops::Range;

/// Why a text is not a scenario. The range is in UTF-16 units, as JavaScript counts.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Problem {
    pub message: String,
    pub from: usize,
    pub to: usize,
}

/// The value under a key or index.
fn child<'a>(parent: &'a str, step: &str) -> Option<&'a str> {
    let value = if parent.starts_with('[') {
        *serde_json::from_str::<Vec<&RawValue>>(parent).ok()?.get(step.parse::<usize>().ok()?)?
    } else {
        *serde_json::from_str::<HashMap<String, &RawValue>>(parent).ok()?.get(step)?
    };
    Some(value.get())
}

/// The bytes of the value at `path`, or of the nearest that holds it; at most one line of them.
fn span(json: &str, path: &str, blames_key: bool) -> Range<usize> {
    let mut value = match serde_json::from_str::<&RawValue>(json) {
        Ok(root) => root.get(),
        Err(error) => {
            let lines = json.split_inclusive('\n').take(error.line().saturating_sub(1));
            let end = (lines.map(str::len).sum::<usize>() + error.column()).min(json.len());
            return end.saturating_sub(1)..end;
        }
    };
    let mut last = "";
    for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        let Some(inner) = child(value, step) else { break };
        (value, last) = (inner, step);
    }
    let start = value.as_ptr().addr() - json.as_ptr().addr();
    let key = format!("\"{last}\"");
    match json[..start].rfind(&key).filter(|_| blames_key) {
        Some(at) => at..at + key.len(),
        None => start..start + value.lines().next().map_or(0, str::len),
    }
}

/// The first thing that keeps a text from being run, if there is any.
pub fn problem_in(text: &str) -> Option<Problem> {
    let error = Scenario::from_json(text).and_then(|scenario| scenario.build_level()).err()?;
    let json = blank_extras(text);
    let Range { start, end } =
        span(&json, error.path(), error.message().starts_with("unknown field"));
    // Only a byte-order mark is dropped from `json`.
    let units = |at: usize| {
        text[..text.floor_char_boundary(at + text.len() - json.len())].encode_utf16().count()
    };
    Some(Problem { message: error.to_string(), from: units(start), to: units(end) })
}
