//! Seeded random numbers, so that a failing case comes back on every run.

use sweeplab::DVec3;

pub struct Dice(pub u64);

impl Dice {
    /// Uniform from 0 up to 1, by SplitMix64.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ (z >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// Each order of magnitude is as likely as another.
    pub fn scale(&mut self, low: f64, high: f64) -> f64 {
        low * (high / low).powf(self.unit())
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.unit() < share
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[(self.unit() * items.len() as f64) as usize]
    }

    pub fn direction(&mut self) -> DVec3 {
        let z = self.between(-1.0, 1.0);
        (self.heading() * (1.0 - z * z).sqrt()).with_z(z)
    }

    /// A horizontal direction.
    pub fn heading(&mut self) -> DVec3 {
        let (y, x) = self.between(0.0, std::f64::consts::TAU).sin_cos();
        DVec3::new(x, y, 0.0)
    }
}
