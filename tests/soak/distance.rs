//! The distance from a moving capsule's axis to the hull of some points, by GJK.
//!
//! The crate solves contacts in closed form, against faces, edges and vertices. This knows none of
//! them: it only asks which point lies farthest in a direction.

use sweeplab::DVec3;

/// Centimetres. The search ends when its bounds on the distance are this close.
const CONVERGED: f64 = 1e-6;

/// Centimetres. Rounding must not make an edge seem nearer than the face that it bounds.
const TIE: f64 = 1e-9;

const MAX_STEPS: usize = 32;

/// The flat region that an upright axis sweeps.
#[derive(Clone, Copy)]
pub struct Path {
    pub from: DVec3,
    pub to: DVec3,
    pub half_axis: f64,
}

impl Path {
    pub fn bounds(&self, margin: f64) -> [DVec3; 2] {
        let extent = DVec3::Z * self.half_axis + margin;
        [self.from.min(self.to) - extent, self.from.max(self.to) + extent]
    }

    /// The line from the hull to the path that goes least far along `way`.
    fn least_along(&self, points: &[DVec3], way: DVec3) -> DVec3 {
        let end = if way.dot(self.to - self.from) < 0.0 { self.to } else { self.from };
        let end = end - DVec3::Z * self.half_axis.copysign(way.z);
        let mut least = (f64::INFINITY, DVec3::ZERO);
        for line in points.iter().map(|&point| end - point) {
            if line.dot(way) < least.0 {
                least = (line.dot(way), line);
            }
        }
        least.1
    }

    /// The distance, or `enough` if it is at least that. `way` is a unit guess at the direction
    /// from the hull to the path, and is left better for the next call.
    pub fn distance(&self, points: &[DVec3], way: &mut DVec3, enough: f64) -> f64 {
        let (mut simplex, mut most) = (Simplex::default(), f64::INFINITY);
        for _ in 0..MAX_STEPS {
            let line = self.least_along(points, *way);
            let least = line.dot(*way);
            if least >= enough {
                return enough;
            }
            if most - least < CONVERGED {
                break;
            }
            let nearest = simplex.add(line);
            most = most.min(nearest.length());
            if most < CONVERGED {
                return 0.0;
            }
            *way = nearest.normalize();
        }
        most.min(enough)
    }
}

#[derive(Clone, Copy, Default)]
struct Simplex {
    corners: [DVec3; 3],
    count: usize,
}

impl Simplex {
    /// Adds a corner, keeps those of the part nearest the origin, and gives the nearest point.
    fn add(&mut self, new: DVec3) -> DVec3 {
        let old = &self.corners[..self.count];
        if let &[a, b, c] = old {
            let volumes = [(new, a, b), (new, b, c), (new, c, a), (a, c, b)]
                .map(|(p, q, r)| (q - p).cross(r - p).dot(p));
            if volumes.iter().all(|&v| v > 0.0) || volumes.iter().all(|&v| v < 0.0) {
                return DVec3::ZERO;
            }
        }
        let mut best = (new, Self { corners: [new; 3], count: 1 });
        let mut offer = |point: DVec3, corners, count| {
            if point.length() <= best.0.length() + TIE {
                best = (point, Self { corners, count });
            }
        };
        for &a in old {
            let share = new.dot(new - a) / new.distance_squared(a);
            if share > 0.0 {
                offer(new.lerp(a, share.min(1.0)), [new, a, a], 2);
            }
        }
        for (index, &a) in old.iter().enumerate() {
            for &b in &old[..index] {
                let normal = (a - new).cross(b - new);
                let inside = |p: DVec3, q: DVec3| p.cross(q - p).dot(normal) > 0.0;
                if inside(new, a) && inside(a, b) && inside(b, new) {
                    offer(normal * (normal.dot(new) / normal.length_squared()), [new, a, b], 3);
                }
            }
        }
        *self = best.1;
        best.0
    }
}
