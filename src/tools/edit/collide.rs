//! Simple collision in the place of a mesh. Making it can take seconds, so that is a step by itself.

use super::item::angles_of;
use super::{rotator, tidy};
use crate::collision::Pose;
use crate::scenario::error::Checked;
use crate::scenario::level::{ShapeKind, ShapeSpec};
use crate::scenario::{Scenario, ScenarioError};
use crate::tools::import::{Collision, simplified_mesh};
use glam::DVec3;

/// The shapes that stand for a mesh of the level, in its own space, as text for [`replace`].
pub fn shapes_for(scenario: &Scenario, index: usize, how: Collision) -> Checked<String> {
    let level = scenario.document.level.expanded()?;
    let mesh = level.shapes.get(index).ok_or("it is gone");
    let shapes = mesh.and_then(|mesh| simplified_mesh(mesh, how));
    let shapes = shapes.map_err(|why| ScenarioError::new(format!("{why}.")))?;
    Ok(crate::scenario::to_text(&shapes))
}

/// The first takes the mesh's place and name. Others go last, so that every index stays.
pub fn replace(shapes: &mut Vec<ShapeSpec>, index: usize, text: &str) -> Checked {
    let new: Vec<ShapeSpec> =
        serde_json::from_str(text).map_err(|error| ScenarioError::new(error.to_string()))?;
    let mesh = shapes[index].clone();
    let pose = |spec: &ShapeSpec| Pose {
        position: spec.center.unwrap_or_default(),
        rotation: spec.rotation.unwrap_or_default().quat(),
    };
    let is_pivot = mesh.motion.is_some()
        || shapes.iter().any(|shape| shape.parent.is_some() && shape.parent == mesh.name);
    for (number, mut shape) in new.into_iter().enumerate() {
        if shape.center.is_none() {
            (shape.center, shape.rotation) = (mesh.center, mesh.rotation);
        } else if is_pivot {
            // It turns about the mesh's origin, and carries from there, which only a hull can keep.
            let half = shape.size.unwrap_or_default() / 2.0;
            let corner =
                |n: u8| DVec3::select([1, 2, 4].map(|bit| n & bit != 0).into(), half, -half);
            let points = Some((0..8).map(|n| tidy(pose(&shape).to_world(corner(n)))).collect());
            let kind = ShapeKind::Convex;
            shape = ShapeSpec { kind, points, vertices: None, triangles: None, ..mesh.clone() };
        } else {
            let Pose { position, rotation } = pose(&mesh).carrying(&pose(&shape));
            (shape.center, shape.rotation) = (Some(tidy(position)), rotator(angles_of(rotation)));
        }
        let named = |name: &String| {
            if number == 0 { name.clone() } else { format!("{name} piece {}", number + 1) }
        };
        let shape = ShapeSpec {
            name: mesh.name.as_ref().map(named),
            motion: mesh.motion,
            parent: mesh.parent.clone(),
            can_step_up_on: mesh.can_step_up_on,
            walkable_slope_override: mesh.walkable_slope_override,
            ..shape
        };
        if number == 0 { shapes[index] = shape } else { shapes.push(shape) }
    }
    Ok(())
}
