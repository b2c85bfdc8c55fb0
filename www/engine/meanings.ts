// The settings, each with a line on what it does. Only panels show those, so a figure does not fetch them.
import meanings from "../../build/wasm/meanings.json";
import type { ParamInfo } from "./index.js";
import { allSettings } from "./settings.js";

export type DescribedSetting = ParamInfo & { meaning: string };

export const describedSettings = (): DescribedSetting[] =>
  allSettings().map((each, index) => Object.assign({ meaning: meanings[index]! }, each));
