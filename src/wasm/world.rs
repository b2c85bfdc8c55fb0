//! The world that `core.js` lets a program drive. `www/world/` checks each index and number first.

use super::simulation::Draft;
use super::to_js;
use crate::collision::{Capsule, Filter, InitialOverlaps, Rotator};
use crate::movement::Mode;
use crate::net::NetMode;
use crate::scenario::characters::{Keyframe, Look};
use crate::scenario::{live_shapes, parse_json};
use crate::sim::driven::Driven;
use crate::sim::host::Peer;
use glam::DVec3;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// What is asked for less often than the position and the velocity.
#[derive(Serialize, Tsify)]
pub struct CharacterStatus {
    mode: Mode,
    yaw: f64,
    crouched: bool,
    radius: f64,
    half_height: f64,
    mesh_position: DVec3,
    mesh_yaw: f64,
    corrections: u32,
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct DrivenWorld(Driven);

#[wasm_bindgen]
impl DrivenWorld {
    #[wasm_bindgen(constructor)]
    pub fn new(draft: Draft, traces: bool) -> Result<Self, JsError> {
        let mut driven = Driven::new(draft.read()?)?;
        driven.journal.on = traces;
        Ok(Self(driven))
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }

    pub fn time(&self) -> f64 {
        self.0.world().scene().time()
    }

    pub fn frame(&self) -> f64 {
        self.0.frame as f64
    }

    pub fn spawn(&mut self, spec: &str) -> Result<usize, JsError> {
        Ok(self.0.spawn(parse_json(spec)?)?)
    }

    #[wasm_bindgen(js_name = removeCharacter)]
    pub fn remove_character(&mut self, character: usize) {
        self.0.world_mut().remove_character(character);
    }

    /// The fields of a keyframe that are given in most frames. `buttons` has jump, crouch and sprint
    /// from its lowest bit. An angle that is not given is NaN.
    #[expect(clippy::too_many_arguments, reason = "numbers cross into wasm faster than objects")]
    pub fn steer(
        &mut self,
        character: usize,
        x: f64,
        y: f64,
        z: f64,
        buttons: u8,
        yaw: f64,
        pitch: f64,
    ) {
        let (key, given) =
            (self.0.key_mut(character), |angle: f64| (!angle.is_nan()).then_some(angle));
        // Adding zero turns -0 into the 0 that JSON would have given.
        (key.movement, key.look) =
            (Some(DVec3::new(x, y, z) + 0.0), Some(Look { yaw: given(yaw), pitch: given(pitch) }));
        [key.jump, key.crouch, key.sprint] = [1, 2, 4].map(|bit| Some(buttons & bit != 0));
    }

    /// The other fields. Call it before `steer`.
    pub fn press(&mut self, character: usize, key: &str) -> Result<(), JsError> {
        let key: Keyframe = parse_json(key)?;
        key.check(self.0.document())?;
        *self.0.key_mut(character) = key;
        Ok(())
    }

    pub fn advance(&mut self, character: usize, dt: f64) {
        self.0.advance(character, dt);
    }

    pub fn apply(&mut self, character: usize, event: &str) -> Result<(), JsError> {
        Ok(self.0.apply(character, &parse_json(event)?)?)
    }

    pub fn position(&self, character: usize, axis: usize) -> f64 {
        self.0.world().state(character).position[axis]
    }

    pub fn velocity(&self, character: usize, axis: usize) -> f64 {
        self.0.world().state(character).velocity[axis]
    }

    #[wasm_bindgen(unchecked_return_type = "CharacterStatus")]
    pub fn status(&self, character: usize) -> JsValue {
        let (state, Capsule { radius, half_height, .. }) =
            (self.0.world().state(character), self.0.world().capsule(character));
        let mesh = self.0.peer().map(|peer| peer.mesh_pose(character));
        let (mesh_position, mesh_yaw) =
            mesh.map_or((state.position, state.yaw), |mesh| (mesh.position, mesh.yaw));
        let corrections = self.0.peer().map_or(0, |peer| peer.corrections(character));
        let (mode, yaw, crouched) = (state.mode, state.yaw, state.crouched);
        to_js(&CharacterStatus {
            mode,
            yaw,
            crouched,
            radius,
            half_height,
            mesh_position,
            mesh_yaw,
            corrections,
        })
    }

    /// Rows of a character, a volume, and 1 where an overlap began.
    #[wasm_bindgen(js_name = takeTriggers)]
    pub fn take_triggers(&mut self) -> Vec<f64> {
        let events = self.0.world_mut().take_trigger_events();
        events
            .iter()
            .flat_map(|event| [event.character as f64, event.volume as f64, event.begin.into()])
            .collect()
    }

    #[wasm_bindgen(js_name = addShape)]
    pub fn add_shape(&mut self, spec: &str) -> Result<usize, JsError> {
        let level = self.0.document().level.clone();
        Ok(live_shapes::add(self.0.world_mut(), &parse_json(spec)?, &level.shapes)?)
    }

    /// Its position and then its quaternion. Empty if there is no such shape.
    #[wasm_bindgen(js_name = shapePose)]
    pub fn shape_pose(&self, shape: usize) -> Vec<f64> {
        let pose = self.0.world().scene().shape_pose(shape);
        pose.map_or_else(Vec::new, |pose| {
            [&pose.position.to_array()[..], &pose.rotation.to_array()].concat()
        })
    }

    /// Each list is empty, or has three numbers. The rotation's are yaw, pitch and roll.
    #[wasm_bindgen(js_name = moveShape)]
    pub fn move_shape(
        &mut self,
        shape: usize,
        center: &[f64],
        rotation: &[f64],
    ) -> Result<(), JsError> {
        let rotation =
            rotation.first_chunk().map(|&[yaw, pitch, roll]| Rotator { yaw, pitch, roll });
        Ok(live_shapes::place(
            self.0.world_mut(),
            shape,
            center.first_chunk().map(|&at| DVec3::from_array(at)),
            rotation,
        )?)
    }

    #[wasm_bindgen(js_name = removeShape)]
    pub fn remove_shape(&mut self, shape: usize) -> Result<(), JsError> {
        Ok(self.0.world_mut().remove_shape(shape).map_err(live_shapes::refusal)?)
    }

    /// `ends` has the start and the end. A ray is a capsule of no size.
    #[wasm_bindgen(unchecked_return_type = "Hit")]
    pub fn sweep(
        &self,
        ends: &[f64],
        radius: f64,
        half_height: f64,
        characters: bool,
        ignored: Option<usize>,
    ) -> JsValue {
        let filter = Filter { character: ignored, characters: !characters, ..Filter::default() };
        let [start, end] = [0, 3].map(|at| DVec3::from_slice(&ends[at..]));
        to_js(&self.0.world().scene().sweep(
            Capsule::new(radius, half_height),
            start,
            end,
            filter,
            InitialOverlaps::Block,
        ))
    }

    #[wasm_bindgen(js_name = becomeServer)]
    pub fn become_server(&mut self, listens: bool) {
        self.0.become_server(if listens {
            NetMode::ListenServer
        } else {
            NetMode::DedicatedServer
        });
    }

    #[wasm_bindgen(js_name = becomeClient)]
    pub fn become_client(&mut self, characters: &[usize]) {
        self.0.become_client(characters);
    }

    pub fn connect(&mut self, characters: &[usize]) -> Option<usize> {
        let Some(Peer::Authority(server)) = self.0.peer_mut() else { return None };
        Some(server.connect(characters))
    }

    /// A client has no use for `connection`.
    pub fn receive(&mut self, connection: usize, bytes: &[u8]) {
        match self.0.peer_mut() {
            Some(Peer::Authority(server)) => server.handle_packet(connection, bytes),
            Some(Peer::Client(client)) => _ = client.handle_packet(bytes),
            None => {}
        }
    }

    /// Gives each packet that it wrote, after the connection that it is for.
    #[wasm_bindgen(unchecked_return_type = "[connection: number, bytes: Uint8Array][]")]
    pub fn tick(&mut self, dt: f64) -> js_sys::Array {
        self.0.tick(dt);
        let next = || match self.0.peer_mut()? {
            Peer::Authority(server) => server.poll_packet(),
            Peer::Client(client) => Some((0, client.poll_packet()?)),
        };
        let pair = |(connection, bytes): (usize, Vec<u8>)| {
            js_sys::Array::of2(&(connection as f64).into(), &js_sys::Uint8Array::from(&bytes[..]))
        };
        std::iter::from_fn(next).map(pair).collect()
    }

    /// A character's updates in the present frame.
    #[cfg(feature = "tools")]
    pub fn trace(&self, character: usize) -> JsValue {
        let own = self.0.journal.moves.iter().filter(|trace| trace.character == character);
        to_js(&own.map(crate::sim::Update::from).collect::<Vec<_>>())
    }
}
