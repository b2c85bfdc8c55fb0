//! The points at which a game's code enters an update. They are Unreal's override points.

use crate::collision::Hit;
use crate::movement::{Mode, Mover, ParamError, ParamValue};
use glam::DVec3;
use std::fmt;

/// Why a hook failed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HookError {
    /// What went wrong, for a person to read.
    pub message: String,
    /// For a script, the line at fault, from 1.
    pub line: Option<u32>,
}

impl HookError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None }
    }
}

impl From<ParamError> for HookError {
    fn from(error: ParamError) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for HookError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        f.write_str(&self.message)
    }
}

impl std::error::Error for HookError {}

/// What a hook gives. An error stops the world: see [`World::check`](crate::movement::World::check).
pub type HookResult<T = ()> = Result<T, HookError>;

macro_rules! hooks {
    ($($variant:ident: $method:ident,)+) => {
        /// Names one method of [`Hooks`]. It displays as that method's name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Hook {
            $(#[doc = concat!("[`Hooks::", stringify!($method), "`].")] $variant,)+
        }

        impl Hook {
            /// Every hook.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// The name of its method.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($method),)+
                }
            }
        }
    };
}

hooks! {
    CanJump: can_jump,
    BeforeMovement: before_movement,
    StartNewPhysics: start_new_physics,
    MaxSpeed: max_speed,
    BrakingDeceleration: braking_deceleration,
    CalcVelocity: calc_velocity,
    PhysCustom: phys_custom,
    SimulateCustom: simulate_custom,
    ModeChanged: mode_changed,
    Landed: landed,
    Hit: hit,
    AfterMovement: after_movement,
    Trigger: trigger,
    Tick: tick,
    Rpc: rpc,
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A game's own movement rules. Add them with [`Level::add_hooks`](crate::movement::Level::add_hooks).
///
/// Keep them free of state. All that changes belongs in declared variables, which snapshots,
/// corrections and replays restore. A move can run more than once, so start no sound or effect here.
///
/// Several sets of hooks run in the order in which they were added. While a hook runs it is not
/// called again, so inside `calc_velocity`, [`Mover::calc_velocity`] is the stock rule, as
/// `Super::` would be. Only `mode_changed` nests.
#[expect(unused_variables, reason = "each default ignores what an override would use")]
pub trait Hooks: Send + Sync {
    /// Whether a hook is worth calling. It is asked once, and only saves time.
    fn overrides(&self, hook: Hook) -> bool {
        true
    }

    /// Whether a new press of the jump key jumps. `stock` is the answer so far.
    /// Unreal's `CanJumpInternal`.
    fn can_jump(&self, mover: &mut Mover<'_>, stock: bool) -> HookResult<bool> {
        Ok(stock)
    }

    /// Runs after the jump key, the base and impulses, and before crouching, launches and root
    /// motion. Unreal's `UpdateCharacterStateBeforeMovement`.
    fn before_movement(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult {
        Ok(())
    }

    /// The last chance to choose the mode that this update starts in. Unreal's `StartNewPhysics`.
    fn start_new_physics(&self, mover: &mut Mover<'_>) -> HookResult {
        Ok(())
    }

    /// The speed cap at full input. `stock` is the cap so far. Unreal's `GetMaxSpeed`.
    fn max_speed(&self, mover: &Mover<'_>, stock: f64) -> HookResult<f64> {
        Ok(stock)
    }

    /// The constant part of braking, in cm/s². Unreal's `GetMaxBrakingDeceleration`.
    fn braking_deceleration(&self, mover: &Mover<'_>, stock: f64) -> HookResult<f64> {
        Ok(stock)
    }

    /// Sets the velocity for a slice and gives true, or gives false to leave that to the stock
    /// rule. In a fall it has only the horizontal velocity, and air control as the acceleration.
    /// Unreal's `CalcVelocity`.
    fn calc_velocity(
        &self,
        mover: &mut Mover<'_>,
        dt: f64,
        friction: f64,
        fluid: bool,
    ) -> HookResult<bool> {
        Ok(false)
    }

    /// Moves a character in [`Mode::Custom`] and gives the seconds of `dt` that are left for the
    /// next mode, or gives `None` for another's custom mode. One that nobody moves becomes a fall.
    /// Unreal's `PhysCustom`.
    fn phys_custom(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult<Option<f64>> {
        Ok(None)
    }

    /// Moves a simulated proxy in [`Mode::Custom`], which has no input, and gives true. With false
    /// it goes straight on at its last velocity. Unreal's `PhysCustom`, as `MoveSmooth` calls it.
    fn simulate_custom(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult<bool> {
        Ok(false)
    }

    /// The mode, or the custom mode's index, has changed. Unreal's `OnMovementModeChanged`.
    ///
    /// It also runs when a correction or a proxy's update changes them. The server's word then
    /// stands, and only writes to variables that it did not send are kept.
    fn mode_changed(
        &self,
        mover: &mut Mover<'_>,
        from: Mode,
        from_custom: Option<usize>,
    ) -> HookResult {
        Ok(())
    }

    /// A fall has ended at `hit`. The character still has its falling velocity, and starts to walk
    /// unless this changes the mode. Unreal's `Landed`.
    fn landed(&self, mover: &mut Mover<'_>, hit: &Hit) -> HookResult {
        Ok(())
    }

    /// A built-in mode ran into something at `velocity`, and neither landed on it nor stepped over
    /// it. It runs once that mode has finished its move. Unreal's `HandleImpact`.
    fn hit(&self, mover: &mut Mover<'_>, hit: &Hit, velocity: DVec3) -> HookResult {
        Ok(())
    }

    /// Runs after the modes, and before the character turns.
    /// Unreal's `UpdateCharacterStateAfterMovement`.
    fn after_movement(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult {
        Ok(())
    }

    /// The update began or ended an overlap with a trigger, named by its index among the volumes.
    /// Unlike a [`TriggerEvent`](crate::movement::TriggerEvent), it runs in replays too.
    fn trigger(&self, mover: &mut Mover<'_>, volume: usize, begin: bool) -> HookResult {
        Ok(())
    }

    /// A script's code outside the move, once in each frame of every peer. Only a
    /// [`Simulation`](crate::sim::Simulation) calls it: a game in Rust has a loop of its own.
    #[doc(hidden)]
    fn tick(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult {
        Ok(())
    }

    /// The same for an RPC that a script has sent.
    #[doc(hidden)]
    fn rpc(&self, mover: &mut Mover<'_>, name: &str, value: Option<&ParamValue>) -> HookResult {
        Ok(())
    }
}
