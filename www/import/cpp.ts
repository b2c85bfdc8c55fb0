// Copies the changed settings as C++, and shows what was copied.
import { html } from "lit";
import { settingsAsCpp } from "../../build/wasm/tools.js";
import type { Lab } from "../lab/lab.js";
import { copy, selectAll } from "../share/share.js";
import { openDialog } from "../ui/dialog.js";
import { startTools } from "../wasm.js";
import css from "./import.css?inline";

const MAX_ROWS = 16;

export async function openCpp(lab: Lab): Promise<void> {
  await startTools();
  if (!lab.run || lab.fault) return;
  const code = settingsAsCpp(lab.run.params(lab.followed));
  let status = "";
  const copyCode = async () => {
    status = await copy(code, "The code");
    lab.changed();
  };
  const render = () => html`
    <p class="aside">What differs from the class defaults, for your character’s constructor.</p>
    <textarea class="code" readonly wrap="off" aria-label="C++" rows=${Math.min(code.split("\n").length, MAX_ROWS)} .value=${code} @focus=${selectAll}></textarea>
    <div class="row actions"><span class="aside" role="status">${status}</span><button class="plain primary" @click=${copyCode}>Copy</button></div>`;
  openDialog(lab, { title: "Settings as C++", css, wide: true, render });
  await copyCode();
}
