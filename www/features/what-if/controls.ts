// Everything that can have a slider: settings, conditions, a script's values, shapes' measures and inputs' times.
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { ParamInfo } from "../../engine/index.js";
import { scriptSettings } from "../../engine/script.js";
import { allSettings } from "../../engine/settings.js";
import { capitalised } from "../../lib/text.js";
import { clamp, sub, toLocal } from "../../lib/vec.js";
import { boxOf, nameOfShape } from "../../overlays/anchors.js";
import type { Run } from "../../state/run.js";
import { settingLabel } from "../../ui/names.js";

export type Control = Pick<ParamInfo, "name" | "unreal_name" | "unit" | "min" | "max" | "whole" | "choices">;

/** What is no setting of a character, and may have a slider all the same. */
const CONDITIONS: Control[] = [
  { name: "rules", unreal_name: "Rules", unit: "", min: 0, max: 0, whole: false, choices: ["unreal", "guarded"] },
  { name: "tick_rate", unreal_name: "Tick rate", unit: "Hz", min: 5, max: 240, whole: true, choices: [] },
  { name: "latency_ms", unreal_name: "Latency", unit: "ms", min: 0, max: 400, whole: true, choices: [] },
  { name: "jitter_ms", unreal_name: "Jitter", unit: "ms", min: 0, max: 200, whole: true, choices: [] },
  { name: "loss", unreal_name: "Packet loss", unit: "", min: 0, max: 0.5, whole: false, choices: [] },
];

export const FIX = "fix";

export const spelt = (name: string): string => capitalised(name.replaceAll("_", " "));

/** Our own settings have no Unreal name, and are spelt out instead. */
export const labelOf = ({ name, unreal_name }: Control): string =>
  unreal_name || spelt(name.replace(/^(enable|net|guard)_/, ""));

const MEASURES = ["height", "length", "width", "radius", "slope", "x", "y", "z", "yaw", "pitch", "roll"];
const KEYS = ["move", "jump", "crouch", "sprint"];
/** A list offers so many of the shapes that are nearest to the spawn, so many characters, and so many keyframes of each. */
const OFFERED = { shapes: 16, characters: 4, keyframes: 8 };
/** Centimetres and degrees that a slider reaches to each side of a place or an angle. */
const REACH = { place: 200, angle: 45 };

/** Its range lies round the value that it had before the what-if, so that it holds still during a drag. */
function variableControl(run: Run, name: string): Control | undefined {
  const now = run.whatIfSettings(0).find((each) => each.name === name)?.before ?? run.setting(0, name);
  if (typeof now !== "number") return undefined;
  const round = (reach: number): [number, number] => [Math.round(now - reach), Math.round(now + reach)];
  const part = name.slice(name.lastIndexOf(".") + 1);
  const [unit, min, max]: [string, number, number] = name.startsWith("input.")
    ? ["s", 0, run.info.duration]
    : /^[xyz]$/.test(part)
      ? ["cm", ...round(REACH.place)]
      : /^(yaw|pitch|roll)$/.test(part)
        ? ["°", ...round(REACH.angle)]
        : part === "slope"
          ? ["°", 1, 80]
          : ["cm", 1, Math.max(Math.round(2 * now), 100)];
  return {
    name,
    unreal_name: capitalised(settingLabel(name).replace(/^the /, "")),
    unit,
    min,
    max,
    whole: false,
    choices: [],
  };
}

export const findControl = (run: Run, name: string): Control | undefined =>
  /^(shape|input)\./.test(name)
    ? variableControl(run, name)
    : [...scriptSettings(run.script), ...CONDITIONS, ...allSettings()].find(
        (each) => each.name === name || each.unreal_name === name,
      );

export type Group = [title: string, members: [name: string, label: string][]];

function shapeGroups(run: Run): Group[] {
  const away = run.shapes.map((_, index) => {
    const { centre, axes, half } = boxOf(run, index);
    return Math.hypot(
      ...toLocal(axes, sub(run.spawns[0]!.position, centre)).map(
        (part, axis) => part - clamp(part, -half[axis]!, half[axis]!),
      ),
    );
  });
  const nearest = [...away.keys()].toSorted((a, b) => away[a]! - away[b]!).slice(0, OFFERED.shapes);
  return nearest.map((index) => [
    `Shape: ${run.shapes[index]!.name ?? index}`,
    variables(run, `shape.${nameOfShape(run, index)}`, MEASURES),
  ]);
}

const variables = (run: Run, owner: string, parts: (string | number)[]): Group[1] =>
  parts.flatMap((part): Group[1] => {
    const control = variableControl(run, `${owner}.${part}`);
    return control ? [[control.name, control.unreal_name]] : [];
  });

const members = (controls: Control[]): Group[1] => controls.map((each) => [each.name, labelOf(each)]);

/** What belongs to the run, as opposed to a character. */
export function variableGroups(run: Run): Group[] {
  const keys = [
    ...KEYS,
    ...Object.keys(run.script?.inputs ?? {}),
    ...run.info.actions.map(({ name }) => name),
    ...Array(OFFERED.keyframes).keys(),
  ];
  const inputs = run.info.characters
    .slice(0, OFFERED.characters)
    .map(({ name }, index): Group => [
      `Input of ${name}`,
      variables(run, `input.${/^\w+$/.test(name) ? name : index}`, keys),
    ]);
  return [["Script", members(scriptSettings(run.script))], ...shapeGroups(run), ...inputs];
}

export function settingGroups(run: Run): Group[] {
  const conditions = members(CONDITIONS.slice(0, run.networked ? undefined : 2));
  const titles = [...new Set(allSettings().map(({ group }) => group))].filter(
    (title) => run.networked || !title.startsWith("Network"),
  );
  return [
    ["The run", run.info.fix ? [[FIX, "The fix"], ...conditions] : conditions],
    ...titles.map((title): Group => [title, members(allSettings().filter(({ group }) => group === title))]),
  ];
}

/** The empty name is none. */
export function controlChoice(
  label: string,
  groups: Group[],
  chosen: string,
  choose: (name: string) => void,
): TemplateResult {
  const option = ([name, text]: Group[1][number]): TemplateResult =>
    html`<option value=${name} .selected=${live(name === chosen)}>${text}</option>`;
  return html`<select aria-label=${label} @change=${(event: Event) => choose((event.target as HTMLSelectElement).value)}>
    ${option(["", "None"])} ${groups.filter(([, all]) => all.length > 0).map(([title, all]) => html`<optgroup label=${title}>${all.map(option)}</optgroup>`)}
  </select>`;
}
