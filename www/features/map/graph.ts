// The call graph as the map lays it out: cards of functions, each under the one that calls it.
import type { Function as Name } from "../../engine/index.js";

export type Lane = "owner" | "server" | "onlooker";

/** A function, and those that it calls. */
export interface Station {
  name: Name;
  calls: Station[];
}

export interface Card {
  /** Its place in the diagram. */
  id: string;
  title: string;
  stations: Station[];
}

type Written = Name | Station;
const station = (each: Written): Station => (typeof each === "string" ? { name: each, calls: [] } : each);
const calls = (name: Name, ...called: Written[]): Station => ({ name, calls: called.map(station) });
const card = (id: string, title: string, ...first: Written[]): Card => ({ id, title, stations: first.map(station) });

/** What articles from before the packed RPCs call them. An entry has these only once its function has run. */
export const OLDER: Partial<Record<Name, string>> = {
  CallServerMovePacked: "CallServerMove",
  ServerMovePacked: "ServerMove, ServerMoveDual, ServerMoveOld",
  ServerMove_PerformMovement: "ServerMove_Implementation",
  ClientAckGoodMove_Implementation: "ClientAckGoodMove",
  ClientAdjustPosition_Implementation: "ClientAdjustPosition",
};

export const PREDICT = card(
  "predict",
  "Predict, save and send",
  calls(
    "TickComponent",
    "ConsumeInputVector",
    calls(
      "ControlledCharacterMove",
      calls(
        "ReplicateMoveToServer",
        "SetMoveFor",
        "CanCombineWith",
        "CombineWith",
        "PerformMovement",
        calls("CallServerMovePacked", "ServerMovePacked_ClientSend"),
      ),
    ),
  ),
);

export const CHECK = card(
  "check",
  "Run it again, and check",
  calls(
    "ServerMovePacked",
    calls(
      "ServerMovePacked_ServerReceive",
      calls(
        "ServerMove_HandleMoveData",
        calls(
          "ServerMove_PerformMovement",
          "VerifyClientTimeStamp",
          calls("MoveAutonomous", "PerformMovement"),
          calls("ServerMoveHandleClientError", "ServerCheckClientError"),
        ),
      ),
    ),
  ),
  "ForcePositionUpdate",
);

export const REPLY = card(
  "reply",
  "Answer, and replicate",
  calls(
    "ServerReplicateActors",
    "GatherCurrentMovement",
    calls("SendClientAdjustment", calls("ServerSendMoveResponse", "MoveResponsePacked_ServerSend")),
  ),
);

export const SETTLE = card(
  "settle",
  "Let it go, or replay",
  calls(
    "ClientMoveResponsePacked",
    calls(
      "MoveResponsePacked_ClientReceive",
      calls("ClientHandleMoveResponse", "ClientAckGoodMove_Implementation", "ClientAdjustPosition_Implementation"),
    ),
  ),
  calls("ClientUpdatePositionAfterServerUpdate", "PrepMoveFor", calls("MoveAutonomous", "PerformMovement")),
);

export const WATCH = card(
  "watch",
  "Guess, and smooth",
  calls("OnRep_ReplicatedMovement", calls("PostNetReceiveLocationAndRotation", "SmoothCorrection")),
  calls(
    "TickComponent",
    calls(
      "SimulatedTick",
      calls("SimulateMovement", "MoveSmooth"),
      "SimulatedRootMotionPositionFixup",
      "SimulateRootMotion",
      "SmoothClientPosition",
    ),
  ),
);

/** A server, for a character that it plays itself. */
export const PLAY = card(
  "play",
  "Read the input, and move",
  calls("TickComponent", "ConsumeInputVector", calls("ControlledCharacterMove", "PerformMovement")),
);

export const PUBLISH = card("reply", "Tell the players", calls("ServerReplicateActors", "GatherCurrentMovement"));

const SAFE_MOVE = calls("SafeMoveUpdatedComponent", "MoveUpdatedComponent", "ResolvePenetration");

const PERFORM = calls(
  "PerformMovement",
  "UpdateBasedMovement",
  "CheckJumpInput",
  "ApplyAccumulatedForces",
  "HandlePendingLaunch",
  "TickCharacterPose",
  calls("StartNewPhysics", "PhysWalking", "PhysFalling", "PhysNavWalking", "PhysSwimming", "PhysFlying", "PhysCustom"),
  "PhysicsRotation",
);

/** What PerformMovement does, on whichever peer. */
export const MOVEMENT: Card[] = [
  card("move", "One move", PERFORM),
  card(
    "walk",
    "On the ground",
    calls(
      "PhysWalking",
      "GetSimulationTimeStep",
      calls("CalcVelocity", "ApplyVelocityBraking"),
      "ApplyRootMotionToVelocity",
      calls("MoveAlongFloor", "ComputeGroundMovementDelta", SAFE_MOVE, "StepUp", "SlideAlongSurface"),
      calls("FindFloor", "ComputeFloorDist"),
      "GetLedgeMove",
      "AdjustFloorHeight",
    ),
  ),
  card(
    "fall",
    "In the air",
    calls(
      "PhysFalling",
      "GetSimulationTimeStep",
      "CalcVelocity",
      "ApplyRootMotionToVelocity",
      SAFE_MOVE,
      calls("IsValidLandingSpot", "FindFloor"),
      "ComputeSlideVector",
      "TwoWallAdjust",
      calls("ProcessLanded", "SetMovementMode"),
    ),
  ),
];

/** A standalone game has room for all of it in its one lane. */
export const STANDALONE: Card[] = [
  card("play", "One tick", calls("TickComponent", "ConsumeInputVector", calls("ControlledCharacterMove", PERFORM))),
  ...MOVEMENT.slice(1),
];
