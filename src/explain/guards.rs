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
            Self::CorrectCrouch => "the correction carries the crouch. Unreal would keep the client's capsule, at the server's centre.",
            Self::CorrectJump => "the correction carries the jump count and hold. Unreal would take them from the client's own record.",
            Self::CorrectRotation => "the correction carries the facing. Unreal would keep the client's.",
            Self::CorrectRootMotion => "the correction starts or ends root motion. Unreal would only retime what both sides play.",
            Self::WaitingCorrection => "the correction is replayed before a later ack frees its moves. Unreal would lose those moves.",
            Self::ReplayView => "each replayed move has the view that it was made with. Unreal would use the present one.",
            Self::ReplayLaunch => "the launch, impulse or force waits for the next new move. Unreal would use it up in the first replayed one.",
            Self::ReplayTriggers => "the triggers that the replay crosses are not reported again. Unreal would report each crossing.",
            Self::Combining => "the move is not combined, since rewinding would undo a launch, teleport or trigger. Unreal would combine it.",
            Self::LongSilence => "after so long a silence, any timestamp is taken. Unreal would refuse one that looks old.",
            Self::BaseAnchor => "on a tilted base, the point that keeps its place is compared. Unreal would compare the centre, which sways.",
            Self::TeleportSmoothing => "the mesh is teleported with the capsule. Unreal would have it glide there.",
        })
    }
}
