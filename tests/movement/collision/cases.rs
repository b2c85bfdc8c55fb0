//! Random shapes, each built twice (for the crate and for the oracle), and paths aimed at them.

use super::oracle::{self, Oracle, hull_triangles};
use crate::dice::Dice;
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Capsule, Form, Motion, Rotator, Shape};
use sweeplab::movement::{Level, Mode, Params, Spawn, World};

/// Centimetres: 1 cm to 2 km.
pub const SIZES: (f64, f64) = (1.0, 200_000.0);

/// Centimetres: 20 km.
pub const FARTHEST: f64 = 2_000_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Box,
    Sphere,
    Capsule,
    Hull,
    ThinSlab,
    ManyPoints,
    Mesh,
    Slivers,
    Character,
}

pub struct Case {
    pub world: World,
    pub oracle: Oracle,
}

/// The format's rule, written out: roll, then pitch, then yaw.
fn turned(point: DVec3, rotation: Rotator) -> DVec3 {
    let turn = |from: f64, toward: f64, degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        (from * cos - toward * sin, from * sin + toward * cos)
    };
    let (z, y) = turn(point.z, point.y, rotation.roll);
    let (x, z) = turn(point.x, z, rotation.pitch);
    let (x, y) = turn(x, y, rotation.yaw);
    DVec3::new(x, y, z)
}

fn solid(form: Form, points: &[DVec3]) -> (Form, Oracle) {
    (form, Oracle { triangles: hull_triangles(points), radius: 0.0, solid: true })
}

fn hull(count: usize, size: DVec3, dice: &mut Dice) -> (Form, Oracle) {
    let points: Vec<_> = (0..count).map(|_| dice.direction() * size / 2.0).collect();
    solid(Form::Convex(points.as_slice().into()), &points)
}

/// Each triangle shares an edge with the one before.
fn strip(points: Vec<DVec3>) -> (Form, Oracle) {
    let triangles = points.windows(3).map(|three| [three[0], three[1], three[2]]).collect();
    let indices = (2..points.len() as u32).map(|last| [last - 2, last - 1, last]).collect();
    (Form::Mesh(points.into(), indices), Oracle { triangles, radius: 0.0, solid: false })
}

fn round(half_axis: f64, radius: f64) -> Oracle {
    let end = DVec3::Z * half_axis;
    Oracle { triangles: vec![[-end, end, end]], radius, solid: false }
}

fn form(kind: Kind, size: f64, dice: &mut Dice) -> (Form, Oracle) {
    let extents = DVec3::new(size, dice.scale(SIZES.0, size), dice.scale(SIZES.0, size));
    match kind {
        Kind::Box => {
            let sign = |corner: u32, bit: u32| if corner & bit == 0 { -0.5 } else { 0.5 };
            let corner = |c| extents * DVec3::new(sign(c, 1), sign(c, 2), sign(c, 4));
            solid(Form::Box(extents), &(0..8).map(corner).collect::<Vec<_>>())
        }
        Kind::Sphere | Kind::Character => (Form::Sphere(size / 2.0), round(0.0, size / 2.0)),
        Kind::Capsule => {
            // Some are as wide as they are high, which makes them spheres.
            let radius = dice.pick(&[size, extents.y, extents.z, extents.z]) / 2.0;
            (Form::Capsule(radius, size), round(size / 2.0 - radius, radius))
        }
        Kind::Hull => hull(dice.pick(&[4, 6, 10]), extents, dice),
        Kind::ThinSlab => hull(8, DVec3::new(size, size, SIZES.0), dice),
        Kind::ManyPoints => hull(40, DVec3::splat(size), dice),
        Kind::Mesh => strip((0..6).map(|_| dice.direction() * size / 2.0).collect()),
        Kind::Slivers => {
            let width = dice.scale(0.001, 1.0);
            let mut point = || DVec3::X * size * dice.between(-0.5, 0.5) + dice.direction() * width;
            strip((0..5).map(|_| point()).collect())
        }
    }
}

pub fn capsule(dice: &mut Dice) -> Capsule {
    let radius = dice.scale(2.0, 150.0);
    Capsule::new(radius, radius * dice.between(0.8, 4.0))
}

fn character(center: DVec3, dice: &mut Dice) -> Case {
    let mut world = World::new(Arc::new(Level::new(&[]).unwrap()));
    let (body, mut params, mut spawn) = (capsule(dice), Params::default(), Spawn::at(center));
    (params.capsule_radius, params.capsule_half_height) = (body.radius, body.half_height);
    spawn.mode = Mode::Flying;
    world.spawn(params, spawn);
    let mut oracle = round(body.half_height - body.radius, body.radius);
    oracle.triangles.iter_mut().flatten().for_each(|corner| *corner += center);
    Case { world, oracle }
}

impl Case {
    pub fn new(kind: Kind, size: f64, distance: f64, dice: &mut Dice) -> Self {
        let mut center = dice.direction() * distance;
        if kind == Kind::Character {
            return character(center, dice);
        }
        let (form, mut oracle) = form(kind, size, dice);
        let mut shape = Shape::new(form, center);
        // Upright faces and edges are the special cases, so they are common.
        let [yaw, pitch, roll] = [(); 3].map(|()| {
            let any = dice.between(-180.0, 180.0);
            dice.pick(&[0.0, 0.0, 90.0, any / 1e4, any, any])
        });
        let mut rotation = Rotator { yaw, pitch, roll };
        shape.rotation = rotation;
        let time = dice.between(0.0, 5.0);
        if dice.chance(0.3) {
            let mut motion = Motion::default();
            motion.velocity = dice.direction() * 300.0;
            (motion.yaw_rate, motion.pitch_rate, motion.roll_rate) = (40.0, -9.0, 5.0);
            shape.motion = Some(motion);
            center += motion.velocity * time;
            rotation.yaw += motion.yaw_rate * time;
            rotation.pitch += motion.pitch_rate * time;
            rotation.roll += motion.roll_rate * time;
        }
        let corners = oracle.triangles.iter_mut().flatten();
        corners.for_each(|corner| *corner = center + turned(*corner, rotation));
        let mut world = World::new(Arc::new(Level::new(&[shape]).unwrap()));
        world.set_time(time);
        Self { world, oracle }
    }

    /// A point of a face, an edge or a vertex, and the way out from it.
    fn target(&self, dice: &mut Dice) -> (DVec3, DVec3) {
        let face = dice.pick(&self.oracle.triangles);
        let (a, b) = dice.pick(&oracle::edges(face));
        let on_edge = a.lerp(b, dice.unit());
        let on_face = on_edge.lerp((face[0] + face[1] + face[2]) / 3.0, dice.unit());
        let out = oracle::normal(face).unwrap_or_else(|| dice.direction());
        let out = if self.oracle.solid || dice.chance(0.5) { out } else { -out };
        (dice.pick(&[a, on_edge, on_face]) + out * self.oracle.radius, out)
    }

    /// A centre that puts the capsule near or in the surface.
    pub fn place(&self, capsule: Capsule, dice: &mut Dice) -> DVec3 {
        self.target(dice).0 + dice.direction() * capsule.half_height * dice.between(0.0, 2.0)
    }

    /// A start and an end, and whether the path grazes the face that it is aimed at.
    pub fn path(&self, capsule: Capsule, dice: &mut Dice) -> (DVec3, DVec3, bool) {
        let (point, out) = self.target(dice);
        let grazes = dice.chance(0.3);
        let (through, way) = if grazes {
            let half_axis = capsule.half_height - capsule.radius;
            let resting = point + out * capsule.radius + DVec3::Z * half_axis.copysign(out.z);
            let (sin, cos) = dice.scale(0.01, 2.0).to_radians().sin_cos();
            let along = dice.direction().reject_from(out).normalize();
            // Off the exact feature, where touching and missing are both right.
            (resting + dice.direction() * 0.002 - out * 0.003, along * cos - out * sin)
        } else {
            let (any, level) = (dice.direction(), dice.heading());
            let aside = dice.direction() * (capsule.half_height + 0.1) * dice.unit();
            (point + aside, dice.pick(&[any, any, level, DVec3::NEG_Z]))
        };
        let run_up = capsule.half_height + dice.scale(10.0, 5000.0);
        (through - way * run_up, through + way * dice.scale(1.0, 500.0), grazes)
    }
}
