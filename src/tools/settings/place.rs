//! A place in pasted text: BugItGo, a bare vector or rotator, or a copied character's own.

use crate::tools::parse::{after_key, finite, rotator, vector};
use glam::DVec3;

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

/// `BugItGo X Y Z Pitch Yaw Roll`, wherever it is in a line of the log.
fn bug_it_go(line: &str) -> Option<Start> {
    let at = line.to_ascii_lowercase().rfind("bugitgo")?;
    let words = line[at..].split([' ', '\t']).skip(1).filter(|word| !word.is_empty());
    let number = |word: &str| finite(&word.trim_end_matches([',', '"', ';']).replace(',', "."));
    let numbers: Vec<_> = words.take(6).map_while(number).collect();
    let position = DVec3::from(*numbers.first_chunk()?);
    Some(Start { position: Some(position), yaw: numbers.get(4).copied(), camera: true })
}

/// The place that a line gives, if it gives nothing else.
pub fn on_line(line: &str) -> Option<Start> {
    if let Some(start) = bug_it_go(line) {
        return Some(start);
    }
    let (label, _) = line.split_once('=')?;
    let key = label.trim_end().rsplit(|c: char| !c.is_alphabetic()).next()?;
    // The first key must be a part of the vector: `Velocity=(X=…)` is a property.
    let is_part = ["X", "Y", "Z", "P", "Pitch", "Yaw", "Roll"]
        .iter()
        .any(|part| part.eq_ignore_ascii_case(key));
    let label = label.trim_end().trim_end_matches(char::is_alphabetic).to_ascii_lowercase();
    let is_place = !label.contains(char::is_alphabetic)
        || ["loc", "pos", "rot"].iter().any(|word| label.contains(word));
    if !is_part || !is_place || label.ends_with(['.', '>']) || label.contains("rate") {
        return None;
    }
    let whole = ["X", "Y", "Z"].iter().all(|key| after_key(line, key).is_some());
    let turn = line.find("P=").map_or(line, |at| &line[at..]);
    let start = Start {
        position: vector(line, 0.0).filter(|_| whole),
        yaw: rotator(turn).map(|rotator| rotator.yaw),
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
