//! What each view has for each character at one moment: a line of `--frames`.

use super::Simulation;
use crate::movement::{Mode, ParamValue};
use glam::DVec3;
use serde::{Serialize, Serializer};

/// A trigger event raised since the frame before.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct TriggerFrame {
    /// The index among the level's volumes.
    pub volume: usize,
    /// The overlap began, as opposed to ended.
    pub begin: bool,
}

/// A script's variables by name, in the order declared. In JSON it is an object.
#[derive(Clone, Debug, PartialEq)]
pub struct StateFrame<'a>(pub Vec<(&'a str, ParamValue)>);

impl Serialize for StateFrame<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// One character in one view.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The frame's number.
    pub tick: u64,
    /// Seconds.
    pub time: f64,
    /// `authority`, or a client's name.
    pub view: &'a str,
    /// The character's name.
    pub character: &'a str,
    /// The capsule's centre.
    pub position: DVec3,
    /// Centimetres a second.
    pub velocity: DVec3,
    /// The movement mode.
    pub mode: Mode,
    /// The way it faces, in degrees.
    pub yaw: f64,
    /// With a network: where it is drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh_position: Option<DVec3>,
    /// With a network: the way that it is drawn facing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh_yaw: Option<f64>,
    /// With a network: how many corrections this view has applied to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corrections: Option<u32>,
    /// The triggers that it entered or left, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triggers: Option<Vec<TriggerFrame>>,
    /// With a script: its variables.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wasm", tsify(type = "Record<string, number | boolean | DVec3>"))]
    pub state: Option<StateFrame<'a>>,
}

impl Simulation {
    /// The present frame of one character in one view. Panics if either does not exist.
    pub fn frame(&self, view: usize, character: usize) -> Frame<'_> {
        let (document, host) = (&self.scenario.document, &self.now.hosts[view]);
        let state = host.peer.world().state(character);
        let networked = document.network.is_some();
        let raised = host.triggers.iter().filter(|event| event.character == character);
        let triggers: Vec<_> =
            raised.map(|event| TriggerFrame { volume: event.volume, begin: event.begin }).collect();
        Frame {
            tick: self.now.tick,
            time: self.now.tick as f64 / document.tick_rate,
            view: document.view_names().nth(view).unwrap_or_default(),
            character: &document.characters[character].name,
            position: state.position,
            velocity: state.velocity,
            mode: state.mode,
            yaw: state.yaw,
            mesh_position: networked.then(|| host.peer.mesh_pose(character).position),
            mesh_yaw: networked.then(|| host.peer.mesh_pose(character).yaw),
            corrections: networked.then(|| host.peer.corrections(character)),
            triggers: (!triggers.is_empty()).then_some(triggers),
            state: document.script_state(&state.game).map(StateFrame),
        }
    }

    /// The present frame of every character, view by view.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        let characters = self.scenario.document.characters.len();
        (0..self.now.hosts.len())
            .flat_map(move |view| (0..characters).map(move |character| self.frame(view, character)))
    }
}
