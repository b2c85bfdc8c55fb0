// Copies the changed settings as C++, and shows what was copied.
import { html } from "lit";
import { loadTools } from "../../engine/large-module.js";
import type { App } from "../app.js";
import { copy, selectAll } from "../../ui/clipboard.js";
import { openDialog } from "../../ui/dialog.js";
import css from "./import.css?inline";

const MAX_ROWS = 16;

export async function openCpp(app: App): Promise<void> {
  const { settingsAsCpp } = await loadTools();
  if (!app.runs.current || app.notices.fault) return;
  const code = settingsAsCpp(app.runs.current.chosenParams(app.selection.followed));
  let status = "";
  const copyCode = async () => {
    status = await copy(code, "The code");
    app.changed();
  };
  const render = () => html`
    <p class="aside">What differs from the class defaults, for your character’s constructor.</p>
    <textarea class="code" readonly wrap="off" aria-label="C++" rows=${Math.min(code.split("\n").length, MAX_ROWS)} .value=${code} @focus=${selectAll}></textarea>
    <div class="row actions"><span class="aside" role="status">${status}</span><button class="plain primary" @click=${copyCode}>Copy</button></div>`;
  openDialog(app, { title: "Settings as C++", css, wide: true, render });
  await copyCode();
}
