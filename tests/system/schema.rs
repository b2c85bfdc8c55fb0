//! The JSON Schema. `tests/js/schema.test.mjs` validates scenarios with it.

use crate::support::*;
use serde_json::json;
use std::process::Command;
use sweeplab::scenario::Scenario;

#[test]
fn the_published_schema_is_current() {
    let printed = Command::new(env!("CARGO_BIN_EXE_sweeplab")).arg("schema").output().unwrap();
    assert!(
        printed.stdout == include_bytes!("../../www/public/scenario.schema.json"),
        "run: cargo run -q -- schema > www/public/scenario.schema.json"
    );
}

#[test]
fn a_scenario_keeps_the_address_of_its_schema() {
    let text = game(0.0, json!({"$schema": "../scenario.schema.json"})).to_string();
    let written = Scenario::from_json(&text).unwrap().to_json();
    assert!(written.starts_with("{\n  \"$schema\": \"../scenario.schema.json\","), "{written}");
}
