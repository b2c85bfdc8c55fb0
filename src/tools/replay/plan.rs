//! Turns a scenario into one that a recording can drive: standalone, and with a tick for each row.

use super::recording::{Recording, Row};
use crate::scenario::characters::{Keyframe, Look, MoveSpace};
use crate::scenario::expect::Expectation;
use crate::scenario::{Document, TIME_SLACK, grid};
use crate::tools::wording::brief;
use std::sync::Arc;

/// Seconds that each row lasts. Frame times that are all the scenario's own, rounded, are put right.
fn frame_times(source: &Document, recording: &Recording) -> Vec<f64> {
    let (own, rounding) = (1.0 / source.tick_rate, recording.dt_rounding.error(0.0));
    let rows = &recording.rows[1..];
    let is_own =
        |row: &Row| row.dt == rows[0].dt && (row.dt - own).abs() <= rounding && row.dt != own;
    let is_rounded = rounding < own / 20.0 && rounding > TIME_SLACK && rows.iter().all(is_own);
    rows.iter().map(|row| if !recording.has.dt || is_rounded { own } else { row.dt }).collect()
}

/// Seconds at which each frame ends, from frame 0.
fn running_sum(times: &[f64]) -> Vec<f64> {
    let mut sum = 0.0;
    let later = times.iter().map(|dt| {
        sum += dt;
        sum
    });
    [0.0].into_iter().chain(later).collect()
}

/// The character has no keyframes yet. The other characters' and the events keep their real times.
pub fn document(
    source: &Document,
    recording: &Recording,
    character: usize,
    notes: &mut Vec<String>,
) -> Document {
    let mut document = source.clone();
    let times = frame_times(source, recording);
    let (ends, old_ends) = (running_sum(&times), running_sum(&source.frame_times));
    document.tick_rate = (times.len() as f64 / ends[times.len()]).round().clamp(1.0, 10_000.0);
    document.duration = document.end_at_tick(times.len() as u64);
    let rate = document.tick_rate;
    let retimed = |at: f64| {
        let tick = ((at - TIME_SLACK) * source.tick_rate).ceil().max(0.0) as usize;
        let real = old_ends.get(tick).copied().unwrap_or(at);
        // Rounded frame times put a row's start a little off, and more so later.
        let slack = TIME_SLACK + recording.dt_rounding.error(0.0).min(0.25 / rate);
        grid::time(ends.partition_point(|&end| end + slack < real) as u64, rate)
    };
    if document.network.take().is_some() {
        notes
            .push("The scenario's network is left out: a recording is replayed standalone.".into());
    }
    let owner = source.characters[character].owner.as_ref();
    document.events.retain_mut(|event| {
        let is_here =
            event.view.is_none() || source.network.is_none() || event.view.as_ref() == owner;
        (event.at, event.view, event.link) = (retimed(event.at), None, None);
        is_here && (event.rpc.is_none() || source.network.is_none())
    });
    for spec in &mut document.characters {
        spec.owner = None;
        spec.inputs.iter_mut().for_each(|key| key.at = retimed(key.at));
    }
    let (spec, start) = (&mut document.characters[character], &recording.rows[0]);
    (spec.inputs, spec.route, spec.move_space) = (Vec::new(), Vec::new(), MoveSpace::World);
    spec.position = start.position;
    // What should never happen still holds. Other expectations describe the scenario's own input.
    let lasting =
        source.expect.iter().filter(|wanted| !wanted.never.is_empty()).map(|wanted| Expectation {
            from: Some(0.0),
            character: wanted.character.clone(),
            never: wanted.never.clone(),
            ..Expectation::default()
        });
    document.expect = lasting.collect();
    document.hitches.clear();
    document.forget_presentation();
    document.presentation.character =
        (character > 0).then(|| source.characters[character].name.clone());
    document.frame_times = Arc::new(times);
    document.release_recorded(0.0);

    let unknown_inputs = recording
        .custom
        .iter()
        .map(|(name, _)| name)
        .filter(|name| source.script_inputs().all(|(known, _)| known != *name));
    notes.extend(unknown_inputs.map(|name| {
        format!("The scenario's script has no input `{}`, so that column is not used.", brief(name))
    }));
    let unknown_play = recording.plays.iter().find(|(_, name)| source.find_action(name).is_err());
    notes.extend(unknown_play.map(|(row, name)| {
        format!("Row {row} plays `{}`, which the scenario does not have.", brief(name))
    }));
    document
}

fn changed<T: PartialEq>(held: T, now: T) -> Option<T> {
    (held != now).then_some(now)
}

/// The keyframe that turns the input `held` into that of row `index`. `turned` says that a platform
/// has turned the view, which the row has in it already.
pub fn keyframe(
    document: &Document,
    recording: &Recording,
    index: usize,
    held: &Row,
    now: &Row,
    turned: bool,
) -> Keyframe {
    let yaw = if turned || index == 1 {
        Some(now.view_yaw)
    } else {
        changed(held.view_yaw, now.view_yaw)
    };
    let look = Look {
        yaw: yaw.filter(|_| recording.has.view_yaw),
        pitch: changed(held.view_pitch, now.view_pitch),
    };
    let play = recording
        .plays
        .binary_search_by_key(&index, |(row, _)| *row)
        .ok()
        .map(|at| &recording.plays[at].1);
    let mut key = Keyframe {
        movement: changed(held.input, now.input),
        look: changed(Look::default(), look),
        jump: changed(held.jump, now.jump),
        crouch: changed(held.crouch, now.crouch),
        sprint: changed(held.sprint, now.sprint),
        play: play.filter(|name| document.find_action(name).is_ok()).cloned(),
        stop: now.stop,
        ..Keyframe::default()
    };
    for (name, slot) in document.script_inputs() {
        let Some((_, values)) = recording.custom.iter().find(|(known, _)| known == name) else {
            continue;
        };
        if values[index] != if index == 1 { 0.0 } else { values[index - 1] } {
            key.custom.push(name, slot.spelt(values[index]));
        }
    }
    key
}
