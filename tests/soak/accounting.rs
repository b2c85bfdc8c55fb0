//! Nothing moves a capsule unexplained: in every view, a tick's changes add up to its movement.

use crate::{cases, setting};
use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;
use sweeplab::DVec3;
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::trace::Event;

/// Centimetres, and cm/s. Changes under 1e-7 are not reported, and a tick may have hundreds.
const ROUNDING: f64 = 1e-4;

/// Of the longer scenarios, so many ticks are explained, at even steps.
const TICKS_OF_EACH: u64 = 40;

/// The names of the causes and the functions that were met.
type Met = BTreeSet<String>;

fn check(name: &str, text: &str, most_ticks: u64, met: &mut Met) {
    let scenario = sweeplab::tools::prepare(Scenario::from_json(text).unwrap()).unwrap();
    let (views, characters) = (scenario.view_names().count(), scenario.character_names().count());
    let (last, mut simulation) = (scenario.last_tick(), Simulation::new(scenario).unwrap());
    let mut kinds = HashSet::new();
    for tick in 1..=last {
        let before = simulation.clone();
        // Even steps would miss what is rare, so the first tick with each kind of event counts too.
        let (moves, stride) = (simulation.step_traced(), last.div_ceil(most_ticks));
        let mut subject = (tick % stride == 0).then_some((tick / stride) as usize % characters);
        for trace in &moves {
            for entry in &trace.entries {
                if kinds.insert((trace.view, discriminant(&entry.event))) {
                    subject = Some(trace.character);
                }
            }
        }
        let Some(character) = subject else { continue };
        for view in 0..views {
            let mut explained = before.clone();
            let explanation = explained.explain_tick(tick, view, character);
            let [start, end] =
                [&before, &simulation].map(|each| *each.world(view).state(character));
            assert_eq!(
                *explained.world(view).state(character),
                end,
                "{name}: explaining changed tick {tick}"
            );
            let (mut position, mut velocity) = (DVec3::ZERO, DVec3::ZERO);
            for entry in &explanation.calls {
                match entry.event {
                    Event::Change { cause, position: moved, velocity: gained, .. } => {
                        (position, velocity) = (position + moved, velocity + gained);
                        met.insert(format!("{cause:?}"));
                    }
                    Event::Enter { function, .. } => drop(met.insert(format!("{function:?}"))),
                    _ => {}
                }
            }
            let misses = [
                start.position + position - end.position,
                start.velocity + velocity - end.velocity,
            ];
            assert!(
                misses.iter().all(|miss| miss.length() <= ROUNDING),
                "{name}, tick {tick}, view {view}, character {character}: {misses:?} is not accounted for\n{}",
                explanation.whole_tree()
            );
        }
    }
}

/// The variants of an enum, read from its source.
fn variants(source: &str, name: &str) -> Vec<String> {
    let body =
        source.split(&format!("pub enum {name} {{")).nth(1).unwrap().split('}').next().unwrap();
    body.lines().filter_map(|line| line.trim().strip_suffix(',')).map(String::from).collect()
}

#[test]
fn every_tick_adds_up_in_every_view() {
    // A long soak explains every tick, and of many more cases.
    let scale = setting("SOAK_TICKS").map_or(1, |ticks| (ticks / 1_000_000).max(1));
    let mut met = Met::new();
    for seed in 0..60 * scale {
        check(
            &format!("seed {seed}"),
            &cases::case(seed).to_string(),
            TICKS_OF_EACH * scale,
            &mut met,
        );
    }
    for folder in
        ["scenarios", "tests/reports", "tests/guards", "tests/scenarios", "tests/gauntlet"]
    {
        for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if file.extension().is_some_and(|extension| extension == "json") {
                let text = std::fs::read_to_string(&file).unwrap();
                check(&file.display().to_string(), &text, TICKS_OF_EACH * scale, &mut met);
            }
        }
    }
    let bounce = r#"{"version": 1, "duration": 1, "level": {"shapes": [
        {"type": "box", "center": [0, 0, -10], "size": [4000, 4000, 20]}, {"type": "box", "center": [-200, 0, 100], "size": [100, 900, 200]}]},
        "script": {"source": "fn hit(hit, velocity) { this.velocity = hit.normal * 300.0; }"},
        "characters": [{"name": "a", "position": [0, 0, 90.15], "inputs": [{"at": 0, "move": [-1, 0, 0]}]}]}"#;
    check("a bounce", bounce, 60, &mut met);
    let recorded = r#"{"version": 1, "duration": 0.05, "level": {"shapes": []}, "characters": [{"name": "a", "position": [0, 0, 500]}],
        "recorded": {"states": [{"position": [0, 0, 500], "velocity": [0, 0, 0], "mode": "falling"}, {"position": [9, 0, 400], "velocity": [5, 0, 0], "mode": "falling"}]}}"#;
    check("a recording", recorded, 3, &mut met);
    let causes = variants(include_str!("../../src/movement/trace/reasons.rs"), "Cause");
    let functions = variants(include_str!("../../src/movement/trace/function.rs"), "Function");
    let missed: Vec<_> =
        causes.iter().chain(&functions).filter(|name| !met.contains(*name)).collect();
    assert!(causes.len() > 30 && missed.is_empty(), "never met: {missed:?}");
}
