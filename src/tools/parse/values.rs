//! Numbers, vectors and rotators as Unreal prints them.

use crate::collision::Rotator;
use glam::DVec3;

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
