//! The master clock, which counts whole units so that peers at different rates meet exactly.

use crate::scenario::TIME_SLACK;
use crate::scenario::network::Span;

/// Units in a second. Every common tick rate divides it, 144 and 240 among them.
const UNITS: f64 = 705_600_000.0;

/// A time on the master clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(u64);

impl Time {
    /// The end of a tick at some rate.
    #[inline]
    pub fn of_tick(tick: u64, rate: f64) -> Self {
        // This is `round`, which wasm has no instruction for.
        let units = tick as i64 as f64 * UNITS / rate;
        let whole = units as i64;
        Self(whole as u64 + u64::from(units - whole as f64 >= 0.5))
    }

    #[inline]
    pub fn seconds(self) -> f64 {
        // Converting a signed number takes one instruction.
        self.0 as i64 as f64 / UNITS
    }

    /// Some seconds later, to the nearest unit.
    #[inline]
    pub fn after(self, seconds: f64) -> Self {
        Self(self.0 + (seconds * UNITS + 0.5) as i64 as u64)
    }

    pub fn since(self, earlier: Self) -> f64 {
        Self(self.0 - earlier.0).seconds()
    }
}

/// When one peer ticks.
#[derive(Clone, Copy, Debug)]
pub struct Ticker {
    pub rate: f64,
    /// When its last tick ended.
    pub last: Time,
    /// How many ticks that one completed, counting those that a stall folded away.
    pub last_tick: u64,
    next: Time,
    next_tick: u64,
}

impl Ticker {
    pub fn new(rate: f64, hitches: &[Span]) -> Self {
        let mut ticker =
            Self { rate, last: Time::default(), last_tick: 0, next: Time::default(), next_tick: 0 };
        ticker.advance(hitches);
        ticker
    }

    /// When its next tick ends.
    pub fn next(&self) -> Time {
        self.next
    }

    fn aim_at(&mut self, tick: u64) {
        (self.next_tick, self.next) = (tick, Time::of_tick(tick, self.rate));
    }

    /// Passes a tick. Ticks that would end during a stall are folded into the first one after it.
    #[inline]
    pub fn advance(&mut self, hitches: &[Span]) {
        (self.last, self.last_tick) = (self.next(), self.next_tick);
        self.aim_at(self.next_tick + 1);
        let stalls = |hitch: &&Span, end: f64| {
            end > hitch.at + TIME_SLACK && end < hitch.at + hitch.duration - TIME_SLACK
        };
        while let Some(hitch) = hitches.iter().find(|hitch| stalls(hitch, self.next().seconds())) {
            let after = ((hitch.at + hitch.duration - TIME_SLACK) * self.rate).ceil() as u64;
            self.aim_at(after.max(self.next_tick + 1));
        }
    }
}
