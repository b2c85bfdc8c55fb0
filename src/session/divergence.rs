//! Where two runs of one recording first differ, and on which decision.

use super::Playback;
use super::timeline::Sample;
use crate::explain::leading;
use crate::movement::trace::{Event, FloorVerdict};
use crate::net::MoveTrace;
use glam::DVec3;
use serde::Serialize;

/// Centimetres. Contacts are promised to this, so a smaller difference is only rounding.
const SAME_PLACE: f64 = 0.01;

/// The kinds of decision that [`outcome`] ranks.
const RANKS: u8 = 11;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(rename = "WhatIfDivergence"))]
pub struct Divergence {
    pub tick: u64,
    /// Where both had the character before that tick.
    pub position: DVec3,
    /// The decision's sentence in the old run, and in the new.
    pub before: String,
    pub after: String,
}

impl Playback {
    /// Looks at a character in the view that plays it, as far as both runs have been surveyed.
    pub fn divergence_from(&self, old: &Self, character: usize) -> Option<Divergence> {
        let (before, after) = (old.timeline.samples(character), self.timeline.samples(character));
        let differs = |(a, b): (&Sample, &Sample)| {
            a.mode != b.mode || a.position.distance(b.position) > SAME_PLACE
        };
        let tick = before.iter().zip(after).position(differs)?;
        let position = after[tick.saturating_sub(1)].position;
        let view = self.timeline.view_of(character);
        let [old_moves, new_moves] = [old, self].map(|run| run.retrace(tick as u64).1);
        let [old_moves, new_moves] = [&old_moves, &new_moves].map(|moves| {
            let own = |trace: &&MoveTrace| (trace.view, trace.character) == (view, character);
            moves.iter().filter(own).collect::<Vec<_>>()
        });
        let [before, after] = match tick {
            0 => [before, after].map(|run| {
                format!("Spawns {}, at a height of {:.2}.", run[0].mode, run[0].position.z)
            }),
            _ => diverging_decision(&old_moves, &new_moves),
        };
        Some(Divergence { tick: tick as u64, position, before, after })
    }
}

/// What sets one outcome of a decision apart from another, whatever the numbers.
fn outcome(event: &Event) -> Option<(u8, u64)> {
    use std::hash::{DefaultHasher, Hash, Hasher};
    use std::mem::discriminant as kind;
    let mut hasher = DefaultHasher::new();
    // Causes rank before their effects.
    let (rank, ()) = match event {
        Event::SwitchedOff { mechanism } => (0, kind(mechanism).hash(&mut hasher)),
        Event::Guard { guard, .. } => (0, guard.setting().hash(&mut hasher)),
        Event::Jump { outcome } => (1, kind(outcome).hash(&mut hasher)),
        Event::Crouch { outcome, .. } => (2, kind(outcome).hash(&mut hasher)),
        Event::StepUp(step) => (3, step.rejection.as_ref().map(kind).hash(&mut hasher)),
        Event::Ledge { outcome, .. } => (4, kind(outcome).hash(&mut hasher)),
        Event::Landing { verdict, .. } => (5, kind(verdict).hash(&mut hasher)),
        Event::Floor(report) if report.verdict != FloorVerdict::Walkable => {
            (6, kind(&report.verdict).hash(&mut hasher))
        }
        Event::TwoWall { rule, .. } => (7, kind(rule).hash(&mut hasher)),
        Event::PushOut { outcome, .. } => (8, kind(outcome).hash(&mut hasher)),
        Event::ModeChanged { to, .. } => (9, kind(to).hash(&mut hasher)),
        Event::Correction { .. } => (10, ()),
        _ => return None,
    };
    Some((rank, hasher.finish()))
}

/// The sentences of the decision on which two runs of one frame parted.
fn diverging_decision(old: &[&MoveTrace], new: &[&MoveTrace]) -> [String; 2] {
    let events = |moves: &[&MoveTrace]| -> Vec<Event> {
        moves.iter().flat_map(|trace| &trace.entries).map(|entry| entry.event).collect()
    };
    let (before, after) = (events(old), events(new));
    let sentence = |event: Option<Event>, moves: &[&MoveTrace]| match event {
        Some(event) => event.to_string(),
        None => leading(moves).map_or("It did not move.".into(), MoveTrace::headline),
    };
    let first_unlike = |wanted: &dyn Fn(&Event) -> bool, same: &dyn Fn(&Event, &Event) -> bool| {
        let [mut before, mut after] =
            [&before, &after].map(|all| all.iter().filter(|each| wanted(each)));
        std::iter::from_fn(|| {
            Some((before.next(), after.next())).filter(|pair| *pair != (None, None))
        })
        .find(|(before, after)| !before.zip(*after).is_some_and(|(a, b)| same(a, b)))
        .map(|(before, after)| (before.copied(), after.copied()))
    };
    let by_outcome = (0..RANKS).find_map(|rank| {
        let wanted = |event: &Event| outcome(event).is_some_and(|(own, _)| own == rank);
        first_unlike(&wanted, &|a, b| outcome(a) == outcome(b))
    });
    let is_decision = |event: &Event| event.setting().is_some();
    let by_numbers = || first_unlike(&is_decision, &|a, b| a.to_string() == b.to_string());
    let (before, after) = by_outcome.or_else(by_numbers).unwrap_or_default();
    [sentence(before, old), sentence(after, new)]
}
