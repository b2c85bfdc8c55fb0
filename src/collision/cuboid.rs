//! The moving box, and its closed-form contacts with each kind of primitive.
//!
//! The places where its centre touches a triangle or a solid form a convex polyhedron, so a sweep
//! is a ray clipped by that polyhedron's planes. As with the capsule, all is relative to the start.

use super::body::Primitive;
use super::patch::Patch;
use super::polyhedron::Polyhedron;
use super::probe::{Meeting, Overlap, Probe, Touch, enter_ball, enter_plane};
use super::rod::Rod;
use super::round::Round;
use super::tolerance::{GRAZE, PARALLEL, SAME_NORMAL, TIE, TOUCH};
use super::triangle::Triangle;
use super::{Form, Pose, Rotator, UprightBox};
use glam::{DQuat, DVec3};

/// A box in the space of the body that it is tested against.
#[derive(Clone, Copy)]
pub struct Cuboid {
    /// The last is up.
    axes: [DVec3; 3],
    half_size: DVec3,
}

/// The path of the box's centre, clipped by planes that it must be behind to touch a primitive.
struct Clip<'a> {
    cuboid: &'a Cuboid,
    delta: DVec3,
    /// When it is behind them all, and when it first ceases to be. Shares of the sweep.
    enter: f64,
    leave: f64,
    /// The normal of the plane that it passes last, if it starts in front of any.
    entry: Option<DVec3>,
    /// Of the planes that it starts behind, the nearest: how far behind, and its normal.
    shallowest: (f64, DVec3),
}

impl Clip<'_> {
    /// Adds the plane for a primitive that ends at `extent` along `normal`. Gives `None` once the
    /// box is sure to miss. Of planes that tie, the first one added stands.
    #[inline(never)]
    fn plane(&mut self, normal: DVec3, extent: f64) -> Option<()> {
        let reach = self.cuboid.to_local(normal).abs().dot(self.cuboid.half_size);
        let (gap, rate) = (-extent - reach, normal.dot(self.delta));
        if gap >= -TOUCH {
            let time = enter_plane(gap, rate)?;
            if self.entry.is_none() || (time - self.enter) * -rate > TIE {
                self.entry = Some(normal);
            }
            self.enter = self.enter.max(time);
        } else {
            if rate > GRAZE {
                self.leave = self.leave.min((-gap - GRAZE) / rate);
            }
            if -gap < self.shallowest.0 - TIE {
                self.shallowest = (-gap, normal);
            }
        }
        (self.enter <= self.leave).then_some(())
    }

    /// Adds the planes on either side of some vertices, unless `direction` is too short to use.
    #[inline(never)]
    fn slab(&mut self, direction: DVec3, vertices: &[DVec3], origin: DVec3) -> Option<()> {
        let (normal, length) = direction.normalize_and_length();
        if length < PARALLEL {
            return Some(());
        }
        let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
        for &vertex in vertices {
            let along = normal.dot(vertex - origin);
            (least, most) = (least.min(along), most.max(along));
        }
        self.plane(normal, most)?;
        self.plane(-normal, -least)
    }

    /// The normal of the contact or of the way out, and where the box's centre then is.
    fn contact(&self) -> (DVec3, DVec3) {
        let (depth, out) = self.shallowest;
        self.entry.map_or((out, out * depth), |normal| (normal, self.delta * self.enter))
    }

    fn meeting(&self, point: DVec3, impact_normal: DVec3) -> Meeting {
        let (depth, out) = self.shallowest;
        match self.entry {
            Some(normal) => {
                Meeting::Touch(Touch { time: self.enter, normal, point }, impact_normal)
            }
            None => Meeting::Overlap(Overlap { depth, normal: out, point }),
        }
    }
}

impl Cuboid {
    pub fn new(UprightBox { half_size, yaw }: UprightBox) -> Self {
        let ahead = Rotator::from_yaw(yaw).quat() * DVec3::X;
        Self { axes: [ahead, DVec3::new(-ahead.y, ahead.x, 0.0), DVec3::Z], half_size }
    }

    /// The sweep of a capsule that encloses it. What that can't reach need not be tested.
    pub fn enclosing(&self, start: DVec3, end: DVec3) -> Probe {
        let (half_axis, radius) = (self.half_size.z, self.half_size.truncate().length());
        Probe { center: start, delta: end - start, up: DVec3::Z, half_axis, radius }
    }

    #[inline(never)]
    fn to_local(self, vector: DVec3) -> DVec3 {
        DVec3::new(self.axes[0].dot(vector), self.axes[1].dot(vector), self.axes[2].dot(vector))
    }

    #[inline(never)]
    fn to_outer(self, local: DVec3) -> DVec3 {
        self.axes[0] * local.x + self.axes[1] * local.y + self.axes[2] * local.z
    }

    /// Its overlap with a primitive, or else their first contact. One after `horizon` may be left
    /// out. `probe` is the enclosing capsule, in the space of a body that is turned by `rotation`.
    #[inline(never)]
    pub fn meet(
        mut self,
        primitive: &Primitive<'_>,
        probe: &Probe,
        rotation: Option<&DQuat>,
        horizon: f64,
        work: &mut usize,
    ) -> Meeting {
        if let Some(rotation) = rotation {
            self.axes.iter_mut().for_each(|axis| *axis = rotation.conjugate() * *axis);
        }
        let clip = &mut Clip {
            cuboid: &self,
            delta: probe.delta,
            enter: 0.0,
            leave: horizon,
            entry: None,
            shallowest: (f64::INFINITY, probe.up),
        };
        *work += super::cost::BOX_TEST;
        match primitive {
            Primitive::Triangle(triangle) => self.meet_triangle(triangle, clip),
            Primitive::Polyhedron(solid) => self.meet_solid(solid, probe.center, clip, work),
            Primitive::Round(round) => self.meet_round(round, probe),
            Primitive::Rod(rod) => self.meet_rod(rod, probe, work),
        }
        .unwrap_or(Meeting::None)
    }

    fn meet_triangle(&self, triangle: &Triangle, clip: &mut Clip<'_>) -> Option<Meeting> {
        let ((facing, height), corners) = (triangle.facing(), &triangle.corners);
        clip.slab(facing, corners, DVec3::ZERO)?;
        let behind_face = clip.shallowest;
        for &axis in self.axes.iter().rev() {
            clip.slab(axis, corners, DVec3::ZERO)?;
        }
        for (a, b) in triangle.edges() {
            let along = (b - a).normalize();
            for &axis in &self.axes {
                clip.slab(along.cross(axis), corners, DVec3::ZERO)?;
            }
        }
        // As with the capsule, a triangle that the axis pierces is left along its normal.
        let rise = -height / facing.dot(self.axes[2]);
        let pierced = self.axes[2] * rise;
        if clip.entry.is_none() && rise.abs() <= self.half_size.z && triangle.covers(pierced) {
            clip.shallowest = behind_face;
            return Some(clip.meeting(pierced, facing));
        }
        let (normal, center) = clip.contact();
        let side = if facing.dot(normal) < -PARALLEL { -facing } else { facing };
        Some(clip.meeting(self.point_within(corners, center), side))
    }

    /// The point that stands for the part of a face or a line that touches the box at `center`.
    fn point_within(&self, corners: &[DVec3], center: DVec3) -> DVec3 {
        let mut patch = Patch::new(corners);
        for (&axis, half) in self.axes.iter().zip(self.half_size.to_array()) {
            patch.keep_behind(axis, half + axis.dot(center));
            patch.keep_behind(-axis, half - axis.dot(center));
        }
        patch.point(center, self.axes[2])
    }

    /// In the box's axes, this is a capsule that is swept the other way against a solid.
    fn meet_rod(&self, rod: &Rod, probe: &Probe, work: &mut usize) -> Option<Meeting> {
        let (points, triangles) =
            Form::Box(2.0 * self.half_size.max(DVec3::splat(TOUCH))).triangles().ok()?;
        let solid = Polyhedron::new(&points, &triangles, &Pose::default())?;
        *work += super::cost::BOX_TEST + solid.work();
        let (a, b) = (rod.ends[0] - probe.center, rod.ends[1] - probe.center);
        let (up, length) = self.to_local(b - a).normalize_and_length();
        let (center, delta) = (self.to_local(a.midpoint(b)), -self.to_local(probe.delta));
        let mut meeting = solid
            .meet(&Probe { center, delta, up, half_axis: length / 2.0, radius: rod.radius }, 1.0);
        let (normal, point, time, depth) = match &mut meeting {
            Meeting::None => return None,
            Meeting::Touch(Touch { time, normal, point }, _) => (normal, point, *time, 0.0),
            Meeting::Overlap(Overlap { depth, normal, point }) => (normal, point, 0.0, *depth),
        };
        *normal = -self.to_outer(*normal);
        let out = *normal * rod.radius;
        *point = self.point_within(&[a + out, b + out], probe.delta * time + *normal * depth);
        if let Meeting::Touch(touch, impact_normal) = &mut meeting {
            *impact_normal = touch.normal;
        }
        Some(meeting)
    }

    fn meet_solid(
        &self,
        solid: &Polyhedron,
        origin: DVec3,
        clip: &mut Clip<'_>,
        work: &mut usize,
    ) -> Option<Meeting> {
        for (normal, height) in solid.heights(origin) {
            clip.plane(normal, -height)?;
        }
        for &axis in self.axes.iter().rev() {
            clip.slab(axis, solid.vertices(), origin)?;
        }
        for &axis in &self.axes {
            for along in solid.outline(axis) {
                *work += solid.vertices().len() / 4;
                clip.slab(along.cross(axis), solid.vertices(), origin)?;
            }
        }
        let (normal, center) = clip.contact();
        let mut patch = self.face_against(normal, center);
        for (normal, height) in solid.heights(origin) {
            patch.keep_behind(normal, -height);
        }
        let point = patch.point(center, self.axes[2]);
        // The face with the contact's normal, or else the most opposed of those that meet there.
        let mut struck = (f64::INFINITY, normal);
        for (face, height) in solid.heights(origin + point) {
            let is_same = face.abs_diff_eq(normal, SAME_NORMAL);
            let rank = if is_same { f64::NEG_INFINITY } else { face.dot(clip.delta) };
            if height >= -2.0 * TOUCH && rank < struck.0 {
                struck = (rank, face);
            }
        }
        Some(clip.meeting(point, struck.1))
    }

    /// The face that holds whatever part of the box touches a plane with this normal.
    fn face_against(&self, normal: DVec3, center: DVec3) -> Patch {
        let local = self.to_local(normal);
        let square = local.abs().max_position();
        let mut corner = self.half_size * -local.signum();
        let mut corners = [DVec3::ZERO; 4];
        for (index, placed) in corners.iter_mut().enumerate() {
            *placed = center + self.to_outer(corner);
            corner[(square + 1 + index % 2) % 3] *= -1.0;
        }
        Patch::new(&corners)
    }

    /// In the box's axes, this is a ball against a box that is taller by the round's straight part.
    fn meet_round(&self, round: &Round, probe: &Probe) -> Option<Meeting> {
        let half = self.half_size + DVec3::Z * round.half_axis;
        let (start, delta) =
            (self.to_local(round.center - probe.center), -self.to_local(probe.delta));
        let beyond = |center: DVec3| center - center.clamp(-half, half);
        let (mut toward, mut distance) = beyond(start).normalize_and_length();
        if distance == 0.0 {
            let axis = (half - start.abs()).min_position();
            toward = DVec3::AXES[axis] * start[axis].signum();
            distance = start[axis].abs() - half[axis];
        }
        let depth = round.radius - distance;
        if depth > TOUCH {
            let normal = -self.to_outer(toward);
            let point = round.surface_point(probe, normal * depth, normal);
            return Some(Meeting::Overlap(Overlap { depth, normal, point }));
        }
        // Each face, edge and corner lies on one side of the box, or on neither, along each axis.
        let mut first = (f64::INFINITY, DVec3::ZERO);
        for feature in 0..27 {
            let side = |step: i32| f64::from(feature / step % 3 - 1);
            let sides = DVec3::new(side(1), side(3), side(9));
            let (offset, closing) = ((start - sides * half) * sides.abs(), delta * sides.abs());
            let Some(time) = enter_ball(offset, closing, round.radius) else { continue };
            let toward = offset + closing * time;
            if time < first.0 && toward.abs_diff_eq(beyond(start + delta * time), TOUCH) {
                first = (time, toward);
            }
        }
        let (time, normal) = (first.0, -self.to_outer(first.1).try_normalize()?);
        let point = round.surface_point(probe, probe.delta * time, normal);
        Some(Meeting::Touch(Touch { time, normal, point }, normal))
    }
}
