//! A level's shapes, ready for queries. It never changes, so every world can share it.

use super::body::Body;
use super::{Bvh, LevelError, Motion, Pose, Rotator, Shape, ShapeError};
use glam::{DQuat, DVec3};
use std::sync::Arc;

/// Where a shape's description puts it, in its parent's space if it has one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    center: DVec3,
    rotation: Rotator,
    motion: Motion,
    /// The rotation, if the motion does not turn it. It saves the trigonometry in every tick.
    steady_rotation: Option<DQuat>,
    pub parent: Option<usize>,
}

impl Placement {
    pub fn of(shape: &Shape) -> Self {
        let Shape { center, rotation, parent, .. } = *shape;
        let motion = shape.motion.unwrap_or_default();
        Self { center, rotation, motion, steady_rotation: motion.steady_rotation(rotation), parent }
    }

    /// Its pose in the world, given that of any parent.
    pub fn pose(&self, time: f64, pose_of: impl FnOnce(usize) -> Pose) -> Pose {
        let local = self.motion.pose(self.center, self.rotation, self.steady_rotation, time);
        self.parent.map_or(local, |parent| pose_of(parent).carrying(&local))
    }

    /// Whether it stays as it is within its parent.
    pub fn is_rigid(&self) -> bool {
        self.steady_rotation.is_some() && self.motion.velocity == DVec3::ZERO
    }

    /// The most speed that its own motion gives a point within `reach` of its origin, and how far
    /// from its parent's origin that point can be by `time`.
    pub fn top_speed(&self, reach: f64, time: f64) -> (f64, f64) {
        let Motion { velocity, yaw_rate, pitch_rate, roll_rate, reverse_every } = self.motion;
        let (speed, spin) =
            (velocity.length(), yaw_rate.abs() + pitch_rate.abs() + roll_rate.abs());
        let travel = speed * reverse_every.unwrap_or(time.abs());
        (speed + spin.to_radians() * reach, reach + self.center.length() + travel)
    }

    /// Its linear and angular velocity in the world, given the pose and velocities of any parent.
    pub fn velocity(
        &self,
        time: f64,
        motion_of: impl FnOnce(usize) -> (Pose, (DVec3, DVec3)),
    ) -> (DVec3, DVec3) {
        let (linear, angular) = self.motion.rates(self.rotation, time);
        let Some((carrier, (carried, spin))) = self.parent.map(motion_of) else {
            return (linear, angular);
        };
        let arm = self.pose(time, |_| carrier).position - carrier.position;
        (carried + spin.cross(arm) + carrier.rotation * linear, spin + carrier.rotation * angular)
    }
}

#[derive(Debug)]
pub(super) struct MovingBody {
    pub shape: usize,
    pub body: Arc<Body>,
    pub radius: f64,
    /// The outermost moving shape that carries it, or else itself.
    pub root: usize,
    /// Other shapes have it as their root.
    pub carries_others: bool,
}

/// All fixed shapes in one BVH, and each moving shape in its own.
#[derive(Debug)]
pub struct Geometry {
    pub(super) placements: Vec<Placement>,
    /// For each shape that moves, its place in `moving`.
    slots: Vec<Option<usize>>,
    pub(super) fixed: Body,
    pub(super) moving: Vec<MovingBody>,
    /// No point is faster than the first, plus the second for each second that has passed.
    pub(super) top_speeds: [f64; 2],
}

/// The longest chain of shapes that carry one another. It also ends the search of a cycle.
pub(super) const MAX_ATTACHMENT_DEPTH: usize = 32;

/// Whether a shape moves, by itself or with a parent.
fn moves(shapes: &[Shape], mut index: usize) -> Result<bool, ShapeError> {
    let mut moving = false;
    for _ in 0..MAX_ATTACHMENT_DEPTH {
        let shape = shapes.get(index).ok_or(ShapeError::BadParent)?;
        moving |= shape.motion.is_some();
        let Some(parent) = shape.parent else { return Ok(moving) };
        index = parent;
    }
    Err(ShapeError::BadParent)
}

impl Geometry {
    /// Builds the shapes, or gives the index of the first bad one and what is wrong with it.
    pub fn new(shapes: &[Shape]) -> Result<Self, LevelError> {
        Self::with_tree(shapes, None)
    }

    /// The tree over the fixed shapes, which is most of the work of building them.
    #[cfg(feature = "tools")]
    pub(crate) fn tree(&self) -> &Bvh {
        &self.fixed.bvh
    }

    /// As `new`. `tree` is that of an earlier build of the very same shapes.
    pub(crate) fn with_tree(shapes: &[Shape], tree: Option<Bvh>) -> Result<Self, LevelError> {
        let (mut slots, mut free_slots) = (Vec::with_capacity(shapes.len()), 0..);
        for index in 0..shapes.len() {
            let moving = moves(shapes, index).map_err(|cause| LevelError { index, cause })?;
            slots.push(if moving { free_slots.next() } else { None });
        }
        let placements = shapes.iter().map(Placement::of).collect();
        let mut geometry = Self {
            placements,
            slots,
            fixed: Body::default(),
            moving: Vec::new(),
            top_speeds: [0.0; 2],
        };
        for (index, shape) in shapes.iter().enumerate() {
            geometry.add(index, shape).map_err(|cause| LevelError { index, cause })?;
        }
        match tree {
            Some(tree) => geometry.fixed.bvh = tree,
            None => geometry.fixed.finish(),
        }
        for slot in 0..geometry.moving.len() {
            let MovingBody { shape, root, .. } = geometry.moving[slot];
            if let Some(carrier) = geometry.slot(root).filter(|_| root != shape) {
                geometry.moving[carrier].carries_others = true;
            }
        }
        let growth =
            geometry.speeds(1.0).zip(geometry.speeds(0.0)).map(|(later, first)| later - first);
        geometry.top_speeds =
            [geometry.speeds(0.0).fold(0.0, f64::max), growth.fold(0.0, f64::max)];
        Ok(geometry)
    }

    fn add(&mut self, index: usize, shape: &Shape) -> Result<(), ShapeError> {
        let pose = self.pose(index, 0.0);
        if !pose.is_finite() {
            return Err(ShapeError::BadSize);
        }
        if !self.is_moving(index) {
            return self.fixed.add(index, &shape.form, &pose);
        }
        let body = Arc::new(Body::of(index, &shape.form, &Pose::default())?);
        let root =
            self.ancestry(index).filter(|&each| self.is_moving(each)).last().unwrap_or(index);
        self.moving.push(MovingBody {
            shape: index,
            radius: body.radius(),
            body,
            root,
            carries_others: false,
        });
        Ok(())
    }

    /// A shape, then its parent, and so on.
    fn ancestry(&self, shape: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(shape), |&child| self.placements[child].parent)
    }

    /// The most speed that any point of a shape within `reach` of its origin can have by `time`.
    pub(super) fn top_speed(&self, shape: usize, mut reach: f64, time: f64) -> f64 {
        let own = |each: usize| {
            let speed;
            (speed, reach) = self.placements[each].top_speed(reach, time);
            speed
        };
        self.ancestry(shape).map(own).sum()
    }

    fn speeds(&self, time: f64) -> impl Iterator<Item = f64> {
        self.moving.iter().map(move |moving| self.top_speed(moving.shape, moving.radius, time))
    }

    /// The nearest of a shape and its ancestors that has a motion of its own.
    pub(super) fn driver(&self, shape: usize) -> Option<usize> {
        self.ancestry(shape).find(|&each| !self.placements[each].is_rigid())
    }

    pub(super) fn slot(&self, shape: usize) -> Option<usize> {
        *self.slots.get(shape)?
    }

    /// Whether the shape exists and moves, by itself or with a parent.
    pub fn is_moving(&self, shape: usize) -> bool {
        self.slot(shape).is_some()
    }

    /// The indices of the shapes that move.
    pub fn moving_shapes(&self) -> impl Iterator<Item = usize> + '_ {
        self.moving.iter().map(|moving| moving.shape)
    }

    /// Where a shape is at a time. Panics if there is no such shape.
    pub fn pose(&self, shape: usize, time: f64) -> Pose {
        self.placements[shape].pose(time, |parent| self.pose(parent, time))
    }

    /// The velocity of a shape's origin, and its angular velocity in radians a second.
    /// Panics if there is no such shape.
    pub fn velocity(&self, shape: usize, time: f64) -> (DVec3, DVec3) {
        self.placements[shape]
            .velocity(time, |parent| (self.pose(parent, time), self.velocity(parent, time)))
    }
}
