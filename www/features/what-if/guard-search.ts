// Finds out, in the background, whether guards decide the first expectation that fails.
import { html, nothing, type TemplateResult } from "lit";
import { runJob } from "../../engine/job.js";
import type { GuardFinding } from "../../engine/large-module.js";
import type { Run } from "../../state/run.js";
import type { Stores } from "../../state/stores.js";

interface Search {
  run: Run;
  revision: number;
  cancel: AbortController;
  finding?: GuardFinding | undefined;
}

export class GuardSearch {
  #latest: Search | undefined;

  constructor(readonly stores: Stores) {}

  #start(run: Run, expectation: number): Search {
    this.#latest?.cancel.abort();
    const search: Search = { run, revision: run.revision, cancel: new AbortController() };
    const found = (finding: GuardFinding | undefined): void => {
      search.finding = finding;
      this.stores.changed();
    };
    // Nobody asked for it, so a search that fails or is overtaken is not worth a message.
    runJob("findDecidingGuards", [run.pack(), expectation], { signal: search.cancel.signal }).then(found, () => {});
    return (this.#latest = search);
  }

  render(run: Run, expectation: number): TemplateResult | typeof nothing {
    const isCurrent = this.#latest?.run === run && this.#latest.revision === run.revision;
    const { finding } = isCurrent ? this.#latest! : this.#start(run, expectation);
    if (!finding) return nothing;
    const use = (): void => {
      this.stores.playback.setPlaying(false);
      for (const guard of finding.guards) this.stores.changes.setWhatIf(guard, finding.on);
    };
    return html`<p role="status" class="found">${finding.sentence} <button class="link" @click=${use}>Switch ${finding.on ? "on" : "off"}</button></p>`;
  }
}
