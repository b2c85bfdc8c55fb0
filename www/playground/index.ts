// What only the full page has: its address, drafts, header and side panel.
import { html, type TemplateResult } from "lit";
import type { Page } from "../embed/shell.js";
import { isLink, loadEngine } from "../engine/index.js";
import type { App } from "../features/app.js";
import { openLink } from "../features/files/open.js";
import { FailedVerdict } from "../features/hunt/verdict.js";
import { withImporter } from "../features/import/entry.js";
import type { Panel } from "../features/panel.js";
import { Welcome } from "../features/start/welcome.js";
import { whatIfCard } from "../features/what-if/card.js";
import type { WhatIf } from "../features/what-if/ghosts.js";
import { siteAddress } from "../lib/address.js";
import { Drafts, SAVE_INTERVAL } from "../state/drafts.js";
import type { Run } from "../state/run.js";
import { NETWORK } from "../state/views.js";
import { glyph } from "../ui/glyphs.js";
import { BrowserStorage } from "./draft-storage.js";
import { listenToDrops, listenToUndoKeys } from "./listen.js";
import css from "./page.css?inline";

/** A fragment that is too short to be a link may still be the start of one. */
const isMeantAsLink = (hash: string): boolean => isLink(hash) || /^#v\d*$/.test(hash);

export class Playground implements Page {
  readonly #drafts: Drafts;
  readonly #verdict: FailedVerdict;
  readonly #welcome: Welcome;

  constructor(
    readonly app: App,
    readonly whatIf: WhatIf,
  ) {
    app.styles.add(css);
    this.#drafts = new Drafts(app, new BrowserStorage());
    this.#verdict = new FailedVerdict(app);
    this.#welcome = new Welcome(app);
    app.layers.add(this.#verdict);
    app.runs.opened.listen((run) => {
      if (run.networked) app.views.setOverlay(NETWORK, true);
      if (run.log)
        void withImporter(app, ({ gameLog, reviewOf }) =>
          (run.log?.choice.replays === undefined ? gameLog : reviewOf)(app),
        );
    });
  }

  /** Listens to the window, until `signal` aborts. */
  connect(signal: AbortSignal): void {
    const [{ app }, drafts] = [this, this.#drafts];
    listenToDrops(app, signal);
    listenToUndoKeys(app, signal);
    drafts.watch(signal);
    const timer = setInterval(() => drafts.saveIfDue(), SAVE_INTERVAL / 3);
    signal.addEventListener("abort", () => clearInterval(timer));
    // Phones close a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && drafts.saveAtOnce(), { signal });
    addEventListener("beforeunload", (event) => drafts.saveAtOnce() || event.preventDefault(), { signal });
    addEventListener(
      "hashchange",
      () => {
        // Saving the run that is left changes the address.
        const { hash } = location;
        void loadEngine()
          .then(() => isMeantAsLink(hash) && openLink(app, hash))
          .then((opened) => opened && history.replaceState(null, "", hash));
      },
      { signal },
    );
  }

  /** Opens what this tab had open, or what the address asks for. Gives whether there was anything. */
  async resume(): Promise<boolean> {
    const [resumed] = await Promise.all([this.#drafts.resume().catch(() => false), loadEngine()]);
    return resumed || (isMeantAsLink(location.hash) && openLink(this.app, location.hash));
  }

  /** Once the element has opened the run that it names. On a new visit, the latest draft is one click away. */
  welcome(): void {
    const [latest] = this.#drafts.all;
    if (this.#drafts.resumeLook() || !latest) return;
    this.app.notices.tell({
      text: `You have a draft: ${latest.name}.`,
      action: { label: "Open it", run: () => void this.#drafts.open(latest.id, true) },
    });
  }

  header(): TemplateResult {
    const { app } = this;
    const share = (): void =>
      void import("../features/share/share.js").then(
        ({ openShare }) => openShare(app),
        () => app.notices.refuse("The Share dialog could not be fetched. Check the connection, then try again."),
      );
    return html`
      <a class="plain course" href=${siteAddress("course/")}>Course</a>
      <button class="plain primary share" @click=${share}>${glyph("link")}<span>Share</span></button>`;
  }

  caption(run: Run): TemplateResult | undefined {
    return run.info.has_what_if ? whatIfCard(this.app, run, this.whatIf) : this.#verdict.card(run);
  }

  underPicture(run: Run, panelOpen: boolean): unknown {
    return this.#welcome.render(run, panelOpen);
  }

  async loadSidePanel(): Promise<Panel> {
    return new (await import("./side-panel.js")).SidePanel(this.app, this.whatIf, this.#drafts);
  }
}
