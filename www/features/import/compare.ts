// The dialog that compares the run with a log of the real game.
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Align, Comparison } from "../../engine/large-module.js";
import type { GameLog } from "../../state/run.js";
import { goTo } from "../../state/presentation.js";
import type { App } from "../app.js";
import { choice, numberBox, toggle } from "../../ui/fields.js";
import { openDialog } from "../../ui/dialog.js";
import { gameLog } from "./game-log.js";
import css from "./import.css?inline";
import type { Taken } from "./taken.js";
import { Latest } from "../files/latest.js";
import { notes, TextBox, TYPING_PAUSE } from "./work.js";

const ALIGNMENTS: [Align, string][] = [
  ["auto", "Best match"],
  ["clock", "Its time 0"],
  ["first_sample", "Its first line"],
  ["first_move", "First move"],
];

const USUAL_CHOICE: GameLog["choice"] = { tolerance: 1, align: "auto", from_spawn: false };

const EXAMPLE = `time,x,y,z
0.000,0.0,0.0,90.15

or

LogTemp: t=0.000 X=0.000 Y=0.000 Z=90.150`;

const short = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** The distance between the two over time. Its scale is a square root, so a centimetre shows beside a metre. */
function chart({ gaps, divergence }: Comparison, tolerance: number): TemplateResult | typeof nothing {
  const [from, to] = [gaps[0]![0], gaps.at(-1)![0]];
  if (to <= from) return nothing;
  const top = Math.max(2 * tolerance, ...gaps.map(([, gap]) => gap)) || 1;
  const x = (time: number) => (100 * (time - from)) / (to - from);
  const y = (gap: number) => 100 - 96 * Math.sqrt(gap / top);
  const line = gaps.map(([time, gap]) => `${x(time)},${y(gap)}`).join(" ");
  return html`<figure class="gaps">
    <div class="row spread aside"><span>Distance apart, up to ${short(top)} cm</span><span>Dashed: the tolerance</span></div>
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="The distance between the game and the run over time">
      <polygon points="0,100 ${line} 100,100" /><polyline points=${line} />
      <path class="tolerance" d="M0 ${y(tolerance)}H100" />
      ${divergence ? svg`<path class="divergence" d="M${x(divergence.time)} 0V100" />` : nothing}
    </svg>
    <div class="row spread aside"><span>${short(from)} s</span><span>${short(to)} s</span></div>
  </figure>`;
}

export async function openCompare(app: App, taken?: Taken): Promise<void> {
  const run = app.runs.current;
  if (!run || app.notices.fault) return taken?.finish(false);
  const [ghost, job, { log: before }] = [gameLog(app), new Latest<Comparison>(app), run];
  let chosen = before?.choice ?? USUAL_CHOICE;
  // What is in the box becomes the run's log only once it has been read, so a bad file destroys nothing.
  const compare = (delay: number) =>
    void job.start(async (signal) => {
      if (box.isEmpty) return undefined;
      const log = { name: box.name, bytes: await box.bytes(), choice: chosen };
      const comparison = await ghost.compare(run, log, signal);
      if (comparison && !signal.aborted) ghost.accept(run, log, comparison);
      return comparison;
    }, delay);
  const box = new TextBox("Log of the real game", EXAMPLE, () => compare(TYPING_PAUSE));
  const set = (change: Partial<typeof chosen>) => {
    chosen = { ...chosen, ...change };
    compare(0);
  };
  const browse = (event: Event) => (event.currentTarget as Element).parentElement!.querySelector("input")!.click();
  const choose = (event: Event) => {
    const input = event.target as HTMLInputElement;
    for (const each of input.files ?? []) void box.load(each);
    input.value = "";
  };

  const render = (close: () => void) => {
    const { result, busy } = job;
    const show = () => {
      close();
      goTo(app, result?.divergence?.tick ?? 0);
      app.playback.setPlaying(!result?.divergence);
    };
    return html`
      ${taken?.render()}
      <p class="aside">The capsule’s centre in each frame of your game: CSV of time, x, y, z, or log lines with Unreal’s vectors.</p>
      ${box.render()}
      <div class="row overrides">
        <label>Tolerance ${numberBox({ label: "Tolerance", unit: "cm", value: chosen.tolerance, min: 0, max: 100, step: 0.1, set: (tolerance) => set({ tolerance }) })}</label>
        <label>Start at ${choice(
          "Start at",
          ALIGNMENTS.map(([, title]) => title),
          ALIGNMENTS.findIndex(([align]) => align === chosen.align),
          (index) => set({ align: ALIGNMENTS[index]![0] }),
        )}</label>
        ${toggle("Move to the spawn", chosen.from_spawn, (on) => set({ from_spawn: on }))}
      </div>
      ${job.alert()}
      ${job.error && run.log ? html`<p class="aside">The log that was loaded before${run.log.name ? `, ${run.log.name},` : ""} is kept.</p>` : nothing}
      ${
        result
          ? html`<div class="stack ${busy ? "stale" : ""}">
        <p class="verdict tone-${result.agrees ? "floor" : result.divergence ? "ghost" : "slide"}" role="status">${result.verdict}</p>
        ${chart(result, chosen.tolerance)} ${notes(result.notes)}
      </div>`
          : nothing
      }
      <div class="row actions">
        <span><button class="plain" @click=${browse}>Choose a log…</button><input type="file" accept=".csv,.tsv,.log,.txt" hidden @change=${choose} /></span>
        <button class="plain primary" ?disabled=${busy || !result} @click=${show}>${result?.divergence ? "Go to the divergence" : "Play with the ghost"}</button>
      </div>`;
  };
  const shown = taken?.file ?? (before && new File([before.bytes as Uint8Array<ArrayBuffer>], before.name));
  if (shown) await box.load(shown);
  const onClose = () => {
    job.cancel();
    taken?.finish(run.log !== before);
  };
  openDialog(app, { title: "Compare with the real game", css, render, onClose });
}
