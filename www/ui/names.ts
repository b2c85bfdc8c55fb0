// What things are called on the page.
import type { Info, Mode, ParamValue, Rules } from "../engine/index.js";
import { allSettings } from "../engine/settings.js";
import { tidy } from "../lib/text.js";

/** `name` is the setting's. Loss is a share in a file, and a percentage wherever it is read. */
export const shown = (value: ParamValue | undefined, name?: string): string =>
  typeof value === "number"
    ? name === "loss"
      ? `${tidy(100 * value)}%`
      : tidy(value)
    : typeof value === "boolean"
      ? value
        ? "on"
        : "off"
      : typeof value === "object"
        ? value.map((part) => tidy(part)).join(", ")
        : (value ?? "");

/** Unreal's name for a setting, or words for a variable. Our own settings have none. */
export function settingLabel(name: string): string {
  const [, kind, owner = "", part = ""] =
    /^(shape|input)\.(.+)\.(.+)$/.exec(name)?.map((each) => each.replaceAll("_", " ")) ?? [];
  if (kind === "shape") return `the ${part} of ${/^\d+$/.test(owner) ? "shape " : ""}${owner}`;
  if (kind === "input") return `the time of ${owner}’s ${/^\d+$/.test(part) ? "keyframe " : ""}${part}`;
  return (
    allSettings().find((each) => each.name === name)?.unreal_name || name.replace(/_ms$/, " in ms").replaceAll("_", " ")
  );
}

/** `names` are a script's, for its custom modes. */
export const modeTitle = ({ mode, script_mode }: { mode: Mode; script_mode?: number }, names?: string[]): string =>
  (names?.[script_mode ?? -1] ?? mode).replaceAll("_", " ");

export const RULES: Record<Rules, string> = { unreal: "Unreal-style rules", guarded: "Guarded rules" };

export function viewTitle({ name, net_mode }: Info["views"][number]): string {
  return net_mode === "client" ? `Client ${name}` : net_mode === "standalone" ? "Standalone" : "Server";
}
