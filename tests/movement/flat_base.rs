//! bUseFlatBaseForFloorChecks. For the default capsule, the box is 0.707 × 34 = 24.04 cm from its
//! axis to a side, and 33.99 to a corner.

use crate::data::failures;
use crate::play::*;
use serde_json::{Value, json};
use sweeplab::movement::Mode;
use sweeplab::trace::Event;

fn flat(character: Value, params: Value) -> Value {
    with(character, json!({"params": with(params, json!({"bUseFlatBaseForFloorChecks": true}))}))
}

/// The run under each set of rules.
fn runs(duration: f64, shapes: &[Value], character: &Value) -> [Run; 2] {
    let document = scenario(duration, shapes, character.clone());
    ["unreal", "guarded"].map(|rules| Run::of(&with(document.clone(), json!({"rules": rules}))))
}

/// A ledge at z = 0 that ends at the origin, and faces this way.
fn ledge(yaw: f64) -> Value {
    let (sin, cos) = yaw.to_radians().sin_cos();
    json!({"type": "box", "center": [-500.0 * cos, -500.0 * sin, -250], "size": [1000, 1000, 500],
        "rotation": {"yaw": yaw}})
}

/// How far out it stood at most, on a walk off that ledge at 0.1 cm a tick. It must stay level.
fn overhang(yaw: f64, params: Value) -> [f64; 2] {
    let (sin, cos) = yaw.to_radians().sin_cos();
    let walker = with(idler(), json!({"inputs": [{"at": 0, "move": [cos, sin, 0]}]}));
    runs(7.0, &[ledge(yaw)], &flat(walker, with(params, json!({"MaxWalkSpeed": 6})))).map(|run| {
        let stood: Vec<_> = run.states.iter().take_while(|s| s.mode == Mode::Walking).collect();
        stood.iter().for_each(|state| assert_near(state.position.z, STANDING, EXACT));
        assert_eq!(run.states.last().unwrap().mode, Mode::Falling);
        stood.last().unwrap().position.truncate().length()
    })
}

#[test]
fn it_stays_level_at_a_ledge_until_both_boxes_clear_it() {
    // A corner on the rim is tried again 0.15 cm narrower. Between the two boxes' corners, the
    // reach is 33.99 × cos 22.5°.
    for (yaw, reach) in [(0.0, 33.845), (45.0, 33.845), (90.0, 33.845), (22.5, 31.407)] {
        overhang(yaw, json!({})).into_iter().for_each(|out| assert_near(out, reach - 0.05, 0.06));
    }
}

#[test]
fn the_perch_check_uses_a_narrower_box() {
    // 34 - 20, less up to a tick's move.
    let outs = overhang(0.0, json!({"PerchRadiusThreshold": 20}));
    outs.into_iter().for_each(|out| assert_near(out, 13.95, 0.06));
}

#[test]
fn it_rides_higher_on_a_slope() {
    let height = |yaw: f64, character: Value| {
        let slope = json!({"type": "box", "center": [0, 0, -10.0 / 30f64.to_radians().cos()],
            "size": [2000, 2000, 20], "rotation": {"yaw": yaw, "pitch": 30}});
        // Set down from within a step above, so that it comes straight to the middle of its gap.
        runs(0.5, &[slope], &with(character, json!({"position": [0, 0, 125]})))
            .map(|run| run.end().z)
    };
    // 90.15 + 33.845 × tan 30°, 90.15 + 24.04 × tan 30°, and 90.15 + 34 × (1 / cos 30° - 1).
    let flat = flat(idler(), json!({}));
    for (yaw, character, z) in [(0.0, &flat, 109.69), (45.0, &flat, 104.03), (0.0, &idler(), 95.41)]
    {
        height(yaw, character.clone()).into_iter().for_each(|found| assert_near(found, z, 0.01));
    }
}

#[test]
fn a_step_is_climbed_in_one_tick_and_a_wall_is_not() {
    for (height, z) in [(20.0, 110.15), (44.0, 134.15), (46.0, STANDING)] {
        for run in runs(1.0, &[ground(), step(height)], &flat(runner(), json!({}))) {
            assert_near(run.end().z, z, GAP_BAND);
            let is_between = |at: f64| at > STANDING + GAP_BAND && at < z - GAP_BAND;
            assert!(!run.states.iter().any(|state| is_between(state.position.z)), "{height}");
        }
    }
}

#[test]
fn only_unreal_s_rules_let_it_lift_the_capsule_onto_a_refused_step() {
    let [unreal, guarded] =
        runs(1.0, &[ground(), step(20.0)], &flat(runner(), json!({"MaxStepHeight": 10})));
    assert_near(unreal.end().z, STANDING + 20.0, GAP_BAND);
    assert_near(guarded.end().z, STANDING, GAP_BAND);
    assert!(guarded.events.iter().any(|event| matches!(event, Event::Guard { .. })));
}

#[test]
fn it_lands_on_a_rim_and_crouches_there_with_its_feet_level() {
    // The capsule comes down until its cap meets the edge, 34 - √(34² - 25²) = 10.96 cm too low.
    // It stops 0.48 cm short of that.
    let faller = json!({"name": "a", "position": [25, 0, 120], "mode": "falling",
        "inputs": [{"at": 1, "crouch": true}]});
    for run in runs(1.5, &[ledge(0.0)], &flat(faller, json!({"bCanCrouch": true}))) {
        run.assert_says("Walkable: the flat base finds a 0.0° floor 10.48 cm above the feet, 25.0 cm from the axis.");
        assert_near(run.states[59].position.z, STANDING, EXACT);
        assert_near(run.end().z, 42.15, EXACT);
        assert_near(run.end().x, 25.0, EXACT);
    }
}

#[test]
fn a_jump_at_a_crate_snaps_up_by_what_the_feet_lack() {
    let inputs = json!([{"at": 0, "move": [1, 0, 0]}, {"at": 0.1, "jump": true}]);
    let jumper = flat(with(idler(), json!({"inputs": inputs})), json!({"AirControl": 0.3}));
    // The jump's top is 90 cm up, and it has dropped about 1 cm from there when it lands.
    for (height, snap) in [(100.0, 11.0), (120.0, 31.0)] {
        for run in runs(1.0, &[ground(), step(height)], &jumper) {
            let rises = run.states.windows(2).map(|pair| pair[1].position.z - pair[0].position.z);
            assert_near(rises.fold(0.0, f64::max), snap, 0.5);
        }
    }
}

#[test]
fn a_platform_under_one_corner_carries_it() {
    let platform = with(ledge(0.0), json!({"motion": {"velocity": [0, 100, 0]}}));
    let rider = flat(with(idler(), json!({"position": [30, 0, STANDING]})), json!({}));
    for run in runs(1.0, &[platform], &rider) {
        assert!(run.end().abs_diff_eq([30.0, 100.0, STANDING].into(), EXACT), "{}", run.end());
    }
}

#[test]
fn no_fault_is_seen_in_standing_on_a_rim_or_riding_high() {
    let never = json!({"expect": [{"from": 0, "to": 3, "never": ["wedged", "inside", "thrown", "snagged", "jittering", "through_gap"]}]});
    let on_rim = (vec![ledge(0.0)], with(idler(), json!({"position": [33, 0, STANDING]})));
    let steps = [20.0, 40.0, 60.0].map(|z| block([180.0 + 2.0 * z, 3000.0], WIDE, [0.0, z]));
    let on_stairs = ([&[ground()], &steps[..]].concat(), runner());
    let on_ramp = (vec![ground(), ramp(200.0, 3000.0, 44.0)], runner());
    for (shapes, character) in [on_rim, on_stairs, on_ramp] {
        let document = with(scenario(3.0, &shapes, flat(character, json!({}))), never.clone());
        assert_eq!(failures("flat base", &document), [""; 0]);
    }
}
