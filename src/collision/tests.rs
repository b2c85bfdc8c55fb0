//! The shortcuts against the plain way. The contacts themselves are checked in `tests/`.

use super::bvh::Bvh;
use super::crowd::Crowd;
use super::cuboid::Cuboid;
use super::probe::Probe;
use super::round::Round;
use super::search::Search;
use super::*;
use crate::math::Random;
use glam::DVec3;
use std::sync::Arc;

fn within(random: &mut Random, reach: f64) -> DVec3 {
    DVec3::new(random.unit() - 0.5, random.unit() - 0.5, random.unit() - 0.5) * 2.0 * reach
}

/// Ground 6 m wide, whose heights are whole steps so that ties are common, with clutter over it.
fn rough_level(random: &mut Random, center: DVec3, cell: f64, step: f64) -> Scene {
    let side = (600.0 / cell) as u32;
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for here in 0..side * side {
        let [x, y] = [here % side, here / side].map(|line| f64::from(line) * cell - 300.0);
        vertices.push(DVec3::new(x, y, (3.0 * random.unit()).floor() * step));
        if here % side > 0 && here >= side {
            let behind = here - side;
            triangles.extend([[here, here - 1, behind - 1], [here, behind, behind - 1]]);
        }
    }
    for thinness in [1.0, 1.0, 1e-3, 1e-8].repeat(8) {
        let (first, a, size) =
            (vertices.len() as u32, within(random, 300.0), random.unit().powi(4));
        let b = a + within(random, 50.0 + 1e5 * size);
        vertices.extend([a + (a - b), b, a + within(random, 200.0) * thinness]);
        triangles.push([first, first + 1, first + 2]);
    }
    let mut shapes = vec![Shape::new(Form::Mesh(vertices.into(), triangles.into()), center)];
    for _ in 0..6 {
        let size = within(random, 150.0).abs() + 1.0;
        shapes.push(Shape::new(Form::Box(size), center + within(random, 300.0)));
    }
    Scene::new(Arc::new(Geometry::new(&shapes).unwrap()))
}

/// A box's sweep is the same with every shortcut as with none, and is paid for.
fn check_box(scene: &Scene, nearby: &mut Nearby, shape: UprightBox, start: DVec3, end: DVec3) {
    let (cuboid, initial) = (Cuboid::new(shape), InitialOverlaps::Ignore);
    let probe = &cuboid.enclosing(start, end);
    let (body, mut plain) = (&scene.geometry().fixed, Search::new(probe, initial, None));
    plain.cuboid = Some(&cuboid);
    body.near(probe, &mut |piece| plain.test_piece(body, piece, probe, None));
    let mut budget = Budget::new(cost::BOX_TEST as u64);
    let among = (Some(nearby), &mut budget);
    let hit = scene.sweep_box_among(among, shape, start, end, &Filter::default(), initial);
    assert_eq!(hit, plain.hit(end));
    assert!(budget.is_overrun() || !hit.blocking);
}

#[test]
fn fences_and_a_kept_neighbourhood_change_no_bit_of_any_hit() {
    let random = &mut Random(1);
    let (mut contacts, mut overlaps) = (0, 0);
    for (distance, cell, step) in
        [(0.0, 50.0, 0.0), (2e6, 50.0, 4.0), (1e8, 100.0, 40.0), (0.0, 9.0, 1.0)]
    {
        let center = DVec3::new(distance, -distance, distance);
        let (scene, mut nearby) = (rough_level(random, center, cell, step), Nearby::default());
        let (mut start, mut capsule) = (center, Capsule::new(0.0, 0.0));
        for query in 0..3000 {
            if query % 15 == 0 {
                let radius = [0.0, 0.2, 34.0, 34.0, 60.0][query / 15 % 5];
                capsule = Capsule::new(radius, radius * 3.0 * random.unit());
                start = center + (within(random, 5.0).round() * 50.0).with_z(200.0 * random.unit());
            }
            let any = within(random, [15.0, 250.0][usize::from(query % 7 == 0)]);
            let end =
                start + [DVec3::NEG_Z * 150.0, any.with_z(0.0), any, DVec3::ZERO][query % 15 % 4];
            let (filter, initial) = (Filter::default(), InitialOverlaps::IgnoreLeaving);
            let probe = &Probe::new(capsule, start, end);
            let (body, mut plain) = (&scene.geometry().fixed, Search::new(probe, initial, None));
            body.near(probe, &mut |piece| plain.test_piece(body, piece, probe, None));
            let hit = plain.hit(end);
            assert_eq!(scene.sweep(capsule, start, end, filter, initial), hit);
            assert_eq!(
                scene.sweep_among(
                    (&mut nearby, &mut Default::default()),
                    capsule,
                    start,
                    end,
                    &filter,
                    initial
                ),
                hit
            );
            if capsule.radius > 0.0 && query % 3 == 0 {
                let half_size = DVec3::splat(capsule.radius).with_z(capsule.half_height);
                check_box(
                    &scene,
                    &mut nearby,
                    UprightBox { half_size, yaw: query as f64 },
                    start,
                    end,
                );
            }
            contacts += usize::from(hit.is_valid_blocking());
            overlaps += usize::from(hit.start_penetrating);
            start = hit.location + hit.normal * hit.penetration_depth;
        }
    }
    assert!(contacts > 2000 && overlaps > 500, "{contacts} contacts, {overlaps} overlaps");
}

/// A fan of slivers meets the capsule in thousands of places at once, in either order.
#[test]
fn the_choice_among_a_heap_of_triangles_does_not_depend_on_their_order() {
    let count = 3000;
    let rim = (0..count).map(|index| {
        let angle = std::f64::consts::TAU * f64::from(index) / f64::from(count);
        DVec3::new(200.0 * libm::cos(angle), 200.0 * libm::sin(angle), -50.0)
    });
    let vertices = rim.chain([DVec3::ZERO]).collect();
    let triangles = (0..count).map(|index| [count, index, (index + 1) % count]).collect();
    let cone = Shape::new(Form::Mesh(vertices, triangles), DVec3::ZERO);
    let (geometry, capsule) = (Geometry::new(&[cone]).unwrap(), Capsule::new(34.0, 88.0));
    for (height, distance, depth) in [(100.0, 12.0, 0.0), (85.0, 0.0, 3.0)] {
        let probe = &Probe::new(capsule, DVec3::Z * height, DVec3::ZERO);
        let [forward, backward] = [false, true].map(|reversed| {
            let mut search = Search::new(probe, InitialOverlaps::Block, None);
            for index in 0..count {
                let piece = if reversed { count - 1 - index } else { index };
                search.test_piece(&geometry.fixed, piece as usize, probe, None);
            }
            search.hit(DVec3::ZERO)
        });
        assert_eq!(forward, backward);
        assert!((forward.distance - distance).abs() < 1e-6, "{forward:?}");
        assert!((forward.penetration_depth - depth).abs() < 1e-6, "{forward:?}");
        assert!(forward.normal.abs_diff_eq(DVec3::Z, 1e-6), "{forward:?}");
    }
}

/// Rounding puts such points a hair outside the edges, where they make faces with no true normal.
#[test]
fn a_hull_with_points_along_its_edges_is_struck_where_the_box_is() {
    let (random, size, capsule) =
        (&mut Random(4), DVec3::new(200.0, 120.0, 80.0), Capsule::new(34.0, 88.0));
    for _ in 0..40 {
        let [yaw, pitch, roll] = within(random, 180.0).to_array();
        let rotation = Rotator { yaw, pitch, roll };
        let point = |index: usize| {
            let mut corner =
                DVec3::from_array([1, 2, 4].map(|bit| if index & bit == 0 { -0.5 } else { 0.5 }));
            if index >= 8 {
                corner[index % 3] = random.unit() - 0.5;
            }
            rotation.quat() * (corner * size)
        };
        let hull = Shape::new(Form::Convex((0..32).map(point).collect()), DVec3::ZERO);
        let scenes = [hull, Shape { rotation, ..Shape::new(Form::Box(size), DVec3::ZERO) }]
            .map(|shape| Scene::new(Arc::new(Geometry::new(&[shape]).unwrap())));
        for _ in 0..100 {
            let (start, end) = (within(random, 250.0), within(random, 100.0));
            let [a, b] = scenes.each_ref().map(|scene| {
                scene.sweep(capsule, start, end, Filter::default(), InitialOverlaps::Block)
            });
            assert_eq!(a.start_penetrating, b.start_penetrating, "{a:?} {b:?}");
            assert!((a.distance - b.distance).abs() < 1e-3, "{a:?} {b:?}");
        }
    }
}

#[test]
fn the_tree_finds_every_box_however_they_lie() {
    let random = &mut Random(2);
    let layouts: [fn(&mut Random, i32) -> DVec3; 3] = [
        |random, _| within(random, 1000.0),
        |_, _| DVec3::ONE,
        |_, index| DVec3::X * 0.5f64.powi(index % 120 - 20),
    ];
    for (layout, count) in
        layouts.into_iter().flat_map(|layout| [0, 1, 5, 600].map(|n| (layout, n)))
    {
        let boxes: Vec<_> = (0..count)
            .map(|index| Bounds::of(&[layout(random, index), layout(random, index)]).aabb())
            .collect();
        let bvh = Bvh::new(boxes.len(), &|index| boxes[index]);
        for index in 0..40 {
            let query = Bounds::of(&[layout(random, index)]).aabb();
            let mut found = vec![0; boxes.len()];
            bvh.search(|node| node.meets(&query), |item| found[item] += 1);
            assert!(
                boxes.iter().zip(found).all(|(aabb, n)| n == 1 || n == 0 && !aabb.meets(&query))
            );
        }
    }
}

#[test]
fn the_grid_finds_each_near_capsule_once_as_a_crowd_grows_and_moves() {
    let (random, mut crowd, mut all) = (&mut Random(3), Crowd::default(), Vec::new());
    let mut met = 0;
    for turn in 0..3000 {
        let reach = if turn % 50 == 0 { 1e12 } else { 1500.0 };
        let center = within(random, reach).with_z(0.0);
        let capsule =
            Round { center, radius: 30.0 + f64::from(turn / 1000) * 200.0, half_axis: 50.0 };
        if turn % 15 == 0 {
            all.push(capsule);
        }
        let index = if turn % 15 == 0 { all.len() - 1 } else { turn as usize * 7 % all.len() };
        all[index] = capsule;
        crowd.place(index, capsule);

        let bounds = Bounds::of(&[within(random, reach), within(random, 1500.0)]);
        let mut found = Vec::new();
        crowd.near(&bounds, Some(index), |other, _| found.push(other));
        found.sort_unstable();
        let is_near = |&other: &usize| other != index && all[other].bounds().intersects(&bounds);
        assert_eq!(found, (0..all.len()).filter(is_near).collect::<Vec<_>>());
        met += found.len();
    }
    assert!(met > 3000, "only {met} were near");
}
