//! Seeded choices.

use crate::math::{Random, turned};
use glam::DVec3;

#[derive(Clone, Copy)]
pub struct Rng(Random);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Random(seed))
    }

    /// A generator for a task that may run on any thread, at any time.
    pub fn split(&mut self) -> Self {
        Self::new(self.0.unit().to_bits())
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.unit()
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.0.unit() < share
    }

    pub fn sign(&mut self) -> f64 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }

    /// A horizontal direction.
    pub fn way(&mut self) -> DVec3 {
        turned(DVec3::X, self.between(0.0, 360.0))
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get((self.0.unit() * items.len() as f64) as usize)
    }
}
