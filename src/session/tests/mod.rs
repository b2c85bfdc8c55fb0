//! Sessions driven as the page drives them.

mod changes;
mod network;
mod playback;
mod random_use;
mod script;
mod sharing;

use super::stored::Parts;
use super::{Command, Run, Seek, Session};
use crate::math::Random;
use crate::movement::{ParamValue, Params};
use crate::net::Conditions;
use crate::scenario::Scenario;
use crate::sim::Simulation;
use glam::DVec3;
use std::collections::HashMap;

#[derive(Default)]
struct Storage {
    parts: HashMap<String, Vec<u8>>,
    bytes_written: usize,
}

impl Parts for Storage {
    fn keep(&mut self, key: &str) -> bool {
        self.parts.contains_key(key)
    }

    fn put(&mut self, key: &str, bytes: &[u8]) {
        self.bytes_written += bytes.len();
        self.parts.insert(key.into(), bytes.into());
    }

    fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.parts.get(key).cloned()
    }
}

impl Session {
    fn go_to(&mut self, tick: u64) {
        self.set_goal(tick);
        self.settle();
    }

    /// Reaches the goal that a change has set.
    fn settle(&mut self) {
        assert_eq!(self.seek(u64::MAX), Ok(Seek::Reached));
    }

    fn play_on(&mut self, command: &Command, ticks: u64) {
        self.settle();
        self.apply(command).unwrap();
        (0..ticks).for_each(|_| self.step().unwrap());
    }

    fn scenario(&self) -> Scenario {
        self.run().scenario().unwrap()
    }

    fn params(&self, character: usize) -> Params {
        self.playback().document().params_at(character, self.shown_time())
    }

    fn reloaded(&self, storage: &mut Storage) -> Self {
        let head = self.run.borrow_mut().store(storage).unwrap();
        let mut session = Self::resume(Run::restore(&head, storage).unwrap()).unwrap();
        session.go_to(self.shown_tick());
        session
    }
}

fn start(scenario: Scenario) -> Session {
    Session::new(scenario, None).unwrap()
}

fn number(value: f64) -> ParamValue {
    ParamValue::Number(value)
}

fn open(name: &str) -> Session {
    let text =
        std::fs::read_to_string(format!("{}/scenarios/{name}.json", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    start(Scenario::from_json(&text).unwrap())
}

fn two_clients() -> Session {
    open("tour").with_two_clients().unwrap()
}

fn frames(simulation: &Simulation) -> String {
    serde_json::to_string(&simulation.frames().collect::<Vec<_>>()).unwrap()
}

fn drive(forward: f64, yaw: f64, jump: bool) -> Command {
    Command::Drive {
        character: 0,
        forward,
        right: 0.0,
        yaw,
        pitch: -20.0,
        jump,
        crouch: false,
        sprint: false,
        custom: Default::default(),
    }
}

fn set(name: &str, value: ParamValue) -> Command {
    Command::SetParam { character: None, name: name.into(), value }
}

/// Plays at random. Gives each frame, from the one that it began at.
fn play(session: &mut Session, ticks: u64, random: &mut Random) -> Vec<String> {
    let mut seen = vec![frames(session.playback().simulation())];
    for _ in 0..ticks {
        let command = match (random.unit() * 120.0) as u32 {
            0 => Some(set("max_walk_speed", ParamValue::Number(random.unit() * 900.0))),
            1 => Some(Command::Shove { character: 0, velocity: DVec3::new(0.0, 200.0, 300.0) }),
            2 => Some(Command::SetLink {
                view: 1,
                direction: None,
                link: Conditions::plain(random.unit() * 200.0, 30.0, 0.1),
            }),
            3 => Some(Command::Play { character: 0, action: Some("roll".into()) }),
            4 => Some(Command::Release { character: 1 }),
            5..25 => Some(drive(random.unit(), random.unit() * 90.0, random.unit() < 0.2)),
            _ => None,
        };
        if let Some(command) = command {
            session.apply(&command).unwrap();
        }
        session.step().unwrap();
        seen.push(frames(session.playback().simulation()));
    }
    seen
}
