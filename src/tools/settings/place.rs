//! A place in pasted text: BugItGo, a bare vector or rotator, or a copied character's own.

use crate::tools::parse::{Label, finite, is_logged, position_on, rotator, vector, words};
use crate::tools::wording::rounded;
use glam::DVec3;
use std::fmt;

/// Where the character is to start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Start {
    pub position: Option<DVec3>,
    pub yaw: Option<f64>,
    /// The position is a camera's, so the character goes on the ground under it.
    pub camera: bool,
}

impl Start {
    /// With whatever a later one gives.
    pub fn then(self, later: Self) -> Self {
        let camera = if later.position.is_some() { later.camera } else { self.camera };
        Self { position: later.position.or(self.position), yaw: later.yaw.or(self.yaw), camera }
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            |at: DVec3| at.to_array().map(|length| rounded(length, 2).to_string()).join(", ");
        let yaw = self.yaw.map(|yaw| format!("yaw {}°", rounded(yaw, 2)));
        f.write_str(&self.position.map(shown).into_iter().chain(yaw).collect::<Vec<_>>().join("; "))
    }
}

/// `BugItGo X Y Z Pitch Yaw Roll`, wherever it is in a line of the log.
fn bug_it_go(line: &str) -> Option<Start> {
    let at = line.to_ascii_lowercase().rfind("bugitgo")?;
    let words = line[at..].split([' ', '\t']).skip(1).filter(|word| !word.is_empty());
    let number = |word: &str| finite(&word.trim_end_matches([',', '"', ';']).replace(',', "."));
    let numbers: Vec<_> = words.take(6).map_while(number).collect();
    let position = DVec3::from(*numbers.first_chunk()?);
    Some(Start { position: Some(position), yaw: numbers.get(4).copied(), camera: true })
}

/// The place that a line gives, other than as a property.
pub fn on_line(line: &str) -> Option<Start> {
    if let Some(start) = bug_it_go(line) {
        return Some(start);
    }
    let (label, _) = line.split_once('=')?;
    let key = label.trim_end().rsplit(|c: char| !c.is_alphabetic()).next()?;
    // But in a log, the first key must be a part of the vector: `Location=(X=…)` is a property.
    let is_part = ["X", "Y", "Z", "P", "Pitch", "Yaw", "Roll"]
        .iter()
        .any(|part| part.eq_ignore_ascii_case(key));
    let label = label.trim_end().trim_end_matches(char::is_alphabetic);
    if !(is_part || is_logged(line)) || label.ends_with(['.', '>']) {
        return None;
    }
    let is_bare = !label.contains(char::is_alphabetic);
    let position = position_on(line).filter(|vector| is_bare || vector.label == Label::Position);
    // A rate of turn is no heading, and nor is the camera's.
    let (before, turn) = line.split_at(line.find("P=").unwrap_or(0));
    let named = words(if before.is_empty() { label } else { before });
    let has = |start: &str| named.iter().rev().take(3).any(|word| word.starts_with(start));
    let is_heading = (is_bare || position.is_some() || has("rot"))
        && !["rate", "cam", "control", "delta"].into_iter().any(has);
    let start = Start {
        position: position.and_then(|vector| vector.value),
        yaw: rotator(turn).filter(|_| is_heading).map(|rotator| rotator.yaw),
        camera: false,
    };
    (start != Start::default()).then_some(start)
}

/// The place that a property gives, if it is that of a character's capsule.
pub fn in_property(name: &str, value: &str) -> Option<Start> {
    match name {
        "RelativeLocation" | "Location" => {
            Some(Start { position: Some(vector(value, 0.0)?), ..Start::default() })
        }
        "RelativeRotation" | "Rotation" => {
            Some(Start { yaw: Some(rotator(value)?.yaw), ..Start::default() })
        }
        _ => None,
    }
}
