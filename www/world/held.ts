// What a world shares with its characters, and with its server or client.
import type { DrivenWorld } from "../engine/core.js";
import { stringify } from "../engine/json.js";
import type { Act, Recording } from "./recording.js";

/** All that a snapshot restores. */
export interface Contents {
  inner: DrivenWorld;
  /** Each character's handle by its index, unless it has been removed. */
  handles: (object | undefined)[];
  recording: Recording | undefined;
  /** Once it is a server or a client: which, and how many connections a server has. */
  peer: "server" | "client" | undefined;
  connections: number;
}

export const copyOf = (contents: Contents): Contents => ({
  ...contents,
  inner: contents.inner.copy(),
  handles: [...contents.handles],
});

export class Held {
  contents: Contents | undefined;

  constructor(
    inner: DrivenWorld,
    readonly records: boolean,
    readonly traces: boolean,
  ) {
    this.contents = { inner, handles: [], recording: undefined, peer: undefined, connections: 0 };
  }

  get now(): Contents {
    if (!this.contents) throw new Error("This world has been freed.");
    return this.contents;
  }

  /** The caller may change its own values later, so they are copied. */
  record(act: Act, frame?: number): void {
    if (!this.records) return;
    const { now } = this;
    now.recording = { act: JSON.parse(stringify(act)), frame: frame ?? now.inner.frame(), earlier: now.recording };
  }
}

/** Each world's, for the other classes of this folder. */
export const heldBy = new WeakMap<object, Held>();
