//! The input that the check plays, and the values that the script's variables take in it.

use crate::math::Random;
use crate::movement::{InputSlot, Level, ParamValue};
use crate::scenario::characters::{CharacterSpec, Keyframe, Look, MoveSpace};
use crate::scenario::error::{Checked, needed, number};
use crate::scenario::{Document, Scenario};
use crate::sim::Simulation;
use glam::DVec3;
use std::sync::Arc;

/// Seconds of the scenario's own input that are played, at most, and of made-up input after it.
const OWN_PLAY: f64 = 30.0;
const MADE_UP_PLAY: f64 = 10.0;

/// Seconds between two made-up keyframes. It is no whole number of frames at any usual rate.
const KEY_INTERVAL: f64 = 0.23;

/// Frames a second at which the variables' values are looked for.
const SURVEY_RATE: f64 = 60.0;

pub struct Play {
    pub document: Document,
    pub level: Arc<Level>,
    /// What is played, in a sentence.
    pub sentence: String,
    pub extremes: Vec<Extremes>,
}

/// A variable's first value, and the farthest from it that the script gave it. The server writes
/// only these, since a script need not cope with a value that it never makes, such as half a jump.
pub struct Extremes {
    pub name: String,
    pub values: [ParamValue; 2],
}

fn distance(a: &ParamValue, b: &ParamValue) -> f64 {
    match (a, b) {
        (ParamValue::Number(a), ParamValue::Number(b)) => (a - b).abs(),
        (ParamValue::Vector(a), ParamValue::Vector(b)) => a.distance(*b),
        _ => f64::from(a != b),
    }
}

fn fits_an_event(value: &ParamValue) -> bool {
    match value {
        ParamValue::Number(value) => number(*value).is_ok(),
        ParamValue::Vector(value) => number(value.abs().max_element()).is_ok(),
        _ => true,
    }
}

fn extremes(mut simulation: Simulation) -> Vec<Extremes> {
    let values = |simulation: &Simulation| -> Vec<_> {
        let state = simulation.frame(0, 0).state.map(|state| state.0).unwrap_or_default();
        state.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    };
    let at_first =
        |(name, value): (_, ParamValue)| Extremes { name, values: [value.clone(), value] };
    let mut all: Vec<_> = values(&simulation).into_iter().map(at_first).collect();
    for _ in 0..simulation.scenario().last_tick() {
        simulation.step();
        for (known, (_, value)) in all.iter_mut().zip(values(&simulation)) {
            let [first, farthest] = &mut known.values;
            if fits_an_event(&value) && distance(first, &value) > distance(first, farthest) {
                *farthest = value;
            }
        }
    }
    all
}

impl Play {
    pub fn of(scenario: &Scenario) -> Checked<Self> {
        needed("script", scenario.document.script.as_ref())?;
        let (document, sentence) = alone(scenario)?;
        let prepared = crate::tools::prepare(Scenario::checked(document)?)?;
        let (level, document) = (Arc::new(prepared.build_level()?), prepared.document);
        let survey = Document { tick_rate: SURVEY_RATE, ..document.clone() };
        let extremes = extremes(Simulation::on_level(survey, &level)?);
        Ok(Self { document, level, sentence, extremes })
    }
}

/// Running about, jumping, and pressing every input of the script's, from a time on.
fn made_up_keys(document: &Document, from: f64) -> Vec<Keyframe> {
    let mut random = Random(1);
    let key = |index: u32| {
        let at = ((from + f64::from(index) * KEY_INTERVAL) * 1e3).ceil() / 1e3;
        let mut key = Keyframe { at, jump: Some(random.unit() < 0.25), ..Keyframe::default() };
        if index.is_multiple_of(6) {
            // There and back, so that it stays near where it was.
            let yaw = (180.0 * f64::from(index / 6) + 60.0 * random.unit()).round() % 360.0;
            key.look = Some(Look { yaw: Some(yaw), pitch: Some((30.0 * random.unit()).round()) });
            (key.movement, key.move_space) = (Some(DVec3::X), Some(MoveSpace::View));
            (key.crouch, key.follow_route) = (Some(random.unit() < 0.15), Some(false));
        }
        for (name, slot) in document.script_inputs() {
            let value = match slot {
                InputSlot::Button(_) => f64::from(random.unit() < 0.5),
                InputSlot::Axis(_) => (random.unit() * 3.0).floor() - 1.0,
            };
            if index == 0 || random.unit() < 0.6 {
                key.custom.push(name, slot.spelt(value));
            }
        }
        key
    };
    (0..(MADE_UP_PLAY / KEY_INTERVAL) as u32).map(key).collect()
}

/// The scenario with only the character that it opens on, and a sentence about its input. Others,
/// and the game's events, would cause corrections of their own.
fn alone(scenario: &Scenario) -> Checked<(Document, String)> {
    let source = scenario.document.with_live_settings();
    let mut character = source.characters[scenario.find_character(None)?].clone();
    let has_input = !(character.inputs.is_empty() && character.route.is_empty());
    let own = if has_input { source.duration.min(OWN_PLAY) } else { 0.0 };
    character.inputs.retain(|key| key.at <= own);
    character.inputs.extend(made_up_keys(&source, own));
    let made_up = format!("{MADE_UP_PLAY} s of made-up play that presses every input");
    let sentence = match has_input {
        true => format!("It plays {own:.1} s of the scenario's own input, and then {made_up}."),
        false => format!("It plays {made_up}."),
    };
    let document = Document {
        duration: own + MADE_UP_PLAY,
        characters: vec![CharacterSpec { owner: None, ..character }],
        hitches: Vec::new(),
        network: None,
        events: Vec::new(),
        expect: Vec::new(),
        fix: None,
        presentation: Default::default(),
        annotations: Vec::new(),
        ..source
    };
    Ok((document, sentence))
}
