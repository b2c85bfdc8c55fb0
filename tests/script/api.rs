//! What a script can compute, read and do.

use crate::support::traces;
use crate::{alone, play, state, with_keys};
use serde_json::{Value, json};
use sweeplab::movement::Mode;

/// What some statements leave in `this.state.out`, in the first move.
fn result(initial: Value, body: &str) -> Value {
    let source = format!(
        "const K = 2 * 3;\nfn twice(x) {{ x * K / 3 }}\nfn height() {{ this.position.z }}\nfn before_movement(dt) {{ {body} }}"
    );
    let mut document = alone(json!({
        "state": {"out": {"initial": initial}, "n": {"initial": 1}, "v": {"initial": [1, 2, 3]}},
        "tuning": {"t": {"value": 2.5}}, "modes": ["first", "second"], "source": source,
    }));
    document["duration"] = (1.0 / 60.0).into();
    state(&play(&document), 0)["out"].take()
}

#[test]
fn expressions_have_their_values() {
    let cases = [
        ("1 / 2 + 7 % 4 + 2 ** 3 + 4 ** 0.5", 13.5),
        ("max(0, -0.5) + min(1.5, 2) + clamp(9, 0, 2.5) + abs(-1) + sign(-3)", 4.0),
        ("floor(1.5) + ceil(1.5) + round(2.6) + to_int(-1.7) + to_float(true) + sqrt(9)", 9.0),
        ("sin(PI / 2) + cos(0) + tan(0) + exp(0) + ln(1) + pow(2, 2)", 7.0),
        ("to_degrees(asin(2) + acos(0) + atan(1) + atan2(1, 0)) + wrap_degrees(370)", 325.0),
        (
            "lerp(10, 20, 0.25) + move_toward(5, 0, 2) + move_toward(0, 1, 2) + to_radians(180) / PI",
            17.5,
        ),
        (
            "curve([[0, 8], [10, 2]], 5) + curve([[0, 8], [10, 2]], -1) + curve([[0, 8], [10, 2]], 99)",
            15.0,
        ),
        ("{ let x = 0; x += 0.5; x *= 4; x **= 2; x }", 4.0),
        (
            "{ let sum = 0; for i in 0..4.0 { sum += i } for x in range(0, 1, 0.25) { sum += x } sum }",
            7.5,
        ),
        ("{ let list = [1]; list += [5]; list[2.0 - 1] + list.len() + (5 in list) }", 8.0),
        ("switch this.state.n { 0 => 5, 1.0 => 6, _ => 7 }", 6.0),
        ("(1.5 in 0..2) + (2 in 0..2) + (2 in 0..=2)", 2.0),
        (r#""ice 2".starts_with("ice") + "ice".ends_with("i") + ("ce" in "ice")"#, 2.0),
        ("if this.state.n { 3 } else { 4 }", 3.0),
        ("(this.state.n == true) + (1 < 1.5) + !0 + (vec(1, 0, 0) == this.forward)", 4.0),
        ("twice(this.tuning.t) + this.twice(1) + height() - 90.15", 7.0),
        ("{ let new = 2; let use = new; use }", 2.0),
        ("(vec(3, 4, 9).flat() * 2 - -vec(0, 0, 0)).length() + (2 * this.state.v / 4).z", 11.5),
        (
            "dot(vec(0, 0, 1).cross(this.forward), this.right) + vec(0, 0, 0).normalized().length()",
            1.0,
        ),
        (
            "vec(9, 0, 0).clamp_length(2).rotated(90).y + vec(0, 1, 0).yaw() + vec(1, 0, 5).along_plane(vec(0, 0, 3)).z",
            92.0,
        ),
        (
            "vec(0, 0, 0).lerp(vec(4, 0, 0), 0.5).move_toward(vec(9, 0, 0), 1).with_z(4).distance(vec(0, 0, 0))",
            5.0,
        ),
        ("{ this.state.v.y += 5; this.state.v *= 2; this.state.v.y }", 14.0),
        ("{ this.velocity.x = 3; this.velocity.y += 4; this.speed }", 5.0),
        (
            "{ this.params.MaxWalkSpeed += 1; this.params.max_walk_speed + this.max_speed() }",
            1202.0,
        ),
        ("{ let p = this.params; p.GravityScale = 2; this.gravity }", -1960.0),
        (
            "this.radius + this.half_height + this.feet.z + this.floor.distance + this.floor.normal.z",
            127.3,
        ),
        ("this.sweep(this.position, vec(900, 0, 90.15)).distance", 266.0),
        ("this.sweep(this.position, vec(900, 0, 90.15), 10, 10, \"Ball\").location.x", 290.0),
        (
            "{ let h = this.ray(this.position, vec(600, 0, 90.15)); h.time + h.impact_point.x + h.slope + h.normal.x + (h.name == \"wall\") + h.walkable }",
            390.5,
        ),
        (
            "this.overlap(vec(290, 0, 100)).penetration_depth + this.overlap(vec(290, 0, 100), 5, 5).blocking",
            24.0,
        ),
        (
            "{ this.position.y = this.volume_center(\"pad\").y; this.in_volume(\"pad\") + this.find_floor().walkable }",
            2.0,
        ),
        (
            "{ this.set_mode(\"second\"); this.custom_mode + (this.mode == \"custom\") + (this.mode_name == \"second\") }",
            3.0,
        ),
        (
            "{ this.set_mode(\"custom\", 7); this.custom_mode + (this.mode_name == \"custom 7\") + this.on_ground }",
            8.0,
        ),
        ("{ this.move_and_slide(vec(400, 100, 0)); this.position.y }", 100.0),
        (
            "{ let d = vec(-200, 0, 0); let h = this.safe_move(d); this.step_up(d, h); round(this.feet.z / 10) }",
            3.0,
        ),
        (
            "{ this.add_impulse(vec(0, 0, 50)); this.add_force(vec(0, 0, 1000), 1); this.apply_gravity(0.01); this.velocity.z + this.on_ground }",
            50.2,
        ),
        ("{ this.jump(); this.jump_count += 2; this.jump_count + this.velocity.z }", 423.0),
        ("{ this.input.move = vec(0, 1, 0); this.calc_velocity(0.1); this.velocity.y }", 204.8),
        ("{ this.set_half_height(40); this.half_height + this.feet.z }", 42.15),
        (
            "(`${1 / 3} ${vec(1, 2, 3)}` + 4 == \"0.333 (1, 2, 3)4\") + (this.random() != this.random())",
            2.0,
        ),
    ];
    for (expression, expected) in cases {
        let value = result(0.into(), &format!("this.state.out = {expression};")).as_f64().unwrap();
        assert!((value - expected).abs() < 1e-6, "{expression} is {value}");
    }
}

#[test]
fn a_frame_has_each_variable_as_it_was_declared() {
    assert_eq!(result(false.into(), "this.state.out = 2;"), true);
    assert_eq!(result(0.into(), "this.state.out = true;"), 1.0);
    assert_eq!(result(json!([0, 0, 0]), "this.state.out = this.state.v;"), json!([1.0, 2.0, 3.0]));
    let mut plain = alone(Value::Null);
    plain["duration"] = 0.into();
    assert_eq!(state(&play(&plain), 0), Value::Null);
}

#[test]
fn a_write_of_a_setting_lasts_for_one_move() {
    let source = "fn before_movement() { this.state.seen = this.params.MaxWalkSpeed; this.params.MaxWalkSpeed = 100; }";
    let script = json!({"state": {"seen": {}}, "source": source});
    let run = play(&with_keys(alone(script), json!([{"at": 0, "move": [1, 0, 0]}])));
    assert_eq!(
        (state(&run, 0)["seen"].as_f64(), run.frame(0, 0).velocity.x.round()),
        (Some(600.0), 100.0)
    );
}

#[test]
fn a_prone_character_stands_only_where_there_is_room() {
    let source = "fn before_movement() { if this.input.low { this.set_half_height(35) } else { this.reset_half_height() } }";
    let keys = json!([
        {"at": 0, "custom": {"low": true}, "move": [0, -1, 0]},
        {"at": 0.6, "custom": {"low": false}},
    ]);
    let mut document = with_keys(alone(json!({"inputs": {"low": {}}, "source": source})), keys);
    let roof = json!({"type": "box", "center": [0, -400, 100], "size": [400, 600, 40]});
    document["level"]["shapes"].as_array_mut().unwrap().push(roof);
    let under = play(&document);
    assert_eq!(under.world(0).capsule(0).half_height, 35.0);
    assert!(
        (under.frame(0, 0).position.z - 37.15).abs() < 0.3 && under.frame(0, 0).position.y < -400.0
    );
    document["duration"] = 2.into();
    assert!((play(&document).frame(0, 0).position.z - 90.15).abs() < 0.3);
}

#[test]
fn a_custom_mode_hands_over_only_the_time_that_it_is_told_to() {
    let fallen = |hand_over: &str| {
        let source = format!(
            "fn before_movement() {{ this.position.z = 500; this.set_mode(\"custom\", 0); }}
             fn phys_custom(dt) {{ this.set_mode(\"falling\"); {hand_over}; 0.01 }}"
        );
        let mut document = alone(json!({"source": source}));
        (document["tick_rate"], document["duration"]) = (20.into(), 0.05.into());
        let frame = *play(&document).world(0).state(0);
        (frame.mode, frame.velocity.z)
    };
    assert_eq!(fallen(""), (Mode::Falling, 0.0));
    assert_eq!(fallen("this.start_new_physics(dt / 2)"), (Mode::Falling, -24.5));
}

#[test]
fn root_motion_starts_and_stops() {
    let source = "fn before_movement(dt) {
        if this.state.t == 0 { this.play(\"push\") }
        this.state.t += dt;
        if this.state.t > 0.26 { this.stop_root_motion(); this.velocity = vec(0, 0, 0) }
    }";
    let run = play(&alone(json!({"state": {"t": {}}, "source": source})));
    assert!((run.frame(0, 0).position.y + 75.0).abs() < 1e-6);
}

#[test]
fn the_trace_says_what_each_line_did() {
    let source = [
        "fn before_movement() {",
        "  this.state.n = 2;",
        "  this.velocity.x = 50;",
        "  this.params.ground_friction = 1;",
        "  this.ray(this.position, this.position + vec(10, 0, 0));",
        "  this.ray(this.position, this.position + vec(10, 0, 0), \"Ahead\");",
        "  this.arrow(vec(0, 0, 0), vec(3, 4, 0), \"Rope\");",
        "  this.launch(vec(1, 2, 3.5));",
        "}",
        "fn max_speed(stock) { this.note(\"Slow\"); stock / 2 }",
    ];
    let moves = traces(&alone(json!({"state": {"n": {}}, "source": source})));
    let sentences: Vec<_> = moves[0].entries.iter().map(|entry| entry.event.to_string()).collect();
    let expected = [
        "The script's before_movement runs, from line 1.",
        "n changes from 0 to 2, at line 2.",
        "Line 3 sets velocity to (50, 0, 0).",
        "Line 4 sets GroundFriction to 1.",
        "Line 5 line of 10.00 cm: clear.",
        "Ahead line of 10.00 cm: clear.",
        "Rope: 5.00 cm.",
        "Line 8 calls launch((1, 2, 3.5)).",
        "Slow",
        "The script's max_speed, at line 10, gives 300.",
    ];
    let found: Vec<_> =
        sentences.iter().filter(|sentence| expected.contains(&sentence.as_str())).collect();
    assert_eq!(found, expected, "{sentences:#?}");
}

#[test]
fn root_motion_is_seen_from_every_hook_for_as_long_as_it_plays() {
    let source = "
        fn can_jump(stock) { stock && !this.has_root_motion }
        fn before_movement() {
          if !this.is_playing(\"push\") { this.play(\"push\"); this.state.plays += 1 }
        }";
    let document = alone(json!({"state": {"plays": {}}, "source": source}));
    let run = play(&with_keys(document, json!([{"at": 0.9, "jump": true}])));
    // It lasts half of the run.
    assert_eq!((&state(&run, 0)["plays"], run.frame(0, 0).mode), (&json!(2.0), Mode::Walking));
}
