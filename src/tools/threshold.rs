//! For a failing expectation and one setting, the nearest value at which it starts to hold.

use crate::movement::{ParamInfo, ParamValue};
use crate::scenario::{Document, Scenario, ScenarioError};
use crate::sim::Simulation;
use glam::DVec3;
use serde::Serialize;
use std::ops::RangeInclusive;

/// Values tried on each side of the present one, across the setting's usual range.
const SCAN_STEPS: u32 = 40;

/// Halvings of the gap between a value that fails and one that holds.
const HALVINGS: u32 = 20;

/// Significant digits in the answer.
const DIGITS: i32 = 4;

/// Centimetres that a shape is moved each way, and the multiple of a size or a value that is tried.
const SHAPE_REACH: f64 = 400.0;
const MULTIPLE: f64 = 4.0;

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

/// What a search varies: a setting, a shape's measure, an input's time or a script's value.
struct Varied<'a> {
    name: &'a str,
    label: &'a str,
    now: ParamValue,
    usual: RangeInclusive<f64>,
    is_count: bool,
    choices: &'a [&'a str],
}

impl<'a> Varied<'a> {
    fn find(document: &Document, name: &'a str, character: usize) -> Result<Self, ScenarioError> {
        document.variable(name).transpose()?;
        let (now, info) = match (document.setting_at(name, character, -1.0), ParamInfo::find(name))
        {
            (Some(now), Ok(info)) => (now, info),
            (Some(now), Err(_)) if name.contains('.') => {
                let usual = if let ParamValue::Number(now) = now {
                    range_round(document, name, now)
                } else {
                    0.0..=0.0
                };
                return Ok(Self { name, label: name, now, usual, is_count: false, choices: &[] });
            }
            (_, found) => {
                return Err(ScenarioError::new(
                    found.err().map(|error| error.to_string()).unwrap_or_default(),
                )
                .under(name));
            }
        };
        let label = if info.unreal_name.is_empty() { info.name } else { info.unreal_name };
        Ok(Self {
            name: info.name,
            label,
            now,
            usual: info.usual.clone(),
            is_count: info.is_count(),
            choices: info.choices(),
        })
    }
}

/// Where to look, for what has no usual range of its own.
fn range_round(document: &Document, name: &str, now: f64) -> RangeInclusive<f64> {
    let tuning = document
        .script
        .iter()
        .flat_map(|script| script.tuning.iter())
        .find(|(known, _)| name.strip_prefix("tuning.") == Some(known));
    let reach = (MULTIPLE * now.abs()).max(1.0);
    match name.rsplit('.').next().unwrap_or_default() {
        _ if let Some((_, tuning)) = tuning => {
            tuning.min.unwrap_or(if now < 0.0 { -reach } else { 0.0 })..=tuning.max.unwrap_or(reach)
        }
        _ if name.starts_with("input.") => 0.0..=document.duration,
        "x" | "y" | "z" => now - SHAPE_REACH..=now + SHAPE_REACH,
        "yaw" | "pitch" | "roll" => now - 90.0..=now + 90.0,
        "slope" => 1.0..=89.0,
        _ => 0.1..=reach.max(SHAPE_REACH),
    }
}

fn search(now: f64, info: &Varied<'_>, holds: &mut dyn FnMut(f64) -> bool) -> Option<f64> {
    let (low, high) = (info.usual.start().min(now), info.usual.end().max(now));
    let tidy = |value: f64| if info.is_count { value.round() } else { value };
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
/// to every character. `setting` may also be a shape's measure, an input's time or a script's value. `start` is at frame 0, and `expectation` counts from 0.
pub fn find_threshold(
    start: &Simulation,
    expectation: usize,
    setting: &str,
) -> Result<Threshold, ScenarioError> {
    let mut scenario = start.scenario().clone();
    let Some(wanted) = scenario.document.expect.get(expectation).cloned() else {
        return Err(ScenarioError::new(format!("there is no expectation {}.", expectation + 1)));
    };
    let character = scenario.document.find_character(wanted.character.as_deref())?;
    let info = &Varied::find(&scenario.document, setting, character)?;
    scenario.document.expect = vec![wanted];
    let passes = |scenario: Scenario| {
        let run = match scenario.shares_level_with(start.scenario()) {
            true => Simulation::on_level(scenario.document, start.world(0).level()),
            false => Simulation::new(scenario),
        };
        run.is_ok_and(|mut run| run.run()[0].failure.is_none())
    };
    let holds =
        |value: &ParamValue| scenario.clone().with_setting(info.name, value).is_ok_and(passes);
    let (name, now) = (info.label, info.now.clone());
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
            info.choices.iter().map(|&word| ParamValue::Choice(word.into())).find(holds)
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
