import { html, nothing, render, type TemplateResult } from "lit";
import { type Lab, NETWORK } from "../lab/lab.js";
import type { Dock } from "../net/dock.js";
import type { Scene } from "../overlays/overlay.js";
import { FONT, paletteCss } from "../palette.js";
import type { SidePanel } from "../panels/index.js";
import type { Rect } from "../render/lens.js";
import baseCss from "./base.css?inline";
import { cameras, legend, messages, switches, touchControls } from "./controls.js";
import layoutCss from "./layout.css?inline";
import { caption, paneHeading, sectionCard, status } from "./readouts.js";
import { iconButton, transport } from "./transport.js";

/** CSS pixels of width from which the panel, and the legend, start open. */
const ROOMY_WIDTH = 1100;
/** CSS pixels of width under which the panel lies below the picture, as in layout.css. */
const STACKED_WIDTH = 760;
/** CSS pixels of height from which the packet diagram starts open, and still leaves the views room. */
const ROOMY_HEIGHT = 620;

/** Where the controls have left room for the picture. */
export interface Layout {
  size: Rect;
  panes: Rect[];
  obstacles: Rect[];
  section: { canvas: HTMLCanvasElement; size: Rect } | undefined;
}

function sheet(css: string): CSSStyleSheet {
  const made = new CSSStyleSheet();
  made.replaceSync(css);
  return made;
}

let sheets: CSSStyleSheet[] | undefined;

/** Everything in the element's shadow tree. */
export class Shell {
  /** The playground's chrome: the name and the side panel. */
  full = false;
  readonly picture = Object.assign(document.createElement("div"), { className: "picture", tabIndex: 0, role: "application" });
  readonly canvas = this.picture.appendChild(document.createElement("canvas"));
  /** The network's part of the timeline, once a networked run has needed it. */
  dock: Dock | undefined;
  #dockAsked = false;
  #panel: SidePanel | "loading" | undefined;
  #panelOpen: boolean | undefined;
  #roomy: boolean | undefined;

  constructor(readonly root: ShadowRoot, readonly lab: Lab) {
    root.adoptedStyleSheets = sheets ??= [`${paletteCss()}.lab{font-family:${FONT}}`, baseCss, layoutCss].map(sheet);
    this.picture.ariaLabel = "The level. W, A, S and D move the character, and Space jumps.";
    // A clicked button would keep the focus, and take the next Space for itself.
    root.addEventListener("click", (event) => {
      const clicked = (event as MouseEvent).detail > 0 && (event.target as Element).closest("button, summary, [type=checkbox]");
      if (clicked) this.picture.focus({ preventScroll: true });
    });
  }

  async #loadPanel(): Promise<void> {
    this.#panel = "loading";
    try {
      const { SidePanel, css } = await import("../panels/index.js");
      this.root.adoptedStyleSheets = [...this.root.adoptedStyleSheets, sheet(css)];
      this.#panel = new SidePanel(this.lab);
    } catch {
      this.lab.notice = "The side panel could not be fetched. Check the connection, then reload the page.";
    }
    this.lab.changed();
  }

  async #loadDock(): Promise<void> {
    this.#dockAsked = true;
    try {
      const { Dock, css } = await import("../net/dock.js");
      const { clientWidth, clientHeight } = this.root.host;
      this.root.adoptedStyleSheets = [...this.root.adoptedStyleSheets, sheet(css)];
      this.dock = new Dock(this.lab, this.full && clientWidth >= STACKED_WIDTH && clientHeight >= ROOMY_HEIGHT);
    } catch {
      this.lab.notice = "The packet diagram could not be fetched. Check the connection, then reload the page.";
    }
    this.lab.changed();
  }

  #heading(scene: Scene, view: number): TemplateResult | typeof nothing {
    if (!this.lab.shows(NETWORK)) return nothing;
    return this.lab.comparing && this.dock ? this.dock.comparisonHeading(scene, view) : paneHeading(this.lab, scene, view);
  }

  #togglePanel = (): void => {
    this.#panelOpen = !this.#panelOpen;
    this.lab.changed();
  };

  #overPicture(scene: Scene): TemplateResult {
    const { lab } = this;
    const { views } = lab;
    return html`
      <div class="panes">
        ${views.map((view) => html`<div class="pane">${this.#heading(scene, view)}</div>`)}
      </div>
      <header>
        ${this.full ? html`<h1 class="solid">Sweep<span>Lab</span></h1>` : nothing} ${switches(lab)}
        <div class="tools solid">${cameras(lab)} ${this.full ? iconButton("Side panel", "panel", this.#togglePanel) : nothing}</div>
      </header>
      <div class="corners">
        ${lab.shows(NETWORK) ? nothing : status(scene)} ${lab.shows("floor") ? sectionCard(scene) : nothing}
        ${caption(lab, scene)} ${legend(lab, this.#roomy === true && views.length === 1)} ${touchControls(lab)}
      </div>`;
  }

  /** `scene` is the followed character's own view, when there is a run to show. */
  render(scene: Scene | undefined): Layout {
    const { lab } = this;
    const width = this.root.host.clientWidth;
    if (width > 0) {
      this.#panelOpen ??= width >= ROOMY_WIDTH;
      this.#roomy ??= width >= ROOMY_WIDTH;
    }
    if (lab.wantedTab) this.#panelOpen = true;
    const panelOpen = this.full && this.#panelOpen === true && !lab.fault?.crashed;
    // Panels ask the core for things as they are made, so they wait for a run.
    if (panelOpen && lab.run && !this.#panel) void this.#loadPanel();
    const [networked, stacked] = [lab.shows(NETWORK), width < STACKED_WIDTH];
    if (networked && !this.#dockAsked) void this.#loadDock();
    // A phone has room for the panel or the diagram, and then for one view.
    const dock = scene && networked && !(stacked && panelOpen) ? this.dock : undefined;
    lab.cramped = stacked && (panelOpen || dock?.open === true);
    render(html`<div class="lab ${networked ? "split" : ""} ${networked && lab.comparing ? "comparing" : ""}">
      <div class="stage">
        ${this.picture} ${scene ? this.#overPicture(scene) : nothing}
        ${lab.run || lab.fault ? nothing : html`<p class="loading">Loading…</p>`} ${messages(lab)}
      </div>
      ${panelOpen ? html`<aside>${typeof this.#panel === "object" && lab.run ? this.#panel.render(lab.run) : nothing}</aside>` : nothing}
      ${scene && dock ? dock.render(scene.run, !panelOpen) : nothing} ${transport(lab)}
    </div>`, this.root);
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
