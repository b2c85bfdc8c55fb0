// A script's text, and its tuning values and switches, under the names that a what-if takes.
import type { ParamInfo, TraceEntry } from "./index.js";
import type { ScriptSpec, ScriptTuning } from "./large-module.js";

/** With every line end alike, as a text box has them. */
export const sourceOf = ({ source }: ScriptSpec): string => [source].flat().join("\n").replaceAll(/\r\n?/g, "\n");

/** The line of the script that an entry comes from, if it does. */
export const scriptLine = ({ event, site }: TraceEntry): number | undefined =>
  ("line" in event && event.line) || (site?.file === "script" ? site.line : undefined);

/** Each switch of a variable, with the place in Unreal that does its work. */
export const STATE_SWITCHES = {
  checked: "ServerCheckClientError",
  corrected: "ClientHandleMoveResponse",
  rewound: "CombineWith",
  replicated: "GetLifetimeReplicatedProps",
} as const;
export type StateSwitch = keyof typeof STATE_SWITCHES;
export const SENT_BY = "GetCompressedFlags";

export type ScriptSetting = Pick<ParamInfo, "name" | "unreal_name" | "unit" | "min" | "max" | "whole" | "choices"> & {
  value: number | boolean;
};

/** An end that is not declared is a power of ten, so that it holds still while the slider is dragged. */
export function rangeOf({ value, min, max }: ScriptTuning): { min: number; max: number } {
  const reach =
    10 ** Math.ceil(Math.log10(Math.max(Math.abs(value), Math.abs(min ?? 0) * 2, Math.abs(max ?? 0) * 2, 1)));
  return { min: min ?? (value < 0 ? -reach : 0), max: max ?? reach };
}

export function scriptSettings(script: ScriptSpec | undefined): ScriptSetting[] {
  const plain = { unit: "", min: 0, max: 0, whole: false, choices: [] };
  const flag = (name: string, label: string, value = true): ScriptSetting => ({
    ...plain,
    name,
    unreal_name: label,
    value,
  });
  const tuning = (name: string, each: ScriptTuning): ScriptSetting => ({
    ...plain,
    ...rangeOf(each),
    name: `tuning.${name}`,
    unreal_name: name,
    unit: each.unit ?? "",
    value: each.value,
  });
  return [
    ...Object.entries(script?.tuning ?? {}).map(([name, each]) => tuning(name, each)),
    ...Object.entries(script?.inputs ?? {}).map(([name, { sent }]) =>
      flag(`inputs.${name}.sent`, `${name} is sent`, sent),
    ),
    ...Object.entries(script?.state ?? {}).flatMap(([name, variable]) =>
      (Object.keys(STATE_SWITCHES) as StateSwitch[]).map((which) =>
        flag(`state.${name}.${which}`, `${name} is ${which}`, variable[which]),
      ),
    ),
  ];
}
