//! Branches that only the trace shows: floors, slides, landings and hand-overs between modes.

use crate::play::*;
use serde_json::{Value, json};
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Form, Shape};
use sweeplab::movement::{CustomMode, Input, Level, Mode, Mover, Params, Spawn, World};
use sweeplab::trace::{Event, FloorVerdict, Purpose, PushOutcome, TwoWallRule};

const TICK: f64 = 1.0 / 60.0;

/// A tall wall whose face passes through a point and looks toward `yaw`.
fn wall([x, y]: [f64; 2], yaw: f64) -> Value {
    let (sin, cos) = yaw.to_radians().sin_cos();
    let center = [x - 10.0 * cos, y - 10.0 * sin, 200.0];
    json!({"type": "box", "center": center, "size": [20, 4000, 400], "rotation": {"yaw": yaw}})
}

/// The first two-wall decision of a run along +X into a wall that looks toward 120°, and so
/// leads toward 30°, until it meets a second wall.
fn second_wall(yaw: f64, speed: f64) -> (TwoWallRule, f64, DVec3, Run) {
    let walls = [ground(), wall([300.0, 100.0], 120.0), wall([300.0, 100.0], yaw)];
    let run = Run::new(3.0, &walls, at_speed(speed));
    let decision = run.events.iter().find_map(|event| match *event {
        Event::TwoWall { rule, normals_dot, delta, .. } => Some((rule, normals_dot, delta)),
        _ => None,
    });
    let (rule, normals_dot, delta) = decision.expect("no second wall was met");
    (rule, normals_dot, delta, run)
}

#[test]
fn a_sharp_corner_keeps_only_motion_along_its_crease() {
    let (rule, normals_dot, delta, run) = second_wall(240.0, 600.0);
    assert_eq!((rule, delta), (TwoWallRule::Crease, DVec3::ZERO));
    assert_near(normals_dot, -0.5, EXACT);
    // In a corner of 60° the axis is 34/sin 30° from the apex, and a pull-back or two more.
    assert_near(run.end().distance(DVec3::new(300.0, 100.0, STANDING)), 69.0, 1.0);
}

#[test]
fn a_blunt_corner_hands_the_slide_to_the_second_wall() {
    let (rule, normals_dot, delta, run) = second_wall(150.0, 600.0);
    assert_eq!(rule, TwoWallRule::SecondWall);
    assert_near(normals_dot, 30f64.to_radians().cos(), EXACT);
    assert_near(delta.y.atan2(delta.x).to_degrees(), 60.0, EXACT);
    assert!(run.end().y > 200.0, "it stuck at {}", run.end());
}

#[test]
fn a_second_wall_that_matches_the_first_adds_a_nudge() {
    // Normals 0.5° apart have a dot product within 1e-4 of 1. Only a long slide closes the gap.
    let (rule, _, delta, _) = second_wall(120.5, 60_000.0);
    let (sin, cos) = 120.5f64.to_radians().sin_cos();
    assert_eq!(rule, TwoWallRule::SameWall);
    assert_near(delta.dot(DVec3::new(cos, sin, 0.0)), 0.01, EXACT);
}

#[test]
fn a_slide_in_the_air_rises_no_more_than_the_move() {
    // The move is (20, 0, 2), from touching distance. Along 60° it would rise
    // (20 cos 60° + 2 sin 60°) sin 60° = 10.16.
    let z = 100.0 * 60f64.to_radians().tan() + 68.0 + 54.0 + 0.1;
    let fields = json!({"position": [100, 0, z], "mode": "falling", "velocity": [1200, 0, 120]});
    let character = with(with(idler(), fields), json!({"params": {"gravity_scale": 0}}));
    let run = Run::new(TICK, &[ramp(0.0, 500.0, 60.0)], character);
    run.assert_says("The slide would rise 10.16 cm, and is held to the move's own 2.00.");
    assert_near(run.end().z - z, 2.0, EXACT);
}

#[test]
fn a_ditch_counts_as_a_landing() {
    let character = with(idler(), json!({"position": [10, 0, 300], "mode": "falling"}));
    let run = Run::new(2.0, &[ramp(0.0, 300.0, 60.0), ramp(0.0, -300.0, 60.0)], character);
    run.assert_says("No landing: the surface slopes 60.0° and WalkableFloorAngle is 44.765.");
    run.assert_says("Landed: two opposed slopes form a ditch, and leave no way down.");
    // The lower cap's centre is 34/cos 60° above the crease, and up to a pull-back more.
    assert_near(run.end().z, 68.0 + 54.0 + 0.5, 0.5);
}

fn first_floor(run: &Run) -> (FloorVerdict, f64) {
    let found = run.events.iter().find_map(|event| match event {
        Event::Floor(report) => Some((report.verdict, report.floor.distance())),
        _ => None,
    });
    found.expect("no floor search")
}

#[test]
fn a_floor_sweep_that_starts_in_a_wall_is_tried_again_narrower() {
    let shapes = [ground(), block([33.9, 100.0], WIDE, [0.0, 400.0])];
    let run = Run::new(TICK, &shapes, with(idler(), json!({"params": {"idle_push_out": false}})));
    let retry = run.events.iter().find_map(|event| match event {
        Event::Sweep { purpose: Purpose::FloorRetry, capsule, .. } => Some(*capsule),
        _ => None,
    });
    assert_near(retry.unwrap().radius, 34.0 - 0.15 - 1e-4, EXACT);
    assert_near(retry.unwrap().half_height, 88.0 - 0.9 * 54.0, EXACT);
    assert_eq!(first_floor(&run).0, FloorVerdict::Walkable);
    assert_near(first_floor(&run).1, 2.15, EXACT);
}

#[test]
fn the_line_finds_the_floor_when_the_sweep_meets_a_steep_slope() {
    // A 60° slope from x = 18.5 is 34/cos 60° - 18.5 tan 60° = 35.96 under the cap's centre, which
    // is at 36.15: too close, but rising from it would climb it.
    let run = Run::new(1.0, &[ground(), ramp(18.5, 200.0, 60.0)], idler());
    run.assert_says(
        "Walkable: the sweep's hit was no use, but the line finds a floor 2.15 cm below.",
    );
    assert_eq!(run.end().z, STANDING);
}

#[test]
fn a_perch_is_accepted_over_near_ground_and_refused_over_far() {
    let contact = "the contact is 25.0 cm from the axis, past the perch radius of 20";
    for (drop, sentence) in [
        (60.0, format!("Perched: {contact}, but there is ground within reach.")),
        (100.0, format!("Can't perch: {contact}, with no ground within reach.")),
    ] {
        let shapes = [ground(), block([-300.0, -25.0], WIDE, [0.0, drop])];
        let mut document =
            scenario(TICK, &shapes, with(idler(), json!({"position": [0, 0, drop + 80.0]})));
        // Set after the spawn, so that the first traced search is made on the ground.
        document["events"] = json!([{"at": 0, "params": {"perch_radius_threshold": 14}}]);
        Run::of(&document).assert_says(&sentence);
    }
}

#[test]
fn a_fall_that_stalls_between_two_edges_gets_a_kick() {
    // Each edge is 25 from the axis: too near to fall past, and too far for a perch radius of 14.
    let slot = [[-300.0, -25.0], [25.0, 300.0]].map(|x| block(x, WIDE, [-20.0, 0.0]));
    let fields = json!({"mode": "falling", "params": {"perch_radius_threshold": 20}});
    let run = Run::new(1.0, &slot, with(idler(), fields));
    let kick = run.events.iter().find_map(|event| match *event {
        Event::Hop { velocity, off_character: false, .. } => Some(velocity),
        _ => None,
    });
    assert_near(kick.expect("no kick").z, 420.0 / 4.0, EXACT);
}

#[test]
fn a_push_that_a_second_wall_blocks_is_joined_by_a_second_push() {
    // In a corner of 60°, the way out of either wall leads into the other.
    let shapes = [ground(), wall([50.0, 0.0], 120.0), wall([50.0, 0.0], 240.0)];
    let run = Run::new(0.1, &shapes, idler());
    // The axis is 50 sin 30° = 25 from each.
    let first = run.events.iter().find_map(|event| match *event {
        Event::PushOut { depth, outcome, .. } => Some((depth, outcome)),
        _ => None,
    });
    assert_near(first.unwrap().0, 9.0, EXACT);
    assert_eq!(first.unwrap().1, PushOutcome::SweptWithSecondPush);
    assert_near(run.end().x, 50.0 - 68.0 - 0.25, 0.25);
}

#[test]
fn a_landing_hands_the_rest_of_the_tick_to_walking() {
    // 600 cm/s sideways in the air and on the ground alike, so no tick may cover less than 10.
    let fields = json!({"position": [0, 0, 150], "mode": "falling", "velocity": [600, 0, 0]});
    let run = Run::new(1.0, &[ground()], with(runner(), fields));
    assert_eq!(run.states[60].mode, Mode::Walking);
    assert_near(run.end().x, 600.0, EXACT);
}

#[test]
fn a_landing_in_the_last_iteration_loses_the_rest_of_the_tick() {
    // Contact comes after 6 of the move's 12 cm, and the pull-back is 1.012: 7.012/12 is left.
    let fields = json!({"position": [0, 0, 94], "mode": "falling", "velocity": [0, 0, -720],
        "params": {"gravity_scale": 0, "max_simulation_iterations": 1}});
    let run = Run::new(TICK, &[ground()], with(idler(), fields));
    run.assert_says("MaxSimulationIterations is 1, so the last 9.74 ms are lost.");
}

#[test]
fn entering_water_goes_back_to_the_waterline_and_refunds_the_time() {
    /// Centimetres. A crossing stops this far past the surface.
    const PAST: f64 = 0.1;
    let fields = json!({"position": [0, 0, 5], "mode": "falling", "velocity": [0, 0, -1200],
        "params": {"gravity_scale": 0}});
    let mut document = scenario(TICK, &[], with(idler(), fields));
    document["level"]["volumes"] =
        json!([{"type": "water", "center": [0, 0, -500], "size": [1000, 1000, 1000]}]);
    let run = Run::of(&document);
    let crossing = run.events.iter().find_map(|event| match *event {
        Event::Waterline { position, refunded, .. } => Some((position.z, refunded)),
        _ => None,
    });
    assert_near(crossing.unwrap().0, -PAST, EXACT);
    assert_near(crossing.unwrap().1, (15.0 - PAST) / 1200.0, EXACT);
}

#[test]
fn a_refused_jump_says_why() {
    let press = json!({"inputs": [{"at": 0, "jump": true, "crouch": true}]});
    for (fields, sentence) in [
        (json!({"params": {"can_crouch": true}}), "No jump: the character is crouching."),
        (json!({"mode": "flying"}), "No jump: the mode is flying."),
        (json!({"mode": "falling"}), "No jump: all 1 of JumpMaxCount are spent."),
    ] {
        let run = Run::new(TICK, &[ground()], with(with(idler(), press.clone()), fields));
        run.assert_says(sentence);
        assert!(run.end().z <= STANDING);
    }
}

#[test]
fn a_turntable_rider_drifts_under_a_millimetre_in_ten_turns() {
    for (rate, [x, y]) in [(30, [0.0, 0.0]), (60, [1.4e6, -1.4e6]), (144, [0.0, 0.0])] {
        let table = block([x - 500.0, x + 500.0], [y - 500.0, y + 500.0], [-20.0, 0.0]);
        let table = with(table, json!({"motion": {"yaw_rate": 180}}));
        let rider = with(idler(), json!({"position": [x + 400.0, y, STANDING]}));
        let run = Run::of(&with(scenario(20.0, &[table], rider), json!({"tick_rate": rate})));
        let half_turn = run.states[rate].position;
        assert_near(half_turn.x, x - 400.0, TWO_DECIMALS);
        let drift = run.end().distance(run.states[0].position);
        println!("drift at {rate} Hz: {drift:e} cm");
        assert!(drift < 0.1, "{drift} cm");
        assert_near(run.states.last().unwrap().yaw, 0.0, EXACT);
    }
}

/// While crouch is held: half a tick of rising at 600 cm/s, and the other half left to a fall.
struct Boost;

impl CustomMode for Boost {
    fn should_enter(&self, mover: &mut Mover<'_>) -> bool {
        mover.input().crouch
    }

    fn update(&self, mover: &mut Mover<'_>, dt: f64) -> f64 {
        mover.safe_move(Purpose::Move, DVec3::Z * 600.0 * dt / 2.0);
        mover.set_mode(Mode::Falling);
        dt / 2.0
    }
}

#[test]
fn a_custom_mode_hands_its_unused_time_on() {
    let mut level =
        Level::new(&[Shape::new(Form::Box(DVec3::splat(100.0)), DVec3::Z * -50.0)]).unwrap();
    level.add_custom_mode(Box::new(Boost));
    let mut world = World::new(Arc::new(level));
    let hero = world.spawn(Params::default(), Spawn::at(DVec3::Z * STANDING));
    let mut input = Input::default();
    input.crouch = true;
    world.perform_movement(hero, &input, 0.1, None);
    assert_near(world.state(hero).position.z, STANDING + 30.0 - 490.0 * 0.05 * 0.05, EXACT);
}
