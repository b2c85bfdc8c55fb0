//! New scenarios that start from a session's present settings.

use super::Session;
use crate::collision::{Filter, InitialOverlaps};
use crate::math::turned;
use crate::movement::constants::REST_FLOOR_DIST;
use crate::movement::{ParamInfo, Params, World};
use crate::net::Conditions;
use crate::scenario::characters::{CharacterSpec, Overrides, Waypoint};
use crate::scenario::network::{ClientSpec, Direction, LinkSpec, NetworkSpec, Span};
use crate::scenario::{Document, Scenario, ScenarioError, TIME_SLACK};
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

/// The settings that differ from `defaults`.
fn overrides(params: &Params, defaults: &Params) -> Overrides {
    // The walkable z follows the angle.
    let listed = ParamInfo::all().iter().filter(|info| info.name != "walkable_floor_z");
    Overrides(
        listed
            .filter(|info| info.get(params) != info.get(defaults))
            .map(|info| (info.name.to_owned(), info.get(params)))
            .collect(),
    )
}

impl Session {
    /// A character's settings once the events recorded up to this frame have acted.
    pub fn params(&self, character: usize) -> Params {
        self.params_in(&self.simulation.scenario.document, character)
    }

    fn params_in(&self, document: &Document, character: usize) -> Params {
        let smoothing = document.network.as_ref().and_then(|network| network.smoothing);
        let start = document.characters[character].resolved_params(smoothing).unwrap_or_default();
        let events = self.events_so_far(document).iter().filter(|event| {
            event.view.is_none()
                && document.find_character(event.character.as_deref()) == Ok(character)
        });
        events
            .fold(start, |params, event| event.params.applied_to(params.clone()).unwrap_or(params))
    }

    fn events_so_far<'a>(
        &self,
        document: &'a Document,
    ) -> &'a [crate::scenario::characters::EventSpec] {
        let now = self.simulation.tick() as f64 / document.tick_rate;
        &document.events[..document.events.partition_point(|event| event.at <= now + TIME_SLACK)]
    }

    /// A client's link, up and down, once the events recorded up to this frame have acted.
    pub fn conditions(&self, view: usize) -> Option<[Conditions; 2]> {
        self.conditions_in(&self.simulation.scenario.document, view)
    }

    fn conditions_in(&self, document: &Document, view: usize) -> Option<[Conditions; 2]> {
        let client = document.network.as_ref()?.clients.get(view.checked_sub(1)?)?;
        let mut both = client.conditions().ok()?;
        let changes = self.events_so_far(document).iter().filter_map(|event| event.link.as_ref());
        for change in
            changes.filter(|change| change.client.as_ref().is_none_or(|name| *name == client.name))
        {
            for direction in
                change.direction.map_or([Direction::Up, Direction::Down], |only| [only; 2])
            {
                both[direction as usize] = change.over(both[direction as usize]).ok()?;
            }
        }
        Some(both)
    }

    /// The scenario as it was loaded, starting with the settings and links that the user has chosen.
    pub fn restart_scenario(&self) -> Scenario {
        let (original, mut scenario) = (&self.original.document, self.original.clone());
        for (index, character) in scenario.document.characters.iter_mut().enumerate() {
            // What the scenario's own events changed will be changed again on time.
            for (name, value) in overrides(&self.params(index), &self.params_in(original, index)).0
            {
                character.params.forget(&name);
                character.params.0.push((name, value));
            }
        }
        for (index, client) in scenario
            .document
            .network
            .iter_mut()
            .flat_map(|network| &mut network.clients)
            .enumerate()
        {
            if let Some(chosen) = self
                .conditions(index + 1)
                .filter(|now| Some(*now) != self.conditions_in(original, index + 1))
            {
                [client.up, client.down] = chosen.map(|link| Some(LinkSpec::exactly(link)));
            }
        }
        scenario.document.presentation.tick = None;
        scenario
    }

    /// The same input on another clock: at a tick rate, with a stall on the machine that plays a
    /// character, or both.
    pub fn on_another_clock(
        &self,
        rate: Option<f64>,
        stall: Option<(usize, Span)>,
    ) -> Result<Self, ScenarioError> {
        let mut document = self.recording().document;
        document.expect.clear();
        document.presentation = Default::default();
        if let Some(rate) = rate {
            document.tick_rate = rate;
            let clients = document.network.iter_mut().flat_map(|network| &mut network.clients);
            clients.for_each(|client| client.tick_rate = None);
        }
        if let Some((character, span)) = stall {
            let client =
                self.timeline.view_of(character).checked_sub(1).zip(document.network.as_mut());
            match client {
                Some((client, network)) => network.clients[client].hitches.push(span),
                None => document.hitches.push(span),
            }
        }
        self.simulation.restarted_with(Scenario::checked(document)?).map(Self::of)
    }

    /// The same level and settings, with a server and two clients. One that has a network is kept.
    pub fn two_client_scenario(&self) -> Scenario {
        let mut scenario = self.restart_scenario();
        let document = &mut scenario.document;
        if document.network.is_some() {
            return scenario;
        }
        if let [first] = document.characters.as_mut_slice() {
            // A tour would lead it away from the other player.
            first.route.clear();
            let second =
                second_player(self.timeline.snapshot_before(0).hosts[0].peer.world(), first);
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
        scenario
    }
}
