//! An animation's root track, and the motion between two positions on it.

#[cfg(feature = "cli")]
use crate::math::Vector;
use crate::math::turned;
use crate::movement::constants::MIN_TICK_TIME;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The pose at one moment of a clip. Between keys, every value changes steadily.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object that describes a key")]
#[non_exhaustive]
pub struct ClipKey {
    /// Seconds from the start of the clip.
    pub at: f64,
    /// Where the root is, with +X ahead of the character.
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub position: DVec3,
    /// Which way the root faces, in degrees.
    pub yaw: f64,
    /// Degrees by which the drawn figure tips forward. It never moves the capsule.
    pub lean: f64,
    /// How tightly the drawn figure is curled, from 0 to 1.
    pub tuck: f64,
}

impl ClipKey {
    /// A key for the root alone.
    pub fn new(at: f64, position: DVec3, yaw: f64) -> Self {
        Self { at, position, yaw, ..Self::default() }
    }

    /// The motion from this key to another, in this key's own axes.
    pub(crate) fn motion_to(&self, other: &Self) -> (DVec3, f64) {
        (turned(other.position - self.position, -self.yaw), other.yaw - self.yaw)
    }
}

/// A root track and how to play it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// In order of time. The last one's time is the clip's length.
    pub keys: Vec<ClipKey>,
    /// Seconds of track for each second of play. Negative plays it backwards.
    pub rate: f64,
    /// The track position that play starts from.
    pub start: f64,
    /// It repeats until stopped.
    pub looping: bool,
    /// It plays as a montage, as opposed to an ordinary animation.
    pub montage: bool,
    /// The character flies while it plays, so that the root's height is followed.
    pub flies: bool,
}

/// Laps of a looping clip in one update. It bounds the work for an absurd rate.
const MAX_LAPS: usize = 1000;

impl Clip {
    /// A montage that plays once.
    pub fn new(keys: Vec<ClipKey>) -> Self {
        Self { keys, rate: 1.0, start: 0.0, looping: false, montage: true, flies: false }
    }

    /// Seconds of track.
    pub fn length(&self) -> f64 {
        self.keys.last().map_or(0.0, |key| key.at)
    }

    /// The pose at a track position.
    pub fn sample(&self, at: f64) -> ClipKey {
        let next = self.keys.partition_point(|key| key.at <= at);
        let (Some(a), Some(b)) = (self.keys.get(next.wrapping_sub(1)), self.keys.get(next)) else {
            return self.keys.get(next.saturating_sub(1)).copied().unwrap_or_default();
        };
        let share = (at - a.at) / (b.at - a.at);
        let mix = |from: f64, to: f64| from + (to - from) * share;
        ClipKey {
            at,
            position: a.position.lerp(b.position, share),
            yaw: mix(a.yaw, b.yaw),
            lean: mix(a.lean, b.lean),
            tuck: mix(a.tuck, b.tuck),
        }
    }

    /// The track positions at which a lap begins and ends.
    pub(crate) fn lap(&self) -> (f64, f64) {
        if self.rate < 0.0 { (self.length(), 0.0) } else { (0.0, self.length()) }
    }

    pub(crate) fn is_finished(&self, at: f64) -> bool {
        !self.looping && (self.lap().1 - at) * self.rate.signum() < MIN_TICK_TIME
    }

    /// Plays for `dt` from a track position. Gives the new position, and the root's translation
    /// and turn in the axes that it had at the old one.
    pub(crate) fn extract(&self, mut at: f64, dt: f64) -> (f64, DVec3, f64) {
        let (mut translation, mut yaw) = (DVec3::ZERO, 0.0);
        let mut left = dt * self.rate;
        for _ in 0..MAX_LAPS {
            let to = (at + left).min(self.length()).max(0.0);
            let (step, turn) = self.sample(at).motion_to(&self.sample(to));
            translation += turned(step, yaw);
            yaw += turn;
            left -= to - at;
            at = to;
            if !self.looping || at != self.lap().1 {
                break;
            }
            at = self.lap().0;
        }
        (at, translation, yaw)
    }
}
