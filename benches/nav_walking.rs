//! The cost of nav walking beside ordinary walking: `cargo bench --bench nav_walking`.
//!
//! Both patrol the same route alone, taking turns, and the median round of each is compared.

use serde_json::{Value, json};
use std::hint::black_box;
use std::time::Instant;
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::trace::Event;

const TICKS: u32 = 20_000;
const ROUNDS: usize = 15;

fn patrol(mode: &str) -> Simulation {
    let mut document: Value =
        serde_json::from_str(include_str!("../scenarios/nav-patrol.json")).unwrap();
    let mut walker = document["characters"][0].take();
    walker["mode"] = json!(mode);
    document["characters"] = json!([walker]);
    // The unused event has a mesh baked for the ordinary walker's paths too.
    document["events"] = json!([{"at": 86_400, "mode": "nav_walking"}]);
    let scenario = Scenario::from_json(&document.to_string()).and_then(sweeplab::tools::prepare);
    scenario.and_then(Simulation::new).unwrap()
}

fn microseconds_per_tick(start: &Simulation) -> f64 {
    let (mut simulation, began) = (start.clone(), Instant::now());
    (0..TICKS).for_each(|_| simulation.step());
    black_box(simulation.world(0).state(0).position);
    began.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS)
}

/// A nav walker's sweeps are counted too, though they see only other characters.
fn queries_per_tick(start: &Simulation) -> f64 {
    let mut simulation = start.clone();
    let entries = (0..TICKS).flat_map(|_| simulation.step_traced()).flat_map(|trace| trace.entries);
    let is_query = |event: &Event| {
        matches!(event, Event::Sweep { .. } | Event::Line { .. } | Event::Overlap { .. })
    };
    entries.filter(|entry| is_query(&entry.event)).count() as f64 / f64::from(TICKS)
}

fn main() {
    let modes = ["walking", "nav_walking"];
    let starts = modes.map(patrol);
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| starts.each_ref().map(microseconds_per_tick)).collect();
    let medians = [0, 1].map(|which| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[which]).collect();
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    for (which, mode) in modes.iter().enumerate() {
        let (time, queries) = (medians[which], queries_per_tick(&starts[which]));
        println!(
            "{mode:12} {time:5.2} µs a tick, {:.2} times walking, {queries:.2} queries a tick",
            time / medians[0]
        );
    }
}
