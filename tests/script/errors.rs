//! Mistakes are refused or stop the run, with their line.

use crate::support::start;
use crate::{alone, refusal};
use serde_json::{Value, json};
use sweeplab::collision::Budget;
use sweeplab::movement::StepError;

fn declared(source: &str) -> Value {
    alone(json!({
        "inputs": {"dash": {}}, "state": {"cooldown": {}, "t": {}}, "tuning": {"reach": {"value": 1}},
        "modes": ["wall_run"], "source": source,
    }))
}

#[test]
fn a_mistake_that_can_be_known_is_refused_with_its_line() {
    let in_hook = [
        ("this.state.coldown = 1;", "Did you mean `cooldown`?"),
        ("if this.input.dahs {}", "Did you mean `dash`?"),
        ("this.tuning.raech", "Did you mean `reach`?"),
        ("this.params.MaxWalkSped = 1;", "Did you mean `"),
        ("this.velocty.z = 1;", "Did you mean `velocity`?"),
        ("this.cooldown", "Did you mean `this.state.cooldown`?"),
        ("this.MaxWalkSpeed", "Did you mean `this.params.MaxWalkSpeed`?"),
        ("velocity.z", "Did you mean `this.velocity`?"),
        ("let ahead = 1; ahaed", "Did you mean `ahead`?"),
        ("this.velocity.length > 1", "It is a function: `vector.length() -> number`"),
        ("this.speed()", "takes no `()`"),
        ("this.floor.hit.norml", "a hit has no `norml`. Did you mean `normal`?"),
        ("let h = this.find_floor(); h.walkble", "Did you mean `walkable`?"),
        ("this.lanch(vec(0, 0, 1))", "Did you mean `launch`?"),
        ("vec(1, 2)", "`vec(x: number, y: number, z: number) -> vector`"),
        ("this.set_mode(\"fallin\")", "Did you mean `falling`?"),
        ("this.mode == \"Walking\"", "Did you mean `walking`?"),
        ("this.mode == \"wall_run\"", "Compare `this.mode_name`"),
        ("this.play(\"psuh\")", "Did you mean `push`?"),
        ("let a = [1]; a[0] = a;", "in place"),
        ("let a = #{};", "no maps"),
        ("eval(\"1\")", "can't use `eval`"),
        ("print(1)", "Use `this.note`"),
        ("var x = 1;", "`let`"),
        ("PI = 3;", "is a constant"),
        ("let x = ;", "unexpected"),
        ("this.feet.z = 5;", "`feet` can't be written"),
        ("this.tuning.reach = 5;", "`reach` can't be written"),
        ("this.input.dash = true;", "`dash` can't be written"),
        ("this.mode = \"falling\";", "Call `this.set_mode`"),
        ("this.velocity.X", "Did you mean `x`?"),
        ("let a = []; a.push(1);", "`list += [item]`"),
        ("let a = 1\nlet b = 2;", "needs a `;`"),
        ("let a = 1.0f;", "no `f`"),
        ("let a = 1.f;", "no `f`"),
        ("float a = 1;", "`let`"),
        ("this->velocity", "Write `.`"),
        ("let a = 1; a++;", "`+= 1`"),
        ("let a = true ? 1 : 2;", "`if a { b } else { c }`"),
        ("FMath::Clamp(1, 0, 2)", "no `::`"),
        ("this.set_mode('falling')", "double quotes"),
        ("this.note(“hi”)", "U+201C"),
        ("switch 1 { PI => 2 }", "a case of `switch`"),
        (&format!("{}1{}", "(".repeat(5000), ")".repeat(5000)), "nests over 64 deep"),
    ];
    let in_hook =
        in_hook.map(|(line, part)| (format!("fn before_movement() {{\n{line}\n}}"), part));
    let outside = [
        ("fn before_movment(dt) {}", "Did you mean `before_movement`?"),
        ("fn GetMaxSpeed(stock) {}", "Did you mean `max_speed`?"),
        ("fn on_hit(hit) {}", "Did you mean `hit`?"),
        ("void before_movement() {}", "begins with `fn`"),
        ("fn max_speed(a, b) {}", "`fn max_speed(stock)`"),
        ("let fuel = 1;", "Declare it under `state`"),
        ("const A = this.speed;", "only a function can use it"),
        ("const A = { loop {} };", "endless"),
    ];
    for (source, part) in
        in_hook.into_iter().chain(outside.map(|(line, part)| (format!("\n{line}"), part)))
    {
        let message = refusal(&declared(&source));
        assert!(
            message.starts_with("script.source: line 2, column") && message.contains(part),
            "{message}"
        );
    }
}

#[test]
fn a_mistake_in_a_run_stops_it_with_its_line_and_tick() {
    let cases = [
        ("loop {}", "Is this loop endless?"),
        ("loop { this.ray(this.position, this.feet); }", "endless"),
        ("deeper(1)", "too deeply"),
        ("let x = 0.0 / 0.0;", "NaN"),
        ("this.velocity /= 0;", "NaN"),
        ("this.velocity.x = 1 / 0;", "infinite or beyond"),
        ("this.state.cooldown = 1e13;", "infinite or beyond"),
        ("this.velocity = 5;", "`velocity` takes a vector, and is given: number."),
        ("this.state.cooldown = \"soon\";", "takes a number, and is given: text."),
        ("let h = this.find_floor(); h.distance = 5;", "`distance` can't be written"),
        ("this.velocity > 0", "can't compare a vector with a number"),
        ("true == this.find_floor()", "can't compare a floor"),
        ("[1, 2][1 / 2]", "a whole number is needed here"),
        ("for i in 0..2.5 {}", "`range(from, to, step)`"),
        (
            "this.launch(5)",
            "`launch` is given (number), and its form is `this.launch(velocity: vector)`",
        ),
        ("this.velocity + 1", "`+` can't be used on: vector, number."),
        ("if this.find_floor() {}", "a condition must be true or false"),
        ("this.params.MaxWalkSpeed = -1;", "MaxWalkSpeed must be a number from 0"),
        ("this.params.CapsuleHalfHeight = 40;", "set_half_height"),
        ("this.set_mode(\"custom\", 240)", "from 0 to 239"),
        ("let s = \"ab\"; loop { s += s; }", "too large"),
        ("let a = [1]; loop { a = [a, a]; }", "too large"),
        ("throw \"No fuel\";", "No fuel"),
    ];
    for (line, part) in cases {
        let source = format!(
            "fn after_movement() {{ this.state.t += 1; if this.state.t == 5 {{\n{line} }} }} fn deeper(n) {{ 1 + deeper(n + 1) }}"
        );
        let mut run = start(&declared(&source));
        run.run();
        let message = run.stop().expect(line).to_string();
        let place = "the script stopped at tick 5, in after_movement, line 2: ";
        assert!(message.starts_with(place) && message.contains(part), "{line}: {message}");
    }
}

#[test]
fn code_that_is_surely_not_meant_gets_a_warning_and_its_like_gets_none() {
    let warnings = |line: &str| {
        let source =
            format!("fn trigger(volume) {{ let x = 3; let hit = this.floor.hit;\n{line}\n}}");
        start(&declared(&source)).scenario().script_warnings()
    };
    let slips = [
        ("x ^ 2", "`**`"),
        ("} fn phys_custom() { this.set_mode(\"falling\")", "time is lost"),
        ("-x ** 2", "`(-x) ** 2`"),
        ("exp(-(x / 2) ** 2)", "`(-x) ** 2`"),
        ("let y = -3 ** 2;", "`(-x) ** 2`"),
        ("this.velocity.clamp_length(100);", "Assign its result"),
        ("if true { this.velocity.flat(); }", "Assign its result"),
        ("switch this.mode { \"falling\" | \"Walking\" => 1 }", "Did you mean `walking`?"),
        ("this.mode in [\"falling\", \"wall_run\"]", "Compare `this.mode_name`"),
        ("hit.name == \"wal\"", "Did you mean `wall`?"),
        ("volume != \"pda\"", "Did you mean `pad`?"),
        ("this.set_mode(\"wall_run\")", "Add `fn phys_custom(dt)`"),
    ];
    for (line, part) in slips {
        let [warning] = &warnings(line)[..] else { panic!("{line}: {:?}", warnings(line)) };
        assert!(warning.line == 2 && warning.message.contains(part), "{line}: {warning}");
    }
    let sound = [
        "(-x) ** 2 + -(x ** 2) + (1 - x ** 2)",
        "let y = max(x, 1); this.velocity = this.velocity.flat(); return abs(x);",
        "this.safe_move(vec(1, 0, 0)); this.velocity.flat()",
        "switch this.mode { \"walking\" => \"slow\", _ => \"fast\" }",
        "hit.name in [\"wall\", \"a\", \"\"] && volume == \"pad\"",
        "this.set_mode(\"falling\")",
        "} fn phys_custom(dt) { this.set_mode(\"falling\"); this.start_new_physics(dt)",
        "\u{a0}\u{a0}x += 1;",
    ];
    sound.iter().for_each(|line| assert_eq!(warnings(line), [], "{line}"));
}

#[test]
fn hooks_that_answer_or_nest_stop_the_run_too() {
    let nested = format!(
        "{}this.set_mode(\"custom\", 1 - abs(this.custom_mode)){}",
        "[".repeat(15),
        "]".repeat(15)
    );
    let cases = [
        ("fn max_speed() {\n this.state.t = 1; }".into(), "line 2: `max_speed` may only read"),
        ("\nfn max_speed() { \"fast\" }".into(), "line 2: it must give a number"),
        ("\nfn max_speed() { 1 / 0 }".into(), "line 2: the answer is not a finite number"),
        (
            format!(
                "fn mode_changed() {{ down(12) }}\nfn down(n) {{ if n > 0 {{ down(n - 1) }} else {{ {nested} }} }}"
            ),
            "deep",
        ),
    ];
    for (source, part) in cases {
        let mut run = start(&declared(&source));
        run.step();
        let message = run.stop().expect(&source).to_string();
        assert!(message.contains("at tick 1,") && message.contains(part), "{message}");
    }
}

#[test]
fn a_scripts_work_counts_against_the_budget() {
    for hook in ["before_movement", "max_speed"] {
        let step = |count: u32| {
            start(&declared(&format!("fn {hook}() {{ for i in 0..{count} {{}} }}")))
                .try_step(Budget::new(20_000))
        };
        assert_eq!((step(10), step(10_000)), (Ok(()), Err(StepError::OverBudget)));
    }
}
