//! Tells the outside of a level, where no player goes, from its inside.

use super::Context;
use crate::collision::Filter;
use crate::math::turned;
use glam::DVec3;

/// Spots that are looked at to tell whether the level is played indoors, and how many must then be
/// in a room for each that is not.
const SAMPLES: usize = 32;
const ROOMS_TO_OPEN: usize = 3;

/// Directions in which a room's walls are looked for, and how many may be doors or windows.
const WAYS: u32 = 16;
const OPENINGS: usize = 4;

/// Steps down from a roof, in the search for a room under it.
const DESCENTS: u32 = 8;

/// Centimetres. A ray ends this far past the level's bounds.
const PAST: f64 = 0.1;

impl Context {
    fn is_covered(&self, point: DVec3) -> bool {
        let sky = point.with_z(self.features.bounds.max.z + PAST);
        point.z < sky.z && self.scene.ray(point, sky, Filter::default()).blocking
    }

    /// Whether nearly all the ground that bots have walked to is in rooms.
    pub(super) fn is_played_indoors(&self) -> bool {
        let spots = &self.coverage.spots;
        let sampled = spots.iter().step_by(spots.len() / SAMPLES + 1).filter(|spot| spot.reached);
        let (rooms, open): (Vec<_>, Vec<_>) = sampled
            .map(|spot| spot.position)
            .partition(|&at| self.is_covered(at) && self.is_in_a_room(at));
        rooms.len() > ROOMS_TO_OPEN * open.len()
    }

    /// Whether nearly every way from a point ends at a wall before it comes out under the sky.
    fn is_in_a_room(&self, point: DVec3) -> bool {
        let across = self.features.bounds.max.distance(self.features.bounds.min);
        let is_open = |way: &u32| {
            let way = turned(DVec3::X, f64::from(*way) * 360.0 / f64::from(WAYS));
            let wall = self.scene.ray(point, point + way * across, Filter::default());
            !wall.blocking || !self.is_covered(wall.location - way * self.params.capsule_radius)
        };
        (0..WAYS).filter(is_open).count() <= OPENINGS
    }

    /// Whether there is a room under the ground at a point.
    fn is_over_a_room(&self, ground: DVec3) -> bool {
        let (half_height, bottom) = (self.params.capsule_half_height, self.features.bounds.min.z);
        // In steps, since a ray can't start inside a solid roof.
        let mut from = ground;
        for _ in 0..DESCENTS {
            from.z -= half_height;
            if from.z < bottom {
                break;
            }
            let floor = self.scene.ray(from, from.with_z(bottom - PAST), Filter::default());
            if floor.is_valid_blocking()
                && self.is_in_a_room(floor.location + DVec3::Z * half_height.min(floor.distance))
            {
                return true;
            }
            from = if floor.is_valid_blocking() { floor.location } else { from };
        }
        false
    }

    /// Whether ground under the open sky, which no bot has walked to, is a roof or is round the level.
    pub(super) fn is_outside(&self, ground: DVec3) -> bool {
        self.indoors || self.is_over_a_room(ground)
    }
}
