//! A running hash of a run's frames. Links hold such hashes, so what goes into it can never change.

use super::Simulation;
use super::moment::Moment;

/// FNV's 64-bit prime.
const PRIME: u64 = 0x0000_0100_0000_01b3;

impl Moment {
    /// Mixes every position and velocity in every view into the hash of the frames before.
    pub fn hash_after(&self, earlier: u32) -> u32 {
        let mut hash = u64::from(earlier) + 1;
        for world in self.hosts.iter().map(|host| host.peer.world()) {
            for state in (0..world.character_count()).map(|character| world.state(character)) {
                for number in
                    [state.position, state.velocity].iter().flat_map(|each| each.to_array())
                {
                    // Adding zero makes -0 and 0 alike.
                    hash = (hash ^ (number + 0.0).to_bits()).wrapping_mul(PRIME);
                    hash ^= hash >> 29;
                }
            }
        }
        (hash ^ (hash >> 32)) as u32
    }
}

impl Simulation {
    /// The hash of each frame in turn, from this one, which must be frame 0. It never ends.
    pub(crate) fn hashes(mut self) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(self.now.hash_after(0)), move |&earlier| {
            self.step();
            Some(self.now.hash_after(earlier))
        })
    }
}
