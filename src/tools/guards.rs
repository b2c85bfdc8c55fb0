//! For a failing expectation, the fewest guards that make it hold when they are switched.

use crate::movement::{ParamInfo, ParamValue};
use crate::scenario::Scenario;
use crate::sim::Simulation;
use serde::Serialize;

/// Updates of one character in one view. A search makes a few dozen runs, so a longer run gets none.
const MOST_UPDATES: u64 = 500_000;

/// Guards that decide an expectation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct GuardFinding {
    /// Their settings' names. None of them can be left out.
    pub guards: Vec<&'static str>,
    /// It holds with them on, which cures a fault of Unreal's. Otherwise it holds with them off.
    pub on: bool,
    /// The outcome in a few sentences.
    pub sentence: String,
}

impl GuardFinding {
    fn new(guards: &[&'static ParamInfo], on: bool) -> Self {
        let names: Vec<_> = guards.iter().map(|info| info.name).collect();
        let list = names.join(" and ");
        let mut sentence = match on {
            true => format!("The Unreal-style rules cause this: it is cured with {list} on."),
            false => {
                format!("One of our departures from Unreal hides this: it holds with {list} off.")
            }
        };
        sentence.extend(guards.iter().flat_map(|info| [" ", info.meaning]));
        Self { guards: names, on, sentence }
    }
}

/// Tries the guards that are off switched on, and then those that are on switched off.
/// `start` is at frame 0, and `expectation`, which counts from 0, is one that fails.
pub fn find_deciding_guards(start: &Simulation, expectation: usize) -> Option<GuardFinding> {
    let mut scenario = start.scenario().clone();
    let document = &mut scenario.document;
    document.expect = vec![document.expect.get(expectation)?.clone()];
    let copies = document.characters.len() * document.view_names().count();
    if document.last_tick().saturating_mul(copies as u64) > MOST_UPDATES {
        return None;
    }
    [true, false].into_iter().find_map(|on| {
        let value = ParamValue::Flag(on);
        let holds_with = |guards: &[&ParamInfo]| {
            let switch =
                |scenario: Scenario, info: &&ParamInfo| scenario.with_setting(info.name, &value);
            let switched = guards.iter().try_fold(scenario.clone(), switch);
            switched
                .and_then(|switched| {
                    Simulation::on_level(switched.document, start.world(0).level())
                })
                .is_ok_and(|mut run| {
                    run.run().first().is_some_and(|verdict| verdict.failure.is_none())
                })
        };
        let mut guards: Vec<_> = (ParamInfo::all().iter())
            .filter(|info| info.is_guard() && !scenario.document.has_throughout(info.name, &value))
            .collect();
        if guards.is_empty() || !holds_with(&guards) {
            return None;
        }
        // From the last, so that of two that would each do, the first listed stays.
        for index in (0..guards.len()).rev() {
            let left_out = guards.remove(index);
            if !holds_with(&guards) {
                guards.insert(index, left_out);
            }
        }
        (!guards.is_empty()).then(|| GuardFinding::new(&guards, on))
    })
}
