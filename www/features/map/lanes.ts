// Which peers the map has for a character, and what passes between them.
import type { Run } from "../../state/run.js";
import { viewTitle } from "../../ui/names.js";
import { type Card, CHECK, type Lane, PLAY, PREDICT, PUBLISH, REPLY, SETTLE, STANDALONE, WATCH } from "./graph.js";
import type { Function as Name } from "../../engine/index.js";

export interface Peer {
  lane: Lane;
  view: number;
  title: string;
  role: string;
  cards: Card[];
}

/** A packet's way from one card to another. It is lit when the first function sends one, or the second takes one. */
export interface Wire {
  id: string;
  label: string;
  from: [Lane, Name];
  to: [Lane, Name];
}

export const WIRES: Wire[] = [
  { id: "moves", label: "move", from: ["owner", "ServerMovePacked_ClientSend"], to: ["server", "ServerMovePacked"] },
  {
    id: "replies",
    label: "reply",
    from: ["server", "MoveResponsePacked_ServerSend"],
    to: ["owner", "ClientMoveResponsePacked"],
  },
  {
    id: "states",
    label: "state",
    from: ["server", "GatherCurrentMovement"],
    to: ["onlooker", "OnRep_ReplicatedMovement"],
  },
];

/** Of several onlookers, the one that is being looked into, or else the first. */
export function peersOf({ info, networked }: Run, character: number, explained: number): Peer[] {
  const owner = info.characters[character]!.owner ?? 0;
  const watches = (view: number): boolean => view > 0 && view !== owner;
  const onlooker = watches(explained) ? explained : [...info.views.keys()].find(watches);
  const peer = (lane: Lane, view: number, role: string, ...cards: Card[]): Peer => ({
    lane,
    view,
    title: viewTitle(info.views[view]!),
    role,
    cards,
  });
  if (!networked) return [peer("server", 0, "Authority", ...STANDALONE)];
  return [
    ...(owner > 0 ? [peer("owner", owner, "Owner", PREDICT, SETTLE)] : []),
    owner > 0 ? peer("server", 0, "Authority", CHECK, REPLY) : peer("server", 0, "Authority", PLAY, PUBLISH),
    ...(onlooker === undefined ? [] : [peer("onlooker", onlooker, "Onlooker", WATCH)]),
  ];
}
