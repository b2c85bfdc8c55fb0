import type { Stores } from "../../state/stores.js";

/** Beside the refusal of a file, offers to open it as something else. */
export function offerOtherUse({ notices }: Stores, ask: () => unknown, text = "It was taken for a scenario."): void {
  const { refusal } = notices;
  notices.tell({ text, action: { label: "Open it as…", run: ask }, holds: () => notices.refusal === refusal });
}
