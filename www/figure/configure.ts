// Makes a lab do what its element's attributes say.
import { type Lab, SPEEDS } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import { cameraIn, numberIn, words } from "./figure.js";
import { trail } from "./trail.js";

/** Reads one attribute. `rate` is the tick rate that the scenario was loaded with, which ticks are counted in. */
type Reader = (lab: Lab, run: Run, host: HTMLElement, rate: number) => void;

const readRange: Reader = (lab, run, host, rate) => {
  const [from, to] = ["from", "to"].map((name) => numberIn(host.getAttribute(name)));
  const loop = host.hasAttribute("loop");
  const range = { from: Math.max(from ?? 0, 0) / rate, to: to === undefined ? run.info.duration : to / rate, loop };
  lab.range = lab.homeRange = (loop || from !== undefined || to !== undefined) && range.to > range.from ? range : undefined;
};

/** In the order in which they act. */
export const READERS: Record<string, Reader> = {
  overlays(lab, _run, host) {
    lab.overlays = new Set(words(host.getAttribute("overlays")));
  },
  panels(lab, _run, host) {
    if (!words(host.getAttribute("panels")).includes("trail")) return void lab.layers.delete(trail);
    lab.layers.add(trail);
    lab.surveys = true;
  },
  character(lab, run, host) {
    lab.followed = Math.max(run.info.characters.findIndex(({ name }) => name === host.getAttribute("character")), 0);
  },
  camera(lab, run, host) {
    lab.camera.adopt(cameraIn(host.getAttribute("camera") ?? ""), run.spawns[lab.followed]!.capsule.half_height);
  },
  speed(lab, _run, host) {
    const speed = numberIn(host.getAttribute("speed")) ?? 1;
    lab.speed = speed > 0 ? Math.min(speed, SPEEDS.at(-1)!) : 1;
  },
  ghosts(lab, _run, host) {
    lab.whatIf.clear(true);
    for (const word of new Set(words(host.getAttribute("ghosts")))) {
      const [rate, hitch] = [numberIn(word), word.startsWith("hitch") ? numberIn(word.slice("hitch=".length)) ?? 0 : undefined];
      if (rate !== undefined) lab.whatIf.toggleRate(rate);
      if (hitch !== undefined) lab.whatIf.toggleHitch(hitch);
    }
  },
  loop: readRange,
  to: readRange,
  from(lab, run, host, rate) {
    readRange(lab, run, host, rate);
    if (lab.range) lab.travel(Math.round(lab.range.from * run.info.tick_rate));
  },
  tick(lab, run, host, rate) {
    const tick = numberIn(host.getAttribute("tick"));
    if (tick !== undefined) lab.travel(Math.min(Math.round((tick * run.info.tick_rate) / rate), 2 ** 31));
  },
};
