//! Unreal's properties that have no setting here, so that one is not taken for a misspelling.
//!
//! The names are recalled. Only their hashes are compiled in, which are a sixth of their size.

#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    // UCharacterMovementComponent
    "GravityDirection", "DefaultWaterMovementMode", "bSweepWhileNavWalking",
    "bEnableScopedMovementUpdates", "bEnableServerDualMoveScopedMovementUpdates", "bForceMaxAccel",
    "bRunPhysicsWithNoController", "bShrinkProxyCapsule", "bNetworkSkipProxyPredictionOnNetUpdate",
    "bNetworkAlwaysReplicateTransformUpdateTimestamp", "bEnablePhysicsInteraction",
    "bTouchForceScaledToMass", "bPushForceScaledToMass", "bPushForceUsingZOffset",
    "bScalePushForceToVelocity", "StandingDownwardForceScale", "InitialPushForceFactor",
    "PushForceFactor", "PushForcePointZOffsetFactor", "TouchForceFactor", "MinTouchForce",
    "MaxTouchForce", "RepulsionForce", "bDontFallBelowJumpZVelocityDuringJump", "bNotifyApex",
    "bCheatFlying", "bCrouchMaintainsBaseLocation", "bFastAttachedMove", "bUseRVOAvoidance",
    "bRequestedMoveUseAcceleration", "bRequestedMoveWithMaxSpeed",
    "bProjectNavMeshOnBothWorldChannels", "bSlideAlongNavMeshEdge", "AvoidanceConsiderationRadius",
    "AvoidanceUID", "AvoidanceGroup", "AvoidanceEnabled", "GroupsToAvoid", "GroupsToIgnore",
    "AvoidanceWeight", "NavMeshProjectionHeightScaleUp", "NavMeshProjectionHeightScaleDown",
    "bBasedMovementIgnorePhysicsBase", "bBaseOnAttachmentRoot", "FormerBaseVelocityDecayHalfLife",
    "CrouchedSpeedMultiplier", "UpperImpactNormalScale", "bForceBraking",
    "bDeferUpdateMoveComponent", "PostPhysicsTickFunction", "PrePhysicsTickFunction",
    // Its base classes
    "NavAgentProps", "NavMovementProperties", "MovementCapabilities", "FixedPathBrakingDistance",
    "bUpdateNavAgentWithOwnersCollision", "bUseAccelerationForPaths",
    "bUseFixedBrakingDistanceForPaths", "bStopMovementAbortPaths", "bCanJump", "bCanWalk",
    "bCanSwim", "bCanFly", "AgentRadius", "AgentHeight", "AgentStepHeight", "NavAgentRadius",
    "NavAgentHeight", "NavAgentStepHeight", "NavWalkingSearchHeightScale", "PreferredNavData",
    "UpdatedComponent", "UpdatedPrimitive", "bUpdateOnlyIfRendered", "bAutoUpdateTickRegistration",
    "bTickBeforeOwner", "bAutoRegisterUpdatedComponent", "bAutoRegisterPhysicsVolumeUpdates",
    "bComponentShouldUpdatePhysicsVolume", "PrimaryComponentTick", "TickInterval", "bAutoActivate",
    "bReplicates",
    // ACharacter, APawn and AActor
    "CrouchedEyeHeight", "BaseEyeHeight", "BaseTranslationOffset", "BaseRotationOffset",
    "bUseControllerRotationPitch", "bUseControllerRotationRoll", "bSimGravityDisabled",
    "bClientCheckEncroachmentOnNetUpdate", "bCanAffectNavigationGeneration", "AutoPossessPlayer",
    "AutoPossessAI", "AIControllerClass", "bReplicateMovement", "bAlwaysRelevant",
    "bOnlyRelevantToOwner", "bNetUseOwnerRelevancy", "NetCullDistanceSquared", "NetPriority",
    "NetDormancy", "CustomTimeDilation", "SpawnCollisionHandlingMethod", "PrimaryActorTick",
    // AGameNetworkManager
    "MAXNEARZEROVELOCITYSQUARED", "CLIENTADJUSTUPDATECOST", "MoveRepSize",
    "ServerForcedUpdateHitchThreshold", "ServerForcedUpdateHitchCooldown",
    "ClientNetSendMoveThrottleAtNetSpeed", "ClientNetSendMoveThrottleOverPlayerCount",
    "ClientNetCamUpdateDeltaTime", "ClientNetCamUpdatePositionLimit", "ClientErrorUpdateRateLimit",
    "bMovementTimeDiscrepancyForceCorrectionsDuringResolution", "bUseDistanceBasedRelevancy",
    "BadPacketLossThreshold", "SeverePacketLossThreshold", "BadPingThreshold",
    "SeverePingThreshold", "AdjustedNetSpeed", "TotalNetBandwidth", "MinDynamicBandwidth",
    "MaxDynamicBandwidth", "bIsStandbyCheckingEnabled", "StandbyRxCheatTime", "StandbyTxCheatTime",
    "PercentMissingForRxStandby", "PercentMissingForTxStandby", "PercentForBadPing",
    "JoinInProgressStandbyWaitTime",
    // Physics settings, and console variables
    "DefaultDegreesOfFreedom", "p.ClientAuthorityThresholdOnBaseChange",
    "p.MaxFallingCorrectionLeash", "p.MaxFallingCorrectionLeashBuffer",
    "p.NetUsePackedMovementRPCs", "p.UseLastGoodRotationDuringCorrection",
    "p.NetEnableListenServerSmoothing", "p.NetEnableSkipProxyPredictionOnNetUpdate",
    "p.NetEnableMoveCombiningOnStaticBaseChange", "p.NetMoveCombiningAttachedLocationTolerance",
    "p.NetMoveCombiningAttachedRotationTolerance", "p.NetStationaryRotationTolerance",
    "p.NetUseClientTimestampForReplicatedTransform", "p.NetForceClientAdjustmentPercent",
    "p.NetForceClientServerMoveLossPercent", "p.NetShowCorrections", "p.NetCorrectionLifetime",
    "p.ForceJumpPeakSubstep", "p.PenetrationPullbackDistance", "p.PenetrationOverlapCheckInflation",
    "p.InitialOverlapTolerance", "p.LedgeMovement.ApplyDirectMove",
];

/// What a character has at one moment.
#[rustfmt::skip]
const STATE: &[&str] = &[
    "MovementMode", "CustomMovementMode", "GroundMovementMode", "MovementState", "Velocity",
    "Acceleration", "AnalogInputModifier", "CurrentFloor", "BasedMovement",
    "ReplicatedBasedMovement", "ReplicatedMovement", "ReplicatedMovementMode",
    "ReplicatedGravityDirection", "RequestedVelocity", "PendingImpulseToApply",
    "PendingForceToApply", "PendingLaunchVelocity", "LastUpdateLocation", "LastUpdateRotation",
    "LastUpdateVelocity", "CurrentRootMotion", "RootMotionParams", "AnimRootMotionVelocity",
    "bWantsToCrouch", "bIsCrouched", "bPressedJump", "bWasJumping", "bProxyIsJumpForceApplied",
    "JumpKeyHoldTime", "JumpForceTimeRemaining", "JumpCurrentCount", "JumpCurrentCountPreJump",
    "bJustTeleported", "bForceNextFloorCheck", "bMovementInProgress", "bPerformingJumpOff",
    "bWantsToLeaveNavWalking", "bHasRequestedVelocity", "bClientUpdating", "bNetworkUpdateReceived",
    "bNetworkMovementModeChanged", "bNetworkSmoothingComplete", "NavMeshProjectionTimer",
];

/// FNV-1a of a name's letters and digits in lower case, without the `b` of a flag or a `p.`.
const fn hash(name: &str) -> u32 {
    let mut rest = match name.as_bytes() {
        [b'b', b'A'..=b'Z' | b'_', ..] | [b'p', b'.', ..] => name.as_bytes().split_at(1).1,
        whole => whole,
    };
    let mut hash: u32 = 0x811c_9dc5;
    while let [byte, after @ ..] = rest {
        if byte.is_ascii_alphanumeric() {
            hash = (hash ^ byte.to_ascii_lowercase() as u32).wrapping_mul(0x0100_0193);
        }
        rest = after;
    }
    hash
}

const fn hashes<const COUNT: usize>(names: &[&str]) -> [u32; COUNT] {
    let (mut hashes, mut index) = ([0; COUNT], 0);
    while index < COUNT {
        hashes[index] = hash(names[index]);
        index += 1;
    }
    hashes
}

static SETTING_HASHES: [u32; SETTINGS.len()] = hashes(SETTINGS);
static STATE_HASHES: [u32; STATE.len()] = hashes(STATE);

/// If a name that is no setting is one of Unreal's, in any style, a sentence that says so.
pub(crate) fn not_modelled(name: &str) -> Option<&'static str> {
    let hash = hash(name.strip_prefix("Set").unwrap_or(name));
    if SETTING_HASHES.contains(&hash) {
        Some("Unreal has this property, but it is not modelled.")
    } else {
        STATE_HASHES
            .contains(&hash)
            .then_some("Unreal has this property, but it is state, and not modelled as a setting.")
    }
}

#[test]
fn no_setting_is_listed_and_each_name_is_known_in_every_style() {
    for info in super::ParamInfo::all() {
        assert_eq!(not_modelled(info.name).or(not_modelled(info.unreal_name)), None, "{info:?}");
    }
    for name in ["bUseRVOAvoidance", "use_rvo_avoidance", "Use RVOAvoidance", "SetGravityDirection"]
    {
        assert!(not_modelled(name).is_some(), "{name}");
    }
    assert_eq!(not_modelled("GravityDirectio"), None);
}
