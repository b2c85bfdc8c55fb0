//! A tree over the places where the level's moving shapes can be for a short while.

use crate::collision::bvh::Bvh;
use crate::collision::{Bounds, Geometry, Pose};

/// With no more moving shapes than this, looking at each is quicker than a tree.
pub const FEW: usize = 24;

/// Seconds before and after its time for which a tree holds. A longer one is built less often, and
/// its boxes are larger.
const HOLDS: f64 = 0.25;

/// Centimetres added to each box, for rounding.
const MARGIN: f64 = 1.0;

#[derive(Debug)]
pub struct MovingIndex {
    time: f64,
    bvh: Bvh,
}

impl MovingIndex {
    pub fn new(geometry: &Geometry, poses: &[Pose], time: f64) -> Self {
        let aabb_of = |slot: usize| {
            let (moving, at) = (&geometry.moving[slot], poses[slot].position);
            let travel = HOLDS * geometry.top_speed(moving.shape, 0.0, time.abs() + HOLDS);
            Bounds { min: at, max: at }.grown(moving.radius + travel + MARGIN).aabb()
        };
        Self { time, bvh: Bvh::new(poses.len(), &aabb_of) }
    }

    pub fn holds_at(&self, time: f64) -> bool {
        (time - self.time).abs() <= HOLDS
    }

    /// Visits the slot of each moving shape that may reach into these bounds.
    pub fn near(&self, bounds: &Bounds, visit: &mut dyn FnMut(usize)) {
        let aabb = bounds.aabb();
        self.bvh.search(|node| node.meets(&aabb), visit);
    }
}
