// A scenario's fix, treated as one more switch among its settings.
import type { ParamValue } from "../engine.js";
import { type Run, setting } from "../lab/run.js";

export const FIX = "fix";

/** Undefined if the scenario has no fix. */
export const isFixed = (run: Run): boolean | undefined => run.info.fix && [...run.info.fix.params].every(([name, value]) => run.setting(0, name) === value);

/** The settings that giving `name` a value comes to. */
export function settingsFor(run: Run, name: string, value: ParamValue): [string, ParamValue][] {
  if (name !== FIX) return [[name, value]];
  if (!run.info.fix) throw new Error("This scenario has no fix.");
  if (typeof value !== "boolean") throw new TypeError(`The fix is true or false, not ${value}.`);
  return [...run.info.fix.params].map(([each, cure]) => [each, value ? cure : setting(run.origin.unfixed![0]!, each) ?? cure]);
}
