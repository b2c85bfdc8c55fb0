//! When trigger volumes raise their events.

use crate::play::*;
use serde_json::{Value, json};

/// Each event as its tick, its volume and whether it is a beginning.
fn raised(mut document: Value, volumes: &[Value]) -> Vec<(u64, usize, bool)> {
    let triggers = volumes.iter().map(|volume| with(volume.clone(), json!({"type": "trigger"})));
    document["level"]["volumes"] = triggers.collect();
    let mut simulation = start(&document);
    let mut events = Vec::new();
    while simulation.tick() < simulation.scenario().last_tick() {
        simulation.step();
        let frame = simulation.frame(0, 0);
        events.extend(frame.triggers.iter().flatten().map(|e| (frame.tick, e.volume, e.begin)));
    }
    events
}

fn gate(x: f64) -> Value {
    block([x, x + 10.0], WIDE, [0.0, 300.0])
}

#[test]
fn a_trigger_begins_and_ends_with_the_overlap() {
    // At 10 cm a tick, the capsule overlaps it from x = 166 to 244.
    let events = raised(scenario(1.0, &[ground()], at_speed(600.0)), &[gate(200.0)]);
    assert_eq!(events, [(17, 0, true), (25, 0, false)]);
}

#[test]
fn triggers_crossed_within_a_tick_raise_both_events_in_the_order_met() {
    let document = scenario(0.1, &[ground()], at_speed(30_000.0));
    let events = raised(document, &[gate(300.0), gate(100.0)]);
    assert_eq!(events, [(1, 1, true), (1, 0, true), (1, 1, false), (1, 0, false)]);
}

#[test]
fn a_trigger_beyond_a_blocking_wall_is_not_met() {
    let document = scenario(0.1, &[ground(), step(400.0)], at_speed(30_000.0));
    assert_eq!(raised(document, &[gate(300.0), gate(190.0)]), [(1, 1, true)]);
}

#[test]
fn a_reverted_step_up_raises_nothing() {
    // The head is at 178.15, and the sweep up takes it to 221. It ends a 20 cm step under 200.
    let overhead = [block([0.0, 3000.0], WIDE, [215.0, 300.0])];
    let events = |height| raised(scenario(1.0, &[ground(), step(height)], runner()), &overhead);
    assert_eq!(events(46.0), []);
    let accepted = events(20.0);
    assert!(matches!(accepted[..], [(up, 0, true), (down, 0, false), ..] if up == down));
}

#[test]
fn a_teleport_raises_events_only_for_where_it_starts_and_ends() {
    let mut document = scenario(1.0, &[ground()], idler());
    document["events"] = json!([{"at": 0.5, "teleport": [600, 0, STANDING]}]);
    let events = raised(document, &[gate(0.0), gate(300.0), gate(600.0)]);
    assert_eq!(events, [(1, 0, true), (31, 2, true), (31, 0, false)]);
}
