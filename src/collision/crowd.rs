//! The characters' capsules, filed in a level grid so that a query looks only at those near it.

use super::Bounds;
use super::round::Round;

/// Centimetres. A query by a character of the usual size covers about two cells each way.
const CELL: f64 = 160.0;

/// With no more capsules than this, looking at each is quicker than a grid.
const FEW: usize = 8;

/// Ends a cell's list.
const END: u32 = u32::MAX;

/// The radius of a removed capsule, which is in no cell. It makes bounds that are empty.
const REMOVED: f64 = f64::NEG_INFINITY;

#[derive(Clone, Debug, Default)]
pub struct Crowd {
    capsules: Vec<Round>,
    /// The grid repeats after this many cells: a power of two, or 0 while there is no grid.
    side: u32,
    /// The first capsule whose centre is in each cell, and the one after each capsule.
    heads: Vec<u32>,
    next: Vec<u32>,
    /// The largest radius that a capsule has had.
    widest: f64,
}

/// The row or column of a coordinate. The offset keeps the cell at the origin from being two wide.
#[inline]
fn line(coordinate: f64) -> u32 {
    (coordinate * (1.0 / CELL) + f64::from(1 << 30)) as u32
}

impl Crowd {
    #[inline]
    fn cell(&self, column: u32, row: u32) -> usize {
        ((row & (self.side - 1)) * self.side + (column & (self.side - 1))) as usize
    }

    fn cell_of(&self, index: usize) -> usize {
        let center = self.capsules[index].center;
        self.cell(line(center.x), line(center.y))
    }

    fn file(&mut self, index: usize) {
        let cell = self.cell_of(index);
        self.next[index] = std::mem::replace(&mut self.heads[cell], index as u32);
    }

    fn unfile(&mut self, index: usize, cell: usize) {
        let after = self.next[index];
        let mut link = &mut self.heads[cell];
        while *link != index as u32 {
            let ahead = *link as usize;
            link = &mut self.next[ahead];
        }
        *link = after;
    }

    /// Moves a capsule, or adds it if `index` is the next one.
    #[inline]
    pub fn place(&mut self, index: usize, capsule: Round) {
        if capsule.radius > self.widest {
            self.widest = capsule.radius;
        }
        if index == self.capsules.len() {
            return self.add(capsule);
        }
        let before = (self.side > 0).then(|| self.cell_of(index));
        self.capsules[index] = capsule;
        if let Some(cell) = before.filter(|&cell| cell != self.cell_of(index)) {
            self.unfile(index, cell);
            self.file(index);
        }
    }

    fn add(&mut self, capsule: Round) {
        self.capsules.push(capsule);
        let count = self.capsules.len();
        if count <= FEW {
            return;
        }
        self.next.resize(count, END);
        if 2 * count <= self.heads.len() {
            return self.file(count - 1);
        }
        self.side = (2 * self.side).max(FEW as u32);
        self.heads = vec![END; self.side.pow(2) as usize];
        for index in 0..count {
            if self.capsules[index].radius != REMOVED {
                self.file(index);
            }
        }
    }

    /// Takes a capsule out for good. It must not be placed or removed again.
    pub fn remove(&mut self, index: usize) {
        if self.side > 0 {
            self.unfile(index, self.cell_of(index));
        }
        self.capsules[index].radius = REMOVED;
    }

    /// Whether there is any capsule but that of the one who asks.
    #[inline]
    pub fn has_others(&self, asker: Option<usize>) -> bool {
        self.capsules.len() > usize::from(asker == Some(0))
    }

    /// Visits each capsule whose bounds meet these, except the one that asks.
    #[inline(always)]
    pub fn near(&self, bounds: &Bounds, asker: Option<usize>, mut visit: impl FnMut(usize, Round)) {
        let mut offer = |index: usize| {
            let capsule = &self.capsules[index];
            if asker != Some(index) && bounds.intersects(&capsule.bounds()) {
                visit(index, *capsule);
            }
        };
        if self.side == 0 {
            return (0..self.capsules.len()).for_each(offer);
        }
        let Bounds { min, max } = bounds.grown(self.widest + super::tolerance::TOUCH);
        let span =
            |from, to| (line(from), line(to).saturating_sub(line(from)).min(self.side - 1) + 1);
        let ((left, columns), (top, rows)) = (span(min.x, max.x), span(min.y, max.y));
        for row in 0..rows {
            for column in 0..columns {
                let mut index =
                    self.heads[self.cell(left.wrapping_add(column), top.wrapping_add(row))];
                while index != END {
                    offer(index as usize);
                    index = self.next[index as usize];
                }
            }
        }
    }
}
