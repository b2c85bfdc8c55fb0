//! A two-sided triangle.

use super::Bounds;
use super::probe::{Meeting, Overlap, Probe, Touch, enter_plane};
use super::tolerance::{GRAZE, MIN_TRIANGLE_HEIGHT, ON_PLANE, TOUCH};
use glam::DVec3;

/// The corners are ordered so that the first edge is the longest.
#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [DVec3; 3],
    /// By the right-hand rule over the corners.
    pub normal: DVec3,
}

/// Rotates a triangle's indices to put its longest edge first.
#[inline]
pub fn longest_edge_first([a, b, c]: [u32; 3], points: &[DVec3]) -> [u32; 3] {
    let length = |from: u32, to: u32| points[from as usize].distance_squared(points[to as usize]);
    let (ab, bc, ca) = (length(a, b), length(b, c), length(c, a));
    if ca >= ab && ca >= bc {
        [c, a, b]
    } else if bc >= ab {
        [b, c, a]
    } else {
        [a, b, c]
    }
}

/// From the longest edge to the opposite corner, square to that edge.
#[inline]
fn altitude([a, b, c]: [DVec3; 3]) -> DVec3 {
    let (base, side) = (b - a, c - a);
    side - base * (side.dot(base) / base.length_squared())
}

/// Whether corners with the longest edge first enclose any area.
#[inline]
pub fn has_area(corners: [DVec3; 3]) -> bool {
    corners[0] != corners[1] && altitude(corners).length() > MIN_TRIANGLE_HEIGHT
}

impl Triangle {
    /// Takes corners with area, the longest edge first.
    #[inline]
    pub fn new(corners: [DVec3; 3]) -> Self {
        // Built on the altitude, a sliver's normal can err only about its long edge, harmlessly.
        let normal = (corners[1] - corners[0]).cross(altitude(corners)).normalize_or(DVec3::Z);
        Self { corners, normal }
    }

    pub fn edges(&self) -> [(DVec3, DVec3); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }

    #[inline]
    pub fn covers(&self, point: DVec3) -> bool {
        let within = |a: DVec3, b: DVec3| (b - a).cross(point - a).dot(self.normal) >= 0.0;
        let [a, b, c] = self.corners;
        within(a, b) && within(b, c) && within(c, a)
    }

    /// The normal on the probe's side, and the distance of its centre from the plane.
    #[inline]
    pub fn facing(&self) -> (DVec3, f64) {
        let height = -self.normal.dot(self.corners[0]);
        // Centred in a floor, up is the likelier way out.
        let flip = height < 0.0 || (height == 0.0 && self.normal.z < 0.0);
        if flip { (-self.normal, -height) } else { (self.normal, height) }
    }

    /// The overlap, or else the first contact.
    #[inline]
    pub fn meet(&self, probe: &Probe) -> Meeting {
        let (normal, height) = self.facing();
        let gap = height - probe.axis_extent(normal) - probe.radius;
        if gap < -TOUCH {
            if let Some(overlap) = self.overlap(probe) {
                return Meeting::Overlap(overlap);
            }
        } else if probe.radius > 0.0 {
            let Some(time) = enter_plane(gap, normal.dot(probe.delta)) else {
                return Meeting::None;
            };
            let touch = probe.touch_plane(normal, time);
            if self.covers(touch.point) {
                return Meeting::Touch(touch, normal);
            }
        }
        let touch = if probe.radius > 0.0 { self.sweep_rim(probe) } else { self.ray(probe.delta) };
        let side = |touch: &Touch| {
            if self.normal.dot(touch.normal) < 0.0 { -self.normal } else { self.normal }
        };
        touch.map_or(Meeting::None, |touch| Meeting::Touch(touch, side(&touch)))
    }

    /// A triangle that the axis pierces is left along its normal, never past an edge, because a
    /// neighbour usually lies there.
    #[inline(never)]
    fn overlap(&self, probe: &Probe) -> Option<Overlap> {
        let (normal, height) = self.facing();
        let distance = height - probe.axis_extent(normal);
        let end = probe.leading_end(normal);
        let on_plane = if distance >= 0.0 {
            end - normal * distance
        } else {
            end * (height / (height - distance))
        };
        if self.covers(on_plane) {
            return probe.overlap_at(distance, normal, on_plane);
        }
        let nearest = probe.nearest_on_edges(self.edges().into_iter())?;
        let (direction, gap) = nearest.to_axis.normalize_and_length();
        if gap < ON_PLANE {
            return probe.overlap_at(distance.min(gap), normal, nearest.point);
        }
        probe.overlap_at(gap, direction, nearest.point)
    }

    /// First contact with an edge or a corner.
    #[inline(never)]
    fn sweep_rim(&self, probe: &Probe) -> Option<Touch> {
        let mut best = None;
        for (a, b) in self.edges() {
            probe.sweep_edge(a, b, &mut best);
            probe.sweep_vertex(a, &mut best);
        }
        best
    }

    /// Where a ray from the origin crosses this triangle.
    #[inline(never)]
    fn ray(&self, delta: DVec3) -> Option<Touch> {
        let (normal, height) = self.facing();
        let rate = normal.dot(delta);
        if rate > -GRAZE || height + rate > 0.0 {
            return None;
        }
        let time = height / -rate;
        let point = delta * time;
        let within = |&(a, b): &(DVec3, DVec3)| {
            (b - a).cross(point - a).dot(self.normal) >= -ON_PLANE * a.distance(b)
        };
        // The margin on the edges reaches far past a needle's tip; the box cuts it off.
        let near = Bounds::of_triangle(&self.corners).grown(ON_PLANE).contains(point);
        (near && self.edges().iter().all(within)).then_some(Touch { time, normal, point })
    }
}
