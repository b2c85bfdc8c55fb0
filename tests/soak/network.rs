//! Puts a case on a random network, and checks that the owner ends up where the server has it.

use crate::dice::Dice;
use crate::oracle::{Fault, Rule, Seen, Tally, require};
use serde_json::{Value, json};
use sweeplab::movement::{Mode, State};
use sweeplab::sim::Simulation;

/// Seconds at the end with no input, on a perfect link.
const CALM: f64 = 4.0;

/// Seconds for which the server's copy must have stood still before the two are compared.
const SETTLED: f64 = 2.0;

/// Centimetres: the server's tolerance of √3, and the rounding of the position that it is sent.
const AGREED: f64 = 1.75;

/// No peer ticks faster than the frames, so the oracle knows when each of its updates ran.
pub fn connect(document: &mut Value, dice: &mut Dice) {
    let (rate, end) =
        (document["tick_rate"].as_f64().unwrap(), document["duration"].as_f64().unwrap());
    let client = |name| {
        json!({"name": name, "latency_ms": dice.scale(1.0, 300.0), "jitter_ms": dice.pick(&[0, 5, 60]),
            "loss": dice.pick(&[0.0, 0.05, 0.3]), "tick_rate": dice.pick(&[rate, rate, (rate / 2.0).max(5.0)])})
    };
    let clients = ["owner", "onlooker"].map(client);
    document["network"] =
        json!({"clients": clients, "server_tick_rate": dice.pick(&[rate, rate.min(30.0)])});
    document["duration"] = json!(end + CALM);
    let events = document["events"].as_array_mut().unwrap();
    // An event that only the server sees is what a correction is for.
    events
        .iter_mut()
        .filter(|_| dice.chance(0.5))
        .for_each(|event| event["view"] = json!("authority"));
    events.push(json!({"at": end, "link": {"latency_ms": 0, "jitter_ms": 0, "loss": 0}}));
    let owned = &mut document["characters"][0];
    owned["owner"] = json!("owner");
    let release = json!({"at": end, "move": [0, 0, 0], "jump": false, "crouch": false});
    owned["inputs"].as_array_mut().unwrap().push(release);
}

/// Follows the server's copy of the first character.
#[derive(Default)]
pub struct Agreement {
    last: Option<State>,
    still_since: u64,
}

impl Agreement {
    pub fn judge(&mut self, simulation: &Simulation, tally: &mut Tally) -> Result<(), Fault> {
        let (scenario, server) = (simulation.scenario(), *simulation.world(0).state(0));
        let stands = server.mode == Mode::Walking && server.floor.walkable && server.base.is_none();
        if !stands || self.last.replace(server).is_none_or(|last| last.position != server.position)
        {
            self.still_since = simulation.tick();
        }
        let is_settled =
            (simulation.tick() - self.still_since) as f64 >= SETTLED * scenario.tick_rate();
        let is_alone = scenario.character_names().count() == 1;
        if simulation.tick() < scenario.last_tick() || !is_settled || !is_alone {
            return Ok(());
        }
        tally.add(Seen::Agreements);
        let error = simulation.world(1).state(0).position.distance(server.position);
        require(error <= AGREED, Rule::OwnerAgrees, || format!("the owner is {error:.2} cm off"))
    }
}
