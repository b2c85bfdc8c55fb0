// The dialog that reads settings pasted from Unreal.
import { html, nothing, type TemplateResult } from "lit";
import type { Preset, Setting, SettingsReport } from "../../engine/large-module.js";
import type { App } from "../app.js";
import { toggle } from "../../ui/fields.js";
import { runJob } from "../../engine/job.js";
import { openDialog } from "../../ui/dialog.js";
import css from "./import.css?inline";
import type { Taken } from "./taken.js";
import { Latest } from "../files/latest.js";
import { TextBox, TYPING_PAUSE } from "./work.js";

const EXAMPLE = `MaxStepHeight=45.000000
GetCharacterMovement()->JumpZVelocity = 700.f;
BugItGo 120 -40 300 0 90 0`;

function list(
  title: string,
  tone: string,
  rows: Setting[],
  open: boolean,
  aside = "",
): TemplateResult | typeof nothing {
  if (rows.length === 0) return nothing;
  return html`<details class="group settings tone-${tone}" ?open=${open}>
    <summary>${title} <b>${rows.length}</b></summary>
    ${aside ? html`<p class="aside">${aside}</p>` : nothing}
    <ul aria-label=${title}>${rows.map(
      ({ line, name, value, remark }) => html`<li>
      <span class="name">${name}</span> <span class="value">${value}</span>
      ${remark ? html`<p class="aside">${line ? `Line ${line}. ` : ""}${remark}</p>` : nothing}
    </li>`,
    )}</ul>
  </details>`;
}

function lists({ used, ignored, left }: SettingsReport): TemplateResult {
  return html`
    ${used.length + ignored.length === 0 ? html`<p class="aside" role="status">There are no settings in this text.</p>` : nothing}
    ${list(
      "Overridden or not read",
      "refused",
      ignored.filter(({ known }) => known),
      true,
    )}
    ${list("Read", "floor", used, true)}
    ${list(
      "Ignored",
      "muted",
      ignored.filter(({ known }) => !known),
      true,
    )}
    ${list(
      "Kept as you had them",
      "slide",
      left.filter(({ remark }) => remark),
      true,
    )}
    ${list(
      "Left at the class default",
      "muted",
      left.filter(({ remark }) => !remark),
      false,
      "Unreal copies only what differs from the parent class, so paste your constructor too.",
    )}`;
}

export async function openSettings(app: App, taken?: Taken): Promise<void> {
  const [run, { followed }] = [app.runs.current, app.selection];
  if (!run || app.notices.fault) return taken?.finish(false);
  const [report, applying] = [new Latest<SettingsReport>(app), new Latest<void>(app)];
  let reset = false;

  const read = () =>
    void report.start(async (signal) => {
      if (box.isEmpty && !reset) return undefined;
      return runJob("readSettings", [await box.bytes(), reset ? [] : run.chosenParams(followed)], { signal });
    }, TYPING_PAUSE);
  const box = new TextBox("Text from Unreal", EXAMPLE, read);
  const preset = (text: string) => {
    reset = true;
    box.set(text);
  };
  const presets = new Latest<Preset[]>(app);
  void presets.start((signal) => runJob("settingsPresets", [], { signal }));

  const apply = (): Promise<void> =>
    applying.start(async (signal) => {
      const count = report.result?.used.length ?? 0;
      const [bytes] = await Promise.all([box.bytes(), app.runs.useTools()]);
      if (signal.aborted || app.runs.working !== run) return;
      const rules = run.pasteSettings(bytes, followed, reset);
      taken?.finish(true);
      dialog.close();
      const held =
        count === 0
          ? "Every setting has its class default."
          : `${count === 1 ? "One setting holds" : `${count} settings hold`} from the start of the run.`;
      app.changes.offerUndo(rules ? `${held} ${rules}` : held);
    });

  const render = (close: () => void) => html`
    ${taken?.render()}
    <p class="aside">A copied component or actor, ini lines, C++, a vector or a BugItGo line.</p>
    ${box.render()}
    <div class="row">
      <span class="aside">Presets</span>
      ${presets.result?.map(({ title, text }) => html`<button class="plain" @click=${() => preset(text)}>${title}</button>`)}
    </div>
    <p class="aside">All but the class defaults are approximate: their numbers vary between versions.</p>
    ${toggle("Reset all other settings", reset, (on) => {
      reset = on;
      read();
    })}
    ${presets.alert()} ${report.alert()} ${applying.alert()}
    ${report.result && !box.isEmpty ? html`<div class=${report.busy ? "stale" : ""}>${lists(report.result)}</div>` : nothing}
    <div class="row actions">
      <span class="aside">${run.info.characters.length > 1 ? `For character ${run.info.characters[followed]!.name}.` : ""}</span>
      <button class="plain" @click=${close}>Cancel</button>
      <button class="plain primary" ?disabled=${report.busy || applying.busy || !report.result || !(reset || report.result.used.length > 0)} @click=${apply}>Apply</button>
    </div>`;
  if (taken) await box.load(taken.file);
  const dialog = openDialog(app, {
    title: "Paste settings",
    css,
    render,
    onClose: () => {
      for (const job of [presets, report, applying]) job.cancel();
      taken?.finish(false);
    },
  });
}
