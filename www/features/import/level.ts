// The dialog that shows a level against the capsule before it is opened.
import { html, nothing, type TemplateResult } from "lit";
import type { ImportChoice, Imported } from "../../engine/large-module.js";
import { allSettings } from "../../engine/settings.js";
import { capitalised } from "../../lib/text.js";
import { openRun } from "../../state/open.js";
import type { App } from "../app.js";
import { choice, toggle } from "../../ui/fields.js";
import { runJob } from "../../engine/job.js";
import { openDialog } from "../../ui/dialog.js";
import css from "./import.css?inline";
import { levelPicture } from "./picture.js";
import { bytesOf, Latest, notes } from "./work.js";

/** Each with its centimetres. */
const UNITS = [
  ["Metres", 100],
  ["Centimetres", 1],
  ["Millimetres", 0.1],
  ["Inches", 2.54],
  ["Feet", 30.48],
] as const;
const AXES = ["y", "z"] as const;
const STAGES = ["Reading the file", "Finding ground to stand on", "Drawing it", "Writing the scenario"];

const numberText = (value: number): string =>
  value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const pictures = ({ pictures: [whole, close], problem }: Imported): TemplateResult => html`<div class="pictures">
  ${levelPicture(whole, "The whole level")} ${levelPicture(close, problem ? "The capsule, for scale" : "Where the capsule starts, on a 1 m grid")}
</div>`;

function facts({
  summary: {
    size: [x, y, z],
    shapes,
    triangles,
  },
  capsule_height: height,
}: Imported): TemplateResult {
  return html`<dl class="facts">
    <div><dt>Size</dt><dd>${numberText(x / 100)} × ${numberText(y / 100)} m, ${numberText(z / 100)} m high</dd></div>
    <div><dt>In capsules of ${numberText(height)} cm</dt><dd>${numberText(x / height)} × ${numberText(y / height)}, ${numberText(z / height)} high</dd></div>
    <div><dt>Geometry</dt><dd>${counted(shapes, "shape")}, ${counted(triangles, "triangle")}</dd></div>
    <div><dt>Rules</dt><dd>Unreal’s, faults included</dd></div>
  </dl>`;
}

function spaceChoice(
  { summary }: Imported,
  chosen: ImportChoice,
  set: (change: Partial<ImportChoice>) => void,
): TemplateResult {
  if (summary.format === "t3d") return html`<span class="aside">Unreal’s own space: centimetres, Z up.</span>`;
  const unit = UNITS.findIndex(([, size]) => size === (chosen.unit ?? summary.unit));
  return html`
    <label>Unit ${choice(
      "Unit",
      UNITS.map(([title]) => title),
      unit,
      (index) => set({ unit: UNITS[index]![1] }),
    )}</label>
    <label>Up axis ${choice("Up axis", ["Y", "Z"], AXES.indexOf(chosen.up ?? summary.up), (index) => set({ up: AXES[index] }))}</label>`;
}

/** `files` may include the .bin files of a .gltf. */
export function openLevel(app: App, file: File, files: File[]): void {
  const job = new Latest<Imported>(app);
  const [run, { playing }, name] = [app.runs.current, app.playback, file.name || "Pasted level"];
  const own = run && !app.notices.fault ? run.chosenParams(app.selection.followed) : [];
  const hasOwn =
    own.length > 0 &&
    allSettings().some((param, index) => !param.guard && String(param.default) !== String(own[index]));
  // A preset's settings are part of its story, and are seldom wanted in another level.
  const chosen: ImportChoice & { keep: boolean } = {
    unit: undefined,
    up: undefined,
    keep: hasOwn && (!run!.origin.repeatable || run!.info.retuned),
  };
  let stage = 0;

  const read = () =>
    void job.start(async (signal) => {
      stage = 0;
      const others = /\.gl(tf|b)$/i.test(name)
        ? files.filter((each) => each !== file && !each.type.startsWith("image/"))
        : [];
      const beside = new Map(await Promise.all(others.map(async (each) => [each.name, await bytesOf(each)] as const)));
      const onProgress = (reached: number) => {
        stage = reached;
        app.changed();
      };
      return runJob(
        "importLevel",
        [name, await bytesOf(file), beside, { unit: chosen.unit, up: chosen.up }, chosen.keep ? own : []],
        { signal, onProgress },
      );
    });
  const set = (change: Partial<typeof chosen>) => {
    Object.assign(chosen, change);
    read();
  };

  const open = ({ scenario: packed }: Imported) => {
    dialog.close();
    void openRun(app, { name }, () => ({ packed }));
  };

  const render = (close: () => void) => {
    const { result, busy } = job;
    return html`
      ${
        result
          ? html`<div class="stack ${busy ? "stale" : ""}">${pictures(result)} ${facts(result)}</div>
      <div class="row overrides">${spaceChoice(result, chosen, set)} ${hasOwn ? toggle("Keep the present settings", chosen.keep, (keep) => set({ keep })) : nothing}</div>
      ${result.problem && !busy ? html`<p class="warning refusal" role="alert">${capitalised(result.problem)}</p>` : nothing}
      ${notes(result.summary.notes)}`
          : nothing
      }
      ${busy ? nothing : job.alert()}
      <div class="row actions">
        ${
          busy
            ? html`<label class="progress"><progress max=${STAGES.length} value=${stage + 0.5}></progress><span role="status">${STAGES[stage]}…</span></label>`
            : html`<span class="aside">${job.error ? "Your present work is as it was." : "The file never leaves this browser."}</span>`
        }
        <button class="plain" @click=${close}>Cancel</button>
        <button class="plain primary" ?disabled=${busy || !result || result.problem !== undefined} @click=${() => open(result!)}>Import</button>
      </div>`;
  };
  const onClose = () => {
    job.cancel();
    app.playback.setPlaying(playing);
  };
  const dialog = openDialog(app, {
    title: file.name ? `Import ${name}` : "Import the pasted level",
    css,
    wide: true,
    render,
    onClose,
  });
  read();
}
