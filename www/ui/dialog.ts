import { html, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Lab } from "../lab/lab.js";
import panelsCss from "../panels/panels.css?inline";
import dialogCss from "./dialog.css?inline";
import { iconButton } from "./transport.js";

/** What the shell needs of an open dialog. */
export interface Dialog {
  render(): TemplateResult;
  close(): void;
}

export interface DialogOptions {
  title: string;
  /** A style sheet of its own. It also has the side panel's. */
  css?: string;
  wide?: boolean;
  /** Called after each `lab.changed()`. */
  render(close: () => void): TemplateResult;
  /** Called once, however it is closed. */
  onClose?(): void;
}

/** Lit calls this before the element is in the page. */
const show = (element?: Element): void => queueMicrotask(() => element instanceof HTMLDialogElement && element.isConnected && !element.open && element.showModal());

/** Pauses the run and opens a modal dialog, in place of any other. */
export function openDialog(lab: Lab, { title, css, wide = false, render, onClose }: DialogOptions): Dialog {
  const close = (): void => {
    if (lab.dialog !== dialog) return;
    lab.dialog = undefined;
    onClose?.();
    lab.changed();
  };
  const dialog: Dialog = {
    close,
    render: () => html`<dialog class="card ${wide ? "roomy" : ""}" aria-label=${title} ${ref(show)} @close=${close}>
      <div class="title"><h2>${title}</h2>${iconButton("Close", "cross", close)}</div>
      <div class="page">${render(close)}</div>
    </dialog>`,
  };
  lab.dialog?.close();
  for (const sheet of [panelsCss, dialogCss, css]) if (sheet) lab.styles.add(sheet);
  lab.dialog = dialog;
  lab.driver.keyboard.releaseAll();
  lab.setPlaying(false);
  return dialog;
}
