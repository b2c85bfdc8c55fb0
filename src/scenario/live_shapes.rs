//! Adding and moving the shapes of a running world, in a scenario's terms.

use super::ScenarioError;
use super::error::Checked;
use super::level::ShapeSpec;
use crate::collision::{Pose, Rotator, ShapeError};
use crate::movement::World;
use glam::DVec3;

pub(crate) fn refusal(error: ShapeError) -> ScenarioError {
    ScenarioError::new(format!("{error}."))
}

/// Gives its index. Its `parent` may be one of `level`.
pub(crate) fn add(world: &mut World, spec: &ShapeSpec, level: &[ShapeSpec]) -> Checked<usize> {
    world.add_shape(&spec.shape(level)?, spec.surface()).map_err(refusal)
}

/// What is not given stays as it is now.
pub(crate) fn place(
    world: &mut World,
    shape: usize,
    center: Option<DVec3>,
    rotation: Option<Rotator>,
) -> Checked {
    let now = world.scene().shape_pose(shape).unwrap_or_default();
    let pose = Pose {
        position: center.unwrap_or(now.position),
        rotation: rotation.map_or(now.rotation, Rotator::quat),
    };
    world.move_shape(shape, pose).map_err(refusal)
}
