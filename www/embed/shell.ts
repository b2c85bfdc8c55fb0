import { html, nothing, render, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { type Options, playgroundLink } from "./options.js";
import { ExplainedTick } from "../state/explained-tick.js";
import type { App } from "../features/app.js";
import { paneHeading } from "../features/network/controls.js";
import type { ScriptControls } from "../features/script/controls.js";
import type { Panel } from "../features/panel.js";
import { NETWORK } from "../state/views.js";
import { OnDemand } from "../ui/on-demand.js";
import type { Probe } from "./probe.js";
import type { Run } from "../state/run.js";
import type { PacketView } from "../features/network/packet-view.js";
import { traced } from "../overlays/layers.js";
import type { Scene } from "../overlays/overlay.js";
import { FONT, paletteCss } from "../lib/palette.js";
import type { Rect } from "../render/lens.js";
import type { Timeline } from "../features/timeline/timeline.js";
import baseCss from "../ui/base.css?inline";
import { cameras, legend, messages, switches, touchControls } from "./controls.js";
import { description } from "./describe.js";
import layoutCss from "./layout.css?inline";
import type { drawSection } from "../overlays/section/section.js";
import { caption, headline, rulesLabel, status } from "./readouts.js";
import { iconButton, transport } from "../ui/transport.js";

/** CSS pixels of width from which the panel, and the legend, start open. */
const ROOMY_WIDTH = 1100;
/** CSS pixels of width under which the panel lies below the picture, as in layout.css. */
const STACKED_WIDTH = 760;
/** CSS pixels of height from which the packet diagram, and the plots, start open and still leave the views room.
 * Two-client lag is about its views, so there the diagram asks for more. */
const ROOMY_HEIGHT = { packets: 620, besideViews: 900, plots: 800, both: 1060 };

/** Seconds of the new run for which Reset's way back stays over the picture. */
const RESET_TOAST = 4;

/** Where the controls have left room for the picture. */
export interface Layout {
  size: Rect;
  panes: Rect[];
  obstacles: Rect[];
  section: { canvas: HTMLCanvasElement; size: Rect; draw: typeof drawSection | undefined } | undefined;
}

/** What the full page adds to the shell. */
export interface Page {
  header(): TemplateResult;
  /** In place of the usual caption. */
  caption(run: Run): TemplateResult | undefined;
  underPicture(run: Run, panelOpen: boolean): unknown;
  loadSidePanel(): Promise<Panel>;
}

/** Everything in the element's shadow tree. */
export class Shell {
  readonly picture = Object.assign(document.createElement("div"), {
    className: "picture",
    tabIndex: 0,
    role: "application",
  });
  readonly canvas = this.picture.appendChild(document.createElement("canvas"));
  /** The parts that this frame shows, of those that are fetched on demand. */
  packets: PacketView | undefined;
  timeline: Timeline | undefined;
  #script: ScriptControls | undefined;
  #page: Page | undefined;
  readonly #parts = new Map<string, OnDemand<unknown>>();
  readonly #explained = new ExplainedTick();
  #panelOpen: boolean | undefined;
  #roomy: boolean | undefined;

  constructor(
    readonly root: ShadowRoot,
    readonly app: App,
    readonly options: Options,
  ) {
    app.styles.add(`${paletteCss()}.lab{font-family:var(--sweeplab-font,${FONT})}`, baseCss, layoutCss);
    this.picture.ariaLabel = "The level";
    this.picture.setAttribute("aria-describedby", "about");
    for (const type of ["focus", "blur"]) this.picture.addEventListener(type, () => app.changed());
    // A clicked button would keep the focus, and take the next Space for itself.
    root.addEventListener("click", (event) => {
      const clicked =
        (event as MouseEvent).detail > 0 && (event.target as Element).closest("button, summary, [type=checkbox]");
      if (clicked && this.#shows("caption") && !clicked.closest("dialog")) this.picture.focus({ preventScroll: true });
    });
    // So would a menu. One that is worked from the keyboard keeps it.
    let pointed = false;
    for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, () => (pointed = type !== "keydown"));
    root.addEventListener("change", ({ target }) => {
      if (pointed && (target as Element).matches("select:not(dialog *)") && this.#shows("caption"))
        this.picture.focus({ preventScroll: true });
    });
  }

  /** Whether the keys and the wheel are ours. */
  readonly engaged = (): boolean => this.app.isPlayground || this.root.activeElement === this.picture;

  usePage(page: Page): void {
    this.#page = page;
    this.app.changed();
  }

  /** A part that is fetched the first time that it is asked for. Undefined until it has come. */
  #part<T>(name: string, load: () => Promise<T>): T | undefined {
    const settled = (failed: boolean): void =>
      failed
        ? this.app.notices.refuse(`The ${name} could not be fetched. Check the connection, then reload the page.`)
        : this.app.changed();
    if (!this.#parts.has(name)) this.#parts.set(name, new OnDemand(load, settled));
    return this.#parts.get(name)!.get() as T | undefined;
  }

  #shows(panel: string): boolean {
    return this.app.isPlayground ? panel !== "headline" && panel !== "state" : this.options.panels.has(panel);
  }

  /** With nothing else along the top, the way to the playground goes below, and leaves the picture clear. */
  get #linksFromTransport(): boolean {
    return this.#shows("transport") && !this.#shows("switches") && !this.#shows("cameras");
  }

  get #showsCode(): boolean {
    return !BUILD_STANDALONE && (this.#shows("script") || this.#shows("script-editor"));
  }

  #aside(run: Run): unknown {
    const [{ app }, page] = [this, this.#page];
    if (app.isPlayground) return page && this.#part("side panel", () => page.loadSidePanel())?.render(run);
    const code =
      !BUILD_STANDALONE && this.#showsCode
        ? this.#part("script panel", async () => (await import("../features/script/alone.js")).scriptAlone(app))
        : undefined;
    const why = this.#shows("why")
      ? this.#part("Why panel", async () => (await import("../features/why/alone.js")).whyAlone(app))
      : undefined;
    return [code?.(run, this.#shows("script-editor")), why?.render(run)];
  }

  /** The playground has it in the side panel. */
  get #showsMap(): boolean {
    return !this.app.isPlayground && this.#shows("map");
  }

  #map(run: Run): unknown {
    const { app } = this;
    if (!this.#showsMap) return nothing;
    return this.#part("map", async () => (await import("../features/map/alone.js")).mapAlone(app))?.render(run);
  }

  get #sectionDrawer(): typeof drawSection | undefined {
    return this.#part("side section", () => import("../overlays/section/section.js"))?.drawSection;
  }

  #reset = (): void => {
    const { changes, isPlayground } = this.app;
    if (changes.reset() && isPlayground) changes.offerUndo("Started again.", RESET_TOAST);
  };

  #chooseParts(scene: Scene | undefined, panelOpen: boolean): void {
    const { app } = this;
    const { clientWidth: width, clientHeight: height } = this.root.host;
    const stacked = width < STACKED_WIDTH;
    const isRoomy = (least: number): boolean =>
      app.isPlayground ? !stacked && height >= least : this.options.panels.has("plots");
    // A phone has room for the panel or the diagram, and then for one view.
    const wantsPackets =
      scene && app.views.shows(NETWORK) && (this.#shows("packets") || app.views.comparing) && !(stacked && panelOpen);
    this.packets = wantsPackets
      ? this.#part("packet diagram", async () => {
          const { PacketView } = await import("../features/network/packet-view.js");
          return new PacketView(app);
        })
      : undefined;
    const isLagDemo = scene?.run.origin.repeatable && !scene.run.origin.preset;
    if (this.packets) this.packets.hasRoom = isRoomy(isLagDemo ? ROOMY_HEIGHT.besideViews : ROOMY_HEIGHT.packets);
    this.timeline =
      scene && this.#shows("timeline")
        ? this.#part("timeline", async () => {
            const { Timeline } = await import("../features/timeline/timeline.js");
            return new Timeline(app);
          })
        : undefined;
    if (!BUILD_STANDALONE && scene?.run.script)
      this.#script = this.#part("script’s controls", async () => {
        const { ScriptControls } = await import("../features/script/controls.js");
        return new ScriptControls(app);
      });
    this.timeline?.setRoom(isRoomy(this.packets?.open ? ROOMY_HEIGHT.both : ROOMY_HEIGHT.plots));
    app.views.setCramped(stacked && (panelOpen || this.packets?.open === true || this.#showsMap));
  }

  #heading(scene: Scene, view: number): TemplateResult | typeof nothing {
    if (!this.app.views.shows(NETWORK)) return nothing;
    return this.app.views.comparing && this.packets
      ? this.packets.comparisonHeading(scene, view)
      : paneHeading(this.app, scene, view, this.#shows("caption"));
  }

  #togglePanel = (): void => {
    this.#panelOpen = !this.#panelOpen;
    this.app.changed();
  };

  #caption(scene: Scene, probe: Probe | undefined): TemplateResult | typeof nothing {
    const { app } = this;
    const own = this.#page?.caption(scene.run);
    if (own) return own;
    if (this.#shows("headline"))
      return headline(app, this.#explained.choose(app, scene.run, app.selection.inspectedView), probe?.sentence);
    return this.#shows("caption") ? caption(app, scene, this.engaged(), this.#script?.hint()) : nothing;
  }

  #overPicture(scene: Scene, probe: Probe | undefined): TemplateResult {
    const { app } = this;
    const views = app.views.onStage;
    const when = (shown: boolean, part: () => unknown): unknown => (shown ? part() : nothing);
    const variables = (view: number) =>
      when(this.#shows("state"), () => this.#script?.variables(scene.run, view, scene.followed));
    return html`
      <div class="panes">
        ${views.map((view) => html`<div class="pane">${this.#heading(scene, view)}${when(app.views.shows(NETWORK), () => variables(view))}</div>`)}
      </div>
      <div class="top">
        ${when(app.isPlayground, () => html`<h1 class="solid">Sweep<span>Lab</span></h1>`)} ${when(this.#shows("switches"), () => switches(app))}
        <div class="tools solid">
          ${when(this.#shows("cameras") && !app.isPlayground, () => cameras(app))} ${this.#page?.header()}
          ${app.isPlayground ? iconButton("Side panel", "panel", this.#togglePanel) : when(!this.#linksFromTransport, () => playgroundLink(app, this.options))}
        </div>
      </div>
      <div class="corners">
        <div class="lookout">
          ${when(app.isPlayground, () => cameras(app))} ${when(this.#shows("status") && !app.views.shows(NETWORK), () => status(scene))}
          ${when(this.#shows("status"), () => rulesLabel(app, scene))} ${when(!app.views.shows(NETWORK), () => variables(scene.view))}
        </div>
        ${when(this.#shows("section") && (app.views.shows("floor") || scene.focus !== undefined), () => traced?.sectionCard(scene))}
        ${this.#caption(scene, probe)} ${when(this.#shows("legend"), () => legend(app, this.#roomy === true && views.length === 1))}
        ${when(this.engaged() && this.#shows("caption") && !this.options.probe, () => touchControls(app, this.#script?.buttons()))}
      </div>`;
  }

  #poster(): TemplateResult {
    const { poster, alt } = this.options;
    return html`<div class="loading" part="poster"><slot name="poster">
      ${poster ? html`<img src=${poster} alt=${alt ?? ""} loading="lazy" />` : html`<p>${alt ?? "Loading…"}</p>`}
    </slot></div>`;
  }

  /** `scene` is the followed character's own view, when there is a run to show. */
  render(scene: Scene | undefined, probe?: Probe): Layout {
    const { app, options } = this;
    const width = this.root.host.clientWidth;
    if (width > 0) {
      this.#panelOpen ??= width >= ROOMY_WIDTH;
      this.#roomy = width >= ROOMY_WIDTH;
    }
    if (app.tabs.wanted) this.#panelOpen = true;
    const panelOpen =
      (app.isPlayground ? this.#panelOpen === true : this.#shows("why") || this.#showsCode) &&
      !app.notices.fault?.crashed;
    this.#chooseParts(scene, panelOpen);
    const sliders =
      scene && options.sliders.length > 0
        ? this.#part("sliders", () => import("../features/what-if/sliders.js"))
        : undefined;
    const steps =
      scene && scene.run.info.steps > 0
        ? this.#part("steps", async () => new (await import("./steps.js")).Steps(app))
        : undefined;
    const [networked, { packets, timeline }] = [app.views.shows(NETWORK), this];
    // Panels ask the core for things as they are made, so they wait for a run.
    const aside = panelOpen && app.runs.current ? this.#aside(app.runs.current) : undefined;
    const content = html`<div class="lab ${app.camera.fixed ? "fixed" : ""} ${networked ? "split" : ""} ${networked && app.views.comparing ? "comparing" : ""}">
      <div class="stage" part="stage" aria-busy=${app.runs.current?.goal !== undefined && !app.notices.fault}>
        ${this.picture} ${scene ? this.#overPicture(scene, probe) : nothing}
        ${app.runs.current || app.notices.fault ? nothing : this.#poster()} ${messages(app, scene && this.#script?.stopNotice(scene.run))} ${description(app, scene, options.alt, this.engaged())}
      </div>
      ${scene && steps?.render(scene.run)} ${scene && this.#page?.underPicture(scene.run, panelOpen)} ${panelOpen ? html`<div class="side" part="panel">${aside}</div>` : nothing}
      ${scene && packets && this.#shows("packets") ? packets.render(scene.run, !(panelOpen && app.isPlayground)) : nothing}
      ${scene && this.#map(scene.run)} ${scene && sliders?.sliders(app, scene.run, options.sliders, options.host)} ${scene && timeline?.render(scene.run, this.engaged)}
      ${this.#shows("transport") ? transport(app, this.#reset, scene && timeline?.controls(scene.run), this.#linksFromTransport ? playgroundLink(app, options) : nothing) : nothing}
      ${keyed(app.dialogs.current, app.dialogs.current?.render())}
    </div>`;
    render(content, this.root);
    return this.#measure();
  }

  #measure(): Layout {
    const origin = this.picture.getBoundingClientRect();
    // Undoes any CSS scaling of the host.
    const scale = origin.width / this.picture.offsetWidth || 1;
    const rectOf = (element: Element): Rect => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: (x - origin.x) / scale, y: (y - origin.y) / scale, width: width / scale, height: height / scale };
    };
    const all = (selector: string) => [...this.root.querySelectorAll(selector)].map(rectOf);
    const canvas = this.root.querySelector<HTMLCanvasElement>(".section canvas");
    return {
      size: rectOf(this.picture),
      panes: all(".pane"),
      obstacles: all(".solid").filter(({ width }) => width > 0),
      section: canvas?.offsetWidth ? { canvas, size: rectOf(canvas), draw: this.#sectionDrawer } : undefined,
    };
  }
}
