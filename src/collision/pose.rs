//! Where a shape is, and how it moves.

#[cfg(feature = "cli")]
use crate::math::Vector;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// A rotation in degrees. Roll applies first, then pitch, then yaw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object with yaw, pitch and roll")]
pub struct Rotator {
    /// Turns +X toward +Y.
    pub yaw: f64,
    /// Turns +X toward +Z.
    pub pitch: f64,
    /// Turns +Z toward +Y.
    pub roll: f64,
}

impl Rotator {
    /// A turn about the vertical.
    pub fn from_yaw(yaw: f64) -> Self {
        Self { yaw, ..Self::default() }
    }

    /// The same rotation as a quaternion.
    pub fn quat(self) -> DQuat {
        let about = |axis: usize, degrees: f64| {
            let (sin, cos) = libm::sincos(degrees.to_radians() * 0.5);
            let mut parts = [0.0, 0.0, 0.0, cos];
            parts[axis] = sin;
            DQuat::from_array(parts)
        };
        about(2, self.yaw) * about(1, -self.pitch) * about(0, -self.roll)
    }
}

/// A rigid placement.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the local origin is.
    pub position: DVec3,
    /// How the local axes are turned.
    pub rotation: DQuat,
}

impl Pose {
    /// A local point in world space.
    pub fn to_world(&self, local: DVec3) -> DVec3 {
        self.position + self.rotation * local
    }

    /// A world point in local space.
    pub fn to_local(&self, world: DVec3) -> DVec3 {
        self.rotation.conjugate() * (world - self.position)
    }

    /// The world pose of something that has the pose `child` within this one.
    pub fn carrying(&self, child: &Pose) -> Pose {
        Pose { position: self.to_world(child.position), rotation: self.rotation * child.rotation }
    }

    pub(super) fn is_finite(&self) -> bool {
        self.position.is_finite() && self.rotation.is_finite()
    }

    /// The linear and angular velocity that take it to another pose in some seconds, the short way.
    pub(super) fn velocity_to(&self, to: &Pose, seconds: f64) -> (DVec3, DVec3) {
        let turn = to.rotation * self.rotation.conjugate();
        let axis = turn.xyz() * turn.w.signum();
        let angle = 2.0 * libm::atan2(axis.length(), turn.w.abs());
        ((to.position - self.position) / seconds, axis.normalize_or_zero() * (angle / seconds))
    }
}

/// Steady motion, as a pure function of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "an object that describes a motion")]
#[non_exhaustive]
pub struct Motion {
    /// Centimetres a second.
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub velocity: DVec3,
    /// Degrees a second.
    pub yaw_rate: f64,
    /// Degrees a second.
    pub pitch_rate: f64,
    /// Degrees a second.
    pub roll_rate: f64,
    /// Seconds after which the motion turns round and retraces its path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reverse_every: Option<f64>,
}

impl Motion {
    /// How many seconds along its path the shape is, and which way it has just been going.
    fn progress(&self, time: f64) -> (f64, f64) {
        let Some(period) = self.reverse_every else { return (time, 1.0) };
        let phase = time.rem_euclid(2.0 * period);
        let returning = phase > period || (phase == 0.0 && time != 0.0);
        (period - (phase - period).abs(), if returning { -1.0 } else { 1.0 })
    }

    fn turned(&self, rotation: Rotator, seconds: f64) -> Rotator {
        Rotator {
            yaw: rotation.yaw + self.yaw_rate * seconds,
            pitch: rotation.pitch + self.pitch_rate * seconds,
            roll: rotation.roll + self.roll_rate * seconds,
        }
    }

    /// What `rotation` is at all times, if this motion does not turn it.
    pub(super) fn steady_rotation(&self, rotation: Rotator) -> Option<DQuat> {
        let rates = [self.yaw_rate, self.pitch_rate, self.roll_rate];
        (rates == [0.0; 3]).then(|| self.turned(rotation, 0.0).quat())
    }

    #[inline]
    pub(super) fn pose(
        &self,
        center: DVec3,
        rotation: Rotator,
        steady: Option<DQuat>,
        time: f64,
    ) -> Pose {
        let (seconds, _) = self.progress(time);
        Pose {
            position: center + self.velocity * seconds,
            rotation: steady.unwrap_or_else(|| self.turned(rotation, seconds).quat()),
        }
    }

    /// Linear velocity, and angular velocity in radians a second.
    pub(super) fn rates(&self, rotation: Rotator, time: f64) -> (DVec3, DVec3) {
        let (seconds, direction) = self.progress(time);
        let now = self.turned(rotation, seconds);
        let angular = DVec3::Z * self.yaw_rate.to_radians()
            - Rotator::from_yaw(now.yaw).quat() * DVec3::Y * self.pitch_rate.to_radians()
            - now.quat() * DVec3::X * self.roll_rate.to_radians();
        (self.velocity * direction, angular * direction)
    }
}
