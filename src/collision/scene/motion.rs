//! What carries what, and how the moving shapes got to where they are.

use super::Scene;
use crate::collision::body::Body;
use crate::collision::probe::Probe;
use crate::collision::search::Search;
use crate::collision::{Bounds, Budget, Capsule, InitialOverlaps, Pose};
use glam::DVec3;
use std::sync::Arc;

impl Scene {
    /// The outermost moving shape that carries a shape which exists, or else itself.
    pub(crate) fn attachment_root(&self, shape: usize) -> usize {
        match &self.edits {
            Some(edits) => edits.attachment_root(shape),
            None => self.geometry.slot(shape).map_or(shape, |slot| self.geometry.moving[slot].root),
        }
    }

    /// Whether the level was built with other shapes attached to this one.
    pub(crate) fn carries_others(&self, root: usize) -> bool {
        self.geometry.slot(root).is_some_and(|slot| self.geometry.moving[slot].carries_others)
    }

    fn driver(&self, shape: usize) -> Option<usize> {
        self.edits.as_ref().map_or_else(|| self.geometry.driver(shape), |edits| edits.driver(shape))
    }

    fn top_speed(&self, shape: usize, reach: f64) -> f64 {
        match &self.edits {
            Some(edits) => edits.top_speed(shape, reach, self.time, self.step),
            None => self.geometry.top_speed(shape, reach, self.time),
        }
    }

    /// Each moving shape that may reach into these bounds: its index, body, radius and pose.
    fn moving(&self, bounds: &Bounds) -> impl Iterator<Item = (usize, &Body, f64, &Pose)> {
        let mut slots = Vec::new();
        self.moving_near(bounds, |slot| slots.push(slot));
        let built = slots.into_iter().map(|slot| (&self.geometry.moving[slot], &self.poses[slot]));
        built
            .map(|(moving, pose)| (moving.shape, &*moving.body, moving.radius, pose))
            .filter(|(shape, ..)| {
                self.edits.as_ref().is_none_or(|edits| edits.is_untouched(*shape))
            })
            .chain(self.edits.iter().flat_map(|edits| edits.moving()))
    }

    /// A bound on how far a shape has moved in the last `seconds`, as a capsule on `base` sees it,
    /// among the shapes that can have reached that capsule. Up to `slow`, it is given as 0.
    pub(crate) fn fast_approach(
        &self,
        capsule: Capsule,
        center: DVec3,
        base: Option<usize>,
        seconds: f64,
        slow: f64,
        budget: &mut Budget,
    ) -> f64 {
        let [first, growth] = self.geometry.top_speeds;
        let fastest = (first + growth * self.time.abs()) * if base.is_some() { 2.0 } else { 1.0 };
        if self.edits.is_none() && fastest * seconds <= slow {
            return 0.0;
        }
        let base = base.and_then(|shape| Some((shape, self.moving_pose(shape)?)));
        let ride =
            base.map_or(0.0, |(shape, pose)| self.top_speed(shape, center.distance(pose.position)));
        let driver = base.and_then(|(shape, _)| self.driver(shape));
        let reach = capsule.half_height + (fastest + ride) * seconds;
        let mut most = 0.0;
        for (shape, body, radius, pose) in self.moving(&Bounds::of(&[center]).grown(reach)) {
            budget.spend(1);
            let travel = (self.top_speed(shape, radius) + ride) * seconds;
            let is_near = center.distance(pose.position) <= radius + capsule.half_height + travel;
            if travel <= slow.max(most) || !is_near || self.driver(shape) == driver {
                continue;
            }
            let probe = Probe::new(capsule.inflated(travel), center, center);
            let mut search = Search::new(&probe, InitialOverlaps::Block, None);
            search.test_body(body, &probe.in_space_of(pose), Some(&pose.rotation));
            budget.spend(search.work);
            if search.hit(center).blocking {
                most = travel;
            }
        }
        most
    }

    /// Poses this copy of `now` as that was some seconds ago.
    pub(crate) fn pose_as_it_was(&mut self, now: &Self, ago: f64) {
        self.time = now.time - ago;
        self.pose_built_shapes();
        let undone = if now.step > 0.0 { (ago / now.step).min(1.0) } else { 0.0 };
        self.edits = now.edits.as_ref().map(|edits| match ago > 0.0 {
            true => Arc::new(edits.as_they_were(self.time, undone)),
            false => edits.clone(),
        });
    }
}
