//! A rigid set of primitives under one BVH.

use super::bounds::{Aabb, Bounds};
use super::bvh::Bvh;
use super::polyhedron::Polyhedron;
use super::probe::{Meeting, Probe};
use super::rod::Rod;
use super::round::Round;
use super::tolerance::ON_PLANE;
use super::triangle::{Triangle, has_area, longest_edge_first};
use super::{Form, Pose, ShapeError};
use glam::{DVec3, Vec3A};

/// One convex piece. A triangle is already relative to the probe's centre.
#[derive(Clone, Copy)]
pub enum Primitive<'a> {
    Triangle(Triangle),
    Polyhedron(&'a Polyhedron),
    Round(Round),
    Rod(&'a Rod),
}

impl Primitive<'_> {
    /// Its overlap with the probe, or else their first contact. One after `horizon` may be left out.
    #[inline(always)]
    pub fn meet(&self, probe: &Probe, horizon: f64) -> Meeting {
        match self {
            Self::Triangle(triangle) => triangle.meet(probe),
            Self::Polyhedron(solid) if probe.radius > 0.0 => solid.meet(probe, horizon),
            Self::Polyhedron(solid) => solid.meet_ray(probe),
            Self::Round(round) => round.meet(probe),
            Self::Rod(rod) => rod.meet(probe),
        }
    }
}

#[derive(Debug)]
enum Solid {
    Polyhedron(Polyhedron),
    Round(Round),
    Rod(Rod),
}

/// Its pieces are numbered with the triangles first, then the solids.
#[derive(Debug, Default)]
pub struct Body {
    vertices: Vec<DVec3>,
    /// Each with the index of its shape.
    triangles: Vec<([u32; 3], u32)>,
    solids: Vec<(Solid, u32, Aabb)>,
    pub bvh: Bvh,
}

#[inline]
fn padded(bounds: Bounds) -> Aabb {
    bounds.grown(ON_PLANE).aabb()
}

impl Body {
    /// Adds a form at a pose. Queries see it after `finish`.
    pub fn add(&mut self, shape: usize, form: &Form, pose: &Pose) -> Result<(), ShapeError> {
        if let Form::Stairs(size, steps) = *form {
            form.check()?;
            return super::shape::stair_columns(size, steps)
                .try_for_each(|column| self.add(shape, &column, pose));
        }
        let shape = shape as u32;
        if let Form::Capsule(radius, height) = *form
            && height - 2.0 * radius > ON_PLANE
        {
            form.check()?;
            let end = DVec3::Z * (height / 2.0 - radius);
            let rod = Rod { ends: [pose.to_world(-end), pose.to_world(end)], radius };
            self.solids.push((Solid::Rod(rod), shape, padded(rod.bounds())));
            return Ok(());
        }
        if let Form::Sphere(radius) | Form::Capsule(radius, _) = *form {
            form.check()?;
            let round = Round { center: pose.position, radius, half_axis: 0.0 };
            self.solids.push((Solid::Round(round), shape, padded(round.bounds())));
            return Ok(());
        }
        let (points, triangles) = form.triangles()?;
        if matches!(form, Form::Mesh(..)) {
            let first = self.vertices.len() as u32;
            self.vertices.extend(points.iter().map(|&p| pose.to_world(p)));
            self.triangles.reserve(triangles.len());
            for &[a, b, c] in triangles.iter() {
                let indices = longest_edge_first([a + first, b + first, c + first], &self.vertices);
                if has_area(self.corners(indices)) {
                    self.triangles.push((indices, shape));
                }
            }
        } else {
            let solid = Polyhedron::new(&points, &triangles, pose).ok_or(ShapeError::FlatHull)?;
            let aabb = padded(solid.bounds());
            self.solids.push((Solid::Polyhedron(solid), shape, aabb));
        }
        Ok(())
    }

    /// A body of one shape alone.
    pub fn of(shape: usize, form: &Form, pose: &Pose) -> Result<Self, ShapeError> {
        let mut body = Self::default();
        body.add(shape, form, pose)?;
        body.finish();
        Ok(body)
    }

    /// One shape's pieces as a body of their own, in the space of a pose.
    pub fn part(&self, shape: usize, pose: &Pose) -> Self {
        let (mut part, shape) = (Self::default(), shape as u32);
        // A shape's vertices were added together.
        let triangles = || self.triangles.iter().filter(|(_, owner)| *owner == shape);
        let indices = || triangles().flat_map(|&(indices, _)| indices);
        if let Some((first, last)) = indices().min().zip(indices().max()) {
            let vertices = &self.vertices[first as usize..=last as usize];
            part.vertices = vertices.iter().map(|&vertex| pose.to_local(vertex)).collect();
            part.triangles = triangles()
                .map(|(indices, _)| (indices.map(|index| index - first), shape))
                .collect();
        }
        for (solid, ..) in self.solids.iter().filter(|(_, owner, _)| *owner == shape) {
            let (bounds, solid) = match solid {
                Solid::Polyhedron(solid) => {
                    let solid = solid.in_space_of(pose);
                    (solid.bounds(), Solid::Polyhedron(solid))
                }
                Solid::Round(round) => {
                    let round = Round { center: pose.to_local(round.center), ..*round };
                    (round.bounds(), Solid::Round(round))
                }
                Solid::Rod(Rod { ends: [a, b], radius }) => {
                    let rod = Rod { ends: [pose.to_local(*a), pose.to_local(*b)], radius: *radius };
                    (rod.bounds(), Solid::Rod(rod))
                }
            };
            part.solids.push((solid, shape, padded(bounds)));
        }
        part.finish();
        part
    }

    pub fn finish(&mut self) {
        self.bvh = Bvh::new(self.triangles.len() + self.solids.len(), &|piece| self.aabb_of(piece));
    }

    /// No part of the body is farther than this from its origin.
    pub fn radius(&self) -> f64 {
        let Aabb { min, max } = self.bvh.aabb();
        let farthest = (-min).max(max).max(Vec3A::ZERO).as_dvec3().length();
        farthest * (1.0 + f64::from(f32::EPSILON))
    }

    #[inline]
    fn corners(&self, [a, b, c]: [u32; 3]) -> [DVec3; 3] {
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    #[inline]
    pub fn is_triangle(&self, piece: usize) -> bool {
        piece < self.triangles.len()
    }

    #[inline]
    pub fn corners_from(&self, triangle: usize, origin: DVec3) -> [DVec3; 3] {
        let [a, b, c] = self.corners(self.triangles[triangle].0);
        [a - origin, b - origin, c - origin]
    }

    #[inline]
    pub fn aabb_of(&self, piece: usize) -> Aabb {
        match self.triangles.get(piece) {
            Some(&(indices, _)) => padded(Bounds::of_triangle(&self.corners(indices))),
            None => self.solids[piece - self.triangles.len()].2,
        }
    }

    /// The index of a piece's shape, and the piece as a probe at `center` tests it.
    #[inline(always)]
    pub fn piece(&self, piece: usize, center: DVec3) -> (usize, Primitive<'_>) {
        if let Some(&(_, shape)) = self.triangles.get(piece) {
            let triangle = Triangle::new(self.corners_from(piece, center));
            return (shape as usize, Primitive::Triangle(triangle));
        }
        match &self.solids[piece - self.triangles.len()] {
            (Solid::Polyhedron(solid), shape, _) => (*shape as usize, Primitive::Polyhedron(solid)),
            (Solid::Round(round), shape, _) => (*shape as usize, Primitive::Round(*round)),
            (Solid::Rod(rod), shape, _) => (*shape as usize, Primitive::Rod(rod)),
        }
    }

    /// Visits each piece that the probe may reach.
    pub fn near(&self, probe: &Probe, visit: &mut dyn FnMut(usize)) {
        let aabb = probe.bounds().aabb();
        self.bvh.search(
            |node| node.meets(&aabb),
            |piece| {
                if self.aabb_of(piece).meets(&aabb) {
                    visit(piece);
                }
            },
        );
    }
}
