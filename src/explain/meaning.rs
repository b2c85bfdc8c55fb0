//! What an event means to a reader: how much it matters, and where to learn more.

use crate::movement::trace::{
    AuthorityOutcome, CrouchOutcome, Event, FloorVerdict, JumpOutcome, LandingVerdict, Mechanism,
    NetStep, Purpose, StepRejection, StepReport,
};
use serde::Serialize;

/// Centimetres. Sliding along a wall is an accepted step-up that gains less than this.
const MIN_STEP_RISE: f64 = 1.0;

/// How much an event would interest a reader, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Interest {
    Routine,
    /// Something that acts on every tick, such as a platform.
    Steady,
    Contact,
    Deflection,
    Verdict,
    Action,
    Step,
    ModeChange,
    /// The reason for a change of mode, or something done to the character.
    Cause,
    Correction,
}

/// What the timeline marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    StepUp,
    Blocked,
    Landing,
    Perch,
    Penetration,
    Correction,
}

impl Mark {
    /// In the order of their bits.
    #[cfg(all(feature = "live", target_arch = "wasm32"))]
    pub const ALL: [Self; 6] = [
        Self::StepUp,
        Self::Blocked,
        Self::Landing,
        Self::Perch,
        Self::Penetration,
        Self::Correction,
    ];

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl StepReport {
    fn climbed(&self) -> bool {
        let rose = self.down.is_some_and(|down| down.z - self.start.z > MIN_STEP_RISE);
        self.rejection.is_none() && self.height.is_some() && rose
    }
}

impl LandingVerdict {
    fn is_landing(self) -> bool {
        matches!(self, Self::Landed | Self::Ditch | Self::Wedged)
    }
}

impl Purpose {
    /// Whether the query carries the character along, as opposed to probing.
    fn travels(self) -> bool {
        matches!(self, Self::Move | Self::Ramp | Self::Slide | Self::TwoWall)
    }

    fn lesson(self) -> &'static str {
        match self {
            Self::Move | Self::Depenetrate => "sweeps",
            Self::Ramp | Self::Slide | Self::TwoWall => "sliding",
            Self::StepUp | Self::StepForward | Self::StepDown => "stepping",
            Self::Floor | Self::FloorRetry | Self::Perch | Self::HeightAdjust | Self::Ledge => {
                "floor"
            }
            Self::Base | Self::Crouch | Self::Water | Self::Projection | Self::Custom => "modes",
        }
    }
}

impl Mechanism {
    fn setting(self) -> &'static str {
        match self {
            Self::PullBack => "enable_pull_back",
            Self::StepUp => "enable_step_up",
            Self::TwoWallAdjust => "enable_two_wall_adjust",
            Self::FloorSnapping => "enable_floor_snapping",
            Self::SubStepping => "enable_sub_stepping",
            Self::SlopeBoostGuard => "enable_slope_boost_guard",
            Self::CreaseGuard => "enable_crease_guard",
            Self::Depenetration => "enable_depenetration",
        }
    }

    fn lesson(self) -> &'static str {
        match self {
            Self::PullBack | Self::Depenetration => "sweeps",
            Self::StepUp => "stepping",
            Self::TwoWallAdjust => "sliding",
            Self::FloorSnapping => "floor",
            Self::SubStepping => "velocity",
            Self::SlopeBoostGuard | Self::CreaseGuard => "modes",
        }
    }
}

/// Centimetres. A client and the server that are this close differ only by rounding.
const SAME_PLACE: f64 = 0.1;

/// Centimetres. An update that moves a proxy less is routine: rounding, and uneven arrival.
const NOTABLE_UPDATE: f64 = 15.0;

impl Event {
    pub(crate) fn interest(&self) -> Interest {
        match *self {
            Self::Correction { .. } | Self::ServerCheck { good: false, .. } => Interest::Correction,
            Self::ClientAuthority { client, server, .. }
                if client.distance(server) > SAME_PLACE =>
            {
                Interest::Action
            }
            Self::ProxyUpdate { from, to } if from.distance(to) > NOTABLE_UPDATE => Interest::Cause,
            Self::RootMotionDropped { .. } => Interest::Step,
            Self::Overflow { .. }
            | Self::TimeWithheld { .. }
            | Self::Forced { .. }
            | Self::Network { step: NetStep::CorrectionUnmatched, .. } => Interest::Cause,
            Self::Rpc { .. }
            | Self::GameEvent { .. }
            | Self::Crushed { .. }
            | Self::Launch { .. }
            | Self::Teleport { .. }
            | Self::WaterJump { .. }
            | Self::Waterline { .. }
            | Self::Hop { .. }
            | Self::Trigger { .. }
            | Self::Jump { outcome: JumpOutcome::Jumped { .. } } => Interest::Cause,
            Self::Landing { verdict, .. } if verdict.is_landing() => Interest::Cause,
            Self::ModeChanged { .. } | Self::CustomModeChanged { .. } => Interest::ModeChange,
            Self::StepUp(step) if step.rejection.is_some() || step.climbed() => Interest::Step,
            Self::SwitchedOff { .. } | Self::PushOut { .. } => Interest::Step,
            Self::Guard { .. } | Self::Disabled => Interest::Verdict,
            Self::Force { .. } | Self::BasedInAir { distance: None, .. } => Interest::Action,
            Self::Constrained { .. } => Interest::Deflection,
            Self::Crouch { .. }
            | Self::Ledge { .. }
            | Self::Note { .. }
            | Self::Jump { .. }
            | Self::OutOfIterations { .. }
            | Self::RootMotion { .. }
            | Self::RootMotionSource { .. } => Interest::Action,
            Self::Landing { .. } | Self::TwoWall { .. } | Self::SlopeBoost { .. } => {
                Interest::Verdict
            }
            Self::Floor(report) if report.verdict != FloorVerdict::Walkable => Interest::Verdict,
            Self::Slide { .. } => Interest::Deflection,
            Self::Sweep { purpose, hit, .. } if hit.blocking && purpose.travels() => {
                Interest::Contact
            }
            Self::Carried { .. }
            | Self::Buoyancy { .. }
            | Self::Imparted { .. }
            | Self::Apex { .. }
            | Self::BasedInAir { .. }
            | Self::PhysicsVolume { .. }
            | Self::NavProjection { .. } => Interest::Steady,
            _ => Interest::Routine,
        }
    }

    pub(crate) fn mark(&self) -> Option<Mark> {
        match *self {
            Self::StepUp(step) if step.climbed() => Some(Mark::StepUp),
            Self::StepUp(step) if step.rejection.is_some() => Some(Mark::Blocked),
            Self::Landing { verdict, .. } if verdict.is_landing() => Some(Mark::Landing),
            Self::Floor(report) => {
                matches!(report.verdict, FloorVerdict::Perched | FloorVerdict::PerchRefused)
                    .then_some(Mark::Perch)
            }
            Self::PushOut { .. }
            | Self::Crushed { .. }
            | Self::SwitchedOff { mechanism: Mechanism::Depenetration } => Some(Mark::Penetration),
            Self::Correction { .. } => Some(Mark::Correction),
            _ => None,
        }
    }

    /// The setting that has most say in this decision, by its name in a scenario.
    pub fn setting(&self) -> Option<&'static str> {
        Some(match *self {
            Self::StepUp(step) => match step.rejection {
                Some(StepRejection::ObstacleForbids | StepRejection::LandingForbids) => {
                    return None;
                }
                Some(
                    StepRejection::UnwalkableFacing { .. } | StepRejection::UnwalkableHigher { .. },
                ) => "walkable_floor_angle",
                Some(StepRejection::OnRim { .. } | StepRejection::ContactTooHigh { .. }) => {
                    "capsule_radius"
                }
                _ => "max_step_height",
            },
            Self::Floor(report) => match report.verdict {
                FloorVerdict::Perched | FloorVerdict::PerchRefused => "perch_radius_threshold",
                FloorVerdict::Walkable if report.flat_base => "use_flat_base_for_floor_checks",
                FloorVerdict::None => "max_step_height",
                FloorVerdict::Penetrating => "max_depenetration_with_geometry",
                _ => "walkable_floor_angle",
            },
            Self::Landing { verdict: LandingVerdict::OnRim { .. }, .. } => "capsule_radius",
            Self::Landing { .. } => "walkable_floor_angle",
            Self::Slice { .. } => "max_simulation_time_step",
            Self::OutOfIterations { .. } => "max_simulation_iterations",
            Self::Velocity { braking: true, .. } => "braking_deceleration_walking",
            Self::Velocity { .. } => "max_acceleration",
            Self::GroundDelta { .. } => "maintain_horizontal_ground_velocity",
            Self::TwoWall { .. } => "enable_two_wall_adjust",
            Self::SlopeBoost { .. } => "enable_slope_boost_guard",
            Self::HeightAdjust { .. } => "enable_floor_snapping",
            Self::PushOut { .. } | Self::Crushed { .. } => "max_depenetration_with_geometry",
            Self::Jump { outcome: JumpOutcome::Jumped { .. } } => "jump_z_velocity",
            Self::Jump { outcome: JumpOutcome::Held { .. } } => "jump_max_hold_time",
            Self::Jump { outcome: JumpOutcome::NoneLeft { .. } } => "jump_max_count",
            Self::Apex { .. } => "max_jump_apex_attempts_per_simulation",
            Self::Ledge { .. } => "can_walk_off_ledges",
            Self::Crouch { outcome: CrouchOutcome::Crouched, .. } => "crouched_half_height",
            Self::Crouch { .. } => "capsule_half_height",
            Self::Turn { .. } => "rotation_rate",
            Self::Carried { .. } => "ignore_base_rotation",
            Self::Imparted { .. } => "impart_base_velocity_x",
            Self::Buoyancy { .. } => "buoyancy",
            Self::WaterJump { .. } => "out_of_water_z",
            Self::NavProjection { .. } => "project_nav_mesh_walking",
            Self::RootMotion { .. } => "root_motion_mode",
            Self::SwitchedOff { mechanism } => mechanism.setting(),
            Self::Guard { guard, .. } => guard.setting(),
            Self::Constrained { .. } => "constrain_to_plane",
            Self::FloorReused => "always_check_floor",
            Self::BasedInAir { .. } => "stay_based_in_air_height",
            Self::Force { .. } => "mass",
            Self::Hop { off_character: true, .. } => "jump_off_jump_z_factor",
            Self::ClientAuthority { outcome, .. } => match outcome {
                AuthorityOutcome::Unchecked => "ignore_client_movement_error_checks_and_correction",
                AuthorityOutcome::Accepted => "server_accept_client_authoritative_position",
                AuthorityOutcome::CorrectionIgnored => "client_ignore_movement_corrections",
            },
            Self::ProxyUpdate { .. } | Self::Smoothing { .. } => "network_smoothing_mode",
            Self::Overflow { .. } | Self::Network { step: NetStep::CorrectionUnmatched, .. } => {
                "max_saved_move_count"
            }
            Self::TimeWithheld { .. } => "movement_time_discrepancy_resolution_rate",
            Self::Forced { .. } => "max_client_update_interval",
            Self::ServerCheck { wrong_variable: Some(_), .. } => return None,
            Self::Correction { .. } | Self::ServerCheck { .. } => "max_position_error_squared",
            _ => return None,
        })
    }

    /// The chapter of the course that teaches it, by its file name without the extension.
    pub fn lesson(&self) -> Option<&'static str> {
        Some(match *self {
            Self::Enter { .. }
            | Self::GameEvent { .. }
            | Self::Trigger { .. }
            | Self::Teleport { .. }
            | Self::Change { .. }
            | Self::Guard { .. } => return None,
            Self::Sweep { purpose, .. }
            | Self::Line { purpose, .. }
            | Self::Overlap { purpose, .. } => purpose.lesson(),
            Self::SwitchedOff { mechanism } => mechanism.lesson(),
            Self::PushOut { .. } => "sweeps",
            Self::Slice { .. }
            | Self::OutOfIterations { .. }
            | Self::Velocity { .. }
            | Self::Input { .. }
            | Self::Turn { .. } => "velocity",
            Self::GroundDelta { .. } | Self::Slide { .. } | Self::TwoWall { .. } => "sliding",
            Self::StepUp(_) => "stepping",
            Self::Floor(_) | Self::FloorReused | Self::HeightAdjust { .. } | Self::Ledge { .. } => {
                "floor"
            }
            Self::RootMotion { .. }
            | Self::RootMotionSource { .. }
            | Self::RootMotionDropped { .. } => "root-motion",
            Self::Correction { .. }
            | Self::ServerCheck { .. }
            | Self::Rpc { .. }
            | Self::Overflow { .. }
            | Self::TimeWithheld { .. }
            | Self::Forced { .. }
            | Self::Network { .. }
            | Self::ClientAuthority { .. } => "prediction",
            Self::ProxyUpdate { .. } | Self::Smoothing { .. } => "smoothing",
            _ => "modes",
        })
    }
}
