//! Axis-aligned boxes: exact ones, and quick ones for finding candidates.

use glam::{DVec3, Vec3A, Vec3Swizzles, Vec4};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub fn of(points: &[DVec3]) -> Self {
        let empty = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        points.iter().fold(empty, |all, &p| Self { min: all.min.min(p), max: all.max.max(p) })
    }

    #[inline]
    pub fn of_triangle(&[a, b, c]: &[DVec3; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub fn contains(&self, point: DVec3) -> bool {
        self.intersects(&Self { min: point, max: point })
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        let ordered = |a: DVec3, b: DVec3| a.x <= b.x && a.y <= b.y && a.z <= b.z;
        ordered(self.min, other.max) && ordered(other.min, self.max)
    }

    /// Rounding keeps the order of numbers, so boxes that meet still do after it.
    #[inline]
    pub fn aabb(&self) -> Aabb {
        Aabb { min: self.min.as_vec3a(), max: self.max.as_vec3a() }
    }
}

/// An axis-aligned box in `f32`, which is tested in a few SIMD instructions.
#[derive(Clone, Copy, Debug)]
pub struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub fn encloses(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    #[inline]
    pub fn joined(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Four boxes, one to a lane.
#[derive(Clone, Copy)]
struct Four {
    min: [Vec4; 3],
    max: [Vec4; 3],
}

impl Four {
    const EMPTY: Self = Self { min: [Vec4::INFINITY; 3], max: [Vec4::NEG_INFINITY; 3] };

    /// A bit for each that meets a box.
    #[inline]
    fn meeting(&self, Aabb { min, max }: &Aabb) -> u32 {
        let on = |axis: usize, low, high| self.min[axis].cmple(high) & self.max[axis].cmpge(low);
        (on(0, min.xxxx(), max.xxxx())
            & on(1, min.yyyy(), max.yyyy())
            & on(2, min.zzzz(), max.zzzz()))
        .bitmask()
    }
}

/// A list of boxes that is searched four at a time.
#[derive(Default)]
pub struct AabbList {
    fours: Vec<Four>,
    count: usize,
}

impl AabbList {
    pub fn clear(&mut self) {
        self.fours.clear();
        self.count = 0;
    }

    #[inline]
    pub fn push(&mut self, aabb: &Aabb) {
        let lane = self.count % 4;
        if lane == 0 {
            self.fours.push(Four::EMPTY);
        }
        let Four { min, max } = &mut self.fours[self.count / 4];
        let set = |lanes: &mut [Vec4; 3], corner: Vec3A| {
            (lanes[0].as_mut()[lane], lanes[1].as_mut()[lane], lanes[2].as_mut()[lane]) =
                corner.into();
        };
        set(min, aabb.min);
        set(max, aabb.max);
        self.count += 1;
    }

    #[inline]
    pub fn meets(&self, index: usize, aabb: &Aabb) -> bool {
        self.fours[index / 4].meeting(aabb) >> (index % 4) & 1 == 1
    }

    /// The indices of those that meet a box. They are found 64 at a time, without a branch on each.
    #[inline]
    pub fn meeting(&self, aabb: &Aabb) -> impl Iterator<Item = usize> {
        let (mut batches, mut found, mut first) = (self.fours.chunks(16).enumerate(), 0u64, 0);
        std::iter::from_fn(move || {
            while found == 0 {
                let (batch, fours) = batches.next()?;
                first = 64 * batch;
                found = fours.iter().rfold(0, |all, four| all << 4 | u64::from(four.meeting(aabb)));
            }
            let index = first + found.trailing_zeros() as usize;
            found &= found - 1;
            Some(index)
        })
    }
}
