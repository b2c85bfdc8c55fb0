// The Network tab's sections on what a game adds to the stock exchange: client authority, and RPCs.
import { html, nothing, type TemplateResult } from "lit";
import { setting } from "../../engine/settings.js";
import type { Run } from "../../state/run.js";
import { toggle } from "../../ui/fields.js";
import { viewTitle } from "../../ui/names.js";
import type { App } from "../app.js";
import { netLog } from "./log.js";
import { fate } from "./packet.js";

const FLAGS = [
  {
    name: "ignore_client_movement_error_checks_and_correction",
    title: "Server skips its check",
    unreal: "bIgnoreClientMovementErrorChecksAndCorrection",
    total: "unchecked",
    counted: "Moves not checked",
  },
  {
    name: "server_accept_client_authoritative_position",
    title: "Server takes the client’s position",
    unreal: "bServerAcceptClientAuthoritativePosition",
    total: "accepted",
    counted: "Positions taken",
  },
  {
    name: "client_ignore_movement_corrections",
    title: "Client ignores corrections",
    unreal: "bClientIgnoreMovementCorrections",
    total: "ignored",
    counted: "Corrections discarded",
  },
] as const;

const LISTED_RPCS = 5;

/** For the followed character, if a client owns it. The counts show flags that events set on one side too. */
export function authority(app: App, run: Run): TemplateResult | typeof nothing {
  const character = app.selection.followed;
  const { name: who, owner } = run.info.characters[character]!;
  if (owner === undefined) return nothing;
  const values = run.params(character);
  const samples =
    netLog(run)
      .frames.at(-1)
      ?.samples.map((row) => row[character]!) ?? [];
  return html`<h3>Client authority of ${who}</h3>
    <ul aria-label="Client authority">${FLAGS.map(
      ({ name, title, unreal, total, counted }) => html`<li class="field">
      ${toggle(title, setting(values, name) === true, (value) => app.changes.apply({ type: "set_param", character, name, value }))}
      <p>${unreal}<br />${counted}: <b>${samples.reduce((sum, sample) => sum + sample[total], 0)}</b></p>
    </li>`,
    )}</ul>
    <p class="aside">Full authority needs the first two. At its last check the server was ${(samples[0]?.error ?? 0).toFixed(1)} cm from the client.</p>`;
}

/** The latest packets that carried RPCs. One that was lost is followed by its repeat. */
export function rpcLog(run: Run): TemplateResult | typeof nothing {
  const recent = netLog(run).rpcs.slice(-LISTED_RPCS);
  if (recent.length === 0) return nothing;
  return html`<h3>Remote calls</h3>
    <ul aria-label="Recent RPCs">${recent.map(
      (packet) => html`<li class="aside">
      ${packet.sent.toFixed(2)} s: <b>${packet.rpcs.join(", ")}</b> ${packet.direction === "up" ? "from" : "to"}
      ${viewTitle(run.info.views[packet.view]!)}; ${fate(packet)}
    </li>`,
    )}</ul>`;
}
