//! What would account for the disagreements: settings first, and then the level and the game's pushes.

use super::Suggestion;
use super::fit::{self, Fit, Found};
use super::judge::{Judge, world_mut};
use super::level_causes::LevelCauses;
use super::pass::Pass;
use crate::movement::ParamValue;
use crate::sim::moment::Moment;
use crate::tools::wording::{counted, grouped};

pub struct Causes {
    pub suggestions: Vec<Suggestion>,
    /// With those settings. Its `by_row` has their rows too, in order.
    pub level: LevelCauses,
    /// Some episodes were not looked into.
    pub is_partial: bool,
}

fn phrase(fit: &Fit, before: Option<&ParamValue>) -> String {
    let beyond = match (&fit.value, before) {
        (ParamValue::Number(value), Some(ParamValue::Number(before))) if fit.is_bound => {
            if value < before { " or less" } else { " or more" }
        }
        _ => "",
    };
    match fit.value {
        ParamValue::Flag(on) => format!("{} {}", fit.info.label(), if on { "on" } else { "off" }),
        _ => format!("{} {}{beyond}", fit.info.label(), fit.value),
    }
}

fn suggestion(found: &Found, too: &str, updates: usize) -> Suggestion {
    let setting = phrase(&found.fit, Some(&found.before));
    let mut sentence = match found.left {
        0 => format!("With {setting}{too}, all {} agree.", counted(updates, "row")),
        left => format!(
            "With {setting}{too}, the rows that disagree fall from {} to {}.",
            grouped(found.left_before),
            grouped(left)
        ),
    };
    let equals: Vec<_> = found.equals.iter().map(|fit| phrase(fit, None)).collect();
    if !equals.is_empty() {
        sentence += &format!(" This recording can't tell that from {}.", equals.join(", or "));
    }
    Suggestion {
        setting: found.fit.info.label().into(),
        value: found.fit.value.clone(),
        was: found.before.clone(),
        rows: found.mended.len(),
        sentence,
    }
}

/// Some settings, and what accounts for the rows that they leave.
struct Answer {
    settings: Vec<Found>,
    level: LevelCauses,
    episodes: usize,
    /// Rows that nothing accounts for.
    left: usize,
}

impl Answer {
    /// `pass` is the one with those settings.
    fn new(judge: &mut Judge<'_>, settings: Vec<Found>, pass: &Pass) -> Self {
        let level = LevelCauses::find(judge, pass);
        let left = pass.misses.len().saturating_sub(level.by_row.len());
        Self { settings, level, episodes: pass.episodes.len(), left }
    }

    /// Settings that show only once the surfaces are right, such as the friction along a missing wall.
    fn hidden_settings(&self, judge: &mut Judge<'_>, start: &Moment) -> Vec<Found> {
        if self.left == 0 || self.level.surfaces.is_empty() {
            return Vec::new();
        }
        let mut start = start.clone();
        self.settings
            .iter()
            .for_each(|found| found.fit.apply(world_mut(&mut start), judge.character));
        self.level.surfaces.iter().for_each(|finding| finding.apply(world_mut(&mut start)));
        let pass = Pass::of(judge, &mut start.clone(), |_| {});
        fit::search(judge, &start, &pass).0
    }
}

impl Causes {
    /// `start` is our run at row 0, and `first` is the pass from there.
    pub fn find(judge: &mut Judge<'_>, start: &Moment, first: &Pass) -> Self {
        let (settings, pass) = fit::search(judge, start, first);
        let mut best = Answer::new(judge, settings, pass.as_ref().unwrap_or(first));
        // A setting may mend rows by chance that a surface accounts for, as a top speed of 0 does at a wall.
        for index in (0..best.settings.len()).rev() {
            if best.level.surfaces.is_empty() {
                break;
            }
            let mut fewer = best.settings.clone();
            fewer.remove(index);
            let pass = fit::count_again(judge, start, first, &mut fewer);
            let answer = Answer::new(judge, fewer, pass.as_ref().unwrap_or(first));
            if answer.left <= best.left && answer.level.surfaces.len() <= best.level.surfaces.len()
            {
                best = answer;
            }
        }
        let (hidden, plain) = (best.hidden_settings(judge, start), best.settings.len());
        let (Answer { settings, mut level, episodes, .. }, mut suggestions) = (best, Vec::new());
        for (index, found) in settings.into_iter().chain(hidden).enumerate() {
            let with = match index {
                _ if index == plain => " and the level mended",
                0 => "",
                _ => " too",
            };
            level.credit(&found.mended, &phrase(&found.fit, Some(&found.before)));
            suggestions.push(suggestion(&found, with, judge.recording.rows.len() - 1));
        }
        level.by_row.sort_by_key(|(row, _)| *row);
        Self { suggestions, is_partial: level.episodes < episodes, level }
    }
}
