//! A level's shapes, ready for queries. It never changes, so every world can share it.

use super::body::Body;
use super::{LevelError, Motion, Pose, Rotator, Shape, ShapeError};
use glam::DVec3;

#[derive(Debug)]
struct Placement {
    center: DVec3,
    rotation: Rotator,
    motion: Motion,
    parent: Option<usize>,
    /// Its place in `Geometry::moving`.
    slot: Option<usize>,
}

#[derive(Debug)]
pub(super) struct MovingBody {
    pub shape: usize,
    pub body: Body,
    pub radius: f64,
}

/// All fixed shapes in one BVH, and each moving shape in its own.
#[derive(Debug)]
pub struct Geometry {
    placements: Vec<Placement>,
    pub(super) fixed: Body,
    pub(super) moving: Vec<MovingBody>,
}

/// The longest chain of shapes that carry one another. It also ends the search of a cycle.
const MAX_ATTACHMENT_DEPTH: usize = 32;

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
        let mut placements = Vec::with_capacity(shapes.len());
        let mut slots = 0..;
        for (index, shape) in shapes.iter().enumerate() {
            let moving = moves(shapes, index).map_err(|cause| LevelError { index, cause })?;
            placements.push(Placement {
                center: shape.center,
                rotation: shape.rotation,
                motion: shape.motion.unwrap_or_default(),
                parent: shape.parent,
                slot: if moving { slots.next() } else { None },
            });
        }
        let mut geometry = Self { placements, fixed: Body::default(), moving: Vec::new() };
        for (index, shape) in shapes.iter().enumerate() {
            geometry.add(index, shape).map_err(|cause| LevelError { index, cause })?;
        }
        geometry.fixed.finish();
        Ok(geometry)
    }

    fn add(&mut self, index: usize, shape: &Shape) -> Result<(), ShapeError> {
        let pose = self.pose(index, 0.0);
        if !(pose.position.is_finite() && pose.rotation.is_finite()) {
            return Err(ShapeError::BadSize);
        }
        if !self.is_moving(index) {
            return self.fixed.add(index, &shape.form, &pose);
        }
        let mut body = Body::default();
        body.add(index, &shape.form, &Pose::default())?;
        body.finish();
        self.moving.push(MovingBody { shape: index, radius: body.radius(), body });
        Ok(())
    }

    pub(super) fn slot(&self, shape: usize) -> Option<usize> {
        self.placements.get(shape)?.slot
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
        let placement = &self.placements[shape];
        let local = placement.motion.pose(placement.center, placement.rotation, time);
        placement.parent.map_or(local, |parent| self.pose(parent, time).carrying(&local))
    }

    /// The velocity of a shape's origin, and its angular velocity in radians a second.
    /// Panics if there is no such shape.
    pub fn velocity(&self, shape: usize, time: f64) -> (DVec3, DVec3) {
        let placement = &self.placements[shape];
        let (linear, angular) = placement.motion.rates(placement.rotation, time);
        let Some(parent) = placement.parent else { return (linear, angular) };
        let carrier = self.pose(parent, time);
        let (carried, spin) = self.velocity(parent, time);
        let arm = self.pose(shape, time).position - carrier.position;
        (carried + spin.cross(arm) + carrier.rotation * linear, spin + carrier.rotation * angular)
    }
}
