//! The functions that a trace names.
#![allow(missing_docs, non_camel_case_types)]

use serde::Serialize;

/// A function of the movement code, under Unreal's name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub enum Function {
    PerformMovement,
    SimulateMovement,
    UpdateBasedMovement,
    PhysWalking,
    PhysNavWalking,
    PhysFalling,
    PhysSwimming,
    PhysFlying,
    PhysCustom,
    MoveAlongFloor,
    SlideAlongSurface,
    StepUp,
    FindFloor,
    AdjustFloorHeight,
    IsValidLandingSpot,
    ResolvePenetration,
    GetLedgeMove,
    UnCrouch,
    // These hold what a game's hooks do.
    CanJump,
    UpdateCharacterStateBeforeMovement,
    CalcVelocity,
    OnMovementModeChanged,
    Landed,
    HandleImpact,
    UpdateCharacterStateAfterMovement,
    UpdateOverlaps,
    // The rest are only in an explanation's whole tree. First, those within a move.
    CheckJumpInput,
    ApplyAccumulatedForces,
    HandlePendingLaunch,
    TickCharacterPose,
    StartNewPhysics,
    GetSimulationTimeStep,
    ApplyVelocityBraking,
    ApplyRootMotionToVelocity,
    ComputeGroundMovementDelta,
    SafeMoveUpdatedComponent,
    MoveUpdatedComponent,
    ComputeSlideVector,
    TwoWallAdjust,
    ComputeFloorDist,
    ProcessLanded,
    SetMovementMode,
    PhysicsRotation,
    // The player's side.
    TickComponent,
    ConsumeInputVector,
    ControlledCharacterMove,
    ReplicateMoveToServer,
    SetMoveFor,
    CanCombineWith,
    CombineWith,
    CallServerMovePacked,
    ServerMovePacked_ClientSend,
    ClientMoveResponsePacked,
    MoveResponsePacked_ClientReceive,
    ClientHandleMoveResponse,
    ClientAckGoodMove_Implementation,
    ClientAdjustPosition_Implementation,
    ClientUpdatePositionAfterServerUpdate,
    PrepMoveFor,
    // The server's.
    ServerMovePacked,
    ServerMovePacked_ServerReceive,
    ServerMove_HandleMoveData,
    ServerMove_PerformMovement,
    VerifyClientTimeStamp,
    MoveAutonomous,
    ServerMoveHandleClientError,
    ServerCheckClientError,
    ForcePositionUpdate,
    ServerReplicateActors,
    GatherCurrentMovement,
    SendClientAdjustment,
    ServerSendMoveResponse,
    MoveResponsePacked_ServerSend,
    // An onlooker's.
    OnRep_ReplicatedMovement,
    PostNetReceiveLocationAndRotation,
    SmoothCorrection,
    SimulatedTick,
    MoveSmooth,
    SimulatedRootMotionPositionFixup,
    SimulateRootMotion,
    SmoothClientPosition,
}

impl Function {
    /// What articles from before the packed RPCs of Unreal 4.26 call it, with commas between.
    pub fn older_names(self) -> Option<&'static str> {
        Some(match self {
            Self::CallServerMovePacked => "CallServerMove",
            Self::ServerMovePacked => "ServerMove, ServerMoveDual, ServerMoveOld",
            Self::ServerMove_PerformMovement => "ServerMove_Implementation",
            Self::ClientAckGoodMove_Implementation => "ClientAckGoodMove",
            Self::ClientAdjustPosition_Implementation => "ClientAdjustPosition",
            _ => return None,
        })
    }
}
