//! Slow, obvious answers to the collision queries, sharing no code with the crate.
//!
//! All it knows is distance. The distance to a convex piece is convex along a straight path, so
//! a search finds the closest approach, and halving finds the first contact before it.

use sweeplab::DVec3;
use sweeplab::collision::Capsule;

/// Centimetres. A point this near a plane is in it; `f64` resolves 3e-11 across a 2 km shape.
const IN_PLANE: f64 = 1e-8;

/// Steps of each search: (2/3)^80 of the longest path is far below any tolerance.
const SEARCH_STEPS: usize = 80;

pub type Corners = [DVec3; 3];

/// Everything within `radius` of some triangles. A sphere's or capsule's triangle has no area.
pub struct Oracle {
    pub triangles: Vec<Corners>,
    pub radius: f64,
    /// The triangles are the outward-wound surface of a convex solid.
    pub solid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Vertex,
    Edge,
    Face,
}

pub fn edges([a, b, c]: Corners) -> [(DVec3, DVec3); 3] {
    [(a, b), (b, c), (c, a)]
}

/// By the right-hand rule, at the widest angle, which keeps a sliver's normal sound.
pub fn normal(corners: Corners) -> Option<DVec3> {
    let side = |k: usize| corners[(k + 1) % 3] - corners[k % 3];
    let longest = (0..3).max_by(|&i, &j| side(i).length().total_cmp(&side(j).length()))?;
    let along = side(longest).try_normalize()?;
    along.cross(side(longest + 1).reject_from(along).reject_from(along)).try_normalize()
}

fn point_to_segment(point: DVec3, (a, b): (DVec3, DVec3)) -> f64 {
    let share = if a == b { 0.0 } else { (point - a).dot(b - a) / a.distance_squared(b) };
    point.distance(a + (b - a) * share.clamp(0.0, 1.0))
}

fn segment_to_segment((a, b): (DVec3, DVec3), (c, d): (DVec3, DVec3)) -> f64 {
    let square = (b - a).cross(d - c);
    let crossing = (c - a).cross(d - c).dot(square) / square.length_squared();
    let inner = if (0.0..=1.0).contains(&crossing) { a + (b - a) * crossing } else { a };
    let from_first = [a, b, inner].map(|point| point_to_segment(point, (c, d)));
    let from_second = [c, d].map(|point| point_to_segment(point, (a, b)));
    from_first.into_iter().chain(from_second).fold(f64::INFINITY, f64::min)
}

fn segment_to_triangle((p, q): (DVec3, DVec3), corners: Corners, normal: Option<DVec3>) -> f64 {
    let to_edges = edges(corners).map(|edge| segment_to_segment((p, q), edge));
    let mut least = to_edges.into_iter().fold(f64::INFINITY, f64::min);
    let Some(normal) = normal else { return least };
    let height = |point: DVec3| (point - corners[0]).dot(normal);
    let nearest_plane = if height(p) * height(q) < 0.0 {
        p + (q - p) * (height(p) / (height(p) - height(q)))
    } else if height(p).abs() < height(q).abs() {
        p
    } else {
        q
    };
    if edges(corners).iter().all(|&(a, b)| normal.cross(b - a).dot(nearest_plane - a) > 0.0) {
        least = least.min(height(nearest_plane).abs());
    }
    least
}

fn axis(capsule: Capsule, center: DVec3) -> (DVec3, DVec3) {
    let half = DVec3::Z * (capsule.half_height - capsule.radius);
    (center - half, center + half)
}

/// The first share of a path at which a convex gap closes. No gap changes faster than the path.
fn first_zero(length: f64, gap: impl Fn(f64) -> f64) -> Option<f64> {
    let (mut low, mut high) = (0.0, 1.0);
    let inside = (0..SEARCH_STEPS)
        .map_while(|_| {
            let (a, b) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
            let (at_a, at_b) = (gap(a), gap(b));
            let can_close = at_a <= (high - low) * length;
            (low, high) = if at_a < at_b { (low, b) } else { (a, high) };
            can_close.then_some((a, at_a))
        })
        .find_map(|(share, gap)| (gap <= 0.0).then_some(share))?;
    (low, high) = (0.0, inside);
    for _ in 0..SEARCH_STEPS {
        let middle = (low + high) / 2.0;
        (low, high) = if gap(middle) > 0.0 { (middle, high) } else { (low, middle) };
    }
    Some(high)
}

/// Every triple of points that has all the others behind it, wound outward.
pub fn hull_triangles(points: &[DVec3]) -> Vec<Corners> {
    let mut faces = Vec::new();
    for (i, &a) in points.iter().enumerate() {
        for (j, &b) in points[..i].iter().enumerate() {
            for &c in &points[..j] {
                let Some(normal) = normal([a, b, c]) else { continue };
                for (face, out) in [([a, b, c], normal), ([a, c, b], -normal)] {
                    if points.iter().all(|&point| (point - a).dot(out) <= IN_PLANE) {
                        faces.push(face);
                    }
                }
            }
        }
    }
    faces
}

impl Oracle {
    /// From the capsule's surface to the shape's. Negative in a shallow overlap.
    pub fn gap(&self, capsule: Capsule, center: DVec3) -> f64 {
        let to = |&corners| segment_to_triangle(axis(capsule, center), corners, normal(corners));
        self.triangles.iter().map(to).fold(f64::INFINITY, f64::min) - self.radius - capsule.radius
    }

    pub fn contains(&self, point: DVec3) -> bool {
        let behind = |&face: &Corners| normal(face).is_none_or(|n| (point - face[0]).dot(n) < 0.0);
        self.solid && self.triangles.iter().all(behind)
    }

    /// How far a capsule that starts clear travels before it comes within `margin`.
    pub fn travel(&self, capsule: Capsule, start: DVec3, end: DVec3, margin: f64) -> Option<f64> {
        let reach = self.radius + capsule.radius + margin;
        let length = start.distance(end);
        let contact = |&corners: &Corners| {
            let (corners, normal) = (corners.map(|corner| corner - start), normal(corners));
            let gap = |share| {
                segment_to_triangle(axis(capsule, (end - start) * share), corners, normal) - reach
            };
            first_zero(length, gap)
        };
        self.triangles.iter().filter_map(contact).reduce(f64::min).map(|share| share * length)
    }

    /// The shortest push out of a solid that the axis enters, by trying every separating axis.
    pub fn deep_way_out(&self, capsule: Capsule, center: DVec3) -> f64 {
        let sides = self.triangles.iter().flat_map(|&face| edges(face));
        let sideways = sides.filter_map(|(a, b)| (b - a).cross(DVec3::Z).try_normalize());
        let push = |way: DVec3| {
            let corners = self.triangles.iter().flatten();
            let far = corners.map(|&corner| (corner - center).dot(way)).fold(f64::MIN, f64::max);
            far + (capsule.half_height - capsule.radius) * way.z.abs() + capsule.radius
        };
        let ways = self.triangles.iter().filter_map(|&face| normal(face)).chain(sideways);
        ways.flat_map(|way| [push(way), push(-way)]).fold(f64::INFINITY, f64::min)
    }

    /// The normals of the triangles within `reach` of a point.
    pub fn normals_at(&self, point: DVec3, reach: f64) -> Vec<DVec3> {
        let near =
            |&&face: &&Corners| segment_to_triangle((point, point), face, normal(face)) <= reach;
        self.triangles.iter().filter(near).filter_map(|&face| normal(face)).collect()
    }

    /// What lies at a point of the surface.
    pub fn feature_at(&self, point: DVec3, reach: f64) -> Feature {
        let mut sides = self.triangles.iter().flat_map(|&face| edges(face));
        if sides.clone().any(|(a, _)| a.distance(point) <= reach) {
            Feature::Vertex
        } else if sides.any(|side| point_to_segment(point, side) <= reach) {
            Feature::Edge
        } else {
            Feature::Face
        }
    }
}
