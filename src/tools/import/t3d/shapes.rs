//! The meshes that can be rebuilt from their names alone, placed as Unreal places them.

use super::text::Object;
use crate::collision::Form;
use crate::math::turned;
use crate::scenario::level::{ShapeKind, ShapeSpec};
use crate::tools::import::model::{Part, rotation_field, tidy};
use crate::tools::import::space::PLACES;
use crate::tools::parse::{Read, finite, vector};
use crate::tools::wording::rounded;
use glam::{DQuat, DVec3};

/// Centimetres across each basic shape, unscaled.
const SIZE: f64 = 100.0;

/// Sides of a cylinder or a cone; and of a stretched sphere, which has half as many bands.
const SIDES: u32 = 32;
const SPHERE_SIDES: u32 = 16;

/// Centimetres. A solid that is scaled to less is flat.
const THINNEST: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Transform {
    pub location: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Transform {
    pub fn apply(&self, point: DVec3) -> DVec3 {
        self.location + self.rotation * (self.scale * point)
    }

    /// Scales multiply axis by axis, so a child is never sheared. A mirror reverses its turn.
    pub fn carrying(&self, child: &Self) -> Self {
        let sign = self.scale.signum();
        let axis = child.rotation.xyz() * sign * sign.element_product();
        Self {
            location: self.apply(child.location),
            rotation: self.rotation * DQuat::from_xyzw(axis.x, axis.y, axis.z, child.rotation.w),
            scale: self.scale * child.scale,
        }
    }

    pub fn mirrors(&self) -> bool {
        self.scale.element_product() < 0.0
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Basic {
    /// With its centre, relative to its pivot.
    Cube(DVec3),
    Sphere,
    Cylinder,
    Cone,
    Plane,
}

fn ring(sides: u32, radius: f64, z: f64) -> impl Iterator<Item = DVec3> {
    (0..sides)
        .map(move |n| turned(DVec3::new(radius, 0.0, z), f64::from(360 * n) / f64::from(sides)))
}

impl Basic {
    pub fn named(path: &str) -> Option<Self> {
        let engine = path.starts_with("/Engine/BasicShapes/");
        Some(match super::text::last_name(path) {
            "Cube" if engine => Self::Cube(DVec3::ZERO),
            "Sphere" if engine => Self::Sphere,
            "Cylinder" if engine => Self::Cylinder,
            "Cone" if engine => Self::Cone,
            "Plane" if engine => Self::Plane,
            "1M_Cube" => Self::Cube(DVec3::ZERO),
            "SM_Cube" if path.contains("/LevelPrototyping/") => {
                Self::Cube(DVec3::splat(SIZE / 2.0))
            }
            _ => return None,
        })
    }

    fn form(self) -> Form {
        let half = SIZE / 2.0;
        let band = |n: u32| {
            let edge = turned(DVec3::X * half, f64::from(360 * n) / f64::from(SPHERE_SIDES));
            ring(SPHERE_SIDES, edge.y, edge.x)
        };
        let (top, bottom) = (DVec3::Z * half, DVec3::Z * -half);
        match self {
            Self::Cube(_) => Form::Box(DVec3::splat(SIZE)),
            Self::Sphere => {
                Form::Convex((1..SPHERE_SIDES / 2).flat_map(band).chain([top, bottom]).collect())
            }
            Self::Cylinder => {
                Form::Convex(ring(SIDES, half, -half).chain(ring(SIDES, half, half)).collect())
            }
            Self::Cone => Form::Convex(ring(SIDES, half, -half).chain([top]).collect()),
            Self::Plane => {
                let corners = [(-half, -half), (half, -half), (half, half), (-half, half)];
                Form::Mesh(
                    corners.map(|(x, y)| DVec3::new(x, y, 0.0)).into(),
                    [[0, 1, 2], [0, 2, 3]].into(),
                )
            }
        }
    }

    /// A box or a sphere stays one, and anything else is the hull of its corners.
    pub fn part(self, transform: &Transform) -> Part {
        let (vertices, triangles) = self.form().triangles().expect("each is a sound shape");
        let offset = if let Self::Cube(center) = self { center } else { DVec3::ZERO };
        let size = tidy(transform.scale.abs() * SIZE);
        let center = Some(tidy(transform.apply(offset)));
        let spec = match self {
            _ if size.min_element() < THINNEST => ShapeSpec::default(),
            Self::Cube(_) => {
                let rotation = rotation_field(transform.rotation);
                ShapeSpec {
                    kind: ShapeKind::Box,
                    center,
                    size: Some(size),
                    rotation,
                    ..ShapeSpec::default()
                }
            }
            Self::Sphere if size.min_element() == size.max_element() => ShapeSpec {
                kind: ShapeKind::Sphere,
                center,
                radius: Some(size.x / 2.0),
                ..ShapeSpec::default()
            },
            _ => ShapeSpec::default(),
        };
        let (vertices, triangles) = (vertices.to_vec(), triangles.to_vec());
        let mut part =
            Part { vertices, triangles, collision: true, convex: true, spec, ..Part::default() };
        part.transform(transform.mirrors(), |vertex| transform.apply(vertex + offset));
        part
    }
}

/// A box, sphere or capsule component, with the engine's sizes where the text gives none.
pub fn of_component(component: &Object<'_>, place: &Transform) -> Read<Option<Part>> {
    let length = |name, default| -> Read<f64> {
        Ok(component.parsed(name, |text| finite(&text.replace(',', ".")))?.unwrap_or(default).abs())
    };
    let scale = place.scale.abs();
    let scaled = |scale| Transform { scale, ..*place };
    Ok(Some(match component.class {
        "BoxComponent" => {
            let extent = component.parsed("BoxExtent", |text| vector(text, 32.0))?;
            let size = 2.0 * scale * extent.unwrap_or(DVec3::splat(32.0));
            Basic::Cube(DVec3::ZERO).part(&scaled(size / SIZE))
        }
        "SphereComponent" => {
            let width = 2.0 * length("SphereRadius", 32.0)? * scale.min_element();
            Basic::Sphere.part(&scaled(DVec3::splat(width / SIZE)))
        }
        _ => {
            let radius = rounded(length("CapsuleRadius", 22.0)? * scale.x.max(scale.y), PLACES);
            let height = rounded(2.0 * length("CapsuleHalfHeight", 44.0)? * scale.z, PLACES);
            let height = height.max(2.0 * radius);
            if radius < THINNEST || !height.is_finite() {
                return Ok(None);
            }
            let spec = ShapeSpec {
                kind: ShapeKind::Capsule,
                center: Some(tidy(place.location)),
                radius: Some(radius),
                height: Some(height),
                rotation: rotation_field(place.rotation),
                ..ShapeSpec::default()
            };
            // Its triangles serve only to measure the level.
            let size = DVec3::new(2.0 * radius, 2.0 * radius, height);
            Part { spec, ..Basic::Cube(DVec3::ZERO).part(&scaled(size / SIZE)) }
        }
    }))
}
