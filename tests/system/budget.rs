//! A work budget stops a frame that is too heavy, and changes nothing about any other.

use crate::support::{floor, game, start};
use serde_json::{Value, json};
use sweeplab::collision::Budget;
use sweeplab::movement::{Input, StepError};
use sweeplab::scenario::Scenario;
use sweeplab::sim::{Simulation, StartError};

/// Characters at `place` and 5,000 triangles in one heap at the origin.
fn heap(characters: usize, place: [f64; 3]) -> Value {
    let corner = |at: usize| [at * 37 % 61, at * 53 % 59, at * 71 % 67].map(|x| x as f64 - 30.0);
    let mesh = json!({
        "type": "mesh", "vertices": (0..15_000).map(corner).collect::<Vec<_>>(),
        "triangles": (0..5000).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect::<Vec<_>>(),
    });
    let character = |at: usize| json!({"name": at.to_string(), "position": place});
    json!({
        "version": 1, "duration": 1, "level": {"shapes": [mesh]},
        "characters": (0..characters).map(character).collect::<Vec<_>>(),
    })
}

const SMALL: u64 = 2_000_000;

#[test]
fn spawning_in_a_heap_of_triangles_overruns() {
    let start = |place| {
        let scenario = Scenario::from_json(&heap(20, place).to_string()).unwrap();
        Simulation::try_new(scenario, Budget::new(SMALL))
    };
    assert!(matches!(start([0.0; 3]), Err(StartError::Step(StepError::OverBudget))));
    assert!(start([1000.0; 3]).is_ok());
}

#[test]
fn a_frame_in_a_heap_of_triangles_overruns() {
    let mut document = heap(20, [1000.0; 3]);
    let arrive =
        |at: usize| json!({"at": 0.05, "character": at.to_string(), "teleport": [0, 0, 0]});
    document["events"] = (0..20).map(arrive).collect();
    let mut simulation = start(&document);
    let results: Vec<_> = (0..4).map(|_| simulation.try_step(Budget::new(SMALL))).collect();
    assert_eq!(results, [Ok(()), Ok(()), Ok(()), Err(StepError::OverBudget)]);
}

#[test]
fn an_overrun_world_does_no_more_work() {
    let mut world = start(&heap(1, [0.0; 3])).world(0).clone();
    world.set_budget(Budget::new(100));
    world.perform_movement(0, &Input::default(), 0.1, None);
    assert_eq!(world.check(), Err(StepError::OverBudget));
    let stopped = *world.state(0);
    world.perform_movement(0, &Input::default(), 0.1, None);
    assert_eq!(*world.state(0), stopped);
}

#[test]
fn a_budget_that_suffices_changes_nothing() {
    let mut free = start(&game(50.0, json!({})));
    let mut limited = free.clone();
    for _ in 0..120 {
        free.step();
        limited.try_step(Budget::new(20_000)).unwrap();
        assert!(free.frames().eq(limited.frames()));
    }
}

#[test]
fn a_thousand_characters_need_under_a_hundredth_of_the_pages_budget() {
    let character = |at: usize| {
        json!({"name": at.to_string(), "position": [100 * (at % 32), 100 * (at / 32), 90.15],
            "inputs": [{"at": 0, "move": [if at.is_multiple_of(2) { 1 } else { -1 }, 0.3, 0]}]})
    };
    let characters: Vec<_> = (0..1000).map(character).collect();
    let mut simulation = start(
        &json!({"version": 1, "duration": 1, "level": {"shapes": [floor()]}, "characters": characters}),
    );
    for _ in 0..30 {
        simulation.try_step(Budget::new(Budget::PAGE_FRAME.units() / 100)).unwrap();
    }
}
