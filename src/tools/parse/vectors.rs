//! The vectors on a line of a game's log, and which of them is where the character is.

use super::{is_word, leading_number};
use glam::DVec3;

/// Starts of the words that call a vector a position, some other thing's position, or no position.
const POSITIONS: [&str; 3] = ["loc", "pos", "translation"];
const ELSEWHERE: [&str; 18] = [
    "target",
    "camera",
    "cam",
    "impact",
    "hit",
    "old",
    "prev",
    "previous",
    "last",
    "start",
    "end",
    "mesh",
    "dest",
    "destination",
    "goal",
    "trace",
    "floor",
    "base",
];
const QUANTITIES: [&str; 14] = [
    "vel", "acc", "normal", "input", "scale", "dir", "force", "speed", "delta", "rot", "impulse",
    "offset", "extent", "forward",
];

/// Names before a vector that may label it, as in `Velocity (cm/s):`.
const LABEL_NAMES: usize = 3;

/// What a vector's label says of it, from the least likely to be the character's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Label {
    Quantity,
    Elsewhere,
    None,
    Position,
}

pub(crate) struct Printed {
    /// The byte of the line at which it starts.
    pub at: usize,
    pub label: Label,
    /// Nothing, if one of its numbers can't be read.
    pub value: Option<DVec3>,
}

/// The words of a name such as `GetActorLocation` or `old_pos`, in lower case.
pub(crate) fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), '_');
    for letter in name.chars() {
        let starts = !last.is_alphabetic() || (last.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(word) if !starts => word.push(letter.to_ascii_lowercase()),
            _ => words.push(letter.to_ascii_lowercase().into()),
        }
        last = letter;
    }
    words
}

fn label(before: &str) -> Label {
    // A bracketed name is the actor's, and a name with a digit is the value of something else.
    let names = before.rsplit(']').next().unwrap_or(before).rsplit(|c| !is_word(c));
    let names = names.filter(|name| !name.is_empty() && *name != "V");
    let names = names.take_while(|name| !name.starts_with(|c: char| c.is_ascii_digit()));
    let names: Vec<_> = names.take(LABEL_NAMES).map(words).collect();
    let has = |name: &[String], starts: &[&str]| {
        name.iter().any(|word| starts.iter().any(|start| word.starts_with(start)))
    };
    let is_elsewhere = |name: &Vec<String>| name.iter().any(|word| ELSEWHERE.contains(&&**word));
    for (index, name) in names.iter().enumerate() {
        if name.first().is_some_and(|word| word == "log") {
            break;
        } else if has(name, &QUANTITIES) {
            return Label::Quantity;
        } else if has(name, &POSITIONS) {
            let qualified = names[index..].iter().take(2).any(is_elsewhere);
            return if qualified { Label::Elsewhere } else { Label::Position };
        }
    }
    if names.first().is_some_and(is_elsewhere) { Label::Elsewhere } else { Label::None }
}

/// Each `key=` or `key:` of a line: where it starts, the axis if it is one, and the text after it.
fn keys(line: &str) -> impl Iterator<Item = (usize, Option<usize>, &str)> {
    line.match_indices(['=', ':']).map(|(mark, _)| {
        let before = line[..mark].trim_end_matches(['"', ' ']);
        let start = before.trim_end_matches(is_word).len();
        let axis = ["X", "Y", "Z"].iter().position(|key| before[start..].eq_ignore_ascii_case(key));
        (start, axis, line[mark + 1..].trim_start_matches(['"', ' ']))
    })
}

/// Every `X=1 Y=2 Z=3`, in any order. `ToCompactString` leaves out zeros: `V(Z=3)`, `V(0)`.
fn vectors(line: &str) -> Vec<Printed> {
    let (mut found, mut keys, mut since) = (Vec::new(), keys(line).peekable(), 0);
    while let Some((at, axis, text)) = keys.next() {
        let Some(axis) = axis else { continue };
        let (mut parts, start) = ([None; 3], since);
        (parts[axis], since) = (Some(text), line.len() - text.len());
        while let Some(&(_, Some(axis), text)) = keys.peek()
            && parts[axis].is_none()
            && !line[since..line.len() - text.len()].contains(')')
        {
            (parts[axis], since) = (Some(text), line.len() - text.len());
            keys.next();
        }
        if parts.iter().all(Option::is_some) || line[..at].ends_with("V(") {
            let [x, y, z] = parts.map(|part| part.map_or(Some(0.0), leading_number));
            let value = x.zip(y).zip(z).map(|((x, y), z)| DVec3::new(x, y, z));
            found.push(Printed { at, label: label(&line[start.min(at)..at]), value });
        }
    }
    let mut since = 0;
    for (at, _) in line.match_indices("V(0)").filter(|(at, _)| !line[..*at].ends_with(is_word)) {
        let label = label(&line[std::mem::replace(&mut since, at)..at]);
        found.push(Printed { at, label, value: Some(DVec3::ZERO) });
    }
    found
}

pub(crate) fn has_vector(line: &str) -> bool {
    !vectors(line).is_empty()
}

/// The first of the vectors that are most likely to be the character's position.
pub(crate) fn position_on(line: &str) -> Option<Printed> {
    let places = vectors(line).into_iter().filter(|vector| vector.label != Label::Quantity);
    places.min_by_key(|vector| (std::cmp::Reverse(vector.label), vector.at))
}

/// The category that the engine's log starts a line with, perhaps after stamps: `LogTemp`.
pub(crate) fn category(line: &str) -> Option<&str> {
    let stamp = |c: char| c.is_ascii_digit() || "[].-: ".contains(c);
    let (name, _) = line.trim_start_matches(stamp).split_once(": ")?;
    let is_one =
        name.strip_prefix("Log")?.starts_with(char::is_uppercase) && name.chars().all(is_word);
    is_one.then_some(name)
}

pub(crate) fn is_logged(line: &str) -> bool {
    category(line).is_some()
}
