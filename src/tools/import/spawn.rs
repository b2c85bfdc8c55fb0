//! Choosing a place to start: in the playable space, with head room, and in the open.

use super::ground::{Ground, Place};
use super::pieces::area;
use super::survey::{Survey, height_over};
use crate::collision::{Bounds, Form, Pose, Shape};
use crate::math::{Random, flat, flat_direction, turned, wrap_degrees};
use glam::DVec3;

/// Points tried on the walkable area, then more of them if none would do.
const SAMPLES: [usize; 2] = [256, 4096];

/// Points tried on the best region, however small a part of the walkable area that is.
const REGION_SAMPLES: usize = 128;

/// Headings in which the way is measured, and the strides along each.
const HEADINGS: u32 = 8;
const STRIDES: usize = 6;

/// Triangles that sweeps may test in all, which takes about a second. Then the best so far will do.
const MAX_WORK: usize = 40_000_000;

/// Queries that standing on a point takes, and that measuring the ways from it takes.
const STANDING_QUERIES: usize = 4;
const WALKING_QUERIES: usize = 3 * HEADINGS as usize * STRIDES;

/// What a place gains, beside the 1 of open ground all round, for being in the best region.
const MAIN_REGION: f64 = 3.0;

/// What it loses for being as far as can be from the level's middle; for being as high as can be;
/// for facing down, as undersides do; for each unit of its normal's z
/// short of 1; and for being inside a closed mesh.
const OFF_CENTRE: f64 = 0.5;
const HIGH_UP: f64 = 0.2;
const UNDERSIDE: f64 = 0.5;
const SLOPING: f64 = 2.0;
const INSIDE: f64 = 10.0;

struct Sample {
    point: DVec3,
    normal_z: f64,
    /// Its score, but for how open it is.
    promise: f64,
    /// Triangles within a capsule's reach.
    crowd: usize,
    /// The height of the nearest mesh over it, and whether that is the back of a face that looks up.
    roof: (f64, bool),
}

/// Visits the triangles of some shapes in the world, and tells whether each is a mesh's.
pub fn each_triangle(shapes: &[Shape], visit: &mut dyn FnMut([DVec3; 3], bool)) {
    for shape in shapes {
        let Ok((vertices, triangles)) = shape.form.triangles() else { continue };
        let pose = Pose { position: shape.center, rotation: shape.rotation.quat() };
        let vertices: Vec<_> = vertices.iter().map(|&vertex| pose.to_world(vertex)).collect();
        for triangle in triangles.iter() {
            visit(triangle.map(|at| vertices[at as usize]), matches!(shape.form, Form::Mesh(..)));
        }
    }
}

pub struct Search<'a> {
    pub ground: &'a Ground,
    pub shapes: &'a [Shape],
    /// Whatever reaches far outside these is the sky.
    pub bounds: Bounds,
}

impl Search<'_> {
    fn middle(&self) -> DVec3 {
        self.bounds.min.midpoint(self.bounds.max)
    }

    /// As `each_triangle`, without the sky.
    fn each_triangle(&self, visit: &mut dyn FnMut([DVec3; 3], bool)) {
        let near = self.bounds.grown(self.ground.capsule.half_height);
        each_triangle(self.shapes, &mut |corners, is_mesh| {
            if corners.iter().all(|&corner| near.contains(corner)) {
                visit(corners, is_mesh);
            }
        });
    }

    /// Visits each walkable triangle with its area and its normal's z.
    fn each_floor(&self, visit: &mut dyn FnMut([DVec3; 3], f64, f64)) {
        self.each_triangle(&mut |corners, is_mesh| {
            let up = area(corners).normalize_or_zero().z;
            // A mesh may be wound either way, but a solid's underside is never ground.
            if (if is_mesh { up.abs() } else { up }) >= self.ground.walkable_z.max(f64::EPSILON) {
                visit(corners, area(corners).length(), up);
            }
        });
    }

    fn sample(&self, point: DVec3, up: f64, survey: &Survey) -> Sample {
        let size =
            (self.bounds.max - self.bounds.min).max(DVec3::splat(self.ground.capsule.half_height));
        let promise = MAIN_REGION * survey.share_at(point, self.ground.step).sqrt()
            - OFF_CENTRE * flat(point - self.middle()).length() / flat(size).length()
            - HIGH_UP * (point.z - self.bounds.min.z) / size.z
            - SLOPING * (1.0 - up.abs())
            - if up < 0.0 { UNDERSIDE } else { 0.0 };
        Sample { point, normal_z: up.abs(), promise, crowd: 0, roof: (f64::INFINITY, false) }
    }

    /// Points spread evenly over the best region and the walkable area, and those at the very middle.
    fn samples(&self, count: usize, survey: &Survey) -> Vec<Sample> {
        let mut total = 0.0;
        self.each_floor(&mut |_, area, _| total += area);
        let spacing = total / count as f64;
        let (mut random, mut due, mut central) = (Random(1), spacing / 2.0, count / 4);
        let floors = survey.best_floors(REGION_SAMPLES).into_iter();
        let mut samples: Vec<_> =
            floors.map(|floor| self.sample(floor.point, floor.normal_z, survey)).collect();
        let middle = self.middle();
        self.each_floor(&mut |corners @ [a, b, c], area, up| {
            let mut add = |point| samples.push(self.sample(point, up, survey));
            if let Some(z) = height_over(middle, corners).filter(|_| central > 0) {
                add(middle.with_z(z));
                central -= 1;
            }
            due -= area;
            while due < 0.0 {
                let (along, across) = (random.unit().sqrt(), random.unit());
                add(a.lerp(b.lerp(c, across), along));
                due += spacing;
            }
        });
        samples
    }

    /// Finds what is near each sample and over it, and puts the most promising first.
    fn rank(&self, samples: &mut [Sample]) {
        let capsule = self.ground.capsule;
        samples.sort_by(|a, b| a.point.x.total_cmp(&b.point.x));
        self.each_triangle(&mut |corners, is_mesh| {
            let near = Bounds::of(&corners).grown(2.0 * capsule.radius);
            let first = samples.partition_point(|sample| sample.point.x < near.min.x);
            let strip =
                samples[first..].iter_mut().take_while(|sample| sample.point.x <= near.max.x);
            for sample in strip.filter(|sample| (near.min.y..=near.max.y).contains(&sample.point.y))
            {
                let waist = sample.point.z + capsule.half_height;
                let within = near.min.z - capsule.half_height..=near.max.z + capsule.half_height;
                sample.crowd += usize::from(within.contains(&waist));
                let over = height_over(sample.point, corners).filter(|_| is_mesh);
                if let Some(z) = over.filter(|&z| z > waist && z < sample.roof.0) {
                    sample.roof = (z, area(corners).z > 0.0);
                }
            }
        });
        samples
            .iter_mut()
            .filter(|sample| sample.roof.1)
            .for_each(|sample| sample.promise -= INSIDE);
        samples.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    }

    /// How open a place is, from 0 to 1, and the longest way from it: of equals, toward the middle.
    fn ways(&self, position: DVec3) -> (f64, f64) {
        let inward = flat_direction(self.middle() - position);
        let yaws = (0..HEADINGS).rev().map(|n| wrap_degrees(f64::from(360 * n / HEADINGS)));
        let ways: Vec<_> =
            yaws.map(|yaw| (yaw, self.ground.strides(position, yaw, STRIDES) as f64)).collect();
        let appeal =
            |&&(yaw, strides): &&(f64, f64)| strides + turned(DVec3::X, yaw).dot(inward) / 4.0;
        let longest = ways.iter().max_by(|a, b| appeal(a).total_cmp(&appeal(b)));
        let open = ways.iter().map(|way| way.1).sum::<f64>() / (ways.len() * STRIDES) as f64;
        (open, longest.map_or(0.0, |way| way.0))
    }

    /// The best place to start.
    pub fn best(&self) -> Option<Place> {
        let (mut best, mut work) = (None::<(f64, Place)>, 0usize);
        let triangles = |visit: &mut dyn FnMut([DVec3; 3])| {
            self.each_triangle(&mut |corners, _| visit(corners))
        };
        let survey = Survey::new(&triangles, self.bounds, self.ground);
        for count in SAMPLES {
            let mut samples = self.samples(count, &survey);
            self.rank(&mut samples);
            for Sample { point, normal_z, promise, crowd, .. } in samples {
                if work > MAX_WORK || best.is_some_and(|(score, _)| score >= promise + 1.0) {
                    break;
                }
                work += STANDING_QUERIES * crowd;
                let Some(position) = self.ground.stand_on(point, normal_z) else { continue };
                work += WALKING_QUERIES * crowd;
                let (open, yaw) = if work > MAX_WORK { (0.0, 0.0) } else { self.ways(position) };
                if best.is_none_or(|(score, _)| promise + open > score) {
                    best = Some((promise + open, Place { position, yaw }));
                }
            }
            if best.is_some() || work > MAX_WORK {
                break;
            }
        }
        best.map(|(_, place)| place)
    }
}
