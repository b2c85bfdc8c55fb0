//! Text from a game's code, in an event.

use serde::{Serialize, Serializer};
use std::fmt;

/// A short text held in place, so that an [`Event`](super::Event) stays `Copy`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label {
    length: u8,
    bytes: [u8; Self::CAPACITY],
}

impl Label {
    /// The most bytes that it holds.
    pub const CAPACITY: usize = 63;

    /// As many whole characters of a text as fit.
    pub fn new(text: &str) -> Self {
        let (length, mut bytes) = (text.floor_char_boundary(Self::CAPACITY), [0; Self::CAPACITY]);
        bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
        Self { length: length as u8, bytes }
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
