//! The values that a setting can take.

use crate::collision::Rotator;
use crate::math::read_vector;
use crate::movement::Mode;
use glam::DVec3;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;

/// A setting's value, as a scenario holds it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(untagged)]
#[non_exhaustive]
pub enum ParamValue {
    /// A quantity or a count.
    Number(f64),
    /// A switch.
    Flag(bool),
    /// One of a list of words.
    Choice(String),
    /// A direction or a place.
    Vector(DVec3),
}

impl fmt::Display for ParamValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Choice(word) => word.fmt(f),
            Self::Vector(vector) => write!(f, "{}, {}, {}", vector.x, vector.y, vector.z),
        }
    }
}

impl<'de> Deserialize<'de> for ParamValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = ParamValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false, a word or [x, y, z]")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<ParamValue, E> {
        Ok(ParamValue::Flag(value))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<ParamValue, E> {
        Ok(ParamValue::Number(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<ParamValue, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<ParamValue, E> {
        self.visit_f64(value as f64)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<ParamValue, E> {
        Ok(ParamValue::Choice(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, parts: A) -> Result<ParamValue, A::Error> {
        read_vector(parts).map(ParamValue::Vector)
    }

    /// Unreal's RotationRate is a rotator, of which an upright capsule uses the yaw.
    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<ParamValue, A::Error> {
        Rotator::deserialize(MapAccessDeserializer::new(map))
            .map(|rate| ParamValue::Number(rate.yaw))
    }
}

/// What a clip's root motion does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RootMotionMode {
    /// It stays in the pose, so the mesh leaves the capsule.
    NoRootMotionExtraction,
    /// It is taken out of the pose and thrown away.
    IgnoreRootMotion,
    /// Every animation's moves the capsule.
    RootMotionFromEverything,
    /// Only a montage's moves the capsule.
    RootMotionFromMontagesOnly,
}

/// How a simulated proxy's mesh catches up with its capsule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Smoothing {
    /// The mesh snaps with the capsule.
    Disabled,
    /// The offset closes steadily, over the time between updates.
    Linear,
    /// The offset shrinks by a fixed share in each unit of time.
    Exponential,
    /// Nothing is simulated: the character moves between past updates.
    Replay,
}

/// The axis along which a plane constraint forbids motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaneAxis {
    /// The constraint's own normal.
    Custom,
    /// The world's X.
    X,
    /// The world's Y.
    Y,
    /// The world's Z.
    Z,
}

/// A setting that is one of a list of words.
pub(super) trait Choice {
    fn words(&self) -> &'static [&'static str];
    fn index(&self) -> usize;
    fn choose(&mut self, index: usize);
}

macro_rules! choice {
    ($type:ident: $($variant:ident = $word:literal),+) => {
        impl Choice for $type {
            fn words(&self) -> &'static [&'static str] {
                &[$($word),+]
            }
            fn index(&self) -> usize {
                *self as usize
            }
            fn choose(&mut self, index: usize) {
                *self = [$(Self::$variant),+][index];
            }
        }
        impl<'a> From<&'a mut $type> for Slot<'a> {
            fn from(field: &'a mut $type) -> Self {
                Self::Choice(field)
            }
        }
    };
}

choice!(RootMotionMode:
    NoRootMotionExtraction = "no_root_motion_extraction",
    IgnoreRootMotion = "ignore_root_motion",
    RootMotionFromEverything = "root_motion_from_everything",
    RootMotionFromMontagesOnly = "root_motion_from_montages_only");
choice!(Smoothing:
    Disabled = "disabled", Linear = "linear", Exponential = "exponential", Replay = "replay");
choice!(PlaneAxis: Custom = "custom", X = "x", Y = "y", Z = "z");
choice!(Mode:
    Walking = "walking", NavWalking = "nav_walking", Falling = "falling", Swimming = "swimming",
    Flying = "flying", Custom = "custom", None = "none");

/// A word without what C++ puts before it: `Flying` from `EMovementMode::MOVE_Flying`.
fn bare(word: &str) -> &str {
    let word = word.rsplit(':').next().unwrap_or(word);
    word.strip_prefix("MOVE_").unwrap_or(word)
}

/// One field of the settings, whatever its type.
pub(super) enum Slot<'a> {
    Number(&'a mut f64),
    Count(&'a mut u32),
    Flag(&'a mut bool),
    Choice(&'a mut dyn Choice),
    Vector(&'a mut DVec3),
}

impl<'a> From<&'a mut DVec3> for Slot<'a> {
    fn from(field: &'a mut DVec3) -> Self {
        Self::Vector(field)
    }
}

impl<'a> From<&'a mut f64> for Slot<'a> {
    fn from(field: &'a mut f64) -> Self {
        Self::Number(field)
    }
}

impl<'a> From<&'a mut u32> for Slot<'a> {
    fn from(field: &'a mut u32) -> Self {
        Self::Count(field)
    }
}

impl<'a> From<&'a mut bool> for Slot<'a> {
    fn from(field: &'a mut bool) -> Self {
        Self::Flag(field)
    }
}

impl Slot<'_> {
    pub fn choices(&self) -> &'static [&'static str] {
        if let Self::Choice(choice) = self { choice.words() } else { &[] }
    }

    pub fn get(&self) -> ParamValue {
        match self {
            Self::Number(field) => ParamValue::Number(**field),
            Self::Count(field) => ParamValue::Number(f64::from(**field)),
            Self::Flag(field) => ParamValue::Flag(**field),
            Self::Choice(field) => ParamValue::Choice(field.words()[field.index()].to_owned()),
            Self::Vector(field) => ParamValue::Vector(**field),
        }
    }

    pub fn set(self, value: &ParamValue, limits: &RangeInclusive<f64>) -> Result<(), String> {
        let number = match *value {
            ParamValue::Number(number) => Some(number).filter(|number| limits.contains(number)),
            _ => None,
        };
        let wanted = |kind| format!("must be {kind} from {} to {}.", limits.start(), limits.end());
        match (self, value) {
            (Self::Number(field), _) => *field = number.ok_or_else(|| wanted("a number"))?,
            (Self::Count(field), _) => {
                let whole = number.filter(|number| number.fract() == 0.0);
                *field = whole.ok_or_else(|| wanted("a whole number"))? as u32;
            }
            (Self::Flag(field), ParamValue::Flag(flag)) => *field = *flag,
            (Self::Flag(_), _) => return Err("must be true or false.".into()),
            (Self::Vector(field), ParamValue::Vector(vector))
                if vector.to_array().iter().all(|part| limits.contains(part)) =>
            {
                *field = *vector
            }
            (Self::Vector(_), _) => return Err(wanted("[x, y, z], each")),
            (Self::Choice(field), value) => {
                let named = |word: &&str| matches!(value, ParamValue::Choice(text) if super::same_letters(bare(text), word));
                let index = field.words().iter().position(named);
                field.choose(
                    index
                        .ok_or_else(|| format!("must be one of: {}.", field.words().join(", ")))?,
                );
            }
        }
        Ok(())
    }
}
