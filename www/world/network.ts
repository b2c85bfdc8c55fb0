// A server and clients that exchange bytes over any transport. Packets may be lost, late, repeated or out of order.
import type { Character } from "./character.js";
import * as check from "./checks.js";
import { type Contents, type Held, heldBy } from "./held.js";
import type { World } from "./world.js";

function take(world: World): Held {
  const held = heldBy.get(world);
  if (!held) throw new TypeError("A server or a client is made from a World.");
  if (held.now.peer) throw new Error(`This world is a ${held.now.peer} already. Each needs a world of its own.`);
  if (held.records) throw new Error("Only a world with no network can record.");
  if (held.now.inner.frame() > 0) throw new Error("Make a server or a client before any character has moved.");
  return held;
}

function indicesOf({ handles }: Contents, characters: readonly (Character | number)[]): Uint32Array {
  if (!Array.isArray(characters))
    throw new TypeError("characters must be an array of characters, or of their indices.");
  return Uint32Array.from(characters, (each, at) =>
    check.index(`characters[${at}]`, each?.index ?? each, handles.length),
  );
}

function contentsOf({ now }: Held, peer: Contents["peer"]): Contents {
  if (now.peer !== peer) throw new Error(`The world has been restored to before it was this ${peer}.`);
  return now;
}

/** The authority. It moves the characters that no client controls, as they are steered. */
export class Server {
  readonly #held: Held;

  /** Takes over a world whose characters have all been spawned. A listen server smooths its remote players. */
  constructor(world: World, options: { listen?: boolean } = {}) {
    const listens = check.flag("options.listen", check.only("options", options, ["listen"]).listen);
    const { now } = (this.#held = take(world));
    now.inner.becomeServer(listens);
    now.peer = "server";
  }

  /** Adds a client that controls these characters, and gives the number of its connection. */
  connect(characters: readonly (Character | number)[]): number {
    const now = contentsOf(this.#held, "server");
    now.inner.connect(indicesOf(now, characters));
    return now.connections++;
  }

  /** Takes a client's packet, for the next tick. A bad one is dropped. */
  receive(connection: number, bytes: Uint8Array | ArrayBuffer): void {
    const { inner, connections } = contentsOf(this.#held, "server");
    inner.receive(check.index("connection", connection, connections), check.bytes(bytes));
  }

  /** Advances by `dt` seconds, and gives the packets to send. */
  tick(dt: number): { connection: number; bytes: Uint8Array }[] {
    const { inner } = contentsOf(this.#held, "server");
    return check.seconds(dt) > 0 ? inner.tick(dt).map(([connection, bytes]) => ({ connection, bytes })) : [];
  }
}

/** A player's copy of the world. It predicts its own characters, and extrapolates and smooths the others. */
export class Client {
  readonly #held: Held;

  /** Takes over a world that was built as the server's was. `characters` are those that it controls. */
  constructor(world: World, characters: readonly (Character | number)[]) {
    const { now } = (this.#held = take(world));
    now.inner.becomeClient(indicesOf(now, characters));
    now.peer = "client";
  }

  /** Takes the server's packet, for the next tick. A bad one is dropped. */
  receive(bytes: Uint8Array | ArrayBuffer): void {
    contentsOf(this.#held, "client").inner.receive(0, check.bytes(bytes));
  }

  /** Advances by `dt` seconds, and gives the packet to send, if there is one. */
  tick(dt: number): Uint8Array | undefined {
    const { inner } = contentsOf(this.#held, "client");
    return check.seconds(dt) > 0 ? inner.tick(dt)[0]?.[1] : undefined;
  }
}
