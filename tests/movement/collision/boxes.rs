//! The box sweep: against parry3d-f64 on random shapes, and by hand where contacts tie.

use super::cases::Case;
use super::parry::{CONTACT, assert_between, for_shapes, path};
use crate::dice::Dice;
use parry3d_f64::math::Pose;
use parry3d_f64::query::{self, ShapeCastOptions};
use parry3d_f64::shape::SharedShape;
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{
    Capsule, Collider, Filter, Form, Hit, InitialOverlaps, Rotator, Shape, UprightBox,
};
use sweeplab::movement::{Level, World};

fn any_box(dice: &mut Dice) -> UprightBox {
    let half_size = DVec3::from([(); 3].map(|()| dice.scale(2.0, 150.0)));
    let any = dice.between(-180.0, 180.0);
    UprightBox { half_size, yaw: dice.pick(&[0.0, 45.0, any, any]) }
}

/// A capsule of about the same size, to aim with.
fn like(shape: UprightBox) -> Capsule {
    Capsule::new(shape.half_size.min_element(), shape.half_size.length())
}

/// The box for parry, `margin` larger on every side.
fn placed(shape: UprightBox, margin: f64, center: DVec3) -> (Pose, SharedShape) {
    let DVec3 { x, y, z } = shape.half_size + margin;
    (Pose::from_parts(center, Rotator::from_yaw(shape.yaw).quat()), SharedShape::cuboid(x, y, z))
}

fn touches(other: &SharedShape, shape: UprightBox, margin: f64, center: DVec3) -> bool {
    let (at, shape) = placed(shape, margin, center);
    query::distance(&at, &*shape, &Pose::IDENTITY, &**other).unwrap().distance < CONTACT / 100.0
}

fn sweep(world: &World, shape: UprightBox, start: DVec3, end: DVec3) -> Hit {
    world.scene().sweep_box(shape, start, end, Filter::default(), InitialOverlaps::Block)
}

/// Asserts that the contact is on both surfaces, with the box at `center`.
#[track_caller]
fn assert_on_both(case: &Case, shape: UprightBox, center: DVec3, hit: &Hit) {
    let local = Rotator::from_yaw(-shape.yaw).quat() * (hit.impact_point - center);
    let outside = (local.abs() - shape.half_size).max_element();
    assert!(outside.abs() <= CONTACT, "{outside} cm off the box: {hit:?}");
    let off = case.oracle.gap(Capsule::new(0.0, 0.0), hit.impact_point);
    assert!(off.abs() <= CONTACT, "{off} cm off the shape: {hit:?}");
    // The plane through the contact, with its normal, has the whole box in front.
    let normal = Rotator::from_yaw(-shape.yaw).quat() * hit.normal;
    let behind = normal.abs().dot(shape.half_size) + normal.dot(local);
    assert!(behind.abs() <= CONTACT, "the box is {behind} cm behind the normal: {hit:?}");
}

#[test]
fn boxes_stop_where_parry_s_do() {
    for_shapes(|case, other, dice| {
        let shape = any_box(dice);
        let (start, end) = path(case, like(shape), dice);
        if touches(other, shape, CONTACT, start) {
            return None;
        }
        let hit = sweep(&case.world, shape, start, end);
        let (way, length) = (end - start).normalize_and_length();
        let [larger, smaller] = [CONTACT, -CONTACT].map(|margin| {
            let (at, shape) = placed(shape, margin, start);
            let options = ShapeCastOptions::with_max_time_of_impact(length);
            query::cast_shapes(&at, way, &*shape, &Pose::IDENTITY, DVec3::ZERO, &**other, options)
                .unwrap()
                .map(|hit| hit.time_of_impact)
        });
        if hit.blocking {
            assert_on_both(case, shape, hit.location, &hit);
            assert!(hit.normal.dot(way) < 0.0, "{hit:?}");
            let faces = case.oracle.normals_at(hit.impact_point, CONTACT);
            let is_reported = |face: &DVec3| face.dot(hit.impact_normal).abs() > 1.0 - 1e-8;
            assert!(case.oracle.radius > 0.0 || faces.iter().any(is_reported), "{hit:?}");
        }
        assert_between(&hit, larger, smaller);
        Some(hit.blocking)
    });
}

#[test]
fn a_box_s_overlaps_are_parry_s_and_the_way_out_is_the_shortest() {
    for_shapes(|case, other, dice| {
        let shape = any_box(dice);
        let center = case.place(like(shape), dice);
        let overlaps = touches(other, shape, -CONTACT, center);
        if overlaps != touches(other, shape, CONTACT, center) {
            return None;
        }
        let hit = sweep(&case.world, shape, center, center);
        assert_eq!(hit.start_penetrating, overlaps, "{hit:?}");
        // One push need not clear a whole mesh, which is not convex.
        if overlaps && other.is_convex() {
            let out = center + hit.normal * hit.penetration_depth;
            assert!(!touches(other, shape, -CONTACT, out), "still inside: {hit:?}");
            assert_on_both(case, shape, out, &hit);
            for _ in 0..20 {
                let way = (hit.normal + dice.direction() * dice.scale(0.01, 10.0)).normalize();
                let nearer = center + way * hit.penetration_depth;
                assert!(touches(other, shape, CONTACT, nearer), "{way} is shorter: {hit:?}");
            }
        }
        Some(overlaps)
    });
}

const CUBE: UprightBox = UprightBox { half_size: DVec3::splat(20.0), yaw: 0.0 };

/// Ground at z = 0 for x and y from -200 to 0: as one box, as four, and as 800 triangles.
fn grounds() -> [World; 3] {
    let slab = |size: f64, x: f64, y: f64| {
        Shape::new(Form::Box(DVec3::new(size, size, 50.0)), DVec3::new(x, y, -25.0))
    };
    let tiles = [(-50.0, -50.0), (-150.0, -50.0), (-50.0, -150.0), (-150.0, -150.0)];
    let corner = |n: u32| DVec3::new(f64::from(n % 21), f64::from(n / 21), 0.0) * -10.0;
    let cells = (0..420).filter(|n| n % 21 < 20);
    let triangles = cells.flat_map(|n| [[n, n + 1, n + 22], [n, n + 21, n + 22]]).collect();
    [
        vec![slab(200.0, -100.0, -100.0)],
        tiles.map(|(x, y)| slab(100.0, x, y)).to_vec(),
        vec![Shape::new(Form::Mesh((0..441).map(corner).collect(), triangles), DVec3::ZERO)],
    ]
    .map(|shapes| World::new(Arc::new(Level::new(&shapes).unwrap())))
}

#[test]
fn a_face_touches_nearest_the_axis_however_the_ground_is_cut_up() {
    for world in grounds() {
        for (x, y) in [(-103.0, -96.0), (-100.0, -100.0), (12.0, -97.0), (7.0, 9.0)] {
            let above = DVec3::new(x, y, 50.0);
            let hit = sweep(&world, CUBE, above, above.with_z(-50.0));
            assert!((hit.location.z - 20.0).abs() < 1e-9, "{hit:?}");
            assert!(hit.impact_point.abs_diff_eq(above.min(DVec3::ZERO), 1e-5), "{hit:?}");
            assert_eq!((hit.normal, hit.impact_normal), (DVec3::Z, DVec3::Z));
        }
    }
}

#[test]
fn a_box_passes_what_it_only_grazes_and_leaves_a_floor_upward() {
    for world in grounds() {
        let resting = DVec3::new(-170.0, -97.0, 20.0);
        assert!(!sweep(&world, CUBE, resting, resting.with_x(50.0)).blocking);
        let beside = DVec3::new(20.0, -97.0, 50.0);
        assert!(!sweep(&world, CUBE, beside, beside.with_z(-90.0)).blocking);
        let sunk = DVec3::new(-103.0, -96.0, 2.0);
        let hit = sweep(&world, CUBE, sunk, sunk);
        assert_eq!((hit.penetration_depth, hit.normal), (18.0, DVec3::Z));
    }
}

#[test]
fn a_box_meets_shapes_as_they_have_been_edited() {
    let [mut world, ..] = grounds();
    let (above, below) = (DVec3::new(-90.0, -90.0, 300.0), DVec3::new(-90.0, -90.0, -300.0));
    let added = world
        .add_shape(&Shape::new(Form::Sphere(30.0), above.with_z(100.0)), Default::default())
        .unwrap();
    let hit = sweep(&world, CUBE, above, below);
    assert_eq!((hit.collider, hit.location.z), (Some(Collider::Shape(added)), 150.0));
    world.remove_shape(added).unwrap();
    // The slab's top is now 25 cm from its centre, at 30°, and rises toward +X.
    let rotation = Rotator { pitch: 30.0, ..Rotator::default() }.quat();
    world
        .move_shape(0, sweeplab::collision::Pose { position: above.with_z(0.0), rotation })
        .unwrap();
    let hit = sweep(&world, CUBE, above, below);
    let top = 25.0 / 30f64.to_radians().cos() + 20.0 * 30f64.to_radians().tan();
    assert!(hit.impact_point.abs_diff_eq(DVec3::new(-70.0, -90.0, top), 1e-4), "{hit:?}");
}
