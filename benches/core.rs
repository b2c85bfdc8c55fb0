//! The native core: `cargo bench --bench core`. `./build.sh bench` puts the results in a table.

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use serde_json::{Value, json};
use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;
use sweeplab::DVec3;
use sweeplab::collision::{Capsule, Filter, Form, InitialOverlaps, Shape};
use sweeplab::movement::{Level, World};
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;

const TICKS: u64 = 1200;

fn start(document: &Value) -> Simulation {
    let scenario = Scenario::from_json(&document.to_string()).and_then(sweeplab::tools::prepare);
    scenario.and_then(Simulation::new).unwrap()
}

fn preset(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Walkable hills of 50 cm cells, two triangles to a cell.
fn hills(cells: u32) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for (row, column) in (0..=cells).flat_map(|row| (0..=cells).map(move |column| (row, column))) {
        let [x, y] = [column, row].map(|line| 50.0 * f64::from(line) - 25.0 * f64::from(cells));
        let (here, above) = (vertices.len() as u32, vertices.len() as u32 + cells + 1);
        let z =
            120.0 * (x / 520.0).sin() * (y / 610.0).cos() + 35.0 * (x / 190.0 + y / 260.0).sin();
        vertices.push(DVec3::new(x, y, z));
        if row < cells && column < cells {
            triangles.extend([[here, here + 1, above + 1], [here, above + 1, above]]);
        }
    }
    (vertices, triangles)
}

fn circling_on_hills() -> Value {
    let (vertices, triangles) = hills(100);
    let key = |second: u32| {
        let (y, x) = f64::from(second).sin_cos();
        json!({"at": second, "move": [x, y, 0]})
    };
    json!({
        "version": 1,
        "duration": 20,
        "level": {"shapes": [{"type": "mesh", "vertices": vertices, "triangles": triangles}]},
        "characters": [{"name": "a", "position": [0, 0, 100], "inputs": Vec::from_iter((0..20).map(key))}],
    })
}

/// One character on the patrol's route.
fn patrol(mode: &str) -> Value {
    let mut document = preset(include_str!("../scenarios/nav-patrol.json"));
    let mut walker = document["characters"][0].take();
    walker["mode"] = json!(mode);
    document["characters"] = json!([walker]);
    // The unused event has a mesh baked for the ordinary walker's paths too.
    document["events"] = json!([{"at": 86_400, "mode": "nav_walking"}]);
    document
}

/// Two clients at 60 Hz who each run in circles, sprint on stamina, and dash.
fn two_players(has_script: bool) -> Value {
    let source = "
        fn before_movement(dt) {
          this.state.cooldown = max(0, this.state.cooldown - dt);
          this.state.running = this.input.run && this.on_ground && this.state.stamina > 0.1;
          let gain = if this.state.running { -dt } else { dt / 2 };
          this.state.stamina = clamp(this.state.stamina + gain, 0, 2);
          if this.input.dash && this.state.cooldown == 0 {
            this.launch(this.input.move * this.tuning.dash + vec(0, 0, 200));
            this.state.cooldown = 1;
          }
        }
        fn max_speed(stock) { if this.state.running { stock * 1.6 } else { stock } }";
    let script = json!({
        "inputs": {"run": {}, "dash": {}},
        "state": {"stamina": {"initial": 2}, "running": {"initial": false}, "cooldown": {}},
        "tuning": {"dash": {"value": 1500}},
        "source": source,
    });
    let key = |second: u32| {
        let (y, x) = f64::from(second).sin_cos();
        let custom = json!({"run": second % 4 < 2, "dash": second % 3 == 1});
        json!({"at": second, "move": [x, y, 0], "custom": if has_script { custom } else { json!({}) }})
    };
    let player = |name: &str, y: f64| json!({"name": name, "owner": name, "position": [0, y, 90.15], "inputs": Vec::from_iter((0..20).map(key))});
    json!({
        "version": 1,
        "duration": 20,
        "script": has_script.then_some(script),
        "level": {"shapes": [{"type": "box", "center": [0, 0, -10], "size": [40000, 40000, 20]}]},
        "characters": [player("a", 0.0), player("b", 500.0)],
        "network": {"clients": [{"name": "a", "latency_ms": 50}, {"name": "b", "latency_ms": 50}]},
    })
}

fn ticks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tick");
    // Short samples, of which some will have had the processor to themselves.
    group.throughput(Throughput::Elements(TICKS)).sampling_mode(SamplingMode::Flat);
    let mut time = |name: &str, document: &Value, step: fn(&mut Simulation)| {
        let simulation = start(document);
        let run = |simulation: &mut Simulation| (0..TICKS).for_each(|_| step(simulation));
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(|| simulation.clone(), run, BatchSize::LargeInput);
        });
    };
    let tour = preset(include_str!("../scenarios/tour.json"));
    for (name, document) in [("tour", tour), ("terrain", circling_on_hills())] {
        time(name, &document, Simulation::step);
        time(&format!("{name} traced"), &document, |run| drop(black_box(run.step_traced())));
    }
    time("two clients", &two_players(false), Simulation::step);
    time("two clients scripted", &two_players(true), Simulation::step);
    time("patrol walking", &patrol("walking"), Simulation::step);
    time("patrol nav_walking", &patrol("nav_walking"), Simulation::step);
}

fn parts(criterion: &mut Criterion) {
    let (vertices, triangles) = hills(500);
    let shapes = [Shape::new(Form::Mesh(vertices.into(), triangles.into()), DVec3::ZERO)];
    let mut group = criterion.benchmark_group("build");
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .measurement_time(Duration::from_secs(2));
    group.bench_function("500k triangles", |bencher| bencher.iter(|| Level::new(&shapes)));
    group.finish();

    let world = World::new(Arc::new(Level::new(&shapes).unwrap()));
    let (capsule, from) = (Capsule::new(34.0, 88.0), DVec3::new(20.0, 10.0, 110.0));
    criterion.bench_function("lone floor sweep", |bencher| {
        let (to, filter) = (from - DVec3::Z * 50.0, Filter::default());
        bencher.iter(|| {
            world.scene().sweep(capsule, black_box(from), to, filter, InitialOverlaps::Block)
        });
    });

    let mut simulation = start(&preset(include_str!("../scenarios/players-collide.json")));
    (0..120).for_each(|_| simulation.step());
    criterion
        .bench_function("clone a networked run", |bencher| bencher.iter(|| simulation.clone()));
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(100)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    ticks(&mut criterion);
    parts(&mut criterion);
}
