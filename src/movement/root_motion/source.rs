//! Root-motion sources: velocities given by a formula instead of an animation.

use super::Playing;
use crate::math::{direction, turned};
use glam::DVec3;

/// The formula of a source.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SourceKind {
    /// A fixed velocity.
    Constant {
        /// Centimetres a second.
        velocity: DVec3,
        /// Multipliers spread evenly over the duration. Empty means 1 throughout.
        curve: Vec<f64>,
    },
    /// Away from a point, or toward it if the strength is negative.
    Radial {
        /// The point.
        center: DVec3,
        /// It has no effect beyond this many centimetres.
        radius: f64,
        /// Centimetres a second.
        strength: f64,
        /// The strength fades steadily to nothing at the radius.
        falloff: bool,
    },
    /// Along a straight line, arriving as the duration ends.
    MoveTo {
        /// Where the capsule's centre should end.
        target: DVec3,
    },
    /// A parabola ahead of the character.
    Jump {
        /// Centimetres forward.
        distance: f64,
        /// Centimetres up, at half time.
        height: f64,
    },
}

/// What a source leaves behind when it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum FinishVelocity {
    /// The velocity stays as it is.
    #[default]
    Keep,
    /// It becomes this.
    Set(DVec3),
    /// Its horizontal and upward parts are each held to this many cm/s.
    Clamp(f64),
}

impl FinishVelocity {
    pub(super) fn applied_to(self, velocity: DVec3) -> DVec3 {
        match self {
            Self::Keep => velocity,
            Self::Set(velocity) => velocity,
            Self::Clamp(limit) => {
                velocity.truncate().clamp_length_max(limit).extend(velocity.z.min(limit))
            }
        }
    }
}

/// A scripted velocity that lasts for a time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// Its formula.
    pub kind: SourceKind,
    /// Seconds.
    pub duration: f64,
    /// It adds to the velocity, as opposed to replacing it.
    pub additive: bool,
    /// Of the sources that replace the velocity, the highest wins.
    pub priority: i32,
    /// Its points and vectors are relative to the character as it begins, with +X ahead.
    pub local: bool,
    /// What it leaves behind.
    pub finish: FinishVelocity,
}

fn curve_at(curve: &[f64], progress: f64) -> f64 {
    let Some(&last) = curve.last() else { return 1.0 };
    let place = progress * (curve.len() - 1) as f64;
    let from = curve.get(place as usize).copied().unwrap_or(last);
    let to = curve.get(place as usize + 1).copied().unwrap_or(last);
    from + (to - from) * place.fract()
}

impl Source {
    /// An override source in world space that keeps its velocity when it ends.
    pub fn new(kind: SourceKind, duration: f64) -> Self {
        Self {
            kind,
            duration,
            additive: false,
            priority: 0,
            local: false,
            finish: FinishVelocity::Keep,
        }
    }

    fn vector(&self, playing: &Playing, vector: DVec3) -> DVec3 {
        if self.local { turned(vector, playing.yaw) } else { vector }
    }

    fn point(&self, playing: &Playing, point: DVec3) -> DVec3 {
        if self.local { playing.origin + self.vector(playing, point) } else { point }
    }

    /// Where a move-to or a jump means to be at some share of its duration.
    pub(crate) fn planned_position(&self, playing: &Playing, progress: f64) -> Option<DVec3> {
        match self.kind {
            SourceKind::MoveTo { target } => {
                Some(playing.origin.lerp(self.point(playing, target), progress))
            }
            SourceKind::Jump { distance, height } => {
                let arc = DVec3::new(
                    distance * progress,
                    0.0,
                    height * 4.0 * progress * (1.0 - progress),
                );
                Some(playing.origin + turned(arc, playing.yaw))
            }
            SourceKind::Constant { .. } | SourceKind::Radial { .. } => None,
        }
    }

    /// The velocity for the next `dt`, for a character at `position`.
    pub(crate) fn velocity(&self, playing: &Playing, position: DVec3, dt: f64) -> DVec3 {
        let [now, next] =
            [playing.time, playing.time + dt].map(|time| (time / self.duration).min(1.0));
        let planned = |progress| self.planned_position(playing, progress).unwrap_or(position);
        // An additive source that ends within the update adds only its share of it.
        let share =
            if self.additive { ((self.duration - playing.time) / dt).min(1.0) } else { 1.0 };
        match self.kind {
            SourceKind::Constant { velocity, ref curve } => {
                self.vector(playing, velocity) * curve_at(curve, now) * share
            }
            SourceKind::Radial { center, radius, strength, falloff } => {
                let away = position - self.point(playing, center);
                let left = 1.0 - away.length() / radius;
                let scale = if left <= 0.0 {
                    0.0
                } else if falloff {
                    left
                } else {
                    1.0
                };
                direction(away) * (strength * scale * share)
            }
            SourceKind::MoveTo { .. } => (planned(next) - position) / dt,
            SourceKind::Jump { .. } => (planned(next) - planned(now)) / dt,
        }
    }
}
