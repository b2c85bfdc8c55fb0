//! Riders stay aboard, and fast shapes push, at any speed and tick rate.

use crate::dice::Dice;
use crate::play::*;
use serde_json::{Value, json};
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Form, Pose, Shape};
use sweeplab::movement::{Input, Level, Mode, Params, Spawn, World};

const CASES: u64 = 60;

/// Any tick rate, with one hitch.
fn on_a_bad_clock(document: Value, dice: &mut Dice) -> Value {
    let hitch = json!({"at": dice.between(0.0, 0.8), "duration": dice.scale(0.05, 0.6)});
    with(document, json!({"tick_rate": dice.scale(5.0, 144.0), "hitches": [hitch]}))
}

/// The first character's centre in each frame, in the space of a shape.
fn seen_from(shape: usize, document: &Value) -> Vec<DVec3> {
    let mut simulation = start(document);
    let frames = (0..simulation.scenario().last_tick()).map(|_| {
        simulation.step();
        let world = simulation.world(0);
        world.scene().shape_pose(shape).unwrap().to_local(world.state(0).position)
    });
    frames.collect()
}

/// A deck, and four thin walls 6 cm from a rider at its middle.
fn cabin(motion: &Value, wall_has: Value) -> Vec<Value> {
    let deck = json!({"type": "box", "name": "deck", "size": [400, 400, 20], "center": [0, 0, -10], "motion": motion});
    let wall = |at: DVec3| {
        let size = DVec3::new(100.0, 100.0, 250.0) - at.abs() * 98.0;
        with(
            json!({"type": "box", "size": size, "center": at * 41.0 + DVec3::Z * 135.0}),
            wall_has.clone(),
        )
    };
    [deck].into_iter().chain([DVec3::X, DVec3::Y, -DVec3::X, -DVec3::Y].map(wall)).collect()
}

#[test]
fn a_rider_keeps_its_place_among_its_platforms_own_walls_under_either_rules() {
    for seed in 0..CASES {
        let dice = &mut Dice(seed);
        let motion = json!({"velocity": dice.direction() * dice.scale(100.0, 8000.0),
            "yaw_rate": dice.pick(&[0, 90, -700]), "reverse_every": dice.between(0.2, 2.0)});
        let document = on_a_bad_clock(
            scenario(1.5, &cabin(&motion, json!({"parent": "deck"})), idler()),
            dice,
        );
        for rules in ["unreal", "guarded"] {
            for place in seen_from(0, &with(document.clone(), json!({"rules": rules}))) {
                assert!(
                    place.abs_diff_eq(DVec3::Z * (STANDING + 10.0), EXACT),
                    "seed {seed}: {place}"
                );
            }
        }
    }
}

#[test]
fn walls_that_only_move_alike_keep_a_rider_inside_too() {
    for seed in 0..CASES {
        let dice = &mut Dice(seed);
        let motion = json!({"velocity": dice.heading() * dice.scale(100.0, 8000.0)});
        let shapes = cabin(&motion, json!({"motion": motion}));
        for place in seen_from(0, &on_a_bad_clock(scenario(1.5, &shapes, idler()), dice)) {
            assert!(place.truncate().abs().max_element() < 6.01, "seed {seed}: {place}");
        }
    }
}

#[test]
fn a_sliding_or_swinging_wall_never_gets_past_a_character() {
    for seed in 0..CASES {
        let dice = &mut Dice(seed);
        let thickness = dice.scale(0.5, 60.0);
        let sliding = json!({"center": [-200, 0, 151], "motion": {"velocity": [dice.scale(100.0, 3000.0), 0, 0]}});
        // It turns about a post 300 cm to the character's side, and its face comes round from -X.
        let swinging = json!({"center": [0, -300, 151], "rotation": {"yaw": 40}, "motion": {"yaw_rate": -dice.scale(20.0, 200.0)}});
        let wall = json!({"type": "box", "size": [thickness, 9000, 300]});
        let wall = with(wall, if seed % 2 == 0 { sliding } else { swinging });
        let floor = block([-9000.0, 9000.0], [-9000.0, 9000.0], [-20.0, 0.0]);
        let document = on_a_bad_clock(scenario(1.5, &[floor, wall], idler()), dice);
        for place in seen_from(1, &document) {
            assert!(place.x >= 34.0 + thickness / 2.0 - EXACT, "seed {seed}: {place}");
        }
    }
}

#[test]
fn a_fast_lift_catches_a_falling_character() {
    let lift = json!({"type": "box", "size": [400, 400, 4], "center": [0, 0, -300], "motion": {"velocity": [0, 0, 6000]}});
    let document = with(scenario(1.0, &[lift], idler()), json!({"tick_rate": 20}));
    assert!(seen_from(0, &document).iter().all(|place| place.z >= 90.0));
    assert_eq!(Run::of(&document).states.last().unwrap().mode, Mode::Walking);
}

#[test]
fn a_wall_moved_by_hand_pushes_while_time_runs_and_is_only_put_down_while_it_stands_still() {
    let block = |size: [f64; 3], at: [f64; 3]| Shape::new(Form::Box(size.into()), at.into());
    let shapes = [
        block([9e3, 9e3, 20.0], [0.0, 0.0, -10.0]),
        block([4.0, 600.0, 300.0], [-100.0, 0.0, 151.0]),
    ];
    for (time, x) in [(0.1, 536.125), (0.0, 0.0)] {
        let mut world = World::new(Arc::new(Level::new(&shapes).unwrap()));
        world.spawn(Params::default(), Spawn::at(DVec3::Z * STANDING));
        world.set_time(time);
        world
            .move_shape(1, Pose { position: DVec3::new(500.0, 0.0, 151.0), ..Pose::default() })
            .unwrap();
        world.perform_movement(0, &Input::default(), 0.1, None);
        assert_near(world.state(0).position.x, x, EXACT);
    }
}

#[test]
fn many_far_moving_shapes_change_nothing() {
    for seed in 0..CASES {
        let dice = &mut Dice(seed);
        let mover = |dice: &mut Dice, x: f64| {
            let motion = json!({"velocity": dice.direction() * dice.scale(50.0, 3000.0),
                "yaw_rate": dice.pick(&[0, 200]), "reverse_every": dice.between(0.1, 0.6)});
            let center = DVec3::new(x, 0.0, 60.0) + dice.direction() * 250.0;
            json!({"type": "box", "size": [160, 120, 90], "center": center, "motion": motion})
        };
        let floor = json!({"type": "box", "size": [9000, 9000, 20], "center": [0, 0, -10]});
        let mut shapes: Vec<_> = (0..8).map(|_| mover(dice, 0.0)).chain([floor]).collect();
        let few = seen_from(8, &scenario(2.0, &shapes, idler()));
        shapes.extend((0..40).map(|at| mover(dice, 50_000.0 + f64::from(at) * 300.0)));
        assert_eq!(seen_from(8, &scenario(2.0, &shapes, idler())), few, "seed {seed}");
    }
}
