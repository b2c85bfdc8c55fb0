//! A script's values, and how they pass to and from Rust.
//!
//! A script has one kind of number. Rhai has two, which `switch`, ranges and lists tell apart, so
//! every whole number is made an integer, and all arithmetic is done in `f64`.

use crate::collision::Hit;
use crate::math::is_bounded;
use crate::movement::{Floor, ParamValue};
use glam::DVec3;
use rhai::{Array, Dynamic, ImmutableString, Module};
use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

/// `f64` holds every whole number up to this.
const MAX_WHOLE: f64 = (1u64 << 53) as f64;

/// What a function gives a script, or why it could not.
pub type Answer<T = Dynamic> = Result<T, String>;

/// `this` and its parts hold nothing: see `loan.rs`.
#[derive(Clone)]
pub struct This;
#[derive(Clone)]
pub struct Inputs;
#[derive(Clone)]
pub struct Variables;
#[derive(Clone)]
pub struct Settings;
#[derive(Clone)]
pub struct Tunings;

/// The Rust types that a signature's word for a type stands for. True and false count as numbers,
/// and numbers as true or false.
pub fn type_ids(word: &str) -> Vec<TypeId> {
    vec![match word {
        "number" | "bool" => {
            return vec![TypeId::of::<f64>(), TypeId::of::<i64>(), TypeId::of::<bool>()];
        }
        "text" => TypeId::of::<ImmutableString>(),
        "vector" => TypeId::of::<DVec3>(),
        "list" => TypeId::of::<Array>(),
        "hit" => TypeId::of::<Hit>(),
        "floor" => TypeId::of::<Floor>(),
        "this" => TypeId::of::<This>(),
        "input" => TypeId::of::<Inputs>(),
        "state" => TypeId::of::<Variables>(),
        "params" => TypeId::of::<Settings>(),
        "tuning" => TypeId::of::<Tunings>(),
        "range" => return vec![TypeId::of::<Range<i64>>(), TypeId::of::<RangeInclusive<i64>>()],
        "any" => TypeId::of::<Dynamic>(),
        _ => unreachable!("a signature names the type {word}"),
    }]
}

pub fn name_types(module: &mut Module) {
    module
        .set_custom_type::<DVec3>("vector")
        .set_custom_type::<Hit>("hit")
        .set_custom_type::<Floor>("floor")
        .set_custom_type::<This>("this")
        .set_custom_type::<Inputs>("input")
        .set_custom_type::<Variables>("state")
        .set_custom_type::<Settings>("params")
        .set_custom_type::<Tunings>("tuning");
}

/// The manual's word for one of Rhai's types.
pub fn type_word(rhai: &str) -> &str {
    match rhai.trim_start_matches("&mut ") {
        "i64" | "f64" => "number",
        "array" => "list",
        "()" => "nothing",
        name if name.contains("tring") => "text",
        name if name.ends_with("::Hit") => "hit",
        name if name.ends_with("::Floor") => "floor",
        name if name.ends_with("::DVec3") => "vector",
        name => name,
    }
}

pub fn as_whole(number: f64) -> Option<i64> {
    (number.abs() <= MAX_WHOLE && number as i64 as f64 == number).then_some(number as i64)
}

pub fn as_number(value: &Dynamic) -> Option<f64> {
    let whole = || value.as_int().map(|whole| whole as f64);
    value.as_float().or_else(|_| whole()).or_else(|_| value.as_bool().map(f64::from)).ok()
}

pub fn as_vector(value: &Dynamic) -> Option<DVec3> {
    value.read_lock::<DVec3>().map(|vector| *vector)
}

/// Whether a character could be given it.
pub fn is_usable(value: &Dynamic) -> bool {
    let parts = || as_vector(value).is_none_or(crate::math::all_bounded);
    as_number(value).map_or_else(parts, is_bounded)
}

/// A value as notes and the trace show it.
pub fn shown(value: &Dynamic) -> String {
    let number = |number: f64| format!("{}", (number * 1e3).round() / 1e3 + 0.0);
    if let Ok(float) = value.as_float() {
        number(float)
    } else if let Some(vector) = as_vector(value) {
        format!("({})", vector.to_array().map(number).join(", "))
    } else if let Ok(list) = value.as_array_ref() {
        format!("[{}]", list.iter().map(shown).collect::<Vec<_>>().join(", "))
    } else if value.is::<Hit>() {
        "hit".into()
    } else if value.is_variant() {
        "…".into()
    } else {
        value.to_string()
    }
}

/// Something that a function can give a script.
pub trait Give {
    fn give(self) -> Answer;
}

#[cold]
fn not_a_number() -> Answer {
    Err("the result is not a number (NaN), as 0 / 0 and the root of a negative number are not."
        .into())
}

impl Give for f64 {
    fn give(self) -> Answer {
        if self.is_nan() {
            return not_a_number();
        }
        Ok(as_whole(self).map_or_else(|| Dynamic::from_float(self), Dynamic::from_int))
    }
}

impl Give for DVec3 {
    fn give(self) -> Answer {
        if self.is_nan() { not_a_number() } else { Ok(Dynamic::from(self)) }
    }
}

impl Give for &str {
    fn give(self) -> Answer {
        Ok(self.into())
    }
}

impl Give for ParamValue {
    fn give(self) -> Answer {
        match self {
            Self::Number(number) => number.give(),
            Self::Flag(flag) => flag.give(),
            Self::Choice(word) => word.give(),
            Self::Vector(vector) => vector.give(),
        }
    }
}

impl<T: Give> Give for Answer<T> {
    fn give(self) -> Answer {
        self?.give()
    }
}

macro_rules! given_as_they_are {
    ($($type:ty),+) => {$(
        impl Give for $type {
            fn give(self) -> Answer {
                Ok(Dynamic::from(self))
            }
        }
    )+};
}

given_as_they_are!(
    (),
    bool,
    String,
    Array,
    Dynamic,
    Hit,
    Floor,
    Inputs,
    Variables,
    Settings,
    Tunings
);

/// A function's arguments, which have the types that its signature names. The value that a member
/// belongs to is the first.
pub struct Args<'a, 'v> {
    pub values: &'a mut [&'v mut Dynamic],
    /// The line of the call.
    pub line: u32,
}

impl Args<'_, '_> {
    pub fn has(&self, index: usize) -> bool {
        index < self.values.len()
    }

    pub fn number(&self, index: usize) -> f64 {
        as_number(self.values[index]).unwrap_or_default()
    }

    pub fn flag(&self, index: usize) -> bool {
        self.number(index) != 0.0
    }

    pub fn vector(&self, index: usize) -> DVec3 {
        as_vector(self.values[index]).unwrap_or_default()
    }

    pub fn text(&self, index: usize) -> ImmutableString {
        self.values[index].clone().into_immutable_string().unwrap_or_default()
    }

    pub fn hit(&self, index: usize) -> Hit {
        self.values[index].read_lock::<Hit>().map(|hit| *hit).unwrap_or_default()
    }

    pub fn floor(&self, index: usize) -> Floor {
        self.values[index].read_lock::<Floor>().map(|floor| *floor).unwrap_or_default()
    }

    pub fn list<T>(&self, index: usize, read: impl FnOnce(&[Dynamic]) -> T) -> T {
        let list = self.values[index].as_array_ref().ok();
        read(list.as_ref().map_or(&[], |list| list))
    }
}
