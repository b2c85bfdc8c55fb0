//! A keyframe's values for a script's own inputs.

use super::Document;
use super::characters::Overrides;
use super::error::{self, At, Checked, require};
use crate::movement::{GameInput, InputSlot, ParamValue};
use serde::{Deserialize, Serialize};

/// Values by name: true or false for a button, and from -1 to 1 for an axis.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Custom(pub Overrides);

impl InputSlot {
    /// A value as a keyframe spells it.
    pub fn spelt(self, value: f64) -> ParamValue {
        match self {
            Self::Button(_) => ParamValue::Flag(value != 0.0),
            Self::Axis(_) => ParamValue::Number(value),
        }
    }
}

fn as_number(value: &ParamValue) -> Option<f64> {
    match *value {
        ParamValue::Flag(down) => Some(down.into()),
        ParamValue::Number(number) => Some(number),
        _ => None,
    }
}

impl Custom {
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.0.iter().rfind(|(known, _)| known == name).and_then(|(_, value)| as_number(value))
    }

    pub fn push(&mut self, name: &str, value: ParamValue) {
        self.0.0.push((name.into(), value));
    }

    /// The values that these and then some later ones leave.
    #[cfg(feature = "tools")]
    pub fn followed_by(mut self, later: &Self) -> Self {
        self.0.0.retain(|(name, _)| later.get(name).is_none());
        self.0.0.extend_from_slice(&later.0.0);
        self
    }

    /// An input with these values written over it.
    pub fn over(&self, mut input: GameInput, document: &Document) -> GameInput {
        for (name, slot) in document.script_inputs() {
            self.get(name).into_iter().for_each(|value| slot.set(&mut input, value));
        }
        input
    }

    pub fn check(&self, document: &Document) -> Checked {
        self.0.0.iter().try_for_each(|(name, value)| {
            let names = || document.script_inputs().map(|(name, _)| name);
            let is_usable = as_number(value).is_some_and(|number| number.abs() <= 1.0);
            error::find("input of the script", name, names)
                .and(require(is_usable, "must be true, false or a number from -1 to 1."))
                .at(name)
        })
    }
}

#[cfg(feature = "cli")]
impl schemars::JsonSchema for Custom {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "CustomInput".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "The script's inputs, by name: true or false for a button, and a number for an axis.",
            "type": "object",
            "additionalProperties": {
                "anyOf": [{"type": "boolean"}, {"type": "number", "minimum": -1, "maximum": 1}],
            },
        })
    }
}
