//! The description of one shape.

use super::hull::convex_hull;
use super::{Motion, Rotator};
use glam::DVec3;
use std::f64::consts::{PI, TAU};
use std::fmt;
use std::sync::Arc;

/// Bands of latitude on a sphere that is turned into triangles.
const SPHERE_RINGS: u32 = 20;

/// A shape's surface, about its own origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Form {
    /// A solid box with these full extents.
    Box(DVec3),
    /// A solid sphere with this radius.
    Sphere(f64),
    /// The solid hull of these points.
    Convex(Arc<[DVec3]>),
    /// Vertices and triangles. Both sides collide, and triangles without area are ignored.
    Mesh(Arc<[DVec3]>, Arc<[[u32; 3]]>),
    /// Solid stairs that fill a box with these full extents, rising toward +X in this many steps.
    Stairs(DVec3, u32),
    /// A solid capsule along Z, with this radius and this height from tip to tip.
    Capsule(f64, f64),
}

/// A form with a place, and perhaps a motion.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// Its surface.
    pub form: Form,
    /// Where its origin is, in its parent's space if it has one.
    pub center: DVec3,
    /// How it is turned about that origin.
    pub rotation: Rotator,
    /// How it moves from there.
    pub motion: Option<Motion>,
    /// The index of the shape that carries it.
    pub parent: Option<usize>,
}

impl Shape {
    /// An unturned shape that stands still.
    pub fn new(form: Form, center: DVec3) -> Self {
        Self { form, center, rotation: Rotator::default(), motion: None, parent: None }
    }
}

/// Why a shape can't be built, moved or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// A size or radius is not above zero, a capsule is wider than it is high, or a number is not finite.
    BadSize,
    /// A hull's points enclose no volume.
    FlatHull,
    /// The triangle at this index names a vertex that does not exist.
    IndexOutOfRange(usize),
    /// The parent does not exist, or is itself carried by this shape.
    BadParent,
    /// There is no shape with this index, or it has been removed.
    NoSuchShape,
    /// A position is not finite, or a rotation is not a unit quaternion.
    BadPose,
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BadSize => "sizes must be finite and above zero",
            Self::FlatHull => "the points lie in one plane; use a mesh for a flat surface",
            Self::IndexOutOfRange(_) => "the triangle names a vertex that does not exist",
            Self::BadParent => "the parent is missing, or is carried by this shape in turn",
            Self::NoSuchShape => "there is no such shape",
            Self::BadPose => "the position must be finite, and the rotation a unit quaternion",
        })
    }
}

impl std::error::Error for ShapeError {}

/// Which of a list of shapes can't be built, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelError {
    /// The shape's place in the list.
    pub index: usize,
    /// What is wrong with it.
    pub cause: ShapeError,
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shape {}: {}", self.index, self.cause)
    }
}

impl std::error::Error for LevelError {}

/// Vertices, and triangles over them.
pub type TriangleList = (Arc<[DVec3]>, Arc<[[u32; 3]]>);

impl Form {
    /// The surface as triangles: exact, except for a sphere or a capsule. Solids are wound outward.
    pub fn triangles(&self) -> Result<TriangleList, ShapeError> {
        self.check()?;
        let points: Arc<[DVec3]> = match self {
            Self::Mesh(vertices, triangles) => return Ok((vertices.clone(), triangles.clone())),
            Self::Sphere(radius) => return Ok(round(*radius, 0.0)),
            Self::Capsule(radius, height) => return Ok(round(*radius, height / 2.0 - radius)),
            Self::Stairs(size, steps) => return Ok(stairs(*size, *steps)),
            Self::Convex(points) => points.clone(),
            Self::Box(size) => {
                let sign = |corner: u32, axis: u32| f64::from(corner >> axis & 1) - 0.5;
                (0..8).map(|c| *size * DVec3::new(sign(c, 0), sign(c, 1), sign(c, 2))).collect()
            }
        };
        let triangles = convex_hull(&points).ok_or(ShapeError::FlatHull)?;
        Ok((points, triangles.into()))
    }

    pub(super) fn check(&self) -> Result<(), ShapeError> {
        let sound = match self {
            Self::Box(size) => size.is_finite() && size.min_element() > 0.0,
            Self::Stairs(size, steps) => size.is_finite() && size.min_element() > 0.0 && *steps > 0,
            Self::Sphere(radius) => radius.is_finite() && *radius > 0.0,
            Self::Capsule(radius, height) => {
                height.is_finite() && *radius > 0.0 && *height >= 2.0 * radius
            }
            Self::Convex(points) | Self::Mesh(points, _) => points.iter().all(|p| p.is_finite()),
        };
        if let Self::Mesh(vertices, triangles) = self
            && let Some(bad) =
                triangles.iter().position(|t| t.iter().any(|&i| i as usize >= vertices.len()))
        {
            return Err(ShapeError::IndexOutOfRange(bad));
        }
        if sound { Ok(()) } else { Err(ShapeError::BadSize) }
    }
}

/// The point of a flight that is `along` treads from its foot and `up` risers high, on one side.
fn stair_point(size: DVec3, steps: u32, [along, up]: [u32; 2], side: f64) -> DVec3 {
    let at = |extent: f64, count: u32| extent * f64::from(count) / f64::from(steps) - extent / 2.0;
    DVec3::new(at(size.x, along), side * size.y / 2.0, at(size.z, up))
}

/// Stairs as convex solids: a column under each tread.
pub(super) fn stair_columns(size: DVec3, steps: u32) -> impl Iterator<Item = Form> {
    (0..steps).map(move |step| {
        let outline = [[step, 0], [step + 1, 0], [step, step + 1], [step + 1, step + 1]];
        let corners = |at| [-1.0, 1.0].map(|side| stair_point(size, steps, at, side));
        Form::Convex(outline.into_iter().flat_map(corners).collect())
    })
}

fn stairs(size: DVec3, steps: u32) -> TriangleList {
    // The outline starts under the top, from where all the rest of it can be seen.
    let treads = (0..steps).flat_map(|step| [[step, step + 1], [step + 1, step + 1]]);
    let outline = [[steps, 0], [0, 0]].into_iter().chain(treads);
    let vertices: Arc<[DVec3]> =
        outline.flat_map(|at| [-1.0, 1.0].map(|side| stair_point(size, steps, at, side))).collect();
    let mut triangles = Vec::new();
    for here in (0..vertices.len() as u32).step_by(2) {
        let next = (here + 2) % vertices.len() as u32;
        triangles.extend([[here, next, next + 1], [here, next + 1, here + 1]]);
        if here > 0 && next > 0 {
            triangles.extend([[0, next, here], [1, here + 1, next + 1]]);
        }
    }
    (vertices, triangles.into())
}

/// A sphere, or with a straight part a capsule, which has its equator twice.
fn round(radius: f64, half_axis: f64) -> TriangleList {
    let (around, last) = (2 * SPHERE_RINGS, SPHERE_RINGS + u32::from(half_axis > 0.0));
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for ring in 0..=last {
        let (latitude, lift) = match ring > SPHERE_RINGS / 2 {
            true => (ring + SPHERE_RINGS - last, -half_axis),
            false => (ring, half_axis),
        };
        let (width, height) = libm::sincos(PI * f64::from(latitude) / f64::from(SPHERE_RINGS));
        for step in 0..around {
            let (y, x) = libm::sincos(TAU * f64::from(step) / f64::from(around));
            vertices.push(DVec3::new(
                x * width * radius,
                y * width * radius,
                height * radius + lift,
            ));
            let (here, next) = (ring * around + step, ring * around + (step + 1) % around);
            if ring + 1 < last {
                triangles.push([here, here + around, next + around]);
            }
            if ring > 0 && ring < last {
                triangles.push([here, next + around, next]);
            }
        }
    }
    (vertices.into(), triangles.into())
}
