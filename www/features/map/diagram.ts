// Draws the lanes, their cards and the wires between them.
import { html, nothing, type TemplateResult } from "lit";
import type { Leg } from "../../engine/large-module.js";
import type { TickTree } from "../../state/simulated-run.js";
import type { App } from "../app.js";
import { pickEntry } from "../code/pick.js";
import { type Card, MOVEMENT, OLDER, type Station } from "./graph.js";
import { type Peer, type Wire, WIRES } from "./lanes.js";
import { stationNamed, visits } from "./lighting.js";

/** What there is to show. */
export interface Sight {
  peers: Peer[];
  /** By view. */
  trees: Map<number, TickTree>;
  /** The view whose movement code is laid out. */
  inner: number;
  legs: Leg[];
  leg: number;
}

/** The legs that stop at each station, by their index. */
function stopsOf({ peers, legs }: Sight): Map<Station, number[]> {
  const stops = new Map<Station, number[]>();
  legs.forEach((leg, index) => {
    const stations = peers.find(({ view }) => view === leg.view)?.cards.flatMap((each) => each.stations);
    const station = stationNamed(stations ?? [], leg.function);
    if (station) stops.set(station, [...(stops.get(station) ?? []), index]);
  });
  return stops;
}

/** A name may break between its words, where the lane is too narrow for it. */
const breakable = (name: string) => name.split(/(?<=[a-z_])(?=[A-Z])/).map((word) => html`${word}<wbr />`);

function card(
  app: App,
  sight: Sight,
  drawn: Card,
  tree: TickTree,
  stops: Map<Station, number[]>,
  peer?: Peer,
): TemplateResult {
  const [visited, { picked }] = [visits(drawn, tree.move.entries), app.selection];
  const pickedHere = picked?.move.view === tree.move.view && picked.tick === tree.tick ? picked.index : -1;
  const list = (stations: Station[]): TemplateResult => {
    const lastLit = stations.findLastIndex((each) => visited.has(each));
    return html`<ul>${stations.map((each, at) => item(each, at < lastLit))}</ul>`;
  };
  // The line from a caller runs past the calls that it did not make, to the last that it did.
  const item = (station: Station, isPassed: boolean): TemplateResult => {
    const [calls, legs, older] = [visited.get(station) ?? [], stops.get(station) ?? [], OLDER[station.name]];
    const isPicked = calls.includes(pickedHere);
    const pick = (): void => (isPicked ? app.selection.pick(undefined) : pickEntry(app, { ...tree, index: calls[0]! }));
    const nearest = legs.findLast((index) => index <= sight.leg) ?? legs[0];
    const badge = (index: number) =>
      html`<span class="leg ${index === sight.leg ? "current" : index < sight.leg ? "past" : ""}">${index + 1}</span>`;
    return html`<li class="${calls.length > 0 ? "lit" : ""} ${isPassed ? "passed" : ""}">
      <div class="station ${station.calls.length > 0 ? "caller" : ""} ${legs.includes(sight.leg) ? "reached" : ""}">
        <button class="line" ?disabled=${calls.length === 0} aria-pressed=${isPicked} @click=${pick}>
          <code>${breakable(station.name)}</code>${calls.length > 1 ? html` <span class="times">×${calls.length}</span>` : nothing}
          ${older ? html`<small>formerly ${older}</small>` : nothing}
        </button>${nearest === undefined ? nothing : badge(nearest)}
      </div>
      ${station.calls.length > 0 ? list(station.calls) : nothing}
    </li>`;
  };
  return html`<div role="group" class="stop ${drawn.id} ${peer?.lane ?? ""} ${visited.size > 0 ? "lit" : ""}" aria-label=${drawn.title}>
    <h4>${peer ? html`<b>${peer.title} · </b>` : nothing}${drawn.title}</h4>${list(drawn.stations)}
  </div>`;
}

function wire({ peers, trees, legs, leg }: Sight, { id, label, from, to }: Wire): TemplateResult | typeof nothing {
  const [sender, receiver] = [from, to].map(([lane]) => peers.find((peer) => peer.lane === lane));
  if (!sender || !receiver) return nothing;
  const ran = ({ view }: Peer, name: string): boolean =>
    trees.get(view)!.move.entries.some(({ text }) => text === name);
  // A followed move lights only the wires that it is on.
  const sent = legs.findIndex((each) => each.view === sender.view && each.function === from[1]);
  const taken = legs.findIndex((each, at) => at > sent && each.view === receiver.view);
  const lit =
    legs.length > 0
      ? sent >= 0 && leg >= sent && (taken < 0 || leg <= taken)
      : ran(sender, from[1]) || ran(receiver, to[1]);
  return html`<p class="wire ${id} ${lit ? "lit" : ""}"><span>${label}</span></p>`;
}

/** In the order in which a move meets them, which is also how a narrow map stacks them. */
const ORDER = ["predict", "moves", "check", "play", "reply", "replies", "settle", "states", "watch"];

export function diagram(app: App, sight: Sight): TemplateResult {
  const [{ peers, trees, inner }, stops] = [sight, stopsOf(sight)];
  const inside = (each: Card) => card(app, sight, each, trees.get(inner)!, stops);
  if (!app.runs.current?.networked) return html`<div class="cards">${peers[0]!.cards.map(inside)}</div>`;
  const parts = new Map<string, unknown>([
    ...peers.flatMap((peer) =>
      peer.cards.map((each) => [each.id, card(app, sight, each, trees.get(peer.view)!, stops, peer)] as const),
    ),
    ...WIRES.map((each) => [each.id, wire(sight, each)] as const),
  ]);
  const head = ({ lane, title, role }: Peer) => html`<p class="peer ${lane}"><span><b>${title}</b> ${role}</span></p>`;
  return html`<div class="lanes ${peers.map(({ lane }) => `with-${lane}`).join(" ")}">
      ${peers.map(head)} ${ORDER.map((id) => parts.get(id))}
    </div>
    <details class="group inside">
      <summary>Inside PerformMovement, on ${peers.find(({ view }) => view === inner)!.title}</summary>
      <div class="cards">${MOVEMENT.map(inside)}</div>
    </details>`;
}
