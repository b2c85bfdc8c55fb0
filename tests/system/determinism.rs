//! Every scenario in the repository gives the same bits however it is stepped. `tests/js` and
//! `tests/browser` compare those bits with wasm's.

use crate::support::start;
use serde_json::Value;
use std::path::{Path, PathBuf};
use sweeplab::movement::State;
use sweeplab::sim::Simulation;

fn scenarios_under(path: &Path) -> Vec<(PathBuf, Value)> {
    if let Ok(entries) = path.read_dir() {
        return entries.flat_map(|entry| scenarios_under(&entry.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|extension| extension != "json") {
        return Vec::new();
    }
    let file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    file.get("characters").is_some().then(|| (path.to_owned(), file)).into_iter().collect()
}

/// The frames as printed, which tells -0 from 0, and the whole states behind them.
fn moment(simulation: &Simulation) -> (String, Vec<State>) {
    let worlds = (0..simulation.scenario().view_names().count()).map(|view| simulation.world(view));
    let states = worlds.flat_map(|world| (0..world.character_count()).map(|at| *world.state(at)));
    (serde_json::to_string(&simulation.frames().collect::<Vec<_>>()).unwrap(), states.collect())
}

#[test]
fn neither_tracing_nor_a_snapshot_at_any_tick_changes_a_bit() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let all =
        ["scenarios", "tests", "course"].map(|name| scenarios_under(&root.join(name))).concat();
    assert!(all.len() > 100, "only {} scenarios were found", all.len());
    for (path, document) in all {
        let mut plain = start(&document);
        let (mut traced, mut restored, mut events) = (plain.clone(), plain.clone(), 0);
        while plain.tick() < plain.scenario().last_tick() {
            plain.step();
            events += traced.step_traced().iter().map(|update| update.entries.len()).sum::<usize>();
            // The run goes on before it is restored, so anything shared with the snapshot is spoilt.
            let snapshot = restored.clone();
            (0..2).for_each(|_| restored.step());
            restored = snapshot;
            restored.step();
            let (expected, tick) = (moment(&plain), plain.tick());
            assert_eq!(moment(&traced), expected, "{path:?} traced, at tick {tick}");
            assert_eq!(moment(&restored), expected, "{path:?} restored, at tick {tick}");
        }
        assert!(events > 0, "{path:?} was not traced");
    }
}
