// The Hunt tab: the search, what it found, and the minimizer.
import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Finding } from "../../engine/large-module.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import { numberBox, toggle } from "../../ui/fields.js";
import { keptRuns } from "../level/presets.js";
import { clamp } from "../../lib/vec.js";
import css from "./hunt.css?inline";
import { EFFORTS, type Hunted, Hunter } from "./hunter.js";
import { Pins } from "./pins.js";
import { count, counted, Minimizer } from "./minimizer.js";

const MAX_SEED = 2 ** 32 - 1;

/** Scrolls the panel to a card that has just appeared. */
function reveal(card: Element | undefined): void {
  if (card) requestAnimationFrame(() => card.scrollIntoView({ block: "nearest" }));
}

export class HuntPanel {
  readonly #hunter: Hunter;
  readonly #minimizer: Minimizer;

  static async load(app: App): Promise<HuntPanel> {
    await app.runs.useTools();
    return new HuntPanel(app);
  }

  constructor(readonly app: App) {
    const hunter = (this.#hunter = new Hunter(app));
    this.#minimizer = new Minimizer(app, (small, large) => {
      const finding = hunter.opened.get(large);
      if (finding) hunter.opened.set(small, finding);
    });
    app.styles.add(css);
    app.layers.add(new Pins(hunter));
  }

  #set(change: Partial<Pick<Hunter, "ticks" | "seed" | "showsGround" | "showsUnreached" | "pointed">>): void {
    Object.assign(this.#hunter, change);
    this.app.changed();
  }

  #controls(run: Run): TemplateResult {
    const hunter = this.#hunter;
    const { running, progress } = hunter.search;
    if (running) {
      return html`<div class="stack controls">
        <progress aria-label="Hunting" max=${hunter.ticks} value=${progress?.ticks ?? 0}></progress>
        <div class="row spread">
          <span class="aside">${progress ? `${count(Math.round(progress.area))} m² covered, ${counted(progress.findings, "fault")}` : "Surveying the level…"}</span>
          <button class="plain" aria-label="Cancel the hunt" @click=${() => hunter.search.cancel()}>Cancel</button>
        </div>
      </div>`;
    }
    const set = (seed: number): void => this.#set({ seed: clamp(Math.round(seed), 0, MAX_SEED) });
    return html`<div class="stack controls">
      <div class="segments wide" role="group" aria-label="Effort">
        ${EFFORTS.map(
          ({ name, ticks }) => html`
          <button aria-pressed=${ticks === hunter.ticks} title="${count(ticks)} ticks" @click=${() => this.#set({ ticks })}>${name}</button>`,
        )}
      </div>
      <div class="row spread">
        <button class="plain primary start" @click=${() => hunter.start(run)}>Start the hunt</button>
        <span class="row aside seed">Seed ${numberBox({ label: "Seed", unit: "", value: hunter.seed, min: 0, max: MAX_SEED, step: 1, set })}</span>
      </div>
    </div>`;
  }

  #finding(run: Run, finding: Finding, index: number): TemplateResult {
    const hunter = this.#hunter;
    const { title, summary, reason, cure, shape, position } = finding;
    const [isOpen, name] = [hunter.findingOf(run) === finding, `finding ${index + 1}, ${title}`];
    const isPinned = run === hunter.hunted?.run;
    return html`<li class="field finding" aria-current=${isOpen}
      @pointerenter=${() => this.#set({ pointed: finding })} @pointerleave=${() => this.#set({ pointed: undefined })}>
      <span class="pin">${index + 1}</span><span class="name">${title}</span>
      ${isPinned ? html`<button class="plain" aria-label="Show ${name}" @click=${() => hunter.show(finding)}>Show</button>` : nothing}
      <button class="plain" aria-label="Open ${name}" @click=${() => hunter.open(finding)}>Open</button>
      <p>${summary} ${reason ?? nothing}</p>
      ${cure ? html`<p>${cure}</p>` : nothing}
      <p>
        At ${position.map((part) => Math.round(part) + 0).join(", ")}${shape ? `, by “${shape}”` : ""}.
      </p>
      ${isOpen ? html`<div class="stack" ${ref(reveal)}>${this.#minimizer.render(run)}</div>` : nothing}
    </li>`;
  }

  #report(run: Run, { report, run: searched, setup }: Hunted): TemplateResult {
    const [hunter, { app }] = [this.#hunter, this];
    const { findings, area, ticks } = report;
    const reached = findings.filter((finding) => finding.reached).length;
    const fold = (): void => this.#set({ showsUnreached: !hunter.showsUnreached });
    const list = (from: number, to?: number) =>
      html`<ul>${findings.slice(from, to).map((finding, index) => this.#finding(run, finding, from + index))}</ul>`;
    const back = (): void => {
      app.runs.attempt(() => app.runs.switchTo(searched));
      hunter.overview();
    };
    const tools =
      run === searched
        ? html`${toggle("Ground covered", hunter.showsGround, (showsGround) => this.#set({ showsGround }))}
          <button class="plain" @click=${() => hunter.overview()}>Show all</button>`
        : app.runs.kept.includes(searched) && html`<button class="plain" @click=${back}>Back to the level</button>`;
    return html`
      <div class="row spread">
        <p class="lead" role="status">${reached > 0 ? counted(reached, "fault") : "No faults"} found${reached < findings.length ? " on foot" : ""}</p>
        <button class="link aside" @click=${() => hunter.clear()}>Clear</button>
      </div>
      <p class="aside">
        ${count(Math.round(area))} m² of ground covered in ${count(ticks)} ticks.
        ${run === searched && run.setup() !== setup ? "The scenario has changed since: hunt again to check it." : nothing}
        ${hunter.concerns(run) ? nothing : "This was in another scenario."}
      </p>
      <div class="row spread">${tools || nothing}</div>
      ${list(0, reached)}
      ${
        reached < findings.length
          ? html`<button class="plain chooser" aria-expanded=${hunter.showsUnreached} @click=${fold}>
          ${findings.length - reached} more where no bot could walk
        </button>`
          : nothing
      }
      ${
        hunter.showsUnreached && reached < findings.length
          ? html`<p class="aside">Bots were put down near these. Check that a player can get there.</p>${list(reached)}`
          : nothing
      }`;
  }

  render(run: Run): TemplateResult {
    const hunter = this.#hunter;
    return html`
      <p class="aside">
        Bots with the first character’s settings try every edge and corner. They report where one is stuck, snagged, wedged, shaken,
        thrown, crushed or left inside something, or falls through a gap.
      </p>
      ${this.#controls(run)} ${hunter.hunted ? this.#report(run, hunter.hunted) : nothing}
      ${hunter.findingOf(run) ? nothing : html`<h3>Minimize</h3><div class="stack">${this.#minimizer.render(run)}</div>`} ${keptRuns(this.app)}`;
  }
}
