//! Shapes that are added, moved and removed, and characters that are removed, while a world runs.

use crate::dice::Dice;
use crate::hooks::yard;
use crate::play::{EXACT, STANDING, assert_near};
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{
    Capsule, Collider, Filter, Form, InitialOverlaps, Motion, Pose, Rotator, Shape, ShapeError,
};
use sweeplab::movement::{Input, Level, Mode, Params, Spawn, Surface, Volume, VolumeKind, World};

const DT: f64 = 1.0 / 60.0;

fn world_of(shapes: &[Shape]) -> World {
    World::new(Arc::new(Level::new(shapes).unwrap()))
}

fn block(size: [f64; 3], center: [f64; 3]) -> Shape {
    Shape::new(Form::Box(size.into()), center.into())
}

fn run(world: &mut World, input: Input, ticks: u32) {
    (0..ticks).for_each(|_| world.perform_movement(0, &input, DT, None));
}

fn random_shape(dice: &mut Dice) -> Shape {
    let size = DVec3::from_array([(); 3].map(|()| dice.between(40.0, 300.0)));
    let points: Arc<[DVec3]> = (0..9).map(|_| dice.direction() * size).collect();
    let form = match dice.pick(&[0, 1, 2, 3, 4]) {
        0 => Form::Box(size),
        1 => Form::Sphere(size.x / 2.0),
        2 => Form::Stairs(size, 3),
        3 => Form::Convex(points),
        _ => Form::Mesh(points, [[0, 1, 2], [2, 1, 3], [6, 7, 8]].into()),
    };
    let mut shape = Shape::new(form, DVec3::ZERO);
    place(&mut shape, dice);
    let mut motion = Motion::default();
    (motion.velocity, motion.yaw_rate) = (dice.direction() * 30.0, 20.0);
    shape.motion = dice.chance(0.25).then_some(motion);
    shape
}

fn place(shape: &mut Shape, dice: &mut Dice) {
    let [yaw, pitch, roll] = [(); 3].map(|()| dice.between(-180.0, 180.0));
    shape.center = dice.direction() * dice.between(0.0, 400.0);
    shape.rotation = Rotator { yaw, pitch, roll };
}

/// Makes one random edit to a world, and to the list of what each index should now be.
fn edit(world: &mut World, shapes: &mut Vec<Option<Shape>>, dice: &mut Dice) {
    let index = dice.between(0.0, shapes.len() as f64) as usize;
    match (dice.pick(&[0, 0, 1, 1, 2, 3]), &mut shapes[index]) {
        (0, other) => {
            let mut shape = random_shape(dice);
            shape.parent = (other.is_some() && dice.chance(0.4)).then_some(index);
            assert_eq!(world.add_shape(&shape, Surface::default()), Ok(shapes.len()));
            shapes.push(Some(shape));
        }
        (1, Some(shape)) => {
            place(shape, dice);
            (shape.motion, shape.parent) = (Some(Motion::default()), None);
            let pose = Pose { position: shape.center, rotation: shape.rotation.quat() };
            world.move_shape(index, pose).unwrap();
        }
        (2, Some(_)) => {
            world.remove_shape(index).unwrap();
            shapes[index] = None;
            // Parents come before their children here.
            for child in index..shapes.len() {
                let parent = shapes[child].as_ref().and_then(|shape| shape.parent);
                if parent.is_some_and(|parent| shapes[parent].is_none()) {
                    shapes[child] = None;
                }
            }
        }
        (_, None) => {
            assert_eq!(world.remove_shape(index), Err(ShapeError::NoSuchShape));
            assert_eq!(world.move_shape(index, Pose::default()), Err(ShapeError::NoSuchShape));
        }
        _ => world.set_time(dice.between(0.0, 3.0)),
    }
}

/// Compares random queries with those of a world built from `shapes`, and counts the hits.
fn compare(world: &World, shapes: &[Option<Shape>], dice: &mut Dice) -> usize {
    let far_away = Shape::new(Form::Sphere(1.0), DVec3::splat(1e6));
    let list: Vec<_> =
        shapes.iter().map(|shape| shape.clone().unwrap_or(far_away.clone())).collect();
    let mut built = world_of(&list);
    built.set_time(world.scene().time());
    for (index, shape) in shapes.iter().enumerate() {
        assert_eq!(world.scene().has_shape(index), shape.is_some());
        assert_eq!(world.scene().is_moving(index), built.scene().is_moving(index));
    }
    let hits = |_: &u32| {
        let capsule = dice.pick(&[Capsule::new(34.0, 88.0), Capsule::new(0.0, 0.0)]);
        let (start, end) = (dice.direction() * 700.0, dice.direction() * 200.0);
        let filter = Filter::default().without_characters();
        let filter = if dice.chance(0.2) { filter.without_fixed_shapes() } else { filter };
        let [ours, theirs] = [world, &built]
            .map(|world| world.scene().sweep(capsule, start, end, filter, InitialOverlaps::Block));
        assert_eq!(
            (ours.collider, ours.start_penetrating),
            (theirs.collider, theirs.start_penetrating)
        );
        assert_near(ours.distance, theirs.distance, EXACT);
        assert_near(ours.penetration_depth, theirs.penetration_depth, EXACT);
        assert!(ours.normal.abs_diff_eq(theirs.normal, EXACT), "{ours:?}\n{theirs:?}");
        ours.blocking
    };
    (0..20).filter(hits).count()
}

#[test]
fn an_edited_world_answers_queries_as_one_built_with_the_same_shapes() {
    let mut hits = 0;
    for seed in 0..30 {
        let dice = &mut Dice(seed);
        let mut first: Vec<_> = (0..6).map(|_| random_shape(dice)).collect();
        (first[2].parent, first[3].parent) = (Some(0), Some(2));
        let mut world = world_of(&first);
        let mut shapes: Vec<_> = first.into_iter().map(Some).collect();
        for _ in 0..15 {
            let (snapshot, before) = (world.clone(), shapes.clone());
            edit(&mut world, &mut shapes, dice);
            hits += compare(&world, &shapes, dice) + compare(&snapshot, &before, dice);
        }
    }
    assert!(hits > 4000, "{hits}");
}

#[test]
fn a_character_meets_each_edit_at_once() {
    let (mut world, onward) = (yard(|_| {}), Input::toward(DVec3::X));
    let stop = |world: &mut World| {
        run(world, onward, 120);
        world.state(0).position.x + 34.0
    };
    let mut unclimbable = Surface::default();
    unclimbable.can_step_up_on = false;
    let kerb =
        world.add_shape(&block([20.0, 900.0, 40.0], [110.0, 0.0, 20.0]), unclimbable).unwrap();
    assert_near(stop(&mut world), 100.0, 0.2);
    world.remove_shape(kerb).unwrap();
    assert_near(stop(&mut world), 600.0, 0.2);
    world.move_shape(2, Pose { position: DVec3::X * 950.0, ..Pose::default() }).unwrap();
    assert_near(stop(&mut world), 900.0, 0.2);
    world.remove_shape(2).unwrap();
    assert!(stop(&mut world) > 1500.0);
}

#[test]
fn a_shape_moved_by_hand_carries_turns_and_throws_as_one_with_that_motion_does() {
    let deck = block([900.0, 900.0, 20.0], [0.0, 0.0, -10.0]);
    let (mut moving, mut motion) = (deck.clone(), Motion::default());
    (motion.velocity, motion.yaw_rate) = (DVec3::new(120.0, 0.0, 40.0), 30.0);
    moving.motion = Some(motion);
    for (added, time_first) in [(false, false), (false, true), (true, true)] {
        let mut by_motion = world_of(std::slice::from_ref(&moving));
        let mut by_hand = world_of(&[deck.clone()][usize::from(added)..]);
        if added {
            by_hand.add_shape(&deck, Surface::default()).unwrap();
        }
        let mut params = Params::default();
        (params.use_controller_rotation_yaw, params.orient_rotation_to_movement) = (false, true);
        for world in [&mut by_motion, &mut by_hand] {
            world.spawn(params.clone(), Spawn::at(DVec3::new(200.0, 0.0, STANDING)));
        }
        for tick in 1..=70 {
            let (time, mut input) = (f64::from(tick) * DT, Input::default());
            input.jump = tick == 60;
            by_motion.set_time(time);
            if time_first {
                by_hand.set_time(time);
            }
            by_hand.move_shape(0, by_motion.scene().shape_pose(0).unwrap()).unwrap();
            by_hand.set_time(time);
            run(&mut by_motion, input, 1);
            run(&mut by_hand, input, 1);
        }
        let (ours, theirs) = (by_hand.state(0), by_motion.state(0));
        assert!(ours.mode == Mode::Falling && ours.velocity.y > 80.0 && ours.yaw > 29.0);
        assert!(ours.position.abs_diff_eq(theirs.position, EXACT));
        assert!(ours.velocity.abs_diff_eq(theirs.velocity, EXACT));
        assert_near(ours.yaw, theirs.yaw, EXACT);

        by_hand.set_time(2.0);
        assert_eq!(by_hand.scene().shape_velocity(0), Some((DVec3::ZERO, DVec3::ZERO)));
    }
}

#[test]
fn a_shape_moved_by_hand_pushes() {
    let mut world = yard(|_| {});
    for tick in 1..=200 {
        let position = DVec3::new(650.0 - 5.0 * f64::from(tick), 0.0, 450.0);
        world.move_shape(2, Pose { position, ..Pose::default() }).unwrap();
        run(&mut world, Input::default(), 1);
    }
    assert_near(world.state(0).position.x, -400.0 - 34.0, 0.2);
}

#[test]
fn a_character_falls_when_its_floor_or_base_is_removed() {
    for is_base in [false, true] {
        let mut world = yard(|_| {});
        if is_base {
            world.move_shape(0, world.scene().shape_pose(0).unwrap()).unwrap();
        }
        run(&mut world, Input::default(), 5);
        let snapshot = world.clone();
        assert_eq!(world.state(0).base.is_some(), is_base);
        world.remove_shape(0).unwrap();
        run(&mut world, Input::default(), 30);
        assert_near(world.state(0).position.z, STANDING - 490.0 * 0.25, EXACT);

        world = snapshot;
        run(&mut world, Input::default(), 30);
        assert_eq!(world.state(0).mode, Mode::Walking);
    }
}

#[test]
fn a_removed_character_blocks_nothing_and_keeps_the_others_indices() {
    // With over eight characters, they are kept in a grid.
    for others in [1, 20] {
        let mut world = yard(|_| {});
        let spawn = |world: &mut World, y: f64| {
            world.spawn(Params::default(), Spawn::at(DVec3::new(0.0, y, STANDING)))
        };
        (1..=others).for_each(|index| _ = spawn(&mut world, 100.0 * index as f64));
        let struck = |world: &World| {
            let start = DVec3::Z * STANDING;
            world
                .scene()
                .ray(start, start + DVec3::Y * 1000.0, Filter::default().asked_by(0))
                .collider
        };
        assert_eq!(struck(&world), Some(Collider::Character(1)));
        let last_seen = *world.state(1);
        world.remove_character(1);
        world.remove_character(1);
        world.teleport(1, DVec3::new(0.0, 80.0, STANDING));
        world.perform_movement(1, &Input::toward(DVec3::X), DT, None);
        assert!(!world.has_character(1) && *world.state(1) == last_seen);
        world.set_state(1, last_seen);

        assert_eq!(spawn(&mut world, 500.0 + 2000.0 * f64::from(others > 1)), others + 1);
        (0..40).for_each(|index| _ = spawn(&mut world, -100.0 * f64::from(index + 1)));
        assert_eq!(struck(&world), Some(Collider::Character(2)));
    }
}

#[test]
fn a_removed_character_leaves_its_triggers() {
    let room = Volume::new(VolumeKind::Trigger, DVec3::ZERO, DVec3::splat(300.0));
    let mut world = yard(|level| level.set_volumes(vec![room]).unwrap());
    run(&mut world, Input::default(), 2);
    world.remove_character(0);
    let events: Vec<_> = world.take_trigger_events().iter().map(|event| event.begin).collect();
    assert_eq!(events, [true, false]);
}
