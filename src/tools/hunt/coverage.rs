//! The ground that bots have stood on, from which later ones set out.

use super::rng::Rng;
use glam::{DVec3, IVec2, IVec3};
use std::collections::HashMap;

/// Cells along the side of one block.
const BLOCK: f64 = 8.0;

/// Spots compared in the search for a near one, when the blocks round a point have none.
const SAMPLES: u32 = 200;

/// A difference in height counts this many times, since it may take a long way round.
const CLIMB_COST: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// The centre of a standing capsule.
    pub position: DVec3,
    /// A bot got here from one of the scenario's own starts.
    pub reached: bool,
    pub visits: u32,
}

/// Its maps are never iterated, so their order can't change a result.
pub struct Coverage {
    /// Centimetres.
    pub cell: f64,
    pub spots: Vec<Spot>,
    cells: HashMap<IVec3, usize>,
    blocks: HashMap<IVec2, Vec<usize>>,
}

impl Coverage {
    pub fn new(cell: f64) -> Self {
        Self { cell, spots: Vec::new(), cells: HashMap::new(), blocks: HashMap::new() }
    }

    pub fn cell_of(&self, position: DVec3) -> IVec3 {
        (position / self.cell).floor().as_ivec3()
    }

    fn block_of(&self, position: DVec3) -> IVec2 {
        (position.truncate() / (BLOCK * self.cell)).floor().as_ivec2()
    }

    pub fn at(&self, position: DVec3) -> Option<&Spot> {
        self.cells.get(&self.cell_of(position)).map(|&index| &self.spots[index])
    }

    pub fn add(&mut self, position: DVec3, reached: bool) {
        let next = self.spots.len();
        let index = *self.cells.entry(self.cell_of(position)).or_insert(next);
        if index == next {
            self.spots.push(Spot { position, reached, visits: 0 });
            self.blocks.entry(self.block_of(position)).or_default().push(index);
        }
        let spot = &mut self.spots[index];
        if reached && !spot.reached {
            (spot.position, spot.reached) = (position, true);
        }
        spot.visits += 1;
    }

    /// The spot nearest to a point, or one of the nearer ones if all are far.
    pub fn near(&self, point: DVec3, rng: &mut Rng) -> Option<Spot> {
        let middle = self.block_of(point);
        let around = (0..9).map(|at| middle.saturating_add(IVec2::new(at % 3 - 1, at / 3 - 1)));
        let local = around.filter_map(|block| self.blocks.get(&block)).flatten();
        let cost = |spot: &Spot| {
            let way = spot.position - point;
            way.truncate().length()
                + CLIMB_COST * way.z.abs()
                + f64::from(!spot.reached) * self.cell
        };
        let nearer = |a: &Spot, b: &Spot| cost(a).total_cmp(&cost(b));
        let sampled = || (0..SAMPLES).filter_map(|_| rng.pick(&self.spots).copied()).min_by(nearer);
        local.map(|&index| self.spots[index]).min_by(nearer).or_else(sampled)
    }

    /// A spot that few bots have passed, which is likely to be near ground that none has.
    pub fn least_visited(&self, rng: &mut Rng) -> Option<Spot> {
        (0..8).filter_map(|_| rng.pick(&self.spots).copied()).min_by_key(|spot| spot.visits)
    }
}
