//! The moving capsule, and its closed-form contacts with a plane, an edge and a point.
//!
//! The kernels work relative to the capsule's starting centre, so precision does not depend on
//! the distance from the origin.

use super::tolerance::{CLEARANCE, GRAZE, PARALLEL, TIE, TOUCH};
use super::{Bounds, Capsule, Pose};
use glam::DVec3;

/// A capsule about to move by `delta`, in the space of the body that it is tested against.
#[derive(Clone, Copy)]
pub struct Probe {
    pub center: DVec3,
    pub delta: DVec3,
    /// The capsule's axis. It is +Z except in the space of a tilted body.
    pub up: DVec3,
    pub half_axis: f64,
    pub radius: f64,
}

/// First contact during a sweep. `point` is relative to the probe's starting centre.
#[derive(Clone, Copy)]
pub struct Touch {
    pub time: f64,
    pub normal: DVec3,
    pub point: DVec3,
}

/// An overlap and the way out. `point` is relative to the probe's centre.
#[derive(Clone, Copy)]
pub struct Overlap {
    pub depth: f64,
    pub normal: DVec3,
    pub point: DVec3,
}

/// How a probe meets a primitive, if it does.
pub enum Meeting {
    None,
    Overlap(Overlap),
    /// With the normal of the struck face.
    Touch(Touch, DVec3),
}

/// The shortest line from a surface to the capsule's axis.
#[derive(Clone, Copy)]
pub struct Nearest {
    pub point: DVec3,
    pub to_axis: DVec3,
}

/// When a point at `offset` from a ball's centre, moving by `delta`, enters the ball.
#[inline]
pub fn enter_ball(offset: DVec3, delta: DVec3, radius: f64) -> Option<f64> {
    let closing = -offset.dot(delta);
    if closing <= 0.0 {
        return None;
    }
    let speed_squared = delta.length_squared();
    let closest_time = closing / speed_squared;
    let reached_squared = (offset + delta * closest_time.min(1.0)).length_squared();
    if reached_squared >= radius * radius {
        return None;
    }
    let start = offset.length();
    if reached_squared.sqrt() > radius.min(start) - GRAZE {
        return None;
    }
    // This form of the quadratic's root subtracts no two large, nearly equal terms.
    let miss_squared = (offset + delta * closest_time).length_squared();
    let root = (speed_squared * (radius * radius - miss_squared)).max(0.0).sqrt();
    Some(((start - radius) * (start + radius) / (closing + root)).max(0.0))
}

/// When something `gap` in front of a plane, whose gap changes by `rate`, reaches it.
#[inline]
pub fn enter_plane(gap: f64, rate: f64) -> Option<f64> {
    (gap >= -TOUCH && rate < -GRAZE && gap + rate < 0.0).then(|| (gap / -rate).max(0.0))
}

impl Probe {
    #[inline]
    pub fn new(capsule: Capsule, start: DVec3, end: DVec3) -> Self {
        Self {
            center: start,
            delta: end - start,
            up: DVec3::Z,
            half_axis: capsule.half_axis(),
            radius: capsule.radius,
        }
    }

    pub fn in_space_of(&self, pose: &Pose) -> Self {
        let inverse = pose.rotation.conjugate();
        Self {
            center: pose.to_local(self.center),
            delta: inverse * self.delta,
            up: inverse * self.up,
            ..*self
        }
    }

    /// Encloses the whole sweep, relative to the starting centre.
    #[inline]
    pub fn reach(&self) -> Bounds {
        let extent = self.up.abs() * self.half_axis + (self.radius + TOUCH);
        Bounds {
            min: self.delta.min(DVec3::ZERO) - extent,
            max: self.delta.max(DVec3::ZERO) + extent,
        }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        let reach = self.reach();
        Bounds { min: self.center + reach.min, max: self.center + reach.max }
    }

    /// How far the axis extends along a direction.
    #[inline]
    pub fn axis_extent(&self, normal: DVec3) -> f64 {
        self.half_axis * normal.dot(self.up).abs()
    }

    /// The end of the axis nearest a plane. Beside an upright plane it is the lower one.
    #[inline]
    pub fn leading_end(&self, normal: DVec3) -> DVec3 {
        let side = if normal.dot(self.up) < -PARALLEL { 1.0 } else { -1.0 };
        self.up * (side * self.half_axis)
    }

    /// The contact with a plane reached at `time`.
    #[inline]
    pub fn touch_plane(&self, normal: DVec3, time: f64) -> Touch {
        let point = self.delta * time + self.leading_end(normal) - normal * self.radius;
        Touch { time, normal, point }
    }

    /// Keeps the earlier contact and, of simultaneous ones, the lower.
    #[inline]
    fn offer(&self, best: &mut Option<Touch>, touch: Touch) {
        if best.as_ref().is_none_or(|held| self.is_better(&touch, held)) {
            *best = Some(touch);
        }
    }

    #[inline(never)]
    fn is_better(&self, touch: &Touch, held: &Touch) -> bool {
        let lead = (held.time - touch.time) * self.delta.length();
        let drop = (held.point - touch.point).dot(self.up);
        let same_side = held.normal.distance_squared(touch.normal) < PARALLEL;
        if lead.abs() <= TIE && same_side && drop.abs() > TOUCH { drop > 0.0 } else { lead > 0.0 }
    }

    /// Whether a point stays below the upper cap, so that the cap can't be first to meet it.
    #[inline]
    fn stays_low(&self, point: DVec3) -> bool {
        let (height, limit) = (point.dot(self.up), self.half_axis - CLEARANCE);
        height < limit && height - self.delta.dot(self.up) < limit
    }

    /// Sweeps the capsule's side and caps against a point.
    pub fn sweep_vertex(&self, vertex: DVec3, best: &mut Option<Touch>) {
        let across = |v: DVec3| v - self.up * v.dot(self.up);
        let (offset, delta) = (across(-vertex), across(self.delta));
        if let Some(time) = enter_ball(offset, delta, self.radius)
            && (vertex - self.delta * time).dot(self.up).abs() <= self.half_axis
        {
            let normal = (offset + delta * time).normalize_or(self.up);
            return self.offer(best, Touch { time, normal, point: vertex });
        }
        for &side in &[-self.half_axis, self.half_axis][..2 - usize::from(self.stays_low(vertex))] {
            let offset = self.up * side - vertex;
            if let Some(time) = enter_ball(offset, self.delta, self.radius) {
                let normal = (offset + self.delta * time).normalize_or(self.up);
                self.offer(best, Touch { time, normal, point: vertex });
            }
        }
    }

    /// Sweeps the capsule's caps and side against an edge, without its end points.
    pub fn sweep_edge(&self, a: DVec3, b: DVec3, best: &mut Option<Touch>) {
        let (along, length) = (b - a).normalize_and_length();
        let across = |v: DVec3| v - along * v.dot(along);
        let delta = across(self.delta);
        let caps = 2 - usize::from(self.stays_low(a) && self.stays_low(b));
        for &side in &[-self.half_axis, self.half_axis][..caps] {
            let from_a = self.up * side - a;
            let offset = across(from_a);
            let Some(time) = enter_ball(offset, delta, self.radius) else { continue };
            let at = (from_a + self.delta * time).dot(along);
            if (0.0..=length).contains(&at) {
                let normal = (offset + delta * time).normalize_or(self.up);
                self.offer(best, Touch { time, normal, point: a + along * at });
            }
        }

        // The side meets an edge in the upright plane that holds the edge.
        let sideways = along.cross(self.up);
        if sideways.dot(self.delta) == 0.0 {
            return;
        }
        let (normal, slant) = sideways.normalize_and_length();
        if slant < PARALLEL {
            return;
        }
        let normal = if normal.dot(a) > 0.0 { -normal } else { normal };
        let Some(time) = enter_plane(-normal.dot(a) - self.radius, normal.dot(self.delta)) else {
            return;
        };
        let level = self.up.cross(normal);
        let center = self.delta * time;
        let at = (center - a).dot(level) / along.dot(level);
        let point = a + along * at;
        if (0.0..=length).contains(&at) && (point - center).dot(self.up).abs() <= self.half_axis {
            self.offer(best, Touch { time, normal, point });
        }
    }

    /// The point of the axis nearest to `point`.
    #[inline]
    pub fn onto_axis(&self, point: DVec3) -> DVec3 {
        self.up * point.dot(self.up).clamp(-self.half_axis, self.half_axis)
    }

    /// The shortest line from an edge to the axis.
    pub fn nearest_on_edge(&self, a: DVec3, b: DVec3) -> Nearest {
        let edge = b - a;
        let onto_edge =
            |p: DVec3| a + edge * ((p - a).dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        let level = edge - self.up * edge.dot(self.up);
        let first = if level.length_squared() > PARALLEL * PARALLEL * edge.length_squared() {
            a + edge * (-a.dot(level) / level.length_squared()).clamp(0.0, 1.0)
        } else {
            onto_edge(-self.up * self.half_axis)
        };
        let point = onto_edge(self.onto_axis(first));
        Nearest { point, to_axis: self.onto_axis(point) - point }
    }

    /// The nearest of several edges.
    pub fn nearest_on_edges(&self, edges: impl Iterator<Item = (DVec3, DVec3)>) -> Option<Nearest> {
        edges
            .map(|(a, b)| self.nearest_on_edge(a, b))
            .min_by(|p, q| p.to_axis.length_squared().total_cmp(&q.to_axis.length_squared()))
    }

    /// The overlap with a surface that is `distance` from the axis, if it is more than a touch.
    pub fn overlap_at(&self, distance: f64, normal: DVec3, point: DVec3) -> Option<Overlap> {
        let depth = self.radius - distance;
        (depth > TOUCH).then_some(Overlap { depth, normal, point })
    }

    /// The overlap with a plane that is `distance` from the axis's leading end.
    pub fn overlap_plane(&self, distance: f64, normal: DVec3) -> Option<Overlap> {
        self.overlap_at(distance, normal, self.leading_end(normal) - normal * distance)
    }
}
