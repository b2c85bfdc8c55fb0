//! Reading the scenario that a command is given: a file, standard input or a share link.

use crate::Failure;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use sweeplab::scenario::{MAX_FILE_SIZE, Scenario, ScenarioError, check_size, decode_text};
use sweeplab::share::{self, Fingerprint, Replay, Shared};
use sweeplab::sim::Simulation;

/// The argument's text, if it is an address and not a file.
fn as_link(path: &Path) -> Option<&str> {
    let is_address =
        |text: &str| ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
    path.to_str().filter(|text| (is_address(text) || share::is_link(text)) && !path.exists())
}

/// What messages call the input.
pub fn name_of(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "standard input".into(),
        _ if as_link(path).is_some() => "link".into(),
        _ => path.display().to_string(),
    }
}

pub fn refusal(path: &Path) -> impl Fn(ScenarioError) -> Failure {
    move |error| Failure::Refused(format!("{}: {error}", name_of(path)))
}

fn read_text(path: &Path) -> Result<String, Failure> {
    // One byte past the limit is enough to refuse, even from a pipe that never ends.
    let (mut bytes, enough) = (Vec::new(), MAX_FILE_SIZE as u64 + 1);
    let read = if path == Path::new("-") {
        std::io::stdin().take(enough).read_to_end(&mut bytes)
    } else {
        check_size(path.metadata().map_or(0, |file| file.len() as usize)).map_err(refusal(path))?;
        std::fs::File::open(path).and_then(|file| file.take(enough).read_to_end(&mut bytes))
    };
    read.map_err(|error| Failure::Refused(format!("can't read {}: {error}", name_of(path))))?;
    check_size(bytes.len()).map_err(refusal(path))?;
    decode_text(&bytes).map_err(refusal(path))
}

/// A link too long for a command line can come in a file, or on standard input.
fn read_with_fingerprint(path: &Path) -> Result<(Scenario, Option<Fingerprint>), Failure> {
    let text = as_link(path).map_or_else(|| read_text(path), |link| Ok(link.to_owned()))?;
    if as_link(path).is_some() || share::is_link(&text) {
        Shared::from_link(&text).map(|shared| (shared.scenario, Some(shared.fingerprint)))
    } else {
        Scenario::from_json(&text).map(|scenario| (scenario, None))
    }
    .map_err(refusal(path))
}

/// Reads a file, a share link, or standard input for `-`.
pub fn read(path: &Path) -> Result<Scenario, Failure> {
    read_with_fingerprint(path).map(|(scenario, _)| scenario)
}

/// Says on standard error what a script does that is probably not meant.
pub fn warn_of_script(path: &Path, scenario: &Scenario) {
    for warning in scenario.script_warnings() {
        let message = format!("{}: warning: script.source: {warning}", name_of(path));
        eprintln!("sweeplab: {}", crate::inert(&message));
    }
}

/// Refuses a run that its script has stopped.
pub fn still_running(path: &Path, simulation: &Simulation) -> Result<(), Failure> {
    simulation
        .stop()
        .map_or(Ok(()), |stop| Err(Failure::Refused(format!("{}: {stop}", name_of(path)))))
}

/// Reads a scenario as [`read`] does, and starts its simulation. For a link that does not replay as
/// it did for its sender, it says so on standard error.
pub fn load(path: &Path) -> Result<Simulation, Failure> {
    let (scenario, fingerprint) = read_with_fingerprint(path)?;
    warn_of_script(path, &scenario);
    if scenario.needs_baking() && io::stderr().is_terminal() {
        eprintln!("sweeplab: baking a navigation mesh, which takes some seconds in a large level.");
    }
    let simulation =
        sweeplab::tools::prepare(scenario).and_then(Simulation::new).map_err(refusal(path))?;
    let replay = fingerprint.map(|fingerprint| fingerprint.compare(simulation.clone()));
    if let Some(replay) = replay.filter(|&replay| replay != Replay::Matched) {
        eprintln!("sweeplab: {replay}");
    }
    Ok(simulation)
}
