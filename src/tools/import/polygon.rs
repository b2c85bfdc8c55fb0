//! Triangles for a face of any number of corners, concave or not.

use crate::tools::parse::{Read, refuse};
use crate::tools::wording::grouped;
use earcut::Earcut;
use glam::DVec3;

/// At worst, ear clipping takes time in the square of a face's corners.
const MAX_CORNERS: usize = 4096;

/// Adds the triangles of a face, wound as it is. Its corners must be among the vertices.
pub fn triangulate(face: &[u32], vertices: &[DVec3], triangles: &mut Vec<[u32; 3]>) -> Read {
    match *face {
        [] | [_] | [_, _] => return Ok(()),
        [a, b, c] => {
            triangles.push([a, b, c]);
            return Ok(());
        }
        _ if face.len() > MAX_CORNERS => {
            refuse!(
                "a face has more than {} corners. Triangulate it on export.",
                grouped(MAX_CORNERS)
            )
        }
        _ => {}
    }
    let at =
        |corner: usize| vertices[face[corner % face.len()] as usize] - vertices[face[0] as usize];
    let corners = 0..face.len();
    let area: DVec3 = corners.clone().map(|corner| at(corner).cross(at(corner + 1))).sum();
    let Some(normal) = area.try_normalize() else { return Ok(()) };
    let turn = |a, b, c| (at(b) - at(a)).cross(at(c) - at(a)).dot(normal);
    // A warped quad's diagonal matters, and most tools draw the one from its first corner.
    if face.len() == 4 && turn(0, 1, 2) > 0.0 && turn(0, 2, 3) > 0.0 {
        triangles.extend([[face[0], face[1], face[2]], [face[0], face[2], face[3]]]);
        return Ok(());
    }
    let (u, v) = normal.any_orthonormal_pair();
    let mut ears: Vec<usize> = Vec::new();
    Earcut::new().earcut(
        corners.map(|corner| [at(corner).dot(u), at(corner).dot(v)]),
        &[],
        &mut ears,
    );
    triangles.extend(ears.as_chunks().0.iter().map(|&[a, b, c]| {
        if turn(a, b, c) < 0.0 { [a, c, b] } else { [a, b, c] }.map(|corner| face[corner])
    }));
    Ok(())
}
