//! A quick test, in `f32` SIMD, that an upright capsule's sweep stays clear of a triangle.
//!
//! It only ever rules triangles out, with a wide margin. Every contact comes from the exact kernels.

use super::probe::Probe;
use super::tolerance::{CLEARANCE, CLEARANCE_SHARE};
use super::triangle::Triangle;
use glam::{DVec3, Mat4, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

/// Four planes, one to a lane: those that stand on a triangle's edges, facing out, and then its own.
#[derive(Clone, Copy, Debug)]
pub struct TrianglePlanes {
    x: Vec4,
    y: Vec4,
    z: Vec4,
    /// How far in front of each the origin is.
    w: Vec4,
}

/// The sweep of the axis's lower end, relative to the planes' origin.
pub struct SweepPath {
    start: Vec3A,
    delta: Vec3A,
    axis_length: f32,
    radius: f32,
    /// The radius with a margin for rounding, squared.
    reach_squared: f32,
}

impl SweepPath {
    #[inline]
    pub fn new(probe: &Probe, origin: DVec3) -> Self {
        let start = (probe.center - origin - DVec3::Z * probe.half_axis).as_vec3a();
        let (delta, radius) = (probe.delta.as_vec3a(), probe.radius as f32);
        let axis_length = 2.0 * probe.half_axis as f32;
        let size = (start.abs() + delta.abs()).element_sum() + axis_length + radius;
        let reach = radius + CLEARANCE as f32 + CLEARANCE_SHARE * size;
        Self { start, delta, axis_length, radius, reach_squared: reach * reach }
    }

    /// Whether it can go deep into many triangles, as a floor check does.
    #[inline]
    pub fn is_long(&self) -> bool {
        4.0 * self.delta.length_squared() > self.reach_squared
    }
}

impl TrianglePlanes {
    /// From corners that are relative to the origin.
    pub fn new(corners: [DVec3; 3]) -> Self {
        let ([a, b, c], normal) = (corners, Triangle::new(corners).normal);
        let plane = |facing: DVec3, point: DVec3| facing.extend(-facing.dot(point)).as_vec4();
        let side = |from: DVec3, to: DVec3| plane((to - from).cross(normal), from);
        let planes = Mat4::from_cols(side(a, b), side(b, c), side(c, a), plane(normal, a));
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = planes.transpose();
        let scale = (x * x + y * y + z * z).sqrt().recip();
        Self { x: x * scale, y: y * scale, z: z * scale, w: w * scale }
    }

    #[inline]
    fn along(&self, vector: Vec3A) -> Vec4 {
        self.x * vector.xxxx() + self.y * vector.yyyy() + self.z * vector.zzzz()
    }

    /// Whether the capsule is surely clear of the triangle from the start until `time`.
    ///
    /// Each lane tries one separating direction: from an edge's line toward where the axis's lower
    /// end stops, or in the last lane the triangle's normal. Any such direction is sound, so a
    /// poor one costs only time.
    #[inline]
    pub fn is_clear(&self, path: &SweepPath, time: f32) -> bool {
        let start = self.along(path.start) + self.w;
        let end = start + self.along(path.delta * time);
        let (out, up) = (end.max(Vec4::ZERO) * Vec4::new(1.0, 1.0, 1.0, 0.0), end.wwww());
        let along = |distances: Vec4| out * distances + up * distances.wwww();
        let length_squared = out * out + up * up;
        let least =
            along(start).min(length_squared) + along(self.z).min(Vec4::ZERO) * path.axis_length;
        (least * least.abs()).cmpgt(length_squared * path.reach_squared).any()
    }

    /// How far outside the triangle the lower cap meets its plane. The least is likely hit first.
    #[inline]
    pub fn miss(&self, path: &SweepPath) -> f32 {
        let (start, change) = (self.along(path.start) + self.w, self.along(path.delta));
        let time = (path.radius.copysign(start.w) - start.w) / change.w;
        let miss = Vec3A::from_vec4(start + change * time).max_element();
        if (0.0..=1.0).contains(&time) { miss } else { f32::INFINITY }
    }
}
