import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import dialogCss from "./dialog.css?inline";
import type { Dialog, Dialogs } from "./dialogs.js";
import panelsCss from "./panels.css?inline";
import type { Styles } from "./styles.js";
import { iconButton } from "./transport.js";

export interface DialogOptions {
  title: string;
  /** A style sheet of its own. It also has the side panel's. */
  css?: string;
  wide?: boolean;
  /** Called whenever the controls are drawn again. */
  render(close: () => void): TemplateResult;
  /** Called once, however it is closed. */
  onClose?(): void;
}

/** Lit calls this before the element is in the page. */
const show = (element?: Element): void =>
  queueMicrotask(
    () => element instanceof HTMLDialogElement && element.isConnected && !element.open && element.showModal(),
  );

/** Opens a modal dialog, in place of any other. */
export function openDialog(
  { dialogs, styles }: { dialogs: Readonly<Dialogs>; styles: Styles },
  { title, css, wide = false, render, onClose }: DialogOptions,
): Dialog {
  const close = (): void => {
    if (dialogs.current !== dialog) return;
    dialogs.show(undefined);
    onClose?.();
  };
  // The page's own messages are behind the dialog.
  const trouble = () => {
    const { notices } = dialogs.stores;
    const { refusal, fault } = notices;
    if (fault) return html`<div class="notice card"><p role="alert">${fault.title}. ${fault.detail}</p></div>`;
    return refusal
      ? html`<div class="notice card"><p role="alert">${refusal}</p>${iconButton("Dismiss", "cross", () => notices.refuse(undefined))}</div>`
      : nothing;
  };
  const dialog: Dialog = {
    close,
    render: () => html`<dialog class="card ${wide ? "roomy" : ""}" aria-label=${title} ${ref(show)} @close=${close}>
      <div class="title"><h2>${title}</h2>${iconButton("Close", "cross", close)}</div>
      ${trouble()}
      <div class="page">${render(close)}</div>
    </dialog>`,
  };
  dialogs.current?.close();
  styles.add(panelsCss, dialogCss, ...(css ? [css] : []));
  dialogs.show(dialog);
  return dialog;
}
