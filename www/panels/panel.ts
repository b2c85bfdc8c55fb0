import type { TemplateResult } from "lit";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";

/** One tab of the side panel. While open it is rendered after each change, and ten times a second during play. */
export interface Panel {
  readonly title: string;
  render(lab: Lab, run: Run): TemplateResult;
}
