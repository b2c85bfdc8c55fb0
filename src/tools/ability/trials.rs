//! The conditions that the check plays its input under.

use super::play::{Extremes, Play};
use crate::scenario::Document;
use crate::scenario::events::EventSpec;
use crate::scenario::network::{AUTHORITY, ClientSpec, NetworkSpec};
use glam::DVec3;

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

impl Conditions {
    fn event(&self, play: &Play, index: u32) -> Option<EventSpec> {
        let at = (f64::from(index) * DISTURBANCE_INTERVAL * 10.0).round() / 10.0;
        let mut event = EventSpec { at, view: Some(AUTHORITY.into()), ..EventSpec::default() };
        match self.disturbance {
            Disturbance::Shove => event.impulse = Some(SHOVE),
            Disturbance::Variables => {
                let value = |ends: &Extremes| ends.values[index as usize % 2].clone();
                let writes = play.extremes.iter().map(|ends| (ends.name.clone(), value(ends)));
                event.state.0.extend(writes);
            }
            Disturbance::None | Disturbance::Loss => return None,
        }
        Some(event)
    }

    pub fn applied_to(&self, play: &Play) -> Document {
        let loss = if self.disturbance == Disturbance::Loss { 0.05 } else { 0.0 };
        let client = |name: &str| ClientSpec {
            name: name.into(),
            latency_ms: Some(self.latency_ms),
            loss: Some(loss),
            ..ClientSpec::default()
        };
        let mut document = play.document.clone();
        document.name = Some(format!("Check: {}", self.name));
        document.description = None;
        document.tick_rate = self.rates[0];
        document.characters[0].owner = Some("owner".into());
        document.network = Some(NetworkSpec {
            clients: vec![client("owner"), client("watcher")],
            server_tick_rate: Some(self.rates[1]),
            ..NetworkSpec::default()
        });
        let count = (document.duration / DISTURBANCE_INTERVAL) as u32;
        document.events = (1..=count).filter_map(|index| self.event(play, index)).collect();
        document
    }
}
