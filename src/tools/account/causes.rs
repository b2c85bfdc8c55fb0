//! Ranks the settings by how much a change of each does to the outcome, thresholds included.

use super::outcome::{Measures, Outcome, Scales};
use super::phases::Watched;
use super::settings::Setting;
use super::trials::Trials;
use super::{Factor, circumstances};
use crate::movement::ParamValue;
use crate::tools::wording::shortest_beyond;

/// An account lists so many causes at most.
const MOST_CAUSES: usize = 8;

/// A smaller difference between two runs, on their scale of 0 to 1, is not worth a sentence.
const SLIGHT: f64 = 0.03;

/// A difference this large between two values that are all but equal is a threshold.
const THRESHOLD: f64 = 0.25;

/// Halvings of the gap between two values, which place a threshold to a thousandth of it.
const HALVINGS: u32 = 10;

/// A change of more doublings than this, which leaves less than this share of the top speed, only
/// shows that a character that can't move has no bug.
const FAR: f64 = 1.5;
const CRAWL: f64 = 0.5;

/// Nearly anything can add corrections, so a change that does counts for this much.
const MORE_CORRECTIONS: f64 = 0.3;

/// One value of a setting, tried.
struct Tried {
    value: ParamValue,
    run: Measures,
    outcome: Outcome,
    score: f64,
    is_threshold: bool,
}

struct Search<'a> {
    trials: &'a mut Trials,
    scales: Scales,
}

impl Search<'_> {
    /// A large effect counts for more, and so does a small change. A doubling counts as it is.
    fn attempt(&mut self, setting: &Setting, value: ParamValue) -> Option<Tried> {
        let run = self.trials.run(setting, &value)?;
        let (difference, outcome) = self.scales.difference(self.trials.baseline(), &run);
        let is_default = setting.default.as_ref() == Some(&value);
        let size = setting.size_of(&value).min(if is_default { 1.0 } else { f64::MAX });
        let real = self.trials.baseline();
        let worth = match outcome {
            _ if size > FAR && run.top_speed() < CRAWL * real.top_speed() => 0.0,
            Outcome::Corrections if run.corrections() > real.corrections() => MORE_CORRECTIONS,
            _ => 1.0,
        };
        let nearness = if size < 1.0 { 1.5 - 0.5 * size } else { 1.0 / size };
        let score = setting.weight * worth * difference * nearness;
        Some(Tried { value, run, outcome, score, is_threshold: false })
    }

    /// Follows the larger half of a difference between two values, for as long as it stays large.
    /// Gives the shortest number just past a threshold, seen from `near`.
    fn threshold(&mut self, setting: &Setting, near: &Tried, far: &Tried) -> Option<Tried> {
        let (&ParamValue::Number(a), &ParamValue::Number(b)) = (&near.value, &far.value) else {
            return None;
        };
        let (mut near, mut far) = ((a, near.run), (b, far.run));
        for _ in 0..HALVINGS {
            let middle = near.0.midpoint(far.0);
            let middle = if setting.whole { middle.round() } else { middle };
            if self.scales.difference(&near.1, &far.1).0 < THRESHOLD
                || middle == near.0
                || middle == far.0
            {
                break;
            }
            let run = self.trials.run(setting, &ParamValue::Number(middle))?;
            let [before, after] = [&near.1, &far.1].map(|end| self.scales.difference(end, &run).0);
            *(if before >= after { &mut far } else { &mut near }) = (middle, run);
        }
        // Between two counts there is nothing, so only a step among large ones is a threshold.
        let is_narrow = !setting.whole || (far.0 - near.0).abs() < (b - a).abs();
        if self.scales.difference(&near.1, &far.1).0 < THRESHOLD || !is_narrow {
            return None;
        }
        let crosses =
            |tried: &Tried, scales: &Scales| scales.difference(&near.1, &tried.run).0 >= THRESHOLD;
        // The true edge is often a round number that lies between the two.
        let values =
            [shortest_beyond(near.0, far.0), shortest_beyond(far.0, 2.0 * far.0 - near.0), far.0];
        let past = values.into_iter().find_map(|value| {
            self.attempt(setting, ParamValue::Number(value))
                .filter(|tried| crosses(tried, &self.scales))
        });
        past.map(|tried| Tried { is_threshold: true, ..tried })
    }

    fn best_change(&mut self, setting: &Setting) -> Option<Factor> {
        let mut all: Vec<_> = setting
            .values
            .iter()
            .filter_map(|value| self.attempt(setting, value.clone()))
            .collect();
        let mut thresholds = Vec::new();
        if let Some(now) = all
            .iter()
            .position(|tried| tried.value == setting.now)
            .filter(|_| !setting.name.starts_with("tick"))
        {
            let outward: [Vec<_>; 2] =
                [all[now..].iter().collect(), all[..=now].iter().rev().collect()];
            for side in outward {
                thresholds.extend(
                    side.windows(2).find_map(|pair| self.threshold(setting, pair[0], pair[1])),
                );
            }
        }
        all.append(&mut thresholds);
        let best = all
            .iter()
            .max_by(|a, b| a.score.total_cmp(&b.score))
            .filter(|best| best.score > 0.0)?;
        let score = best.score;
        // A threshold says more than a value beyond it does.
        let edges = all.iter().filter(|tried| tried.is_threshold && tried.score >= score / 2.0);
        let best = edges.max_by(|a, b| a.score.total_cmp(&b.score)).unwrap_or(best);
        let (change, effect) =
            (setting.change_to(&best.value), self.scales.effect(best.outcome, &best.run));
        let edge = if best.is_threshold { " crosses a threshold, and" } else { "" };
        let mut sentence = format!("{}: {change}{edge} {effect}", setting.label);
        let is_opposite = |other: &&Tried| match (&setting.now, &best.value, &other.value) {
            (ParamValue::Number(now), ParamValue::Number(a), ParamValue::Number(b)) => {
                a != b && a * b == now * now
            }
            _ => false,
        };
        let is_default = |other: &&Tried| setting.default.as_ref() == Some(&other.value);
        let is_other_edge = |other: &&Tried| other.is_threshold;
        let others = || {
            all.iter().filter(|it| {
                it.value != best.value && it.score >= SLIGHT && it.outcome == best.outcome
            })
        };
        let other = others().find(is_opposite).or_else(|| others().find(is_default));
        if let Some(other) = other.or_else(|| others().find(is_other_edge)) {
            sentence += &format!(
                "; {} gives {}",
                setting.change_to(&other.value),
                self.scales.amount(best.outcome, &other.run)
            );
        }
        sentence = format!("{sentence}. {}", setting.meaning).trim_end().into();
        let what_if = Some(self.trials.what_if(setting, &best.value));
        Some(Factor { label: setting.label.clone(), sentence, weight: score, what_if })
    }
}

/// Gives the causes, and notes on what is not among them.
pub fn search(
    trials: &mut Trials,
    watched: &Watched,
    scales: &Scales,
    progress: &mut dyn FnMut(usize, usize),
) -> (Vec<Factor>, Vec<String>) {
    let (settings, mut changed) = trials.candidates(watched);
    let mut search = Search { scales: scales.with_noise(&trials.reseeded()), trials };
    let mut causes = circumstances::search(search.trials, &search.scales);
    for (done, setting) in settings.iter().enumerate() {
        progress(done, settings.len());
        causes.extend(search.best_change(setting));
    }
    causes.retain(|cause| cause.weight >= SLIGHT);
    causes.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    changed.retain(|label| causes.iter().all(|cause| cause.label != *label));
    causes.truncate(MOST_CAUSES);
    let most = causes.first().map_or(1.0, |first| first.weight);
    causes.iter_mut().for_each(|cause| cause.weight /= most);
    let mut notes = Vec::new();
    if causes.is_empty() {
        notes.push("No setting, mechanism, guard or tick rate changes that. The input and the level decide it.".into());
    }
    if !changed.is_empty() {
        notes.push(format!(
            "Changed from the default, and of little or no effect here: {}.",
            changed.join(", ")
        ));
    }
    (causes, notes)
}
