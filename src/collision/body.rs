//! A rigid set of primitives under one BVH.

use super::polyhedron::Polyhedron;
use super::probe::{Overlap, Probe, Touch};
use super::round::Round;
use super::tolerance::ON_PLANE;
use super::triangle::{Triangle, has_area, longest_edge_first};
use super::{Form, Pose, ShapeError};
use glam::DVec3;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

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

    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn contains(&self, point: DVec3) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Rounded outward to `f32`, whose step is an eighth of a centimetre at 20 km.
    pub fn aabb(&self) -> Aabb {
        let round = |v: DVec3, step: fn(f32) -> f32| {
            Vector::from_array(v.to_array().map(|c| step(c as f32)))
        };
        Aabb::new(round(self.min, f32::next_down), round(self.max, f32::next_up))
    }
}

/// One convex piece. A triangle is already relative to the probe's centre.
#[derive(Clone, Copy)]
pub enum Primitive<'a> {
    Triangle(Triangle),
    Polyhedron(&'a Polyhedron),
    Round(Round),
}

impl Primitive<'_> {
    pub fn overlap(&self, probe: &Probe) -> Option<Overlap> {
        match self {
            Self::Triangle(triangle) => triangle.overlap(probe),
            Self::Polyhedron(solid) => solid.overlap(probe),
            Self::Round(round) => round.overlap(probe),
        }
    }

    pub fn sweep(&self, probe: &Probe) -> Option<Touch> {
        match self {
            Self::Triangle(triangle) => triangle.sweep(probe),
            Self::Polyhedron(solid) => solid.sweep(probe),
            Self::Round(round) => round.sweep(probe),
        }
    }

    /// The sweep of a probe with no size.
    pub fn ray(&self, probe: &Probe) -> Option<Touch> {
        match self {
            Self::Triangle(triangle) => triangle.ray(probe.delta),
            Self::Polyhedron(solid) => solid.ray(probe.center, probe.delta),
            Self::Round(round) => round.sweep(probe),
        }
    }
}

#[derive(Debug)]
enum Solid {
    Polyhedron(Polyhedron),
    Round(Round),
}

/// Leaves of the BVH number the triangles first, then the solids.
#[derive(Debug, Default)]
pub struct Body {
    vertices: Vec<DVec3>,
    /// Each with the index of its shape.
    triangles: Vec<([u32; 3], u32)>,
    solids: Vec<(Solid, u32)>,
    bvh: Bvh,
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
        if let Form::Sphere(radius) = *form {
            form.check()?;
            let round = Round { center: pose.position, radius, half_axis: 0.0 };
            self.solids.push((Solid::Round(round), shape));
            return Ok(());
        }
        let (points, triangles) = form.triangles()?;
        if matches!(form, Form::Mesh(..)) {
            let first = self.vertices.len() as u32;
            self.vertices.extend(points.iter().map(|&p| pose.to_world(p)));
            self.triangles.reserve(triangles.len());
            for triangle in triangles.iter() {
                let indices = longest_edge_first(triangle.map(|i| i + first), &self.vertices);
                if has_area(self.corners(indices)) {
                    self.triangles.push((indices, shape));
                }
            }
        } else {
            let solid = Polyhedron::new(&points, &triangles, pose).ok_or(ShapeError::FlatHull)?;
            self.solids.push((Solid::Polyhedron(solid), shape));
        }
        Ok(())
    }

    pub fn finish(&mut self) {
        let triangles =
            self.triangles.iter().map(|&(indices, _)| Bounds::of(&self.corners(indices)));
        let solids = self.solids.iter().map(|(solid, _)| match solid {
            Solid::Polyhedron(solid) => solid.bounds(),
            Solid::Round(round) => round.bounds(),
        });
        let leaves = triangles.chain(solids).map(|bounds| bounds.grown(ON_PLANE).aabb());
        self.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves.enumerate());
    }

    /// No part of the body is farther than this from its origin.
    pub fn radius(&self) -> f64 {
        let aabb = self.bvh.root_aabb();
        if self.bvh.is_empty() {
            0.0
        } else {
            aabb.mins.abs().max(aabb.maxs.abs()).as_dvec3().length()
        }
    }

    fn corners(&self, indices: [u32; 3]) -> [DVec3; 3] {
        indices.map(|i| self.vertices[i as usize])
    }

    /// Visits each primitive that the probe may reach, with the index of its shape.
    pub fn near(&self, probe: &Probe, mut visit: impl FnMut(usize, Primitive<'_>)) {
        let aabb = probe.bounds().aabb();
        for leaf in self.bvh.intersect_aabb(&aabb) {
            let leaf = leaf as usize;
            let (primitive, shape) = match self.triangles.get(leaf) {
                Some(&(indices, shape)) => {
                    let corners = self.corners(indices).map(|corner| corner - probe.center);
                    (Primitive::Triangle(Triangle::new(corners)), shape)
                }
                None => match &self.solids[leaf - self.triangles.len()] {
                    (Solid::Polyhedron(solid), shape) => (Primitive::Polyhedron(solid), *shape),
                    (Solid::Round(round), shape) => (Primitive::Round(*round), *shape),
                },
            };
            visit(shape as usize, primitive);
        }
    }
}
