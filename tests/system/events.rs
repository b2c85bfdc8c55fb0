//! A scenario's events: as RPCs, on conditions, and what they do. Also the expectations that watch them.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::scenario::Scenario;
use sweeplab::trace::Event;

fn alone(changes: Value) -> Value {
    let character = json!({"name": "a", "position": [0, 0, 90.15]});
    with(
        json!({"version": 1, "duration": 1, "level": {"shapes": [floor()]}, "characters": [character]}),
        changes,
    )
}

/// The first frame in which each view has the event's setting.
fn frames_of(route: Value) -> [Option<u64>; 3] {
    let event = with(json!({"at": 1, "params": {"MaxWalkSpeed": 900}}), route);
    let mut seen = [None; 3];
    watch(&game(100.0, json!({"network/server_tick_rate": 60, "events": [event]})), |run| {
        for (view, first) in seen.iter_mut().enumerate() {
            *first =
                first.or((run.world(view).params(0).max_walk_speed == 900.0).then(|| run.tick()));
        }
    });
    seen
}

#[test]
fn an_rpc_runs_where_unreal_runs_it_one_trip_later() {
    // It is sent in frame 61, and 100 ms is 6 frames.
    let (now, later, relayed) = (Some(61), Some(67), Some(73));
    assert_eq!(frames_of(json!({"rpc": "server"})), [later, None, None]);
    assert_eq!(frames_of(json!({"rpc": "Server", "local": true})), [later, now, None]);
    assert_eq!(frames_of(json!({"rpc": "client"})), [None, later, None]);
    assert_eq!(frames_of(json!({"rpc": "client", "local": true})), [now, later, None]);
    assert_eq!(frames_of(json!({"rpc": "NetMulticast"})), [now, later, later]);
    assert_eq!(
        frames_of(json!({"rpc": "server", "relay": "multicast"})),
        [later, relayed, relayed]
    );
    assert_eq!(
        frames_of(json!({"rpc": "server", "local": true, "relay": "others"})),
        [later, now, relayed]
    );
}

#[test]
fn an_rpc_to_oneself_runs_once() {
    for rpc in ["server", "client", "multicast"] {
        let event = json!({"at": 0, "rpc": rpc, "local": true, "impulse": [0, 0, 490]});
        let end = finish(&alone(json!({"duration": 0.25, "events": [event]})));
        assert!((end.frame(0, 0).velocity.z - 245.0).abs() < 1e-6, "{rpc}");
    }
}

#[test]
fn a_server_rpc_is_in_step_until_it_is_lost() {
    let dash = json!({"at": 0.5, "rpc": "server", "local": true, "launch": [900, 0, 300]});
    let end_of = |events: Value| finish(&game(100.0, json!({"events": events})));
    assert_eq!(corrections(&end_of(json!([dash]))), 0);
    let end = end_of(json!([{"at": 0.5, "link": {"direction": "up", "outage": 0.02}}, dash]));
    assert!(
        corrections(&end) > 0
            && disagreement(&end) < 0.1
            && end.frame(AUTHORITY, 0).position.x > 900.0
    );
}

fn with_pad(event: Value) -> Value {
    let pad =
        json!({"type": "trigger", "name": "pad", "center": [300, 0, 50], "size": [10, 200, 100]});
    game(100.0, json!({"level/volumes": [pad], "events": [event]}))
}

fn times_fired(document: &Value) -> [usize; 3] {
    let traces = traces(document);
    [AUTHORITY, OWNER, WATCHER].map(|view| {
        let entries =
            traces.iter().filter(|trace| trace.view == view).flat_map(|trace| &trace.entries);
        entries.filter(|entry| matches!(entry.event, Event::GameEvent { .. })).count()
    })
}

#[test]
fn a_trigger_or_a_condition_acts_after_the_same_move_on_both_sides() {
    let conditions = [
        json!({"enter": "pad"}),
        json!({"leave": "pad"}),
        json!({"x": [280, null], "vx": [0, null]}),
    ];
    for (when, rules, tick_rate) in
        conditions.iter().flat_map(|when| [(when, "guarded", 60), (when, "unreal", 144)])
    {
        let pad =
            with_pad(json!({"at": 0, "when": when, "launch": [0, 0, 490], "bZOverride": true}));
        let document = with(pad, json!({"rules": rules, "tick_rate": tick_rate}));
        let mut top = 0.0_f64;
        let end = watch(&document, |run| top = top.max(run.frame(OWNER, 0).position.z));
        // 490² / 1960 = 122.5, and the run-up's speed is kept.
        assert!(
            (top - 212.65).abs() < 0.1 && end.frame(OWNER, 0).position.x > 850.0,
            "{when} {top}"
        );
        assert_eq!((corrections(&end), times_fired(&document)), (0, [1, 1, 0]), "{when} {rules}");
    }
}

#[test]
fn a_condition_on_one_side_or_in_the_tick_is_corrected() {
    let hop = json!({"at": 0, "when": {"x": [275, null], "once": true}, "launch": [600, 0, 300]});
    let count = |changes| corrections(&finish(&with_pad(with(hop.clone(), changes))));
    assert_eq!(count(json!({})), 0);
    assert!(count(json!({"view": "a"})) > 0 && count(json!({"view": "authority"})) > 0);
    // The server ticks once for two moves, so for one of these it is a move late.
    let in_tick = [275, 285].map(|x| count(json!({"when/in_tick": true, "when/x/0": x})));
    assert_eq!(in_tick.iter().filter(|&&count| count > 0).count(), 1, "{in_tick:?}");
}

#[test]
fn a_condition_happens_each_time_that_it_starts_to_hold_from_its_time_on() {
    let bounce = json!({"at": 0, "when": {"mode": "walking"}, "launch": [0, 0, 245]});
    let count = |changes| {
        times_fired(&alone(json!({"duration": 2, "events": [with(bounce.clone(), changes)]})))[0]
    };
    // Each hop takes a little over half a second.
    assert_eq!([json!({}), json!({"at": 1}), json!({"when/once": true})].map(count), [4, 2, 1]);
}

#[test]
fn launches_impulses_and_forces_add_as_unreals_do() {
    let velocity = |event: Value, seconds: f64| {
        let params = json!({"GravityScale": 0, "Mass": 50});
        let body = json!({"name": "a", "position": [0, 0, 900], "velocity": [100, 0, 10], "mode": "MOVE_Falling", "params": params});
        let end = finish(&alone(
            json!({"duration": seconds, "characters": [body], "events": [with(event, json!({"at": 0}))]}),
        ));
        end.frame(0, 0).velocity.to_array().map(|part| (part * 1e6).round() / 1e6)
    };
    let launched = |flags| velocity(with(json!({"launch": [5, 6, 7]}), flags), 0.1);
    assert_eq!(launched(json!({})), [5.0, 6.0, 7.0]);
    assert_eq!(launched(json!({"bXYOverride": true})), [5.0, 6.0, 17.0]);
    assert_eq!(launched(json!({"bZOverride": true})), [105.0, 6.0, 7.0]);
    assert_eq!(launched(json!({"xy_override": false, "z_override": false})), [105.0, 6.0, 17.0]);
    assert_eq!(velocity(json!({"impulse": [0, 200, 0]}), 0.1), [100.0, 200.0, 10.0]);
    assert_eq!(
        velocity(json!({"Impulse": [0, 200, 0], "bVelocityChange": false}), 0.1),
        [100.0, 4.0, 10.0]
    );
    assert_eq!(velocity(json!({"force": [0, 6000, 0]}), 1.0), [100.0, 2.0, 10.0]);
    assert_eq!(velocity(json!({"force": [0, 6000, 0], "duration": 0.5}), 1.0), [100.0, 60.0, 10.0]);
    assert_eq!(velocity(json!({"mode": "MOVE_None"}), 0.1), [0.0; 3]);
}

#[test]
fn stopping_root_motion_is_the_same_as_a_keyframe_that_stops_it() {
    for action in ["roll", "dash"] {
        let (play, stop) = (json!({"at": 0, "play": action}), json!({"at": 0.1, "stop": true}));
        let x = |inputs: Value, events: Value| {
            finish(&alone(json!({"characters/0/inputs": inputs, "events": events})))
                .frame(0, 0)
                .position
                .x
        };
        let stopped = x(json!([play]), json!([stop]));
        assert!(
            stopped == x(json!([play, stop]), json!([]))
                && stopped < x(json!([play]), json!([])) - 50.0
        );
    }
}

#[test]
fn an_event_that_cannot_be_is_refused_at_its_field() {
    let cases = [
        (json!({"when": {"enter": "pda"}}), "when.enter", "Did you mean `pad`?"),
        (json!({"when": {"once": true}}), "when", "tests nothing"),
        (json!({"when": {"x": [2, 1]}}), "when.x", "minimum"),
        (json!({"when": {"enter": "pad", "in_tick": true}}), "when.in_tick", "trigger"),
        (json!({"when": {"mode": "falling"}, "view": "b"}), "view", "only watches"),
        (json!({"rpc": "server", "view": "authority"}), "view", "sender"),
        (json!({"rpc": "client", "relay": "multicast"}), "relay", "needs"),
        (json!({"rpc": "client", "link": {"loss": 1}}), "link", "at a time"),
        (json!({"local": true}), "local", "needs `rpc`"),
        (json!({"bZOverride": true}), "z_override", "needs `launch`"),
        (json!({"duration": 1}), "duration", "needs `force`"),
    ];
    for (event, path, words) in cases {
        let error =
            Scenario::from_json(&with_pad(with(event, json!({"at": 0}))).to_string()).unwrap_err();
        assert!(
            error.path() == format!("events[0].{path}") && error.message().contains(words),
            "{error}"
        );
    }
}

#[test]
fn expectations_see_signed_velocity_the_mesh_and_the_largest_move() {
    let runs = json!([{"at": 0, "move": [-0.6, 0.8, 0]}]);
    let back = json!({"at": 2, "view": "authority", "teleport": [-1000, 1400, 90.15], "yaw": 90});
    let params = json!({"use_controller_rotation_yaw": false});
    let document = game(
        0.0,
        json!({"rules": "unreal", "characters/0/inputs": runs, "characters/0/params": params, "events": [back]}),
    );
    let failure = |expectation: Value| {
        start(&with(document.clone(), json!({"expect": [expectation]}))).run().remove(0).failure
    };
    let mut run = start(&with(document.clone(), json!({"events/0/teleport": [-600, 1100, 90.15]})));
    (0..123).for_each(|_| run.step());
    let (mesh, capsule) = (run.mesh_pose(WATCHER, 0), run.frame(WATCHER, 0));
    assert!(
        mesh.position.distance(capsule.position) > 50.0 && mesh.yaw < 60.0 && capsule.yaw == 90.0
    );
    let near = |value: f64| json!([value - 1e-6, value + 1e-6]);
    let at_mesh = json!({"at": 2.05, "view": "b", "mesh_x": near(mesh.position.x), "mesh_y": near(mesh.position.y), "mesh_z": near(mesh.position.z), "mesh_yaw": near(mesh.yaw)});
    let smoothed = with(
        document.clone(),
        json!({"events/0/teleport": [-600, 1100, 90.15], "expect": [at_mesh]}),
    );
    assert_eq!(start(&smoothed).run()[0].failure, None);

    assert_eq!(failure(json!({"at": 1, "vx": [-361, -359], "vy": [479, 481]})), None);
    assert!(failure(json!({"at": 1, "vx": [0, null]})).unwrap().starts_with("vx is -360.0"));
    let steady = json!({"from": 0, "to": 1.9, "view": "a", "largest_move": [9.99, 10.01], "mesh_largest_move": [9.99, 10.01], "mesh_travel": [1000, 1100]});
    assert_eq!(failure(steady), None);
    let snap = failure(json!({"from": 0, "largest_move": [null, 25]})).unwrap();
    assert!(snap.starts_with("largest_move is 6") && snap.contains("at tick 122"), "{snap}");
    let timed = with(document.clone(), json!({"expect": [{"at": 1, "largest_move": [0, 1]}]}));
    assert_eq!(
        Scenario::from_json(&timed.to_string()).unwrap_err().path(),
        "expect[0].largest_move"
    );
}
