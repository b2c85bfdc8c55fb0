//! Reading the scenario that a command is given.

use crate::Failure;
use std::io::Read;
use std::path::Path;
use sweeplab::scenario::{Scenario, decode_text};
use sweeplab::sim::Simulation;

/// Reads a file, or standard input for `-`, and starts its simulation.
pub fn load(path: &Path) -> Result<Simulation, Failure> {
    let from_stdin = path == Path::new("-");
    let name = if from_stdin { "standard input".into() } else { path.display().to_string() };
    let bytes = if from_stdin {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    let bytes = bytes.map_err(|error| Failure::Refused(format!("can't read {name}: {error}")))?;
    decode_text(&bytes)
        .and_then(|text| Scenario::from_json(&text))
        .and_then(sweeplab::tools::prepare)
        .and_then(Simulation::new)
        .map_err(|error| Failure::Refused(format!("{name}: {error}")))
}
