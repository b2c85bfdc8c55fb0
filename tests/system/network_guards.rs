//! Each networking guard has a scenario in tests/guards/, whose expectations state the cure.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::movement::ParamInfo;
use sweeplab::trace::Event;

fn holds(document: &Value) -> bool {
    start(document).run().iter().all(|verdict| verdict.failure.is_none())
}

fn guards_that_act(document: &Value) -> Vec<&'static str> {
    let entries = traces(document).into_iter().flat_map(|trace| trace.entries);
    let setting = |event| match event {
        Event::Guard { guard, .. } => Some(guard.setting()),
        _ => None,
    };
    entries.filter_map(|entry| setting(entry.event)).collect()
}

#[test]
fn each_guard_cures_a_fault_of_unreals_rules_and_says_so() {
    let guards: Vec<_> =
        ParamInfo::all().iter().filter(|info| info.group == "Network: guards").collect();
    assert_eq!(guards.len(), 12);
    for &ParamInfo { name, .. } in guards {
        let file = name.trim_start_matches("guard_").replace('_', "-");
        let path = format!("{}/tests/guards/{file}.json", env!("CARGO_MANIFEST_DIR"));
        let cured: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        assert!(holds(&cured) && guards_that_act(&cured).contains(&name), "{name} is on");
        let off = with(cured.clone(), json!({format!("characters/0/params/{name}"): false}));
        assert!(!holds(&off) && !guards_that_act(&off).contains(&name), "{name} is off");
        let unreal = with(cured, json!({"rules": "unreal"}));
        assert!(
            !holds(&unreal) && guards_that_act(&unreal).is_empty(),
            "{name} under Unreal's rules"
        );
    }
}

#[test]
fn under_unreals_rules_lag_alone_corrects_nobody_and_a_shove_is_got_over() {
    for (seed, tick_rate) in [(1, 60), (2, 144)] {
        let clients = json!([{"name": "a", "latency_ms": 80}, {"name": "b", "latency_ms": 30}]);
        let changes = json!({"rules": "unreal", "tick_rate": tick_rate, "duration": 18, "network/clients": clients});
        let calm = with(Dice(seed).two_yards(15.0), changes);
        assert_eq!(corrections(&finish(&calm)), 0);
        let shove = |at: i32| json!({"at": at, "view": "authority", "launch": [0, 300, 300]});
        let end = finish(&with(calm, json!({"events": (1..14).map(shove).collect::<Vec<_>>()})));
        assert!(corrections(&end) > 13 && disagreement(&end) < 2.0, "{}", disagreement(&end));
    }
}
