// The network's controls that lie outside its tab and its diagram, and that a figure has too.
import { html, nothing, type TemplateResult } from "lit";
import type { DVec3 } from "../../engine/index.js";
import { add, heading } from "../../lib/vec.js";
import type { Scene } from "../../overlays/overlay.js";
import type { Stores } from "../../state/stores.js";
import { NETWORK } from "../../state/views.js";
import { viewTitle } from "../../ui/names.js";

/** Centimetres a second: a hop of about a metre and a half, well past the server's tolerance. */
const SHOVE = { sideways: 320, up: 260 };

/** On a standalone run this starts a two-client run beside it, and switching off goes back. */
export function toggleNetwork({ runs, views }: Stores): void {
  const on = !views.shows(NETWORK);
  views.setOverlay(NETWORK, on);
  runs.attempt((run) => {
    const standalone = runs.kept.findLast((each) => !each.networked);
    if (on && !run.networked) runs.switchTo(runs.create(run.withTwoClients(), { repeatable: true }), true);
    else if (!on && standalone) runs.switchTo(standalone);
  });
}

export function shoveButton({ camera, changes, playback, runs }: Stores, character: number): TemplateResult {
  const shove = (): void => {
    const velocity = [...add([0, 0, SHOVE.up], heading(camera.heading + 90), SHOVE.sideways)] as DVec3;
    changes.apply({ type: "shove", character, velocity });
    playback.setPlaying(true);
  };
  return html`<button class="plain" title="Push on the server only, so that the client must be corrected" @click=${shove}>
    Shove ${runs.current?.info.characters[character]?.name}
  </button>`;
}

export function paneHeading(
  stores: Stores,
  { run, picture, followed }: Scene,
  view: number,
  playable: boolean,
): TemplateResult {
  const info = run.info.views[view]!;
  const corrections = picture.views[view]!.characters.reduce((sum, character) => sum + character.corrections, 0);
  const facts = info.link
    ? `${info.link.latency_ms ?? 0} ms · ${Math.round((info.link.loss ?? 0) * 100)}% loss`
    : `${info.tick_rate} Hz`;
  return html`<div class="heading solid">
    <h2>${viewTitle(info)}</h2><span>${facts}</span>
    ${info.link ? html`<span class="count">${corrections} ${corrections === 1 ? "correction" : "corrections"}</span>` : nothing}
    ${view === 0 && playable ? shoveButton(stores, followed) : nothing}
  </div>`;
}
