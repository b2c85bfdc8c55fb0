// What a newcomer is told where the side panel starts closed, and the ways in that it shares with the Start tab.
import { html, nothing, type TemplateResult } from "lit";
import { siteAddress } from "../../lib/address.js";
import type { Run } from "../../state/run.js";
import { iconButton } from "../../ui/transport.js";
import type { App } from "../app.js";
import css from "./start.css?inline";

export const SLOGAN = "See why a character moves as it does";

/** Whether this is the run that a visitor gets who has asked for none. */
export const isArrival = ({ origin }: Run): boolean => origin.named === true && origin.preset === "tour";

export function embedRun(app: App): void {
  void import("../share/embed.js").then(
    ({ openEmbed }) => openEmbed(app),
    () => app.notices.refuse("The Embed dialog could not be fetched. Check the connection, then try again."),
  );
}

export class Welcome {
  #dismissed = false;

  constructor(readonly app: App) {
    app.styles.add(css);
  }

  render(run: Run, panelOpen: boolean): TemplateResult | typeof nothing {
    const { app } = this;
    this.#dismissed ||= panelOpen || !isArrival(run);
    if (this.#dismissed) return nothing;
    const dismiss = (): void => {
      this.#dismissed = true;
      app.changed();
    };
    return html`<section class="welcome" aria-label="Welcome">
      <p><b>${SLOGAN}.</b> <span>Unreal-style movement, with every sweep and correction explained.</span></p>
      <div>
        <a class="plain" href=${siteAddress("course/")}>Learn</a>
        <button class="plain" @click=${() => embedRun(app)}>Embed</button>
        <button class="plain" @click=${() => app.tabs.open("Start", "bug")}>Bring a bug</button>
      </div>
      ${iconButton("Dismiss the welcome", "cross", dismiss)}
    </section>`;
  }
}
