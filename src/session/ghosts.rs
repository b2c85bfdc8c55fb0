//! The same input, run in other ways: without the what-if, at another tick rate, or with a hitch.

use super::divergence::Divergence;
use super::playback::Playback;
use super::recorder::Entry;
use super::revision::Revision;
use crate::movement::StepError;
use crate::scenario::network::Span;
use crate::scenario::{Document, Scenario, ScenarioError};
use serde::{Deserialize, Serialize};

/// One way to run the input. With neither field, it is the run as it was before the what-if.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Variant {
    pub tick_rate: Option<f64>,
    /// The character whose machine stalls, and when.
    #[cfg_attr(feature = "wasm", tsify(type = "[number, { at: number; duration: number }]"))]
    pub(super) hitch: Option<(usize, Span)>,
}

impl Variant {
    pub const BEFORE: Self = Self { tick_rate: None, hitch: None };

    fn document(self, revision: &Revision) -> Result<Document, ScenarioError> {
        let mut document =
            if self == Self::BEFORE { revision.before_what_if() } else { revision.document()? };
        document.expect.clear();
        document.presentation = Default::default();
        if let Some(rate) = self.tick_rate {
            document.tick_rate = rate;
            let clients = document.network.iter_mut().flat_map(|network| &mut network.clients);
            clients.for_each(|client| client.tick_rate = None);
        }
        if let Some((character, span)) = self.hitch {
            let view = document
                .characters
                .get(character)
                .map_or(Ok(0), |spec| document.owner_view(spec))?;
            let hitches = match view.checked_sub(1).zip(document.network.as_mut()) {
                Some((client, network)) => &mut network.clients[client].hitches,
                None => &mut document.hitches,
            };
            hitches.push(span);
        }
        Ok(document)
    }
}

/// How a run compares with itself before the what-if.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct WhatIfOutcome {
    pub divergence: Option<Divergence>,
    /// There is a divergence, or both have been simulated to their ends without one.
    pub settled: bool,
}

/// Ghosts are only ever surveyed. Each takes the play as it is recorded.
#[derive(Default)]
pub struct Ghosts {
    all: Vec<(Variant, Playback)>,
    /// A character, and where its two paths part.
    divergence: Option<(usize, Divergence)>,
}

impl Ghosts {
    pub fn get(&self, variant: Variant) -> Option<&Playback> {
        self.all.iter().find(|(known, _)| *known == variant).map(|(_, playback)| playback)
    }

    /// Keeps only the run before the what-if, since a change to the what-if leaves that as it is.
    pub fn keep_before(&mut self, before: Option<Playback>) {
        self.all.retain(|(variant, _)| *variant == Variant::BEFORE && before.is_none());
        self.all.extend(before.map(|playback| (Variant::BEFORE, playback)));
        self.divergence = None;
    }

    /// Has these and no others.
    pub fn show(
        &mut self,
        wanted: &[Variant],
        revision: &Revision,
        shown: &Playback,
    ) -> Result<(), ScenarioError> {
        self.all.retain(|(variant, _)| wanted.contains(variant));
        for &variant in wanted {
            if self.get(variant).is_none() {
                let scenario = Scenario::checked(variant.document(revision)?)?;
                self.all.push((variant, Playback::new(scenario, Some(shown.simulation()))?));
            }
        }
        Ok(())
    }

    /// `tick` is the run's own frame at that time.
    pub fn record(&mut self, entry: &Entry, at: f64, tick: u64) {
        self.divergence.take_if(|(_, divergence)| divergence.tick > tick);
        self.all.iter_mut().for_each(|(_, playback)| playback.record(entry, at));
    }

    /// Simulates at most so many frames of each. Gives whether all have reached a time in seconds.
    pub fn survey(&mut self, until: f64, frames: u64) -> Result<bool, StepError> {
        self.all.iter_mut().try_fold(true, |done, (_, playback)| {
            Ok(playback.survey(playback.tick_at(until), frames)? & done)
        })
    }

    /// `end` is the last frame of the run on show.
    pub fn compare(&mut self, shown: &Playback, end: u64, character: usize) -> WhatIfOutcome {
        let Some(before) = self.get(Variant::BEFORE) else { return WhatIfOutcome::default() };
        let is_surveyed =
            |playback: &Playback| playback.timeline().end() >= end || playback.timeline().is_full();
        // Frames at different rates can't be paired.
        let comparable = before.document().tick_rate == shown.document().tick_rate;
        let complete = !comparable || (is_surveyed(before) && is_surveyed(shown));
        if comparable && self.divergence.as_ref().is_none_or(|(known, _)| *known != character) {
            self.divergence =
                shown.divergence_from(before, character).map(|found| (character, found));
        }
        let divergence = self.divergence.clone().map(|(_, divergence)| divergence);
        WhatIfOutcome { settled: complete || divergence.is_some(), divergence }
    }
}
