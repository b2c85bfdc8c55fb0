//! The oracle measures truly, and each of its rules can fail.

use crate::cases::case;
use crate::dice::Dice;
use crate::distance::Path;
use crate::oracle::{Rule, Tally};
use crate::run::{play, play_doctored, shrink};
use crate::slow::{Oracle, hull_triangles};
use serde_json::{Value, json};
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Capsule, Collider};
use sweeplab::movement::ParamValue;
use sweeplab::net::MoveTrace;
use sweeplab::trace::{Event, Purpose};

/// Centimetres. A tenth of the smallest depth that the oracle judges.
const ACCURACY: f64 = 1e-4;

#[test]
fn distances_agree_with_the_slow_oracle() {
    let (dice, mut hits) = (&mut Dice(1), 0);
    for _ in 0..1000 {
        let (capsule, middle) =
            (Capsule::new(30.0, dice.pick(&[30.0, 90.0])), dice.heading() * 1.5e6);
        let size = DVec3::from([(); 3].map(|()| dice.scale(0.01, 1e5)));
        let points: Vec<_> = (0..dice.pick(&[3, 3, 6])).map(|_| dice.direction() * size).collect();
        let slow =
            Oracle { triangles: hull_triangles(&points), radius: 0.0, solid: points.len() > 3 };
        let near = points[0].lerp(points[1], dice.unit()).lerp(points[2], dice.unit());
        let [from, to] = [(); 2].map(|()| near + dice.direction() * 200.0);
        if slow.contains(from) || slow.gap(capsule, from) < 1.0 {
            continue;
        }
        let far: Vec<_> = points.iter().map(|&point| point + middle).collect();
        let path = Path { from: from + middle, to: to + middle, half_axis: capsule.half_axis() };
        let gap = path.distance(&far, &mut dice.direction(), f64::INFINITY) - capsule.radius;
        let comes_within = |margin| {
            slow.gap(capsule, from) <= margin || slow.travel(capsule, from, to, margin).is_some()
        };
        assert!(comes_within(gap + ACCURACY), "{gap} is too near");
        assert!(
            gap - ACCURACY < -capsule.radius || !comes_within(gap - ACCURACY),
            "{gap} is too far"
        );
        hits += u32::from(gap < 0.0);
    }
    assert!(hits > 100, "only {hits} paths met their piece");
}

/// A runner that crouches at the start, climbs a ramp of 40° and meets a wall with no thickness.
fn lane() -> Value {
    json!({"version": 1, "duration": 3, "level": {"shapes": [
        {"type": "box", "center": [0, 0, -10], "size": [4000, 4000, 20]},
        {"type": "box", "center": [300, 0, 0], "size": [2000, 900, 2], "rotation": {"pitch": 40}},
        {"type": "mesh", "vertices": [[700, -900, 0], [700, 900, 0], [700, 0, 2000]], "triangles": [[0, 1, 2]]},
    ]}, "characters": [{"name": "a", "position": [0, 0, 90.15], "params": {"can_crouch": true},
        "inputs": [{"at": 0.1, "crouch": true}, {"at": 0.2, "crouch": false}, {"at": 0.3, "move": [1, 0, 0]}]}]})
}

#[test]
fn each_doctored_trace_breaks_its_rule() {
    let broken = |doctor: fn(&mut MoveTrace)| {
        play_doctored(&lane(), &mut Tally::default(), |_, update| doctor(update))
            .map(|found| found.fault.rule)
    };
    assert_eq!(broken(|_| {}), None);
    assert_eq!(broken(|_| panic!("on purpose")), Some(Rule::NoPanic));
    assert_eq!(broken(|update| update.end.velocity.y = f64::NAN), Some(Rule::Finite));
    assert_eq!(broken(|update| update.end.position.y += 1e-6), Some(Rule::EveryMoveIsSwept));
    assert_eq!(broken(|update| update.input.movement = DVec3::ZERO), Some(Rule::AtRest));
    let through_the_wall = |update: &mut MoveTrace| {
        for entry in &mut update.entries {
            if let Event::Sweep { hit, stop, .. } = &mut entry.event
                && hit.impact_normal.x < -0.99
            {
                // It comes out clear on the far side, so only its path gives it away.
                *stop += DVec3::new(100.0, 0.0, 200.0);
            }
        }
    };
    assert_eq!(broken(through_the_wall), Some(Rule::NoCrossing));
    let crouch_into_the_floor = |update: &mut MoveTrace| {
        if update.end.crouched {
            update.end.position.z -= 2.15 + 0.11;
        }
    };
    assert_eq!(broken(crouch_into_the_floor), Some(Rule::NotInside));
    let ramp_too_steep = |update: &mut MoveTrace| {
        let params = Arc::make_mut(&mut update.params);
        params.set("walkable_floor_angle", &ParamValue::Number(39.0)).unwrap();
    };
    assert_eq!(broken(ramp_too_steep), Some(Rule::WithinAStep));
}

fn file(name: &str) -> Value {
    let path = format!("{}/tests/scenarios/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn the_rules_for_moving_shapes_guards_and_networks_can_each_fail() {
    let broken = |document: &Value, doctor: fn(&mut MoveTrace)| {
        assert!(play(document, &mut Tally::default()).is_none());
        play_doctored(document, &mut Tally::default(), |_, update| doctor(update))
            .map(|found| found.fault.rule)
    };
    let blocked_by_its_wall = |update: &mut MoveTrace| {
        for entry in &mut update.entries {
            if let Event::Sweep { purpose: Purpose::Base, hit, .. } = &mut entry.event {
                hit.collider = Some(Collider::Shape(1));
            }
        }
    };
    assert_eq!(
        broken(&file("platform-wall-in-a-hitch"), blocked_by_its_wall),
        Some(Rule::StaysAboard)
    );
    let silent = |update: &mut MoveTrace| {
        update.entries.retain(|entry| !matches!(entry.event, Event::Guard { .. }))
    };
    assert_eq!(broken(&file("platform-tilts"), silent), Some(Rule::GuardsAreReported));

    let first_fault =
        |document: Value| play(&document, &mut Tally::default()).map(|found| found.fault.rule);
    let mut unguarded = file("moving-wall-at-speed");
    (unguarded["tick_rate"], unguarded["level"]["shapes"][1]["size"][0]) = (json!(10), json!(30));
    unguarded["characters"][0]["params"] = json!({"guard_fast_shapes": false});
    assert_eq!(first_fault(unguarded), Some(Rule::NotPassedThrough));

    let mut drifting = lane();
    drifting["events"] = json!([{"at": 2, "teleport": [-500, 0, 90.15], "view": "authority"}]);
    (drifting["tick_rate"], drifting["level"]["shapes"][1]["center"]) =
        (json!(60), json!([0, 3000, 0]));
    crate::network::connect(&mut drifting, &mut Dice(0));
    assert_eq!(first_fault(drifting.clone()), None);
    drifting["characters"][0]["params"]["max_position_error_squared"] = json!(1e6);
    assert_eq!(first_fault(drifting), Some(Rule::OwnerAgrees));
}

#[test]
fn random_play_finds_a_guard_that_is_switched_off_and_shrinks_the_case() {
    for guard in ["enable_slope_boost_guard", "enable_crease_guard"] {
        let fails = |seed| {
            let mut document = case(seed);
            document["characters"][0]["params"][guard] = json!(false);
            play(&document, &mut Tally::default()).map(|violation| (document, violation))
        };
        let (document, violation) = (0..200).find_map(fails).expect(guard);
        let (small, violation) = shrink(document.clone(), violation);
        assert_eq!(violation.fault.rule, Rule::BelowApex);
        assert_eq!(small["characters"][0]["params"][guard], json!(false));
        assert!(small.to_string().len() < document.to_string().len() / 2);
    }
}

#[test]
fn the_faults_that_the_soak_has_found_stay_fixed() {
    let files = |folder: &str| {
        let folder = std::fs::read_dir(format!("{}/tests/{folder}", env!("CARGO_MANIFEST_DIR")));
        folder.unwrap().map(Result::unwrap)
    };
    let tidied =
        files("scenarios").filter(|file| file.file_name().to_str().unwrap().starts_with("soak-"));
    let paths: Vec<_> = tidied.chain(files("soak/found")).map(|file| file.path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let document = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let violation = play(&document, &mut Tally::default());
        assert!(violation.is_none(), "{path:?}: {violation:?}");
    }
}
