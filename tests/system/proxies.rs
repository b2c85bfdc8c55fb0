//! Other players' characters: extrapolation, smoothing and montages.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::movement::Mode;
use sweeplab::net::MoveKind;
use sweeplab::sim::Simulation;

/// A character of the server's, which updates ten times a second.
fn npc(changes: Value) -> Value {
    with(
        game(
            50.0,
            json!({"characters/0/owner": null, "characters/0/params/net_update_frequency": 10}),
        ),
        changes,
    )
}

fn offset(simulation: &Simulation, view: usize) -> f64 {
    let frame = simulation.frame(view, 0);
    frame.position.distance(frame.mesh_position.unwrap())
}

/// The mesh offsets from the frame in which a sudden move of `y` reaches the watcher.
fn offsets_after_jump(y: f64, moving: bool, smoothing: &str) -> Vec<f64> {
    let mut offsets = Vec::new();
    let inputs = if moving { json!([{"at": 0, "move": [1, 0, 0]}]) } else { json!([]) };
    let document = npc(json!({
        "network/smoothing": smoothing, "network/server_tick_rate": 60, "characters/0/inputs": inputs,
        "root_motion": [{"name": "hop", "type": "move_to", "local": true, "target": [if moving { 10 } else { 0 }, y, 0],
            "duration": 0.01, "finish_velocity": [if moving { 600 } else { 0 }, 0, 0]}],
        "events": [{"at": 1.02, "view": "authority", "play": "hop"}],
    }));
    watch(&document, |simulation| {
        let frame = simulation.frame(WATCHER, 0);
        if frame.position.y > 1.0 {
            offsets.push(frame.position.y - frame.mesh_position.unwrap().y);
        }
    });
    offsets
}

#[test]
fn an_exponential_offset_of_100_is_33_49_after_six_frames_or_8_78_at_rest() {
    assert!((offsets_after_jump(100.0, true, "exponential")[5] - 33.49).abs() < 0.005);
    assert!((offsets_after_jump(100.0, false, "exponential")[5] - 8.78).abs() < 0.005);
}

#[test]
fn a_long_jump_is_clipped_and_a_longer_one_is_not_smoothed() {
    assert!((offsets_after_jump(300.0, false, "exponential")[0] - 256.0 * 2.0 / 3.0).abs() < 1e-6);
    assert_eq!(offsets_after_jump(400.0, false, "exponential")[0], 0.0);
    assert_eq!(offsets_after_jump(100.0, false, "disabled")[0], 0.0);
}

#[test]
fn a_linear_offset_closes_steadily_and_stops_at_rest() {
    let offsets = offsets_after_jump(100.0, false, "linear");
    // The update before came 0.1 s earlier, so the blend takes 0.1 to 0.125 s.
    let step = 100.0 - offsets[0];
    assert!((100.0 / 7.5 - 1e-6..=100.0 / 6.0 + 1e-6).contains(&step), "{offsets:?}");
    assert!((offsets[3] - (100.0 - 4.0 * step)).abs() < 1e-6, "{offsets:?}");
    assert!(offsets[8..].iter().all(|&offset| offset == 0.0), "{offsets:?}");
}

#[test]
fn a_teleport_is_never_smoothed() {
    let end = watch(
        &npc(
            json!({"characters/0/inputs": [], "events": [{"at": 1, "teleport": [0, 100, 90.15]}]}),
        ),
        |simulation| {
            assert_eq!(offset(simulation, WATCHER), 0.0);
        },
    );
    assert_eq!(end.frame(WATCHER, 0).position.y, 100.0);
}

#[test]
fn a_proxy_keeps_moving_between_updates_and_overshoots_a_stop() {
    let mut xs = Vec::new();
    let end = watch(
        &npc(
            json!({"characters/0/params/net_update_frequency": 4, "characters/0/inputs/1/at": 1.1}),
        ),
        |simulation| {
            xs.push(simulation.frame(WATCHER, 0).position.x);
        },
    );
    assert!(xs[42..60].windows(2).all(|pair| (pair[1] - pair[0] - 10.0).abs() < 0.02), "{xs:?}");
    assert!(xs.iter().any(|&x| x > end.frame(AUTHORITY, 0).position.x + 30.0));
    assert!(disagreement(&end) < 0.02);
}

#[test]
fn replay_smoothing_only_goes_where_the_server_has_been() {
    let document = npc(json!({"network/smoothing": "replay"}));
    let (stop, mut last) = (finish(&document).frame(AUTHORITY, 0).position.x, 0.0);
    watch(&document, |simulation| {
        let x = simulation.frame(WATCHER, 0).position.x;
        assert!(
            x >= last && x - last < 10.5 && x <= stop + 0.005,
            "tick {}: {last} to {x}",
            simulation.tick()
        );
        last = x;
    });
    assert!((last - stop).abs() <= 0.005);
    assert!(traces(&document).iter().all(|trace| trace.kind != MoveKind::Proxy));
}

#[test]
fn with_no_news_a_proxy_falls_off_a_ledge_and_lands() {
    let ledge = json!({"type": "box", "center": [0, 0, 50], "size": [1000, 1000, 100]});
    let mut modes = vec![Mode::Walking];
    let document = npc(json!({
        "level/shapes": [floor(), ledge], "characters/0/position": [0, 0, 190.15],
        "events": [{"at": 0.5, "link": {"client": "b", "outage": 10}}],
    }));
    let end = watch(&document, |simulation| modes.push(simulation.frame(WATCHER, 0).mode));
    modes.dedup();
    assert_eq!(modes, [Mode::Walking, Mode::Falling, Mode::Walking]);
    assert!((end.frame(WATCHER, 0).position.z - 90.15).abs() < 0.26);
}

#[test]
fn the_last_state_is_sent_until_it_arrives() {
    let quiet = json!({"characters/0/params/min_net_update_frequency": 0.01, "events": [{"at": 0.9, "link": {"client": "b", "outage": 1}}]});
    assert!(disagreement(&finish(&npc(quiet))) < 0.02);
}

#[test]
fn crouching_reaches_a_proxy_without_being_smoothed() {
    let crouch = json!({"characters/0/params/can_crouch": true, "characters/0/inputs": [{"at": 1, "crouch": true}]});
    let end = watch(&npc(crouch), |simulation| assert!(offset(simulation, WATCHER) < 0.01));
    assert!(
        end.world(WATCHER).state(0).crouched
            && (end.frame(WATCHER, 0).position.z - 42.15).abs() < 0.01
    );
}

#[test]
fn a_listen_server_smooths_remote_players_and_a_dedicated_one_does_not() {
    let largest = |mode: &str| {
        let mut largest = 0.0_f64;
        let end = watch(&game(50.0, json!({"network/mode": mode})), |simulation| {
            largest = largest.max(offset(simulation, AUTHORITY))
        });
        assert_eq!(offset(&end, AUTHORITY), 0.0);
        largest
    };
    assert_eq!(largest("dedicated_server"), 0.0);
    // Each frame adds 10 cm and keeps 1 - (1/60)/0.04 = 7/12, which settles at 14.
    assert!((largest("listen_server") - 14.0).abs() < 0.01);
}

#[test]
fn a_proxy_plays_a_montage_by_its_own_root_motion() {
    let document = npc(json!({
        "characters/0/inputs": [{"at": 0.5, "play": "roll"}], "events": [{"at": 0.65, "link": {"client": "b", "outage": 10}}],
    }));
    // With no news after the first update, extrapolation would slide on for ever at one speed.
    let mut at_the_end = 0.0;
    watch(&document, |simulation| {
        if simulation.tick() == 80 {
            at_the_end = simulation.frame(WATCHER, 0).velocity.x;
        }
    });
    // The roll's last stretch is 15 cm in 0.15 s.
    assert!((at_the_end - 100.0).abs() < 1e-6, "{at_the_end}");
}

#[test]
fn a_montage_snapshot_fixes_the_proxys_position() {
    // The server alone is moved aside in mid-roll. Ordinary updates are ignored until it ends at 1.3 s.
    let document = npc(json!({
        "duration": 1.1, "characters/0/inputs": [],
        "events": [{"at": 0.5, "play": "roll"}, {"at": 0.7, "view": "authority", "teleport": [95, 50, 90.15]}],
    }));
    let end = finish(&document);
    // Both began together, and the fix-up plays on to the local track position, so there is no lag.
    assert!(end.frame(WATCHER, 0).position.distance(end.frame(AUTHORITY, 0).position) < 0.02);
    assert!((end.frame(WATCHER, 0).position.y - 50.0).abs() < 0.02);
}

#[test]
fn a_proxy_runs_the_servers_sources() {
    let mut top = 0.0_f64;
    let document = npc(
        json!({"characters/0/inputs": [{"at": 0.5, "play": "leap"}], "events": [{"at": 0.65, "link": {"outage": 10}}]}),
    );
    watch(&document, |simulation| top = top.max(simulation.frame(WATCHER, 0).position.z));
    // The leap's 160 cm. Gravity alone would take its first speed of about 770 cm/s to 300.
    assert!((top - 250.15).abs() < 0.1, "{top}");
}
