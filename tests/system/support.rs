//! Scenarios built as JSON, and ways to run them.

use serde_json::{Value, json};
use sweeplab::net::MoveTrace;
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;

pub const AUTHORITY: usize = 0;
pub const OWNER: usize = 1;
pub const WATCHER: usize = 2;

pub fn start(document: &Value) -> Simulation {
    let scenario = Scenario::from_json(&document.to_string()).and_then(sweeplab::tools::prepare);
    scenario.and_then(Simulation::new).unwrap_or_else(|error| panic!("{error}"))
}

/// Steps to the end, calling `each` on every frame after the first.
pub fn watch(document: &Value, mut each: impl FnMut(&Simulation)) -> Simulation {
    let mut simulation = start(document);
    while simulation.tick() < simulation.scenario().last_tick() {
        simulation.step();
        each(&simulation);
    }
    simulation
}

pub fn finish(document: &Value) -> Simulation {
    watch(document, |_| {})
}

pub fn traces(document: &Value) -> Vec<MoveTrace> {
    let mut simulation = start(document);
    (0..simulation.scenario().last_tick()).flat_map(|_| simulation.step_traced()).collect()
}

pub fn preset(name: &str) -> Value {
    let path = format!("{}/scenarios/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Sets each `a/b/0/c` path of `changes`, making objects on the way.
pub fn with(mut document: Value, changes: Value) -> Value {
    for (path, value) in changes.as_object().unwrap() {
        let place = path.split('/').fold(&mut document, |node, key| match key.parse::<usize>() {
            Ok(index) => &mut node[index],
            Err(_) => &mut node[key],
        });
        *place = value.clone();
    }
    document
}

pub fn floor() -> Value {
    json!({"type": "box", "center": [0, 0, -10], "size": [200000, 200000, 20]})
}

/// Client a's character runs along +X for a second on open ground, and client b watches.
pub fn game(latency_ms: f64, changes: Value) -> Value {
    let document = json!({
        "version": 1, "duration": 3, "level": {"shapes": [floor()]},
        "characters": [{"name": "a", "owner": "a", "position": [0, 0, 90.15],
            "inputs": [{"at": 0, "move": [1, 0, 0]}, {"at": 1, "move": [0, 0, 0]}]}],
        "network": {"clients": [{"name": "a", "latency_ms": latency_ms}, {"name": "b", "latency_ms": latency_ms}]},
    });
    with(document, changes)
}

pub fn corrections(simulation: &Simulation) -> u32 {
    simulation.frames().filter_map(|frame| frame.corrections).sum()
}

/// The farthest that any view's capsule or mesh is from the server's capsule.
pub fn disagreement(simulation: &Simulation) -> f64 {
    let count = simulation.world(AUTHORITY).character_count();
    let gaps = simulation.frames().enumerate().map(|(index, frame)| {
        let truth = simulation.frame(AUTHORITY, index % count).position;
        frame.position.distance(truth).max(frame.mesh_position.unwrap().distance(truth))
    });
    gaps.fold(0.0, f64::max)
}

/// A linear congruential generator, so that every run of the tests is the same.
pub struct Dice(pub u64);

impl Dice {
    pub fn unit(&mut self) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.unit() * choices.len() as f64) as usize]
    }

    /// Turns, stops, jumps, crouches, sprints and plays until `end`, and then lets go.
    pub fn inputs(&mut self, end: f64) -> Value {
        let (mut keys, mut at) = (Vec::new(), 0.0);
        while at < end {
            let (heading, effort) =
                (self.between(0.0, std::f64::consts::TAU), self.pick(&[0.0, 0.4, 1.0, 1.0, 1.0]));
            let mut key = json!({
                "at": at, "move": [heading.cos() * effort, heading.sin() * effort, 0],
                "look": {"yaw": self.between(-180.0, 180.0), "pitch": self.between(-60.0, 60.0)},
                "jump": self.unit() < 0.25, "crouch": self.unit() < 0.1, "sprint": self.unit() < 0.2,
            });
            if self.unit() < 0.06 {
                key["play"] =
                    json!(self.pick(&["roll", "lunge", "vault", "dash", "leap", "blast"]));
            }
            keys.push(key);
            at += self.between(0.02, 0.7);
        }
        keys.push(
            json!({"at": end, "move": [0, 0, 0], "jump": false, "crouch": false, "sprint": false}),
        );
        keys.into()
    }

    /// A walled yard 12 m across with steps, slopes and boulders, centred on (x, 0).
    pub fn yard(&mut self, x: f64) -> Vec<Value> {
        let wall = |dx: f64, dy: f64, size: [f64; 3]| json!({"type": "box", "center": [x + dx, dy, 2000], "size": size});
        let mut shapes = vec![
            wall(650.0, 0.0, [100.0, 1400.0, 4000.0]),
            wall(-650.0, 0.0, [100.0, 1400.0, 4000.0]),
            wall(0.0, 650.0, [1400.0, 100.0, 4000.0]),
            wall(0.0, -650.0, [1400.0, 100.0, 4000.0]),
        ];
        for corner in 0..8 {
            let bearing = f64::from(corner) * std::f64::consts::FRAC_PI_4;
            let center = [x + 380.0 * bearing.cos(), 380.0 * bearing.sin(), 0.0];
            let rotation = json!({"yaw": self.between(0.0, 90.0), "pitch": self.pick(&[0.0, 0.0, 15.0, 35.0])});
            shapes.push(match corner % 4 {
                0 => json!({"type": "sphere", "center": center, "radius": self.between(15.0, 40.0)}),
                _ => json!({"type": "box", "center": center, "size": [150, 120, self.between(20.0, 130.0)], "rotation": rotation}),
            });
        }
        shapes
    }

    /// Two players in yards of their own, each with varied input until `end`.
    pub fn two_yards(&mut self, end: f64) -> Value {
        let shapes = [vec![floor()], self.yard(0.0), self.yard(2000.0)].concat();
        let mut player = |name: &str, x: f64| {
            let params =
                json!({"can_crouch": true, "jump_max_hold_time": 0.15, "air_control": 0.3});
            json!({"name": name, "owner": name, "position": [x, 0, 90.15], "params": params, "inputs": self.inputs(end)})
        };
        json!({"version": 1, "duration": end, "level": {"shapes": shapes}, "characters": [player("a", 0.0), player("b", 2000.0)]})
    }
}
