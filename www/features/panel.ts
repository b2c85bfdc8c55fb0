import type { TemplateResult } from "lit";
import type { Run } from "../state/run.js";

/** One tab of the side panel. While open it is rendered after each change, and ten times a second during play. */
export interface Panel {
  /** `subject` is what another part of the page has asked it to show. */
  render(run: Run, subject?: string): TemplateResult;
}

/** For `ref`: shows the head of the tab that an element is in. Lit calls this before the element is in the page. */
export const scrollToTop = (element?: Element): void =>
  queueMicrotask(() => element?.closest(".page")?.scrollTo({ top: 0 }));
