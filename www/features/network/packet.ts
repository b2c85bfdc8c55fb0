import { html, type TemplateResult } from "lit";
import type { Info, Packet } from "../../engine/index.js";
import { viewTitle } from "../../ui/names.js";
import { iconButton } from "../../ui/transport.js";
import { KINDS, type PacketPlace } from "./diagram.js";

export interface OpenPacket extends PacketPlace {
  lines: string[];
}

export function fate({ sent, arrivals }: Packet): string {
  if (arrivals.length === 0) return "lost";
  const trips = arrivals.map((time) => `${((time - sent) * 1000).toFixed(0)} ms`).join(" and ");
  return arrivals.length > 1 ? `duplicated, taking ${trips}` : `takes ${trips}`;
}

/** One packet's contents. `step` goes to a neighbour, and with 0 closes the card. */
export function packetCard(info: Info, { packet, lines }: OpenPacket, step: (by: number) => void): TemplateResult {
  const { title, tone } = KINDS[packet.kind];
  return html`<section class="packet" aria-label="Packet">
    <div class="title">
      <h2><b class="tone-${tone}">${title}</b> ${packet.direction === "up" ? "from" : "to"} ${viewTitle(info.views[packet.view]!)}</h2>
      ${iconButton("Previous packet", "previous", () => step(-1))} ${iconButton("Next packet", "next", () => step(1))}
      ${iconButton("Close the packet", "cross", () => step(0))}
    </div>
    <p><b>${packet.size} bytes</b>, sent at ${packet.sent.toFixed(3)} s; ${fate(packet)}</p>
    <ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>
  </section>`;
}
