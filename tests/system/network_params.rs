//! No dead sliders: each network and nav-walking setting changes the outcome of some run.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::movement::{ParamInfo, ParamValue, Params};

/// Runs that between them reach every branch which a setting guards.
fn runs() -> Vec<Value> {
    let shove =
        |at: f64, speed: f64| json!({"at": at, "view": "authority", "launch": [0, speed, 200]});
    let rough = with(
        Dice(3).two_yards(11.0),
        json!({
            "network/clients": [{"name": "a", "preset": "mobile", "tick_rate": 144}, {"name": "b", "preset": "bad"}],
            "events": [shove(1.0, 100.0), shove(2.0, 2000.0), {"at": 4, "link": {"client": "a", "outage": 2}}],
        }),
    );
    let guard = json!({"movement_time_discrepancy_detection": true, "movement_time_discrepancy_resolution": true});
    let steady = json!([{"at": 0, "move": [1, 0, 0]}]);
    let wall = json!({"type": "box", "center": [350, 0, 100], "size": [100, 1000, 200]});
    let mover = json!({"type": "box", "center": [0, -200, 100], "size": [4000, 100, 200], "motion": {"velocity": [0, 200, 0]}});
    vec![
        rough.clone(),
        with(rough.clone(), json!({"network/mode": "listen_server"})),
        with(
            rough,
            json!({"network/smoothing": "linear", "characters/0/params/current_net_speed": 5000}),
        ),
        game(
            50.0,
            json!({"characters/0/params": guard, "characters/0/inputs": steady, "network/clients/0/clock_scale": 2,
            "network/clients/0/hitches": [{"at": 1, "duration": 0.3}]}),
        ),
        game(
            50.0,
            json!({"characters/0/params": guard, "characters/0/inputs": steady,
            "events": [{"at": 0.5, "link": {"latency_ms": 280}}, {"at": 1.5, "link": {"latency_ms": 0}}]}),
        ),
        game(
            50.0,
            json!({"tick_rate": 144, "characters/0/inputs": steady, "events": [{"at": 1.003, "params": {"max_walk_speed": 500}}]}),
        ),
        game(
            50.0,
            json!({"characters/0/inputs": [{"at": 0, "move": [0.5, 0, 0]}, {"at": 1, "move": [1, 0, 0]}],
            "events": [{"at": 1, "link": {"direction": "up", "outage": 0.05}}]}),
        ),
        game(
            50.0,
            json!({"level/shapes": [floor(), wall], "characters/0/inputs": [{"at": 0, "move": [1, 0.3, 0]}]}),
        ),
        game(100.0, json!({"level/shapes": [floor(), mover], "characters/0/inputs": steady})),
        preset("players-collide"),
        with(
            preset("nav-patrol"),
            json!({"duration": 8, "expect": [], "network/clients": [{"name": "a", "latency_ms": 50}]}),
        ),
    ]
}

/// Positions and facings, drawn and true, in every view.
fn outcome(document: &Value) -> Vec<[f64; 4]> {
    let mut simulation = start(document);
    let mut seen = Vec::new();
    while simulation.tick() < simulation.scenario().last_tick() {
        simulation.step();
        let views = 0..simulation.scenario().view_names().count();
        let pairs = views.flat_map(|view| {
            (0..simulation.world(view).character_count()).map(move |character| (view, character))
        });
        seen.extend(pairs.map(|(view, character)| {
            let (frame, mesh) =
                (simulation.frame(view, character), simulation.mesh_pose(view, character));
            [frame.position.element_sum(), mesh.position.element_sum(), frame.yaw, mesh.yaw]
        }));
    }
    seen
}

fn other_values(info: &ParamInfo) -> Vec<Value> {
    match info.get(&Params::default()) {
        ParamValue::Number(_) => vec![json!(info.usual.start()), json!(info.usual.end())],
        ParamValue::Flag(_) => vec![json!(true), json!(false)],
        _ => info.choices().iter().map(|word| json!(word)).collect(),
    }
}

#[test]
fn every_network_and_nav_setting_changes_some_run() {
    // Baked once, so that only the setting differs.
    let baked =
        |document: Value| serde_json::from_str(&start(&document).scenario().to_json()).unwrap();
    let runs: Vec<_> = runs()
        .into_iter()
        .map(baked)
        .map(|document: Value| (outcome(&document), document))
        .collect();
    let matters = |info: &&ParamInfo| {
        runs.iter().any(|(usual, document)| {
            other_values(info).into_iter().any(|value| {
                let mut changed = document.clone();
                changed["characters"]
                    .as_array_mut()
                    .unwrap()
                    .iter_mut()
                    .for_each(|character| character["params"][info.name] = value.clone());
                outcome(&changed) != *usual
            })
        })
    };
    // Each guard has a scenario of its own.
    let mine = ParamInfo::all()
        .iter()
        .filter(|info| !info.is_guard())
        .filter(|info| info.group.starts_with("Network") || info.group == "Nav walking");
    let dead: Vec<_> = mine.filter(|info| !matters(info)).map(|info| info.name).collect();
    assert!(dead.is_empty(), "{dead:?}");
}
