//! Every scenario in the repository replays to the hash that tests/pins.txt holds for it.
//!
//! A shared link stores only inputs, so whatever changes a hash also changes what old links show.
//! A hash therefore changes only in a commit that names the corrected rule.

use std::collections::BTreeMap;
use std::path::Path;
use sweeplab::scenario::Scenario;
use sweeplab::sim::{Frame, Simulation};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Every JSON file under these is a scenario.
const FOLDERS: [&str; 9] = [
    "scenarios",
    "course/scenarios",
    "tests/engine",
    "tests/frozen",
    "tests/gauntlet",
    "tests/guards",
    "tests/levels",
    "tests/reports",
    "tests/scenarios",
];

/// Hashes by path.
type Pins = BTreeMap<String, String>;

/// 64-bit FNV-1a. The standard library's hashers may change between releases.
struct Hash(u64);

impl Hash {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0000_0100_0000_01b3);
        }
    }

    /// The count goes first, so that nothing can move from one field to the next unseen.
    fn words(&mut self, words: impl IntoIterator<Item = u64>) {
        let words: Vec<_> = words.into_iter().collect();
        self.bytes(&(words.len() as u64).to_le_bytes());
        words.iter().for_each(|word| self.bytes(&word.to_le_bytes()));
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = f64>) {
        self.words(numbers.into_iter().map(f64::to_bits));
    }

    fn text(&mut self, text: &str) {
        self.words([text.len() as u64]);
        self.bytes(text.as_bytes());
    }

    /// This list of fields is fixed, so that a field added to frames changes no pin.
    fn frame(&mut self, frame: &Frame) {
        self.words([frame.tick]);
        self.numbers([frame.time]);
        self.text(frame.view);
        self.text(frame.character);
        self.numbers(frame.position.to_array());
        self.numbers(frame.velocity.to_array());
        self.text(&serde_json::to_string(&frame.mode).unwrap());
        self.numbers([frame.yaw]);
        self.numbers(frame.mesh_position.iter().flat_map(|position| position.to_array()));
        self.words(frame.corrections.map(u64::from));
        let triggers = frame.triggers.iter().flatten();
        self.words(triggers.flat_map(|trigger| [trigger.volume as u64, trigger.begin.into()]));
    }
}

fn hash_of(path: &str) -> String {
    let text = std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    let mut simulation = Scenario::from_json(&text)
        .and_then(sweeplab::tools::prepare)
        .and_then(Simulation::new)
        .unwrap_or_else(|error| panic!("{path}: {error}"));
    let mut hash = Hash::new();
    loop {
        simulation.frames().for_each(|frame| hash.frame(&frame));
        if simulation.tick() == simulation.scenario().last_tick() {
            return format!("{:016x}", hash.0);
        }
        simulation.step();
    }
}

fn scenarios_under(path: &str) -> Vec<String> {
    match Path::new(ROOT).join(path).read_dir() {
        Ok(entries) => entries
            .map(|entry| format!("{path}/{}", entry.unwrap().file_name().display()))
            .flat_map(|path| scenarios_under(&path))
            .collect(),
        Err(_) => path.ends_with(".json").then(|| path.to_owned()).into_iter().collect(),
    }
}

fn parse(text: &str) -> Pins {
    let mut pins = Pins::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (hash, path) = line.split_once(' ').expect("a pin is a hash, a space and a path");
        assert!(pins.insert(path.to_owned(), hash.to_owned()).is_none(), "{path} has two pins");
    }
    pins
}

/// What is wrong and what to do about it, or nothing.
fn complaints(pinned: &Pins, found: &Pins) -> String {
    let (mut changed, mut unpinned) = (String::new(), String::new());
    for (path, hash) in found {
        match pinned.get(path) {
            None => unpinned += &format!("{hash} {path}\n"),
            Some(pin) if pin != hash => changed += &format!("{hash} {path}\n"),
            Some(_) => {}
        }
    }
    let gone = pinned.keys().filter(|path| !found.contains_key(*path));
    let sections = [
        (
            "These no longer replay to their pins, and now give the hashes below. \
             A hash changes only in a commit that names the corrected rule.",
            changed,
        ),
        ("These scenarios have no pin. Add these lines to tests/pins.txt.", unpinned),
        (
            "These pins have no scenario. Rename or remove their lines in tests/pins.txt.",
            gone.map(|path| format!("{path}\n")).collect(),
        ),
    ];
    let needed = sections.iter().filter(|(_, lines)| !lines.is_empty());
    needed.map(|(advice, lines)| format!("\n{advice}\n{lines}")).collect()
}

#[test]
fn pins() {
    let pinned = parse(&std::fs::read_to_string(Path::new(ROOT).join("tests/pins.txt")).unwrap());
    let paths = FOLDERS.into_iter().flat_map(scenarios_under);
    let found = paths.map(|path| (path.clone(), hash_of(&path))).collect();
    let complaints = complaints(&pinned, &found);
    assert!(complaints.is_empty(), "{complaints}");
}

#[test]
fn a_changed_hash_a_missing_pin_and_a_spare_pin_are_each_named() {
    let pinned = parse("1 same.json\n2 changed.json\n3 gone.json");
    assert_eq!(complaints(&pinned, &pinned), "");
    let said = complaints(&pinned, &parse("1 same.json\n4 changed.json\n5 new.json"));
    assert!(said.contains("corrected rule.\n4 changed.json\n"), "{said}");
    assert!(said.contains("Add these lines to tests/pins.txt.\n5 new.json\n"), "{said}");
    assert!(said.contains("remove their lines in tests/pins.txt.\ngone.json\n"), "{said}");
    assert!(!said.contains("same.json"), "{said}");
}

#[test]
fn the_last_bit_of_a_number_changes_the_hash() {
    let simulation = crate::support::start(&crate::support::game(50.0, serde_json::json!({})));
    let hash_after = |change: fn(&mut Frame)| {
        let (mut hash, mut frame) = (Hash::new(), simulation.frame(1, 0));
        change(&mut frame);
        hash.frame(&frame);
        hash.0
    };
    let changes: [fn(&mut Frame); 4] = [
        |frame| frame.position.z = frame.position.z.next_up(),
        |frame| frame.velocity.y = -frame.velocity.y,
        |frame| frame.yaw = frame.yaw.next_up(),
        |frame| frame.mesh_position.iter_mut().for_each(|mesh| mesh.x = mesh.x.next_up()),
    ];
    for change in changes {
        assert_ne!(hash_after(change), hash_after(|_| {}));
    }
}
