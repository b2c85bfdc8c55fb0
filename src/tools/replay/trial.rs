//! Some rows of a recording, tried again with changes to the level.

use super::judge::{Judge, Miss, world_mut};
use crate::movement::World;
use crate::sim::moment::Moment;
use std::ops::Range;

pub struct Trial<'a, 'b> {
    pub judge: &'a mut Judge<'b>,
    /// Our run before its first row, with the changes that have been accepted.
    pub before: Moment,
    /// The row after its last.
    pub end: usize,
    /// The rows that still disagree.
    pub left: Vec<Miss>,
}

impl<'b> Trial<'_, 'b> {
    fn misses(&mut self, change: impl FnOnce(&mut World)) -> Vec<Miss> {
        let (mut now, mut misses) = (self.before.clone(), Vec::new());
        change(world_mut(&mut now));
        let rows = now.tick as usize + 1..self.end;
        self.judge.run(&mut now, rows, |miss, _| misses.extend((!miss.agrees()).then_some(*miss)));
        misses
    }

    /// For searches: how badly its rows disagree after a change.
    pub fn cost(&mut self, change: impl FnOnce(&mut World)) -> f64 {
        self.misses(change).iter().map(|miss| 1.0 + miss.cost()).sum()
    }

    /// Takes a change that mends at least so many rows, less those that it spoils, and gives them.
    pub fn accept(&mut self, least: usize, change: impl Fn(&mut World)) -> Vec<usize> {
        let left = if least > self.left.len() { return Vec::new() } else { self.misses(&change) };
        if left.len() + least > self.left.len() {
            return Vec::new();
        }
        change(world_mut(&mut self.before));
        let is_mended = |row: &usize| left.binary_search_by_key(row, |miss| miss.row).is_err();
        let mended = self.left.iter().map(|miss| miss.row).filter(is_mended).collect();
        self.left = left;
        mended
    }

    /// Our run before one of its rows.
    pub fn before_row(&mut self, row: usize) -> Moment {
        let mut now = self.before.clone();
        self.judge.run(&mut now, self.before.tick as usize + 1..row, |_, _| {});
        now
    }

    /// A trial of some of its rows, for `cost`. It may run on past its end.
    pub fn part(&mut self, rows: Range<usize>) -> Trial<'_, 'b> {
        let (before, end) =
            (self.before_row(rows.start), rows.end.min(self.judge.recording.rows.len()));
        Trial { judge: self.judge, before, end, left: Vec::new() }
    }
}
