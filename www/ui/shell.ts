import { html, nothing, render, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { type Figure, playgroundLink } from "../figure/figure.js";
import { Dwell } from "../lab/dwell.js";
import { type Lab, NETWORK } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import type { Dock } from "../net/dock.js";
import type { Scene } from "../overlays/overlay.js";
import { FONT, paletteCss } from "../palette.js";
import type { Rect } from "../render/lens.js";
import type { Timeline } from "../timeline/timeline.js";
import baseCss from "./base.css?inline";
import { cameras, legend, messages, switches, touchControls } from "./controls.js";
import { description } from "./describe.js";
import layoutCss from "./layout.css?inline";
import { caption, headline, paneHeading, sectionCard, status } from "./readouts.js";
import { iconButton, transport } from "./transport.js";
import { whatIfCard } from "./what-if-card.js";

/** CSS pixels of width from which the panel, and the legend, start open. */
const ROOMY_WIDTH = 1100;
/** CSS pixels of width under which the panel lies below the picture, as in layout.css. */
const STACKED_WIDTH = 760;
/** CSS pixels of height from which the packet diagram, and the plots, start open and still leave the views room. */
const ROOMY_HEIGHT = { packets: 620, plots: 800, both: 960 };

/** Where the controls have left room for the picture. */
export interface Layout {
  size: Rect;
  panes: Rect[];
  obstacles: Rect[];
  section: { canvas: HTMLCanvasElement; size: Rect } | undefined;
}

/** Every element shares one sheet for each text. */
const sheets = new Map<string, CSSStyleSheet>();

function sheet(css: string): CSSStyleSheet {
  if (!sheets.has(css)) sheets.set(css, new CSSStyleSheet()).get(css)!.replaceSync(css);
  return sheets.get(css)!;
}

/** Everything in the element's shadow tree. */
export class Shell {
  readonly picture = Object.assign(document.createElement("div"), { className: "picture", tabIndex: 0, role: "application" });
  readonly canvas = this.picture.appendChild(document.createElement("canvas"));
  /** The parts that this frame shows, of those that are fetched on demand. */
  dock: Dock | undefined;
  timeline: Timeline | undefined;
  /** The playground's own buttons. */
  headerTools: ((lab: Lab) => TemplateResult) | undefined;
  readonly #parts = new Map<string, unknown>();
  readonly #dwell = new Dwell();
  #panelOpen: boolean | undefined;
  #roomy: boolean | undefined;
  #adopted = 0;

  constructor(readonly root: ShadowRoot, readonly lab: Lab, readonly figure: Figure) {
    for (const css of [`${paletteCss()}.lab{font-family:var(--sweeplab-font,${FONT})}`, baseCss, layoutCss]) lab.styles.add(css);
    this.#adoptStyles();
    this.picture.ariaLabel = "The level";
    this.picture.setAttribute("aria-describedby", "about");
    for (const type of ["focus", "blur"]) this.picture.addEventListener(type, () => lab.changed());
    // A clicked button would keep the focus, and take the next Space for itself.
    root.addEventListener("click", (event) => {
      const clicked = (event as MouseEvent).detail > 0 && (event.target as Element).closest("button, summary, [type=checkbox]");
      if (clicked && this.#shows("caption") && !clicked.closest("dialog")) this.picture.focus({ preventScroll: true });
    });
  }

  /** Whether the keys and the wheel are ours. */
  readonly engaged = (): boolean => this.lab.isPlayground || this.root.activeElement === this.picture;

  #adoptStyles(): void {
    // Added to what is there, since the JSON editor adopts a sheet of its own.
    const added = [...this.lab.styles].slice(this.#adopted).map(sheet);
    this.#adopted += added.length;
    if (added.length > 0) this.root.adoptedStyleSheets = [...this.root.adoptedStyleSheets, ...added];
  }

  /** A part that is fetched the first time that it is asked for. Undefined until it has come. */
  #part<T>(name: string, load: () => Promise<T>): T | undefined {
    if (!this.#parts.has(name)) {
      this.#parts.set(name, undefined);
      void load().then((part) => this.#parts.set(name, part), () => {
        this.lab.notice = `The ${name} could not be fetched. Check the connection, then reload the page.`;
      }).then(() => this.lab.changed());
    }
    return this.#parts.get(name) as T | undefined;
  }

  #shows(panel: string): boolean {
    return this.lab.isPlayground ? panel !== "headline" : this.figure.panels.has(panel);
  }

  /** With nothing else along the top, the way to the playground goes below, and leaves the picture clear. */
  get #linksFromTransport(): boolean {
    return this.#shows("transport") && !this.#shows("switches") && !this.#shows("cameras");
  }

  #aside(run: Run): TemplateResult | undefined {
    const { lab } = this;
    if (BUILD_STANDALONE || !lab.isPlayground) return this.#part("Why panel", () => import("../figure/why.js").then(({ whyAlone }) => whyAlone(lab)))?.(run);
    return this.#part("side panel", async () => {
      const { SidePanel, css } = await import("../panels/index.js");
      lab.styles.add(css);
      return new SidePanel(lab);
    })?.render(run);
  }

  #chooseParts(scene: Scene | undefined, panelOpen: boolean): void {
    const { lab } = this;
    const { clientWidth: width, clientHeight: height } = this.root.host;
    const stacked = width < STACKED_WIDTH;
    const isRoomy = (least: number): boolean => lab.isPlayground ? !stacked && height >= least : this.figure.panels.has("plots");
    // A phone has room for the panel or the diagram, and then for one view.
    const wantsDock = scene && lab.shows(NETWORK) && (this.#shows("packets") || lab.seats.comparing) && !(stacked && panelOpen);
    this.dock = wantsDock ? this.#part("packet diagram", async () => {
      const { Dock, css } = await import("../net/dock.js");
      lab.styles.add(css);
      return new Dock(lab, isRoomy(ROOMY_HEIGHT.packets));
    }) : undefined;
    this.timeline = scene && this.#shows("timeline") ? this.#part("timeline", async () => {
      const { Timeline } = await import("../timeline/timeline.js");
      return new Timeline(lab);
    }) : undefined;
    if (this.timeline) this.timeline.hasRoom = isRoomy(this.dock?.open ? ROOMY_HEIGHT.both : ROOMY_HEIGHT.plots);
    lab.seats.cramped = stacked && (panelOpen || this.dock?.open === true);
  }

  #heading(scene: Scene, view: number): TemplateResult | typeof nothing {
    if (!this.lab.shows(NETWORK)) return nothing;
    return this.lab.seats.comparing && this.dock ? this.dock.comparisonHeading(scene, view) : paneHeading(this.lab, scene, view, this.#shows("caption"));
  }

  #togglePanel = (): void => {
    this.#panelOpen = !this.#panelOpen;
    this.lab.changed();
  };

  #caption(scene: Scene): TemplateResult | typeof nothing {
    const { lab } = this;
    if (lab.isPlayground && lab.whatIf.changes.size > 0) return whatIfCard(lab);
    if (this.#shows("headline")) return headline(lab, this.#dwell.choose(lab, scene.run, lab.inspectedView));
    return this.#shows("caption") ? caption(lab, scene, this.engaged()) : nothing;
  }

  #overPicture(scene: Scene): TemplateResult {
    const { lab } = this;
    const { views } = lab;
    const when = (shown: boolean, part: () => unknown): unknown => (shown ? part() : nothing);
    return html`
      <div class="panes">
        ${views.map((view) => html`<div class="pane">${this.#heading(scene, view)}</div>`)}
      </div>
      <div class="top">
        ${when(lab.isPlayground, () => html`<h1 class="solid">Sweep<span>Lab</span></h1>`)} ${when(this.#shows("switches"), () => switches(lab))}
        <div class="tools solid">
          ${when(this.#shows("cameras") && !lab.isPlayground, () => cameras(lab))} ${this.headerTools?.(lab)}
          ${lab.isPlayground ? iconButton("Side panel", "panel", this.#togglePanel) : when(!this.#linksFromTransport, () => playgroundLink(lab, this.figure))}
        </div>
      </div>
      <div class="corners">
        <div class="lookout">
          ${when(lab.isPlayground, () => cameras(lab))} ${when(this.#shows("status") && !lab.shows(NETWORK), () => status(scene))}
        </div>
        ${when(this.#shows("section") && (lab.shows("floor") || scene.focus !== undefined), () => sectionCard(scene))}
        ${this.#caption(scene)} ${when(this.#shows("legend"), () => legend(lab, this.#roomy === true && views.length === 1))}
        ${when(this.engaged() && this.#shows("caption") && !this.figure.probe, () => touchControls(lab))}
      </div>`;
  }

  #poster(): TemplateResult {
    const { poster, alt } = this.figure;
    return html`<div class="loading" part="poster"><slot name="poster">
      ${poster ? html`<img src=${poster} alt=${alt ?? ""} loading="lazy" />` : html`<p>${alt ?? "Loading…"}</p>`}
    </slot></div>`;
  }

  /** `scene` is the followed character's own view, when there is a run to show. */
  render(scene: Scene | undefined): Layout {
    const { lab, figure } = this;
    const width = this.root.host.clientWidth;
    if (width > 0) {
      this.#panelOpen ??= width >= ROOMY_WIDTH;
      this.#roomy ??= width >= ROOMY_WIDTH;
    }
    if (lab.wantedTab) this.#panelOpen = true;
    const panelOpen = (lab.isPlayground ? this.#panelOpen === true : this.#shows("why")) && !lab.fault?.crashed;
    this.#chooseParts(scene, panelOpen);
    const sliders = scene && figure.sliders.length > 0 ? this.#part("sliders", () => import("../figure/sliders.js")) : undefined;
    const [networked, { dock, timeline }] = [lab.shows(NETWORK), this];
    // Panels ask the core for things as they are made, so they wait for a run.
    const aside = panelOpen && lab.run ? this.#aside(lab.run) : undefined;
    const content = html`<div class="lab ${lab.camera.fixed ? "fixed" : ""} ${networked ? "split" : ""} ${networked && lab.seats.comparing ? "comparing" : ""}">
      <div class="stage" part="stage" aria-busy=${lab.run?.goal !== undefined && !lab.fault}>
        ${this.picture} ${scene ? this.#overPicture(scene) : nothing}
        ${lab.run || lab.fault ? nothing : this.#poster()} ${messages(lab)} ${description(lab, scene, figure.alt, this.engaged())}
      </div>
      ${panelOpen ? html`<div class="side" part="panel">${aside}</div>` : nothing}
      ${scene && dock && this.#shows("packets") ? dock.render(scene.run, !(panelOpen && lab.isPlayground)) : nothing}
      ${scene && sliders?.sliders(lab, scene.run, figure)} ${scene && timeline?.render(scene.run, this.engaged)}
      ${this.#shows("transport") ? transport(lab, scene && timeline?.controls(scene.run), this.#linksFromTransport ? playgroundLink(lab, figure) : nothing) : nothing}
      ${keyed(lab.dialog, lab.dialog?.render())}
    </div>`;
    this.#adoptStyles();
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
      section: canvas?.offsetWidth ? { canvas, size: rectOf(canvas) } : undefined,
    };
  }
}
