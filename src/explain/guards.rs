//! What each guard did, and what Unreal would have done.

use crate::movement::trace::Guard;
use std::fmt::{Display, Formatter, Result};

impl Display for Guard {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str("Guard: ")?;
        f.write_str(match self {
            Self::IdlePushOut => "it is pushed out of an overlap before it moves. Unreal would notice only in a move or a floor search.",
            Self::FastShapes => "a fast shape is followed in short steps, and pushes it on the way. Unreal would let the shape pass through.",
            Self::PushedSlide => "the shape's push goes over and along what is in its way. Unreal would push straight, or leave it inside.",
            Self::PushThrough => "the push would take its centre through a surface, so it is swept. Unreal would put it on the far side.",
            Self::EdgeCreep => "an edge that it may not step onto is not taken for the floor. Unreal would let the capsule creep up it.",
            Self::Crease => "the slide along two walls gains no height. Unreal would let them lift it.",
            Self::TwoWallSpeed => "the climb is cut to the length of the move. Unreal would turn the rest into speed.",
            Self::Rest => "it settles as it stops, and then keeps still. Unreal would go on adjusting its height in later ticks.",
            Self::LostFloor => "it lost its floor without moving, and falls at once. Unreal would use up the frame.",
            Self::Apex => "the top of the arc is timed by gravity. Unreal would time it by the speed that TerminalVelocity leaves.",
            Self::WadingCrouch => "it may not crouch under the water. Unreal would crouch, swim and stand up again.",
            Self::BaseTilt => "the tilting platform carries its lower cap's centre. Unreal would carry the tip, which creeps.",
            Self::ClipTurn => "the clip's turn is added to the view. Unreal would leave the view as it is.",
            Self::NavEdge => "it is held at the navigation mesh's edge. Unreal would let it walk past.",
            Self::TeleportMode => "it keeps its mode after the teleport. Unreal would go back to DefaultLandMovementMode.",
            Self::LateLaunch => "the launch is made as this update ends. Unreal would leave it for the next.",
        })
    }
}
