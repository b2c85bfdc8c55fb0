//! Finds which reading of the time or the role made two runs of one move differ.

use crate::movement::trace::{Event, Label, ScriptAct};
use crate::net::MoveTrace;

pub struct Difference {
    /// The name and line of the last reading that differed before an effect did. An earlier one may
    /// have gone only into a note.
    pub read: Option<(Label, u32)>,
    /// The script then did something different to the character.
    pub has_effect: bool,
}

/// A script's readings and effects, in order, each with whether it is a reading.
fn deeds(trace: &MoveTrace) -> impl Iterator<Item = (Event, bool)> {
    trace.entries.iter().filter_map(|entry| match entry.event {
        Event::Script { act: ScriptAct::Run, .. } => None,
        Event::Script { act, .. } => Some((entry.event, act == ScriptAct::Read)),
        Event::Variable { .. } => Some((entry.event, false)),
        _ => None,
    })
}

/// Each side's readings before each of its effects, and after the last.
fn stretches(trace: &MoveTrace) -> Vec<(Vec<Event>, Option<Event>)> {
    let (mut all, mut reads) = (Vec::new(), Vec::new());
    for (event, is_read) in deeds(trace) {
        if is_read {
            reads.push(event);
        } else {
            all.push((std::mem::take(&mut reads), Some(event)));
        }
    }
    all.push((reads, None));
    all
}

pub fn compare(pair: [&MoveTrace; 2]) -> Difference {
    let (mut read, [ours, theirs]) = (None, pair.map(stretches));
    for ((our_reads, our_effect), (their_reads, their_effect)) in ours.iter().zip(&theirs) {
        let differing = our_reads.iter().rev().find_map(|event| {
            let Event::Script { name, line, .. } = *event else { return None };
            let is_same_place = |other: &&Event| {
                matches!(**other, Event::Script { name: n, line: l, .. } if (n, l) == (name, line))
            };
            (their_reads.iter().find(is_same_place)? != event).then_some((name, line))
        });
        read = differing.or(read);
        if our_effect != their_effect {
            return Difference { read, has_effect: true };
        }
    }
    Difference { read, has_effect: false }
}
