//! Every setting, once: its type, default, Unreal name, unit, usual range, limits and meaning.

use super::{ParamInfo, PlaneAxis, RootMotionMode, Smoothing};
use crate::movement::Mode;
use glam::DVec3;
use std::ops::RangeInclusive;

macro_rules! params {
    ($($group:literal { $(
        $visibility:vis $name:ident: $type:ty = $default:expr, $unreal:literal
        $(, $unit:literal, $usual:expr, $limits:expr)? => $meaning:literal;
    )+ })+) => {
        /// A character's settings, with Unreal's names and class defaults.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Params {
            $($(#[doc = $meaning] $visibility $name: $type,)+)+
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($($name: $default,)+)+ }
            }
        }

        pub(super) static TABLE: &[ParamInfo] = &[$($(ParamInfo {
            name: stringify!($name),
            unreal_name: $unreal,
            group: $group,
            unit: first!($($unit,)? ""),
            // The small wasm modules go without. The page has them from `scripts/meanings.mjs`.
            meaning: if cfg!(all(feature = "wasm", not(feature = "tools"))) { "" } else { $meaning },
            usual: first!($($usual,)? 0.0..=0.0),
            limits: first!($($limits,)? 0.0..=0.0),
            slot: |params| (&mut params.$name).into(),
        },)+)+];
    };
}

macro_rules! first {
    ($first:expr $(, $rest:expr)?) => {
        $first
    };
}

/// Far above any real use, yet small enough that no product of settings overflows.
const AMOUNT: RangeInclusive<f64> = 0.0..=1e6;
const SIGNED: RangeInclusive<f64> = -1e6..=1e6;
const LENGTH: RangeInclusive<f64> = 0.0..=1e4;
const BODY: RangeInclusive<f64> = 0.5..=1e4;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const PLACE: RangeInclusive<f64> = -1e9..=1e9;
const SECONDS: RangeInclusive<f64> = 0.0..=3600.0;

params! {
    "Capsule" {
        pub capsule_radius: f64 = 34.0, "CapsuleRadius", "cm", 5.0..=100.0, BODY => "Half the body's width.";
        pub capsule_half_height: f64 = 88.0, "CapsuleHalfHeight", "cm", 20.0..=200.0, BODY => "From the centre to the tip; never less than the radius.";
    }
    "Walking" {
        pub max_walk_speed: f64 = 600.0, "MaxWalkSpeed", "cm/s", 0.0..=2000.0, AMOUNT => "Top speed on the ground, and under air control.";
        pub min_analog_walk_speed: f64 = 0.0, "MinAnalogWalkSpeed", "cm/s", 0.0..=600.0, AMOUNT => "The lowest top speed that a lightly pushed stick gives.";
        pub max_acceleration: f64 = 2048.0, "MaxAcceleration", "cm/s²", 0.0..=8192.0, AMOUNT => "Acceleration at full input.";
        pub ground_friction: f64 = 8.0, "GroundFriction", "/s", 0.0..=20.0, AMOUNT => "Grip for steering and, unless separate, for braking.";
        pub braking_deceleration_walking: f64 = 2048.0, "BrakingDecelerationWalking", "cm/s²", 0.0..=8192.0, AMOUNT => "Constant braking on the ground with no input.";
        pub braking_friction_factor: f64 = 2.0, "BrakingFrictionFactor", "", 0.0..=4.0, AMOUNT => "Multiplies friction while braking.";
        pub use_separate_braking_friction: bool = false, "bUseSeparateBrakingFriction" => "Brake with BrakingFriction instead of the mode's own friction.";
        pub braking_friction: f64 = 0.0, "BrakingFriction", "/s", 0.0..=20.0, AMOUNT => "Braking drag, when it is separate.";
        pub sprint_speed_multiplier: f64 = 1.5, "", "", 1.0..=3.0, 0.0..=1000.0 => "Multiplies MaxWalkSpeed while the sprint input is held, as a game's own code would.";
        pub maintain_horizontal_ground_velocity: bool = true, "bMaintainHorizontalGroundVelocity" => "Ramps cost no horizontal speed.";
        pub default_land_movement_mode: Mode = Mode::Walking, "DefaultLandMovementMode" => "The mode that it starts in, and takes after a teleport.";
    }
    "Steps and slopes" {
        pub max_step_height: f64 = 45.0, "MaxStepHeight", "cm", 0.0..=100.0, LENGTH => "The tallest step, and how far down the floor is followed.";
        pub(super) walkable_floor_angle: f64 = 44.765_084_671_328_424, "WalkableFloorAngle", "°", 0.0..=90.0, 0.0..=90.0 => "The steepest slope that is a floor.";
        pub(super) walkable_floor_z: f64 = 0.71, "WalkableFloorZ", "", SHARE, SHARE => "The same limit, as the z of the slope's normal.";
        pub always_check_floor: bool = true, "bAlwaysCheckFloor" => "Off, a character that stands still on a fixed shape keeps the floor that it last found.";
    }
    "Perching and ledges" {
        pub use_flat_base_for_floor_checks: bool = false, "bUseFlatBaseForFloorChecks" => "Look for the floor with a box, so that the capsule stays level at a ledge.";
        pub perch_radius_threshold: f64 = 0.0, "PerchRadiusThreshold", "cm", 0.0..=50.0, LENGTH => "Width of the capsule's rim that can't hold it on an edge. At 0, perching never runs.";
        pub perch_additional_height: f64 = 40.0, "PerchAdditionalHeight", "cm", 0.0..=200.0, LENGTH => "How much deeper than a step the ground under a perch may be.";
        pub can_walk_off_ledges: bool = true, "bCanWalkOffLedges" => "May walk over an edge.";
        pub can_walk_off_ledges_when_crouching: bool = false, "bCanWalkOffLedgesWhenCrouching" => "May do so while crouched.";
        pub ledge_check_threshold: f64 = 4.0, "LedgeCheckThreshold", "cm", 0.0..=100.0, LENGTH => "Extra depth searched for ground beside a refused ledge.";
    }
    "Jumping and falling" {
        pub jump_z_velocity: f64 = 420.0, "JumpZVelocity", "cm/s", 0.0..=1500.0, AMOUNT => "Take-off speed.";
        pub jump_max_hold_time: f64 = 0.0, "JumpMaxHoldTime", "s", 0.0..=1.0, SECONDS => "How long a held key keeps up the take-off speed.";
        pub jump_max_count: u32 = 1, "JumpMaxCount", "", 0.0..=5.0, 0.0..=1000.0 => "Jumps before landing. Walking off a ledge spends one.";
        pub jump_off_jump_z_factor: f64 = 0.5, "JumpOffJumpZFactor", "", 0.0..=2.0, 0.0..=1000.0 => "The share of JumpZVelocity in the hop off another character.";
        pub apply_gravity_while_jumping: bool = true, "bApplyGravityWhileJumping" => "Gravity acts while the jump is held.";
        pub gravity_z: f64 = -980.0, "GravityZ", "cm/s²", -3000.0..=0.0, SIGNED => "The world's gravity.";
        pub gravity_scale: f64 = 1.0, "GravityScale", "", 0.0..=4.0, -1000.0..=1000.0 => "Multiplies gravity for this character.";
        pub mass: f64 = 100.0, "Mass", "kg", 10.0..=500.0, 0.001..=1e6 => "Divides forces and impulses.";
        pub terminal_velocity: f64 = 4000.0, "TerminalVelocity", "cm/s", 0.0..=8000.0, AMOUNT => "The fastest fall.";
        pub air_control: f64 = 0.05, "AirControl", "", SHARE, 0.0..=100.0 => "The share of input that acts in the air.";
        pub air_control_boost_multiplier: f64 = 2.0, "AirControlBoostMultiplier", "", 0.0..=10.0, AMOUNT => "Multiplies air control at low speed.";
        pub air_control_boost_velocity_threshold: f64 = 25.0, "AirControlBoostVelocityThreshold", "cm/s", 0.0..=600.0, AMOUNT => "The speed below which that boost applies.";
        pub falling_lateral_friction: f64 = 0.0, "FallingLateralFriction", "/s", 0.0..=10.0, AMOUNT => "Horizontal grip in the air.";
        pub braking_deceleration_falling: f64 = 0.0, "BrakingDecelerationFalling", "cm/s²", 0.0..=4096.0, AMOUNT => "Horizontal braking in the air with no input.";
    }
    "Turning" {
        pub use_controller_rotation_yaw: bool = true, "bUseControllerRotationYaw" => "Always face the view. Turn it off to use the next two.";
        pub orient_rotation_to_movement: bool = false, "bOrientRotationToMovement" => "Turn toward the input.";
        pub use_controller_desired_rotation: bool = false, "bUseControllerDesiredRotation" => "Turn toward the view.";
        pub rotation_rate: f64 = 360.0, "RotationRate", "°/s", 0.0..=1080.0, SIGNED => "The fastest turn. A negative rate turns at once.";
    }
    "Crouching" {
        pub can_crouch: bool = false, "bCanCrouch" => "The crouch input works.";
        pub crouched_half_height: f64 = 40.0, "CrouchedHalfHeight", "cm", 20.0..=88.0, LENGTH => "The capsule's half height while crouched.";
        pub max_walk_speed_crouched: f64 = 300.0, "MaxWalkSpeedCrouched", "cm/s", 0.0..=1000.0, AMOUNT => "Top speed while crouched.";
    }
    "Swimming and flying" {
        pub max_swim_speed: f64 = 300.0, "MaxSwimSpeed", "cm/s", 0.0..=1000.0, AMOUNT => "Top speed in water.";
        pub buoyancy: f64 = 1.0, "Buoyancy", "", 0.0..=3.0, 0.0..=1000.0 => "Lift when fully under water; 1 cancels gravity.";
        pub fluid_friction: f64 = 0.3, "FluidFriction", "/s", 0.0..=10.0, AMOUNT => "Drag while swimming or flying.";
        pub braking_deceleration_swimming: f64 = 0.0, "BrakingDecelerationSwimming", "cm/s²", 0.0..=4096.0, AMOUNT => "Constant braking in water with no input.";
        pub out_of_water_z: f64 = 420.0, "OutofWaterZ", "cm/s", 0.0..=1000.0, AMOUNT => "Speed of the hop onto a bank.";
        pub max_out_of_water_step_height: f64 = 40.0, "MaxOutOfWaterStepHeight", "cm", 0.0..=150.0, LENGTH => "The highest bank that gives that hop.";
        pub jump_out_of_water_pitch: f64 = 11.25, "JumpOutOfWaterPitch", "°", -90.0..=90.0, -90.0..=90.0 => "How far up the view must point for it.";
        pub max_fly_speed: f64 = 600.0, "MaxFlySpeed", "cm/s", 0.0..=3000.0, AMOUNT => "Top speed in flight.";
        pub braking_deceleration_flying: f64 = 0.0, "BrakingDecelerationFlying", "cm/s²", 0.0..=4096.0, AMOUNT => "Constant braking in flight with no input.";
        pub max_custom_movement_speed: f64 = 600.0, "MaxCustomMovementSpeed", "cm/s", 0.0..=1000.0, AMOUNT => "Top speed in a custom mode, such as a ladder.";
    }
    "Nav walking" {
        pub project_nav_mesh_walking: bool = false, "bProjectNavMeshWalking" => "Fit the height to the real geometry under the navigation mesh.";
        pub nav_mesh_projection_interval: f64 = 0.1, "NavMeshProjectionInterval", "s", 0.0..=1.0, SECONDS => "Time between the rays that find that height.";
        pub nav_mesh_projection_interp_speed: f64 = 12.0, "NavMeshProjectionInterpSpeed", "/s", 0.0..=40.0, AMOUNT => "How fast the height eases to it; 0 snaps.";
    }
    "Platforms" {
        pub impart_base_velocity_x: bool = true, "bImpartBaseVelocityX" => "Keep a platform's speed along X on leaving it.";
        pub impart_base_velocity_y: bool = true, "bImpartBaseVelocityY" => "Keep a platform's speed along Y on leaving it.";
        pub impart_base_velocity_z: bool = true, "bImpartBaseVelocityZ" => "Keep a platform's vertical speed on leaving it.";
        pub impart_base_angular_velocity: bool = true, "bImpartBaseAngularVelocity" => "Also keep the speed that its turning gave.";
        pub ignore_base_rotation: bool = false, "bIgnoreBaseRotation" => "Do not turn with a platform.";
        pub stay_based_in_air: bool = false, "bStayBasedInAir" => "A platform goes on carrying a character that is in the air above it.";
        pub stay_based_in_air_height: f64 = 1000.0, "StayBasedInAirHeight", "cm", 0.0..=2000.0, AMOUNT => "How far above it that holds.";
    }
    "Plane constraint" {
        pub constrain_to_plane: bool = false, "bConstrainToPlane" => "Forbid motion along the plane's normal, as in a side-scroller.";
        pub plane_constraint_axis_setting: PlaneAxis = PlaneAxis::Custom, "PlaneConstraintAxisSetting" => "A world axis, in place of that normal.";
        pub plane_constraint_normal: DVec3 = DVec3::ZERO, "PlaneConstraintNormal", "", -1.0..=1.0, SIGNED => "The direction in which it can't move.";
        pub plane_constraint_origin: DVec3 = DVec3::ZERO, "PlaneConstraintOrigin", "cm", -1000.0..=1000.0, PLACE => "A point of the plane, for snapping.";
        pub snap_to_plane_at_start: bool = false, "bSnapToPlaneAtStart" => "Move it onto the plane when it spawns.";
    }
    "Root motion" {
        pub root_motion_mode: RootMotionMode = RootMotionMode::RootMotionFromMontagesOnly, "RootMotionMode" => "Which animations move the capsule.";
        pub anim_root_motion_translation_scale: f64 = 1.0, "AnimRootMotionTranslationScale", "", 0.0..=3.0, -1000.0..=1000.0 => "Multiplies the distance that a clip covers.";
        pub allow_physics_rotation_during_anim_root_motion: bool = false, "bAllowPhysicsRotationDuringAnimRootMotion" => "It can still turn toward its input or view while a clip moves it.";
    }
    "Penetration" {
        pub max_depenetration_with_geometry: f64 = 500.0, "MaxDepenetrationWithGeometry", "cm", 0.0..=1000.0, AMOUNT => "The longest single push out of the level.";
        pub max_depenetration_with_pawn: f64 = 100.0, "MaxDepenetrationWithPawn", "cm", 0.0..=200.0, AMOUNT => "The longest single push out of another character.";
    }
    "Time step" {
        pub max_simulation_time_step: f64 = 0.05, "MaxSimulationTimeStep", "s", 0.005..=0.2, 0.0005..=10.0 => "A longer frame is walked or fallen in slices.";
        pub max_simulation_iterations: u32 = 8, "MaxSimulationIterations", "", 1.0..=25.0, 1.0..=1000.0 => "The most slices in a frame; the last takes all that is left.";
        pub braking_sub_step_time: f64 = 1.0 / 33.0, "BrakingSubStepTime", "s", 0.0134..=0.05, SECONDS => "The longest slice of braking, held within 1/75 to 1/20.";
        pub max_jump_apex_attempts_per_simulation: u32 = 2, "MaxJumpApexAttemptsPerSimulation", "", 0.0..=4.0, 0.0..=100.0 => "How often a frame may be cut at the top of a jump.";
    }
    "Mechanisms" {
        pub enable_pull_back: bool = true, "" => "A blocked move stops short. Off, it ends at the contact, rounded to 32 bits as an engine's would be, so the next sweep may start inside.";
        pub enable_step_up: bool = true, "" => "An obstacle is tried as a step. Off, a knee-high step is a wall.";
        pub enable_two_wall_adjust: bool = true, "" => "A corner's two walls are weighed together. Off, each passes the capsule to the other, and it shakes.";
        pub enable_floor_snapping: bool = true, "" => "The floor is followed down as far as a step. Off, stairs and crests throw the character into the air.";
        pub enable_sub_stepping: bool = true, "" => "A long frame is cut into slices. Off, a hitch carries the character straight over a pit.";
        pub enable_slope_boost_guard: bool = true, "" => "A slide in the air gains no height. Off, a fast jump at a steep slope climbs it.";
        pub enable_depenetration: bool = true, "" => "A capsule inside something is pushed out. Off, it is stuck there.";
    }
    "Guards" {
        pub idle_push_out: bool = true, "" => "A character at rest notices overlaps, and moving shapes push and crush. Off, a moving wall sinks into it.";
        pub guard_fast_shapes: bool = true, "" => "A fast shape is met all along its way. Off, it can pass through a character between two ticks.";
        pub guard_pushed_slide: bool = true, "" => "A moving shape pushes a character over steps and along slanting walls. Off, the push goes straight or not at all.";
        pub guard_push_through: bool = true, "" => "A push-out never takes the centre through a surface. Off, a deep one can end under the floor.";
        pub guard_edge_creep: bool = true, "" => "An edge that a step-up would refuse is no floor from below. Off, the round bottom climbs higher than MaxStepHeight.";
        pub enable_crease_guard: bool = true, "" => "A slide in the air along two walls gains no height. Off, a fast character shoots up a steep gutter.";
        pub guard_two_wall_speed: bool = true, "" => "Where ramps cost speed, a two-wall climb is no longer than the move. Off, it speeds the character up.";
        pub guard_rest: bool = true, "" => "A walker that stops settles at once, and keeps still. Off, it may move for several ticks with no input.";
        pub guard_lost_floor: bool = true, "" => "A walker that loses its floor without moving falls at once. Off, the frame is used up, and the mode flickers in a ditch.";
        pub guard_apex: bool = true, "" => "A jump's top is timed by gravity alone. Off, a low TerminalVelocity makes it higher.";
        pub guard_wading_crouch: bool = true, "" => "A wader can't crouch its centre under water. Off, it swims, stands and crouches without end.";
        pub guard_base_tilt: bool = true, "" => "A platform carries the lower cap's centre. Off, it carries the tip, and a rider creeps as the deck tilts.";
        pub guard_clip_turn: bool = true, "" => "A clip's turn is added to the view. Off, bUseControllerRotationYaw undoes it.";
        pub guard_nav_edge: bool = true, "" => "A nav walker is held at the mesh's edge. Off, it walks on past it, into walls too.";
        pub guard_teleport_mode: bool = true, "" => "A teleport keeps the mode. Off, a flier starts to walk or fall.";
        pub guard_late_launch: bool = true, "" => "A launch asked for during a move is made as that move ends. Off, it waits for the next, and a correction can lose it.";
    }
    "Network: switches" {
        pub net_prediction: bool = true, "" => "The owner moves at once. Off, it waits for the server to say where it is.";
        pub net_replay: bool = true, "" => "After a correction, the moves made since are run again. Off, they are lost.";
        pub net_enable_move_combining: bool = true, "p.NetEnableMoveCombining" => "A waiting move merges with the next one if they are alike.";
        pub net_resend_old_moves: bool = true, "" => "An important move is repeated until it is acknowledged.";
        pub sprint_in_saved_move: bool = true, "" => "Sprinting travels as a flag in each move. Off, only the client knows of it.";
    }
    "Network: guards" {
        pub guard_correct_crouch: bool = true, "" => "A correction carries the crouch. Off, the client keeps its capsule and replays from the server's centre.";
        pub guard_correct_jump: bool = true, "" => "A correction carries the jump count and hold. Off, each replayed move takes them from the client's own record.";
        pub guard_correct_rotation: bool = true, "" => "A correction carries the facing, as ShouldCorrectRotation would have it. Off, it does so only during a montage.";
        pub guard_correct_root_motion: bool = true, "" => "A correction starts and ends root motion. Off, it only retimes what both sides play, and then carries no horizontal velocity.";
        pub guard_waiting_correction: bool = true, "" => "A correction is replayed before a later ack frees its moves. Off, those moves are lost.";
        pub guard_replay_view: bool = true, "" => "Each replayed move has the view that it was made with. Off, all have the present one.";
        pub guard_replay_launch: bool = true, "" => "A launch, impulse or force waits for the next new move. Off, the first replayed move uses it up.";
        pub guard_replay_triggers: bool = true, "" => "A correction and its replay report no trigger again. Off, each crossing is reported.";
        pub guard_combining: bool = true, "" => "Moves do not combine across a launch, teleport or trigger. Off, rewinding undoes it on the client.";
        pub guard_long_silence: bool = true, "" => "After a silence of half the clock's period, the server takes any timestamp. Off, it may refuse every move for as long again.";
        pub guard_base_anchor: bool = true, "" => "On a tilting base, peers compare the point that keeps its place. Off, they compare the centre, which sways.";
        pub guard_teleport_smoothing: bool = true, "" => "Other players see a teleport at once. Off, the mesh glides across a short one.";
    }
    "Network: owning client" {
        pub client_net_send_move_delta_time: f64 = 0.0166, "ClientNetSendMoveDeltaTime", "s", 0.0083..=0.2, SECONDS => "The least time between sends. A move made sooner waits.";
        pub client_net_send_move_delta_time_throttled: f64 = 0.0222, "ClientNetSendMoveDeltaTimeThrottled", "s", 0.0083..=0.2, SECONDS => "The same, with over 10 players or a slow connection.";
        pub client_net_send_move_delta_time_stationary: f64 = 0.0166, "ClientNetSendMoveDeltaTimeStationary", "s", 0.0083..=0.2, SECONDS => "The same, while standing still.";
        pub current_net_speed: f64 = 100_000.0, "CurrentNetSpeed", "B/s", 1000.0..=100_000.0, 0.0..=1e9 => "The connection's declared speed. At 10,000 or less, sends are throttled.";
        pub accel_dot_threshold_combine: f64 = 0.996, "AccelDotThresholdCombine", "", 0.5..=1.0, -1.0..=1.0 => "Moves merge only if their directions agree this well.";
        pub max_speed_threshold_combine: f64 = 10.0, "MaxSpeedThresholdCombine", "cm/s", 0.0..=600.0, AMOUNT => "And only if their speed caps are this close.";
        pub accel_dot_threshold: f64 = 0.9, "AccelDotThreshold", "", -1.0..=1.0, -1.0..=1.0 => "A move is important if its direction agrees less than this with the last acknowledged one.";
        pub accel_mag_threshold: f64 = 1.0, "AccelMagThreshold", "cm/s²", 0.0..=2048.0, AMOUNT => "Or if its acceleration differs by more than this.";
        pub max_move_delta_time: f64 = 0.125, "MaxMoveDeltaTime", "s", 0.02..=0.5, 0.001..=10.0 => "The longest move that is sent or simulated.";
        pub max_saved_move_count: u32 = 96, "MaxSavedMoveCount", "", 8.0..=256.0, 2.0..=10000.0 => "Moves kept for replay. A full buffer is emptied.";
        pub min_time_between_time_stamp_resets: f64 = 240.0, "MinTimeBetweenTimeStampResets", "s", 10.0..=600.0, 10.0..=1e6 => "The move clock drops by this much when it passes it, to keep its precision.";
    }
    "Network: server" {
        pub max_position_error_squared: f64 = 3.0, "MAXPOSITIONERRORSQUARED", "cm²", 0.0..=400.0, AMOUNT => "A larger squared error in a client's position is corrected.";
        pub network_min_time_between_client_ack_good_moves: f64 = 0.1, "NetworkMinTimeBetweenClientAckGoodMoves", "s", 0.0..=0.5, SECONDS => "The least time between acknowledgements.";
        pub network_min_time_between_client_adjustments: f64 = 0.1, "NetworkMinTimeBetweenClientAdjustments", "s", 0.0..=0.5, SECONDS => "The least time between corrections.";
        pub network_min_time_between_client_adjustments_large_correction: f64 = 0.05, "NetworkMinTimeBetweenClientAdjustmentsLargeCorrection", "s", 0.0..=0.5, SECONDS => "The same, for a large error or a wrong mode.";
        pub network_large_client_correction_distance: f64 = 15.0, "NetworkLargeClientCorrectionDistance", "cm", 0.0..=200.0, AMOUNT => "An error above this is large.";
        pub max_client_update_interval: f64 = 0.25, "MAXCLIENTUPDATEINTERVAL", "s", 0.0..=2.0, SECONDS => "After this much silence the server moves a client's character by its last input. 0 never does.";
        pub max_client_forced_update_duration: f64 = 1.0, "MaxClientForcedUpdateDuration", "s", 0.0..=5.0, SECONDS => "How long it keeps that up.";
        pub net_update_frequency: f64 = 100.0, "NetUpdateFrequency", "Hz", 1.0..=100.0, 0.01..=10000.0 => "The most updates a second that other players get; never more than the server's ticks.";
        pub min_net_update_frequency: f64 = 2.0, "MinNetUpdateFrequency", "Hz", 0.1..=30.0, 0.01..=10000.0 => "The fewest, when nothing changes.";
    }
    "Network: client authority" {
        pub ignore_client_movement_error_checks_and_correction: bool = false, "bIgnoreClientMovementErrorChecksAndCorrection" => "The server acknowledges every move unchecked. Alone, this lets the two copies drift apart.";
        pub server_accept_client_authoritative_position: bool = false, "bServerAcceptClientAuthoritativePosition" => "After a move in which it finds no error, the server takes the client's position, mode and base.";
        pub client_authorative_position: bool = false, "ClientAuthorativePosition" => "The same. Unreal sets this one for the whole game, and spells it so.";
        pub client_ignore_movement_corrections: bool = false, "bClientIgnoreMovementCorrections" => "The owner discards corrections, those on their way included.";
    }
    "Network: speed-hack guard" {
        pub movement_time_discrepancy_detection: bool = false, "bMovementTimeDiscrepancyDetection" => "Compare the time that a client claims with the server's own.";
        pub movement_time_discrepancy_resolution: bool = false, "bMovementTimeDiscrepancyResolution" => "Make a client that is ahead pay the time back.";
        pub movement_time_discrepancy_max_time_margin: f64 = 0.25, "MovementTimeDiscrepancyMaxTimeMargin", "s", 0.05..=2.0, SECONDS => "How far ahead a client may get.";
        pub movement_time_discrepancy_min_time_margin: f64 = -0.25, "MovementTimeDiscrepancyMinTimeMargin", "s", -2.0..=0.0, -3600.0..=0.0 => "How much credit it can save by being behind.";
        pub movement_time_discrepancy_resolution_rate: f64 = 1.0, "MovementTimeDiscrepancyResolutionRate", "", SHARE, SHARE => "The share of each move that is withheld until the debt is paid.";
        pub movement_time_discrepancy_drift_allowance: f64 = 0.0, "MovementTimeDiscrepancyDriftAllowance", "", SHARE, 0.0..=100.0 => "The share by which its clock may run fast for free.";
    }
    "Network: other players" {
        pub network_smoothing_mode: Smoothing = Smoothing::Exponential, "NetworkSmoothingMode" => "How the mesh catches up after an update moves the capsule.";
        pub network_simulated_smooth_location_time: f64 = 0.1, "NetworkSimulatedSmoothLocationTime", "s", 0.0..=1.0, SECONDS => "How slowly the mesh's position catches up.";
        pub network_simulated_smooth_rotation_time: f64 = 0.05, "NetworkSimulatedSmoothRotationTime", "s", 0.0..=1.0, SECONDS => "How slowly its facing catches up.";
        pub listen_server_network_simulated_smooth_location_time: f64 = 0.04, "ListenServerNetworkSimulatedSmoothLocationTime", "s", 0.0..=1.0, SECONDS => "The same for position, on a listen server.";
        pub listen_server_network_simulated_smooth_rotation_time: f64 = 0.033, "ListenServerNetworkSimulatedSmoothRotationTime", "s", 0.0..=1.0, SECONDS => "The same for facing, on a listen server.";
        pub max_client_smoothing_delta_time: f64 = 0.5, "MaxClientSmoothingDeltaTime", "s", 0.05..=2.0, SECONDS => "The longest linear blend.";
        pub network_max_smooth_update_distance: f64 = 256.0, "NetworkMaxSmoothUpdateDistance", "cm", 0.0..=1000.0, AMOUNT => "The most of one jump in position that is smoothed.";
        pub network_no_smooth_update_distance: f64 = 384.0, "NetworkNoSmoothUpdateDistance", "cm", 0.0..=1000.0, AMOUNT => "A longer jump is not smoothed at all.";
        pub net_proxy_shrink_radius: f64 = 0.01, "NetProxyShrinkRadius", "cm", 0.0..=5.0, LENGTH => "A proxy's capsule is this much thinner, so that rounding can't put it in a wall.";
        pub net_proxy_shrink_half_height: f64 = 0.01, "NetProxyShrinkHalfHeight", "cm", 0.0..=5.0, LENGTH => "And this much shorter.";
        pub max_depenetration_with_geometry_as_proxy: f64 = 100.0, "MaxDepenetrationWithGeometryAsProxy", "cm", 0.0..=1000.0, AMOUNT => "A proxy's longest push out of the level.";
        pub max_depenetration_with_pawn_as_proxy: f64 = 2.0, "MaxDepenetrationWithPawnAsProxy", "cm", 0.0..=200.0, AMOUNT => "A proxy's longest push out of another character.";
        pub nav_walking_floor_dist_tolerance: f64 = 10.0, "NavWalkingFloorDistTolerance", "cm", 0.0..=50.0, LENGTH => "A nav-walking proxy ignores a smaller error in height.";
    }
}
