//! Finds the settings with which disagreeing rows agree.

use super::judge::{Judge, world_mut, world_of};
use super::pass::{Case, Pass};
use crate::movement::{ParamInfo, ParamValue, World};
use crate::sim::moment::Moment;
use crate::tools::wording::significant;

/// Settings that are found, one after another.
const MOST_SETTINGS: usize = 8;

/// Of the best fits to the sample, so many are tried on the whole recording in each round.
const MOST_CHECKED: usize = 4;

/// The first rows of so many episodes join the sample, since a jump or a step is one row long.
const FIRST_ROWS: usize = 16;

/// Even steps across a setting's usual range, and multiples of its present value.
const STEPS: u32 = 20;
const MULTIPLES: [f64; 6] = [0.25, 0.5, 0.8, 1.25, 2.0, 4.0];

/// Halvings of the gap round the best value: enough to see a gain, and then enough for six digits.
const ROUGH_HALVINGS: u32 = 8;
const FINE_HALVINGS: u32 = 18;

/// In units of `Miss::cost`. A smaller gain is no fit, and this much on each row is only rounding.
const LEAST_GAIN: f64 = 0.5;
const ROUNDING_COST: f64 = 0.05;

/// A setting that mends fewer rows, and no whole episode, does so by chance.
const LEAST_MENDED: usize = 3;

/// A setting may make one row disagree for so many that it mends.
const MENDED_PER_BROKEN: usize = 50;

#[derive(Clone)]
pub struct Fit {
    pub info: &'static ParamInfo,
    pub value: ParamValue,
    /// Values farther from the present one fit as well, as with a limit.
    pub is_bound: bool,
    score: Score,
}

/// A fit that has held on the whole recording.
#[derive(Clone)]
pub struct Found {
    pub fit: Fit,
    pub before: ParamValue,
    /// Others that the sample can't tell from it.
    pub equals: Vec<Fit>,
    /// Rows that disagreed until now, in order.
    pub mended: Vec<usize>,
    /// How many did, and how many still do.
    pub left_before: usize,
    pub left: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Score {
    agreeing: usize,
    cost: f64,
}

impl Score {
    fn is_as_good_as(self, best: Self) -> bool {
        self.agreeing >= best.agreeing
            && self.cost <= best.cost + ROUNDING_COST * best.agreeing as f64
    }
}

fn set(world: &mut World, character: usize, name: &str, value: &ParamValue) -> bool {
    let (mut params, state) = (world.params(character).clone(), *world.state(character));
    let is_taken = params.set(name, value).is_ok();
    world.set_params(character, params);
    // The recording has the centre, which stays where it is whatever the capsule's size.
    world.set_state(character, state);
    is_taken
}

impl Fit {
    pub fn apply(&self, world: &mut World, character: usize) {
        set(world, character, self.info.name, &self.value);
    }
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    cases: Vec<&'a Case>,
    info: &'static ParamInfo,
}

impl Search<'_> {
    fn score(&self, value: &ParamValue) -> Score {
        let mut score = Score { agreeing: 0, cost: 0.0 };
        for case in &self.cases {
            let mut before = case.before.clone();
            if !set(world_mut(&mut before), self.judge.character, self.info.name, value) {
                return Score { agreeing: 0, cost: f64::INFINITY };
            }
            let (miss, _) = self.judge.attempt(&before, &case.miss.start, |_| {});
            score = Score {
                agreeing: score.agreeing + usize::from(miss.agrees()),
                cost: score.cost + miss.cost(),
            };
        }
        score
    }

    fn at(&self, value: f64) -> (f64, Score) {
        let value = if self.info.is_count() { value.round() } else { value };
        let value = value.clamp(*self.info.limits.start(), *self.info.limits.end());
        (value, self.score(&ParamValue::Number(value)))
    }

    /// Tries each side of the best value, at half the distance each time.
    fn narrow(&self, mut best: (f64, Score), reach: &mut f64, halvings: u32) -> (f64, Score) {
        for _ in 0..halvings {
            *reach /= 2.0;
            let sides = [self.at(best.0 - *reach), self.at(best.0 + *reach)];
            best = sides
                .into_iter()
                .fold(best, |best, side| if side.1.cost < best.1.cost { side } else { best });
        }
        best
    }

    /// Of the values that fit as well as `best`, one with few digits that is nearest to `now`.
    fn simplest(&self, now: f64, best: (f64, Score)) -> Fit {
        let fits = |tried: &(f64, Score)| tried.1.is_as_good_as(best.1);
        let is_bound = Some(self.at(best.0 + (best.0 - now) / 4.0))
            .filter(|far| far.0 != best.0)
            .is_none_or(|far| fits(&far));
        let (mut edge, mut outside) = (best.0, now);
        for _ in (0..FINE_HALVINGS).filter(|_| is_bound) {
            let middle = self.at(edge.midpoint(outside));
            *(if fits(&middle) { &mut edge } else { &mut outside }) = middle.0;
        }
        let roundings = (2..=6).flat_map(|digits| {
            let unit = libm::exp10(libm::log10(edge.abs()).floor() + 1.0 - f64::from(digits));
            [edge, edge + unit.copysign(edge - now)].map(|value| significant(value, digits))
        });
        let zero = [0.0].into_iter().filter(|_| edge.abs() < now.abs() / 100.0);
        let (value, score) =
            zero.chain(roundings).map(|value| self.at(value)).find(fits).unwrap_or(best);
        let is_bound =
            is_bound && ![*self.info.limits.start(), *self.info.limits.end()].contains(&value);
        Fit { info: self.info, value: ParamValue::Number(value), is_bound, score }
    }

    fn number(&self, now: f64, present: Score) -> Option<Fit> {
        let (low, high) = self.info.usual.clone().into_inner();
        if [low, high, now / 2.0, now * 2.0].into_iter().all(|value| self.at(value).1 == present) {
            return None;
        }
        let mut reach = (high - low) / f64::from(STEPS);
        let steps = (0..=STEPS).map(|step| low + reach * f64::from(step));
        let all = steps.chain(MULTIPLES.map(|multiple| now * multiple)).map(|value| self.at(value));
        let best = all
            .fold((now, present), |best, each| if each.1.cost < best.1.cost { each } else { best });
        if !(low..=high).contains(&best.0) {
            reach = reach.max(best.0.abs());
        }
        let best = self.narrow(best, &mut reach, ROUGH_HALVINGS);
        let best = (best.1.cost < present.cost - LEAST_GAIN)
            .then(|| self.narrow(best, &mut reach, FINE_HALVINGS))?;
        (best.1.agreeing > present.agreeing).then(|| self.simplest(now, best))
    }

    fn best(&self, now: &ParamValue) -> Option<Fit> {
        let present = self.score(now);
        let others: Vec<_> = match now {
            &ParamValue::Number(now) => return self.number(now, present),
            ParamValue::Flag(on) => vec![ParamValue::Flag(!on)],
            _ => self.info.choices().iter().map(|&word| ParamValue::Choice(word.into())).collect(),
        };
        let fits = others.into_iter().map(|value| Fit {
            info: self.info,
            score: self.score(&value),
            value,
            is_bound: false,
        });
        fits.filter(|fit| fit.score.agreeing > present.agreeing)
            .max_by_key(|fit| fit.score.agreeing)
    }
}

/// Each setting's best value for a sample of the disagreeing rows, the best first.
fn fits(judge: &Judge<'_>, pass: &Pass) -> Vec<Fit> {
    let first_rows =
        pass.episodes.iter().filter_map(|episode| episode.first.as_ref()).take(FIRST_ROWS);
    let mut cases: Vec<_> = pass.cases.iter().chain(first_rows).collect();
    cases.sort_by_key(|case| case.miss.row);
    cases.dedup_by_key(|case| case.miss.row);
    let params = world_of(&cases[0].before).params(judge.character);
    // The walkable z is the angle, and GravityScale does what the world's gravity does. No game can switch a mechanism off.
    let is_own = |info: &&ParamInfo| {
        !(info.group.starts_with("Network")
            || info.group == "Mechanisms"
            || ["walkable_floor_z", "gravity_z"].contains(&info.name))
    };
    let fit = |info: &'static ParamInfo| {
        Search { judge, cases: cases.clone(), info }.best(&info.get(params))
    };
    let mut all: Vec<_> = ParamInfo::all().iter().filter(is_own).filter_map(fit).collect();
    // People type short numbers. Of equals, the table's order has the usual ones first, but for the
    // capsule's size, which stands in for much else.
    let digits =
        |fit: &Fit| fit.value.to_string().trim_matches(['0', '.', '-']).replace('.', "").len();
    all.sort_by_key(|fit| {
        (
            std::cmp::Reverse(fit.score.agreeing),
            fit.is_bound,
            digits(fit).max(2),
            fit.info.group == "Capsule",
        )
    });
    all
}

/// Finds settings one at a time, each on top of those before. Gives the pass with them all, if there are any.
pub fn search(judge: &mut Judge<'_>, start: &Moment, first: &Pass) -> (Vec<Found>, Option<Pass>) {
    let (mut found, mut start, mut pass) = (Vec::<Found>::new(), start.clone(), None);
    'rounds: while found.len() < MOST_SETTINGS {
        let old = pass.as_ref().unwrap_or(first);
        if old.misses.is_empty() {
            break;
        }
        let mut all = fits(judge, old);
        all.retain(|fit| found.iter().all(|known| known.fit.info.name != fit.info.name));
        for (index, fit) in all.iter().enumerate().take(MOST_CHECKED) {
            let mut changed = start.clone();
            let before = fit.info.get(world_of(&changed).params(judge.character));
            fit.apply(world_mut(&mut changed), judge.character);
            let new = Pass::of(judge, &mut changed.clone(), |_| {});
            let mended = old.mended_in(&new);
            let broken = new.misses.len() + mended.len() - old.misses.len();
            let ends_episode = old
                .episodes
                .iter()
                .any(|it| old.misses_of(it).iter().all(|miss| !new.disagrees_at(miss.row)));
            if (mended.len() < LEAST_MENDED && !ends_episode)
                || broken * MENDED_PER_BROKEN > mended.len()
            {
                continue;
            }
            let mut equals = Vec::new();
            for other in all[index + 1..]
                .iter()
                .take(MOST_CHECKED)
                .filter(|other| other.score.is_as_good_as(fit.score))
            {
                let mut now = start.clone();
                other.apply(world_mut(&mut now), judge.character);
                equals.extend(
                    (Pass::of(judge, &mut now, |_| {}).misses.len() <= new.misses.len())
                        .then(|| other.clone()),
                );
            }
            let (left_before, left) = (old.misses.len(), new.misses.len());
            found.push(Found { fit: fit.clone(), before, equals, mended, left_before, left });
            (start, pass) = (changed, Some(new));
            continue 'rounds;
        }
        break;
    }
    (found, pass)
}

/// Counts what each setting mends, after one has been dropped. Gives the last pass, as `search` does.
pub fn count_again(
    judge: &mut Judge<'_>,
    start: &Moment,
    first: &Pass,
    all: &mut [Found],
) -> Option<Pass> {
    let (mut start, mut pass) = (start.clone(), None);
    for found in all {
        found.fit.apply(world_mut(&mut start), judge.character);
        let (old, new) =
            (pass.as_ref().unwrap_or(first), Pass::of(judge, &mut start.clone(), |_| {}));
        (found.mended, found.left_before, found.left) =
            (old.mended_in(&new), old.misses.len(), new.misses.len());
        pass = Some(new);
    }
    pass
}
