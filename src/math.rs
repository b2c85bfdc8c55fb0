//! Small vector and angle helpers. Trigonometry goes through libm, for the same bits everywhere.

use glam::DVec3;
use serde::de::{Deserialize, Error, SeqAccess, value::SeqAccessDeserializer};

/// Centimetres, cm/s, degrees or seconds. It is past any real run, and its powers stay finite.
const MAX_MAGNITUDE: f64 = 1e12;

/// Whether a number from outside can be simulated with. False for NaN too.
#[inline]
pub fn is_bounded(number: f64) -> bool {
    number.abs() <= MAX_MAGNITUDE
}

/// Whether every part of a vector [`is_bounded`].
#[inline]
pub fn all_bounded(vector: DVec3) -> bool {
    vector.to_array().into_iter().all(is_bounded)
}

/// The horizontal part.
pub fn flat(vector: DVec3) -> DVec3 {
    vector.with_z(0.0)
}

/// The horizontal direction, or zero for a vertical vector.
pub fn flat_direction(vector: DVec3) -> DVec3 {
    direction(flat(vector))
}

/// The direction, or zero for a vector so short that its direction is only rounding.
#[inline]
pub fn direction(vector: DVec3) -> DVec3 {
    const NO_DIRECTION: f64 = 1e-9;
    let length = vector.length();
    if length > NO_DIRECTION { vector / length } else { DVec3::ZERO }
}

/// What is left of `vector` in the plane with this unit normal.
pub fn along_plane(vector: DVec3, normal: DVec3) -> DVec3 {
    vector - normal * vector.dot(normal)
}

/// An angle in degrees, brought within -180 to 180.
pub fn wrap_degrees(angle: f64) -> f64 {
    if angle > -180.0 && angle <= 180.0 { angle } else { 180.0 - (180.0 - angle).rem_euclid(360.0) }
}

/// The angle a share of the short way from one angle to another.
pub fn lerp_degrees(from: f64, to: f64, share: f64) -> f64 {
    wrap_degrees(from + wrap_degrees(to - from) * share)
}

/// A vector turned about the vertical by degrees.
pub fn turned(vector: DVec3, yaw: f64) -> DVec3 {
    let (sin, cos) = libm::sincos(yaw.to_radians());
    DVec3::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos, vector.z)
}

/// The yaw of a vector, in degrees.
pub fn yaw_of(vector: DVec3) -> f64 {
    libm::atan2(vector.y, vector.x).to_degrees()
}

/// The slope, in degrees, of a surface whose normal has this z.
pub fn slope_degrees(normal_z: f64) -> f64 {
    libm::acos(normal_z.clamp(-1.0, 1.0)).to_degrees()
}

/// The z of the normal of a slope given in degrees.
pub fn slope_normal_z(degrees: f64) -> f64 {
    libm::cos(degrees.to_radians())
}

/// SplitMix64: one word of state, so that it can live in a copied value.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Random(pub u64);

impl Random {
    /// Uniform from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ (z >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// Stands in for glam's vector, which has no JSON Schema of its own.
#[cfg(feature = "cli")]
#[derive(schemars::JsonSchema)]
#[schemars(description = "X forward, Y right and Z up, in centimetres or centimetres a second.")]
pub(crate) struct Vector(#[expect(dead_code, reason = "only its type is read")] [f64; 3]);

/// A vector from a list, for a value that may also be of another kind.
pub(crate) fn read_vector<'de, A: SeqAccess<'de>>(list: A) -> Result<DVec3, A::Error> {
    let parts = Vec::<f64>::deserialize(SeqAccessDeserializer::new(list))?;
    parts.try_into().map(DVec3::from_array).map_err(|_| A::Error::custom("must list x, y and z"))
}
