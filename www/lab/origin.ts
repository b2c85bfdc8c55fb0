import type { ParamValue } from "../engine.js";
import type { UndoStack } from "./undo.js";

/** Where a run came from. It outlasts a restart. */
export interface Origin {
  /** A click would make it again, so it need not be kept unless it has been played. */
  repeatable: boolean;
  preset?: string;
  /** Each character's settings as first opened, if the scenario has a fix that may be switched off again. */
  unfixed?: ParamValue[][];
  undo?: UndoStack;
  /** What the sender of a link says about it. */
  note?: string | undefined;
  /** Playing pauses where the recording ends. */
  finite?: boolean;
  /** The draft that it is saved as. */
  draft?: string;
}
