//! What an expectation may ask of a script: its variables, and its custom mode by name.

use super::error::{self, At, Checked, needed, require};
use super::expect::{Expectation, Range, check_range};
use super::script::ScriptSpec;
use crate::script::spec::{Named, StateValue};
use serde::de::{self, Deserializer, SeqAccess, Visitor, value::SeqAccessDeserializer};
use serde::{Deserialize, Serialize};
use std::fmt;

pub type ExpectedState = Named<ExpectedValue>;
pub type ExpectedMode = String;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum ExpectedValue {
    Flag(bool),
    Range(Range),
}

struct ValueVisitor;

impl<'de> Deserialize<'de> for ExpectedValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = ExpectedValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a range such as [0, 1], or true or false")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<ExpectedValue, E> {
        Ok(ExpectedValue::Flag(flag))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<ExpectedValue, A::Error> {
        let ends = Vec::deserialize(SeqAccessDeserializer::new(list))?;
        let ends = ends.try_into().map_err(|_| de::Error::custom("must list a min and a max"))?;
        Ok(ExpectedValue::Range(ends))
    }
}

impl ExpectedValue {
    pub fn range(self) -> Range {
        match self {
            Self::Flag(flag) => [Some(flag.into()); 2],
            Self::Range(range) => range,
        }
    }
}

impl ScriptSpec {
    /// Whether the variable or part that `fuel` or `anchor.z` names is true or false.
    fn is_flag(&self, name: &str) -> Checked<bool> {
        let parts = self.state.iter().flat_map(|(name, variable)| {
            let is_flag = matches!(variable.initial, StateValue::Flag(_));
            let parts = variable.initial.parts().into_iter();
            parts.map(move |(suffix, _)| (format!("{name}{suffix}"), is_flag))
        });
        let parts: Vec<_> = parts.collect();
        let index = error::find("variable", name, || parts.iter().map(|part| part.0.as_str()))?;
        Ok(parts[index].1)
    }

    fn check_expected(&self, name: &str, value: ExpectedValue) -> Checked {
        let is_flag = self.is_flag(name).at(name)?;
        let fits = is_flag == matches!(value, ExpectedValue::Flag(_));
        let wanted = if is_flag { "must be true or false." } else { "must be a range." };
        require(fits, wanted).at(name).and(check_range(name, Some(value.range())))
    }

    fn find_mode(&self, name: &str) -> Checked<usize> {
        error::find("custom mode", name, || self.modes.iter().map(String::as_str))
    }
}

impl Expectation {
    pub fn variables(&self) -> impl Iterator<Item = (&str, ExpectedValue)> {
        self.state.iter().flat_map(Named::iter).map(|(name, &value)| (name, value))
    }

    pub(super) fn check_against(&self, script: Option<&ScriptSpec>) -> Checked {
        let script = || needed("script", script);
        for (name, value) in self.variables() {
            script()?.check_expected(name, value).at("state")?;
        }
        let Some(name) = &self.mode_name else { return Ok(()) };
        script()?.find_mode(name).map(drop).at("mode_name")
    }

    /// Drops what it says of names that a script no longer has.
    pub(super) fn fit_to(&mut self, script: Option<&ScriptSpec>) {
        self.mode_name.take_if(|name| script.is_none_or(|spec| spec.find_mode(name).is_err()));
        if let Some(state) = &mut self.state {
            state.0.retain(|(name, value)| {
                script.is_some_and(|spec| spec.check_expected(name, *value).is_ok())
            });
        }
        self.state.take_if(|state| state.0.is_empty());
    }
}
