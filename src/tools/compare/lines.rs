//! Lines of a game's log that hold Unreal's vectors: `t=0.5 X=1.000 Y=2.000 Z=3.000`.

use super::log::{Log, Sample};
use crate::tools::parse::{Read, after_key, finite, is_word, leading_number, refuse, vector};
use crate::tools::wording::{brief, counted};
use glam::DVec3;

const TIME_KEYS: [&str; 8] =
    ["t", "time", "seconds", "timeseconds", "gametime", "worldtime", "elapsed", "timestamp"];

/// Words before a vector that mark it as a position, and as something else.
const POSITIONS: [&str; 2] = ["loc", "pos"];
const OTHERS: [&str; 7] = ["vel", "acc", "normal", "input", "scale", "dir", "force"];

/// Vectors looked at on one line.
const MAX_VECTORS: usize = 8;

const DAY: f64 = 86_400.0;

pub fn has_vector(line: &str) -> bool {
    ["X", "Y", "Z"].iter().all(|key| after_key(line, key).is_some())
}

/// The vector that is a position, and whether its label says so.
fn position_text(line: &str) -> Option<(&str, bool)> {
    let (mut rest, mut first) = (line, None);
    for _ in 0..MAX_VECTORS {
        let Some(after_x) = after_key(rest, "X").filter(|_| has_vector(rest)) else { break };
        let at = rest[..rest.len() - after_x.len()].rfind(['X', 'x'])?;
        let label = rest[..at].rsplit(|c| !is_word(c)).find(|word| !word.is_empty());
        let label = label.unwrap_or_default().to_ascii_lowercase();
        if POSITIONS.iter().any(|word| label.contains(word)) && !label.contains("veloc") {
            return Some((&rest[at..], true));
        } else if !OTHERS.iter().any(|word| label.contains(word)) {
            first.get_or_insert((&rest[at..], false));
        }
        rest = after_x;
    }
    first
}

/// Seconds since midnight in the editor's `[2025.03.01-14.05.59:123]`.
fn stamp(line: &str) -> Option<f64> {
    let (_, time) = line.trim_start().strip_prefix('[')?.split_once(']')?.0.split_once('-')?;
    match time.split(['.', ':']).map(finite).collect::<Option<Vec<_>>>()?[..] {
        [hours, minutes, seconds, thousandths] => {
            Some((hours * 60.0 + minutes) * 60.0 + seconds + thousandths / 1000.0)
        }
        _ => None,
    }
}

/// The time that the game wrote: under a name, or as the last number before the vector.
fn own_time(line: &str, vector: &str) -> Option<f64> {
    let named = TIME_KEYS.iter().find_map(|key| {
        let text = after_key(line, key)?;
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || "., ".contains(c));
        Some(leading_number(text)? / if unit.starts_with("ms") { 1000.0 } else { 1.0 })
    });
    named.or_else(|| {
        let before = &line[..line.len() - vector.len()];
        let message = if stamp(line).is_some() { before.splitn(3, ']').last()? } else { before };
        let words = message
            .split([' ', '\t', ';', '[', ']', '(', '"'])
            .map(|word| word.trim_end_matches([',', ':', 's']));
        let mut numbers = words.filter_map(|word| finite(&word.replace(',', ".")));
        numbers.next_back()
    })
}

struct Found {
    line: usize,
    position: DVec3,
    labelled: bool,
    own: Option<f64>,
    stamp: Option<f64>,
}

pub fn read(text: &str, log: &mut Log) -> Read {
    let mut found = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let Some((text, labelled)) = position_text(line) else { continue };
        let Some(position) = vector(text, 0.0) else {
            refuse!("line {number}: can't read the numbers in `{}`.", brief(text));
        };
        found.push(Found {
            line: number,
            position,
            labelled,
            own: own_time(line, text),
            stamp: stamp(line),
        });
    }
    // A whole log has other vectors too. Those written for this are the ones with a time or a label.
    let all = found.len();
    for mark in [
        |each: &Found| each.own.is_some(),
        |each: &Found| each.labelled,
        |each: &Found| each.stamp.is_some(),
    ] {
        if 2 * found.iter().filter(|each| mark(each)).count() >= found.len() {
            found.retain(mark);
        }
    }
    if found.len() < all {
        log.notes.push(format!(
            "Skipped {} with a vector of another form.",
            counted(all - found.len(), "line")
        ));
    }
    let timed = found.iter().all(|each| each.own.is_some());
    let stamped = found.iter().all(|each| each.stamp.is_some());
    log.in_frames = !timed && !stamped;
    if !timed {
        log.notes.push(match stamped {
            true => "The lines have no game time, so the log's wall clock was used. Add `t=` for an exact comparison.",
            false => "The lines have no times, so each was taken to be one frame.",
        }.into());
    }
    for (index, each) in found.iter().enumerate() {
        let since_first =
            || Some((each.stamp? - found[0].stamp?).rem_euclid(DAY)).filter(|_| stamped);
        let time = each.own.filter(|_| timed).or_else(since_first).unwrap_or(index as f64);
        log.add(Sample { line: each.line, time, position: each.position })?;
    }
    Ok(())
}
