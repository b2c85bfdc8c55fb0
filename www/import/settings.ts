// The dialog that reads settings pasted from Unreal.
import { html, nothing, type TemplateResult } from "lit";
import type { Setting, SettingsReport } from "../../build/wasm/tools.js";
import type { Lab } from "../lab/lab.js";
import { toggle } from "../panels/fields.js";
import { runJob } from "../tools/job.js";
import { openDialog } from "../ui/dialog.js";
import css from "./import.css?inline";
import { Latest, TextBox, TYPING_PAUSE } from "./work.js";

const EXAMPLE = `MaxStepHeight=45.000000
GetCharacterMovement()->JumpZVelocity = 700.f;
BugItGo 120 -40 300 0 90 0`;

function list(title: string, tone: string, rows: Setting[], open: boolean, aside = ""): TemplateResult | typeof nothing {
  if (rows.length === 0) return nothing;
  return html`<details class="group settings tone-${tone}" ?open=${open}>
    <summary>${title} <b>${rows.length}</b></summary>
    ${aside ? html`<p class="aside">${aside}</p>` : nothing}
    <ul aria-label=${title}>${rows.map(({ line, name, value, remark }) => html`<li>
      <span class="name">${name}</span> <span class="value">${value}</span>
      ${remark ? html`<p class="aside">${line ? `Line ${line}. ` : ""}${remark}</p>` : nothing}
    </li>`)}</ul>
  </details>`;
}

function lists({ used, ignored, left }: SettingsReport): TemplateResult {
  return html`
    ${used.length + ignored.length === 0 ? html`<p class="aside" role="status">There are no settings in this text.</p>` : nothing}
    ${list("Read", "floor", used, true)}
    ${list("Ignored", "refused", ignored, ignored.length <= 8 || used.length === 0)}
    ${list("Kept as you had them", "slide", left.filter(({ remark }) => remark), true)}
    ${list("Left at the class default", "muted", left.filter(({ remark }) => !remark), false,
      "Unreal copies only what differs from the parent class, so paste your constructor too.")}`;
}

export async function openSettings(lab: Lab, file?: File): Promise<void> {
  const { run, followed } = lab;
  if (!run || lab.fault) return;
  const [report, applying] = [new Latest<SettingsReport>(lab), new Latest<string>(lab)];
  let reset = false;

  const read = () => void report.start(async (signal) => {
    if (box.isEmpty && !reset) return undefined;
    return runJob("readSettings", [await box.bytes(), reset ? [] : run.params(followed)], { signal });
  }, TYPING_PAUSE);
  const box = new TextBox("Text from Unreal", EXAMPLE, read);
  const preset = (text: string) => {
    reset = true;
    box.set(text);
  };
  const thirdPerson = () => void report.start(async (signal) => void preset(await runJob("thirdPersonSettings", [], { signal })));

  const apply = async () => {
    const count = report.result?.used.length ?? 0;
    await applying.start(async (signal) => runJob("applySettings", [run.scenario(), await box.bytes(), followed, reset], { signal }));
    const { result } = applying;
    if (!result || lab.dialog !== dialog || lab.run !== run) return;
    dialog.close();
    lab.guard(() => {
      lab.revise(result, "Paste settings");
      const text = count === 0 ? "Every setting has its class default." : `${count === 1 ? "One setting holds" : `${count} settings hold`} from the start of the run.`;
      lab.toast = { text, action: { label: "Undo", run: () => lab.undo() } };
    });
  };

  const render = (close: () => void) => html`
    <p class="aside">A copied component or actor, ini lines, C++, a vector or a BugItGo line.</p>
    ${box.render()}
    <div class="row">
      <span class="aside">Presets</span>
      <button class="plain" @click=${() => preset("")}>Class defaults</button>
      <button class="plain" @click=${thirdPerson}>Third-person template</button>
    </div>
    ${toggle("Reset all other settings", reset, (on) => {
      reset = on;
      read();
    })}
    ${report.alert()} ${applying.alert()}
    ${report.result && !box.isEmpty ? html`<div class=${report.busy ? "stale" : ""}>${lists(report.result)}</div>` : nothing}
    <div class="row actions">
      <span class="aside">${run.info.characters.length > 1 ? `For character ${run.info.characters[followed]!.name}.` : ""}</span>
      <button class="plain" @click=${close}>Cancel</button>
      <button class="plain primary" ?disabled=${report.busy || applying.busy || !report.result || !(reset || report.result.used.length > 0)} @click=${apply}>Apply</button>
    </div>`;
  if (file) await box.load(file);
  const dialog = openDialog(lab, { title: "Paste settings", css, render, onClose: () => [report, applying].forEach((job) => job.cancel()) });
}
