//! What the network did to some characters over a stretch, in a few sentences. No peer knows all
//! of it: it comes from every side's traces.

mod onlooker;
mod owner;

use super::story;
use crate::sim::Simulation;
use onlooker::Onlooker;
use owner::Owner;
use serde::Serialize;

/// One thing that the network did, perhaps many times.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct NetworkNote {
    /// The frame in which it first happened, or for an onlooker, at which it was worst.
    pub tick: u64,
    /// The character's name.
    pub character: String,
    /// `correction`, `overflow`, `time_withheld`, `forced`, `lost_play` or `onlooker`.
    pub kind: &'static str,
    /// It is of corrections, which all have one cause.
    pub correction: bool,
    /// How many times it happened.
    pub count: usize,
    /// What happened, and why.
    pub sentence: String,
}

/// When something happened, and how often.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: usize,
    first: u64,
    last: u64,
}

impl Tally {
    fn add(&mut self, tick: u64) {
        if self.count == 0 {
            self.first = tick;
        }
        (self.count, self.last) = (self.count + 1, tick);
    }

    /// As in "3 corrections from tick 10 to 40".
    fn of(self, noun: &str) -> String {
        match self.count {
            1 => format!("1 {noun} at tick {}", self.first),
            count => format!("{count} {noun}s from tick {} to {}", self.first, self.last),
        }
    }

    fn note(self, kind: &'static str, character: &str, sentence: String) -> NetworkNote {
        let (tick, count, correction) = (self.first, self.count, kind == "correction");
        NetworkNote { tick, character: character.into(), kind, correction, count, sentence }
    }
}

impl Simulation {
    /// Plays on to frame `to`, and tells what the network did to these characters after frame
    /// `from`: corrections grouped by cause, overflows, withheld time, forced updates and lost plays.
    /// If `view` only watches a character, it also tells how well that saw it.
    pub fn network_notes(
        &mut self,
        from: u64,
        to: u64,
        characters: &[usize],
        view: usize,
    ) -> Vec<NetworkNote> {
        let document = &self.scenario.document;
        if document.network.is_none() {
            return Vec::new();
        }
        let owner_of =
            |character: usize| document.owner_view(&document.characters[character]).unwrap_or(0);
        let (mut owners, mut onlookers) = (Vec::new(), Vec::new());
        for &character in characters {
            if owner_of(character) > 0 {
                owners.push(Owner::new(character));
            }
            if view > 0 && view != owner_of(character) {
                onlookers.push(Onlooker::new(view, character));
            }
        }
        for _ in self.tick()..story::first_tick(document, from) {
            self.step();
        }
        while self.tick() < to {
            let moves = self.step_traced();
            let counts = self.tick() > from;
            onlookers.iter_mut().filter(|_| counts).for_each(|each| each.observe(self, &moves));
            owners.iter_mut().for_each(|each| each.observe(self, &moves, counts));
        }
        let seen = onlookers.iter().filter_map(|each| each.note(self));
        seen.chain(owners.iter().flat_map(|each| each.notes(self))).collect()
    }
}
