//! What-if, undo, Reset and edits, and that none of them loses work, with a reload or without.

use super::*;
use crate::scenario::network::Direction as LinkDirection;
use crate::session::divergence::Divergence;
use crate::session::ghosts::Variant;
use crate::session::run::{Action, Direction};
use crate::session::stored::{pack, unpack};
use std::sync::Arc;

fn inputs(session: &Session) -> usize {
    session.scenario().document.characters[0].inputs.len()
}

fn undo(session: &mut Session) -> Option<Action> {
    session.take_step(Direction::Undo).unwrap()
}

fn rename(session: &mut Session, name: &str) {
    let edit = |mut scenario: Scenario| {
        scenario.document.name = Some(name.into());
        Ok(scenario)
    };
    session.edit("Rename", false, edit).unwrap();
}

fn divergence(session: &mut Session, name: &str, value: ParamValue) -> Divergence {
    session.set_what_if(name, &value).unwrap();
    session.show_ghosts(&[Variant::BEFORE]).unwrap();
    session.survey(900).unwrap();
    session.what_if_outcome(0).divergence.unwrap()
}

#[test]
fn a_what_if_names_the_first_decision_that_differs() {
    let mut session = open("tour");
    let found = divergence(&mut session, "MaxStepHeight", number(43.0));
    assert_eq!(found.before, "Accepted: the step is 44.0 cm high and MaxStepHeight is 45.");
    assert_eq!(found.after, "Blocked: the step is 44.0 cm high and MaxStepHeight is 43.");
    session.go_to(found.tick);
    assert_eq!(session.playback().explain(0, 0).headline, found.after);

    let found = divergence(&mut open("tour"), "max_acceleration", number(1000.0));
    assert_eq!(found.tick, 1);
    assert!(found.after.starts_with("Accelerating: 0.0 to"), "{found:?}");

    let found = divergence(&mut open("tour"), "enable_step_up", ParamValue::Flag(false));
    assert_eq!(found.after, "Stepping up is off, so the obstacle is treated as a wall.");
}

#[test]
fn a_what_if_replaces_a_dragged_slider_until_it_is_reverted() {
    let mut session = open("tour");
    session.go_to(30);
    session.play_on(&set("max_walk_speed", number(100.0)), 30);
    session.set_what_if("MaxWalkSpeed", &number(300.0)).unwrap();
    assert_eq!(session.params(0).max_walk_speed, 300.0);
    assert!(session.scenario().document.events.is_empty());
    session.revert_what_if().unwrap();
    assert_eq!(session.params(0).max_walk_speed, 100.0);
}

#[test]
fn a_what_if_that_goes_back_to_the_runs_own_value_is_closed() {
    let mut session = open("tour");
    for height in [43.0, 45.0] {
        session.set_what_if("MaxStepHeight", &number(height)).unwrap();
    }
    assert!(session.run().present.what_if.is_empty());
}

#[test]
fn a_what_if_is_still_one_after_a_reload() {
    let mut session = open("tour");
    let before = session.scenario().to_json();
    let found = divergence(&mut session, "MaxStepHeight", number(43.0));
    let mut session = session.reloaded(&mut Storage::default());
    session.show_ghosts(&[Variant::BEFORE]).unwrap();
    session.survey(900).unwrap();
    assert_eq!(session.what_if_outcome(0).divergence, Some(found));
    assert_eq!(undo(&mut session), Some(Action::WhatIf("MaxStepHeight".into())));
    assert_eq!(session.scenario().to_json(), before);
}

#[test]
fn reverting_keeps_the_play_and_edits_that_came_after() {
    let [mut plain, mut reverted] = [open("tour"), open("tour")];
    for (session, has_what_if) in [(&mut plain, false), (&mut reverted, true)] {
        session.play_on(&drive(1.0, 0.0, false), 60);
        if has_what_if {
            session.set_what_if("max_walk_speed", &number(200.0)).unwrap();
        }
        session.play_on(&drive(1.0, 90.0, true), 60);
        rename(session, "Mine");
    }
    reverted.revert_what_if().unwrap();
    assert_eq!(reverted.scenario().to_json(), plain.scenario().to_json());
    assert_eq!((reverted.end(), reverted.shown_tick()), (120, 120));
}

#[test]
fn the_first_run_is_one_undo_away_after_a_reset_and_reloads() {
    let (mut session, storage) = (open("tour"), &mut Storage::default());
    let unplayed = session.scenario().to_json();
    session.play_on(&drive(1.0, 0.0, false), 90);
    let first = session.scenario().to_json();
    let mut session = session.reloaded(storage);
    assert_eq!(session.reset(), Ok(true));
    assert_eq!(session.scenario().to_json(), unplayed);
    session.play_on(&drive(-1.0, 0.0, false), 10);
    let mut session = session.reloaded(storage);
    assert_eq!(undo(&mut session), Some(Action::Reset));
    assert_eq!((session.scenario().to_json(), session.shown_tick()), (first, 90));
}

#[test]
fn a_reset_keeps_settings_links_and_edits_but_not_the_play() {
    let mut session = two_clients();
    session.go_to(50);
    let link = Conditions::plain(200.0, 5.0, 0.5);
    for command in [
        drive(1.0, 0.0, false),
        set("walkable_floor_z", number(0.5)),
        set("perch_radius_threshold", number(0.0)),
        Command::SetLink { view: 2, direction: Some(LinkDirection::Down), link },
    ] {
        session.apply(&command).unwrap();
    }
    let links = session.playback().document().conditions_at(2, 1.0).unwrap();
    rename(&mut session, "Mine");
    // The changes were made after this frame, and count all the same.
    session.go_to(10);
    session.reset().unwrap();

    let restarted = start(Scenario::from_json(&session.scenario().to_json()).unwrap());
    assert!((restarted.params(1).walkable_floor_z() - 0.5).abs() < 1e-12);
    assert_eq!(restarted.params(0).perch_radius_threshold, 0.0);
    assert_eq!(restarted.playback().document().conditions_at(2, 0.0), Some([links[0], link]));
    assert_eq!((inputs(&restarted), restarted.scenario().name()), (0, Some("Mine")));
    let events = |session: &Session| crate::scenario::to_text(&session.scenario().document.events);
    assert_eq!(events(&restarted), events(&two_clients()));
}

#[test]
fn a_reset_after_an_edit_brings_back_the_script_that_the_play_replaced() {
    let mut played = open("tour");
    played.go_to(100);
    played.play_on(&drive(1.0, 0.0, false), 20);
    assert!(played.scenario().document.expect.is_empty());
    rename(&mut played, "Mine");
    played.reset().unwrap();
    let mut unplayed = open("tour");
    rename(&mut unplayed, "Mine");
    assert_eq!(played.scenario().to_json(), unplayed.scenario().to_json());
}

#[test]
fn only_taking_control_in_the_past_is_a_branch() {
    let mut session = open("tour");
    session.play_on(&drive(1.0, 0.0, false), 30);
    assert_eq!(session.apply(&drive(1.0, 45.0, false)), Ok(false));
    session.play_on(&drive(0.0, 45.0, false), 30);
    let whole = session.scenario().to_json();
    session.go_to(10);
    assert_eq!(session.apply(&drive(1.0, 0.0, false)), Ok(true));
    assert_eq!((session.end(), inputs(&session)), (10, 1));
    assert_eq!(undo(&mut session), Some(Action::Branch));
    assert_eq!(session.scenario().to_json(), whole);

    assert_eq!(session.apply(&set("max_walk_speed", number(100.0))), Ok(false));
    assert_eq!((session.end(), inputs(&session)), (60, 3));
}

#[test]
fn a_setting_changed_during_play_is_the_runs_own_at_any_frame() {
    let mut session = open("tour");
    session.go_to(100);
    session.play_on(&set("max_step_height", number(20.0)), 5);
    session.go_to(0);
    let settled = session.scenario().document.with_live_settings();
    assert_eq!(
        (session.params(0).max_step_height, settled.params_at(0, 0.0).max_step_height),
        (45.0, 20.0)
    );
}

#[test]
fn a_fix_can_be_switched_off_again_after_a_reload() {
    let mut session = open("sprint-on-client-only");
    let faulty = session.params(0);
    session.set_fix(true).unwrap();
    assert_ne!(session.params(0), faulty);
    let mut session = session.reloaded(&mut Storage::default());
    session.set_fix(false).unwrap();
    assert_eq!(session.params(0), faulty);
}

#[test]
fn a_level_is_built_and_encoded_once() {
    let mut session = open("tour");
    let built = session.playback().simulation().world(0).level().clone();
    let (level, storage) = (session.run.borrow_mut().level_key(), &mut Storage::default());
    session.play_on(&drive(1.0, 0.0, false), 5);
    session.set_what_if("max_step_height", &number(20.0)).unwrap();
    rename(&mut session, "Mine");
    session.reset().unwrap();
    undo(&mut session);
    assert!(Arc::ptr_eq(session.playback().simulation().world(0).level(), &built));
    assert!(!session.take_events().level_changed);

    let session = session.reloaded(storage);
    let written = storage.bytes_written;
    assert!(storage.parts.contains_key(&level));
    session.reloaded(storage);
    assert_eq!(storage.bytes_written, written);
}

#[test]
fn damaged_storage_is_refused_without_a_panic() {
    let (session, mut storage) = (open("ledges"), Storage::default());
    let packed = pack(&session.scenario());
    assert_eq!(unpack(&packed).unwrap().to_json(), session.scenario().to_json());
    assert!((0..packed.len()).step_by(7).all(|end| unpack(&packed[..end]).is_err()));

    let head = session.run.borrow_mut().store(&mut storage).unwrap();
    let refusal =
        |head: &str, storage: &Storage| Run::restore(head, storage).err().unwrap().to_string();
    assert!(refusal(&head.replace(r#""version":2"#, r#""version":3"#), &storage).contains("newer"));
    assert!(refusal(&head, &Storage::default()).contains("damaged"));
}

#[test]
fn the_oldest_steps_give_way() {
    let mut session = open("ledges");
    (0..130).for_each(|count| rename(&mut session, &count.to_string()));
    while undo(&mut session).is_some() {}
    assert_eq!(session.scenario().name(), Some("29"));
}
