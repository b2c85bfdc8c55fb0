//! A character's state: one plain value, so that saving, reverting and rewinding are copies.

use super::root_motion::RootMotion;
use super::{GameInput, GameState};
use crate::collision::{Capsule, Hit, Pose};
use crate::math::Random;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Which rules move the character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// On a floor.
    #[default]
    #[serde(alias = "MOVE_Walking")]
    Walking,
    /// On the navigation mesh, without collision against the level.
    #[serde(alias = "MOVE_NavWalking")]
    NavWalking,
    /// In the air, under gravity.
    #[serde(alias = "MOVE_Falling")]
    Falling,
    /// With its centre in water.
    #[serde(alias = "MOVE_Swimming")]
    Swimming,
    /// In the air, without gravity.
    #[serde(alias = "MOVE_Flying")]
    Flying,
    /// Moved by the game's own code.
    #[serde(alias = "MOVE_Custom")]
    Custom,
    /// Not moved at all, even by a platform.
    #[serde(alias = "MOVE_None")]
    None,
}

impl Mode {
    /// Walking, on the level or on the navigation mesh.
    pub fn is_on_ground(self) -> bool {
        matches!(self, Self::Walking | Self::NavWalking)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Walking => "walking",
            Self::NavWalking => "nav_walking",
            Self::Falling => "falling",
            Self::Swimming => "swimming",
            Self::Flying => "flying",
            Self::Custom => "custom",
            Self::None => "none",
        })
    }
}

/// What is under a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Floor {
    /// Something is there.
    pub blocking: bool,
    /// It can be stood on.
    pub walkable: bool,
    /// The line trace found it, after the sweep's hit was no use.
    pub line_trace: bool,
    /// How far the capsule can drop, in centimetres.
    pub floor_dist: f64,
    /// From the capsule's tip to the line's hit.
    pub line_dist: f64,
    /// The sweep's hit, with the line's normals and collider if that found the floor.
    pub hit: Hit,
}

impl Floor {
    /// The gap, by whichever query found the floor.
    pub fn distance(&self) -> f64 {
        if self.line_trace { self.line_dist } else { self.floor_dist }
    }
}

/// What the player asks for during one update.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The direction to go, in world space. Its length, at most 1, is the effort.
    pub movement: DVec3,
    /// Where the view points, in degrees.
    pub view_yaw: f64,
    /// Degrees above the horizon.
    pub view_pitch: f64,
    /// The jump key is down. Each jump needs a new press.
    pub jump: bool,
    /// The crouch key is down.
    pub crouch: bool,
    /// The sprint key is down.
    pub sprint: bool,
    /// Starts the level's root-motion action with this index.
    pub play: Option<usize>,
    /// Ends all root motion.
    pub stop: bool,
    /// The game's own buttons and axes.
    pub game: GameInput,
}

impl Input {
    /// Moving, and nothing else.
    pub fn toward(movement: DVec3) -> Self {
        Self { movement, ..Self::default() }
    }

    /// Puts a movement that is not finite at rest, and such a view level and along `yaw`.
    #[inline]
    pub(super) fn make_finite(&mut self, yaw: f64) {
        if (self.movement.element_sum() + self.view_yaw + self.view_pitch).is_finite() {
            return;
        }
        let or = |number: f64, otherwise| if number.is_finite() { number } else { otherwise };
        (self.view_yaw, self.view_pitch) = (or(self.view_yaw, yaw), or(self.view_pitch, 0.0));
        if !self.movement.is_finite() {
            self.movement = DVec3::ZERO;
        }
    }
}

/// The moving shape that a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Base {
    /// Its index in the level.
    pub shape: usize,
    /// Where it was when the character last moved.
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct JumpState {
    pub key_was_down: bool,
    pub count: u32,
    /// Seconds for which a held key still lifts.
    pub hold_left: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct NavState {
    /// Landings return to nav walking.
    pub preferred: bool,
    /// Seconds until the next ray to the real ground.
    pub projection_wait: f64,
    /// The height of the real ground at the last ray.
    pub ground_z: Option<f64>,
}

/// Everything about a character that changes as it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct State {
    /// The capsule's centre.
    pub position: DVec3,
    /// Centimetres a second, not counting a platform's.
    pub velocity: DVec3,
    /// The way it faces, in degrees.
    pub yaw: f64,
    /// Which rules move it.
    pub mode: Mode,
    /// In [`Mode::Custom`], the index of the level's custom mode.
    pub custom_mode: usize,
    /// What is under it, while it walks.
    pub floor: Floor,
    /// The moving shape that carries it.
    pub base: Option<Base>,
    /// It has the shorter capsule.
    pub crouched: bool,
    /// A moving shape has it pinned. It is held in place until the shape lets go.
    pub crushed: bool,
    /// Degrees by which a platform or a clip turned it in the last update. Add this to the view.
    pub carried_yaw: f64,
    /// The game's own variables.
    pub game: GameState,
    pub(crate) jump: JumpState,
    pub(crate) nav: NavState,
    pub(crate) root_motion: RootMotion,
    /// Where a teleport since the last update began, for the next one's trace.
    pub(crate) teleported_from: Option<DVec3>,
    pub(crate) pending_launch: Option<DVec3>,
    pub(crate) pending_impulse: DVec3,
    pub(crate) pending_force: DVec3,
    /// The time of the moving shapes when it last met them.
    pub(crate) shapes_met_at: f64,
    pub(crate) random: Random,
    /// Where triggers were last checked, which tells which ones it was in.
    pub(crate) triggers_checked: Option<(Capsule, DVec3)>,
    /// The same for `Hooks::trigger`. Unlike the events, that follows corrections and replays.
    pub(crate) triggers_checked_for_hooks: Option<(Capsule, DVec3)>,
    /// Counts teleports, so that a proxy knows not to smooth one.
    pub(crate) teleports: u8,
}

impl State {
    /// The index of its custom mode, if it is in one.
    pub fn custom_index(&self) -> Option<usize> {
        (self.mode == Mode::Custom).then_some(self.custom_mode)
    }

    /// Whether a root-motion clip or source is under way.
    pub fn is_playing_root_motion(&self) -> bool {
        self.root_motion.is_playing()
    }

    /// The mode, in a form that tells custom modes apart.
    pub(crate) fn full_mode(&self) -> (Mode, Option<usize>) {
        (self.mode, self.custom_index())
    }

    /// Whether its position, velocity and facing are all finite.
    #[inline]
    pub(super) fn is_finite(&self) -> bool {
        ((self.position + self.velocity).element_sum() + self.yaw).is_finite()
    }
}
