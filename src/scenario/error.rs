//! Errors that name the field at fault, and the small checks that raise them.

use crate::spelling::suggestion;
use glam::DVec3;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

/// Centimetres: 1,000 km. Contacts are exact to 20 km; this only keeps arithmetic finite.
const MAX_COORDINATE: f64 = 1e8;

/// Why a scenario can't be accepted, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioError {
    path: String,
    message: String,
}

impl ScenarioError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { path: String::new(), message: message.into() }
    }

    /// The field at fault, such as `level.shapes[2].size`. Empty if it is the text as a whole.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What is wrong with it.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn under(mut self, key: &str) -> Self {
        let joint = if self.path.is_empty() || self.path.starts_with('[') || key.is_empty() {
            ""
        } else {
            "."
        };
        self.path = format!("{key}{joint}{}", self.path);
        self
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.is_empty() {
            f.write_str(&self.message)
        } else {
            write!(f, "{}: {}", self.path, self.message)
        }
    }
}

impl std::error::Error for ScenarioError {}

pub(crate) type Checked<T = ()> = Result<T, ScenarioError>;

/// Adds to an error's path as it travels outward.
pub(crate) trait At {
    fn at(self, key: &str) -> Self;
    fn at_index(self, index: usize) -> Self;
}

impl<T> At for Checked<T> {
    fn at(self, key: &str) -> Self {
        self.map_err(|error| error.under(key))
    }

    fn at_index(self, index: usize) -> Self {
        self.map_err(|error| error.under(&format!("[{index}]")))
    }
}

pub(crate) fn require(holds: bool, message: &str) -> Checked {
    if holds { Ok(()) } else { Err(ScenarioError::new(message)) }
}

pub(crate) fn within(value: f64, range: RangeInclusive<f64>) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    Err(ScenarioError::new(format!(
        "must be from {} to {}, and is {value:?}.",
        range.start(),
        range.end()
    )))
}

pub(crate) fn number(value: f64) -> Checked {
    within(value, -MAX_COORDINATE..=MAX_COORDINATE)
}

pub(crate) fn positive(value: f64) -> Checked {
    require(value > 0.0, "must be above zero.").and(number(value))
}

pub(crate) fn vector(value: DVec3) -> Checked {
    value.to_array().into_iter().try_for_each(number)
}

pub(crate) fn size(value: DVec3) -> Checked {
    value.to_array().into_iter().try_for_each(positive)
}

/// Checks a field that may be absent.
pub(crate) fn optional<T>(
    key: &str,
    value: Option<T>,
    check: impl FnOnce(T) -> Checked,
) -> Checked {
    value.map_or(Ok(()), check).at(key)
}

pub(crate) fn needed<T>(key: &str, value: Option<T>) -> Checked<T> {
    value.ok_or_else(|| ScenarioError::new("is missing.").under(key))
}

/// Refuses the first field that is present but not in the space-separated list `allowed`.
pub(crate) fn only(fields: &[(&str, bool)], allowed: &str) -> Checked {
    let stray = fields
        .iter()
        .find(|(key, present)| *present && !allowed.split(' ').any(|name| name == *key));
    stray.map_or(Ok(()), |(key, _)| {
        Err(ScenarioError::new("does not belong to this type.").under(key))
    })
}

pub(crate) fn each<T>(items: &[T], mut check: impl FnMut(&T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| check(item).at_index(index))
}

pub(crate) fn in_order(times: &mut dyn Iterator<Item = f64>) -> Checked {
    let mut last = 0.0;
    times.enumerate().try_for_each(|(index, at)| {
        let sorted = require(
            at >= std::mem::replace(&mut last, at),
            "is earlier than the entry before it; sort them by time.",
        );
        within(at, super::TIMES).and(sorted).at("at").at_index(index)
    })
}

pub(crate) fn distinct(names: &mut dyn Iterator<Item = &str>) -> Checked {
    let mut seen = BTreeSet::new();
    names.enumerate().try_for_each(|(index, name)| {
        require(seen.insert(name), "this name is taken already.").at("name").at_index(index)
    })
}

/// The index of a name, or an error that offers the nearest.
pub(crate) fn find<'a, I: Iterator<Item = &'a str>>(
    kind: &str,
    name: &str,
    names: impl Fn() -> I,
) -> Checked<usize> {
    names().position(|known| known == name).ok_or_else(|| {
        ScenarioError::new(format!(
            "there is no {kind} named `{name}`.{}",
            suggestion(name, &mut names())
        ))
    })
}
