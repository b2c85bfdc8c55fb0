import type { TemplateResult } from "lit";
import type { Run } from "../state/run.js";

/** One tab of the side panel. While open it is rendered after each change, and ten times a second during play. */
export interface Panel {
  /** `subject` is what another part of the page has asked it to show. */
  render(run: Run, subject?: string): TemplateResult;
}
