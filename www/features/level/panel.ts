import { html, nothing, type TemplateResult } from "lit";
import { compareTools, fileButton } from "../import/buttons.js";
import { saveScenario } from "../files/save.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import type { Drafts } from "../../state/drafts.js";
import type { Exhibit } from "../../engine/index.js";
import { iconButton } from "../../ui/transport.js";
import { characterChoice } from "../../ui/fields.js";
import type { Panel } from "../panel.js";
import { keptRuns, presetCard, presetList } from "./presets.js";

const PRESETS = [
  "tour",
  "platforms-tour",
  "modes-tour",
  "flight-and-forces",
  "root-motion-modes",
  "nav-patrol",
  "ledges",
  "climbs-past-the-step-height",
  "falls-through-the-floor",
  "mode-flickers-in-a-ditch",
];

/** The built-in course's texts are frozen, and these two were written for guarded rules. */
const UNDER_UNREAL = new Map([
  [
    "Pusher and crusher",
    "That holds under guarded rules. Under Unreal’s, a moving shape is noticed only once you are inside it.",
  ],
  ["Special surfaces", "That holds under guarded rules. Under Unreal’s, you can creep up the no-step kerb."],
]);

/** Drafts other than those that are open or kept. */
function draftList(store: Drafts): TemplateResult | typeof nothing {
  const { others } = store;
  if (others.length === 0) return nothing;
  return html`<h3>Drafts in this browser</h3>
    <ul>${others.map(
      ({ id, name, saved }, at) => html`<li class="field">
      <span class="name">${name} <span class="aside">${new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</span></span>
      <button class="plain" aria-label="Open the draft ${name}" @click=${() => store.open(id, true)}>Open</button>
      ${iconButton(`Delete the draft ${name}`, "cross", () => void store.discard(others[at]!))}
    </li>`,
    )}</ul>`;
}

/** Puts the followed character at an exhibit, and hands it to the user. */
function visit({ runs, selection, respawn, driver, camera, playback }: App, { start, yaw }: Exhibit): void {
  const character = selection.followed;
  runs.attempt((run) => {
    run.apply({ type: "drive", character, forward: 0, right: 0, yaw, pitch: 0, jump: false, crouch: false });
    run.apply({ type: "teleport", character, position: start, yaw });
    respawn.setHome(run, character, start, yaw);
    driver.wake(character);
    camera.cut(yaw);
    // The teleport happens in the next tick, which a paused run would never reach.
    if (!playback.playing) run.step();
  });
}

export class LevelPanel implements Panel {
  constructor(
    readonly app: App,
    readonly drafts: Drafts,
  ) {}

  render(run: Run): TemplateResult {
    const { app } = this;
    return html`
      ${presetCard(app, run)}
      <div class="row">
        ${fileButton(app, "Open or import…")}
        <button class="plain" @click=${() => saveScenario(app)}>Save scenario</button>
      </div>
      <p class="aside">A scenario, or your own level: .glb, .gltf, .obj, or actors copied in Unreal. You can also drop or paste one, or a link. A saved scenario replays all that you did.</p>
      ${compareTools(app, run)}
      <h3>Presets</h3>
      ${presetList(app, run, PRESETS)} ${keptRuns(app)} ${draftList(this.drafts)}
      ${run.exhibits.length > 0 ? html`<h3>Exhibits</h3><div class="row">${characterChoice(app, run)}</div>` : nothing}
      <ul>${run.exhibits.map(
        (exhibit) => html`<li class="field">
        <span class="name">${exhibit.name}</span>
        <button class="plain" aria-label="Go to ${exhibit.name}" @click=${() => visit(app, exhibit)}>Go there</button>
        <p>${exhibit.description}</p>
        ${run.info.rules === "unreal" && UNDER_UNREAL.has(exhibit.name) ? html`<p class="aside">${UNDER_UNREAL.get(exhibit.name)}</p>` : nothing}
      </li>`,
      )}</ul>`;
  }
}
