//! Spheres and other capsules, which are points and upright lines with a radius.

use super::Bounds;
use super::probe::{Meeting, Overlap, Probe, Touch};
use glam::DVec3;

/// A sphere, or a capsule whose axis is parallel to the probe's.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub center: DVec3,
    pub radius: f64,
    pub half_axis: f64,
}

impl Round {
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let extent = DVec3::Z * self.half_axis + self.radius;
        Bounds { min: self.center - extent, max: self.center + extent }
    }

    /// Growing the probe by this shape leaves only a point to test.
    fn summed(&self, probe: &Probe) -> Probe {
        Probe {
            radius: probe.radius + self.radius,
            half_axis: probe.half_axis + self.half_axis,
            ..*probe
        }
    }

    /// The lowest point of this surface that faces a probe which has moved to `moved`.
    pub fn surface_point(&self, probe: &Probe, moved: DVec3, normal: DVec3) -> DVec3 {
        let center = self.center - probe.center;
        let lower_end = (moved - center).dot(probe.up) - probe.half_axis;
        center + probe.up * lower_end.clamp(-self.half_axis, self.half_axis) + normal * self.radius
    }

    /// The overlap, or else the first contact.
    #[inline(never)]
    pub fn meet(&self, probe: &Probe) -> Meeting {
        match self.overlap(probe) {
            Some(overlap) => Meeting::Overlap(overlap),
            None => {
                self.sweep(probe).map_or(Meeting::None, |touch| Meeting::Touch(touch, touch.normal))
            }
        }
    }

    fn overlap(&self, probe: &Probe) -> Option<Overlap> {
        let summed = self.summed(probe);
        let center = self.center - probe.center;
        let away = summed.onto_axis(center) - center;
        let overlap = summed.overlap_at(away.length(), DVec3::ZERO, DVec3::ZERO)?;
        // On the very axis every sideways direction is as good as another.
        let sideways = (DVec3::X - probe.up * probe.up.x).normalize_or(DVec3::Y);
        let normal = away.normalize_or(sideways);
        Some(Overlap { normal, point: self.surface_point(probe, DVec3::ZERO, normal), ..overlap })
    }

    fn sweep(&self, probe: &Probe) -> Option<Touch> {
        let mut best = None;
        self.summed(probe).sweep_vertex(self.center - probe.center, &mut best);
        best.map(|touch| Touch {
            point: self.surface_point(probe, probe.delta * touch.time, touch.normal),
            ..touch
        })
    }
}
