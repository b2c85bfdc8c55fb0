//! Runs a stretch again with settings changed, and finds which of them make any difference.

use super::outcome::{Measures, Sample};
use super::phases::Watched;
use super::settings::{self, Setting};
use super::{Question, WhatIf};
use crate::collision::{Budget, Filter};
use crate::movement::{Level, ParamValue};
use crate::scenario::Document;
use crate::sim::Simulation;
use crate::sim::moment::{Log, Moment};
use crate::tools::wording::grouped;
use std::sync::Arc;

/// Updates of one character in one view. A search makes a few hundred runs, so a longer one gets none.
const MOST_UPDATES: u64 = 100_000;

/// The same, for the few changes that have to be played from the spawn.
const MOST_UPDATES_FROM_SPAWN: u64 = 500_000;

/// Centimetres and degrees. A run that stays this close to the real one is the same run.
const SAME_RUN: f64 = 0.01;

/// Centimetres. A run that is farther off as the stretch's situation begins is in another one.
const SAME_SITUATION: f64 = 100.0;

/// Seconds before a networked stretch at which settings change. The change reaches each peer at
/// another move, and the corrections of that are over by then.
const NETWORK_LEAD: f64 = 5.0;

/// Other seeds, whose runs show how much of an outcome is chance.
const RESEEDS: u64 = 4;

pub struct Trials {
    question: Question,
    document: Document,
    level: Arc<Level>,
    /// The frame after which changes hold, and the run at that frame or just before.
    since: u64,
    resumed: Moment,
    /// The real run's frames, from `since` to the stretch's end.
    real: Vec<Sample>,
    baseline: Measures,
}

impl Trials {
    /// `began` is the frame from which a change can still alter what the stretch starts in.
    pub fn new(start: &Simulation, question: &Question, began: u64) -> Self {
        let mut document = start.scenario.document.clone();
        let end = (question.to + 1) as f64 / document.tick_rate;
        document.expect.clear();
        document.characters.iter_mut().for_each(|spec| spec.inputs.retain(|key| key.at <= end));
        let lead = document.network.as_ref().map(|_| (NETWORK_LEAD * document.tick_rate) as u64);
        let since = lead.map_or(began, |lead| question.from.saturating_sub(lead));
        let (mut now, log) = (start.now.clone(), &mut Log::default());
        // A character that is put back in each tick would show no lasting effect of anything.
        document.release_recorded(since as f64 / document.tick_rate);
        // A peer with a faster clock may have begun a tick just after the change's time.
        (0..since.saturating_sub(lead.map_or(0, |_| 1))).for_each(|_| now.step(&document, log));
        let (resumed, mut real) = (now.clone(), Vec::new());
        for tick in since..=question.to {
            (now.tick..tick).for_each(|_| now.step(&document, log));
            real.push(Sample::of(&now, question));
        }
        let stretch = &real[(question.from - since) as usize..];
        let mut baseline = Measures::starting_at(&stretch[0]);
        stretch.windows(2).for_each(|pair| baseline.add(&pair[0], &pair[1]));
        let level = start.world(0).level().clone();
        Self { question: *question, document, level, since, resumed, real, baseline }
    }

    pub fn baseline(&self) -> &Measures {
        &self.baseline
    }

    fn updates_from(&self, tick: u64) -> u64 {
        let copies = self.document.characters.len() * self.resumed.hosts.len();
        (self.question.to - tick).saturating_mul(copies as u64)
    }

    /// Why no causes are looked for, if none are.
    pub fn refusal(&self) -> Option<String> {
        let updates = self.updates_from(self.since);
        (updates > MOST_UPDATES).then(|| {
            format!(
                "Causes are not looked for in {} updates, counting each character in each view. Choose a stretch of at most {}.",
                grouped(updates as usize),
                grouped(MOST_UPDATES as usize)
            )
        })
    }

    pub fn what_if(&self, setting: &Setting, value: &ParamValue) -> WhatIf {
        // A capsule that spawns taller is in the floor, and one that grows keeps its feet in place.
        let at_spawn =
            setting.from_spawn || (self.since == 0 && setting.name != "capsule_half_height");
        let from = (!at_spawn).then(|| self.document.start_of_tick(self.since));
        WhatIf { name: setting.name.clone(), value: value.clone(), from }
    }

    /// A capsule that grows into something is pushed out, which says nothing about the stretch.
    fn has_room(&self, change: &WhatIf) -> bool {
        let (world, character) = (self.resumed.hosts[0].peer.world(), self.question.character);
        let (state, mut params) = (world.state(character), world.params(character).clone());
        if !change.name.starts_with("capsule") || params.set(&change.name, &change.value).is_err() {
            return true;
        }
        let (old, new) = (world.capsule(character), params.capsule(state.crouched));
        let keeps_feet = change.from.is_some() && state.mode.is_on_ground();
        let lift = if keeps_feet { new.half_height - old.half_height } else { 0.0 };
        let filter = Filter::default().asked_by(character);
        !world.scene().overlaps(new, state.position + glam::DVec3::Z * lift, filter)
    }

    /// Gives `body` the changed document, and its run at or before `since`.
    fn with_changes<T>(
        &mut self,
        changes: &[WhatIf],
        body: impl FnOnce(&Self, &Document, Moment) -> Option<T>,
    ) -> Option<T> {
        let apply = |document: &mut Document| {
            changes
                .iter()
                .try_for_each(|WhatIf { name, value, from }| document.set_from(*from, name, value))
                .ok()
        };
        if changes.iter().any(|change| change.from.is_none()) {
            let mut document = self.document.clone();
            apply(&mut document)?;
            let now = Moment::try_new(&document, &self.level, Budget::UNLIMITED).ok()?;
            return body(self, &document, now);
        }
        // A long recording's keyframes are not worth copying for each run.
        let events = self.document.events.clone();
        let result = apply(&mut self.document)
            .and_then(|()| body(self, &self.document, self.resumed.clone()));
        self.document.events = events;
        result
    }

    fn measure(&self, document: &Document, mut now: Moment) -> Option<Measures> {
        let ratio = document.tick_rate / self.document.tick_rate;
        let exact =
            [self.since, self.question.from, self.question.to].map(|tick| tick as f64 * ratio);
        let [since, from, to] = exact.map(|tick| tick.round() as u64);
        let log = &mut Log::default();
        let mut sample_at = |tick: u64| {
            (now.tick..tick)
                .try_for_each(|_| now.try_step(document, log, Budget::PAGE_FRAME))
                .ok()?;
            Some(Sample::of(&now, &self.question))
        };
        if sample_at(since)?.position.distance(self.real[0].position) > SAME_SITUATION {
            return None;
        }
        let mut before = sample_at(from)?;
        let mut measures = Measures::starting_at(&before);
        for tick in from + 1..=to {
            let after = sample_at(tick)?;
            measures.add(&before, &after);
            before = after;
        }
        measures.slack = (exact[2] - to as f64).abs() * measures.top_speed() / document.tick_rate;
        Some(measures)
    }

    /// `None` if the change is refused, stops the run, or leads it somewhere else altogether.
    pub fn run(&mut self, setting: &Setting, value: &ParamValue) -> Option<Measures> {
        if *value == setting.now {
            return Some(self.baseline);
        }
        let change = Some(self.what_if(setting, value)).filter(|change| self.has_room(change))?;
        self.with_changes(&[change], Self::measure)
    }

    /// The scenario, and the second from which it may be changed.
    pub fn document_and_start(&self) -> (&Document, f64) {
        (&self.document, self.document.start_of_tick(self.since))
    }

    pub fn run_from_spawn(&self, document: &Document) -> Option<Measures> {
        let start = || Moment::try_new(document, &self.level, Budget::UNLIMITED).ok();
        self.measure(document, (self.updates_from(0) <= MOST_UPDATES_FROM_SPAWN).then(start)??)
    }

    /// The stretch with other luck on its links. There are none where no link has any.
    pub fn reseeded(&self) -> Vec<Measures> {
        let mut document = self.document.clone();
        let run = |_| {
            let network = document.network.as_mut()?;
            network.seed = network.seed.wrapping_add(1);
            self.run_from_spawn(&document)
        };
        (0..RESEEDS).filter_map(run).collect()
    }

    /// Whether these changes, made together, alter any frame. It stops at the first that they do.
    fn alters(&mut self, changes: &[WhatIf]) -> bool {
        let stays_same = |this: &Self, document: &Document, mut now: Moment| {
            let log = &mut Log::default();
            (this.since + 1..).zip(&this.real[1..]).try_for_each(|(tick, real)| {
                (now.tick..tick)
                    .try_for_each(|_| now.try_step(document, log, Budget::PAGE_FRAME))
                    .ok()?;
                Sample::of(&now, &this.question).is_like(real, SAME_RUN).then_some(())
            })
        };
        self.with_changes(changes, stays_same).is_none()
    }

    /// Adds those of some settings that make a difference. Most make none, so many are tried at
    /// once, at each end of their values, and a set is split only if it alters the run.
    fn screen(&mut self, mut settings: Vec<Setting>, found: &mut Vec<Setting>) {
        let alters = [<[_]>::first, <[_]>::last].iter().any(|end| {
            let change = |setting: &Setting| Some(self.what_if(setting, end(&setting.values)?));
            let changes: Vec<_> = settings.iter().filter_map(change).collect();
            self.alters(&changes)
        });
        if alters && settings.len() == 1 {
            found.append(&mut settings);
        } else if alters {
            let later = settings.split_off(settings.len() / 2);
            self.screen(settings, found);
            self.screen(later, found);
        }
    }

    /// The settings that may matter, and the labels of all that are not at their defaults.
    pub fn candidates(&mut self, watched: &Watched) -> (Vec<Setting>, Vec<String>) {
        let world = self.resumed.hosts[self.question.view].peer.world();
        let mut all = settings::all(&self.document, world.params(self.question.character), watched);
        all.retain(|setting| {
            !setting.from_spawn || self.updates_from(0) <= MOST_UPDATES_FROM_SPAWN
        });
        let changed =
            all.iter().filter(|it| it.default.is_some()).map(|it| it.label.clone()).collect();
        let is_alone =
            |setting: &Setting| setting.from_spawn || matches!(setting.now, ParamValue::Choice(_));
        let (alone, together): (Vec<_>, Vec<_>) = all.into_iter().partition(is_alone);
        let mut found = Vec::new();
        self.screen(together, &mut found);
        found.extend(alone);
        (found, changed)
    }
}
