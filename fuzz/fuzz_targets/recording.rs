//! A recording is read, replayed on a step, and made into a scenario.
#![no_main]

use std::sync::LazyLock;
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::tools::replay::{Options, Recording, replay};

/// Fitting settings to more takes too long to fuzz.
const MOST_ROWS: usize = 6;

const LEVEL: &str = r#"{"version": 1, "duration": 1, "characters": [{"name": "a", "position": [0, 0, 90.15]}], "level": {"shapes": [
    {"type": "box", "center": [0, 0, -10], "size": [4000, 4000, 20]}, {"type": "box", "center": [140, 0, 20], "size": [200, 600, 40]}]}}"#;

static START: LazyLock<Simulation> =
    LazyLock::new(|| Simulation::new(Scenario::from_json(LEVEL).unwrap()).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(recording) = Recording::read(bytes)
        && recording.row_count() <= MOST_ROWS
        && let Ok(found) = replay(&START, &recording, Options::default())
    {
        found.stretch(0, found.rows - 1).ok();
    }
});
