//! The three phases of a step-up, and each reason for undoing one.

use crate::play::*;
use serde_json::{Value, json};
use sweeplab::trace::{Event, StepReport};

fn first_attempt(run: &Run) -> StepReport {
    let report =
        |event: &Event| if let Event::StepUp(report) = event { Some(*report) } else { None };
    run.events.iter().find_map(report).expect("no step-up was tried")
}

/// One tick at 600 cm/s, so a move of 10, from `x`.
fn one_move(x: f64, params: Value, shapes: &[Value]) -> Run {
    let fields = json!({"position": [x, 0, STANDING], "velocity": [600, 0, 0], "params": params});
    Run::new(1.0 / 60.0, shapes, with(runner(), fields))
}

/// The capsule meets an upright face at x = 200 after 1 cm, which the pull-back takes away.
fn meet(obstacle: Value) -> Run {
    one_move(165.0, json!({}), &[ground(), obstacle])
}

#[track_caller]
fn assert_rejected(run: &Run, reason: &str) {
    let attempt = first_attempt(run);
    assert_eq!(attempt.to_string(), format!("Blocked: {reason}"));
    // Whatever moves next starts from where the attempt did.
    let after = run.events.iter().skip_while(|event| !matches!(event, Event::StepUp(_)));
    let mut starts = after.filter_map(|event| match event {
        Event::Sweep { hit, .. } => Some(hit.trace_start),
        _ => None,
    });
    assert_eq!(starts.next(), Some(attempt.start));
}

#[test]
fn a_step_goes_up_forward_and_down() {
    let attempt = first_attempt(&meet(step(40.0)));
    assert_eq!(attempt.to_string(), "Accepted: the step is 40.0 cm high and MaxStepHeight is 45.");
    assert_near(attempt.up.unwrap().z, STANDING + 45.0 - 2.15, EXACT);
    assert_near(attempt.forward.unwrap().x, 175.0, EXACT);
    // The edge is 25 from the axis, and the 49.8 cm sweep stops 1 + 0.0498 short of it.
    let contact = 40.0 + (34f64.powi(2) - 25f64.powi(2)).sqrt() + 54.0;
    assert_near(attempt.down.unwrap().z, contact + 1.0498, EXACT);
}

#[test]
fn finding_nothing_on_the_way_down_is_a_success() {
    // A flier clears a thin bar in one move of 100.
    let fields =
        json!({"mode": "flying", "velocity": [6000, 0, 0], "params": {"max_fly_speed": 6000}});
    let run =
        Run::new(1.0 / 60.0, &[block([35.0, 36.0], WIDE, [0.0, 40.0])], with(runner(), fields));
    assert_eq!(first_attempt(&run).to_string(), "Accepted: there was nothing to come down on.");
    assert_near(run.end().z, STANDING, EXACT);
}

#[test]
fn the_obstacle_forbids_it() {
    let run = meet(with(step(40.0), json!({"can_step_up_on": false})));
    assert_rejected(&run, "this obstacle can't be stepped on.");
}

#[test]
fn there_is_no_step_height() {
    let run = one_move(165.0, json!({"max_step_height": 0}), &[ground(), step(40.0)]);
    assert_rejected(&run, "MaxStepHeight is 0.");
}

#[test]
fn the_contact_is_on_the_upper_cap() {
    // The cap begins at 90.15 + 54.
    let run = meet(block([200.0, 400.0], WIDE, [160.15, 200.0]));
    assert_rejected(&run, "the contact is on the capsule's upper cap, 16.0 cm into it.");
}

#[test]
fn the_contact_is_below_the_feet() {
    // A flier sinks at 25° onto an edge 3 ahead of its axis, which is 34 - √(34² - 3²) = 0.13 above
    // its tip. The pull-back of 1.01 then lifts it by 0.43.
    let (sin, cos) = 25f64.to_radians().sin_cos();
    let position = [197.0 - 5.0 * cos, 0.0, 128.0 - 0.133 + 5.0 * sin];
    let fields =
        json!({"mode": "flying", "position": position, "velocity": [600.0 * cos, 0, -600.0 * sin]});
    let run = Run::new(1.0 / 60.0, &[step(40.0)], with(idler(), fields));
    assert_rejected(&run, "the contact is 0.3 cm below the floor.");
}

#[test]
fn a_tall_wall_allows_no_advance() {
    assert_rejected(&meet(step(400.0)), "even raised, the capsule can't move forward or slide.");
}

#[test]
fn the_step_is_too_high() {
    assert_rejected(&meet(step(46.0)), "the step is 46.0 cm high and MaxStepHeight is 45.");
}

#[test]
fn an_unwalkable_surface_faces_the_move() {
    let run = Run::new(1.0, &[ground(), ramp(200.0, 300.0, 60.0)], runner());
    assert_rejected(&run, "the surface ahead slopes 60.0° and WalkableFloorAngle is 44.765.");
}

#[test]
fn an_unwalkable_surface_is_higher() {
    let top_sloping_away = ramp(310.0, -110.0, 20.0);
    let run = one_move(165.0, json!({"walkable_floor_angle": 10}), &[ground(), top_sloping_away]);
    assert_rejected(&run, "the higher surface slopes 20.0° and WalkableFloorAngle is 10.");
}

#[test]
fn it_comes_down_on_the_rim() {
    // A move of 0.2 from 0.1 away leaves the edge 33.9 from the axis.
    let fields = json!({"position": [165.9, 0, STANDING], "params": {"max_walk_speed": 12}});
    let run = Run::new(1.0 / 60.0, &[ground(), step(40.0)], with(runner(), fields));
    let reason = "the contact is on the capsule's rim, 33.90 cm from its axis; the limit is 33.85.";
    assert_rejected(&run, reason);
}

#[test]
fn it_comes_down_on_something_that_forbids_it() {
    let mat = with(block([201.0, 400.0], WIDE, [38.0, 44.0]), json!({"can_step_up_on": false}));
    let run = one_move(165.0, json!({}), &[ground(), step(38.0), mat]);
    assert_rejected(&run, "it came down on something that can't be stepped on.");
}

#[test]
fn a_step_is_kept_though_the_character_may_not_perch_on_it() {
    // At x = 175 a perch radius of 4 is over the pit between the floor and the step.
    let shapes = [block([0.0, 164.0], WIDE, [-20.0, 0.0]), step(40.0)];
    let run = one_move(165.0, json!({"perch_radius_threshold": 30}), &shapes);
    assert_eq!(first_attempt(&run).rejection, None);
    assert_eq!(run.states[1].mode, sweeplab::movement::Mode::Falling);
}

#[test]
fn a_sweep_starts_inside_something() {
    // The push-out is too short to clear what is behind, so the move leaves it but the step can't.
    let params = json!({"max_depenetration_with_geometry": 0.1});
    let upright = block([0.0, 150.0], WIDE, [0.0, 400.0]);
    let run = one_move(165.0, params.clone(), &[ground(), step(40.0), upright]);
    assert_rejected(&run, "the sweep up starts inside something.");

    let leaning_back = prism(&[[0.0, 0.0], [155.0, 0.0], [145.0, 400.0], [0.0, 400.0]]);
    let run = one_move(165.0, params, &[ground(), step(40.0), leaning_back]);
    assert_rejected(&run, "the sweep down starts inside something.");
}

#[test]
fn the_sweep_forward_starts_inside_something() {
    // The climb along a 40° ramp, and the sweep up, both lead out of a boulder whose normal is 30°
    // from upright. A level sweep leads into it. The push-out and the rise are too short to help.
    let center = 54.0 + 34.0 / 40f64.to_radians().cos() + 2.15;
    let (sin, cos) = 30f64.to_radians().sin_cos();
    let boulder = json!({"type": "sphere", "radius": 10, "center": [24.0 * sin, 0, center - 54.0 - 24.0 * cos]});
    let params = json!({"max_depenetration_with_geometry": 0.01, "max_step_height": 3});
    let mut document = scenario(
        1.0 / 60.0,
        &[
            with(
                ramp(-500.0, 1000.0, 40.0),
                json!({"center": [0, 0, -500.0 * 40f64.to_radians().tan()]}),
            ),
            block([35.0, 100.0], WIDE, [0.0, 400.0]),
            // It arrives during the tick, after the floor was found.
            with(boulder, json!({"motion": {"velocity": [0, 6000, 0]}})),
        ],
        with(
            runner(),
            json!({"position": [0, 0, center], "velocity": [600, 0, 0], "params": params}),
        ),
    );
    document["level"]["shapes"][2]["center"][1] = json!(-100);
    document["characters"][0]["params"]["idle_push_out"] = json!(false);
    assert_rejected(&Run::of(&document), "the sweep forward starts inside something.");
}
