import type { TemplateResult } from "lit";
import type { Driver } from "../input/driver.js";
import type { Stores } from "../state/stores.js";

export interface Dialog {
  render(): TemplateResult;
  close(): void;
}

/** The dialog that is open, if any. `dialog.ts` makes them, and a figure never fetches that. */
export class Dialogs {
  current: Dialog | undefined;

  constructor(
    readonly stores: Stores,
    readonly driver: Driver,
  ) {}

  /** Opening one pauses the run. */
  show(dialog: Dialog | undefined): void {
    this.current = dialog;
    this.stores.changed();
    if (!dialog) return;
    this.driver.keyboard.releaseAll();
    this.stores.playback.setPlaying(false);
  }
}
