//! A whole number, which tools that know only floats write as `60.0`.

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Whole(pub u64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = serde_json::Number::deserialize(deserializer)?;
        let from_float =
            || number.as_f64().filter(|n| n.fract() == 0.0 && (0.0..u64::MAX as f64).contains(n));
        let whole = number.as_u64().or_else(|| from_float().map(|n| n as u64));
        whole.map(Self).ok_or_else(|| D::Error::custom("must be a whole number, zero or more"))
    }
}
