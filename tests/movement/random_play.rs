//! Seeded play with ordinary settings, watched for how it feels. `SWEEPLAB_SEEDS=2000` plays for longer.

use crate::dice::Dice;
use crate::play::*;
use crate::watch::first_fault;
use serde_json::{Value, json};
use std::path::Path;
use sweeplab::DVec3;
use sweeplab::collision::Form;

const DURATION: f64 = 10.0;

fn keyframes(first: DVec3, dice: &mut Dice) -> Vec<Value> {
    let (mut keys, mut at, mut way) = (Vec::new(), 0.0, first);
    while at < DURATION {
        let (jump, crouch) = (dice.chance(0.3), dice.chance(0.1));
        keys.push(json!({"at": at, "move": way, "jump": jump, "crouch": crouch}));
        at += dice.pick(&[0.1, 0.3, 0.6, 1.6, 1.6]);
        // Turning back often keeps the character among the obstacles.
        let (any, last) = (dice.heading(), if way == DVec3::ZERO { first } else { way });
        way = dice.pick(&[any, any, (any * 0.5 - last).normalize(), last, DVec3::ZERO]);
    }
    keys
}

fn player(feet: DVec3, toward: DVec3, dice: &mut Dice) -> Value {
    let (radius, half_height) = dice.pick(&[(34, 88), (34, 88), (42, 96), (15, 40), (55, 90)]);
    let params = json!({
        "capsule_radius": radius, "capsule_half_height": half_height, "can_crouch": true,
        "max_walk_speed": dice.pick(&[150, 600, 600, 1500]),
        "air_control": dice.pick(&[0.05, 0.35]),
        "perch_radius_threshold": dice.pick(&[0, 0, 12]),
        "maintain_horizontal_ground_velocity": dice.chance(0.8),
    });
    let position = feet + DVec3::Z * (f64::from(half_height) + 2.15);
    json!({"name": "a", "position": position, "params": params, "inputs": keyframes(toward, dice)})
}

fn assert_no_faults(name: &str, build: fn(u64, &mut Dice) -> Value) {
    let seeds = std::env::var("SWEEPLAB_SEEDS").map_or(38, |count| count.parse().unwrap());
    let fault = |seed| {
        let dice = &mut Dice(seed);
        let rate = dice.pick(&[30, 60, 60, 60, 144, 240, 500]);
        let document = with(build(seed, dice), json!({"tick_rate": rate}));
        let fault = first_fault(&document)?;
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{seed}.json"));
        std::fs::write(&path, document.to_string()).unwrap();
        Some(format!("{} ({rate} Hz): {fault}", path.display()))
    };
    let faults: Vec<_> = (0..seeds).filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn play_on_the_course_meets_no_fault() {
    /// Clear ground before each exhibit, and the way along X to it.
    const STARTS: [[f64; 3]; 19] = [
        [80.0, 0.0, 1.0],
        [1480.0, 0.0, 1.0],
        [3200.0, 0.0, -1.0],
        [3380.0, 0.0, 1.0],
        [4720.0, 1070.0, -1.0],
        [4720.0, 1530.0, -1.0],
        [3720.0, 1300.0, -1.0],
        [2720.0, 1400.0, -1.0],
        [1820.0, 1300.0, -1.0],
        [800.0, 1300.0, -1.0],
        [-220.0, -1400.0, 1.0],
        [1700.0, -1400.0, 1.0],
        [2780.0, -1400.0, 1.0],
        [3850.0, -1400.0, 1.0],
        [-220.0, 2600.0, 1.0],
        [680.0, 2600.0, 1.0],
        [1700.0, 2600.0, 1.0],
        [3580.0, 2600.0, 1.0],
        [4780.0, 2750.0, 1.0],
    ];
    assert_no_faults("course", |seed, dice| {
        let [x, y, way] = STARTS[seed as usize % STARTS.len()];
        let feet = DVec3::new(x, y + dice.between(-100.0, 100.0), 0.0);
        let character = player(feet, (DVec3::X * way + dice.heading() * 0.3).normalize(), dice);
        with(scenario(DURATION, &[], character), json!({"level": {"builtin": "course@1"}}))
    });
}

/// A box, a sphere or a box as a mesh, at any angle and half buried.
fn obstacle(middle: DVec3, dice: &mut Dice) -> Value {
    let center = middle + dice.heading() * dice.between(260.0, 520.0);
    let center = center + DVec3::Z * dice.pick(&[-30.0, 0.0, 0.0, 40.0, 190.0]);
    let size = DVec3::from([(); 3].map(|()| dice.between(5.0, 230.0)));
    let tilt = dice.pick(&[0.0, 5.0, 60.0]);
    let [yaw, pitch, roll] = [180.0, tilt, tilt].map(|most| dice.between(-most, most));
    let (vertices, triangles) = Form::Box(size).triangles().unwrap();
    let form = match dice.pick(&["box", "box", "mesh", "sphere"]) {
        "box" => json!({"type": "box", "size": size}),
        "mesh" => json!({"type": "mesh", "vertices": vertices, "triangles": triangles}),
        _ => json!({"type": "sphere", "radius": size.x / 2.0}),
    };
    with(form, json!({"center": center, "rotation": {"yaw": yaw, "pitch": pitch, "roll": roll}}))
}

#[test]
fn play_in_a_ring_of_rubble_meets_no_fault() {
    assert_no_faults("rubble", |_, dice| {
        let middle = dice.heading() * dice.pick(&[0.0, 2e6]);
        let floor = with(ground(), json!({"center": middle - DVec3::Z * 10.0}));
        let shapes: Vec<_> = (0..40).map(|_| obstacle(middle, dice)).chain([floor]).collect();
        scenario(DURATION, &shapes, player(middle, dice.heading(), dice))
    });
}

#[test]
fn play_among_moving_shapes_meets_no_fault() {
    assert_no_faults("machines", |_, dice| {
        let mut shapes: Vec<_> = (0..16).map(|_| obstacle(DVec3::ZERO, dice)).collect();
        for shape in &mut shapes[..8] {
            let heading = dice.heading();
            let velocity = dice.pick(&[DVec3::Z, heading, heading]) * dice.between(-200.0, 200.0);
            shape["motion"] = json!({"velocity": velocity, "yaw_rate": dice.pick(&[0, 0, 60]),
                "pitch_rate": dice.pick(&[0, 0, 15]), "reverse_every": dice.between(1.0, 3.0)});
        }
        shapes.push(ground());
        scenario(DURATION, &shapes, player(DVec3::ZERO, dice.heading(), dice))
    });
}

#[test]
fn flying_and_swimming_through_rubble_meets_no_fault() {
    assert_no_faults("fluids", |seed, dice| {
        let shapes: Vec<_> =
            (0..40).map(|_| obstacle(DVec3::ZERO, dice)).chain([ground()]).collect();
        let mut character = player(DVec3::ZERO, dice.heading(), dice);
        for key in character["inputs"].as_array_mut().unwrap() {
            key["move"][2] = json!(dice.pick(&[0.0, 0.0, -0.5, 0.3]));
        }
        let water = block(WIDE, WIDE, [-20.0, dice.between(60.0, 260.0)]);
        character["mode"] = json!(if seed % 2 == 0 { "flying" } else { "walking" });
        let mut document = scenario(DURATION, &shapes, character);
        if seed % 2 == 1 {
            document["level"]["volumes"] = json!([with(water, json!({"type": "water"}))]);
        }
        document
    });
}
