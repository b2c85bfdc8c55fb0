//! Hunts for a trap hidden in 59,000 triangles of terrain, and shrinks what is found:
//! `cargo bench --bench minimize`. The minimizer uses one thread.

use serde_json::json;
use std::time::Instant;
use sweeplab::scenario::Scenario;
use sweeplab::tools::{hunt, minimize};

/// Vertices along a side.
const SIDE: i32 = 173;

/// Terrain whose vertices are lowered, and whose cells are kept, by their offset from the trap.
/// `cell` is the centimetres between vertices.
fn terrain(cell: f64, depth: fn(i32, i32) -> f64, is_kept: fn(i32, i32) -> bool) -> Scenario {
    let offset = |at: i32| (at % SIDE - 100, at / SIDE - 60);
    let vertex = |at: i32| {
        let (x, y) = (f64::from(at % SIDE) * cell, f64::from(at / SIDE) * cell);
        let hills = (20.0 * (x / 300.0).sin() * (y / 410.0).cos()).round();
        [x, y, hills - depth(offset(at).0, offset(at).1)]
    };
    let cells = (0..SIDE * (SIDE - 1))
        .filter(|&at| at % SIDE < SIDE - 1 && is_kept(offset(at).0, offset(at).1));
    let triangles: Vec<_> = cells
        .flat_map(|at| [[at, at + 1, at + SIDE + 1], [at, at + SIDE + 1, at + SIDE]])
        .collect();
    let vertices: Vec<_> = (0..SIDE * SIDE).map(vertex).collect();
    let document = json!({
        "version": 1, "duration": 1, "characters": [{"name": "a", "position": [20.0 * cell, 20.0 * cell, 130]}],
        "level": {"shapes": [{"type": "mesh", "vertices": vertices, "triangles": triangles}]},
    });
    Scenario::from_json(&document.to_string()).unwrap()
}

fn main() {
    let pit = |x: i32, y: i32| if x.abs() <= 2 && y.abs() <= 2 { 300.0 } else { 0.0 };
    let wide_pit = |x: i32, y: i32| if x * x + y * y <= 400 { 300.0 } else { 0.0 };
    let wedge =
        |x: i32, y: i32| if y.abs() <= 4 { 150.0 * f64::from((2 - x.abs()).max(0)) } else { 0.0 };
    let levels = [
        ("hole", terrain(50.0, |_, _| 0.0, |x, y| !((0..2).contains(&x) && (0..2).contains(&y)))),
        ("wedge", terrain(50.0, wedge, |_, _| true)),
        ("pit", terrain(50.0, pit, |_, _| true)),
        ("a wide pit in fine triangles", terrain(20.0, wide_pit, |_, _| true)),
    ];
    for (name, level) in levels {
        let began = Instant::now();
        let report = hunt(&level, 100_000, 0, |_| {}).unwrap();
        let hunted = began.elapsed().as_secs_f64();
        let result = minimize(&report.findings[0].scenario, |_| {}).unwrap();
        let shrunk = began.elapsed().as_secs_f64() - hunted;
        let link = result.scenario.to_link("").unwrap().len();
        let (before, after) = (result.before.triangles, result.after.triangles);
        println!(
            "{name:>5}: found in {hunted:.1} s; {before} to {after} triangles in {shrunk:.1} s; a link of {link} characters"
        );
    }
}
