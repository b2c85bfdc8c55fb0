//! `collision` and `nav`. Never edit this file: see main.rs.

use crate::assert_near;
use std::sync::Arc;
use sweeplab::collision::{
    Capsule, Collider, Filter, Form, Geometry, Hit, InitialOverlaps, LevelError, Motion, Pose,
    Rotator, Scene, Shape, ShapeError,
};
use sweeplab::movement::{Level, Params};
use sweeplab::nav::{NavMesh, NavPolygon};
use sweeplab::tools::{BakeError, bake_nav_mesh};
use sweeplab::{DQuat, DVec3};

pub fn floor() -> Shape {
    Shape::new(Form::Box(DVec3::new(4000.0, 4000.0, 20.0)), DVec3::Z * -10.0)
}

#[test]
fn sweeps_rays_and_overlaps() {
    let ball = Shape::new(Form::Sphere(50.0), DVec3::new(500.0, 0.0, 100.0));
    let scene: Scene = Scene::new(Arc::new(Geometry::new(&[floor(), ball]).unwrap()));
    let capsule = Capsule { radius: 30.0, half_height: 80.0 };
    assert_eq!(capsule, Capsule::new(30.0, 80.0));
    let Capsule { radius, half_height } = capsule.inflated(1.0);
    assert_eq!((radius, half_height, capsule.half_axis()), (31.0, 81.0, 50.0));

    let (start, end, all) = (DVec3::Z * 100.0, DVec3::new(1000.0, 0.0, 100.0), Filter::default());
    let hit: Hit = scene.sweep(capsule, start, end, all, InitialOverlaps::Block);
    assert!(hit.blocking && !hit.start_penetrating && hit.is_valid_blocking());
    assert_eq!((hit.trace_start, hit.trace_end, hit.penetration_depth), (start, end, 0.0));
    assert_eq!(hit.collider, Some(Collider::Shape(1)));
    assert_near(hit.time * 1000.0, 420.0);
    assert_near(hit.distance, 420.0);
    assert_near(hit.location.x, 420.0);
    assert_near(hit.impact_point.x, 450.0);
    assert_near(hit.normal.x + hit.impact_normal.x, -2.0);
    assert_near(hit.contact_offset(), 30.0);
    assert_near(scene.ray(start, end, all).distance, 450.0);

    let ignoring: [fn(&mut Filter); 3] = [
        |filter| filter.collider = Some(Collider::Shape(1)),
        |filter| filter.level = true,
        |filter| filter.fixed = true,
    ];
    for ignore in ignoring {
        let mut filter = all;
        ignore(&mut filter);
        assert!(!scene.ray(start, end, filter).blocking);
    }
    assert_eq!((all.character, all.characters), (None, false));
    assert_eq!(Hit::clear(start, end).time, 1.0);

    let sunk = DVec3::Z * 70.0;
    assert!(scene.overlaps(capsule, sunk, all) && !scene.overlaps(capsule, start, all));
    assert_near(scene.penetration(capsule, sunk, all).penetration_depth, 10.0);
    let rises = |initial| scene.sweep(capsule, sunk, start, all, initial).start_penetrating;
    assert!(rises(InitialOverlaps::Block));
    assert!(!rises(InitialOverlaps::IgnoreLeaving) && !rises(InitialOverlaps::Ignore));
}

#[test]
fn moving_shapes_and_poses() {
    let mut motion = Motion::default();
    (motion.velocity, motion.reverse_every) = (DVec3::X * 100.0, Some(5.0));
    (motion.yaw_rate, motion.pitch_rate, motion.roll_rate) = (0.0, 0.0, 0.0);
    let mut platform = Shape::new(Form::Box(DVec3::splat(100.0)), DVec3::ZERO);
    platform.center = DVec3::Z * 300.0;
    platform.motion = Some(motion);
    platform.rotation = Rotator { yaw: 90.0, pitch: 0.0, roll: 0.0 };
    let mut rail = Shape::new(Form::Sphere(10.0), DVec3::Z * 100.0);
    rail.parent = Some(1);
    let mut scene = Scene::new(Arc::new(Geometry::new(&[floor(), platform, rail]).unwrap()));
    scene.set_time(2.0);
    assert_eq!((scene.time(), scene.moving_pose(0)), (2.0, None));
    let geometry: &Geometry = scene.geometry();
    assert_eq!(geometry.moving_shapes().collect::<Vec<usize>>(), [1, 2]);
    assert!(geometry.is_moving(1) && !geometry.is_moving(0));
    assert_eq!(geometry.velocity(1, 2.0), (DVec3::X * 100.0, DVec3::ZERO));
    assert_eq!(scene.moving_pose(1), Some(geometry.pose(1, 2.0)));

    let Pose { position, rotation } = geometry.pose(1, 2.0);
    assert_eq!(position, DVec3::new(200.0, 0.0, 300.0));
    assert!(rotation.abs_diff_eq(Rotator::from_yaw(90.0).quat(), 1e-9));
    let pose = Pose { position, rotation };
    assert_near(pose.to_world(DVec3::X).y, 1.0);
    assert_near(pose.to_local(position + DVec3::Y).x, 1.0);
    let child = Pose { position: DVec3::X * 5.0, rotation: DQuat::IDENTITY };
    assert_near(pose.carrying(&child).position.y, 5.0);
}

#[test]
fn forms_and_their_errors() {
    let corners: Arc<[DVec3]> = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z].into();
    let triangles = |form: Form| form.triangles().map(|(_, triangles)| triangles.len());
    assert_eq!(triangles(floor().form), Ok(12));
    assert_eq!(triangles(Form::Convex(corners.clone())), Ok(4));
    assert_eq!(triangles(Form::Mesh(corners.clone(), [[0, 1, 2]].into())), Ok(1));
    assert!(triangles(Form::Stairs(DVec3::splat(100.0), 4)).unwrap() > 12);

    let mut orphan = floor();
    orphan.parent = Some(9);
    let at_origin = |form| Shape::new(form, DVec3::ZERO);
    for (shape, wanted) in [
        (at_origin(Form::Sphere(-1.0)), ShapeError::BadSize),
        (at_origin(Form::Convex(corners[..3].into())), ShapeError::FlatHull),
        (at_origin(Form::Mesh(corners, [[0, 1, 7]].into())), ShapeError::IndexOutOfRange(0)),
        (orphan, ShapeError::BadParent),
    ] {
        let LevelError { index, cause, .. } = Geometry::new(&[floor(), shape]).unwrap_err();
        assert_eq!((index, cause), (1, wanted));
    }
}

#[test]
fn a_baked_path_goes_round_a_wall() {
    let ground = Shape::new(Form::Box(DVec3::new(1200.0, 1200.0, 20.0)), DVec3::Z * -10.0);
    let wall = Shape::new(Form::Box(DVec3::new(50.0, 500.0, 400.0)), DVec3::Z * 200.0);
    let (shapes, start) = ([ground, wall], DVec3::X * -300.0);
    let mut level = Level::new(&shapes).unwrap();
    let baked: Result<Vec<NavPolygon>, BakeError> =
        bake_nav_mesh(&level, &shapes, &Params::default(), start);
    let mesh: Result<NavMesh, usize> = NavMesh::new(baked.unwrap());
    level.set_nav_mesh(mesh.unwrap());
    let mesh: &NavMesh = level.nav_mesh().unwrap();
    let NavPolygon { corners, neighbours, surface, .. } = &mesh.polygons()[0];
    assert!(corners.len() == neighbours.len() && !surface.is_empty());
    let extent = DVec3::splat(100.0);
    assert!(mesh.project(start + DVec3::Z * 50.0, extent).unwrap().z.abs() < 20.0);
    assert!(mesh.find_path(start, -start, extent).unwrap().iter().any(|turn| turn.y.abs() > 250.0));
}
