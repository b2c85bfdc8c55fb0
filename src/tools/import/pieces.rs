//! A mesh's connected pieces, and which of them can be solids.

use super::model::Part;
use crate::collision::Form;
use glam::DVec3;
use parry3d::shape::{TriMesh, TriMeshFlags};

/// PhysX's limit too. A hull's cost grows with its square.
pub const MAX_HULL_POINTS: usize = 256;

/// Centimetres. A piece thinner than this is a flat surface, whatever rounding has made of it.
pub const THINNEST_HULL: f64 = 0.01;

/// The connected pieces of a mesh, in the order of their first triangles.
pub fn pieces(part: &Part) -> Vec<Part> {
    // parry's vertices are `f32`, so only its grouping of the triangles is used.
    let vertices = part.vertices.iter().map(|vertex| vertex.as_vec3()).collect();
    let flags = TriMeshFlags::CONNECTED_COMPONENTS;
    let mesh = TriMesh::with_flags(vertices, part.triangles.clone(), flags).ok();
    let Some(groups) = mesh.as_ref().and_then(TriMesh::connected_components) else {
        return Vec::new();
    };
    let piece = |range: &[usize]| {
        let faces = &groups.grouped_faces[range[0]..range[1]];
        let triangles = faces.iter().map(|&face| part.triangles[face as usize]);
        Part::gather("", triangles, |at| Ok(part.vertices[at as usize])).ok()
    };
    groups.ranges.windows(2).filter_map(piece).collect()
}

/// A triangle's normal, as long as twice its area.
pub fn area([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

pub fn farthest(points: &[DVec3], measure: impl Fn(DVec3) -> f64) -> DVec3 {
    points.iter().copied().max_by(|&a, &b| measure(a).total_cmp(&measure(b))).unwrap_or_default()
}

/// The normal of the plane that holds all of some points, or zero if a line does.
pub fn flat_normal(points: &[DVec3]) -> Option<DVec3> {
    let a = farthest(points, |point| point.distance_squared(points[0]));
    let b = farthest(points, |point| point.distance_squared(a));
    let c = farthest(points, |point| area([a, b, point]).length_squared());
    let is_line = area([a, b, c]).length() <= THINNEST_HULL * a.distance(b);
    let normal = if is_line { DVec3::ZERO } else { area([a, b, c]).normalize() };
    points.iter().all(|point| (point - a).dot(normal).abs() <= THINNEST_HULL).then_some(normal)
}

pub fn has_hull(points: &[DVec3]) -> bool {
    points.len() <= MAX_HULL_POINTS
        && flat_normal(points).is_none()
        && Form::Convex(points.into()).triangles().is_ok()
}

/// Whether every vertex is on one side of every face. A mesh with too many for a hull is not tested.
pub fn is_convex(part: &Part) -> bool {
    part.vertices.len() <= MAX_HULL_POINTS
        && part.corners().all(|corners| {
            let normal = area(corners).normalize_or_zero();
            let heights = || part.vertices.iter().map(|vertex| (vertex - corners[0]).dot(normal));
            heights().all(|up| up <= THINNEST_HULL) || heights().all(|up| up >= -THINNEST_HULL)
        })
}
