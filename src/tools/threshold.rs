//! For a failing expectation and one setting, the nearest value at which it starts to hold.

use crate::movement::{ParamInfo, ParamValue};
use crate::scenario::{Scenario, ScenarioError};
use crate::sim::Simulation;
use glam::DVec3;
use serde::Serialize;

/// Values tried on each side of the present one, across the setting's usual range.
const SCAN_STEPS: u32 = 40;

/// Halvings of the gap between a value that fails and one that holds.
const HALVINGS: u32 = 20;

/// Significant digits in the answer.
const DIGITS: i32 = 4;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Threshold {
    /// A value at which the expectation holds, if one was found.
    pub value: Option<ParamValue>,
    /// The outcome in a sentence.
    pub sentence: String,
}

/// The value, moved away from `failing` to the next one that has few digits.
fn rounded_away(value: f64, failing: f64) -> f64 {
    let decimals = DIGITS - 1 - libm::log10(value.abs().max(1e-3)).floor() as i32;
    let scale = libm::pow(10.0, decimals.max(0).into());
    let scaled = value * scale;
    (if value > failing { scaled.ceil() } else { scaled.floor() }) / scale
}

fn search(now: f64, info: &ParamInfo, holds: &mut dyn FnMut(f64) -> bool) -> Option<f64> {
    let (low, high) = (info.usual.start().min(now), info.usual.end().max(now));
    let tidy = |value: f64| if info.is_count() { value.round() } else { value };
    let stride = (high - low) / f64::from(SCAN_STEPS);
    let mut failing = [now; 2];
    let mut holding =
        (1..=SCAN_STEPS).flat_map(|step| [(0, step), (1, step)]).find_map(|(side, step)| {
            let value = tidy((now + [stride, -stride][side] * f64::from(step)).clamp(low, high));
            if value != failing[side] && holds(value) {
                return Some((value, failing[side]));
            }
            failing[side] = value;
            None
        })?;
    for _ in 0..HALVINGS {
        let middle = tidy(holding.0.midpoint(holding.1));
        if middle == holding.0 || middle == holding.1 {
            break;
        }
        *(if holds(middle) { &mut holding.0 } else { &mut holding.1 }) = middle;
    }
    let (exact, failing) = holding;
    // The true edge is often a round number that lies between the two.
    let round = [rounded_away(failing, 2.0 * failing - exact), rounded_away(exact, failing)];
    round.into_iter().find(|&value| holds(value)).or(Some(exact))
}

/// Searches outward from the value that its character starts with, giving each trial value
/// to every character. `start` is at frame 0, and `expectation` counts from 0.
pub fn find_threshold(
    start: &Simulation,
    expectation: usize,
    setting: &str,
) -> Result<Threshold, ScenarioError> {
    let info = ParamInfo::find(setting)
        .map_err(|error| ScenarioError::new(error.to_string()).under(setting))?;
    let mut scenario = start.scenario().clone();
    let Some(wanted) = scenario.document.expect.get(expectation).cloned() else {
        return Err(ScenarioError::new(format!("there is no expectation {}.", expectation + 1)));
    };
    let character = scenario.document.find_character(wanted.character.as_deref())?;
    scenario.document.expect = vec![wanted];
    let passes = |scenario: Scenario| {
        Simulation::on_level(scenario.document, start.world(0).level())
            .is_ok_and(|mut run| run.run()[0].failure.is_none())
    };
    let holds =
        |value: &ParamValue| scenario.clone().with_setting(info.name, value).is_ok_and(passes);
    let name = if info.unreal_name.is_empty() { info.name } else { info.unreal_name };
    let now = info.get(start.world(0).params(character));
    if passes(scenario.clone()) {
        return Ok(Threshold { value: Some(now), sentence: "It holds already.".into() });
    }
    let value = match now {
        ParamValue::Number(now) => {
            search(now, info, &mut |value| holds(&ParamValue::Number(value)))
                .map(ParamValue::Number)
        }
        ParamValue::Flag(flag) => Some(ParamValue::Flag(!flag)).filter(holds),
        ParamValue::Choice(_) => {
            info.choices().iter().map(|&word| ParamValue::Choice(word.into())).find(holds)
        }
        ParamValue::Vector(_) => DVec3::AXES.into_iter().map(ParamValue::Vector).find(holds),
    };
    let sentence = match (&value, &now) {
        (Some(ParamValue::Number(value)), ParamValue::Number(now)) => {
            let way = if value > now { "raised" } else { "lowered" };
            format!("It starts to hold when {name} is {way} from {now} to {value}.")
        }
        (Some(ParamValue::Flag(flag)), _) => {
            format!("It holds with {name} {}.", if *flag { "on" } else { "off" })
        }
        (Some(value @ (ParamValue::Choice(_) | ParamValue::Vector(_))), _) => {
            format!("It holds with {name} set to {value}.")
        }
        (_, ParamValue::Number(_)) => {
            format!(
                "No value of {name} that was tried, from {} to {}, makes it hold.",
                info.usual.start(),
                info.usual.end()
            )
        }
        _ => format!("No value of {name} makes it hold."),
    };
    Ok(Threshold { value, sentence })
}
