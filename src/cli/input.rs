//! Reading the scenario that a command is given.

use crate::Failure;
use std::io::Read;
use std::path::Path;
use sweeplab::scenario::{Scenario, decode_text};
use sweeplab::sim::Simulation;

/// What messages call the input.
fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Scenario, Failure> {
    let name = name_of(path);
    let bytes = if path == Path::new("-") {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    let bytes = bytes.map_err(|error| Failure::Refused(format!("can't read {name}: {error}")))?;
    decode_text(&bytes)
        .and_then(|text| Scenario::from_json(&text))
        .map_err(|error| Failure::Refused(format!("{name}: {error}")))
}

/// Reads a scenario as [`read`] does, and starts its simulation.
pub fn load(path: &Path) -> Result<Simulation, Failure> {
    sweeplab::tools::prepare(read(path)?)
        .and_then(Simulation::new)
        .map_err(|error| Failure::Refused(format!("{}: {error}", name_of(path))))
}
