//! Which of the numbers on a log's lines is the time.

use crate::tools::parse::{after_key, finite, is_word, leading_number};

const TIME_KEYS: [&str; 8] =
    ["t", "time", "seconds", "timeseconds", "gametime", "worldtime", "elapsed", "timestamp"];
const FRAME_KEYS: [&str; 2] = ["frame", "tick"];

/// Words that make the `time` after them a length of time, as in `Delta Time`.
const DURATIONS: [&str; 7] = ["delta", "frame", "air", "jump", "hold", "fall", "remaining"];

/// A number with no name is the time only if it runs within this factor of the wall clock.
const PACE: f64 = 2.0;

/// A clock goes back in no more than one step of this many. A second play does that; jitter does more.
const STEPS_TO_A_RESTART: usize = 10;

const DAY: f64 = 86_400.0;

/// What one line has that may be its time.
#[derive(Clone, Copy)]
pub struct Times {
    /// Seconds, under a name that says so.
    pub named: Option<f64>,
    frame: Option<f64>,
    /// The last number before the vector that is not the value of something else.
    pub bare: Option<f64>,
    /// Seconds since midnight.
    pub stamp: Option<f64>,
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

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn named_seconds(line: &str, key: &str) -> Option<f64> {
    let mut rest = line;
    loop {
        let text = after_key(rest, key)?;
        let mut before = rest[..rest.len() - text.len()].rsplit([' ', '=', ':']);
        let qualifier = before.by_ref().filter(|word| !word.is_empty()).nth(1);
        if !qualifier.is_some_and(|word| is_one_of(word, &DURATIONS)) {
            let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || "., ".contains(c));
            return Some(leading_number(text)? / if unit.starts_with("ms") { 1000.0 } else { 1.0 });
        }
        rest = text;
    }
}

impl Times {
    /// `vector` is the byte at which the line's position starts.
    pub fn on(line: &str, vector: usize) -> Self {
        let (before, stamp) = (&line[..vector], stamp(line));
        let mut times = Self {
            named: TIME_KEYS.iter().find_map(|key| named_seconds(line, key)),
            frame: FRAME_KEYS.iter().find_map(|key| leading_number(after_key(line, key)?)),
            bare: None,
            stamp,
        };
        let message = if stamp.is_some() { before.splitn(3, ']').last() } else { Some(before) };
        let mut last = "";
        for word in message.unwrap_or_default().split([' ', '\t', ';', '[', '(', '"']) {
            let number = word.trim_end_matches([',', ':', ']', ')']);
            let name = last.trim_end_matches([':', '=']);
            // After the log's category, an actor's tag, a peer's name or another number, it stands alone.
            let is_alone = !name.ends_with(is_word)
                || name.ends_with(|c: char| c.is_ascii_digit())
                || name.starts_with("Log")
                || is_one_of(name, &["Warning", "Error", "Display", "Server", "at"]);
            match finite(&number.trim_end_matches('s').replace(',', ".")) {
                Some(value) if is_one_of(name, &FRAME_KEYS) => times.frame = Some(value),
                Some(value) if is_alone || number.ends_with('s') || is_one_of(name, &TIME_KEYS) => {
                    times.bare = Some(value);
                }
                _ => {}
            }
            last = if word.is_empty() { last } else { word };
        }
        times
    }
}

/// Each line's time.
pub struct Clock {
    pub times: Vec<f64>,
    pub in_frames: bool,
    /// What was assumed.
    pub note: Option<&'static str>,
}

/// Whether some numbers rise as a clock does, in at least one step of `steps_to_a_rise`.
fn runs(times: &[f64], steps_to_a_rise: usize) -> bool {
    let steps = times.len() - 1;
    let count = |is: fn(&f64, &f64) -> bool| times.windows(2).filter(|t| is(&t[1], &t[0])).count();
    let (rises, falls) = (count(f64::gt), count(f64::lt));
    (rises + falls).saturating_mul(steps_to_a_rise) >= steps
        && falls <= (steps / STEPS_TO_A_RESTART).max(1)
}

/// The best clock that all of some lines have. There must be a line.
pub fn choose(lines: &[Times]) -> Clock {
    let all = |pick: fn(&Times) -> Option<f64>| lines.iter().map(pick).collect::<Option<Vec<_>>>();
    let span = |times: &[f64]| times[times.len() - 1] - times[0];
    let clock = |times, in_frames, note| Clock { times, in_frames, note };
    let wall = all(|line| line.stamp)
        .map(|stamps| stamps.iter().map(|at| (at - stamps[0]).rem_euclid(DAY)).collect::<Vec<_>>())
        .filter(|wall| span(wall) > 0.0);
    let bare = all(|line| line.bare).filter(|times| runs(times, 2));
    let counts = |times: &Vec<f64>| times.windows(2).all(|pair| pair[1] - pair[0] == 1.0);
    let keeps_pace = |times: &&Vec<f64>| {
        wall.as_ref().is_none_or(|wall| (1.0 / PACE..=PACE).contains(&(span(times) / span(wall))))
    };
    if let Some(times) = all(|line| line.named).filter(|times| runs(times, usize::MAX)) {
        clock(times, false, None)
    } else if let Some(times) = bare.as_ref().filter(|times| !counts(times)).filter(keeps_pace) {
        let note = "The number before each vector was taken to be the time in seconds.";
        clock(times.clone(), false, Some(note))
    } else if let Some(times) = wall {
        let note = "The lines have no game time, so the log's wall clock was used. Add `t=` for an exact comparison.";
        clock(times, false, Some(note))
    } else if let Some(times) = all(|line| line.frame).filter(|at| runs(at, 2)).or(bare) {
        clock(times, true, Some("The lines have no times, so their numbers were taken as frames."))
    } else {
        let times = (0..lines.len()).map(|index| index as f64).collect();
        clock(times, true, Some("The lines have no times, so each was taken to be one frame."))
    }
}
