//! The convex hull of a set of points, with exact orientation tests.
//!
//! A hull in `f32` can't keep a centimetre-thin slab that is 2 km long.

use glam::DVec3;
use robust::{Coord3D, orient3d};

/// Six times the volume by which `point` lies in front of a face, with an exact sign.
fn in_front(points: &[DVec3], face: [u32; 3], point: DVec3) -> f64 {
    let coord = |p: DVec3| Coord3D { x: p.x, y: p.y, z: p.z };
    let [a, b, c] = face.map(|i| coord(points[i as usize]));
    -orient3d(a, b, c, coord(point))
}

fn farthest(points: &[DVec3], measure: impl Fn(DVec3) -> f64) -> Option<u32> {
    let best =
        (0..points.len()).max_by(|&i, &j| measure(points[i]).total_cmp(&measure(points[j])))?;
    (measure(points[best]) > 0.0).then_some(best as u32)
}

fn first_tetrahedron(points: &[DVec3]) -> Option<Vec<[u32; 3]>> {
    let at = |i: u32| points[i as usize];
    let a = farthest(points, |p| p.distance_squared(points[0]))?;
    let b = farthest(points, |p| p.distance_squared(at(a)))?;
    let c = farthest(points, |p| (p - at(a)).cross(at(b) - at(a)).length_squared())?;
    let d = farthest(points, |p| in_front(points, [a, b, c], p).abs())?;
    let (b, c) = if in_front(points, [a, b, c], at(d)) > 0.0 { (c, b) } else { (b, c) };
    Some(vec![[a, b, c], [b, a, d], [c, b, d], [a, c, d]])
}

/// Outward-wound triangles over `points`, or `None` if they all lie in one plane.
pub fn convex_hull(points: &[DVec3]) -> Option<Vec<[u32; 3]>> {
    let mut faces = first_tetrahedron(points)?;
    let mut rim = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        rim.clear();
        faces.retain(|&face| {
            let seen = in_front(points, face, point) > 0.0;
            if seen {
                let [a, b, c] = face;
                rim.extend([(a, b), (b, c), (c, a)]);
            }
            !seen
        });
        let horizon = rim.iter().filter(|&&(a, b)| !rim.contains(&(b, a)));
        faces.extend(horizon.map(|&(a, b)| [a, b, index as u32]));
    }
    Some(faces)
}
