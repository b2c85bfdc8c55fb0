//! Each refusal outside the step-up is reached, and says why. `decisions.rs` has those that need
//! more than their sentence checked.

use crate::data::files;
use crate::play::*;
use serde_json::{Value, json};

/// One tick of drifting along +X at 600 cm/s, with no gravity, from a height.
fn drift(z: f64, shapes: &[Value], params: Value) -> Run {
    let params = with(json!({"gravity_scale": 0}), params);
    let fields = json!({"position": [0, 0, z], "mode": "falling", "velocity": [600, 0, 0], "params": params});
    Run::new(1.0 / 60.0, shapes, with(idler(), fields))
}

/// A knife edge at z = 0, whose walkable top is the face that most opposes the drift.
fn knife() -> Value {
    prism(&[[40.0, 0.0], [140.0, 0.0], [140.0, 50.0]])
}

fn wall(x: [f64; 2]) -> Value {
    block(x, WIDE, [-500.0, 500.0])
}

#[test]
fn a_walkable_edge_at_the_waist_is_no_landing() {
    drift(0.0, &[knife()], json!({}))
        .assert_says("No landing: the contact is above the capsule's lower cap.");
}

#[test]
fn nor_is_one_on_the_rim() {
    // 1 below the lower cap's centre, so √(34² - 1) from the axis.
    drift(55.0, &[knife()], json!({})).assert_says("No landing: the contact is on the capsule's rim, 33.99 cm from its axis; the limit is 33.85.");
}

#[test]
fn nor_is_an_overlap_with_a_wall() {
    let run = drift(0.0, &[wall([20.0, 200.0])], json!({"enable_depenetration": false}));
    run.assert_says("No landing: the way out of the overlap is not upward.");
    run.assert_says("Depenetration is off, so the capsule stays inside.");
}

#[test]
fn nor_is_an_edge_that_is_too_far_out_to_perch_on() {
    let fields = json!({"mode": "falling", "params": {"perch_radius_threshold": 20}});
    let run = Run::new(1.0, &[block([25.0, 300.0], WIDE, [-20.0, 0.0])], with(idler(), fields));
    run.assert_says("No landing: the floor search finds nothing to stand on.");
}

#[test]
fn a_slot_narrower_than_the_capsule_holds_it_fast() {
    let run = Run::new(
        1.0 / 60.0,
        &[wall([20.0, 200.0]), wall([-200.0, -20.0])],
        with(idler(), json!({"mode": "falling"})),
    );
    run.assert_says("14.00 cm inside, so pushed 14.12 cm: nothing moves it.");
    run.assert_says("Landed: the capsule is wedged and can't move at all.");
    run.assert_says("No floor: the search starts inside something.");
}

#[test]
fn a_floor_is_lost_to_a_drop_or_to_a_slope() {
    let deck = block([-100.0, 100.0], WIDE, [-20.0, 0.0]);
    // A walker looks as far as MaxStepHeight and the largest gap: 45 + 2.4.
    Run::new(1.0, std::slice::from_ref(&deck), runner()).assert_says("No floor within 47.4 cm.");
    let steep =
        prism(&[[100.0, 0.0], [100.0, -200.0], [100.0 + 200.0 / 60f64.to_radians().tan(), -200.0]]);
    Run::new(1.0, &[deck, steep], at_speed(200.0))
        .assert_says("Not walkable: the surface slopes 60.0° and WalkableFloorAngle is 44.765.");
}

#[test]
fn ledges_and_low_roofs_say_what_they_refuse() {
    let scenarios = files("scenarios");
    for (name, sentence) in [
        (
            "ledge-refused",
            "Walking off ledges is forbidden: the move is undone, and the character stops.",
        ),
        (
            "ledge-refused-sideways",
            "Walking off ledges is forbidden: the move is undone, and tried again sideways.",
        ),
        (
            "ledge-floor-gone",
            "Walking off ledges is forbidden: but the old floor is gone too, so the character falls.",
        ),
        ("crouch-through-the-course-tunnel", "Can't stand: there is no room for 176 cm."),
    ] {
        Run::of(&scenarios.iter().find(|(known, _)| known == name).unwrap().1)
            .assert_says(sentence);
    }
}
