//! The characters of well-known projects, as text for the reader of pasted settings.

use serde::Serialize;

/// What the character of Unreal 5's third-person template changes, as text for [`Pasted::read`](super::Pasted::read).
pub const THIRD_PERSON: &str = "CapsuleRadius=42\nCapsuleHalfHeight=96\nMaxWalkSpeed=500\nMinAnalogWalkSpeed=20\n\
    BrakingDecelerationWalking=2000\nJumpZVelocity=700\nAirControl=0.35\nBrakingDecelerationFalling=1500\n\
    bUseControllerRotationYaw=False\nbOrientRotationToMovement=True\nRotationRate=(Pitch=0,Yaw=500,Roll=0)\n";

/// A character's settings, ready to paste.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Preset {
    /// Its name on the command line.
    pub name: &'static str,
    /// Its name in the page.
    pub title: &'static str,
    /// Its numbers are from public descriptions, and vary between engine versions.
    pub approximate: bool,
    /// What it changes from the class defaults.
    pub text: &'static str,
}

const fn approximate(name: &'static str, title: &'static str, text: &'static str) -> Preset {
    Preset { name, title, approximate: true, text }
}

/// Every preset.
pub const PRESETS: &[Preset] = &[
    Preset { name: "defaults", title: "Class defaults", approximate: false, text: "" },
    approximate("third-person", "Third-person template", THIRD_PERSON),
    approximate(
        "first-person",
        "First-person template",
        "CapsuleRadius=34\nCapsuleHalfHeight=96\nAirControl=0.5\nBrakingDecelerationFalling=1500\n",
    ),
    approximate(
        "lyra",
        "Lyra",
        "CapsuleRadius=40\nCapsuleHalfHeight=90\nMaxAcceleration=2400\nBrakingDecelerationWalking=1400\n\
         BrakingFrictionFactor=1\nRotationRate=(Pitch=0,Yaw=720,Roll=0)\nCrouchedHalfHeight=65\n\
         bCanCrouch=True\nbCanWalkOffLedgesWhenCrouching=True\n",
    ),
    approximate(
        "game-animation-sample",
        "Game Animation Sample",
        "MaxWalkSpeed=500\nMaxAcceleration=800\nGroundFriction=5\nBrakingDecelerationWalking=1500\n\
         MinAnalogWalkSpeed=150\nPerchRadiusThreshold=20\nbUseFlatBaseForFloorChecks=True\n",
    ),
];
