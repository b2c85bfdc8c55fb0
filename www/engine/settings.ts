// The table of movement settings.
import { type ParamInfo, paramInfo, type ParamValue, type Rules } from "./index.js";

let table: ParamInfo[] | undefined;

/** A character's settings come as a list of values in this order. */
export const allSettings = (): ParamInfo[] => (table ??= paramInfo());

export const setting = (values: ParamValue[], name: string): ParamValue | undefined =>
  values[allSettings().findIndex((each) => each.name === name)];

/** A guard's default depends on the rules. */
export const defaultUnder = (rules: Rules, param: ParamInfo): ParamValue =>
  param.guard ? rules === "guarded" : param.default;
