//! Each classic mistake can be made, does what it does in Unreal, and is named.

use crate::manual::{examples, wrong_example};
use crate::support::{AUTHORITY, OWNER, WATCHER, corrections, start, traces, with};
use crate::{alone, lagged, play, state, with_keys};
use serde_json::{Value, json};
use sweeplab::net::MoveKind;
use sweeplab::tools::{
    AbilityReport, TrialOutcome, ability_trial, check_ability, correction_story, script_as_cpp,
};
use sweeplab::trace::Event;

fn sprint() -> Value {
    json!({
        "inputs": {"run": {}},
        "state": {"stamina": {"initial": 1}},
        "source": [
            "fn before_movement(dt) {",
            "  let gain = if this.input.run { -dt } else { dt / 2 };",
            "  this.state.stamina = clamp(this.state.stamina + gain, 0, 1);",
            "}",
            "fn max_speed(stock) { if this.input.run { stock * (1 + this.state.stamina) } }",
        ],
    })
}

fn check(script: Value) -> AbilityReport {
    check_ability(start(&alone(script)).scenario(), |_, _| {}).unwrap()
}

/// The kind, name and line of the first mistake in the story of the first correction.
fn first_story(document: &Value) -> (&'static str, String, Option<u32>) {
    let story = correction_story(start(document), 0, None).expect("there is a correction");
    let mistake = story.mistakes.first().unwrap_or_else(|| panic!("{story}"));
    assert!(story.to_string().contains(mistake.mended_in));
    (mistake.kind, mistake.name.clone(), mistake.line)
}

#[test]
fn a_right_script_passes_the_check() {
    let report = check(sprint());
    assert!(report.passed && report.mistakes.is_empty(), "{report:#?}");
    let outcomes: Vec<_> = report.trials.iter().map(|trial| trial.outcome).collect();
    assert_eq!(
        (&outcomes[..6], &outcomes[8..]),
        (&[TrialOutcome::InSync; 6][..], &[TrialOutcome::Recovers; 2][..])
    );
    let grapple = examples().into_iter().find(|script| script["modes"].is_array()).unwrap();
    let report = check(grapple);
    assert!(report.passed, "{report:#?}");
}

#[test]
fn the_check_names_each_switch_that_is_off_and_no_other() {
    let cases = [
        ("inputs/run/sent", 2, "GetCompressedFlags"),
        ("state/stamina/checked", 3, "ServerCheckClientError"),
        ("state/stamina/corrected", 3, "ServerFillResponseData"),
        ("state/stamina/rewound", 3, "CombineWith"),
        ("state/stamina/replicated", 3, "COND_SimulatedOnly"),
    ];
    for (switch, line, function) in cases {
        let report = check(with(sprint(), json!({switch: false})));
        let [mistake] = &report.mistakes[..] else { panic!("{switch}: {report:#?}") };
        assert_eq!((&mistake.switch, mistake.line), (&Some(switch.replace('/', ".")), Some(line)));
        assert!(!report.passed && mistake.mended_in.contains(function));
    }
}

#[test]
fn a_trial_is_a_scenario_whose_correction_has_the_same_story() {
    let scenario =
        start(&alone(with(sprint(), json!({"state/stamina/rewound": false})))).scenario().clone();
    let trial =
        |index| serde_json::from_str(&ability_trial(&scenario, index).unwrap().to_json()).unwrap();
    assert_eq!(corrections(&play(&trial(0))), 0);
    assert_eq!(first_story(&trial(2)), ("not_rewound", "stamina".into(), Some(3)));
}

#[test]
fn a_story_names_what_was_done_in_the_wrong_place() {
    let cases = [
        ("fn tick() {\n this.params.MaxWalkSpeed = if this.input.run { 900 } else { 600 }; }", "in_tick", "MaxWalkSpeed"),
        ("fn tick(dt) {\n this.state.n += dt; }", "in_tick", "n"),
        ("fn tick() { if this.input.run && this.on_ground {\n this.launch(vec(0, 0, 400)) } }", "in_tick", "launch"),
        ("fn tick() { if this.input.run { this.server_rpc(\"hop\") } } fn hop() {\n this.launch(vec(0, 0, 400)) }", "by_rpc", "launch"),
        ("fn max_speed(stock) {\n if this.time % 1 < 0.5 { 200 } }", "world_time", "time"),
        // The server acts one move late, on stale input, and on the wrong field.
        ("fn max_speed() { if (\n if this.has_authority { this.state.n == 1 } else { this.input.run }) { 2000 } }
          fn before_movement() { this.params.MaxAcceleration = 20000 } fn after_movement() { this.state.n = this.input.run }", "role", "has_authority"),
        ("fn before_movement() { this.state.n = max(this.state.n, this.input.run) } fn max_speed() { if (
          if this.has_authority { this.state.n == 1 } else { this.input.run }) { 900 } }", "role", "has_authority"),
        ("fn max_speed() { if (\n if this.role == \"authority\" { this.input.jump } else { this.input.run }) { 900 } }", "role", "role"),
    ];
    for (source, kind, name) in cases {
        let script = json!({"inputs": {"run": {}}, "state": {"n": {}}, "source": source});
        assert_eq!(
            first_story(&lagged(&script, 60.0, 8.0)),
            (kind, name.into(), Some(2)),
            "{source}"
        );
    }
    let report = check(wrong_example());
    let names = |mistake: &sweeplab::tools::Mistake| {
        mistake.name == "MaxWalkSpeed" && mistake.mended_in.contains("GetMaxSpeed")
    };
    assert!(!report.passed && report.mistakes.iter().any(names), "{report:#?}");
}

#[test]
fn a_reading_or_a_variable_that_changes_nothing_is_not_blamed() {
    let cases = [
        ("fn before_movement() { this.note(this.time); if this.input.run && this.on_ground {
          if this.has_authority { this.launch(vec(0, 0, 400)) } } }", "role", "has_authority"),
        ("fn before_movement() { if this.has_authority { this.note(1) } if this.input.run && this.on_ground {
          this.launch(vec(0, 0, 200 + 1000 * this.time)) } }", "world_time", "time"),
        ("fn tick() { if this.input.run && !this.state.was { this.server_rpc(\"hop\") } this.state.was = this.input.run }
          fn hop() { this.launch(vec(0, 0, 400)) }", "by_rpc", "launch"),
    ];
    let local =
        json!({"initial": false, "checked": false, "corrected": false, "replicated": false});
    let script = |source| json!({"inputs": {"run": {}}, "state": {"was": local}, "source": source});
    for (source, kind, name) in cases {
        let told = first_story(&lagged(&script(source), 60.0, 8.0));
        assert_eq!(told, (kind, name.into(), Some(2)), "{source}");
    }
    let report = check(script("fn tick() { this.state.was = sin(this.time) > 0 }"));
    assert!(report.passed, "{report:#?}");
}

#[test]
fn the_check_finds_movement_that_a_replay_leaves_out() {
    let script = |source| json!({"inputs": {"run": {}}, "source": source});
    let report = check(script(
        "fn max_speed(stock) {\n if this.input.run && !this.is_replaying { stock * 2 } }",
    ));
    let named: Vec<_> = report.mistakes.iter().map(|each| (each.kind, each.line)).collect();
    assert_eq!((report.passed, named), (false, vec![("replay", Some(2))]));
    let report = check(script(
        "fn before_movement() { if this.input.run && this.on_ground {
          if !this.is_replaying { this.note(\"Hop\") } this.launch(vec(0, 0, 400)) } }",
    ));
    assert!(report.passed, "{report:#?}");
}

#[test]
fn the_check_writes_every_kind_of_variable_but_only_with_the_scripts_own_values() {
    let script = json!({
        "state": {"combo": {}, "has_jumped": {"initial": false}, "from": {"initial": [0, 0, 0]}},
        "source": "fn can_jump(stock) { if stock {
          this.params.JumpZVelocity = [420, 550, 700][this.state.combo];
          this.state.combo = (this.state.combo + 1) % 3;
          this.state.has_jumped = true; this.state.from = this.position; } }",
    });
    let report = check(script.clone());
    assert!(report.passed, "{report:#?}");
    for name in ["combo", "has_jumped", "from"] {
        let report = check(with(script.clone(), json!({format!("state/{name}/checked"): false})));
        let switches: Vec<_> = report.mistakes.into_iter().map(|each| each.switch).collect();
        assert_eq!(switches, [Some(format!("state.{name}.checked"))]);
    }
}

#[test]
fn a_variable_that_the_server_writes_is_a_mistake_only_if_it_is_not_corrected() {
    let hit = |script: Value| {
        let events = json!([{"at": 0.3, "view": "authority", "state": {"stamina": 0}}]);
        with(networked(script, 60.0, json!([])), json!({"events": events}))
    };
    let story = correction_story(start(&hit(sprint())), 0, None).unwrap().to_string();
    assert!(story.contains("stamina differed first") && story.contains("no mistake"), "{story}");
    let uncorrected = hit(with(sprint(), json!({"state/stamina/corrected": false})));
    assert_eq!(first_story(&uncorrected), ("not_corrected", "stamina".into(), Some(3)));
}

#[test]
fn a_top_speed_that_differs_is_named_without_a_script() {
    let document =
        serde_json::from_str(include_str!("../reports/stamina-changes-top-speed.json")).unwrap();
    let story = correction_story(start(&document), 0, None).unwrap();
    assert!(story.value == "MaxWalkSpeed" && story.explanation.contains("GetMaxSpeed"), "{story}");
}

/// A second of standing still at a rate, with a lagged owner and a watcher.
fn networked(script: Value, tick_rate: f64, keys: Value) -> Value {
    with_keys(lagged(&script, tick_rate, 1.0), keys)
}

#[test]
fn each_machine_knows_its_role_and_runs_the_rpcs_that_are_for_it() {
    let local =
        json!({"checked": false, "corrected": false, "replicated": false, "rewound": false});
    let source = "
        fn tick() {
          this.state.who = this.has_authority * 100 + this.is_locally_controlled * 10 + (this.role == \"simulated_proxy\");
          if this.state.ticks == 0 && !this.has_authority { this.server_rpc(\"up\", vec(1, 0, 0)) }
          this.state.ticks += 1;
        }
        fn up(v) { this.state.sum += v.x; this.client_rpc(\"add\", 10); this.multicast_rpc(\"add\", 100) }
        fn add(n) { this.state.sum += n }";
    let script = json!({"state": {"who": local, "ticks": local, "sum": local}, "source": source});
    let run = play(&networked(script, 60.0, json!([])));
    let seen = [AUTHORITY, OWNER, WATCHER]
        .map(|view| ["who", "sum"].map(|name| state(&run, view)[name].as_f64().unwrap()));
    assert_eq!(seen, [[100.0, 101.0], [10.0, 110.0], [1.0, 100.0]]);
}

#[test]
fn rpcs_that_call_one_another_stop_the_run() {
    let mut run = start(&alone(
        json!({"source": "fn tick() { twice() } fn twice() { this.server_rpc(\"twice\"); this.server_rpc(\"twice\") }"}),
    ));
    run.run();
    assert!(run.stop().unwrap().to_string().contains("over 128 RPCs"));
}

#[test]
fn combining_swallows_a_wish_that_tick_wrote() {
    let taps = |tick_rate: f64| {
        let source = "fn tick() { if this.input.tap && !this.state.was { this.state.wish = true } this.state.was = this.input.tap }
            fn before_movement() { this.state.taps += this.state.wish; this.state.wish = false }";
        let local = json!({"checked": false, "corrected": false});
        let script = json!({"inputs": {"tap": {"sent": false}}, "state": {"wish": local, "taps": local, "was": with(local.clone(), json!({"rewound": false}))}, "source": source});
        let keys = (0..16).map(|index| json!({"at": 0.05 + 0.053 * f64::from(index), "custom": {"tap": index % 2 == 0}, "move": [0, -1, 0]}));
        let document =
            with(networked(script, tick_rate, keys.collect()), json!({"rules": "unreal"}));
        state(&play(&document), OWNER)["taps"].as_f64().unwrap()
    };
    assert!(taps(30.0) == 8.0 && taps(240.0) < 8.0, "{} and {}", taps(30.0), taps(240.0));
}

#[test]
fn a_replay_repeats_effects_and_loses_or_misuses_a_wish_from_outside_the_move() {
    let shoved = |script: Value| {
        let keys = json!([{"at": 0.34, "custom": {"run": true}}]);
        with(
            networked(script, 60.0, keys),
            json!({"events": [{"at": 0.3, "view": "authority", "impulse": [0, -300, 0]}]}),
        )
    };
    let notes = |guard: &str| {
        let source = format!(
            "fn before_movement() {{ if this.input.run && !this.state.was {guard} {{ this.note(\"Bang\") }} this.state.was = this.input.run }}"
        );
        let moves =
            traces(&shoved(json!({"inputs": {"run": {}}, "state": {"was": {}}, "source": source})));
        let owners =
            moves.iter().filter(|trace| trace.view == OWNER).flat_map(|trace| &trace.entries);
        owners.filter(|entry| matches!(entry.event, Event::Note { .. })).count()
    };
    assert!(notes("") > notes("&& !this.is_replaying"));

    // The wish with which the first replayed move, which was made before the press, is run.
    let replayed_wish = |corrected: bool| {
        let source = "fn tick() { if this.input.run && !this.state.was { this.state.wish = 1; this.state.was = true } }";
        let variables = json!({"wish": {"checked": false, "corrected": corrected}, "was": {"checked": false, "corrected": false}});
        let document = shoved(json!({"inputs": {"run": {}}, "state": variables, "source": source}));
        let run = play(&document);
        let (wish, _) = run
            .world(OWNER)
            .level()
            .declarations()
            .variables()
            .find(|(_, spec)| spec.name == "wish")
            .unwrap();
        let first =
            traces(&document).into_iter().find(|trace| trace.kind == MoveKind::Replay).unwrap();
        (first.start.game.get(wish), run.world(OWNER).state(0).game.get(wish))
    };
    assert_eq!((replayed_wish(false), replayed_wish(true)), ((1.0, 1.0), (0.0, 0.0)));
}

#[test]
fn a_custom_mode_is_capped_and_set_up_as_in_unreal() {
    let run = |beside: &str, on_change: &str| {
        let source = format!(
            "fn before_movement() {{ if this.input.go && this.on_ground {{ this.set_mode(\"custom\", 0); {beside} }} }}
             fn mode_changed() {{ if this.mode == \"custom\" {{ {on_change} }} }}
             fn phys_custom(dt) {{ this.calc_velocity(dt); this.move_and_slide(this.velocity * dt); }}"
        );
        let script = json!({"inputs": {"go": {}}, "state": {"ready": {"replicated": false}}, "source": source});
        let document = networked(
            script,
            60.0,
            json!([{"at": 0.1, "custom": {"go": true}, "move": [0, -1, 0]}]),
        );
        let run =
            play(&with(document, json!({"characters/0/params": {"MaxCustomMovementSpeed": 200}})));
        (
            state(&run, WATCHER)["ready"].as_f64().unwrap(),
            run.frame(AUTHORITY, 0).velocity.length().round(),
        )
    };
    assert_eq!(
        [run("this.state.ready = 1", ""), run("", "this.state.ready = 1")],
        [(0.0, 200.0), (1.0, 200.0)]
    );
}

#[test]
fn the_cpp_has_what_the_declarations_need_and_no_more() {
    let changes = json!({
        "inputs": {"a": {}, "b": {}, "c": {}, "d": {"sent": false}, "lean": {"type": "axis"}, "run": {}, "wall_run": {}},
        "state/anchor": {"initial": [0, 0, 1], "rewound": false, "replicated": false},
    });
    let cpp = script_as_cpp(start(&alone(with(sprint(), changes))).scenario()).unwrap();
    let has = [
        "NOT been compiled",
        "if (Input.bRun) Flags |= FLAG_Custom_3;",
        "Ar << Input.bWallRun;",
        "Ar << Input.Lean;",
        "float Stamina = 1.0f;",
        "UPROPERTY(NotReplicated)\n\tFVector Anchor = FVector(0.0, 0.0, 1.0);",
        "Movement->State.Stamina = Old->StartState.Stamina;",
        "!FMath::IsNearlyEqual(Claimed.Stamina, State.Stamina, 0.01f)",
        "float UMyMovementComponent::GetMaxSpeed() const",
        "// YOUR CODE: max_speed, from line 5 of the script.",
    ];
    has.iter().for_each(|part| assert!(cpp.contains(part), "{part}"));
    ["Input.bD", "StartState.Anchor", "PhysCustom", "@"]
        .iter()
        .for_each(|part| assert!(!cpp.contains(part), "{part}"));
    assert_eq!(cpp.matches('{').count(), cpp.matches('}').count());

    let cpp = |script| script_as_cpp(start(&alone(script)).scenario());
    let seeded = cpp(json!({"source": "fn landed() { this.yaw = this.random() }"})).unwrap();
    assert_eq!(seeded.lines().filter(|line| line.contains("StreamSeed")).count(), 4);
    let clash = cpp(json!({"state": {"air_time": {}, "airTime": {}}, "source": ""})).unwrap_err();
    assert!(clash.to_string().contains("`airTime` and `air_time`"), "{clash}");
}
