//! The `level` part of a scenario.

use super::error::{self, At, Checked, each, needed, only, optional, require};
use super::{ScenarioError, builtin};
use crate::collision::{Form, Motion, Rotator, Shape, ShapeError};
use crate::movement::{Ladder, Level, SlopeOverride, Surface, Volume, VolumeKind};
use crate::nav::{NavMesh, NavPolygon};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::Arc;

/// Building a hull takes time in the square of its points. Use a mesh for more.
const MAX_HULL_POINTS: usize = 2048;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ShapeKind {
    #[default]
    Box,
    Sphere,
    Convex,
    Mesh,
}

/// One struct for every type, because an error inside a tagged enum loses its path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShapeSpec {
    #[serde(rename = "type")]
    pub kind: ShapeKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub center: Option<DVec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<DVec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<Arc<[DVec3]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vertices: Option<Arc<[DVec3]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triangles: Option<Arc<[[u32; 3]]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<Rotator>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub motion: Option<Motion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub can_step_up_on: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walkable_slope_override: Option<SlopeOverride>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct VolumeSpec {
    #[serde(rename = "type")]
    pub kind: VolumeKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub center: DVec3,
    pub size: DVec3,
}

/// A measurement written in the level.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Caption {
    pub text: String,
    pub position: DVec3,
}

/// A labelled part of the level, and the place to try it from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Exhibit {
    pub name: String,
    pub description: String,
    pub position: DVec3,
    pub start: DVec3,
    pub yaw: f64,
    pub captions: Vec<Caption>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LevelSpec {
    /// A level of the crate's, to which the other fields add.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub builtin: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<ShapeSpec>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub volumes: Vec<VolumeSpec>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exhibits: Vec<Exhibit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nav_mesh: Option<Vec<NavPolygon>>,
}

pub(super) fn check_rotator(rotator: Rotator) -> Checked {
    error::vector(DVec3::new(rotator.yaw, rotator.pitch, rotator.roll))
}

fn check_motion(motion: Motion) -> Checked {
    error::vector(motion.velocity).at("velocity")?;
    error::number(motion.yaw_rate).at("yaw_rate")?;
    error::number(motion.pitch_rate).at("pitch_rate")?;
    error::number(motion.roll_rate).at("roll_rate")?;
    optional("reverse_every", motion.reverse_every, error::positive)
}

impl ShapeSpec {
    fn form(&self) -> Checked<Form> {
        let fields = [
            ("size", self.size.is_some()),
            ("radius", self.radius.is_some()),
            ("points", self.points.is_some()),
            ("vertices", self.vertices.is_some()),
            ("triangles", self.triangles.is_some()),
        ];
        let points = |key, list: &Option<Arc<[DVec3]>>| {
            let list = needed(key, list.clone())?;
            each(&list, |&point| error::vector(point)).at(key).map(|()| list)
        };
        match self.kind {
            ShapeKind::Box => {
                only(&fields, "size").and(needed("center", self.center))?;
                optional("size", self.size, error::size)
                    .and(needed("size", self.size))
                    .map(Form::Box)
            }
            ShapeKind::Sphere => {
                only(&fields, "radius").and(needed("center", self.center))?;
                optional("radius", self.radius, error::positive)
                    .and(needed("radius", self.radius))
                    .map(Form::Sphere)
            }
            ShapeKind::Convex => {
                let points = only(&fields, "points").and(points("points", &self.points))?;
                let count = format!(
                    "a hull needs 4 to {MAX_HULL_POINTS} points; use a mesh for anything else."
                );
                require((4..=MAX_HULL_POINTS).contains(&points.len()), &count).at("points")?;
                Ok(Form::Convex(points))
            }
            ShapeKind::Mesh => {
                let vertices =
                    only(&fields, "vertices triangles").and(points("vertices", &self.vertices))?;
                let triangles = needed("triangles", self.triangles.as_ref())?;
                each(triangles, |triangle| {
                    match triangle.iter().find(|&&index| index as usize >= vertices.len()) {
                        Some(index) => Err(ScenarioError::new(format!(
                            "there is no vertex {index}: the mesh has {}, counted from 0.",
                            vertices.len()
                        ))),
                        None => Ok(()),
                    }
                })
                .at("triangles")?;
                Ok(Form::Mesh(vertices, triangles.clone()))
            }
        }
    }

    fn shape(&self, all: &[ShapeSpec]) -> Checked<Shape> {
        optional("center", self.center, error::vector)?;
        optional("rotation", self.rotation, check_rotator)?;
        optional("motion", self.motion, check_motion)?;
        if let Some(SlopeOverride::Increase(angle) | SlopeOverride::Decrease(angle)) =
            self.walkable_slope_override
        {
            error::within(angle, 0.0..=90.0).at("walkable_slope_override")?;
        }
        let names = || all.iter().map(|shape| shape.name.as_deref().unwrap_or_default());
        let parent = self
            .parent
            .as_deref()
            .map(|name| error::find("shape", name, names))
            .transpose()
            .at("parent")?;
        Ok(Shape {
            rotation: self.rotation.unwrap_or_default(),
            motion: self.motion,
            parent,
            ..Shape::new(self.form()?, self.center.unwrap_or_default())
        })
    }

    pub fn surface(&self) -> Surface {
        Surface {
            can_step_up_on: self.can_step_up_on.unwrap_or(true),
            slope_override: self.walkable_slope_override,
        }
    }
}

impl LevelSpec {
    /// With the built-in level's parts added after its own, so that its own keep their indices.
    pub fn expanded(&self) -> Checked<Cow<'_, Self>> {
        let Some(name) = &self.builtin else { return Ok(Cow::Borrowed(self)) };
        let (mut all, base) = (self.clone(), builtin::level(name).at("builtin")?);
        all.builtin = None;
        all.shapes.extend(base.shapes);
        all.volumes.extend(base.volumes);
        all.exhibits.extend(base.exhibits);
        Ok(Cow::Owned(all))
    }

    /// The shapes of an expanded level.
    pub fn shapes(&self) -> Checked<Vec<Shape>> {
        let shapes = self
            .shapes
            .iter()
            .enumerate()
            .map(|(index, spec)| spec.shape(&self.shapes).at_index(index));
        shapes.collect::<Checked<_>>().at("shapes")
    }

    pub(super) fn check(&self) -> Checked {
        self.expanded()?.shapes()?;
        each(&self.volumes, |volume| {
            error::vector(volume.center).at("center").and(error::size(volume.size).at("size"))
        })
        .at("volumes")?;
        each(&self.exhibits, |exhibit| error::vector(exhibit.start).at("start")).at("exhibits")
    }

    pub(crate) fn build(&self) -> Checked<Level> {
        let all = self.expanded()?;
        let explain = |(index, error): (usize, ShapeError)| {
            let key = match error {
                ShapeError::FlatHull if all.shapes[index].kind == ShapeKind::Convex => "points",
                ShapeError::BadParent => "parent",
                _ => "size",
            };
            ScenarioError::new(format!("{error}.")).under(&format!("shapes[{index}].{key}"))
        };
        let mut level = Level::new(&all.shapes()?).map_err(explain)?;
        for (index, shape) in all.shapes.iter().enumerate() {
            level.set_surface(index, shape.surface());
        }
        let volumes =
            all.volumes.iter().map(|volume| Volume::new(volume.kind, volume.center, volume.size));
        level.set_volumes(volumes.collect()).map_err(|(index, error)| {
            ScenarioError::new(format!("{error}.")).under(&format!("volumes[{index}].size"))
        })?;
        if all.volumes.iter().any(|volume| volume.kind == VolumeKind::Ladder) {
            level.add_custom_mode(Box::new(Ladder));
        }
        if let Some(polygons) = &self.nav_mesh {
            level.set_nav_mesh(NavMesh::new(polygons.clone()).map_err(|index| {
                ScenarioError::new("needs three or more corners, and a neighbour or null for each.")
                    .under(&format!("nav_mesh[{index}]"))
            })?);
        }
        Ok(level)
    }
}
