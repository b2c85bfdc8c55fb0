//! Plays a scenario before the oracle, and shrinks one that breaks a rule.

use crate::guards::check_silent_guards;
use crate::network::Agreement;
use crate::oracle::{Fault, Oracle, Rule, Seen, Tally};
use crate::solids::Solids;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use sweeplab::movement::{Mode, State};
use sweeplab::net::{MoveKind, MoveTrace};
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;

#[derive(Debug)]
pub struct Violation {
    pub fault: Fault,
    pub tick: u64,
}

fn start(document: &Value) -> Simulation {
    let scenario = Scenario::from_json(&document.to_string());
    scenario
        .and_then(Simulation::new)
        .unwrap_or_else(|error| panic!("{}: {error}", document["name"]))
}

/// Whether another character's capsule, as it was before or after its own update, is in this one.
fn touches_another(update: &MoveTrace, all: &[MoveTrace]) -> bool {
    let own = update.params.capsule(update.start.crouched);
    all.iter().filter(|other| other.character != update.character).any(|other| {
        let state = if other.character < update.character { &other.end } else { &other.start };
        let (capsule, apart) =
            (other.params.capsule(state.crouched), state.position - update.start.position);
        let above = (apart.z.abs() - own.half_axis() - capsule.half_axis()).max(0.0);
        apart.with_z(above).length() < own.radius + capsule.radius
    })
}

/// The first violation. `doctor` may alter each update before it is judged.
pub fn play_doctored(
    document: &Value,
    tally: &mut Tally,
    mut doctor: impl FnMut(u64, &mut MoveTrace),
) -> Option<Violation> {
    let (mut simulation, mut solids) = (start(document), Solids::new(&document["level"]));
    let (mut oracles, mut agreement) = (BTreeMap::new(), Agreement::default());
    let (is_guarded, is_networked) =
        (document["rules"] != "unreal", document.get("network").is_some());
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        while simulation.tick() < simulation.scenario().last_tick() {
            let time_of = |view| simulation.world(view).scene().time();
            let earlier: Vec<_> =
                (0..simulation.scenario().view_names().count()).map(time_of).collect();
            let mut updates = simulation.step_traced();
            if is_networked {
                agreement.judge(&simulation, tally)?;
            }
            if updates.is_empty() {
                continue;
            }
            tally.add(Seen::Ticks);
            updates.iter_mut().for_each(|update| doctor(simulation.tick(), update));
            for update in &updates {
                let world = simulation.world(update.view);
                // A client replays as it reads its packets, before its clock moves on.
                let replays = update.kind == MoveKind::Replay;
                let time = if replays { earlier[update.view] } else { world.scene().time() };
                solids.set_time(time);
                // A peer's traces do not show where the others are when it has not moved them.
                let crowded = if is_networked {
                    world.character_count() > 1
                } else {
                    touches_another(update, &updates)
                };
                let oracle = oracles
                    .entry((update.view, update.character))
                    .or_insert_with(|| Oracle::new(is_guarded));
                let verdict = oracle.judge(update, time, crowded, &mut solids, tally);
                let verdict = verdict.and_then(|()| match is_guarded && !is_networked {
                    true => check_silent_guards(update, world, tally),
                    false => Ok(()),
                });
                verdict.map_err(|Fault { rule, detail, .. }| {
                    let detail =
                        format!("{detail}, in a {:?} of view {}", update.kind, update.view);
                    Fault { rule, character: update.character, detail }
                })?;
            }
        }
        Ok(())
    }));
    let panicked =
        |_| Err(Fault { rule: Rule::NoPanic, character: 0, detail: "it panicked".into() });
    let fault = outcome.unwrap_or_else(panicked).err()?;
    Some(Violation { fault, tick: simulation.tick() })
}

pub fn play(document: &Value, tally: &mut Tally) -> Option<Violation> {
    play_doctored(document, tally, |_, _| {})
}

/// The same scenario from a later tick, as far as a spawn can carry the first character's state.
fn resumed(document: &Value, tick: u64) -> Value {
    let (mut simulation, mut later) = (start(document), document.clone());
    (0..tick).for_each(|_| simulation.step());
    let State { position, velocity, mode, .. } = *simulation.world(0).state(0);
    let skipped = tick as f64 / simulation.scenario().tick_rate();
    let character = &mut later["characters"][0];
    (character["position"], character["velocity"]) = (json!(position), json!(velocity));
    character["mode"] = json!(if mode == Mode::Custom { Mode::Falling } else { mode });
    for list in ["/characters/0/inputs", "/events", "/hitches"] {
        let Some(Value::Array(entries)) = later.pointer_mut(list) else { continue };
        let at = |entry: &Value| entry["at"].as_f64().unwrap() - skipped;
        let past = entries.iter().filter(|entry| at(entry) < 0.0).count();
        entries.drain(..past.saturating_sub(usize::from(list.ends_with("inputs"))));
        entries.iter_mut().for_each(|entry| entry["at"] = json!(at(entry).max(0.0)));
    }
    later
}

/// A smaller scenario that ends by breaking the same rule.
pub fn shrink(mut document: Value, mut violation: Violation) -> (Value, Violation) {
    let rule = violation.fault.rule;
    if rule == Rule::OwnerAgrees {
        // It is judged only after the calm at the end, which shrinking would cut off.
        return (document, violation);
    }
    let mut adopt = |document: &mut Value, trial: Value| {
        // A shape can't be dropped while another names it as its parent.
        Scenario::from_json(&trial.to_string()).ok()?;
        let same = play(&trial, &mut Tally::default()).filter(|found| found.fault.rule == rule)?;
        *document = trial;
        document["duration"] = json!(same.tick as f64 / document["tick_rate"].as_f64().unwrap());
        violation = same;
        Some(violation.tick)
    };
    let unchanged = document.clone();
    let mut tick = adopt(&mut document, unchanged).expect("a run repeats exactly");
    for _ in 0..2 {
        for lead in [1, 2, 3, 5, 10, 30, 100, 300].into_iter().filter(|&lead| lead < tick) {
            let trial = resumed(&document, tick - lead);
            if adopt(&mut document, trial).is_some() {
                break;
            }
        }
        let parts =
            ["/events", "/hitches", "/level/shapes", "/level/volumes", "/characters/0/inputs"];
        for part in parts.into_iter().chain(["/characters/0/params"]) {
            let count = match &document.pointer(part) {
                Some(Value::Array(entries)) => entries.len(),
                Some(Value::Object(fields)) => fields.len(),
                _ => 0,
            };
            for index in (0..count).rev() {
                let mut trial = document.clone();
                match trial.pointer_mut(part) {
                    Some(Value::Array(entries)) => drop(entries.remove(index)),
                    Some(Value::Object(fields)) => {
                        drop(fields.remove(&fields.keys().nth(index).unwrap().clone()))
                    }
                    _ => {}
                }
                adopt(&mut document, trial);
            }
        }
        let unchanged = document.clone();
        tick = adopt(&mut document, unchanged).unwrap();
    }
    (document, violation)
}
