//! Short ways to write a scenario, and a recording of its run.

use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::movement::State;
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::trace::Event;

/// Centimetres. The centre of the default capsule at rest on z = 0.
pub const STANDING: f64 = 90.15;

/// Centimetres. Half the width of the band that the floor gap is kept in.
pub const GAP_BAND: f64 = 0.25;

/// Half a unit in the last place of a figure given to two decimals.
pub const TWO_DECIMALS: f64 = 0.005;

/// In any unit: equal but for rounding.
pub const EXACT: f64 = 1e-6;

/// The y bounds of something that can't be walked round.
pub const WIDE: [f64; 2] = [-3000.0, 3000.0];

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

/// An object with some fields added or replaced.
pub fn with(mut object: Value, fields: Value) -> Value {
    for (key, value) in fields.as_object().unwrap() {
        object[key] = value.clone();
    }
    object
}

/// A box between two bounds on each axis.
pub fn block(x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Value {
    let center = [x, y, z].map(|[low, high]| (low + high) / 2.0);
    json!({"type": "box", "center": center, "size": ([x, y, z].map(|[low, high]| high - low))})
}

pub fn ground() -> Value {
    block([-5000.0, 5000.0], [-5000.0, 5000.0], [-20.0, 0.0])
}

/// A convex outline of x and z, drawn out along y.
pub fn prism(outline: &[[f64; 2]]) -> Value {
    let points: Vec<_> = outline.iter().flat_map(|&[x, z]| WIDE.map(|y| [x, y, z])).collect();
    json!({"type": "convex", "points": points})
}

/// A slope that rises from the ground at `foot`, over a run that is negative to rise along -X.
pub fn ramp(foot: f64, run: f64, degrees: f64) -> Value {
    prism(&[[foot, 0.0], [foot + run, 0.0], [foot + run, run.abs() * degrees.to_radians().tan()]])
}

/// A block from x = 200 on.
pub fn step(height: f64) -> Value {
    block([200.0, 3000.0], WIDE, [0.0, height])
}

/// A character that stands at the origin.
pub fn idler() -> Value {
    json!({"name": "a", "position": [0, 0, STANDING]})
}

/// The same, pushing along +X.
pub fn runner() -> Value {
    with(idler(), json!({"inputs": [{"at": 0, "move": [1, 0, 0]}]}))
}

/// The same, already at a top speed of its own.
pub fn at_speed(speed: f64) -> Value {
    with(runner(), json!({"velocity": [speed, 0, 0], "params": {"max_walk_speed": speed}}))
}

pub fn scenario(duration: f64, shapes: &[Value], character: Value) -> Value {
    json!({"version": 1, "duration": duration, "level": {"shapes": shapes}, "characters": [character]})
}

pub fn start(document: &Value) -> Simulation {
    let scenario = Scenario::from_json(&document.to_string()).unwrap();
    Simulation::new(sweeplab::tools::prepare(scenario).unwrap()).unwrap()
}

/// The first character's state in each frame, and every event of the run.
pub struct Run {
    pub states: Vec<State>,
    pub events: Vec<Event>,
}

impl Run {
    pub fn of(document: &Value) -> Self {
        let mut simulation = start(document);
        let mut run = Self { states: vec![*simulation.world(0).state(0)], events: Vec::new() };
        while simulation.tick() < simulation.scenario().last_tick() {
            let entries = simulation.step_traced().into_iter().flat_map(|update| update.entries);
            run.events.extend(entries.map(|entry| entry.event));
            run.states.push(*simulation.world(0).state(0));
        }
        run
    }

    pub fn new(duration: f64, shapes: &[Value], character: Value) -> Self {
        Self::of(&scenario(duration, shapes, character))
    }

    pub fn end(&self) -> DVec3 {
        self.states.last().unwrap().position
    }

    #[track_caller]
    pub fn assert_says(&self, sentence: &str) {
        let said: std::collections::BTreeSet<_> =
            self.events.iter().map(Event::to_string).collect();
        assert!(said.contains(sentence), "{sentence:?} is not among {said:#?}");
    }
}
