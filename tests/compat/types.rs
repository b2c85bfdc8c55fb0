//! What the released types can do, and every variant and setting. Never edit this file: see main.rs.
//!
//! The constants are checks for the compiler. Every released enum is `#[non_exhaustive]`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::error::Error;
use std::fmt::{Debug, Display};
use sweeplab::movement::{ParamInfo, ParamValue, Params};
use sweeplab::{collision, movement, nav, net, scenario, share, sim, tools, trace};

macro_rules! all_are {
    ($bound:path: $($type:ty),+) => {
        const _: fn() = || {
            fn check<T: $bound>() {}
            $(check::<$type>();)+
        };
    };
}

all_are! { Debug:
    collision::Geometry, collision::Capsule, collision::Collider, collision::Hit, collision::Motion,
    collision::Pose, collision::Rotator, collision::Filter, collision::InitialOverlaps,
    collision::Scene, collision::Form, collision::LevelError, collision::Shape,
    collision::ShapeError, nav::NavMesh, nav::NavPolygon, movement::SlopeOverride,
    movement::Surface, movement::Volume, movement::VolumeKind, movement::Ladder,
    movement::ParamError, movement::ParamInfo, movement::ParamValue, movement::RootMotionMode,
    movement::Smoothing, movement::Action, movement::Clip, movement::ClipKey,
    movement::FinishVelocity, movement::Source, movement::SourceKind, movement::Base,
    movement::Floor, movement::Input, movement::Mode, movement::State, movement::TriggerEvent,
    movement::Spawn, trace::Event, trace::FloorReport, trace::Function, trace::Purpose,
    trace::StepReport, trace::CrouchOutcome, trace::FloorVerdict, trace::JumpOutcome,
    trace::LandingVerdict, trace::LedgeOutcome, trace::Mechanism, trace::PushOutcome,
    trace::StepRejection, trace::TwoWallRule, trace::Entry, trace::Recorder, net::Journal,
    net::MoveKind, net::MoveTrace, net::Conditions, net::Link, net::PacketCounts, net::NetMode,
    net::Role, net::MeshPose, scenario::Scenario, scenario::ScenarioError, scenario::Fault,
    sim::Explanation, sim::TraceEntry, sim::Update, sim::Frame<'static>, sim::TriggerFrame,
    sim::Verdict, share::Fingerprint, share::Replay, share::Shared, tools::BakeError,
    tools::Finding, tools::HuntProgress, tools::HuntReport, tools::Minimized, tools::Size,
    tools::ReadError, tools::Threshold, tools::compare::Log, tools::compare::Align,
    tools::compare::Options, tools::compare::Divergence, tools::compare::Comparison,
    tools::import::UpAxis, tools::import::Format, tools::import::Options, tools::import::Summary,
    tools::import::Import, tools::settings::Setting, tools::settings::Pasted, movement::Params
}

all_are! { Send:
    collision::Geometry, collision::Capsule, collision::Collider, collision::Hit, collision::Motion,
    collision::Pose, collision::Rotator, collision::Filter, collision::InitialOverlaps,
    collision::Scene, collision::Form, collision::LevelError, collision::Shape,
    collision::ShapeError, nav::NavMesh, nav::NavPolygon, movement::Level, movement::SlopeOverride,
    movement::Surface, movement::Volume, movement::VolumeKind, movement::Ladder,
    movement::ParamError, movement::ParamInfo, movement::ParamValue, movement::RootMotionMode,
    movement::Smoothing, movement::Action, movement::Clip, movement::ClipKey,
    movement::FinishVelocity, movement::Source, movement::SourceKind, movement::Base,
    movement::Floor, movement::Input, movement::Mode, movement::State, movement::TriggerEvent,
    movement::Spawn, movement::World, trace::Event, trace::FloorReport, trace::Function,
    trace::Purpose, trace::StepReport, trace::CrouchOutcome, trace::FloorVerdict,
    trace::JumpOutcome, trace::LandingVerdict, trace::LedgeOutcome, trace::Mechanism,
    trace::PushOutcome, trace::StepRejection, trace::TwoWallRule, trace::Entry, trace::Recorder,
    net::Client, net::Journal, net::MoveKind, net::MoveTrace, net::Conditions, net::Link,
    net::PacketCounts, net::Server, net::NetMode, net::Role, net::MeshPose, scenario::Scenario,
    scenario::ScenarioError, scenario::Fault, sim::Explanation, sim::TraceEntry, sim::Update,
    sim::Frame<'static>, sim::TriggerFrame, sim::Checker, sim::Verdict, sim::Simulation,
    share::Fingerprint, share::Replay, share::Shared, tools::BakeError, tools::Finding,
    tools::HuntProgress, tools::HuntReport, tools::Minimized, tools::Size, tools::ReadError,
    tools::Threshold, tools::compare::Log, tools::compare::Align, tools::compare::Options,
    tools::compare::Divergence, tools::compare::Comparison, tools::import::UpAxis,
    tools::import::Format, tools::import::Options, tools::import::Summary, tools::import::Import,
    tools::settings::Setting, tools::settings::Pasted, movement::Params
}

all_are! { Sync:
    collision::Geometry, collision::Capsule, collision::Collider, collision::Hit, collision::Motion,
    collision::Pose, collision::Rotator, collision::Filter, collision::InitialOverlaps,
    collision::Scene, collision::Form, collision::LevelError, collision::Shape,
    collision::ShapeError, nav::NavMesh, nav::NavPolygon, movement::Level, movement::SlopeOverride,
    movement::Surface, movement::Volume, movement::VolumeKind, movement::Ladder,
    movement::ParamError, movement::ParamInfo, movement::ParamValue, movement::RootMotionMode,
    movement::Smoothing, movement::Action, movement::Clip, movement::ClipKey,
    movement::FinishVelocity, movement::Source, movement::SourceKind, movement::Base,
    movement::Floor, movement::Input, movement::Mode, movement::State, movement::TriggerEvent,
    movement::Spawn, movement::World, trace::Event, trace::FloorReport, trace::Function,
    trace::Purpose, trace::StepReport, trace::CrouchOutcome, trace::FloorVerdict,
    trace::JumpOutcome, trace::LandingVerdict, trace::LedgeOutcome, trace::Mechanism,
    trace::PushOutcome, trace::StepRejection, trace::TwoWallRule, trace::Entry, trace::Recorder,
    net::Client, net::Journal, net::MoveKind, net::MoveTrace, net::Conditions, net::Link,
    net::PacketCounts, net::Server, net::NetMode, net::Role, net::MeshPose, scenario::Scenario,
    scenario::ScenarioError, scenario::Fault, sim::Explanation, sim::TraceEntry, sim::Update,
    sim::Frame<'static>, sim::TriggerFrame, sim::Checker, sim::Verdict, sim::Simulation,
    share::Fingerprint, share::Replay, share::Shared, tools::BakeError, tools::Finding,
    tools::HuntProgress, tools::HuntReport, tools::Minimized, tools::Size, tools::ReadError,
    tools::Threshold, tools::compare::Log, tools::compare::Align, tools::compare::Options,
    tools::compare::Divergence, tools::compare::Comparison, tools::import::UpAxis,
    tools::import::Format, tools::import::Options, tools::import::Summary, tools::import::Import,
    tools::settings::Setting, tools::settings::Pasted, movement::Params
}

all_are! { Clone:
    collision::Capsule, collision::Collider, collision::Hit, collision::Motion, collision::Pose,
    collision::Rotator, collision::Filter, collision::InitialOverlaps, collision::Scene,
    collision::Form, collision::LevelError, collision::Shape, collision::ShapeError,
    nav::NavPolygon, movement::SlopeOverride, movement::Surface, movement::Volume,
    movement::VolumeKind, movement::Ladder, movement::ParamError, movement::ParamValue,
    movement::RootMotionMode, movement::Smoothing, movement::Action, movement::Clip,
    movement::ClipKey, movement::FinishVelocity, movement::Source, movement::SourceKind,
    movement::Base, movement::Floor, movement::Input, movement::Mode, movement::State,
    movement::TriggerEvent, movement::Spawn, movement::World, trace::Event, trace::FloorReport,
    trace::Function, trace::Purpose, trace::StepReport, trace::CrouchOutcome, trace::FloorVerdict,
    trace::JumpOutcome, trace::LandingVerdict, trace::LedgeOutcome, trace::Mechanism,
    trace::PushOutcome, trace::StepRejection, trace::TwoWallRule, trace::Entry, trace::Recorder,
    net::Client, net::Journal, net::MoveKind, net::MoveTrace, net::Conditions, net::Link,
    net::PacketCounts, net::Server, net::NetMode, net::Role, net::MeshPose, scenario::Scenario,
    scenario::ScenarioError, scenario::Fault, sim::Explanation, sim::TraceEntry, sim::Update,
    sim::Frame<'static>, sim::TriggerFrame, sim::Verdict, sim::Simulation, share::Fingerprint,
    share::Replay, share::Shared, tools::BakeError, tools::Finding, tools::HuntProgress,
    tools::HuntReport, tools::Minimized, tools::Size, tools::ReadError, tools::Threshold,
    tools::compare::Log, tools::compare::Align, tools::compare::Options, tools::compare::Divergence,
    tools::compare::Comparison, tools::import::UpAxis, tools::import::Format,
    tools::import::Options, tools::import::Summary, tools::import::Import, tools::settings::Setting,
    tools::settings::Pasted, movement::Params
}

all_are! { Copy:
    collision::Capsule, collision::Collider, collision::Hit, collision::Motion, collision::Pose,
    collision::Rotator, collision::Filter, collision::InitialOverlaps, collision::LevelError,
    collision::ShapeError, movement::SlopeOverride, movement::Surface, movement::Volume,
    movement::VolumeKind, movement::Ladder, movement::RootMotionMode, movement::Smoothing,
    movement::ClipKey, movement::FinishVelocity, movement::Base, movement::Floor, movement::Input,
    movement::Mode, movement::State, movement::TriggerEvent, movement::Spawn, trace::Event,
    trace::FloorReport, trace::Function, trace::Purpose, trace::StepReport, trace::CrouchOutcome,
    trace::FloorVerdict, trace::JumpOutcome, trace::LandingVerdict, trace::LedgeOutcome,
    trace::Mechanism, trace::PushOutcome, trace::StepRejection, trace::TwoWallRule, trace::Entry,
    net::MoveKind, net::Conditions, net::PacketCounts, net::NetMode, net::Role, net::MeshPose,
    scenario::Fault, share::Replay, tools::HuntProgress, tools::Size, tools::compare::Align,
    tools::compare::Options, tools::import::UpAxis, tools::import::Format, tools::import::Options
}

all_are! { PartialEq:
    collision::Capsule, collision::Collider, collision::Hit, collision::Motion, collision::Pose,
    collision::Rotator, collision::Filter, collision::InitialOverlaps, collision::Form,
    collision::LevelError, collision::Shape, collision::ShapeError, nav::NavPolygon,
    movement::SlopeOverride, movement::Surface, movement::Volume, movement::VolumeKind,
    movement::ParamError, movement::ParamValue, movement::RootMotionMode, movement::Smoothing,
    movement::Action, movement::Clip, movement::ClipKey, movement::FinishVelocity, movement::Source,
    movement::SourceKind, movement::Base, movement::Floor, movement::Input, movement::Mode,
    movement::State, movement::TriggerEvent, movement::Spawn, trace::Event, trace::FloorReport,
    trace::Function, trace::Purpose, trace::StepReport, trace::CrouchOutcome, trace::FloorVerdict,
    trace::JumpOutcome, trace::LandingVerdict, trace::LedgeOutcome, trace::Mechanism,
    trace::PushOutcome, trace::StepRejection, trace::TwoWallRule, trace::Entry, net::MoveKind,
    net::Conditions, net::PacketCounts, net::NetMode, net::Role, net::MeshPose,
    scenario::ScenarioError, scenario::Fault, sim::Explanation, sim::TraceEntry, sim::Update,
    sim::Frame<'static>, sim::TriggerFrame, sim::Verdict, share::Fingerprint, share::Replay,
    tools::BakeError, tools::HuntProgress, tools::Size, tools::ReadError, tools::Threshold,
    tools::compare::Log, tools::compare::Align, tools::compare::Options, tools::compare::Divergence,
    tools::compare::Comparison, tools::import::UpAxis, tools::import::Format,
    tools::import::Options, tools::import::Summary, tools::settings::Setting, movement::Params
}

all_are! { Serialize:
    collision::Capsule, collision::Collider, collision::Hit, collision::Motion, collision::Rotator,
    nav::NavPolygon, movement::SlopeOverride, movement::VolumeKind, movement::ParamValue,
    movement::Smoothing, movement::ClipKey, movement::Floor, movement::Mode, trace::Event,
    trace::FloorReport, trace::Function, trace::Purpose, trace::StepReport, trace::CrouchOutcome,
    trace::FloorVerdict, trace::JumpOutcome, trace::LandingVerdict, trace::LedgeOutcome,
    trace::Mechanism, trace::PushOutcome, trace::StepRejection, trace::TwoWallRule, trace::Entry,
    net::MoveKind, net::Conditions, net::PacketCounts, net::NetMode, net::Role, scenario::Fault,
    sim::Explanation, sim::TraceEntry, sim::Update, sim::Frame<'static>, sim::TriggerFrame,
    share::Fingerprint, tools::HuntProgress, tools::Size, tools::Threshold, tools::compare::Align,
    tools::compare::Divergence, tools::compare::Comparison, tools::import::UpAxis,
    tools::import::Format, tools::import::Summary, tools::settings::Setting
}

all_are! { Eq:
    collision::Collider, collision::InitialOverlaps, collision::LevelError, collision::ShapeError,
    movement::VolumeKind, movement::ParamError, movement::RootMotionMode, movement::Smoothing,
    movement::Mode, movement::TriggerEvent, trace::Function, trace::Purpose, trace::CrouchOutcome,
    trace::FloorVerdict, trace::LedgeOutcome, trace::Mechanism, trace::PushOutcome,
    trace::TwoWallRule, net::MoveKind, net::PacketCounts, net::NetMode, net::Role,
    scenario::ScenarioError, scenario::Fault, sim::Verdict, share::Fingerprint, share::Replay,
    tools::BakeError, tools::ReadError, tools::compare::Align, tools::import::UpAxis,
    tools::import::Format
}

all_are! { PartialOrd:
    collision::Collider, scenario::Fault
}

all_are! { Ord:
    collision::Collider, scenario::Fault
}

all_are! { Default:
    collision::Hit, collision::Motion, collision::Pose, collision::Rotator, collision::Filter,
    movement::Ladder, movement::ClipKey, movement::FinishVelocity, movement::Floor, movement::Input,
    movement::Mode, movement::State, movement::Spawn, trace::Recorder, net::Journal,
    net::Conditions, net::PacketCounts, tools::HuntProgress, tools::Size, tools::compare::Log,
    tools::compare::Align, tools::import::Options, tools::settings::Pasted, movement::Params,
    movement::Surface, tools::compare::Options
}

all_are! { DeserializeOwned:
    collision::Motion, collision::Rotator, nav::NavPolygon, movement::SlopeOverride,
    movement::VolumeKind, movement::Smoothing, movement::ClipKey, movement::Mode, net::Conditions,
    net::NetMode, scenario::Fault, share::Fingerprint, tools::compare::Align, tools::import::UpAxis
}

all_are! { Display:
    collision::LevelError, collision::ShapeError, movement::ParamError, movement::Mode,
    trace::Event, trace::FloorReport, trace::Purpose, trace::StepReport, trace::JumpOutcome,
    trace::LandingVerdict, trace::LedgeOutcome, trace::Mechanism, trace::PushOutcome,
    trace::StepRejection, trace::TwoWallRule, net::MoveKind, scenario::ScenarioError,
    scenario::Fault, share::Replay, tools::BakeError, tools::ReadError
}

all_are! { Error:
    collision::LevelError, collision::ShapeError, movement::ParamError, scenario::ScenarioError,
    tools::BakeError, tools::ReadError
}

const _: fn(&collision::Collider) = |value| {
    use collision::Collider;
    match value {
        Collider::Shape(_) | Collider::Character(_) => {}
        _ => {}
    }
};

const _: fn(&collision::InitialOverlaps) = |value| {
    use collision::InitialOverlaps;
    match value {
        InitialOverlaps::Block | InitialOverlaps::IgnoreLeaving | InitialOverlaps::Ignore => {}
        _ => {}
    }
};

const _: fn(&collision::Form) = |value| {
    use collision::Form;
    match value {
        Form::Box(_)
        | Form::Sphere(_)
        | Form::Convex(_)
        | Form::Mesh(_, _)
        | Form::Stairs(_, _) => {}
        _ => {}
    }
};

const _: fn(&collision::ShapeError) = |value| {
    use collision::ShapeError;
    match value {
        ShapeError::BadSize
        | ShapeError::FlatHull
        | ShapeError::IndexOutOfRange(_)
        | ShapeError::BadParent => {}
        _ => {}
    }
};

const _: fn(&movement::SlopeOverride) = |value| {
    use movement::SlopeOverride;
    match value {
        SlopeOverride::Increase(_) | SlopeOverride::Decrease(_) | SlopeOverride::Unwalkable => {}
        _ => {}
    }
};

const _: fn(&movement::VolumeKind) = |value| {
    use movement::VolumeKind;
    match value {
        VolumeKind::Water | VolumeKind::Trigger | VolumeKind::Ladder => {}
        _ => {}
    }
};

const _: fn(&movement::ParamValue) = |value| {
    use movement::ParamValue;
    match value {
        ParamValue::Number(_) | ParamValue::Flag(_) | ParamValue::Choice(_) => {}
        _ => {}
    }
};

const _: fn(&movement::RootMotionMode) = |value| {
    use movement::RootMotionMode;
    match value {
        RootMotionMode::NoRootMotionExtraction
        | RootMotionMode::IgnoreRootMotion
        | RootMotionMode::RootMotionFromEverything
        | RootMotionMode::RootMotionFromMontagesOnly => {}
        _ => {}
    }
};

const _: fn(&movement::Smoothing) = |value| {
    use movement::Smoothing;
    match value {
        Smoothing::Disabled | Smoothing::Linear | Smoothing::Exponential | Smoothing::Replay => {}
        _ => {}
    }
};

const _: fn(&movement::Action) = |value| {
    use movement::Action;
    match value {
        Action::Clip(_) | Action::Source(_) => {}
        _ => {}
    }
};

const _: fn(&movement::FinishVelocity) = |value| {
    use movement::FinishVelocity;
    match value {
        FinishVelocity::Keep | FinishVelocity::Set(_) | FinishVelocity::Clamp(_) => {}
        _ => {}
    }
};

const _: fn(&movement::SourceKind) = |value| {
    use movement::SourceKind;
    match value {
        SourceKind::Constant { velocity: _, curve: _ }
        | SourceKind::Radial { center: _, radius: _, strength: _, falloff: _ }
        | SourceKind::MoveTo { target: _ }
        | SourceKind::Jump { distance: _, height: _ } => {}
        _ => {}
    }
};

const _: fn(&movement::Mode) = |value| {
    use movement::Mode;
    match value {
        Mode::Walking
        | Mode::NavWalking
        | Mode::Falling
        | Mode::Swimming
        | Mode::Flying
        | Mode::Custom => {}
        _ => {}
    }
};

const _: fn(&trace::Event) = |value| {
    use trace::Event;
    match value {
        Event::Enter { function: _, .. }
        | Event::Sweep { purpose: _, capsule: _, hit: _, stop: _, .. }
        | Event::Line { purpose: _, hit: _, .. }
        | Event::Overlap { purpose: _, capsule: _, position: _, blocked: _, .. }
        | Event::Floor(_)
        | Event::StepUp(_)
        | Event::Slice { iteration: _, dt: _, .. }
        | Event::OutOfIterations { limit: _, lost: _, .. }
        | Event::Velocity {
            before: _, after: _, acceleration: _, max_speed: _, braking: _, ..
        }
        | Event::GroundDelta { slope: _, delta: _, .. }
        | Event::Slide { normal: _, flattened: _, delta: _, advances: _, .. }
        | Event::TwoWall { rule: _, normals_dot: _, delta: _, .. }
        | Event::SlopeBoost { rise: _, allowed: _, .. }
        | Event::HeightAdjust { gap: _, moved: _, .. }
        | Event::PushOut { depth: _, push: _, position: _, outcome: _, .. }
        | Event::Crushed { depth: _, position: _, .. }
        | Event::ModeChanged { from: _, to: _, position: _, .. }
        | Event::Jump { outcome: _, .. }
        | Event::Apex { after: _, .. }
        | Event::Landing { position: _, verdict: _, .. }
        | Event::Hop { velocity: _, off_character: _, .. }
        | Event::Ledge { position: _, outcome: _, .. }
        | Event::Crouch { outcome: _, half_height: _, .. }
        | Event::Turn { from: _, to: _, target: _, .. }
        | Event::Launch { velocity: _, replaces: _, .. }
        | Event::Teleport { from: _, position: _, .. }
        | Event::Carried { shape: _, delta: _, yaw: _, .. }
        | Event::Imparted { shape: _, velocity: _, .. }
        | Event::Buoyancy { immersion: _, acceleration: _, .. }
        | Event::Waterline { position: _, entering: _, refunded: _, .. }
        | Event::WaterJump { vz: _, .. }
        | Event::NavProjection { wanted: _, projected: _, .. }
        | Event::RootMotion { from: _, to: _, velocity: _, yaw: _, applied: _, .. }
        | Event::RootMotionSource { action: _, velocity: _, additive: _, outranked: _, .. }
        | Event::SwitchedOff { mechanism: _, .. }
        | Event::Trigger { volume: _, begin: _, position: _, .. }
        | Event::Correction { wrong: _, right: _, before: _, after: _, replayed: _, .. }
        | Event::ServerCheck {
            client: _, server: _, tolerance: _, modes_match: _, good: _, ..
        } => {}
        _ => {}
    }
};

const _: fn(&trace::FloorReport) = |value| {
    use trace::FloorReport;
    match value {
        FloorReport {
            position: _,
            capsule: _,
            reach: _,
            floor: _,
            perch_radius: _,
            contact_offset: _,
            walkable_angle: _,
            verdict: _,
            ..
        } => {}
    }
};

const _: fn(&trace::Function) = |value| {
    use trace::Function;
    match value {
        Function::PerformMovement
        | Function::SimulateMovement
        | Function::UpdateBasedMovement
        | Function::PhysWalking
        | Function::PhysNavWalking
        | Function::PhysFalling
        | Function::PhysSwimming
        | Function::PhysFlying
        | Function::PhysCustom
        | Function::MoveAlongFloor
        | Function::SlideAlongSurface
        | Function::StepUp
        | Function::FindFloor
        | Function::AdjustFloorHeight
        | Function::IsValidLandingSpot
        | Function::ResolvePenetration
        | Function::GetLedgeMove
        | Function::UnCrouch => {}
        _ => {}
    }
};

const _: fn(&trace::Purpose) = |value| {
    use trace::Purpose;
    match value {
        Purpose::Move
        | Purpose::Ramp
        | Purpose::Slide
        | Purpose::TwoWall
        | Purpose::StepUp
        | Purpose::StepForward
        | Purpose::StepDown
        | Purpose::Floor
        | Purpose::FloorRetry
        | Purpose::Perch
        | Purpose::HeightAdjust
        | Purpose::Depenetrate
        | Purpose::Base
        | Purpose::Ledge
        | Purpose::Crouch
        | Purpose::Water
        | Purpose::Projection => {}
        _ => {}
    }
};

const _: fn(&trace::StepReport) = |value| {
    use trace::StepReport;
    match value {
        StepReport {
            start: _,
            capsule: _,
            obstacle: _,
            floor_z: _,
            max_step_height: _,
            up: _,
            forward: _,
            down: _,
            height: _,
            rejection: _,
            ..
        } => {}
    }
};

const _: fn(&trace::CrouchOutcome) = |value| {
    use trace::CrouchOutcome;
    match value {
        CrouchOutcome::Crouched | CrouchOutcome::Stood | CrouchOutcome::Blocked => {}
        _ => {}
    }
};

const _: fn(&trace::FloorVerdict) = |value| {
    use trace::FloorVerdict;
    match value {
        FloorVerdict::Walkable
        | FloorVerdict::FoundByLine
        | FloorVerdict::Perched
        | FloorVerdict::PerchRefused
        | FloorVerdict::TooSteep
        | FloorVerdict::Penetrating
        | FloorVerdict::None => {}
        _ => {}
    }
};

const _: fn(&trace::JumpOutcome) = |value| {
    use trace::JumpOutcome;
    match value {
        JumpOutcome::Jumped { count: _, vz: _ }
        | JumpOutcome::Held { time_left: _ }
        | JumpOutcome::Crouched
        | JumpOutcome::WrongMode { mode: _ }
        | JumpOutcome::NoneLeft { max_count: _ } => {}
        _ => {}
    }
};

const _: fn(&trace::LandingVerdict) = |value| {
    use trace::LandingVerdict;
    match value {
        LandingVerdict::Landed
        | LandingVerdict::Ditch
        | LandingVerdict::Wedged
        | LandingVerdict::Unwalkable { slope: _, walkable_angle: _ }
        | LandingVerdict::AboveLowerCap
        | LandingVerdict::OnRim { contact_offset: _, limit: _ }
        | LandingVerdict::PenetratingSideways
        | LandingVerdict::NoFloor => {}
        _ => {}
    }
};

const _: fn(&trace::LedgeOutcome) = |value| {
    use trace::LedgeOutcome;
    match value {
        LedgeOutcome::Sideways | LedgeOutcome::Stopped | LedgeOutcome::FloorGone => {}
        _ => {}
    }
};

const _: fn(&trace::Mechanism) = |value| {
    use trace::Mechanism;
    match value {
        Mechanism::PullBack
        | Mechanism::StepUp
        | Mechanism::TwoWallAdjust
        | Mechanism::FloorSnapping
        | Mechanism::SubStepping
        | Mechanism::SlopeBoostGuard
        | Mechanism::CreaseGuard
        | Mechanism::Depenetration => {}
        _ => {}
    }
};

const _: fn(&trace::PushOutcome) = |value| {
    use trace::PushOutcome;
    match value {
        PushOutcome::Teleported
        | PushOutcome::Swept
        | PushOutcome::SweptWithSecondPush
        | PushOutcome::SweptWithMove
        | PushOutcome::Stuck => {}
        _ => {}
    }
};

const _: fn(&trace::StepRejection) = |value| {
    use trace::StepRejection;
    match value {
        StepRejection::ObstacleForbids
        | StepRejection::NoStepHeight
        | StepRejection::ContactTooHigh { contact_z: _, limit_z: _ }
        | StepRejection::ContactBelowFloor { contact_z: _, floor_z: _ }
        | StepRejection::UpPenetrating
        | StepRejection::ForwardPenetrating
        | StepRejection::DownPenetrating
        | StepRejection::NoAdvance
        | StepRejection::TooHigh { height: _, max_step_height: _ }
        | StepRejection::UnwalkableFacing { slope: _, walkable_angle: _ }
        | StepRejection::UnwalkableHigher { slope: _, walkable_angle: _ }
        | StepRejection::OnRim { contact_offset: _, limit: _ }
        | StepRejection::LandingForbids
        | StepRejection::NoFloor => {}
        _ => {}
    }
};

const _: fn(&trace::TwoWallRule) = |value| {
    use trace::TwoWallRule;
    match value {
        TwoWallRule::Crease
        | TwoWallRule::SecondWall
        | TwoWallRule::SameWall
        | TwoWallRule::Backwards => {}
        _ => {}
    }
};

const _: fn(&net::MoveKind) = |value| {
    use net::MoveKind;
    match value {
        MoveKind::Move
        | MoveKind::ServerMove
        | MoveKind::Forced
        | MoveKind::Replay
        | MoveKind::Correction
        | MoveKind::Proxy => {}
        _ => {}
    }
};

const _: fn(&net::NetMode) = |value| {
    use net::NetMode;
    match value {
        NetMode::Standalone
        | NetMode::DedicatedServer
        | NetMode::ListenServer
        | NetMode::Client => {}
        _ => {}
    }
};

const _: fn(&net::Role) = |value| {
    use net::Role;
    match value {
        Role::Authority | Role::AutonomousProxy | Role::SimulatedProxy | Role::None => {}
        _ => {}
    }
};

const _: fn(&scenario::Fault) = |value| {
    use scenario::Fault;
    match value {
        Fault::ThroughGap
        | Fault::Crushed
        | Fault::Inside
        | Fault::Wedged
        | Fault::Stuck
        | Fault::Thrown
        | Fault::Snagged
        | Fault::Jittering => {}
        _ => {}
    }
};

const _: fn(&share::Replay) = |value| {
    use share::Replay;
    match value {
        Replay::Matched | Replay::Differs { from: _, by: _, .. } => {}
        _ => {}
    }
};

const _: fn(&tools::compare::Align) = |value| {
    use tools::compare::Align;
    match value {
        Align::Auto | Align::Clock | Align::FirstSample | Align::FirstMove => {}
        _ => {}
    }
};

const _: fn(&tools::import::UpAxis) = |value| {
    use tools::import::UpAxis;
    match value {
        UpAxis::Y | UpAxis::Z => {}
        _ => {}
    }
};

const _: fn(&tools::import::Format) = |value| {
    use tools::import::Format;
    match value {
        Format::Gltf | Format::Obj | Format::T3d => {}
        _ => {}
    }
};

#[test]
fn each_setting_is_a_field_of_the_same_name() {
    let params = Params::default();
    macro_rules! fields {
        ($kind:ident, $type:ty: $($name:ident),+) => {$(
            let field: $type = params.$name;
            let by_name = ParamInfo::find(stringify!($name)).unwrap().get(&params);
            assert_eq!(by_name, ParamValue::$kind(field.into()));
        )+};
    }
    fields! { Number, f64:
        capsule_radius, capsule_half_height, max_walk_speed, min_analog_walk_speed,
        max_acceleration, ground_friction, braking_deceleration_walking, braking_friction_factor,
        braking_friction, sprint_speed_multiplier, max_step_height, perch_radius_threshold,
        perch_additional_height, ledge_check_threshold, jump_z_velocity, jump_max_hold_time,
        gravity_z, gravity_scale, terminal_velocity, air_control, air_control_boost_multiplier,
        air_control_boost_velocity_threshold, falling_lateral_friction,
        braking_deceleration_falling, rotation_rate, crouched_half_height, max_walk_speed_crouched,
        max_swim_speed, buoyancy, fluid_friction, braking_deceleration_swimming, out_of_water_z,
        max_out_of_water_step_height, jump_out_of_water_pitch, max_fly_speed,
        braking_deceleration_flying, max_custom_movement_speed, nav_mesh_projection_interval,
        nav_mesh_projection_interp_speed, anim_root_motion_translation_scale,
        max_depenetration_with_geometry, max_depenetration_with_pawn, max_simulation_time_step,
        braking_sub_step_time, client_net_send_move_delta_time,
        client_net_send_move_delta_time_throttled, client_net_send_move_delta_time_stationary,
        current_net_speed, accel_dot_threshold_combine, max_speed_threshold_combine,
        accel_dot_threshold, accel_mag_threshold, max_move_delta_time,
        min_time_between_time_stamp_resets, max_position_error_squared,
        network_min_time_between_client_ack_good_moves, network_min_time_between_client_adjustments,
        network_min_time_between_client_adjustments_large_correction,
        network_large_client_correction_distance, max_client_update_interval,
        max_client_forced_update_duration, net_update_frequency, min_net_update_frequency,
        movement_time_discrepancy_max_time_margin, movement_time_discrepancy_min_time_margin,
        movement_time_discrepancy_resolution_rate, movement_time_discrepancy_drift_allowance,
        network_simulated_smooth_location_time, network_simulated_smooth_rotation_time,
        listen_server_network_simulated_smooth_location_time,
        listen_server_network_simulated_smooth_rotation_time, max_client_smoothing_delta_time,
        network_max_smooth_update_distance, network_no_smooth_update_distance,
        net_proxy_shrink_radius, net_proxy_shrink_half_height,
        max_depenetration_with_geometry_as_proxy, max_depenetration_with_pawn_as_proxy,
        nav_walking_floor_dist_tolerance
    }
    fields! { Number, u32:
        jump_max_count, max_simulation_iterations, max_jump_apex_attempts_per_simulation,
        max_saved_move_count
    }
    fields! { Flag, bool:
        use_separate_braking_friction, maintain_horizontal_ground_velocity, can_walk_off_ledges,
        can_walk_off_ledges_when_crouching, apply_gravity_while_jumping,
        use_controller_rotation_yaw, orient_rotation_to_movement, use_controller_desired_rotation,
        can_crouch, project_nav_mesh_walking, impart_base_velocity_x, impart_base_velocity_y,
        impart_base_velocity_z, impart_base_angular_velocity, ignore_base_rotation, idle_push_out,
        enable_pull_back, enable_step_up, enable_two_wall_adjust, enable_floor_snapping,
        enable_sub_stepping, enable_slope_boost_guard, enable_crease_guard, enable_depenetration,
        net_prediction, net_replay, net_enable_move_combining, net_resend_old_moves,
        sprint_in_saved_move, movement_time_discrepancy_detection,
        movement_time_discrepancy_resolution
    }
    assert_eq!(params.root_motion_mode, movement::RootMotionMode::RootMotionFromMontagesOnly);
    assert_eq!(params.network_smoothing_mode, movement::Smoothing::Exponential);
}
