//! A level's capsule, at any angle: an edge with a radius.

use super::Bounds;
use super::probe::{Meeting, Overlap, Probe, Touch};
use super::tolerance::ON_PLANE;
use glam::DVec3;

/// Everything within `radius` of the line between two distinct points.
#[derive(Clone, Copy, Debug)]
pub struct Rod {
    pub ends: [DVec3; 2],
    pub radius: f64,
}

impl Rod {
    pub fn bounds(&self) -> Bounds {
        Bounds::of(&self.ends).grown(self.radius)
    }

    /// The overlap, or else the first contact. Growing the probe by the radius leaves an edge to test.
    #[inline(never)]
    pub fn meet(&self, probe: &Probe) -> Meeting {
        let summed = Probe { radius: probe.radius + self.radius, ..*probe };
        let (a, b) = (self.ends[0] - probe.center, self.ends[1] - probe.center);
        let nearest = summed.nearest_on_edge(a, b);
        let (mut normal, distance) = nearest.to_axis.normalize_and_length();
        if distance < ON_PLANE {
            // Where the axes cross, the way out is square to both.
            normal = (b - a).cross(probe.up).normalize_or(probe.up.any_orthonormal_vector());
        }
        if let Some(overlap) = summed.overlap_at(distance, normal, nearest.point) {
            return Meeting::Overlap(Overlap {
                point: overlap.point + normal * self.radius,
                ..overlap
            });
        }
        let mut best = None;
        summed.sweep_edge(a, b, &mut best);
        summed.sweep_vertex(a, &mut best);
        summed.sweep_vertex(b, &mut best);
        best.map_or(Meeting::None, |touch| {
            let point = touch.point + touch.normal * self.radius;
            Meeting::Touch(Touch { point, ..touch }, touch.normal)
        })
    }
}
