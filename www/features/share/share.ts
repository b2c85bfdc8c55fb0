// The Share dialog.
import { html, nothing, type TemplateResult } from "lit";
import { saveScenario } from "../files/save.js";
import type { App } from "../app.js";
import { copy, selectAll } from "../../ui/clipboard.js";
import { linkOf } from "./link.js";
import { presentationOf } from "../../state/presentation.js";
import { openDialog } from "../../ui/dialog.js";
import { isLocal } from "../../lib/address.js";

/** Characters. Some chat and mail programs cut a longer link. */
const SAFE_LENGTH = 2000;

export function openShare(app: App): void {
  const run = app.runs.current;
  if (!run) return;
  let made: ReturnType<typeof linkOf> | undefined;
  let [status, report] = ["", ""];
  const say = (text: string): void => {
    status = text;
    app.changed();
  };
  const write = (event: Event): void => {
    run.setNote((event.target as HTMLTextAreaElement).value);
    [made, report] = [undefined, ""];
    say("");
  };
  const writeReport = (): void =>
    app.runs.attempt(() => {
      report = run.report(presentationOf(app, run), made?.link, app.selection.inspectedView, app.selection.followed);
      void copy(report, "The report").then(say);
    });
  const copyReport = (): void =>
    void app.runs.useTools().then(writeReport, () => say("The report’s writer could not be fetched."));
  const embed = (): void =>
    void import("./embed.js").then(
      ({ openEmbed }) => openEmbed(app),
      () => say("The Embed dialog could not be fetched."),
    );

  const linkPart = (): TemplateResult => {
    // The link's hash covers the whole recording, so all of it has to have been simulated.
    if (run.surveyed < run.end && !run.full)
      return html`<p role="status">Simulating the rest of the recording… ${Math.floor((100 * run.surveyed) / run.end)}%</p>`;
    const { link, refusal } = (made ??= linkOf(app, run));
    if (link === undefined) return html`<p class="warning" role="alert">${refusal}</p>`;
    return html`
      <label>Link<input class="code" type="text" readonly .value=${link} @focus=${selectAll} /></label>
      <p class="aside">${link.length.toLocaleString("en")} characters. It holds the whole run, and opens at tick ${run.tick} with this camera. No server sees it.
        ${link.length > SAFE_LENGTH ? "Some chat programs cut links this long; the file always works." : ""}</p>
      ${isLocal(link) ? html`<p class="warning">This link points at your own machine, so others can’t click it. They can paste it into any copy of the playground, or give it to the sweeplab command.</p>` : nothing}`;
  };
  openDialog(app, {
    title: "Share",
    render: () => html`
      <label>Note<textarea rows="2" placeholder="What should they look at?" .value=${run.note ?? ""} @input=${write}></textarea></label>
      ${linkPart()}
      <div class="row">
        ${made?.refusal ? nothing : html`<button class="plain primary" ?disabled=${!made} @click=${() => made?.link && copy(made.link, "The link").then(say)}>Copy link</button>`}
        <button class="plain ${made?.refusal ? "primary" : ""}" @click=${() => saveScenario(app, true)}>Save as file</button>
        <button class="plain" ?disabled=${!made} @click=${copyReport}>Copy as bug report</button>
        <button class="plain" ?disabled=${!made} @click=${embed}>Embed…</button>
        <span class="aside" role="status">${status}</span>
      </div>
      ${report ? html`<label>Bug report<textarea class="code" rows="7" readonly .value=${report} @focus=${selectAll}></textarea></label>` : nothing}`,
  });
}
