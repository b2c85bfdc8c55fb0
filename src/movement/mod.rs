//! Unreal-style character movement. Functions have Unreal's names, in snake case.
//!
//! A [`World`] holds a [`Level`] and characters. [`World::perform_movement`] is the one step
//! function: a standalone game, an owning client, a server and a replay all call it.
//! A game's own rules enter it through [`Hooks`].

/// Reports an event. The expression is not evaluated when nothing is observing.
macro_rules! trace {
    ($mover:expr, $event:expr) => {
        if $mover.observer.is_some() {
            let event = $event;
            $mover.emit(event);
        }
    };
}

mod accounting;
mod base;
pub(crate) mod constants;
mod crouch;
mod error;
mod fast_shapes;
mod floor;
mod forces;
mod game;
mod jump;
mod level;
mod modes;
mod mover;
mod params;
mod penetration;
mod plane;
mod proxy;
pub(crate) mod root_motion;
mod rule_change;
mod slide;
mod state;
mod step_up;
mod sweep_move;
pub mod trace;
mod triggers;
mod update;
mod velocity;
mod world;

pub use error::StepError;
pub use forces::LaunchOverride;
pub use game::{
    Axis, Button, DeclarationError, Declarations, GameInput, GameState, Hook, HookError,
    HookResult, Hooks, InputSpec, Variable, VariableSpec,
};
pub use level::{Level, SlopeOverride, Surface, Volume, VolumeKind};
pub use modes::{CustomMode, Ladder};
pub use mover::Mover;
#[cfg(feature = "tools")]
pub(crate) use params::not_modelled;
pub use params::{
    ParamError, ParamInfo, ParamValue, Params, PlaneAxis, RootMotionMode, Rules, Smoothing,
};
pub use root_motion::{Action, Clip, ClipKey, FinishVelocity, Source, SourceKind};
pub use rule_change::{RuleChange, RuleChanges};
pub use state::{Base, Floor, Input, Mode, State};
pub use step_up::Stepped;
pub use triggers::TriggerEvent;
pub use world::{Spawn, World};

#[cfg(feature = "tools")]
pub(crate) use game::{Control, Recipient, RpcRequest};
pub(crate) use game::{InputSlot, Switch};
pub(crate) use state::{JumpState, NavState};
