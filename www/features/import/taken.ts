// Says what a file was taken for, and lets the user say otherwise.
import { html, nothing, type TemplateResult } from "lit";
import type { App } from "../app.js";
import { choice } from "../../ui/fields.js";
import { openDialog } from "../../ui/dialog.js";
import css from "./import.css?inline";

export const USES = {
  level: "a level",
  scenario: "a scenario",
  settings: "settings",
  log: "a log of positions",
  recording: "a recording",
};
export type Use = keyof typeof USES;
export const ALL_USES = Object.keys(USES) as Use[];

/** Whether a file was used, or else what the user says that it is. */
export type Outcome = boolean | Use;

/** A file that was dropped, chosen or pasted, as its dialog sees it. */
export interface Taken {
  file: File;
  /** For the top of the dialog. */
  render(): TemplateResult;
  /** Only the first call counts. */
  finish(outcome: Outcome | Promise<Outcome>): void;
}

export const nameOf = ({ name }: File): string => name || "The pasted text";

/** Opens a file's dialog, and waits for it to close. `others` tells of the files that came with it. */
export function present(
  app: App,
  file: File,
  use: Use,
  others: string[],
  open: (taken: Taken) => unknown,
): Promise<Outcome> {
  return new Promise((finish, fail) => {
    const choose = (index: number) => {
      finish(ALL_USES[index]!);
      app.dialogs.current?.close();
    };
    const render = () => html`<div class="taken aside">
      <label><span><b>${nameOf(file)}</b> was taken for</span> ${choice("Taken for", Object.values(USES), ALL_USES.indexOf(use), choose)}</label>
      ${others.length > 0 ? html`<p>${others.join(" ")}</p>` : nothing}
    </div>`;
    Promise.resolve(open({ file, render, finish })).catch(fail);
  });
}

/** Gives nothing if the user does not say. */
export function askUse(app: App, file: File): Promise<Use | undefined> {
  return new Promise((finish) => {
    const render = (close: () => void) => {
      const choose = (use: Use) => {
        finish(use);
        close();
      };
      return html`<p class="aside">Open <b>${file.name || "the pasted text"}</b> as:</p>
        <div class="row">${ALL_USES.map((use) => html`<button class="plain" @click=${() => choose(use)}>${USES[use]}</button>`)}</div>`;
    };
    openDialog(app, { title: "What is it?", css, render, onClose: () => finish(undefined) });
  });
}
