//! Whatever is accepted can be written, read again and run.
#![no_main]

use sweeplab::scenario::{Scenario, decode_text};
use sweeplab::sim::Simulation;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(scenario) = decode_text(bytes).and_then(|text| Scenario::from_json(&text)) else {
        return;
    };
    let written = scenario.to_json();
    assert_eq!(Scenario::from_json(&written).unwrap().to_json(), written);
    let Ok(mut simulation) = Simulation::new(scenario) else { return };
    for tick in 1..=3 {
        let moves = simulation.trace_to(tick);
        simulation.explain(&moves, 0, 0);
        assert!(simulation.frames().all(|frame| frame.position.is_finite()));
    }
});
