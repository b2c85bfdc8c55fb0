//! A standalone scenario made into one with a server and two clients.

use crate::collision::{Filter, InitialOverlaps};
use crate::math::turned;
use crate::movement::World;
use crate::movement::constants::REST_FLOOR_DIST;
use crate::scenario::Document;
use crate::scenario::characters::{CharacterSpec, Waypoint};
use crate::scenario::network::{ClientSpec, NetworkSpec};
use glam::DVec3;

/// The second player's circuit, as bearings in degrees and distances in cm from the first. It keeps to
/// one side, so that walking straight ahead does not begin with a collision.
const CIRCUIT: [(f64, f64); 4] = [(68.0, 330.0), (42.0, 700.0), (24.0, 680.0), (46.0, 330.0)];

/// Seconds after which the second player turns from a corner that it can't reach.
const CIRCUIT_PATIENCE: f64 = 4.0;

/// The places on the circuit that the first character could walk straight to.
fn reachable_corners(world: &World, heading: f64) -> Vec<DVec3> {
    let (capsule, params) = (world.capsule(0), world.params(0));
    let filter = Filter { characters: true, ..Filter::default() };
    let sweep = |from, to| world.scene().sweep(capsule, from, to, filter, InitialOverlaps::Block);
    let raised = world.state(0).position + DVec3::Z * params.max_step_height;
    let corner = |&(bearing, distance): &(f64, f64)| {
        let above = raised + turned(DVec3::X * distance, heading + bearing).round();
        let ground =
            sweep(above, above - DVec3::Z * (2.0 * params.max_step_height + capsule.half_height));
        let standable = ground.is_valid_blocking() && ground.normal.z >= params.walkable_floor_z();
        (standable && !sweep(raised, above).blocking)
            .then(|| ground.location + DVec3::Z * REST_FLOOR_DIST)
    };
    CIRCUIT.iter().filter_map(corner).collect()
}

fn second_player(world: &World, first: &CharacterSpec) -> CharacterSpec {
    // The last of equals wins, so straight ahead is listed last.
    let circuits = [180.0, -90.0, 90.0, 0.0].map(|turn| reachable_corners(world, first.yaw + turn));
    let corners = circuits.into_iter().max_by_key(Vec::len).unwrap_or_default();
    let waypoint = |(index, &to): (usize, &DVec3)| Waypoint {
        to,
        jump: index == 2,
        wait: if index == 3 { 0.5 } else { 0.0 },
        give_up: Some(CIRCUIT_PATIENCE),
        ..Waypoint::default()
    };
    CharacterSpec {
        name: if first.name == "B" { "A" } else { "B" }.into(),
        position: corners
            .last()
            .copied()
            .unwrap_or(first.position + DVec3::Y * world.capsule(0).radius),
        params: first.params.clone(),
        route: corners.iter().enumerate().map(waypoint).collect(),
        ..CharacterSpec::default()
    }
}

/// `world` is the scenario's at frame 0. One that has a network is left as it is.
pub fn add_two_clients(document: &mut Document, world: &World) {
    if document.network.is_some() {
        return;
    }
    if let [first] = document.characters.as_mut_slice() {
        // A tour would lead it away from the other player.
        first.route.clear();
        let second = second_player(world, first);
        document.characters.push(second);
    }
    let client = |name: &str, latency_ms, jitter_ms, loss| ClientSpec {
        name: name.into(),
        latency_ms: Some(latency_ms),
        jitter_ms: Some(jitter_ms),
        loss: Some(loss),
        ..ClientSpec::default()
    };
    let clients = vec![client("A", 80.0, 0.0, 0.0), client("B", 120.0, 20.0, 0.02)];
    for (character, client) in document.characters.iter_mut().zip(&clients) {
        character.owner = Some(client.name.clone());
    }
    document.network = Some(NetworkSpec { clients, ..NetworkSpec::default() });
    document.expect.clear();
}
