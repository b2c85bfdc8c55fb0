//! Every shape, volume and character as the editor handles it: a named box with a place and a turn.

use super::tidy;
use crate::collision::{Bounds, Pose};
use crate::movement::VolumeKind;
use crate::scenario::error::Checked;
use crate::scenario::level::{DEFAULT_SIDES, LevelSpec, ShapeKind, ShapeSpec};
use crate::scenario::{Document, ScenarioError};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// The cosine of a pitch so near the vertical that yaw and roll are the same turn.
const UPRIGHT: f64 = 1e-8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum List {
    Shapes,
    Volumes,
    Characters,
}

/// An item's place in the scenario. A built-in level's parts are counted after the scenario's own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Target {
    pub list: List,
    pub index: usize,
}

/// The part of a shape's motion that the editor has fields for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Travel {
    pub velocity: DVec3,
    pub yaw_rate: f64,
    /// Zero for never.
    pub reverse_every: f64,
}

/// What an item lacks, it cannot be given.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Item {
    pub target: Target,
    /// Its `type`, or `character`.
    pub kind: &'static str,
    pub name: Option<String>,
    /// The middle of its box, at time 0.
    pub position: DVec3,
    pub rotation: DQuat,
    /// Yaw, pitch and roll.
    pub angles: Option<DVec3>,
    pub size: DVec3,
    /// From a shape's origin to the middle of its box, along its own axes.
    pub offset: DVec3,
    pub count: Option<u32>,
    pub travel: Option<Travel>,
    pub can_step_up_on: Option<bool>,
    pub built_in: bool,
}

impl Item {
    fn new(target: Target, kind: &'static str, position: DVec3, size: DVec3) -> Self {
        Self {
            target,
            kind,
            name: None,
            position,
            rotation: DQuat::IDENTITY,
            angles: None,
            size,
            offset: DVec3::ZERO,
            count: None,
            travel: None,
            can_step_up_on: None,
            built_in: false,
        }
    }
}

/// The yaw, pitch and roll of a rotation: the inverse of `Rotator::quat`.
pub fn angles_of(rotation: DQuat) -> DVec3 {
    let [x, y, z] = DVec3::AXES.map(|axis| rotation * axis);
    let level = x.truncate().length();
    let (yaw, roll) = if level < UPRIGHT {
        (libm::atan2(-y.x, y.y), 0.0)
    } else {
        (libm::atan2(x.y, x.x), libm::atan2(-y.z, z.z))
    };
    tidy(DVec3::new(yaw, libm::atan2(x.z, level), roll).map(f64::to_degrees))
}

pub fn parent_of(shapes: &[ShapeSpec], index: usize) -> Option<usize> {
    let name = shapes[index].parent.as_deref()?;
    shapes.iter().position(|shape| shape.name.as_deref().unwrap_or_default() == name)
}

/// Where a shape is at time 0, or the world's own pose for none.
pub fn pose_of(shapes: &[ShapeSpec], index: Option<usize>) -> Pose {
    // The count ends a ring of parents, which only building the level refuses.
    let chain = std::iter::successors(index, |&index| parent_of(shapes, index)).take(shapes.len());
    chain.fold(Pose::default(), |child, index| {
        let ShapeSpec { center, rotation, .. } = shapes[index];
        Pose { position: center.unwrap_or_default(), rotation: rotation.unwrap_or_default().quat() }
            .carrying(&child)
    })
}

fn shape(shapes: &[ShapeSpec], target: Target) -> Item {
    let spec = &shapes[target.index];
    let width = 2.0 * spec.radius.unwrap_or_default();
    let (size, offset) = match spec.points.as_ref().or(spec.vertices.as_ref()) {
        Some(points) if !points.is_empty() => {
            let Bounds { min, max } = Bounds::of(points);
            (max - min, (min + max) / 2.0)
        }
        _ => {
            let round = DVec3::new(width, width, spec.height.unwrap_or(width));
            (spec.size.unwrap_or(round), DVec3::ZERO)
        }
    };
    let (kind, count) = match spec.kind {
        ShapeKind::Box => ("box", None),
        ShapeKind::Sphere => ("sphere", None),
        ShapeKind::Capsule => ("capsule", None),
        ShapeKind::Convex => ("convex", None),
        ShapeKind::Mesh => ("mesh", None),
        ShapeKind::Ramp => ("ramp", None),
        ShapeKind::Stairs => ("stairs", spec.steps),
        ShapeKind::Cylinder => ("cylinder", spec.sides.or(Some(DEFAULT_SIDES))),
    };
    let (pose, motion) = (pose_of(shapes, Some(target.index)), spec.motion.unwrap_or_default());
    let written = spec.rotation.unwrap_or_default();
    Item {
        name: spec.name.clone(),
        rotation: pose.rotation,
        angles: Some(match spec.parent {
            None => DVec3::new(written.yaw, written.pitch, written.roll),
            Some(_) => angles_of(pose.rotation),
        }),
        offset,
        count,
        travel: Some(Travel {
            velocity: motion.velocity,
            yaw_rate: motion.yaw_rate,
            reverse_every: motion.reverse_every.unwrap_or_default(),
        }),
        can_step_up_on: Some(spec.surface().can_step_up_on),
        ..Item::new(target, kind, pose.to_world(offset), size)
    }
}

pub fn is_built_in(level: &LevelSpec, Target { list, index }: Target) -> bool {
    match list {
        List::Shapes => index >= level.shapes.len(),
        List::Volumes => index >= level.volumes.len(),
        List::Characters => false,
    }
}

/// The characters, then the shapes, then the volumes.
pub fn items(document: &Document) -> Checked<Vec<Item>> {
    let (level, mut all) = (document.level.expanded()?, Vec::new());
    for (index, spec) in document.characters.iter().enumerate() {
        let capsule = spec.own_params()?.capsule(false);
        let size = 2.0 * DVec3::new(capsule.radius, capsule.radius, capsule.half_height);
        all.push(Item {
            name: Some(spec.name.clone()),
            rotation: DQuat::from_rotation_z(spec.yaw.to_radians()),
            angles: Some(DVec3::X * spec.yaw),
            ..Item::new(Target { list: List::Characters, index }, "character", spec.position, size)
        });
    }
    let shapes = (0..level.shapes.len()).map(|index| Target { list: List::Shapes, index });
    all.extend(shapes.map(|target| shape(&level.shapes, target)));
    all.extend(level.volumes.iter().enumerate().map(|(index, spec)| {
        let kind = match spec.kind {
            VolumeKind::Water => "water",
            VolumeKind::Trigger => "trigger",
            VolumeKind::Ladder => "ladder",
            VolumeKind::Physics => "physics volume",
        };
        let target = Target { list: List::Volumes, index };
        Item { name: spec.name.clone(), ..Item::new(target, kind, spec.center, spec.size) }
    }));
    for item in &mut all {
        item.built_in = is_built_in(&document.level, item.target);
    }
    Ok(all)
}

pub fn find(document: &Document, target: Target) -> Checked<Item> {
    let found = items(document)?.into_iter().find(|item| item.target == target);
    found.ok_or_else(|| ScenarioError::new("that item is no longer in the scenario."))
}
