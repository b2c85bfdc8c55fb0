//! Damaged input is read or refused, and never panics. What is read is a valid scenario.

use super::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;
use sweeplab::tools::compare::{Align, Log, compare};
use sweeplab::tools::settings::Pasted;

const SPLINTERS: [&str; 30] = [
    "",
    "-",
    "0",
    "9",
    "99999999999",
    "1e308",
    "e-320",
    "nan",
    ".",
    ",",
    ";",
    "\n",
    "\r",
    " ",
    "\"",
    "'",
    "(",
    ")",
    "[",
    "]",
    "=",
    "/*",
    "\\\n",
    "é",
    "坂",
    "\0",
    "End Object\n",
    "Begin Actor\n",
    "X=",
    ":",
];

fn runner(cases: u32) -> TestRunner {
    // A longer search: PROPTEST_CASES=100000 cargo test --test system mutation
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

fn damaged(sample: &[u8], cases: u32, check: impl Fn(&[u8])) {
    let edits = prop::collection::vec((any::<Index>(), 0..6usize, select(&SPLINTERS[..])), 1..6);
    let test = |edits: Vec<(Index, usize, &str)>| {
        let mut bytes = sample.to_vec();
        for (at, length, text) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + length).min(bytes.len()), text.bytes());
        }
        check(&bytes);
        Ok(())
    };
    runner(cases).run(&edits, test).unwrap();
}

fn import(bytes: &[u8]) {
    if let Ok(Ok(scenario)) = read("level", bytes).map(|import| import.scenario(&Params::default()))
    {
        Simulation::new(Scenario::from_json(&scenario.to_json()).unwrap()).unwrap().step();
    }
}

#[test]
fn of_text_levels() {
    damaged(YARD.as_bytes(), 150, import);
    damaged(BLOCKOUT.as_bytes(), 40, import);
}

#[test]
fn of_a_glb_s_bytes_and_numbers() {
    let document = gltf::document(
        json!({"nodes/1/name": "UCX_It", "nodes/1/rotation": [0, 0, 0, 1], "bufferViews/0/byteStride": 12}),
    );
    damaged(&gltf::glb(&document, &gltf::buffer()), 200, import);

    fn numbers<'a>(value: &'a mut Value, all: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(list) => list.iter_mut().for_each(|item| numbers(item, all)),
            Value::Object(object) => object.values_mut().for_each(|item| numbers(item, all)),
            Value::Number(_) => all.push(value),
            _ => {}
        }
    }
    let odd = [
        0.0,
        1.0,
        2.0,
        3.0,
        5.0,
        95.0,
        -1.0,
        1e-9,
        5120.0,
        5125.0,
        5126.0,
        4294967295.0,
        1e19,
        1e308,
    ];
    let edits = prop::collection::vec((any::<Index>(), select(odd.to_vec())), 1..4);
    let test = |edits: Vec<(Index, f64)>| {
        let (mut document, mut all) = (document.clone(), Vec::new());
        numbers(&mut document, &mut all);
        for (at, number) in edits {
            **at.get_mut(&mut all) = json!(number);
        }
        import(&gltf::glb(&document, &gltf::buffer()));
        Ok(())
    };
    runner(100).run(&edits, test).unwrap();
}

#[test]
fn of_pasted_settings() {
    let text = format!(
        "{CHARACTER}BugItGo 1 2 300 4 5 6\nA->InitCapsuleSize(4.f, 9.f); // c\nMax Walk Speed 3 cm/s\n{{\"a\":[[\"AirControl\",\"1\"]]}}"
    );
    let scenario = logs::run(json!({})).scenario().clone();
    damaged(text.as_bytes(), 400, |bytes| {
        if let Ok(pasted) = Pasted::read(bytes) {
            Scenario::from_json(&pasted.apply(&scenario, 0, false).unwrap().to_json()).unwrap();
        }
    });
}

#[test]
fn of_logs() {
    let simulation = logs::run(json!({"duration": 0.2}));
    let table = "time;x;y;z\n0,0;1000;0;90\n\"0,1\";1001,5;0;90\n00:00:01;1.004,5;0;90\n";
    let lines = "[2025.03.01-14.05.59:123][ 17]LogTemp: t=0 Loc=(X=1,Y=2,Z=3)\n[2025.03.01-14.05.59:140][ 18]LogTemp: 0.1 X=4 Y=2 Z=3\n";
    for (text, align) in [(table, Align::Auto), (lines, Align::FirstMove)] {
        let mut options = sweeplab::tools::compare::Options::default();
        options.align = align;
        damaged(text.as_bytes(), 400, |bytes| {
            drop(Log::read(bytes).and_then(|log| compare(simulation.clone(), &log, options)))
        });
    }
}
