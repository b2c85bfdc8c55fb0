//! The ways that each decision can go, with the numbers compared.
// Each variant's meaning is its sentence; see `explain/sentences.rs`.
#![allow(missing_docs)]

use crate::movement::Mode;
use serde::Serialize;

/// What a floor search concluded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FloorVerdict {
    Walkable,
    FoundByLine,
    Perched,
    PerchRefused,
    TooSteep,
    Penetrating,
    None,
}

/// Why a step-up was undone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "reason", rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepRejection {
    ObstacleForbids,
    NoStepHeight,
    ContactTooHigh { contact_z: f64, limit_z: f64 },
    ContactBelowFloor { contact_z: f64, floor_z: f64 },
    UpPenetrating,
    ForwardPenetrating,
    DownPenetrating,
    NoAdvance,
    TooHigh { height: f64, max_step_height: f64 },
    UnwalkableFacing { slope: f64, walkable_angle: f64 },
    UnwalkableHigher { slope: f64, walkable_angle: f64 },
    OnRim { contact_offset: f64, limit: f64 },
    LandingForbids,
    NoFloor,
}

/// Whether a hit during a fall is a landing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "reason", rename_all = "snake_case")]
#[non_exhaustive]
pub enum LandingVerdict {
    Landed,
    Ditch,
    Wedged,
    Unwalkable { slope: f64, walkable_angle: f64 },
    AboveLowerCap,
    OnRim { contact_offset: f64, limit: f64 },
    PenetratingSideways,
    NoFloor,
}

/// What became of a jump input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "reason", rename_all = "snake_case")]
#[non_exhaustive]
pub enum JumpOutcome {
    Jumped { count: u32, vz: f64 },
    Held { time_left: f64 },
    Crouched,
    WrongMode { mode: Mode },
    NoneLeft { max_count: u32 },
    Forbidden,
    LevelPlane,
}

/// How an overlap was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PushOutcome {
    Teleported,
    Swept,
    SweptWithSecondPush,
    SweptWithMove,
    Stuck,
}

/// What a slide did at a second wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TwoWallRule {
    Crease,
    SecondWall,
    SameWall,
    Backwards,
}

/// What a character that may not walk off ledges did at one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LedgeOutcome {
    Sideways,
    Stopped,
    FloorGone,
}

/// A change of stance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CrouchOutcome {
    Crouched,
    Stood,
    Blocked,
}

/// A part of the movement code that a setting can switch off, to show the bug that it prevents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mechanism {
    PullBack,
    StepUp,
    TwoWallAdjust,
    FloorSnapping,
    SubStepping,
    SlopeBoostGuard,
    CreaseGuard,
    Depenetration,
}

/// What a line of a script did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ScriptAct {
    /// A hook began.
    Run,
    /// A hook gave a value.
    Answer,
    /// It wrote a property or a setting.
    Write,
    /// It called a function that changes the character.
    Call,
    /// It read something that differs from one machine to another.
    Read,
}

/// How a client's word counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AuthorityOutcome {
    Unchecked,
    Accepted,
    CorrectionIgnored,
}

/// What changed a position or a velocity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(rename = "ChangeCause"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    Input,
    SpeedCap,
    Friction,
    Braking,
    DeadStop,
    Drag,
    Gravity,
    Water,
    Jump,
    Launch,
    Force,
    Hit,
    Plane,
    Mode,
    Ledge,
    Hop,
    RootMotion,
    DroppedRootMotion,
    Platform,
    Move,
    Slide,
    Step,
    FloorGap,
    PushOut,
    Crouch,
    NavMesh,
    Game,
    Recording,
    Correction,
    Combining,
    ClientAuthority,
    Update,
    Interpolation,
}

/// What a peer did with a move, a reply or a replicated state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NetStep {
    /// The amount is the move's seconds.
    Saved,
    /// The amount is the timestamp of the waiting move that it takes in.
    Combined,
    NotCombined,
    Held,
    Sent,
    /// An important move went again, beside a newer one.
    SentAgain,
    Stale,
    /// The amount is the move's seconds.
    Run,
    /// The amount is the move's seconds.
    Replayed,
    AckSent,
    CorrectionSent,
    /// The last reply of its kind was too recent.
    ReplySkipped,
    /// The amount is the number of moves freed.
    Acked,
    CorrectionArrived,
    /// A correction named a move that is no longer saved.
    CorrectionUnmatched,
    /// The amount is the state's version, and the timestamp is the server's time.
    StateSent,
    /// The amount is the state's version, and the timestamp is the server's time.
    StateArrived,
}
