//! The input that the check plays, and the conditions that it plays it under.

use crate::math::Random;
use crate::movement::{InputSlot, ParamValue};
use crate::scenario::characters::{CharacterSpec, Keyframe, Look, MoveSpace};
use crate::scenario::error::Checked;
use crate::scenario::events::EventSpec;
use crate::scenario::network::{AUTHORITY, ClientSpec, NetworkSpec};
use crate::scenario::{Document, Scenario};
use crate::script::spec::StateValue;
use glam::DVec3;

/// Seconds of the scenario's own input that are played, at most, and of made-up input after it.
const OWN_PLAY: f64 = 30.0;
const MADE_UP_PLAY: f64 = 10.0;

/// Seconds between two made-up keyframes. It is no whole number of frames at any usual rate.
const KEY_INTERVAL: f64 = 0.23;

/// Seconds between two things that the server does. Each is mended well before the next.
const DISTURBANCE_INTERVAL: f64 = 1.7;

/// Cm/s. A shove of the server's, large enough for a correction.
const SHOVE: DVec3 = DVec3::new(0.0, 150.0, 150.0);

/// The views of every trial, after the authority's.
pub const OWNER: usize = 1;
pub const WATCHER: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Disturbance {
    None,
    Loss,
    Shove,
    /// As a hit that drains stamina would.
    Variables,
}

pub struct Conditions {
    pub name: &'static str,
    /// Frames a second, on the clients and on the server.
    rates: [f64; 2],
    /// Each way.
    pub latency_ms: f64,
    pub disturbance: Disturbance,
}

const fn trial(
    name: &'static str,
    rates: [f64; 2],
    latency_ms: f64,
    disturbance: Disturbance,
) -> Conditions {
    Conditions { name, rates, latency_ms, disturbance }
}

pub const ALL: &[Conditions] = &[
    trial("30 Hz, 50 ms", [30.0, 30.0], 50.0, Disturbance::None),
    trial("60 Hz, 50 ms", [60.0, 60.0], 50.0, Disturbance::None),
    trial("144 Hz, 50 ms", [144.0, 60.0], 50.0, Disturbance::None),
    trial("240 Hz on a 30 Hz server, 50 ms", [240.0, 30.0], 50.0, Disturbance::None),
    trial("60 Hz, no latency", [60.0, 60.0], 0.0, Disturbance::None),
    trial("60 Hz, 200 ms", [60.0, 60.0], 200.0, Disturbance::None),
    trial("60 Hz, 50 ms, 5% loss", [60.0, 60.0], 50.0, Disturbance::Loss),
    trial("144 Hz, 100 ms, 5% loss", [144.0, 60.0], 100.0, Disturbance::Loss),
    trial("Forced corrections", [60.0, 60.0], 100.0, Disturbance::Shove),
    trial("The server writes the variables", [60.0, 60.0], 50.0, Disturbance::Variables),
];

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
pub fn play(scenario: &Scenario) -> Checked<(Document, String)> {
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
        ..source
    };
    Ok((document, sentence))
}

impl Conditions {
    fn event(&self, document: &Document, index: u32) -> Option<EventSpec> {
        let at = (f64::from(index) * DISTURBANCE_INTERVAL * 10.0).round() / 10.0;
        let mut event = EventSpec { at, view: Some(AUTHORITY.into()), ..EventSpec::default() };
        match self.disturbance {
            Disturbance::Shove => event.impulse = Some(SHOVE),
            Disturbance::Variables => {
                for (name, variable) in document.script.as_ref()?.state.iter() {
                    // Half of a resource, or half a second of a timer, and next time the start again.
                    let value = match variable.initial {
                        StateValue::Number(initial) if index.is_multiple_of(2) => initial,
                        StateValue::Number(initial) => {
                            if initial == 0.0 {
                                0.5
                            } else {
                                initial / 2.0
                            }
                        }
                        _ => continue,
                    };
                    event.state.0.push((name.into(), ParamValue::Number(value)));
                }
            }
            Disturbance::None | Disturbance::Loss => return None,
        }
        Some(event)
    }

    pub fn applied_to(&self, played: &Document) -> Document {
        let loss = if self.disturbance == Disturbance::Loss { 0.05 } else { 0.0 };
        let client = |name: &str| ClientSpec {
            name: name.into(),
            latency_ms: Some(self.latency_ms),
            loss: Some(loss),
            ..ClientSpec::default()
        };
        let mut document = played.clone();
        document.name = Some(format!("Check: {}", self.name));
        document.description = None;
        document.tick_rate = self.rates[0];
        document.characters[0].owner = Some("owner".into());
        document.network = Some(NetworkSpec {
            clients: vec![client("owner"), client("watcher")],
            server_tick_rate: Some(self.rates[1]),
            ..NetworkSpec::default()
        });
        let count = (played.duration / DISTURBANCE_INTERVAL) as u32;
        document.events = (1..=count).filter_map(|index| self.event(played, index)).collect();
        document
    }
}
