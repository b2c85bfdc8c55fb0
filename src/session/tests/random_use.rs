//! Seeded sequences of everything that a user can do to a run.

use super::*;
use crate::scenario::characters::CharacterSpec;
use crate::session::ghosts::Variant;
use crate::session::run::Direction;

const SETTINGS: [(&str, f64); 3] =
    [("max_walk_speed", 900.0), ("MaxStepHeight", 60.0), ("jump_z_velocity", 700.0)];

#[derive(Debug)]
enum Use {
    Play(Command, u64),
    Seek(f64),
    WhatIf(&'static str, f64),
    Keep,
    Revert,
    Reset,
    MoveSpawn(f64),
    AddCharacter,
    Rewrite,
    Undo,
    Redo,
}

fn choose(random: &mut Random) -> Use {
    let (name, most) = SETTINGS[(random.unit() * 3.0) as usize];
    let (value, ticks) = ((random.unit() * most).round(), 1 + (random.unit() * 40.0) as u64);
    match (random.unit() * 20.0) as u32 {
        0..4 => Use::Play(drive(random.unit(), random.unit() * 360.0, random.unit() < 0.3), ticks),
        4 => Use::Play(set(name, number(value)), ticks),
        5 => Use::Play(Command::Launch { character: 0, velocity: DVec3::Z * value }, ticks),
        6..8 => Use::Seek(random.unit()),
        8..11 => Use::WhatIf(name, value),
        11 => Use::Keep,
        12 => Use::Revert,
        13 => Use::Reset,
        14 => Use::MoveSpawn(value / 10.0),
        15 => {
            if random.unit() < 0.5 {
                Use::AddCharacter
            } else {
                Use::Rewrite
            }
        }
        16..19 => Use::Undo,
        _ => Use::Redo,
    }
}

fn perform(session: &mut Session, action: &Use) {
    let edit = |mut scenario: Scenario| {
        let characters = &mut scenario.document.characters;
        match *action {
            Use::MoveSpawn(y) => characters[0].position.y = y,
            _ => characters.push(CharacterSpec {
                name: characters.len().to_string(),
                position: DVec3::new(-200.0 * characters.len() as f64, 0.0, 200.0),
                ..CharacterSpec::default()
            }),
        }
        Ok(scenario)
    };
    match *action {
        Use::Play(ref command, ticks) => session.play_on(command, ticks),
        Use::Seek(share) => session.go_to((share * session.end().min(200) as f64) as u64),
        Use::WhatIf(name, value) => session.set_what_if(name, &number(value)).unwrap(),
        Use::Keep => session.keep_what_if().unwrap(),
        Use::Revert => session.revert_what_if().unwrap(),
        Use::Reset => drop(session.reset().unwrap()),
        Use::MoveSpawn(_) | Use::AddCharacter => session.edit("Edit", false, edit).unwrap(),
        Use::Rewrite => session
            .replace("Rewrite", Scenario::from_json(&session.scenario().to_json()).unwrap())
            .unwrap(),
        Use::Undo => drop(session.take_step(Direction::Undo).unwrap()),
        Use::Redo => drop(session.take_step(Direction::Redo).unwrap()),
    }
    // A reload ends a stretch of play, as any seek does.
    session.go_to(session.shown_tick());
}

fn recorded(session: &Session) -> String {
    crate::scenario::to_text(&session.scenario().document.characters[0].inputs)
}

/// All that a user can tell of a run.
fn seen(session: &Session) -> impl PartialEq + std::fmt::Debug + use<> {
    let (run, playback) = (session.run(), session.playback());
    let labels = [&run.past, &run.future]
        .map(|steps| steps.iter().map(|step| step.action.clone()).collect::<Vec<_>>());
    (
        session.scenario().to_json(),
        frames(playback.simulation()),
        session.end(),
        run.present.what_if.clone(),
        labels,
    )
}

/// The frame on show, and the ghost's, are those that the saved scenarios give.
fn assert_replays(session: &mut Session) {
    let tick = session.shown_tick();
    let replay = |scenario: Scenario| {
        let mut simulation =
            Simulation::new(Scenario::from_json(&scenario.to_json()).unwrap()).unwrap();
        (0..tick).for_each(|_| simulation.step());
        simulation
    };
    assert_eq!(frames(&replay(session.scenario())), frames(session.playback().simulation()));
    session.show_ghosts(&[Variant::BEFORE]).unwrap();
    session.survey(tick).unwrap();
    let before = replay(Scenario { document: session.run().present.before_what_if() });
    let ghost = session.ghost(Variant::BEFORE).unwrap().timeline();
    let position = before.world(ghost.view_of(0)).state(0).position;
    assert_eq!(ghost.samples(0)[tick as usize].position, position);
}

#[test]
fn no_sequence_loses_work_and_no_reload_can_be_told() {
    for seed in 0..24 {
        let preset = ["tour", "ledges", "server-knockback"][seed as usize % 3];
        let (mut steady, mut reloading) = (open(preset), open(preset));
        let (random, storage, mut done) = (&mut Random(seed), &mut Storage::default(), Vec::new());
        for _ in 0..40 {
            let (action, before, steps) =
                (choose(random), recorded(&steady), steady.run().steps_taken);
            let was = (steady.scenario().to_json(), steady.run().present.what_if.clone());
            perform(&mut steady, &action);
            perform(&mut reloading, &action);
            if random.unit() < 0.3 {
                reloading = reloading.reloaded(storage);
            }
            let may_change_input = matches!(
                action,
                Use::Play(Command::Drive { .. }, _) | Use::Reset | Use::Undo | Use::Redo
            );
            let is_new_step =
                steady.run().steps_taken > steps && !matches!(action, Use::Undo | Use::Redo);
            done.push(action);

            assert_eq!(seen(&steady), seen(&reloading), "seed {seed}: {done:?}");
            assert!(may_change_input || recorded(&steady) == before, "seed {seed}: {done:?}");
            assert_replays(&mut steady);
            if is_new_step {
                let mut undone = steady.reloaded(storage);
                undone.take_step(Direction::Undo).unwrap();
                assert_eq!(
                    (undone.scenario().to_json(), undone.run().present.what_if.clone()),
                    was,
                    "seed {seed}: {done:?}"
                );
                undone.take_step(Direction::Redo).unwrap();
                undone.settle();
                assert_eq!(seen(&undone), seen(&steady), "seed {seed}: {done:?}");
            }
            let mut reset = steady.reloaded(storage);
            reset.reset().unwrap();
            assert_eq!(recorded(&reset), recorded(&open(preset)), "seed {seed}: {done:?}");
        }
    }
}
