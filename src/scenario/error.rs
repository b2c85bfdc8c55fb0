//! Errors that name the field at fault, and the small checks that raise them.

use crate::spelling::suggestion;
use glam::DVec3;
use std::fmt;
use std::ops::RangeInclusive;

/// Centimetres: 1,000 km. Contacts are exact to 20 km; this only keeps arithmetic finite.
const MAX_COORDINATE: f64 = 1e8;

/// Why a scenario can't be accepted, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioError(Box<Fault>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Fault {
    path: String,
    message: String,
    /// The address of the text at fault, until the reader turns it into a line.
    address: Option<usize>,
    line: Option<usize>,
}

impl ScenarioError {
    #[inline(never)]
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Fault { message: message.into(), ..Fault::default() }))
    }

    /// The field at fault, such as `level.shapes[2].size`. Empty if it is the text as a whole.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What is wrong with it.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line that it is on, counted from 1, if that is known.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    #[inline(never)]
    pub(crate) fn under(mut self, key: &str) -> Self {
        let path = &self.0.path;
        let joint = if path.is_empty() || path.starts_with('[') { "" } else { "." };
        self.0.path = format!("{key}{joint}{path}");
        self
    }

    #[inline(never)]
    fn under_index(self, index: usize) -> Self {
        self.under(&format!("[{index}]"))
    }

    /// Blames a part of the text being read, unless a smaller part has been blamed.
    pub(super) fn found_at(mut self, part: &str) -> Self {
        self.0.address.get_or_insert(part.as_ptr().addr());
        self
    }

    pub(super) fn located_in(mut self, text: &str) -> Self {
        let before =
            self.0.address.take().and_then(|at| text.get(..at.checked_sub(text.as_ptr().addr())?));
        self.0.line = before.map(|before| 1 + before.bytes().filter(|&byte| byte == b'\n').count());
        self
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { path, message, line, .. } = &*self.0;
        match line {
            _ if path.is_empty() => f.write_str(message),
            Some(line) => write!(f, "{path} (line {line}): {message}"),
            None => write!(f, "{path}: {message}"),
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
        self.map_err(|error| error.under_index(index))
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
    let mut sorted: Vec<&str> = Vec::new();
    let repeat = names.enumerate().find_map(|(index, name)| match sorted.binary_search(&name) {
        Ok(_) => Some(index),
        Err(place) => {
            sorted.insert(place, name);
            None
        }
    });
    repeat.map_or(Ok(()), |index| {
        require(false, "this name is taken already.").at("name").at_index(index)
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
