//! Finding a place to stand: walkable, with head room, in the open, and not inside anything.

use crate::collision::{Bounds, Capsule, Filter, Form, InitialOverlaps, Pose, Scene, Shape};
use crate::math::{Random, flat, flat_direction, turned};
use crate::movement::constants::REST_FLOOR_DIST;
use crate::movement::{Level, Params};
use crate::scenario::level::LevelSpec;
use crate::tools::reading::{Read, rounded};
use glam::DVec3;
use std::collections::BTreeMap;

/// Points tried on the walkable area, then more of them if none would do.
const SAMPLES: [usize; 2] = [256, 4096];

/// The best places are checked against every triangle, for being inside a closed mesh.
const FINALISTS: usize = 48;

/// Headings in which the way is measured, and the strides along each, of half a capsule's height.
const HEADINGS: u32 = 8;
const STRIDES: u32 = 6;

/// Centimetres. Ground within one such band of height counts as one storey.
const STOREY: f64 = 50.0;

/// Centimetres searched below a camera or a marker.
const DEEPEST_DROP: f64 = 100_000.0;

/// What a place loses, beside the 1 of open ground all round, for being as far as can be from the
/// level's middle; as high as can be, which is likely a roof; and for facing down, as undersides do.
const OFF_CENTRE: f64 = 0.5;
const HIGH_UP: f64 = 0.4;
const UNDERSIDE: f64 = 0.5;
/// What it gains for being on the largest storey, and loses for each unit of its normal's z.
const MAIN_STOREY: f64 = 0.6;
const SLOPING: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub position: DVec3,
    pub yaw: f64,
}

pub struct Ground {
    level: Level,
    shapes: Vec<Shape>,
    scene: Scene,
    capsule: Capsule,
    params: Params,
}

/// A triangle's normal, as long as twice its area.
fn area([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

/// Visits a shape's triangles in the world.
pub fn each_triangle(shape: &Shape, visit: &mut dyn FnMut([DVec3; 3])) {
    let Ok((vertices, triangles)) = shape.form.triangles() else { return };
    let pose = Pose { position: shape.center, rotation: shape.rotation.quat() };
    let vertices: Vec<_> = vertices.iter().map(|&vertex| pose.to_world(vertex)).collect();
    triangles.iter().for_each(|triangle| visit(triangle.map(|index| vertices[index as usize])));
}

/// The height at which the vertical through a point meets a triangle.
fn height_over(point: DVec3, corners: [DVec3; 3]) -> Option<f64> {
    let [a, b, c] = corners.map(|corner| (corner - point).truncate());
    let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = weights / weights.element_sum();
    weights.cmpge(DVec3::ZERO).all().then(|| weights.dot(corners.map(|corner| corner.z).into()))
}

impl Ground {
    pub fn new(spec: &LevelSpec, params: &Params) -> Read<Self> {
        let (level, shapes) = (spec.build()?, spec.expanded()?.shapes()?);
        let scene = Scene::new(level.geometry().clone());
        Ok(Self { level, shapes, scene, capsule: params.capsule(false), params: params.clone() })
    }

    /// Where a capsule that is lowered from `start` comes to rest, and the z of the floor's normal.
    fn land(&self, start: DVec3, depth: f64) -> Option<(DVec3, f64)> {
        let end = start - DVec3::Z * depth;
        let hit =
            self.scene.sweep(self.capsule, start, end, Filter::default(), InitialOverlaps::Block);
        let least = self.level.surface(hit.collider).walkable_z(self.params.walkable_floor_z());
        let upright = hit.impact_normal.z.min(hit.normal.z);
        let rest = (hit.location + DVec3::Z * REST_FLOOR_DIST).map(|length| rounded(length, 3));
        (hit.is_valid_blocking()
            && upright >= least
            && !self.scene.overlaps(self.capsule, rest, Filter::default()))
        .then_some((rest, upright))
    }

    /// Where a capsule stands on a point of the ground.
    fn stand_on(&self, point: DVec3, normal_z: f64) -> Option<(DVec3, f64)> {
        let Capsule { radius, half_height } = self.capsule;
        let resting = half_height + radius * (1.0 / normal_z - 1.0) + REST_FLOOR_DIST;
        // From as low as can be, for a low ceiling; then from higher, for rough ground.
        [0.0, radius].into_iter().find_map(|extra| {
            self.land(point + DVec3::Z * (resting + extra), 2.0 * (radius + REST_FLOOR_DIST))
        })
    }

    /// The standing place under a point in the air, such as a camera.
    pub fn beneath(&self, above: Place) -> Option<Place> {
        let start = above.position + DVec3::Z * REST_FLOOR_DIST;
        let hit = self.scene.ray(start, start - DVec3::Z * DEEPEST_DROP, Filter::default());
        let normal_z = hit.impact_normal.z.abs().max(self.params.walkable_floor_z());
        let (position, _) =
            self.stand_on(hit.impact_point, normal_z).filter(|_| hit.is_valid_blocking())?;
        Some(Place { position, ..above })
    }

    /// How many strides can be taken on one heading, over steps and with ground underfoot.
    fn strides(&self, mut from: DVec3, yaw: f64) -> u32 {
        let stride = turned(DVec3::X, yaw) * self.capsule.half_height;
        let rise = self.params.max_step_height;
        let mut walk = || {
            let clear = |lift: &f64| {
                let start = from + DVec3::Z * *lift;
                !self
                    .scene
                    .sweep(
                        self.capsule,
                        start,
                        start + stride,
                        Filter::default(),
                        InitialOverlaps::Block,
                    )
                    .blocking
            };
            let lift = [0.0, rise].into_iter().find(clear)?;
            from =
                self.land(from + stride + DVec3::Z * lift, lift + rise + 2.0 * REST_FLOOR_DIST)?.0;
            Some(())
        };
        (0..STRIDES).map_while(|_| walk()).count() as u32
    }

    /// Points spread evenly over the walkable area, each with its normal's z and its storey's share.
    fn samples(&self, count: usize, middle: DVec3) -> Vec<(DVec3, f64, f64)> {
        let least = self.params.walkable_floor_z().max(f64::EPSILON);
        let storey =
            |corners: [DVec3; 3]| (corners.iter().sum::<DVec3>().z / 3.0 / STOREY).round() as i64;
        let (mut floors, mut storeys) = (Vec::new(), BTreeMap::<i64, f64>::new());
        for shape in &self.shapes {
            // A mesh may be wound either way, but a solid's underside is never ground.
            let two_sided = matches!(shape.form, Form::Mesh(..));
            each_triangle(shape, &mut |corners| {
                let (area, up) = (area(corners).length(), area(corners).normalize_or_zero().z);
                if up >= least || (two_sided && -up >= least) {
                    *storeys.entry(storey(corners)).or_default() +=
                        if up > 0.0 { area } else { area / 4.0 };
                    floors.push((corners, area, up));
                }
            });
        }
        let largest = storeys.values().copied().fold(0.0, f64::max);
        let spacing = floors.iter().map(|floor| floor.1).sum::<f64>() / count as f64;
        let (mut random, mut due, mut samples) = (Random(1), spacing / 2.0, Vec::new());
        let mut central = count;
        for (corners @ [a, b, c], area, up) in floors {
            let share = storeys[&storey(corners)] / largest;
            if let Some(z) = height_over(middle, corners).filter(|_| central > 0) {
                samples.push((middle.with_z(z), up, share));
                central -= 1;
            }
            due -= area;
            while due < 0.0 {
                let (along, across) = (random.unit().sqrt(), random.unit());
                samples.push((a.lerp(b.lerp(c, across), along), up, share));
                due += spacing;
            }
        }
        samples
    }

    /// For each point, whether the first surface over it is the back of a face that looks up.
    fn under_a_top(&self, points: &[DVec3]) -> Vec<bool> {
        let mut nearest = vec![(f64::INFINITY, false); points.len()];
        for shape in self.shapes.iter().filter(|shape| matches!(shape.form, Form::Mesh(..))) {
            each_triangle(shape, &mut |corners| {
                let Bounds { min, max } = Bounds::of(&corners);
                let column = Bounds { min: min.with_z(f64::NEG_INFINITY), max };
                for (&point, nearest) in points.iter().zip(&mut nearest) {
                    let over =
                        column.contains(point).then(|| height_over(point, corners)).flatten();
                    if let Some(z) = over.filter(|&z| z > point.z && z < nearest.0) {
                        *nearest = (z, area(corners).z > 0.0);
                    }
                }
            });
        }
        nearest.into_iter().map(|(_, looks_up)| looks_up).collect()
    }

    /// A place with its score, facing the longest way and, among equals, the level's middle.
    fn judge(&self, (point, up, share): (DVec3, f64, f64), bounds: Bounds) -> Option<(f64, Place)> {
        let (position, upright) = self.stand_on(point, up.abs())?;
        let (size, inward) = (bounds.max - bounds.min, bounds.min.midpoint(bounds.max) - position);
        let ways = (0..HEADINGS).map(|n| crate::math::wrap_degrees(f64::from(360 * n / HEADINGS)));
        let ways: Vec<_> = ways.map(|yaw| (yaw, f64::from(self.strides(position, yaw)))).collect();
        let appeal = |&(yaw, strides): &(f64, f64)| {
            strides + turned(DVec3::X, yaw).dot(flat_direction(inward)) / 4.0
        };
        let yaw = ways.iter().rev().max_by(|a, b| appeal(a).total_cmp(&appeal(b)))?.0;
        let open = ways.iter().map(|way| way.1).sum::<f64>() / f64::from(HEADINGS * STRIDES);
        let score = open + MAIN_STOREY * share.sqrt()
            - OFF_CENTRE * flat(inward).length() / flat(size).length().max(1.0)
            - HIGH_UP * (point.z - bounds.min.z) / size.z.max(2.0 * self.capsule.half_height)
            - SLOPING * (1.0 - upright)
            - if up < 0.0 { UNDERSIDE } else { 0.0 };
        Some((score, Place { position, yaw }))
    }

    /// The best place to start in a level with these bounds.
    pub fn best(&self, bounds: Bounds) -> Option<Place> {
        SAMPLES.into_iter().find_map(|count| {
            let samples = self.samples(count, bounds.min.midpoint(bounds.max));
            let mut places: Vec<_> =
                samples.into_iter().filter_map(|sample| self.judge(sample, bounds)).collect();
            places.sort_by(|a, b| b.0.total_cmp(&a.0));
            let open_air = places.chunks(FINALISTS).take(SAMPLES[0].div_ceil(FINALISTS)).find_map(
                |finalists| {
                    let points: Vec<_> =
                        finalists.iter().map(|(_, place)| place.position).collect();
                    finalists
                        .iter()
                        .zip(self.under_a_top(&points))
                        .find(|(_, inside)| !inside)
                        .map(|(place, _)| place)
                },
            );
            open_air.or(places.first()).map(|&(_, place)| place)
        })
    }
}
