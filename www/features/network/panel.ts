import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { repeat } from "lit/directives/repeat.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import { setting } from "../../engine/settings.js";
import { authority, rpcLog } from "./authority.js";
import { LinkControls } from "./conditions.js";
import { listedCorrections } from "./listed.js";
import { netLog } from "./log.js";
import { storyCard } from "./story.js";
import { viewTitle } from "../../ui/names.js";
import { shoveButton, toggleNetwork } from "./controls.js";
import { explainCorrection } from "./explain-correction.js";
import { toggle } from "../../ui/fields.js";
import { type Panel, scrollToTop } from "../panel.js";
import { keptRuns, presetCard, presetList } from "../level/presets.js";

const PRESETS = [
  "sprint-on-client-only",
  "server-knockback",
  "speed-by-rpc",
  "players-collide",
  "platform-jitter",
  "late-montage",
  "root-motion-from-everything",
  "speed-hack",
  "outage",
  "buffer-overflow",
  "combining",
  "smoothing-modes",
  "listen-server",
];

const SWITCHES = [
  {
    name: "net_prediction",
    title: "Prediction",
    why: "Without it, each key waits a round trip before anything moves.",
  },
  {
    name: "net_replay",
    title: "Replay",
    why: "Without it, a correction throws away every move made since, and causes the next.",
  },
  {
    name: "net_enable_move_combining",
    title: "Combining",
    why: "Merges like moves to save bytes. Nothing combines at 60 Hz, where a frame already outlasts the wait between sends.",
  },
  {
    name: "net_resend_old_moves",
    title: "Old-move resend",
    why: "Without it, one lost packet can lose a jump for good.",
  },
];

function corrections(app: App, run: Run): TemplateResult {
  const recent = listedCorrections(run);
  const { explained, info } = run;
  // A press pauses, so that the list holds still until the click.
  return html`<div class="corrections" role="group" aria-label="Recent corrections" @pointerdown=${() => recent.length > 0 && app.playback.setPlaying(false)}>
    ${recent.length === 0 ? html`<p class="aside">None yet. Lag alone causes none: the server has to disagree, as it does after a shove.</p>` : nothing}
    ${repeat(
      recent,
      ({ tick, character }) => `${tick} ${character}`,
      ({ tick, character, opensBurst }) => html`
      <button class="plain ${opensBurst ? "opens" : ""}" title=${opensBurst ? "The first of its burst" : nothing} aria-pressed=${explained?.tick === tick && explained.character === character} @click=${() => explainCorrection(app, tick, character)}>
        <b title=${info.characters[character]!.name}>${info.characters[character]!.name}</b> ${(tick / info.tick_rate).toFixed(2)} s
      </button>`,
    )}
  </div>`;
}

function switches(app: App, run: Run): TemplateResult {
  const values = run.params(app.selection.followed);
  return html`<ul>${SWITCHES.map(
    ({ name, title, why }) => html`<li class="field">
    ${toggle(title, setting(values, name) === true, (value) => app.changes.apply({ type: "set_param", character: undefined, name, value }))}
    <p>${why}</p>
  </li>`,
  )}</ul>`;
}

function counts(run: Run): TemplateResult {
  const totals = netLog(run).frames.at(-1)?.counts;
  const columns = ["received", "stale", "malformed", "absurd"] as const;
  return html`<table class="counts" aria-label="Packets at the server">
    <thead><tr><td></td>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
    <tbody>${run.info.views.slice(1).map(
      (view, client) => html`<tr>
      <th scope="row">${viewTitle(view)}</th>${columns.map((column) => html`<td>${totals?.[client]?.[column] ?? 0}</td>`)}
    </tr>`,
    )}</tbody>
  </table>
  <p class="aside">The server drops the last three kinds. A stale move is a repeat, or was overtaken by a later one.</p>`;
}

export class NetworkPanel implements Panel {
  readonly #link = new LinkControls();
  #listing = false;

  constructor(readonly app: App) {}

  #standalone(app: App, run: Run): TemplateResult {
    return html`
      <p class="lead">This run is standalone: there is no network.</p>
      <p class="aside">
        With two clients and a server, each client moves its own character at once, and the server checks every move when it
        arrives. You see all three worlds side by side. This run is kept for your return.
      </p>
      <div class="row"><button class="plain primary" @click=${() => toggleNetwork(app)}>Start two clients</button></div>
      <h3>Presets</h3>
      ${presetList(app, run, PRESETS)} ${keptRuns(app)}`;
  }

  render(run: Run): TemplateResult {
    const { app } = this;
    if (!run.networked) return this.#standalone(app, run);
    const list = (listing: boolean): void => {
      this.#listing = listing;
      app.changed();
    };
    const { explained } = run;
    const predicted = run.info.characters.some(({ owner }) => owner !== undefined);
    const shovable = run.info.characters.flatMap(({ owner }, character) =>
      owner !== undefined && app.views.clients.includes(owner) ? [character] : [],
    );
    const scenario = html`
      <button class="plain chooser" aria-expanded=${this.#listing} @click=${() => list(!this.#listing)}>Presets</button>
      ${this.#listing ? presetList(app, run, PRESETS, () => list(false)) : nothing}
      ${run.origin.preset || run.info.fix ? presetCard(app, run) : nothing}`;
    return html`
      ${keyed(explained ?? run, html`<div class="stack" ${ref(scrollToTop)}>${explained ? storyCard(app, run, explained) : scenario}</div>`)}
      ${
        predicted
          ? html`
        <div class="row spread"><h3>Corrections</h3><div class="row">${shovable.map((character) => shoveButton(app, character))}</div></div>
        ${corrections(app, run)}`
          : nothing
      }
      ${rpcLog(run)}
      <h3>Link</h3>
      ${this.#link.render(app, run)}
      ${predicted ? html`<h3>Why each part exists</h3>${switches(app, run)}` : nothing}
      ${authority(app, run)}
      <h3>At the server</h3>
      ${counts(run)} ${keptRuns(app)}`;
  }
}
