//! The one reader of JSON: a serde deserializer whose errors name the field, line and fix.
//!
//! serde_json checks the syntax. Deserializing straight from it, wrapped in
//! serde_path_to_error, would copy both into every type and make the wasm a quarter larger.

use super::ScenarioError;
use super::error::{At, Checked};
use super::scalars;
use super::text::{blank_extras, value_end};
use crate::spelling::suggestion;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, Visitor};
use std::fmt;

/// How much of the text at a syntax error its message quotes.
const SHOWN_CHARACTERS: usize = 16;

/// Reads a document. A byte-order mark, comments and trailing commas are accepted.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Checked<T> {
    parse_only(text, |_| true)
}

/// Whether an object's field with this key is read.
type KeyFilter = fn(&str) -> bool;

/// As [`parse`], but fields that are not `wanted` are skipped at every depth, whatever they hold.
pub(crate) fn parse_only<T: DeserializeOwned>(text: &str, wanted: KeyFilter) -> Checked<T> {
    let text = blank_extras(text);
    T::deserialize(Node::root(&text, wanted)?).map_err(|error| error.located_in(&text))
}

impl de::Error for ScenarioError {
    #[inline(never)]
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(format!("{message}."))
    }

    #[inline(never)]
    fn missing_field(field: &'static str) -> Self {
        Self::new("is missing.").under(field)
    }

    #[inline(never)]
    fn duplicate_field(field: &'static str) -> Self {
        Self::new("is given twice.").under(field)
    }

    #[inline(never)]
    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        Self::new(format!("unknown field.{}", hint(field, expected)))
    }

    #[inline(never)]
    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::new(format!("unknown value `{variant}`.{}", hint(variant, expected)))
    }
}

fn hint(name: &str, expected: &[&str]) -> String {
    let nearest = suggestion(name, &mut expected.iter().copied());
    if nearest.is_empty() { format!(" Expected one of: {}.", expected.join(", ")) } else { nearest }
}

/// The text of one value, whose syntax has been checked.
#[derive(Clone, Copy)]
struct Node<'a>(&'a str, KeyFilter);

/// The items of a list, or the keys and values of an object in turn.
#[derive(Clone)]
struct Parts<'a> {
    /// The text after those already taken.
    rest: &'a str,
    taken: usize,
    key: String,
    wanted: KeyFilter,
}

impl<'a> Node<'a> {
    #[inline(never)]
    fn root(text: &'a str, wanted: KeyFilter) -> Checked<Self> {
        serde_json::from_str(text).map(|IgnoredAny| Self(text.trim_ascii(), wanted)).map_err(
            |error| {
                ScenarioError::new(match error.is_eof() {
                    true => {
                        format!(
                            "the text ends at line {} before the JSON is complete.",
                            error.line()
                        )
                    }
                    false => {
                        let line =
                            text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
                        let from_there =
                            line.get(error.column().saturating_sub(1)..).unwrap_or_default();
                        let shown: String = from_there.chars().take(SHOWN_CHARACTERS).collect();
                        format!(
                            "this is not valid JSON: {error}, where it says `{}`.",
                            shown.trim_end()
                        )
                    }
                })
            },
        )
    }

    #[inline(never)]
    fn refuse(self, wanted: &str) -> ScenarioError {
        let found = match self.0.as_bytes().first() {
            Some(b'{') => "an object",
            Some(b'[') => "a list",
            Some(b'"') => "text",
            _ => self.0.get(..24).unwrap_or(self.0),
        };
        self.blame(ScenarioError::new(format!("must be {wanted}, and is {found}.")))
    }

    fn blame(self, error: ScenarioError) -> ScenarioError {
        error.found_at(self.0)
    }

    #[inline(never)]
    fn parts(self, opening: char, wanted: &str) -> Checked<Parts<'a>> {
        let rest = self.0.strip_prefix(opening).ok_or_else(|| self.refuse(wanted))?;
        Ok(Parts { rest, taken: 0, key: String::new(), wanted: self.1 })
    }

    #[inline(never)]
    fn text(self) -> Checked<String> {
        scalars::text(self.0).ok_or_else(|| self.refuse("text in quotes"))
    }

    #[inline(never)]
    fn number(self) -> Checked<f64> {
        scalars::number(self.0).ok_or_else(|| self.refuse("a number"))
    }

    /// Tools that know only floats write a whole number as `60.0`.
    #[inline(never)]
    fn whole(self) -> Checked<u64> {
        let is_whole =
            |number: &f64| number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(number);
        let from_float = || self.number().ok().filter(is_whole).map(|number| number as u64);
        self.0
            .parse()
            .ok()
            .or_else(from_float)
            .ok_or_else(|| self.refuse("a whole number, zero or more"))
    }

    #[inline(never)]
    fn tuple(self, length: usize) -> Checked<Parts<'a>> {
        let parts = self.parts('[', "a list")?;
        match parts.clone().count() {
            found if found == length => Ok(parts),
            found => Err(self.blame(ScenarioError::new(format!(
                "must list {length} values, and lists {found}."
            )))),
        }
    }

    /// The name and content of `"name"`, `{"name": content}` or `{"type": "name", ...}`.
    #[inline(never)]
    fn variant(self) -> Checked<Variant<'a>> {
        let Ok(parts) = self.parts('{', "") else { return Ok(Variant(self, None)) };
        let nodes: Vec<_> = parts.collect();
        match (nodes.as_chunks().0.iter().find(|[key, _]| key.0 == "\"type\""), &nodes[..]) {
            (Some(&[_, name]), _) => Ok(Variant(name, Some(self))),
            (None, &[name, content]) => Ok(Variant(name, Some(content))),
            _ => Err(self.refuse("text in quotes")),
        }
    }
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = ScenarioError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        match self.0.as_bytes().first() {
            Some(b'{') => self.deserialize_map(visitor),
            Some(b'[') => self.deserialize_seq(visitor),
            Some(b'"') => self.deserialize_str(visitor),
            Some(b't' | b'f') => self.deserialize_bool(visitor),
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        visitor.visit_bool(self.0.parse().map_err(|_| self.refuse("true or false"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        visitor.visit_u64(self.whole()?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        self.deserialize_u64(visitor)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        visitor.visit_str(&self.text()?).map_err(|error| self.blame(error))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        if self.0 == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        visitor.visit_seq(&mut self.parts('[', "a list")?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Checked<V::Value> {
        visitor.visit_seq(&mut self.tuple(length)?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Checked<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        visitor.visit_map(&mut self.parts('{', "an object")?).map_err(|error| self.blame(error))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Checked<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Checked<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Checked<V::Value> {
        visitor.visit_enum(self.variant()?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Checked<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 f32 char bytes byte_buf unit unit_struct
    }
}

impl<'a> Parts<'a> {
    #[inline(never)]
    fn next_wanted_key(&mut self) -> Checked<Option<Node<'a>>> {
        while let Some(key) = self.next() {
            self.key = key.text()?;
            if (self.wanted)(&self.key) {
                return Ok(Some(key));
            }
            let _its_value = self.next();
        }
        Ok(None)
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Node<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Node<'a>> {
        let bytes = self.rest.as_bytes();
        let start = bytes.iter().position(|&byte| byte > b' ' && byte != b',' && byte != b':')?;
        if matches!(bytes[start], b']' | b'}') {
            return None;
        }
        let (part, rest) = self.rest.split_at(value_end(bytes, start));
        (self.rest, self.taken) = (rest, self.taken + 1);
        Some(Node(&part[start..], self.wanted))
    }
}

impl<'de> de::SeqAccess<'de> for Parts<'de> {
    type Error = ScenarioError;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Checked<Option<T::Value>> {
        let index = self.taken;
        self.next().map(|item| seed.deserialize(item).at_index(index)).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Parts<'de> {
    type Error = ScenarioError;

    #[inline(never)]
    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Checked<Option<K::Value>> {
        let Some(key) = self.next_wanted_key()? else { return Ok(None) };
        seed.deserialize(key).at(&self.key).map(Some)
    }

    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Checked<V::Value> {
        seed.deserialize(self.next().unwrap_or(Node("null", self.wanted))).at(&self.key)
    }
}

/// A variant's name, and its content if it has any.
struct Variant<'a>(Node<'a>, Option<Node<'a>>);

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = ScenarioError;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Checked<(V::Value, Self)> {
        Ok((seed.deserialize(self.0)?, self))
    }
}

impl<'de> Variant<'de> {
    fn content(&self) -> Checked<Node<'de>> {
        self.1.ok_or_else(|| self.0.refuse("an object with a value for that name"))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de> {
    type Error = ScenarioError;

    fn unit_variant(self) -> Checked {
        self.1.map_or(Ok(()), |content| Err(content.refuse("just the name, in quotes")))
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Checked<T::Value> {
        seed.deserialize(self.content()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Checked<V::Value> {
        self.content()?.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Checked<V::Value> {
        self.content()?.deserialize_map(visitor)
    }
}
