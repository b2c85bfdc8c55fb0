// The Start tab: what this is, and a way in for each of its three uses.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { siteAddress } from "../../lib/address.js";
import type { Run } from "../../state/run.js";
import type { App } from "../app.js";
import { fileButton } from "../import/buttons.js";
import { presetList } from "../level/presets.js";
import type { Panel } from "../panel.js";
import { embedRun, SLOGAN } from "./welcome.js";

const SYMPTOMS = ["climbs-past-the-step-height", "falls-through-the-floor", "sprint-on-client-only", "platform-jitter"];

const reveal = (section?: Element): void => queueMicrotask(() => section?.scrollIntoView({ block: "start" }));

export class StartPanel implements Panel {
  constructor(readonly app: App) {}

  /** Pauses on the next step-up, which has the most to show. */
  #explain(run: Run): void {
    const { playback, selection, tabs } = this.app;
    const track = run.track(selection.followed);
    playback.setPlaying(false);
    playback.travel(track.find("step_up", run.tick, 1) ?? track.find("step_up", run.tick, -1) ?? Math.max(run.tick, 1));
    tabs.open("Why", "tick");
  }

  render(run: Run, subject?: string): TemplateResult {
    const { app } = this;
    return html`
      <h2 class="slogan">${SLOGAN}</h2>
      <p>
        This capsule runs Unreal-style CharacterMovement, alone or over a bad network. Every sweep, floor check, step-up and
        correction is drawn, and explained.
      </p>
      <section class="use">
        <h3>Learn</h3>
        <p>Drive it yourself, and pause on any tick to read why.</p>
        <div class="row">
          <button class="plain primary" @click=${() => this.#explain(run)}>Explain a moment</button>
          <a class="plain" href=${siteAddress("course/")}>Take the course</a>
        </div>
      </section>
      <section class="use">
        <h3>Embed</h3>
        <p>Put a live figure in a post, with two lines of HTML.</p>
        <div class="row"><button class="plain" @click=${() => embedRun(app)}>Embed this run…</button></div>
      </section>
      <section class="use" ${subject === "bug" ? ref(reveal) : nothing}>
        <h3>Bring a bug</h3>
        <p>Drop or paste your game’s settings, level or recording. Then share what you find as a link.</p>
        <div class="row">
          ${fileButton(app, "Open your files…")}
          <button class="plain" @click=${() => app.tabs.open("Script")}>Write your movement</button>
        </div>
        <p class="aside">Or start from a symptom:</p>
        ${presetList(app, run, SYMPTOMS, () => app.tabs.open("Open"))}
      </section>
      <p class="aside">SweepLab is our own implementation, and is not affiliated with Epic Games.</p>`;
  }
}
