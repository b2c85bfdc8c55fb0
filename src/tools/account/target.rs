//! The smallest change of each setting that takes the end of a stretch to a chosen place.

use super::Factor;
use super::phases::Watched;
use super::settings::Setting;
use super::trials::Trials;
use crate::movement::ParamValue;
use crate::tools::wording::significant;
use glam::DVec3;

const MOST_CHANGES: usize = 6;

/// Centimetres. A target is placed by hand, so this near is as good as on it.
const AIM: f64 = 1.0;

/// A change arrives if it leaves no more than this share of the miss, and is told of if it leaves
/// no more than that.
const ARRIVES: f64 = 0.1;
const HELPS: f64 = 0.75;

/// Each narrows the best value's neighbourhood by half.
const HALVINGS: u32 = 10;

struct Search<'a> {
    trials: &'a mut Trials,
    setting: &'a Setting,
    target: DVec3,
}

impl Search<'_> {
    /// Centimetres between the end and the target.
    fn miss(&mut self, value: &ParamValue) -> f64 {
        self.trials
            .run(self.setting, value)
            .map_or(f64::INFINITY, |run| run.end.distance(self.target))
    }

    fn at(&mut self, value: f64) -> (f64, f64) {
        let value = if self.setting.whole { value.round() } else { value };
        (value, self.miss(&ParamValue::Number(value)))
    }

    /// The value that gets nearest, with its miss. `limit` is a miss that is not worth narrowing in on.
    fn nearest_number(&mut self, now: f64, limit: f64) -> Option<(f64, f64)> {
        let numbers =
            self.setting.values.iter().filter_map(|value| {
                if let ParamValue::Number(it) = value { Some(*it) } else { None }
            });
        let runs: Vec<_> = numbers
            .filter_map(|value| {
                Some((value, self.trials.run(self.setting, &ParamValue::Number(value))?.end))
            })
            .collect();
        // The target may lie between where two neighbouring values end, though both are far from it.
        let passes = |pair: &[(f64, DVec3)]| {
            let (from, way) = (pair[0].1, pair[1].1 - pair[0].1);
            let share =
                ((self.target - from).dot(way) / way.length_squared().max(AIM)).clamp(0.0, 1.0);
            let steps_out = (pair[0].0 - now).abs().min((pair[1].0 - now).abs());
            ((from + way * share).distance(self.target).max(AIM), steps_out)
        };
        let pair = runs.windows(2).min_by(|a, b| {
            passes(a).partial_cmp(&passes(b)).unwrap_or(std::cmp::Ordering::Equal)
        })?;
        if passes(pair).0 > limit {
            return None;
        }
        let (mut low, mut high) = (pair[0], pair[1]);
        for _ in 0..HALVINGS {
            let middle = low.0.midpoint(high.0);
            let middle = if self.setting.whole { middle.round() } else { middle };
            let Some(run) = self.trials.run(self.setting, &ParamValue::Number(middle)) else {
                break;
            };
            let is_short = (self.target - run.end).dot(high.1 - low.1) > 0.0;
            *(if is_short { &mut low } else { &mut high }) = (middle, run.end);
        }
        let ends =
            [low, high, pair[0], pair[1]].map(|(value, end)| (value, end.distance(self.target)));
        ends.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Of the values that get about as near as `best`, the closest to `now` that has few digits.
    fn smallest(&mut self, now: f64, best: (f64, f64)) -> (f64, f64) {
        let (mut short, mut enough) = (now, best);
        for _ in 0..HALVINGS {
            match self.at(short.midpoint(enough.0)) {
                middle if middle.1 <= best.1 + AIM / 2.0 => enough = middle,
                (value, _) => short = value,
            }
        }
        let roundings = [2, 3, 4].into_iter().flat_map(|digits| {
            let step =
                (enough.0 - now).signum() * enough.0.abs() * libm::pow(10.0, -f64::from(digits));
            [significant(enough.0, digits), significant(enough.0 + step, digits)]
        });
        roundings
            .map(|value| self.at(value))
            .find(|round| round.1 <= best.1 + AIM)
            .unwrap_or(enough)
    }

    fn best(&mut self, limit: f64) -> Option<(ParamValue, f64)> {
        if let ParamValue::Number(now) = self.setting.now {
            let nearest = self.nearest_number(now, limit).filter(|best| best.1 <= limit)?;
            let (value, miss) = self.smallest(now, nearest);
            return Some((ParamValue::Number(value), miss));
        }
        let all = self.setting.values.iter().map(|value| (value.clone(), self.miss(value)));
        all.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|best| best.1 <= limit)
    }
}

/// Gives the changes that arrive, the smallest first, and then those that only get nearer.
pub fn search(
    trials: &mut Trials,
    watched: &Watched,
    target: DVec3,
    progress: &mut dyn FnMut(usize, usize),
) -> (Vec<Factor>, Vec<String>) {
    let real = trials.baseline().end.distance(target);
    if real <= AIM {
        return (Vec::new(), vec!["It is there already.".into()]);
    }
    let (settings, mut found) = (trials.candidates(watched).0, Vec::new());
    let arrives = |miss: f64| miss <= (ARRIVES * real).max(2.0 * AIM);
    for (done, setting) in settings.iter().enumerate().filter(|(_, it)| it.name != "tick_rate") {
        progress(done, settings.len());
        let Some((value, miss)) = Search { trials, setting, target }.best(HELPS * real) else {
            continue;
        };
        let size = setting.size_of(&value) / setting.weight.min(1.0);
        let (reach, weight) = match arrives(miss) {
            true => ("takes it to within", 0.5 + 0.5 / (1.0 + size)),
            false => ("gets it no nearer than", 0.5 * (1.0 - miss / real)),
        };
        let sentence =
            format!("{}: {} {reach} {miss:.1} cm.", setting.label, setting.change_to(&value));
        let what_if = Some(trials.what_if(setting, &value));
        found.push((
            arrives(miss),
            Factor { label: setting.label.clone(), sentence, weight, what_if },
        ));
    }
    let any = found.iter().any(|(arrives, _)| *arrives);
    let mut causes: Vec<_> = found.into_iter().map(|(_, factor)| factor).collect();
    causes.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    causes.truncate(MOST_CHANGES);
    let most = causes.first().map_or(1.0, |first| first.weight);
    causes.iter_mut().for_each(|cause| cause.weight /= most);
    (causes, Vec::from_iter((!any).then(|| "No one setting takes it there.".into())))
}
