//! One pass over a whole recording: its disagreements, grouped into episodes.

use super::judge::{Judge, Miss};
use crate::scenario::recorded::RecordedState;
use crate::sim::moment::Moment;
use std::ops::Range;

/// Seconds. Disagreements that follow one another sooner are one episode.
const EPISODE_GAP: f64 = 0.25;

/// Episodes that are looked into. Each keeps a snapshot.
const MOST_EXPLAINED: usize = 200;

/// Disagreeing rows that are kept to try settings on, at even steps: from half this many to this many.
const MOST_CASES: usize = 32;

/// A disagreeing row, with our run before it.
#[derive(Clone)]
pub struct Case {
    pub miss: Miss,
    pub before: Moment,
}

pub struct Group {
    /// Indices into the pass's `misses`.
    pub misses: Range<usize>,
    /// Its first row, unless there were too many episodes before.
    pub first: Option<Case>,
}

#[derive(Default)]
pub struct Pass {
    pub misses: Vec<Miss>,
    pub episodes: Vec<Group>,
    /// From all over the recording.
    pub cases: Vec<Case>,
}

impl Pass {
    /// `now` is our run at row 0, and is left at the last. `on_start` is given the state that each row starts from.
    pub fn of(
        judge: &mut Judge<'_>,
        now: &mut Moment,
        mut on_start: impl FnMut(&RecordedState),
    ) -> Self {
        let gap = (EPISODE_GAP * judge.document.tick_rate).ceil() as usize;
        let (mut pass, mut stride) = (Self::default(), 1);
        judge.run(now, 1..judge.recording.rows.len(), |miss, before| {
            on_start(&miss.start);
            if miss.agrees() {
                return;
            }
            let (index, case) =
                (pass.misses.len(), || Case { miss: *miss, before: before.clone() });
            if pass.misses.last().is_none_or(|last| miss.row > last.row + gap) {
                let first = (pass.episodes.len() < MOST_EXPLAINED).then(case);
                pass.episodes.push(Group { misses: index..index, first });
            }
            pass.episodes.last_mut().expect("one was just begun").misses.end += 1;
            pass.misses.push(*miss);
            if index % stride == 0 {
                pass.cases.push(case());
            }
            if pass.cases.len() > MOST_CASES {
                pass.cases = std::mem::take(&mut pass.cases).into_iter().step_by(2).collect();
                stride *= 2;
            }
        });
        pass
    }

    pub fn misses_of(&self, episode: &Group) -> &[Miss] {
        &self.misses[episode.misses.clone()]
    }

    /// The rows that disagree here, and not in another pass.
    pub fn mended_in(&self, other: &Self) -> Vec<usize> {
        self.misses.iter().map(|miss| miss.row).filter(|&row| !other.disagrees_at(row)).collect()
    }

    pub fn disagrees_at(&self, row: usize) -> bool {
        self.misses.binary_search_by_key(&row, |miss| miss.row).is_ok()
    }
}
