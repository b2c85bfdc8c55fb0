//! Which normal, which point and which hit a query reports.

use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{
    Capsule, Collider, Filter, Form, Geometry, Hit, InitialOverlaps, Scene, Shape,
};

/// Centimetres, or parts of a unit vector. These cases are exact but for rounding.
const EXACT: f64 = 1e-9;

/// Its lower cap's centre is 50 below its own.
const BODY: Capsule = Capsule { radius: 30.0, half_height: 80.0 };

fn block(min: [f64; 3], max: [f64; 3]) -> Shape {
    let (min, max) = (DVec3::from(min), DVec3::from(max));
    Shape::new(Form::Box(max - min), (min + max) / 2.0)
}

/// A box, and the same box as a mesh with each winding.
fn every_build(min: [f64; 3], max: [f64; 3]) -> [Shape; 3] {
    let solid = block(min, max);
    let (points, triangles) = solid.form.triangles().unwrap();
    let reversed = triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
    let mesh = |triangles| Shape::new(Form::Mesh(points.clone(), triangles), solid.center);
    [mesh(triangles), mesh(reversed), solid.clone()]
}

fn sweep_with(shapes: &[Shape], start: [f64; 3], by: [f64; 3], initial: InitialOverlaps) -> Hit {
    let (scene, start) = (Scene::new(Arc::new(Geometry::new(shapes).unwrap())), DVec3::from(start));
    scene.sweep(BODY, start, start + DVec3::from(by), Filter::default(), initial)
}

fn sweep(shapes: &[Shape], start: [f64; 3], by: [f64; 3]) -> Hit {
    sweep_with(shapes, start, by, InitialOverlaps::Block)
}

#[track_caller]
fn assert_is(found: DVec3, expected: [f64; 3]) {
    assert!(found.abs_diff_eq(expected.into(), EXACT), "{found} is not {expected:?}");
}

#[test]
fn at_an_edge_the_impact_normal_is_the_face_most_opposed_to_the_sweep() {
    // Both sweeps end with the cap's centre 18 before the edge and 24 above it: a 3-4-5 triangle.
    for step in every_build([0.0, -200.0, -100.0], [200.0, 200.0, 0.0]) {
        let step = [step];
        let level = sweep(&step, [-100.0, 7.0, 74.0], [100.0, 0.0, 0.0]);
        let down = sweep(&step, [-18.0, 7.0, 174.0], [0.0, 0.0, -200.0]);
        for hit in [level, down] {
            assert_is(hit.location, [-18.0, 7.0, 74.0]);
            assert_is(hit.impact_point, [0.0, 7.0, 0.0]);
            assert_is(hit.normal, [-0.6, 0.0, 0.8]);
        }
        assert_is(level.impact_normal, [-1.0, 0.0, 0.0]);
        assert_is(down.impact_normal, [0.0, 0.0, 1.0]);
    }
}

#[test]
fn at_a_vertex_the_impact_normal_is_the_face_most_opposed_to_the_sweep() {
    // The cap's centre ends at (-10, -20, 20) from the corner, which is 30 away.
    for step in every_build([0.0, 0.0, -100.0], [200.0, 200.0, 0.0]) {
        let hit = sweep(&[step], [-20.0, -70.0, 80.0], [20.0, 100.0, -20.0]);
        assert_is(hit.impact_point, [0.0; 3]);
        assert_is(hit.normal * 3.0, [-1.0, -2.0, 2.0]);
        assert_is(hit.impact_normal, [0.0, -1.0, 0.0]);
    }
}

#[test]
fn the_seam_between_two_floors_is_not_an_edge() {
    let tiles = |x: f64| every_build([x, -100.0, -20.0], [x + 100.0, 100.0, 0.0]);
    for (near, far) in tiles(-100.0).into_iter().zip(tiles(0.0)) {
        let hit = sweep(&[near, far], [-50.0, 0.0, 81.0], [100.0, 0.0, -2.0]);
        assert_is(hit.impact_point, [0.0; 3]);
        assert_is(hit.impact_normal, [0.0, 0.0, 1.0]);
    }
}

#[test]
fn where_a_whole_line_touches_the_impact_point_is_its_lowest() {
    // The capsule's straight side runs from 50 to 150.
    for (wall_bottom, lowest) in [(0.0, 50.0), (90.0, 90.0)] {
        for wall in every_build([0.0, 0.0, wall_bottom], [50.0, 200.0, 400.0]) {
            let wall = [wall];
            let on_face = sweep(&wall, [-100.0, 60.0, 100.0], [100.0, 0.0, 0.0]);
            assert_is(on_face.impact_point, [0.0, 60.0, lowest]);
            let on_upright_edge = sweep(&wall, [-100.0, -18.0, 100.0], [100.0, 0.0, 0.0]);
            assert_is(on_upright_edge.impact_point, [0.0, 0.0, lowest]);
            assert_is(on_upright_edge.normal, [-0.8, -0.6, 0.0]);
        }
    }
}

#[test]
fn the_earliest_blocker_wins_even_if_a_later_one_is_more_opposed() {
    let floor = block([-500.0, -500.0, -20.0], [500.0, 500.0, 0.0]);
    let wall = block([100.0, -500.0, 0.0], [120.0, 500.0, 300.0]);
    // The floor is met halfway, the wall at 0.7.
    let hit = sweep(&[wall, floor], [0.0, 0.0, 85.0], [100.0, 0.0, -10.0]);
    assert_eq!(hit.collider, Some(Collider::Shape(1)));
    assert_is(hit.location, [50.0, 0.0, 80.0]);
}

#[test]
fn of_initial_overlaps_the_most_opposed_wins_and_those_being_left_can_be_ignored() {
    // 10 into the floor, 2 into the wall, and 20 from the roof.
    let room = [
        block([-500.0, -500.0, -20.0], [500.0, 500.0, 0.0]),
        block([28.0, -500.0, 0.0], [100.0, 500.0, 300.0]),
        block([-500.0, -500.0, 170.0], [500.0, 500.0, 200.0]),
    ];
    let start = [0.0, 0.0, 70.0];
    for (by, normal, depth) in
        [([9.0, 0.0, -1.0], [-1.0, 0.0, 0.0], 2.0), ([1.0, 0.0, -9.0], [0.0, 0.0, 1.0], 10.0)]
    {
        let hit = sweep(&room, start, by);
        assert!(hit.start_penetrating && hit.time == 0.0);
        assert_is(hit.normal * hit.penetration_depth / depth, normal);
        assert_is(hit.impact_normal, normal);
    }
    let away = [-40.0, 0.0, 40.0];
    assert!(sweep(&room, start, away).start_penetrating);
    let leaving = sweep_with(&room, start, away, InitialOverlaps::IgnoreLeaving);
    assert_eq!(leaving.collider, Some(Collider::Shape(2)));
    assert_is(leaving.location, [-20.0, 0.0, 90.0]);
}

#[test]
fn a_knife_edge_ends_where_it_is_drawn() {
    // A wedge 2 km long and 1 cm thick at its back, with its edge along x = 0.
    let outline = [(0.0, 0.0), (200_000.0, 0.0), (200_000.0, 1.0)];
    let points = outline.iter().flat_map(|&(x, z)| [-100.0, 100.0].map(|y| DVec3::new(x, y, z)));
    let wedge = [Shape::new(Form::Convex(points.collect()), DVec3::ZERO)];
    let scene = Scene::new(Arc::new(Geometry::new(&wedge).unwrap()));
    let ray = |x| scene.ray(DVec3::new(x, 0.0, 9.0), DVec3::new(x, 0.0, -9.0), Filter::default());
    assert!(ray(0.1).blocking && !ray(-0.1).blocking);
    assert_is(sweep(&wedge, [-0.1, 0.0, 100.0], [0.0, 0.0, -50.0]).impact_point, [0.0; 3]);
}
