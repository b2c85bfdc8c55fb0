//! Unreal's naming of collision meshes, and the shapes that parts become.

use super::model::{Model, Part, listed, union};
use crate::collision::{Bounds, Form};
use crate::scenario::level::{ShapeKind, ShapeSpec};
use crate::tools::wording::grouped;
use glam::DVec3;
use parry3d::shape::{TriMesh, TriMeshFlags};
use std::collections::HashMap;

/// Convex, box, sphere and capsule.
const PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

/// PhysX's limit too. A larger piece stays a mesh, since a hull's cost grows with its square.
const MAX_HULL_POINTS: usize = 256;

/// Centimetres. A piece thinner than this is a flat surface, whatever rounding has made of it.
const THINNEST_HULL: f64 = 0.01;

/// Centimetres. A mesh this near to its namesake's collision is the instance that it belongs to.
const NEAR: f64 = 10.0;

/// What follows a collision prefix.
pub fn stem(name: &str) -> Option<&str> {
    let (prefix, rest) = name.split_at_checked(PREFIXES[0].len())?;
    PREFIXES.iter().any(|known| known.eq_ignore_ascii_case(prefix)).then_some(rest)
}

/// Without a last number after `mark`: Blender's `.001` for a copy, or the `_01` of a hull.
fn unnumbered(name: &str, mark: char) -> &str {
    match name.rsplit_once(mark) {
        Some((start, number)) if number.bytes().all(|digit| digit.is_ascii_digit()) => start,
        _ => name,
    }
}

/// Replaces each render mesh that has collision meshes named after it.
pub fn prefer(model: &mut Model) {
    let mut covered: HashMap<String, Bounds> = HashMap::new();
    let mut found = 0;
    for part in &mut model.parts {
        let stems = [&part.name, &part.alias].map(|name| stem(unnumbered(name, '.')));
        for name in stems.into_iter().flatten().flat_map(|stem| [stem, unnumbered(stem, '_')]) {
            let bounds = Bounds::of(&part.vertices).grown(NEAR);
            let all = covered.entry(name.to_lowercase()).or_insert(bounds);
            *all = union(*all, bounds);
        }
        if stems.iter().any(Option::is_some) && !part.collision {
            (part.collision, part.convex, found) = (true, true, found + 1);
        }
    }
    if found == 0 {
        return;
    }
    let replaced = |part: &mut Part| {
        let bounds = Bounds::of(&part.vertices);
        let covers = |name: &String| {
            let all = covered.get(&unnumbered(name, '.').to_lowercase());
            !name.is_empty() && all.is_some_and(|all| all.intersects(&bounds))
        };
        !part.collision && (covers(&part.name) || covers(&part.alias))
    };
    let gone: Vec<_> = model.parts.extract_if(.., replaced).map(|part| part.name).collect();
    let meshes = format!("{} collision mesh{}", grouped(found), if found == 1 { "" } else { "es" });
    model.notes.push(match gone.is_empty() {
        true => format!("It has {meshes}, and no render mesh that shares a name with one, so nothing was replaced."),
        false => format!("{meshes} took the place of {}.", listed(gone.iter().map(String::as_str))),
    });
}

/// The connected pieces of a mesh, in the order of their first triangles.
fn pieces(part: &Part) -> Vec<Part> {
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

fn has_hull(part: &Part) -> bool {
    let area = |[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a);
    let largest = part.corners().max_by(|a, b| area(a).length().total_cmp(&area(b).length()));
    let thick = largest.is_some_and(|corners| {
        let normal = area(&corners).normalize_or_zero();
        part.vertices.iter().any(|vertex| (vertex - corners[0]).dot(normal).abs() > THINNEST_HULL)
    });
    thick
        && part.vertices.len() <= MAX_HULL_POINTS
        && Form::Convex(part.vertices[..].into()).triangles().is_ok()
}

/// The scenario's shapes for one part.
pub fn shapes(part: Part) -> Vec<ShapeSpec> {
    let name = Some(part.name.clone()).filter(|name| !name.is_empty());
    let spec = ShapeSpec { name, ..part.spec.clone() };
    let mesh = |part: Part| ShapeSpec {
        kind: ShapeKind::Mesh,
        vertices: Some(part.vertices.into()),
        triangles: Some(part.triangles.into()),
        ..spec.clone()
    };
    let solid = |piece: Part| match has_hull(&piece) {
        true => ShapeSpec {
            kind: ShapeKind::Convex,
            points: Some(piece.vertices.into()),
            ..spec.clone()
        },
        false => mesh(piece),
    };
    if spec.center.is_some() {
        vec![spec]
    } else if part.convex {
        Some(pieces(&part))
            .filter(|pieces| pieces.len() <= MAX_HULL_POINTS)
            .map_or_else(|| vec![mesh(part)], |pieces| pieces.into_iter().map(solid).collect())
    } else {
        vec![mesh(part)]
    }
}
