//! Dropping characters, keyframes, events, settings, clients and every other optional field.
//!
//! It works on the JSON, so it needs no list of what a scenario may hold: the reader refuses a
//! variant that lacks something required.

use super::{Shrinker, thin};
use crate::scenario::{Document, parse_json};
use serde_json::Value;

/// Keys that stay, that other passes deal with, and without which an event would do more.
const KEPT: [&str; 8] =
    ["name", "description", "level", "expect", "character", "view", "client", "direction"];

impl Shrinker<'_> {
    /// Offers the JSON with one value replaced, and keeps the change if it is accepted.
    fn offer_value(&mut self, json: &mut Value, pointer: &str, value: Value) -> bool {
        let mut variant = json.clone();
        *variant.pointer_mut(pointer).expect("the pointer was read from it") = value;
        let level = self.best.level.clone();
        let accepted = parse_json::<Document>(&variant.to_string()).is_ok_and(|document| {
            let document = Document { level, ..document };
            // A field that is always written, such as the tick rate, comes back as its default.
            without_level(&document) != *json && self.offer(document)
        });
        if accepted {
            *json = without_level(&self.best);
        }
        accepted
    }

    fn drop_within(&mut self, json: &mut Value, pointer: &str) {
        match json.pointer(pointer).cloned() {
            // A script stays as it was written, or goes as a whole.
            _ if pointer == "/script" => {}
            Some(Value::Array(items)) if items.iter().all(Value::is_object) => {
                thin(items, |rest| {
                    json.pointer(pointer).is_some() && self.offer_value(json, pointer, rest.into())
                });
                for index in 0..json.pointer(pointer).and_then(Value::as_array).map_or(0, Vec::len)
                {
                    self.drop_within(json, &format!("{pointer}/{index}"));
                }
            }
            Some(Value::Object(fields)) => {
                for key in fields.keys().filter(|key| !KEPT.contains(&key.as_str())) {
                    let Some(Value::Object(mut rest)) = json.pointer(pointer).cloned() else {
                        return;
                    };
                    if rest.remove(key).is_some() && !self.offer_value(json, pointer, rest.into()) {
                        self.drop_within(json, &format!("{pointer}/{key}"));
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn drop_fields(&mut self) {
        self.drop_within(&mut without_level(&self.best), "");
    }
}

fn without_level(document: &Document) -> Value {
    let rest = Document { level: Default::default(), ..document.clone() };
    serde_json::to_value(rest).expect("every key is text")
}
