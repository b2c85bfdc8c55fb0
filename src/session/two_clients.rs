//! A standalone scenario made into one with a server and two clients.

use crate::collision::{Filter, InitialOverlaps};
use crate::math::turned;
use crate::movement::World;
use crate::movement::constants::REST_FLOOR_DIST;
use crate::scenario::Document;
use crate::scenario::characters::{CharacterSpec, Waypoint};
use crate::scenario::events::EventSpec;
use crate::scenario::network::{ClientSpec, NetworkSpec};
use glam::DVec3;

/// Corners, as bearings in degrees and distances in cm from the first player's start.
type Circuit = [(f64, f64); 4];

/// The second player keeps to one side, so that walking straight ahead does not begin with a collision.
const FIRST_CIRCUIT: Circuit = [(0.0, 520.0), (-24.0, 570.0), (-70.0, 250.0), (0.0, 0.0)];
const SECOND_CIRCUIT: Circuit = [(68.0, 330.0), (42.0, 700.0), (24.0, 680.0), (46.0, 330.0)];

/// Seconds after which a player turns from a corner that it can't reach.
const CIRCUIT_PATIENCE: f64 = 4.0;

/// The server alone bumps the first player: so often, first and then again after these seconds, and
/// at these cm/s to the side and up. Its client can't foresee that, and so is corrected.
const BUMPS: u32 = 12;
const FIRST_BUMP: f64 = 0.6;
const BETWEEN_BUMPS: f64 = 5.0;
const BUMP: DVec3 = DVec3::new(0.0, -260.0, 260.0);

const NOTE: &str = "Each client sees itself early and the other late. Now and then the server bumps the \
    first player, whose client is corrected; the other client smooths the jump.";

/// The places on the circuit that the first character could walk straight to.
fn reachable_corners(world: &World, circuit: &Circuit, heading: f64) -> Vec<DVec3> {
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
    circuit.iter().filter_map(corner).collect()
}

/// A circuit, turned to where there is most room for it.
fn route(world: &World, circuit: &Circuit, yaw: f64) -> Vec<Waypoint> {
    // The last of equals wins, so straight ahead is listed last.
    let turned =
        [180.0, -90.0, 90.0, 0.0].map(|turn| reachable_corners(world, circuit, yaw + turn));
    let corners = turned.into_iter().max_by_key(Vec::len).unwrap_or_default();
    let waypoint = |(index, &to): (usize, &DVec3)| Waypoint {
        to,
        jump: index == 2,
        wait: if index == 3 { 0.5 } else { 0.0 },
        give_up: Some(CIRCUIT_PATIENCE),
        ..Waypoint::default()
    };
    corners.iter().enumerate().map(waypoint).collect()
}

fn second_player(world: &World, first: &CharacterSpec) -> CharacterSpec {
    let route = route(world, &SECOND_CIRCUIT, first.yaw);
    let beside = first.position + DVec3::Y * world.capsule(0).radius;
    CharacterSpec {
        name: if first.name == "B" { "A" } else { "B" }.into(),
        position: route.last().map_or(beside, |last| last.to),
        params: first.params.clone(),
        route,
        ..CharacterSpec::default()
    }
}

/// They count as play, so those still to come go when the user takes over.
fn bumps(first: &CharacterSpec, server: &str) -> impl Iterator<Item = EventSpec> {
    (0..BUMPS).map(move |count| EventSpec {
        at: FIRST_BUMP + BETWEEN_BUMPS * f64::from(count),
        character: Some(first.name.clone()),
        view: Some(server.into()),
        launch: Some(turned(BUMP, first.yaw).round() + 0.0),
        live: true,
        ..EventSpec::default()
    })
}

/// `world` is the scenario's at frame 0. One that has a network is left as it is.
pub fn add_two_clients(document: &mut Document, world: &World) {
    if document.network.is_some() {
        return;
    }
    let mut is_shown_round = false;
    if let [first] = document.characters.as_mut_slice() {
        // A tour would lead it away from the other player, and standing still would show no lag.
        first.route.clear();
        is_shown_round = first.inputs.is_empty() && document.events.is_empty();
        if is_shown_round {
            first.route = route(world, &FIRST_CIRCUIT, first.yaw);
        }
        if let Some(corner) = first.route.first_mut() {
            corner.note = Some(NOTE.into());
        }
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
    if is_shown_round {
        let server = document.view_names().next().unwrap_or_default();
        document.events = bumps(&document.characters[0], server).collect();
    }
}
