//! Client authority: each flag alone, and together.

use crate::support::*;
use serde_json::{Value, json};
use sweeplab::movement::Mode;

const SKIP: &str = "bIgnoreClientMovementErrorChecksAndCorrection";
const ACCEPT: &str = "bServerAcceptClientAuthoritativePosition";

/// The client alone teleports 300 cm to the side, at 1.5 s.
fn cheat(params: Value) -> Value {
    let teleport = json!({"at": 1.5, "view": "a", "teleport": [0, 300, 90.15]});
    game(50.0, json!({"characters/0/params": params, "events": [teleport]}))
}

/// The y on the server, the owner and an onlooker, and the corrections.
fn outcome(document: &Value) -> ([f64; 3], u32) {
    let end = finish(document);
    ([AUTHORITY, OWNER, WATCHER].map(|view| end.frame(view, 0).position.y), corrections(&end))
}

fn says(document: &Value, sentence: &str) -> bool {
    let mut entries = traces(document).into_iter().flat_map(|trace| trace.entries);
    entries.any(|entry| entry.event.to_string().starts_with(sentence))
}

#[test]
fn skipping_the_check_alone_lets_the_copies_drift() {
    let document = cheat(json!({SKIP: true}));
    assert_eq!(outcome(&document), ([0.0, 300.0, 0.0], 0));
    assert!(says(&document, "The move is acknowledged without a check: the two sides differ by 6"));
}

#[test]
fn accepting_alone_takes_only_what_passes_the_check() {
    let (ys, corrections) = outcome(&cheat(json!({ACCEPT: true})));
    assert!(ys == [0.0; 3] && corrections > 0);
    let nudge = json!({"characters/0/inputs": [], "events/0/teleport": [0, 1.5, 90.15]});
    assert_eq!(outcome(&with(cheat(json!({ACCEPT: true})), nudge.clone())), ([1.5; 3], 0));
    assert_eq!(outcome(&with(cheat(json!({})), nudge)), ([0.0, 1.5, 0.0], 0));
}

#[test]
fn both_flags_give_the_client_its_position_and_mode() {
    for accept in [ACCEPT, "ClientAuthorativePosition"] {
        let document = cheat(json!({SKIP: true, accept: true}));
        assert_eq!(outcome(&document), ([300.0; 3], 0));
        assert!(says(&document, "The server takes the client's position"));
        let flies = json!({"events/0/teleport": [0, 0, 500], "events/0/mode": "flying"});
        let end = finish(&with(document, flies));
        let server = end.frame(AUTHORITY, 0);
        assert_eq!((server.mode, server.position.z), (Mode::Flying, 500.0));
    }
}

#[test]
fn a_trusted_rider_is_taken_relative_to_its_base() {
    let deck = json!({"type": "box", "center": [0, 0, 290], "size": [4000, 900, 20], "motion": {"velocity": [0, 200, 0]}});
    let changes = json!({"level/shapes": [deck], "characters/0/position": [0, 0, 390.15], "characters/0/params": {SKIP: true, ACCEPT: true}});
    let end = finish(&game(150.0, changes));
    assert!((end.frame(AUTHORITY, 0).position.y - 600.0).abs() < 0.1);
}

#[test]
fn an_owner_discards_corrections_until_it_is_told_not_to() {
    let document = cheat(json!({"bClientIgnoreMovementCorrections": true}));
    assert_eq!(outcome(&document), ([0.0, 300.0, 0.0], 0));
    assert!(says(&document, "A correction is discarded"));
    let events = json!([document["events"][0], {"at": 2.5, "view": "a", "params": {"bClientIgnoreMovementCorrections": false}}]);
    let (ys, corrections) = outcome(&with(document, json!({"events": events})));
    assert!(ys == [0.0; 3] && corrections > 0);
}
