//! Each guard prevents a fault, says so when it acts, and changes nothing otherwise.

use crate::data::{failures, files};
use crate::hooks::hooked;
use crate::play::{start, with};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use sweeplab::DVec3;
use sweeplab::movement::{HookResult, Hooks, Input, Mode, Mover, ParamInfo, Params, Rules};
use sweeplab::tools::find_deciding_guards;
use sweeplab::trace::{Event, Recorder};

fn reported(document: &Value) -> BTreeSet<&'static str> {
    let mut simulation = start(document);
    let ticks = 0..simulation.scenario().last_tick();
    let entries = ticks.flat_map(|_| simulation.step_traced()).flat_map(|update| update.entries);
    let guard = |event| if let Event::Guard { guard, .. } = event { Some(guard) } else { None };
    entries.filter_map(|entry| guard(entry.event)).map(|guard| guard.setting()).collect()
}

fn without(mut document: Value, guard: &str) -> Value {
    for character in document["characters"].as_array_mut().unwrap() {
        character["params"][guard] = json!(false);
    }
    document
}

#[test]
fn each_guard_is_reported_in_a_scenario_that_fails_without_it() {
    let mut shown = BTreeSet::from(["guard_late_launch"]);
    for (name, file) in files("scenarios") {
        let fails = |guard: &&str| !failures(&name, &without(file.clone(), guard)).is_empty();
        shown.extend(reported(&file).into_iter().filter(fails));
    }
    let guards = ParamInfo::all().iter().filter(|info| info.group == "Guards");
    assert_eq!(shown, guards.map(|info| info.name).collect());
}

#[test]
fn unreals_rules_switch_every_guard_off_and_nothing_else() {
    let (ours, unreals) = (Params::under(Rules::Guarded), Params::under(Rules::Unreal));
    assert_eq!(ours, Params::default());
    for info in ParamInfo::all() {
        assert_eq!(info.get(&ours) != info.get(&unreals), info.is_guard(), "{}", info.name);
    }
}

#[test]
fn a_late_launch_waits_for_the_next_update_under_unreals_rules() {
    struct Late;
    impl Hooks for Late {
        fn after_movement(&self, mover: &mut Mover<'_>, _: f64) -> HookResult {
            mover.launch(DVec3::Z * 400.0);
            Ok(())
        }
    }
    for (rules, first) in [(Rules::Guarded, Mode::Falling), (Rules::Unreal, Mode::Walking)] {
        let (mut world, mut trace) = (hooked(Late), Recorder::default());
        world.set_params(0, Params::under(rules));
        world.perform_movement(0, &Input::default(), 0.01, Some(&mut trace));
        assert_eq!(world.state(0).mode, first);
        let says = trace.entries.iter().any(|entry| matches!(entry.event, Event::Guard { .. }));
        assert_eq!(says, rules == Rules::Guarded);
        world.perform_movement(0, &Input::default(), 0.01, None);
        assert_eq!(world.state(0).mode, Mode::Falling);
    }
}

#[test]
fn the_search_finds_the_fewest_guards_that_decide_an_expectation() {
    let search = |folder, wanted: &str, rules, expectation| {
        let (_, file) = files(folder).into_iter().find(|(name, _)| name == wanted).unwrap();
        let found = find_deciding_guards(&start(&with(file, json!({"rules": rules}))), expectation);
        found.map(|found| (found.guards, found.on))
    };
    assert_eq!(
        search("scenarios", "step-limit-below-the-radius", "unreal", 1),
        Some((vec!["guard_edge_creep"], true))
    );
    assert_eq!(
        search("scenarios", "moving-wall-pushes-over-obstacles", "unreal", 0),
        Some((vec!["idle_push_out", "guard_pushed_slide"], true))
    );
    assert_eq!(
        search("reports", "moving-wall-pushes-in-jumps", "guarded", 0),
        Some((vec!["idle_push_out"], false))
    );
    let impossible = json!({"expect": [{"at": 0.1, "z": [9000, null]}], "rules": "unreal"});
    assert_eq!(
        find_deciding_guards(&start(&with(files("scenarios").remove(0).1, impossible)), 0),
        None
    );
}
