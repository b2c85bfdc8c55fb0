// Does what the element's attributes say.
import type { App } from "../features/app.js";
import type { WhatIf } from "../features/what-if/ghosts.js";
import { numberIn, words } from "../lib/text.js";
import { findEntry } from "../state/focus.js";
import { SPEEDS } from "../state/playback.js";
import type { Run } from "../state/run.js";
import { cameraIn } from "./options.js";

interface Subject {
  app: App;
  whatIf: WhatIf;
  run: Run;
  host: HTMLElement;
  /** The tick rate that the scenario was loaded with, which ticks are counted in. */
  rate: number;
}

function readRange({ app, run, host, rate }: Subject): void {
  const [from, to] = ["from", "to"].map((name) => numberIn(host.getAttribute(name)));
  const loop = host.hasAttribute("loop");
  const range = { from: Math.max(from ?? 0, 0) / rate, to: to === undefined ? run.info.duration : to / rate, loop };
  app.playback.setHomeRange(
    (loop || from !== undefined || to !== undefined) && range.to > range.from ? range : undefined,
  );
}

/** Pauses, and picks one part of the tick. Gives whether the tick has it. */
export function highlight({ playback, selection }: App, run: Run, what: number | string | null): boolean {
  if (what !== null) playback.setPlaying(false);
  if (run.goal !== undefined) playback.seek(run.goal);
  selection.pick(what === null ? undefined : findEntry(run, selection.inspectedView, selection.followed, what));
  return selection.picked !== undefined;
}

/** Each reads one attribute, in the order in which they act. */
export const READERS: Record<string, (subject: Subject) => void> = {
  overlays({ app, host }) {
    app.views.setOverlays(words(host.getAttribute("overlays")));
  },
  panels({ app, host }) {
    if (words(host.getAttribute("panels")).includes("trail")) app.playback.startSurveying();
  },
  character({ app, host }) {
    app.selection.followNamed(host.getAttribute("character"));
  },
  camera({ app, run, host }) {
    app.camera.adopt(
      cameraIn(host.getAttribute("camera") ?? ""),
      run.spawns[app.selection.followed]!.capsule.half_height,
    );
  },
  speed({ app, host }) {
    const speed = numberIn(host.getAttribute("speed")) ?? 1;
    app.playback.setSpeed(speed > 0 ? Math.min(speed, SPEEDS.at(-1)!) : 1);
  },
  ghosts({ whatIf, host }) {
    whatIf.clearClocks();
    for (const word of new Set(words(host.getAttribute("ghosts")))) {
      const [rate, hitch] = [
        numberIn(word),
        word.startsWith("hitch") ? (numberIn(word.slice("hitch=".length)) ?? 0) : undefined,
      ];
      if (rate !== undefined) whatIf.toggleRate(rate);
      if (hitch !== undefined) whatIf.toggleHitch(hitch);
    }
  },
  loop: readRange,
  to: readRange,
  from(subject) {
    readRange(subject);
    if (subject.app.playback.homeRange) subject.app.playback.rewind();
  },
  tick({ app, run, host, rate }) {
    const tick = numberIn(host.getAttribute("tick"));
    if (tick !== undefined) app.playback.travel(Math.min(Math.round((tick * run.info.tick_rate) / rate), 2 ** 31));
  },
  highlight({ app, run, host }) {
    const what = host.getAttribute("highlight");
    highlight(app, run, numberIn(what) ?? (what || null));
  },
};
