//! The events. Lengths are centimetres, times seconds and angles degrees.
// An event's fields are the numbers in its sentence; see `explain/sentences.rs`.
#![allow(missing_docs)]

use super::{
    AuthorityOutcome, Cause, CrouchOutcome, FloorVerdict, Function, Guard, JumpOutcome, Label,
    LandingVerdict, LedgeOutcome, Mechanism, NetStep, PushOutcome, StepRejection, TwoWallRule,
};
use crate::collision::{Capsule, Hit, UprightBox};
use crate::movement::{Floor, Mode};
use glam::DVec3;
use serde::Serialize;

/// Why a query was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// The intended move.
    Move,
    /// The rest of it, along a ramp that it met.
    Ramp,
    /// The rest of it, along a wall that it met.
    Slide,
    /// The rest of a slide that met a second wall.
    TwoWall,
    StepUp,
    StepForward,
    StepDown,
    Floor,
    /// The floor search again, with a narrower and shorter capsule.
    FloorRetry,
    Perch,
    HeightAdjust,
    Depenetrate,
    /// Being carried by a moving platform.
    Base,
    Ledge,
    Crouch,
    Water,
    /// Fitting a nav walker's height to the real geometry.
    Projection,
    /// A game's own query. Its event has the label from [`Mover::labelled`](crate::movement::Mover::labelled).
    Custom,
}

/// The outcome of one floor search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct FloorReport {
    pub position: DVec3,
    pub capsule: Capsule,
    /// It looked with boxes, under bUseFlatBaseForFloorChecks.
    pub flat_base: bool,
    /// How far below the feet it looked.
    pub reach: f64,
    pub floor: Floor,
    /// Contacts farther than this from the axis need a perch check. `None` when perching is off.
    pub perch_radius: Option<f64>,
    /// From the axis to the contact, horizontally.
    pub contact_offset: f64,
    /// The steepest slope that this surface may have.
    pub walkable_angle: f64,
    pub verdict: FloorVerdict,
}

/// The outcome of one attempt to step up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct StepReport {
    pub start: DVec3,
    pub capsule: Capsule,
    /// Where the obstacle was touched.
    pub obstacle: DVec3,
    /// The height that the step is measured from.
    pub floor_z: f64,
    pub max_step_height: f64,
    /// The capsule's centre after each phase that ran.
    pub up: Option<DVec3>,
    pub forward: Option<DVec3>,
    pub down: Option<DVec3>,
    /// How far above `floor_z` it came down, if on anything.
    pub height: Option<f64>,
    /// `None` when accepted.
    pub rejection: Option<StepRejection>,
}

/// One query or decision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Later events belong to this function until it is left.
    #[non_exhaustive]
    Enter {
        function: Function,
    },
    /// For a move, `hit.time` and `stop` are after the pull-back.
    #[non_exhaustive]
    Sweep {
        purpose: Purpose,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "wasm", tsify(optional, type = "string"))]
        label: Option<Label>,
        capsule: Capsule,
        /// The box that was swept in the capsule's place, under bUseFlatBaseForFloorChecks.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "wasm", tsify(optional))]
        flat_base: Option<UprightBox>,
        hit: Hit,
        stop: DVec3,
    },
    #[non_exhaustive]
    Line {
        purpose: Purpose,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "wasm", tsify(optional, type = "string"))]
        label: Option<Label>,
        hit: Hit,
    },
    #[non_exhaustive]
    Overlap {
        purpose: Purpose,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "wasm", tsify(optional, type = "string"))]
        label: Option<Label>,
        capsule: Capsule,
        position: DVec3,
        blocked: bool,
    },
    Floor(FloorReport),
    StepUp(StepReport),
    /// One time slice of an update.
    #[non_exhaustive]
    Slice {
        iteration: u32,
        dt: f64,
    },
    /// The iteration limit was reached with time to spare, which is lost.
    #[non_exhaustive]
    OutOfIterations {
        limit: u32,
        lost: f64,
    },
    #[non_exhaustive]
    Velocity {
        before: DVec3,
        after: DVec3,
        acceleration: DVec3,
        max_speed: f64,
        braking: bool,
    },
    /// A horizontal move was tilted to follow a slope.
    #[non_exhaustive]
    GroundDelta {
        slope: f64,
        delta: DVec3,
    },
    #[non_exhaustive]
    Slide {
        normal: DVec3,
        flattened: bool,
        delta: DVec3,
        advances: bool,
    },
    #[non_exhaustive]
    TwoWall {
        rule: TwoWallRule,
        normals_dot: f64,
        delta: DVec3,
    },
    /// A slide in the air was kept from rising more than the move would have.
    #[non_exhaustive]
    SlopeBoost {
        rise: f64,
        allowed: f64,
    },
    #[non_exhaustive]
    HeightAdjust {
        gap: f64,
        moved: f64,
    },
    #[non_exhaustive]
    PushOut {
        depth: f64,
        push: DVec3,
        position: DVec3,
        outcome: PushOutcome,
    },
    /// Caught between a moving shape and something else.
    #[non_exhaustive]
    Crushed {
        depth: f64,
        position: DVec3,
    },
    #[non_exhaustive]
    ModeChanged {
        from: Mode,
        to: Mode,
        position: DVec3,
    },
    #[non_exhaustive]
    Jump {
        outcome: JumpOutcome,
    },
    /// The slice was cut at the top of the arc.
    #[non_exhaustive]
    Apex {
        after: f64,
    },
    #[non_exhaustive]
    Landing {
        position: DVec3,
        verdict: LandingVerdict,
    },
    /// A kick that frees a falling character which has stalled, or came down on another.
    #[non_exhaustive]
    Hop {
        velocity: DVec3,
        off_character: bool,
    },
    #[non_exhaustive]
    Ledge {
        position: DVec3,
        outcome: LedgeOutcome,
    },
    #[non_exhaustive]
    Crouch {
        outcome: CrouchOutcome,
        half_height: f64,
    },
    #[non_exhaustive]
    Turn {
        from: f64,
        to: f64,
        target: f64,
    },
    #[non_exhaustive]
    Launch {
        velocity: DVec3,
        replaces: bool,
    },
    /// Moved without a sweep since the last update.
    #[non_exhaustive]
    Teleport {
        from: DVec3,
        position: DVec3,
    },
    /// Carried by a moving platform.
    #[non_exhaustive]
    Carried {
        shape: usize,
        delta: DVec3,
        yaw: f64,
    },
    /// Left a moving platform with its velocity.
    #[non_exhaustive]
    Imparted {
        shape: usize,
        velocity: DVec3,
    },
    #[non_exhaustive]
    Buoyancy {
        immersion: f64,
        acceleration: f64,
    },
    #[non_exhaustive]
    Waterline {
        position: DVec3,
        entering: bool,
        refunded: f64,
    },
    #[non_exhaustive]
    WaterJump {
        vz: f64,
    },
    /// `projected` is `None` when there is no navigation mesh within reach.
    #[non_exhaustive]
    NavProjection {
        wanted: DVec3,
        projected: Option<DVec3>,
    },
    /// `applied` is false when the root-motion mode does not let it move the capsule.
    #[non_exhaustive]
    RootMotion {
        from: f64,
        to: f64,
        velocity: DVec3,
        yaw: f64,
        applied: bool,
    },
    #[non_exhaustive]
    RootMotionSource {
        action: usize,
        velocity: DVec3,
        additive: bool,
        outranked: bool,
    },
    /// A mechanism would have acted here, but is switched off.
    #[non_exhaustive]
    SwitchedOff {
        mechanism: Mechanism,
    },
    /// The capsule began or ceased to overlap a trigger volume.
    #[non_exhaustive]
    Trigger {
        volume: usize,
        begin: bool,
        position: DVec3,
    },
    /// A client took the server's word. `wrong` and `right` are where each had the character after
    /// the same move; `before` and `after` are its present position either side of the replay.
    #[non_exhaustive]
    Correction {
        wrong: DVec3,
        right: DVec3,
        before: DVec3,
        after: DVec3,
        replayed: usize,
    },
    /// The server compared a client's position with its own.
    #[non_exhaustive]
    ServerCheck {
        client: DVec3,
        server: DVec3,
        tolerance: f64,
        modes_match: bool,
        /// The first checked variable that the client has wrong.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "wasm", tsify(optional, type = "string"))]
        wrong_variable: Option<Label>,
        good: bool,
    },
    /// One custom mode gave way to another, each named by its index.
    #[non_exhaustive]
    CustomModeChanged {
        from: usize,
        to: usize,
        position: DVec3,
    },
    /// A hook changed a declared variable.
    #[non_exhaustive]
    Variable {
        #[cfg_attr(feature = "wasm", tsify(type = "string"))]
        name: Label,
        from: f64,
        to: f64,
        /// The line of the script that did.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "wasm", tsify(optional))]
        line: Option<u32>,
    },
    /// A line of a script did something with the hook, function or property `name`.
    #[non_exhaustive]
    Script {
        act: super::ScriptAct,
        line: u32,
        #[cfg_attr(feature = "wasm", tsify(type = "string"))]
        name: Label,
        #[cfg_attr(feature = "wasm", tsify(type = "string"))]
        value: Label,
    },
    /// A hook's own remark.
    #[non_exhaustive]
    Note {
        #[cfg_attr(feature = "wasm", tsify(type = "string"))]
        text: Label,
    },
    /// An arrow that a hook asks to have drawn.
    #[non_exhaustive]
    Arrow {
        #[cfg_attr(feature = "wasm", tsify(type = "string"))]
        label: Label,
        from: DVec3,
        to: DVec3,
    },
    /// A guard decided otherwise than Unreal would have.
    #[non_exhaustive]
    Guard {
        guard: Guard,
        position: DVec3,
    },
    /// The plane constraint took `removed` out of a move.
    #[non_exhaustive]
    Constrained {
        position: DVec3,
        normal: DVec3,
        removed: DVec3,
    },
    /// The floor was not looked for, because bAlwaysCheckFloor is off.
    FloorReused,
    /// A character in the air looked for its base. `distance` is `None` if that is no longer below.
    #[non_exhaustive]
    BasedInAir {
        shape: usize,
        position: DVec3,
        distance: Option<f64>,
    },
    /// The volume that holds the centre has these values.
    #[non_exhaustive]
    PhysicsVolume {
        volume: usize,
        terminal_velocity: f64,
        fluid_friction: f64,
    },
    /// The forces of one update, divided by `mass`, add `velocity`.
    #[non_exhaustive]
    Force {
        velocity: DVec3,
        mass: f64,
    },
    /// The mode is none, so nothing ran.
    Disabled,
    /// A reliable RPC was sent, or has arrived and is about to run.
    #[non_exhaustive]
    Rpc {
        #[cfg_attr(feature = "wasm", tsify(type = "string"))]
        name: Label,
        sent: bool,
    },
    /// The condition of one of a scenario's events has come true.
    #[non_exhaustive]
    GameEvent {
        #[cfg_attr(feature = "wasm", tsify(type = "string"))]
        name: Label,
    },
    /// The client's word counted. `client` and `server` are where each had the character.
    #[non_exhaustive]
    ClientAuthority {
        outcome: AuthorityOutcome,
        client: DVec3,
        server: DVec3,
    },
    /// An update from the server moved a simulated proxy from where extrapolation had it.
    #[non_exhaustive]
    ProxyUpdate {
        from: DVec3,
        to: DVec3,
    },
    /// Root motion asked for a vertical speed that the mode does not follow.
    #[non_exhaustive]
    RootMotionDropped {
        mode: Mode,
        vz: f64,
    },
    /// The owner's saved moves filled their buffer, and were thrown away.
    #[non_exhaustive]
    Overflow {
        dropped: usize,
    },
    /// The speed-hack guard shortened a move. `owed` is how far ahead the client still is.
    #[non_exhaustive]
    TimeWithheld {
        withheld: f64,
        owed: f64,
    },
    /// The server moved a character whose client had been silent for so long.
    #[non_exhaustive]
    Forced {
        silence: f64,
    },
    /// A step in the life of the move with this timestamp. `step` says what `amount` is.
    #[non_exhaustive]
    Network {
        step: NetStep,
        timestamp: f64,
        amount: f64,
    },
    // The rest are only in an explanation's whole tree.
    /// Something added these to the position and the velocity. A tick's changes sum to its movement.
    #[non_exhaustive]
    Change {
        #[cfg_attr(feature = "wasm", tsify(type = "ChangeCause"))]
        cause: Cause,
        position: DVec3,
        velocity: DVec3,
    },
    /// What the player asks for.
    #[non_exhaustive]
    Input {
        movement: DVec3,
        jump: bool,
        crouch: bool,
    },
    /// How far the mesh is from the capsule, before and after an update or a frame of smoothing.
    #[non_exhaustive]
    Smoothing {
        from: f64,
        to: f64,
    },
}

impl Event {
    pub(crate) fn script_line(&self) -> Option<u32> {
        match *self {
            Self::Script { line, .. } => Some(line),
            _ => None,
        }
    }
}
