// The Share dialog.
import { html, nothing, type TemplateResult } from "lit";
import { saveScenario } from "../lab/files.js";
import { type Lab, messageOf } from "../lab/lab.js";
import { presentationOf } from "../lab/presentation.js";
import type { Run } from "../lab/run.js";
import { openDialog } from "../ui/dialog.js";
import { isLocal, publicAddress } from "./address.js";

/** Characters. Some chat and mail programs cut a longer link. */
const SAFE_LENGTH = 2000;

/** The run's link, or why there is none. */
export function linkOf(lab: Lab, run: Run, address = publicAddress()): { link: string; refusal?: undefined } | { link?: undefined; refusal: string } {
  try {
    return { link: run.session.link(presentationOf(lab, run), address) };
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { refusal: messageOf(error).replace(/^./, (letter) => letter.toUpperCase()) };
  }
}

/** Copies text, and gives what to tell the user. */
export async function copy(text: string, what: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return `${what} is copied.`;
  } catch {
    return `The browser refused to copy. Select ${what.toLowerCase()} and copy it by hand.`;
  }
}

export const selectAll = (event: Event): void => (event.target as HTMLInputElement).select();

export function openShare(lab: Lab): void {
  const { run } = lab;
  if (!run) return;
  let made: ReturnType<typeof linkOf> | undefined;
  let [status, report] = ["", ""];
  const say = (text: string): void => {
    status = text;
    lab.changed();
  };
  const write = (event: Event): void => {
    run.origin.note = (event.target as HTMLTextAreaElement).value;
    [made, report] = [undefined, ""];
    say("");
  };
  const copyReport = (): void => lab.attempt(() => {
    report = run.session.report(presentationOf(lab, run), made?.link, lab.inspectedView, lab.followed);
    void copy(report, "The report").then(say);
  });
  const embed = (): void => void import("./embed.js").then(({ openEmbed }) => openEmbed(lab), () => say("The Embed dialog could not be fetched."));

  const linkPart = (): TemplateResult => {
    // The link's hash covers the whole recording, so all of it has to have been simulated.
    if (run.session.surveyed < run.end && !run.session.full) return html`<p role="status">Simulating the rest of the recording… ${Math.floor((100 * run.session.surveyed) / run.end)}%</p>`;
    const { link, refusal } = (made ??= linkOf(lab, run));
    if (link === undefined) return html`<p class="warning" role="alert">${refusal}</p>`;
    return html`
      <label>Link<input class="code" type="text" readonly .value=${link} @focus=${selectAll} /></label>
      <p class="aside">${link.length.toLocaleString("en")} characters. It holds the whole run, and opens at tick ${run.tick} with this camera. No server sees it.
        ${link.length > SAFE_LENGTH ? "Some chat programs cut links this long; the file always works." : ""}</p>
      ${isLocal(link) ? html`<p class="warning">This link points at your own machine, so others can’t click it. They can paste it into any copy of the playground, or give it to the sweeplab command.</p>` : nothing}`;
  };
  openDialog(lab, {
    title: "Share",
    render: () => html`
      <label>Note<textarea rows="2" placeholder="What should they look at?" .value=${run.origin.note ?? ""} @input=${write}></textarea></label>
      ${linkPart()}
      <div class="row">
        ${made?.refusal ? nothing : html`<button class="plain primary" ?disabled=${!made} @click=${() => made?.link && copy(made.link, "The link").then(say)}>Copy link</button>`}
        <button class="plain ${made?.refusal ? "primary" : ""}" @click=${() => saveScenario(lab, true)}>Save as file</button>
        <button class="plain" ?disabled=${!made} @click=${copyReport}>Copy as bug report</button>
        <button class="plain" ?disabled=${!made} @click=${embed}>Embed…</button>
        <span class="aside" role="status">${status}</span>
      </div>
      ${report ? html`<label>Bug report<textarea class="code" rows="7" readonly .value=${report} @focus=${selectAll}></textarea></label>` : nothing}`,
  });
}
