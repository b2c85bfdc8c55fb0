//! A random scenario for each seed.

use crate::dice::Dice;
use crate::levels::Builder;
use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::movement::{ParamInfo, ParamValue, Params};

/// Cm/s.
const TOP_SPEED: f64 = 20_000.0;

/// Centimetres from the origin.
const FAR: f64 = 1_500_000.0;

const ACTIONS: [&str; 7] = ["roll", "lunge", "vault", "dash", "blast", "pull", "leap"];

fn settings(dice: &mut Dice) -> Value {
    let (mut params, defaults) = (json!({"can_crouch": true}), Params::default());
    let share = dice.pick(&[0.0, 0.05, 0.2, 0.6]);
    // The walkable z is the walkable angle under another name.
    let varies = |info: &&ParamInfo| {
        info.group != "Mechanisms"
            && !info.group.starts_with("Network")
            && !info.is_guard()
            && info.name != "walkable_floor_z"
    };
    for info in ParamInfo::all().iter().filter(varies) {
        if !dice.chance(share) {
            continue;
        }
        let (least, most) = (*info.usual.start(), *info.usual.end());
        let any = dice.between(least, most);
        let number = dice.pick(&[any, any, any, any, least, most]);
        params[info.name] = match info.get(&defaults) {
            ParamValue::Number(_) if info.is_count() => json!(number.round()),
            ParamValue::Number(_) => json!(number),
            ParamValue::Flag(on) => json!(!on),
            ParamValue::Vector(_) => json!([number, dice.between(least, most), 0.0]),
            // Nav walking would need a mesh baked for it.
            _ if info.name == "default_land_movement_mode" => {
                json!(dice.pick(&["flying", "falling"]))
            }
            _ => json!(dice.pick(info.choices())),
        };
    }
    if dice.chance(0.5) {
        let radius = dice.scale(2.0, 120.0);
        params["capsule_radius"] = json!(radius);
        params["capsule_half_height"] = json!(radius * dice.pick(&[1.0, 1.05, 2.0, 2.6, 6.0]));
    }
    if dice.chance(0.35) {
        let speed = dice.scale(600.0, 1.5 * TOP_SPEED).min(TOP_SPEED);
        for name in ["max_walk_speed", "max_fly_speed", "max_swim_speed", "terminal_velocity"] {
            params[name] = json!(speed);
        }
        params["max_acceleration"] = json!(speed * dice.scale(2.0, 50.0));
    }
    params
}

fn keyframes(duration: f64, dice: &mut Dice) -> Vec<Value> {
    let (mut keys, mut at, mut way) = (Vec::new(), 0.0, dice.heading());
    while at < duration {
        let (level, any) = (dice.heading(), dice.direction());
        let (square, light) =
            (dice.pick(&[DVec3::X, DVec3::NEG_X, DVec3::Y]), level * dice.scale(0.01, 1.0));
        way = dice.pick(&[level, level, any, square, light, way, -way, DVec3::ZERO, DVec3::ZERO]);
        let mut key =
            json!({"at": at, "move": way, "jump": dice.chance(0.25), "crouch": dice.chance(0.1)});
        if dice.chance(0.1) {
            key["look"] =
                json!({"yaw": dice.between(-180.0, 180.0), "pitch": dice.between(-60.0, 60.0)});
            key["sprint"] = json!(dice.chance(0.3));
        }
        if dice.chance(0.02) {
            key["play"] = json!(dice.pick(&ACTIONS));
        }
        keys.push(key);
        at += dice.pick(&[0.05, 0.2, 0.5, 1.0, 2.0]);
    }
    keys
}

/// Near an obstacle, and quite often inside it.
fn somewhere(sights: &[DVec3], dice: &mut Dice) -> DVec3 {
    let aside = dice.heading() * dice.pick(&[0.0, 60.0, 150.0]);
    dice.pick(sights) + aside + DVec3::Z * dice.between(40.0, 350.0)
}

fn events(duration: f64, sights: &[DVec3], modes: &[&str], dice: &mut Dice) -> Vec<Value> {
    let (mut events, mut at) = (Vec::new(), dice.between(0.0, 3.0));
    while at < duration {
        let velocity = dice.direction() * dice.scale(100.0, 1.5 * TOP_SPEED).min(TOP_SPEED);
        let velocity = velocity * dice.pick(&[DVec3::ONE, DVec3::ONE.with_z(0.02)]);
        events.push(
            match dice.pick(&["teleport", "teleport", "mode", "launch", "impulse", "velocity"]) {
                "teleport" => {
                    json!({"at": at, "teleport": somewhere(sights, dice), "velocity": DVec3::ZERO})
                }
                "mode" => json!({"at": at, "mode": dice.pick(modes)}),
                push => json!({"at": at, push: velocity}),
            },
        );
        at += dice.between(0.2, 4.0);
    }
    events
}

pub fn case(seed: u64) -> Value {
    // Consecutive seeds must not give one sequence, shifted.
    let dice = &mut Dice(Dice(seed).unit().to_bits());
    let any = dice.scale(5.0, 500.0);
    let rate = dice.pick(&[any, any, any, any, 5.0, 30.0, 60.0, 60.0, 144.0, 500.0]);
    let duration = (1500.0 / rate).clamp(5.0, 40.0);
    let (level, any) = (dice.heading(), dice.direction());
    let origin = (dice.pick(&[DVec3::ZERO, DVec3::ZERO, level, any]) * FAR).round() + 0.0;

    let on_mesh = dice.chance(0.1);
    let mut builder = Builder::new(dice, origin);
    let mut level = builder.level();
    if on_mesh {
        level["nav_mesh"] = builder.nav_mesh();
    }
    let sights = builder.sights;
    let ground = if on_mesh { "nav_walking" } else { "walking" };
    let usual = [ground, ground, ground, "walking", "falling", "flying"];
    let modes = [&usual[..], &usual, &["none"]].concat();
    let character = |name: &&str| {
        json!({"name": name, "position": somewhere(&sights, dice), "mode": dice.pick(&modes),
            "params": settings(dice), "inputs": keyframes(duration, dice)})
    };
    let crowd = if seed % 16 == 15 { 3 } else { 1 };
    let characters: Vec<_> = ["a", "b", "c"][..crowd].iter().map(character).collect();
    let hitches: Vec<_> = (0..dice.pick(&[0, 0, 2, 6]))
        .map(|at| json!({"at": duration * (f64::from(at) + dice.unit()) / 6.0, "duration": dice.scale(0.02, 1.0)}))
        .collect();
    let mut document = json!({
        "version": 1, "name": format!("Soak case {seed}"), "duration": duration, "tick_rate": rate,
        "hitches": hitches, "events": events(duration, &sights, &modes, dice),
    });
    (document["level"], document["characters"]) = (level, characters.into());
    document["rules"] = json!(dice.pick(&["guarded", "guarded", "unreal"]));
    if seed % 5 == 4 {
        crate::network::connect(&mut document, dice);
    }
    document
}
