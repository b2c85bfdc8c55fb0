//! Simple collision for a mesh: a box, one hull or convex pieces.

use super::fit::enclosing_box;
use super::model::{Part, tidy};
use super::pieces::{MAX_HULL_POINTS, farthest, flat_normal, has_hull, is_convex, pieces};
use crate::collision::Bounds;
use crate::math::turned;
use crate::scenario::level::{ShapeKind, ShapeSpec};
use glam::{DVec3, Vec3};
use parry3d::transformation::try_convex_hull;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};
use serde::{Deserialize, Serialize};

/// Centimetres behind a flat piece of a mesh, which make it a solid.
const BACKING: f64 = 1.0;

/// The most hulls for one connected piece. It is as far as Unreal's own slider goes.
const MAX_HULLS: u32 = 64;

/// The most connected pieces of a mesh that are each made solid.
const MAX_PIECES: usize = 1000;

/// Degrees between successive points of an even spiral round a sphere.
const GOLDEN_ANGLE: f64 = 137.507_764;

/// What a mesh collides as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Collision {
    /// Its own triangles: Unreal's complex collision.
    Triangles,
    /// The box round it, turned to fit.
    Box,
    /// One convex hull.
    Hull,
    /// Convex pieces that follow its shape, as Unreal's Auto Convex Collision makes.
    Pieces,
}

/// parry works in `f32`, so it is given points about their middle.
fn centred(points: &[DVec3]) -> (DVec3, Vec<Vec3>) {
    let Bounds { min, max } = Bounds::of(points);
    let middle = min.midpoint(max);
    (middle, points.iter().map(|point| (point - middle).as_vec3()).collect())
}

/// The points that stand out furthest in directions spread evenly round a sphere.
fn outermost(points: &[DVec3]) -> Vec<DVec3> {
    let outer = |n: usize| {
        let z = 1.0 - 2.0 * n as f64 / (MAX_HULL_POINTS - 1) as f64;
        let way =
            turned(DVec3::new((1.0 - z * z).max(0.0).sqrt(), 0.0, z), GOLDEN_ANGLE * n as f64);
        farthest(points, |point| point.dot(way))
    };
    distinct((0..MAX_HULL_POINTS).map(outer).collect())
}

fn distinct(mut points: Vec<DVec3>) -> Vec<DVec3> {
    points.sort_by_key(|point| point.to_array().map(f64::to_bits));
    points.dedup();
    points
}

/// The hull of some points, unless they lie on a line.
fn hull(points: &[DVec3]) -> Option<ShapeSpec> {
    let mut points = distinct(points.iter().copied().map(tidy).collect());
    match flat_normal(&points) {
        Some(DVec3::ZERO) => return None,
        Some(normal) => {
            let back = normal * BACKING.copysign(-normal.z);
            points = points.iter().flat_map(|&point| [point, tidy(point + back)]).collect();
        }
        None => {}
    }
    let (middle, local) = centred(&points);
    let (corners, _) = try_convex_hull(&local).ok()?;
    // parry moves its corners by a rounding, and a step's height must stay exact.
    let own = |corner: &Vec3| {
        farthest(&points, |point| -point.distance_squared(middle + corner.as_dvec3()))
    };
    let corners = match corners.len() <= MAX_HULL_POINTS {
        true => distinct(corners.iter().map(own).collect()),
        false => outermost(&points),
    };
    has_hull(&corners).then(|| ShapeSpec {
        kind: ShapeKind::Convex,
        points: Some(corners.into()),
        ..ShapeSpec::default()
    })
}

fn decomposed(piece: &Part) -> Vec<ShapeSpec> {
    let (middle, local) = centred(&piece.vertices);
    let parameters = VHACDParameters { max_convex_hulls: MAX_HULLS, ..Default::default() };
    // Its own hulls are of voxels. These are of the mesh's surface within each group of voxels.
    let surfaces = VHACD::decompose(&parameters, &local, &piece.triangles, true)
        .compute_primitive_intersections(&local, &piece.triangles);
    let in_world = |surface: &Vec<Vec3>| surface.iter().map(|at| middle + at.as_dvec3()).collect();
    surfaces.iter().map(in_world).filter_map(|points: Vec<_>| hull(&points)).collect()
}

fn convex_pieces(part: &Part) -> Result<Vec<ShapeSpec>, &'static str> {
    let pieces = Some(pieces(part)).filter(|pieces| pieces.len() <= MAX_PIECES);
    let solids = |piece: &Part| match flat_normal(&piece.vertices) {
        Some(_) => vec![piece.mesh()],
        // An open mesh can be convex too, as a room with no roof is, but it is not solid.
        None if is_convex(piece) && piece.is_closed() => {
            hull(&piece.vertices).into_iter().collect()
        }
        None => decomposed(piece),
    };
    Ok(pieces.ok_or("it is in over 1,000 separate pieces")?.iter().flat_map(solids).collect())
}

/// The shapes that stand for a mesh, in its own space; or why it has to stay as it is.
pub fn simplified(part: &Part, how: Collision) -> Result<Vec<ShapeSpec>, &'static str> {
    let shapes = match how {
        Collision::Triangles => vec![part.mesh()],
        _ if flat_normal(&part.vertices).is_some() => return Err("it is flat"),
        Collision::Box => vec![enclosing_box(part)],
        Collision::Hull => hull(&part.vertices).into_iter().collect(),
        Collision::Pieces => convex_pieces(part)?,
    };
    if shapes.is_empty() { Err("it is too thin") } else { Ok(shapes) }
}
