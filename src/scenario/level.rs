//! The `level` part of a scenario.

use super::error::{self, At, Checked, each, needed, only, optional, require};
use super::{ScenarioError, builtin};
use crate::collision::{Bvh, Form, LevelError, Motion, Rotator, Shape, ShapeError};
#[cfg(feature = "cli")]
use crate::math::Vector;
use crate::movement::{
    Ladder, Level, ParamValue, Params, SlopeOverride, Surface, Volume, VolumeKind,
};
use crate::nav::{NavMesh, NavPolygon};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::Arc;

/// Building a hull takes time in the square of its points. Use a mesh for more.
pub(super) const MAX_HULL_POINTS: usize = 2048;

/// The most steps in a flight, and the most sides of a cylinder.
pub(super) const MAX_FACETS: u32 = 256;

pub(crate) const DEFAULT_SIDES: u32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ShapeKind {
    #[default]
    Box,
    Sphere,
    Convex,
    Mesh,
    Ramp,
    Stairs,
    Cylinder,
    Capsule,
}

// One struct for every type, because an error inside a tagged enum loses its path.
/// A solid or a surface.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "cli", schemars(transform = super::schema::shape_needs))]
#[serde(deny_unknown_fields)]
pub(crate) struct ShapeSpec {
    #[serde(rename = "type")]
    pub kind: ShapeKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub center: Option<DVec3>,
    /// Full extents of a box, or of the box that a ramp or stairs fill. They rise toward +X.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub size: Option<DVec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    /// Of a cylinder, or of a capsule from tip to tip.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// Of stairs: from 1 to 256.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<u32>,
    /// Of a cylinder: from 3 to 256, and 24 if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sides: Option<u32>,
    /// A convex shape is the hull of these.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vec<Vector>>"))]
    pub points: Option<Arc<[DVec3]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vec<Vector>>"))]
    pub vertices: Option<Arc<[DVec3]>>,
    /// Indices into `vertices`. Both sides collide.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triangles: Option<Arc<[[u32; 3]]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<Rotator>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub motion: Option<Motion>,
    /// The name of a shape that carries it, in whose space it is then placed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub can_step_up_on: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walkable_slope_override: Option<SlopeOverride>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct VolumeSpec {
    #[serde(rename = "type")]
    pub kind: VolumeKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub center: DVec3,
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub size: DVec3,
    /// Of the water and physics volumes that hold a character's centre, the highest counts.
    #[serde(alias = "Priority", skip_serializing_if = "Option::is_none")]
    pub priority: Option<f64>,
    /// Replaces the characters' own setting inside it.
    #[serde(alias = "TerminalVelocity", skip_serializing_if = "Option::is_none")]
    pub terminal_velocity: Option<f64>,
    /// Replaces the characters' own setting inside it.
    #[serde(alias = "FluidFriction", skip_serializing_if = "Option::is_none")]
    pub fluid_friction: Option<f64>,
}

impl VolumeSpec {
    pub fn new(kind: VolumeKind, name: Option<String>, center: DVec3, size: DVec3) -> Self {
        Self {
            kind,
            name,
            center,
            size,
            priority: None,
            terminal_velocity: None,
            fluid_friction: None,
        }
    }

    fn check(&self) -> Checked {
        error::vector(self.center).at("center")?;
        error::size(self.size).at("size")?;
        let has_physics = matches!(self.kind, VolumeKind::Water | VolumeKind::Physics);
        let applies = || require(has_physics, "only a water or physics volume has this.");
        optional("priority", self.priority, |priority| applies().and(error::number(priority)))?;
        let settings = [
            ("terminal_velocity", self.terminal_velocity),
            ("fluid_friction", self.fluid_friction),
        ];
        settings.into_iter().try_for_each(|(name, value)| {
            optional(name, value, |value| {
                let set = Params::default().set(name, &ParamValue::Number(value));
                applies().and(set.map_err(|error| ScenarioError::new(error.to_string())))
            })
        })
    }

    fn volume(&self) -> Volume {
        Volume {
            priority: self.priority.unwrap_or(0.0),
            terminal_velocity: self.terminal_velocity,
            fluid_friction: self.fluid_friction,
            ..Volume::new(self.kind, self.center, self.size)
        }
    }
}

/// A measurement written in the level.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Caption {
    pub text: String,
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub position: DVec3,
}

/// A labelled part of the level, and the place to try it from.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Exhibit {
    pub name: String,
    pub description: String,
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub position: DVec3,
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub start: DVec3,
    pub yaw: f64,
    pub captions: Vec<Caption>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LevelSpec {
    /// A built-in level, such as `course@1`, to which the other fields add.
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

pub(crate) fn check_rotator(rotator: Rotator) -> Checked {
    error::vector(DVec3::new(rotator.yaw, rotator.pitch, rotator.roll))
}

fn check_motion(motion: Motion) -> Checked {
    error::vector(motion.velocity).at("velocity")?;
    error::number(motion.yaw_rate).at("yaw_rate")?;
    error::number(motion.pitch_rate).at("pitch_rate")?;
    error::number(motion.roll_rate).at("roll_rate")?;
    optional("reverse_every", motion.reverse_every, error::positive)
}

/// The half of a box that lies under a slope rising toward +X.
fn wedge(size: DVec3) -> Form {
    let outline = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]];
    let corners = |[x, z]: [f64; 2]| [-0.5, 0.5].map(|y| size * DVec3::new(x, y, z));
    Form::Convex(outline.into_iter().flat_map(corners).collect())
}

fn prism(radius: f64, height: f64, sides: u32) -> Form {
    let corners = |side: u32| {
        let (y, x) = libm::sincos(std::f64::consts::TAU * f64::from(side) / f64::from(sides));
        [-0.5, 0.5].map(|z| DVec3::new(x * radius, y * radius, z * height))
    };
    Form::Convex((0..sides).flat_map(corners).collect())
}

fn count(key: &str, value: Option<u32>, least: u32) -> Checked<u32> {
    let value = needed(key, value)?;
    error::within(value.into(), least.into()..=MAX_FACETS.into()).at(key).map(|()| value)
}

impl ShapeSpec {
    fn form(&self) -> Checked<Form> {
        let fields = [
            ("size", self.size.is_some()),
            ("radius", self.radius.is_some()),
            ("height", self.height.is_some()),
            ("steps", self.steps.is_some()),
            ("sides", self.sides.is_some()),
            ("points", self.points.is_some()),
            ("vertices", self.vertices.is_some()),
            ("triangles", self.triangles.is_some()),
        ];
        let points = |key, list: &Option<Arc<[DVec3]>>| {
            let list = needed(key, list.clone())?;
            each(&list, |&point| error::vector(point)).at(key).map(|()| list)
        };
        let centred = |allowed| only(&fields, allowed).and(needed("center", self.center));
        let size = || optional("size", self.size, error::size).and(needed("size", self.size));
        let length = |key, value| optional(key, value, error::positive).and(needed(key, value));
        match self.kind {
            ShapeKind::Box => centred("size").and(size()).map(Form::Box),
            ShapeKind::Ramp => centred("size").and(size()).map(wedge),
            ShapeKind::Stairs => {
                centred("size steps")?;
                Ok(Form::Stairs(size()?, count("steps", self.steps, 1)?))
            }
            ShapeKind::Sphere => {
                centred("radius").and(length("radius", self.radius)).map(Form::Sphere)
            }
            ShapeKind::Cylinder => {
                centred("radius height sides")?;
                let sides = count("sides", self.sides.or(Some(DEFAULT_SIDES)), 3)?;
                Ok(prism(length("radius", self.radius)?, length("height", self.height)?, sides))
            }
            ShapeKind::Capsule => {
                centred("radius height")?;
                let (radius, height) =
                    (length("radius", self.radius)?, length("height", self.height)?);
                require(height >= 2.0 * radius, "must be at least twice the radius.")
                    .at("height")?;
                Ok(Form::Capsule(radius, height))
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

    pub fn shape(&self, all: &[ShapeSpec]) -> Checked<Shape> {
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
        each(&self.volumes, VolumeSpec::check).at("volumes")?;
        each(&self.exhibits, |exhibit| error::vector(exhibit.start).at("start")).at("exhibits")
    }

    pub(crate) fn build(&self, tree: Option<Bvh>) -> Checked<Level> {
        let all = self.expanded()?;
        let explain = |LevelError { index, cause: error }| {
            let key = match error {
                ShapeError::FlatHull if all.shapes[index].kind == ShapeKind::Convex => "points",
                ShapeError::BadParent => "parent",
                _ if all.shapes[index].radius.is_some() => "radius",
                _ => "size",
            };
            ScenarioError::new(format!("{error}.")).under(&format!("shapes[{index}].{key}"))
        };
        let mut level = Level::with_tree(&all.shapes()?, tree).map_err(explain)?;
        for (index, shape) in all.shapes.iter().enumerate() {
            level.set_surface(index, shape.surface());
        }
        let volumes = all.volumes.iter().map(VolumeSpec::volume);
        level.set_volumes(volumes.collect()).map_err(|LevelError { index, cause: error }| {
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
