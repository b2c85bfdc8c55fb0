// The dialog that shows a level against the capsule before it is opened.
import { html, nothing, type TemplateResult } from "lit";
import type { DVec3 } from "../../engine/index.js";
import type { ImportChoice, Imported } from "../../engine/large-module.js";
import { allSettings } from "../../engine/settings.js";
import { capitalised } from "../../lib/text.js";
import { buildInWorker, LARGE_SCENARIO } from "../files/large.js";
import { openRun } from "../../state/open.js";
import type { App } from "../app.js";
import { choice, numberBox, toggle, vectorBoxes } from "../../ui/fields.js";
import { runJob } from "../../engine/job.js";
import { openDialog } from "../../ui/dialog.js";
import { collisionChoice } from "./collision.js";
import css from "./import.css?inline";
import { levelPicture } from "./picture.js";
import type { Taken } from "./taken.js";
import { bytesOf } from "../files/bytes.js";
import { Latest } from "../files/latest.js";
import { counted, notes } from "./work.js";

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

type Setter = (change: Partial<ImportChoice>) => void;

function pictures({ pictures: [whole, close], problem }: Imported, set: Setter): TemplateResult {
  const choose = (spawn: DVec3) => set({ spawn });
  return html`<div class="pictures">
    ${levelPicture(whole, "The whole level. Click the ground to start there.", choose)}
    ${levelPicture(close, problem ? "The capsule, for scale" : "Where the capsule starts, on a 1 m grid", choose)}
  </div>`;
}

function spawnChoice({ spawn }: Imported, chosen: ImportChoice, set: Setter): TemplateResult | typeof nothing {
  const [position, yaw, reason] = spawn ?? [chosen.spawn, chosen.yaw ?? 0];
  if (!position) return nothing;
  return html`<div class="row overrides spawn">
    <b>Spawn</b> ${vectorBoxes("Spawn", position, (point) => set({ spawn: point, yaw }))}
    ${numberBox({ label: "Spawn yaw", unit: "° yaw", value: yaw, set: (degrees) => set({ yaw: degrees }) })}
    ${reason ? html`<span class="aside">${capitalised(reason)}.</span>` : nothing}
    ${chosen.spawn ? html`<button class="plain" @click=${() => set({ spawn: undefined, yaw: undefined })}>Reset the spawn</button>` : nothing}
  </div>`;
}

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

function spaceChoice({ summary }: Imported, chosen: ImportChoice, set: Setter): TemplateResult {
  if (summary.format === "t3d") return html`<span class="aside">Unreal’s own space: centimetres, Z up.</span>`;
  const unit = UNITS.findIndex(([, size]) => size === (chosen.unit ?? summary.unit));
  return html`
    <label>Unit ${choice(
      "Unit",
      UNITS.map(([title]) => title),
      unit,
      (index) => set({ unit: UNITS[index]![1], spawn: undefined }),
    )}</label>
    <label>Up axis ${choice("Up axis", ["Y", "Z"], AXES.indexOf(chosen.up ?? summary.up), (index) => set({ up: AXES[index], spawn: undefined }))}</label>`;
}

async function filesBeside(file: File, files: File[]): Promise<Map<string, Uint8Array>> {
  const others = /\.gl(tf|b)$/i.test(file.name)
    ? files.filter((each) => each !== file && !each.type.startsWith("image/"))
    : [];
  return new Map(await Promise.all(others.map(async (each) => [each.name, await bytesOf(each)] as const)));
}

/** `files` may include the .bin files of a .gltf. */
export function openLevel(app: App, taken: Taken, files: File[]): void {
  const [{ file }, job] = [taken, new Latest<Imported>(app)];
  const [run, { playing }, name] = [app.runs.current, app.playback, file.name || "Pasted level"];
  const own = run && !app.notices.fault ? run.chosenParams(app.selection.followed) : [];
  const hasOwn =
    own.length > 0 &&
    allSettings().some((param, index) => !param.guard && String(param.default) !== String(own[index]));
  // A preset's settings are part of its story, and are seldom wanted in another level.
  const chosen: ImportChoice & { keep: boolean } = {
    unit: undefined,
    up: undefined,
    spawn: undefined,
    yaw: undefined,
    collision: [],
    keep: hasOwn && (!run!.origin.repeatable || run!.info.retuned),
  };
  let stage = 0;

  const read = () =>
    void job.start(async (signal) => {
      stage = 0;
      const beside = await filesBeside(file, files);
      const onProgress = (reached: number) => {
        stage = reached;
        app.changed();
      };
      const { keep, ...options } = chosen;
      return runJob("importLevel", [name, await bytesOf(file), beside, options, keep ? own : []], {
        signal,
        onProgress,
      });
    });
  const set = (change: Partial<typeof chosen>) => {
    Object.assign(chosen, change);
    read();
  };

  const open = ({ scenario: packed }: Imported) => {
    const build = () => (packed.length > LARGE_SCENARIO ? buildInWorker(app, packed, true) : { packed });
    taken.finish(openRun(app, { name }, build).then(Boolean));
    dialog.close();
  };

  const render = (close: () => void) => {
    const { result, busy } = job;
    return html`
      ${taken.render()}
      ${
        result
          ? html`${result.problem && !busy ? html`<p class="warning refusal" role="alert">${capitalised(result.problem)}</p>` : nothing}
      ${result.warning ? html`<p class="warning" role="status">${result.warning}</p>` : nothing}
      <div class="stack ${busy ? "stale" : ""}">${pictures(result, set)} ${facts(result)}</div>
      <div class="row overrides">${spaceChoice(result, chosen, set)} ${hasOwn ? toggle("Keep the present settings", chosen.keep, (keep) => set({ keep })) : nothing}</div>
      ${spawnChoice(result, chosen, set)} ${collisionChoice(result.summary, chosen.collision, (collision) => set({ collision }))}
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
    taken.finish(false);
  };
  const title = `Import ${file.name || "the pasted level"}`;
  const dialog = openDialog(app, { title, css, wide: true, render, onClose });
  read();
}
