//! What the readers of other programs' text share: decoding, numbers, Unreal's structs, and errors.

use crate::collision::Rotator;
use crate::scenario::{ScenarioError, decode_text};
use glam::DVec3;
use std::fmt;

/// Characters of the user's text that a message repeats.
const LONGEST_QUOTE: usize = 60;

/// Text has fewer zeros than one in this many bytes.
const BYTES_PER_ZERO: usize = 50;

/// Why a level, settings or a log can't be read, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(String);

impl ReadError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ReadError {}

impl From<ScenarioError> for ReadError {
    fn from(error: ScenarioError) -> Self {
        Self(error.to_string())
    }
}

pub(crate) type Read<T = ()> = Result<T, ReadError>;

/// Returns from the function with a formatted [`ReadError`].
macro_rules! refuse {
    ($($message:tt)+) => {
        return Err($crate::tools::ReadError::new(format!($($message)+)))
    };
}
pub(crate) use refuse;

pub(crate) fn check_size(length: usize, limit: usize) -> Read {
    if length > limit {
        refuse!("it is larger than the limit of {} MB.", limit / 1_000_000);
    }
    Ok(())
}

/// Text with plain line feeds. Bytes of a legacy code page can only be in names and comments, so
/// they are read as Latin-1 and do not stop the file.
pub(crate) fn plain_text(bytes: &[u8]) -> Read<String> {
    let text = decode_text(bytes).or_else(|error| match bytes.contains(&0) {
        true if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) => Err(error),
        _ => Ok(bytes.iter().copied().map(char::from).collect()),
    })?;
    // DOS tools end a file with Ctrl-Z, and some exporters end a name with a zero.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    if text.bytes().filter(|&byte| byte == 0).count() * BYTES_PER_ZERO > text.len() {
        refuse!("this is a binary file, where text was expected.");
    }
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if matches!(characters.peek(), Some('\n' | '\r'))
                && ends_line(characters.clone()) => {}
            '\r' | '\u{2028}' | '\u{85}' => plain.push('\n'),
            '\0' | '\u{feff}' | '\u{200b}' => {}
            '\u{a0}' | '\u{202f}' => plain.push(' '),
            '\u{2212}' => plain.push('-'),
            other => plain.push(other),
        }
    }
    Ok(plain)
}

/// As `plain_text`, with what a word processor or an East Asian keyboard made of ASCII put back.
pub(crate) fn typed_text(bytes: &[u8]) -> Read<String> {
    let ascii = |character: char| match character {
        '\u{3000}' => ' ',
        '\u{2013}' => '-',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201c}' | '\u{201d}' => '"',
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        other => other,
    };
    Ok(plain_text(bytes)?.chars().map(ascii).collect())
}

/// Whether a line feed comes next, or after the second carriage return that a text-mode writer adds.
fn ends_line(mut rest: impl Iterator<Item = char>) -> bool {
    rest.next() == Some('\n') || rest.next() == Some('\n')
}

/// The start of some text, short enough for a message.
pub(crate) fn brief(text: &str) -> String {
    let mut start: String = text.trim().chars().take(LONGEST_QUOTE).collect();
    if start.len() < text.trim().len() {
        start.push('…');
    }
    start
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A count and a noun that takes an s.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Rounded to a number of decimal places, and never minus zero.
pub(crate) fn rounded(number: f64, places: u32) -> f64 {
    let scale = f64::from(10u32.pow(places));
    (number * scale).round() / scale + 0.0
}

pub(crate) fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub(crate) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The text after `key=` or `key:`, where the key is a whole word in any letter case.
pub(crate) fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut starts = text.as_bytes().windows(key.len()).enumerate();
    starts.find_map(|(at, word)| {
        if !word.eq_ignore_ascii_case(key.as_bytes()) || text[..at].ends_with(is_word) {
            return None;
        }
        let rest = text[at + key.len()..].trim_start_matches(['"', ' ']);
        Some(rest.strip_prefix(['=', ':'])?.trim_start_matches(['"', ' ']))
    })
}

/// The number that some text starts with. A comma between digits is a decimal mark.
pub(crate) fn leading_number(text: &str) -> Option<f64> {
    let in_number = |c: char| c.is_ascii_digit() || "+-.,eE".contains(c);
    let length = text.find(|c| !in_number(c)).unwrap_or(text.len());
    let number = text[..length].trim_end_matches([',', 'e', 'E']);
    match number.contains('.') {
        true => finite(&number.replace(',', "")),
        false => finite(&number.replace(',', ".")),
    }
}

/// Three numbers by their keys, in any order. Unreal leaves out those that have their default.
fn triple(text: &str, keys: [&str; 3], default: f64) -> Option<DVec3> {
    let parts = keys.map(|key| after_key(text, key));
    parts.iter().any(Option::is_some).then_some(())?;
    let [x, y, z] = parts.map(|part| part.map_or(Some(default), leading_number));
    Some(DVec3::new(x?, y?, z?))
}

/// `(X=1,Y=2,Z=3)` or `X=1 Y=2 Z=3`.
pub(crate) fn vector(text: &str, default: f64) -> Option<DVec3> {
    triple(text, ["X", "Y", "Z"], default)
}

/// `(Pitch=1,Yaw=2,Roll=3)` or `P=1 Y=2 R=3`.
pub(crate) fn rotator(text: &str) -> Option<Rotator> {
    let short = || after_key(text, "P").and_then(|_| triple(text, ["P", "Y", "R"], 0.0));
    let angles = triple(text, ["Pitch", "Yaw", "Roll"], 0.0).or_else(short)?;
    Some(Rotator { pitch: angles.x, yaw: angles.y, roll: angles.z })
}
