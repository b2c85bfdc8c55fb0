// The Embed dialog: a live preview, and every way to take it elsewhere.
import { html, nothing, type TemplateResult } from "lit";
import { download, saveScenario } from "../files/save.js";
import type { App } from "../app.js";
import { messageOf } from "../../lib/errors.js";
import { presentationOf } from "../../state/presentation.js";
import type { Run } from "../../state/run.js";
import { choice } from "../../ui/fields.js";
import { openDialog } from "../../ui/dialog.js";
import { filmables } from "../../ui/film.js";
import { isLocal, publicAddress, siteAddress } from "../../lib/address.js";
import { controlChoice, type Group, settingGroups, variableGroups } from "../what-if/controls.js";
import { Capture } from "./capture.js";
import embedCss from "./embed.css?inline";
import { copy, selectAll } from "../../ui/clipboard.js";
import { linkOf } from "./link.js";
import { type Attributes, elementSnippet, heightOf, iframeSnippet, standalonePage } from "./snippets.js";

/** Seconds before and after the present that a figure takes in, unless a loop is set. */
const REACH = 2;
const PANELS = {
  headline: "Sentence",
  section: "Side section",
  switches: "Overlay switches",
  transport: "Play bar",
  why: "Why tree",
  map: "Map",
  packets: "Packets",
  script: "Script",
  "script-editor": "Editable script",
  state: "Variables",
  caption: "Keys and caption",
};
const THEMES = ["the reader’s", "light", "dark"];

class Embedding {
  readonly preview = document.createElement("sweep-lab");
  readonly #title: string;
  readonly #scenario: string;
  readonly #link: string | undefined;
  readonly #panels = new Set(["headline", "transport"]);
  readonly #sliders: string[];
  readonly #groups: Group[];
  readonly #ticks: [from: number, to: number];
  #theme = 0;
  #status = "";
  #refusal = "";
  #job: AbortController | undefined;

  constructor(
    readonly app: App,
    readonly run: Run,
  ) {
    const rate = run.info.tick_rate;
    const reach = run.info.steps > 0 ? Infinity : REACH;
    const { from, to } = app.playback.range ?? { from: run.tick / rate - reach, to: run.tick / rate + reach };
    const [ofRun, ...ofCharacter] = settingGroups(run);
    this.#groups = [ofRun!, ...variableGroups(run), ...ofCharacter];
    this.#ticks = [Math.max(Math.round(from * rate), 0), Math.max(Math.min(Math.round(to * rate), run.end), 1)];
    this.#sliders = [...run.whatIfSettings(0).map(({ name }) => name), "", ""].slice(0, 2);
    this.#title = run.info.name ?? "SweepLab figure";
    this.#scenario = run.presented(presentationOf(app, run));
    this.#link = linkOf(app, run).link;
    this.preview.append(
      Object.assign(document.createElement("script"), { type: "application/json", textContent: this.#scenario }),
    );
    this.#update();
  }

  get #attributes(): Attributes {
    const [[from, to], sliders] = [this.#ticks, this.#sliders.filter(Boolean).join(" ")];
    return {
      from: String(from),
      to: String(to),
      // A figure with steps waits for its reader.
      ...(this.run.info.steps === 0 && { loop: "", autoplay: "" }),
      panels: [...this.#panels, "playground"].join(" "),
      ...(sliders && { sliders }),
      ...(this.app.playback.speed !== 1 && { speed: String(this.app.playback.speed) }),
      ...(this.#theme > 0 && { theme: THEMES[this.#theme]! }),
      alt: this.run.note || this.#title,
    };
  }

  get #height(): number {
    return heightOf(this.#attributes, this.run.info.steps > 0);
  }

  #update(change?: () => unknown): void {
    change?.();
    const attributes = this.#attributes;
    for (const name of this.preview.getAttributeNames())
      if (!(name in attributes) && name !== "style") this.preview.removeAttribute(name);
    for (const [name, value] of Object.entries(attributes)) this.preview.setAttribute(name, value);
    this.preview.style.height = `${this.#height}px`;
    this.app.changed();
  }

  #say = (status: string): void => this.#update(() => (this.#status = status));

  cancel(): void {
    this.#job?.abort();
  }

  async #save(
    what: string,
    make: (signal: AbortSignal) => Promise<[content: Blob | string, extension: string]>,
  ): Promise<void> {
    const { signal } = (this.#job = new AbortController());
    this.#say(`Making the ${what}…`);
    try {
      await this.preview.ready;
      const [content, extension] = await make(signal);
      download(content, this.#title, extension);
      this.#status = `The ${what} is saved.`;
    } catch (error) {
      this.#status = signal.aborted ? "" : `Could not make the ${what}: ${messageOf(error)}`;
    }
    this.#update(() => (this.#job = undefined));
  }

  #capture(scale: number): Capture {
    return new Capture(this.preview, filmables.get(this.preview)!, scale);
  }

  #progress = (share: number): void => this.#say(`Filming… ${Math.floor(share * 100)}%`);

  #poster = (): Promise<void> =>
    this.#save("poster", async () => {
      // That waits for any marks that are still on their way.
      await this.preview.toBlob();
      const canvas = await this.#capture(devicePixelRatio).take();
      return [await new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!))), "png"];
    });

  #gif = (): Promise<void> =>
    this.#save("GIF", async (signal) => (await import("./gif.js")).gif(this.#capture(1), signal, this.#progress));

  #video = (): Promise<void> =>
    this.#save("video", async (signal) =>
      (await import("./video.js")).video(this.#capture(devicePixelRatio), signal, this.#progress),
    );

  /** A range that would run backward, or past the run's end, is refused. */
  #setTick(at: 0 | 1, input: HTMLInputElement): void {
    const [from, to] = this.#ticks.with(at, Math.round(input.valueAsNumber)) as [number, number];
    const last = Math.max(this.run.end, 1);
    const isSound = from >= 0 && from < to && to <= last;
    if (isSound) this.#ticks[at] = at === 0 ? from : to;
    input.value = String(this.#ticks[at]);
    this.#update(
      () => (this.#refusal = isSound ? "" : `The first tick must come before the last, and both from 0 to ${last}.`),
    );
  }

  #page = (): Promise<void> =>
    this.#save("page", async (signal) => {
      const response = await fetch(siteAddress("standalone.js"), { signal });
      if (!response.ok) throw new Error(`the server answered ${response.status}.`);
      return [standalonePage(await response.text(), this.#scenario, this.#attributes, this.#title), "html"];
    });

  #options(): TemplateResult {
    const tick = (
      label: string,
      at: 0 | 1,
    ): TemplateResult => html`<input type="number" min="0" step="1" aria-label=${label} .value=${String(this.#ticks[at])}
      @change=${({ target }: Event) => this.#setTick(at, target as HTMLInputElement)} />`;
    const flip = (panel: string) => () => this.#update(() => this.#panels.delete(panel) || this.#panels.add(panel));
    return html`<fieldset class="options" ?disabled=${this.#job !== undefined}>
      <h3>Loop</h3>
      <div class="row">Ticks ${tick("First tick", 0)} to ${tick("Last tick", 1)}</div>
      ${this.#refusal ? html`<p class="warning" role="alert">${this.#refusal}</p>` : nothing}
      <h3>Sliders</h3>
      ${this.#sliders.map((name, at) => controlChoice(`Slider ${at + 1}`, this.#groups, name, (chosen) => this.#update(() => (this.#sliders[at] = chosen))))}
      <h3>Panels</h3>
      <div class="checks">${Object.entries(PANELS)
        .filter(([panel]) => panel !== "packets" || this.run.networked)
        .filter(([panel]) => !/^(script|state|caption)/.test(panel) || this.run.script)
        .map(
          ([panel, title]) => html`
        <label><input type="checkbox" .checked=${this.#panels.has(panel)} @change=${flip(panel)} />${title}</label>`,
        )}</div>
      <div class="row">Theme ${choice("Theme", THEMES, this.#theme, (index) => this.#update(() => (this.#theme = index)))}</div>
      <p class="aside">The camera, overlays and speed are those behind this dialog.</p>
    </fieldset>`;
  }

  #snippet(title: string, text: string): TemplateResult {
    return html`<div class="snippet">
      <label>${title}<textarea class="code" rows="3" readonly .value=${text} @focus=${selectAll}></textarea></label>
      <button class="plain" aria-label="Copy ${title}" @click=${() => copy(text, "The snippet").then(this.#say)}>Copy</button>
    </div>`;
  }

  #offlineLimit(): TemplateResult | typeof nothing {
    if (this.run.script)
      return html`<p class="aside">An offline page can’t run a script. Use a snippet, or save a video.</p>`;
    return this.run.networked
      ? html`<p class="aside">An offline page shows corrections, but can’t tell their stories.</p>`
      : nothing;
  }

  render(): TemplateResult {
    const [link, attributes, busy] = [this.#link, this.#attributes, this.#job !== undefined];
    return html`
      <div class="embedding">${this.preview}${this.#options()}</div>
      ${
        link
          ? nothing
          : html`<p class="warning">This scenario is too large for a link. Put it beside your page as scenario.json:
        <button class="link" @click=${() => saveScenario(this.app, true)}>save the file</button>.</p>`
      }
      ${isLocal(publicAddress()) ? html`<p class="warning">The snippets point at your own machine. To publish them, deploy the site and build it with SWEEPLAB_BASE_URL set. The files below work anywhere.</p>` : nothing}
      <div class="snippets">
        ${this.#snippet("HTML", elementSnippet(link ?? "scenario.json", attributes, this.#height))}
        ${link ? this.#snippet("Iframe, where scripts are forbidden", iframeSnippet(link, attributes, this.#height, this.#title)) : nothing}
      </div>
      <div class="row">
        <button class="plain" ?disabled=${busy} @click=${this.#poster}>Save poster</button>
        <button class="plain" ?disabled=${busy} @click=${this.#gif}>Save GIF</button>
        <button class="plain" ?disabled=${busy} @click=${this.#video}>Save video</button>
        <button class="plain" ?disabled=${busy || Boolean(this.run.script)} @click=${this.#page}>Save offline page</button>
        <span class="aside" role="status">${this.#status}</span>
        ${busy ? html`<button class="link" @click=${() => this.cancel()}>Cancel</button>` : nothing}
      </div>
      ${this.#offlineLimit()}`;
  }
}

export function openEmbed(app: App): void {
  app.runs.attempt((run) => {
    const embedding = new Embedding(app, run);
    openDialog(app, {
      title: "Embed",
      css: embedCss,
      wide: true,
      render: () => embedding.render(),
      onClose: () => embedding.cancel(),
    });
  });
}
