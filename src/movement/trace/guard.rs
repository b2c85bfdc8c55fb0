//! Our departures from Unreal's rules, each with the setting that switches it.
// Each variant's meaning is its sentence; see `explain/guards.rs`.
#![allow(missing_docs)]

use crate::movement::Params;
use serde::Serialize;

macro_rules! guards {
    ($($variant:ident = $setting:ident,)+) => {
        /// A departure from Unreal's rules that prevents one of its faults.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Guard {
            $($variant,)+
        }

        impl Guard {
            /// The name of the setting that switches it.
            pub fn setting(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($setting),)+
                }
            }

            /// Whether these settings have it on.
            #[inline]
            pub fn is_on(self, params: &Params) -> bool {
                match self {
                    $(Self::$variant => params.$setting,)+
                }
            }
        }
    };
}

guards! {
    IdlePushOut = idle_push_out,
    FastShapes = guard_fast_shapes,
    PushedSlide = guard_pushed_slide,
    PushThrough = guard_push_through,
    EdgeCreep = guard_edge_creep,
    Crease = enable_crease_guard,
    TwoWallSpeed = guard_two_wall_speed,
    Rest = guard_rest,
    LostFloor = guard_lost_floor,
    Apex = guard_apex,
    WadingCrouch = guard_wading_crouch,
    BaseTilt = guard_base_tilt,
    ClipTurn = guard_clip_turn,
    NavEdge = guard_nav_edge,
    TeleportMode = guard_teleport_mode,
    LateLaunch = guard_late_launch,
    CorrectCrouch = guard_correct_crouch,
    CorrectJump = guard_correct_jump,
    CorrectRotation = guard_correct_rotation,
    CorrectRootMotion = guard_correct_root_motion,
    WaitingCorrection = guard_waiting_correction,
    ReplayView = guard_replay_view,
    ReplayLaunch = guard_replay_launch,
    ReplayTriggers = guard_replay_triggers,
    Combining = guard_combining,
    LongSilence = guard_long_silence,
    BaseAnchor = guard_base_anchor,
    TeleportSmoothing = guard_teleport_smoothing,
}
