//! What other programs made: levels, pasted settings and logs.

mod code;
mod collision;
mod command;
mod evidence;
mod gltf;
mod logs;
mod mutation;
mod obj;
mod settings;
mod spawn;
mod t3d;

use serde_json::Value;
use sweeplab::DVec3;
use sweeplab::movement::{Mode, Params};
use sweeplab::scenario::Scenario;
use sweeplab::sim::Simulation;
use sweeplab::tools::import::{Import, Options};

const YARD: &str = include_str!("../../fixtures/yard.obj");
const BLOCKOUT: &str = include_str!("../../fixtures/blockout.t3d");
const CHARACTER: &str = include_str!("../../fixtures/character.txt");

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Import, String> {
    Import::read(name, bytes.as_ref(), Options::default(), &mut |_| Err("it is absent.".into()))
        .map_err(|error| error.to_string())
}

/// The imported scenario as JSON, once its character has been seen to stand still on the ground.
fn standing(import: &Import) -> Value {
    let json = import.scenario(&Params::default()).unwrap().to_json();
    let mut simulation = Simulation::new(Scenario::from_json(&json).unwrap()).unwrap();
    let start = simulation.frame(0, 0).position;
    for _ in 0..30 {
        let frame = simulation.frame(0, 0);
        assert!(frame.mode == Mode::Walking && frame.position.distance(start) < 0.3, "{frame:?}");
        simulation.step();
    }
    serde_json::from_str(&json).unwrap()
}

fn point(value: &Value) -> DVec3 {
    serde_json::from_value(value.clone()).unwrap()
}

fn shape<'a>(scenario: &'a Value, name: &str) -> &'a Value {
    let mut shapes = scenario["level"]["shapes"].as_array().unwrap().iter();
    shapes.find(|shape| shape["name"] == name).unwrap_or(&Value::Null)
}

/// The sum of a mesh's triangles' areas, and the sum of their areas as vectors.
fn area(mesh: &Value) -> (f64, DVec3) {
    mesh["triangles"].as_array().unwrap().iter().fold(
        (0.0, DVec3::ZERO),
        |(sum, facing), triangle| {
            let [a, b, c] = [0, 1, 2]
                .map(|at| point(&mesh["vertices"][triangle[at].as_u64().unwrap() as usize]));
            let area = (b - a).cross(c - a) / 2.0;
            (sum + area.length(), facing + area)
        },
    )
}

fn extent(points: &Value) -> [[f64; 3]; 2] {
    let points = || points.as_array().unwrap().iter().map(point);
    [points().reduce(DVec3::min), points().reduce(DVec3::max)]
        .map(|corner| corner.unwrap().to_array())
}

/// The same text as other systems save it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    vec![
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        windows.clone().into(),
    ]
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, String>, words: &str) {
    let error = result.unwrap_err();
    assert!(error.contains(words), "{error}");
}
