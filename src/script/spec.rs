//! A script as a scenario holds it.

use crate::math::read_vector;
use crate::movement::{Axis, Button, GameState, InputSlot, Variable};
use glam::DVec3;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;

fn on() -> bool {
    true
}

fn is_on(switch: &bool) -> bool {
    *switch
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Movement code in Rhai, for every character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct ScriptSpec {
    /// Buttons and axes, read as `this.input.name`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "wasm", tsify(type = "Record<string, ScriptInput>"))]
    pub inputs: Named<ScriptInput>,
    /// Each character's variables, as `this.state.name`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "wasm", tsify(type = "Record<string, ScriptVariable>"))]
    pub state: Named<ScriptVariable>,
    /// Numbers with sliders, read as `this.tuning.name`.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "wasm", tsify(type = "Record<string, ScriptTuning>"))]
    pub tuning: Named<ScriptTuning>,
    /// Names for the custom modes, from number 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<String>,
    #[cfg_attr(feature = "wasm", tsify(type = "string | string[]"))]
    pub source: Source,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum ScriptInputKind {
    #[default]
    Button,
    /// From -1 to 1.
    Axis,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct ScriptInput {
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub kind: ScriptInputKind,
    /// The key that presses it in the page, as a `KeyboardEvent.code` such as `KeyQ`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// For an axis, the key that gives -1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub negative_key: Option<String>,
    /// It travels in each saved move.
    #[serde(default = "on", skip_serializing_if = "is_on")]
    pub sent: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct ScriptVariable {
    /// It also decides whether the variable is a number, true or false, or a vector.
    #[serde(default)]
    pub initial: StateValue,
    /// How far the client's value may be from the server's. The default is 0.01.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// The server compares it with the client's.
    #[serde(default = "on", skip_serializing_if = "is_on")]
    pub checked: bool,
    /// A correction carries it.
    #[serde(default = "on", skip_serializing_if = "is_on")]
    pub corrected: bool,
    /// Combining two moves takes it back to before the first.
    #[serde(default = "on", skip_serializing_if = "is_on")]
    pub rewound: bool,
    /// Other players are told it.
    #[serde(default = "on", skip_serializing_if = "is_on")]
    pub replicated: bool,
}

impl Default for ScriptVariable {
    fn default() -> Self {
        let (initial, tolerance) = (StateValue::default(), None);
        Self { initial, tolerance, checked: true, corrected: true, rewound: true, replicated: true }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct ScriptTuning {
    pub value: f64,
    /// The ends of its slider.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
}

/// The value of one of a script's variables.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum StateValue {
    /// A number.
    Number(f64),
    /// True or false.
    Flag(bool),
    /// A vector.
    Vector(#[cfg_attr(feature = "cli", schemars(with = "crate::math::Vector"))] DVec3),
}

impl Default for StateValue {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

impl StateValue {
    /// The numbers that hold it, each with what its name adds to the variable's.
    pub(crate) fn parts(self) -> Vec<(&'static str, f64)> {
        match self {
            Self::Number(number) => vec![("", number)],
            Self::Flag(flag) => vec![("", flag.into())],
            Self::Vector(vector) => vec![(".x", vector.x), (".y", vector.y), (".z", vector.z)],
        }
    }

    fn width(self) -> usize {
        if matches!(self, Self::Vector(_)) { 3 } else { 1 }
    }

    /// A value of the same kind, from the numbers that start at a place in a state.
    pub(crate) fn read(self, state: &GameState, first: usize) -> Self {
        let part = |offset| state.get(Variable::at(first + offset));
        match self {
            Self::Number(_) => Self::Number(part(0)),
            Self::Flag(_) => Self::Flag(part(0) != 0.0),
            Self::Vector(_) => Self::Vector(DVec3::new(part(0), part(1), part(2))),
        }
    }
}

/// A script is all that declares anything in a scenario's level, so places follow from its order.
impl ScriptSpec {
    pub fn input_slots(&self) -> impl Iterator<Item = (&str, InputSlot)> {
        let mut counts = [0; 2];
        self.inputs.iter().map(move |(name, input)| {
            let index = counts[input.kind as usize];
            counts[input.kind as usize] += 1;
            match input.kind {
                ScriptInputKind::Button => (name, InputSlot::Button(Button::at(index))),
                ScriptInputKind::Axis => (name, InputSlot::Axis(Axis::at(index))),
            }
        })
    }

    /// Each variable, with the place of its first number.
    pub fn variable_slots(&self) -> impl Iterator<Item = (&str, &ScriptVariable, usize)> {
        self.state.iter().scan(0, |next, (name, variable)| {
            let first = *next;
            *next += variable.initial.width();
            Some((name, variable, first))
        })
    }
}

/// An object whose fields keep their order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Named<T> {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Reader::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<Named<T>> {
    type Value = Named<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Named)
    }
}

impl<'de> Deserialize<'de> for StateValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for Reader<StateValue> {
    type Value = StateValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false or [x, y, z]")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<StateValue, E> {
        Ok(StateValue::Flag(flag))
    }

    fn visit_f64<E>(self, number: f64) -> Result<StateValue, E> {
        Ok(StateValue::Number(number))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<StateValue, A::Error> {
        read_vector(list).map(StateValue::Vector)
    }
}

/// The text. It is read from one string or a list of lines, and written as lines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source(pub String);

impl Serialize for Source {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.split('\n'))
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for Reader<Source> {
    type Value = Source;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, or a list of lines")
    }

    fn visit_str<E>(self, text: &str) -> Result<Source, E> {
        Ok(Source(text.trim_start_matches('\u{feff}').replace("\r\n", "\n")))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Source, A::Error> {
        let lines = Vec::<String>::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        self.visit_str(&lines.join("\n"))
    }
}

#[cfg(feature = "cli")]
mod schema {
    use super::{Named, Source};
    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
    use std::borrow::Cow;

    impl<T: JsonSchema> JsonSchema for Named<T> {
        fn schema_name() -> Cow<'static, str> {
            format!("{}s", T::schema_name()).into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            json_schema!({"type": "object", "additionalProperties": generator.subschema_for::<T>()})
        }
    }

    impl JsonSchema for Source {
        fn schema_name() -> Cow<'static, str> {
            "ScriptSource".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            json_schema!({
                "description": "Rhai, as text or as a list of lines.",
                "anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}],
            })
        }
    }
}
