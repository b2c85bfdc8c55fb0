//! The owning client: sending, combining, repeating and replaying moves.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::net::{MoveKind, MoveTrace};
use sweeplab::trace::Event;

fn of_kind(traces: &[MoveTrace], kind: MoveKind) -> Vec<&MoveTrace> {
    traces.iter().filter(|trace| trace.kind == kind).collect()
}

fn server_moves(document: &Value) -> usize {
    of_kind(&traces(document), MoveKind::ServerMove).len()
}

#[test]
fn nothing_combines_at_60_hz_and_threes_do_at_144() {
    let steady = |rate: u32, combining: bool| {
        server_moves(&game(
            0.0,
            json!({
                "duration": 10, "tick_rate": rate, "characters/0/inputs": [{"at": 0, "move": [1, 0, 0]}],
                "characters/0/params/net_enable_move_combining": combining,
            }),
        ))
    };
    assert_eq!((steady(60, true), steady(60, false)), (600, 600));
    assert_eq!(steady(144, false), 1440);
    // Three frames of 6.94 ms pass the 16.6 ms interval. Setting off from rest can't combine.
    assert!((480..=482).contains(&steady(144, true)));
}

#[test]
fn a_slow_connection_is_throttled_to_every_second_frame() {
    let changes = json!({"duration": 10, "characters/0/inputs": [], "characters/0/params/current_net_speed": 10000});
    assert_eq!(server_moves(&game(0.0, changes)), 300);
}

#[test]
fn both_sides_simulate_the_same_rounded_input_and_time() {
    let traces = traces(&game(
        40.0,
        json!({"characters/0/inputs": [{"at": 0, "move": [0.123456789, 0.3, 0], "look": {"yaw": 10.001}}]}),
    ));
    let (made, run) = (of_kind(&traces, MoveKind::Move), of_kind(&traces, MoveKind::ServerMove));
    assert!(run.len() > 170);
    for (made, run) in made.iter().zip(&run) {
        assert_eq!((made.dt, made.input, made.end.position), (run.dt, run.input, run.end.position));
    }
    // 0.123456789 × 2048 = 252.84 goes as 252.8; 10.001° is step 1821 of 65536.
    assert_eq!(made[0].input.movement.x * 2048.0, 252.8);
    assert_eq!(made[0].input.view_yaw, 1821.0 / 65536.0 * 360.0);
}

#[test]
fn a_long_frame_is_cut_to_the_longest_move() {
    let traces =
        traces(&game(0.0, json!({"network/clients/0/hitches": [{"at": 0.5, "duration": 0.2}]})));
    for kind in [MoveKind::Move, MoveKind::ServerMove] {
        assert_eq!(of_kind(&traces, kind).iter().map(|trace| trace.dt).fold(0.0, f64::max), 0.125);
    }
}

#[test]
fn a_lost_jump_is_saved_by_the_old_move() {
    // The one packet that holds the press is lost.
    let apex = |resend: bool| {
        let mut top = 0.0_f64;
        let end = watch(
            &game(
                50.0,
                json!({
                    "characters/0/params/net_resend_old_moves": resend,
                    "characters/0/inputs": [{"at": 1, "jump": true}, {"at": 1.01, "jump": false}],
                    "events": [{"at": 1, "link": {"client": "a", "direction": "up", "outage": 0.02}}],
                }),
            ),
            |simulation| top = top.max(simulation.frame(AUTHORITY, 0).position.z),
        );
        (top.round(), corrections(&end) > 0)
    };
    assert_eq!(apex(true), (180.0, false));
    assert_eq!(apex(false), (90.0, true));
}

fn shoved(changes: Value) -> Value {
    with(
        game(100.0, json!({"events": [{"at": 0.5, "view": "authority", "launch": [0, 300, 300]}]})),
        changes,
    )
}

#[test]
fn a_replay_ends_exactly_where_the_server_will() {
    let inputs = json!([
        {"at": 0, "move": [1, 0, 0]}, {"at": 0.45, "jump": true}, {"at": 0.5, "jump": false}, {"at": 0.52, "jump": true},
        {"at": 0.55, "crouch": true, "play": "roll"}, {"at": 1.5, "crouch": false},
    ]);
    let params = json!({"can_crouch": true, "jump_max_count": 3, "jump_max_hold_time": 0.2});
    let traces =
        traces(&shoved(json!({"characters/0/inputs": inputs, "characters/0/params": params})));
    let (replays, run) =
        (of_kind(&traces, MoveKind::Replay), of_kind(&traces, MoveKind::ServerMove));
    assert!(replays.iter().any(|replay| replay.end.crouched) && replays.len() >= 12);
    for replay in replays {
        let truth = run.iter().find(|run| run.timestamp == replay.timestamp).unwrap().end;
        assert_eq!(
            (replay.end.position, replay.end.velocity, replay.end.crouched),
            (truth.position, truth.velocity, truth.crouched)
        );
    }
}

#[test]
fn a_correction_on_a_platform_restores_the_base() {
    let deck = json!({"type": "box", "center": [0, 0, -10], "size": [3000, 3000, 20], "motion": {"velocity": [0, 200, 0]}});
    let end = finish(&game(
        100.0,
        json!({
            "level/shapes": [deck], "events": [{"at": 0.5, "view": "authority", "impulse": [0, -500, 0]}],
        }),
    ));
    let local = |view| {
        end.world(view).scene().moving_pose(0).unwrap().to_local(end.frame(view, 0).position)
    };
    assert!(corrections(&end) > 0 && local(AUTHORITY).y < -10.0);
    assert!(local(OWNER).distance(local(AUTHORITY)) < 1e-6);
}

#[test]
fn without_replay_the_owner_is_thrown_back_a_round_trip() {
    let worst_step_back = |replay: bool| {
        let (mut last, mut worst) = (0.0, 0.0_f64);
        let changes = json!({"characters/0/params/net_replay": replay, "events/0": {"at": 0.5, "view": "authority", "impulse": [0, 100, 0]}});
        watch(&shoved(changes), |simulation| {
            let x = simulation.frame(OWNER, 0).position.x;
            worst = worst.max(std::mem::replace(&mut last, x) - x);
        });
        worst
    };
    assert_eq!(worst_step_back(true), 0.0);
    // 0.2 s at 600 cm/s, less the new move.
    assert!(worst_step_back(false) > 100.0);
}

#[test]
fn without_prediction_the_owner_waits_a_round_trip() {
    let mut first_motion = None;
    let end =
        watch(&game(100.0, json!({"characters/0/params/net_prediction": false})), |simulation| {
            if simulation.frame(OWNER, 0).position.x > 0.0 {
                first_motion.get_or_insert(simulation.frame(OWNER, 0).time);
            }
        });
    assert!((0.2..0.3).contains(&first_motion.unwrap()));
    assert!(end.frame(AUTHORITY, 0).position.x > 500.0 && disagreement(&end) < 2.0);
}

#[test]
fn a_hybrid_dual_move_holds_root_motion_back_for_its_first_half() {
    // At 120 Hz moves go in pairs. The client starts the roll with a second half, and by the time
    // that pair arrives the server has started it too.
    let traces = traces(&game(
        0.0,
        json!({
            "tick_rate": 120, "network/server_tick_rate": 60, "characters/0/inputs": [],
            "events": [{"at": 1, "view": "authority", "play": "roll"}, {"at": 1.008, "view": "a", "play": "roll"}],
        }),
    ));
    let first_root_motion = |kind| {
        let plays = |trace: &&&MoveTrace| {
            trace.entries.iter().any(|entry| matches!(entry.event, Event::RootMotion { .. }))
        };
        of_kind(&traces, kind).iter().find(plays).unwrap().timestamp
    };
    assert_eq!(first_root_motion(MoveKind::ServerMove), first_root_motion(MoveKind::Move));
    assert!(of_kind(&traces, MoveKind::Correction).is_empty());
}

#[test]
fn a_replay_raises_no_trigger_twice() {
    let gate = json!([{"type": "trigger", "center": [300, 0, 100], "size": [10, 2000, 400]}]);
    for rate in [60, 144] {
        let mut events = Vec::new();
        let document = shoved(
            json!({"tick_rate": rate, "level/volumes": gate, "events/0": {"at": 0.5, "view": "authority", "impulse": [0, 200, 0]}}),
        );
        let end = watch(&document, |simulation| {
            events.extend(
                simulation.frame(OWNER, 0).triggers.into_iter().flatten().map(|event| event.begin),
            )
        });
        assert!(corrections(&end) > 0);
        assert_eq!(events, [true, false]);
    }
}
