//! One direction of a simulated, seeded, unreliable connection.

use crate::math::Random;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Milliseconds by which a reordered packet is held back: long enough for a later one to pass it.
const REORDER_DELAY_MS: f64 = 50.0;

/// Seconds. A packet due this soon after a tick is on time, whatever the rounding.
const ON_TIME: f64 = 1e-9;

/// How bad a link is. The default is perfect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
#[non_exhaustive]
pub struct Conditions {
    /// One way.
    pub latency_ms: f64,
    /// Each packet takes a uniform 0 to this much longer.
    pub jitter_ms: f64,
    /// The share of packets dropped.
    pub loss: f64,
    /// The mean number of packets lost in a row. At 1 or less, losses are independent.
    pub burst: f64,
    /// The share of packets that arrive twice.
    pub duplicate: f64,
    /// The share of packets held back by a further 50 ms.
    pub reorder: f64,
    /// A late packet holds back those behind it, so they bunch and none is overtaken.
    pub ordered: bool,
}

impl Conditions {
    /// Named conditions. `average` and `bad` are Unreal's emulation profiles, which are recalled to
    /// keep packets in order.
    pub const PRESETS: &[(&str, Self)] = &[
        ("perfect", Self::plain(0.0, 0.0, 0.0)),
        ("lan", Self::plain(1.0, 1.0, 0.0)),
        ("average", Self { ordered: true, ..Self::plain(30.0, 30.0, 0.01) }),
        ("bad", Self { ordered: true, ..Self::plain(100.0, 100.0, 0.05) }),
        (
            "mobile",
            Self { burst: 5.0, duplicate: 0.01, reorder: 0.03, ..Self::plain(80.0, 160.0, 0.08) },
        ),
    ];

    /// Latency, jitter and independent losses.
    pub const fn plain(latency_ms: f64, jitter_ms: f64, loss: f64) -> Self {
        Self {
            latency_ms,
            jitter_ms,
            loss,
            burst: 0.0,
            duplicate: 0.0,
            reorder: 0.0,
            ordered: false,
        }
    }
}

/// Packets in flight one way.
#[derive(Clone, Debug)]
pub struct Link {
    /// Applies to packets sent from now on.
    pub conditions: Conditions,
    random: Random,
    lost_last: bool,
    /// Keeping order has delayed a packet.
    pub(crate) has_held_back: bool,
    /// In order of arrival.
    in_flight: VecDeque<(f64, Vec<u8>)>,
}

impl Link {
    /// An empty link. The same seed and packets give the same fates.
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self {
            conditions,
            random: Random(seed),
            lost_last: false,
            has_held_back: false,
            in_flight: VecDeque::new(),
        }
    }

    /// Two states, losing and not, whose shares of time give the loss rate and the burst length.
    fn loses(&mut self) -> bool {
        let Conditions { loss, burst, .. } = self.conditions;
        let chance = if burst <= 1.0 || loss >= 1.0 || loss <= 0.0 {
            loss
        } else {
            let recovery = (1.0 / burst).min((1.0 - loss) / loss);
            if self.lost_last { 1.0 - recovery } else { recovery * loss / (1.0 - loss) }
        };
        self.lost_last = self.random.unit() < chance;
        self.lost_last
    }

    /// Sends a packet at a time in seconds. Gives when each copy will arrive: none if it is lost.
    pub fn send(&mut self, now: f64, packet: &[u8]) -> Vec<f64> {
        let Conditions { latency_ms, jitter_ms, duplicate, reorder, ordered, .. } = self.conditions;
        // Every packet draws the same numbers, so changing one condition leaves the others' luck.
        let lost = self.loses();
        let [jitter, twin_jitter, twinned, held] = [(); 4].map(|()| self.random.unit());
        let copies = if lost { 0 } else { 1 + usize::from(twinned < duplicate) };
        let delay_ms = latency_ms + if held < reorder { REORDER_DELAY_MS } else { 0.0 };
        let mut arrivals =
            [jitter, twin_jitter].map(|share| now + (delay_ms + jitter_ms * share) / 1000.0);
        for arrival in &mut arrivals[..copies] {
            if let Some(&(last, _)) =
                self.in_flight.back().filter(|(last, _)| ordered && *last > *arrival)
            {
                (*arrival, self.has_held_back) = (last, true);
            }
            let arrival = *arrival;
            let place = self.in_flight.partition_point(|(due, _)| *due <= arrival);
            self.in_flight.insert(place, (arrival, packet.to_vec()));
        }
        arrivals[..copies].to_vec()
    }

    /// The next packet that has arrived by a time in seconds.
    pub fn receive(&mut self, now: f64) -> Option<Vec<u8>> {
        self.in_flight.pop_front_if(|(due, _)| *due <= now + ON_TIME).map(|(_, packet)| packet)
    }
}
