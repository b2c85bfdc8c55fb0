//! The same input, run in other ways: without the what-if, at another tick rate, or with a hitch.

use super::divergence::Divergence;
use super::playback::Playback;
use super::recorder::Entry;
use super::revision::Revision;
use crate::movement::StepError;
use crate::scenario::network::Span;
use crate::scenario::{Document, Scenario, ScenarioError};
use serde::{Deserialize, Serialize};

/// One way to run the input. With no field, it is the run as it was before the what-if.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Variant {
    pub tick_rate: Option<f64>,
    /// The character whose machine stalls, and when.
    #[cfg_attr(feature = "wasm", tsify(type = "[number, { at: number; duration: number }]"))]
    pub(super) hitch: Option<(usize, Span)>,
    /// The run as it was before the last edit of the script, which there is only straight after one.
    pub before_edit: bool,
}

impl Variant {
    pub const BEFORE: Self = Self { tick_rate: None, hitch: None, before_edit: false };
    #[cfg(feature = "tools")]
    pub const BEFORE_EDIT: Self = Self { before_edit: true, ..Self::BEFORE };

    fn document(self, revision: &Revision) -> Result<Document, ScenarioError> {
        let mut document =
            if self == Self::BEFORE { revision.before_what_if() } else { revision.document()? };
        document.expect.clear();
        document.presentation = Default::default();
        if let Some(rate) = self.tick_rate {
            document.set_tick_rate(rate);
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
    #[cfg_attr(feature = "wasm", tsify(type = "WhatIfDivergence | undefined"))]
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

    /// Keeps only the run before an edit of the script: this one, unless the edit `continues` another.
    #[cfg(feature = "tools")]
    pub fn keep_before_edit(&mut self, old: Playback, continues: bool) {
        self.all.retain(|(variant, _)| variant.before_edit && continues);
        if self.all.is_empty() {
            self.all.push((Variant::BEFORE_EDIT, old));
        }
        self.divergence = None;
    }

    /// Has these and no others. The run before an edit stays, since it can't be made again.
    pub fn show(
        &mut self,
        wanted: &[Variant],
        revision: &Revision,
        shown: &Playback,
    ) -> Result<(), ScenarioError> {
        self.all.retain(|(variant, _)| wanted.contains(variant) || variant.before_edit);
        for &variant in wanted {
            if self.get(variant).is_none() && !variant.before_edit {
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
        // Frames at different rates can't be paired.
        let comparable = before.document().tick_rate == shown.document().tick_rate;
        let complete = !comparable || (before.is_surveyed_to(end) && shown.is_surveyed_to(end));
        if comparable && self.divergence.as_ref().is_none_or(|(known, _)| *known != character) {
            self.divergence =
                shown.divergence_from(before, character).map(|found| (character, found));
        }
        let divergence = self.divergence.clone().map(|(_, divergence)| divergence);
        WhatIfOutcome { settled: complete || divergence.is_some(), divergence }
    }
}
