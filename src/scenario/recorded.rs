//! The `recorded` part of a scenario: states of a real game, which a character is put back in.

use super::error::{self, At, Checked, each, optional, require, within};
use super::{Document, TIMES, is_default};
#[cfg(feature = "cli")]
use crate::math::Vector;
use crate::movement::{Mode, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a log can hold of a character's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct RecordedState {
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub position: DVec3,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub velocity: DVec3,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: Mode,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crouched: bool,
    /// With none, it keeps its facing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yaw: Option<f64>,
}

/// States that a character's first ticks start from, whatever the tick before did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct RecordedSpec {
    /// The first character, if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    /// Seconds for which shapes have been moving when the run starts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start_time: f64,
    pub states: Vec<RecordedState>,
}

impl RecordedState {
    pub fn impose(&self, world: &mut World, character: usize) {
        let Self { position, velocity, mode, crouched, yaw } = *self;
        world.impose(character, position, velocity, mode, crouched, yaw);
    }

    fn check(&self) -> Checked {
        error::vector(self.position).at("position")?;
        error::vector(self.velocity).at("velocity")?;
        optional("yaw", self.yaw, error::number)
    }
}

impl Document {
    pub(super) fn check_recorded(&self) -> Checked {
        let Some(recorded) = &self.recorded else { return Ok(()) };
        require(self.network.is_none(), "does not go with a `network`.")?;
        self.find_character(recorded.character.as_deref()).at("character")?;
        within(recorded.start_time, TIMES).at("start_time")?;
        each(&recorded.states, RecordedState::check).at("states")
    }

    /// Takes a world whose characters have just spawned to the recorded start, if there is one.
    pub fn start_recorded(&self, world: &mut World) {
        self.recorded.iter().for_each(|recorded| world.set_time(recorded.start_time));
        self.impose(0, world);
    }

    /// Puts the recorded character in its state of a frame after the first, if there is one.
    pub fn impose_recorded(&self, tick: u64, world: &mut World) {
        if tick > 0 {
            self.impose(tick, world);
        }
    }

    fn impose(&self, tick: u64, world: &mut World) {
        if let Some(recorded) = &self.recorded
            && let Some(state) = recorded.states.get(tick as usize)
            && let Ok(character) = self.find_character(recorded.character.as_deref())
        {
            state.impose(world, character);
        }
    }

    /// Lets the character run freely after the frame at a time.
    pub fn release_recorded(&mut self, at: f64) {
        let count = (at * self.tick_rate).round() as usize + 1;
        if let Some(recorded) = self.recorded.as_mut().filter(|it| it.states.len() > count) {
            Arc::make_mut(recorded).states.truncate(count);
        }
    }
}
