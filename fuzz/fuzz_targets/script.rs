//! Any text is refused, stops the run with a line, or moves the character to finite places.
#![no_main]

use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;

const SCENARIO: &str = include_str!("../seeds/script.json.in");

libfuzzer_sys::fuzz_target!(|source: &str| {
    let text = SCENARIO.replace("SOURCE", &serde_json::to_string(source).unwrap());
    let Ok(scenario) = Scenario::from_json(&text) else { return };
    let mut simulation = Simulation::new(scenario).unwrap();
    for tick in 1..=12 {
        let moves = simulation.trace_to(tick);
        simulation.explain(&moves, 1, 0);
        assert!(simulation.frames().all(|frame| (frame.position + frame.velocity).is_finite()));
    }
    assert!(simulation.stop().is_none_or(|stop| stop.error.line.is_some()));
});
