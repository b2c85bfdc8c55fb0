// The Embed dialog: a live preview, and every way to take it elsewhere.
import { html, nothing, type TemplateResult } from "lit";
import { allSettings } from "../../engine/settings.js";
import { download, saveScenario } from "../files/save.js";
import type { App } from "../app.js";
import { messageOf } from "../../lib/errors.js";
import { presentationOf } from "../../state/presentation.js";
import type { Run } from "../../state/run.js";
import { choice } from "../../ui/fields.js";
import { openDialog } from "../../ui/dialog.js";
import { filmables } from "../../ui/film.js";
import { settingLabel } from "../../ui/names.js";
import { isLocal, publicAddress, siteAddress } from "../../lib/address.js";
import { scriptSettings } from "../../engine/script.js";
import embedCss from "./embed.css?inline";
import { copy, selectAll } from "../../ui/clipboard.js";
import { linkOf } from "./link.js";
import { type Attributes, elementSnippet, iframeSnippet, standalonePage } from "./snippets.js";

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
  readonly #ticks: [from: number, to: number];
  #theme = 0;
  #status = "";
  #job: AbortController | undefined;

  constructor(
    readonly app: App,
    readonly run: Run,
  ) {
    const rate = run.info.tick_rate;
    const { from, to } = app.playback.range ?? { from: run.tick / rate - REACH, to: run.tick / rate + REACH };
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
      loop: "",
      autoplay: "",
      panels: [...this.#panels, "playground"].join(" "),
      ...(sliders && { sliders }),
      ...(this.app.playback.speed !== 1 && { speed: String(this.app.playback.speed) }),
      ...(this.#theme > 0 && { theme: THEMES[this.#theme]! }),
      alt: this.run.note || this.#title,
    };
  }

  #update(change?: () => unknown): void {
    change?.();
    const attributes = this.#attributes;
    for (const name of this.preview.getAttributeNames()) if (!(name in attributes)) this.preview.removeAttribute(name);
    for (const [name, value] of Object.entries(attributes)) this.preview.setAttribute(name, value);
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

  #poster = (): Promise<void> => this.#save("poster", async () => [await this.preview.toBlob(), "png"]);

  #video = (): Promise<void> =>
    this.#save("video", async (signal) => {
      const { film } = await import("./video.js");
      const { video, extension } = await film(filmables.get(this.preview)!, signal, (share) =>
        this.#say(`Filming… ${Math.floor(share * 100)}%`),
      );
      return [video, extension];
    });

  #page = (): Promise<void> =>
    this.#save("page", async (signal) => {
      const response = await fetch(siteAddress("standalone.js"), { signal });
      if (!response.ok) throw new Error(`the server answered ${response.status}.`);
      return [standalonePage(await response.text(), this.#scenario, this.#attributes, this.#title), "html"];
    });

  #options(): TemplateResult {
    const names = [
      "",
      ...(this.run.info.fix ? ["fix"] : []),
      ...scriptSettings(this.run.script).map(({ name }) => name),
      "tick_rate",
      ...(this.run.networked ? ["latency_ms", "loss"] : []),
      ...allSettings().map(({ name }) => name),
    ];
    const tick = (
      label: string,
      at: 0 | 1,
    ): TemplateResult => html`<input type="number" min="0" step="1" aria-label=${label} .value=${String(this.#ticks[at])}
      @change=${({ target }: Event) => this.#update(() => (this.#ticks[at] = Math.max(Math.round((target as HTMLInputElement).valueAsNumber) || 0, 0)))} />`;
    const flip = (panel: string) => () => this.#update(() => this.#panels.delete(panel) || this.#panels.add(panel));
    return html`<fieldset class="options" ?disabled=${this.#job !== undefined}>
      <h3>Loop</h3>
      <div class="row">Ticks ${tick("First tick", 0)} to ${tick("Last tick", 1)}</div>
      <h3>Sliders</h3>
      ${this.#sliders.map((name, at) =>
        choice(
          `Slider ${at + 1}`,
          names.map((each) => (each ? settingLabel(each) : "None")),
          names.indexOf(name),
          (index) => this.#update(() => (this.#sliders[at] = names[index]!)),
        ),
      )}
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
        ${this.#snippet("HTML", elementSnippet(link ?? "scenario.json", attributes))}
        ${link ? this.#snippet("Iframe, where scripts are forbidden", iframeSnippet(link, attributes, this.#title)) : nothing}
      </div>
      <div class="row">
        <button class="plain" ?disabled=${busy} @click=${this.#poster}>Save poster</button>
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
