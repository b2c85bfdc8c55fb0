//! The places in a level that are worth a visit: its edges, its ground and its moving shapes.

use super::rng::Rng;
use crate::collision::{Bounds, Form, Geometry, Shape};
use crate::math::flat_direction;
use crate::movement::Params;
use crate::tools::import::height_over;
use glam::DVec3;
use std::collections::HashSet;

/// Two faces make a sharp edge if their normals' dot product is below this.
const SHARP: f64 = 0.9;

/// Capsule radii between the targets on an edge, and the most targets on one.
const TARGET_SPACING: f64 = 6.0;
const MOST_TARGETS: f64 = 16.0;

/// Centimetres. Corners this close are one, since exporters split them.
const WELD: f64 = 0.01;

/// Seconds. The longest that a bot waits for a moving shape, and its wait for one that never
/// turns round.
const LONGEST_CYCLE: f64 = 30.0;
const STEADY_CYCLE: f64 = 6.0;

/// What a bot should try at a target.
#[derive(Clone, Copy, Debug, Default)]
pub enum TargetKind {
    #[default]
    Edge,
    /// A low step, which is climbed in this direction.
    Step(DVec3),
    /// An opening with this middle, too narrow to fall into at a run.
    Pocket(DVec3),
}

/// A point that a bot is sent to: on an edge, at a corner, or on unvisited ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct Target {
    pub point: DVec3,
    /// The edge's horizontal direction; zero for an upright edge or a point on a curve.
    pub along: DVec3,
    pub kind: TargetKind,
    /// The lower it is, the sooner a bot goes there.
    pub rank: f64,
}

pub struct MovingShape {
    pub shape: usize,
    /// In its own space.
    pub bounds: Bounds,
    /// Seconds in which it does everything that it does.
    pub cycle: f64,
}

pub struct Features {
    /// Shuffled, with those of simple shapes early, so that one large mesh can't crowd them out.
    pub targets: Vec<Target>,
    pub moving_shapes: Vec<MovingShape>,
    pub bounds: Bounds,
    /// Walkable triangles, each with the area of all up to and including it.
    ground: Vec<([DVec3; 3], f64)>,
    /// Centimetres: the capsule's height.
    headroom: f64,
}

fn normal_of([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

/// The edges at which a surface ends, folds, or turns from floor to wall.
fn sharp_edges(triangles: &[[DVec3; 3]], walkable_z: f64) -> Vec<[DVec3; 2]> {
    let key = |point: DVec3| (point / WELD).round().to_array().map(|part| part as i64);
    let mut corners: Vec<_> = triangles.as_flattened().iter().map(|&point| key(point)).collect();
    corners.sort_unstable();
    corners.dedup();
    let mut sides = Vec::with_capacity(3 * triangles.len());
    for (index, triangle) in triangles.iter().enumerate() {
        let ids = triangle.map(|point| corners.partition_point(|&other| other < key(point)) as u32);
        for side in 0..3 {
            let (a, b) = (ids[side], ids[(side + 1) % 3]);
            sides.push([a.min(b), a.max(b), index as u32, side as u32]);
        }
    }
    sides.sort_unstable();
    let normal = |side: &[u32; 4]| normal_of(triangles[side[2] as usize]).normalize_or_zero();
    let is_smooth = |a: DVec3, b: DVec3| {
        a.dot(b).abs() >= SHARP && (a.z.abs() < walkable_z) == (b.z.abs() < walkable_z)
    };
    let edges = sides.chunk_by(|a, b| a[..2] == b[..2]);
    edges
        .filter(|shared| !matches!(shared, [a, b] if is_smooth(normal(a), normal(b))))
        .map(|shared| {
            let (triangle, side) = (triangles[shared[0][2] as usize], shared[0][3] as usize);
            [triangle[side], triangle[(side + 1) % 3]]
        })
        .collect()
}

/// Targets along edges, without near repeats. Higher edges go first, so that a step keeps the
/// targets at its top and not those at its foot.
fn targets_on(mut edges: Vec<[DVec3; 2]>, spacing: f64, rng: &mut Rng) -> Vec<Target> {
    edges.sort_by(|a, b| (b[0].z + b[1].z).total_cmp(&(a[0].z + a[1].z)));
    let (mut targets, mut taken) = (Vec::new(), HashSet::new());
    for [from, to] in edges {
        let along = flat_direction(to - from);
        let count =
            (from.truncate().distance(to.truncate()) / spacing).ceil().clamp(1.0, MOST_TARGETS);
        for index in 0..count as u32 {
            let point = from.lerp(to, (f64::from(index) + rng.between(0.1, 0.9)) / count);
            let heading = (along.x.abs() > 0.5, along.y.abs() > 0.5);
            if taken.insert(((point / spacing * 2.0).round().as_ivec3(), heading)) {
                targets.push(Target { point, along, ..Target::default() });
            }
        }
    }
    targets
}

fn cycle_of(shapes: &[Shape], shape: &Shape) -> f64 {
    let own = shape.motion.map_or(0.0, |motion| {
        motion.reverse_every.map_or(STEADY_CYCLE, |seconds| (2.0 * seconds).min(LONGEST_CYCLE))
    });
    shape.parent.map_or(own, |parent| own.max(cycle_of(shapes, &shapes[parent])))
}

impl Features {
    pub fn of(shapes: &[Shape], geometry: &Geometry, params: &Params, rng: &mut Rng) -> Self {
        let (mut ranked, mut moving_shapes, mut ground) = (Vec::new(), Vec::new(), Vec::new());
        let (mut bounds, mut area, walkable_z) = (Bounds::of(&[]), 0.0, params.walkable_floor_z());
        for (index, shape) in shapes.iter().enumerate() {
            let Ok((points, indices)) = shape.form.triangles() else { continue };
            let pose = geometry.pose(index, 0.0);
            let place = |corners: &[u32; 3]| corners.map(|at| pose.to_world(points[at as usize]));
            let has_area = |triangle: &[DVec3; 3]| normal_of(*triangle) != DVec3::ZERO;
            let triangles: Vec<_> = indices.iter().map(place).filter(has_area).collect();
            let own = Bounds::of(triangles.as_flattened());
            bounds = Bounds { min: bounds.min.min(own.min), max: bounds.max.max(own.max) };
            if geometry.is_moving(index) {
                let cycle = cycle_of(shapes, shape);
                moving_shapes.push(MovingShape {
                    shape: index,
                    bounds: Bounds::of(&points),
                    cycle,
                });
                continue;
            }
            for &triangle in &triangles {
                let normal = normal_of(triangle);
                let up =
                    if matches!(shape.form, Form::Mesh(..)) { normal.z.abs() } else { normal.z };
                if up >= walkable_z * normal.length() {
                    area += up;
                    ground.push((triangle, area));
                }
            }
            let spacing = TARGET_SPACING * params.capsule_radius;
            let targets = targets_on(sharp_edges(&triangles, walkable_z), spacing, rng);
            let rank_range = (targets.len() as f64).sqrt();
            ranked.extend(
                targets
                    .into_iter()
                    .map(|target| Target { rank: rng.between(0.0, rank_range), ..target }),
            );
        }
        ranked.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        Self {
            targets: ranked,
            moving_shapes,
            bounds,
            ground,
            headroom: 2.0 * params.capsule_half_height,
        }
    }

    /// Whether a point is over the outside of a room whose faces all look inward: the back of a
    /// ceiling, with the front of a floor under that. The game never draws it.
    pub fn is_outside_a_shell(&self, point: DVec3) -> bool {
        let faces = self.ground.iter().filter_map(|&(corners, _)| {
            Some((
                height_over(point, corners).filter(|&z| z < point.z)?,
                normal_of(corners).z > 0.0,
            ))
        });
        let (fronts, backs): (Vec<_>, Vec<_>) = faces.partition(|face| face.1);
        let highest =
            |faces: Vec<(f64, bool)>| faces.into_iter().map(|face| face.0).reduce(f64::max);
        highest(fronts)
            .zip(highest(backs))
            .is_some_and(|(floor, ceiling)| ceiling > floor + self.headroom)
    }

    /// A point on a walkable face, all being equally likely.
    pub fn some_ground(&self, rng: &mut Rng) -> Option<DVec3> {
        let share = rng.between(0.0, self.ground.last()?.1);
        let ([a, b, c], _) = self.ground[self.ground.partition_point(|face| face.1 < share)];
        Some(a.lerp(b.lerp(c, rng.between(0.0, 1.0)), rng.between(0.0, 1.0).sqrt()))
    }
}
