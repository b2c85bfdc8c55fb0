//! The region in which a box touches something, and the one point that stands for it.

use super::tolerance::{ON_PLANE, TOUCH};
use glam::DVec3;
use smallvec::SmallVec;

/// Square centimetres. A smaller patch is a line or a point, with nothing inside its outline.
const LEAST_AREA: f64 = 0.01;

/// Square centimetres. The rounding of an area whose corners were cut from a face 2 km wide.
const AREA_ROUNDING: f64 = 1e-7;

/// A convex polygon, which may have shrunk to a line or a point.
pub struct Patch(SmallVec<[DVec3; 12]>);

impl Patch {
    #[inline(never)]
    pub fn new(corners: &[DVec3]) -> Self {
        Self(SmallVec::from_slice(corners))
    }

    fn side(&self, index: usize) -> (DVec3, DVec3) {
        (self.0[index], self.0[(index + 1) % self.0.len()])
    }

    /// Cuts off what lies farther than `limit` along `normal`. If rounding puts all of it there,
    /// the nearest part stays.
    #[inline(never)]
    pub fn keep_behind(&mut self, normal: DVec3, limit: f64) {
        let (least, most) = self.span(normal);
        let limit = limit.max(least) + ON_PLANE;
        if most <= limit {
            return;
        }
        let mut kept = SmallVec::new();
        for index in 0..self.0.len() {
            let (a, b) = self.side(index);
            let (from, to) = (normal.dot(a) - limit, normal.dot(b) - limit);
            if from <= 0.0 {
                kept.push(a);
            }
            if (from <= 0.0) != (to <= 0.0) {
                kept.push(a + (b - a) * (from / (from - to)));
            }
        }
        self.0 = kept;
    }

    /// How near and how far it lies along a direction.
    #[inline(never)]
    fn span(&self, direction: DVec3) -> (f64, f64) {
        let along = self.0.iter().map(|corner| direction.dot(*corner));
        along.fold((f64::INFINITY, f64::NEG_INFINITY), |span, at| (span.0.min(at), span.1.max(at)))
    }

    /// Of its lowest points, the one nearest the upright line through `center`.
    #[inline(never)]
    pub fn point(mut self, center: DVec3, up: DVec3) -> DVec3 {
        self.keep_behind(up, self.span(up).0 + TOUCH);
        let on_axis = center + up * (self.0[0] - center).dot(up);
        let (mut nearest, mut area, mut unsigned_area) = (DVec3::INFINITY, 0.0, 0.0);
        for index in 0..self.0.len() {
            let (a, b) = self.side(index);
            let (a, b) = (a - on_axis, b - on_axis);
            let wedge = a.cross(b).dot(up) / 2.0;
            (area, unsigned_area) = (area + wedge, unsigned_area + wedge.abs());
            // A side of no length gives no number, and `max` then gives 0.
            let share = (a.dot(a - b) / a.distance_squared(b)).max(0.0);
            let point = a + (b - a) * share.min(1.0);
            if point.length_squared() < nearest.length_squared() {
                nearest = point;
            }
        }
        // Seen from inside it, every side runs the same way round.
        let holds_axis = area.abs() > LEAST_AREA && unsigned_area - area.abs() <= AREA_ROUNDING;
        if holds_axis { on_axis } else { on_axis + nearest }
    }
}
